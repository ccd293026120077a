//! The pages of lessons, folders and source files.

use super::{
    View, Viewer,
    bundle::BundleView,
    credit::{CourseCitation, LicenseView},
    editions::{EditionView, VersionView},
    files::{Beside, File},
    lessons::ListedLesson,
    links::{LinkView, MentionView},
    note::{NoteView, RetiredView},
    sidebar::Sidebar,
};
use crate::{
    archive::{
        catalog::{MaterialId, MaterialKind},
        routes::Target,
    },
    base::{html::Html, path::PATHS},
};

views! {
    /// Where a page stands in its course.
    pub struct PlaceView<'a> {
        sidebar: Option<Sidebar<'a>>,
        breadcrumbs: Vec<LinkView<'a>>,
        previous: Option<LinkView<'a>>,
        next: Option<LinkView<'a>>,
        /// If it is old, its newest version, titled with that one's edition.
        newest: Option<LinkView<'a>>,
        versions: Vec<VersionView<'a>>,
        /// The page of what has changed since the edition before.
        changes: Option<String>,
        is_draft: bool,
        /// Whether it is a lesson, which a reader can be said to have read.
        is_lesson: bool,
        /// The course that replaces its own.
        successor: Option<LinkView<'a>>,
        licenses: Vec<LicenseView>,
    }

    struct LessonPage<'a> {
        place: PlaceView<'a>,
        note: Option<NoteView<'a>>,
        beside: Beside<'a>,
    }

    struct FolderPage<'a> {
        place: PlaceView<'a>,
        note: Option<NoteView<'a>>,
        lessons: Vec<ListedLesson<'a>>,
        /// Outside the courses, its notes are free pages.
        pages: Vec<LinkView<'a>>,
        files: Vec<File<'a>>,
        edition: Option<EditionView<'a>>,
        bundle: Option<BundleView>,
        /// Only a named edition has these two.
        start: Option<LinkView<'a>>,
        citation: Option<CourseCitation>,
    }

    struct SourcePage<'a> {
        place: PlaceView<'a>,
        download: Option<String>,
        /// `None` for a file that is offered as a download only.
        code: Option<CodeView<'a>>,
        used_by: Vec<MentionView<'a>>,
        task: Option<LinkView<'a>>,
        solution: Option<LinkView<'a>>,
        /// What the solution changes in the task, on the pages of both.
        diff: Option<&'a Html>,
    }

    struct CodeView<'a> {
        html: &'a Html,
        language: &'static str,
        lines: usize,
        retired: Vec<RetiredView>,
        api: Vec<LinkView<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn material(self, id: MaterialId) -> View {
        let (archive, material) = (&self.book.archive, &self.book.archive[id]);
        let (title, place) = (archive.title_of(id), self.place(id));
        let view = match material.kind {
            _ if let Some(deck) = &material.deck => {
                View::new("deck.html", title, self.deck_page(id, deck, place))
            }
            _ if let Some(transcript) = &material.transcript => {
                self.transcript(id, transcript, place)
            }
            _ if let Some(path) = archive.path_at(id) => self.path(path, place),
            _ if material.path.as_str() == PATHS && !archive.paths.is_empty() => self.paths(id),
            MaterialKind::Folder => View::new("folder.html", title, self.folder(id, place)),
            MaterialKind::Source => View::new("source.html", title, self.source(id, place)),
            _ => View::new(
                "lesson.html",
                title,
                LessonPage { place, note: self.note(id), beside: self.beside(id) },
            ),
        };
        let view = view.described(material.summary());
        if archive.course_of(id).is_some() { view.below("courses") } else { view }
    }

    fn place(self, id: MaterialId) -> PlaceView<'a> {
        let archive = &self.book.archive;
        // Of a lesson in several forms, only one is in the outline.
        let listed = archive
            .pairs
            .twin(id)
            .or(archive.pairs.lesson_of(id))
            .filter(|_| archive.outline.entry_of(id).is_none())
            .unwrap_or(id);
        PlaceView {
            sidebar: self.sidebar(id),
            breadcrumbs: self.breadcrumbs(id),
            previous: archive.outline.previous(listed).and_then(|id| self.lesson_link(id)),
            next: archive.outline.next(listed).and_then(|id| self.lesson_link(id)),
            newest: self.newest(listed),
            versions: self.versions(listed),
            changes: self.changes_href(listed),
            is_draft: self.is_draft(id),
            is_lesson: archive.outline.is_lesson(id),
            successor: archive.course_of(id).and_then(|course| self.successor(course)),
            licenses: self.licenses(&self.book.licenses_of(id)),
        }
    }

    fn folder(self, id: MaterialId, place: PlaceView<'a>) -> FolderPage<'a> {
        let (lessons, files) = (self.lessons(id), self.files(id));
        let pages = if self.book.archive.course_of(id).is_none() {
            self.free_pages(id).collect()
        } else {
            Vec::new()
        };
        let named_edition = Some(id).filter(|_| self.book.archive[id].path.as_edition().is_some());
        FolderPage {
            start: named_edition.and_then(|folder| self.start(folder)),
            citation: named_edition.and_then(|folder| self.edition_citation(folder)),
            place,
            note: self.note(id),
            lessons,
            pages,
            files,
            edition: self.edition(id),
            bundle: self.bundle(id),
        }
    }

    fn source(self, id: MaterialId, place: PlaceView<'a>) -> SourcePage<'a> {
        let archive = &self.book.archive;
        let (source, tree) = (&archive[id], &archive.material);
        let (task, solution) = (archive.pairs.task(id, tree), archive.pairs.solution(id, tree));
        let code = source.code.as_ref().map(|code| CodeView {
            html: &code.listing.html,
            language: code.language.name(),
            lines: code.listing.lines,
            retired: code
                .listing
                .usage
                .retired
                .iter()
                .map(|feature| self.retired(feature))
                .collect(),
            api: self.api_links(&code.listing.usage.api),
        });
        SourcePage {
            place,
            download: self.href_to(Target::File(id)),
            code,
            used_by: self.mentions(self.book.linked.used_by(id)),
            task: task.and_then(|task| self.material_link(task)),
            solution: solution.and_then(|solution| self.material_link(solution)),
            diff: task
                .and(Some(id))
                .or(solution)
                .and_then(|solution| archive.pairs.diff(solution, tree)),
        }
    }
}
