//! Lists with bullets and enumerators, and those of fields and of a program's options.

use super::{
    RstReader,
    lines::{self, SourceLine},
};
use crate::{
    base::text::roman,
    formats::document::{
        ReadsMarkup,
        tree::{Element, Node},
    },
};

#[derive(Clone, Copy)]
pub struct Enumerator {
    /// In bytes.
    length: usize,
    ordinal: u64,
    /// As HTML's `type` has it: `1`, `a`, `A`, `i` or `I`.
    sequence: char,
    /// Whether it has an opening bracket, and its last sign.
    format: (bool, char),
}

impl RstReader<'_, '_> {
    pub(super) fn bullet_list(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let sign = lines[0].text.chars().next();
        self.open(Element::List(None), lines[0].range());
        self.items(lines, |rest| {
            bullet(rest[0].text).filter(|_| rest[0].text.chars().next() == sign)
        })
    }

    pub(super) fn enumerated_list(
        &mut self,
        lines: &mut [SourceLine<'_>],
        first: Enumerator,
    ) -> usize {
        self.open(Element::counted_list(first.sequence, first.ordinal), lines[0].range());
        let mut expected = first;
        self.items(lines, |rest| {
            let found = enumerator(rest, Some(expected))?;
            let is_next = (found.ordinal, found.sequence, found.format)
                == (expected.ordinal, first.sequence, first.format);
            expected.ordinal += 1;
            is_next.then_some(found.length)
        })
    }

    /// Reads the items of the list that is open, and closes it. `marker` gives the length of the
    /// next item's.
    fn items(
        &mut self,
        lines: &mut [SourceLine<'_>],
        mut marker: impl FnMut(&[SourceLine<'_>]) -> Option<usize>,
    ) -> usize {
        let (margin, mut taken) = (lines[0].indent, 0);
        while lines.get(taken).is_some_and(|line| line.indent == margin)
            && let Some(length) = marker(&lines[taken..])
        {
            let (first, count) = (lines[taken], lines::hanging(&lines[taken..]));
            let body = lines::body(&mut lines[taken..taken + count], length);
            // What is indented beyond an item's text is nested in it, as a literal block may be.
            let text = first.after(length);
            if !text.text.is_empty() {
                body[0].indent =
                    if count > 1 { body[0].indent.min(text.indent) } else { text.indent };
            }
            self.with_blocks(Element::Item, first.range(), body);
            taken += count;
        }
        self.close();
        if let Some(list) = self
            .tree
            .previous()
            .filter(|list| list.children.iter().all(is_simple))
        {
            list.children.iter_mut().for_each(tighten);
        }
        taken
    }

    /// The fields that start a note are Sphinx's metadata, such as `:orphan:`, and are not shown.
    pub(super) fn field_list(&mut self, lines: &mut [SourceLine<'_>], is_metadata: bool) -> usize {
        if is_metadata {
            let is_field = |line: &&SourceLine<'_>| {
                line.indent > lines[0].indent || field(line.text).is_some()
            };
            return lines.iter().take_while(is_field).count();
        }
        self.described(lines, |reader, rest| {
            let length = field(rest[0].text)?;
            reader.with_inlines(Element::Term, &[rest[0].part(1..length - 1, 0)]);
            Some(length)
        })
    }

    pub(super) fn option_list(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        self.described(lines, |reader, rest| {
            let names = option_names(rest[0].text).filter(|_| is_option(rest))?;
            reader.open(Element::Term, rest[0].range());
            reader.leaf(Element::Code(names.to_owned().into()), rest[0].range());
            reader.close();
            Some(names.len())
        })
    }

    /// Reads terms with their descriptions. `term` reads the next one, and gives its length.
    fn described(
        &mut self,
        lines: &mut [SourceLine<'_>],
        term: impl Fn(&mut Self, &[SourceLine<'_>]) -> Option<usize>,
    ) -> usize {
        let (margin, mut taken) = (lines[0].indent, 0);
        self.open(Element::DefinitionList, lines[0].range());
        while lines.get(taken).is_some_and(|line| line.indent == margin)
            && let Some(length) = term(self, &lines[taken..])
        {
            let (range, count) = (lines[taken].range(), lines::hanging(&lines[taken..]));
            self.with_blocks(
                Element::Definition,
                range,
                lines::body(&mut lines[taken..taken + count], length),
            );
            tighten_if_simple(self.tree.previous());
            taken += count;
        }
        self.close();
        taken
    }
}

pub fn tighten_if_simple(item: Option<&mut Node<'_>>) {
    if let Some(item) = item.filter(|item| is_simple(item)) {
        tighten(item);
    }
}

/// Whether it holds no more than a paragraph and lists below that.
fn is_simple(item: &Node<'_>) -> bool {
    item.children
        .iter()
        .skip(1)
        .all(|block| matches!(block.element, Element::List(_)))
}

/// Takes away the space around a first paragraph.
fn tighten(item: &mut Node<'_>) {
    if let Some(first) = item
        .children
        .first_mut()
        .filter(|first| matches!(first.element, Element::Paragraph))
    {
        first.element = Element::Anchor;
    }
}

/// The length of the bullet that `text` starts with.
pub fn bullet(text: &str) -> Option<usize> {
    ["*", "-", "+", "•", "‣", "⁃"]
        .into_iter()
        .find_map(|sign| lines::marker(text, sign))
}

/// The length of the `:name:` that `text` starts with.
pub fn field(text: &str) -> Option<usize> {
    let name = text.strip_prefix(':').filter(|name| !name.starts_with([':', ' ']))?;
    for (at, _) in name.match_indices(':').filter(|(at, _)| !name[..*at].ends_with('\\')) {
        match name[at + 1..].chars().next() {
            // `:name:` before a backtick is a role, not a field.
            Some('`') => return None,
            Some(next) if !next.is_whitespace() => {}
            _ => return (!name[..at].ends_with(' ')).then_some(at + 2),
        }
    }
    None
}

/// The enumerator that starts the first line. In a list, `expected` tells the letter `i` from the
/// number.
pub fn enumerator(lines: &[SourceLine<'_>], expected: Option<Enumerator>) -> Option<Enumerator> {
    let found = Enumerator::parse(lines[0].text, expected)?;
    // "A. Einstein was" starts a paragraph, if that goes on at the margin.
    let goes_on = |next: &SourceLine<'_>| {
        next.indent == lines[0].indent
            && !next.follows_blank()
            && Enumerator::parse(next.text, None).is_none_or(|next| next.format != found.format)
    };
    (!lines.get(1).is_some_and(goes_on)).then_some(found)
}

impl Enumerator {
    fn parse(text: &str, expected: Option<Self>) -> Option<Self> {
        let word = text.split_whitespace().next()?;
        let format = (word.starts_with('('), word.chars().next_back()?);
        let name = match format {
            (true, ')') => &word[1..word.len() - 1],
            (false, ')' | '.') => &word[..word.len() - 1],
            _ => return None,
        };
        let in_case =
            |sequence: char| if name < "a" { sequence.to_ascii_uppercase() } else { sequence };
        let expects_roman = expected.map(|expected| expected.sequence.eq_ignore_ascii_case(&'i'));
        let is_roman = expects_roman.unwrap_or(name.eq_ignore_ascii_case("i"));
        let (sequence, ordinal) = match name.as_bytes() {
            b"#" => expected.map_or(('1', 1), |expected| (expected.sequence, expected.ordinal)),
            [b'0'..=b'9', ..] => ('1', name.parse::<u32>().ok()?.into()),
            [letter] if letter.is_ascii_alphabetic() && !is_roman => {
                (in_case('a'), u64::from(letter.to_ascii_lowercase() - b'a' + 1))
            }
            _ => (in_case('i'), roman(&name.to_ascii_lowercase())?),
        };
        Some(Self { length: word.len(), ordinal, sequence, format })
    }
}

/// Whether the first line starts like `-n COUNT, --nodes=COUNT`, with a description two blanks away
/// or below it.
pub fn is_option(lines: &[SourceLine<'_>]) -> bool {
    let has_body = lines.get(1).is_some_and(|next| next.indent > lines[0].indent);
    option_names(lines[0].text).is_some_and(|names| names.len() < lines[0].text.len() || has_body)
}

fn option_names(text: &str) -> Option<&str> {
    let is_option = |option: &str| {
        let name = option
            .strip_prefix("--")
            .or(option.strip_prefix(['-', '+', '/']))
            .unwrap_or_default();
        let (name, argument) = name.split_once([' ', '=']).unwrap_or((name, ""));
        let is_word = |word: &str| {
            word.chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        };
        name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && is_word(name)
            && (is_word(argument) || (argument.starts_with('<') && argument.ends_with('>')))
    };
    let names = text.starts_with(['-', '+', '/']).then(|| text.split("  ").next())??;
    names.split(", ").all(is_option).then_some(names)
}
