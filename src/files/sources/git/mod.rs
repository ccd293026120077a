//! What git makes of the site's files: tracked, ignored or neither.

mod repository;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use repository::{Repository, is_submodule_of};

use super::folder::{SiteFolder, Source};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    memo::Cache,
    path::SourcePath,
};

static USER_RULES: LazyLock<Arc<Gitignore>> =
    LazyLock::new(|| Arc::new(GitignoreBuilder::new("").build_global().0));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Git applies no ignore rule to a file that it tracks.
    Tracked,
    Untracked,
    Ignored,
}

pub struct Git<'a> {
    site: &'a SiteFolder,
    /// The root of the repository that holds the site, or else the site's folder.
    top: &'a Path,
    /// What holds in the site's folder before its own files are read.
    inherited: Folder,
    folders: Cache<SourcePath, Arc<Folder>>,
    faults: Mutex<Vec<Diagnostic>>,
}

/// All that speaks of what one folder holds. Each comes with the path from its own folder to this one.
#[derive(Clone, Default)]
struct Folder {
    repositories: Vec<(String, Repository)>,
    /// The last that speaks of a path decides.
    rules: Vec<(String, Arc<Gitignore>)>,
    /// Whether it matches an ignore rule, or lies in a folder that does.
    is_ignored: bool,
}

impl<'a> Git<'a> {
    pub fn new(site: &'a SiteFolder) -> Self {
        let root = site.root();
        let (inherited, folders, faults) = Default::default();
        let mut git = Self { site, top: root, inherited, folders, faults };
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return git;
        };
        let (mut on_disk, mut folder, mut standing) =
            (top.to_owned(), Folder::default(), Standing::Untracked);
        for name in root.iter().skip(top.iter().count()) {
            git.add_own_files(&mut folder, &on_disk);
            standing = folder.standing_of(&name.to_string_lossy(), true);
            folder = folder.inner(&name.to_string_lossy());
            on_disk.push(name);
        }
        // A repository that ignores the whole site, as one of dot-files may, has nothing to say about it.
        if standing != Standing::Ignored {
            (git.top, git.inherited) = (top, folder);
        }
        git
    }

    /// A symbolic link is ignored if its target is, and is otherwise what its target is.
    pub fn standing(&self, source: &Source) -> Standing {
        match self.standing_of(&source.path, source.is_folder) {
            own if own == Standing::Ignored || source.real == source.path => own,
            _ => self.standing_of(&source.real, source.is_folder),
        }
    }

    pub fn standing_of(&self, path: &SourcePath, is_folder: bool) -> Standing {
        self.folder(path.parent()).standing_of(path.name(), is_folder)
    }

    /// The folder whose `.gitmodules` names this one, if any does.
    pub fn superproject(&self, folder: &SourcePath) -> Option<PathBuf> {
        let on_disk = self.site.on_disk(folder);
        let mut above = on_disk
            .ancestors()
            .skip(1)
            .take_while(|above| above.starts_with(self.top));
        above
            .find(|above| is_submodule_of(above, &on_disk))
            .map(Path::to_owned)
    }

    pub fn into_faults(self) -> Vec<Diagnostic> {
        self.faults.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder(&self, path: SourcePath) -> Arc<Folder> {
        self.folders.get(path.clone(), || {
            let mut folder = match path.name() {
                "" => self.inherited.clone(),
                name => self.folder(path.parent()).inner(name),
            };
            self.site.depend_on(&path.child(".gitignore"));
            self.add_own_files(&mut folder, &self.site.on_disk(&path));
            Arc::new(folder)
        })
    }

    fn add_own_files(&self, folder: &mut Folder, on_disk: &Path) {
        let mut rules = Vec::new();
        if let Some(repository) = Repository::at(on_disk, &self.site.memo) {
            rules.push(Arc::clone(&USER_RULES));
            rules.extend(self.read_rules(&repository.exclude_file));
            folder.repositories.push((String::new(), repository));
        }
        rules.extend(self.read_rules(&on_disk.join(".gitignore")));
        folder
            .rules
            .extend(rules.into_iter().map(|rules| (String::new(), rules)));
    }

    fn read_rules(&self, file: &Path) -> Option<Arc<Gitignore>> {
        let is_absent = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        };
        if file.symlink_metadata().is_err_and(|error| is_absent(&error)) {
            return None;
        }
        match fs::read(file) {
            Ok(bytes) => Some(self.site.memo.recall(bytes, |bytes| parse_rules(bytes))),
            Err(error) => {
                let name = self
                    .site
                    .inside(file)
                    .map_or_else(|| file.display().to_string(), |path| path.to_string());
                let fault = Diagnostic::error(
                    Problem::UnreadableFile,
                    format!("cannot read `{name}`: {error}"),
                );
                let fault =
                    fault.hint("it may keep files back, so nothing is published on a guess");
                self.faults.lock().unwrap_or_else(PoisonError::into_inner).push(fault);
                None
            }
        }
    }
}

impl Folder {
    fn standing_of(&self, name: &str, is_folder: bool) -> Standing {
        if self
            .repositories
            .iter()
            .any(|(way, repository)| repository.tracks(&[way, name].concat()))
        {
            Standing::Tracked
        } else if self.ignores(name, is_folder) {
            Standing::Ignored
        } else {
            Standing::Untracked
        }
    }

    fn ignores(&self, name: &str, is_folder: bool) -> bool {
        let mut verdicts = self
            .rules
            .iter()
            .rev()
            .map(|(way, rules)| rules.matched([way, name].concat(), is_folder));
        self.is_ignored
            || verdicts
                .find(|verdict| !verdict.is_none())
                .is_some_and(|verdict| verdict.is_ignore())
    }

    /// What a folder in this one inherits.
    fn inner(&self, name: &str) -> Self {
        let further = |way: &str| [way, name, "/"].concat();
        Self {
            repositories: self
                .repositories
                .iter()
                .map(|(way, repository)| (further(way), repository.clone()))
                .collect(),
            rules: self
                .rules
                .iter()
                .map(|(way, rules)| (further(way), Arc::clone(rules)))
                .collect(),
            is_ignored: self.ignores(name, true),
        }
    }
}

fn parse_rules(bytes: &[u8]) -> Gitignore {
    let mut builder = GitignoreBuilder::new("");
    for line in encoding_rs::UTF_8.decode(bytes).0.lines() {
        // Git passes over a pattern that it cannot read, too.
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
