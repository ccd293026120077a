//! The domain: courses, their runs and material, years, people and topics. No HTML and no I/O.

mod bundles;
mod courses;
mod covers;
mod editions;
mod makeup;
mod paths;
mod profiles;
mod totals;

mod indexes;
mod keys;
mod layout;
mod level;
mod material;
mod moves;
mod naming;
mod natural;
mod order;
mod outline;
mod pairs;
mod people;
mod recordings;
mod redirects;
mod roles;
mod timetable;
mod titles;
mod tree;
mod unread;

use std::{ops::Index, sync::Arc};

pub use bundles::Bundles;
pub use courses::Course;
pub use covers::Image;
pub use editions::{Edition, EditionKind, Editions};
use foldhash::HashMap;
pub use indexes::{Topic, Year};
pub use keys::record_with_key;
pub use level::Level;
pub use makeup::Makeup;
pub use material::{Material, MaterialId, MaterialKind};
pub use moves::Move;
pub use outline::{Entry, EntryId, Outline, Placement};
pub use pairs::Pairs;
pub use paths::{LearningPath, Step};
pub use people::Person;
pub use profiles::Profile;
pub use recordings::Recordings;
pub use totals::{Sum, Totals, days_of};
pub use tree::FileTree;

use crate::{
    base::{
        date::Date,
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, Problem, Report},
        file::Located,
        role::Role,
    },
    courses::{
        contents::{Contents, Credit},
        notes::PageSettings,
    },
    files::settings::Config,
    formats::bib::{Bibliography, Record, RecordId},
};

pub struct Archive {
    pub records: Arc<Bibliography>,
    pub material: FileTree,
    pub outline: Outline,
    pub pairs: Pairs,
    pub recordings: Recordings,
    pub bundles: Bundles,
    /// For each file of a named edition that an earlier version has too, the file there.
    pub originals: HashMap<MaterialId, MaterialId>,
    pub moves: Vec<Move>,
    /// The featured ones, then by weight, then the most recently taught first.
    pub courses: Vec<Course>,
    pub editions: Editions,
    /// The newest first, and the undated last.
    pub years: Vec<Year>,
    /// By family name.
    pub people: Vec<Person>,
    /// By slug.
    pub topics: Vec<Topic>,
    pub paths: Vec<LearningPath>,
    /// For each course.
    covers: Vec<Option<Image>>,
    /// For each course, the one that replaces it.
    successors: Vec<Option<CourseId>>,
    /// For each record, the courses that it is a run of.
    taught_in: Vec<Vec<CourseId>>,
    taught_from: HashMap<RecordId, Vec<EditionId>>,
    /// For each course, those that name it as a prerequisite.
    sequels: Vec<Vec<CourseId>>,
    /// For all material, the course that it belongs to.
    course_of: Vec<Option<CourseId>>,
    names: indexes::Names,
}

/// Declares the type that stands for a place in one of the archive's lists.
macro_rules! ids {
    ($($id:ident => $($list:ident).+: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Archive {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$($list).+[id.0]
            }
        }
    )*};
}

ids!(CourseId => courses: Course, EditionId => editions.all: Edition, YearId => years: Year, PersonId => people: Person, TopicId => topics: Topic);

impl Archive {
    pub fn new(contents: &Contents, config: &Config, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let records = Arc::clone(&contents.records.bibliography);
        let material = FileTree::new(contents);
        let ranks = order::Ranks::of_settings(&material, contents, diagnostics);
        let material = order::sorted(material, &ranks);
        let pairs = Pairs::find(&material);
        let courses = courses::gather(&material, contents, diagnostics);
        let folders = courses.iter().enumerate().flat_map(|(index, course)| {
            course.folders().map(move |folder| (folder, CourseId(index)))
        });
        let course_of = material.inherited(folders);
        let outline = Outline::new(&courses, contents, &material, &pairs, &ranks, diagnostics);
        let editions = Editions::find(editions::PartialArchive {
            contents,
            tree: &material,
            outline: &outline,
            courses: &courses,
            course_of: &course_of,
        });
        let dated = editions.all.iter().filter(|edition| edition.is_dated_folder());
        let bundled = courses
            .iter()
            .flat_map(Course::folders)
            .chain(dated.map(|edition| edition.folder));
        let bundles = Bundles::of(bundled, &material, &outline, contents);
        let originals = editions.originals(&material, contents);
        let moves = moves::gather(&courses, &material, contents, config, diagnostics);
        let mut taught_in = vec![Vec::new(); records.len()];
        for (index, course) in courses.iter().enumerate() {
            course
                .runs
                .iter()
                .for_each(|run| taught_in[run.index()].push(CourseId(index)));
        }
        let mut taught_from: HashMap<RecordId, Vec<EditionId>> = HashMap::default();
        for (id, edition) in editions
            .ids()
            .zip(&editions.all)
            .filter(|(_, edition)| edition.has_lessons)
        {
            edition
                .run
                .into_iter()
                .for_each(|run| taught_from.entry(run).or_default().push(id));
        }
        let (years, people, topics, paths, covers, successors, sequels, names) = Default::default();
        let mut archive = Self {
            recordings: Recordings::find(&material),
            records,
            material,
            outline,
            pairs,
            bundles,
            originals,
            moves,
            courses,
            editions,
            years,
            people,
            topics,
            paths,
            covers,
            successors,
            taught_in,
            taught_from,
            sequels,
            course_of,
            names,
        };
        indexes::fill(&mut archive, config, diagnostics);
        archive.paths = paths::gather(&archive, contents, diagnostics);
        archive.covers = covers::find(&archive, diagnostics);
        archive.successors = archive.find_successors(diagnostics);
        archive.sequels = archive.find_sequels();
        diagnostics.extend(
            archive
                .courses
                .iter()
                .filter_map(|course| archive.unread_warning(course.folder?, contents)),
        );
        archive
    }

    fn find_sequels(&self) -> Vec<Vec<CourseId>> {
        let mut sequels = vec![Vec::new(); self.courses.len()];
        for (id, course) in self.courses() {
            for earlier in course
                .front
                .course
                .prerequisites
                .iter()
                .filter_map(|name| self.course_named(name))
            {
                if earlier != id {
                    indexes::push_once(&mut sequels[earlier.0], id);
                }
            }
        }
        sequels
    }

    fn find_successors(&self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Option<CourseId>> {
        let successor = |(id, course): (CourseId, &Course)| {
            let Located { text, span } = course.front.course.superseded_by.as_ref()?;
            let found = self.course_named(text).filter(|other| *other != id).ok_or_else(|| {
                let message = format!("no other published course is named `{text}`");
                let names = self.courses.iter().map(|course| course.name.as_str());
                Diagnostic::warning(Problem::MissingCourse, message)
                    .at(span.clone())
                    .suggest(text, names)
            });
            found.report(diagnostics)
        };
        self.courses().map(successor).collect()
    }

    pub fn courses(&self) -> impl DoubleEndedIterator<Item = (CourseId, &Course)> {
        self.courses
            .iter()
            .enumerate()
            .map(|(index, course)| (CourseId(index), course))
    }

    pub fn successor_of(&self, course: CourseId) -> Option<CourseId> {
        self.successors[course.0]
    }

    pub fn cover_of(&self, course: CourseId) -> Option<&Image> {
        self.covers[course.0].as_ref()
    }

    pub fn makeup_of(&self, id: CourseId) -> &Makeup {
        let of_folder = || Some(Makeup::of(self.present_folder(&self[id])?, self));
        self[id].makeup.get_or_init(|| of_folder().unwrap_or_default())
    }

    /// The outline below a folder, with only the newest of each series of dated folders.
    pub fn present_entries(&self, folder: MaterialId) -> impl Iterator<Item = &Entry> {
        let is_outdated = move |id: MaterialId| {
            let within = [id].into_iter().chain(self.material.ancestors(id));
            within
                .take_while(|id| *id != folder)
                .any(|id| self.edition_at(id).is_some() && self.editions.newest(id).is_some())
        };
        self.outline
            .all_in(folder)
            .filter(move |entry| !entry.target.is_some_and(is_outdated))
    }

    /// The courses that build on this one.
    pub fn sequels_of(&self, course: CourseId) -> &[CourseId] {
        &self.sequels[course.0]
    }

    pub fn course_of(&self, id: MaterialId) -> Option<CourseId> {
        self.course_of[id.0]
    }

    pub fn is_course_folder(&self, id: MaterialId) -> bool {
        self.course_of(id)
            .is_some_and(|course| self[course].folder == Some(id))
    }

    /// The folder with a course's present lessons: its own, or else that of its newest edition.
    pub fn present_folder(&self, course: &Course) -> Option<MaterialId> {
        let newest = |folder: &MaterialId| self.editions.newest(*folder).unwrap_or(*folder);
        course.folder.or(course.editions.first().map(newest))
    }

    /// Of all courses as they are now.
    pub fn lesson_count(&self) -> usize {
        let folders = self.courses.iter().filter_map(|course| self.present_folder(course));
        folders.map(|folder| self.outline.lesson_count(folder)).sum()
    }

    /// The lesson to begin a course or an edition with. There is none if most lessons lie in a
    /// series of dated folders, as the reader has to choose one.
    pub fn start_of(&self, folder: MaterialId) -> Option<MaterialId> {
        let lessons = self
            .outline
            .all_in(folder)
            .filter(|entry| entry.is_lesson && !entry.is_leftover());
        let is_in_series = |id: &MaterialId| {
            let edition = self.editions.of(*id).map(|edition| &self[edition]);
            edition.is_some_and(|edition| edition.series.len() > 1)
                && self.editions.of(*id) != self.editions.of(folder)
        };
        let (dated, own): (Vec<_>, Vec<_>) =
            lessons.filter_map(|entry| entry.target).partition(is_in_series);
        own.first().copied().filter(|_| own.len() > dated.len())
    }

    /// Whether this lies in a named edition, and has a newer version. Indexes list only that one.
    pub fn is_archived_version(&self, id: MaterialId) -> bool {
        self[id].path.in_current_version().is_some() && self.editions.newest(id).is_some()
    }

    /// The notes and decks that the indexes of topics and people list, with their settings.
    fn indexed_pages(&self) -> impl Iterator<Item = (MaterialId, &PageSettings)> {
        let pages = self.material.iter().filter(|(id, material)| {
            material.may_have_page()
                && !self.is_course_folder(*id)
                && !self.is_archived_version(*id)
        });
        pages.filter_map(|(id, material)| Some((id, &material.front()?.page)))
    }

    /// The editions that were made for a run.
    pub fn editions_of_run(&self, run: RecordId) -> &[EditionId] {
        self.taught_from.get(&run).map_or(&[], Vec::as_slice)
    }

    /// Who made a course's or an edition's folder. An edition has its course's authors, unless it
    /// names its own, but no DOI or date of another version.
    pub fn credit_of(&self, folder: MaterialId, contents: &Contents) -> Credit {
        let Some(course) = self.course_of(folder).map(|course| &self[course]) else {
            return Credit::default();
        };
        if course.folder == Some(folder) {
            return course.credit.clone();
        }
        let path = &self[folder].path;
        let settings = contents.library.settings_of(path).next().cloned().unwrap_or_default();
        let date = self.edition_at(folder).and_then(|edition| self[edition].date());
        let own = courses::credit(&settings, contents.credits.citation_in(path));
        Credit { date, ..own }
            .or(Credit { authors: course.credit.authors.clone(), ..Credit::default() })
    }

    /// The heading of the material's page.
    pub fn title_of(&self, id: MaterialId) -> &str {
        &self.decided_title(id).value
    }

    pub fn decided_title(&self, id: MaterialId) -> &Decision<String> {
        self.outline
            .entry_of(id)
            .map_or(&self[id].title, |entry| &self.outline[entry].title)
    }

    pub fn role_of(&self, id: MaterialId) -> &Decision<Role> {
        self.outline
            .entry_of(id)
            .map_or(&self[id].role, |entry| &self.outline[entry].role)
    }

    /// The course's own summary, else its front page's, else the abstract of its last run that has
    /// one.
    pub fn summary_of<'a>(&'a self, course: &'a Course) -> Option<&'a str> {
        let of_note = || self[self.present_folder(course)?].note.as_ref()?.summary();
        course
            .front
            .page
            .summary
            .as_deref()
            .or_else(of_note)
            .or_else(|| self.latest_abstract(course))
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
        self.decided_date(id).map(|date| date.value)
    }

    pub fn decided_date(&self, id: MaterialId) -> Option<Decision<Date>> {
        let of_edition = self.editions.of(id).and_then(|edition| self[edition].date.clone());
        self[id]
            .setting(|page| page.date)
            .or(of_edition.map(|date| Decision { source: "its edition", ..date }))
            .or_else(|| {
                Some(
                    Origin::Guess.decides(self[self.course_of(id)?].date?, "its course's last run"),
                )
            })
    }

    /// The abstract of the last run that has one.
    pub fn latest_abstract(&self, course: &Course) -> Option<&str> {
        course
            .runs
            .iter()
            .rev()
            .find_map(|run| Some(self[*run].abstracts.first()?.text.plain()))
    }

    /// A course's own topics, then those of its runs, with repeats.
    pub fn topics_of<'a>(&'a self, course: &'a Course) -> impl Iterator<Item = &'a String> {
        course
            .front
            .page
            .topics
            .iter()
            .chain(course.runs.iter().flat_map(|run| &self[*run].topics))
    }

    /// The edition whose own folder this is.
    pub fn edition_at(&self, folder: MaterialId) -> Option<EditionId> {
        self.editions
            .of(folder)
            .filter(|edition| self[*edition].folder == folder)
    }

    pub fn year_of(&self, date: Option<Date>) -> Option<YearId> {
        let year = date.map(|date| date.year);
        self.years
            .binary_search_by(|other| year.cmp(&other.year))
            .ok()
            .map(YearId)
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
        self.topics
            .binary_search_by(|topic| topic.slug.cmp(&slug))
            .ok()
            .map(TopicId)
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
