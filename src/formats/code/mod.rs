//! Listings, source pages and diffs, and what their code uses.

mod api;
mod compile;
mod diff;
mod directive;
mod fence;
mod figure;
mod grammar;
mod guess;
mod highlight;
mod hints;
mod indexed;
mod language;
mod lines;
mod listing;
mod mentions;
mod regions;
mod retired;
mod select;
mod solutions;
mod sphinx;
mod symbol;
#[cfg(test)]
mod tests;
mod token;
mod words;

pub use api::{ApiName, Family};
pub use compile::compile;
pub use diff::diff;
pub use fence::Fence;
pub use highlight::Usage;
pub use indexed::IndexedFile;
pub use language::Language;
pub use listing::{Listing, SourceListing};
pub use mentions::{api_names_in, retired_in_text};
pub use retired::{Retired, retired_in};
pub use solutions::solution_pairs;

/// A larger file is offered as a download only, and a larger listing stays plain.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;
