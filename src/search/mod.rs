//! The search index, as static files that the theme's `search.js` fetches a few at a time.
//!
//! All ranking that does not depend on the query is done here, so a search reads only the shards of its own words and
//! the text of the results that it shows. docs/search.md describes the files.

mod entries;
mod passages;
mod postings;
mod shards;
mod texts;
mod words;

use std::hash::{DefaultHasher, Hasher};

use rayon::prelude::*;
use serde_json::json;

use crate::{
    base::output::{Content, Output},
    book::Book,
};

const FOLDER: &str = "search";

/// Whether a file of the output would be one of the index's.
pub fn owns(path: &str) -> bool {
    path.strip_prefix(FOLDER).is_some_and(|rest| rest.starts_with('/') && rest != "/index.html")
}

pub fn index(book: &Book) -> Output {
    let entries = entries::gather(book);
    let (shards, spellings) = {
        let terms = postings::invert(&entries);
        rayon::join(|| shards::by_range(&terms), || shards::by_spelling(&terms))
    };
    let (first_terms, shards): (Vec<_>, Vec<_>) = shards.into_iter().unzip();
    let (passage_counts, texts): (Vec<_>, Vec<_>) = texts::pack(&entries).into_iter().unzip();

    let courses = vec![courses(book)];

    // Files are numbered, so a browser's cache must not mix two builds: the folder is named by a content hash.
    let digests: Vec<u8> =
        shards.par_iter().chain(&texts).chain(&courses).flat_map_iter(|file| digest(file).to_le_bytes()).collect();
    let version = format!("{:012x}", digest(&digests) >> 16);
    let manifest = json!({
        "version": version,
        "pages": entries.len(),
        "common": words::COMMON_WORDS,
        "terms": first_terms,
        "spellings": spellings.len(),
        "texts": passage_counts,
    });

    let mut output = Output::from([(format!("{FOLDER}/index.json"), manifest.to_string().into())]);
    for (name, files) in [("terms", shards), ("spellings", spellings), ("texts", texts), ("courses", courses)] {
        let path = |number| format!("{FOLDER}/{version}/{name}-{number}.txt");
        output.extend(files.into_iter().enumerate().map(|(number, file)| (path(number), Content::Bytes(file))));
    }
    output
}

/// The courses that a search can be narrowed to, as JSON lines. One without a folder has too little to search.
fn courses(book: &Book) -> Vec<u8> {
    let courses = book.archive.courses.iter().filter(|course| course.folder.is_some());
    courses
        .flat_map(|course| format!("{}\n", json!({ "name": course.name, "title": course.title })).into_bytes())
        .collect()
}

/// Several times as fast as `slug::fingerprint`, and nobody links to the addresses that come from it.
fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
