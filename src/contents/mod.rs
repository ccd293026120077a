//! Reads the records, code and decks that the selection lets through.

mod code;
mod decks;
mod records;

pub use self::{
    code::{Code, Programs, read_programs},
    decks::{DeckContent, DeckFile, Decks},
    records::Records,
};
