//! What git knows of the work tree that a site is built from, and of the repositories inside it.

use std::path::{Path, PathBuf};

use super::bare_git;

/// A folder in a work tree. Its repository may have been copied in, so no command that the
/// repository's settings name is run.
pub struct Checkout {
    folder: PathBuf,
}

impl Checkout {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    pub fn inner(&self, path: &str) -> Self {
        Self { folder: self.folder.join(path) }
    }

    /// The tracked files at or below `paths` that a sparse checkout leaves out.
    pub fn left_out(&self, paths: &[&str]) -> Vec<String> {
        let entries = self.ask(&["ls-files", "-z", "-t"], paths).unwrap_or_default();
        entries
            .split('\0')
            .filter_map(|entry| entry.strip_prefix("S "))
            .filter(|path| self.folder.join(path).symlink_metadata().is_err())
            .map(str::to_owned)
            .collect()
    }

    /// Whether all at or below `paths` is known to be as in `HEAD`, in submodules too.
    pub fn is_as_committed(&self, paths: &[&str]) -> bool {
        // To look into submodules, git would run their filters. So they are entered one by one.
        let status =
            ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"];
        self.ask(&status, paths).is_some_and(|changes| changes.is_empty())
            && self
                .submodules(paths)
                .iter()
                .all(|inner| !inner.has_own_filters() && inner.is_as_committed(&["."]))
    }

    /// Those that are checked out.
    fn submodules(&self, paths: &[&str]) -> Vec<Self> {
        let entries = self.ask(&["ls-files", "-z", "--stage"], paths).unwrap_or_default();
        entries
            .split('\0')
            .filter_map(|entry| entry.strip_prefix("160000 ")?.split_once('\t'))
            .filter(|(_, path)| *path != "./")
            .map(|(_, path)| self.inner(path))
            .filter(|inner| inner.folder.join(".git").exists())
            .collect()
    }

    /// Whether the repository's own settings, rather than the user's, name a filter.
    fn has_own_filters(&self) -> bool {
        let list = ["config", "--show-scope", "--name-only", "--get-regexp"];
        let filters = self.ask(&list, &[r"^filter\."]).unwrap_or_default();
        filters
            .lines()
            .any(|line| line.starts_with("local") || line.starts_with("worktree"))
    }

    fn ask(&self, arguments: &[&str], operands: &[&str]) -> Option<String> {
        let output = bare_git()
            // Settings can name commands: a file monitor, and the transports of a partial clone.
            .args(["--no-optional-locks", "-c", "core.fsmonitor="])
            .env("GIT_ALLOW_PROTOCOL", "")
            .args(arguments)
            .arg("--")
            .args(operands)
            .current_dir(&self.folder)
            .output()
            .ok()?;
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
