//! The versions of a page in several editions, joined so that they give one result and their
//! common text is indexed once.

use std::iter;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::{ids::Ids, page::IndexedPage, passages::IndexedPassage};
use crate::{
    archive::catalog::{Archive, EditionKind, MaterialId},
    base::slug::fingerprint,
};

/// Up to about this many pages have short ids. A wider range would make all postings longer.
const SHORT_PAGE_IDS: u16 = 4096;

/// A page and its versions in other editions. Most families are a single page.
pub struct PageFamily<'a> {
    pub id: u32,
    /// The newest first. A version goes by its place in this list.
    pub versions: Vec<IndexedPage<'a>>,
    /// Those of the newest version, then those that only older ones have. The wordings of one
    /// passage share its id.
    pub passages: Vec<IndexedPassage<'a>>,
    /// Which versions have which passages. One that was dropped and restored has two spots.
    pub spots: Vec<Spot>,
}

/// A run of successive versions of a page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Versions {
    pub newest: u32,
    pub oldest: u32,
}

#[derive(Clone, Copy)]
pub struct Spot {
    /// Its place in the family's `passages`.
    pub passage: usize,
    pub versions: Versions,
}

impl Versions {
    fn only(version: u32) -> Self {
        Self { newest: version, oldest: version }
    }
}

/// Families come in the order of their ids.
pub fn join<'a>(pages: Vec<IndexedPage<'a>>, archive: &Archive) -> Vec<PageFamily<'a>> {
    let mut by_key: HashMap<String, Vec<IndexedPage<'a>>> = HashMap::default();
    for page in pages {
        let key = match page.material.filter(|_| !page.editions.is_empty()) {
            Some(id) => family_key(id, archive),
            None => format!("\0{}", page.address.as_str()),
        };
        by_key.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(page);
    }
    // Long pages choose first. An edit may bring a page for a person or an API name, which must not
    // take a lesson's id and so change the postings of all its words.
    let mut groups = Vec::from_iter(by_key);
    groups.sort_unstable_by(|a, b| (a.1[0].kind, &a.0).cmp(&(b.1[0].kind, &b.0)));
    let mut ids = Ids::new(SHORT_PAGE_IDS);
    let mut numbered: Vec<(u32, Vec<IndexedPage<'a>>)> = groups
        .into_iter()
        .map(|(key, versions)| (ids.assign(fingerprint(key.as_bytes())), versions))
        .collect();
    numbered.sort_unstable_by_key(|(id, _)| *id);
    numbered
        .into_par_iter()
        .map(|(id, versions)| PageFamily::new(id, versions))
        .collect()
}

/// A key that all versions of some material share: the names on the way from the newest up to the
/// root, less those of editions.
fn family_key(id: MaterialId, archive: &Archive) -> String {
    let newest = archive.editions.newest(id).unwrap_or(id);
    let mut key = String::new();
    for id in iter::once(newest).chain(archive.material.ancestors(newest)) {
        let name = archive[id].path.name();
        match archive.edition_at(id).map(|edition| &archive[edition].kind) {
            Some(EditionKind::Named(edition)) => key += &name[..name.len() - edition.len() - 1],
            // No file's name has a NUL, so a folder that is really called `latest` stays apart.
            Some(EditionKind::Dated { latest, .. }) => key.extend([latest, "\0"]),
            Some(EditionKind::Current) | None => key += name,
        }
        key.push('/');
    }
    key
}

impl<'a> PageFamily<'a> {
    fn new(id: u32, mut versions: Vec<IndexedPage<'a>>) -> Self {
        // A series is numbered from its oldest edition.
        versions.sort_by(|a, b| b.editions.cmp(&a.editions));
        let texts: Vec<_> = versions.iter_mut().map(IndexedPage::take_passages).collect();
        let mut family = Self { id, versions, passages: Vec::new(), spots: Vec::new() };
        family.share(&texts);
        family
    }

    pub fn newest(&self) -> &IndexedPage<'a> {
        &self.versions[0]
    }

    pub fn all_versions(&self) -> Versions {
        Versions { newest: 0, oldest: self.versions.len() as u32 - 1 }
    }

    /// A property of the versions, such as the title, once for each run of them that agree in it.
    pub fn runs_of<'f, T: PartialEq>(
        &'f self,
        property: impl Fn(&'f IndexedPage<'a>) -> T,
    ) -> Vec<(T, Versions)> {
        let mut runs: Vec<(T, Versions)> = Vec::new();
        for (page, version) in self.versions.iter().zip(0..) {
            let value = property(page);
            match runs.last_mut() {
                Some((last, versions)) if *last == value => versions.oldest = version,
                _ => runs.push((value, Versions::only(version))),
            }
        }
        runs
    }

    /// The length of the text whose words find the newest version.
    pub fn newest_bytes(&self) -> usize {
        let spots = self.spots.iter().filter(|spot| spot.versions.newest == 0);
        spots
            .map(|spot| self.passages[spot.passage].indexed_text().len())
            .sum()
    }

    /// Takes each version's passages, and keeps one of those that are equal.
    fn share(&mut self, texts: &[Vec<IndexedPassage<'a>>]) {
        let mut last_spot: HashMap<&IndexedPassage<'a>, usize> = HashMap::default();
        for (passages, version) in texts.iter().zip(0..) {
            for passage in passages {
                let spot = self.place(passage, version, last_spot.get(passage).copied());
                // A single page has nothing to share, and is spared the hashing.
                if texts.len() > 1 {
                    last_spot.insert(passage, spot);
                }
            }
        }
    }

    /// Notes that a version has a passage, and gives the spot's place in `spots`. `known` is that
    /// of the passage's last spot, if a newer version has it too.
    fn place(&mut self, passage: &IndexedPassage<'a>, version: u32, known: Option<usize>) -> usize {
        let passage = match known {
            Some(known) if self.spots[known].versions.oldest + 1 == version => {
                self.spots[known].versions.oldest = version;
                return known;
            }
            Some(known) => self.spots[known].passage,
            None => {
                self.passages.push(passage.clone());
                self.passages.len() - 1
            }
        };
        self.spots.push(Spot { passage, versions: Versions::only(version) });
        self.spots.len() - 1
    }
}
