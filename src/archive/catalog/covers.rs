//! The pictures that stand for courses and people.

use super::{Archive, CourseId, FileTree, MaterialId};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::Located,
        html,
        path::CONTENT,
    },
    files::sources::LocalLink,
    formats::decks::Medium,
};

/// A first page with more text is a cheat sheet or a poster.
const MAX_TITLE_SLIDE_BYTES: usize = 800;

#[derive(Clone)]
pub enum Image {
    File(MaterialId),
    /// An address on another site.
    Outside(String),
    /// The title slide of this deck.
    Slide(MaterialId),
}

impl Image {
    /// What an `image` setting names. In `NAME.yaml`, its path starts from the course's folder, or
    /// else from the folder of that file.
    pub(super) fn named(
        Located { text, span }: &Located,
        tree: &FileTree,
    ) -> Result<Self, Diagnostic> {
        if matches!(html::scheme(text).as_deref(), Some("http" | "https")) {
            return Ok(Self::Outside(text.clone()));
        }
        let (link, file) = (LocalLink::parse(text), &span.file.path);
        let in_course = file
            .is_course_settings()
            .then(|| file.without_extension().child("index.md"));
        let starts = Vec::from_iter(in_course.iter().chain([file]));
        let mut paths = starts.iter().flat_map(|from| link.readings(from).flatten());
        let found = paths.find_map(|path| tree.at(path.as_str()).filter(|_| path.is_picture()));
        found.map(Self::File).ok_or_else(|| {
            let message = format!("`{text}` is no picture that is published");
            let hint =
                format!("put a PNG, JPEG, WebP or SVG file below `{CONTENT}/`, and give its path");
            Diagnostic::warning(Problem::DeadLink, message)
                .at(span.clone())
                .hint(hint)
        })
    }
}

/// For each course its `image`, else its first deck, else the slides of one of its runs.
pub fn find(archive: &Archive, diagnostics: &mut Vec<Diagnostic>) -> Vec<Option<Image>> {
    let mut covers = Vec::new();
    for (id, course) in archive.courses() {
        let setting = course.front.page.image.as_ref();
        let image = setting.and_then(|setting| match Image::named(setting, &archive.material) {
            Ok(image) => Some(image),
            // The `image` of a README may be meant for another generator.
            Err(_) if !setting.span.file.path.is_course_settings() => None,
            Err(fault) => {
                diagnostics.push(fault);
                None
            }
        });
        covers.push(image.or_else(|| first_deck(id, archive).map(Image::Slide)));
    }
    for (id, material) in archive
        .material
        .iter()
        .filter(|(id, _)| has_title_slide(*id, archive))
    {
        let runs = material.deck.iter().flat_map(|deck| &deck.records);
        for course in runs.flat_map(|run| archive.courses_of(*run)) {
            covers[course.0].get_or_insert(Image::Slide(id));
        }
    }
    covers
}

fn first_deck(course: CourseId, archive: &Archive) -> Option<MaterialId> {
    let folder = archive.present_folder(&archive[course])?;
    let lessons = archive.present_entries(folder).filter_map(|entry| entry.target);
    let mut forms = lessons.flat_map(|id| archive.pairs.decks_of(id).iter().copied().chain([id]));
    forms.find(|id| has_title_slide(*id, archive))
}

fn has_title_slide(id: MaterialId, archive: &Archive) -> bool {
    let deck = archive[id].read_deck().filter(|deck| deck.medium == Medium::Slides);
    deck.and_then(|deck| deck.slides.first()).is_some_and(|first| {
        first.page().is_some()
            && first.texts().map(str::len).sum::<usize>() <= MAX_TITLE_SLIDE_BYTES
    })
}
