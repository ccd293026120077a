//! What the authors did between two versions.

use std::{collections::BTreeMap, fs, path::Path};

use coursebook::{base::diagnostic::Diagnostic, lock::Version};

use super::{curated::CopiedFolder, files, git_files, names, repository::FetchedRepository};
use crate::commands::publish::{cannot, cannot_run, outcome};

#[derive(Default)]
pub struct FileChanges {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    /// The new path, by the old.
    pub renamed: BTreeMap<String, String>,
    pub dropped: Vec<String>,
}

impl FileChanges {
    pub fn between(
        old: CopiedFolder,
        new: CopiedFolder,
        repository: &FetchedRepository,
    ) -> Result<Self, Diagnostic> {
        let differs = |path: &&String| {
            old.version
                .files
                .get(*path)
                .is_some_and(|was| *was != new.version.files[*path])
        };
        let mut changes = Self {
            added: only_in(new.version, old.version),
            changed: authors_files(new.version).filter(differs).cloned().collect(),
            renamed: BTreeMap::new(),
            dropped: only_in(old.version, new.version),
        };
        if !changes.added.is_empty() && !changes.dropped.is_empty() {
            gather(&changes.dropped, old.folder, &repository.path().join("renames/old"))?;
            gather(&changes.added, new.folder, &repository.path().join("renames/new"))?;
            changes.renamed = renames(repository)?;
            let new_names: foldhash::HashSet<&String> = changes.renamed.values().collect();
            changes.added.retain(|path| !new_names.contains(path));
            changes.dropped.retain(|path| !changes.renamed.contains_key(path));
        }
        Ok(changes)
    }

    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
            && self.changed.is_empty()
            && self.renamed.is_empty()
            && self.dropped.is_empty()
    }
}

fn authors_files(version: &Version) -> impl Iterator<Item = &String> {
    version
        .files
        .keys()
        .filter(|path| !git_files::is_written(path) && names::is_safe(path))
}

fn only_in(version: &Version, other: &Version) -> Vec<String> {
    authors_files(version)
        .filter(|path| !other.files.contains_key(*path))
        .cloned()
        .collect()
}

fn gather(paths: &[String], from: &Path, to: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(to).map_err(cannot("create", to))?;
    for path in paths {
        let file = from.join(path);
        if file.is_file() {
            files::make_room(to, path)
                .and_then(|place| files::share(&file, &place))
                .map_err(cannot("read", &file))?;
        }
    }
    Ok(())
}

/// Git compares the files themselves, so the old commit may be gone from the authors' history.
fn renames(repository: &FetchedRepository) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut command = repository.command();
    command.current_dir(repository.path().join("renames"));
    command.args(["diff", "--no-index", "--no-ext-diff", "--no-textconv", "--name-status", "-z"]);
    command.args(["--find-renames", "-l10000", "--diff-filter=R", "--", "old", "new"]);
    let output = command.output().map_err(cannot_run)?;
    // The status is 1 if there are differences.
    let list = match output.status.code() {
        Some(1) => String::from_utf8_lossy(&output.stdout).into_owned(),
        _ => outcome("cannot compare the two versions", output)?,
    };
    let fields: Vec<&str> = list.split('\0').collect();
    let pairs = fields.chunks_exact(3).filter_map(|entry| {
        Some((entry[1].strip_prefix("old/")?.to_owned(), entry[2].strip_prefix("new/")?.to_owned()))
    });
    Ok(pairs.collect())
}
