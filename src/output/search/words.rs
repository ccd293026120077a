//! From text to words, and from a word to the terms that find it.
//!
//! `search-words.js` does the same to a query. Both are tested on tests/search-terms.json.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::base::text::folded;

/// A longer word is data, and is not indexed.
const MAX_WORD_CHARS: usize = 100;

/// A tail is a name from one of its parts to its end, such as `MemcpyAsync` of `cudaMemcpyAsync`. A
/// name of more parts than this is found by each part, but not by its tails.
const MAX_TAILS: usize = 8;

/// English words that say nothing about a subject. They are indexed in titles and headings only.
pub const COMMON_WORDS: &str = "a about am an and are as at be been being but by can could did do \
    does for from had has have how i in into is it its me my of on or our should so than that the \
    their them there these they this those to us was we were what when where which who why will \
    with would you your";

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByteKind {
    Letter,
    Gap,
    NotAscii,
}

/// Most text is ASCII, and with this table it is cut into words without decoding.
const BYTE_KINDS: [ByteKind; 256] = {
    let (mut kinds, mut byte) = ([ByteKind::NotAscii; 256], 0u8);
    while byte.is_ascii() {
        let is_letter = byte.is_ascii_alphanumeric() || byte == b'_';
        kinds[byte as usize] = if is_letter { ByteKind::Letter } else { ByteKind::Gap };
        byte += 1;
    }
    kinds
};

/// Runs of letters, digits and underscores. Scripts without spaces give each character together
/// with the next.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[run_of(ByteKind::Gap, rest)..];
        let (letters, after) = rest.split_at(run_of(ByteKind::Letter, rest));
        if after.starts_with(|c: char| c.is_ascii() && c != '+') {
            rest = after;
            return Some(letters);
        }
        rest = rest.trim_start_matches(|c| !is_in_word(c) && !is_unspaced(c));
        let first = rest.chars().next()?;
        let (end, next) = if is_unspaced(first) {
            let second = rest.chars().nth(1).filter(|c| is_unspaced(*c));
            (first.len_utf8() + second.map_or(0, char::len_utf8), first.len_utf8())
        } else if matches!(rest.as_bytes(), [b'c' | b'C', b'+', b'+', ..]) {
            (3, 3)
        } else {
            let end = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            (end, end)
        };
        let word = &rest[..end];
        rest = &rest[next..];
        Some(word)
    })
}

/// The length of the leading run of such bytes.
fn run_of(kind: ByteKind, text: &str) -> usize {
    let end = text.bytes().position(|byte| BYTE_KINDS[usize::from(byte)] != kind);
    end.unwrap_or(text.len())
}

/// The whole word, then its tails and parts: `cudamemcpyasync`, `cuda`, `memcpyasync`, `memcpy`,
/// `async`.
pub fn terms(word: &str) -> Vec<String> {
    if word.starts_with(is_unspaced) {
        return vec![word.to_owned()];
    }
    let whole = folded(word);
    if whole.is_empty() || word.chars().nth(MAX_WORD_CHARS).is_some() {
        return Vec::new();
    }
    let mut terms = vec![whole];
    if !word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) && !word.contains('_') {
        return terms;
    }
    let parts = parts(word);
    for part in parts.iter().filter(|part| part.len() < word.len()) {
        let tail = (parts.len() <= MAX_TAILS).then(|| &word[part.start..]);
        for term in tail.into_iter().chain([&word[part.clone()]]).map(folded) {
            if term.chars().nth(1).is_some() && !terms.contains(&term) {
                terms.push(term);
            }
        }
    }
    terms
}

/// A name splits at underscores and before a capital, though `GPUs` stays whole.
fn parts(word: &str) -> Vec<Range<usize>> {
    let bytes = word.as_bytes();
    let starts_part = |at: usize| {
        matches!(
            bytes[at - 1..],
            [b'_', ..] | [b'a'..=b'z' | b'0'..=b'9', b'A'..=b'Z', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]
        )
    };
    let mut parts: Vec<Range<usize>> = Vec::new();
    for at in (0..bytes.len()).filter(|at| bytes[*at] != b'_') {
        match parts.last_mut() {
            Some(part) if !starts_part(at) => part.end = at + 1,
            _ => parts.push(at..at + 1),
        }
    }
    parts
}

#[inline]
pub fn is_in_word(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        !is_unspaced(c) && (c.is_alphanumeric() || is_combining_mark(c))
    }
}

#[inline]
fn is_unspaced(c: char) -> bool {
    let is_thai_lao_myanmar_or_khmer =
        matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}');
    let is_kana_han_or_hangul = matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{20000}'..='\u{3ffff}');
    is_thai_lao_myanmar_or_khmer || is_kana_han_or_hangul
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn text_gives_the_terms_that_the_browser_expects() {
        let cases: BTreeMap<String, String> =
            serde_json::from_str(include_str!("../../../tests/search-terms.json")).unwrap();
        for (text, expected) in cases {
            assert_eq!(
                words(&text).flat_map(terms).collect::<Vec<_>>().join(" "),
                expected,
                "{text}"
            );
        }
    }
}
