//! Finds a formula in running text by its delimiters. In Markdown, `\(` and `\[` are escapes too
//! and `$` is money, so what stands between them has to look like math.

use std::sync::LazyLock;

use regex::Regex;

use super::{Display, dollars::is_formula_in_note, equations::DisplayEnvironment};
use crate::base::text::is_listed;

/// How far a formula's end is looked for.
const MAX_BYTES: usize = 8192;
/// The search gives up after so many more opening delimiters, so that a text that is all delimiters
/// takes linear time.
const MAX_INNER_OPENINGS: usize = 32;

/// Environments that may stand in prose without dollar signs, besides the [`DisplayEnvironment`]s.
const ENVIRONMENTS: &str = "subequations split aligned alignedat gathered array cases matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix";

/// The longer comes first where one starts another. mdBook and Jupyter double the backslash.
const DELIMITERS: [(&str, &str, Display); 6] = [
    ("$$", "$$", Display::Block),
    ("$", "$", Display::Inline),
    (r"\\(", r"\\)", Display::Inline),
    (r"\\[", r"\\]", Display::Block),
    (r"\(", r"\)", Display::Inline),
    (r"\[", r"\]", Display::Block),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// No blank follows an opening `$` or precedes a closing one.
    Tight,
    /// As in Jupyter and MyST, where `$ x $` is math.
    Padded,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Delimited<'a> {
    pub tex: &'a str,
    pub display: Display,
    /// In bytes, with the delimiters.
    pub length: usize,
}

/// The formula that starts at `start`, if one does.
pub fn formula_at(text: &str, start: usize, leniency: Leniency) -> Option<Delimited<'_>> {
    let ahead = &text[start..text.floor_char_boundary(start + MAX_BYTES)];
    let Some((open, close, display)) =
        DELIMITERS.into_iter().find(|(open, ..)| ahead.starts_with(open))
    else {
        let length = bare_length(ahead)?;
        return Some(Delimited {
            tex: &ahead[..length],
            display: without_delimiters(ahead).1,
            length,
        });
    };
    let inside = &ahead[open.len()..];
    let tex =
        &inside[..find_close(inside, open, close).or_else(|| close_in_group(inside, close))?];
    let after = &inside[tex.len() + close.len()..];
    let starts_line = text[..start]
        .trim_end_matches([' ', '\t', '>'])
        .chars()
        .next_back()
        .is_none_or(|c| c == '\n');
    let stands_alone =
        starts_line && after.lines().next().is_none_or(|rest| rest.trim().is_empty());
    let is_one_paragraph = !has_blank_line(tex);
    let is_formula = match (open, display) {
        _ if tex.trim().is_empty() || tex.contains("``") || tex.contains("<!--") => false,
        ("$$", _) => stands_alone || is_one_paragraph && looks_like_tex(tex),
        ("$", _) if tex.trim() == tex => is_one_paragraph && is_formula_in_note(tex, after),
        ("$", _) => {
            let is_word = tex.starts_with(' ')
                && tex.ends_with(' ')
                && tex.trim().chars().all(char::is_alphanumeric);
            let is_plausible = is_word && tex.trim().len() <= 2
                || tex.starts_with('\\')
                || looks_like_tex(tex)
                || is_arithmetic(tex);
            leniency == Leniency::Padded
                && is_one_paragraph
                && is_plausible
                && is_formula_in_note(tex, after)
        }
        _ if !is_one_paragraph || tex.contains('`') => false,
        (_, Display::Inline) => looks_like_tex(tex) || is_arithmetic(tex),
        (_, Display::Block) if stands_alone => {
            looks_like_tex(tex) || tex.contains('=') || tex.contains('\n')
        }
        (_, Display::Block) => looks_like_tex(tex),
    };
    is_formula.then_some(Delimited { tex, display, length: open.len() + tex.len() + close.len() })
}

/// The TeX of a formula as it was typed.
pub fn without_delimiters(typed: &str) -> (&str, Display) {
    for (open, close, display) in DELIMITERS {
        if let Some(tex) = typed.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            return (tex, display);
        }
    }
    (typed, if typed.starts_with(r"\begin") { Display::Block } else { Display::Inline })
}

/// The length of an environment or a reference that `text` starts with.
fn bare_length(text: &str) -> Option<usize> {
    let (command, rest) =
        text.split_at(text.bytes().take(r"\eqref{".len()).position(|byte| byte == b'{')? + 1);
    let (name, _) = rest.split_once('}')?;
    match command {
        r"\eqref{" if !name.contains('\n') => Some(command.len() + name.len() + 1),
        r"\ref{" if name.starts_with("eq") && !name.contains('\n') => {
            Some(command.len() + name.len() + 1)
        }
        r"\begin{"
            if DisplayEnvironment::named(name).is_some() || is_listed(ENVIRONMENTS, name) =>
        {
            let mut depth = 0;
            for (at, _) in text.match_indices(&format!("{{{name}}}")) {
                depth += i32::from(text[..at].ends_with(r"\begin"))
                    - i32::from(text[..at].ends_with(r"\end"));
                if depth > MAX_INNER_OPENINGS as i32 {
                    break;
                } else if depth == 0 {
                    return Some(at + name.len() + "{}".len())
                        .filter(|end| !text[..*end].contains("``"));
                }
            }
            None
        }
        _ => None,
    }
}

/// Where `close` first stands outside braces, as `$` does not in `\text{if $x$}`.
fn find_close(text: &str, open: &str, close: &str) -> Option<usize> {
    let (bytes, mut at, mut depth, mut openings) = (text.as_bytes(), 0, 0usize, 0);
    while at < bytes.len() && openings <= MAX_INNER_OPENINGS {
        openings += usize::from(bytes[at..].starts_with(open.as_bytes()));
        match bytes[at] {
            _ if depth == 0 && bytes[at..].starts_with(close.as_bytes()) => return Some(at),
            b'\\' => at += 1,
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    None
}

/// Where a formula ends that leaves a command's argument open, so that its fault can be reported.
fn close_in_group(text: &str, close: &str) -> Option<usize> {
    static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(?:\\[a-zA-Z]{2,}|[_^])\{").expect("the pattern is valid")
    });
    text.find(close).filter(|end| ARGUMENT.is_match(&text[..*end]))
}

fn has_blank_line(text: &str) -> bool {
    text.split_inclusive('\n')
        .skip(1)
        .any(|line| line.ends_with('\n') && line.trim().is_empty())
}

/// Whether it has a command, a power, an index on a single letter, or an equals sign between
/// blanks.
fn looks_like_tex(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\\[a-zA-Z]{2}|[\w)}]\^[\w{(\\-]|_\{|\b[a-zA-Z]_\w| = ")
            .expect("the pattern is valid")
    });
    SIGNS.is_match(text)
}

/// Whether it is made of single letters, numbers and operators, like `p`, `n + 1` and `O(n)`. A
/// lone number is not.
fn is_arithmetic(text: &str) -> bool {
    let has_operator = text.contains(['+', '*', '/', '=', '<', '>', '(', '|']);
    let longest_word = text
        .split(|c: char| !c.is_alphabetic())
        .map(str::len)
        .max()
        .unwrap_or(0);
    let has_operand = text.contains(|c: char| c.is_ascii_alphanumeric());
    text.is_ascii()
        && has_operand
        && if has_operator { longest_word <= 2 } else { longest_word == 1 }
}
