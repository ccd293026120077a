//! The search index, as static files that the theme's `search.js` fetches a few at a time.
//!
//! A search reads only the shards of its own words and the text of its first results. A file depends
//! only on what it holds, so an edit rewrites few: see `ids` and `partition`. docs/contributing.md
//! describes the files.

mod encoding;
mod entries;
mod families;
mod ids;
mod page;
mod partition;
mod passages;
mod postings;
mod scopes;
mod shards;
mod texts;
mod words;

use rayon::prelude::*;
use serde_json::json;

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

/// Hands each file to `take` with its path, as soon as it is made.
pub fn index<T: Send>(book: &Book, take: impl Fn(String, Content) -> T + Sync) -> Vec<T> {
    let take_stamped = |name: &str, mut bytes: Vec<u8>| {
        let stamp = stamp(&mut bytes);
        (stamp, take(format!("{FOLDER}/{name}.txt"), Content::Bytes(bytes)))
    };
    let families = families::join(entries::gather(book), &book.archive);

    let (shards, mut taken): (Vec<_>, Vec<T>) =
        shards::pack(&shards::with_spellings(postings::invert(&families, &book.archive)))
            .par_iter()
            .map(|shard| {
                let name = shard.name();
                let (stamp, taken) = take_stamped(&format!("terms/{name}"), shard.bytes());
                (json!([shard.first_term(), name, stamp]), taken)
            })
            .unzip();

    let (texts, taken_texts): (Vec<_>, Vec<T>) = texts::pack(&texts::in_order(&families))
        .par_iter()
        .with_max_len(MAX_BATCH)
        .map(|file| {
            let (page, passage) = file.first_ids();
            let (stamp, taken) = take_stamped(&format!("texts/{page}-{passage}"), file.bytes());
            ([page, passage, stamp], taken)
        })
        .unzip();
    taken.extend(taken_texts);

    let (courses, taken_courses) = take_stamped("courses", scopes::list(book));
    let manifest = json!({
        "common": words::COMMON_WORDS,
        "pages": encoding::pages(&families),
        "terms": shards,
        "texts": encoding::numbers(texts.into_flattened()),
        "courses": courses,
    });
    taken.push(taken_courses);
    taken.push(take(format!("{FOLDER}/index.json"), manifest.to_string().into()));
    taken
}

/// Ends a file with its checksum, and gives that. The manifest lists it too, so a browser can tell
/// a file of another build.
fn stamp(file: &mut Vec<u8>) -> u32 {
    let stamp = crc32fast::hash(file);
    file.extend_from_slice(stamp.to_string().as_bytes());
    stamp
}
