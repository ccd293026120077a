//! Small measures and forms of text that several readers share.

use std::{borrow::Cow, ops::Range};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// In lower case and without accents, for sorting and lenient matching.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for c in text
        .nfd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase)
    {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            _ => folded.push(c),
        }
    }
    folded
}

/// The same for texts that differ only in letter case or Unicode form, as paths on macOS may.
pub fn caseless(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfc().collect::<String>().to_lowercase()
    }
}

/// The value of a numeral in lower case. Only up to 39, which keeps "mix" from being a number.
pub fn roman(numeral: &str) -> Option<u64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = numeral.trim_start_matches('x');
    let number = 10 * (numeral.len() - units.len()) + UNITS.iter().position(|it| *it == units)?;
    (1..40).contains(&number).then_some(number as u64)
}

/// In quotes, if a shell would not take it as one word.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "@+-_./".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Whether `word` is in a list of words with spaces between them.
pub fn is_listed(list: &str, word: &str) -> bool {
    // The search for a substring is many times quicker, and mostly settles it.
    let mut listed = list.as_bytes().split(|byte| *byte == b' ');
    list.contains(word) && listed.any(|listed| listed == word.as_bytes())
}

/// The same, in any letter case.
pub fn is_listed_in_any_case(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|listed| listed.eq_ignore_ascii_case(word))
}

/// With one space between words, and none at the ends.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The address whose scheme's colon, or whose `www`'s dot, is at `at`.
pub fn address_around(text: &str, at: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at(at);
    let starts = [("https", "://"), ("http", "://"), ("www", ".")];
    let (head, mark) = starts
        .into_iter()
        .find(|(head, mark)| after.starts_with(mark) && before.ends_with(head))?;
    let start = at - head.len();
    let is_inside_word =
        text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "/.@".contains(c));
    if is_inside_word || !after[mark.len()..].starts_with(char::is_alphanumeric) {
        return None;
    }
    Some(start..start + address_length(&text[start..], &['*', '_', '~']))
}

/// The length of the bare address that `text` starts with, less the punctuation of the sentence
/// around it. `markup` is the signs of the text's own syntax that cannot end an address either.
pub fn address_length(text: &str, markup: &[char]) -> usize {
    let mut depth = 0usize;
    let mut end = text.len();
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            _ if is_in_address(c) => {}
            _ => {
                end = at;
                break;
            }
        }
    }
    text[..end]
        .trim_end_matches(|c| ".,:;!?'’–".contains(c) || markup.contains(&c))
        .len()
}

/// Beyond ASCII, punctuation ends an address, since Chinese and Japanese put no space after one.
/// The exceptions are common in the names of Wikipedia's pages.
fn is_in_address(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_graphic() && !matches!(c, ')' | ']' | '}' | '<' | '>' | '"' | '`')
    } else {
        c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '–' | '’')
    }
}

/// How deeply the brackets in `text` nest. It guards recursive parsers.
pub fn nesting(text: &str, opening: &[u8], closing: &[u8]) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(opening.contains(&byte)))
            .saturating_sub(usize::from(closing.contains(&byte)));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// The words and numbers of a file's name in lower case: `ex3_clientSecret` has `ex`, `3`, `client`
/// and `secret`.
pub fn words_of_name(name: &str) -> Vec<String> {
    let name = if name.is_ascii() { Cow::Borrowed(name) } else { name.nfc().collect() };
    let continue_word = |a: char, b: char| {
        b.is_alphanumeric()
            && a.is_ascii_digit() == b.is_ascii_digit()
            && !(a.is_lowercase() && b.is_uppercase())
    };
    let mut words = Vec::new();
    let mut letters = name.char_indices().peekable();
    while let Some((start, mut last)) = letters.find(|(_, letter)| letter.is_alphanumeric()) {
        while let Some((_, next)) = letters.next_if(|(_, next)| continue_word(last, *next)) {
            last = next;
        }
        let end = letters.peek().map_or(name.len(), |(at, _)| *at);
        words.push(name[start..end].to_lowercase());
    }
    words
}

/// Such as "1 lesson" and "2 lessons".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
