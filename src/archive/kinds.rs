//! Tells lessons and slides from the files that only accompany them.

use super::{Holdings, material::MaterialKind};
use crate::{base::path::SourcePath, notes::Note};

pub fn kind_of(path: &SourcePath, holdings: Holdings<'_>) -> MaterialKind {
    let may_teach = path.course_folder().is_some() && !path.is_paperwork();
    if let Some(note) = holdings.library.note(path) {
        if may_teach && !is_blank(note) { MaterialKind::Lesson } else { MaterialKind::Page }
    } else if holdings.programs.contains_key(path) {
        MaterialKind::Source
    } else if may_teach && path.is_deck() && !is_asset(path) && !holdings.decks.is_figure(path) {
        MaterialKind::Slides
    } else {
        MaterialKind::File
    }
}

/// A file of nothing but link definitions or comments has nothing to read.
fn is_blank(note: &Note) -> bool {
    note.title().is_none() && note.document.html.as_str().trim().is_empty() && note.file.text.contains(['[', '<'])
}

/// What lies among a site's pictures, templates and static files is no lesson.
fn is_asset(path: &SourcePath) -> bool {
    const FOLDERS: &str = "img imgs image images fig figs figure figures logos theme themes templates overrides \
        partials layouts includes static css js lib vendor plugin plugins";
    let within_course = path.within_course().unwrap_or_default();
    let mut folders = within_course.rsplit('/').skip(1).map(|name| name.trim_start_matches('_').to_lowercase());
    folders.any(|name| FOLDERS.split(' ').any(|known| known == name))
}
