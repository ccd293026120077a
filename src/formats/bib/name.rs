//! People and organisations, in BibTeX's forms and those that people use in their place.

use std::borrow::Cow;

use super::{RichText, entry::BibEntry, tex};
use crate::base::{
    diagnostic::Diagnostic,
    name::{Name, is_east_asian, is_particle},
};

const SUFFIXES: [&str; 7] = ["Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV"];

const LEGAL_FORMS: &[&str] = &["inc", "ltd", "llc", "gmbh", "corp"];

/// A name with one of these words is no person's, even without braces around it.
#[rustfmt::skip]
const CORPORATE_WORDS: &[&str] = &[
    "corporation", "company", "university", "institute", "laboratory", "center", "centre", "foundation",
    "consortium", "committee", "commission", "council", "association", "society", "organization", "organisation",
    "collaboration", "project", "team", "group", "forum", "developers", "contributors", "authors", "community",
];

/// A word of a name, as text.
type NameWord<'a> = Cow<'a, str>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct People {
    pub names: Vec<Name>,
    /// The list ends in "and others".
    pub et_al: bool,
}

impl People {
    pub(super) fn read(
        entry: &BibEntry,
        name: &'static str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut people = Self::default();
        for field in entry.all(name) {
            let words = words(&field.value);
            let separates =
                |word: &&str| word.eq_ignore_ascii_case("and") || matches!(*word, ";" | "\\and");
            for words in words.split(separates) {
                let words = people.without_et_al(words);
                if is_list(words) && !has_named_parts(words) {
                    let warning =
                        entry.warning(field, "has commas between names, and is read as a list");
                    diagnostics.push(
                        warning.hint("put `and` between names, and braces around an organisation"),
                    );
                    people.names.extend(list(words));
                } else {
                    people.names.extend(name_of_words(words));
                }
            }
        }
        people
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    fn without_et_al<'w, 't>(&mut self, words: &'w [&'t str]) -> &'w [&'t str] {
        let is = |word: &str, expected: &str| {
            word.trim_matches(['{', '}', '.']).eq_ignore_ascii_case(expected)
        };
        let named = match words {
            [others] if is(others, "others") => &[],
            [named @ .., et_al] if is(et_al, "et al") => named,
            [named @ .., et, al] if is(et.trim_end_matches('.'), "et") && is(al, "al") => named,
            _ => return words,
        };
        self.et_al = true;
        named
    }
}

/// Reads "Given Family" or "Family, Given".
pub fn read_name(text: &str) -> Option<Name> {
    name_of_words(&words(text))
}

fn name_of_words(tex: &[&str]) -> Option<Name> {
    if has_named_parts(tex) {
        return name_of_named_parts(tex);
    }
    let parts: Vec<Vec<NameWord>> = tex
        .split(|word| *word == ",")
        .map(plain_words)
        .filter(|part| !part.is_empty())
        .collect();
    let person = |given: &[NameWord], family: &[NameWord], suffix: &[NameWord]| Name {
        given: given.join(" "),
        family: family.join(" "),
        suffix: suffix.join(" "),
        is_organisation: false,
    };
    Some(match parts.as_slice() {
        [] => return None,
        _ if is_corporate(&parts) => {
            let family = parts.iter().map(|part| part.join(" ")).collect::<Vec<_>>().join(", ");
            Name { family, is_organisation: true, ..Name::default() }
        }
        [words] => {
            let (words, suffix) = split_suffix(words);
            let (given, family) = given_and_family(words);
            person(given, family, suffix)
        }
        [words, suffix] if is_suffix(suffix) => {
            let (given, family) = given_and_family(words);
            person(given, family, suffix)
        }
        [family, given, suffix] if is_suffix(suffix) => person(given, family, suffix),
        [family, given] => match (split_suffix(family), split_suffix(given)) {
            ((family, []), (given, suffix)) | ((family, suffix), (given, [])) => {
                person(given, family, suffix)
            }
            _ => person(given, family, &[]),
        },
        [family, suffix, given @ ..] => person(&given.concat(), family, suffix),
    })
}

fn has_named_parts(tex: &[&str]) -> bool {
    tex.iter().any(|word| word.starts_with("family="))
}

/// biblatex's `family=Gogh, given=Vincent, prefix=van`.
fn name_of_named_parts(tex: &[&str]) -> Option<Name> {
    let part = |name: &str| {
        let value = tex
            .split(|word| *word == ",")
            .find_map(|words| Some(words.join(" ").strip_prefix(name)?.to_owned()));
        RichText::from_tex(&value.unwrap_or_default()).into_plain()
    };
    let family = format!("{} {}", part("prefix="), part("family=")).trim().to_owned();
    (!family.is_empty()).then(|| Name {
        given: part("given="),
        family,
        suffix: part("suffix="),
        is_organisation: false,
    })
}

/// Splits at spaces and ties outside braces. A comma or a semicolon is a word of its own.
fn words(tex: &str) -> Vec<&str> {
    let mut words = Vec::with_capacity(tex.len() / 5);
    let (mut start, mut at) = (0, 0);
    while let Some(c) = tex[at..].chars().next() {
        if c.is_ascii_alphabetic() {
            at += 1;
            continue;
        }
        let rest = &tex[at + c.len_utf8()..];
        let after = match c {
            '{' => tex::split_group(&tex[at..]).map_or(rest, |(_, after)| after),
            '$' => rest
                .split_once('$')
                .filter(|(formula, _)| !formula.contains(' '))
                .map_or(rest, |(_, after)| after),
            '\\' if !rest.starts_with([' ', ',']) => {
                let name = tex::command_name(rest);
                let after = &rest[name.len()..];
                // The space in `Fran\c cois` only ends the command.
                let goes_on = name.starts_with(char::is_alphabetic)
                    && name != "and"
                    && !after.starts_with(" and ");
                after.strip_prefix(' ').filter(|_| goes_on).unwrap_or(after)
            }
            // The end of an HTML entity.
            ';' if tex[start..at]
                .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '&' && c != '#')
                .next()
                .is_some_and(|run| run.contains('&')) =>
            {
                rest
            }
            _ if c.is_whitespace() || matches!(c, '~' | ',' | ';' | '\\') => {
                words.extend([&tex[start..at]].into_iter().filter(|word| !word.is_empty()));
                words.extend(matches!(c, ',' | ';').then(|| &tex[at..=at]));
                let after = if c == '\\' { &rest[1..] } else { rest };
                start = tex.len() - after.len();
                after
            }
            _ => rest,
        };
        at = tex.len() - after.len();
    }
    words.extend([&tex[start..]].into_iter().filter(|word| !word.is_empty()));
    words
}

/// As text, less the marks that point to footnotes or express doubt.
fn plain_words<'a>(tex: &[&'a str]) -> Vec<NameWord<'a>> {
    let is_mark = |c| {
        matches!(
            c,
            '*' | '∗' | '†' | '‡' | '§' | '¶' | '?' | '^' | '✉' | '¹' | '²' | '³' | '⁰' | '⁴'..='⁹'
        )
    };
    let plain = |word: &&'a str| {
        if word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'.')
        {
            return Some(NameWord::Borrowed(word));
        }
        let word = RichText::from_tex(word).into_plain();
        let word = if word.contains(is_mark) {
            word.split("^(").next().unwrap_or_default().replace(is_mark, "")
        } else {
            word
        };
        word.contains(|c: char| c.is_alphanumeric() || "&-–/+".contains(c))
            .then_some(word.into())
    };
    tex.iter().filter_map(plain).collect()
}

/// One word or one group in braces, or a name with a word that no person has.
fn is_corporate(parts: &[Vec<NameWord>]) -> bool {
    let has_any = |words: &[NameWord], list: &[&str]| {
        words
            .iter()
            .map(|word| word.trim_end_matches('.'))
            .any(|word| list.iter().any(|known| known.eq_ignore_ascii_case(word)))
    };
    match parts {
        [words] => {
            words.len() == 1 || has_any(words, CORPORATE_WORDS) || has_any(words, LEGAL_FORMS)
        }
        [.., last] => has_any(last, LEGAL_FORMS),
        [] => false,
    }
}

/// Whether commas part several names, as in "Ada Example, Kim Muster, Lee Sample", and not the
/// parts of one.
fn is_list(words: &[&str]) -> bool {
    let parts = || words.split(|word| *word == ",").filter(|part| !part.is_empty());
    let is_whole_name = |part: &[&str]| {
        part.iter().any(|word| is_initials(word)) && !is_initials(part[part.len() - 1])
    };
    match parts().count() {
        ..=1 => false,
        2 => parts().all(is_whole_name),
        3 => parts().all(|part| part.len() > 1),
        _ => true,
    }
}

fn list(words: &[&str]) -> Vec<Name> {
    let parts: Vec<&[&str]> = words
        .split(|word| matches!(*word, "," | "&" | "\\&"))
        .filter(|part| !part.is_empty())
        .collect();
    // "Example, A., Muster, K." takes two parts to a name.
    let is_given =
        |part: &[&str]| part.len() == 1 || part.last().is_some_and(|word| is_initials(word));
    let paired =
        parts.len().is_multiple_of(2) && parts.iter().skip(1).step_by(2).all(|part| is_given(part));
    parts
        .chunks(if paired { 2 } else { 1 })
        .filter_map(|parts| name_of_words(&parts.join(&",")))
        .collect()
}

fn given_and_family<'a>(words: &'a [NameWord]) -> (&'a [NameWord<'a>], &'a [NameWord<'a>]) {
    if let [family, given] = words
        && is_east_asian(family)
        && is_east_asian(given)
    {
        return (&words[1..], &words[..1]);
    }
    // "Harris M. J." as indexes write it.
    let initials = words.iter().position(|word| is_initials(word)).filter(|&at| at > 0);
    if let Some(at) = initials.filter(|&at| words[at..].iter().all(|word| is_initials(word))) {
        return (&words[at..], &words[..at]);
    }
    let last = words.len().saturating_sub(1);
    let has_capitals = !words[last..].iter().all(|word| is_particle(word));
    words.split_at(
        words[..last]
            .iter()
            .position(|word| has_capitals && is_particle(word))
            .unwrap_or(last),
    )
}

fn split_suffix<'a>(words: &'a [NameWord]) -> (&'a [NameWord<'a>], &'a [NameWord<'a>]) {
    let last = words.len().saturating_sub(1);
    words.split_at(if last > 0 && is_suffix(&words[last..]) { last } else { words.len() })
}

fn is_suffix(words: &[NameWord]) -> bool {
    matches!(words, [word] if SUFFIXES.contains(&word.as_ref()))
}

fn is_initials(word: &str) -> bool {
    word.ends_with('.')
        && word
            .split(['.', '-'])
            .all(|letter| letter.chars().count() <= 1 && !is_particle(letter))
}
