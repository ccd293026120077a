//! Attributes in braces, as Pandoc, MkDocs and kramdown write them: `{#id .class width="50%"}`.

use winnow::{
    Parser,
    ascii::multispace0,
    combinator::{alt, delimited, opt, preceded, repeat, separated_pair, terminated},
    error::EmptyError,
    token::{take_till, take_while},
};

use crate::formats::document::{Attributes, Label};

/// Keeps the search for a closing brace short.
const MAX_BYTES: usize = 4096;

#[derive(Debug, Default)]
pub struct Braces<'a> {
    /// `#name` is held as `id=name`, and `.name` as `class=name`.
    pairs: Vec<(&'a str, &'a str)>,
    /// In bytes, with the braces.
    pub length: usize,
}

impl<'a> Braces<'a> {
    /// Reads the braces that `text` starts with. Braces that hold anything but attributes are
    /// prose.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let list = repeat(1.., terminated(attribute, (multispace0, opt(','), multispace0)));
        let (rest, pairs) = delimited(('{', opt(':'), multispace0), list, '}')
            .parse_peek(text)
            .ok()?;
        Some(Self { pairs, length: text.len() - rest.len() })
    }

    /// Reads braces that are all of `text`.
    pub fn parse_all(text: &'a str) -> Option<Self> {
        Self::parse(text).filter(|braces| braces.length == text.len())
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs
            .iter()
            .find(|(own, _)| *own == key)
            .map(|(_, value)| *value)
    }

    pub fn label(&self) -> Option<Label> {
        Label::new(self.get("id")?)
    }

    /// All but the label.
    pub fn attributes(&self) -> Attributes {
        let mut attributes = Attributes::default();
        for &(key, value) in &self.pairs {
            match key {
                "id" => {}
                "class" => attributes.classes.push(value.to_owned()),
                _ => attributes.push(key, value),
            }
        }
        attributes
    }
}

fn attribute<'a>(input: &mut &'a str) -> winnow::Result<(&'a str, &'a str), EmptyError> {
    let name = || take_while(1.., |c: char| c.is_alphanumeric() || "-_:.".contains(c));
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let value =
        alt((quoted('"'), quoted('\''), take_till(1.., |c: char| c.is_whitespace() || c == '}')));
    alt((
        preceded('#', name()).map(|id| ("id", id)),
        preceded('.', name().verify(|class: &str| class.starts_with(char::is_alphabetic)))
            .map(|class| ("class", class)),
        separated_pair(name(), '=', value),
        '-'.value(("class", "unnumbered")),
    ))
    .parse_next(input)
}
