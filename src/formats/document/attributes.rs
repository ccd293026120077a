//! What an author says about a block, a span or a picture.

use std::fmt;

use crate::base::slug;

/// The name by which links find a node: its `id` on the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label(Box<str>);

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub classes: Vec<String>,
    pub pairs: Vec<(String, String)>,
}

/// A CSS length and nothing else, so it is safe in a `style` attribute.
#[derive(Clone, Debug)]
pub struct Length(String);

impl Label {
    /// `None` if the name is empty.
    pub fn new(name: impl Into<Box<str>>) -> Option<Self> {
        let name = name.into();
        (!name.is_empty()).then_some(Self(name))
    }

    /// For a name that may be any text, as in Sphinx.
    pub fn of_name(name: &str) -> Option<Self> {
        (!name.is_empty()).then(|| Self(slug::of_name(name).into()))
    }

    /// For a term in a glossary.
    pub fn of_term(term: &str) -> Option<Self> {
        Self::of_name(&format!("term {term}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Attributes {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, value)| value.as_str())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        self.get(key)?.parse().ok()
    }

    /// Takes an option of a directive.
    pub fn push_option(&mut self, key: &str, value: &str) {
        if key == "class" {
            self.classes.extend(value.split([' ', ',']).map(str::to_lowercase));
        } else {
            self.push(&key.to_lowercase(), value);
        }
    }

    pub fn push(&mut self, key: &str, value: &str) {
        self.pairs.push((key.to_owned(), value.to_owned()));
    }

    /// A bare number counts in pixels.
    pub fn length(&self, key: &str) -> Option<Length> {
        let in_style = || {
            let mut declarations =
                self.get("style")?.split(';').filter_map(|it| it.split_once(':'));
            declarations.find_map(|(name, value)| (name.trim() == key).then_some(value.trim()))
        };
        let value = self.get(key).or_else(in_style)?;
        let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
        let unit = if number.len() == value.len() { "px" } else { &value[number.len()..] };
        let number = number.trim_end();
        let is_known = ["%", "px", "em", "rem", "cm", "mm", "in", "pt"].contains(&unit);
        (is_known && number.parse::<f32>().is_ok()).then(|| Length(format!("{number}{unit}")))
    }
}

impl Length {
    pub fn is_percentage(&self) -> bool {
        self.0.ends_with('%')
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
