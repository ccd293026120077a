//! What a file's name and nature alone keep back.

use super::{backups::is_backup, secrets::is_credential, withheld::Withheld};
use crate::{
    base::path::SourcePath,
    files::{
        lock,
        sources::{Nature, Source},
    },
};

const ENVIRONMENTS: [&str; 6] = [
    "node_modules",
    "__pycache__",
    "site-packages",
    "dist-packages",
    "conda-meta",
    "bower_components",
];
const OUTPUTS: [&str; 6] = ["_site", "_build", "_book", "_freeze", "CMakeFiles", "_minted"];

/// Whether anything in a folder could be published.
pub fn is_worth_entering(folder: &Source) -> bool {
    by_nature(folder).is_none()
        && [&folder.path, &folder.real]
            .into_iter()
            .all(|path| private(path, true).is_none())
}

/// Why this is kept from readers and from the build alike, if it is.
pub fn private(path: &SourcePath, is_folder: bool) -> Option<Withheld> {
    let mut folders = path.as_str().rsplit('/').skip(usize::from(!is_folder));
    if path
        .as_str()
        .split('/')
        .any(|name| name.starts_with('.') || name == "__MACOSX")
    {
        Some(Withheld::Hidden)
    } else if path.as_str().contains("/renv/library") {
        Some(Withheld::Environment)
    } else if !is_folder && is_backup(path.name(), false) {
        Some(Withheld::Backup)
    } else {
        folders.find_map(private_folder)
    }
}

pub fn by_nature(source: &Source) -> Option<Withheld> {
    match source.nature {
        Nature::Empty => Some(Withheld::Empty),
        Nature::Environment => Some(Withheld::Environment),
        Nature::Generated => Some(Withheld::Generated),
        Nature::PrivateKey => Some(Withheld::Secret),
        Nature::LfsPointer => Some(Withheld::LfsPointer),
        // Keynote's decks share their extension with keys.
        Nature::Zip if source.real.has_extension(&["key"]) => None,
        _ => (!source.is_folder && (is_credential(&source.path) || is_credential(&source.real)))
            .then_some(Withheld::Secret),
    }
}

/// Why a file that the build reads is not published as it is, if it is not.
pub fn read_only(source: &Source) -> Option<Withheld> {
    let paths = [&source.path, &source.real];
    if paths.iter().any(|path| path.has_extension(&["bib"])) {
        Some(Withheld::Bibliography)
    } else if paths
        .iter()
        .any(|path| path.is_course_settings() || lock::is_lock(path))
    {
        Some(Withheld::Settings)
    } else if source.is_note_source() {
        Some(Withheld::NoteSource)
    } else {
        None
    }
}

fn private_folder(name: &str) -> Option<Withheld> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if ENVIRONMENTS.contains(&name) || ["egg-info", "dist-info"].contains(&extension) {
        Some(Withheld::Environment)
    } else if OUTPUTS.contains(&name) || extension == "dSYM" {
        Some(Withheld::Generated)
    } else {
        is_backup(name, true).then_some(Withheld::Backup)
    }
}
