//! What one repository's own files say: which paths it tracks, and where its submodules belong.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub struct Repository {
    pub root: PathBuf,
    /// From the root.
    tracked: BTreeSet<String>,
}

impl Repository {
    /// A repository that git cannot read, such as a submodule that was copied away from its parent, tracks nothing.
    pub fn at(root: &Path) -> Option<Self> {
        root.join(".git").exists().then(|| {
            let listing = git(root, &["ls-files", "-z"]).unwrap_or_default();
            Self { root: root.to_owned(), tracked: listing.split_terminator('\0').map(str::to_owned).collect() }
        })
    }

    /// Whether it tracks this file, or any in this folder.
    pub fn tracks(&self, on_disk: &Path) -> bool {
        let Some(path) = on_disk.strip_prefix(&self.root).ok().and_then(Path::to_str) else { return false };
        let path = path.replace(std::path::MAIN_SEPARATOR, "/");
        let folder = format!("{path}/");
        self.tracked.contains(&path)
            || self.tracked.range(folder.clone()..).next().is_some_and(|next| next.starts_with(&folder))
    }

    /// The ignore rules that belong to this copy of the repository alone.
    pub fn exclude_file(&self) -> PathBuf {
        let usual = Path::new(".git/info/exclude");
        let is_elsewhere = self.root.join(".git").is_file();
        let told = is_elsewhere.then(|| git(&self.root, &["rev-parse", "--git-path", "info/exclude"])).flatten();
        self.root.join(told.as_deref().map_or(usual, |path| Path::new(path.trim_end())))
    }
}

/// Whether the `.gitmodules` of a folder names this path as a submodule.
pub fn is_submodule_of(folder: &Path, on_disk: &Path) -> bool {
    let text = fs::read_to_string(folder.join(".gitmodules")).unwrap_or_default();
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    pairs.filter(|(key, _)| key.trim() == "path").any(|(_, path)| folder.join(path.trim().trim_matches('"')) == on_disk)
}

fn git(root: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    // The settings of a copied repository can name commands: a file monitor, and the transports of a partial clone.
    command.args(["--git-dir=.git", "--work-tree=.", "-c", "core.fsmonitor="]).env("GIT_ALLOW_PROTOCOL", "");
    // A hook that runs the build sets this to its own repository's.
    command.env_remove("GIT_INDEX_FILE");
    let output = command.args(arguments).current_dir(root).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
