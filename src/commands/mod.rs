//! The binary: all that takes a site out of the process, to a folder, a browser or a git branch.

pub mod cli;

mod preview;
mod publish;
