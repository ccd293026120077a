//! Pandoc's citations: `[see @key, p. 3; -@other]`, `@key`, `@key [p. 3]` and `@{any key}`.

use std::ops::Range;

use crate::{
    base::text::single_spaced,
    formats::{
        document::tree::{Citation, Mention},
        references::Form,
    },
};

/// How far a bracket's partner is looked for.
const MAX_BYTES: usize = 2000;

/// The citation that the `@` at `at` belongs to, if any. It starts no earlier than `from`.
pub fn around(text: &str, from: usize, at: usize) -> Option<(Range<usize>, Citation)> {
    let (range, mentions) = bracketed(text, from, at).or_else(|| in_text(text, at))?;
    Some((range.clone(), Citation { mentions, typed: text[range].to_owned() }))
}

fn bracketed(text: &str, from: usize, at: usize) -> Option<(Range<usize>, Vec<Mention>)> {
    let from = text.ceil_char_boundary(from.max(at.saturating_sub(MAX_BYTES)));
    let open = from + text[from..at].rfind(['[', ']'])?;
    let inside = in_brackets(&text[open..])?;
    Some((open..open + inside.len() + 2, inside.split(';').map(mention).collect::<Option<_>>()?))
}

fn mention(text: &str) -> Option<Mention> {
    let (at, (key, length)) = text
        .match_indices('@')
        .find_map(|(at, _)| Some((at, key_at(text, at)?)))?;
    let (prefix, form) = text[..at]
        .strip_suffix('-')
        .map_or((&text[..at], Form::Normal), |prefix| (prefix, Form::SuppressAuthor));
    Some(Mention {
        key: key.to_owned(),
        prefix: tidy(prefix),
        suffix: tidy(&text[at + length..]),
        form,
    })
}

fn in_text(text: &str, at: usize) -> Option<(Range<usize>, Vec<Mention>)> {
    let (key, length) = key_at(text, at)?;
    let locator = text[at + length..]
        .strip_prefix(' ')
        .and_then(in_brackets)
        .filter(|inside| !inside.contains('@'));
    let end = at + length + locator.map_or(0, |locator| locator.len() + " []".len());
    let mention = Mention {
        key: key.to_owned(),
        prefix: String::new(),
        suffix: tidy(locator.unwrap_or("")),
        form: Form::InText,
    };
    Some((at..end, vec![mention]))
}

/// The key after the `@` at `at`, and its length as written, with the `@`.
fn key_at(text: &str, at: usize) -> Option<(&str, usize)> {
    // A sign that follows a word or a path is part of a mail address or the like.
    if text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || "._/@>}".contains(c)) {
        return None;
    }
    let rest = &text[at + 1..text.floor_char_boundary(at + MAX_BYTES)];
    if let Some(braced) = rest.strip_prefix('{') {
        return braced
            .split_once('}')
            .filter(|(key, _)| !key.is_empty())
            .map(|(key, _)| (key, key.len() + "@{}".len()));
    }
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let continues = |(index, c): &(usize, char)| {
        let mut next = rest[index + c.len_utf8()..].chars();
        match c {
            // `O'Sample2020` is a key, but `@harris's` is not.
            '\'' => {
                *index > 0
                    && next.next().is_some_and(is_letter)
                    && next.next().is_some_and(is_letter)
            }
            ':' | '.' | '#' | '$' | '%' | '&' | '-' | '+' | '?' | '<' | '>' | '~' | '/' => {
                *index > 0 && next.next().is_some_and(is_letter)
            }
            _ => is_letter(*c),
        }
    };
    let length = rest
        .char_indices()
        .find(|next| !continues(next))
        .map_or(rest.len(), |(index, _)| index);
    (length > 0).then(|| (&rest[..length], length + 1))
}

/// What stands between the bracket that `text` starts with and its partner.
fn in_brackets(text: &str) -> Option<&str> {
    let inside = text[..text.floor_char_boundary(MAX_BYTES)].strip_prefix('[')?;
    inside
        .find(['[', ']'])
        .filter(|end| inside[*end..].starts_with(']'))
        .map(|end| &inside[..end])
}

fn tidy(text: &str) -> String {
    single_spaced(text.trim_start().trim_start_matches(','))
}
