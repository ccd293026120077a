//! From the text or bytes of one file to a value. Nothing here knows of courses or of the site.

pub mod bib;
pub mod code;
pub mod decks;

pub(crate) mod dialect;
pub(crate) mod document;
pub(crate) mod markdown;
pub(crate) mod math;
pub(crate) mod references;
pub(crate) mod rst;
pub(crate) mod transcript;
