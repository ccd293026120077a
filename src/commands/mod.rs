//! The binary: all that brings a course in, or takes a site out to a folder, a browser or a branch.

pub mod cli;

mod import;
mod preview;
mod publish;
