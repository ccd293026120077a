//! Walks a folder of the site, following the symbolic links that stay inside it.

use walkdir::{DirEntry, WalkDir};

use super::folder::{SiteFolder, Source};
use crate::base::{diagnostic::Diagnostic, path::SourcePath};

/// Symbolic links can make a small folder hold any number of paths.
const MAX_ENTRIES: usize = 500_000;
/// Each page names all the folders above it.
const MAX_DEPTH: usize = 64;

const LOOP: &str = "skipped: this symbolic link leads to a folder above itself";

impl SiteFolder {
    /// The files below a folder and the folders that `enter` refuses, in order, and what had to be skipped.
    pub fn walk(&self, top: &Source, mut enter: impl FnMut(&Source) -> bool) -> (Vec<Source>, Vec<Diagnostic>) {
        self.depend_on(&top.path);
        self.depend_on(&top.real);
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        // The folders being walked, outermost first.
        let mut folders = vec![top.clone()];
        let mut walk =
            WalkDir::new(self.on_disk(&top.path)).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for _ in 0..MAX_ENTRIES {
            let entry = match walk.next() {
                None => return (found, faults),
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    faults.extend(self.walk_fault(&error));
                    continue;
                }
            };
            folders.truncate(entry.depth());
            match self.source_of(&entry, &folders) {
                Ok(Some(source)) if source.is_folder && enter(&source) => {
                    self.depend_on(&source.real);
                    folders.push(source);
                    continue;
                }
                Ok(source) => found.extend(source),
                Err(fault) => faults.push(fault),
            }
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        }
        let fault =
            Diagnostic::error(format!("this folder holds more than the limit of {MAX_ENTRIES} files and folders"));
        (Vec::new(), vec![fault.in_file(&top.path).hint("a folder that a .gitignore names is not entered")])
    }

    /// `None` for what is neither a file nor a folder, such as a socket.
    fn source_of(&self, entry: &DirEntry, folders: &[Source]) -> Result<Option<Source>, Diagnostic> {
        let is_folder = entry.file_type().is_dir();
        let Some(parent) = folders.last().filter(|_| is_folder || entry.file_type().is_file()) else { return Ok(None) };
        let name = entry.file_name().to_string_lossy();
        let below = |folder: &SourcePath| SourcePath::new(format!("{folder}/{name}").trim_start_matches('/'));
        let path = below(&parent.path);
        if entry.file_name().to_str().is_none() || name.contains(|c: char| c.is_control() || c == '\\') {
            return Err(Diagnostic::warning("skipped: this name cannot be part of an address").in_file(&path));
        }
        if folders.len() > MAX_DEPTH {
            return Err(Diagnostic::error(format!("folders nest deeper than the limit of {MAX_DEPTH}")).in_file(&path));
        }
        if !entry.path_is_symlink() {
            let real = if parent.real == parent.path { path.clone() } else { below(&parent.real) };
            return Ok(Some(Source { path, real, is_folder }));
        }
        match self.source(&path) {
            Ok(linked) if folders.iter().any(|folder| folder.real.below(linked.real.as_str()).is_some()) => {
                Err(Diagnostic::warning(LOOP).in_file(&path))
            }
            Ok(linked) => Ok(Some(linked)),
            Err(_) => {
                Err(Diagnostic::warning("skipped: this symbolic link leads out of the site's folder").in_file(&path))
            }
        }
    }

    fn walk_fault(&self, error: &walkdir::Error) -> Option<Diagnostic> {
        let on_disk = error.path()?;
        let fault = match error.io_error() {
            None => Diagnostic::warning(LOOP),
            Some(_) if on_disk.is_symlink() => Diagnostic::warning("skipped: this symbolic link leads nowhere"),
            Some(error) => Diagnostic::error(format!("cannot read this folder: {error}")),
        };
        Some(fault.in_file(&self.inside(on_disk)?))
    }
}
