//! Recognises the lines that open and close a dialect's blocks.

use super::masks::{Marker, Masks};
use crate::{
    base::file::lines,
    markdown::{
        attributes::Attributes,
        components::{Component, Fold},
        spans,
    },
};

const NO_BREAK_SPACE: char = '\u{a0}';

pub fn mask_lines(masks: &mut Masks<'_>) {
    let source = masks.source;
    for (offset, line) in lines(source) {
        let content = without_containers(line);
        let (start, end) = (offset + line.len() - content.len(), offset + line.len());
        let marker = match content.as_bytes() {
            [b':', b':', b':', ..] => div(content.trim_matches(|c: char| c == ':' || c.is_whitespace())),
            [b':', b':', ..] if content.starts_with(spans::START) => Some(Marker::Open(Component::named(""))),
            [b':', b':', ..] if content.starts_with(spans::END) => Some(Marker::Close),
            [b'!', b'!', b'!', _, _, ..] | [b'?', b'?', b'?', _, _, ..] => {
                admonition(content, || has_body(line, &source[end..]))
            }
            [b'=', b'=', b'=', ..] => tab(content),
            [b'{', b':', ..] => whole_attributes(content.trim_end()).map(Marker::Trailing),
            _ => None,
        };
        if let Some(marker) = marker {
            masks.mark(start..end, marker);
        } else if content.strip_prefix(':').is_some_and(|rest| !rest.starts_with([' ', '\t'])) {
            // The parser takes any colon at a line's start for a definition's.
            masks.defuse(start);
        } else if let Some(sign) = sign_before_no_break_space(content) {
            masks.cover(start + sign..start + sign + NO_BREAK_SPACE.len_utf8(), "", ' ');
        }
    }
}

/// A line without its indentation, quote marks and list bullets.
pub fn without_containers(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches([' ', '\t', '>']);
        let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let bullets: &[char] = if after_digits.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
        match after_digits.strip_prefix(bullets).filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// MyST's `{name} Title`.
pub fn directive(text: &str) -> Option<Component> {
    let (name, title) = text.strip_prefix('{')?.split_once('}')?;
    (!name.is_empty() && name.chars().all(is_name)).then(|| Component::named(name).titled(title))
}

/// What stands between the colons of Pandoc's, Quarto's, MyST's and Docusaurus's divs.
fn div(text: &str) -> Option<Marker> {
    if text.is_empty() {
        return Some(Marker::Close);
    }
    let (name, rest) = split_name(text);
    let component = if let Some(attributes) = whole_attributes(rest) {
        Component::with_attributes(name, attributes)
    } else if name.is_empty() {
        // Pandoc is lenient about what braces hold, and a div that is not opened would be closed in another's place.
        directive(rest).or_else(|| rest.starts_with('{').then(|| Component::named("")))?
    } else {
        let bracketed = rest.strip_prefix('[').and_then(|title| title.strip_suffix(']'));
        Component::named(name).titled(bracketed.unwrap_or(rest))
    };
    Some(Marker::Open(component))
}

/// MkDocs' `!!! note "Title"`, folded with `???`, and folded but open with `???+`.
fn admonition(line: &str, has_body: impl Fn() -> bool) -> Option<Marker> {
    let (fold, text) = match (line.starts_with('?'), line[3..].strip_prefix('+')) {
        (false, _) => (None, &line[3..]),
        (true, Some(text)) => (Some(Fold::Open), text),
        (true, None) => (Some(Fold::Closed), &line[3..]),
    };
    let (name, rest) = split_name(text.trim());
    let quoted = rest.split_once('"').map(|(_, title)| title.rsplit_once('"').map_or(title, |(title, _)| title));
    // Without a quoted title or a body, several words after `!!!` are an exclamation.
    let is_block = quoted.is_some() || (!name.is_empty() && (rest.is_empty() || has_body()));
    let title = quoted.unwrap_or(if rest.starts_with("inline") { "" } else { rest });
    is_block.then(|| Marker::Item(Component::callout(name, fold).titled(title)))
}

/// MkDocs' `=== "Title"`.
fn tab(line: &str) -> Option<Marker> {
    let title = line[3..].trim_start_matches(['+', '!']).trim().strip_prefix('"')?.strip_suffix('"')?;
    Some(Marker::Item(Component::named("tab").titled(title)))
}

/// The length of the `##` or bullet that a line starts with, if a no-break space follows it, as one does in pasted text.
fn sign_before_no_break_space(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches(['#', '-', '*']);
    (rest.len() < line.len() && rest.starts_with(NO_BREAK_SPACE))
        .then_some(line.len() - rest.len())
        .filter(|length| *length == 1 || line.starts_with('#'))
}

fn has_body(line: &str, following: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    following.lines().find(|next| !next.trim().is_empty()).is_some_and(|next| indent(next) > indent(line))
}

fn whole_attributes(text: &str) -> Option<Attributes> {
    Attributes::parse(text).filter(|(_, length)| *length == text.len()).map(|(attributes, _)| attributes)
}

fn split_name(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(text.find(|c| !is_name(c)).unwrap_or(text.len()));
    (name, rest.trim())
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
