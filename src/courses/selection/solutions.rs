//! Where solutions are withheld.

use foldhash::HashMap;

use crate::{
    base::{
        conventions::{PathClass, solution},
        path::SourcePath,
    },
    courses::{notes::Library, projects::is_web_page},
    files::{
        settings::{Config, Solutions},
        sources::{Source, Sources},
    },
};
use foldhash::HashSet;
use std::io::Read;

/// How far into a web page its title is looked for.
const HEAD_BYTES: u64 = 16 << 10;

pub struct SolutionRules {
    /// The notes and web pages whose titles say that they are solutions.
    titled: HashSet<SourcePath>,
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
        let mut rules = Self { of_site: config.solutions, of_folders, titled: HashSet::default() };
        for file in sources.files() {
            let is_titled = || match library.note(&file.path) {
                Some(note) => note.is_solution(),
                None => {
                    is_web_page(&file.path)
                        && title_of(file, sources).is_some_and(|it| solution::is_title(&it))
                }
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
        self.are_hidden_at(path) && (self.titled.contains(path) || PathClass::of(path).is_solution)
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
