//! The files that a note leads to.

use super::Note;
use crate::{
    files::sources::{Source, Sources},
    formats::document::Need,
};

/// A file that a note leads to.
pub struct Lead {
    pub source: Source,
    pub relation: Relation,
    /// The index of the gap that names it, if one does. A note's leads are sorted by this.
    gap: Option<u32>,
}

/// A path as a note names it.
pub(super) struct NamedPath<'a> {
    pub written: &'a str,
    relation: Relation,
    gap: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Linked,
    /// A picture, a video or slides.
    Shown,
    /// As a listing, with a link to the whole file.
    Included,
    /// Its text, or a part of it, became the note's own. That does not publish the file.
    Quoted,
}

impl Lead {
    /// Those of a note's leads that one of its gaps names.
    pub fn of_gap(leads: &[Self], index: usize) -> &[Self] {
        let gap = u32::try_from(index).ok();
        &leads[leads.partition_point(|lead| lead.gap < gap)
            ..leads.partition_point(|lead| lead.gap <= gap)]
    }
}

impl Note {
    /// Every path that it names: first in its front matter, then in its text.
    pub(super) fn targets(&self) -> Vec<NamedPath<'_>> {
        let beside = self.front.page.slides.iter().chain(&self.front.page.video);
        let mut targets: Vec<_> = beside
            .map(|link| NamedPath { written: &link.text, relation: Relation::Shown, gap: None })
            .collect();
        for (index, gap) in (0..).zip(&self.document.gaps) {
            let (paths, relation) = match &gap.need {
                Need::Page(path) => ([Some(path), None], Relation::Linked),
                Need::File(path) => ([Some(path), None], Relation::Shown),
                Need::Include(fence) => {
                    ([fence.file.as_ref(), fence.diff.as_ref()], Relation::Included)
                }
                _ => continue,
            };
            targets.extend(paths.into_iter().flatten().map(|written| NamedPath {
                written,
                relation,
                gap: Some(index),
            }));
        }
        targets
    }
}

pub(super) fn leads_of(note: &Note, sources: &Sources) -> Vec<Lead> {
    let mut leads = Vec::new();
    for source in note.inclusions.quoted().filter_map(|path| sources.find(path).ok()) {
        leads.push(Lead { source, relation: Relation::Quoted, gap: None });
    }
    for NamedPath { written, relation, gap } in note.targets() {
        let source = sources.file_linked(&note.file.path, written);
        leads.extend(source.map(|source| Lead { source, relation, gap }));
    }
    leads
}

/// The files that a note's hidden blocks include or show.
pub(super) fn hidden_files(note: &Note, sources: &Sources) -> Vec<Source> {
    let included = note.inclusions.hidden().filter_map(|path| sources.find(path).ok());
    let named = note.document.hidden.paths.iter();
    included
        .chain(named.filter_map(|written| sources.file_linked(&note.file.path, written)))
        .collect()
}
