//! The home page.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    View, Viewer,
    card::Card,
    cover::CoverView,
    figures::{Figure, Measure, Timeline},
    links::{Counted, LinkView},
    note::NoteView,
    paths::PathCard,
    record::{Run, Work},
};
use crate::{
    archive::{
        catalog::{CourseId, FileTree, Level},
        routes::Page,
    },
    courses::notes::Note,
};

const MAX_COURSES: usize = 12;
/// Where there are several levels.
const MAX_COURSES_OF_LEVEL: usize = 8;
/// The build has no clock, so the page holds the latest runs, and a script keeps those that are
/// still to come.
const MAX_RUNS: usize = 100;
const MAX_TOPICS: usize = 24;
const MAX_RECORDS: usize = 8;

views! {
    struct HomePage<'a> {
        note: Option<NoteView<'a>>,
        /// A pattern, made from the site's title.
        cover: CoverView,
        /// How much the archive holds of each thing that it has any of.
        totals: Vec<Figure>,
        timeline: Timeline,
        /// The latest, in the order of the calendar.
        runs: Vec<Run<'a>>,
        featured: Vec<Card<'a>>,
        paths: Vec<PathCard<'a>>,
        /// The other courses, from the first level to the last.
        levels: Vec<LevelView<'a>>,
        courses: Vec<Card<'a>>,
        has_more_courses: bool,
        /// The newest, on a site without courses.
        records: Vec<Work<'a>>,
        /// The most used.
        topics: Vec<Counted<'a>>,
        pages: Vec<LinkView<'a>>,
    }

    struct LevelView<'a> {
        /// `None` for the courses that state no level.
        name: Option<&'a str>,
        courses: Vec<Card<'a>>,
        /// The index, filtered by this level, if some courses are left out.
        more: Option<String>,
    }
}

impl<'a> Viewer<'a> {
    pub fn home(self) -> View {
        let archive = &self.book.archive;
        let reading = archive.years.iter().flat_map(|year| year.reading.iter().rev());
        let mut topics = self.counted_topics();
        topics.sort_by_key(|topic| Reverse(topic.count));
        topics.truncate(MAX_TOPICS);
        let all = || archive.courses().map(|(id, _)| id);
        let (featured, others): (Vec<_>, Vec<_>) = all().partition(|id| archive[*id].is_featured());
        let page = HomePage {
            note: self.note(FileTree::ROOT),
            cover: self.cover(None, self.site_title()),
            totals: self.totals(),
            timeline: self.chart(Measure::Runs),
            runs: self.latest_runs(),
            featured: self.cards(featured),
            paths: self.path_cards(),
            levels: self.levels(others),
            courses: self.cards(all().take(MAX_COURSES)),
            has_more_courses: archive.courses.len() > MAX_COURSES,
            records: self.works(reading.take(if archive.courses.is_empty() {
                MAX_RECORDS
            } else {
                0
            })),
            topics,
            pages: self.free_pages(FileTree::ROOT).collect(),
        };
        let note = archive[FileTree::ROOT].note.as_deref();
        let title = note.and_then(|note| note.title()).unwrap_or(self.site_title());
        let description = self
            .book
            .config
            .description
            .as_deref()
            .or(note.and_then(Note::summary));
        View::new("home.html", title, page).described(description)
    }

    fn totals(self) -> Vec<Figure> {
        let archive = &self.book.archive;
        let teaching = archive.totals_of(archive.years.iter().flat_map(|year| &year.teaching));
        let lessons: usize = archive.courses().map(|(id, _)| archive.makeup_of(id).lessons).sum();
        let works: usize = archive.years.iter().map(|year| year.reading.len()).sum();
        let totals = [
            ("courses", archive.courses.len() as u64, Some(Page::Courses)),
            ("lessons", lessons as u64, None),
            ("runs", teaching.runs, Some(Page::Years)),
            ("instructors", teaching.instructors, Some(Page::People)),
            ("participants", teaching.participants.total, Some(Page::Years)),
            ("reading", works as u64, Some(Page::Records)),
        ];
        let figure = |(of, count, page): (&'static str, u64, Option<Page>)| Figure {
            of,
            count,
            href: page.map(|page| self.href(page)),
            basis: None,
        };
        totals
            .into_iter()
            .map(figure)
            .filter(|figure| figure.count > 0)
            .collect()
    }

    fn latest_runs(self) -> Vec<Run<'a>> {
        let dated = self.book.archive.years.iter().filter(|year| year.year.is_some());
        let latest = dated.flat_map(|year| year.teaching.iter().rev()).take(MAX_RUNS);
        let mut runs: Vec<Run> = latest.map(|run| self.run(*run)).collect();
        runs.reverse();
        runs
    }

    fn levels(self, mut courses: Vec<CourseId>) -> Vec<LevelView<'a>> {
        let archive = &self.book.archive;
        let has_lessons = |id: CourseId| {
            let folder = archive.present_folder(&archive[id]);
            folder.is_some_and(|folder| self.lesson_count(folder) > 0)
        };
        courses.sort_by_cached_key(|id| (archive.successor_of(*id).is_some(), !has_lessons(*id)));
        let mut groups: BTreeMap<Level, Vec<CourseId>> = BTreeMap::new();
        for id in courses {
            groups.entry(Level::of(&archive[id])).or_default().push(id);
        }
        let most = if groups.len() == 1 { MAX_COURSES } else { MAX_COURSES_OF_LEVEL };
        let view = |(level, courses): (Level, Vec<CourseId>)| {
            let query = level.slug().map(|slug| format!("?level={slug}")).unwrap_or_default();
            LevelView {
                name: archive[courses[0]].front.course.level.as_deref(),
                more: (courses.len() > most).then(|| self.href(Page::Courses) + &query),
                courses: self.cards(courses.into_iter().take(most)),
            }
        };
        groups.into_iter().map(view).collect()
    }
}
