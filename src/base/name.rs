//! The name of a person or an organisation.

use super::text::folded;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    pub given: String,
    /// With its particles: "de la Asunción". The whole name of an organisation.
    pub family: String,
    pub suffix: String,
    pub is_organisation: bool,
}

impl Name {
    /// "Given von Family, Jr".
    pub fn full(&self) -> String {
        let space = if self.given.is_empty() { "" } else { " " };
        let comma = if self.suffix.is_empty() { "" } else { ", " };
        [&self.given, space, &self.family, comma, &self.suffix].concat()
    }

    /// "von Family, Jr, Given".
    pub fn family_first(&self) -> String {
        let parts = [&self.family, &self.suffix, &self.given];
        parts.into_iter().filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    /// Orders by family name without its particles, letter case or accents.
    pub fn sort_key(&self) -> String {
        let (particle, family) = self.split_family();
        folded(&format!("{family}  {} {particle} {}", self.given, self.suffix))
    }

    /// The particles, and the family name proper.
    pub fn split_family(&self) -> (&str, &str) {
        let mut family = self.family.as_str();
        while let Some((_, rest)) =
            family.split_once(' ').filter(|(word, _)| is_particle(word) && !self.is_organisation)
        {
            family = rest;
        }
        (self.family[..self.family.len() - family.len()].trim_end(), family)
    }
}

/// Whether a word of a name is one like "van" or "de".
pub fn is_particle(word: &str) -> bool {
    word.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
}
