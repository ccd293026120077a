//! The other hosts that a reader's browser contacts on opening a page.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use html5gum::{Token, Tokenizer};
use rayon::prelude::*;
use url::Url;

use super::{Row, Table, short};
use crate::{
    archive::{catalog::MaterialId, routes::Target},
    base::{output::Content, text::count},
    output::site::Site,
};

pub fn of(id: MaterialId, site: &Site) -> Table {
    let tree = &site.book.archive.material;
    let ids: Vec<MaterialId> = tree.subtree(id).collect();
    let hosts_of =
        |id: &MaterialId| html_of(*id, site).map(|html| hosts_in(&html)).unwrap_or_default();
    let hosts: Vec<BTreeSet<String>> = ids.par_iter().map(hosts_of).collect();
    let mut pages: BTreeMap<String, Vec<MaterialId>> = BTreeMap::new();
    for (id, hosts) in ids.into_iter().zip(hosts) {
        hosts
            .into_iter()
            .for_each(|host| pages.entry(host).or_default().push(id));
    }
    let rows = pages.iter().map(|(host, pages)| {
        let example = format!("such as {}", short(tree[pages[0]].source()));
        Row::new([host, &count(pages.len(), "page")]).remarking(example)
    });
    Table::new("Other hosts that its pages load from", rows.collect())
}

/// An author's own web page is published as it is, and loads what it likes.
fn html_of(id: MaterialId, site: &Site) -> Option<Vec<u8>> {
    let target = if site.book.archive[id].path.is_web_page() {
        Target::File(id)
    } else {
        Target::Page(site.book.routes.page_of(id)?)
    };
    match site.content(target).ok()? {
        Content::Bytes(bytes) => Some(bytes),
        Content::File(path) => fs::read(path).ok(),
    }
}

fn hosts_in(html: &[u8]) -> BTreeSet<String> {
    let mut hosts = BTreeSet::new();
    for token in Tokenizer::new(html).flatten() {
        let Token::StartTag(tag) = token else { continue };
        let value =
            |name: &str| Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?));
        let style_sheet =
            value("href").filter(|_| value("rel").is_some_and(|rel| rel == "stylesheet"));
        for loaded in [value("src"), value("srcset"), value("poster"), value("data"), style_sheet] {
            hosts.extend(loaded.iter().flat_map(|it| it.split_whitespace()).filter_map(host_of));
        }
    }
    hosts
}

fn host_of(address: &str) -> Option<String> {
    let (_, after_scheme) = address.split_once("//").filter(|(scheme, _)| !scheme.contains('/'))?;
    Some(
        Url::parse(&format!("https://{after_scheme}"))
            .ok()?
            .host_str()?
            .to_owned(),
    )
}
