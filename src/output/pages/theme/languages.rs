//! The theme's words in each language that it or the site has a file for.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::Words;
use crate::base::{diagnostic::Diagnostic, file::SourceFile};

const ENGLISH: &str = "en";

/// By the language in their names. That of `words.yaml` is empty.
pub type WordFiles = BTreeMap<String, SourceFile>;

pub struct Languages {
    /// By their tags, in lower case.
    all: BTreeMap<String, Translation>,
    /// The tag of those that stand in for a language without words.
    fallback: String,
}

pub struct Translation {
    pub words: Words,
    /// The same, as templates see them.
    pub value: tera::Value,
}

impl Languages {
    pub fn read(
        built_in: &WordFiles,
        own: &WordFiles,
        of_site: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let english = Words::parse(&built_in[""], &Words::default(), diagnostics);
        let mut layers = Vec::new();
        for (tag, file) in built_in.iter().filter(|(tag, _)| !tag.is_empty()).chain(own) {
            layers.push((tag.as_str(), Words::parse(file, &english, diagnostics)));
        }
        let tags: BTreeSet<&str> = layers
            .iter()
            .map(|(tag, _)| *tag)
            .filter(|tag| !tag.is_empty())
            .collect();
        let mut all = BTreeMap::new();
        for tag in tags.into_iter().chain([ENGLISH]) {
            let mut words = english.clone();
            for (_, layer) in layers
                .iter()
                .filter(|(of, _)| ["", &primary_language(tag), tag].contains(of))
            {
                words.overlay(layer);
            }
            all.insert(tag.to_owned(), Translation { value: words.for_templates(), words });
        }
        let mut languages = Self { all, fallback: ENGLISH.to_owned() };
        languages.fallback = languages.nearest(of_site).to_owned();
        languages
    }

    pub fn get(&self, tag: &str) -> &Translation {
        &self.all[self.nearest(tag)]
    }

    /// The JavaScript module that gives scripts their words. It chooses as [`Self::get`] does.
    pub fn script(&self) -> String {
        let all: BTreeMap<_, _> = self
            .all
            .iter()
            .map(|(tag, language)| (tag, language.words.for_scripts()))
            .collect();
        format!(
            "const all = {};\nconst tag = document.documentElement.lang.toLowerCase();\n\
             export default all[tag] ?? all[tag.split(/[-_]/)[0]] ?? all[{}];\n",
            json!(all),
            json!(self.fallback)
        )
    }

    fn nearest(&self, tag: &str) -> &str {
        let found = self.all.get_key_value(&tag.to_ascii_lowercase());
        found
            .or_else(|| self.all.get_key_value(&primary_language(tag)))
            .map_or(&self.fallback, |(tag, _)| tag)
    }
}

/// `de` for `de-AT`.
pub fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}

/// The key in [`WordFiles`] of a file named `words.yaml` or `words.TAG.yaml`.
pub fn of_word_file(name: &str) -> Option<String> {
    let middle = name.strip_prefix("words")?.strip_suffix(".yaml")?;
    let tag = if middle.is_empty() { middle } else { middle.strip_prefix('.')? };
    let is_tag = matches!(primary_language(tag).len(), 0 | 2 | 3) && !tag.contains(['/', '.']);
    is_tag.then(|| tag.to_ascii_lowercase())
}
