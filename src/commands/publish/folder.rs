//! Brings an output folder up to date.
//!
//! Changes are staged first. Then stale files are deleted, the manifest is replaced, and the staged
//! files are moved in. So the manifest always covers every file of ours, and the build after a
//! killed one can clean up.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io,
    path::{Component, Path, PathBuf},
};

use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    output::{Content, LastOutput},
    path::folders_above,
};
use foldhash::HashMap;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::{
    LessonTitles, cannot, manifest,
    staging::{self, Staging},
};

const LOCK: &str = ".coursebook-lock";

/// A folder that holds only these counts as empty.
const BYSTANDERS: [&str; 5] = ["CNAME", ".nojekyll", ".gitkeep", ".DS_Store", manifest::NAME];

/// An output folder that is safe to write to, and that no other build is writing to.
pub struct Folder {
    root: PathBuf,
    /// What the last build wrote.
    listed: BTreeSet<String>,
    pub last_lessons: LessonTitles,
    /// What is there now. Symlinks are not followed, so all of it lies inside the folder.
    found: HashMap<String, fs::FileType>,
    staging: Staging,
    /// Whether this build made the folder.
    is_new: bool,
    _lock: File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Unchanged,
    Staged,
}

/// Every file of a site, by its path.
type StagedFiles = BTreeMap<String, State>;

/// How many files a site has, and how many a build changed.
pub struct FileCounts {
    pub files: usize,
    pub written: usize,
    pub removed: usize,
}

impl Folder {
    /// Calls `on_wait` if another build has to finish first.
    pub fn open(
        root: &Path,
        inputs: &[PathBuf],
        on_wait: impl FnOnce(),
    ) -> Result<Self, Diagnostic> {
        let resolved = resolve(root).map_err(cannot("find", root))?;
        refuse_overlap(root, &resolved, inputs)?;
        // With a `..` after a missing folder, only the canonical path names the place that was
        // checked.
        let root = if root.components().any(|part| part == Component::ParentDir) {
            &resolved
        } else {
            root
        };
        if root.is_file() {
            return Err(Diagnostic::error(
                Problem::CommandFailed,
                format!("the output `{}` is a file, not a folder", root.display()),
            ));
        }
        let is_new = !root.exists();
        fs::create_dir_all(root).map_err(cannot("create", root))?;
        refuse_strange_folder(root)?;
        let lock = lock(&root.join(LOCK), on_wait).map_err(cannot("write to", root))?;
        let manifest_file = root.join(manifest::NAME);
        let (listed, last_lessons) = match fs::read(&manifest_file) {
            Ok(bytes) => manifest::read(&bytes, &root.to_string_lossy())
                .map(|manifest| (manifest.files, manifest.lessons))
                .map_err(|fault| fault.hint("delete the folder and build again"))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Default::default(),
            Err(error) => return Err(cannot("read", &manifest_file)(error)),
        };
        let (found, staging) = (walk(root).collect(), Staging::new(root));
        Ok(Self {
            root: root.to_owned(),
            listed,
            last_lessons,
            found,
            staging,
            is_new,
            _lock: lock,
        })
    }

    /// Makes a file ready for [`Self::commit`]. What a reader sees does not change yet.
    pub fn stage(&self, path: &str, content: &Content) -> Result<State, Diagnostic> {
        if self.holds(path, content) {
            Ok(State::Unchanged)
        } else {
            self.staging.write(path, content).map(|()| State::Staged)
        }
    }

    pub fn commit(
        &self,
        files: &StagedFiles,
        lessons: &LessonTitles,
    ) -> Result<FileCounts, Diagnostic> {
        self.refuse_obstacles(files)?;
        let manifest_file =
            self.stage(manifest::NAME, &manifest::write(files.keys(), lessons, None, None).into())?;
        let removed = self.remove_stale(files)?;
        if manifest_file == State::Staged {
            self.staging.move_in(Path::new(manifest::NAME))?;
        }
        let written = files.values().filter(|state| **state == State::Staged).count();
        if written > 0 {
            self.staging.move_in(Path::new(""))?;
        }
        Ok(FileCounts { files: files.len(), written, removed })
    }

    fn holds(&self, path: &str, content: &Content) -> bool {
        self.found.get(path).is_some_and(fs::FileType::is_file)
            && staging::holds(&self.root.join(path), content).unwrap_or(false)
    }

    /// A file that someone else put here is never overwritten, and a symlink is never written
    /// through.
    fn refuse_obstacles(&self, output: &StagedFiles) -> Result<(), Diagnostic> {
        let is_in_the_way = |path: &str| {
            let folder = format!("{path}/");
            output.get(path) == Some(&State::Staged)
                || output
                    .range(folder.clone()..)
                    .next()
                    .is_some_and(|(below, _)| below.starts_with(&folder))
                || folders_above(path).any(|folder| output.contains_key(folder))
        };
        let files = self
            .found
            .iter()
            .filter(|(_, kind)| !kind.is_dir())
            .map(|(path, _)| path);
        match files
            .filter(|path| !self.listed.contains(*path) && is_in_the_way(path))
            .min()
        {
            Some(path) => Err(Diagnostic::error(
                Problem::CommandFailed,
                format!(
                    "`{}` is in the way of the site, and Coursebook did not write it",
                    self.root.join(path).display()
                ),
            )
            .hint("move it away or delete it")),
            None => Ok(()),
        }
    }

    fn remove_stale(&self, output: &StagedFiles) -> Result<usize, Diagnostic> {
        let is_folder = |path: &str| self.found.get(path).map(fs::FileType::is_dir);
        let stale: Vec<&String> = self
            .listed
            .iter()
            .filter(|path| !output.contains_key(*path))
            .collect();
        let files: Vec<_> = stale.iter().filter(|path| is_folder(path) == Some(false)).collect();
        files
            .par_iter()
            .map(|path| self.root.join(path))
            .try_for_each(|path| fs::remove_file(&path).map_err(cannot("remove", &path)))?;
        let folders: BTreeSet<&str> = stale.iter().flat_map(|path| folders_above(path)).collect();
        for folder in folders
            .into_iter()
            .rev()
            .filter(|folder| is_folder(folder) == Some(true))
        {
            // This fails for a folder that still holds something, which is as it should be.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(files.len())
    }
}

impl LastOutput for Folder {
    fn has(&self, path: &str, label: Option<&str>) -> bool {
        let holds = |label: &str| {
            let bytes = fs::read(self.root.join(path)).unwrap_or_default();
            memchr::memmem::find(&bytes, label.as_bytes()).is_some()
        };
        self.listed.contains(path)
            && self.found.get(path).is_some_and(fs::FileType::is_file)
            && label.is_none_or(holds)
    }
}

impl Drop for Folder {
    /// A first build that fails leaves nothing behind.
    fn drop(&mut self) {
        self.staging.clear();
        if self.is_new && !self.root.join(manifest::NAME).exists() {
            let _ = fs::remove_file(self.root.join(LOCK)).and_then(|()| fs::remove_dir(&self.root));
        }
    }
}

fn refuse_overlap(root: &Path, resolved: &Path, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    // A dead link may name a file in the output folder. That makes it an input, but no source.
    let overlaps = |input: PathBuf| {
        resolved.starts_with(&input) || input.starts_with(resolved) && input.exists()
    };
    match inputs.iter().find(|input| resolve(input).is_ok_and(overlaps)) {
        Some(input) => Err(Diagnostic::error(
            Problem::CommandFailed,
            format!(
                "the output folder `{}` overlaps the site's sources at `{}`",
                root.display(),
                input.display()
            ),
        )
        .hint("name a folder of its own with `--output`")),
        None => Ok(()),
    }
}

fn refuse_strange_folder(root: &Path) -> Result<(), Diagnostic> {
    let stranger =
        walk(root).find(|(path, kind)| !kind.is_dir() && !BYSTANDERS.contains(&path.as_str()));
    match stranger {
        // The manifest is checked last to avoid a race: a concurrent build writes it before any
        // other file.
        Some((path, _)) if !root.join(manifest::NAME).exists() => {
            let message = format!(
                "the output folder `{}` holds files that Coursebook did not write, \
                 such as `{path}`",
                root.display()
            );
            Err(Diagnostic::error(Problem::CommandFailed, message)
                .hint("empty the folder, or name another with `--output`"))
        }
        _ => Ok(()),
    }
}

/// All that is under `root`, but for git's files and those that a build uses while it runs.
fn walk(root: &Path) -> impl Iterator<Item = (String, fs::FileType)> {
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let is_apart =
        |name: &std::ffi::OsStr| [".git", LOCK, staging::NAME].iter().any(|apart| name == *apart);
    entries
        .filter_entry(move |entry| !is_apart(entry.file_name()))
        .flatten()
        .filter_map(move |entry| {
            let path = entry.path().strip_prefix(root).ok()?.to_string_lossy();
            Some((path.replace(std::path::MAIN_SEPARATOR, "/"), entry.file_type()))
        })
}

fn lock(path: &Path, on_wait: impl FnOnce()) -> io::Result<File> {
    let file = File::options().create(true).append(true).read(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            on_wait();
            file.lock().map(|()| file)
        }
        // Some cluster file systems are mounted without locks. Building there must still work.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Canonicalises a path whose last components may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let mut resolved = PathBuf::new();
        for part in std::path::absolute(path)?.components() {
            match part {
                Component::ParentDir => drop(resolved.pop()),
                _ => resolved.push(part),
            }
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
        Ok(resolved)
    })
}
