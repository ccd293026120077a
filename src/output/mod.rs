//! The files of the site, as views of the book.

pub mod explain;
pub mod exports;
pub mod pages;
pub mod search;
pub mod site;
