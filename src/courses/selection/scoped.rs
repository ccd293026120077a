//! The `exclude` or `include` patterns of the site and of its folders, each with the place that it
//! starts from.

use std::collections::BTreeMap;

use crate::{
    base::{
        file::Located,
        path::{CONTENT, COURSES, SourcePath},
    },
    courses::notes::{FrontMatter, Library},
    files::{
        settings::Patterns,
        sources::{Source, Sources},
    },
};

pub struct ScopedPatterns {
    of_site: Patterns,
    of_folders: BTreeMap<SourcePath, Vec<Patterns>>,
}

impl ScopedPatterns {
    pub fn new(
        of_site: &Patterns,
        sources: &Sources,
        library: &Library,
        key: fn(&FrontMatter) -> &Patterns,
    ) -> Self {
        let mut of_folders: BTreeMap<SourcePath, Vec<Patterns>> = BTreeMap::new();
        for (path, front) in library.fronts().filter(|(_, front)| !key(front).is_empty()) {
            let folder = path.subject();
            let patterns = key(front).for_folder(&folder, sources);
            of_folders.entry(folder).or_default().push(patterns);
        }
        Self { of_site: of_site.clone(), of_folders }
    }

    /// What matches a file of a course matches it in the course's editions too.
    pub fn matches(&self, path: &SourcePath, is_folder: bool) -> bool {
        self.matches_as_it_is(path, is_folder)
            || path
                .in_current_version()
                .is_some_and(|path| self.matches_as_it_is(&path, is_folder))
    }

    fn matches_as_it_is(&self, path: &SourcePath, is_folder: bool) -> bool {
        let matches = |patterns: &Patterns, folder: &str| {
            path.below(folder)
                .is_some_and(|rest| patterns.matches(rest, is_folder))
        };
        let of_folder = |folder: &str| self.of_folders.get(folder).into_iter().flatten();
        site_starts(path).any(|folder| matches(&self.of_site, folder))
            || path
                .ancestors()
                .any(|folder| of_folder(folder).any(|patterns| matches(patterns, folder)))
    }

    /// The paths that patterns spell out, up to their first wildcard.
    pub fn spelt_out<'a>(&'a self, courses: impl Iterator<Item = &'a str>) -> Vec<SourcePath> {
        let of_site = ["", CONTENT, COURSES]
            .into_iter()
            .chain(courses)
            .map(|start| (start, &self.of_site));
        let of_folders = self
            .of_folders
            .iter()
            .flat_map(|(folder, lists)| lists.iter().map(|list| (folder.as_str(), list)));
        let paths = |(start, patterns): (&'a str, &'a Patterns)| {
            patterns
                .literal_starts()
                .filter_map(move |rest| SourcePath::new(start).join(&rest))
        };
        of_site.chain(of_folders).flat_map(paths).collect()
    }

    /// The patterns that match nothing, in the site's list and in those of the folders that
    /// `counts`.
    pub fn unmatched<'a, I>(
        &self,
        sources: &'a Sources,
        below: impl Fn(&SourcePath) -> I,
        counts: impl Fn(&SourcePath) -> bool,
    ) -> Vec<Located>
    where
        I: Iterator<Item = &'a Source> + Clone,
    {
        let from =
            |source: &'a Source, start: &str| Some((source.path.below(start)?, source.is_folder));
        let all = below(&SourcePath::new(CONTENT));
        let mut unmatched = self.of_site.unmatched(
            all.flat_map(|it| site_starts(&it.path).filter_map(move |start| from(it, start))),
        );
        for (folder, lists) in self.of_folders.iter().filter(|(folder, _)| counts(folder)) {
            let in_editions = sources
                .within_any_version(folder)
                .filter(|source| source.path.below(folder.as_str()).is_none());
            let in_editions =
                in_editions.filter_map(|source| from(source, source.path.course_folder()?));
            let inside = below(folder)
                .filter_map(|source| from(source, folder.as_str()))
                .chain(in_editions);
            unmatched.extend(lists.iter().flat_map(|patterns| patterns.unmatched(inside.clone())));
        }
        unmatched
    }
}

/// Authors write the site's patterns from any of these folders, and a miss would publish the file.
fn site_starts(path: &SourcePath) -> impl Iterator<Item = &str> + Clone {
    ["", CONTENT, COURSES].into_iter().chain(path.course_folder())
}
