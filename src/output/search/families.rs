//! The versions of a page in several editions, joined so that they give one result and their
//! common text is indexed once.

use std::{cmp::Reverse, iter};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{page::IndexedPage, passages::IndexedPassage};
use crate::archive::catalog::{Archive, EditionKind, MaterialId};

/// A page and its versions in other editions. Most families are a single page.
pub struct PageFamily<'a> {
    /// The newest first. A version goes by its place in this list.
    pub versions: Vec<IndexedPage<'a>>,
    /// Those of the newest version, then those that only older ones have.
    pub passages: Vec<IndexedPassage<'a>>,
    /// For each version, the number of the passage at its top.
    tops: Vec<u32>,
    /// Which versions have which passages. One that was dropped and restored has two spots.
    pub spots: Vec<Spot>,
}

/// A passage of a family, in a run of successive versions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub passage: u32,
    pub newest: u32,
    pub oldest: u32,
}

/// Families come in the order of their dates, from the newest, since the earlier of two equal
/// results is shown first.
pub fn join<'a>(pages: Vec<IndexedPage<'a>>, archive: &Archive) -> Vec<PageFamily<'a>> {
    let mut groups: Vec<Vec<IndexedPage<'a>>> = Vec::new();
    let mut group_at: HashMap<String, usize> = HashMap::default();
    for page in pages {
        let group = match page.material.filter(|_| !page.editions.is_empty()) {
            Some(id) => *group_at.entry(family_key(id, archive)).or_insert(groups.len()),
            None => groups.len(),
        };
        match groups.get_mut(group) {
            Some(versions) => versions.push(page),
            None => groups.push(vec![page]),
        }
    }
    let mut families: Vec<PageFamily<'a>> = groups.into_par_iter().map(PageFamily::new).collect();
    families.sort_by_cached_key(|family| Reverse(family.newest().date));
    families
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
    fn new(mut versions: Vec<IndexedPage<'a>>) -> Self {
        // A series is numbered from its oldest edition.
        versions.sort_by(|a, b| b.editions.cmp(&a.editions));
        let texts: Vec<_> = versions.iter_mut().map(IndexedPage::take_passages).collect();
        let mut family =
            Self { versions, passages: Vec::new(), tops: Vec::new(), spots: Vec::new() };
        family.share(&texts);
        family
    }

    pub fn newest(&self) -> &IndexedPage<'a> {
        &self.versions[0]
    }

    /// A property of the versions, such as the title, once for each run of them that agree in it
    /// and in their top passage.
    pub fn runs_of<'f, T: PartialEq>(
        &'f self,
        property: impl Fn(&'f IndexedPage<'a>) -> T,
    ) -> Vec<(T, Spot)> {
        let mut runs: Vec<(T, Spot)> = Vec::new();
        for ((page, &passage), version) in self.versions.iter().zip(&self.tops).zip(0..) {
            let value = property(page);
            match runs.last_mut() {
                Some((last, spot)) if *last == value && spot.passage == passage => {
                    spot.oldest = version
                }
                _ => runs.push((value, Spot { passage, newest: version, oldest: version })),
            }
        }
        runs
    }

    /// The length of the text whose words find the newest version.
    pub fn newest_bytes(&self) -> usize {
        let spots = self.spots.iter().filter(|spot| spot.newest == 0);
        spots
            .map(|spot| self.passages[spot.passage as usize].indexed_text().len())
            .sum()
    }

    /// Takes each version's passages, and keeps one of those that are equal.
    fn share(&mut self, texts: &[Vec<IndexedPassage<'a>>]) {
        let mut last_spot: HashMap<&IndexedPassage<'a>, usize> = HashMap::default();
        for (passages, version) in texts.iter().zip(0..) {
            for (index, passage) in passages.iter().enumerate() {
                let spot = self.place(passage, version, last_spot.get(passage).copied());
                // A single page has nothing to share, and is spared the hashing.
                if texts.len() > 1 {
                    last_spot.insert(passage, spot);
                }
                if index == 0 {
                    self.tops.push(self.spots[spot].passage);
                }
            }
        }
    }

    /// Notes that a version has a passage, and gives the spot's place in `spots`. `known` is that
    /// of the passage's last spot, if a newer version has it too.
    fn place(&mut self, passage: &IndexedPassage<'a>, version: u32, known: Option<usize>) -> usize {
        let number = match known {
            Some(known) if self.spots[known].oldest + 1 >= version => {
                self.spots[known].oldest = version;
                return known;
            }
            Some(known) => self.spots[known].passage,
            None => {
                self.passages.push(passage.clone());
                self.passages.len() as u32 - 1
            }
        };
        self.spots
            .push(Spot { passage: number, newest: version, oldest: version });
        self.spots.len() - 1
    }
}
