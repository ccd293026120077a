//! From a link's fragment, in any tool's spelling, to an id on our page.

use std::sync::Arc;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::Linker;
use crate::{
    archive::catalog::MaterialId,
    base::diagnostic::{Diagnostic, Problem},
    courses::notes::Note,
};

/// Ids that are made after the note's own: those of references and footnotes.
const GENERATED: [&str; 3] = ["ref-", "fn:", "fnref:"];

/// A note's ids, under the spellings that other tools give them. Where two are spelt alike, the
/// first counts.
#[derive(Default)]
pub struct Spellings {
    in_ascii: HashMap<String, String>,
    by_letters: HashMap<String, String>,
}

impl Linker<'_> {
    pub(super) fn anchor(&self, fragment: &str, id: MaterialId) -> Result<String, Diagnostic> {
        let dead =
            || Diagnostic::warning(Problem::DeadAnchor, format!("dead anchor `#{fragment}`"));
        match (&self.archive[id].code, &self.archive[id].note) {
            (Some(code), _) => {
                let lines = code.listing.lines;
                line(fragment, lines)
                    .ok_or_else(|| dead().hint(format!("the lines are `#L1` to `#L{lines}`")))
            }
            (_, Some(note)) => self
                .heading(fragment, id, note)
                .ok_or_else(|| dead().suggest_among(fragment, &note.document.anchors)),
            _ => Ok(fragment.to_owned()),
        }
    }

    fn heading(&self, fragment: &str, material: MaterialId, note: &Note) -> Option<String> {
        match fragment.strip_prefix("user-content-").unwrap_or(fragment) {
            id if note.document.anchors.contains(id) => Some(id.to_owned()),
            id if GENERATED.iter().any(|start| id.starts_with(start)) => Some(id.to_owned()),
            "" | "top" | "readme" => Some("top".into()),
            id => self
                .indexes
                .spellings
                .get(material, || Arc::new(Spellings::of(note)))
                .find(id)
                .cloned(),
        }
    }
}

impl Spellings {
    fn of(note: &Note) -> Self {
        let mut spellings = Self::default();
        for id in note.document.anchors.iter().rev() {
            spellings.in_ascii.insert(in_ascii(id), id.clone());
            if note.document.has_loose_anchors {
                spellings.by_letters.insert(letters(id), id.clone());
            }
        }
        spellings
    }

    fn find(&self, written: &str) -> Option<&String> {
        // A repeated heading may be numbered `_1`, where we write `-1`.
        let repeated = || {
            written
                .rsplit_once('_')
                .and_then(|(first, count)| self.in_ascii.get(&format!("{first}-{count}")))
        };
        self.in_ascii
            .get(written)
            .or_else(repeated)
            .or_else(|| self.by_letters.get(&letters(written)))
    }
}

/// GitHub names a range as `L10-L20`, and a column as `L10C4`.
fn line(fragment: &str, lines: usize) -> Option<String> {
    let first: usize = fragment.split(['-', 'C']).next()?.strip_prefix('L')?.parse().ok()?;
    (1..=lines).contains(&first).then(|| format!("L{first}"))
}

/// Without accents, and with single hyphens.
fn in_ascii(anchor: &str) -> String {
    let ascii: String = anchor.nfkd().filter(char::is_ascii).collect();
    ascii
        .split('-')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// In lower case, and without punctuation.
fn letters(anchor: &str) -> String {
    anchor
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
