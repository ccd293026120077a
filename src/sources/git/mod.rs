//! What git makes of the site's files: tracked, ignored or neither.

mod repository;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use foldhash::HashMap;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::folder::{SiteFolder, Source};
use crate::base::{diagnostic::Diagnostic, path::SourcePath};
use repository::{Repository, is_submodule_of};

static USER_RULES: LazyLock<Gitignore> = LazyLock::new(|| GitignoreBuilder::new("").build_global().0);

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
    top: PathBuf,
    folders: HashMap<PathBuf, Folder>,
    pub faults: Vec<Diagnostic>,
}

struct Folder {
    repository: Option<Repository>,
    /// In order of precedence.
    rules: Vec<Gitignore>,
    /// Whether it matches an ignore rule, or lies in a folder that does.
    is_ignored: bool,
}

impl<'a> Git<'a> {
    pub fn new(site: &'a SiteFolder) -> Self {
        let with_top = |top: &Path| Self { site, top: top.to_owned(), folders: HashMap::default(), faults: Vec::new() };
        let mut git =
            with_top(site.root().ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(site.root()));
        // A repository that ignores the whole site, as one of dot-files may, has nothing to say about it.
        if git.standing_at(site.root(), true) == Standing::Ignored { with_top(site.root()) } else { git }
    }

    /// A symbolic link is ignored if its target is, and is otherwise what its target is.
    pub fn standing(&mut self, source: &Source) -> Standing {
        match self.standing_of(&source.path, source.is_folder) {
            own if own == Standing::Ignored || source.real == source.path => own,
            _ => self.standing_of(&source.real, source.is_folder),
        }
    }

    pub fn standing_of(&mut self, path: &SourcePath, is_folder: bool) -> Standing {
        self.standing_at(&self.site.on_disk(path), is_folder)
    }

    /// The folder whose `.gitmodules` names this one, if any does.
    pub fn superproject(&self, folder: &SourcePath) -> Option<PathBuf> {
        let on_disk = self.site.on_disk(folder);
        let mut above = on_disk.ancestors().skip(1).take_while(|above| above.starts_with(&self.top));
        above.find(|above| is_submodule_of(above, &on_disk)).map(Path::to_owned)
    }

    fn standing_at(&mut self, on_disk: &Path, is_folder: bool) -> Standing {
        let Some(parent) = on_disk.parent().filter(|_| on_disk != self.top) else { return Standing::Untracked };
        self.load(parent);
        if self.above(on_disk).filter_map(|(_, folder)| folder.repository.as_ref()).any(|it| it.tracks(on_disk)) {
            Standing::Tracked
        } else if self.is_ignored(on_disk, is_folder) {
            Standing::Ignored
        } else {
            Standing::Untracked
        }
    }

    /// The nearest rule that speaks of a path decides.
    fn is_ignored(&self, on_disk: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.above(on_disk).flat_map(|(path, folder)| {
            let rest = on_disk.strip_prefix(path).unwrap_or(on_disk);
            folder.rules.iter().map(move |rules| rules.matched(rest, is_folder))
        });
        self.above(on_disk).next().is_some_and(|(_, parent)| parent.is_ignored)
            || verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    /// The folders above a path, the nearest first.
    fn above<'p>(&'p self, on_disk: &'p Path) -> impl Iterator<Item = (&'p Path, &'p Folder)> {
        on_disk.ancestors().skip(1).map_while(|path| Some((path, self.folders.get(path)?)))
    }

    fn load(&mut self, path: &Path) {
        if self.folders.contains_key(path) {
            return;
        }
        if let Some(parent) = path.parent().filter(|_| path != self.top) {
            self.load(parent);
        }
        let repository = Repository::at(path);
        let files = [Some(path.join(".gitignore")), repository.as_ref().map(Repository::exclude_file)];
        let mut rules: Vec<Gitignore> = files.iter().flatten().filter_map(|file| self.read_rules(file)).collect();
        rules.extend(repository.as_ref().map(|_| USER_RULES.clone()));
        let is_ignored = self.is_ignored(path, true);
        self.folders.insert(path.to_owned(), Folder { repository, rules, is_ignored });
    }

    fn read_rules(&mut self, file: &Path) -> Option<Gitignore> {
        let within_site = self.site.inside(file).filter(|path| path.name() == ".gitignore");
        if let Some(path) = &within_site {
            self.site.depend_on(path);
        }
        let bytes = match fs::read(file) {
            Ok(bytes) => bytes,
            Err(error)
                if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
                    && !file.is_symlink() =>
            {
                return None;
            }
            Err(error) => {
                let name = within_site.map_or_else(|| file.display().to_string(), |path| path.to_string());
                let fault = Diagnostic::error(format!("cannot read `{name}`: {error}"));
                self.faults.push(fault.hint("it may keep files back, so nothing is published on a guess"));
                return None;
            }
        };
        let mut builder = GitignoreBuilder::new("");
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            // Git passes over a pattern that it cannot read, too.
            let _ = builder.add_line(None, line);
        }
        builder.build().ok()
    }
}
