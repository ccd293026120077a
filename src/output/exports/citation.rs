//! The meta tags from which Zotero's Embedded Metadata translator, and Google Scholar, read a
//! record.
//!
//! The `citation_*` tags can state only five kinds, and without one of them Zotero goes by Open
//! Graph's type. So the kind is also given in Zotero's own vocabulary, and a `citation_*` tag that
//! would state another is left out.

use url::Url;

use crate::{
    archive::{book::Book, linking::RecordHref, routes::Target},
    formats::bib::{Fact, LinkKind, Record, RecordId, RecordKind},
};

const STATED_TYPES: [(&str, &str); 5] = [
    ("citation_journal_title", "journalArticle"),
    ("citation_conference_title", "conferencePaper"),
    ("citation_book_title", "bookSection"),
    ("citation_dissertation_institution", "thesis"),
    ("citation_technical_report_institution", "report"),
];

pub fn tags(book: &Book, id: RecordId) -> Vec<(&'static str, String)> {
    let record = &book.archive[id];
    let item_type = item_type(record, book.archive.is_teaching(id));
    let mut tags = record.citation_tags();
    tags.retain(|(name, _)| {
        STATED_TYPES
            .iter()
            .all(|(tag, stated)| tag != name || *stated == item_type)
    });
    if record.own_title().is_none() {
        tags.retain(|(name, _)| *name != "citation_title");
    }
    let event = if item_type == "presentation" {
        record.held()
    } else {
        record.event.clone().unwrap_or_default()
    };
    let more = [
        (
            "citation_abstract",
            record
                .abstracts
                .first()
                .map(|summary| summary.text.plain().to_owned()),
        ),
        ("citation_pdf_url", pdf_url(book, id)),
        ("citation_public_url", record.address(LinkKind::Url).map(str::to_owned)),
        ("z.itemType", Some(item_type.to_owned())),
        ("bib.presentedAt", event.name.map(|name| name.plain().to_owned())),
        ("eprints.event_location", event.place),
    ];
    tags.extend(more.into_iter().filter_map(|(name, content)| Some((name, content?))));
    tags
}

fn item_type(record: &Record, is_teaching: bool) -> &'static str {
    match record.kind {
        RecordKind::Course
        | RecordKind::Tutorial
        | RecordKind::Lecture
        | RecordKind::Workshop
        | RecordKind::Talk
        | RecordKind::Poster => "presentation",
        RecordKind::Other | RecordKind::Webpage if is_teaching => "presentation",
        RecordKind::Article => "journalArticle",
        RecordKind::Paper => "conferencePaper",
        RecordKind::Preprint => "preprint",
        RecordKind::Chapter if record.fact(Fact::PublishedIn).is_some() => "bookSection",
        RecordKind::Book | RecordKind::Proceedings | RecordKind::Chapter => "book",
        RecordKind::Thesis => "thesis",
        RecordKind::Report | RecordKind::Manual => "report",
        RecordKind::Software => "computerProgram",
        RecordKind::Dataset => "dataset",
        RecordKind::Patent => "patent",
        RecordKind::Webpage => "webpage",
        RecordKind::Other if record.address(LinkKind::Url).is_some() => "webpage",
        RecordKind::Other => "document",
    }
}

/// Scholar wants it in full, so a file of the site counts only if the site knows its own address.
fn pdf_url(book: &Book, id: RecordId) -> Option<String> {
    let url = match book.linked.pdf_of(id, &book.archive)? {
        RecordHref::External(url) => url.clone(),
        RecordHref::Internal { material, .. } => {
            book.url(book.routes.get(Target::Paper(id, (*material)?))?)?
        }
    };
    Url::parse(&url).ok().map(String::from)
}
