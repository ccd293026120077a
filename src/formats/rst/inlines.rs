//! Finds inline markup. It does not nest, and its marks count only at the edges of words.

use std::ops::Range;

use super::{
    RstReader,
    definitions::{is_name_sign, is_simple_name, unescape},
    explicit::is_footnote_label,
    lines::{self, SourceLine},
};
use crate::{
    base::text::address_around,
    formats::document::{
        ReadsMarkup,
        tree::{Element, Node},
    },
};

/// Keeps the search for the end of a role's name or a footnote's label short.
const MAX_NAME_BYTES: usize = 100;

/// Each holds its text as written, with its backslashes.
pub enum Markup<'t> {
    Emphasis(&'t str),
    Strong(&'t str),
    Literal(&'t str),
    Role {
        name: Option<&'t str>,
        text: &'t str,
    },
    Reference {
        text: &'t str,
        is_anonymous: bool,
    },
    Target(&'t str),
    Footnote(&'t str),
    /// With the underscores that make it a link as well.
    Substitution {
        name: &'t str,
        underscores: usize,
    },
}

struct InlineScanner<'t> {
    text: &'t str,
    /// The end of the last markup.
    done: usize,
    /// The marks that nothing in the rest of the text ends. Looking again would take quadratic
    /// time.
    unclosed: Vec<&'static str>,
}

impl RstReader<'_, '_> {
    pub(super) fn inlines(&mut self, lines: &[SourceLine<'_>]) {
        let text = lines::joined(lines, "\n");
        // The line that holds the last offset that was asked for, and where it starts in `text`.
        let (mut line, mut line_start) = (0, 0);
        let mut locate = |offset: usize| {
            while line + 1 < lines.len() && offset > line_start + lines[line].text.len() {
                line_start += lines[line].text.len() + 1;
                line += 1;
            }
            lines[line].offset + offset - line_start
        };
        let mut scanner = InlineScanner { text: &text, done: 0, unclosed: Vec::new() };
        while scanner.done < text.len() && !self.tree.has_refused() {
            let start = scanner.done;
            let (found, markup) = scanner.next().unzip();
            let found = found.unwrap_or(text.len()..text.len());
            self.plain(&text[start..found.start], locate(start)..locate(found.start));
            let Some(markup) = markup else { break };
            self.markup(markup, &text[found.clone()], locate(found.start)..locate(found.end));
        }
    }

    fn markup(&mut self, markup: Markup<'_>, typed: &str, range: Range<usize>) {
        match markup {
            Markup::Emphasis(text) => self.with_text(Element::Emphasis, text, range),
            Markup::Strong(text) => self.with_text(Element::Strong, text, range),
            Markup::Literal(code) => {
                self.leaf(Element::Code(code.replace('\n', " ").into()), range)
            }
            Markup::Role { name, text } => self.role(name, text, range),
            Markup::Reference { text, is_anonymous } => {
                self.reference(text, is_anonymous, typed, range)
            }
            Markup::Target(name) => self.inline_target(name, range),
            Markup::Footnote(label) => self.footnote_reference(label, range),
            Markup::Substitution { name, underscores } => {
                self.substitution(name, underscores, range)
            }
        }
    }

    fn with_text(&mut self, element: Element<'static>, text: &str, range: Range<usize>) {
        self.open(element, range.clone());
        self.text(unescape(text), range);
        self.close();
    }

    /// Text without markup, in which bare addresses are links.
    fn plain(&mut self, typed: &str, range: Range<usize>) {
        let text = unescape(typed);
        let mut done = 0;
        for (at, _) in text.match_indices("://") {
            if at >= done
                && let Some(address) =
                    address_around(&text, at).filter(|address| address.start >= done)
            {
                self.text(text[done..address.start].to_owned(), range.clone());
                done = address.end;
                self.tree.push(Node::link(
                    &text[address.clone()],
                    &text[address],
                    self.locate(range.clone()),
                ));
            }
        }
        self.text(text[done..].to_owned(), range);
    }

    pub(super) fn text(&mut self, text: String, range: Range<usize>) {
        if !text.is_empty() {
            self.leaf(Element::Text(text.into()), range);
        }
    }
}

impl<'t> InlineScanner<'t> {
    fn next(&mut self) -> Option<(Range<usize>, Markup<'t>)> {
        let mut at = self.done;
        loop {
            at += self.text[at..].find(['\\', '*', '`', '_', '|', '[', ':'])?;
            if let Some(escaped) = self.text[at..].strip_prefix('\\') {
                at += 1 + escaped.chars().next().map_or(0, char::len_utf8);
            } else if let Some((range, markup)) =
                self.starting_at(at).or_else(|| self.name_ending_at(at))
            {
                self.done = range.end;
                return Some((range, markup));
            } else {
                at += 1;
            }
        }
    }

    fn starting_at(&mut self, start: usize) -> Option<(Range<usize>, Markup<'t>)> {
        if !self.may_start(start) {
            return None;
        }
        let rest = &self.text[start..];
        let (markup, end) = match rest.as_bytes() {
            [b'*', b'*', ..] => self
                .enclosed(start, "**")
                .map(|(text, _, end)| (Markup::Strong(text), end))?,
            [b'*', ..] => self
                .enclosed(start, "*")
                .map(|(text, _, end)| (Markup::Emphasis(text), end))?,
            [b'`', b'`', ..] => self
                .enclosed(start, "``")
                .map(|(text, _, end)| (Markup::Literal(text), end))?,
            [b'_', b'`', ..] => self
                .enclosed(start + 1, "`")
                .map(|(text, _, end)| (Markup::Target(text), end))?,
            [b'`', ..] => match self.enclosed(start, "`")? {
                (text, suffix @ ("_" | "__"), end) => {
                    (Markup::Reference { text, is_anonymous: suffix == "__" }, end)
                }
                (text, suffix, end) => (Markup::Role { name: role_name(suffix, ""), text }, end),
            },
            [b':', ..] => {
                let name = role_name(rest, "`")?;
                let (text, _, end) = self.enclosed(start + name.len() + "::".len(), "`")?;
                (Markup::Role { name: Some(name), text }, end)
            }
            [b'|', next, ..] if *next != b'|' => {
                let (name, suffix, end) = self.enclosed(start, "|")?;
                (Markup::Substitution { name, underscores: suffix.len() }, end)
            }
            [b'[', ..] => {
                let (label, _) =
                    rest[1..rest.floor_char_boundary(MAX_NAME_BYTES)].split_once("]_")?;
                let end = start + label.len() + "[]_".len();
                (is_footnote_label(label) && self.may_end(end))
                    .then_some((Markup::Footnote(label), end))?
            }
            _ => return None,
        };
        Some((start..end, markup))
    }

    /// A reference of one word, such as `Python_`, is known by its end.
    fn name_ending_at(&self, at: usize) -> Option<(Range<usize>, Markup<'t>)> {
        let underscores = ["__", "_"]
            .into_iter()
            .find(|mark| self.text[at..].starts_with(mark))?
            .len();
        if !self.may_end(at + underscores) {
            return None;
        }
        let mut start = None;
        let mut follows_letter = false;
        for (index, sign) in self.text[self.done..at].char_indices().rev() {
            if !(sign.is_alphanumeric() || (follows_letter && is_name_sign(sign))) {
                break;
            }
            follows_letter = sign.is_alphanumeric();
            if follows_letter && self.may_start(self.done + index) {
                start = Some(self.done + index);
            }
        }
        let start = start?;
        Some((
            start..at + underscores,
            Markup::Reference { text: &self.text[start..at], is_anonymous: underscores == 2 },
        ))
    }

    /// The text between the mark at `start` and its partner, what is attached after that, and the
    /// end of it all.
    fn enclosed(&mut self, start: usize, mark: &'static str) -> Option<(&'t str, &'t str, usize)> {
        let inside = start + mark.len();
        let first = self.text[inside..]
            .chars()
            .next()
            .filter(|first| !first.is_whitespace())?;
        let before = self.text[..start].chars().next_back();
        if before.is_some_and(|before| is_pair(before, first)) || self.unclosed.contains(&mark) {
            return None;
        }
        let from = inside + first.len_utf8();
        for at in memchr::memchr_iter(mark.as_bytes()[0], &self.text.as_bytes()[from..])
            .map(|at| from + at)
        {
            let (text, rest) = (&self.text[inside..at], &self.text[at..]);
            let is_escaped =
                mark != "``" && (text.len() - text.trim_end_matches('\\').len()) % 2 == 1;
            let Some(after) = rest
                .strip_prefix(mark)
                .filter(|_| !is_escaped && !text.ends_with(char::is_whitespace))
            else {
                continue;
            };
            let underscores = ["__", "_"]
                .into_iter()
                .find(|own| matches!(mark, "`" | "|") && after.starts_with(own));
            let role = role_name(after, "")
                .filter(|_| mark == "`")
                .map(|name| &after[..name.len() + "::".len()]);
            for suffix in underscores.into_iter().chain(role).chain([""]) {
                let end = at + mark.len() + suffix.len();
                if self.may_end(end) {
                    return Some((text, suffix, end));
                }
            }
        }
        self.unclosed.push(mark);
        None
    }

    fn may_start(&self, at: usize) -> bool {
        at == self.done || self.text[..at].ends_with(|before| is_edge(before, "-:/'\"<([{"))
    }

    fn may_end(&self, at: usize) -> bool {
        self.text[at..]
            .chars()
            .next()
            .is_none_or(|after| is_edge(after, "-.,:;!?\\/'\")]}>"))
    }
}

fn is_edge(sign: char, ascii_signs: &str) -> bool {
    sign.is_whitespace()
        || ascii_signs.contains(sign)
        || !(sign.is_ascii() || sign.is_alphanumeric())
}

/// A mark between such signs, as in `"*"`, is only being mentioned.
fn is_pair(before: char, after: char) -> bool {
    matches!(
        (before, after),
        ('\'', '\'')
            | ('"', '"')
            | ('<', '>')
            | ('(', ')')
            | ('[', ']')
            | ('{', '}')
            | ('“', '”')
            | ('‘', '’')
            | ('«', '»')
    )
}

/// The name in the `:name:` that `text` starts with, if `next` follows that.
fn role_name<'t>(text: &'t str, next: &str) -> Option<&'t str> {
    let rest = text[..text.floor_char_boundary(MAX_NAME_BYTES)].strip_prefix(':')?;
    let word = &rest[..rest
        .find(|c: char| !c.is_alphanumeric() && !is_name_sign(c))
        .unwrap_or(rest.len())];
    let name = &word[..word.rfind(':')?];
    (is_simple_name(name) && rest[name.len() + 1..].starts_with(next)).then_some(name)
}
