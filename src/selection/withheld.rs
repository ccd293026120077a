//! The reasons for which a file is not published.

use std::fmt;

/// It reads as the end of "… is not published:".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    Hidden,
    Backup,
    Excluded,
    Draft,
    LeftOut,
    Generated,
    Bibliography,
    Settings,
    /// A symbolic link that gives a note another extension would have it copied whole, comments and all.
    NoteSource,
    Unreadable,
    Ignored,
    Outside,
    /// A folder or note that exists, but is not among the pages.
    Unlisted,
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "dot-files and dot-folders are never published",
            Self::Backup => "an editor's backup files are never published",
            Self::Excluded => "an `exclude` pattern matches it",
            Self::Draft => "it is a draft",
            Self::LeftOut => "the course's own generator leaves it out",
            Self::Generated => "a generator's or a compiler's output is never published",
            Self::Bibliography => "a .bib file may hold private fields; its records are in /records.bib",
            Self::Settings => "it holds a course's settings",
            Self::NoteSource => "a note's source, with its comments, is never published",
            Self::Unreadable => "it cannot be read",
            Self::Ignored => "git ignores it, and nothing that is published leads to it",
            Self::Outside => "it lies outside the site's folder",
            Self::Unlisted => "it lies outside content/, is ignored by git, or holds nothing to publish",
        })
    }
}
