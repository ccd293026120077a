//! What the index knows of one page.

use std::{borrow::Cow, mem};

use serde::Serialize;

use super::{
    passages::{IndexedPassage, Passages},
    scopes,
};
use crate::{
    archive::{
        book::Book,
        catalog::{Archive, Course, EditionId, EditionKind, MaterialId},
    },
    base::{address::Address, date::Date},
};

pub struct IndexedPage<'a> {
    pub address: &'a Address,
    pub kind: ResultKind,
    pub title: Cow<'a, str>,
    pub course: Option<&'a Course>,
    pub material: Option<MaterialId>,
    /// The editions that it lies in, the outermost first.
    pub editions: Vec<EditionId>,
    /// What a result calls its edition. The course as it is today has no such name.
    pub edition_title: Option<String>,
    /// Where in its course the page's source lies. Its words find the page too.
    pub folder: &'a str,
    /// The part of `folder` that lies inside the page's edition, and so is the same in all of them.
    pub shown_folder: &'a str,
    pub date: Option<Date>,
    /// The excerpt of a page that has no text above its first heading. Its words do not find the
    /// page.
    pub preview: Cow<'a, str>,
    pub passages: Passages<'a>,
    /// A factor on all its scores. A lesson has 1.
    pub weight: f32,
}

/// What a result says that its page is. The theme has a word for each. Those with the most text
/// come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    Lesson,
    Deck,
    Transcript,
    Page,
    Source,
    Course,
    Record,
    Person,
    Topic,
    Api,
}

impl ResultKind {
    /// Whether such a page may answer a question. The others are found by their names.
    pub fn explains(self) -> bool {
        match self {
            Self::Lesson | Self::Deck | Self::Transcript | Self::Page | Self::Course => true,
            Self::Source | Self::Record | Self::Person | Self::Topic | Self::Api => false,
        }
    }
}

impl<'a> IndexedPage<'a> {
    pub fn new(
        address: &'a Address,
        kind: ResultKind,
        title: impl Into<Cow<'a, str>>,
        weight: f32,
    ) -> Self {
        Self {
            address,
            kind,
            title: title.into(),
            course: None,
            material: None,
            editions: Vec::new(),
            edition_title: None,
            folder: "",
            shown_folder: "",
            date: None,
            preview: "".into(),
            passages: Passages::new(),
            weight,
        }
    }

    pub fn take_passages(&mut self) -> Vec<IndexedPassage<'a>> {
        mem::replace(&mut self.passages, Passages::new()).finish(mem::take(&mut self.preview))
    }

    /// Notes the editions and the folder that the page's material lies in.
    pub fn locate(&mut self, archive: &'a Archive, id: MaterialId) {
        self.material = Some(id);
        self.editions = scopes::editions_around(id, archive);
        let named = self
            .editions
            .iter()
            .filter(|id| archive[**id].kind != EditionKind::Current);
        let titles: Vec<&str> = named.map(|id| scopes::title_of(*id, archive)).collect();
        self.edition_title = (!titles.is_empty()).then(|| titles.join(" · "));

        let path = &archive[id].path;
        self.folder = folder_of(path.within_course());
        self.shown_folder = match archive.editions.of(id) {
            Some(edition) => folder_of(path.below(archive[archive[edition].folder].path.as_str())),
            None => self.folder,
        };
    }

    pub fn add_note(&mut self, book: &'a Book, id: MaterialId) {
        if let Some(body) = book.linked.body(id) {
            self.passages.add_body(body);
            let document = &body.note.document;
            let first_words = || {
                document
                    .sections
                    .iter()
                    .map(|section| section.prose.trim())
                    .find(|prose| !prose.is_empty())
            };
            self.preview = document
                .lead
                .as_deref()
                .or_else(first_words)
                .unwrap_or_default()
                .into();
        }
    }
}

fn folder_of(path: Option<&str>) -> &str {
    path.and_then(|path| path.rsplit_once('/'))
        .map_or("", |(folder, _)| folder)
}
