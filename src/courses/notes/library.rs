//! Every note of the site and every course's settings, private or not, and the files that each
//! leads to.
//!
//! Private notes are read too, since they decide what else is private.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rayon::prelude::*;

use super::{
    FrontMatter, Note, block,
    reader::{NoteReader, Refusals, Restrictions},
};
use crate::{
    base::{
        diagnostic::{Diagnostic, MAX_BATCH, Report},
        html::Html,
        memo::Cache,
        path::SourcePath,
    },
    files::sources::{Nature, Source},
    formats::{dialect::Refusal, document::Need},
};

#[derive(Default)]
pub struct Library {
    pub notes: BTreeMap<SourcePath, NoteEntry>,
    /// What each `NAME.yaml` says, under that file's path.
    pub course_settings: BTreeMap<SourcePath, FrontMatter>,
    /// The front matter of pages in HTML, which may make drafts of them.
    html_fronts: BTreeMap<SourcePath, FrontMatter>,
    /// The files that records lead to or settings name.
    pub wanted: Vec<Source>,
}

pub struct NoteEntry {
    pub note: Result<Arc<Note>, Diagnostic>,
    pub leads: Vec<Lead>,
    /// Whether hiding solutions took anything from it.
    pub had_solutions: bool,
    /// The files that only its hidden solutions lead to.
    pub leads_of_solutions: Vec<Lead>,
}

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

impl Library {
    pub fn read(reader: NoteReader<'_>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let (mut library, sources) = (Self::default(), reader.sources);
        for source in sources.files().filter(|source| source.path.is_course_settings()) {
            if let Some(file) = sources.folder.text(source).report(diagnostics) {
                library
                    .course_settings
                    .insert(source.path.clone(), FrontMatter::of_course(&file, diagnostics));
            }
        }
        for source in sources
            .files()
            .filter(|file| file.nature == Nature::HasFrontMatter && file.path.is_deck())
        {
            if let Ok(file) = sources.folder.text(source) {
                let mut faults = Vec::new();
                let (mut front, _) = block::read(&file, &mut faults);
                // The page is copied as it is, so its faults are not reported. A doubt keeps it
                // back.
                if front.privacy.is_doubtful {
                    front.privacy.draft = Some(true);
                }
                library.html_fronts.insert(source.path.clone(), front);
            }
        }
        library.read_notes(
            sources.files().filter(|file| file.path.is_note()).cloned().collect(),
            reader,
        );
        library
    }

    pub fn with_wanted(mut self, wanted: Vec<Source>, reader: NoteReader<'_>) -> Self {
        self.read_notes(wanted.clone(), reader);
        Self { wanted, ..self }
    }

    /// Reads the notes again that included what is private, and those whose solutions are hidden.
    pub fn restricted(
        mut self,
        may_include: impl Fn(&Source) -> Result<(), Refusal> + Sync,
        hides_solutions: impl Fn(&SourcePath) -> bool + Sync,
        reader: NoteReader<'_>,
    ) -> Self {
        // Many notes may use one file.
        let verdicts = Cache::default();
        let verdict = |path: &SourcePath| may_include(&reader.sources.find(path).ok()?).err();
        let refusal =
            |path: &SourcePath| Some((path.clone(), verdicts.get(path.clone(), || verdict(path))?));
        self.notes.par_iter_mut().for_each(|(path, reading)| {
            let mut restrictions =
                Restrictions { refusals: Refusals::new(), hides_solutions: hides_solutions(path) };
            let read_again = |restrictions: &Restrictions| {
                Some(NoteEntry::of(&reader.sources.find(path).ok()?, restrictions, reader))
            };
            let (mut lost, mut had_solutions) = (Vec::new(), false);
            if let Some(without) = restrictions
                .hides_solutions
                .then(|| read_again(&restrictions))
                .flatten()
            {
                had_solutions = reading.html() != without.html();
                lost = std::mem::replace(reading, without).leads;
                let kept: BTreeSet<&SourcePath> =
                    reading.leads.iter().map(|lead| &lead.source.path).collect();
                lost.retain(|lead| !kept.contains(&lead.source.path));
            }
            // A template that is refused one file may ask for another, which may be private too.
            loop {
                let used = reading.note.iter().flat_map(|note| note.inclusions.used());
                let mut found: Refusals = used.filter_map(refusal).collect();
                if found.is_empty() {
                    break;
                }
                restrictions.refusals.append(&mut found);
                let Some(without) = read_again(&restrictions) else { break };
                *reading = without;
            }
            (reading.had_solutions, reading.leads_of_solutions) = (had_solutions, lost);
        });
        self
    }

    pub fn note(&self, path: &SourcePath) -> Option<&Arc<Note>> {
        self.reading(path)?.note.as_ref().ok()
    }

    /// All settings and front matter, each with the path of its file.
    pub fn fronts(&self) -> impl Iterator<Item = (&SourcePath, &FrontMatter)> {
        let of_notes = self
            .notes
            .iter()
            .filter_map(|(path, reading)| Some((path, &reading.note.as_ref().ok()?.front)));
        self.course_settings.iter().chain(&self.html_fronts).chain(of_notes)
    }

    pub fn leads_of(&self, note: &SourcePath) -> &[Lead] {
        self.reading(note).map_or(&[], |reading| &reading.leads)
    }

    /// What `NAME.yaml` and `NAME.yml` say of a course's folder.
    pub fn settings_of(&self, folder: &SourcePath) -> impl Iterator<Item = &FrontMatter> + use<'_> {
        let names = ["yaml", "yml"].map(|extension| format!("{folder}.{extension}"));
        names
            .into_iter()
            .filter_map(|name| self.course_settings.get(name.as_str()))
    }

    /// The name rules out most files, and is quicker to check than the map.
    fn reading(&self, path: &SourcePath) -> Option<&NoteEntry> {
        if path.is_note() { self.notes.get(path) } else { None }
    }

    /// Reads the notes among these files, then those that they lead to in folders that were not
    /// entered.
    fn read_notes(&mut self, mut files: Vec<Source>, reader: NoteReader<'_>) {
        while !files.is_empty() {
            let mut seen = BTreeSet::new();
            files.retain(|file| {
                file.path.is_note()
                    && !self.notes.contains_key(&file.path)
                    && seen.insert(file.path.clone())
            });
            let read: Vec<(SourcePath, NoteEntry)> = files
                .par_iter()
                .with_max_len(MAX_BATCH)
                .map(|file| {
                    (file.path.clone(), NoteEntry::of(file, &Restrictions::default(), reader))
                })
                .collect();
            files = read
                .iter()
                .flat_map(|(_, reading)| &reading.leads)
                .map(|lead| lead.source.clone())
                .collect();
            self.notes.extend(read);
        }
    }
}

impl NoteEntry {
    fn of(source: &Source, restrictions: &Restrictions, reader: NoteReader<'_>) -> Self {
        let (note, sources) = (reader.read(source, restrictions), reader.sources);
        let mut leads = Vec::new();
        for path in note.iter().flat_map(|note| note.inclusions.quoted()) {
            let quoted = |source| Lead { source, relation: Relation::Quoted, gap: None };
            leads.extend(sources.find(path).map(quoted));
        }
        for NamedPath { written, relation, gap } in note.iter().flat_map(|note| note.targets()) {
            leads.extend(sources.file_linked(&source.path, written).map(|source| Lead {
                source,
                relation,
                gap,
            }));
        }
        Self { note, leads, had_solutions: false, leads_of_solutions: Vec::new() }
    }

    fn html(&self) -> Option<&Html> {
        Some(&self.note.as_ref().ok()?.document.html)
    }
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
