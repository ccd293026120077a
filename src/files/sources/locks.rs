//! The locks of all added courses.

use std::{collections::BTreeMap, fs, sync::Arc};

use super::{SiteFolder, Stamp};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Report},
        path::{COURSES, SourcePath},
    },
    files::{
        lock::{self, Lock},
        provenance::Provenance,
    },
};

/// Each under its course's name.
#[derive(Default, PartialEq, Eq)]
pub struct Locks(BTreeMap<String, Arc<Lock>>);

impl Locks {
    pub fn read(site: &SiteFolder, faults: &mut Vec<Diagnostic>) -> Self {
        let ready = site.on_disk(&SourcePath::new(lock::READY));
        if ready.exists() {
            site.depend_on_file(ready);
            faults.push(half_updated());
        }
        let courses = SourcePath::new(COURSES);
        let mut locks = BTreeMap::new();
        for entry in fs::read_dir(site.on_disk(&courses)).into_iter().flatten().flatten() {
            let path = courses.child(&entry.file_name().to_string_lossy());
            if !lock::is_lock(&path) {
                continue;
            }
            let lock = read(site, &path);
            // Without a course of its name, it may be another tool's, such as `poetry.lock`.
            if lock.is_ok() || site.on_disk(&path.without_extension()).is_dir() {
                locks.extend(lock.report(faults).map(|lock| (path.stem().to_owned(), lock)));
            }
        }
        Self(locks)
    }

    /// An error if a course has been added or updated since these were read.
    pub fn recheck(&self, site: &SiteFolder) -> Result<(), Diagnostic> {
        let is_moving = site.on_disk(&SourcePath::new(lock::READY)).exists();
        if is_moving || Self::read(site, &mut Vec::new()) != *self {
            return Err(half_updated());
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Lock)> {
        self.0.iter().map(|(name, lock)| (name.as_str(), &**lock))
    }

    /// For an added course's or edition's folder, or a path in it.
    pub fn provenance(&self, path: &SourcePath) -> Option<Provenance<'_>> {
        let folder = path.below(COURSES)?.split('/').next()?;
        let (course, edition) = folder.split_once('@').unzip();
        let lock = self.0.get(course.unwrap_or(folder))?;
        let version = edition.map_or(Some(&lock.current), |name| lock.editions.get(name))?;
        Some(Provenance { lock, version })
    }

    /// Whether a file, or any in a folder, came from its authors' commit.
    pub fn holds(&self, path: &SourcePath) -> bool {
        let found = self.provenance(path).zip(path.within_course());
        found.is_some_and(|(provenance, rest)| provenance.version.holds(rest))
    }

    pub fn is_executable(&self, path: &SourcePath) -> bool {
        let found = self.provenance(path).zip(path.within_course());
        found.is_some_and(|(provenance, rest)| provenance.version.is_executable(rest))
    }
}

fn read(site: &SiteFolder, path: &SourcePath) -> Result<Arc<Lock>, Diagnostic> {
    let on_disk = site.on_disk(path);
    let key = (path.clone(), Stamp::of(&on_disk));
    let lock = site.memo.recall_if(key, Result::is_ok, move |(path, _)| {
        let bytes = fs::read(on_disk).map_err(|error| {
            Diagnostic::error(Problem::UnreadableFile, format!("cannot read `{path}`: {error}"))
        })?;
        Lock::parse(path, &bytes).map(Arc::new)
    });
    Result::clone(&lock)
}

fn half_updated() -> Diagnostic {
    Diagnostic::error(
        Problem::CommandFailed,
        "`add` or `update` was changing the courses meanwhile",
    )
    .hint("run the command again")
}
