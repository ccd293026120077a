//! Reads the records, code and decks that the selection lets through.

mod code;
mod credit;
mod decks;
mod handwritten;
mod records;

pub use self::{
    code::{Code, Programs, read_programs},
    credit::{Credit, Credits, License, read_credits, spdx_name},
    decks::{DeckContent, DeckFile, Decks},
    records::Records,
};
