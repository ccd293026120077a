//! Stages one course: its newest version, its new editions and its lock.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use coursebook::{
    Survey,
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
        text::caseless,
    },
    lock::{Lock, Version},
};

use super::{
    changes::Changes,
    curated::{self, Curated, Snapshot},
    export::Export,
    fault, folder_of, names,
    redirects::{self, Pages},
    repository::{Repository, Revision},
    some_of, survey,
    transaction::Transaction,
};
use crate::commands::publish::cannot;

/// What has been staged for a course.
pub struct Import {
    pub name: String,
    pub lock: Lock,
    /// `None` unless an earlier version is replaced.
    pub update: Option<Update>,
    /// The names of the new editions.
    pub editions: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Update {
    pub from: Version,
    pub changes: Changes,
    pub curated: Curated,
    /// The addresses of the pages that go, from the course's own.
    pub gone: Vec<String>,
}

pub struct Importer<'a> {
    transaction: &'a Transaction,
    repository: Repository,
    import: Import,
}

impl<'a> Importer<'a> {
    pub fn new(
        transaction: &'a Transaction,
        repository: Repository,
        name: &str,
        lock: Lock,
    ) -> Self {
        let (update, editions, warnings) = Default::default();
        let import = Import { name: name.to_owned(), lock, update, editions, warnings };
        Self { transaction, repository, import }
    }

    /// Makes the outgoing version an edition.
    pub fn keep(&mut self, edition: &str) -> Result<(), Diagnostic> {
        let name = self.edition_folder(edition);
        if super::existing(&name).is_some() || self.has_edition(edition) {
            return Err(fault(format!("there is an edition `{name}` already"))
                .hint("give `--keep` another name"));
        }
        let old = Snapshot { folder: &self.folder(), version: &self.import.lock.current };
        let version = curated::duplicate(old, &self.transaction.staged(&name))?;
        self.record_edition(edition.to_owned(), version);
        Ok(())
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
        let mut export = self.export(version, &self.import.name)??;
        export.keep_missing(&old, &folder)?;
        self.import.lock.current = export.finish(&mut self.import.warnings)?;
        if folder.exists() {
            self.import.update = Some(self.replace(old)?);
        }
        Ok(())
    }

    /// Editions never change, so one whose tag has moved or gone is only reported.
    pub fn take_new_tags(&mut self) -> Result<(), Diagnostic> {
        let Some(pattern) = &self.import.lock.tags else { return Ok(()) };
        let pattern = names::tag_pattern(pattern)?;
        let known = self.check_known_tags();
        let mut tags: Vec<String> = self.repository.tags.keys().cloned().collect();
        tags.retain(|tag| pattern.is_match(tag) && !known.contains(tag));
        if tags.is_empty() {
            return Ok(());
        }
        for version in self.repository.fetch_tags(&Vec::from_iter(&tags))? {
            match version {
                Ok(version) => self.add_edition(version)?,
                Err(fault) => self.skip_tag(&fault.message),
            }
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

    fn folder(&self) -> PathBuf {
        folder_of(&self.import.name).into()
    }

    /// Whether the site has all of this commit already.
    fn is_at(&self, commit: &str) -> bool {
        let current = &self.import.lock.current;
        current.commit == commit && current.missing.is_empty() && self.folder().exists()
    }

    /// The inner error says that the commit has nothing to copy.
    fn export(
        &self,
        version: Version,
        name: &str,
    ) -> Result<Result<Export<'a>, Diagnostic>, Diagnostic> {
        let folder = self.import.lock.folder.as_deref();
        let what = folder.map_or("files".to_owned(), |folder| format!("folder `{folder}`"));
        let lack = match &version.tag {
            Some(tag) => format!("the tag `{}` has no {what}", tag.name),
            None => format!(
                "the commit {} of `{}` has no {what}",
                version.short_commit(),
                self.import.lock.source
            ),
        };
        let (root, scratch) = (self.transaction.staged(name), self.transaction.scratch());
        Ok(Export::write(&self.repository, version, folder, root, scratch)?
            .ok_or_else(|| fault(lack)))
    }

    fn replace(&mut self, from: Version) -> Result<Update, Diagnostic> {
        let (folder, staged) = (self.folder(), self.transaction.staged(&self.import.name));
        let old = Snapshot { folder: &folder, version: &from };
        let new = Snapshot { folder: &staged, version: &self.import.lock.current };
        let changes = Changes::between(old, new, &self.repository)?;
        let curated = curated::carry_over(old, new)?;
        let name = &self.import.name;
        let (before, after) = (survey(Path::new("."), name)?, self.survey_staged()?);
        refuse_exposure(name, &changes.renamed, &after)?;
        let pages = [before, after].map(|survey| Pages::of(&survey, name));
        let gone = redirects::record(
            &mut self.import.lock.redirects,
            &pages[0],
            &pages[1],
            &changes.renamed,
        );
        Ok(Update { from, changes, curated, gone })
    }

    /// Reads the staged version under the settings that will hold for it.
    fn survey_staged(&self) -> Result<Survey, Diagnostic> {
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
        let survey = survey(&site, name)?;
        for file in borrowed {
            fs::remove_file(&file).map_err(cannot("remove", &file))?;
        }
        Ok(survey)
    }

    /// Gives the tags that are editions already.
    fn check_known_tags(&mut self) -> Vec<String> {
        let Import { name, lock, warnings, .. } = &mut self.import;
        let (mut known, mut altered) = (Vec::new(), Vec::new());
        for version in lock.editions.values() {
            let Some(tag) = &version.tag else { continue };
            if self.repository.tags.get(&tag.name) != Some(&version.commit) {
                altered.push(&tag.name);
            }
            known.push(tag.name.clone());
        }
        if !altered.is_empty() {
            let message = format!("tags of `{name}` have moved or gone: {}", some_of(&altered));
            warnings.push(
                Diagnostic::warning(Problem::CommandFailed, message)
                    .hint("their editions stay as they are"),
            );
        }
        known
    }

    fn add_edition(&mut self, version: Version) -> Result<(), Diagnostic> {
        let tag = version.tag.clone().map(|tag| tag.name).unwrap_or_default();
        let wanted = names::folder_name(&tag);
        // `--keep` may have been quicker than the authors' tag.
        if let Some(kept) = self.import.lock.editions.get_mut(&wanted)
            && kept.tag.is_none()
            && kept.commit == version.commit
        {
            kept.tag = version.tag;
            return Ok(());
        }
        let edition = self.free_name(&wanted);
        let folder = self.edition_folder(&edition);
        if let Some(found) = super::existing(&folder) {
            self.skip_tag(&format!("`{found}` is in the way of the tag `{tag}`"));
            return Ok(());
        }
        match self.export(version, &folder)? {
            Ok(export) => {
                let version = export.finish(&mut self.import.warnings)?;
                self.record_edition(edition, version);
            }
            Err(lack) => self.skip_tag(&lack.message),
        }
        Ok(())
    }

    /// Several tags may come to one name, such as `a/b` and `a-b`, or `v1` and `V1`.
    fn free_name(&self, wanted: &str) -> String {
        let wanted = if wanted.is_empty() { "tag" } else { wanted };
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.has_edition(&name) {
            number += 1;
            name = format!("{wanted}-{number}");
        }
        name
    }

    fn has_edition(&self, name: &str) -> bool {
        self.import
            .lock
            .editions
            .keys()
            .any(|other| caseless(other) == caseless(name))
    }

    fn edition_folder(&self, edition: &str) -> String {
        format!("{}@{edition}", self.import.name)
    }

    fn record_edition(&mut self, name: String, version: Version) {
        self.import.editions.push(name.clone());
        self.import.lock.editions.insert(name, version);
    }

    fn skip_tag(&mut self, why: &str) {
        self.import.warnings.push(Diagnostic::warning(
            Problem::SkippedFile,
            format!("{why}, so it gives no edition"),
        ));
    }
}

/// A rename must not take a file out from under the pattern that keeps it back.
fn refuse_exposure(
    course: &str,
    renamed: &BTreeMap<String, String>,
    after: &Survey,
) -> Result<(), Diagnostic> {
    let folder = SourcePath::new(&folder_of(course));
    let exposed: Vec<String> = renamed
        .iter()
        .filter(|(old, new)| {
            after.excludes(&folder.child(old)) && after.publishes(&folder.child(new))
        })
        .map(|(old, new)| format!("{old} is now {new}"))
        .collect();
    if exposed.is_empty() {
        return Ok(());
    }
    Err(fault(format!(
        "updating `{course}` would publish files that are excluded under their old names"
    ))
    .hint(exposed.join("\n"))
    .hint(format!("add the new names to `exclude` in {folder}.yaml, or take the old ones out")))
}
