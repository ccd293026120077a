//! A course in a list.

use std::collections::BTreeSet;

use super::{
    Viewer,
    cover::CoverView,
    dates::{self, When},
    links::LinkView,
    shortened,
};
use crate::archive::{catalog::CourseId, routes::Page};

const MAX_TOPICS: usize = 4;
const MAX_FIRST_LESSONS: usize = 5;

views! {
    pub struct Card<'a> {
        title: &'a str,
        href: String,
        cover: CoverView,
        summary: Option<String>,
        /// The titles that its outline starts with, which can stand in for a summary.
        first_lessons: Vec<&'a str>,
        provider: Option<&'a str>,
        level: Option<&'a str>,
        /// The first year in which it was taught and the last, if they are known.
        years: Option<When>,
        runs: usize,
        lessons: usize,
        slides: usize,
        exercises: usize,
        languages: Vec<&'static str>,
        models: Vec<&'static str>,
        topics: Vec<&'a str>,
        successor: Option<LinkView<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn card(self, id: CourseId) -> Card<'a> {
        let archive = &self.book.archive;
        let (course, makeup) = (&archive[id], archive.makeup_of(id));
        let folder = archive.present_folder(course);
        let entries = folder.into_iter().flat_map(|folder| archive.outline.all_in(folder));
        let lessons = entries.filter(|entry| entry.is_lesson).take(MAX_FIRST_LESSONS);
        Card {
            first_lessons: lessons.map(|entry| entry.title.value.as_str()).collect(),
            title: &course.title.value,
            href: self.href(Page::Course(id)),
            cover: self.course_cover(id),
            summary: archive.summary_of(course).map(shortened),
            provider: course.front.course.provider.as_deref(),
            level: course.front.course.level.as_deref(),
            years: self.years_taught(id),
            runs: course.held(&archive.records).count(),
            lessons: makeup.lessons,
            slides: makeup.slides,
            exercises: makeup.exercises,
            languages: makeup.languages.clone(),
            models: makeup.models.clone(),
            topics: self.course_topics(course).take(MAX_TOPICS).collect(),
            successor: self.successor(id),
        }
    }

    pub fn cards(self, ids: impl IntoIterator<Item = CourseId>) -> Vec<Card<'a>> {
        ids.into_iter().map(|id| self.card(id)).collect()
    }

    pub fn successor(self, course: CourseId) -> Option<LinkView<'a>> {
        self.book.archive.successor_of(course).map(|id| self.course_link(id))
    }

    fn years_taught(self, id: CourseId) -> Option<When> {
        let (archive, course) = (&self.book.archive, &self.book.archive[id]);
        let entries = course.folders().flat_map(|folder| archive.outline.all_in(folder));
        let editions =
            entries.filter_map(|entry| Some(&archive[archive.editions.of(entry.target?)?]));
        let of_editions = editions
            .filter(|it| it.has_lessons)
            .filter_map(|edition| edition.date());
        let of_runs = course.held(&archive.records).filter_map(|run| run.first_day_held());
        let years: BTreeSet<_> = of_runs.chain(of_editions).map(dates::year_of).collect();
        years.first().map(|first| self.when(*first, years.last().copied()))
    }
}
