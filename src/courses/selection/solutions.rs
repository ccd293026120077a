//! Where solutions are withheld.

use std::{io::Read, sync::Arc};

use foldhash::{HashMap, HashSet};

use crate::{
    base::{
        conventions::{PathClass, solution},
        path::SourcePath,
    },
    courses::notes::{Library, Overrides},
    files::{
        settings::{Config, Solutions},
        sources::{Source, Sources},
    },
};

/// How far into a web page its title is looked for.
const HEAD_BYTES: u64 = 16 << 10;

pub struct SolutionRules {
    /// The notes and web pages whose titles say that they are solutions.
    titled: HashSet<SourcePath>,
    overrides: Arc<Overrides>,
    of_site: Solutions,
    of_folders: HashMap<SourcePath, Solutions>,
}

impl SolutionRules {
    pub fn new(config: &Config, sources: &Sources, library: &Library) -> Self {
        let stated = library
            .fronts()
            .filter_map(|(path, front)| Some((path.subject(), front.privacy.solutions?)));
        // A course's `NAME.yaml` comes first, and counts.
        let mut of_folders = HashMap::default();
        for (folder, solutions) in stated {
            of_folders.entry(folder).or_insert(solutions);
        }
        let mut rules = Self {
            overrides: Arc::clone(&library.overrides),
            of_site: config.solutions,
            of_folders,
            titled: HashSet::default(),
        };
        for file in sources.files() {
            let is_titled = || {
                library.note(&file.path).is_some_and(|note| note.is_solution())
                    || (file.path.is_web_page()
                        && title_of(file, sources).is_some_and(|it| solution::is_title(&it)))
            };
            if rules.are_hidden_at(&file.path) && is_titled() {
                rules.titled.insert(file.path.clone());
            }
        }
        rules
    }

    pub fn are_hidden_anywhere(&self) -> bool {
        self.of_folders
            .values()
            .chain([&self.of_site])
            .copied()
            .chain(self.overrides.solutions())
            .any(|it| it == Solutions::Hidden)
    }

    /// By an override, else by the nearest folder that says, else by the site.
    pub fn are_hidden_at(&self, path: &SourcePath) -> bool {
        let stated = self.overrides.of_file(path).and_then(|stated| stated.solutions);
        let of_course = || self.of_folder_around(&path.in_current_version()?);
        stated
            .or_else(|| self.of_folder_around(path))
            .or_else(of_course)
            .unwrap_or(self.of_site)
            == Solutions::Hidden
    }

    pub fn withhold(&self, path: &SourcePath) -> bool {
        let guess = || self.titled.contains(path) || PathClass::of(path).is_solution;
        self.are_hidden_at(path) && self.stated_as_solution(path).unwrap_or_else(guess)
    }

    /// Whether a file is withheld, should its contents show that it is a solution.
    pub fn may_withhold(&self, path: &SourcePath) -> bool {
        self.are_hidden_at(path) && !self.is_cleared(path)
    }

    /// Whether an override says that this is no solution, or shows it though it is one.
    pub fn is_cleared(&self, path: &SourcePath) -> bool {
        self.overrides.of_file(path).is_some_and(|stated| {
            stated.is_solution() == Some(false) || stated.solutions == Some(Solutions::Shown)
        })
    }

    fn stated_as_solution(&self, path: &SourcePath) -> Option<bool> {
        self.overrides.of_file(path)?.is_solution()
    }

    fn of_folder_around(&self, path: &SourcePath) -> Option<Solutions> {
        let mut folders = path.ancestors().take_while(|_| !self.of_folders.is_empty());
        folders.find_map(|folder| self.of_folders.get(folder)).copied()
    }
}

fn title_of(web_page: &Source, sources: &Sources) -> Option<String> {
    sources.folder.peek(web_page, |file| {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        let head = String::from_utf8_lossy(&head).to_lowercase();
        Some(head.split_once("<title>")?.1.split('<').next()?.to_owned())
    })
}
