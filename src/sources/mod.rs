//! The only reader of the site's files. It decides what may be published.

mod folder;
mod ignored;
mod links;
mod rules;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

pub use folder::{Absent, Entry, SiteFolder};
pub use links::{Found, LocalLink};
pub use rules::{Rules, Withheld, is_course_settings};

use crate::base::{
    diagnostic::Diagnostic,
    file::Located,
    path::{CONTENT, SourcePath},
};
use ignored::Ignored;

/// The files that the site is made of.
pub struct Sources {
    pub folder: Arc<SiteFolder>,
    rules: Rules,
    listed: BTreeMap<SourcePath, Entry>,
}

/// Why a path that an author wrote gives nothing to publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    Missing,
    Withheld(Withheld),
}

impl Sources {
    /// Lists the files below `content/` that are neither private nor ignored by git.
    pub fn scan(folder: Arc<SiteFolder>, exclude: &[Located], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut sources = Self { folder, rules: Rules::new(exclude, diagnostics), listed: BTreeMap::new() };
        let content = SourcePath::new(CONTENT);
        match sources.folder.entry(&content) {
            Ok(top) => sources.listed = sources.walk(&top, diagnostics).map(|file| (file.path.clone(), file)).collect(),
            Err(Absent::Outside) => {
                diagnostics
                    .push(Diagnostic::error("this symbolic link leads out of the site's folder").in_file(&content));
            }
            Err(Absent::Missing) => {}
        }
        sources
    }

    /// Adds rules that only the files' contents tell, and drops what they make private.
    pub fn restrict(&mut self, add: impl FnOnce(&mut Rules)) {
        add(&mut self.rules);
        self.listed.retain(|_, entry| private(&self.rules, entry).is_none());
    }

    /// Lists a file that is published only because something links to it. `false` if it was listed before.
    pub fn adopt(&mut self, entry: Entry) -> bool {
        self.listed.insert(entry.path.clone(), entry).is_none()
    }

    /// All listed files, in the order of their paths.
    pub fn listed(&self) -> impl Iterator<Item = &Entry> {
        self.listed.values()
    }

    pub fn publishable(&self) -> impl Iterator<Item = &Entry> {
        self.listed().filter(|entry| read_only(entry).is_none())
    }

    pub fn get(&self, path: &str) -> Option<&Entry> {
        self.listed.get(path)
    }

    /// Where a listed file really is.
    pub fn on_disk(&self, path: &SourcePath) -> PathBuf {
        self.folder.on_disk(self.listed.get(path).map_or(path, |entry| &entry.real))
    }

    /// Whether a listed file lies below this path.
    pub fn is_folder(&self, path: &SourcePath) -> bool {
        let start = SourcePath::new(&format!("{path}/"));
        self.listed.range(start..).next().is_some_and(|(next, _)| next.below(path.as_str()).is_some())
    }

    /// Whether a file that a setting names may be read. Naming a dot-file is consent; a draft stays a draft.
    pub fn may_read(&self, entry: &Entry) -> bool {
        private(&self.rules, entry) != Some(Withheld::Draft)
    }

    /// The file that a link or an include names, listed or not, if it may be published.
    pub fn find(&self, path: &SourcePath) -> Result<Entry, Unavailable> {
        let entry = match self.listed.get(path) {
            Some(entry) => entry.clone(),
            None => self.folder.entry(path).map_err(|absent| match absent {
                Absent::Missing => Unavailable::Missing,
                Absent::Outside => Unavailable::Withheld(Withheld::Outside),
            })?,
        };
        let withheld = private(&self.rules, &entry).or_else(|| read_only(&entry));
        let has_no_page = entry.is_folder || (path.is_note() && path.below(CONTENT).is_none());
        match withheld.or(has_no_page.then_some(Withheld::Unlisted)) {
            Some(why) => Err(Unavailable::Withheld(why)),
            None => Ok(entry),
        }
    }

    /// The file or folder that a setting names, from the site's folder.
    pub fn named(&self, setting: &Located) -> Result<Entry, Diagnostic> {
        let path = SourcePath::default().join(&setting.text.replace('\\', "/"));
        let fault = match path.map_or(Err(Absent::Outside), |path| self.folder.entry(&path)) {
            Ok(entry) => return Ok(entry),
            Err(Absent::Missing) => Diagnostic::error(format!("`{}` does not exist", setting.text)),
            Err(Absent::Outside) => Diagnostic::error(format!("`{}` lies outside the site's folder", setting.text)),
        };
        Err(fault.at(setting.span.clone()).hint("paths in site.yaml start from the site's folder"))
    }

    /// The files below a folder that are neither private nor ignored by git.
    pub fn walk(&self, top: &Entry, diagnostics: &mut Vec<Diagnostic>) -> impl Iterator<Item = Entry> + use<> {
        let mut ignored = Ignored::new(&self.folder);
        let keep = |entry: &Entry| {
            private(&self.rules, entry).is_none()
                && (is_course_settings(&entry.path) || !ignored.matches(&entry.path, entry.is_folder))
                && (entry.real == entry.path || !ignored.covers(&entry.real, entry.is_folder))
        };
        self.folder.walk(top, keep, diagnostics).into_iter()
    }
}

/// A symbolic link is as private as what it leads to.
fn private(rules: &Rules, entry: &Entry) -> Option<Withheld> {
    let linked = || (entry.real != entry.path).then(|| rules.private(&entry.real, entry.is_folder))?;
    rules.private(&entry.path, entry.is_folder).or_else(linked)
}

fn read_only(entry: &Entry) -> Option<Withheld> {
    // Under another extension a note would be copied whole, comments and all.
    let disguised = (entry.real.is_note() && !entry.path.is_note()).then_some(Withheld::Unlisted);
    rules::read_only(&entry.path).or_else(|| rules::read_only(&entry.real)).or(disguised)
}
