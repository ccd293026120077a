//! What a course's own files say of it. Each generator has a small reader, and all give a
//! [`Project`].

mod addresses;
mod cascade;
mod dialects;
mod file;
mod globs;
mod hugo;
mod jekyll;
mod jupyter_book;
mod mdbook;
mod mkdocs;
mod project;
mod python;
mod quarto;
mod redirects;
mod sphinx;
mod summary;
mod workbench;

use std::collections::BTreeMap;

pub use cascade::{Cascade, in_lower_case, never_renders};
use file::{ProjectFile, project_folder};
pub use project::Project;

use crate::{
    base::{diagnostic::Diagnostic, path::SourcePath},
    files::sources::Sources,
    formats::dialect::Dialect,
};

/// Where a folder has the files of several generators, the first counts.
const READERS: [ProjectReader; 10] = [
    jupyter_book::MYST_READER,
    jupyter_book::READER,
    sphinx::READER,
    mkdocs::READER,
    quarto::READER,
    mdbook::READER,
    mdbook::GITBOOK_READER,
    workbench::READER,
    hugo::READER,
    jekyll::READER,
];

struct ProjectReader {
    /// The names of the project file.
    names: &'static [&'static str],
    /// The settings that keep notes back. A file that mentions one must be readable.
    private_keys: &'static [&'static str],
    /// Gives `None` for a file of such a name that is not the generator's.
    read: fn(&ProjectFile<'_>) -> Result<Option<Project>, Diagnostic>,
}

pub struct Projects {
    /// Under the folder that each arranges. Every course has one, and folders inside it may have
    /// their own.
    by_folder: BTreeMap<SourcePath, Project>,
    /// Each fault with the folder of its project. It is reported only if that folder is not
    /// private.
    pub faults: Vec<(SourcePath, Diagnostic)>,
}

impl Projects {
    /// The project files of a course that `is_bare` are passed over.
    pub fn find(sources: &Sources, is_bare: impl Fn(&SourcePath) -> bool) -> Self {
        let mut projects = Self { by_folder: BTreeMap::new(), faults: Vec::new() };
        let in_courses = sources
            .files()
            .map(|file| &file.path)
            .filter(|path| path.course_folder().is_some());
        let mut files: Vec<_> = in_courses
            .flat_map(|path| readers_of(path).map(move |rank| (project_folder(path), rank, path)))
            .collect();
        files.retain(|(.., path)| {
            !path
                .course_folder()
                .is_some_and(|course| is_bare(&SourcePath::new(course)))
        });
        files.sort();
        for (folder, rank, path) in files {
            // An mdBook's `src/SUMMARY.md` is no GitBook.
            if !projects.by_folder.contains_key(&folder)
                && projects.of(path).is_none_or(|outer| outer.root != folder)
            {
                projects.read(&READERS[rank], path, sources);
            }
        }
        for course in sources.courses().into_iter().map(SourcePath::new) {
            if !projects.by_folder.contains_key(&course) {
                let project = projects
                    .take_main(&course, sources)
                    .unwrap_or_else(|| Project::bare(course.clone()));
                projects.by_folder.insert(course, project);
            }
        }
        projects
    }

    /// The project that arranges a folder.
    pub fn at(&self, folder: &SourcePath) -> Option<&Project> {
        self.by_folder.get(folder)
    }

    /// The innermost project that a path belongs to. A note beside the root, such as a README,
    /// belongs to it too.
    pub fn of(&self, path: &SourcePath) -> Option<&Project> {
        path.ancestors().find_map(|folder| self.by_folder.get(folder))
    }

    /// Whether a note's name alone makes it a part of other notes, in a project or outside any.
    pub fn is_partial(note: &SourcePath) -> bool {
        note.name().starts_with('_') && note.has_extension(&["qmd"])
    }

    pub fn dialect_of(&self, note: &SourcePath) -> Dialect {
        self.of(note)
            .map_or(&Dialect::default(), |project| project.dialect_at(note))
            .of_note(note)
    }

    /// Each project with the folder that it arranges.
    pub fn iter(&self) -> impl Iterator<Item = (&SourcePath, &Project)> {
        self.by_folder.iter()
    }

    fn read(&mut self, reader: &ProjectReader, path: &SourcePath, sources: &Sources) {
        let read =
            |file: Option<ProjectFile<'_>>| file.map_or(Ok(None), |file| (reader.read)(&file));
        match ProjectFile::open(path, sources).and_then(read) {
            Ok(None) => {}
            Ok(Some(mut project)) => {
                for (file, fault) in project.unread.drain(..) {
                    self.faults.push((file.parent(), reader.weigh(fault, &file, sources)));
                }
                let folder = project_folder(path);
                self.faults
                    .extend(project.unknown_exclusion.clone().map(|it| (folder.clone(), it)));
                self.by_folder.insert(folder, project);
            }
            Err(fault) => self
                .faults
                .push((project_folder(path), reader.weigh(fault, path, sources))),
        }
    }

    /// A project in a subfolder is the course's own if it holds at least half of the course's
    /// lessons, and has no other beside it, as an edition would.
    fn take_main(&mut self, course: &SourcePath, sources: &Sources) -> Option<Project> {
        let notes_in = |folder: &SourcePath| {
            sources
                .within(folder)
                .filter(|file| {
                    file.path.is_note()
                        && !file.class.is_housekeeping
                        && file.path.stem() != "README"
                })
                .count()
        };
        let inside = self
            .by_folder
            .keys()
            .filter(|folder| folder.below(course.as_str()).is_some());
        let (notes, folder) = inside.clone().map(|folder| (notes_in(folder), folder)).max()?;
        let has_peer = inside.filter(|other| other.parent() == folder.parent()).count() > 1;
        let main = Some(folder.clone()).filter(|_| !has_peer && 2 * notes >= notes_in(course))?;
        self.by_folder.remove(&main)
    }
}

/// The places in [`READERS`] of those that a file's name may be meant for.
fn readers_of(path: &SourcePath) -> impl Iterator<Item = usize> {
    let name = path.name();
    READERS
        .iter()
        .enumerate()
        .filter(move |(_, reader)| reader.names.contains(&name))
        .map(|(rank, _)| rank)
}

impl ProjectReader {
    /// A fault in a project file is an error only if reading on without the file could publish what
    /// it keeps back.
    fn weigh(&self, fault: Diagnostic, path: &SourcePath, sources: &Sources) -> Diagnostic {
        let bytes = |path: &SourcePath| sources.folder.bytes(&sources.find(path).ok()?).ok();
        let related = fault.related.iter().map(|(span, _)| &span.file.path);
        let texts: Vec<Vec<u8>> = [Some(path), fault.path()]
            .into_iter()
            .flatten()
            .chain(related)
            .filter_map(bytes)
            .collect();
        let is_mentioned = |key: &&&str| {
            texts
                .iter()
                .any(|text| memchr::memmem::find(text, key.as_bytes()).is_some())
        };
        match self.private_keys.iter().find(is_mentioned) {
            Some(key) => fault.hint(format!(
                "`{key}` may keep notes back, so the course is not published on a guess"
            )),
            None => fault.into_warning().hint("the folder is read without this file"),
        }
    }
}
