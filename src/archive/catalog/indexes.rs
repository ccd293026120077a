//! The archive by year and by topic, and the names of people and courses.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;

use super::{Archive, CourseId, EditionId, MaterialId, PersonId, people};
use crate::{
    base::{date::Date, diagnostic::Diagnostic, name::Name, path::YEARS, slug},
    files::settings::Config,
    formats::bib::RecordId,
};

/// A longer run is more likely a slip in a date.
const MAX_LATER_YEARS: i16 = 10;

#[derive(Default)]
pub struct Year {
    /// `None` for the undated records.
    pub year: Option<i16>,
    /// In calendar order, as are the other lists.
    pub teaching: Vec<RecordId>,
    /// Teaching that began in an earlier year.
    pub continued: Vec<RecordId>,
    pub reading: Vec<RecordId>,
    pub editions: Vec<EditionId>,
    /// The courses that were first taught in it, or had their first edition.
    pub debuts: Vec<CourseId>,
    /// Its own text.
    pub note: Option<MaterialId>,
}

impl Year {
    /// All that was taught in it.
    pub fn runs(&self) -> impl Iterator<Item = &RecordId> {
        self.continued.iter().chain(&self.teaching)
    }
}

#[derive(Default)]
pub struct Topic {
    pub name: String,
    pub slug: String,
    pub courses: Vec<CourseId>,
    pub lessons: Vec<MaterialId>,
    /// The newest first.
    pub records: Vec<RecordId>,
}

/// Things under the slugs of all their spellings.
#[derive(Default)]
pub struct Names {
    people: HashMap<String, PersonId>,
    courses: HashMap<String, CourseId>,
}

impl Names {
    pub fn person(&self, name: &Name) -> Option<PersonId> {
        self.people.get(&people::slug_of(name)).copied()
    }

    pub fn course(&self, name: &str) -> Option<CourseId> {
        self.courses.get(&slug::of_name(name)).copied()
    }
}

impl Archive {
    /// The years after its first that a run lasts into.
    pub fn later_years_of(&self, id: RecordId) -> impl Iterator<Item = Date> + use<> {
        let held = self.is_teaching(id).then(|| self[id].held());
        let span = held.and_then(|held| Some((held.first_day?.year, held.last_day?.year)));
        let years = span
            .into_iter()
            .flat_map(|(first, last)| first + 1..=last.min(first + MAX_LATER_YEARS));
        years.map(|year| Date { year, month: None, day: None })
    }
}

pub fn fill(archive: &mut Archive, config: &Config, diagnostics: &mut Vec<Diagnostic>) {
    let mut newest_first: Vec<RecordId> = archive.records.iter().map(|(id, _)| id).collect();
    newest_first.sort_by_cached_key(|id| Reverse(archive.date_of(*id)));
    let ((years, topics), (people, by_spelling)) = rayon::join(
        || (years(archive), topics(archive, &newest_first)),
        || people::gather(archive, &newest_first, config, diagnostics),
    );

    let mut names = Names { people: by_spelling, ..Names::default() };
    let titles = archive.courses().rev().map(|(id, course)| (id, &course.title.value));
    let folders = archive.courses().rev().map(|(id, course)| (id, &course.name));
    names
        .courses
        .extend(titles.chain(folders).map(|(id, name)| (slug::of_name(name), id)));
    (archive.years, archive.topics, archive.people, archive.names) = (years, topics, people, names);
}

fn years(archive: &Archive) -> Vec<Year> {
    let mut years: BTreeMap<Option<i16>, Year> = BTreeMap::new();
    let mut records: Vec<_> = archive
        .records
        .iter()
        .map(|(id, _)| (archive.date_of(id), id))
        .collect();
    records.sort();
    for (date, id) in records {
        let year = years.entry(date.map(|date| date.year)).or_default();
        if archive.is_teaching(id) {
            year.teaching.push(id);
        } else {
            year.reading.push(id);
        }
        for later in archive.later_years_of(id) {
            years.entry(Some(later.year)).or_default().continued.push(id);
        }
    }
    let with_lessons = archive.editions.ids().filter(|id| archive[*id].has_lessons);
    let mut editions: Vec<_> = with_lessons
        .filter_map(|id| Some((archive[id].date()?, id)))
        .collect();
    editions.sort();
    let mut debuts: BTreeMap<CourseId, Date> = BTreeMap::new();
    for (date, id) in editions {
        years.entry(Some(date.year)).or_default().editions.push(id);
        if let Some(course) = archive.course_of(archive[id].folder) {
            debuts.entry(course).or_insert(date);
        }
    }
    for (id, course) in archive.courses() {
        let first_run = course.held(&archive.records).find_map(|run| run.first_day_held());
        if let Some(debut) = first_run.into_iter().chain(debuts.get(&id).copied()).min() {
            years.entry(Some(debut.year)).or_default().debuts.push(id);
        }
    }
    for (id, _) in archive.material.notes_in(YEARS) {
        let name = archive[id].stem();
        if let Ok(year @ 1000..) = name.parse()
            && name.len() == 4
        {
            years.entry(Some(year)).or_default().note.get_or_insert(id);
        }
    }
    years
        .into_iter()
        .rev()
        .map(|(year, lists)| Year { year, ..lists })
        .collect()
}

fn topics(archive: &Archive, records: &[RecordId]) -> Vec<Topic> {
    fn topic<'a>(topics: &'a mut BTreeMap<String, Topic>, name: &str) -> &'a mut Topic {
        topics.entry(slug::of_name(name)).or_insert_with_key(|slug| Topic {
            name: name.to_owned(),
            slug: slug.clone(),
            ..Topic::default()
        })
    }
    let mut topics = BTreeMap::new();
    for (index, course) in archive.courses.iter().enumerate() {
        archive
            .topics_of(course)
            .for_each(|name| push_once(&mut topic(&mut topics, name).courses, CourseId(index)));
    }
    for (id, page) in archive.indexed_pages() {
        for name in &page.topics {
            push_once(&mut topic(&mut topics, name).lessons, id);
        }
    }
    for &id in records {
        archive[id]
            .topics
            .iter()
            .for_each(|name| push_once(&mut topic(&mut topics, name).records, id));
    }
    topics.into_values().collect()
}

/// Repeats of one item come in a row.
pub(super) fn push_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.last() != Some(&item) {
        list.push(item);
    }
}
