//! The archive by year, by person and by topic.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;

use super::{Archive, CourseId, EditionId, MaterialId, PersonId};
use crate::{
    base::{name::Name, slug},
    bib::{RecordId, read_name},
    settings::Config,
};

#[derive(Default)]
pub struct Year {
    /// `None` for the undated records.
    pub year: Option<i16>,
    /// In calendar order, as are the other lists.
    pub teaching: Vec<RecordId>,
    pub reading: Vec<RecordId>,
    pub editions: Vec<EditionId>,
}

pub struct Person {
    pub name: Name,
    pub slug: String,
    /// As author or editor, the newest first.
    pub records: Vec<RecordId>,
    /// As one of its authors.
    pub courses: Vec<CourseId>,
    /// The notes whose own front matter names this person.
    pub lessons: Vec<MaterialId>,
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
        self.people.get(&slug_of(name)).copied()
    }

    pub fn course(&self, name: &str) -> Option<CourseId> {
        self.courses.get(&slug::of_name(name)).copied()
    }
}

pub fn fill(archive: &mut Archive, config: &Config) {
    let mut newest_first: Vec<RecordId> = archive.records.iter().map(|(id, _)| id).collect();
    newest_first.sort_by_cached_key(|id| Reverse(archive.date_of(*id)));
    let aliases = aliases(config);
    let ((years, topics), people) =
        rayon::join(|| (years(archive), topics(archive, &newest_first)), || people(archive, &newest_first, &aliases));

    let mut names = Names::default();
    names.people.extend(people.iter().enumerate().map(|(index, person)| (person.slug.clone(), PersonId(index))));
    let spellings: Vec<_> =
        aliases.into_iter().filter_map(|(spelling, name)| Some((spelling, names.person(&name)?))).collect();
    names.people.extend(spellings);
    let courses = || archive.courses.iter().enumerate().rev();
    let course_names = courses()
        .map(|(index, course)| (index, &course.title))
        .chain(courses().map(|(index, course)| (index, &course.name)));
    names.courses.extend(course_names.map(|(index, name)| (slug::of_name(name), CourseId(index))));
    (archive.years, archive.topics, archive.people, archive.names) = (years, topics, people, names);
}

fn years(archive: &Archive) -> Vec<Year> {
    let mut years: BTreeMap<Option<i16>, Year> = BTreeMap::new();
    let mut records: Vec<_> = archive.records.iter().map(|(id, _)| (archive.date_of(id), id)).collect();
    records.sort();
    for (date, id) in records {
        let year = years.entry(date.map(|date| date.year)).or_default();
        if archive.is_teaching(id) { &mut year.teaching } else { &mut year.reading }.push(id);
    }
    let mut editions: Vec<_> =
        archive.editions.all.iter().enumerate().map(|(index, edition)| (edition.date, EditionId(index))).collect();
    editions.sort();
    editions.into_iter().for_each(|(date, id)| years.entry(Some(date.year)).or_default().editions.push(id));
    years.into_iter().rev().map(|(year, lists)| Year { year, ..lists }).collect()
}

/// The name to show for each spelling that site.yaml lists.
fn aliases(config: &Config) -> BTreeMap<String, Name> {
    let people = config.people.iter().filter_map(|(shown, others)| Some((read_name(shown)?, others)));
    let spellings = |(shown, others): (Name, &Vec<String>)| {
        let all: Vec<Name> = others.iter().filter_map(|other| read_name(other)).chain([shown.clone()]).collect();
        all.into_iter().map(move |spelling| (slug_of(&spelling), shown.clone()))
    };
    people.flat_map(spellings).collect()
}

fn people(archive: &Archive, records: &[RecordId], aliases: &BTreeMap<String, Name>) -> Vec<Person> {
    fn person<'a>(
        people: &'a mut HashMap<String, Person>,
        name: &Name,
        aliases: &BTreeMap<String, Name>,
    ) -> &'a mut Person {
        let slug = slug_of(name);
        let (slug, name) = aliases.get(&slug).map_or((slug, name), |shown| (slug_of(shown), shown));
        people.entry(slug).or_insert_with_key(|slug| Person {
            name: name.clone(),
            slug: slug.clone(),
            records: Vec::new(),
            courses: Vec::new(),
            lessons: Vec::new(),
        })
    }
    let mut people = HashMap::default();
    for &id in records {
        for name in archive[id].names() {
            push_once(&mut person(&mut people, name, aliases).records, id);
        }
    }
    for (index, course) in archive.courses.iter().enumerate() {
        for name in &course.credit.authors {
            push_once(&mut person(&mut people, name, aliases).courses, CourseId(index));
        }
    }
    for (id, material) in archive.material.iter().filter(|(id, _)| !archive.is_course_folder(*id)) {
        for name in material.note.iter().flat_map(|note| &note.front.authors) {
            push_once(&mut person(&mut people, name, aliases).lessons, id);
        }
    }
    let mut people: Vec<Person> = people.into_values().collect();
    people.sort_by_cached_key(|person| (person.name.sort_key(), person.slug.clone()));
    people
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
        archive.topics_of(course).for_each(|name| push_once(&mut topic(&mut topics, name).courses, CourseId(index)));
    }
    for (id, material) in archive.material.iter().filter(|(id, _)| !archive.is_course_folder(*id)) {
        material
            .note
            .iter()
            .flat_map(|note| &note.front.topics)
            .for_each(|name| push_once(&mut topic(&mut topics, name).lessons, id));
    }
    for &id in records {
        archive[id].topics.iter().for_each(|name| push_once(&mut topic(&mut topics, name).records, id));
    }
    topics.into_values().collect()
}

fn slug_of(name: &Name) -> String {
    slug::of_name(&name.full())
}

/// Repeats of one item come in a row.
fn push_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.last() != Some(&item) {
        list.push(item);
    }
}
