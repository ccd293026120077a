//! The site's folder on disk. Nothing outside it can be read through this type.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use walkdir::{DirEntry, WalkDir};

use crate::base::{
    diagnostic::Diagnostic,
    file::SourceFile,
    path::{CONTENT, SourcePath},
};

/// Notebooks with saved pictures are the largest text that users bring.
const MAX_TEXT_BYTES: u64 = 64 << 20;
/// Symbolic links can make a small folder hold any number of paths.
const MAX_ENTRIES: usize = 500_000;
/// Each page names all the folders above it.
const MAX_DEPTH: usize = 64;

pub struct SiteFolder {
    root: PathBuf,
    /// What was read or looked for, apart from all that is below `content/`.
    inputs: Mutex<BTreeSet<SourcePath>>,
}

/// A file or folder that exists inside the site.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: SourcePath,
    /// Where it is once symbolic links are followed.
    pub real: SourcePath,
    pub is_folder: bool,
}

pub enum Absent {
    Missing,
    Outside,
}

impl SiteFolder {
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        let unreadable = |error| Diagnostic::error(format!("cannot open `{}`: {error}", root.display()));
        Ok(Self { root: root.canonicalize().map_err(unreadable)?, inputs: Mutex::default() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every file and folder that a build depends on, whether or not it exists.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|path| self.on_disk(path)).collect()
    }

    pub fn on_disk(&self, path: &SourcePath) -> PathBuf {
        self.root.join(path.as_str())
    }

    pub fn entry(&self, path: &SourcePath) -> Result<Entry, Absent> {
        // Most paths that links might mean do not exist, and one system call tells.
        let on_disk = self.on_disk(path);
        let real = on_disk.metadata().and_then(|_| on_disk.canonicalize());
        let is_folder = real.as_ref().is_ok_and(|real| real.is_dir());
        // A link to a folder reads nothing in it, and it may be as much as the whole site.
        if !is_folder {
            self.depend_on(path);
        }
        let real = real.ok().filter(|real| is_folder || real.is_file()).ok_or(Absent::Missing)?;
        let real = self.inside(&real).ok_or(Absent::Outside)?;
        // A file system that ignores letter case finds files that the web server will not.
        if real != *path && real.as_str().eq_ignore_ascii_case(path.as_str()) {
            return Err(Absent::Missing);
        }
        if !is_folder {
            self.depend_on(&real);
        }
        Ok(Entry { path: path.clone(), real, is_folder })
    }

    pub fn size(&self, entry: &Entry) -> Result<u64, Diagnostic> {
        Ok(fs::metadata(self.on_disk(&entry.real)).map_err(|error| unreadable(entry, &error))?.len())
    }

    pub fn bytes(&self, entry: &Entry) -> Result<Vec<u8>, Diagnostic> {
        if self.size(entry)? > MAX_TEXT_BYTES {
            let message = format!("this file is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Diagnostic::error(message).in_file(&entry.path).hint("split it, or list it under `exclude`"));
        }
        fs::read(self.on_disk(&entry.real)).map_err(|error| unreadable(entry, &error))
    }

    pub fn text(&self, entry: &Entry) -> Result<SourceFile, Diagnostic> {
        SourceFile::decode(entry.path.clone(), &self.bytes(entry)?)
    }

    /// For a file of which only the start is needed.
    pub fn reader(&self, entry: &Entry) -> Option<impl io::BufRead + io::Seek + use<>> {
        fs::File::open(self.on_disk(&entry.real)).ok().map(io::BufReader::new)
    }

    /// The files below a folder, in order. What `keep` refuses is neither listed nor entered.
    pub fn walk(
        &self,
        top: &Entry,
        mut keep: impl FnMut(&Entry) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Entry> {
        self.depend_on(&top.path);
        self.depend_on(&top.real);
        let mut files = Vec::new();
        // The folders being walked, outermost first.
        let mut folders = vec![top.clone()];
        let mut walk =
            WalkDir::new(self.on_disk(&top.path)).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for _ in 0..MAX_ENTRIES {
            let found = match walk.next() {
                None => return files,
                Some(Ok(found)) => found,
                Some(Err(error)) => {
                    diagnostics.extend(self.walk_fault(&error, &mut keep));
                    continue;
                }
            };
            folders.truncate(found.depth());
            match self.walked_entry(&found, &folders, &mut keep) {
                Ok(Some(entry)) if entry.is_folder => folders.push(entry),
                Ok(Some(entry)) => files.push(entry),
                skipped => {
                    diagnostics.extend(skipped.err());
                    if found.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                }
            }
        }
        let message = format!("this folder holds more than the limit of {MAX_ENTRIES} files and folders");
        diagnostics.push(Diagnostic::error(message).in_file(&top.path));
        Vec::new()
    }

    fn walked_entry(
        &self,
        found: &DirEntry,
        folders: &[Entry],
        keep: &mut impl FnMut(&Entry) -> bool,
    ) -> Result<Option<Entry>, Diagnostic> {
        let Some(parent) = folders.last() else { return Ok(None) };
        let name = found.file_name().to_string_lossy();
        let below = |folder: &SourcePath| SourcePath::new(format!("{folder}/{name}").trim_start_matches('/'));
        let (path, is_folder) = (below(&parent.path), found.file_type().is_dir());
        let entry = Entry {
            real: if parent.real == parent.path { path.clone() } else { below(&parent.real) },
            path,
            is_folder,
        };
        let skipped = |why: &str| Err(Diagnostic::warning(format!("skipped: {why}")).in_file(&entry.path));
        if !(is_folder || found.file_type().is_file()) || !keep(&entry) {
            return Ok(None);
        }
        if found.file_name().to_str().is_none() || name.contains(|c: char| c.is_control() || c == '\\') {
            return skipped("this name cannot be part of an address");
        }
        if folders.len() > MAX_DEPTH {
            let message = format!("folders nest deeper than the limit of {MAX_DEPTH}");
            return Err(Diagnostic::error(message).in_file(&entry.path));
        }
        if !found.path_is_symlink() {
            return Ok(Some(entry));
        }
        match self.entry(&entry.path) {
            Ok(linked) if folders.iter().any(|folder| folder.real.below(linked.real.as_str()).is_some()) => {
                skipped(LOOP)
            }
            Ok(linked) => {
                self.depend_on(&linked.real);
                Ok(keep(&linked).then_some(linked))
            }
            Err(_) => skipped("this symbolic link leads out of the site's folder"),
        }
    }

    fn walk_fault(&self, error: &walkdir::Error, keep: &mut impl FnMut(&Entry) -> bool) -> Option<Diagnostic> {
        let on_disk = error.path()?;
        let path = self.inside(on_disk)?;
        let fault = match error.io_error() {
            None => Diagnostic::warning(format!("skipped: {LOOP}")),
            Some(_) if on_disk.is_symlink() => Diagnostic::warning("skipped: this symbolic link leads nowhere"),
            Some(error) => Diagnostic::error(format!("cannot read this folder: {error}")),
        };
        keep(&Entry { real: path.clone(), path: path.clone(), is_folder: on_disk.is_dir() })
            .then(|| fault.in_file(&path))
    }

    fn inside(&self, on_disk: &Path) -> Option<SourcePath> {
        let parts: Option<Vec<&str>> =
            on_disk.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str()).collect();
        Some(SourcePath::new(&parts?.join("/")))
    }

    pub fn depend_on(&self, path: &SourcePath) {
        if path.below(CONTENT).is_none() {
            self.inputs.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        }
    }
}

const LOOP: &str = "this symbolic link leads to a folder above itself";

fn unreadable(entry: &Entry, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read this file: {error}")).in_file(&entry.path)
}
