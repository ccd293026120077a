//! Walks a folder of the site, following the symbolic links that stay inside it.

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::{
    folder::{SiteFolder, Source},
    nature::Nature,
};
use crate::base::{diagnostic::Diagnostic, path::SourcePath};

/// Symbolic links can make a small folder hold any number of paths.
const MAX_ENTRIES: usize = 500_000;
/// Each page names all the folders above it.
const MAX_DEPTH: usize = 64;

const LOOP: &str = "skipped: this symbolic link leads to a folder above itself";

impl SiteFolder {
    /// The files below a folder and the folders that are empty or that `enter` refuses, in order, and what had to be skipped.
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
                None => return (self.with_natures(found), faults),
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    faults.extend(self.walk_fault(&error));
                    continue;
                }
            };
            folders.truncate(entry.depth());
            match self.source_of(&entry, &folders) {
                Ok(Some(source)) if source.is_folder && source.nature != Nature::Empty && enter(&source) => {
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

    /// Files are looked into after the walk, when all cores can help.
    fn with_natures(&self, mut found: Vec<Source>) -> Vec<Source> {
        let files = found.par_iter_mut().filter(|source| !source.is_folder);
        files.for_each(|file| file.nature = Nature::of_file(&file.real, &self.on_disk(&file.real)));
        found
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
            let nature = if is_folder { Nature::of_folder(entry.path()) } else { Nature::Ordinary };
            return Ok(Some(Source { path, real, is_folder, nature }));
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
