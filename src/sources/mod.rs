//! The only reader of the site's files. It tells what is there; `selection` decides what is published.

mod folder;
mod ignored;
mod links;
mod walk;

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashSet;

pub use folder::{Absent, SiteFolder, Source};
pub use links::LocalLink;

use crate::base::{
    diagnostic::Diagnostic,
    file::Located,
    path::{CONTENT, SourcePath},
};
use ignored::Ignored;

/// All that lies below one folder of the site.
pub struct Sources {
    pub folder: Arc<SiteFolder>,
    /// The files, and the folders that were not entered.
    listed: BTreeMap<SourcePath, Source>,
    ignored: HashSet<SourcePath>,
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
        Self { folder: Arc::clone(folder), listed: BTreeMap::new(), ignored: HashSet::default(), faults }
    }

    pub fn below(folder: &Arc<SiteFolder>, top: &Source, enter: fn(&Source) -> bool) -> Self {
        let mut ignore_rules = Ignored::new(folder);
        let (found, mut faults) = folder.walk(top, |inner| enter(inner) && !ignore_rules.applies_to(inner));
        faults.retain(|fault| fault.path().is_none_or(|path| !ignore_rules.matches(path, true)));
        let ignored = found.iter().filter(|source| ignore_rules.applies_to(source));
        Self {
            folder: Arc::clone(folder),
            ignored: ignored.map(|source| source.path.clone()).collect(),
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

    pub fn is_ignored(&self, path: &SourcePath) -> bool {
        self.ignored.contains(path)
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
