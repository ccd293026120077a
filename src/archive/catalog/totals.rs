//! What some runs add up to, as an annual report gives it.

use std::collections::BTreeSet;

use super::Archive;
use crate::formats::bib::{Record, RecordId};

/// A longer run, such as a term's lectures, does not tell on which of its days it met.
const MAX_DAYS: u64 = 14;

/// A cancelled run adds nothing.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub runs: u64,
    pub days: Sum,
    pub instructors: u64,
    pub participants: Sum,
}

/// Of a figure that only some runs have.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub total: u64,
    /// How many runs it covers.
    pub runs: u64,
}

impl Archive {
    pub fn totals_of<'a>(&self, runs: impl IntoIterator<Item = &'a RecordId>) -> Totals {
        let (mut totals, mut instructors) = (Totals::default(), BTreeSet::new());
        for run in runs
            .into_iter()
            .map(|run| &self[*run])
            .filter(|run| !run.is_cancelled)
        {
            totals.runs += 1;
            totals.days.add(days_of(run));
            totals.participants.add(run.participants.map(u64::from));
            let people = run.people().names.iter().filter(|name| !name.is_organisation);
            instructors.extend(people.filter_map(|name| self.person_named(name)));
        }
        Totals { instructors: instructors.len() as u64, ..totals }
    }
}

impl Sum {
    fn add(&mut self, figure: Option<u64>) {
        self.total += figure.unwrap_or_default();
        self.runs += u64::from(figure.is_some());
    }
}

/// The days of the calendar from a run's first to its last.
pub fn days_of(run: &Record) -> Option<u64> {
    let first = run.first_day_held()?;
    let between = run.last_day_held().unwrap_or(first).exact()? - first.exact()?;
    u64::try_from(between.get_days() + 1)
        .ok()
        .filter(|days| *days <= MAX_DAYS)
}
