//! What the archive is made from.

use crate::{
    contents::{Credits, Decks, Programs, Records},
    notes::Library,
    projects::Projects,
    selection::Selection,
};

/// All that was read, and the selection from it.
#[derive(Clone, Copy)]
pub struct Holdings<'a> {
    pub selection: &'a Selection,
    pub projects: &'a Projects,
    pub library: &'a Library,
    pub records: &'a Records,
    pub programs: &'a Programs,
    pub credits: &'a Credits,
    pub decks: &'a Decks,
}
