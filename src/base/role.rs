//! What a file is to a learner.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Lesson,
    Exercise,
    Solution,
    /// It has a page, but no place in the outline.
    Page,
    File,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Lesson, Self::Exercise, Self::Solution, Self::Page, Self::File];

    /// As the setting `role` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lesson => "lesson",
            Self::Exercise => "exercise",
            Self::Solution => "solution",
            Self::Page => "page",
            Self::File => "file",
        }
    }

    /// Whether a note or a deck with this role belongs in its course's outline.
    pub fn teaches(self) -> bool {
        matches!(self, Self::Lesson | Self::Exercise | Self::Solution)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
