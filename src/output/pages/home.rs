//! The home page, and the timeline of teaching.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    View, Viewer,
    course::Card,
    indexes::Counted,
    links::LinkView,
    note::NoteView,
    record::{Run, Work},
};
use crate::{
    archive::{
        catalog::{CourseId, FileTree, Level, MaterialKind, Year, YearId},
        routes::Page,
    },
    courses::notes::Note,
};

const MAX_COURSES: usize = 12;
/// Where there are several levels.
const MAX_COURSES_OF_LEVEL: usize = 6;
/// The build has no clock, so the page holds the latest runs, and a script keeps those that are
/// still to come.
const MAX_RUNS: usize = 100;
const MAX_TOPICS: usize = 24;
const MAX_RECORDS: usize = 8;
/// A longer timeline leaves out the years without teaching.
const MAX_TIMELINE_YEARS: i16 = 40;

views! {
    struct HomePage<'a> {
        note: Option<NoteView<'a>>,
        /// How much the archive holds of each thing that it has any of.
        totals: Vec<Total>,
        timeline: Timeline,
        /// The latest, in the order of the calendar.
        runs: Vec<Run<'a>>,
        /// The courses that have lessons, or all if none has, from the first level to the last.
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

    struct Total {
        of: &'static str,
        count: usize,
        href: Option<String>,
    }

    pub struct Timeline {
        /// From the oldest.
        years: Vec<Bar>,
        /// The count of the busiest year.
        most: usize,
    }

    struct Bar {
        year: i16,
        count: usize,
        href: Option<String>,
    }
}

impl<'a> Viewer<'a> {
    pub fn home(self) -> View {
        let archive = &self.book.archive;
        let material = || archive.material.iter().map(|(_, material)| material);
        let totals = [
            ("courses", archive.courses.len(), Some(Page::Courses)),
            ("lessons", archive.lesson_count(), None),
            (
                "sources",
                material()
                    .filter(|material| material.kind == MaterialKind::Source)
                    .count(),
                None,
            ),
            ("records", archive.records.len(), Some(Page::Records)),
            ("people", archive.people.len(), Some(Page::People)),
            ("api", self.book.linked.api.len(), Some(Page::Api)),
        ];
        let totals = totals.into_iter().filter(|(_, count, _)| *count > 0);
        let reading = archive
            .years
            .iter()
            .filter(|_| archive.courses.is_empty())
            .flat_map(|year| year.reading.iter().rev());
        let mut topics = self.counted_topics();
        topics.sort_by_key(|topic| Reverse(topic.count));
        topics.truncate(MAX_TOPICS);
        let page = HomePage {
            note: self.note(FileTree::ROOT),
            totals: totals
                .map(|(of, count, page)| Total {
                    of,
                    count,
                    href: page.map(|page| self.href(page)),
                })
                .collect(),
            timeline: self.timeline(),
            runs: self.latest_runs(),
            levels: self.levels(),
            courses: (0..archive.courses.len().min(MAX_COURSES))
                .map(|index| self.card(CourseId(index)))
                .collect(),
            has_more_courses: archive.courses.len() > MAX_COURSES,
            records: self.works(reading.take(MAX_RECORDS)),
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

    fn latest_runs(self) -> Vec<Run<'a>> {
        let dated = self.book.archive.years.iter().filter(|year| year.year.is_some());
        let latest = dated.flat_map(|year| year.teaching.iter().rev()).take(MAX_RUNS);
        let mut runs: Vec<Run> = latest.map(|run| self.run(*run)).collect();
        runs.reverse();
        runs
    }

    fn levels(self) -> Vec<LevelView<'a>> {
        let archive = &self.book.archive;
        let all = (0..archive.courses.len()).map(CourseId);
        let has_lessons = |id: &CourseId| {
            archive
                .present_folder(&archive[*id])
                .is_some_and(|folder| self.lesson_count(folder) > 0)
        };
        let mut shown: Vec<CourseId> = all.clone().filter(has_lessons).collect();
        if shown.is_empty() {
            shown.extend(all);
        }
        let mut groups: BTreeMap<Level, Vec<CourseId>> = BTreeMap::new();
        for id in shown {
            groups.entry(Level::of(&archive[id])).or_default().push(id);
        }
        let most = if groups.len() == 1 { MAX_COURSES } else { MAX_COURSES_OF_LEVEL };
        let view = |(level, courses): (Level, Vec<CourseId>)| {
            let query = level.slug().map(|slug| format!("?level={slug}")).unwrap_or_default();
            LevelView {
                name: archive[courses[0]].front.course.level.as_deref(),
                courses: courses.iter().take(most).map(|id| self.card(*id)).collect(),
                more: (courses.len() > most).then(|| self.href(Page::Courses) + &query),
            }
        };
        groups.into_iter().map(view).collect()
    }

    pub fn timeline(self) -> Timeline {
        let archive = &self.book.archive;
        let bar = |(index, year): (usize, &Year)| {
            let href = Some(self.href(Page::Year(YearId(index))));
            Some(Bar { year: year.year?, count: year.runs().count(), href })
                .filter(|bar| bar.count > 0)
        };
        let mut years: Vec<Bar> = archive.years.iter().enumerate().rev().filter_map(bar).collect();
        let span = years
            .first()
            .zip(years.last())
            .map(|(first, last)| first.year..last.year);
        for year in span
            .filter(|span| span.end.saturating_sub(span.start) < MAX_TIMELINE_YEARS)
            .into_iter()
            .flatten()
        {
            if let Err(place) = years.binary_search_by_key(&year, |bar| bar.year) {
                years.insert(place, Bar { year, count: 0, href: None });
            }
        }
        Timeline { most: years.iter().map(|bar| bar.count).max().unwrap_or_default(), years }
    }
}
