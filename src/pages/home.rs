//! The home page, and the timeline of teaching.

use std::cmp::Reverse;

use super::{View, Viewer, course::Card, indexes::Counted, links::Link, note::NoteView, record::Work};
use crate::{
    archive::{CourseId, FileTree, MaterialKind, Year, YearId},
    notes::Note,
    routes::Page,
};

const MAX_COURSES: usize = 12;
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
        courses: Vec<Card<'a>>,
        has_more_courses: bool,
        /// The newest, on a site without courses.
        records: Vec<Work<'a>>,
        /// The most used.
        topics: Vec<Counted<'a>>,
        pages: Vec<Link<'a>>,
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

impl Viewer<'_> {
    pub fn home(self) -> View {
        let archive = &self.book.archive;
        let material = || archive.material.iter().map(|(_, material)| material);
        let totals = [
            ("courses", archive.courses.len(), Some(Page::Courses)),
            ("lessons", archive.outline.lesson_count(), None),
            ("sources", material().filter(|material| material.kind == MaterialKind::Source).count(), None),
            ("records", archive.records.len(), Some(Page::Records)),
            ("people", archive.people.len(), Some(Page::People)),
            ("api", self.book.linked.api.len(), Some(Page::Api)),
        ];
        let totals = totals.into_iter().filter(|(_, count, _)| *count > 0);
        let reading =
            archive.years.iter().filter(|_| archive.courses.is_empty()).flat_map(|year| year.reading.iter().rev());
        let mut topics = self.counted_topics();
        topics.sort_by_key(|topic| Reverse(topic.count));
        topics.truncate(MAX_TOPICS);
        let page = HomePage {
            note: self.note(FileTree::ROOT),
            totals: totals
                .map(|(of, count, page)| Total { of, count, href: page.map(|page| self.href(page)) })
                .collect(),
            timeline: self.timeline(),
            courses: (0..archive.courses.len().min(MAX_COURSES)).map(|index| self.card(CourseId(index))).collect(),
            has_more_courses: archive.courses.len() > MAX_COURSES,
            records: self.works(reading.take(MAX_RECORDS)),
            topics,
            pages: self.free_pages(FileTree::ROOT).collect(),
        };
        let note = archive[FileTree::ROOT].note.as_deref();
        let title = note.and_then(|note| note.title()).unwrap_or(self.site_title());
        let description = self.book.config.description.as_deref().or(note.and_then(Note::summary));
        View::new("home.html", title, page).described(description)
    }

    pub fn timeline(self) -> Timeline {
        let archive = &self.book.archive;
        let bar = |(index, year): (usize, &Year)| {
            let href = Some(self.href(Page::Year(YearId(index))));
            Some(Bar { year: year.year?, count: self.times_taught(year), href }).filter(|bar| bar.count > 0)
        };
        let mut years: Vec<Bar> = archive.years.iter().enumerate().rev().filter_map(bar).collect();
        let span = years.first().zip(years.last()).map(|(first, last)| first.year..last.year);
        for year in span.filter(|span| span.end.saturating_sub(span.start) < MAX_TIMELINE_YEARS).into_iter().flatten() {
            if let Err(place) = years.binary_search_by_key(&year, |bar| bar.year) {
                years.insert(place, Bar { year, count: 0, href: None });
            }
        }
        Timeline { most: years.iter().map(|bar| bar.count).max().unwrap_or_default(), years }
    }

    /// An edition that is tied to a run counts once.
    pub fn times_taught(self, year: &Year) -> usize {
        year.runs().count() + year.editions.iter().filter(|id| self.book.archive[**id].run.is_none()).count()
    }
}
