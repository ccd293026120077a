//! Dates in the many ways that they are written. What a text does not say is left out, never made
//! up.

pub mod month;
mod reading;

use std::fmt;

pub use reading::{DateReading, Doubt};

/// Ordered by the calendar, with a year before its months and a month before its days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: i16,
    /// From 1.
    pub month: Option<u8>,
    /// A day that the month has.
    pub day: Option<u8>,
}

/// `2022`, `2022-10` or `2022-10-26`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day]
            .into_iter()
            .flatten()
            .try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl Date {
    /// The date, or the start of the range, that `text` gives in any of the forms that records may
    /// use.
    pub fn parse(text: &str) -> Option<Self> {
        Period::parse(text).map(|period| period.first)
    }

    /// The same in the calendar, if it is known to the day and has a year of four digits.
    pub fn exact(self) -> Option<jiff::civil::Date> {
        let [month, day] = [self.month?, self.day?].map(u8::cast_signed);
        jiff::civil::Date::new(self.year, month, day)
            .ok()
            .filter(|_| self.year > 0)
    }
}

/// A date, or a range of dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: Date,
    /// Later than `first`.
    pub last: Option<Date>,
}

impl Period {
    pub fn parse(text: &str) -> Option<Self> {
        DateReading::of_date(text).period()
    }

    pub fn touches(self, year: i16) -> bool {
        (self.first.year..=self.last.unwrap_or(self.first).year).contains(&year)
    }
}
