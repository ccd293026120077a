//! The terms, in files that a query can pick without reading the others.

use std::collections::BTreeMap;

use super::{partition::partition, postings::Term};
use crate::base::slug::fingerprint;

/// Each word of a query costs a reader a shard. But a new lesson has a word in nearly every shard,
/// so they must be few beside the site's other files.
const MAX_SHARD_BYTES: usize = 36_000;

/// In a shorter word a typo cannot be told from another word.
const MIN_SPELLING_CHARS: usize = 3;

/// Lines of `TERM POSTINGS` in order, so that terms with one prefix lie together.
pub struct Shard<'a>(&'a [Term]);

pub fn pack(terms: &[Term]) -> Vec<Shard<'_>> {
    let rank = |term: &Term| fingerprint(term.text.as_bytes());
    partition(terms, MAX_SHARD_BYTES, line_bytes, rank)
        .into_iter()
        .map(Shard)
        .collect()
}

fn line_bytes(term: &Term) -> usize {
    term.text.len() + term.postings.len() + 2
}

impl Shard<'_> {
    pub fn first_term(&self) -> &str {
        &self.0[0].text
    }

    pub fn name(&self) -> String {
        format!("{:012x}", fingerprint(self.first_term().as_bytes()) >> 16)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Vec::with_capacity(MAX_SHARD_BYTES);
        for term in self.0 {
            for part in [term.text.as_bytes(), b" ", &term.postings, b"\n"] {
                file.extend_from_slice(part);
            }
        }
        file
    }
}

/// Adds terms such as `#l006`, which lists the words of six letters that end in `l`. A typo leaves
/// the last letter alone, or else the word that was meant lies next to it among the terms.
///
/// A digit follows each word and tells roughly how common it is. The exact number of its pages
/// would change with most edits.
pub fn with_spellings(terms: Vec<Term>) -> Vec<Term> {
    let mut lists: BTreeMap<(char, usize), Vec<u8>> = BTreeMap::new();
    for Term { text, pages, .. } in &terms {
        let length = text.chars().count();
        // With digits it is more likely a hash or a job's number than a word.
        if length >= MIN_SPELLING_CHARS
            && !text.contains(|c: char| c.is_numeric() || c == '@')
            && let Some(last) = text.chars().next_back()
        {
            let list = lists.entry((last, length)).or_default();
            list.extend_from_slice(text.as_bytes());
            list.push(b'0' + pages.ilog(4).min(9) as u8);
        }
    }
    let spellings = lists.into_iter().map(|((last, length), postings)| Term {
        text: format!("#{last}{length:03}"),
        pages: 0,
        postings,
    });
    // `#` sorts before all that a term can start with.
    spellings.chain(terms).collect()
}
