//! Gathers the ignore files that apply in a folder, in git's order of rank.

use std::{
    fs, io,
    path::Path,
    sync::{Arc, PoisonError},
};

use super::{
    GitFolder, WorkTree, name_of, one_level_down,
    patterns::{Folding, IgnoreFile},
};
use crate::base::diagnostic::{Diagnostic, Problem};

/// The ignore files that apply in one folder.
#[derive(Default)]
pub struct IgnoreRules {
    /// Each with the path from its own folder to this one. The last that matches a path decides.
    files: Vec<(String, Arc<IgnoreFile>)>,
    /// Whether the folder itself matches a rule, or lies in one that does.
    is_ignored: bool,
}

impl WorkTree<'_> {
    pub(super) fn rules<'f>(&self, folder: &'f GitFolder) -> &'f IgnoreRules {
        folder.rules.get_or_init(|| {
            let mut rules = match &folder.parent {
                Some(parent) => self.rules(parent).inner(&name_of(&folder.on_disk)),
                None => IgnoreRules::default(),
            };
            match self.own_ignore_files(folder) {
                Ok(files) => rules.files.extend(files.into_iter().map(|it| (String::new(), it))),
                Err(message) => {
                    let fault = Diagnostic::error(Problem::UnreadableFile, message)
                        .hint("it may keep files back, so nothing is published on a guess");
                    self.faults.lock().unwrap_or_else(PoisonError::into_inner).push(fault);
                }
            }
            rules
        })
    }

    /// The ignore files whose patterns start from this folder, the weakest first.
    fn own_ignore_files(&self, folder: &GitFolder) -> Result<Vec<Arc<IgnoreFile>>, String> {
        let mut texts = Vec::new();
        let mut gitignore = self.read(&folder.on_disk.join(".gitignore"))?;
        let mut folding = Folding::default();
        if let Some((way, repository)) = folder.repositories.last() {
            let settings = repository.settings(self.site);
            folding = settings.folding;
            if way.is_empty() {
                if let Some(error) = &settings.error {
                    return Err(self.cannot_read(&folder.on_disk.join(".git/config"), error));
                }
                for file in settings.excludes_file.iter().chain([&repository.exclude_file]) {
                    self.site.depend_on_file(file.clone());
                    texts.extend(self.read(file)?);
                }
            }
            if gitignore.is_none() {
                gitignore = repository
                    .sparse_gitignore(way, self.site)
                    .map_err(|error| self.cannot_read(&folder.on_disk.join(".gitignore"), error))?;
            }
        }
        let parse = |(text, folding): &(Vec<u8>, Folding)| IgnoreFile::parse(text, *folding);
        let texts = texts.into_iter().chain(gitignore);
        Ok(texts
            .map(|text| self.site.memo.recall((text, folding), parse))
            .collect())
    }

    fn read(&self, file: &Path) -> Result<Option<Vec<u8>>, String> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match file.metadata() {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            // A device such as `/dev/null`. Others might never end.
            Ok(found) if !found.is_file() && !found.is_dir() => Ok(None),
            _ => fs::read(file)
                .map(Some)
                .map_err(|error| self.cannot_read(file, error)),
        }
    }

    fn cannot_read(&self, file: &Path, error: impl std::fmt::Display) -> String {
        let name = file.strip_prefix(self.site.root()).unwrap_or(file);
        format!("cannot read `{}`: {error}", name.display())
    }
}

impl IgnoreRules {
    pub fn ignores(&self, name: &str, is_folder: bool) -> bool {
        let mut files = self.files.iter().rev();
        self.is_ignored
            || files
                .find_map(|(way, file)| file.ignores(&[way, name].concat(), is_folder))
                .unwrap_or(false)
    }

    /// What a folder in this one inherits.
    fn inner(&self, name: &str) -> Self {
        Self { files: one_level_down(&self.files, name), is_ignored: self.ignores(name, true) }
    }
}
