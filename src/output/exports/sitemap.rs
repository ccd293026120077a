//! `sitemap.xml`, after sitemaps.org. It has no `lastmod`: the content says when it was taught, not
//! when it changed.

use super::xml::{DECLARATION, Xml};
use crate::{
    archive::{
        book::Book,
        routes::{Export, SITEMAP_URLS, Target},
    },
    base::address::Address,
};

/// The list of addresses, or the index of its parts if it has any.
pub fn render(book: &Book) -> String {
    let mut parts = (0..)
        .map_while(|part| book.routes.get(Target::Export(Export::SitemapPart(part))))
        .peekable();
    if parts.peek().is_some() {
        list(book, "sitemapindex", "sitemap", parts)
    } else {
        render_part(book, 0)
    }
}

pub fn render_part(book: &Book, part: usize) -> String {
    let mut addresses: Vec<&Address> = book.routes.worth_finding(&book.archive.material).collect();
    addresses.sort_unstable();
    list(book, "urlset", "url", addresses.into_iter().skip(part * SITEMAP_URLS).take(SITEMAP_URLS))
}

fn list<'a>(
    book: &Book,
    root: &str,
    element: &str,
    addresses: impl Iterator<Item = &'a Address>,
) -> String {
    let urls = addresses.filter_map(|address| book.url(address));
    let entries: String = urls
        .map(|url| format!("<{element}><loc>{}</loc></{element}>\n", Xml(&url)))
        .collect();
    format!(
        "{DECLARATION}\n<{root} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{entries}</{root}>\n"
    )
}
