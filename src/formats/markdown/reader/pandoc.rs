//! Reads what Pandoc's Markdown has in running text: `2^10^`, `T~1~`, `^[a footnote]`, raw text and
//! a last backslash.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{MarkdownReader, prose::ProseRun};
use crate::formats::document::{
    Closer, RawTag, ReadsMarkup,
    tree::{Element, Node},
};

/// How far a footnote's end is looked for.
const MAX_FOOTNOTE_BYTES: usize = 4096;

impl<'a> MarkdownReader<'_, 'a> {
    /// Reads a part of a run. An inline footnote may end in a later run, after a link or emphasis.
    pub(super) fn raised_and_lowered(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        let text = &run.text[..part.end];
        let mut done = part.start;
        let is_sign = |at: &usize| matches!(text.as_bytes()[*at], b'^' | b'~' | b'[' | b']');
        for at in part.clone().filter(is_sign) {
            let (sign, rest) = text[at..].split_at(1);
            match (sign, self.note_brackets) {
                _ if at < done => {}
                ("[", Some(open)) => self.note_brackets = Some(open + 1),
                ("]", Some(open @ 1..)) => self.note_brackets = Some(open - 1),
                ("]", Some(_)) => {
                    self.addresses_and_citations(run, done..at);
                    self.tree.close(&note_closer());
                    (self.note_brackets, done) = (None, at + 1);
                }
                ("^", None)
                    if self.input.dialect.abilities().raised_text
                        && rest.starts_with('[')
                        && self.note_ends(rest, run.range.end) =>
                {
                    self.addresses_and_citations(run, done..at);
                    self.open_note(run.range.clone(), at);
                    done = at + "^[".len();
                }
                ("^" | "~", _)
                    if self.has_script(sign)
                        && let Some(length) = script_length(&text[..at], sign, rest) =>
                {
                    self.addresses_and_citations(run, done..at);
                    self.open(script(sign), run.range.clone());
                    self.plain(run, at + 1..at + 1 + length);
                    self.close();
                    done = at + length + 2;
                }
                _ => {}
            }
        }
        self.addresses_and_citations(run, done..part.end);
    }

    /// The parser takes `~this~` for struck-out text, as GitHub does.
    pub(super) fn strikethrough(&mut self, range: Range<usize>) {
        let is_lowered = self.has_script("~") && !self.typed(&range).starts_with("~~");
        self.open(if is_lowered { script("~") } else { Element::Strikethrough }, range);
    }

    /// Whether text between two of this sign is raised or lowered.
    pub(super) fn has_script(&self, sign: &str) -> bool {
        let extensions = self.input.dialect.setup().inlines;
        self.input.dialect.abilities().raised_text
            || if sign == "^" { extensions.caret } else { extensions.tilde }
    }

    /// Text for another format than HTML shows nothing.
    pub(super) fn raw_text(&mut self, format: &str, text: &str, range: Range<usize>) {
        if format.starts_with("html") {
            self.html(text, range);
        }
    }

    /// Takes a backslash off the end of a paragraph. Where it has a line of its own, it was meant
    /// for Pandoc whatever the dialect.
    pub(super) fn take_last_backslash(&mut self, run: &mut ProseRun<'a>) {
        let typed = self
            .source
            .get(..run.range.end)
            .and_then(|typed| typed.strip_suffix('\\'));
        let Some(before) = typed.filter(|before| !before.ends_with('\\')) else { return };
        let is_last = matches!(
            self.events.peek(),
            Some((Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::Start(Tag::List(_)), _))
        );
        let is_break = before.trim_end_matches(' ').ends_with('\n')
            || self.input.dialect.abilities().last_backslash_breaks;
        if is_last && is_break && run.text.ends_with('\\') {
            run.text = run.part(0..run.text.len() - 1);
        }
    }

    fn note_ends(&self, rest_of_run: &str, run_end: usize) -> bool {
        let after = self.source.get(run_end..).unwrap_or_default();
        let paragraph = after[..after.floor_char_boundary(MAX_FOOTNOTE_BYTES)]
            .split("\n\n")
            .next()
            .unwrap_or_default();
        rest_of_run[..rest_of_run.floor_char_boundary(MAX_FOOTNOTE_BYTES)].contains(']')
            || paragraph.contains(']')
    }

    fn open_note(&mut self, range: Range<usize>, offset: usize) {
        let place = self.locate(range.clone());
        // No name of the author's holds a bracket.
        let name = format!("[{} {} {offset}]", place.start, range.start);
        self.tree
            .leaf(Element::FootnoteReference(name.clone()), place.clone());
        self.tree
            .open(Node::new(Element::FootnoteDefinition(name), place), note_closer());
        self.note_brackets = Some(0);
    }
}

/// The format in the `{=html}` that a text starts with.
pub fn raw_format(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("{=")?;
    let (format, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric())?);
    (!format.is_empty() && after.starts_with('}')).then_some(format)
}

/// Like a tag, a footnote ends with its paragraph at the latest.
fn note_closer() -> Closer {
    Closer::Tag("^[".into())
}

fn script<'a>(sign: &str) -> Element<'a> {
    Element::Raw(RawTag::named(if sign == "^" { "sup" } else { "sub" }))
}

/// The length of the text up to the closing sign. It holds no blank, and is no part of an address
/// or a path.
fn script_length(before: &str, sign: &str, rest: &str) -> Option<usize> {
    let length = rest.find(|c: char| c.is_whitespace() || "^~".contains(c))?;
    let is_path = sign == "~" && (before.ends_with('/') || rest.starts_with('/'));
    (length > 0 && rest[length..].starts_with(sign) && !is_path).then_some(length)
}
