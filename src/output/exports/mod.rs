//! What other programs read: search engines, registries, reference managers, feed readers and
//! calendars.
//!
//! No export looks at the clock, and none gives a day that the content does not.

mod bundle;
mod calendar;
mod citation;
mod feed;
mod plain_text;
mod runs;
mod schema;
mod sitemap;
mod xml;

pub use bundle::{Bundle, Instructions};

use crate::{
    archive::{
        book::Book,
        routes::{Export, Page},
    },
    base::html::{Escaped, Html, markup},
};

pub fn render(book: &Book, export: Export) -> String {
    match export {
        Export::Bibtex => book.archive.records.bibtex(),
        Export::CslJson => book.archive.records.csl_json(&book.references.taught),
        Export::Calendar => calendar::render(book),
        Export::Runs => runs::render(book),
        Export::Feed => feed::render(book),
        Export::Sitemap => sitemap::render(book),
        Export::SitemapPart(part) => sitemap::render_part(book, part),
    }
}

/// The metadata for a page's `<head>`: JSON-LD, and on a record's page its citation tags.
pub fn head(book: &Book, page: Page) -> Html {
    let mut html = Html::default();
    if let Page::Record(id) = page {
        for (name, content) in citation::tags(book, id) {
            markup!(html, "<meta name=\"{name}\" content=\"{}\">\n", Escaped(&content));
        }
    }
    if let Some(description) = schema::describe(book, page) {
        // Without a `<`, no text can end the element or open a comment in it.
        let json = description.to_string().replace('<', r"\u003c");
        markup!(html, "<script type=\"application/ld+json\">{json}</script>\n");
    }
    html
}

fn url_of(book: &Book, page: Page) -> Option<String> {
    book.url(book.routes.of(page))
}

fn site_title(book: &Book) -> &str {
    book.title().unwrap_or("Training archive")
}
