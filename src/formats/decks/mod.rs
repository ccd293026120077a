//! From a PDF or PowerPoint file to a [`Deck`]: its titles, and each slide's text and
//! pictures.
//!
//! A reader for each format gives pages as they stand in the file, and `slides` tidies them. The
//! build runs `read` in a process of its own for each deck: see `worker`.

mod deck;
mod drawing;
mod fault;
mod pdf;
mod picture;
mod pptx;
mod scripts;
mod slides;
mod titles;
mod worker;

use std::{fs::File, io::BufReader, path::Path};

pub use deck::{Block, BlockKind, Deck, Medium, Slide};
pub use drawing::{draw_in_workers, serve_drawings_as_worker};
pub use fault::{Fault, Limit, MAX_COPY_BYTES};
pub use picture::{Drawing, Picture, Placing};
pub use pptx::{COMPOUND_FILE, CleanCopy};
pub use titles::{distinct_titles, title_from_path};
pub use worker::{
    MAX_MEMORY_BYTES, OUT_OF_MEMORY, plan_copy_in_worker, read_in_worker, serve_as_worker,
    serve_copy_as_worker,
};

use crate::base::path::SourcePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeckFormat {
    Pdf,
    Pptx,
}

impl DeckFormat {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "pdf" => Some(Self::Pdf),
            "pptx" => Some(Self::Pptx),
            _ => None,
        }
    }

    /// Whether this is a presentation, show, template or single slide in PowerPoint's zip format.
    pub fn is_powerpoint(path: &SourcePath) -> bool {
        path.has_extension(&["pptx", "pptm", "ppsx", "ppsm", "potx", "potm", "sldx", "sldm"])
    }

    fn of_file(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }
}

/// Reads a deck in this process, where a pathological file may take any time and memory.
fn read(path: &Path) -> Result<Deck, Fault> {
    let file = BufReader::new(File::open(path)?);
    match DeckFormat::of_file(path) {
        Some(DeckFormat::Pptx) => pptx::read(file),
        _ => pdf::read(file),
    }
}
