//! From a key, as a note or a course names it, to its record.

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::Span,
    },
    formats::bib::{Bibliography, RecordId},
};

/// An unknown key is a warning. One that two records share is an error, since either choice might
/// be false.
pub fn record_with_key(
    records: &Bibliography,
    key: &str,
    place: impl FnOnce() -> Span,
) -> Result<RecordId, Diagnostic> {
    let fault = match records.find(key) {
        [record] => return Ok(*record),
        [] => {
            Diagnostic::warning(Problem::UnknownCitation, format!("no record has the key `{key}`"))
                .suggest(key, records.keys())
        }
        several => {
            let message = format!("{} records have the key `{key}`", several.len());
            let mut fault =
                Diagnostic::error(Problem::DuplicateKey, message).hint("give each its own key");
            for record in several.iter().take(3) {
                fault = fault.also(records[*record].span.clone(), "one of them");
            }
            fault
        }
    };
    Err(fault.at(place()))
}
