//! A course's outline as a tree, with the reason for each title, role and place.

use std::collections::BTreeMap;

use super::{Row, Table, reason, short};
use crate::{
    archive::catalog::{Archive, Entry, EntryId, MaterialId},
    base::text::count,
};

const ASPECTS: [&str; 3] = ["title", "role", "place"];

struct Tree<'a> {
    archive: &'a Archive,
    /// For each aspect the commonest reason, which is given once and not on each line.
    usual: [String; 3],
    rows: Vec<Row>,
}

pub fn of(id: MaterialId, archive: &Archive) -> Table {
    let reasons: Vec<[String; 3]> = archive.outline.all_in(id).map(reasons_of).collect();
    let usual = std::array::from_fn(|aspect| commonest(reasons.iter().map(|all| &all[aspect])));
    let mut tree = Tree { archive, usual, rows: Vec::new() };
    tree.add(archive.outline.entries_in(id), "");
    if !tree.rows.is_empty() {
        tree.rows
            .push(Row::new([]).remarking("Where a line does not say otherwise:"));
        for (aspect, reason) in ASPECTS.iter().zip(&tree.usual) {
            tree.rows
                .push(Row::new([]).remarking(format!("  the {aspect} is {reason}")));
        }
    }
    let lessons = count(archive.outline.lesson_count(id), "lesson");
    Table::new(format!("Outline of {lessons}"), tree.rows)
}

impl Tree<'_> {
    fn add(&mut self, entries: &[EntryId], indent: &str) {
        for (index, id) in entries.iter().enumerate() {
            let entry = &self.archive.outline[*id];
            let is_last = index + 1 == entries.len();
            let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            let path = entry.target.map_or("", |id| short(self.archive[id].source()));
            let title = format!("{indent}{branch}{}", entry.title.value);
            self.rows.push(Row::new([&title, role_of(entry), path]));
            let remarks = self.remarks(entry).join("; ");
            if !remarks.is_empty() {
                let stem = if entry.children.is_empty() { "  " } else { "│ " };
                self.rows
                    .push(Row::new([]).remarking(format!("{indent}{below}{stem}{remarks}")));
            }
            self.add(&entry.children, &format!("{indent}{below}"));
        }
    }

    fn remarks(&self, entry: &Entry) -> Vec<String> {
        let mut remarks = Vec::new();
        for (aspect, reason) in reasons_of(entry).iter().enumerate() {
            if !reason.is_empty() && *reason != self.usual[aspect] {
                remarks.push(format!("{} {reason}", ASPECTS[aspect]));
            }
        }
        if entry.is_leftover() {
            remarks.push("Next skips it".to_owned());
        }
        remarks
    }
}

fn role_of(entry: &Entry) -> &'static str {
    match (entry.is_lesson, entry.children.is_empty()) {
        (true, _) => entry.role.value.name(),
        (false, true) => "page",
        (false, false) => "part",
    }
}

/// A part has no role to account for.
fn reasons_of(entry: &Entry) -> [String; 3] {
    let role = if entry.is_lesson { reason(&entry.role) } else { String::new() };
    [reason(&entry.title), role, reason(&entry.placement)]
}

fn commonest<'a>(reasons: impl Iterator<Item = &'a String>) -> String {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    for reason in reasons.filter(|reason| !reason.is_empty()) {
        *counts.entry(reason).or_default() += 1;
    }
    let most = counts.into_iter().max_by_key(|(_, count)| *count);
    most.map(|(reason, _)| reason.clone()).unwrap_or_default()
}
