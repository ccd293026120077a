//! The domain: courses, their runs and material, years, people and topics. No HTML and no I/O.

mod courses;
mod editions;
mod indexes;
mod keys;
mod material;
mod order;
mod outline;

use std::{ops::Index, sync::Arc};

pub use courses::Course;
pub use editions::Edition;
pub use indexes::{Person, Topic, Year};
pub use keys::record_with_key;
pub use material::{Kind, Material, MaterialId, Tree};

use crate::{
    base::{date::Date, diagnostic::Diagnostic},
    bib::{Bibliography, Record, RecordId},
    contents::Contents,
    settings::Config,
    sources::Sources,
};

pub struct Archive {
    pub records: Arc<Bibliography>,
    pub material: Tree,
    /// By weight, then the most recently taught first.
    pub courses: Vec<Course>,
    /// Series by series, each from its oldest edition.
    pub editions: Vec<Edition>,
    /// The newest first, and the undated last.
    pub years: Vec<Year>,
    /// By family name.
    pub people: Vec<Person>,
    /// By slug.
    pub topics: Vec<Topic>,
    /// For each record, the courses that it is a run of.
    taught_in: Vec<Vec<CourseId>>,
    names: indexes::Names,
}

/// Declares the type that stands for a place in one of the archive's lists.
macro_rules! ids {
    ($($id:ident => $list:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Archive {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    )*};
}

ids!(CourseId => courses: Course, EditionId => editions: Edition, YearId => years: Year, PersonId => people: Person, TopicId => topics: Topic);

impl Archive {
    pub fn new(sources: &Sources, contents: &Contents, config: &Config, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let records = Arc::clone(&contents.records.bibliography);
        let mut material = Tree::new(sources, contents);
        let courses = courses::gather(&mut material, contents, diagnostics);
        outline::arrange(&mut material, &courses, sources, contents, diagnostics);
        let editions = editions::find(&mut material, &courses, &records);
        let mut taught_in = vec![Vec::new(); records.len()];
        for (index, course) in courses.iter().enumerate() {
            course.runs.iter().for_each(|run| taught_in[run.index()].push(CourseId(index)));
        }
        let (years, people, topics, names) = Default::default();
        let mut archive = Self { records, material, courses, editions, years, people, topics, taught_in, names };
        indexes::fill(&mut archive, config);
        archive
    }

    pub fn courses_of(&self, record: RecordId) -> &[CourseId] {
        &self.taught_in[record.index()]
    }

    /// Every teaching record is a run of a course.
    pub fn is_teaching(&self, record: RecordId) -> bool {
        !self.courses_of(record).is_empty()
    }

    /// The date that a record is filed under: for teaching, the first day that it was held.
    pub fn date_of(&self, record: RecordId) -> Option<Date> {
        if self.is_teaching(record) { self[record].first_day_held() } else { self[record].date }
    }

    /// The material's own date, else its edition's, else that of its course's last run.
    pub fn date_of_material(&self, id: MaterialId) -> Option<Date> {
        let material = &self[id];
        let own = material.note.as_ref().and_then(|note| note.front.date);
        own.or(material.edition.map(|edition| self[edition].date)).or_else(|| self[material.course?].date)
    }

    /// The abstract of the last run that has one.
    pub fn latest_abstract(&self, course: &Course) -> Option<&str> {
        course.runs.iter().rev().find_map(|run| Some(self[*run].abstracts.first()?.text.plain()))
    }

    /// A course's own topics, then those of its runs, with repeats.
    pub fn topics_of<'a>(&'a self, course: &'a Course) -> impl Iterator<Item = &'a String> {
        course.front.topics.iter().chain(course.runs.iter().flat_map(|run| &self[*run].topics))
    }

    /// The edition whose own folder this is.
    pub fn edition_at(&self, folder: MaterialId) -> Option<EditionId> {
        self[folder].edition.filter(|edition| self[*edition].folder == folder)
    }

    pub fn lesson_count(&self) -> usize {
        self.material.iter().filter(|(_, material)| material.is_lesson()).count()
    }

    pub fn year_of(&self, date: Option<Date>) -> Option<YearId> {
        let year = date.map(|date| date.year);
        self.years.binary_search_by(|other| year.cmp(&other.year)).ok().map(YearId)
    }

    /// The course that a prerequisite names, by its folder or its title.
    pub fn course_named(&self, name: &str) -> Option<CourseId> {
        self.names.course(name)
    }

    pub fn person_named(&self, name: &crate::base::name::Name) -> Option<PersonId> {
        self.names.person(name)
    }

    pub fn topic_named(&self, name: &str) -> Option<TopicId> {
        let slug = crate::base::slug::of_name(name);
        self.topics.binary_search_by(|topic| topic.slug.cmp(&slug)).ok().map(TopicId)
    }
}

impl Index<MaterialId> for Archive {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.material[id]
    }
}

impl Index<RecordId> for Archive {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id]
    }
}
