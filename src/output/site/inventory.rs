//! What commands need to know of a site's courses and addresses, with no page rendered.

use std::collections::BTreeMap;

use crate::{
    archive::{
        book::Book,
        catalog::MaterialId,
        routes::{Page, Target},
    },
    base::{
        date::Date,
        path::{COURSES, SourcePath},
    },
};

/// A site that may have errors.
pub struct Inventory(Book);

/// What stands at an address.
#[derive(Clone, Debug)]
pub struct PageFacts {
    pub kind: PageKind,
    /// The file or folder that it shows or leads to.
    pub source: SourcePath,
    /// Unless it is made from a file's name.
    pub title: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Lesson,
    /// A lesson that only `--drafts` shows.
    Draft,
    /// A folder, a source file, or a note or deck that is no lesson.
    Page,
    Redirect,
}

/// A course's or an edition's folder, in short.
pub struct CourseFacts {
    pub title: String,
    pub generator: Option<&'static str>,
    pub lessons: usize,
    pub decks: usize,
    pub source_files: usize,
    pub licenses: Vec<String>,
    /// That of an edition.
    pub date: Option<Date>,
}

impl Inventory {
    pub(crate) fn new(book: Book) -> Self {
        Self(book)
    }

    /// The pages and redirects of all material, by their addresses.
    pub fn addresses(&self) -> BTreeMap<String, PageFacts> {
        addresses(&self.0)
    }

    pub fn publishes(&self, file: &SourcePath) -> bool {
        self.0.contents.selection.get(file).is_some()
    }

    /// Whether `exclude` or an override keeps back all or part of a file. It need not exist.
    pub fn is_private_by_pattern(&self, file: &SourcePath) -> bool {
        self.0.contents.selection.rules.is_private_by_pattern(file)
    }

    /// For the folder of this name among the courses, if any of it is published.
    pub fn facts(&self, name: &str) -> Option<CourseFacts> {
        let Book { archive, contents, .. } = &self.0;
        let path = SourcePath::new(COURSES).child(name);
        let folder = archive.material.at(path.as_str())?;
        let course = &archive[archive.course_of(folder)?];
        let all = || archive.material.subtree(folder).map(|id| &archive[id]);
        let generator = contents.projects.at(&path).and_then(|project| project.generator);
        Some(CourseFacts {
            title: course.title.value.clone(),
            generator: generator.map(|generator| generator.name()),
            lessons: archive.outline.lesson_count(folder),
            decks: all().filter(|material| material.deck.is_some()).count(),
            source_files: all().filter(|material| material.code.is_some()).count(),
            licenses: self
                .0
                .licenses_below(folder)
                .iter()
                .map(|it| it.title().to_owned())
                .collect(),
            date: archive.edition_at(folder).and_then(|edition| archive[edition].date()),
        })
    }
}

pub(super) fn addresses(book: &Book) -> BTreeMap<String, PageFacts> {
    let mut pages = BTreeMap::new();
    for (address, target) in book.routes.all() {
        let Some((id, kind)) = material_at(target, book) else { continue };
        let material = &book.archive[id];
        let title = material.own_title().map(str::to_owned);
        pages.insert(
            address.as_str().to_owned(),
            PageFacts { kind, source: material.source().clone(), title },
        );
    }
    pages
}

fn material_at(target: Target, book: &Book) -> Option<(MaterialId, PageKind)> {
    let Book { archive, contents, .. } = book;
    Some(match target {
        Target::Page(Page::Material(id)) if !archive.outline.is_lesson(id) => (id, PageKind::Page),
        Target::Page(Page::Material(id)) => {
            let is_draft = contents.selection.rules.is_marked_as_draft(archive[id].source());
            (id, if is_draft { PageKind::Draft } else { PageKind::Lesson })
        }
        Target::Page(Page::Course(id)) => (archive[id].folder?, PageKind::Page),
        Target::File(id) if archive[id].path.is_web_page() => (id, PageKind::Page),
        Target::Page(Page::Moved(id, _)) => (id, PageKind::Redirect),
        _ => return None,
    })
}
