//! The types that all stages speak in. Nothing here imports the rest of the crate.

pub mod address;
pub mod conventions;
pub mod date;
pub mod decision;
pub mod diagnostic;
pub mod duration;
pub mod file;
pub mod html;
pub mod memo;
pub mod name;
pub mod output;
mod passwords;
pub mod path;
pub mod problem;
pub mod role;
pub mod slug;
pub mod text;
pub mod titles;
pub mod toc;
