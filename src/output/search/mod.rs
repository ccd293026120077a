//! The search index, as static files that the theme's `search.js` fetches a few at a time.
//!
//! All ranking that does not depend on the query is done here, so a search reads only the shards of
//! its own words and the text of the results that it shows. docs/search.md describes the files.

mod entries;
mod families;
mod page;
mod passages;
mod postings;
mod scopes;
mod shards;
mod texts;
mod words;

use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;
use serde_json::json;
use texts::TextFile;

use crate::{
    archive::book::Book,
    base::{diagnostic::MAX_BATCH, output::Content},
};

const FOLDER: &str = "search";

/// Whether a file of the output would be one of the index's.
pub fn owns(path: &str) -> bool {
    path.strip_prefix(FOLDER)
        .is_some_and(|rest| rest.starts_with('/') && rest != "/index.html")
}

/// Hands each file to `take` with its path. The texts, which are most of the index, are made only
/// then.
pub fn index<T: Send>(book: &Book, take: impl Fn(String, Content) -> T + Sync) -> Vec<T> {
    let families = families::join(entries::gather(book), &book.archive);
    let (shards, spellings) = {
        let terms = postings::invert(&families, &book.archive);
        rayon::join(|| shards::by_range(&terms), || shards::by_spelling(&terms))
    };
    let (first_terms, shards): (Vec<_>, Vec<_>) = shards.into_iter().unzip();
    let (texts, courses) = (texts::pack(&families), vec![scopes::list(book)]);

    // Files are numbered, so a browser's cache must not mix two builds: the folder is named by a
    // content hash.
    let digests: Vec<u64> = shards
        .par_iter()
        .chain(&courses)
        .map(digest)
        .chain(texts.par_iter().map(digest))
        .collect();
    let version = format!("{:012x}", digest(&digests) >> 16);
    let manifest = json!({
        "version": version,
        "pages": families.len(),
        "common": words::COMMON_WORDS,
        "terms": first_terms,
        "spellings": spellings.len(),
        "texts": texts.iter().map(TextFile::passage_count).collect::<Vec<_>>(),
    });

    let take_numbered = |name: &str, number: usize, bytes: Vec<u8>| {
        take(format!("{FOLDER}/{version}/{name}-{number}.txt"), Content::Bytes(bytes))
    };
    let mut taken = vec![take(format!("{FOLDER}/index.json"), manifest.to_string().into())];
    for (name, files) in [("terms", shards), ("spellings", spellings), ("courses", courses)] {
        taken.par_extend(
            files
                .into_par_iter()
                .enumerate()
                .map(|(number, file)| take_numbered(name, number, file)),
        );
    }
    let texts = texts.par_iter().enumerate().with_max_len(MAX_BATCH);
    taken.par_extend(texts.map(|(number, file)| take_numbered("texts", number, file.bytes())));
    taken
}

/// Several times as fast as `slug::fingerprint`. It may change with Rust's version, which does no
/// harm, since nobody links to the index's files.
fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
