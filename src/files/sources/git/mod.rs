//! What git makes of the site's files: tracked, ignored or neither.
//!
//! Git is asked for each repository's index and settings. Patterns are matched here, because they
//! also hold where git has no answer: outside any repository, and across the border of a nested
//! one. They are read only once an untracked path needs them, so a clean repository costs one
//! process, and an edit in the preview costs none.

mod command;
mod index;
mod patterns;
mod repository;
mod rules;
mod settings;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use patterns::Folding;
use repository::{Repository, is_submodule_of};
use rules::IgnoreRules;

use super::{
    folder::{SiteFolder, Source},
    locks::Locks,
    nature::Nature,
};
use crate::base::{diagnostic::Diagnostic, memo::Cache, path::SourcePath};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// By git, or by the authors of an added course. No ignore rule applies to such a file.
    Tracked,
    Untracked,
    Ignored,
}

/// The site's folder, with the repository that holds it and those inside it.
pub struct WorkTree<'a> {
    site: &'a SiteFolder,
    locks: &'a Locks,
    /// The root of the repository that holds the site, or else the site's folder.
    top: &'a Path,
    /// The parent of the site's folder, if `top` lies above the site.
    above: Option<Arc<GitFolder>>,
    folders: Cache<SourcePath, Arc<GitFolder>>,
    faults: Mutex<Vec<Diagnostic>>,
}

/// A folder, with all that decides the standing of its entries.
struct GitFolder {
    parent: Option<Arc<GitFolder>>,
    on_disk: PathBuf,
    /// Those that hold it, the outermost first, each with the path from its root to here.
    repositories: Vec<(String, Arc<Repository>)>,
    rules: OnceLock<IgnoreRules>,
}

impl<'a> WorkTree<'a> {
    pub fn new(site: &'a SiteFolder, locks: &'a Locks) -> Self {
        let root = site.root();
        let (folders, faults) = Default::default();
        let mut tree = Self { site, locks, top: root, above: None, folders, faults };
        // So the preview notices `git init` followed by `git add`.
        site.depend_on_file(root.join(".git/index"));
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return tree;
        };
        let (mut on_disk, mut above) = (top.to_owned(), None);
        for name in root.iter().skip(top.iter().count()) {
            above = Some(tree.open(above, on_disk.clone()));
            on_disk.push(name);
        }
        // A repository that ignores the whole site, as one of dot-files may, has no say in it.
        if let Some(parent) = above
            && tree.standing_in(&parent, &name_of(root), true) != Standing::Ignored
        {
            (tree.top, tree.above) = (top, Some(parent));
        }
        tree
    }

    /// A symbolic link is ignored if its target is, and is otherwise what its target is.
    pub fn standing(&self, source: &Source) -> Standing {
        match self.standing_of(&source.path, source.is_folder) {
            own if own == Standing::Ignored || source.real == source.path => own,
            _ => self.standing_of(&source.real, source.is_folder),
        }
    }

    pub fn standing_of(&self, path: &SourcePath, is_folder: bool) -> Standing {
        if self.locks.holds(path) {
            return Standing::Tracked;
        }
        self.standing_in(&self.folder(path.parent()), path.name(), is_folder)
    }

    /// Windows keeps no such bit, and some file systems set it on every file. Then the lock or the
    /// index knows.
    pub fn is_executable(&self, file: &Source) -> bool {
        if self.locks.is_executable(&file.real) {
            return true;
        }
        let on_disk = file.stamp.is_executable;
        let folder = self.folder(file.real.parent());
        let Some((way, repository)) = folder.repositories.last() else { return on_disk };
        match repository.index.is_executable(&[way, file.real.name()].concat()) {
            Some(in_index) if in_index == on_disk => on_disk,
            Some(in_index) if cfg!(windows) || repository.settings(self.site).ignores_modes => {
                in_index
            }
            _ => on_disk,
        }
    }

    /// If a folder stands for a submodule that is not checked out, the root of its superproject.
    pub fn superproject_of_missing(&self, folder: &Source) -> Option<PathBuf> {
        let on_disk = self.site.on_disk(&folder.real);
        for (way, repository) in &self.folder(folder.real.parent()).repositories {
            if repository.index.has_gitlink(&[way, folder.real.name()].concat()) {
                return holds_only_dot_files(&on_disk).then(|| repository.root.clone());
            }
        }
        if folder.nature != Nature::Empty {
            return None;
        }
        // A copy without `.git`, such as an unpacked archive, has only `.gitmodules` to tell.
        on_disk
            .ancestors()
            .skip(1)
            .take_while(|above| above.starts_with(self.top))
            .find(|above| is_submodule_of(above, &on_disk))
            .map(Path::to_owned)
    }

    pub fn into_faults(self) -> Vec<Diagnostic> {
        self.faults.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn standing_in(&self, folder: &GitFolder, name: &str, is_folder: bool) -> Standing {
        // Every repository has this entry, and it is not worth reading the rules for.
        if name == ".git" {
            return Standing::Untracked;
        }
        if self.is_tracked(folder, name) {
            Standing::Tracked
        } else if self.rules(folder).ignores(name, is_folder) {
            Standing::Ignored
        } else {
            Standing::Untracked
        }
    }

    fn is_tracked(&self, folder: &GitFolder, name: &str) -> bool {
        // Most paths are spelled as in the index, and need no settings.
        let mut repositories = folder.repositories.iter();
        repositories
            .clone()
            .any(|(way, it)| it.index.tracks(&[way, name].concat(), Folding::default()))
            || repositories.any(|(way, it)| {
                it.index.tracks(&[way, name].concat(), it.settings(self.site).folding)
            })
    }

    fn folder(&self, path: SourcePath) -> Arc<GitFolder> {
        self.folders.get(path.clone(), || match path.name() {
            "" => self.open(self.above.clone(), self.site.root().to_owned()),
            _ => self.open(Some(self.folder(path.parent())), self.site.on_disk(&path)),
        })
    }

    fn open(&self, parent: Option<Arc<GitFolder>>, on_disk: PathBuf) -> Arc<GitFolder> {
        match self.site.inside(&on_disk) {
            Some(path) => self.site.depend_on(&path.child(".gitignore")),
            None => self.site.depend_on_file(on_disk.join(".gitignore")),
        }
        let mut repositories = match &parent {
            Some(parent) => one_level_down(&parent.repositories, &name_of(&on_disk)),
            None => Vec::new(),
        };
        if let Some(repository) = Repository::at(&on_disk, self.site) {
            repositories.push((String::new(), Arc::new(repository)));
        }
        Arc::new(GitFolder { parent, on_disk, repositories, rules: OnceLock::new() })
    }
}

/// Extends the path that comes with each item by a folder's name.
fn one_level_down<T>(items: &[(String, Arc<T>)], name: &str) -> Vec<(String, Arc<T>)> {
    items
        .iter()
        .map(|(way, item)| ([way, name, "/"].concat(), Arc::clone(item)))
        .collect()
}

fn name_of(folder: &Path) -> std::borrow::Cow<'_, str> {
    folder.file_name().unwrap_or_default().to_string_lossy()
}

/// A file manager or an interrupted checkout may leave some in a folder that is otherwise empty.
fn holds_only_dot_files(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|entries| {
        entries
            .flatten()
            .all(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."))
    })
}
