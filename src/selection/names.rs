//! What a file's name alone keeps back.

use super::withheld::Withheld;
use crate::{base::path::SourcePath, sources::Source};

/// Whether anything in a folder could be published.
pub fn is_worth_entering(folder: &Source) -> bool {
    [&folder.path, &folder.real].into_iter().all(|path| private(path, true).is_none())
}

/// Why this is kept from readers and from the build alike, if it is.
pub fn private(path: &SourcePath, is_folder: bool) -> Option<Withheld> {
    if path.as_str().split('/').any(|name| name.starts_with('.') || name == "__MACOSX") {
        Some(Withheld::Hidden)
    } else if !is_folder && is_backup(path) {
        Some(Withheld::Backup)
    } else {
        None
    }
}

/// Why a file that the build reads is not published as it is, if it is not.
pub fn read_only(source: &Source) -> Option<Withheld> {
    let paths = [&source.path, &source.real];
    if paths.iter().any(|path| path.has_extension(&["bib"])) {
        Some(Withheld::Bibliography)
    } else if paths.iter().any(|path| path.is_course_settings()) {
        Some(Withheld::Settings)
    } else if source.real.is_note() && !source.path.is_note() {
        Some(Withheld::NoteSource)
    } else {
        None
    }
}

/// An editor's copy of a note or bibliography would give away the comments and private fields of the original.
fn is_backup(path: &SourcePath) -> bool {
    let name = path.name();
    name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || path.has_extension(&["bak", "sav", "orig", "rej", "swp", "tmp"])
}
