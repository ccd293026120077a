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
    /// "Given von Family, Jr", or "王小明".
    pub fn full(&self) -> String {
        if self.is_east_asian() {
            return [&*self.family, &self.given].concat();
        }
        let space = if self.given.is_empty() { "" } else { " " };
        let comma = if self.suffix.is_empty() { "" } else { ", " };
        [&self.given, space, &self.family, comma, &self.suffix].concat()
    }

    /// "von Family, Jr, Given".
    pub fn family_first(&self) -> String {
        if self.is_east_asian() {
            return self.full();
        }
        let parts = [&self.family, &self.suffix, &self.given];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn is_east_asian(&self) -> bool {
        is_east_asian(&self.family) && is_east_asian(&self.given)
    }

    /// Orders by family name without its particles, letter case or accents.
    pub fn sort_key(&self) -> String {
        let (particle, family) = self.split_family();
        folded(&format!("{family}  {} {particle} {}", self.given, self.suffix))
    }

    /// "Ana Vila Abad" does not say where its family name starts, but "Vila Abad, A." does. This
    /// takes as many given names into the family name as `other` has there.
    pub fn split_like(&self, other: &Self) -> Self {
        let whole = format!("{} {}", self.given, self.family);
        let family = folded(&other.family);
        let space = whole
            .match_indices(' ')
            .map(|(at, _)| at)
            .find(|&at| (1..self.given.len()).contains(&at) && folded(&whole[at + 1..]) == family);
        match space {
            Some(at) => {
                Self { given: whole[..at].into(), family: whole[at + 1..].into(), ..self.clone() }
            }
            None => self.clone(),
        }
    }

    /// The particles, and the family name proper.
    pub fn split_family(&self) -> (&str, &str) {
        let mut family = self.family.as_str();
        while let Some((_, rest)) = family
            .split_once(' ')
            .filter(|(word, _)| is_particle(word) && !self.is_organisation)
        {
            family = rest;
        }
        (self.family[..self.family.len() - family.len()].trim_end(), family)
    }
}

/// Whether a word of a name is one like "van" or "de".
pub fn is_particle(word: &str) -> bool {
    word.chars()
        .find(|c| c.is_alphabetic())
        .is_some_and(char::is_lowercase)
}

/// In Han, Hiragana or Hangul, where the family name comes first and no space follows it. Katakana
/// spells foreign names.
pub fn is_east_asian(word: &str) -> bool {
    let is_letter = |c| matches!(c, '々' | '\u{3041}'..='\u{309f}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..);
    !word.is_empty() && word.chars().all(is_letter)
}
