//! A published file or folder, and what it is to a learner.

use std::sync::Arc;

use crate::{
    base::{
        decision::{Decision, Origin},
        path::SourcePath,
        role::Role,
        titles,
    },
    courses::{
        contents::{Code, Contents, DeckFile},
        notes::{FrontMatter, Note, OVERRIDE, PageSettings, Stated},
    },
    files::sources::Source,
    formats::{
        decks::{Deck, title_from_path},
        transcript::Transcript,
    },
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
    /// The text of a recording's captions.
    pub transcript: Option<Arc<Transcript>>,
    /// What overrides say of it. A note's front matter includes that already.
    pub stated: Option<Arc<Stated>>,
    pub parent: Option<MaterialId>,
    /// All that a folder holds but its own note, in order.
    pub children: Vec<MaterialId>,
    pub(super) title: Decision<String>,
    pub(super) role: Decision<Role>,
}

impl Material {
    pub(super) fn of_folder(path: SourcePath, contents: &Contents) -> Self {
        let stated = contents.library.overrides.of_folder(&path);
        let (note, code, deck, parent, children) = Default::default();
        let title = stated_title(stated.as_deref())
            .unwrap_or(Origin::Guess.decides(titles::from_name(path.name()), "its name"));
        Self {
            real: path.clone(),
            path,
            kind: MaterialKind::Folder,
            note,
            code,
            deck,
            transcript: None,
            stated,
            parent,
            children,
            title,
            role: Origin::Guess.decides(Role::Lesson, "being a folder"),
        }
    }

    pub(super) fn of_file(
        Source { path, real, .. }: &Source,
        role: Decision<Role>,
        contents: &Contents,
    ) -> Self {
        let (note, deck) = (contents.library.note(path), contents.decks.get(path));
        let kind = match (note.is_some(), role.value.teaches()) {
            (true, true) => MaterialKind::Lesson,
            (true, false) => MaterialKind::Page,
            _ if contents.programs.contains_key(path) => MaterialKind::Source,
            (false, true) if path.is_deck() => MaterialKind::Slides,
            _ => MaterialKind::File,
        };
        let name = match kind {
            _ if deck.is_some() => title_from_path(path),
            _ if Transcript::is_captions(path) => titles::from_name(path.stem()),
            MaterialKind::Source | MaterialKind::File => path.name().to_owned(),
            _ => titles::from_name(path.stem()),
        };
        let stated = contents.library.overrides.of_file(path);
        let of_deck = deck.and_then(|deck| deck.title.clone());
        let title = Decision::best([
            stated_title(stated.as_deref()),
            note.and_then(|note| title_of_note(note)),
            of_deck.map(|title| Origin::Authors.decides(title, "its properties or first slide")),
        ]);
        Self {
            path: path.clone(),
            real: real.clone(),
            kind,
            note: note.cloned(),
            code: contents.programs.get(path).cloned().flatten(),
            deck: deck.cloned(),
            transcript: contents.transcripts.get(path).cloned(),
            parent: None,
            children: Vec::new(),
            stated,
            title: title.unwrap_or(Origin::Guess.decides(name, "its name")),
            role,
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == MaterialKind::Folder
    }

    /// Its title, unless that is only made from its name.
    pub fn own_title(&self) -> Option<&str> {
        (self.title.origin > Origin::Guess).then_some(&self.title.value)
    }

    /// Its note's front matter, or else what overrides say of it.
    pub fn front(&self) -> Option<&FrontMatter> {
        self.note
            .as_ref()
            .map(|note| &note.front)
            .or(self.stated.as_ref().map(|stated| &stated.front))
    }

    /// One of its settings, with whose word that is.
    pub fn setting<T>(&self, get: impl Fn(&PageSettings) -> Option<T>) -> Option<Decision<T>> {
        let stated = self.stated.as_ref().and_then(|stated| get(&stated.front.page));
        let own = || Some(Origin::Authors.decides(get(&self.front()?.page)?, "its front matter"));
        stated
            .map(|value| Origin::Curator.decides(value, OVERRIDE))
            .or_else(own)
    }

    pub fn summary(&self) -> Option<&str> {
        match &self.note {
            Some(note) => note.summary(),
            None => self.front()?.page.summary.as_deref(),
        }
    }

    /// Whether the curator has given it a role that belongs in the outline, or one that does not.
    pub(super) fn is_stated_to_teach(&self) -> Option<bool> {
        (self.role.origin == Origin::Curator).then_some(self.role.value.teaches())
    }

    /// The text of a note's or a program's file.
    pub fn text(&self) -> Option<&str> {
        let of_note = self.note.as_ref().map(|note| &note.file);
        of_note
            .or(self.code.as_ref().map(|code| &code.file))
            .map(|file| &*file.text)
    }

    /// The path of the file that its page shows. For a folder, that is its note's.
    pub fn source(&self) -> &SourcePath {
        self.note.as_ref().map_or(&self.path, |note| &note.file.path)
    }

    /// `None` if it is no deck, or one that cannot be read.
    pub fn read_deck(&self) -> Option<&Deck> {
        self.deck.as_ref()?.deck()
    }

    /// Whether it is a note or a deck.
    pub fn may_have_page(&self) -> bool {
        self.note.is_some() || self.deck.is_some()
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

fn stated_title(stated: Option<&Stated>) -> Option<Decision<String>> {
    Some(Origin::Curator.decides(stated?.front.page.title.clone()?, OVERRIDE))
}

fn title_of_note(note: &Note) -> Option<Decision<String>> {
    let source = if note.front.page.title.is_some() { "its front matter" } else { "its heading" };
    Some(Origin::Authors.decides(note.title()?.to_owned(), source))
}
