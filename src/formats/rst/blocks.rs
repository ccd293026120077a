//! Tells which block a line starts, and reads those of plain text: titles, paragraphs, quotes and
//! literal blocks.
//!
//! A function that reads a block is given all the lines from its first on, and gives the number
//! that it took.

use super::{
    RstReader,
    definitions::LinkEnd,
    explicit,
    lines::{self, SourceLine},
    lists, tables,
};
use crate::formats::document::{ReadsMarkup, tree::Element};

/// A shorter row of signs is no transition, and underlines only a title that is as short.
const MIN_RULE_LENGTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Adornment {
    sign: u8,
    has_overline: bool,
}

impl RstReader<'_, '_> {
    pub(super) fn blocks(&mut self, mut lines: &mut [SourceLine<'_>]) {
        let margin = lines::margin(lines).unwrap_or(0);
        while !lines.is_empty() && !self.tree.has_refused() {
            let taken = if lines[0].indent > margin {
                self.quote(lines, margin)
            } else {
                self.block(lines)
            };
            lines = &mut lines[taken..];
        }
    }

    fn block(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let text = lines[0].text;
        if explicit::is_start(text) {
            return self.explicit(lines);
        }
        self.definitions.end_chain();
        let is_at_start = std::mem::take(&mut self.is_at_start);
        if lists::bullet(text).is_some() {
            self.bullet_list(lines)
        } else if let Some(enumerator) = lists::enumerator(lines, None) {
            self.enumerated_list(lines, enumerator)
        } else if lists::field(text).is_some() {
            self.field_list(lines, is_at_start)
        } else if lists::is_option(lines) {
            self.option_list(lines)
        } else if lines::marker(text, ">>>").is_some() {
            let count = lines::unbroken(lines);
            self.listing("pycon", &lines[..count]);
            count
        } else if lines::marker(text, "|").is_some() {
            self.line_block(lines)
        } else if tables::is_grid_border(text) {
            self.grid_table(lines)
        } else if let Some(count) = tables::simple_length(lines) {
            self.simple_table(&lines[..count]);
            count
        } else if let Some(count) = self.title(lines) {
            count
        } else if rule(text).is_some() && text.len() >= MIN_RULE_LENGTH {
            self.leaf(Element::Rule, lines[0].range());
            1
        } else if is_term(lines) {
            self.definition_list(lines)
        } else {
            self.paragraph(lines)
        }
    }

    fn quote(&mut self, lines: &mut [SourceLine<'_>], margin: usize) -> usize {
        let (count, first) = (lines::indented(lines, margin), lines[0]);
        // Authors indent lists and directives out of habit, and Sphinx's themes show no more than
        // that.
        let is_habit = explicit::is_start(first.text)
            || lists::bullet(first.text).is_some()
            || lists::enumerator(&lines[..count], None).is_some();
        self.with_blocks(
            if is_habit { Element::Anchor } else { Element::Quote },
            first.range(),
            &mut lines[..count],
        );
        count
    }

    fn title(&mut self, lines: &[SourceLine<'_>]) -> Option<usize> {
        let underline = |index: usize| {
            let line = lines
                .get(index)
                .filter(|line| line.indent == lines[0].indent && !line.follows_blank())?;
            rule(line.text).filter(|_| {
                line.text.len() >= lines[index - 1].columns().len().min(MIN_RULE_LENGTH)
            })
        };
        let has_overline = rule(lines[0].text)
            .is_some_and(|sign| underline(2) == Some(sign) && !lines[1].follows_blank());
        let index = usize::from(has_overline);
        let adornment = Adornment { sign: underline(index + 1)?, has_overline };
        let rank = self
            .adornments
            .iter()
            .position(|known| *known == adornment)
            .unwrap_or_else(|| {
                self.adornments.push(adornment);
                self.adornments.len() - 1
            });
        self.definitions.imply(lines[index].text, LinkEnd::Section);
        self.with_inlines(Element::Heading(rank + 1), &lines[index..=index]);
        Some(index + 2)
    }

    fn definition_list(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let (margin, mut taken) = (lines[0].indent, 0);
        self.open(Element::DefinitionList, lines[0].range());
        while taken == 0
            || (is_term(&lines[taken..])
                && lines[taken].indent == margin
                && is_plain(&lines[taken..]))
        {
            let entry = &mut lines[taken..];
            let count = lines::hanging(entry);
            self.with_inlines(Element::Term, &entry[..1]);
            self.with_blocks(Element::Definition, entry[1].range(), &mut entry[1..count]);
            taken += count;
        }
        self.close();
        taken
    }

    fn paragraph(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let margin = lines[0].indent;
        // docutils would show a directive that lacks the blank line before it as text, with the
        // body that it may hide.
        let continues = |line: &&SourceLine<'_>| {
            line.indent == margin && !line.follows_blank() && !explicit::is_directive(line.text)
        };
        let count = 1 + lines[1..].iter().take_while(continues).count();
        let (paragraph, rest) = lines.split_at_mut(count);
        let last = &mut paragraph[count - 1];
        let Some(lead) = last.text.strip_suffix("::").filter(|lead| !lead.ends_with('\\')) else {
            self.with_inlines(Element::Paragraph, paragraph);
            return count;
        };
        // One colon stays, unless the two stand apart.
        last.text = if lead.ends_with(|c: char| !c.is_whitespace()) {
            &last.text[..=lead.len()]
        } else {
            lead.trim_end()
        };
        if !paragraph[0].text.is_empty() {
            self.with_inlines(Element::Paragraph, paragraph);
        }
        let literal = lines::indented(rest, margin).max(quoted_literal(rest, margin));
        self.listing("", &rest[..literal]);
        count + literal
    }

    fn line_block(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let (margin, mut taken) = (lines[0].indent, 0);
        self.open(Element::Paragraph, lines[0].range());
        while let Some(&line) = lines.get(taken)
            && line.indent == margin
            && lines::marker(line.text, "|").is_some()
            && (taken == 0 || !line.follows_blank())
        {
            if taken > 0 {
                self.leaf(Element::LineBreak, line.range());
            }
            let continues = |next: &&SourceLine<'_>| next.indent > margin && !next.follows_blank();
            let count = 1 + lines[taken + 1..].iter().take_while(continues).count();
            let extra_indent = line.after(1).indent.saturating_sub(margin + "| ".len());
            self.leaf(Element::Text("\u{a0}".repeat(extra_indent).into()), line.range());
            self.inlines(lines::body(&mut lines[taken..taken + count], 1));
            taken += count;
        }
        self.close();
        taken
    }

    pub(super) fn listing(&mut self, language: &str, lines: &[SourceLine<'_>]) {
        if !lines.is_empty() {
            self.leaf(
                Element::code_block(language, lines::verbatim(lines).into()),
                lines::range(lines),
            );
        }
    }
}

/// The sign that a line repeats, if that is all of it.
fn rule(text: &str) -> Option<u8> {
    text.bytes()
        .next()
        .filter(|sign| sign.is_ascii_punctuation() && text.bytes().all(|byte| byte == *sign))
}

fn is_term(lines: &[SourceLine<'_>]) -> bool {
    matches!(lines, [term, next, ..] if next.indent > term.indent && !next.follows_blank() && !term.text.ends_with("::"))
}

/// Whether the first line has no marker.
fn is_plain(lines: &[SourceLine<'_>]) -> bool {
    let text = lines[0].text;
    let marker = lists::bullet(text)
        .or(lists::field(text))
        .or(lines::marker(text, "|"))
        .or(lines::marker(text, ">>>"));
    marker.is_none()
        && !explicit::is_start(text)
        && rule(text).is_none()
        && lists::enumerator(lines, None).is_none()
        && tables::simple_length(lines).is_none()
        && !lists::is_option(lines)
}

/// The length of a literal block that is not indented, since each of its lines starts with the same
/// sign.
fn quoted_literal(lines: &[SourceLine<'_>], margin: usize) -> usize {
    let first = lines.first().filter(|line| !explicit::is_start(line.text));
    let Some(sign) = first
        .and_then(|line| line.text.chars().next())
        .filter(char::is_ascii_punctuation)
    else {
        return 0;
    };
    let is_quoted = |(index, line): &(usize, &SourceLine<'_>)| {
        line.indent == margin
            && line.text.starts_with(sign)
            && (*index == 0 || !line.follows_blank())
    };
    lines.iter().enumerate().take_while(is_quoted).count()
}
