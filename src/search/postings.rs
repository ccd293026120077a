//! The inverted index: for each term, the pages that hold it, how well each answers it, and in which passages.
//!
//! Passages are numbered through the whole site, and a page goes by the number of its first.

use std::{cmp::Reverse, collections::hash_map, ops::Range};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{
    entries::{IndexedPage, ResultKind},
    passages::Position,
    words::{terms, words},
};
use crate::base::slug::fingerprint;

/// A text's score stays below 1 however often it holds a term, so headings and titles rank first.
const HEADING: f32 = 1.0;
const TITLE: f32 = 2.6;

/// How much a part of a name counts beside a whole word.
const PART: f32 = 0.6;

/// How many occurrences give a text of the usual length half of the best score, as in BM25.
const SATURATION: f32 = 1.5;
const USUAL_BYTES: f32 = 5000.0;

pub struct Term {
    pub text: String,
    pub pages: usize,
    /// For each page: the delta from the previous page's number, its score, and its passages, best first.
    /// Each passage is twice its place in the page, plus 1 if another follows.
    pub postings: Vec<u8>,
}

/// In the order of their text.
pub fn invert(entries: &[IndexedPage<'_>]) -> Vec<Term> {
    let numbered = entries
        .iter()
        .scan(0, |next, entry| Some((std::mem::replace(next, *next + entry.passages.all().len()), entry)));
    let numbered: Vec<(usize, &IndexedPage<'_>)> = numbered.collect();
    // Each batch learns the vocabulary anew, so there are no more of them than threads.
    let batch_passages = numbered.last().map_or(0, |(number, _)| *number) / rayon::current_num_threads() + 1;
    let batches: Vec<_> = numbered.chunk_by(|a, b| a.0 / batch_passages == b.0 / batch_passages).collect();
    let mut lists: Vec<List> = batches.into_par_iter().flat_map_iter(Batch::invert).collect();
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

/// A little-endian varint in base 45. `#` to `O` are final digits, and `P` to `|` continuation digits.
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
    passage: u32,
    occurrences: f32,
    /// What it earns by standing in the title or the heading.
    prominence: f32,
}

#[derive(Default)]
struct Batch {
    /// Where in `word_terms` each word has its terms, so that it is taken apart only once.
    /// Keyed by hash, since comparing a word with text on some earlier page would be a CPU cache miss.
    words: HashMap<u64, Range<u32>>,
    word_terms: Vec<u32>,
    ids: HashMap<String, u32>,
    lists: Vec<List>,
    /// Of the present page.
    sightings: Vec<Sighting>,
    terms_per_word: usize,
    /// For each term, where its last sighting was put.
    last_seen: Vec<u32>,
}

impl Batch {
    fn invert(entries: &[(usize, &IndexedPage<'_>)]) -> Vec<List> {
        let mut batch = Self::default();
        for (number, entry) in entries {
            batch.read(entry);
            batch.post(*number, entry);
        }
        batch.ids.into_iter().for_each(|(term, id)| batch.lists[id as usize].term = term);
        // A part of a name may be known and never have counted.
        batch.lists.retain(|list| list.count > 0);
        batch.lists
    }

    fn read(&mut self, entry: &IndexedPage<'_>) {
        self.sightings.clear();
        // An API name's page is found only by the whole name, or `stream` would find dozens.
        self.terms_per_word = if entry.kind == ResultKind::Api { 1 } else { usize::MAX };
        self.see_prominent(&entry.title, 0, TITLE);
        // The course and the folder narrow a search down, but say little by themselves.
        self.see(entry.course.unwrap_or_default(), 0, 0.3, 0.0);
        self.see(entry.folder, 0, 0.6, 0.0);
        for (passage, number) in entry.passages.all().iter().zip(0..) {
            if let Position::Opening(heading) = passage.position {
                self.see_prominent(&heading.text, number, HEADING);
            }
            self.see(&passage.text, number, 1.0, 0.0);
        }
    }

    /// The fewer words a title or a heading has, the more each says.
    fn see_prominent(&mut self, text: &str, passage: u32, prominence: f32) {
        self.see(text, passage, 1.0, prominence * (1.0 + 0.5 / words(text).count() as f32));
    }

    fn see(&mut self, text: &str, passage: u32, occurrences: f32, prominence: f32) {
        for word in words(text) {
            let mut share = 1.0;
            for index in self.terms_of(word).take(self.terms_per_word) {
                let sighting = self.sighting(self.word_terms[index as usize], passage);
                sighting.occurrences += occurrences * share;
                sighting.prominence = sighting.prominence.max(prominence * share);
                share = PART;
            }
        }
    }

    fn terms_of(&mut self, word: &str) -> Range<u32> {
        let unknown = match self.words.entry(fingerprint(word.as_bytes())) {
            hash_map::Entry::Occupied(known) => return known.get().clone(),
            hash_map::Entry::Vacant(unknown) => unknown,
        };
        let start = self.word_terms.len() as u32;
        for term in terms(word) {
            let next = self.ids.len() as u32;
            self.word_terms.push(*self.ids.entry(term).or_insert(next));
        }
        self.lists.resize_with(self.ids.len(), List::default);
        self.last_seen.resize(self.ids.len(), 0);
        unknown.insert(start..self.word_terms.len() as u32).clone()
    }

    fn sighting(&mut self, term: u32, passage: u32) -> &mut Sighting {
        let last = &mut self.last_seen[term as usize];
        if !self.sightings.get(*last as usize).is_some_and(|seen| seen.term == term && seen.passage == passage) {
            *last = self.sightings.len() as u32;
            self.sightings.push(Sighting { term, passage, occurrences: 0.0, prominence: 0.0 });
        }
        &mut self.sightings[*last as usize]
    }

    fn post(&mut self, page: usize, entry: &IndexedPage<'_>) {
        let bytes: usize = entry.passages.all().iter().map(|passage| passage.text.len()).sum();
        let saturation = SATURATION * (0.7 + 0.3 * bytes as f32 / USUAL_BYTES);
        self.sightings.sort_unstable_by_key(|sighting| sighting.term);
        for sightings in self.sightings.chunk_by_mut(|a, b| a.term == b.term) {
            // Positive floats order as their bit patterns do.
            sightings.sort_unstable_by_key(|seen| {
                (Reverse((seen.prominence.to_bits(), seen.occurrences.to_bits())), seen.passage)
            });
            let occurrences: f32 = sightings.iter().map(|sighting| sighting.occurrences).sum();
            let score = entry.weight * (sightings[0].prominence + occurrences / (occurrences + saturation));

            let list = &mut self.lists[sightings[0].term as usize];
            match list.count {
                0 => list.pages.start = page,
                _ => push_number(&mut list.postings, page - list.pages.end),
            }
            (list.pages.end, list.count) = (page, list.count + 1);
            // With the square root, a page that answers all words of a query well beats one that excels at one.
            push_number(&mut list.postings, (score.sqrt() * 44.0) as usize + 1);
            for (sighting, nth) in sightings.iter().zip(1..) {
                push_number(&mut list.postings, 2 * sighting.passage as usize + usize::from(nth < sightings.len()));
            }
        }
    }
}
