//! From a link's fragment, in any tool's spelling, to an id on our page.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::{archive::Material, base::diagnostic::Diagnostic, notes::Note};

/// Ids that are made after the note's own: those of references and footnotes.
const GENERATED: [&str; 3] = ["ref-", "fn:", "fnref:"];

pub fn anchor(fragment: &str, material: &Material) -> Result<String, Diagnostic> {
    let dead = || Diagnostic::warning(format!("dead anchor `#{fragment}`"));
    match (&material.code, &material.note) {
        (Some(code), _) => {
            let lines = code.listing.lines;
            line(fragment, lines).ok_or_else(|| dead().hint(format!("the lines are `#L1` to `#L{lines}`")))
        }
        (_, Some(note)) => heading(fragment, note)
            .ok_or_else(|| dead().suggest(fragment, note.document.anchors.iter().map(String::as_str))),
        _ => Ok(fragment.to_owned()),
    }
}

/// GitHub names a range as `L10-L20`, and a column as `L10C4`.
fn line(fragment: &str, lines: usize) -> Option<String> {
    let first: usize = fragment.split(['-', 'C']).next()?.strip_prefix('L')?.parse().ok()?;
    (1..=lines).contains(&first).then(|| format!("L{first}"))
}

fn heading(fragment: &str, note: &Note) -> Option<String> {
    let anchors = &note.document.anchors;
    let id = fragment.strip_prefix("user-content-").unwrap_or(fragment);
    if anchors.contains(id) || GENERATED.iter().any(|start| id.starts_with(start)) {
        return Some(id.to_owned());
    }
    // MkDocs numbers a repeated heading as `_1`.
    let repeated = id.rsplit_once('_').map_or(id.to_owned(), |(first, count)| format!("{first}-{count}"));
    let of_jupyter = |own: &str| note.file.path.is_notebook() && letters(own).eq(letters(id));
    let is_meant = |own: &&String| [id, &repeated].contains(&&*as_mkdocs_spells(own)) || of_jupyter(own);
    match id {
        "" | "top" | "readme" => Some("top".into()),
        _ => anchors.iter().find(is_meant).cloned(),
    }
}

/// MkDocs drops accents and joins hyphens.
fn as_mkdocs_spells(anchor: &str) -> Cow<'_, str> {
    if anchor.is_ascii() && !anchor.split('-').any(str::is_empty) {
        return anchor.into();
    }
    let ascii: String = anchor.nfkd().filter(char::is_ascii).collect();
    ascii.split('-').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").into()
}

/// Jupyter's anchors keep letter case and punctuation.
fn letters(anchor: &str) -> impl Iterator<Item = char> {
    anchor.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
