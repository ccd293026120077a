//! The inverted index: for each term, the pages that hold it, how well each answers it, and in which passages.
//!
//! Passages are numbered through the whole site, and a page goes by the number of its first.

use std::{cmp::Reverse, hash::BuildHasher, iter, ops::Range};

use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use super::{
    entries::{IndexedPage, ResultKind},
    passages::Position,
    words::{COMMON_WORDS, terms, words},
};

/// A text's score stays below 1 however often it holds a term, so headings and titles rank first.
const HEADING: f32 = 1.0;
const TITLE: f32 = 2.6;

/// How much a part of a name counts beside a whole word.
const PART: f32 = 0.6;

/// How many occurrences give a text of the usual length half of the best score, as in BM25.
const SATURATION: f32 = 1.5;
const USUAL_BYTES: f32 = 5000.0;

const IN_HEADING: u8 = b'!';

pub struct Term {
    pub text: String,
    pub pages: usize,
    /// For each page: the delta from the previous page's number, its score, and its passages, best first.
    /// Each passage is twice its place in the page, plus 1 if another follows. If the term is in its heading, or in
    /// the title, [`IN_HEADING`] and the number of words there come first.
    pub postings: Vec<u8>,
}

/// In the order of their text.
pub fn invert(entries: &[IndexedPage<'_>]) -> Vec<Term> {
    let numbered = entries.iter().scan(0, |next, entry| {
        Some((std::mem::replace(next, *next + entry.passages.all().len()), entry))
    });
    let numbered: Vec<(usize, &IndexedPage<'_>)> = numbered.collect();
    // Each batch learns the vocabulary anew, so there are no more of them than threads.
    let batch_passages =
        numbered.last().map_or(0, |(number, _)| *number) / rayon::current_num_threads() + 1;
    let batches: Vec<_> = numbered
        .chunk_by(|a, b| a.0 / batch_passages == b.0 / batch_passages)
        .collect();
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

/// A term that all pages of a course have, and no text does.
fn course_term(name: &str) -> String {
    format!("@{}", name.replace(char::is_whitespace, "/"))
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
    /// How many words that title or heading has, less the common ones.
    heading_words: u32,
    /// The term's sighting before this one on the page.
    previous: Option<u32>,
}

#[derive(Default)]
struct Batch {
    /// Where in `word_terms` each word has its terms, so that it is taken apart only once.
    /// Keyed by hash, since comparing a word with text on some earlier page would be a CPU cache miss.
    words: HashMap<u64, Range<u32>>,
    word_terms: Vec<u32>,
    ids: HashMap<String, u32>,
    /// The common words have the ids below this.
    first_telling_id: u32,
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
        for word in COMMON_WORDS.split(' ') {
            batch.first_telling_id = batch.id_of(word.to_owned()) + 1;
        }
        for (number, entry) in entries {
            batch.read(entry);
            batch.post(*number, entry);
        }
        batch
            .ids
            .into_iter()
            .for_each(|(term, id)| batch.lists[id as usize].term = term);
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
        self.see(entry.course.map_or("", |course| &course.title.value), 0, 0.3);
        self.see(entry.folder, 0, 0.6);
        if let Some(course) = entry.course {
            let term = self.id_of(course_term(&course.name));
            self.sighting(term, 0);
        }
        for (passage, number) in entry.passages.all().iter().zip(0..) {
            if let Position::Opening(heading) = passage.position {
                self.see_prominent(&heading.text, number, HEADING);
            }
            self.see(&passage.text, number, 1.0);
        }
    }

    /// The fewer words a title or a heading has, the more each says.
    fn see_prominent(&mut self, text: &str, passage: u32, prominence: f32) {
        let words: Vec<Range<u32>> = words(text).map(|word| self.terms_of(word)).collect();
        let is_telling = |terms: &&Range<u32>| {
            !terms.is_empty() && self.word_terms[terms.start as usize] >= self.first_telling_id
        };
        let heading_words = words.iter().filter(is_telling).count().max(1) as u32;
        let prominence = prominence * (1.0 + 0.5 / words.len() as f32);
        for terms in words {
            for (index, share) in self.with_shares(terms) {
                let sighting = self.sighting(self.word_terms[index], passage);
                sighting.occurrences += share;
                sighting.prominence = sighting.prominence.max(prominence * share);
                sighting.heading_words = heading_words;
            }
        }
    }

    fn see(&mut self, text: &str, passage: u32, occurrences: f32) {
        for word in words(text) {
            let terms = self.terms_of(word);
            for (index, share) in self.with_shares(terms) {
                let term = self.word_terms[index];
                if term >= self.first_telling_id {
                    self.sighting(term, passage).occurrences += occurrences * share;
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

    fn sighting(&mut self, term: u32, passage: u32) -> &mut Sighting {
        let last = &mut self.last_seen[term as usize];
        // On a new page, what stands at that place is another term's.
        let previous = self.sightings.get(*last as usize).filter(|seen| seen.term == term);
        if previous.is_none_or(|seen| seen.passage != passage) {
            let previous = previous.map(|_| *last);
            *last = self.sightings.len() as u32;
            self.sightings.push(Sighting {
                term,
                passage,
                occurrences: 0.0,
                prominence: 0.0,
                heading_words: 0,
                previous,
            });
        }
        &mut self.sightings[*last as usize]
    }

    fn post(&mut self, page: usize, entry: &IndexedPage<'_>) {
        let bytes: usize = entry.passages.all().iter().map(|passage| passage.text.len()).sum();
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
                (Reverse((seen.prominence.to_bits(), seen.occurrences.to_bits())), seen.passage)
            });
            let occurrences: f32 = sightings.iter().map(|sighting| sighting.occurrences).sum();
            let score =
                entry.weight * (sightings[0].prominence + occurrences / (occurrences + saturation));

            let list = &mut self.lists[sightings[0].term as usize];
            match list.count {
                0 => list.pages.start = page,
                _ => push_number(&mut list.postings, page - list.pages.end),
            }
            (list.pages.end, list.count) = (page, list.count + 1);
            // With the square root, a page that answers all words of a query well beats one that excels at one.
            push_number(&mut list.postings, (score.sqrt() * 44.0) as usize + 1);
            for (sighting, nth) in sightings.iter().zip(1..) {
                if sighting.heading_words > 0 {
                    list.postings.push(IN_HEADING);
                    push_number(&mut list.postings, sighting.heading_words as usize);
                }
                push_number(
                    &mut list.postings,
                    2 * sighting.passage as usize + usize::from(nth < sightings.len()),
                );
            }
        }
    }
}
