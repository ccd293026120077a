//! Every note of the site and every course's settings, private or not, and the files that each leads to.
//!
//! Private notes are read too, since they decide what else is private.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rayon::prelude::*;

use super::{FrontMatter, Note, block};
use crate::{
    base::{
        diagnostic::{Diagnostic, Report},
        memo::Memo,
        path::SourcePath,
    },
    document::Need,
    sources::{Nature, Source, Sources},
};

#[derive(Default)]
pub struct Library {
    pub notes: BTreeMap<SourcePath, Reading>,
    /// What each `NAME.yaml` says, under that file's path.
    pub course_settings: BTreeMap<SourcePath, FrontMatter>,
    /// The front matter of pages in HTML, which may make drafts of them.
    html_fronts: BTreeMap<SourcePath, FrontMatter>,
    /// The files that records lead to or settings name.
    pub wanted: Vec<Source>,
}

pub struct Reading {
    pub note: Result<Arc<Note>, Diagnostic>,
    pub leads: Vec<Lead>,
}

/// A file that a note leads to.
pub struct Lead {
    pub source: Source,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Linked,
    /// A picture, a video or slides.
    Shown,
    /// Its text is part of the note.
    Included,
}

impl Library {
    pub fn read(sources: &Sources, memo: &Memo, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut library = Self::default();
        for source in sources.files().filter(|source| source.path.is_course_settings()) {
            if let Some(file) = sources.folder.text(source).report(diagnostics) {
                library.course_settings.insert(source.path.clone(), FrontMatter::of_course(&file, diagnostics));
            }
        }
        for source in sources.files().filter(|file| file.nature == Nature::HasFrontMatter && file.path.is_deck()) {
            if let Ok(file) = sources.folder.text(source) {
                let mut faults = Vec::new();
                let (front, _) = block::read(&file, &mut faults);
                // The page is copied rather than read, so no fault in it is reported.
                library
                    .html_fronts
                    .insert(source.path.clone(), FrontMatter { draft: front.draft || front.is_doubtful, ..front });
            }
        }
        library.read_notes(sources.files().cloned().collect(), sources, memo);
        library
    }

    pub fn with_wanted(mut self, wanted: Vec<Source>, sources: &Sources, memo: &Memo) -> Self {
        self.read_notes(wanted.clone(), sources, memo);
        Self { wanted, ..self }
    }

    pub fn note(&self, path: &SourcePath) -> Option<&Arc<Note>> {
        self.notes.get(path)?.note.as_ref().ok()
    }

    /// All settings and front matter, each after the path of its file.
    pub fn fronts(&self) -> impl Iterator<Item = (&SourcePath, &FrontMatter)> {
        let of_notes = self.notes.iter().filter_map(|(path, reading)| Some((path, &reading.note.as_ref().ok()?.front)));
        self.course_settings.iter().chain(&self.html_fronts).chain(of_notes)
    }

    pub fn leads_of(&self, note: &SourcePath) -> &[Lead] {
        self.notes.get(note).map_or(&[], |reading| &reading.leads)
    }

    /// What `NAME.yaml` and `NAME.yml` say of a course's folder.
    pub fn settings_of(&self, folder: &SourcePath) -> impl Iterator<Item = &FrontMatter> + use<'_> {
        let names = ["yaml", "yml"].map(|extension| format!("{folder}.{extension}"));
        names.into_iter().filter_map(|name| self.course_settings.get(name.as_str()))
    }

    /// Reads the notes among these files, then those that they lead to in folders that were not entered.
    fn read_notes(&mut self, mut files: Vec<Source>, sources: &Sources, memo: &Memo) {
        while !files.is_empty() {
            let mut seen = BTreeSet::new();
            files.retain(|file| {
                file.path.is_note() && !self.notes.contains_key(&file.path) && seen.insert(file.path.clone())
            });
            let read: Vec<(SourcePath, Reading)> =
                files.par_iter().map(|file| (file.path.clone(), Reading::of(file, sources, memo))).collect();
            files = read.iter().flat_map(|(_, reading)| &reading.leads).map(|lead| lead.source.clone()).collect();
            self.notes.extend(read);
        }
    }
}

impl Reading {
    fn of(source: &Source, sources: &Sources, memo: &Memo) -> Self {
        let note = sources.folder.text(source).map(|file| memo.recall(file, Note::parse));
        let lead = |(written, relation)| Some(Lead { source: sources.file_linked(&source.path, written)?, relation });
        let leads = note.iter().flat_map(|note| targets(note)).filter_map(lead).collect();
        Self { note, leads }
    }
}

/// Every path that a note names, as written.
fn targets(note: &Note) -> impl Iterator<Item = (&str, Relation)> {
    let in_text = note.document.gaps.iter().flat_map(|gap| match &gap.need {
        Need::Page(target) => [Some((target, Relation::Linked)), None],
        Need::File(target) => [Some((target, Relation::Shown)), None],
        Need::Include(fence) => [&fence.file, &fence.diff].map(|file| Some((file.as_ref()?, Relation::Included))),
        _ => [None, None],
    });
    let beside = note.front.slides.iter().chain(&note.front.video).map(|link| (&link.text, Relation::Shown));
    in_text.flatten().chain(beside).map(|(target, relation)| (target.as_str(), relation))
}
