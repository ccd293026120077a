//! The inverted index: for each term, the pages that hold it, and in which passages.
//!
//! Here a page is a whole [`PageFamily`], and a term is posted with the versions that have it.

use std::{hash::BuildHasher, iter, mem, ops::Range};

use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use super::{
    encoding::{
        FREQUENT, Followers, InHeading, MAX_FOLLOWERS, Mention, push_mentions, push_number,
        word_hash,
    },
    families::{PageFamily, Versions},
    page::ResultKind,
    passages::{PassagePosition, TOP},
    scopes,
    words::{COMMON_WORDS, terms, words},
};
use crate::archive::catalog::Archive;

pub struct Term {
    pub text: String,
    pub pages: usize,
    /// For each page: the delta from the previous page's id, and then its [`Mention`]s.
    pub postings: Vec<u8>,
}

/// All terms, sorted by their text.
pub fn invert(families: &[PageFamily<'_>], archive: &Archive) -> Vec<Term> {
    let mut lists: Vec<(String, List)> = batches(families)
        .into_par_iter()
        .flat_map_iter(|batch| Batch::invert(batch, archive))
        .collect();
    lists.par_sort_unstable_by(|a, b| (&a.0, a.1.pages.start).cmp(&(&b.0, b.1.pages.start)));

    let (mut terms, mut last_page) = (Vec::<Term>::new(), 0);
    for (text, list) in lists {
        let term = match terms.last_mut() {
            Some(term) if term.text == text => term,
            _ => {
                last_page = 0;
                terms.push_mut(Term { text, pages: 0, postings: Vec::new() })
            }
        };
        term.postings.reserve_exact(list.postings.len() + 4);
        push_number(&mut term.postings, (list.pages.start - last_page) as usize);
        term.postings.extend(list.postings);
        term.pages += list.count as usize;
        last_page = list.pages.end;
    }
    terms
}

/// Each batch learns the vocabulary anew, so there are no more of them than threads.
fn batches<'f, 'a>(families: &'f [PageFamily<'a>]) -> Vec<&'f [PageFamily<'a>]> {
    let total: usize = families.iter().map(|family| family.spots.len()).sum();
    let (share, mut filled) = (total / rayon::current_num_threads() + 1, 0);
    let batches = families.split_inclusive(|family| {
        filled += family.spots.len();
        let is_full = filled >= share;
        filled %= share;
        is_full
    });
    batches.collect()
}

/// A term's postings in one batch, without the delta of its first page. Nearly every word of a text
/// leads to another of these, so they are small enough to stay in the CPU's cache.
#[derive(Default)]
struct List {
    /// From its first page to its last.
    pages: Range<u32>,
    count: u32,
    /// The place of its last sighting in [`Batch::sightings`].
    last_seen: u32,
    postings: Vec<u8>,
}

/// A passage by its id, in some versions of its page.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    passage: u32,
    versions: Versions,
}

/// A term in one passage.
#[derive(Clone, Copy)]
struct Sighting {
    term: u32,
    place: Place,
    occurrences: u32,
    followers: Followers,
    heading: Option<InHeading>,
    /// The term's sighting before this one on the page.
    previous: Option<u32>,
}

/// A word that has been taken apart.
#[derive(Clone, Copy)]
struct Word {
    whole: u32,
    /// Where in `part_terms` the terms of its parts start.
    start: u32,
    parts: u8,
    hash: u8,
}

#[derive(Default)]
struct Batch {
    /// So that each word is taken apart only once. Keyed by hash, since comparing a word with text on
    /// some earlier page would be a CPU cache miss.
    words: HashMap<u64, Word>,
    part_terms: Vec<u32>,
    ids: HashMap<String, u32>,
    /// The common words have the ids below this.
    first_telling_id: u32,
    lists: Vec<List>,
    /// Those of the page that is being read.
    sightings: Vec<Sighting>,
    has_whole_words_only: bool,
}

impl Batch {
    fn invert(
        families: &[PageFamily<'_>],
        archive: &Archive,
    ) -> impl Iterator<Item = (String, List)> + use<> {
        let mut batch = Self::default();
        for word in COMMON_WORDS.split(' ') {
            batch.first_telling_id = batch.id_of(word.to_owned()) + 1;
        }
        for family in families {
            batch.read(family, archive);
            batch.post(family);
        }
        let Self { ids, mut lists, .. } = batch;
        ids.into_iter()
            .map(move |(term, id)| (term, mem::take(&mut lists[id as usize])))
            // A term may have an id and no page, such as a common word that is in no heading.
            .filter(|(_, list)| list.count > 0)
    }

    fn read(&mut self, family: &PageFamily<'_>, archive: &Archive) {
        self.sightings.clear();
        // An API name's page is found only by the whole name, or `stream` would find dozens.
        self.has_whole_words_only = family.newest().kind == ResultKind::Api;
        let top = |versions| Place { passage: TOP, versions };
        for (title, versions) in family.runs_of(|page| &*page.title) {
            self.see_heading(title, top(versions));
        }
        // The course and the folder narrow a search down, but say little by themselves.
        for (course, versions) in
            family.runs_of(|page| page.course.map(|it| (&it.name, &it.title.value)))
        {
            if let Some((name, title)) = course {
                self.see_label(title, top(versions));
                self.see_scope(name, top(versions));
            }
        }
        for (folder, versions) in family.runs_of(|page| page.folder) {
            self.see_label(folder, top(versions));
        }
        for (editions, versions) in family.runs_of(|page| &page.editions) {
            for edition in editions {
                self.see_scope(&scopes::name_of(*edition, archive), top(versions));
            }
        }
        for spot in &family.spots {
            let passage = &family.passages[spot.passage];
            let place = Place { passage: passage.id, versions: spot.versions };
            if let PassagePosition::Opening(section) = passage.position {
                self.see_heading(section.heading, place);
            }
            self.see_text(passage.indexed_text(), place);
        }
    }

    fn see_scope(&mut self, name: &str, place: Place) {
        let term = self.id_of(scopes::term(name));
        self.sighting(term, place);
    }

    /// Here common words are indexed too.
    fn see_heading(&mut self, text: &str, place: Place) {
        let heading = self.words_of(text);
        let telling = heading.iter().filter(|word| self.is_telling(word.whole));
        let words = telling.count().max(1) as u32;
        self.see_text(text, place);
        for word in heading {
            self.mark_heading(word.whole, InHeading { is_whole_word: true, words }, place);
            for index in self.parts_of(word) {
                let heading = InHeading { is_whole_word: false, words };
                self.mark_heading(self.part_terms[index], heading, place);
            }
        }
    }

    fn mark_heading(&mut self, term: u32, heading: InHeading, place: Place) {
        if !self.is_telling(term) {
            self.sighting(term, place);
        }
        let seen = &mut self.sightings[self.lists[term as usize].last_seen as usize];
        seen.heading = seen.heading.max(Some(heading));
    }

    fn see_label(&mut self, text: &str, place: Place) {
        for word in self.words_of(text) {
            self.see_word(word, place);
        }
    }

    fn see_text(&mut self, text: &str, place: Place) {
        let (mut previous, mut sum) = (None::<usize>, 0);
        for word in self.words_of(text) {
            sum += word.hash as usize;
            if let Some(sighting) = self.see_word(word, place) {
                if let Some(previous) = previous {
                    self.sightings[previous].followers.add(sum);
                }
                (previous, sum) = (Some(sighting), 0);
            }
        }
        if let Some(last) = previous {
            self.sightings[last].followers.add(sum);
        }
    }

    /// Gives the sighting of the whole word, unless that is a common one.
    fn see_word(&mut self, word: Word, place: Place) -> Option<usize> {
        for index in self.parts_of(word) {
            let part = self.part_terms[index];
            if self.is_telling(part) {
                self.sighting(part, place);
            }
        }
        self.is_telling(word.whole).then(|| self.sighting(word.whole, place))
    }

    fn is_telling(&self, term: u32) -> bool {
        term >= self.first_telling_id
    }

    /// Places in `part_terms`.
    fn parts_of(&self, Word { start, parts, .. }: Word) -> Range<usize> {
        let count = if self.has_whole_words_only { 0 } else { usize::from(parts) };
        start as usize..start as usize + count
    }

    /// The look-ups have a loop to themselves, in which the CPU can wait for several at once.
    fn words_of(&mut self, text: &str) -> Vec<Word> {
        let mut keyed = Vec::with_capacity(text.len() / 4);
        keyed.extend(words(text).map(|word| (word, FixedState::default().hash_one(word))));
        let mut found = Vec::with_capacity(keyed.len());
        for (word, key) in keyed {
            found.extend(self.words.get(&key).copied().or_else(|| self.learn(word, key)));
        }
        found
    }

    /// Nothing for a word that is not indexed.
    #[cold]
    fn learn(&mut self, text: &str, key: u64) -> Option<Word> {
        let mut terms = terms(text).into_iter();
        let whole = terms.next()?;
        let (start, parts) = (self.part_terms.len() as u32, terms.len() as u8);
        let word = Word { hash: word_hash(&whole), whole: self.id_of(whole), start, parts };
        for term in terms {
            let id = self.id_of(term);
            self.part_terms.push(id);
        }
        self.words.insert(key, word);
        Some(word)
    }

    fn id_of(&mut self, term: String) -> u32 {
        let next = self.ids.len() as u32;
        let id = *self.ids.entry(term).or_insert(next);
        self.lists.resize_with(self.ids.len(), List::default);
        id
    }

    /// Counts an occurrence, and gives its place in `sightings`.
    fn sighting(&mut self, term: u32, place: Place) -> usize {
        let last = &mut self.lists[term as usize].last_seen;
        // `last_seen` is not cleared between pages, so it may point at another term's sighting.
        let previous = self.sightings.get(*last as usize).filter(|seen| seen.term == term);
        if previous.is_none_or(|seen| seen.place != place) {
            let previous = previous.map(|_| *last);
            *last = self.sightings.len() as u32;
            self.sightings.push(Sighting {
                term,
                place,
                occurrences: 0,
                followers: Followers::default(),
                heading: None,
                previous,
            });
        }
        self.sightings[*last as usize].occurrences += 1;
        *last as usize
    }

    fn post(&mut self, family: &PageFamily<'_>) {
        let (page, mut mentions) = (family.id, Vec::new());
        for (last, at) in self.sightings.iter().zip(0..) {
            let list = &mut self.lists[last.term as usize];
            if list.last_seen != at {
                continue;
            }
            match list.count {
                0 => list.pages.start = page,
                _ => push_number(&mut list.postings, (page - list.pages.end) as usize),
            }
            (list.pages.end, list.count) = (page, list.count + 1);
            if last.previous.is_none() {
                push_mentions(&mut list.postings, &[last.mention()], family.all_versions());
                continue;
            }
            let sightings =
                iter::successors(Some(last), |seen| Some(&self.sightings[seen.previous? as usize]));
            mentions.clear();
            mentions.extend(sightings.map(Sighting::mention));
            mentions.reverse();
            if family.versions.len() > 1 {
                join_versions(&mut mentions);
            }
            push_mentions(&mut list.postings, &mentions, family.all_versions());
        }
    }
}

impl Sighting {
    fn mention(&self) -> Mention {
        let Self { place: Place { passage, versions }, followers, heading, .. } = *self;
        if followers.count() > MAX_FOLLOWERS {
            let followers = Followers::default();
            return Mention { passage, followers, repeats: FREQUENT, heading, versions };
        }
        let repeats = match self.occurrences - followers.count() {
            0 => 0,
            1..3 => 1,
            3..7 => 2,
            _ => 3,
        };
        Mention { passage, followers, repeats, heading, versions }
    }
}

/// Makes one mention of those that are alike in successive wordings of a passage. So an edit to one
/// version changes only the postings of the words that it touches.
fn join_versions(mentions: &mut Vec<Mention>) {
    mentions.sort_unstable();
    mentions.dedup_by(|older, newer| {
        let continues = Mention { versions: newer.versions, ..*older } == *newer
            && older.versions.newest == newer.versions.oldest + 1;
        if continues {
            newer.versions.oldest = older.versions.oldest;
        }
        continues
    });
    mentions.sort_by_key(|mention| mention.versions);
}
