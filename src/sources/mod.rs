//! The only reader of the site's files. It tells what is there; `selection` decides what is published.

mod folder;
mod git;
mod links;
mod nature;
mod walk;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use foldhash::HashMap;

pub use folder::{Absent, SiteFolder, Source};
pub use git::Standing;
pub use links::LocalLink;
pub use nature::Nature;

use crate::base::{
    diagnostic::Diagnostic,
    file::Located,
    path::{CONTENT, COURSES, SourcePath},
};
use git::Git;

/// All that lies below one folder of the site.
pub struct Sources {
    pub folder: Arc<SiteFolder>,
    /// The files, and the folders that were not entered.
    listed: BTreeMap<SourcePath, Source>,
    standings: HashMap<SourcePath, Standing>,
    /// Those that are not checked out, each with whether it is the site's own rather than a course's.
    pub submodules: BTreeMap<SourcePath, bool>,
    /// What could not be listed. A fault counts only if its place would be published.
    pub faults: Vec<Diagnostic>,
}

impl Sources {
    /// Lists `content/`. It enters the folders that `enter` allows and git does not ignore.
    pub fn of_content(folder: &Arc<SiteFolder>, enter: fn(&Source) -> bool) -> Self {
        let content = SourcePath::new(CONTENT);
        let outside = Diagnostic::error("this symbolic link leads out of the site's folder").in_file(&content);
        let faults = match folder.source(&content) {
            Ok(top) => return Self::below(folder, &top, enter),
            Err(Absent::Outside) => vec![outside],
            Err(Absent::Missing) => Vec::new(),
        };
        let (listed, standings, submodules) = Default::default();
        Self { folder: Arc::clone(folder), listed, standings, submodules, faults }
    }

    pub fn below(folder: &Arc<SiteFolder>, top: &Source, enter: fn(&Source) -> bool) -> Self {
        let mut git = Git::new(folder);
        let (found, mut faults) = folder.walk(top, |inner| enter(inner) && git.standing(inner) != Standing::Ignored);
        faults.retain(|fault| fault.path().is_none_or(|path| git.standing_of(path, true) != Standing::Ignored));
        let standings = found.iter().map(|source| (source.path.clone(), git.standing(source)));
        let standings = standings.filter(|(_, standing)| *standing != Standing::Untracked).collect();
        let empty = found.iter().chain([top]).filter(|source| source.nature == Nature::Empty);
        let is_own = |superproject: PathBuf| !superproject.starts_with(folder.on_disk(&SourcePath::new(COURSES)));
        let submodules = empty.filter_map(|it| Some((it.path.clone(), is_own(git.superproject(&it.path)?)))).collect();
        faults.append(&mut git.faults);
        Self {
            folder: Arc::clone(folder),
            standings,
            submodules,
            listed: found.into_iter().map(|source| (source.path.clone(), source)).collect(),
            faults,
        }
    }

    /// The files and the folders that were not entered, in the order of their paths.
    pub fn listed(&self) -> impl Iterator<Item = &Source> + Clone {
        self.listed.values()
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> + Clone {
        self.listed().filter(|source| !source.is_folder)
    }

    /// What is listed below a folder.
    pub fn within<'a>(&'a self, folder: &'a SourcePath) -> impl Iterator<Item = &'a Source> + Clone {
        let after = self.listed.range(SourcePath::new(&format!("{folder}/"))..).map(|(_, source)| source);
        after.take_while(|source| source.path.below(folder.as_str()).is_some())
    }

    /// The folders of the courses that hold anything.
    pub fn courses(&self) -> Vec<&str> {
        let mut courses: Vec<&str> = self.listed().filter_map(|source| source.path.course_folder()).collect();
        courses.dedup();
        courses
    }

    pub fn is_listed(&self, path: &SourcePath) -> bool {
        self.listed.contains_key(path)
    }

    /// What git makes of something that is listed.
    pub fn standing(&self, path: &SourcePath) -> Standing {
        self.standings.get(path).copied().unwrap_or(Standing::Untracked)
    }

    /// The file at a path that git ignores, or all the files below such a folder.
    pub fn ignored_at(&self, path: &SourcePath, enter: fn(&Source) -> bool) -> Vec<Source> {
        let is_ignored = path.ancestors().any(|above| self.standings.get(above) == Some(&Standing::Ignored));
        let Some(top) = is_ignored.then(|| self.find(path).ok()).flatten() else { return Vec::new() };
        let found = if top.is_folder { self.folder.walk(&top, enter).0 } else { vec![top] };
        found.into_iter().filter(|source| !source.is_folder).collect()
    }

    /// What is at a path, listed or not.
    pub fn find(&self, path: &SourcePath) -> Result<Source, Absent> {
        self.listed.get(path).cloned().map_or_else(|| self.folder.source(path), Ok)
    }

    /// The file or folder that a setting names, from the site's folder.
    pub fn named(&self, setting: &Located) -> Result<Source, Diagnostic> {
        let path = SourcePath::default().join(&setting.text.replace('\\', "/"));
        let fault = match path.map_or(Err(Absent::Outside), |path| self.folder.source(&path)) {
            Ok(source) => return Ok(source),
            Err(Absent::Missing) => Diagnostic::error(format!("`{}` does not exist", setting.text)),
            Err(Absent::Outside) => Diagnostic::error(format!("`{}` lies outside the site's folder", setting.text)),
        };
        Err(fault.at(setting.span.clone()).hint("paths in site.yaml start from the site's folder"))
    }
}
