//! One repository, and git's answers about it. Each is kept until a file that it rests on changes.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::{command::git, index::GitIndex, settings::GitSettings};
use crate::files::sources::{SiteFolder, Stamp};

pub struct Repository {
    pub root: PathBuf,
    pub index: Arc<GitIndex>,
    /// The ignore rules that belong to this copy of the repository alone.
    pub exclude_file: PathBuf,
    /// `None` if `.git` is a file that git cannot follow.
    git_folders: Option<GitFolders>,
    settings: OnceLock<Arc<GitSettings>>,
}

/// Where git keeps a repository's files. The two differ only for a linked worktree.
#[derive(Clone, PartialEq, Eq, Hash)]
struct GitFolders {
    own: PathBuf,
    common: PathBuf,
}

impl Repository {
    pub fn at(root: &Path, site: &SiteFolder) -> Option<Self> {
        let dot_git = root.join(".git");
        let found = dot_git.metadata().ok()?;
        let git_folders = if found.is_dir() {
            Some(GitFolders { own: dot_git.clone(), common: dot_git.clone() })
        } else {
            // A submodule or a linked worktree has a file there, which says where the rest is.
            let pointer = (root.to_owned(), Stamp::from(found));
            Option::clone(&site.memo.recall(pointer, |(root, _)| GitFolders::ask(root)))
        };
        let index_file = git_folders.as_ref().map_or(&dot_git, |it| &it.own).join("index");
        let version = (root.to_owned(), Stamp::of(&index_file));
        site.depend_on_file(index_file);
        Some(Self {
            root: root.to_owned(),
            index: site.memo.recall(version, |(root, _)| GitIndex::read(root)),
            exclude_file: git_folders
                .as_ref()
                .map_or(&dot_git, |it| &it.common)
                .join("info/exclude"),
            git_folders,
            settings: OnceLock::new(),
        })
    }

    pub fn settings(&self, site: &SiteFolder) -> &GitSettings {
        self.settings.get_or_init(|| {
            let key = (self.root.clone(), self.git_folders.clone());
            let memo = site.memo.clone();
            let read = move |(root, folders): &(PathBuf, Option<GitFolders>)| match folders {
                Some(folders) => GitSettings::read(root, folders.settings_files(), &memo),
                None => GitSettings::without_git(),
            };
            let settings = site.memo.recall_if(key, GitSettings::is_current, read);
            for file in settings.files() {
                site.depend_on_file(file.clone());
            }
            settings
        })
    }

    /// A folder's `.gitignore` that a sparse checkout leaves out. Git applies it all the same.
    pub fn sparse_gitignore(
        &self,
        way: &str,
        site: &SiteFolder,
    ) -> Result<Option<Vec<u8>>, String> {
        let Some(object) = self.index.sparse_gitignore(way) else {
            return Ok(None);
        };
        let key = (self.root.clone(), object.clone());
        let text = site.memo.recall_if(key, io::Result::is_ok, |(root, object)| {
            git(root, &["cat-file", "blob", object])
        });
        match &*text {
            Ok(text) => Ok(Some(text.clone().into_bytes())),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl GitFolders {
    fn ask(root: &Path) -> Option<Self> {
        let answer = git(root, &["rev-parse", "--git-dir", "--git-common-dir"]).ok()?;
        let (own, common) = answer.trim_end().split_once('\n')?;
        Some(Self { own: root.join(own), common: root.join(common) })
    }

    /// `HEAD` is one, since `[includeIf]` can depend on the branch.
    fn settings_files(&self) -> Vec<PathBuf> {
        vec![self.common.join("config"), self.own.join("config.worktree"), self.own.join("HEAD")]
    }
}

/// Whether the `.gitmodules` of a folder names this path as a submodule.
pub fn is_submodule_of(folder: &Path, on_disk: &Path) -> bool {
    let text = fs::read_to_string(folder.join(".gitmodules")).unwrap_or_default();
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    pairs
        .filter(|(key, _)| key.trim() == "path")
        .any(|(_, path)| folder.join(path.trim().trim_matches('"')) == on_disk)
}
