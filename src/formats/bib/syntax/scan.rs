//! Lookahead: tells what a text starts with, without consuming it.

use crate::formats::bib::{RecordKind, fields};

/// The start of a block, such as `@misc{`.
pub struct BlockStart<'a> {
    pub kind: &'a str,
    pub close: char,
    pub length: usize,
}

impl<'a> BlockStart<'a> {
    pub fn starting(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix('@')?.trim_start_matches([' ', '\t']);
        let (kind, rest) = split_while(rest, |c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let rest = rest.trim_start();
        let close = match rest.chars().next()? {
            '{' => '}',
            '(' => ')',
            _ => return None,
        };
        (!kind.is_empty()).then_some(Self { kind, close, length: text.len() - rest.len() + 1 })
    }
}

/// The type of the entry that `text` would start with, if it had an `@`.
pub fn entry_without_at(text: &str) -> Option<&str> {
    let (kind, rest) = split_while(text, |c| c.is_ascii_alphabetic());
    let rest = rest.trim_start_matches(' ').strip_prefix(['{', '('])?;
    let (_key, rest) = split_while(rest, |c| !matches!(c, ',' | '\n' | '{' | '('));
    (RecordKind::is_entry_type(kind) && starts_field(rest.strip_prefix(',')?.trim_start()))
        .then_some(kind)
}

/// Text pasted from the web brings invisible characters along.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

pub fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

/// The name in a leading `name =`, and the length of both. Scopus writes names of several words,
/// and people switch a field off by putting any sign before its name.
pub fn field_name(text: &str) -> Option<(&str, usize)> {
    const MAX_BYTES: usize = 200;
    let ends_name = |byte| matches!(byte, b'=' | b',' | b'{' | b'}' | b'"' | b'#' | b'%' | b'\n');
    let (name, rest) = text.split_at(text.bytes().take(MAX_BYTES).position(ends_name)?);
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    let name = name.trim_end_matches(is_blank);
    (!name.is_empty()).then_some((name, text.len() - value.len()))
}

/// Stricter than [`field_name`], for places where the text may as well be a key or prose.
pub fn starts_field(text: &str) -> bool {
    field_name(text).is_some_and(|(name, length)| {
        !name.contains(' ')
            && (text[length..].trim_start().starts_with(['{', '"'])
                || fields::known(name).is_some())
    })
}

/// Where each `@` that starts a line is.
pub fn lines_with_at(text: &str, from: usize) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'@', &text.as_bytes()[from..])
        .map(move |offset| from + offset)
        .filter(|&at| starts_line(&text[..at]))
}

/// Where the first line that starts a block is.
pub fn first_entry_line(text: &str) -> Option<usize> {
    lines_with_at(text, 0).find(|&at| BlockStart::starting(&text[at..]).is_some())
}
