//! Where the tree of material departs from the tree of files: front pages, roots, and what symbolic
//! links repeat.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use crate::{
    base::path::{COURSES, SourcePath},
    courses::{contents::Contents, projects::Project},
    files::sources::Source,
};

pub struct TreeLayout<'a> {
    pub contents: &'a Contents,
    /// For each note that is a folder's page, that folder.
    pub folder_of_page: HashMap<&'a SourcePath, SourcePath>,
    /// A project's root, such as `docs/`, is no level of its own. Each maps to the folder that
    /// takes in what it holds.
    pub merged: HashMap<SourcePath, SourcePath>,
    /// Each further path to a file of a course, with the path at which that file is published.
    pub repeats: HashMap<&'a SourcePath, &'a SourcePath>,
}

impl<'a> TreeLayout<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        let repeats = repeats(contents);
        let notes = contents.selection.published().filter(|source| source.is_note());
        let mut pages = indexes(
            notes
                .map(|note| &note.path)
                .filter(|path| !repeats.contains_key(path)),
        );
        let mut merged = HashMap::default();
        for (host, project) in contents
            .projects
            .iter()
            .filter(|(_, project)| project.generator.is_some())
        {
            if let Some(front) = front_page(project, &pages, contents)
                .map(|front| repeats.get(front).copied().unwrap_or(front))
            {
                if pages.get(&front.parent()) == Some(&front) {
                    pages.remove(&front.parent());
                }
                pages.insert(host.clone(), front);
            }
            let levels = project
                .root
                .ancestors()
                .map(SourcePath::new)
                .take_while(|level| level.below(host.as_str()).is_some());
            merged.extend(
                levels
                    .filter(|level| !pages.contains_key(level))
                    .map(|level| (level, host.clone())),
            );
        }
        Self {
            contents,
            folder_of_page: pages.into_iter().map(|(folder, note)| (note, folder)).collect(),
            merged,
            repeats,
        }
    }
}

/// For each folder, the one of its index and README notes that is its page.
fn indexes<'a>(paths: impl Iterator<Item = &'a SourcePath>) -> HashMap<SourcePath, &'a SourcePath> {
    let in_html = |path: &SourcePath| (path.stem() == "index").then_some((0, usize::MAX));
    let mut ranked: Vec<_> = paths
        .filter_map(|path| Some((path.index_rank().or(in_html(path))?, path)))
        .collect();
    ranked.sort();
    let pages = ranked.into_iter().rev().map(|(_, path)| (path.parent(), path));
    // The list of courses is generated, so a README beside the courses is a page of its own.
    pages.filter(|(folder, _)| folder.as_str() != COURSES).collect()
}

fn front_page<'a>(
    project: &Project,
    pages: &HashMap<SourcePath, &'a SourcePath>,
    contents: &'a Contents,
) -> Option<&'a SourcePath> {
    let named = project
        .front_page
        .iter()
        .flat_map(|path| path.with_note_extensions().chain([path.clone()]));
    let published = named
        .filter_map(|path| contents.selection.get(&path))
        .find(|source| source.path.is_note());
    let front = published
        .map(|source| &source.path)
        .or_else(|| pages.get(&project.root).copied())?;
    Some(front).filter(|front| front.course_folder() == project.file.course_folder())
}

fn repeats(contents: &Contents) -> HashMap<&SourcePath, &SourcePath> {
    let mut paths: HashMap<(&str, &SourcePath), Vec<&Source>> = HashMap::default();
    for link in contents
        .selection
        .published()
        .filter(|source| source.real != source.path)
    {
        let Some(course) = link.path.course_folder() else { continue };
        let target = || {
            contents
                .selection
                .get(&link.real)
                .filter(|target| target.path.course_folder() == Some(course))
        };
        paths
            .entry((course, &link.real))
            .or_insert_with(|| Vec::from_iter(target()))
            .push(link);
    }
    let is_in_root = |path: &SourcePath| {
        contents
            .projects
            .of(path)
            .is_some_and(|it| it.generator.is_some() && path.below(it.root.as_str()).is_some())
    };
    let dependants = LazyCell::new(|| Dependants::new(contents));
    let mut repeats = HashMap::default();
    for all in paths.into_values() {
        // The generator's own path is the one that its links are written for.
        let kept = &all
            .iter()
            .find(|source| is_in_root(&source.path))
            .unwrap_or(&all[0])
            .path;
        let others = all
            .iter()
            .filter(|source| source.path != *kept && !dependants.need(&source.path));
        repeats.extend(others.map(|source| (&source.path, kept)));
    }
    repeats
}

/// The folders whose own files need what is linked beside them to stay there.
struct Dependants {
    /// A program needs its header and its Makefile.
    programs: HashSet<SourcePath>,
    /// A deck in HTML needs its pictures and scripts, which may lie further down.
    web_pages: HashSet<SourcePath>,
}

impl Dependants {
    fn new(contents: &Contents) -> Self {
        let own = || {
            contents
                .selection
                .published()
                .filter(|source| source.path == source.real)
                .map(|source| &source.path)
        };
        Self {
            programs: own()
                .filter(|path| contents.programs.contains_key(*path))
                .map(SourcePath::parent)
                .collect(),
            web_pages: own()
                .filter(|path| path.is_web_page())
                .map(SourcePath::parent)
                .collect(),
        }
    }

    fn need(&self, link: &SourcePath) -> bool {
        let mut folders = link.ancestors().take_while(|folder| folder.len() > COURSES.len());
        let is_needed = self.programs.contains(&link.parent())
            || folders.any(|folder| self.web_pages.contains(folder));
        is_needed && !link.is_note() && !link.is_deck()
    }
}
