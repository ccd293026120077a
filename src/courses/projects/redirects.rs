//! The redirects that a Sphinx or mdBook project lists, each from a note that is gone to the one
//! that took its place.

use std::collections::BTreeMap;

use serde_json::Value;

use super::file::ProjectFile;
use crate::base::{file::Located, html, path::SourcePath};

/// Ends a chain of redirects that runs in a circle.
const MAX_HOPS: usize = 16;

/// From the settings of the extensions rediraffe and reredirects.
pub fn of_sphinx(conf: &Value, file: &ProjectFile<'_>) -> Vec<(Located, SourcePath)> {
    let root = &file.folder;
    let renamed = &conf["rediraffe_redirects"];
    let list = renamed.as_str().and_then(|name| file.sibling(name).ok()?);
    let lines = list.iter().flat_map(|list| list.file.text.lines());
    let mut table = BTreeMap::new();
    for (old, new) in pairs(renamed).chain(lines.filter_map(pair_in_line)) {
        table.extend(root.join(old).zip(root.join(new)));
    }
    for (old, address) in pairs(&conf["redirects"]).filter(|(old, _)| !old.contains('*')) {
        table.extend(between_pages(&format!("{old}.html"), address, root));
    }
    followed(&table, root, file)
}

pub fn of_mdbook(
    settings: &Value,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Vec<(Located, SourcePath)> {
    let table = pairs(&settings["output"]["html"]["redirect"])
        .filter(|(old, _)| !old.contains('#'))
        .filter_map(|(old, address)| between_pages(old, address, root));
    followed(&table.collect(), root, file)
}

fn pairs(table: &Value) -> impl Iterator<Item = (&str, &str)> {
    let entries = table.as_object().into_iter().flatten();
    entries.filter_map(|(old, new)| Some((old.as_str(), new.as_str()?)))
}

/// Two paths, in quotes if they hold blanks.
fn pair_in_line(line: &str) -> Option<(&str, &str)> {
    let line = Some(line.trim()).filter(|line| !line.starts_with('#'))?;
    let (old, new) = match line.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split_once(['"', '\''])?,
        None => line.split_once(char::is_whitespace)?,
    };
    Some((old, new.trim().trim_matches(['"', '\''])))
}

/// The notes that two pages stand for. `address` is a link on the page `old`.
fn between_pages(old: &str, address: &str, root: &SourcePath) -> Option<(SourcePath, SourcePath)> {
    let as_note = |page: &str| format!("{}.md", page.trim_end_matches(".html"));
    let old = root.join(&as_note(old))?;
    let page = address
        .split('#')
        .next()
        .filter(|_| html::scheme(address).is_none())?;
    let start = if page.starts_with('/') { root.clone() } else { old.parent() };
    let new = if page.ends_with('/') { start.join(page) } else { start.join(&as_note(page)) };
    Some((old, new?))
}

/// Each note with the end of its chain.
fn followed(
    table: &BTreeMap<SourcePath, SourcePath>,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Vec<(Located, SourcePath)> {
    let redirect = |old: &SourcePath| {
        let chain = std::iter::successors(table.get(old), |next| table.get(*next));
        let text = old.below(root.as_str())?.to_owned();
        Some((Located { text, ..file.located(old.stem()) }, chain.take(MAX_HOPS).last()?.clone()))
    };
    table.keys().filter_map(redirect).collect()
}
