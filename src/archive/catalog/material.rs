//! A published file or folder, and what it is to a learner.

use std::sync::Arc;

use crate::{
    base::{path::SourcePath, titles},
    courses::{
        contents::{Code, Contents, DeckFile},
        notes::Note,
    },
    files::sources::Source,
    formats::decks::title_from_path,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialKind {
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

/// What the files alone say. Its place in a course is the outline's to tell.
pub struct Material {
    pub path: SourcePath,
    /// Where it is once symbolic links are followed.
    pub real: SourcePath,
    pub kind: MaterialKind,
    pub note: Option<Arc<Note>>,
    /// A source file's text, unless it is offered as a download only.
    pub code: Option<Arc<Code>>,
    /// A PDF or PowerPoint file that has a page.
    pub deck: Option<Arc<DeckFile>>,
    pub parent: Option<MaterialId>,
    /// All that a folder holds but its own note, in order.
    pub children: Vec<MaterialId>,
    /// Its own title, or else one that is made from its name.
    pub(super) title: String,
}

impl Material {
    pub(super) fn of_folder(path: SourcePath) -> Self {
        let (note, code, deck, parent, children) = Default::default();
        let title = titles::from_name(path.name());
        Self {
            real: path.clone(),
            path,
            kind: MaterialKind::Folder,
            note,
            code,
            deck,
            parent,
            children,
            title,
        }
    }

    pub(super) fn of_file(
        Source { path, real, .. }: &Source,
        kind: MaterialKind,
        contents: &Contents,
    ) -> Self {
        let mut file = Self {
            path: path.clone(),
            real: real.clone(),
            kind,
            note: contents.library.note(path).cloned(),
            code: contents.programs.get(path).cloned().flatten(),
            deck: contents.decks.get(path).cloned(),
            parent: None,
            children: Vec::new(),
            title: String::new(),
        };
        file.title = match file.own_title() {
            Some(title) => title.to_owned(),
            None if file.deck.is_some() => title_from_path(path),
            None if matches!(kind, MaterialKind::Source | MaterialKind::File) => {
                path.name().to_owned()
            }
            None => titles::from_name(path.stem()),
        };
        file
    }

    pub fn is_folder(&self) -> bool {
        self.kind == MaterialKind::Folder
    }

    /// The title that its note or deck gives itself.
    pub fn own_title(&self) -> Option<&str> {
        self.note
            .as_ref()
            .and_then(|note| note.title())
            .or_else(|| self.deck.as_ref()?.title.as_deref())
    }

    /// Whether it is of a kind that an outline lists.
    pub fn may_teach(&self) -> bool {
        matches!(self.kind, MaterialKind::Folder | MaterialKind::Lesson | MaterialKind::Slides)
    }

    /// Its name, less a file's extension.
    pub fn stem(&self) -> &str {
        if self.is_folder() { self.path.name() } else { self.path.stem() }
    }
}
