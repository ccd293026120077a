//! The one description of a course that all readers give.

use crate::{
    base::{file::Located, path::SourcePath, toc::TocItem},
    dialect::Dialect,
};

#[derive(Debug, Default)]
pub struct Project {
    /// `None` for a bare folder.
    pub generator: Option<Generator>,
    /// The project file, or a bare folder itself.
    pub file: SourcePath,
    /// The folder that its notes lie in.
    pub root: SourcePath,
    pub dialect: Dialect,
    pub title: Option<String>,
    /// The note that opens the course, perhaps without its extension. By default it is the root's index.
    pub front_page: Option<SourcePath>,
    /// Its lessons in order. Without any, the front page's own table or else the folders give the outline.
    pub toc: Vec<TocItem>,
    /// The notes that the generator would not publish.
    pub left_out: Vec<SourcePath>,
    /// Notes that are gone, from the root, each with the note that took its place.
    pub redirects: Vec<(Located, SourcePath)>,
    /// The folders that the generator writes to.
    pub outputs: Vec<SourcePath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generator {
    GitBook,
    Hugo,
    Jekyll,
    JupyterBook,
    MdBook,
    MkDocs,
    Myst,
    Quarto,
    Sphinx,
    Workbench,
}

impl Project {
    /// A folder with no project file.
    pub fn bare(folder: SourcePath) -> Self {
        Self { file: folder.clone(), root: folder, ..Self::default() }
    }
}
