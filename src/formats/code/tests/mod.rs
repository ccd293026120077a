//! The fine points of grammars and symbols, and what holds for any text. Features are tested
//! through the command.

mod grammars;
mod properties;
mod symbols;
