//! What a note in `content/people` says of a person.

use super::{FileTree, Image, MaterialId};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Report},
        html,
    },
    courses::notes::Note,
    files::settings::text_of,
};

/// A note that has one of these is a person's, even if nothing else names that person.
const OWN_KEYS: [&str; 2] = ["affiliation", "orcid"];

pub struct Profile {
    pub note: MaterialId,
    pub affiliation: Option<String>,
    /// Such as `0000-0002-1825-0097`.
    pub orcid: Option<String>,
    pub website: Option<String>,
    pub image: Option<Image>,
}

impl Profile {
    pub(super) fn is_meant_by(note: &Note) -> bool {
        OWN_KEYS.iter().any(|key| note.front.page.extra.contains_key(*key))
    }

    pub(super) fn read(
        id: MaterialId,
        note: &Note,
        tree: &FileTree,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let page = &note.front.page;
        let text = |key: &str| text_of(page.extra.get(key)?).filter(|text| !text.is_empty());
        let mut checked = |key: &str, read: fn(&str) -> Option<String>, example: &str| {
            let written = text(key)?;
            let message = format!("`{written}` is not valid as `{key}`, so it is left out");
            let fault = Diagnostic::warning(Problem::BadSetting, message).about(key);
            let fault = fault
                .in_file(&note.file.path)
                .hint(format!("write it as `{example}`"));
            read(&written).ok_or(fault).report(diagnostics)
        };
        Self {
            note: id,
            affiliation: text("affiliation"),
            orcid: checked("orcid", orcid, "0000-0002-1825-0097"),
            website: checked("website", website, "https://example.org/"),
            image: page
                .image
                .as_ref()
                .and_then(|it| Image::named(it, tree).report(diagnostics)),
        }
    }
}

/// Its last sign checks the others, by ISO 7064's MOD 11-2, so a slip leads to no stranger.
fn orcid(written: &str) -> Option<String> {
    let bare = written.trim_end_matches('/').rsplit('/').next()?;
    let signs = Some(bare.replace(['-', ' '], "").to_uppercase()).filter(|it| it.len() == 16)?;
    let mut sum = 0;
    for digit in signs.chars().take(15) {
        sum = (sum + digit.to_digit(10)?) * 2;
    }
    let check = char::from_digit((12 - sum % 11) % 11, 10).unwrap_or('X');
    signs
        .ends_with(check)
        .then(|| [0, 4, 8, 12].map(|at| &signs[at..at + 4]).join("-"))
}

fn website(written: &str) -> Option<String> {
    matches!(html::scheme(written).as_deref(), Some("http" | "https")).then(|| written.to_owned())
}
