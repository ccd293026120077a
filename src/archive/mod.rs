//! Puts what was read in order, gives it addresses and links it.

pub mod book;
pub mod catalog;
pub mod linking;
pub mod routes;

mod downloads;
mod rights;
