//! The pages of lessons, folders and source files.

use super::{
    View, Viewer,
    editions::EditionView,
    links::{Link, Mention},
    note::{self, NoteView, RetiredView},
    outline::{Beside, Entry, File, Sidebar},
};
use crate::{
    archive::{Kind, MaterialId},
    base::html::Html,
    code,
    routes::Target,
};

views! {
    /// Where a page stands in its course.
    struct Place<'a> {
        sidebar: Option<Sidebar<'a>>,
        breadcrumbs: Vec<Link<'a>>,
        previous: Option<Link<'a>>,
        next: Option<Link<'a>>,
        /// Its version in the newest edition that has one, titled with that edition's date.
        newest: Option<Link<'a>>,
        is_draft: bool,
    }

    struct LessonPage<'a> {
        place: Place<'a>,
        note: Option<NoteView<'a>>,
        beside: Beside<'a>,
    }

    struct FolderPage<'a> {
        place: Place<'a>,
        note: Option<NoteView<'a>>,
        lessons: Vec<Entry<'a>>,
        /// Outside the courses, its notes are free pages.
        pages: Vec<Link<'a>>,
        files: Vec<File<'a>>,
        edition: Option<EditionView<'a>>,
    }

    struct SourcePage<'a> {
        place: Place<'a>,
        download: Option<String>,
        /// `None` for a file that is offered as a download only.
        code: Option<CodeView<'a>>,
        used_by: Vec<Mention<'a>>,
        task: Option<Link<'a>>,
        solution: Option<Link<'a>>,
        /// What the solution changes in the task, on the pages of both.
        diff: Option<Html>,
    }

    struct CodeView<'a> {
        html: &'a Html,
        language: &'static str,
        lines: usize,
        retired: Vec<RetiredView>,
        api: Vec<Link<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn material(self, id: MaterialId) -> View {
        let material = &self.book.archive[id];
        let (title, place) = (&material.title, self.place(id));
        let view = match material.kind {
            Kind::Folder => View::new("folder.html", title, self.folder(id, place)),
            Kind::Source => View::new("source.html", title, self.source(id, place)),
            _ => View::new("lesson.html", title, LessonPage { place, note: self.note(id), beside: self.beside(id) }),
        };
        let view = view.described(material.note.as_deref().and_then(note::summary));
        if material.course.is_some() { view.below("courses") } else { view }
    }

    fn place(self, id: MaterialId) -> Place<'a> {
        let archive = &self.book.archive;
        let material = &archive[id];
        // Of a lesson in two forms, only one is in the outline.
        let listed = material.twin.filter(|_| material.listed_under.is_none()).map_or(material, |twin| &archive[twin]);
        Place {
            sidebar: self.sidebar(id),
            breadcrumbs: self.breadcrumbs(id),
            previous: listed.previous.and_then(|id| self.material_link(id)),
            next: listed.next.and_then(|id| self.material_link(id)),
            newest: listed.newest.and_then(|id| self.dated_link(id)),
            is_draft: self.is_draft(id),
        }
    }

    fn folder(self, id: MaterialId, place: Place<'a>) -> FolderPage<'a> {
        let (lessons, files) = (self.entries(id), self.files(id));
        let pages = if self.book.archive[id].course.is_none() { self.free_pages(id).collect() } else { Vec::new() };
        FolderPage { place, note: self.note(id), lessons, pages, files, edition: self.edition(id) }
    }

    fn source(self, id: MaterialId, place: Place<'a>) -> SourcePage<'a> {
        let archive = &self.book.archive;
        let source = &archive[id];
        let diff = |task: MaterialId, solution: MaterialId| {
            let (task, solution) = (archive[task].code.as_ref()?, archive[solution].code.as_ref()?);
            code::diff(&task.file, &solution.file, solution.language)
        };
        let code = source.code.as_ref().map(|code| CodeView {
            html: &code.listing.html,
            language: code.language.name(),
            lines: code.listing.lines,
            retired: code.listing.usage.retired.iter().copied().map(RetiredView::of).collect(),
            api: self.api_links(&code.listing.usage.api),
        });
        SourcePage {
            place,
            download: self.book.routes.get(Target::File(id)).map(|file| self.here.link_to(file)),
            code,
            used_by: self.mentions(self.book.linked.used_by(id)),
            task: source.task.and_then(|task| self.material_link(task)),
            solution: source.solution.and_then(|solution| self.material_link(solution)),
            diff: source.task.map_or_else(|| diff(id, source.solution?), |task| diff(task, id)),
        }
    }
}
