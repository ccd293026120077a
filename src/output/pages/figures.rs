//! The totals of teaching, as figures and as charts over the years.

use super::Viewer;
use crate::{
    archive::{
        catalog::{Sum, Totals, Year, YearId},
        routes::Page,
    },
    formats::bib::RecordId,
};

/// A longer timeline leaves out the years without teaching.
const MAX_TIMELINE_YEARS: i16 = 40;

#[derive(Clone, Copy)]
pub enum Measure {
    Runs,
    Days,
    Instructors,
    Participants,
}

views! {
    #[derive(Default)]
    pub struct Figure {
        /// The key of its words under `one` and `many`.
        pub of: &'static str,
        pub count: u64,
        pub href: Option<String>,
        /// Says how many runs it covers, unless that is all.
        pub basis: Option<String>,
    }

    pub struct Timeline {
        of: &'static str,
        /// From the oldest.
        years: Vec<Bar>,
        /// The count of the busiest year.
        pub most: u64,
    }

    struct Bar {
        year: i16,
        count: u64,
        href: Option<String>,
    }
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Runs, Self::Days, Self::Instructors, Self::Participants];

    fn key(self) -> &'static str {
        match self {
            Self::Runs => "runs",
            Self::Days => "days",
            Self::Instructors => "instructors",
            Self::Participants => "participants",
        }
    }

    fn of(self, totals: Totals) -> Sum {
        match self {
            Self::Runs => Sum { total: totals.runs, runs: totals.runs },
            Self::Days => totals.days,
            Self::Instructors => Sum { total: totals.instructors, runs: totals.runs },
            Self::Participants => totals.participants,
        }
    }
}

impl<'a> Viewer<'a> {
    /// Those that are not zero.
    pub fn figures(self, runs: impl IntoIterator<Item = &'a RecordId>) -> Vec<Figure> {
        let totals = self.book.archive.totals_of(runs);
        let figure = |measure: Measure| {
            let Sum { total, runs } = measure.of(totals);
            let basis = (runs < totals.runs).then(|| {
                let text = self.words.get("year", "basis").replace("{n}", &runs.to_string());
                text.replace("{total}", &totals.runs.to_string())
            });
            Figure { of: measure.key(), count: total, href: None, basis }
        };
        Measure::ALL
            .into_iter()
            .map(figure)
            .filter(|figure| figure.count > 0)
            .collect()
    }

    /// A run counts in the year in which it began. All charts cover the same years.
    pub fn chart(self, measure: Measure) -> Timeline {
        let archive = &self.book.archive;
        let bar = |(index, year): (usize, &Year)| {
            let count = measure.of(archive.totals_of(&year.teaching)).total;
            let href = Some(self.href(Page::Year(YearId(index))));
            Some(Bar { year: year.year?, count, href }).filter(|_| year.runs().next().is_some())
        };
        let mut years: Vec<Bar> = archive.years.iter().enumerate().rev().filter_map(bar).collect();
        if let (Some(first), Some(last)) = (years.first(), years.last())
            && last.year.saturating_sub(first.year) < MAX_TIMELINE_YEARS
        {
            for year in first.year..last.year {
                if let Err(place) = years.binary_search_by_key(&year, |bar| bar.year) {
                    years.insert(place, Bar { year, count: 0, href: None });
                }
            }
        }
        let most = years.iter().map(|bar| bar.count).max().unwrap_or_default();
        Timeline { of: measure.key(), years, most }
    }
}
