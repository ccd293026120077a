//! Carries what the curator did to a course's folder over to its next version.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use coursebook::{
    base::{diagnostic::Diagnostic, path::folders_above},
    lock::Version,
};
use walkdir::{DirEntry, WalkDir};

use super::{fault, files};
use crate::commands::publish::cannot;

/// A folder, with the files that the authors' commit gave it.
#[derive(Clone, Copy)]
pub struct CopiedFolder<'a> {
    pub folder: &'a Path,
    pub version: &'a Version,
}

#[derive(Default)]
pub struct Curated {
    /// The authors' files that the curator has changed or deleted, and the authors have not.
    pub kept: Vec<String>,
    /// Those that the curator has deleted, and the authors have changed since.
    pub restored: Vec<String>,
}

enum Fate {
    /// It is the authors' own, or the curator's and in nobody's way.
    Settled,
    KeptEdit,
    Conflict(&'static str),
}

/// Fails if the new version would overwrite any of the curator's work.
pub fn carry_over(old: CopiedFolder, new: CopiedFolder) -> Result<Curated, Diagnostic> {
    let found = walk(old)?;
    let mut curated = carry_deletions(&found, old, new)?;
    let mut conflicts = Vec::new();
    for (path, entry) in &found {
        match carry(path, entry, old, new).map_err(cannot("keep", entry.path()))? {
            Fate::Settled => {}
            Fate::KeptEdit => curated.kept.push(text_of(path)),
            Fate::Conflict(why) => conflicts.push(format!("{}: {why}", entry.path().display())),
        }
    }
    if conflicts.is_empty() {
        return Ok(curated);
    }
    let name = old.folder.file_name().unwrap_or_default().display();
    Err(fault(format!("updating `{name}` would overwrite your own work"))
        .hint(conflicts.join("\n"))
        .hint("move these out of the course's folder, and update again"))
}

/// Copies the authors' files as they are on disk, and gives the version of the copy.
pub fn duplicate(old: CopiedFolder, to: &Path) -> Result<Version, Diagnostic> {
    fs::create_dir(to).map_err(cannot("create", to))?;
    for (path, entry) in walk(old)? {
        if !entry.file_type().is_dir() && old.version.files.contains_key(&text_of(&path)) {
            files::make_room(to, &path)
                .and_then(|place| files::copy(entry.path(), &place))
                .map_err(cannot("copy", entry.path()))?;
        }
    }
    Ok(Version { branch: None, ..old.version.clone() })
}

fn carry_deletions(
    found: &[(PathBuf, DirEntry)],
    old: CopiedFolder,
    new: CopiedFolder,
) -> Result<Curated, Diagnostic> {
    let files = found.iter().filter(|(_, entry)| !entry.file_type().is_dir());
    let present: BTreeSet<String> = files.map(|(path, _)| text_of(path)).collect();
    let mut curated = Curated::default();
    let added = new
        .version
        .files
        .iter()
        .filter(|(path, _)| !old.version.files.contains_key(*path));
    let mut added: BTreeMap<&String, &String> =
        added.map(|(path, digest)| (digest, path)).collect();
    for (path, digest) in old.version.files.iter().filter(|(path, _)| !present.contains(*path)) {
        // A deletion follows a file that the authors have only renamed.
        let is_gone = !new.version.files.contains_key(path);
        let path = is_gone.then(|| added.remove(digest)).flatten().unwrap_or(path);
        match new.version.files.get(path) {
            Some(next) if next == digest => {
                let place = new.folder.join(path);
                fs::remove_file(&place).map_err(cannot("remove", &place))?;
                for folder in folders_above(path) {
                    // This fails for a folder that still holds something, which is as it should be.
                    let _ = fs::remove_dir(new.folder.join(folder));
                }
                curated.kept.push(path.clone());
            }
            Some(_) => curated.restored.push(path.clone()),
            None => {}
        }
    }
    Ok(curated)
}

fn carry(path: &Path, entry: &DirEntry, old: CopiedFolder, new: CopiedFolder) -> io::Result<Fate> {
    let name = text_of(path);
    if entry.file_type().is_dir() {
        // A folder comes along with its files. Only an empty one needs making.
        if !old.version.holds(&name)
            && let Ok(place) = files::make_room(new.folder, path)
        {
            fs::create_dir(place)?;
        }
        return Ok(Fate::Settled);
    }
    let (was, next) = (old.version.files.get(&name), new.version.files.get(&name));
    if was.or(next).is_some() {
        let digest = files::digest(entry.path())?;
        if [was, next].contains(&Some(&digest)) {
            return Ok(Fate::Settled);
        }
    }
    match (was, next) {
        (Some(was), Some(next)) if was == next => {
            let place = new.folder.join(path);
            fs::remove_file(&place)?;
            files::share(entry.path(), &place).map(|()| Fate::KeptEdit)
        }
        (Some(_), Some(_)) => Ok(Fate::Conflict("you changed it, and so did the authors")),
        (Some(_), None) => Ok(Fate::Conflict("you changed it, and the authors removed it")),
        (None, _) => match files::make_room(new.folder, path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Ok(Fate::Conflict("you added it, and the authors now use its name"))
            }
            place => files::share(entry.path(), &place?).map(|()| Fate::Settled),
        },
    }
}

/// All that is below a folder, each with its path from there as the authors spell it. No link is
/// followed.
fn walk(
    CopiedFolder { folder, version }: CopiedFolder,
) -> Result<Vec<(PathBuf, DirEntry)>, Diagnostic> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| cannot("read", folder)(error.into()))?;
        found.push((entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned(), entry));
    }
    let present: BTreeSet<String> = found.iter().map(|(path, _)| text_of(path)).collect();
    for (path, _) in &mut found {
        if let Some(spelling) = version.other_spelling(&text_of(path))
            && !present.contains(&spelling)
        {
            *path = spelling.into();
        }
    }
    Ok(found)
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
