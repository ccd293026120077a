//! What the site's own `.gitignore` files match. Git's other settings differ between machines, so they do not count.

use foldhash::HashMap;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::folder::{SiteFolder, Source};
use crate::base::path::SourcePath;

pub struct Ignored<'a> {
    site: &'a SiteFolder,
    by_folder: HashMap<String, Option<Gitignore>>,
}

impl<'a> Ignored<'a> {
    pub fn new(site: &'a SiteFolder) -> Self {
        Self { site, by_folder: HashMap::default() }
    }

    /// Whether the nearest `.gitignore` that speaks of this very path ignores it.
    pub fn matches(&mut self, path: &SourcePath, is_folder: bool) -> bool {
        let mut folders = path.ancestors().skip(1).chain([""]);
        let verdict = folders.find_map(|folder| {
            let found = self.of_folder(folder)?.matched(path.below(folder)?, is_folder);
            (!found.is_none()).then(|| found.is_ignore())
        });
        verdict == Some(true)
    }

    /// Whether something met in a walk is ignored, or is a symbolic link to what is.
    pub fn applies_to(&mut self, source: &Source) -> bool {
        self.matches(&source.path, source.is_folder)
            || (source.real != source.path && self.covers(&source.real, source.is_folder))
    }

    /// Whether this path or a folder above it is ignored.
    fn covers(&mut self, path: &SourcePath, is_folder: bool) -> bool {
        path.ancestors().any(|above| self.matches(&SourcePath::new(above), is_folder || above != path.as_str()))
    }

    fn of_folder(&mut self, folder: &str) -> Option<&Gitignore> {
        if !self.by_folder.contains_key(folder) {
            self.by_folder.insert(folder.to_owned(), self.read(folder));
        }
        self.by_folder.get(folder)?.as_ref()
    }

    fn read(&self, folder: &str) -> Option<Gitignore> {
        let entry = self.site.source(&SourcePath::new(folder).join(".gitignore")?).ok()?;
        let bytes = self.site.bytes(&entry).ok()?;
        let mut builder = GitignoreBuilder::new("");
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            // Git passes over a pattern that it cannot read, too.
            let _ = builder.add_line(None, line);
        }
        builder.build().ok()
    }
}
