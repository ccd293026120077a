//! Where solutions are withheld.

use foldhash::HashMap;

use crate::{
    base::{conventions::PathClass, path::SourcePath},
    courses::notes::Library,
    files::settings::{Config, Solutions},
};

pub struct SolutionRules {
    of_site: Solutions,
    of_folders: HashMap<SourcePath, Solutions>,
}

impl SolutionRules {
    pub fn new(config: &Config, library: &Library) -> Self {
        let stated = library
            .fronts()
            .filter_map(|(path, front)| Some((path.subject(), front.privacy.solutions?)));
        // A course's `NAME.yaml` comes first, and counts.
        let mut of_folders = HashMap::default();
        for (folder, solutions) in stated {
            of_folders.entry(folder).or_insert(solutions);
        }
        Self { of_site: config.solutions, of_folders }
    }

    pub fn are_hidden_anywhere(&self) -> bool {
        self.of_folders
            .values()
            .chain([&self.of_site])
            .any(|it| *it == Solutions::Hidden)
    }

    pub fn are_hidden_at(&self, path: &SourcePath) -> bool {
        let nearest = || path.ancestors().find_map(|folder| self.of_folders.get(folder));
        *(!self.of_folders.is_empty())
            .then(nearest)
            .flatten()
            .unwrap_or(&self.of_site)
            == Solutions::Hidden
    }

    pub fn withhold(&self, path: &SourcePath) -> bool {
        self.are_hidden_at(path) && PathClass::of(path).is_solution
    }
}
