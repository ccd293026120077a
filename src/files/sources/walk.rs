//! Walks a folder of the site on all cores, following the symbolic links that stay inside it.

use std::{
    ffi::OsStr,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::{
    folder::{Absent, SiteFolder, Source},
    nature::Nature,
};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    path::SourcePath,
};

/// Symbolic links can make a small folder hold any number of paths.
const MAX_ENTRIES: usize = 500_000;
/// Each page names all the folders above it, so the output grows with the square of the depth.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct WalkResult {
    /// The files, and the folders that are empty or were not entered, in the order of their paths.
    pub found: Vec<Source>,
    pub entered: Vec<Source>,
    /// What had to be skipped.
    pub faults: Vec<Diagnostic>,
}

struct Walker<'a> {
    site: &'a SiteFolder,
    enter: &'a (dyn Fn(&Source) -> bool + Sync),
    entries: AtomicUsize,
}

impl SiteFolder {
    /// Lists what lies below a folder, and below those in it that `enter` allows.
    pub fn walk(&self, top: &Source, enter: impl Fn(&Source) -> bool + Sync) -> WalkResult {
        self.depend_on(&top.path);
        let walker = Walker { site: self, enter: &enter, entries: AtomicUsize::new(0) };
        let mut listing = WalkResult::default();
        match self.entries(top) {
            Ok(entries) => walker.add_folder(top.clone(), entries, &[], &mut listing),
            Err(fault) => listing.faults.push(fault),
        }
        if walker.entries.into_inner() > MAX_ENTRIES {
            let fault = Diagnostic::error(
                Problem::PastLimit,
                format!("this folder holds more than the limit of {MAX_ENTRIES} files and folders"),
            );
            let fault = fault
                .in_file(&top.path)
                .hint("a folder that a .gitignore names is not entered");
            return WalkResult { faults: vec![fault], ..WalkResult::default() };
        }
        listing.found.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        listing
    }

    pub(super) fn entries(&self, folder: &Source) -> Result<Vec<DirEntry>, Diagnostic> {
        let entries = WalkDir::new(self.on_disk(&folder.real))
            .min_depth(1)
            .max_depth(1)
            .into_iter();
        entries.collect::<Result<_, _>>().map_err(|error| {
            let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
            Diagnostic::error(Problem::UnreadableFile, format!("cannot read this folder: {cause}"))
                .in_file(&folder.path)
        })
    }
}

impl Walker<'_> {
    /// `above` has the real paths of the folders on the way to this one.
    fn add_folder(
        &self,
        folder: Source,
        entries: Vec<DirEntry>,
        above: &[&SourcePath],
        listing: &mut WalkResult,
    ) {
        if self.entries.fetch_add(entries.len(), Ordering::Relaxed) + entries.len() > MAX_ENTRIES {
            return;
        }
        self.site.depend_on(&folder.real);
        let trail = [above, &[&folder.real]].concat();
        let parts = entries.par_iter().fold(WalkResult::default, |mut part, entry| {
            if let Err(fault) = self.add_entry(entry, &folder, &trail, &mut part) {
                part.faults.push(fault);
            }
            part
        });
        for mut part in parts.collect::<Vec<_>>() {
            listing.found.append(&mut part.found);
            listing.entered.append(&mut part.entered);
            listing.faults.append(&mut part.faults);
        }
        listing.entered.push(folder);
    }

    fn add_entry(
        &self,
        entry: &DirEntry,
        folder: &Source,
        trail: &[&SourcePath],
        listing: &mut WalkResult,
    ) -> Result<(), Diagnostic> {
        let path = address_safe_child(&folder.path, entry.file_name())?;
        if trail.len() > MAX_DEPTH {
            return Err(Diagnostic::error(
                Problem::PastLimit,
                format!("folders nest deeper than the limit of {MAX_DEPTH}"),
            )
            .in_file(&path));
        }
        let kind = entry.file_type();
        let real =
            if folder.real == folder.path { path.clone() } else { folder.real.child(path.name()) };
        let mut source = match kind {
            _ if kind.is_symlink() => self.follow(&path, trail)?,
            _ if kind.is_dir() => Source::folder(path, real),
            _ if kind.is_file() => self.site.file(path, real),
            // A socket or the like.
            _ => return Ok(()),
        };
        if source.is_folder {
            if self.site.passes_over(&source.path) {
                return Ok(());
            }
            let entries = self.site.entries(&source);
            source.nature = entries.as_deref().map_or(Nature::Ordinary, Nature::of_folder);
            if source.nature != Nature::Empty && (self.enter)(&source) {
                self.add_folder(source, entries?, trail, listing);
                return Ok(());
            }
        }
        listing.found.push(source);
        Ok(())
    }

    fn follow(&self, link: &SourcePath, trail: &[&SourcePath]) -> Result<Source, Diagnostic> {
        let is_above = |linked: &Source| {
            trail.iter().any(|folder| {
                **folder == linked.real || folder.below(linked.real.as_str()).is_some()
            })
        };
        let leads = match self.site.source(link) {
            Ok(linked) if is_above(&linked) => "to a folder above itself",
            Ok(linked) => return Ok(linked),
            Err(Absent::Outside) => "out of the site's folder",
            Err(Absent::Missing) => "nowhere",
        };
        Err(Diagnostic::warning(
            Problem::SkippedFile,
            format!("skipped: this symbolic link leads {leads}"),
        )
        .in_file(link))
    }
}

fn address_safe_child(folder: &SourcePath, name: &OsStr) -> Result<SourcePath, Diagnostic> {
    let path = folder.child(&name.to_string_lossy());
    match name.to_str() {
        Some(name) if !name.contains(|c: char| c.is_control() || c == '\\') => Ok(path),
        _ => Err(Diagnostic::warning(
            Problem::SkippedFile,
            "skipped: this name cannot be part of an address",
        )
        .in_file(&path)),
    }
}
