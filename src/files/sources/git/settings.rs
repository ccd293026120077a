//! The settings that bear on names, modes and ignore rules, as git resolves them for one repository.

use std::{
    collections::BTreeMap,
    env, io,
    path::{Path, PathBuf},
};

use super::{command::git, patterns::Folding};
use crate::{base::memo::Memo, files::sources::Stamp};

#[derive(Default)]
pub struct GitSettings {
    pub folding: Folding,
    /// `core.fileMode` is off.
    pub ignores_modes: bool,
    /// `core.excludesFile`, or its default.
    pub excludes_file: Option<PathBuf>,
    /// Why git could not read them.
    pub error: Option<io::Error>,
    /// The files that they came from, or would come from if those existed.
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl GitSettings {
    /// `own_files` are those of the repository that can change its settings.
    pub fn read(root: &Path, own_files: Vec<PathBuf>, memo: &Memo) -> Self {
        let mut settings = Self { excludes_file: user_file("ignore"), ..Self::default() };
        let user_files = [
            env::var_os("GIT_CONFIG_GLOBAL").map(PathBuf::from),
            home().map(|home| home.join(".gitconfig")),
            user_file("config"),
        ];
        for file in own_files.into_iter().chain(user_files.into_iter().flatten()) {
            settings.rest_on(file);
        }
        match settings.ask(root, memo) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::without_git(),
            outcome => Self { error: outcome.err(), ..settings },
        }
    }

    /// Where git is not installed or finds no repository, the user's own rules still count.
    pub fn without_git() -> Self {
        Self { excludes_file: ignore::gitignore::gitconfig_excludes_path(), ..Self::default() }
    }

    pub fn is_current(&self) -> bool {
        self.error.is_none() && self.stamps.iter().all(|(file, stamp)| Stamp::of(file) == *stamp)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.stamps.keys()
    }

    /// Git lists the settings in rising order of rank, with includes resolved.
    fn ask(&mut self, root: &Path, memo: &Memo) -> io::Result<()> {
        let list = git(root, &["config", "-z", "--show-origin", "--list"])?;
        let mut fields = list.split('\0');
        while let (Some(origin), Some(setting)) = (fields.next(), fields.next()) {
            let origin = origin.strip_prefix("file:").map(|file| root.join(file));
            let (key, value) = setting.split_once('\n').unwrap_or((setting, "true"));
            match key {
                "core.ignorecase" => self.folding.ignores_case = is_true(value),
                "core.precomposeunicode" => self.folding.composes = is_true(value),
                "core.filemode" => self.ignores_modes = !is_true(value),
                "core.excludesfile" if value.is_empty() => self.excludes_file = None,
                "core.excludesfile" => {
                    self.excludes_file = Some(root.join(expand(value, root, memo)?));
                }
                // An included file that is empty or missing is the origin of no setting yet.
                _ if key.starts_with("include") && key.ends_with(".path") => {
                    if let (Some(origin), Ok(path)) = (&origin, expand(value, root, memo)) {
                        self.rest_on(origin.with_file_name("").join(path));
                    }
                }
                _ => {}
            }
            if let Some(origin) = origin {
                self.rest_on(origin);
            }
        }
        Ok(())
    }

    fn rest_on(&mut self, file: PathBuf) {
        self.stamps.entry(file).or_insert_with_key(|file| Stamp::of(file));
    }
}

/// Has git expand a leading `~` or `%(prefix)`. The answer is the same in every repository.
fn expand(path: &str, root: &Path, memo: &Memo) -> io::Result<PathBuf> {
    if !path.starts_with(['~', '%']) {
        return Ok(path.into());
    }
    let root = root.to_owned();
    let expanded = memo.recall_if(path.to_owned(), io::Result::is_ok, move |path| {
        let setting = format!("coursebook.path={path}");
        git(&root, &["-c", &setting, "config", "-z", "--type=path", "coursebook.path"])
    });
    match &*expanded {
        Ok(path) => Ok(path.trim_end_matches('\0').into()),
        Err(error) => Err(io::Error::other(error.to_string())),
    }
}

fn is_true(value: &str) -> bool {
    !["", "0", "false", "no", "off"].contains(&value.to_ascii_lowercase().as_str())
}

/// A file in the user's own folder of git settings, which is usually `~/.config/git`.
fn user_file(name: &str) -> Option<PathBuf> {
    let folder = match env::var_os("XDG_CONFIG_HOME") {
        Some(folder) if !folder.is_empty() => folder.into(),
        _ => home()?.join(".config"),
    };
    Some(folder.join("git").join(name))
}

/// Git prefers `HOME` on Windows too.
fn home() -> Option<PathBuf> {
    env::var_os("HOME").map(PathBuf::from).or_else(env::home_dir)
}
