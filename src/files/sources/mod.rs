//! Lists and reads the site's files. It tells what is there; `selection` decides what is published.

mod editions;
mod folder;
mod git;
mod links;
mod locks;
mod nature;
mod stamp;
mod walk;

use std::{collections::BTreeMap, sync::Arc};

pub use folder::{Absent, SiteFolder, Source, unreadable};
use foldhash::HashMap;
pub use git::Standing;
use git::WorkTree;
pub use links::LocalLink;
pub use locks::Locks;
pub use nature::Nature;
use rayon::prelude::*;
pub use stamp::Stamp;
use walk::WalkResult;

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::Located,
        path::{CONTENT, COURSES, SourcePath},
    },
    files::lock::is_lock,
};

/// All that lies below one folder of the site.
pub struct Sources {
    pub folder: Arc<SiteFolder>,
    pub locks: Locks,
    /// The files, and the folders that were not entered, in the order of their paths.
    listed: Vec<Source>,
    met: HashMap<SourcePath, Met>,
    /// The submodules and bare gitlinks that are not checked out. The value is `true` for those of
    /// the site's repository, and `false` for those of a course's.
    pub submodules: BTreeMap<SourcePath, bool>,
    /// What could not be listed. A fault counts only if its place would be published.
    pub faults: Vec<Diagnostic>,
}

/// What the walk met at a path.
enum Met {
    /// With its index in `listed`.
    Listed(usize, Standing),
    Entered(Source),
    /// The walk skipped it, so only the disk can tell what is there.
    Fault,
}

impl Sources {
    /// Lists `content/`. It enters the folders that `enter` allows and git does not ignore.
    pub fn of_content(folder: &Arc<SiteFolder>, enter: fn(&Source) -> bool) -> Self {
        let content = SourcePath::new(CONTENT);
        let outside = Diagnostic::error(
            Problem::UnreadableFile,
            "this symbolic link leads out of the site's folder",
        )
        .in_file(&content);
        let faults = match folder.source(&content) {
            Ok(top) => {
                let mut faults = Vec::new();
                let mut sources = Self::list(folder, &top, Locks::read(folder, &mut faults), enter);
                sources.faults.append(&mut faults);
                return sources;
            }
            Err(Absent::Outside) => vec![outside],
            Err(Absent::Missing) => Vec::new(),
        };
        let (locks, listed, met, submodules) = Default::default();
        Self { folder: Arc::clone(folder), locks, listed, met, submodules, faults }
    }

    pub fn below(folder: &Arc<SiteFolder>, top: &Source, enter: fn(&Source) -> bool) -> Self {
        Self::list(folder, top, Locks::default(), enter)
    }

    fn list(
        folder: &Arc<SiteFolder>,
        top: &Source,
        locks: Locks,
        enter: fn(&Source) -> bool,
    ) -> Self {
        let git = WorkTree::new(folder, &locks);
        let WalkResult { found: mut listed, entered, mut faults } =
            folder.walk(top, |inner| enter(inner) && git.standing(inner) != Standing::Ignored);
        listed.retain(|source| source.is_folder || !is_lock(&source.path));
        listed.par_iter_mut().for_each(|source| {
            source.stamp.is_executable = git.is_executable(source);
        });
        let standings: Vec<Standing> =
            listed.par_iter().map(|source| git.standing(source)).collect();

        let folders = listed.iter().chain(&entered).filter(|source| source.is_folder);
        let submodules = missing_submodules(folders, &git, folder);

        let mut met = HashMap::default();
        met.extend(
            listed
                .iter()
                .zip(standings)
                .enumerate()
                .map(|(index, (source, standing))| {
                    (source.path.clone(), Met::Listed(index, standing))
                }),
        );
        met.extend(
            entered
                .into_iter()
                .map(|inner| (inner.path.clone(), Met::Entered(inner))),
        );
        met.extend(
            faults
                .iter()
                .filter_map(|fault| Some((fault.path()?.clone(), Met::Fault))),
        );
        faults.retain(|fault| {
            fault
                .path()
                .is_none_or(|path| git.standing_of(path, true) != Standing::Ignored)
        });

        faults.extend(git.into_faults());
        Self { folder: Arc::clone(folder), locks, listed, met, submodules, faults }
    }

    /// The files and the folders that were not entered, in the order of their paths.
    pub fn listed(&self) -> impl Iterator<Item = &Source> + Clone {
        self.listed.iter()
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> + Clone {
        self.listed().filter(|source| !source.is_folder)
    }

    /// What is listed below a folder.
    pub fn within<'a>(
        &'a self,
        folder: &'a SourcePath,
    ) -> impl Iterator<Item = &'a Source> + Clone {
        self.starting_with(format!("{folder}/"))
    }

    /// The folders of the courses that hold anything.
    pub fn courses(&self) -> Vec<&str> {
        let mut courses: Vec<&str> = self
            .listed()
            .filter_map(|source| source.path.course_folder())
            .collect();
        courses.dedup();
        courses
    }

    pub fn is_listed(&self, path: &SourcePath) -> bool {
        matches!(self.met.get(path), Some(Met::Listed(..)))
    }

    /// What git makes of something that is listed.
    pub fn standing(&self, path: &str) -> Standing {
        match self.met.get(path) {
            Some(Met::Listed(_, standing)) => *standing,
            _ => Standing::Untracked,
        }
    }

    /// The file at a path that git ignores, or all the files below such a folder.
    pub fn ignored_at(&self, path: &SourcePath, enter: fn(&Source) -> bool) -> Vec<Source> {
        let is_ignored = path
            .ancestors()
            .any(|above| self.standing(above) == Standing::Ignored);
        let Some(top) = is_ignored.then(|| self.find(path).ok()).flatten() else {
            return Vec::new();
        };
        let found = if top.is_folder { self.folder.walk(&top, enter).found } else { vec![top] };
        found.into_iter().filter(|source| !source.is_folder).collect()
    }

    /// What is at a path, listed or not.
    pub fn find(&self, path: &SourcePath) -> Result<Source, Absent> {
        let nearest = path
            .ancestors()
            .find_map(|above| Some((above == path.as_str(), self.met.get(above)?)));
        match nearest {
            Some((true, Met::Listed(index, _))) => Ok(self.listed[*index].clone()),
            Some((true, Met::Entered(folder))) => Ok(folder.clone()),
            // Most paths that links might mean do not exist, and the walk would have met them.
            Some((false, Met::Entered(_))) => Err(Absent::Missing),
            _ => self.folder.source(path),
        }
    }

    /// The file or folder that a setting names, from the site's folder.
    pub fn named(&self, setting: &Located) -> Result<Source, Diagnostic> {
        let path = SourcePath::default().join(&setting.text.replace('\\', "/"));
        let fault = match path.map_or(Err(Absent::Outside), |path| self.folder.source(&path)) {
            Ok(source) => return Ok(source),
            Err(Absent::Missing) => {
                Diagnostic::error(Problem::BadSetting, format!("`{}` does not exist", setting.text))
            }
            Err(Absent::Outside) => Diagnostic::error(
                Problem::BadSetting,
                format!("`{}` lies outside the site's folder", setting.text),
            ),
        };
        Err(fault
            .at(setting.span.clone())
            .hint("paths in site.yaml start from the site's folder"))
    }
}

/// Finds [`Sources::submodules`] among these folders.
fn missing_submodules<'a>(
    folders: impl Iterator<Item = &'a Source>,
    git: &WorkTree,
    site: &SiteFolder,
) -> BTreeMap<SourcePath, bool> {
    let courses = site.on_disk(&SourcePath::new(COURSES));
    let mut missing = BTreeMap::new();
    for folder in folders {
        if let Some(superproject) = git.superproject_of_missing(folder) {
            let is_of_course = superproject.starts_with(&courses) && superproject != courses;
            missing.insert(folder.path.clone(), !is_of_course);
        }
    }
    missing
}
