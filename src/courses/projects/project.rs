//! The one description of a course that all readers give.

use std::collections::BTreeMap;

use super::{addresses::Permalinks, jekyll::Post};
use crate::{
    base::{date::Date, diagnostic::Diagnostic, file::Located, path::SourcePath, toc::TocItem},
    formats::dialect::Dialect,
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
    /// The dialects of the folders that have settings of their own.
    pub folder_dialects: BTreeMap<SourcePath, Dialect>,
    /// The files of folders' settings that cannot be read.
    pub unread: Vec<(SourcePath, Diagnostic)>,
    pub title: Option<String>,
    /// The note that opens the course, perhaps without its extension. By default it is the root's
    /// index.
    pub front_page: Option<SourcePath>,
    /// Its lessons in order. Without any, the front page's own table or else the folders give the
    /// outline.
    pub toc: Vec<TocItem>,
    /// The notes that the generator would not publish.
    pub left_out: Vec<SourcePath>,
    /// Whether the generator holds a page back until its `date`. Jekyll does that with its posts.
    pub awaits_dates: bool,
    /// Notes that are gone, from the root, each with the note that took its place.
    pub redirects: Vec<(Located, SourcePath)>,
    pub permalinks: Permalinks,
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
    pub fn dialect_at(&self, note: &SourcePath) -> &Dialect {
        note.ancestors()
            .find_map(|folder| self.folder_dialects.get(folder))
            .unwrap_or(&self.dialect)
    }

    /// The day until which the generator would hold a note back. `date` is that of its front
    /// matter.
    pub fn first_day_of(&self, note: &SourcePath, date: Option<Date>) -> Option<Date> {
        match self.generator.filter(|_| self.awaits_dates)? {
            Generator::Jekyll => Post::at(note).map(|post| date.unwrap_or(post.date)),
            // A section's date does not hold back the pages in it.
            _ => date.filter(|_| note.stem() != "_index"),
        }
    }

    /// A folder with no project file.
    pub fn bare(folder: SourcePath) -> Self {
        Self { file: folder.clone(), root: folder, ..Self::default() }
    }
}
