//! The inverted index: for each term, the pages that hold it, how well each answers it, and in
//! which passages.
//!
//! Passages are numbered through the whole site, and a page goes by the number of its first. Here a
//! page is a whole [`PageFamily`], and a term is posted with the versions that have it.

use std::{cmp::Reverse, hash::BuildHasher, iter, ops::Range};

use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use super::{
    families::{PageFamily, Spot},
    page::ResultKind,
    passages::PassagePosition,
    scopes,
    words::{COMMON_WORDS, terms, words},
};
use crate::archive::catalog::Archive;

/// A text's score stays below 1 however often it holds a term, so headings and titles rank first.
const HEADING: f32 = 1.0;
const TITLE: f32 = 2.6;

/// How much a part of a name counts beside a whole word.
const PART: f32 = 0.6;

/// How many occurrences give a text of the usual length half of the best score, as in BM25.
const SATURATION: f32 = 1.5;
const USUAL_BYTES: f32 = 5000.0;

const IN_HEADING: u8 = b'!';
const IN_VERSIONS: u8 = b'"';

pub struct Term {
    pub text: String,
    pub pages: usize,
    /// For each page: the delta from the previous page's number, its score, and its passages, best
    /// first. Each passage is twice its place in the page, plus 1 if another follows. If the term
    /// is in its heading, or in the title, [`IN_HEADING`] and the number of words there come first.
    ///
    /// Passages are in all versions of their page, until [`IN_VERSIONS`] with the newest and the
    /// oldest version says otherwise for those that follow.
    pub postings: Vec<u8>,
}

/// All terms, sorted by their text.
pub fn invert(families: &[PageFamily<'_>], archive: &Archive) -> Vec<Term> {
    let numbered = families.iter().scan(0, |next, family| {
        Some((std::mem::replace(next, *next + family.passages.len()), family))
    });
    let numbered: Vec<(usize, &PageFamily<'_>)> = numbered.collect();
    // Each batch learns the vocabulary anew, so there are no more of them than threads.
    let batch_passages =
        numbered.last().map_or(0, |(number, _)| *number) / rayon::current_num_threads() + 1;
    let batches: Vec<_> = numbered
        .chunk_by(|a, b| a.0 / batch_passages == b.0 / batch_passages)
        .collect();
    let mut lists: Vec<List> = batches
        .into_par_iter()
        .flat_map_iter(|batch| Batch::invert(batch, archive))
        .collect();
    lists.par_sort_unstable_by(|a, b| (&a.term, a.pages.start).cmp(&(&b.term, b.pages.start)));

    let (mut terms, mut last_page) = (Vec::<Term>::new(), 0);
    for list in lists {
        let term = match terms.last_mut() {
            Some(term) if term.text == list.term => term,
            _ => {
                last_page = 0;
                terms.push_mut(Term { text: list.term, pages: 0, postings: Vec::new() })
            }
        };
        term.postings.reserve_exact(list.postings.len() + 4);
        push_number(&mut term.postings, list.pages.start - last_page);
        term.postings.extend(list.postings);
        term.pages += list.count;
        last_page = list.pages.end;
    }
    terms
}

/// A little-endian varint in base 45. `#` to `O` are final digits, and `P` to `|` continuation
/// digits.
fn push_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 45 {
        out.push(b'P' + (number % 45) as u8);
        number /= 45;
    }
    out.push(b'#' + number as u8);
}

/// A term's postings in one batch, without the delta of its first page.
#[derive(Default)]
struct List {
    term: String,
    /// From its first page to its last.
    pages: Range<usize>,
    count: usize,
    postings: Vec<u8>,
}

/// A term in one passage.
#[derive(Clone, Copy)]
struct Sighting {
    term: u32,
    spot: Spot,
    occurrences: f32,
    /// What it earns by standing in the title or the heading.
    prominence: f32,
    /// How many words that title or heading has, less the common ones.
    heading_words: u32,
    /// The term's sighting before this one on the page.
    previous: Option<u32>,
}

#[derive(Default)]
struct Batch {
    /// Where in `word_terms` each word has its terms, so that it is taken apart only once. Keyed by
    /// hash, since comparing a word with text on some earlier page would be a CPU cache miss.
    words: HashMap<u64, Range<u32>>,
    word_terms: Vec<u32>,
    ids: HashMap<String, u32>,
    /// The common words have the ids below this.
    first_telling_id: u32,
    lists: Vec<List>,
    /// Those of the page that is being read.
    sightings: Vec<Sighting>,
    terms_per_word: usize,
    /// For each term, the place of its last sighting in `sightings`.
    last_seen: Vec<u32>,
}

impl Batch {
    fn invert(families: &[(usize, &PageFamily<'_>)], archive: &Archive) -> Vec<List> {
        let mut batch = Self::default();
        for word in COMMON_WORDS.split(' ') {
            batch.first_telling_id = batch.id_of(word.to_owned()) + 1;
        }
        for (number, family) in families {
            batch.read(family, archive);
            batch.post(*number, family);
        }
        batch
            .ids
            .into_iter()
            .for_each(|(term, id)| batch.lists[id as usize].term = term);
        // A term may have an id and no page, such as a common word that is in no heading.
        batch.lists.retain(|list| list.count > 0);
        batch.lists
    }

    fn read(&mut self, family: &PageFamily<'_>, archive: &Archive) {
        self.sightings.clear();
        // An API name's page is found only by the whole name, or `stream` would find dozens.
        self.terms_per_word = if family.newest().kind == ResultKind::Api { 1 } else { usize::MAX };
        for (title, spot) in family.runs_of(|page| &*page.title) {
            self.see_prominent(title, spot, TITLE);
        }
        // The course and the folder narrow a search down, but say little by themselves.
        for (course, spot) in
            family.runs_of(|page| page.course.map(|it| (&it.name, &it.title.value)))
        {
            if let Some((name, title)) = course {
                self.see(title, spot, 0.3);
                self.see_scope(name, spot);
            }
        }
        for (folder, spot) in family.runs_of(|page| page.folder) {
            self.see(folder, spot, 0.6);
        }
        for (editions, spot) in family.runs_of(|page| &page.editions) {
            for edition in editions {
                self.see_scope(&scopes::name_of(*edition, archive), spot);
            }
        }
        for &spot in &family.spots {
            let passage = &family.passages[spot.passage as usize];
            if let PassagePosition::Opening(section) = passage.position {
                self.see_prominent(section.heading, spot, HEADING);
            }
            self.see(passage.indexed_text(), spot, 1.0);
        }
    }

    fn see_scope(&mut self, name: &str, spot: Spot) {
        let term = self.id_of(scopes::term(name));
        self.sighting(term, spot);
    }

    /// The fewer words a title or a heading has, the more each says.
    fn see_prominent(&mut self, text: &str, spot: Spot, prominence: f32) {
        let words: Vec<Range<u32>> = words(text).map(|word| self.terms_of(word)).collect();
        let is_telling = |terms: &&Range<u32>| {
            !terms.is_empty() && self.word_terms[terms.start as usize] >= self.first_telling_id
        };
        let heading_words = words.iter().filter(is_telling).count().max(1) as u32;
        let prominence = prominence * (1.0 + 0.5 / words.len() as f32);
        for terms in words {
            for (index, share) in self.with_shares(terms) {
                let sighting = self.sighting(self.word_terms[index], spot);
                sighting.occurrences += share;
                sighting.prominence = sighting.prominence.max(prominence * share);
                sighting.heading_words = heading_words;
            }
        }
    }

    fn see(&mut self, text: &str, spot: Spot, occurrences: f32) {
        for word in words(text) {
            let terms = self.terms_of(word);
            for (index, share) in self.with_shares(terms) {
                let term = self.word_terms[index];
                if term >= self.first_telling_id {
                    self.sighting(term, spot).occurrences += occurrences * share;
                }
            }
        }
    }

    /// A word's places in `word_terms`, and how much each counts.
    fn with_shares(&self, terms: Range<u32>) -> impl Iterator<Item = (usize, f32)> + use<> {
        let shares = iter::once(1.0).chain(iter::repeat(PART));
        terms
            .map(|index| index as usize)
            .zip(shares)
            .take(self.terms_per_word)
    }

    fn terms_of(&mut self, word: &str) -> Range<u32> {
        let key = FixedState::default().hash_one(word);
        if let Some(known) = self.words.get(&key) {
            return known.clone();
        }
        let start = self.word_terms.len() as u32;
        for term in terms(word) {
            let id = self.id_of(term);
            self.word_terms.push(id);
        }
        let range = start..self.word_terms.len() as u32;
        self.words.insert(key, range.clone());
        range
    }

    fn id_of(&mut self, term: String) -> u32 {
        let next = self.ids.len() as u32;
        let id = *self.ids.entry(term).or_insert(next);
        self.lists.resize_with(self.ids.len(), List::default);
        self.last_seen.resize(self.ids.len(), 0);
        id
    }

    fn sighting(&mut self, term: u32, spot: Spot) -> &mut Sighting {
        let last = &mut self.last_seen[term as usize];
        // `last_seen` is not cleared between pages, so it may point at another term's sighting.
        let previous = self.sightings.get(*last as usize).filter(|seen| seen.term == term);
        if previous.is_none_or(|seen| seen.spot != spot) {
            let previous = previous.map(|_| *last);
            *last = self.sightings.len() as u32;
            self.sightings.push(Sighting {
                term,
                spot,
                occurrences: 0.0,
                prominence: 0.0,
                heading_words: 0,
                previous,
            });
        }
        &mut self.sightings[*last as usize]
    }

    fn post(&mut self, page: usize, family: &PageFamily<'_>) {
        let bytes = family.newest_bytes();
        let saturation = SATURATION * (0.7 + 0.3 * bytes as f32 / USUAL_BYTES);
        let mut sightings: Vec<Sighting> = Vec::new();
        for (last, _) in self
            .sightings
            .iter()
            .zip(0..)
            .filter(|(seen, at)| self.last_seen[seen.term as usize] == *at)
        {
            sightings.clear();
            sightings.extend(iter::successors(Some(last), |seen| {
                Some(&self.sightings[seen.previous? as usize])
            }));
            // Positive floats order as their bit patterns do.
            sightings.sort_unstable_by_key(|seen| {
                (Reverse((seen.prominence.to_bits(), seen.occurrences.to_bits())), seen.spot)
            });
            let score = family.newest().weight * score(&sightings, saturation);

            let list = &mut self.lists[sightings[0].term as usize];
            match list.count {
                0 => list.pages.start = page,
                _ => push_number(&mut list.postings, page - list.pages.end),
            }
            (list.pages.end, list.count) = (page, list.count + 1);
            // With the square root, a page that answers all words of a query well beats one that
            // excels at one.
            push_number(&mut list.postings, (score.sqrt() * 44.0) as usize + 1);
            push_passages(&mut list.postings, &sightings, family.versions.len());
        }
    }
}

/// A term scores as it does in the newest version that has it.
fn score(sightings: &[Sighting], saturation: f32) -> f32 {
    let newest = sightings.iter().map(|seen| seen.spot.newest).min();
    let (mut prominence, mut occurrences) = (0.0_f32, 0.0);
    for seen in sightings.iter().filter(|seen| Some(seen.spot.newest) == newest) {
        prominence = prominence.max(seen.prominence);
        occurrences += seen.occurrences;
    }
    prominence + occurrences / (occurrences + saturation)
}

/// See [`Term::postings`].
fn push_passages(out: &mut Vec<u8>, sightings: &[Sighting], version_count: usize) {
    let mut versions = [0, version_count - 1];
    for (Sighting { spot, heading_words, .. }, nth) in sightings.iter().zip(1..) {
        let own = [spot.newest as usize, spot.oldest as usize];
        if own != versions {
            versions = own;
            out.push(IN_VERSIONS);
            push_number(out, versions[0]);
            push_number(out, versions[1]);
        }
        if *heading_words > 0 {
            out.push(IN_HEADING);
            push_number(out, *heading_words as usize);
        }
        push_number(out, 2 * spot.passage as usize + usize::from(nth < sightings.len()));
    }
}
