//! What is private, whatever leads to it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::{
    drafts::DraftRules, material, names, scoped::ScopedPatterns, solutions::SolutionRules,
    withheld::Withheld,
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Severity},
        path::SourcePath,
    },
    courses::{
        notes::{Library, Overrides, Stated},
        projects::Projects,
    },
    files::{
        settings::{Config, Solutions},
        sources::{Source, Sources},
    },
};

pub struct Rules {
    pub solutions: SolutionRules,
    pub(super) excludes: ScopedPatterns,
    pub(super) includes: ScopedPatterns,
    pub(super) overrides: Arc<Overrides>,
    shows_drafts: bool,
    pub(super) drafts: DraftRules,
    /// The files that their own generators do not publish.
    left_out: HashSet<SourcePath>,
    /// Environments, the folders that generators write to, and courses that are past their budget.
    closed: HashMap<SourcePath, Withheld>,
}

/// What a build does with drafts.
#[derive(Clone, Copy)]
pub struct Drafts {
    pub are_shown: bool,
    /// What is scheduled for another time is a draft too.
    pub now: Timestamp,
}

impl Rules {
    pub fn new(
        config: &Config,
        sources: &Sources,
        projects: &Projects,
        library: &Library,
        drafts: Drafts,
    ) -> Self {
        let unentered = sources.listed().filter(|source| source.is_folder);
        let mut left_out =
            HashSet::from_iter(projects.iter().flat_map(|(_, it)| it.left_out.clone()));
        for (path, front) in library.fronts() {
            if front.privacy.is_unrendered || Projects::is_partial(path) {
                left_out.insert(path.clone());
            }
        }
        let mut rules = Self {
            overrides: Arc::clone(&library.overrides),
            excludes: ScopedPatterns::new(&config.exclude, sources, library, |front| {
                &front.privacy.exclude
            }),
            includes: ScopedPatterns::new(&config.include, sources, library, |front| {
                &front.privacy.include
            }),
            solutions: SolutionRules::new(config, sources, library),
            shows_drafts: drafts.are_shown,
            drafts: DraftRules::new(sources, projects, library, drafts.now, &mut left_out),
            left_out,
            closed: unentered
                .filter_map(|folder| Some((folder.path.clone(), names::by_nature(folder)?)))
                .collect(),
        };
        for (_, project) in projects.iter() {
            // A project may write its pages into the folder of its sources.
            let holds_sources = |output: &SourcePath| {
                [&project.root, &project.file]
                    .iter()
                    .any(|it| it.ancestors().any(|above| above == output.as_str()))
            };
            let outputs = project.outputs.iter().filter(|output| !holds_sources(output));
            rules
                .closed
                .extend(outputs.map(|output| (output.clone(), Withheld::Generated)));
        }
        for course in library
            .overruns
            .iter()
            .filter_map(|fault| fault.path()?.course_folder())
        {
            rules.closed.insert(SourcePath::new(course), Withheld::PastBudget);
        }
        rules
    }

    /// Why this is kept from readers and from the build alike, if it is. A symbolic link is as
    /// private as its target.
    pub fn private(&self, source: &Source) -> Option<Withheld> {
        // A generator may well leave a note out at one path and take it at another.
        let target = Some(&source.real).filter(|real| **real != source.path);
        let of_target = target.and_then(|real| self.private_path(real, source.is_folder));
        let of_target = of_target.filter(|why| match why {
            Withheld::LeftOut => false,
            // A task and its solution often share one Makefile.
            Withheld::Solution => {
                !material::is_build_file(&source.path) || !material::is_build_file(&source.real)
            }
            _ => true,
        });
        of_target
            .or_else(|| self.private_path(&source.path, source.is_folder))
            .or_else(|| names::by_nature(source))
    }

    /// Whether a note may show the text of a file. Partials are left out for just that purpose.
    pub fn may_include(&self, source: &Source) -> Result<(), Withheld> {
        let private = self.private(source).filter(|why| *why != Withheld::LeftOut);
        private.or_else(|| names::read_only(source)).map_or(Ok(()), Err)
    }

    /// Whether a file that a setting names may be read. Naming a dot-file is consent; a draft stays
    /// a draft.
    pub fn may_read(&self, source: &Source) -> bool {
        !self.is_draft(&source.path) && !self.is_draft(&source.real)
    }

    pub fn private_path(&self, path: &SourcePath, is_folder: bool) -> Option<Withheld> {
        if let Some(why) = names::private(path, is_folder) {
            Some(why)
        } else if self.excludes.matches(path, is_folder) {
            Some(Withheld::Excluded)
        } else if self.is_draft(path) {
            Some(Withheld::Draft)
        } else if self.solutions.withhold(path) {
            Some(Withheld::Solution)
        } else if let Some(why) = path.ancestors().find_map(|folder| self.closed.get(folder)) {
            Some(*why)
        } else {
            // Any other file that is left out is published if a published note leads to it.
            let is_page = path.is_note() || path.is_web_page();
            (is_page && self.is_left_out(path)).then_some(Withheld::LeftOut)
        }
    }

    /// The files that git ignores and an `include` pattern spells out. A wildcard alone does not
    /// undo an ignore rule.
    pub fn included_despite_git(&self, sources: &Sources) -> Vec<Source> {
        let paths = self.spelt_out_by_include(sources);
        let files = paths
            .iter()
            .flat_map(|path| sources.ignored_at(path, names::is_worth_entering));
        files
            .filter(|file| self.includes.matches(&file.path, false))
            .collect()
    }

    /// The paths that `include` patterns spell out, up to their first wildcard.
    pub fn spelt_out_by_include(&self, sources: &Sources) -> Vec<SourcePath> {
        let mut paths = self.includes.spelt_out(sources.courses().into_iter());
        for path in paths.clone() {
            let editions = path
                .course_folder()
                .map(|course| sources.editions_of(&SourcePath::new(course)));
            paths.extend(
                editions
                    .into_iter()
                    .flatten()
                    .filter_map(|edition| edition.join(path.within_course()?)),
            );
        }
        paths
    }

    pub(super) fn is_left_out(&self, file: &SourcePath) -> bool {
        self.left_out.contains(file) && self.stated_draft(file) != Some(false)
    }

    pub fn is_excluded(&self, file: &SourcePath) -> bool {
        self.excludes.matches(file, false)
    }

    /// Whether one of the curator's patterns keeps back all or part of a file at this path.
    pub fn is_private_by_pattern(&self, file: &SourcePath) -> bool {
        let is_private = |stated: Arc<Stated>| {
            stated.front.privacy.draft == Some(true)
                || stated.solutions == Some(Solutions::Hidden)
                || (stated.is_solution() == Some(true) && self.solutions.withhold(file))
        };
        self.is_excluded(file) || self.overrides.of_file(file).is_some_and(is_private)
    }

    /// Whether its owner has said that this is not to be published. The build may still read a file
    /// of another tool.
    pub fn is_kept_back(&self, path: &SourcePath) -> bool {
        self.excludes.matches(path, true) || self.is_draft(path)
    }

    /// Whether not even the name of what is or was at this path may show.
    pub fn hides_name(&self, path: &SourcePath) -> bool {
        let why = self.private_path(path, true);
        matches!(why, Some(Withheld::Excluded | Withheld::Draft | Withheld::Solution))
    }

    /// Whether this is a draft, and drafts are held back.
    pub fn is_draft(&self, path: &SourcePath) -> bool {
        !self.shows_drafts && self.is_marked_as_draft(path)
    }

    /// Whether this is a draft, shown or not.
    pub fn is_marked_as_draft(&self, path: &SourcePath) -> bool {
        self.drafts.covers_course_of(path)
            || self.stated_draft(path).unwrap_or_else(|| self.drafts.covers(path))
    }

    /// What an override says. `Some(false)` publishes what the authors or their generator hold
    /// back.
    pub(super) fn stated_draft(&self, path: &SourcePath) -> Option<bool> {
        self.overrides.of_file(path)?.front.privacy.draft
    }

    pub(super) fn shows_drafts(&self) -> bool {
        self.shows_drafts
    }

    /// The faults whose places are not private.
    pub fn faults_that_count(&self, faults: &[Diagnostic]) -> Vec<Diagnostic> {
        let counts = |fault: &&Diagnostic| {
            fault
                .path()
                .is_none_or(|path| self.private_path(path, true).is_none())
        };
        faults.iter().filter(counts).cloned().collect()
    }

    /// What could not be listed, and the submodules that are not checked out.
    pub fn listing_faults(&self, sources: &Sources) -> Vec<Diagnostic> {
        let mut faults = self.faults_that_count(&sources.faults);
        for (folder, is_own) in sources
            .submodules
            .iter()
            .filter(|(folder, _)| !self.is_kept_back(folder))
        {
            // A course that was copied in may lack a theme or a library, and still be whole.
            let severity = if *is_own { Severity::Error } else { Severity::Warning };
            let fault = Diagnostic::new(
                severity,
                Problem::MissingSubmodule,
                "this submodule is not checked out",
            )
            .in_file(folder);
            faults.push(fault.hint(
                "run `git submodule update --init --recursive`; if .gitmodules does not name it, \
                 copy its files in; or list it under `exclude`",
            ));
        }
        faults
    }
}
