//! The kinds of diagnostic.

use std::fmt;

use serde::Serialize;

/// What a diagnostic is about. Its name, such as `dead-link`, is stored in users' files and read by
/// their programs, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    // Links.
    DeadLink,
    DeadAnchor,
    DeadReference,
    /// It leads to a file that exists and is not published.
    WithheldLink,
    WrongCase,
    UnknownCitation,
    /// A table of contents or an `order` names something that is not there.
    MissingLesson,
    BadRedirect,
    /// An address of the last output is gone.
    LostAddress,

    // The text of notes.
    BadFormula,
    BadInclude,
    BadListing,
    BadMarkup,
    UnrenderedMarkup,
    UndecidedCondition,

    // What is kept back.
    Credential,
    FilesLeftOut,
    LfsPointer,
    EmptyCourse,
    MissingSubmodule,
    /// A project leaves out notes by a rule that cannot be evaluated.
    UnknownExclusion,
    /// An answer that a notebook's grader marks.
    GradedAnswer,

    // Files.
    UnreadableFile,
    UnreadableDeck,
    UnreadableFormat,
    SkippedFile,
    BadRecord,
    DuplicateKey,
    PastLimit,

    // Settings.
    BadSetting,
    UnmatchedPattern,
    MissingCourse,
    BadTheme,
    UnusedThemeFile,

    // Commands.
    CompileFailed,
    /// Something outside the site's files went wrong, such as the disk or git.
    CommandFailed,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
