//! What a repository tracks.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use super::{command::git, patterns::Folding};
use crate::base::memo::Cache;

const EXECUTABLE_MODE: &str = "100755";
const GITLINK_MODE: &str = "160000";
/// How `git ls-files -t` marks a file that a sparse checkout leaves out.
const SKIP_WORKTREE_TAG: &str = "S";

/// All paths start from the repository's root.
#[derive(Default)]
pub struct GitIndex {
    paths: BTreeSet<String>,
    folded_paths: Cache<Folding, Arc<BTreeSet<String>>>,
    executables: BTreeSet<String>,
    /// The folders that stand for a commit of another repository.
    gitlinks: BTreeSet<String>,
    /// The object name of each `.gitignore` that a sparse checkout leaves out, by its folder.
    sparse_gitignores: BTreeMap<String, String>,
}

impl GitIndex {
    /// A repository that git cannot read, such as a submodule that was copied away from its
    /// parent, tracks nothing.
    pub fn read(root: &Path) -> Self {
        let mut index = Self::default();
        let entries = git(root, &["ls-files", "-z", "-t", "--stage"]).unwrap_or_default();
        for (details, path) in entries.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let mut details = details.split(' ');
            let [tag, mode, object] = [(); 3].map(|()| details.next().unwrap_or_default());
            if mode == GITLINK_MODE {
                index.gitlinks.insert(path.to_owned());
            }
            if mode == EXECUTABLE_MODE {
                index.executables.insert(path.to_owned());
            }
            if tag == SKIP_WORKTREE_TAG
                && let Some(folder) = path.strip_suffix(".gitignore")
            {
                index.sparse_gitignores.insert(folder.to_owned(), object.to_owned());
            }
            index.paths.insert(path.to_owned());
        }
        index
    }

    /// Whether it holds the file at a path, or any in such a folder.
    pub fn tracks(&self, path: &str, folding: Folding) -> bool {
        if folding == Folding::default() {
            return holds(&self.paths, path);
        }
        let folded = self.folded_paths.get(folding, || {
            Arc::new(
                self.paths
                    .iter()
                    .map(|path| folding.apply(path).into_owned())
                    .collect(),
            )
        });
        holds(&folded, &folding.apply(path))
    }

    /// `None` for a file that it does not hold.
    pub fn is_executable(&self, path: &str) -> Option<bool> {
        self.paths.contains(path).then(|| self.executables.contains(path))
    }

    pub fn has_gitlink(&self, path: &str) -> bool {
        self.gitlinks.contains(path)
    }

    /// `folder` is empty or ends in `/`.
    pub fn sparse_gitignore(&self, folder: &str) -> Option<&String> {
        self.sparse_gitignores.get(folder)
    }
}

fn holds(paths: &BTreeSet<String>, path: &str) -> bool {
    if paths.contains(path) {
        return true;
    }
    let folder = format!("{path}/");
    paths
        .range(folder.clone()..)
        .next()
        .is_some_and(|next| next.starts_with(&folder))
}
