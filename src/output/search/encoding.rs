//! Postings and the table of pages as text. `search-postings.js` reads them.

use std::cmp::Reverse;

use serde::Serialize;

use super::families::{PageFamily, Versions};

const BASE: usize = 45;
const FINAL_ZERO: u8 = b'#';
const CONTINUED_ZERO: u8 = b'P';
const IN_HEADING: u8 = b'!';
const IN_VERSIONS: u8 = b'"';

/// How many passage ids leave a [`Mention`] two characters long.
pub const SHORT_PASSAGE_IDS: u16 = (BASE * BASE / 2) as u16;

/// The `repeats` of a term with more than [`MAX_FOLLOWERS`]. So many would say little of a phrase,
/// and make the postings of the commonest words long.
pub const FREQUENT: u8 = 4;
pub const MAX_FOLLOWERS: u32 = 5;

/// What the index says of a term in one passage. It has no position and no score, so an edit changes
/// only the mentions of the words that it touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub passage: u32,
    pub followers: Followers,
    /// How many occurrences add no follower: 1 stands for 1 or more, 2 for 3, and 3 for 7. With
    /// [`FREQUENT`] the followers are left out.
    pub repeats: u8,
    pub heading: Option<InHeading>,
    pub versions: Versions,
}

/// What comes after a term, up to the next word that is not a common one, as a set of hashes. They
/// tell a phrase from the same words apart.
///
/// A term has none where it is only a part of a name, or names the page's folder or course.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Followers(u64);

/// A term in a passage's heading. The heading of a page's top is its title.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InHeading {
    /// Otherwise it is a part of a name.
    pub is_whole_word: bool,
    /// How many words the heading has, less the common ones.
    pub words: u32,
}

impl Followers {
    /// `sum` is that of [`word_hash`] over the words. `followerOf` in `search-postings.js` does the
    /// same.
    pub fn add(&mut self, sum: usize) {
        self.0 |= 1 << (1 + sum % (BASE - 1));
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl Mention {
    /// A digit 0 for each of its `repeats`, and one for each follower.
    fn push_occurrences(&self, out: &mut Vec<u8>) {
        for _ in 0..self.repeats {
            out.push(CONTINUED_ZERO);
        }
        let mut left = self.followers.0;
        while left != 0 {
            out.push(CONTINUED_ZERO + left.trailing_zeros() as u8);
            left &= left - 1;
        }
        if let Some(last) = out.last_mut() {
            *last -= CONTINUED_ZERO - FINAL_ZERO;
        }
    }
}

/// Only the first letters count, so that a word need not be typed to its end.
pub fn word_hash(term: &str) -> u8 {
    (term.chars().take(3).fold(0, |hash, c| hash * 31 + c as usize) % (BASE - 1)) as u8
}

/// A little-endian varint in base 45. `#` to `O` are final digits, and `P` to `|` continuation
/// digits.
pub fn push_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= BASE {
        out.push(CONTINUED_ZERO + (number % BASE) as u8);
        number /= BASE;
    }
    out.push(FINAL_ZERO + number as u8);
}

/// Each mention is twice its passage's id, plus 1 if another follows, and then its occurrences.
/// Before one in a heading stand [`IN_HEADING`] and twice the heading's words, plus 1 for a whole
/// word.
///
/// Mentions are in all versions of their page, until [`IN_VERSIONS`] with the newest and the oldest
/// version says otherwise for those that follow.
pub fn push_mentions(out: &mut Vec<u8>, mentions: &[Mention], mut versions: Versions) {
    for (mention, nth) in mentions.iter().zip(1..) {
        if mention.versions != versions {
            versions = mention.versions;
            out.push(IN_VERSIONS);
            push_number(out, versions.newest as usize);
            push_number(out, versions.oldest as usize);
        }
        if let Some(heading) = mention.heading {
            out.push(IN_HEADING);
            push_number(out, 2 * heading.words as usize + usize::from(heading.is_whole_word));
        }
        push_number(out, 2 * mention.passage as usize + usize::from(nth < mentions.len()));
        mention.push_occurrences(out);
    }
}

/// For each page: its id, 40 times the root of its weight, and four times the log2 of its length,
/// plus 1 if it explains. They come from the newest, since the earlier of two equal results is shown
/// first.
pub fn pages(families: &[PageFamily<'_>]) -> String {
    let mut by_date: Vec<&PageFamily<'_>> = families.iter().collect();
    by_date.sort_by_key(|family| (Reverse(family.newest().date), family.newest().address));
    numbers(by_date.into_iter().flat_map(|family| {
        let page = family.newest();
        let length = (family.newest_bytes().max(1) as u128).pow(2).ilog2();
        let weight = (page.weight.sqrt() * 40.0).round() as u32;
        [family.id, weight, 2 * length + u32::from(page.kind.explains())]
    }))
}

pub fn numbers(numbers: impl IntoIterator<Item = u32>) -> String {
    let mut digits = Vec::new();
    for number in numbers {
        push_number(&mut digits, number as usize);
    }
    digits.into_iter().map(char::from).collect()
}

pub fn push_json_line(file: &mut Vec<u8>, value: &impl Serialize) {
    // Writing strings and numbers to memory cannot fail.
    let _ = serde_json::to_writer(&mut *file, value);
    file.push(b'\n');
}
