//! A table of contents as its authors wrote it, in a project file or in a note.

use super::file::Located;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TocItem {
    /// Without one, the item goes by the title of what it leads to.
    pub title: Option<String>,
    pub target: TocTarget,
    pub children: Vec<TocItem>,
}

/// Paths start from the note's folder, or from the project's root in a project file and after a
/// `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TocTarget {
    /// A part: a heading over its children, with no page of its own.
    Part,
    /// A file, with or without its extension, or a folder's index.
    Path(Located),
    /// The notes that a pattern matches and no other item names, in the order of their paths.
    Glob(Located),
    /// All that a folder holds and no other item names, arranged as in a bare folder.
    Contents(Located),
}

impl TocItem {
    pub fn new(target: TocTarget) -> Self {
        Self { title: None, target, children: Vec::new() }
    }

    pub fn part(title: impl Into<String>, children: Vec<Self>) -> Self {
        Self { title: Some(title.into()), target: TocTarget::Part, children }
    }
}
