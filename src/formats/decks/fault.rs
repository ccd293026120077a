//! Why a deck has no text or no clean copy, and the limits on one.

use std::io;

use serde::{Deserialize, Serialize};

use super::worker::{MAX_MEMORY_BYTES, MAX_SECONDS};
use crate::base::diagnostic::{Diagnostic, Problem};

/// A PDF is held in memory whole. Of a PowerPoint file, only the parts with text are read.
pub const MAX_PDF_BYTES: u64 = 128 << 20;
pub const MAX_PAGES: usize = 2000;
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;
/// A copy without what is private is made in memory.
pub const MAX_COPY_BYTES: u64 = 256 << 20;
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// PDF form objects that call each other can draw without end from a few bytes.
pub const MAX_DRAWING_STEPS: usize = 5_000_000;

/// Of a longer deck, or a longer upright document, only the first page is drawn.
pub const MAX_DRAWN_SLIDES: usize = 500;
pub const MAX_DRAWN_PAGES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    Encrypted,
    Damaged,
    /// The system refused to open the file or to start its reader.
    System(String),
    /// Something else ended its reader, such as a cluster's limit on memory. The file may be sound.
    Killed,
    Past(Limit),
    /// It shows a password or an access token.
    Secret,
    /// It holds another presentation, with notes of its own.
    EmbeddedDeck,
    /// Its format is one that we cannot take notes out of.
    Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Bytes,
    Pages,
    Unpacked,
    Copy,
    Text,
    Drawing,
    Memory,
    Time,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl Fault {
    /// For a deck that is published without its text. A lock is the author's choice, and so no
    /// warning.
    pub(crate) fn warning(&self) -> Option<Diagnostic> {
        let outcome = "it is published as a download, and its text is not shown or searched";
        (*self != Self::Encrypted).then(|| self.diagnostic("this deck", outcome))
    }

    /// For a slide that is published without its picture.
    pub fn undrawn(&self, number: usize) -> Diagnostic {
        let subject = format!("slide {number} cannot be drawn: it");
        self.diagnostic(&subject, "its text is shown in place of its picture")
            .about(format!("slide {number}"))
    }

    fn diagnostic(&self, subject: &str, outcome: &str) -> Diagnostic {
        if *self == Self::Killed {
            return Self::interruption();
        }
        let (cause, remedy) = self.cause_and_remedy();
        Diagnostic::warning(Problem::UnreadableDeck, format!("{subject} {cause}"))
            .hint(outcome)
            .hint(remedy)
    }

    /// An error, since to go on would take a sound deck's text off the site.
    fn interruption() -> Diagnostic {
        let (cause, remedy) = Self::Killed.cause_and_remedy();
        Diagnostic::error(Problem::CommandFailed, format!("this deck {cause}")).hint(remedy)
    }

    /// For a file that is kept back.
    pub fn refusal(&self) -> Diagnostic {
        if *self == Self::Killed {
            return Self::interruption();
        }
        let (cause, remedy) = self.cause_and_remedy();
        let problem =
            if *self == Self::Secret { Problem::Credential } else { Problem::FilesLeftOut };
        Diagnostic::warning(problem, format!("this file is not published: it {cause}"))
            .hint(remedy)
            .hint("to publish it with all that is private in it, spell out its path in `include`")
    }

    fn cause_and_remedy(&self) -> (String, &'static str) {
        match self {
            Self::Encrypted => ("is locked with a password".into(), "save it without one"),
            Self::Damaged => ("is damaged".into(), "export it again"),
            Self::System(error) => {
                (format!("cannot be read: {error}"), "build again once that is mended")
            }
            Self::Killed => (
                "was being read by a process that something else killed".into(),
                "build again; on a shared machine, check the limits on memory and CPU time",
            ),
            Self::Past(limit @ Limit::Copy) => (limit.excess(), "split it"),
            Self::Past(limit) => (limit.excess(), "split it, or export it with simpler pictures"),
            Self::Secret => (
                "shows a password or an access token".into(),
                "remove that, and change it if others have the file",
            ),
            Self::EmbeddedDeck => (
                "embeds another presentation, which may hold speaker notes".into(),
                "put a picture in that one's place",
            ),
            Self::Format => (
                "may hold speaker notes and hidden slides, which cannot be taken out".into(),
                "save it as .pptx or PDF, or list it under `exclude`",
            ),
        }
    }
}

impl Limit {
    fn excess(self) -> String {
        match self {
            Self::Bytes => format!("is larger than the limit of {} MiB", MAX_PDF_BYTES >> 20),
            Self::Pages => format!("is longer than the limit of {MAX_PAGES} pages"),
            Self::Unpacked => {
                format!("unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)
            }
            Self::Copy => {
                format!("is too large to be cleaned, at over {} MiB", MAX_COPY_BYTES >> 20)
            }
            Self::Text => format!("has more text than the limit of {} MiB", MAX_TEXT_BYTES >> 20),
            Self::Drawing => format!(
                "draws more than the limit of {} million shapes",
                MAX_DRAWING_STEPS / 1_000_000
            ),
            Self::Memory => {
                format!("needs more memory than the limit of {} MiB", MAX_MEMORY_BYTES >> 20)
            }
            Self::Time => format!("takes longer than the limit of {MAX_SECONDS} seconds"),
        }
    }
}
