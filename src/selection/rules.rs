//! What is private, whatever leads to it.

use foldhash::{HashMap, HashSet};

use super::{names, withheld::Withheld};
use crate::{
    base::{
        diagnostic::Diagnostic,
        path::{CONTENT, COURSES, SourcePath},
    },
    notes::{FrontMatter, Library},
    projects::Projects,
    settings::{Config, Patterns},
    sources::Source,
};

#[derive(Default)]
pub struct Rules {
    pub(super) site_excludes: Patterns,
    /// Each folder's patterns, which start from that folder.
    pub(super) folder_excludes: HashMap<SourcePath, Vec<Patterns>>,
    drafts: HashSet<SourcePath>,
    /// Notes alone.
    left_out: HashSet<SourcePath>,
    outputs: HashSet<SourcePath>,
}

impl Rules {
    pub fn new(config: &Config, projects: &Projects, library: &Library, with_drafts: bool) -> Self {
        let mut rules = Self { site_excludes: config.exclude.clone(), ..Self::default() };
        for (_, project) in projects.iter() {
            rules.left_out.extend(project.left_out.iter().cloned());
            // Some write their pages beside their sources.
            let holds_sources = |output: &SourcePath| {
                [&project.root, &project.file].iter().any(|it| it.ancestors().any(|above| above == output.as_str()))
            };
            rules.outputs.extend(project.outputs.iter().filter(|output| !holds_sources(output)).cloned());
        }
        for (path, front) in &library.course_settings {
            rules.add(path.without_extension(), front);
        }
        for (path, reading) in &library.notes {
            if let Ok(note) = &reading.note {
                // An index or a README speaks for its folder.
                rules.add(if path.index_rank().is_some() { path.parent() } else { path.clone() }, &note.front);
            }
        }
        if with_drafts {
            rules.drafts.clear();
        }
        rules
    }

    /// Why this is kept from readers and from the build alike, if it is. A symbolic link is as private as its target.
    pub fn private(&self, source: &Source) -> Option<Withheld> {
        let own = self.private_path(&source.path, source.is_folder);
        if source.real == source.path {
            return own;
        }
        // A generator may well leave a note out at one path and take it at another.
        self.private_path(&source.real, source.is_folder).filter(|why| *why != Withheld::LeftOut).or(own)
    }

    /// Whether a file that a setting names may be read. Naming a dot-file is consent; a draft stays a draft.
    pub fn may_read(&self, source: &Source) -> bool {
        !self.is_draft(&source.path) && !self.is_draft(&source.real)
    }

    pub fn private_path(&self, path: &SourcePath, is_folder: bool) -> Option<Withheld> {
        if let Some(why) = names::private(path, is_folder) {
            Some(why)
        } else if self.excludes(path, is_folder) {
            Some(Withheld::Excluded)
        } else if self.is_draft(path) {
            Some(Withheld::Draft)
        } else if path.ancestors().any(|folder| self.outputs.contains(folder)) {
            Some(Withheld::Generated)
        } else {
            // Quarto passes over such a file even outside a project.
            let is_partial = path.name().starts_with('_') && path.has_extension(&["qmd"]);
            (is_partial || self.left_out.contains(path)).then_some(Withheld::LeftOut)
        }
    }

    /// The faults whose places are not private.
    pub fn faults_that_count(&self, faults: &[Diagnostic]) -> Vec<Diagnostic> {
        let counts = |fault: &&Diagnostic| fault.path().is_none_or(|path| self.private_path(path, true).is_none());
        faults.iter().filter(counts).cloned().collect()
    }

    pub fn is_draft(&self, path: &SourcePath) -> bool {
        path.ancestors().any(|ancestor| self.drafts.contains(ancestor))
    }

    fn add(&mut self, subject: SourcePath, front: &FrontMatter) {
        if !front.exclude.is_empty() {
            self.folder_excludes.entry(subject.clone()).or_default().push(front.exclude.clone());
        }
        if front.draft {
            self.drafts.insert(subject);
        }
    }

    fn excludes(&self, path: &SourcePath, is_folder: bool) -> bool {
        let matches = |patterns: &Patterns, folder: &str| {
            path.below(folder).is_some_and(|rest| patterns.matches(rest, is_folder))
        };
        let of_folder = |folder: &str| self.folder_excludes.get(folder).into_iter().flatten();
        site_pattern_starts(path).any(|folder| matches(&self.site_excludes, folder))
            || path.ancestors().any(|folder| of_folder(folder).any(|patterns| matches(patterns, folder)))
    }
}

/// Authors write the site's patterns from any of these folders, and a miss would publish the file.
pub fn site_pattern_starts(path: &SourcePath) -> impl Iterator<Item = &str> + Clone {
    ["", CONTENT, COURSES].into_iter().chain(path.course_folder())
}
