//! `events.ics`, after RFC 5545: an all-day event for each run whose days are known.

use url::Position;

use super::{site_title, url_of};
use crate::{
    archive::{book::Book, routes::Page},
    base::{date::Date, slug},
    formats::bib::{LinkKind, RecordId},
};

const MAX_LINE_BYTES: usize = 75;

/// A calendar must hold some component. This one shows nothing.
const PLACEHOLDER: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n\
    TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";

pub fn render(book: &Book) -> String {
    let runs = book.archive.years.iter().rev().flat_map(|year| &year.teaching);
    let events: String = runs.filter_map(|run| event(book, *run)).collect();
    let title = escaped(site_title(book));
    // `NAME` is the standard, and `X-WR-CALNAME` is what most calendars read.
    let names = line("NAME", &title) + &line("X-WR-CALNAME", &title);
    let components = if events.is_empty() { PLACEHOLDER } else { &events };
    format!(
        "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Coursebook//Coursebook//EN\r\n{names}{components}END:VCALENDAR\r\n"
    )
}

fn event(book: &Book, id: RecordId) -> Option<String> {
    let record = &book.archive[id];
    let held = record.held();
    let first = held.first_day?.exact()?;
    let end = held.last_day.map_or(Some(first), Date::exact)?.tomorrow().ok()?;
    let [first, end] = [first, end].map(|day| day.strftime("%Y%m%d").to_string());

    let instructors = record
        .people()
        .names
        .iter()
        .map(|name| name.full())
        .collect::<Vec<_>>()
        .join(", ");
    let event_name = held.name.as_ref().map_or("", |name| name.plain());
    let summary = record.abstracts.first().map_or("", |summary| summary.text.plain());
    let registration = record
        .address(LinkKind::Registration)
        .filter(|_| !record.is_cancelled);
    let paragraphs: Vec<&str> =
        [event_name, &instructors, summary, registration.unwrap_or_default()]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect();
    let properties = [
        ("BEGIN", "VEVENT".into()),
        // Nothing of the event but its key, so that subscribers keep it when it is corrected.
        ("UID", format!("{}-{:016x}@coursebook", record.slug, site_fingerprint(book))),
        ("DTSTAMP", format!("{first}T000000Z")),
        ("DTSTART;VALUE=DATE", first),
        ("DTEND;VALUE=DATE", end),
        // A calendar keeps its copy of an event until it sees a higher number.
        ("SEQUENCE", if record.is_cancelled { "1" } else { "" }.into()),
        ("STATUS", if record.is_cancelled { "CANCELLED" } else { "" }.into()),
        ("SUMMARY", escaped(record.title.plain())),
        ("LOCATION", escaped(held.place.as_deref().unwrap_or_default())),
        ("DESCRIPTION", escaped(&paragraphs.join("\n\n"))),
        (
            "CATEGORIES",
            record
                .topics
                .iter()
                .map(|topic| escaped(topic))
                .collect::<Vec<_>>()
                .join(","),
        ),
        ("URL", url_of(book, Page::Record(id)).unwrap_or_default()),
        // A subscriber is not busy at every run in the archive.
        ("TRANSP", "TRANSPARENT".into()),
        ("END", "VEVENT".into()),
    ];
    Some(
        properties
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| line(name, value))
            .collect(),
    )
}

/// Tells this site from others that use the same keys: by its address, else by its repository and
/// title.
fn site_fingerprint(book: &Book) -> u64 {
    let identity = match &book.config.base_url {
        Some(url) => url[Position::BeforeHost..].to_owned(),
        None => format!(
            "{} {}",
            book.config.repository.as_ref().map_or("", |url| url.as_str()),
            site_title(book)
        ),
    };
    slug::fingerprint(identity.as_bytes())
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' | ';' | ',' => escaped.extend(['\\', c]),
            '\n' | '\u{2028}' | '\u{2029}' => escaped.push_str(r"\n"),
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A content line, folded at character boundaries.
fn line(name: &str, value: &str) -> String {
    let (mut rest, mut folded) = (&*format!("{name}:{value}"), String::new());
    while !rest.is_empty() {
        let indent = if folded.is_empty() { "" } else { " " };
        let (head, tail) = rest.split_at(rest.floor_char_boundary(MAX_LINE_BYTES - indent.len()));
        folded.extend([indent, head, "\r\n"]);
        rest = tail;
    }
    folded
}
