//! The date fields of an entry.

use super::entry::{BibEntry, Field};
use crate::base::{
    date::{DateReading, Doubt, Period, month},
    diagnostic::Diagnostic,
};

/// Reads a field such as `eventdate`.
pub fn of_field(
    entry: &BibEntry,
    name: &'static str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Period> {
    let field = entry.get(name)?;
    checked(&DateReading::of_date(field.text().plain()), entry, field, diagnostics)
}

/// Reads `date`, `year`, `month` and `day` together.
pub fn of_entry(entry: &BibEntry, diagnostics: &mut Vec<Diagnostic>) -> Option<Period> {
    let date = of_field(entry, "date", diagnostics);
    let year = of_field(entry, "year", diagnostics);
    let period = match (date, year) {
        (Some(date), Some(year)) if !date.touches(year.first.year) => {
            // join2 gives the day of the conference as the `date` of a paper that came out later.
            if entry.get("typ").is_some() {
                return Some(year);
            }
            let fault =
                format!("disagrees with its `date`, so it is filed under {}", date.first.year);
            diagnostics.extend(entry.get("year").map(|field| entry.warning(field, &fault)));
            date
        }
        _ => date.or(year)?,
    };
    let Some(field) = entry.get("month").filter(|_| period.first.month.is_none()) else {
        return Some(period);
    };

    let day = entry.get("day").map(|day| day.text().into_plain());
    checked(
        &DateReading::of_parts(period.first.year, field.text().plain(), day.as_deref()),
        entry,
        field,
        diagnostics,
    )
}

/// The period, with a warning for whatever had to be guessed or left out.
fn checked(
    reading: &DateReading,
    entry: &BibEntry,
    field: &Field,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Period> {
    if let Some(doubt) = reading.doubt() {
        let fault = match doubt {
            Doubt::NoYear => "holds no year, so it gives no date".into(),
            Doubt::NoMonth => "is not a month, so only its year is used".into(),
            Doubt::DayOrMonthFirst => {
                "could have its day or its month first, so only its year is used".into()
            }
            Doubt::Misspelt { word, month } => {
                format!("is misspelt: `{word}` is read as {}", month::english(month))
            }
            Doubt::NotInCalendar(date) => {
                format!("is not in the calendar, so it is read as {date}")
            }
        };
        diagnostics.push(entry.warning(field, &fault).hint(match field.name {
            "month" => "write a month as `month = oct`",
            "year" => "write a year as `year = 2022`",
            _ => "write a date as `2022-10-26`, and a range as `2022-10-26/2022-10-28`",
        }));
    }
    reading.period()
}
