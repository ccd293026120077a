//! A year as an annual report, and all years side by side.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::{
    View, Viewer,
    card::Card,
    dates::MONTHS,
    editions::ListedEdition,
    figures::{Figure, Measure, Timeline},
    links::LinkView,
    note::NoteView,
    record::{Run, Work},
};
use crate::{
    archive::{
        catalog::{CourseId, Year, YearId},
        routes::{Export, Target},
    },
    base::date::Date,
    formats::bib::RecordId,
};

const MAX_COURSES_OF_YEAR: usize = 6;

views! {
    struct YearsPage<'a> {
        /// Of all years together.
        totals: Vec<Figure>,
        timeline: Timeline,
        /// One for each total, the first of which is the timeline.
        charts: Vec<Timeline>,
        /// The address of `runs.csv`.
        table: Option<String>,
        years: Vec<YearRow<'a>>,
    }

    struct YearRow<'a> {
        link: LinkView<'a>,
        summary: Option<String>,
        totals: Vec<Figure>,
        teaching: usize,
        editions: usize,
        reading: usize,
        /// Some of those that were taught.
        courses: Vec<LinkView<'a>>,
        /// How many are left out.
        more_courses: usize,
    }

    struct YearPage<'a> {
        note: Option<NoteView<'a>>,
        totals: Vec<Figure>,
        months: Vec<&'a str>,
        /// The courses that have a run whose month is known, from the earliest.
        calendar: Vec<CalendarRow<'a>>,
        /// The courses that were first taught in it.
        debuts: Vec<Card<'a>>,
        teaching: Vec<Run<'a>>,
        editions: Vec<ListedEdition<'a>>,
        reading: Vec<Work<'a>>,
        table: Option<String>,
        previous: Option<LinkView<'a>>,
        next: Option<LinkView<'a>>,
    }

    struct CalendarRow<'a> {
        course: LinkView<'a>,
        runs: Vec<Stretch>,
    }

    /// A run's part of the year, in percent.
    struct Stretch {
        start: f64,
        length: f64,
        when: String,
        is_cancelled: bool,
    }
}

impl<'a> Viewer<'a> {
    pub fn years(self) -> View {
        let years = &self.book.archive.years;
        let charts = Measure::ALL.into_iter().map(|measure| self.chart(measure));
        let page = YearsPage {
            totals: self.figures(years.iter().flat_map(|year| &year.teaching)),
            timeline: self.chart(Measure::Runs),
            charts: charts.filter(|chart| chart.most > 0).collect(),
            table: self.href_to(Target::Export(Export::Runs)),
            years: (0..years.len()).map(|index| self.year_row(YearId(index))).collect(),
        };
        self.index("years.html", "years", page)
    }

    pub fn year(self, id: YearId) -> View {
        let (archive, year) = (&self.book.archive, &self.book.archive[id]);
        let neighbour =
            |index: usize| archive.years.get(index).map(|_| self.year_link(YearId(index)));
        let page = YearPage {
            note: year.note.and_then(|note| self.note(note)),
            totals: self.figures(&year.teaching),
            months: MONTHS.iter().map(|key| self.words.get("month", key)).collect(),
            calendar: self.calendar(year),
            debuts: self.cards(year.debuts.iter().copied()),
            teaching: year.runs().map(|run| self.run(*run)).collect(),
            editions: year.editions.iter().map(|id| self.listed_edition(*id)).collect(),
            reading: self.works(&year.reading),
            table: self.href_to(Target::Export(Export::Runs)),
            previous: neighbour(id.0 + 1),
            next: id.0.checked_sub(1).and_then(neighbour),
        };
        let title =
            match (self.year_title(id), year.note.and_then(|note| archive[note].own_title())) {
                (number, Some(own)) if !own.contains(&number) => format!("{number}: {own}"),
                (number, own) => own.map_or(number, str::to_owned),
            };
        let summary = year.note.and_then(|note| archive[note].summary());
        View::new("year.html", &title, page).below("years").described(summary)
    }

    fn year_row(self, id: YearId) -> YearRow<'a> {
        let (archive, year) = (&self.book.archive, &self.book.archive[id]);
        let held = || year.runs().filter(|run| !archive[**run].is_cancelled);
        let of_runs = held().flat_map(|run| archive.courses_of(*run)).copied();
        let of_editions = year
            .editions
            .iter()
            .filter_map(|id| archive.course_of(archive[*id].folder));
        let courses: BTreeSet<_> = of_runs.chain(of_editions).collect();
        YearRow {
            link: self.year_link(id),
            summary: year
                .note
                .and_then(|note| archive[note].summary())
                .map(super::shortened),
            totals: self.figures(&year.teaching),
            teaching: held().count(),
            editions: year.editions.len(),
            reading: year.reading.len(),
            more_courses: courses.len().saturating_sub(MAX_COURSES_OF_YEAR),
            courses: courses
                .iter()
                .take(MAX_COURSES_OF_YEAR)
                .map(|id| self.course_link(*id))
                .collect(),
        }
    }

    fn calendar(self, year: &Year) -> Vec<CalendarRow<'a>> {
        let mut rows: IndexMap<CourseId, Vec<Stretch>> = IndexMap::new();
        for &run in year.runs() {
            for &course in self.book.archive.courses_of(run) {
                if let Some(stretch) = year.year.and_then(|year| self.stretch(run, year)) {
                    rows.entry(course).or_default().push(stretch);
                }
            }
        }
        let row = |(id, runs)| CalendarRow { course: self.course_link(id), runs };
        rows.into_iter().map(row).collect()
    }

    fn stretch(self, id: RecordId, year: i16) -> Option<Stretch> {
        let run = &self.book.archive[id];
        let (first, last) = (run.first_day_held()?, run.last_day_held());
        let start = percent_of(year, first, 0)?;
        let end = percent_of(year, last.unwrap_or(first), 31)?;
        let when = self.when(first, last).text;
        Some(Stretch { start, length: end - start, when, is_cancelled: run.is_cancelled })
    }
}

/// How much of a year is over at a date, to a quarter of a percent. All months count alike.
fn percent_of(year: i16, date: Date, default_day: u8) -> Option<f64> {
    let day = f64::from(date.day.unwrap_or(default_day));
    let months = f64::from(date.year - year) * 12.0 + f64::from(date.month? - 1) + day / 31.0;
    Some((months.clamp(0.0, 12.0) / 12.0 * 400.0).round() / 4.0)
}
