//! Dates in the theme's words. What a date does not say is left out.

use super::{Viewer, theme::Words};
use crate::base::date::Date;

pub const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

views! {
    pub struct When {
        pub text: String,
        /// The first day, as `2022-10-26`, `2022-10` or `2022`.
        iso: String,
    }
}

impl Viewer<'_> {
    pub fn when(self, first: Date, last: Option<Date>) -> When {
        let text = match last.filter(|last| *last != first) {
            None => single(self.words, first),
            Some(last) => range(self.words, first, last),
        };
        When { text, iso: first.to_string() }
    }
}

pub fn year_of(date: Date) -> Date {
    Date { month: None, day: None, ..date }
}

fn single(words: &Words, date: Date) -> String {
    let key = match date {
        Date { month: None, .. } => "year",
        Date { day: None, .. } => "month",
        _ => "day",
    };
    fill(words, key, date, date)
}

/// A month or year that both dates share is written once: "3–5 May 2024".
fn range(words: &Words, first: Date, last: Date) -> String {
    let parts = |date: Date| date.month.map(|_| date.day.is_some());
    let key = match (first.year == last.year, parts(first), parts(last)) {
        (true, Some(true), Some(true)) if first.month == last.month => "days",
        (true, Some(true), Some(true)) => "days_of_two_months",
        (true, Some(false), Some(false)) => "months",
        (_, None, None) => "years",
        _ => "range",
    };
    fill(words, key, first, last)
}

fn fill(words: &Words, key: &str, first: Date, last: Date) -> String {
    let month = |date: Date| {
        Some(words.get("month", MONTHS.get(usize::from(date.month?).checked_sub(1)?)?))
    };
    let mut pieces = words.get("date", key).split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
        let (date, part) = name.strip_prefix("last_").map_or((first, name), |part| (last, part));
        match part {
            "day" => text.extend(date.day.map(|day| day.to_string())),
            "month" => text.extend(month(date)),
            "year" => text += &date.year.to_string(),
            "date" if key == "range" => text += &single(words, date),
            _ => text += name,
        }
        text += rest;
    }
    text
}
