//! The terms, in files that a query can pick without reading the others.

use super::postings::Term;

/// A shard ends before the term that would make it larger.
const SHARD_BYTES: usize = 12_000;

/// How many words a file of spellings holds on average.
const SPELLINGS_PER_FILE: usize = 800;

/// In a shorter word a typo cannot be told from another word.
const MIN_SPELLING_CHARS: usize = 3;

/// Lines of `TERM POSTINGS` in order, so that terms with one prefix lie together. Each file comes
/// with its first term.
pub fn by_range(terms: &[Term]) -> Vec<(String, Vec<u8>)> {
    let (mut shards, mut first, mut shard) = (Vec::new(), "", Vec::new());
    for term in terms {
        // JavaScript orders strings by UTF-16, which agrees with UTF-8 below the surrogates.
        let can_start = || term.text.chars().all(|c| c <= '\u{d7ff}');
        if !shard.is_empty()
            && shard.len() + term.text.len() + term.postings.len() > SHARD_BYTES
            && can_start()
        {
            shards.push((std::mem::replace(&mut first, &term.text).to_owned(), shard.clone()));
            shard.clear();
        }
        for part in [term.text.as_bytes(), b" ", &term.postings, b"\n"] {
            shard.extend_from_slice(part);
        }
    }
    shards.push((first.to_owned(), shard));
    shards
}

/// Lines of `TERM PAGES`, filed under the term's length and its first letter, and again under its
/// length and its last. One typo leaves one of the two letters alone, so a few files hold every
/// term that a misspelt word could mean.
pub fn by_spelling(terms: &[Term]) -> Vec<Vec<u8>> {
    // With digits it is more likely a hash or a job's number than a word.
    let is_word = |term: &&Term| {
        term.text.chars().count() >= MIN_SPELLING_CHARS
            && !term.text.contains(|c: char| c.is_numeric() || c == '@')
    };
    let words: Vec<&Term> = terms.iter().filter(is_word).collect();
    let count = 2 * words.len() / SPELLINGS_PER_FILE + 1;
    let mut files = vec![Vec::new(); count];
    for Term { text, pages, .. } in words {
        let length = text.chars().count();
        let line = format!("{text} {pages}\n");
        for letter in [text.chars().next(), text.chars().next_back()].into_iter().flatten() {
            files[(length * 131 + letter as usize) % count].extend_from_slice(line.as_bytes());
        }
    }
    files
}
