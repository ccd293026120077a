//! A whole course on one page.
//!
//! Each lesson is rendered as if for its own address, by `chapter.html`, and is then moved here.

mod moving;

use foldhash::HashMap;
use moving::Relocation;

use super::{
    Pages, View, Viewer, cover::CoverView, credit::LicenseView, links::LinkView, note::NoteView,
    slide::SlideView,
};
use crate::{
    archive::{
        book::Book,
        catalog::{CourseId, Entry, MaterialId},
        routes::Page,
    },
    base::{address::Address, diagnostic::Diagnostic, html::Html},
};

/// Browsers cannot print much more, and GitHub refuses a file of 100 MiB. Lessons past this are
/// only linked.
const MAX_BYTES: usize = 32 << 20;

views! {
    struct PrintPage<'a> {
        course: LinkView<'a>,
        cover: CoverView,
        authors: Vec<LinkView<'a>>,
        provider: Option<&'a str>,
        licenses: Vec<LicenseView>,
        successor: Option<LinkView<'a>>,
        /// The course's own note.
        opening: Option<Html>,
        chapters: Vec<Chapter<'a>>,
    }

    struct Chapter<'a> {
        id: String,
        title: &'a str,
        depth: usize,
        is_exercise: bool,
        /// Its own page.
        href: Option<String>,
        /// `None` for a part, an author's own web page, and a lesson past the limit.
        html: Option<Html>,
        is_left_out: bool,
    }

    struct ChapterText<'a> {
        note: Option<NoteView<'a>>,
        slides: Vec<SlideView<'a>>,
        code: Option<&'a Html>,
        /// Empty if they are the course's.
        licenses: Vec<LicenseView>,
    }
}

impl Pages {
    pub(super) fn print(&self, viewer: Viewer<'_>, id: CourseId) -> Result<View, Diagnostic> {
        let (book, archive) = (viewer.book, &viewer.book.archive);
        let (course, folder) = (&archive[id], archive.present_folder(&archive[id]));
        let entries = folder.map(|folder| printed_entries(folder, book)).unwrap_or_default();
        let mut ids: HashMap<&Address, String> = HashMap::default();
        let targets = [folder].into_iter().chain(entries.iter().map(|entry| entry.target));
        for (number, target) in targets.enumerate() {
            let page = target.and_then(|target| book.routes.page_of(target));
            ids.extend(page.map(|page| (book.routes.of(page), id_of(number))));
        }
        let opening = folder.map(|folder| self.chapter_html(viewer, id, folder, &ids));
        let (mut chapters, mut bytes) = (Vec::new(), 0);
        for (index, entry) in entries.into_iter().enumerate() {
            let is_file = entry.target.is_some_and(|it| book.routes.page_of(it).is_none());
            let is_left_out = is_file || (entry.is_lesson && bytes > MAX_BYTES);
            let shown = entry.target.filter(|_| !is_left_out);
            let html = shown.map(|target| self.chapter_html(viewer, id, target, &ids));
            let html = html.transpose()?.flatten();
            bytes += html.as_ref().map_or(0, |html| html.as_str().len());
            chapters.push(Chapter {
                id: id_of(index + 1),
                title: &entry.label,
                depth: entry
                    .parent
                    .map_or(0, |parent| archive.outline.trail(parent).count() - 1),
                is_exercise: entry.is_exercise(),
                href: entry.target.and_then(|target| viewer.material_href(target)),
                html,
                is_left_out,
            });
        }
        let page = PrintPage {
            course: viewer.course_link(id),
            cover: viewer.course_cover(id),
            authors: viewer.person_links(&course.credit.authors),
            provider: course.front.course.provider.as_deref(),
            licenses: viewer.licenses(&book.licenses_in(id)),
            successor: viewer.successor(id),
            opening: opening.transpose()?.flatten(),
            chapters,
        };
        Ok(View::new("print.html", &course.title.value, page).below("courses"))
    }

    /// `None` for material that has no text. `ids` has the id here of each page that is here.
    fn chapter_html(
        &self,
        printer: Viewer<'_>,
        course: CourseId,
        id: MaterialId,
        ids: &HashMap<&Address, String>,
    ) -> Result<Option<Html>, Diagnostic> {
        let (book, material) = (printer.book, &printer.book.archive[id]);
        let Some(from) = book.routes.shown_at(id) else { return Ok(None) };
        if !material.may_have_page() && material.code.is_none() {
            return Ok(None);
        }
        let text = Viewer { here: from, ..printer }.chapter_text(course, id);
        let mut context = self.context(book, Some(course), from.to_root());
        context.insert_value("page", text.into());
        let html = self.theme.render_part("chapter.html", &context)?;
        Ok(Some(Relocation { from, to: printer.here, ids }.apply(html.as_str())))
    }
}

impl<'a> Viewer<'a> {
    fn chapter_text(self, course: CourseId, id: MaterialId) -> ChapterText<'a> {
        let (book, material) = (self.book, &self.book.archive[id]);
        let is_front = book.routes.page_of(id) == Some(Page::Course(course));
        let slides = material.read_deck().map_or(&[][..], |deck| &deck.slides);
        let of_course = book.archive.present_folder(&book.archive[course]);
        let licenses = Some(book.licenses_of(id))
            .filter(|own| of_course.is_none_or(|folder| book.licenses_of(folder) != *own));
        ChapterText {
            note: if is_front { self.front_note(id) } else { self.note(id) },
            slides: slides.iter().map(|slide| self.slide(id, slide, None)).collect(),
            code: material.code.as_ref().map(|code| &code.listing.html),
            licenses: self.licenses(&licenses.unwrap_or_default()),
        }
    }
}

/// Less the parts whose lessons all belong to older editions.
fn printed_entries(folder: MaterialId, book: &Book) -> Vec<&Entry> {
    let outline = &book.archive.outline;
    let mut entries = Vec::from_iter(book.archive.present_entries(folder));
    let mut depth_of_next = 0;
    entries.reverse();
    entries.retain(|entry| {
        let depth = entry.parent.map_or(0, |parent| outline.trail(parent).count());
        let is_kept = entry.target.is_some() || depth_of_next > depth;
        if is_kept {
            depth_of_next = depth;
        }
        is_kept
    });
    entries.reverse();
    entries
}

/// The course's own note has the number 0.
fn id_of(number: usize) -> String {
    format!("p{number}")
}
