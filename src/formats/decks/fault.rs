//! Why a deck has no text, and the limits on one.

use std::io;

use serde::{Deserialize, Serialize};

use super::worker::{MAX_MEMORY_BYTES, MAX_SECONDS};
use crate::base::diagnostic::{Diagnostic, Problem};

/// A PDF is held in memory whole. Of a PowerPoint file, only the parts with text are read.
pub const MAX_PDF_BYTES: u64 = 128 << 20;
pub const MAX_PAGES: usize = 2000;
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// PDF form objects that call each other can draw without end from a few bytes.
pub const MAX_DRAWING_STEPS: usize = 5_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    Encrypted,
    Damaged,
    /// The system refused to open the file or to start its reader.
    System(String),
    Past(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Bytes,
    Pages,
    Unpacked,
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
    /// A password is the author's choice, and so no warning.
    pub(crate) fn warning(&self) -> Option<Diagnostic> {
        let (cause, hint) = match self {
            Self::Encrypted => return None,
            Self::Damaged => ("is damaged".to_owned(), "export it again"),
            Self::System(error) => {
                (format!("cannot be read: {error}"), "build again once that is mended")
            }
            Self::Past(limit) => (limit.excess(), "split it, or export it with simpler pictures"),
        };
        let outcome = "it is published as a download, and its text is not shown or searched";
        Some(
            Diagnostic::warning(Problem::UnreadableDeck, format!("this deck {cause}"))
                .hint(outcome)
                .hint(hint),
        )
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
            Self::Text => format!("has more text than the limit of {} MiB", MAX_TEXT_BYTES >> 20),
            Self::Drawing => format!(
                "draws more than the limit of {} million shapes",
                MAX_DRAWING_STEPS / 1_000_000
            ),
            Self::Memory => {
                format!("needs more memory than the limit of {} MiB", MAX_MEMORY_BYTES >> 20)
            }
            Self::Time => format!("takes longer to read than the limit of {MAX_SECONDS} seconds"),
        }
    }
}
