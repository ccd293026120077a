//! The licences that a folder's licence files give, and what each covers.

use std::collections::BTreeMap;

use super::names::names_in;
use crate::{
    base::{conventions::housekeeping, path::SourcePath},
    files::sources::{Source, Sources},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct License {
    /// As a setting gives it, or the SPDX name of a known text. `None` for unknown terms.
    pub name: Option<String>,
    pub file: Option<SourcePath>,
    /// `None` if it covers everything.
    pub covers: Option<Coverage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Coverage {
    Text,
    Code,
    Folder(SourcePath),
}

impl License {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), file: None, covers: None }
    }

    /// Terms that have no known name go by their file's.
    pub fn title(&self) -> &str {
        self.name
            .as_deref()
            .or(self.file.as_ref().map(SourcePath::name))
            .unwrap_or_default()
    }

    /// Creative Commons' licences are not meant for software, and the others are made for it.
    fn usual_coverage(&self) -> Coverage {
        let file_says_code = self
            .file
            .as_ref()
            .is_some_and(|file| file.name().to_lowercase().contains("code"));
        let is_for_text = self.name.as_ref().is_none_or(|name| name.starts_with("CC"));
        if is_for_text && !file_says_code { Coverage::Text } else { Coverage::Code }
    }
}

/// The licences of each folder of a course that has licence files or a `LICENSES/`.
pub fn by_folder(
    course: &SourcePath,
    files: &[&Source],
    sources: &Sources,
) -> BTreeMap<SourcePath, Vec<License>> {
    let (mut stated, mut collected) =
        (BTreeMap::<_, Vec<License>>::new(), BTreeMap::<_, Vec<License>>::new());
    for source in files.iter().filter(|file| housekeeping::is_license(&file.path)) {
        let (path, folder) = (&source.path, source.path.parent());
        let license =
            |name: Option<String>| License { name, file: Some(path.clone()), covers: None };
        if folder.name() == "LICENSES" {
            collected
                .entry(folder.parent())
                .or_default()
                .push(license(Some(path.stem().to_owned())));
        } else if folder == *course || !path.stem().starts_with(char::is_lowercase) {
            // Further down, `license.md` is more likely a lesson about licences.
            let names = sources
                .folder
                .text(source)
                .map(|file| names_in(&file.text))
                .unwrap_or_default();
            let unknown = names.is_empty().then(|| license(None));
            stated
                .entry(folder)
                .or_default()
                .extend(names.into_iter().map(Some).map(license).chain(unknown));
        }
    }
    // `LICENSES/` also holds the terms of borrowed files, so it counts only where nothing is
    // stated.
    for (folder, licenses) in collected {
        let own = stated.entry(folder).or_default();
        if own.iter().all(|license| license.name.is_none()) {
            *own = licenses;
        }
    }
    stated
        .into_iter()
        .map(|(folder, licenses)| (folder, told_apart(licenses)))
        .collect()
}

/// The licences of a folder's files, and those that its citation file names.
pub fn joined(mut of_files: Vec<License>, cited: Vec<License>) -> Vec<License> {
    // A citation file gives the name that a file's terms lacked.
    if let [License { name: None, .. }] = of_files[..] {
        of_files.clear();
    }
    told_apart([of_files, cited].concat())
}

/// Each licence once. If there are some for text and some for code, each says so, text first.
fn told_apart(all: Vec<License>) -> Vec<License> {
    let mut licenses: Vec<License> = Vec::new();
    for license in all {
        if !licenses
            .iter()
            .any(|known| known.title().eq_ignore_ascii_case(license.title()))
        {
            licenses.push(license);
        }
    }
    let has =
        |coverage: Coverage| licenses.iter().any(|license| license.usual_coverage() == coverage);
    if has(Coverage::Text) && has(Coverage::Code) {
        licenses
            .iter_mut()
            .for_each(|license| license.covers = Some(license.usual_coverage()));
        licenses.sort_by_key(|license| license.covers == Some(Coverage::Code));
    }
    licenses
}
