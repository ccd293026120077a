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
    FrontMatter, Note, block, budget,
    leads::{Lead, hidden_files, leads_of},
    overrides::Overrides,
    reader::{NoteReader, Refusals, Restrictions},
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Report},
        html::Html,
        memo::Cache,
        path::SourcePath,
    },
    files::sources::{Source, Sources},
    formats::dialect::Refusal,
};

#[derive(Default)]
pub struct Library {
    pub notes: BTreeMap<SourcePath, NoteEntry>,
    /// What each `NAME.yaml` says, under that file's path.
    pub course_settings: BTreeMap<SourcePath, FrontMatter>,
    pub overrides: Arc<Overrides>,
    /// The front matter of excluded notes that were not read, and what overrides say of files that
    /// are no notes. It may make drafts.
    other_fronts: BTreeMap<SourcePath, FrontMatter>,
    /// The files that records lead to or settings name.
    pub wanted: Vec<Source>,
    /// A fault for each course that went past its budget, at the note where it did.
    pub overruns: Vec<Diagnostic>,
}

pub struct NoteEntry {
    pub note: Result<Arc<Note>, Diagnostic>,
    pub leads: Vec<Lead>,
    /// The files that its hidden blocks include or show.
    pub hidden_files: Vec<Source>,
    /// Whether hiding solutions took anything from it.
    pub had_solutions: bool,
    /// The files that only its hidden solutions lead to.
    pub leads_of_solutions: Vec<Lead>,
}

impl Library {
    /// Reads the courses' settings, and no note yet.
    pub fn of_settings(sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let (mut course_settings, mut overrides) = (BTreeMap::new(), Overrides::default());
        for source in sources.files().filter(|source| source.path.is_course_settings()) {
            if let Some(file) = sources.folder.text(source).report(diagnostics) {
                let (front, list) = FrontMatter::of_course(&file, diagnostics);
                course_settings.insert(source.path.clone(), front);
                overrides.add(source.path.without_extension(), list, sources);
            }
        }
        Self { course_settings, overrides: Arc::new(overrides), ..Self::default() }
    }

    /// Whether a course or an edition is to be read without its project files.
    pub fn is_bare(&self, folder: &SourcePath) -> bool {
        let folders = [Some(folder.clone()), folder.in_current_version()];
        folders
            .iter()
            .flatten()
            .flat_map(|folder| self.settings_of(folder))
            .any(|front| front.course.is_bare)
    }

    /// Notes that are excluded have a budget of their own, so that `exclude` can save a course.
    pub fn with_notes(
        mut self,
        is_excluded: &dyn Fn(&SourcePath) -> bool,
        reader: NoteReader<'_>,
    ) -> Self {
        let files = reader.sources.files();
        for Source { path, .. } in files.clone().filter(|it| !it.is_note()) {
            if let Some(stated) = self.overrides.of_file(path) {
                let front = stated.front.clone().overruling(FrontMatter::default());
                self.other_fronts.insert(path.clone(), front);
            }
        }
        self.read_notes(files.filter(|it| it.is_note()).cloned().collect(), is_excluded, reader);
        self
    }

    pub fn with_wanted(mut self, wanted: Vec<Source>, reader: NoteReader<'_>) -> Self {
        self.read_notes(wanted.clone(), &|_| false, reader);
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
        let overrun: BTreeSet<&str> = self
            .overruns
            .iter()
            .filter_map(|it| it.path()?.course_folder())
            .collect();
        let notes = self.notes.par_iter_mut().filter(|(path, entry)| {
            entry.note.is_ok()
                && !path.course_folder().is_some_and(|course| overrun.contains(course))
        });
        notes.for_each(|(path, entry)| {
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
                had_solutions = entry.html() != without.html();
                lost = std::mem::replace(entry, without).leads;
                let kept: BTreeSet<&SourcePath> =
                    entry.leads.iter().map(|lead| &lead.source.path).collect();
                lost.retain(|lead| !kept.contains(&lead.source.path));
            }
            // A template that is refused one file may ask for another, which may be private too.
            loop {
                let used = entry.note.iter().flat_map(|note| note.inclusions.used());
                let mut found: Refusals = used.filter_map(refusal).collect();
                if found.is_empty() {
                    break;
                }
                restrictions.refusals.append(&mut found);
                let Some(without) = read_again(&restrictions) else { break };
                *entry = without;
            }
            (entry.had_solutions, entry.leads_of_solutions) = (had_solutions, lost);
        });
        self
    }

    pub fn note(&self, path: &SourcePath) -> Option<&Arc<Note>> {
        self.entry(path)?.note.as_ref().ok()
    }

    /// All settings and front matter, each with the path of its file.
    pub fn fronts(&self) -> impl Iterator<Item = (&SourcePath, &FrontMatter)> {
        let of_notes = self
            .notes
            .iter()
            .filter_map(|(path, entry)| Some((path, &entry.note.as_ref().ok()?.front)));
        self.course_settings.iter().chain(&self.other_fronts).chain(of_notes)
    }

    pub fn leads_of(&self, note: &SourcePath) -> &[Lead] {
        self.entry(note).map_or(&[], |entry| &entry.leads)
    }

    /// What `NAME.yaml` and `NAME.yml` say of a course's folder.
    pub fn settings_of(&self, folder: &SourcePath) -> impl Iterator<Item = &FrontMatter> + use<'_> {
        let names = ["yaml", "yml"].map(|extension| format!("{folder}.{extension}"));
        names
            .into_iter()
            .filter_map(|name| self.course_settings.get(name.as_str()))
    }

    /// The name rules out most files, and is quicker to check than the map.
    fn entry(&self, path: &SourcePath) -> Option<&NoteEntry> {
        if path.is_note() || path.is_web_page() { self.notes.get(path) } else { None }
    }

    /// Reads the notes among these files, then those that they lead to in folders that were not
    /// entered.
    fn read_notes(
        &mut self,
        mut files: Vec<Source>,
        is_excluded: &dyn Fn(&SourcePath) -> bool,
        reader: NoteReader<'_>,
    ) {
        while !files.is_empty() {
            files.retain(|file| file.is_note() && !self.notes.contains_key(&file.path));
            files.sort_by(|a, b| a.path.cmp(&b.path));
            files.dedup_by(|a, b| a.path == b.path);
            let mut groups: BTreeMap<(Option<SourcePath>, bool), Vec<Source>> = BTreeMap::new();
            for file in files.drain(..) {
                let course = file.path.course_folder().map(SourcePath::new);
                groups
                    .entry((course, is_excluded(&file.path)))
                    .or_default()
                    .push(file);
            }
            let read = |file: &Source| NoteEntry::of(file, &Restrictions::default(), reader);
            let batches: Vec<_> = groups
                .par_iter()
                .map(|(_, group)| budget::read_within(group, read))
                .collect();
            for (((_, are_excluded), group), batch) in groups.into_iter().zip(batches) {
                if let Some(culprit) = batch.culprit {
                    self.skip(
                        &group[batch.entries.len()..],
                        budget::overrun(&culprit),
                        are_excluded,
                        reader,
                    );
                }
                let leads = batch.entries.iter().flat_map(|(_, entry)| &entry.leads);
                files.extend(leads.map(|lead| lead.source.clone()));
                self.notes.extend(batch.entries);
            }
        }
    }

    /// Leaves the notes unread that a budget does not cover.
    fn skip(
        &mut self,
        files: &[Source],
        overrun: Diagnostic,
        are_excluded: bool,
        reader: NoteReader<'_>,
    ) {
        for file in files {
            self.notes
                .insert(file.path.clone(), NoteEntry::unread(overrun.clone()));
            if are_excluded {
                self.read_front_matter(file, reader);
            }
        }
        self.overruns.extend(Some(overrun).filter(|_| !are_excluded));
    }

    /// Its faults are not reported, so a doubt makes the file a draft.
    fn read_front_matter(&mut self, source: &Source, reader: NoteReader<'_>) {
        if let Ok(file) = reader.sources.folder.text(source) {
            let (mut front, _) = block::read(&file, &mut Vec::new());
            if front.privacy.is_doubtful {
                front.privacy.draft = Some(true);
            }
            self.other_fronts.insert(source.path.clone(), front);
        }
    }
}

impl NoteEntry {
    fn of(source: &Source, restrictions: &Restrictions, reader: NoteReader<'_>) -> Self {
        match reader.read(source, restrictions) {
            Ok(note) => Self {
                leads: leads_of(&note, reader.sources),
                hidden_files: hidden_files(&note, reader.sources),
                note: Ok(note),
                had_solutions: false,
                leads_of_solutions: Vec::new(),
            },
            Err(fault) => Self::unread(fault),
        }
    }

    fn unread(fault: Diagnostic) -> Self {
        let (leads, hidden_files, had_solutions, leads_of_solutions) = Default::default();
        Self { note: Err(fault), leads, hidden_files, had_solutions, leads_of_solutions }
    }

    fn html(&self) -> Option<&Html> {
        Some(&self.note.as_ref().ok()?.document.html)
    }
}
