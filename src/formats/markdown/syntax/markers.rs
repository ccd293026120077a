//! Recognises the lines that open and close a dialect's blocks.

use super::{Enumerator, masks::Masks};
use crate::{
    base::file::lines,
    formats::{
        dialect::Flavor,
        document::{Attributes, Label, tree::Notation},
        markdown::braces::Braces,
    },
};

const NO_BREAK_SPACE: char = '\u{a0}';

/// What an empty heading in the masked text stands for.
#[derive(Debug)]
pub enum Marker<'a> {
    /// `::: name`
    Open(Opening<'a>),
    /// `:::`
    Close,
    /// One of MyST's directives, from its first fence to its last.
    Whole { opening: Opening<'a>, body: String, is_closed: bool },
    /// `(label)=`
    Target(Option<Label>),
    /// MyST's `% remark`, or `[//]: # remark`.
    Comment,
    /// `*[short]: long`
    Abbreviation { short: &'a str, long: &'a str },
    /// A table that is drawn with `+`, `-` and `|`, from its first line to its last.
    Grid,
    /// The `+++` between the cells of a notebook that is written in Markdown.
    CellBreak { metadata: &'a str },
    /// `!!! name`
    Admonition(Opening<'a>),
    /// `=== "Title"`
    Tab(Opening<'a>),
    /// `{: .class}`, which speaks of the block above it.
    Trailing { class: &'a str },
    /// Tags around Markdown.
    Html(String),
}

/// The line that opens a directive.
#[derive(Debug, Default)]
pub struct Opening<'a> {
    pub name: &'a str,
    pub notation: Notation,
    /// Inline Markdown.
    pub argument: &'a str,
    pub options: Attributes,
    pub label: Option<Label>,
}

impl Marker<'_> {
    /// Whether its body is indented, so that it is masked as a list's item.
    pub fn is_item(&self) -> bool {
        matches!(self, Self::Admonition(_) | Self::Tab(_))
    }
}

impl<'a> Opening<'a> {
    pub fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }

    /// A callout, even if its type is none that we know.
    pub fn admonition(type_name: &str) -> Self {
        let mut opening = Self::named("admonition");
        opening
            .options
            .push("type", if type_name.is_empty() { "note" } else { type_name });
        opening
    }

    fn with_argument(self, argument: &'a str) -> Self {
        Self { argument: argument.trim(), ..self }
    }
}

pub fn mask_lines(masks: &mut Masks<'_>, flavor: Flavor) {
    let (source, is_myst) = (masks.source, flavor == Flavor::Myst);
    let has_cells = is_myst || source.contains("\n+++ {");
    let has_lettered_lists = flavor.abilities().lettered_lists;
    let has_slash_blocks =
        flavor == Flavor::MkDocs || (flavor == Flavor::Plain && source.contains("\n///\n"));
    for (offset, line) in lines(source) {
        let content = without_containers(line);
        let (start, mut end) = (offset + line.len() - content.len(), offset + line.len());
        let marker =
            match content.as_bytes() {
                [b':', b':', b':', ..] => {
                    div(content.trim_matches(|c: char| c == ':' || c.is_whitespace()))
                }

                [b'!', b'!', b'!', _, _, ..] | [b'?', b'?', b'?', _, _, ..] => {
                    admonition(content, || has_body(line, &source[end..]))
                }
                [b'=', b'=', b'=', ..] => tab(content),
                [b'{', b':', ..] => trailing_attributes(content),
                [b'(', ..] => target(content, is_myst),
                [b'{', b'#' | b'.', ..] if is_myst => Braces::parse_all(content.trim_end())
                    .map(|braces| Marker::Target(braces.label())),
                [b'*', b'[', ..] => abbreviation(content),
                [b'%', ..] if is_myst => Some(Marker::Comment),
                [b'+', b'+', b'+', ..] if has_cells => {
                    Some(Marker::CellBreak { metadata: &content[3..] })
                }
                [b'/', b'/', b'/', ..] if has_slash_blocks => slash_block(content, &source[end..])
                    .map(|(marker, length)| {
                        end += length;
                        marker
                    }),
                _ => None,
            };
        if let Some(marker) = marker {
            masks.mark(start..end, marker);
        } else if content
            .strip_prefix(':')
            .is_some_and(|rest| !rest.starts_with([' ', '\t']))
        {
            // The parser takes any colon at a line's start for a definition's.
            masks.defuse(start);
        } else if has_lettered_lists && let Some(enumerator) = Enumerator::of(content) {
            let mask = enumerator.mask(line.starts_with([' ', '\t']));
            masks.cover(start..start + mask.len(), &mask, ' ');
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
        let bullets: &[char] =
            if after_digits.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
        match after_digits
            .strip_prefix(bullets)
            .filter(|rest| rest.starts_with([' ', '\t']))
        {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// MyST's `{name} Argument`.
pub fn directive(text: &str) -> Option<Opening<'_>> {
    let (name, argument) = text.strip_prefix('{')?.split_once('}')?;
    let opening = Opening {
        notation: Notation::Directive,
        ..Opening::named(name.trim()).with_argument(argument)
    };
    let is_valid =
        opening.name.starts_with(is_name) && opening.name.chars().all(|c| is_name(c) || c == ':');
    is_valid.then_some(opening)
}

/// Outside MyST, only what could not be a line of a formula.
fn target(line: &str, is_myst: bool) -> Option<Marker<'_>> {
    let name = line.trim_end().strip_prefix('(')?.strip_suffix(")=")?;
    let is_word = name.len() > 2
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| is_name(c) || c == ':');
    (is_word || (is_myst && !name.contains(['(', '\\', '^'])))
        .then(|| Marker::Target(Label::of_name(name)))
}

/// What stands between the colons of Pandoc's, Quarto's, MyST's and Docusaurus's divs.
fn div(text: &str) -> Option<Marker<'_>> {
    if text.is_empty() {
        return Some(Marker::Close);
    }
    let (name, rest) = split_name(text);
    let opening = if let Some(braces) = Braces::parse_all(rest) {
        let opening =
            Opening { options: braces.attributes(), label: braces.label(), ..Opening::named(name) };
        opening.with_argument(braces.get("title").unwrap_or_default())
    } else if !name.is_empty() {
        let bracketed = rest.strip_prefix('[').and_then(|title| title.strip_suffix(']'));
        Opening::named(name).with_argument(bracketed.unwrap_or(rest))
    } else if rest.starts_with('{') {
        // Pandoc is lenient about what braces hold, and a div that is not opened would be closed in
        // another's place.
        directive(rest).unwrap_or_default()
    } else {
        return None;
    };
    Some(Marker::Open(opening))
}

/// PyMdown's `/// name | Title` or its closing `///`, and the length of the options that follow it.
fn slash_block<'a>(line: &'a str, following: &str) -> Option<(Marker<'a>, usize)> {
    let text = line.trim_start_matches('/').trim();
    if text.is_empty() {
        return Some((Marker::Close, 0));
    }
    let (name, rest) = split_name(text);
    let title = if rest.is_empty() { rest } else { rest.strip_prefix('|')? };
    // The argument of `html` is a tag's name and its classes.
    let mut opening = Opening::named(name).with_argument(if name == "html" { "" } else { title });
    opening
        .options
        .classes
        .extend(title.split('.').skip(1).filter(|_| name == "html").map(str::to_owned));
    let mut length = 0;
    for option in following.split('\n').skip(1) {
        let is_indented = option.len() - option.trim_start().len() >= 4;
        let Some((key, value)) = option.trim().split_once(": ").filter(|_| is_indented) else {
            break;
        };
        if !["type", "open", "attrs", "new", "select", "markdown"].contains(&key) {
            break;
        }
        opening
            .options
            .push(if key == "attrs" { "class" } else { key }, value.trim_matches(['"', '\'']));
        length += 1 + option.len();
    }
    Some((Marker::Open(opening), length))
}

fn abbreviation(line: &str) -> Option<Marker<'_>> {
    let (short, long) = line.strip_prefix("*[")?.split_once("]:")?;
    (!short.is_empty() && !short.contains(']'))
        .then(|| Marker::Abbreviation { short: short.trim(), long: long.trim() })
}

/// kramdown's `{: .class}`.
fn trailing_attributes(line: &str) -> Option<Marker<'_>> {
    let braces = Braces::parse_all(line.trim_end())?;
    Some(Marker::Trailing { class: braces.get("class").unwrap_or_default() })
}

/// MkDocs' `!!! note "Title"`, folded with `???`, and folded but open with `???+`.
fn admonition(line: &str, has_body: impl Fn() -> bool) -> Option<Marker<'_>> {
    let (collapse, text) = match (line.starts_with('?'), line[3..].strip_prefix('+')) {
        (false, _) => (None, &line[3..]),
        (true, Some(text)) => (Some("false"), text),
        (true, None) => (Some("true"), &line[3..]),
    };
    let (name, rest) = split_name(text.trim());
    let quoted = rest
        .split_once('"')
        .map(|(_, title)| title.rsplit_once('"').map_or(title, |(title, _)| title));
    // Without a quoted title or a body, several words after `!!!` are an exclamation.
    let is_block = quoted.is_some() || (!name.is_empty() && (rest.is_empty() || has_body()));
    let title = quoted.unwrap_or(if rest.starts_with("inline") { "" } else { rest });
    let mut opening = Opening::admonition(name).with_argument(title);
    if let Some(collapse) = collapse {
        opening.options.push("collapse", collapse);
    }
    is_block.then_some(Marker::Admonition(opening))
}

/// MkDocs' `=== "Title"`.
fn tab(line: &str) -> Option<Marker<'_>> {
    let title = line[3..]
        .trim_start_matches(['+', '!'])
        .trim()
        .strip_prefix('"')?
        .strip_suffix('"')?;
    Some(Marker::Tab(Opening::named("tab-item").with_argument(title)))
}

/// The length of the `##` or bullet that a line starts with, if a no-break space follows it, as one
/// does in pasted text.
fn sign_before_no_break_space(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches(['#', '-', '*']);
    (rest.len() < line.len() && rest.starts_with(NO_BREAK_SPACE))
        .then_some(line.len() - rest.len())
        .filter(|length| *length == 1 || line.starts_with('#'))
}

fn has_body(line: &str, following: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    following
        .lines()
        .find(|next| !next.trim().is_empty())
        .is_some_and(|next| indent(next) > indent(line))
}

fn split_name(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(text.find(|c| !is_name(c)).unwrap_or(text.len()));
    (name, rest.trim())
}

pub fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
