//! Every note of the site and every course's settings, private or not, and the files that each leads to.
//!
//! Private notes are read too, since they decide what else is private.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rayon::prelude::*;

use super::{FrontMatter, Note};
use crate::{
    base::{
        diagnostic::{Diagnostic, Report},
        memo::Memo,
        path::SourcePath,
    },
    sources::{Source, Sources},
};

#[derive(Default)]
pub struct Library {
    pub notes: BTreeMap<SourcePath, Reading>,
    /// What each `NAME.yaml` says, under that file's path.
    pub course_settings: BTreeMap<SourcePath, FrontMatter>,
    /// The files that records lead to.
    pub record_leads: Vec<Source>,
}

pub struct Reading {
    pub note: Result<Arc<Note>, Diagnostic>,
    /// The files that it links to or includes.
    pub leads: Vec<Source>,
}

impl Library {
    pub fn read(sources: &Sources, memo: &Memo, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut library = Self::default();
        for source in sources.files().filter(|source| source.path.is_course_settings()) {
            if let Some(file) = sources.folder.text(source).report(diagnostics) {
                library.course_settings.insert(source.path.clone(), FrontMatter::of_course(&file, diagnostics));
            }
        }
        library.read_notes(sources.files().cloned().collect(), sources, memo);
        library
    }

    pub fn with_record_leads(mut self, leads: Vec<Source>, sources: &Sources, memo: &Memo) -> Self {
        self.read_notes(leads.clone(), sources, memo);
        Self { record_leads: leads, ..self }
    }

    pub fn note(&self, path: &SourcePath) -> Option<&Arc<Note>> {
        self.notes.get(path)?.note.as_ref().ok()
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
            files = read.iter().flat_map(|(_, reading)| &reading.leads).cloned().collect();
            self.notes.extend(read);
        }
    }
}

impl Reading {
    fn of(source: &Source, sources: &Sources, memo: &Memo) -> Self {
        let note = sources.folder.text(source).map(|file| memo.recall(file, Note::parse));
        let targets = note.iter().flat_map(|note| note.targets());
        let leads = targets.filter_map(|target| sources.file_linked(&source.path, target)).collect();
        Self { note, leads }
    }
}
