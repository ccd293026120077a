//! `feed.xml`, after RFC 4287: the latest runs, editions and dated notes.
//!
//! Atom has no way to say "in 2019", so what is not dated to the day is not in the feed.

use std::{borrow::Cow, cmp::Reverse};

use jiff::civil::Date;

use super::{
    site_title,
    xml::{DECLARATION, Xml},
};
use crate::{
    archive::{
        book::Book,
        catalog::MaterialId,
        routes::{Export, Page, Target},
    },
    base::{address::Address, name::Name},
    formats::bib::{Fact, RecordId},
};

const MAX_ENTRIES: usize = 100;

struct FeedEntry<'a> {
    day: Date,
    address: &'a Address,
    title: Cow<'a, str>,
    authors: &'a [Name],
    topics: &'a [String],
    summary: Option<&'a str>,
}

pub fn render(book: &Book) -> String {
    let runs = book
        .archive
        .records
        .iter()
        .filter_map(|(id, _)| FeedEntry::of_run(book, id));
    let notes = book
        .archive
        .material
        .ids()
        .filter(|id| {
            book.archive.edition_at(*id).is_some() || !book.archive.is_archived_version(*id)
        })
        .filter_map(|id| FeedEntry::of_material(book, id));
    let mut entries: Vec<FeedEntry<'_>> = runs.chain(notes).collect();
    entries.sort_by_key(|entry| (Reverse(entry.day), entry.address));

    let url = |target| {
        book.routes
            .get(target)
            .and_then(|address| book.url(address))
            .unwrap_or_default()
    };
    let (home, own) = (url(Target::Page(Page::Home)), url(Target::Export(Export::Feed)));
    let (home, own, title, language) =
        (Xml(&home), Xml(&own), Xml(site_title(book)), Xml(book.config.language()));
    // The element is required even of an empty feed, where the epoch says "never".
    let updated = entries.first().map_or(Date::constant(1970, 1, 1), |entry| entry.day);
    let subtitle = optional("subtitle", book.config.description.as_deref());
    let rights = optional("rights", book.config.license.as_deref());
    let entries: String = entries
        .iter()
        .take(MAX_ENTRIES)
        .map(|entry| entry.render(book))
        .collect();
    format!(
        r#"{DECLARATION}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{language}">
<id>{home}</id>
<title>{title}</title>
<updated>{updated}T00:00:00Z</updated>
<author><name>{title}</name></author>
<link rel="alternate" type="text/html" href="{home}"/>
<link rel="self" type="application/atom+xml" href="{own}"/>
{subtitle}{rights}{entries}</feed>
"#
    )
}

impl<'a> FeedEntry<'a> {
    fn of_run(book: &'a Book, id: RecordId) -> Option<Self> {
        let record = Some(&book.archive[id]).filter(|_| book.archive.is_teaching(id))?;
        Some(Self {
            day: book.archive.date_of(id)?.exact()?,
            address: book.routes.of(Page::Record(id)),
            title: match record.fact(Fact::Status).filter(|_| record.is_cancelled) {
                Some(status) => format!("{} ({status})", record.title.plain()).into(),
                None => record.title.plain().into(),
            },
            authors: &record.people().names,
            topics: &record.topics,
            summary: record.abstracts.first().map(|summary| summary.text.plain()),
        })
    }

    /// A note with a date of its own, or an edition that no run stands for.
    fn of_material(book: &'a Book, id: MaterialId) -> Option<Self> {
        let note = book.archive[id].note.as_deref();
        let edition = book
            .archive
            .edition_at(id)
            .map(|id| &book.archive[id])
            .filter(|edition| edition.run.is_none() && edition.has_lessons);
        Some(Self {
            day: note
                .and_then(|note| note.front.page.date)
                .or(edition.and_then(|edition| edition.date()))?
                .exact()?,
            address: book.routes.shown_at(id)?,
            title: book.archive.title_of(id).into(),
            authors: note.map_or(&[], |note| &note.front.page.authors),
            topics: note.map_or(&[], |note| &note.front.page.topics),
            summary: note.and_then(|note| note.summary()),
        })
    }

    fn render(&self, book: &Book) -> String {
        let url = book.url(self.address).unwrap_or_default();
        let (url, title, day) = (Xml(&url), Xml(&self.title), self.day);
        let authors = self
            .authors
            .iter()
            .map(|name| format!("<author><name>{}</name></author>\n", Xml(&name.full())));
        let topics = self
            .topics
            .iter()
            .map(|topic| format!("<category term=\"{}\"/>\n", Xml(topic)));
        let details: String = authors
            .chain(topics)
            .chain([optional("summary", self.summary)])
            .collect();
        format!(
            r#"<entry>
<id>{url}</id>
<title>{title}</title>
<updated>{day}T00:00:00Z</updated>
<link rel="alternate" type="text/html" href="{url}"/>
{details}</entry>
"#
        )
    }
}

fn optional(element: &str, text: Option<&str>) -> String {
    text.map(|text| format!("<{element}>{}</{element}>\n", Xml(text)))
        .unwrap_or_default()
}
