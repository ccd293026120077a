//! Changes several folders and locks at once, or not at all.
//!
//! All is prepared aside. One rename makes it [`READY`], and then each part moves into its place.
//! If that is cut short, the next command finishes it, and until then no build reads the site.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use coursebook::{
    base::{diagnostic::Diagnostic, path::COURSES},
    lock::{READY, STAGING},
};
use tempfile::TempDir;

use super::{fault, repository::git};
use crate::commands::publish::cannot;

/// A commit of the site that catches it half changed takes the other half along.
const IGNORE_RULES: &str = "/*\n!/ready/\n";

/// On the site in the current folder.
pub struct Transaction {
    /// Its name is new each time, as the git of a killed command may still be writing to the last.
    scratch: TempDir,
    _claim: StagingLock,
}

/// The right to use [`STAGING`].
struct StagingLock {
    staging: PathBuf,
    /// The folders that did not exist before, the innermost first.
    made: Vec<PathBuf>,
    _lock: File,
}

impl Transaction {
    pub fn begin() -> Result<Self, Diagnostic> {
        let claim = StagingLock::take(Path::new(""), false)?;
        move_in(Path::new(""))?;
        let staging = std::path::absolute(STAGING).map_err(cannot("find", Path::new(STAGING)))?;
        let scratch = tempfile::tempdir_in(&staging).map_err(cannot("write to", &staging))?;
        let transaction = Self { scratch, _claim: claim };
        let courses = transaction.staged("");
        fs::create_dir_all(&courses).map_err(cannot("create", &courses))?;
        Ok(transaction)
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A site that holds only what is staged.
    pub fn site(&self) -> PathBuf {
        self.scratch().join("site")
    }

    /// Where to prepare the folder or file that will have this name among the courses.
    pub fn staged(&self, name: &str) -> PathBuf {
        self.site().join(COURSES).join(name)
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        let staged = self.site().join(COURSES);
        let entries = entries_of(&staged)?;
        if entries.is_empty() {
            return Ok(());
        }
        refuse_ignored(&entries)?;
        fs::rename(&staged, READY).map_err(cannot("write", Path::new(READY)))?;
        move_in(Path::new(""))
    }
}

/// Completes an `add` or `update` that was killed halfway, or waits for one that is under way.
pub fn finish_interrupted(site: &Path) -> Result<(), Diagnostic> {
    if !site.join(READY).exists() {
        return Ok(());
    }
    let _claim = StagingLock::take(site, true)?;
    move_in(site)
}

/// Each step can be repeated, whichever was the last to succeed.
fn move_in(site: &Path) -> Result<(), Diagnostic> {
    let (ready, staging) = (site.join(READY), site.join(STAGING));
    if !ready.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    let outgoing = tempfile::tempdir_in(&staging).map_err(cannot("write to", &staging))?;
    for entry in entries_of(&ready)? {
        let place = site.join(COURSES).join(entry.file_name());
        if place.is_dir() {
            fs::rename(&place, outgoing.path().join(entry.file_name()))
                .map_err(cannot("replace", &place))?;
        }
        fs::rename(entry.path(), &place).map_err(cannot("write", &place))?;
    }
    fs::remove_dir(&ready).map_err(cannot("remove", &ready))
}

fn entries_of(folder: &Path) -> Result<Vec<fs::DirEntry>, Diagnostic> {
    fs::read_dir(folder)
        .and_then(Iterator::collect)
        .map_err(cannot("read", folder))
}

/// What the site's repository ignores would be missing from a clone of it.
fn refuse_ignored(entries: &[fs::DirEntry]) -> Result<(), Diagnostic> {
    let mut command = git();
    command.args(["-c", "core.quotePath=false", "check-ignore", "--", "content/"]);
    for entry in entries {
        let slash = if entry.path().is_dir() { "/" } else { "" };
        command.arg(format!("{COURSES}/{}{slash}", entry.file_name().display()));
    }
    let ignored = command.output().map(|output| output.stdout).unwrap_or_default();
    match String::from_utf8_lossy(&ignored).lines().next() {
        // A repository that ignores all of the site is not the site's.
        None | Some("content/") => Ok(()),
        Some(path) => Err(fault(format!(
            "git ignores `{path}`, so a clone of the site would lack it"
        ))
        .hint(format!("`git check-ignore -v {path}` shows the rule; change that, or the name"))),
    }
}

impl StagingLock {
    fn take(site: &Path, waits: bool) -> Result<Self, Diagnostic> {
        let staging = site.join(STAGING);
        if staging.is_symlink() {
            return Err(
                fault(format!("`{}` is a symbolic link", staging.display())).hint("delete it")
            );
        }
        let above = staging.ancestors().skip(1).take(2);
        let made = above.filter(|folder| !folder.exists()).map(Path::to_owned).collect();
        let lock = open_lock(&staging).map_err(cannot("write to", &staging))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) if waits => {
                lock.lock().map_err(cannot("lock", &staging))?
            }
            Err(TryLockError::WouldBlock) => {
                return Err(fault("another `add` or `update` is at work on this site")
                    .hint("wait for it to finish"));
            }
            // Some cluster file systems are mounted without locks.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        Ok(Self { staging, made, _lock: lock })
    }
}

fn open_lock(staging: &Path) -> io::Result<File> {
    fs::create_dir_all(staging)?;
    fs::write(staging.join(".gitignore"), IGNORE_RULES)?;
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(staging.join("lock"))
}

impl Drop for StagingLock {
    /// Clears what killed commands have left too. Whatever stays is cleared the next time.
    fn drop(&mut self) {
        if !self.staging.join("ready").exists() {
            let _ = fs::remove_dir_all(&self.staging);
        }
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}
