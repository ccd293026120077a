//! The versions of a course: its folders `NAME@EDITION`, and sibling folders named for their dates.

pub mod dates;
mod lessons;

use std::{collections::BTreeMap, ops::Range};

use foldhash::HashMap;
pub use lessons::Changes;
use lessons::Lessons;
use rayon::prelude::*;

use super::{
    Course, CourseId, EditionId, FileTree, MaterialId, MaterialKind, Outline, natural::natural,
};
use crate::{
    base::{date::Date, decision::Decision, path::SourcePath},
    courses::contents::Contents,
    formats::bib::RecordId,
};

#[derive(Default)]
pub struct Editions {
    /// Series by series, each from its oldest edition.
    pub all: Vec<Edition>,
    /// For all material, the nearest edition that it is or lies in.
    edition_of: Vec<Option<EditionId>>,
    /// Each list holds the versions of one lesson or of one edition's folder, the newest first.
    versions: Vec<Vec<MaterialId>>,
    versions_of: HashMap<MaterialId, usize>,
    /// For each changed lesson, its version in the edition before.
    changed_from: HashMap<MaterialId, MaterialId>,
}

pub struct Edition {
    pub folder: MaterialId,
    pub kind: EditionKind,
    pub date: Option<Decision<Date>>,
    pub run: Option<RecordId>,
    /// All editions of its series, from the oldest.
    pub series: Range<usize>,
    /// Since the edition before. The first has none.
    pub changes: Option<Changes>,
    /// Whether it holds a course's lessons, rather than such things as that day's build recipes.
    pub has_lessons: bool,
}

#[derive(PartialEq, Eq)]
pub enum EditionKind {
    /// The course's own folder, which ends the series of its named editions.
    Current,
    /// The folder `NAME@EDITION`, with the part after the `@`.
    Named(String),
    /// A folder with a date in its name.
    Dated {
        /// The date as the name spells it.
        stamp: String,
        /// The name with `latest` in place of the date.
        latest: String,
    },
}

/// What editions are found in.
#[derive(Clone, Copy)]
pub(super) struct PartialArchive<'a> {
    pub contents: &'a Contents,
    pub tree: &'a FileTree,
    pub outline: &'a Outline,
    pub courses: &'a [Course],
    pub course_of: &'a [Option<CourseId>],
}

impl Editions {
    pub(super) fn find(survey: PartialArchive<'_>) -> Self {
        let mut editions = Self::default();
        // A dated folder may lie in a named edition. It comes later, so it has the last word.
        let named = survey.courses.iter().map(|course| survey.named_series(course));
        for series in named.chain(survey.dated_series()) {
            editions.add(series, survey);
        }
        let folders = editions.ids().map(|id| (editions.all[id.0].folder, id));
        editions.edition_of = survey.tree.inherited(folders);
        editions
    }

    pub fn ids(&self) -> impl Iterator<Item = EditionId> + use<> {
        (0..self.all.len()).map(EditionId)
    }

    /// The edition that some material is, or lies in.
    pub fn of(&self, id: MaterialId) -> Option<EditionId> {
        self.edition_of[id.0]
    }

    /// All versions of a lesson or an edition, itself among them, the newest first. Empty if it has
    /// no other.
    pub fn versions(&self, id: MaterialId) -> &[MaterialId] {
        self.versions_of.get(&id).map_or(&[], |index| &self.versions[*index])
    }

    /// The material's newest version, unless it is that itself.
    pub fn newest(&self, id: MaterialId) -> Option<MaterialId> {
        self.versions(id).first().copied().filter(|newest| *newest != id)
    }

    /// A lesson's version in the edition before, if it has changed since.
    pub fn changed_from(&self, id: MaterialId) -> Option<MaterialId> {
        self.changed_from.get(&id).copied()
    }

    /// Of equal files, the course's own is published, or else the oldest edition's. So no new
    /// edition moves an address.
    pub(super) fn originals(
        &self,
        tree: &FileTree,
        contents: &Contents,
    ) -> HashMap<MaterialId, MaterialId> {
        let current = self.all.iter().filter(|edition| edition.kind == EditionKind::Current);
        let named = self
            .all
            .iter()
            .filter(|edition| matches!(edition.kind, EditionKind::Named(_)));
        let (mut firsts, mut originals) = (HashMap::default(), HashMap::default());
        for edition in current.chain(named) {
            for id in tree.subtree(edition.folder) {
                let Some(identity) = contents.copies.identity(tree[id].source()) else { continue };
                let (first, its_edition) = *firsts.entry(identity).or_insert((id, edition.folder));
                if its_edition != edition.folder {
                    originals.insert(id, first);
                }
            }
        }
        originals
    }

    fn compare(&mut self, series: &mut [Edition], survey: PartialArchive<'_>) {
        let lessons: Vec<Lessons> = series
            .par_iter()
            .map(|edition| Lessons::of(edition, survey))
            .collect();
        let shared = lessons::versions(&lessons);
        // Dated folders with no lesson in common are the days or the parts of one course.
        if shared.is_empty() && series.iter().all(|it| it.is_dated_folder() && it.has_lessons) {
            return;
        }
        for (edition, pair) in series[1..].iter_mut().zip(lessons.windows(2)) {
            let changes = pair[1].since(&pair[0], survey.tree);
            self.changed_from.extend(changes.changed.iter().copied());
            edition.changes = Some(changes);
        }
        let folders = series.iter().rev().map(|edition| edition.folder).collect();
        for versions in shared.into_iter().chain([folders]) {
            self.versions_of
                .extend(versions.iter().map(|id| (*id, self.versions.len())));
            self.versions.push(versions);
        }
    }

    fn add(&mut self, mut series: Vec<Edition>, survey: PartialArchive<'_>) {
        if series.len() > 1 {
            self.compare(&mut series, survey);
        }
        let range = self.all.len()..self.all.len() + series.len();
        self.all.extend(
            series
                .into_iter()
                .map(|edition| Edition { series: range.clone(), ..edition }),
        );
    }
}

impl Edition {
    pub fn date(&self) -> Option<Date> {
        self.date.as_ref().map(|date| date.value)
    }

    pub fn is_dated_folder(&self) -> bool {
        matches!(self.kind, EditionKind::Dated { .. })
    }
}

impl PartialArchive<'_> {
    /// Editions without a date count as the oldest.
    fn named_series(self, course: &Course) -> Vec<Edition> {
        let mut series = Vec::new();
        for &folder in &course.editions {
            if let Some((_, name)) = self.tree[folder].path.as_edition() {
                series.push(self.edition(folder, EditionKind::Named(name.to_owned())));
            }
        }
        series.sort_by_cached_key(|edition| {
            (edition.date(), natural(self.tree[edition.folder].path.name()))
        });
        if let Some(folder) = course.folder.filter(|_| !series.is_empty()) {
            series.push(self.edition(folder, EditionKind::Current));
        }
        series
    }

    fn dated_series(self) -> impl Iterator<Item = Vec<Edition>> {
        let mut all: BTreeMap<(SourcePath, String), Vec<Edition>> = BTreeMap::new();
        for (id, folder) in self.tree.iter().filter(|(id, _)| self.may_be_dated(*id)) {
            let name = folder.path.name();
            let Some((at, _)) = dates::date_in(name) else { continue };
            let latest = format!("{}latest{}", &name[..at.start], &name[at.end..]);
            let series = all.entry((folder.path.parent(), latest.clone())).or_default();
            series
                .push(self.edition(id, EditionKind::Dated { stamp: name[at].to_owned(), latest }));
        }
        all.values_mut().for_each(|series| series.sort_by_key(Edition::date));
        all.into_values()
            .filter(|series| series.len() > 1 || series[0].has_lessons)
    }

    fn may_be_dated(self, id: MaterialId) -> bool {
        let (folder, Some(course)) = (&self.tree[id], self.course_of[id.0]) else { return false };
        let course = &self.courses[course.0];
        let has_other_series = !course.editions.is_empty()
            && (course.folder == Some(id) || course.editions.contains(&id));
        let is_only_files = || {
            folder.note.is_none()
                && folder
                    .children
                    .iter()
                    .all(|id| self.tree[*id].kind == MaterialKind::File)
        };
        folder.is_folder() && !has_other_series && !is_only_files()
    }

    fn edition(self, folder: MaterialId, kind: EditionKind) -> Edition {
        let date = dates::of_folder(&self.tree[folder].path, self.contents)
            .filter(|_| kind != EditionKind::Current);
        let runs = self.course_of[folder.0].map_or(&[][..], |course| &self.courses[course.0].runs);
        let records = &self.contents.records.bibliography;
        let run = date
            .as_ref()
            .and_then(|date| dates::nearest_run(date.value, runs, records));
        Edition {
            folder,
            kind,
            date,
            run,
            series: 0..0,
            changes: None,
            has_lessons: self.has_lessons(folder),
        }
    }

    /// A folder's own README is not enough, and neither is what a table of contents passes over.
    fn has_lessons(self, folder: MaterialId) -> bool {
        self.outline
            .all_in(folder)
            .any(|entry| entry.is_lesson && !entry.is_leftover())
    }
}
