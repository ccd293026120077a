//! The site's folder: which files are there, and what its settings say.

pub mod accepted;
pub mod lock;
pub mod provenance;
pub mod settings;
pub mod sources;
