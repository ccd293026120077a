//! The one description of a course that all readers give.

use crate::base::{path::SourcePath, toc::TocItem};

#[derive(Debug, Default)]
pub struct Project {
    /// The folder that its notes lie in.
    pub root: SourcePath,
    pub title: Option<String>,
    /// Its lessons in order. Without any, the folders give the outline.
    pub toc: Vec<TocItem>,
}

impl Project {
    /// A folder with no project file.
    pub fn bare(root: SourcePath) -> Self {
        Self { root, ..Self::default() }
    }
}
