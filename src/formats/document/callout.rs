//! The kinds of callout that the boxes of all dialects map onto.

use crate::base::conventions::{exercise, solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalloutKind {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
    Example,
    Challenge,
    Solution,
    /// Folded as a solution is, and alike in its looks.
    Details,
    Questions,
    Objectives,
    Keypoints,
    Prerequisites,
    SpeakerNotes,
}

/// How a callout that can be folded starts out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Closed,
    Open,
}

impl CalloutKind {
    /// The kind that a name in lower case stands for, or looks most like.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "note" | "callout" | "info" | "admonition" | "remark" | "seealso" | "see-also"
            | "abstract" | "summary" | "todo" | "quote" | "testimonial" => Self::Note,
            "tip" | "hint" | "success" | "check" => Self::Tip,
            "important" | "attention" => Self::Important,
            "warning" | "alert" => Self::Warning,
            "caution" | "danger" | "error" | "failure" | "bug" => Self::Caution,
            "example" | "demo" | "type-along" | "typealong" => Self::Example,
            "task" | "discussion" => Self::Challenge,
            "spoiler" | "details" | "dropdown" => Self::Details,
            "questions" | "question" | "faq" => Self::Questions,
            "objectives" | "checklist" => Self::Objectives,
            "keypoints" => Self::Keypoints,
            "prerequisites" | "prereq" => Self::Prerequisites,
            "notes" | "instructor" | "instructor-note" | "speaker-notes" => Self::SpeakerNotes,
            _ if exercise::is_word(name) => Self::Challenge,
            _ if solution::is_noun(name) => Self::Solution,
            _ => return None,
        })
    }

    /// Its class on the page, and the key of its title among the theme's words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Tip => "tip",
            Self::Important => "important",
            Self::Warning => "warning",
            Self::Caution => "caution",
            Self::Example => "example",
            Self::Challenge => "challenge",
            Self::Solution | Self::Details => "solution",
            Self::Questions => "questions",
            Self::Objectives => "objectives",
            Self::Keypoints => "keypoints",
            Self::Prerequisites => "prerequisites",
            Self::SpeakerNotes => "notes",
        }
    }
}

/// The key among the theme's words of the title that goes with a box's name, if we know the name.
pub fn title_key(name: &str) -> Option<&'static str> {
    const KEYS: &str = "info remark seealso abstract summary todo quote testimonial hint success check attention alert \
        danger error failure bug demo typealong exercise task discussion homework answer spoiler details dropdown \
        question faq checklist instructor instructornote speakernotes";
    let name = name.replace('-', "");
    KEYS.split(' ').find(|key| *key == name)
}
