//! Every published file and folder, as one tree.

use std::{
    ops::{Index, IndexMut},
    sync::{Arc, OnceLock},
};

use foldhash::HashMap;

use super::{CourseId, EditionId};
use crate::{
    base::{
        path::{CONTENT, SourcePath},
        titles,
    },
    contents::{Code, Contents},
    notes::Note,
    sources::Sources,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its index or README, if it has one, is its note.
    Folder,
    Lesson,
    /// A note that is no lesson: a free page, a licence.
    Page,
    /// A PDF or a deck, published as it is, and listed among the lessons.
    Slides,
    /// Code, published as it is and with a page.
    Source,
    /// Any other file, published as it is.
    File,
}

pub struct Material {
    pub path: SourcePath,
    pub kind: Kind,
    pub title: String,
    pub note: Option<Arc<Note>>,
    /// A source file's text, unless it is offered as a download only.
    pub code: Option<Arc<Code>>,
    pub course: Option<CourseId>,
    pub parent: Option<MaterialId>,
    /// All that a folder holds but its own note, in order.
    pub children: Vec<MaterialId>,

    /// A folder's list of lessons: notes, slides, and folders that hold any. A folder's only note stands for it.
    pub outline: Vec<MaterialId>,
    /// The folder whose outline holds this.
    pub listed_under: Option<MaterialId>,
    /// Its place in that outline.
    pub position: usize,
    pub previous: Option<MaterialId>,
    pub next: Option<MaterialId>,
    /// The same note in another form: the notebook beside a Markdown file, and the other way round.
    pub twin: Option<MaterialId>,

    /// For a solution, the file that sets its task.
    pub task: Option<MaterialId>,
    pub solution: Option<MaterialId>,

    /// The edition that this is, or lies in.
    pub edition: Option<EditionId>,
    /// Its newest version in a later edition.
    pub newest: Option<MaterialId>,
}

/// A folder comes before all that it holds.
#[derive(Default)]
pub struct Tree {
    all: Vec<Material>,
    by_path: HashMap<SourcePath, MaterialId>,
    /// By file name in lower case. Only a dead link needs it.
    by_name: OnceLock<HashMap<String, Vec<(SourcePath, MaterialId)>>>,
}

impl Tree {
    /// The `content` folder, whose note is the home page's text.
    pub const ROOT: MaterialId = MaterialId(0);

    pub(super) fn new(sources: &Sources, contents: &Contents) -> Self {
        let mut tree = Self::default();
        tree.add(SourcePath::new(CONTENT), Kind::Folder, None);
        for path in sources.publishable().map(|entry| &entry.path) {
            let note = contents.notes.get(path);
            // A note that could not be read must not be copied as it is.
            if path.is_note() && note.is_none() {
                continue;
            }
            let parent = path.below(CONTENT).map(|_| tree.folder(path.parent()));
            let id = match parent {
                Some(folder) if is_folder_page(path, contents) => folder,
                _ => tree.add(path.clone(), kind_of(path, contents), parent),
            };
            tree.by_path.insert(path.clone(), id);
            let material = &mut tree[id];
            material.code = contents.code.get(path).cloned().flatten();
            material.note = note.cloned();
            if let Some(title) = note.and_then(|note| note.title()) {
                title.clone_into(&mut material.title);
            }
        }
        tree
    }

    /// The material at a path. A folder's note gives the folder.
    pub fn at(&self, path: &str) -> Option<MaterialId> {
        self.by_path.get(path).copied()
    }

    /// The paths whose last part is `name` in any letter case, in order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &(SourcePath, MaterialId)> + use<'_> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<_>> = HashMap::default();
            self.by_path.iter().for_each(|(path, id)| {
                by_name.entry(path.name().to_lowercase()).or_default().push((path.clone(), *id))
            });
            by_name.values_mut().for_each(|paths| paths.sort());
            by_name
        });
        by_name.get(&name.to_lowercase()).into_iter().flatten()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = MaterialId> + use<> {
        (0..self.all.len()).map(MaterialId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.ids().zip(&self.all)
    }

    /// The folders above, the nearest first.
    pub fn ancestors(&self, id: MaterialId) -> impl Iterator<Item = MaterialId> {
        std::iter::successors(self[id].parent, |id| self[*id].parent)
    }

    /// All that a folder's outline leads to, in reading order.
    pub fn contents_of(&self, folder: MaterialId) -> impl Iterator<Item = MaterialId> {
        let mut waiting: Vec<MaterialId> = self[folder].outline.iter().rev().copied().collect();
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(self[next].outline.iter().rev());
            Some(next)
        })
    }

    fn folder(&mut self, path: SourcePath) -> MaterialId {
        self.at(path.as_str()).unwrap_or_else(|| {
            let parent = self.folder(path.parent());
            self.add(path, Kind::Folder, Some(parent))
        })
    }

    fn add(&mut self, path: SourcePath, kind: Kind, parent: Option<MaterialId>) -> MaterialId {
        let id = MaterialId(self.all.len());
        let title = match kind {
            Kind::Folder => titles::from_name(path.name()),
            Kind::Lesson | Kind::Page | Kind::Slides => titles::from_name(path.stem()),
            Kind::Source | Kind::File => path.name().to_owned(),
        };
        if let Some(parent) = parent {
            self[parent].children.push(id);
        }
        self.by_path.insert(path.clone(), id);
        let (note, code, course, children, outline, listed_under, position) = Default::default();
        let (previous, next, twin, task, solution, edition, newest) = Default::default();
        self.all.push(Material {
            path,
            kind,
            title,
            note,
            code,
            course,
            parent,
            children,
            outline,
            listed_under,
            position,
            previous,
            next,
            twin,
            task,
            solution,
            edition,
            newest,
        });
        id
    }
}

impl Material {
    /// Whether this has text of its own that a learner reads as part of a course.
    pub fn is_lesson(&self) -> bool {
        self.listed_under.is_some() && (self.note.is_some() || self.kind == Kind::Source)
    }
}

/// The list of courses is generated, so a README beside the courses is a page of its own.
fn is_folder_page(path: &SourcePath, contents: &Contents) -> bool {
    let folder = path.parent();
    folder.as_str() != crate::base::path::COURSES && contents.indexes.get(&folder) == Some(path)
}

fn kind_of(path: &SourcePath, contents: &Contents) -> Kind {
    let in_course = path.course_folder().is_some();
    if path.is_note() {
        // A file of nothing but link definitions or comments has nothing to read.
        let is_blank = |note: &Arc<Note>| {
            note.title().is_none()
                && note.document.html.as_str().trim().is_empty()
                && note.file.text.contains(['[', '<'])
        };
        if in_course && !is_paperwork(path) && !contents.notes.get(path).is_some_and(is_blank) {
            Kind::Lesson
        } else {
            Kind::Page
        }
    } else if contents.code.contains_key(path) {
        Kind::Source
    } else if in_course
        && path.has_extension(&["pdf", "pptx", "ppt", "odp", "html", "htm"])
        && !is_paperwork(path)
        && !is_asset(path)
    {
        Kind::Slides
    } else {
        Kind::File
    }
}

pub(super) fn is_paperwork(path: &SourcePath) -> bool {
    let stem = path.stem().to_uppercase().replace('-', "_");
    let always = ["LICENSE", "LICENCE", "COPYING", "CONTRIBUTING", "CODE_OF_CONDUCT", "CHANGELOG"];
    // In lower case these may well be the subject of a lesson.
    let in_capitals = ["SECURITY", "AUTHORS", "CITATION", "NOTICE", "CONTRIBUTORS", "SUPPORT", "GOVERNANCE"];
    let is_variant = |name: &str| {
        stem.strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || (rest.starts_with(['_', '.']) && path.stem().starts_with(name)))
    };
    always.into_iter().any(is_variant)
        || in_capitals.contains(&path.stem())
        || path.as_str().split('/').any(|folder| ["LICENSES", "_includes", "_layouts"].contains(&folder))
}

/// A PDF among the pictures is a figure, and HTML among the templates is no deck.
fn is_asset(path: &SourcePath) -> bool {
    const FOLDERS: &str = "img imgs image images fig figs figure figures logos theme themes templates overrides \
        partials layouts includes static css js lib vendor plugin plugins";
    let within_course = path.course_folder().and_then(|course| path.below(course)).unwrap_or_default();
    let mut folders = within_course.rsplit('/').skip(1).map(|name| name.trim_start_matches('_').to_lowercase());
    folders.any(|name| FOLDERS.split(' ').any(|known| known == name))
}

impl Index<MaterialId> for Tree {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.all[id.0]
    }
}

impl IndexMut<MaterialId> for Tree {
    fn index_mut(&mut self, id: MaterialId) -> &mut Material {
        &mut self.all[id.0]
    }
}
