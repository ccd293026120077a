//! When an edition was made, and the run that it was made for.

use std::ops::Range;

use crate::{
    base::{
        date::Date,
        decision::{Decision, Origin},
        path::SourcePath,
    },
    courses::contents::Contents,
    formats::bib::{Bibliography, Record, RecordId},
};

/// The years that a name can mean. Outside them four digits are a size, such as 2048.
const YEARS: Range<i16> = 1990..2048;
/// Their years are those of the languages, not of a course.
const STANDARDS: [&str; 5] =
    ["fortran2003", "fortran2008", "fortran2018", "fortran2023", "sycl2020"];
/// Material is tagged some weeks before or after it is taught. Further away, it had another run.
const MAX_DAYS_FROM_RUN: i32 = 120;

/// From the folder's settings, else its name, else its citation file, else its tag.
pub fn of_folder(folder: &SourcePath, contents: &Contents) -> Option<Decision<Date>> {
    if let Some(date) = contents.library.settings_of(folder).find_map(|front| front.page.date) {
        return Some(Origin::Curator.decides(date, "its settings"));
    }
    let name = folder.as_edition().map_or(folder.name(), |(_, name)| name);
    let named = date_in(name).map(|(_, date)| Origin::Authors.decides(date, "its name"));
    let cited =
        cited_date(folder, contents).map(|date| Origin::Authors.decides(date, "its citation file"));
    let tagged =
        tag_date(folder, contents).map(|date| Origin::Authors.decides(date, "its tag or commit"));
    let recorded = cited.or(tagged);
    match (named, recorded) {
        // A name may give no more than the year.
        (Some(named), Some(recorded))
            if named.value.month.is_none() && named.value.year == recorded.value.year =>
        {
            Some(recorded)
        }
        (named, recorded) => named.or(recorded),
    }
}

/// Authors forget to update their citation file. A date that an earlier tag gives too is stale.
fn cited_date(folder: &SourcePath, contents: &Contents) -> Option<Date> {
    let date_in = |folder: &SourcePath| contents.credits.citation_in(folder)?.date;
    let date = date_in(folder)?;
    let Some(((course, _), own)) =
        folder.as_edition().zip(contents.sources.locks.provenance(folder))
    else {
        return Some(date);
    };
    let is_stale = own.lock.editions.iter().any(|(name, other)| {
        other.released() < own.version.released()
            && date_in(&SourcePath::new(&format!("{course}@{name}"))) == Some(date)
    });
    (!is_stale).then_some(date)
}

fn tag_date(folder: &SourcePath, contents: &Contents) -> Option<Date> {
    folder.as_edition()?;
    contents.sources.locks.provenance(folder)?.version.released()
}

/// The only run that was held on a date, or else the one nearest to it.
pub fn nearest_run(date: Date, runs: &[RecordId], records: &Bibliography) -> Option<RecordId> {
    let runs = Vec::from_iter(runs.iter().copied().filter(|run| !records[*run].is_cancelled));
    let held: Vec<&RecordId> = runs.iter().filter(|run| was_held(&records[**run], date)).collect();
    if let [only] = held[..] {
        return Some(*only);
    }
    let distances = runs
        .iter()
        .filter_map(|run| Some((days_between(date, records[*run].first_day_held()?)?, *run)));
    distances
        .filter(|(days, _)| *days <= MAX_DAYS_FROM_RUN)
        .min()
        .map(|(_, run)| run)
}

/// `None` if either is only a year. A month counts from its middle.
fn days_between(one: Date, other: Date) -> Option<i32> {
    let [one, other] = [one, other].map(|date| Date { day: date.day.or(Some(15)), ..date }.exact());
    Some((one? - other?).get_days().abs())
}

/// The year, month or day in a name: `2024`, `202405`, `2024-05`, `20240502` or `2024-05-02`.
pub fn date_in(name: &str) -> Option<(Range<usize>, Date)> {
    let is_digit_at = |index: usize| name.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let starts = (0..name.len())
        .filter(|index| is_digit_at(*index) && !index.checked_sub(1).is_some_and(is_digit_at));
    let shapes = ["YYYY-MM-DD", "YYYYMMDD", "YYYY-MM", "YYYYMM", "YYYY"];
    starts
        .flat_map(|start| shapes.map(|shape| (start..start + shape.len(), shape)))
        .find_map(|(at, shape)| {
            let text = name.get(at.clone()).filter(|_| !is_digit_at(at.end))?;
            if names_standard(&name[..at.end]) {
                return None;
            }
            let fits = |(byte, wanted): (u8, u8)| {
                if wanted == b'-' { b"-_.".contains(&byte) } else { byte.is_ascii_digit() }
            };
            text.bytes().zip(shape.bytes()).all(fits).then_some(())?;
            let part = |letters: &str| {
                shape.find(letters).map(|start| &text[start..start + letters.len()])
            };
            let iso = ["YYYY", "MM", "DD"]
                .into_iter()
                .filter_map(part)
                .collect::<Vec<_>>()
                .join("-");
            let date = Date::parse(&iso)
                .filter(|date| YEARS.contains(&date.year) && date.to_string() == iso)?;
            Some((at, date))
        })
}

fn names_standard(text: &str) -> bool {
    let text = text.to_lowercase().replace(['-', '_', ' '], "");
    STANDARDS.iter().any(|standard| text.ends_with(standard))
}

/// Whether a run took place on a date, as far as both are known.
pub fn was_held(run: &Record, date: Date) -> bool {
    let held = run.held();
    let compare = |other: Date| {
        let parts = [date.month.zip(other.month), date.day.zip(other.day)]
            .into_iter()
            .flatten();
        parts.fold(date.year.cmp(&other.year), |order, (own, other)| order.then(own.cmp(&other)))
    };
    held.first_day.is_some_and(|first| {
        compare(first).is_ge() && compare(held.last_day.unwrap_or(first)).is_le()
    })
}
