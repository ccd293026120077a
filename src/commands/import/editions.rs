//! Stages a course's new editions: its tags, and the version that an update replaces.

use coursebook::{
    base::{
        diagnostic::{Diagnostic, Problem},
        text::caseless,
    },
    lock::Version,
};

use super::{
    course::{Import, Importer},
    curated::{self, CopiedFolder},
    fault, names, some_of,
};

impl Importer<'_> {
    /// Makes the outgoing version an edition.
    pub fn keep(&mut self, edition: &str) -> Result<(), Diagnostic> {
        let name = self.edition_folder(edition);
        if super::existing(&name).is_some() || self.has_edition(edition) {
            return Err(fault(format!("there is an edition `{name}` already"))
                .hint("give `--keep` another name"));
        }
        let old = CopiedFolder { folder: &self.folder(), version: &self.import.lock.current };
        let version = curated::duplicate(old, &self.transaction.staged(&name))?;
        self.record_edition(edition.to_owned(), version);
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
        match self.export(&version, &folder)? {
            Some(export) => {
                let version = export.finish(&mut self.import.warnings)?;
                self.record_edition(edition, version);
            }
            None => self.skip_tag(&format!("the tag `{tag}` has no {}", self.wanted())),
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
