//! A course's own page.

use foldhash::HashSet;

use super::{
    View, Viewer,
    badges::without_badges,
    bundle::BundleView,
    card::Card,
    credit::{CourseCitation, LicenseView},
    editions::{EditionView, ListedEdition, VersionView},
    files::File,
    lessons::ListedLesson,
    links::LinkView,
    note::NoteView,
    record::{Run, Work},
    sidebar::Sidebar,
};
use crate::{
    archive::{
        catalog::{Course, CourseId, MaterialId},
        routes::{Page, Target},
    },
    base::path::{COURSES, SourcePath},
    formats::bib::{RecordId, doi_address},
};

/// A front page with more HTML than this would push the lessons off the first screens.
const MAX_OPENING_BYTES: usize = 1500;

views! {
    struct CoursePage<'a> {
        card: Card<'a>,
        /// The page of all its lessons.
        print: Option<String>,
        /// Whether the note stands below the lessons.
        is_note_long: bool,
        summary: Option<&'a str>,
        level: Option<&'a str>,
        license: Option<String>,
        licenses: Vec<LicenseView>,
        /// Unless they are just those that its front page names.
        authors: Vec<LinkView<'a>>,
        provider: Option<&'a str>,
        doi: Option<LinkView<'a>>,
        bundle: Option<BundleView>,
        citation: Option<CourseCitation>,
        is_draft: bool,
        prerequisites: Vec<LinkView<'a>>,
        /// The courses that name this one as a prerequisite.
        sequels: Vec<LinkView<'a>>,
        topics: Vec<LinkView<'a>>,
        /// The latest first.
        runs: Vec<Run<'a>>,
        note: Option<NoteView<'a>>,
        sidebar: Option<Sidebar<'a>>,
        lesson_count: usize,
        /// The lesson to begin with, unless the reader has to choose among dated folders.
        start: Option<LinkView<'a>>,
        lessons: Vec<ListedLesson<'a>>,
        editions: Vec<ListedEdition<'a>>,
        /// Where the course's own folder is an edition.
        edition: Option<EditionView<'a>>,
        newest: Option<LinkView<'a>>,
        versions: Vec<VersionView<'a>>,
        files: Vec<File<'a>>,
        /// What its other notes cite and its own does not.
        cited: Vec<Work<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn course(self, id: CourseId) -> View {
        let archive = &self.book.archive;
        let course = &archive[id];
        let (folder, front) = (archive.present_folder(course), &course.front);
        let material: Vec<MaterialId> = folder
            .into_iter()
            .flat_map(|folder| archive.material.subtree(folder))
            .collect();

        let prerequisite =
            |name: &'a String| match archive.course_named(name).filter(|other| *other != id) {
                Some(other) => self.course_link(other),
                None => self.link(name, None),
            };
        let note = course.folder.and_then(|folder| self.front_note(folder));
        let lessons = folder.map(|folder| self.lessons(folder)).unwrap_or_default();
        let is_long = |note: &NoteView| note.html.as_str().len() > MAX_OPENING_BYTES;
        let is_note_long = !lessons.is_empty() && note.as_ref().is_some_and(is_long);
        let (credit, licenses) = (&course.credit, self.book.licenses_in(id));
        let of_note =
            folder.and_then(|folder| Some(&archive[folder].note.as_ref()?.front.page.authors));
        let page = CoursePage {
            card: self.card(id),
            print: self.href_to(Target::Page(Page::Print(id))),
            is_note_long,
            summary: if note.is_some() && !is_note_long {
                front.page.summary.as_deref()
            } else {
                archive.summary_of(course)
            },
            level: front.course.level.as_deref(),
            license: self.license(&licenses),
            licenses: self.licenses(&licenses),
            authors: if of_note == Some(&credit.authors) {
                Vec::new()
            } else {
                self.person_links(&credit.authors)
            },
            provider: front.course.provider.as_deref(),
            doi: credit
                .doi
                .as_ref()
                .map(|doi| LinkView { title: doi.into(), href: doi_address(doi) }),
            bundle: folder.and_then(|folder| self.bundle(folder)),
            citation: self.course_citation(id),
            is_draft: self
                .book
                .contents
                .selection
                .rules
                .is_marked_as_draft(&SourcePath::new(COURSES).child(&course.name)),
            prerequisites: front.course.prerequisites.iter().map(prerequisite).collect(),
            sequels: archive
                .sequels_of(id)
                .iter()
                .map(|sequel| self.course_link(*sequel))
                .collect(),
            topics: self.course_topics(course).map(|name| self.topic_link(name)).collect(),
            runs: course.runs.iter().rev().map(|run| self.run(*run)).collect(),
            note,
            sidebar: folder.and_then(|folder| self.sidebar(folder)),
            lesson_count: folder.map_or(0, |folder| self.lesson_count(folder)),
            start: folder.and_then(|folder| self.start(folder)),
            lessons,
            editions: self.editions_of(id),
            edition: course.folder.and_then(|folder| self.edition(folder)),
            newest: course.folder.and_then(|folder| self.newest(folder)),
            versions: course.folder.map(|folder| self.versions(folder)).unwrap_or_default(),
            files: folder.map(|folder| self.files(folder)).unwrap_or_default(),
            cited: self.works(self.cited_below(&material)),
        };
        View::new("course.html", &course.title.value, page)
            .below("courses")
            .described(archive.summary_of(course))
    }

    pub fn front_note(self, folder: MaterialId) -> Option<NoteView<'a>> {
        let mut note = self.note(folder)?;
        note.html = without_badges(note.html);
        Some(note)
    }

    /// Its own and those of its runs, each once.
    pub fn course_topics(self, course: &'a Course) -> impl Iterator<Item = &'a str> {
        let archive = &self.book.archive;
        let mut seen = HashSet::default();
        archive
            .topics_of(course)
            .map(String::as_str)
            .filter(move |name| seen.insert(archive.topic_named(name)))
    }

    /// In the order of their first citation, less those in the reference list of the folder's own
    /// note.
    fn cited_below(self, material: &[MaterialId]) -> Vec<&'a RecordId> {
        let cited = |id: &MaterialId| {
            let body = self.book.linked.body(*id);
            body.into_iter()
                .flat_map(|body| &body.references)
                .map(|(record, _)| record)
        };
        let mut seen: HashSet<&RecordId> = material.iter().take(1).flat_map(cited).collect();
        material
            .iter()
            .flat_map(cited)
            .filter(|record| seen.insert(record))
            .collect()
    }
}
