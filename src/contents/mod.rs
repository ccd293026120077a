//! Reads what the site is made of. Reading and selecting go hand in hand: front matter keeps files back, and links
//! bring in files that git ignores.

mod carpentries;
mod code;
mod records;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rayon::prelude::*;

pub use self::code::Code;
use crate::{
    base::{
        diagnostic::{Diagnostic, Report, Severity},
        html,
        memo::Memo,
        path::SourcePath,
    },
    bib::{Bibliography, LinkTarget},
    notes::{FrontMatter, Note},
    settings::Config,
    sources::{Entry, Found, LocalLink, Sources, is_course_settings},
};
use records::Records;

pub struct Contents {
    pub notes: BTreeMap<SourcePath, Arc<Note>>,
    /// For each folder that has one, the note that is its page.
    pub indexes: BTreeMap<SourcePath, SourcePath>,
    /// What each `NAME.yaml` says, under the path of its course's folder.
    pub course_settings: BTreeMap<SourcePath, FrontMatter>,
    /// Under the folder that holds each.
    pub carpentries: BTreeMap<SourcePath, carpentries::Config>,
    pub code: BTreeMap<SourcePath, Option<Arc<Code>>>,
    pub records: Records,
}

type Notes = BTreeMap<SourcePath, Result<Arc<Note>, Diagnostic>>;

struct Reader<'a> {
    sources: &'a mut Sources,
    with_drafts: bool,
    memo: &'a Memo,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Contents {
    pub fn read(
        sources: &mut Sources,
        config: &Config,
        with_drafts: bool,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut reader = Reader { sources, with_drafts, memo, diagnostics };
        let course_settings = reader.course_settings();
        let mut notes = Notes::new();
        reader.read_new_notes(&mut notes);
        let records = Records::read(reader.sources, config, memo, reader.diagnostics);
        reader.adopt_linked_files(&records.bibliography, &mut notes);

        let notes: BTreeMap<_, _> =
            notes.into_iter().filter_map(|(path, note)| Some((path, note.report(reader.diagnostics)?))).collect();
        reader.diagnostics.extend(notes.values().flat_map(|note| note.diagnostics.iter().cloned()));
        Self {
            indexes: indexes(notes.keys()),
            notes,
            course_settings,
            carpentries: carpentries::read(reader.sources),
            code: code::read(reader.sources, memo, reader.diagnostics),
            records,
        }
    }
}

impl Reader<'_> {
    fn course_settings(&mut self) -> BTreeMap<SourcePath, FrontMatter> {
        let mut settings: BTreeMap<SourcePath, FrontMatter> = BTreeMap::new();
        for entry in self.sources.listed().filter(|entry| is_course_settings(&entry.path)) {
            let Some(file) = self.sources.folder.text(entry).report(self.diagnostics) else { continue };
            let (front, folder) = (FrontMatter::of_course(&file, self.diagnostics), entry.path.without_extension());
            let keeps_private = front.draft || !front.exclude.is_empty();
            if self.sources.folder.entry(&folder).is_err() && (keeps_private || front.records.is_empty()) {
                // A slip in the name would publish the course that these settings keep private.
                let severity = if keeps_private { Severity::Error } else { Severity::Warning };
                let courses = self.sources.listed().filter_map(|entry| entry.path.course_folder()?.rsplit('/').next());
                let fault = Diagnostic::new(severity, format!("there is no course folder `{}`", folder.name()));
                self.diagnostics
                    .push(fault.in_file(&entry.path).suggest(folder.name(), courses.collect::<BTreeSet<_>>()));
            }
            let earlier = settings.remove(&folder).unwrap_or_default();
            settings.insert(folder, earlier.or(front));
        }
        self.keep_back(settings.iter().map(|(folder, front)| (folder.clone(), front)));
        settings.retain(|_, front| self.with_drafts || !front.draft);
        settings
    }

    /// Parses the listed notes that are not among `notes` yet, and drops all that turn out to be private.
    fn read_new_notes(&mut self, notes: &mut Notes) {
        let is_new = |entry: &&Entry| entry.path.is_note() && !notes.contains_key(&entry.path);
        let new: Vec<&Entry> = self.sources.publishable().filter(is_new).collect();
        let parse = |entry: &Entry| Ok(self.memo.recall(self.sources.folder.text(entry)?, Note::parse));
        let mut new: Notes = new.into_par_iter().map(|entry| (entry.path.clone(), parse(entry))).collect();

        let folders: BTreeMap<SourcePath, SourcePath> =
            indexes(notes.keys().chain(new.keys())).into_iter().map(|(folder, note)| (note, folder)).collect();
        let mut fronts = Vec::new();
        for (path, note) in new.iter().filter_map(|(path, note)| Some((path, note.as_ref().ok()?))) {
            let folder = folders.get(path);
            if let (None, Some(pattern)) = (folder, note.front.exclude.first()) {
                let fault =
                    Diagnostic::error("`exclude` counts only in a folder's index or README").at(pattern.span.clone());
                self.diagnostics.push(fault.hint("to keep this note private, write `draft: true`"));
            }
            fronts.push((folder.unwrap_or(path).clone(), &note.front));
        }
        self.keep_back(fronts.into_iter());
        notes.append(&mut new);
        notes.retain(|path, _| self.sources.get(path.as_str()).is_some());
    }

    fn keep_back<'f>(&mut self, fronts: impl Iterator<Item = (SourcePath, &'f FrontMatter)>) {
        let mut fronts = fronts.filter(|(_, front)| front.draft || !front.exclude.is_empty()).peekable();
        if fronts.peek().is_none() {
            return;
        }
        self.sources.restrict(|rules| {
            for (path, front) in fronts {
                rules.exclude_below(&path, &front.exclude, self.diagnostics);
                if front.draft && !self.with_drafts {
                    rules.add_draft(&path);
                }
            }
        });
    }

    /// Lists the files that published records and notes lead to, and in turn those that such notes lead to.
    fn adopt_linked_files(&mut self, bibliography: &Bibliography, notes: &mut Notes) {
        let links = bibliography.iter().flat_map(|(_, record)| &record.links);
        let mut found: Vec<Entry> = links
            .filter_map(|link| match &link.target {
                LinkTarget::Relative(target) => self.unlisted_file(&link.span.file.path, target),
                LinkTarget::Url(_) => None,
            })
            .collect();
        let mut unread: Vec<SourcePath> = notes.keys().cloned().collect();
        while !(unread.is_empty() && found.is_empty()) {
            let readable = unread.par_iter().filter_map(|path| notes.get(path)?.as_ref().ok());
            found.par_extend(
                readable.flat_map_iter(|note| {
                    note.targets().filter_map(|target| self.unlisted_file(&note.file.path, target))
                }),
            );
            let adopted =
                found.drain(..).filter_map(|entry| Some(entry.path.clone()).filter(|_| self.sources.adopt(entry)));
            unread = adopted.filter(SourcePath::is_note).collect();
            if !unread.is_empty() {
                self.read_new_notes(notes);
            }
        }
    }

    fn unlisted_file(&self, from: &SourcePath, target: &str) -> Option<Entry> {
        let link =
            Some(LocalLink::parse(target)).filter(|link| !link.path.is_empty() && html::scheme(target).is_none())?;
        match self.sources.follow(from, &link) {
            Ok(Found::File(entry)) if self.sources.get(entry.path.as_str()).is_none() => Some(entry),
            _ => None,
        }
    }
}

/// For each folder, the one of its index and README notes that is its page.
fn indexes<'a>(notes: impl Iterator<Item = &'a SourcePath>) -> BTreeMap<SourcePath, SourcePath> {
    let mut ranked: Vec<_> = notes.filter_map(|path| Some((path.index_rank()?, path))).collect();
    ranked.sort();
    ranked.into_iter().rev().map(|(_, path)| (path.parent(), path.clone())).collect()
}
