//! Stages one course: its newest version and its lock.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use coursebook::{
    Inventory,
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    lock::{Lock, Version},
};

use super::{
    changes::FileChanges,
    curated::{self, CopiedFolder, Curated},
    export::FolderCopy,
    fault, folder_of, inventory,
    redirects::{self, CoursePages},
    repository::{FetchedRepository, Revision},
    transaction::Transaction,
};
use crate::commands::publish::cannot;

/// What has been staged for a course.
pub struct Import {
    pub name: String,
    pub lock: Lock,
    /// `None` unless an earlier version is replaced.
    pub update: Option<CourseUpdate>,
    /// The names of the new editions.
    pub editions: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

pub struct CourseUpdate {
    pub from: Version,
    pub changes: FileChanges,
    pub curated: Curated,
    /// The addresses of the pages that go, from the course's own.
    pub gone: Vec<String>,
}

pub struct Importer<'a> {
    pub(super) transaction: &'a Transaction,
    pub(super) repository: FetchedRepository,
    pub(super) import: Import,
}

impl<'a> Importer<'a> {
    pub fn new(
        transaction: &'a Transaction,
        repository: FetchedRepository,
        name: &str,
        lock: Lock,
    ) -> Self {
        let (update, editions, warnings) = Default::default();
        let import = Import { name: name.to_owned(), lock, update, editions, warnings };
        Self { transaction, repository, import }
    }

    /// A branch that is named is followed from then on. A tag or a commit is taken just this once.
    pub fn take(&mut self, named: Option<&str>) -> Result<(), Diagnostic> {
        let lock = &mut self.import.lock;
        let revision = self.repository.revision(named.or(lock.follows.as_deref()))?;
        if let (Some(named), Revision::Branch(branch)) = (named, &revision) {
            lock.follows = (named != "HEAD").then(|| branch.clone());
        }
        if let Revision::Branch(branch) = &revision
            && self.is_at(&self.repository.branches[branch])
        {
            self.import.lock.current.branch = Some(branch.clone());
            return Ok(());
        }
        let version = self.repository.fetch(&revision)?;
        if self.is_at(&version.commit) {
            return Ok(());
        }
        let (old, folder) = (self.import.lock.current.clone(), self.folder());
        let Some(mut export) = self.export(&version, &self.import.name)? else {
            return Err(fault(format!(
                "the commit {} has no {}",
                version.short_commit(),
                self.wanted()
            )));
        };
        export.keep_missing(&old, &folder)?;
        self.import.lock.current = export.finish(&mut self.import.warnings)?;
        if folder.exists() {
            self.import.update = Some(self.replace(old)?);
        } else if !old.files.is_empty() {
            let message = format!("`{}` was missing, and is copied anew", folder.display());
            let warning = Diagnostic::warning(Problem::MissingCourse, message);
            self.import
                .warnings
                .push(warning.hint("to remove a course, delete its lock too"));
        }
        Ok(())
    }

    /// Stages the lock, unless it is as `before`.
    pub fn finish(self, before: Option<&Lock>) -> Result<Import, Diagnostic> {
        if before != Some(&self.import.lock) {
            let path = self.transaction.staged(&format!("{}.lock", self.import.name));
            fs::write(&path, self.import.lock.text()).map_err(cannot("write", &path))?;
        }
        Ok(self.import)
    }

    pub(super) fn folder(&self) -> PathBuf {
        folder_of(&self.import.name).into()
    }

    /// Whether the site has all of this commit already.
    fn is_at(&self, commit: &str) -> bool {
        let current = &self.import.lock.current;
        current.commit == commit && current.missing.is_empty() && self.folder().exists()
    }

    /// `None` if the commit lacks the course's folder.
    pub(super) fn export(
        &self,
        version: &Version,
        name: &str,
    ) -> Result<Option<FolderCopy<'a>>, Diagnostic> {
        let (root, scratch) = (self.transaction.staged(name), self.transaction.scratch());
        FolderCopy::write(
            &self.repository,
            version.clone(),
            self.import.lock.folder.as_deref(),
            root,
            scratch,
        )
    }

    /// What [`Self::export`] looks for, in words.
    pub(super) fn wanted(&self) -> String {
        self.import
            .lock
            .folder
            .as_ref()
            .map_or("files".to_owned(), |folder| format!("folder `{folder}`"))
    }

    fn replace(&mut self, from: Version) -> Result<CourseUpdate, Diagnostic> {
        let (folder, staged) = (self.folder(), self.transaction.staged(&self.import.name));
        let old = CopiedFolder { folder: &folder, version: &from };
        let new = CopiedFolder { folder: &staged, version: &self.import.lock.current };
        let changes = FileChanges::between(old, new, &self.repository)?;
        let curated = curated::carry_over(old, new)?;
        let name = &self.import.name;
        let (before, after) = (inventory(Path::new("."), name)?, self.staged_inventory()?);
        refuse_exposure(name, &changes.renamed, &after)?;
        let (before, after) = (CoursePages::of(&before, name), CoursePages::of(&after, name));
        let gone =
            redirects::record(&mut self.import.lock.redirects, &before, &after, &changes.renamed);
        Ok(CourseUpdate { from, changes, curated, gone })
    }

    /// Reads the staged version under the settings that will hold for it.
    fn staged_inventory(&self) -> Result<Inventory, Diagnostic> {
        let (name, site) = (&self.import.name, self.transaction.site());
        let lock = self.transaction.staged(&format!("{name}.lock"));
        fs::write(&lock, self.import.lock.text()).map_err(cannot("write", &lock))?;
        let mut borrowed = vec![lock];
        for stem in ["site".to_owned(), folder_of(name)] {
            for file in [format!("{stem}.yaml"), format!("{stem}.yml")] {
                if Path::new(&file).is_file() {
                    fs::copy(&file, site.join(&file)).map_err(cannot("read", Path::new(&file)))?;
                    borrowed.push(site.join(file));
                }
            }
        }
        let inventory = inventory(&site, name)?;
        for file in borrowed {
            fs::remove_file(&file).map_err(cannot("remove", &file))?;
        }
        Ok(inventory)
    }
}

/// A rename must not take a file out from under the pattern that keeps it back.
fn refuse_exposure(
    course: &str,
    renamed: &BTreeMap<String, String>,
    after: &Inventory,
) -> Result<(), Diagnostic> {
    let folder = SourcePath::new(&folder_of(course));
    let exposed: Vec<String> = renamed
        .iter()
        .filter(|(old, new)| {
            let (old, new) = (folder.child(old), folder.child(new));
            after.is_private_by_pattern(&old)
                && after.publishes(&new)
                && !after.is_private_by_pattern(&new)
        })
        .map(|(old, new)| format!("{old} is now {new}"))
        .collect();
    if exposed.is_empty() {
        return Ok(());
    }
    Err(fault(format!(
        "updating `{course}` would publish files that are kept back under their old names"
    ))
    .hint(exposed.join("\n"))
    .hint(format!(
        "add the new names to `exclude` or `overrides` in {folder}.yaml, or take the old ones out"
    )))
}
