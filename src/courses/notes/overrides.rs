//! `overrides` in `NAME.yaml`: the curator's word on files that she does not edit.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{FrontMatter, front_matter::PageSettings};
use crate::{
    base::{
        conventions::solution,
        diagnostic::{Diagnostic, Problem, nearest},
        file::{Located, SourceFile},
        memo::Cache,
        path::SourcePath,
        role::Role,
    },
    files::{
        settings::{Patterns, Settings, Solutions},
        sources::Sources,
    },
};

/// The source of a decision that one makes.
pub const OVERRIDE: &str = "an override";

/// The keys that front matter has in common with other tools. Reading leaves them in place.
const SHARED_KEYS: [&str; 15] = [
    "author",
    "authors",
    "date",
    "description",
    "doi",
    "exercises",
    "expiryDate",
    "keypoints",
    "language",
    "marp",
    "provider",
    "publishDate",
    "published",
    "questions",
    "teaching",
];

/// Those of all courses and editions, each list under its folder.
#[derive(Default)]
pub struct Overrides {
    lists: BTreeMap<SourcePath, Vec<Override>>,
    found: Cache<(SourcePath, bool), Option<Arc<Stated>>>,
}

/// One entry of the table.
pub struct Override {
    pattern: Located,
    matcher: Patterns,
    front: FrontMatter,
    role: Option<Role>,
    solutions: Option<Solutions>,
}

/// All that the curator says of one file or folder.
#[derive(Debug, Default)]
pub struct Stated {
    pub front: FrontMatter,
    pub role: Option<StatedRole>,
    pub solutions: Option<Solutions>,
    /// The settings files that say it. With a path, they decide all the rest.
    files: Vec<SourceFile>,
}

#[derive(Clone, Copy, Debug)]
pub struct StatedRole {
    pub role: Role,
    /// Whether the pattern matches the file itself, and not only a folder above it.
    pub is_direct: bool,
    /// Whether it says that this is no solution. To call `labs/` exercises must not publish
    /// `labs/solution/`, so the pattern has to name the file, or have a word for a solution.
    pub denies_solution: bool,
}

impl Overrides {
    pub(super) fn add(&mut self, folder: SourcePath, mut list: Vec<Override>, sources: &Sources) {
        for entry in &mut list {
            entry.matcher = entry.matcher.for_folder(&folder, sources);
        }
        if !list.is_empty() {
            self.lists.entry(folder).or_default().extend(list);
        }
    }

    pub fn of_file(&self, path: &SourcePath) -> Option<Arc<Stated>> {
        self.at(path, false)
    }

    pub fn of_folder(&self, path: &SourcePath) -> Option<Arc<Stated>> {
        self.at(path, true)
    }

    pub fn has_any_for(&self, course: &SourcePath) -> bool {
        self.lists.contains_key(course)
    }

    /// What any entry says under `solutions`.
    pub fn solutions(&self) -> impl Iterator<Item = Solutions> {
        self.lists.values().flatten().filter_map(|entry| entry.solutions)
    }

    /// The patterns that match no file of their course or its editions, each with that course.
    pub fn unmatched<'a>(
        &'a self,
        sources: &'a Sources,
    ) -> impl Iterator<Item = (&'a SourcePath, &'a Located)> {
        let entries = self
            .lists
            .iter()
            .flat_map(|(folder, list)| list.iter().map(move |entry| (folder, entry)));
        entries.filter_map(|(folder, entry)| {
            let mut files = sources.within_any_version(folder);
            let matches = files.any(|file| {
                entry
                    .matcher
                    .matches(file.path.within_course().unwrap_or_default(), file.is_folder)
            });
            (!matches).then_some((folder, &entry.pattern))
        })
    }

    /// Later entries win, and an edition's come after its course's.
    fn at(&self, path: &SourcePath, is_folder: bool) -> Option<Arc<Stated>> {
        let folder = SourcePath::new(path.course_folder().filter(|_| !self.lists.is_empty())?);
        let folders = [folder.in_current_version(), Some(folder)];
        let entries = folders
            .iter()
            .flatten()
            .filter_map(|folder| self.lists.get(folder))
            .flatten();
        self.found.get((path.clone(), is_folder), || {
            let mut stated: Option<Stated> = None;
            for entry in entries.filter(|it| {
                it.matcher
                    .matches(path.within_course().unwrap_or_default(), is_folder)
            }) {
                stated = Some(entry.over(stated.unwrap_or_default(), path, is_folder));
            }
            stated.map(Arc::new)
        })
    }
}

impl Override {
    pub(super) fn read_all(settings: &mut Settings<'_>) -> Vec<Self> {
        settings.tables("overrides", Self::read)
    }

    fn read(pattern: Located, mut settings: Settings<'_>) -> Self {
        let role = read_role(&mut settings);
        let solutions = Solutions::read(&mut settings);
        for key in ["exclude", "include"] {
            if settings.located(key).is_some() {
                let fault = Diagnostic::error(
                    Problem::BadSetting,
                    format!("`{key}` has no effect in an override"),
                );
                let hint =
                    format!("write `draft: true`, or list the pattern under the course's `{key}`");
                settings.report(fault.at(settings.span_of(key)).hint(hint));
            }
        }
        let matcher =
            Patterns::loose(vec![pattern.clone()]).map_err(|fault| settings.report(fault));
        let front = FrontMatter::read(&mut settings);
        report_unknown_keys(&front, &mut settings);
        Self { pattern, matcher: matcher.unwrap_or_default(), front, role, solutions }
    }

    /// A folder's title and the like are its own. What it holds inherits only the rest.
    fn over(&self, earlier: Stated, path: &SourcePath, is_folder: bool) -> Stated {
        let matches = |path: &SourcePath, is_folder| {
            path.within_course()
                .is_some_and(|rest| self.matcher.matches_itself(rest, is_folder))
        };
        let names_file = matches(path, is_folder);
        let is_direct =
            names_file || (path.index_rank().is_some() && matches(&path.parent(), true));
        let mut front = self.front.clone();
        if !is_direct {
            let PageSettings { topics, license, authors, date, extra, .. } = front.page;
            front.page =
                PageSettings { topics, license, authors, date, extra, ..PageSettings::default() };
            front.course.order.clear();
        }
        let is_literal = names_file && !self.pattern.text.contains(['*', '?', '[']);
        let has_word = self.pattern.text.split('/').any(solution::is_name);
        let role = self.role.map(|role| StatedRole {
            role,
            is_direct,
            denies_solution: role != Role::Solution && (is_literal || has_word),
        });
        Stated {
            front: front.overruling(earlier.front),
            role: role.or(earlier.role),
            solutions: self.solutions.or(earlier.solutions),
            files: [earlier.files, vec![self.pattern.span.file.clone()]].concat(),
        }
    }
}

impl Stated {
    /// `None` if it leaves the guess as it is.
    pub fn is_solution(&self) -> Option<bool> {
        let StatedRole { role, denies_solution, .. } = self.role?;
        (role == Role::Solution || denies_solution).then_some(!denies_solution)
    }
}

impl PartialEq for Stated {
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
    }
}

impl Eq for Stated {}

impl Hash for Stated {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.files.hash(state);
    }
}

fn read_role(settings: &mut Settings<'_>) -> Option<Role> {
    let Located { text, span } = settings.located("role")?;
    let role = Role::ALL
        .into_iter()
        .find(|role| role.name().eq_ignore_ascii_case(&text));
    if role.is_none() {
        let names = Role::ALL.map(Role::name);
        let fault =
            Diagnostic::error(Problem::BadSetting, format!("there is no role `{text}`")).at(span);
        settings.report(
            fault
                .suggest(&text, names)
                .hint(format!("the roles are {}", names.join(", "))),
        );
    }
    role
}

/// A site's own templates may use any key, so only a slip is an error.
fn report_unknown_keys(front: &FrontMatter, settings: &mut Settings<'_>) {
    for key in settings.unread_keys() {
        let known = settings.known_keys().iter().copied().chain(SHARED_KEYS);
        let fault = match nearest(&key, known) {
            Some("date") if key == "date" && front.page.date.is_none() => {
                Diagnostic::error(Problem::BadSetting, "`date` is not a date")
                    .hint("write it as `2024-05-09`")
            }
            Some(meant) if meant == key => continue,
            Some(meant) => Diagnostic::error(Problem::BadSetting, format!("unknown key `{key}`"))
                .hint(format!("did you mean `{meant}`?")),
            None => Diagnostic::warning(
                Problem::BadSetting,
                format!("`{key}` has no effect, unless the site's own templates use it"),
            )
            .hint("to keep a file private, write `draft: true`"),
        };
        settings.report(fault.at(settings.span_of(&key)));
    }
}
