//! What one repository's own files say: which paths it tracks, and where its submodules belong.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Arc,
};

use crate::{base::memo::Memo, files::sources::Stamp};

#[derive(Clone)]
pub struct Repository {
    /// From its root.
    tracked: Arc<BTreeSet<String>>,
    /// The ignore rules that belong to this copy of the repository alone.
    pub exclude_file: PathBuf,
}

impl Repository {
    /// A repository that git cannot read, such as a submodule that was copied away from its parent, tracks nothing.
    pub fn at(root: &Path, memo: &Memo) -> Option<Self> {
        let dot_git = root.join(".git").metadata().ok()?;
        // A submodule or a worktree has a file there, which says where the rest is.
        let pointer = dot_git.is_file().then(|| Stamp::from(dot_git));
        let [index, exclude_file] = &*memo.recall((root.to_owned(), pointer), |(root, pointer)| {
            ["index", "info/exclude"].map(|name| {
                let told = pointer.and_then(|_| git(root, &["rev-parse", "--git-path", name]));
                told.map_or_else(|| root.join(".git").join(name), |path| root.join(path.trim_end()))
            })
        });
        let tracked = memo.recall((root.to_owned(), Stamp::of(index)), |(root, _)| {
            git(root, &["ls-files", "-z"])
                .unwrap_or_default()
                .split_terminator('\0')
                .map(str::to_owned)
                .collect()
        });
        Some(Self { tracked, exclude_file: exclude_file.clone() })
    }

    /// Whether it tracks the file at a path from its root, or any in such a folder.
    pub fn tracks(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        self.tracked.contains(path)
            || self
                .tracked
                .range(folder.clone()..)
                .next()
                .is_some_and(|next| next.starts_with(&folder))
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

fn git(root: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    // The settings of a copied repository can name commands: a file monitor, and the transports of a partial clone.
    command
        .args(["--git-dir=.git", "--work-tree=.", "-c", "core.fsmonitor="])
        .env("GIT_ALLOW_PROTOCOL", "");
    // A hook that runs the build sets this to its own repository's.
    command.env_remove("GIT_INDEX_FILE");
    let output = command
        .args(arguments)
        .current_dir(root)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
