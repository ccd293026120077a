//! Records the addresses that an update takes away, and what has become of their pages.
//!
//! Only what a build would have published is looked at, so no draft's name enters a redirect.

use std::collections::{BTreeMap, BTreeSet};

use coursebook::{
    Inventory, PageKind,
    base::{path::folders_above, slug},
    lock::Redirect,
};

/// One version's pages and redirects. Addresses and paths start from the course's.
pub struct CoursePages(BTreeMap<String, AddressedPage>);

struct AddressedPage {
    source: String,
    title: Option<String>,
    is_redirect: bool,
}

impl CoursePages {
    pub fn of(inventory: &Inventory, course: &str) -> Self {
        let (start, folder) = (format!("courses/{course}/"), super::folder_of(course));
        let mut pages = BTreeMap::new();
        for (address, page) in inventory.addresses() {
            let source = page
                .source
                .below(&folder)
                .or((page.source.as_str() == folder).then_some(""));
            if let Some((address, source)) = address.strip_prefix(&start).zip(source) {
                let title = page.title.as_deref().map(slug::of_name);
                let is_redirect = page.kind == PageKind::Redirect;
                pages.insert(
                    address.to_owned(),
                    AddressedPage { source: source.to_owned(), title, is_redirect },
                );
            }
        }
        Self(pages)
    }

    fn real(&self) -> impl Iterator<Item = (&String, &AddressedPage)> {
        self.0.iter().filter(|(_, page)| !page.is_redirect)
    }

    fn real_at(&self, address: &str) -> Option<&AddressedPage> {
        self.0.get(address).filter(|page| !page.is_redirect)
    }

    /// The sources of the pages that `other` lacks, by their titles. `None` if several share one.
    fn titles_not_in(&self, other: &Self) -> BTreeMap<&str, Option<&str>> {
        let mut titles = BTreeMap::new();
        for (_, page) in self.real().filter(|(address, _)| other.real_at(address).is_none()) {
            if let Some(title) = &page.title {
                titles
                    .entry(title.as_str())
                    .and_modify(|it| *it = None)
                    .or_insert(Some(page.source.as_str()));
            }
        }
        titles
    }
}

/// Brings a lock's redirects up to date, and gives the addresses of the pages that have just gone.
pub fn record(
    redirects: &mut BTreeMap<String, Redirect>,
    before: &CoursePages,
    after: &CoursePages,
    renamed: &BTreeMap<String, String>,
) -> Vec<String> {
    let successors = successors(before, after, renamed);
    let mut gone = Vec::new();
    for (address, page) in &before.0 {
        let redirect = Redirect { was: page.source.clone(), now: None };
        if address.is_empty() || after.real_at(address).is_some() {
            redirects.remove(address);
        } else if !page.is_redirect {
            redirects.insert(address.clone(), redirect);
            gone.push(address.clone());
        } else if !after.0.contains_key(address) {
            redirects.entry(address.clone()).or_insert(redirect);
        }
    }
    for Redirect { was, now } in redirects.values_mut() {
        if let Some(next) = successors.get(now.as_deref().unwrap_or(was)) {
            *now = Some((*next).to_owned()).filter(|next| next != was);
        }
    }
    gone
}

/// For the source of each old page, that of the page which carries it on.
fn successors<'a>(
    before: &'a CoursePages,
    after: &'a CoursePages,
    renamed: &'a BTreeMap<String, String>,
) -> BTreeMap<&'a str, &'a str> {
    let sources: BTreeSet<&str> = after.real().map(|(_, page)| page.source.as_str()).collect();
    let (old_titles, new_titles) = (before.titles_not_in(after), after.titles_not_in(before));
    let folders = renamed_folders(renamed);
    let mut successors = BTreeMap::new();
    for (address, page) in before.real() {
        let source = page.source.as_str();
        let own_title = page
            .title
            .as_deref()
            .filter(|title| old_titles.get(title) == Some(&Some(source)));
        let by_git = renamed.get(source).map(String::as_str);
        let by_title = own_title.and_then(|title| *new_titles.get(title)?);
        let in_place = after.real_at(address).map(|page| page.source.as_str());
        let candidates = [Some(source), by_git, in_place, by_title];
        let successor = candidates.into_iter().flatten().find(|path| sources.contains(path));
        // A folder's page has the folder's address, whether or not a README is its source.
        let as_folder = || folders.get(address.strip_suffix('/')?).copied();
        successors.extend(successor.or_else(as_folder).map(|next| (source, next)));
    }
    successors
}

/// For each folder, the one to which most of its renamed files went.
fn renamed_folders(renamed: &BTreeMap<String, String>) -> BTreeMap<&str, &str> {
    let mut votes = BTreeMap::<(&str, &str), usize>::new();
    for (old, new) in renamed {
        for pair in folders_above(old).zip(folders_above(new)) {
            *votes.entry(pair).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|(_, count)| *count);
    votes.into_iter().map(|(pair, _)| pair).collect()
}
