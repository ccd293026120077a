//! What a curator should know of all that lies in a folder.

use std::collections::{BTreeMap, BTreeSet};

use super::{Row, Table, short};
use crate::{
    archive::{book::Book, catalog::MaterialId},
    base::text::count,
    courses::selection::Withheld,
    formats::code::Retired,
};

/// `check --files` lists them all.
const MAX_NAMES: usize = 8;

pub fn withheld_files(id: MaterialId, book: &Book) -> Table {
    let mut by_reason: BTreeMap<Withheld, Vec<String>> = BTreeMap::new();
    for (source, verdict) in book.contents.selection.below(&book.archive[id].path) {
        if let Err(why) = verdict {
            let slash = if source.is_folder { "/" } else { "" };
            by_reason
                .entry(*why)
                .or_default()
                .push(format!("{}{slash}", short(&source.path)));
        }
    }
    let mut rows = Vec::new();
    for (why, names) in by_reason {
        rows.push(Row::new([&format!("{why}:")]));
        rows.extend(
            names
                .iter()
                .take(MAX_NAMES)
                .map(|name| Row::new([]).remarking(format!("  {name}"))),
        );
        if names.len() > MAX_NAMES {
            let others = names.len() - MAX_NAMES;
            rows.push(
                Row::new([]).remarking(format!("  and {others} more, which `check --files` lists")),
            );
        }
    }
    Table::new("Not published", rows)
}

pub fn withheld_sections(id: MaterialId, book: &Book) -> Table {
    let tree = &book.archive.material;
    let mut rows = Vec::new();
    for note in tree.subtree(id).filter_map(|id| tree[id].note.as_ref()) {
        let solutions = &note.document.hidden.solutions;
        let headings: BTreeSet<&str> = solutions.iter().flatten().map(String::as_str).collect();
        if !solutions.is_empty() {
            let row = Row::new([short(&note.file.path), &count(solutions.len(), "section")]);
            rows.push(row.remarking(Vec::from_iter(headings).join("; ")));
        }
    }
    Table::new("Withheld as solutions", rows)
}

pub fn retired_features(id: MaterialId, book: &Book) -> Table {
    let tree = &book.archive.material;
    let mut rows = Vec::new();
    for id in tree.subtree(id) {
        let names: Vec<&str> = retired_in(id, book).iter().map(|feature| feature.name).collect();
        if !names.is_empty() {
            rows.push(Row::new([short(tree[id].source())]).remarking(names.join("; ")));
        }
    }
    Table::new("Retired CUDA features", rows)
}

pub fn unread_formats(id: MaterialId, book: &Book) -> Table {
    let formats = book.archive.unread_formats(id, &book.contents);
    let rows = formats.into_iter().map(|(format, files)| {
        Row::new([format, &count(files, "file")])
            .remarking("a PDF of the same name beside each would be shown")
    });
    Table::new("Formats that give no pages", rows.collect())
}

fn retired_in(id: MaterialId, book: &Book) -> BTreeSet<&'static Retired> {
    let material = &book.archive[id];
    let mut features = book.linked.body(id).map(|body| body.retired()).unwrap_or_default();
    features.extend(material.code.iter().flat_map(|code| &code.listing.usage.retired));
    features.extend(
        material
            .deck
            .iter()
            .flat_map(|deck| &*deck.content)
            .flat_map(|it| &it.retired),
    );
    features
}
