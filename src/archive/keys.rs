//! From a key, as a note or a course names it, to its record.

use crate::{
    base::{diagnostic::Diagnostic, file::Span},
    bib::{Bibliography, RecordId},
};

/// An unknown key is a warning. One that two records share is an error, since either choice might be false.
pub fn record_with_key(
    records: &Bibliography,
    key: &str,
    place: impl FnOnce() -> Span,
) -> Result<RecordId, Diagnostic> {
    let fault = match records.find(key) {
        [record] => return Ok(*record),
        [] => Diagnostic::warning(format!("no record has the key `{key}`")).suggest(key, records.keys()),
        several => {
            let fault = Diagnostic::error(format!("{} records have the key `{key}`", several.len()))
                .hint("give each its own key");
            several.iter().take(3).fold(fault, |fault, record| fault.also(records[*record].span.clone(), "one of them"))
        }
    };
    Err(fault.at(place()))
}
