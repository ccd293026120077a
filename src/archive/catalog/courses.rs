//! A course is a folder, the teaching records that share a title, or both.

use std::{cmp::Reverse, collections::BTreeMap, sync::OnceLock};

use super::{
    FileTree, Makeup, MaterialId, editions::dates, natural::natural, order::weight_key,
    record_with_key,
};
use crate::{
    base::{
        date::Date,
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, Report},
        path::{COURSES, SourcePath},
        slug, titles,
    },
    courses::{
        contents::{Contents, Credit, Records},
        notes::{FrontMatter, Note},
    },
    formats::bib::{Bibliography, Record, RecordId, doi_address, doi_of},
};

pub struct Course {
    /// Its folder's name, or else the slug of its title.
    pub name: String,
    pub title: Decision<String>,
    /// `NAME.yaml` over the front matter of the folder's note.
    pub front: FrontMatter,
    /// Authors, DOI and date: from its settings, or else from its citation files.
    pub credit: Credit,
    pub folder: Option<MaterialId>,
    /// Its folders `NAME@EDITION`.
    pub editions: Vec<MaterialId>,
    /// The times it was taught, the earliest first.
    pub runs: Vec<RecordId>,
    /// When it was last taught, or else written.
    pub date: Option<Date>,
    /// Worked out when a page first asks for it.
    pub(super) makeup: OnceLock<Makeup>,
}

pub fn gather(
    tree: &FileTree,
    contents: &Contents,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Course> {
    let records = &*contents.records.bibliography;
    let mut courses = Vec::new();
    for (path, editions) in paths(tree, contents) {
        let mut course = Course::at(&path, editions, tree, contents);
        for key in &course.front.course.records {
            let run = record_with_key(records, &key.text, || key.span.clone());
            course.runs.extend(run.report(diagnostics));
        }
        courses.push(course);
    }
    claim_by_title(&mut courses, &contents.records);
    courses.iter_mut().for_each(|course| course.learn_from_runs(records));
    courses.sort_by_cached_key(|course| {
        let weight = weight_key(course.front.page.weight);
        (
            !course.is_featured(),
            weight,
            Reverse(course.date),
            natural(&course.title.value),
            course.name.clone(),
        )
    });
    courses
}

/// The path of each course that has a folder, a settings file or an edition, with its editions.
fn paths(tree: &FileTree, contents: &Contents) -> BTreeMap<SourcePath, Vec<MaterialId>> {
    let mut paths: BTreeMap<SourcePath, Vec<MaterialId>> = BTreeMap::new();
    for path in contents
        .library
        .course_settings
        .keys()
        .map(SourcePath::without_extension)
    {
        if path.as_edition().is_none() && !contents.selection.rules.hides_name(&path) {
            paths.insert(path, Vec::new());
        }
    }
    let children = tree.at(COURSES).map_or(&[][..], |courses| &tree[courses].children);
    for &id in children.iter().filter(|id| tree[**id].is_folder()) {
        match tree[id].path.as_edition() {
            Some((course, _)) => paths.entry(course).or_default().push(id),
            None => drop(paths.entry(tree[id].path.clone()).or_default()),
        }
    }
    paths
}

/// The title of a course's or an edition's folder. A project's front page is often just "Home" or
/// "Overview", so the project's title comes before that.
pub fn title_at(
    path: &SourcePath,
    tree: &FileTree,
    contents: &Contents,
) -> Option<Decision<String>> {
    let of_settings = contents
        .library
        .settings_of(path)
        .find_map(|front| front.page.title.clone());
    let of_project = contents.projects.at(path).and_then(|project| project.title.clone());
    let folder = tree.at(path.as_str()).map(|folder| &tree[folder]);
    let note = folder.and_then(|folder| folder.note.as_deref());
    Decision::best([
        of_settings.map(|title| Origin::Curator.decides(title, "its settings")),
        folder
            .map(|folder| folder.title.clone())
            .filter(|title| title.origin == Origin::Curator),
        of_project.map(|title| Origin::Authors.decides(title, "its project file")),
        note.and_then(Note::title)
            .map(|title| Origin::Authors.decides(title.to_owned(), "its front page")),
    ])
}

impl Course {
    fn named(name: &str) -> Self {
        let title = Origin::Guess.decides(titles::from_name(name), "its name");
        let (front, credit, folder, editions, runs, date, makeup) = Default::default();
        Self { name: name.to_owned(), title, front, credit, folder, editions, runs, date, makeup }
    }

    fn at(
        path: &SourcePath,
        editions: Vec<MaterialId>,
        tree: &FileTree,
        contents: &Contents,
    ) -> Self {
        let folder = tree.at(path.as_str()).filter(|id| tree[*id].is_folder());
        let settings = contents
            .library
            .settings_of(path)
            .cloned()
            .reduce(FrontMatter::or)
            .unwrap_or_default();
        let note = folder.and_then(|folder| tree[folder].note.as_deref());
        let of_last_edition = || title_at(&tree[*editions.last()?].path, tree, contents);
        let title = title_at(path, tree, contents).or_else(of_last_edition);
        let readmes = folder.into_iter().flat_map(|folder| displaced_readmes(folder, tree));
        let front = note
            .into_iter()
            .chain(readmes)
            .map(|note| note.front.clone())
            .fold(settings, FrontMatter::or);
        let unnamed = Self::named(path.name());
        Self {
            title: title.unwrap_or(unnamed.title),
            credit: credit(&front, contents.credits.citation_in(path)),
            front,
            folder,
            editions,
            ..unnamed
        }
    }

    pub fn is_featured(&self) -> bool {
        self.front.course.featured == Some(true)
    }

    /// Its runs that were not cancelled, the earliest first.
    pub fn held<'a>(
        &'a self,
        records: &'a Bibliography,
    ) -> impl DoubleEndedIterator<Item = &'a Record> {
        self.runs
            .iter()
            .map(|run| &records[*run])
            .filter(|run| !run.is_cancelled)
    }

    /// Its own folder and those of its named editions.
    pub fn folders(&self) -> impl Iterator<Item = MaterialId> {
        self.folder.into_iter().chain(self.editions.iter().copied())
    }

    fn learn_from_runs(&mut self, records: &Bibliography) {
        self.runs.sort_by_key(|run| (records[*run].first_day_held(), *run));
        self.runs.dedup();
        let last = self.runs.last().map(|run| &records[*run]);
        let taught = self.held(records).next_back().and_then(Record::first_day_held);
        self.date = taught.or(self.front.page.date);
        if let Some(run) = last.filter(|_| self.title.origin == Origin::Guess) {
            self.title = Origin::Guess.decides(run.title.plain().to_owned(), "its last run");
        }
    }
}

/// A README that has given way to a project's front page may still hold settings.
fn displaced_readmes(folder: MaterialId, tree: &FileTree) -> impl Iterator<Item = &Note> {
    let notes = tree[folder]
        .children
        .iter()
        .filter_map(|id| tree[*id].note.as_deref());
    notes.filter(move |note| {
        note.file.path.index_rank().is_some() && note.file.path.parent() == tree[folder].path
    })
}

/// The credit that settings give, with any gaps filled from citation files.
pub fn credit(front: &FrontMatter, of_files: Option<&Credit>) -> Credit {
    let (authors, doi) = (front.page.authors.clone(), front.course.doi.clone());
    let stated = Credit { authors, doi, date: front.page.date };
    let credit = stated.or(of_files.cloned().unwrap_or_default());
    Credit { doi: credit.doi.and_then(|doi| doi_of(&doi_address(&doi)?)), ..credit }
}

/// Gives each teaching record that no course names to the courses of its title, or to a new one.
fn claim_by_title(courses: &mut Vec<Course>, all: &Records) {
    let records: &Bibliography = &all.bibliography;
    let title_of = |record: RecordId| slug::of_name(records[record].title.plain());
    let mut is_named = vec![false; records.len()];
    let mut by_title: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, course) in courses.iter().enumerate() {
        course.runs.iter().for_each(|run| is_named[run.index()] = true);
        let titles = [slug::of_name(&course.title.value), slug::of_name(&course.name)];
        for title in titles.into_iter().chain(course.runs.iter().map(|run| title_of(*run))) {
            by_title.entry(title).or_default().push(index);
        }
    }
    for (id, record) in records.iter() {
        if is_named[id.index()] || !all.teaches(record) {
            continue;
        }
        let claimants = by_title.entry(title_of(id)).or_insert_with_key(|name| {
            courses.push(Course::named(name));
            vec![courses.len() - 1]
        });
        // Where each year is a course of its own, the run goes to its year's.
        let mut chosen = claimants.clone();
        chosen.retain(|index| {
            dates::date_in(&courses[*index].name)
                .is_some_and(|(_, date)| dates::was_held(record, date))
        });
        for index in if chosen.is_empty() { claimants } else { &chosen } {
            courses[*index].runs.push(id);
        }
    }
}
