//! The reasons for which a file is not published.

use std::fmt;

/// Each displays as the end of "… is not published:".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Withheld {
    Hidden,
    Backup,
    Copy,
    Secret,
    Environment,
    LfsPointer,
    Excluded,
    Draft,
    DraftOnly,
    Solution,
    HiddenOnly,
    LeftOut,
    NotInOutline,
    PastBudget,
    Generated,
    Bibliography,
    Settings,
    /// A symbolic link that gives a note another extension would have it copied whole, comments and
    /// all.
    NoteSource,
    Unreadable,
    UnreadSource,
    Uncleanable,
    Ignored,
    Untracked,
    Empty,
    Outside,
    /// A folder or note that exists, but is not among the pages.
    Unlisted,
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "dot-files and dot-folders are never published",
            Self::Backup => "backups are never published",
            Self::Copy => "it is named as a copy of the file beside it",
            Self::Secret => "keys and credentials are never published",
            Self::Environment => "environments and caches are never published",
            Self::LfsPointer => "it is a Git LFS pointer, not the file itself",
            Self::Excluded => "an `exclude` pattern matches it",
            Self::Draft => "it is a draft",
            Self::DraftOnly => "it belongs to a draft, and nothing that is published leads to it",
            Self::Solution => "it is part of a solution, and solutions are hidden",
            Self::LeftOut => "the course's own generator leaves it out",
            Self::HiddenOnly => "only a hidden block includes or shows it",
            Self::NotInOutline => "its project's outline does not lead to it, and no `include` spells out its path",
            Self::PastBudget => "its course is past the budget",
            Self::Generated => "a generator's or a compiler's output is never published",
            Self::Bibliography => "a .bib file may hold private fields; its records are in /records.bib",
            Self::Settings => "it holds a course's settings",
            Self::NoteSource => "a note's source, with its comments, is never published",
            Self::Unreadable => "it cannot be read",
            Self::UnreadSource => "it is named for a note that cannot be read",
            Self::Uncleanable => "it may hold speaker notes or a secret, and no clean copy can be made",
            Self::Ignored => "git ignores it, and nothing that is published leads to it",
            Self::Untracked => {
                "git does not track it, nothing that is published leads to it, and no `include` names it"
            }
            Self::Empty => "it is empty",
            Self::Outside => "it lies outside the site's folder, or outside an added course's own",
            Self::Unlisted => {
                "it lies outside content/, or holds no published file; a link to a folder does not publish its data"
            }
        })
    }
}
