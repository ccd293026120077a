//! Reads each course as its authors' generator would, and decides what of it is published.

pub mod contents;
pub mod notes;
pub mod projects;
pub mod selection;
