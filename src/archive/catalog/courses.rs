//! A course is a folder, the teaching records that share a title, or both.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    editions, keys::record_with_key, material::MaterialId, natural::natural, order::weight_key,
    tree::FileTree,
};
use crate::{
    base::{
        date::Date,
        diagnostic::{Diagnostic, Report},
        path::{COURSES, SourcePath},
        slug, titles,
    },
    courses::{
        contents::{Contents, Credit, License, Records},
        notes::{FrontMatter, Note},
    },
    formats::bib::{Bibliography, Record, RecordId, doi_address, doi_of},
};

pub struct Course {
    /// Its folder's name, or else the slug of its title.
    pub name: String,
    pub title: String,
    /// `NAME.yaml` over the front matter of the folder's note.
    pub front: FrontMatter,
    /// What those settings say, over what its citation and licence files do.
    pub credit: Credit,
    pub folder: Option<MaterialId>,
    /// The times it was taught, the earliest first.
    pub runs: Vec<RecordId>,
    /// When it was last taught, or else written.
    pub date: Option<Date>,
}

pub fn gather(
    tree: &FileTree,
    contents: &Contents,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Course> {
    let records = &*contents.records.bibliography;
    let mut courses = of_folders(tree, contents);
    for course in &mut courses {
        let named = course.front.course.records.iter().filter_map(|key| {
            record_with_key(records, &key.text, || key.span.clone()).report(diagnostics)
        });
        course.runs = named.collect();
    }
    claim_by_title(&mut courses, &contents.records);
    for course in &mut courses {
        course.runs.sort_by_key(|run| (records[*run].first_day_held(), *run));
        course.runs.dedup();
        let last = course.runs.last().map(|run| &records[*run]);
        course.date = last.and_then(Record::first_day_held).or(course.front.page.date);
        let title = course
            .front
            .page
            .title
            .clone()
            .or(last.map(|record| record.title.plain().to_owned()));
        course.title = title.unwrap_or_else(|| titles::from_name(&course.name));
    }
    courses.sort_by_cached_key(|course| {
        (
            weight_key(course.front.page.weight),
            Reverse(course.date),
            natural(&course.title),
            course.name.clone(),
        )
    });
    courses
}

fn of_folders(tree: &FileTree, contents: &Contents) -> Vec<Course> {
    let of_settings = contents
        .library
        .course_settings
        .keys()
        .map(SourcePath::without_extension);
    let mut folders: BTreeMap<SourcePath, Option<MaterialId>> = of_settings
        .filter(|path| !contents.selection.rules.is_draft(path))
        .map(|path| (path, None))
        .collect();
    let children = tree.at(COURSES).map_or(&[][..], |courses| &tree[courses].children);
    folders.extend(
        children
            .iter()
            .filter(|id| tree[**id].is_folder())
            .map(|id| (tree[*id].path.clone(), Some(*id))),
    );
    let course = |(path, folder): (SourcePath, Option<MaterialId>)| {
        let note = folder.and_then(|folder| tree[folder].note.as_ref());
        // A README that has given way to a project's front page may still hold settings.
        let others = folder
            .iter()
            .flat_map(|folder| &tree[*folder].children)
            .filter_map(|id| tree[*id].note.as_ref());
        let readmes = others.filter(|other| {
            other.file.path.subject() == path && other.file.path.index_rank().is_some()
        });
        let fronts = contents
            .library
            .settings_of(&path)
            .chain(note.into_iter().chain(readmes).map(|note| &note.front));
        let mut front = fronts.cloned().reduce(FrontMatter::or).unwrap_or_default();
        // A project's front page is often just "Home" or "Overview".
        let own_title = contents
            .library
            .settings_of(&path)
            .find_map(|settings| settings.page.title.clone());
        let of_project = || contents.projects.at(&path)?.title.clone();
        front.page.title = own_title
            .or_else(of_project)
            .or_else(|| Some(opening_title(note?)?.to_owned()));
        let title = front.page.title.as_deref().unwrap_or(path.name()).to_owned();
        let credit = credit(&front, contents.credits.get(&path));
        Course {
            name: path.name().to_owned(),
            title,
            front,
            credit,
            folder,
            runs: Vec::new(),
            date: None,
        }
    };
    folders.into_iter().map(course).collect()
}

/// A README with several H1s still opens with the course's.
fn opening_title(note: &Note) -> Option<&str> {
    let document = &note.document;
    let is_opening = document
        .sections
        .first()
        .is_some_and(|before| before.prose.trim().is_empty());
    let first = document
        .headings
        .first()
        .filter(|_| is_opening && note.file.text.trim_start().starts_with("# "));
    note.title().or(first.map(|heading| heading.text.as_str()))
}

fn credit(front: &FrontMatter, of_files: Option<&Credit>) -> Credit {
    let licenses = front.page.license.iter().map(License::named).collect();
    let stated = Credit {
        authors: front.page.authors.clone(),
        doi: front.course.doi.clone(),
        date: front.page.date,
        licenses,
    };
    let credit = stated.or(of_files.cloned().unwrap_or_default());
    Credit { doi: credit.doi.and_then(|doi| doi_of(&doi_address(&doi)?)), ..credit }
}

/// Gives each teaching record that no course names to the courses of its title, or else to a new one.
fn claim_by_title(courses: &mut Vec<Course>, all: &Records) {
    let records: &Bibliography = &all.bibliography;
    let title_of = |record: RecordId| slug::of_name(records[record].title.plain());
    let mut is_named = vec![false; records.len()];
    let mut by_title: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, course) in courses.iter().enumerate() {
        course.runs.iter().for_each(|run| is_named[run.index()] = true);
        let titles = [slug::of_name(&course.title), slug::of_name(&course.name)];
        for title in titles.into_iter().chain(course.runs.iter().map(|run| title_of(*run))) {
            by_title.entry(title).or_default().push(index);
        }
    }
    for (id, record) in records
        .iter()
        .filter(|(id, record)| !is_named[id.index()] && all.teaches(record))
    {
        let claimants = by_title.entry(title_of(id)).or_insert_with_key(|name| {
            let (title, front, credit, folder, runs, date) = Default::default();
            courses.push(Course { name: name.clone(), title, front, credit, folder, runs, date });
            vec![courses.len() - 1]
        });
        // Where each year has a folder of its own, the run goes to its year's.
        let fits = |index: &usize| {
            editions::date_in(&courses[*index].name)
                .is_some_and(|(_, date)| editions::was_held(record, date))
        };
        let fitting: Vec<usize> = claimants.iter().copied().filter(fits).collect();
        let chosen = if fitting.is_empty() { &*claimants } else { &fitting };
        for index in chosen {
            courses[*index].runs.push(id);
        }
    }
}
