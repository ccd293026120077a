//! `runs.csv`, after RFC 4180: a row for each run, for the spreadsheet of an annual report.

use super::url_of;
use crate::{
    archive::{book::Book, catalog::days_of, routes::Page},
    base::name::Name,
    formats::bib::{Fact, RecordId},
};

const COLUMNS: [&str; 14] = [
    "first_day",
    "last_day",
    "days",
    "title",
    "course",
    "kind",
    "event",
    "place",
    "instructors",
    "participants",
    "status",
    "funding",
    "key",
    "url",
];

/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn render(book: &Book) -> String {
    let runs = book.archive.years.iter().rev().flat_map(|year| &year.teaching);
    let mut table = format!("{BYTE_ORDER_MARK}{}\r\n", COLUMNS.join(","));
    for run in runs {
        table += &row(book, *run).map(|text| cell(&text.unwrap_or_default())).join(",");
        table += "\r\n";
    }
    table
}

/// A cancelled run has no days and no participants, so that the columns' sums are the years'.
fn row(book: &Book, id: RecordId) -> [Option<String>; COLUMNS.len()] {
    let (archive, record) = (&book.archive, &book.archive[id]);
    let (held, took_place) = (record.held(), !record.is_cancelled);
    let courses = archive
        .courses_of(id)
        .iter()
        .map(|course| archive[*course].title.value.clone());
    let funding = record.facts().into_iter().filter(|(fact, _)| *fact == Fact::Funding);
    [
        held.first_day.map(|day| day.to_string()),
        held.last_day.or(held.first_day).map(|day| day.to_string()),
        days_of(record).filter(|_| took_place).map(|days| days.to_string()),
        Some(record.title.plain().to_owned()),
        listed(courses),
        Some(record.kind.name().to_owned()),
        held.name.map(|name| name.plain().to_owned()),
        held.place,
        listed(record.people().names.iter().map(Name::full)),
        record
            .participants
            .filter(|_| took_place)
            .map(|number| number.to_string()),
        record.is_cancelled.then(|| "cancelled".to_owned()),
        listed(funding.map(|(_, text)| text.plain().to_owned())),
        Some(record.key.clone()),
        url_of(book, Page::Record(id)),
    ]
}

fn listed(texts: impl Iterator<Item = String>) -> Option<String> {
    Some(Vec::from_iter(texts).join("; "))
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. One that parts its cells at
/// semicolons, as in much of Europe, finds the start of a cell after each of those too.
fn cell(text: &str) -> String {
    let mut guarded = String::new();
    for part in text.split_inclusive([';', '\t', '\n', '\r']) {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            guarded.push('\'');
        }
        guarded += part;
    }
    if guarded.contains([',', ';', '"', '\t', '\n', '\r']) {
        format!("\"{}\"", guarded.replace('"', "\"\""))
    } else {
        guarded
    }
}
