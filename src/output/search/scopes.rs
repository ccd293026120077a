//! The courses and editions that a search can be narrowed to.

use std::{cmp::Reverse, collections::BTreeMap, iter};

use serde::Serialize;

use super::encoding::push_json_line;
use crate::{
    archive::{
        book::Book,
        catalog::{Archive, CourseId, EditionId, EditionKind, MaterialId},
    },
    base::path::COURSES,
};

#[derive(Serialize)]
struct CourseScope<'a> {
    name: &'a str,
    title: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    editions: Vec<EditionScope<'a>>,
}

#[derive(Serialize)]
struct EditionScope<'a> {
    name: String,
    title: &'a str,
    /// Of its front page. The addresses of all its pages start with this.
    url: String,
}

/// A JSON line for each course, with its editions from the newest. A course that is known only
/// from its records has too little to search.
pub fn list(book: &Book) -> Vec<u8> {
    let mut editions = editions_by_course(book);
    let mut file = Vec::new();
    for (index, course) in book.archive.courses.iter().enumerate() {
        if course.folders().next().is_some() {
            let editions = editions.remove(&CourseId(index)).unwrap_or_default();
            let scope = CourseScope { name: &course.name, title: &course.title.value, editions };
            push_json_line(&mut file, &scope);
        }
    }
    file
}

/// The term that all pages of a course or an edition have, and no text does.
pub fn term(scope_name: &str) -> String {
    format!("@{}", scope_name.replace(char::is_whitespace, "%20"))
}

/// The edition's folder below `courses/`. The final `/` tells today's edition from the course,
/// which spans all its editions.
pub fn name_of(edition: EditionId, archive: &Archive) -> String {
    let folder = &archive[archive[edition].folder].path;
    format!("{}/", folder.below(COURSES).unwrap_or_default())
}

/// What a reader knows an edition by: the part after the `@`, or else its folder's name.
pub fn title_of(edition: EditionId, archive: &Archive) -> &str {
    match &archive[edition].kind {
        EditionKind::Named(name) => name,
        EditionKind::Current | EditionKind::Dated { .. } => {
            archive[archive[edition].folder].path.name()
        }
    }
}

/// The editions that some material is or lies in, the outermost first: a dated folder may lie in
/// a named edition.
pub fn editions_around(id: MaterialId, archive: &Archive) -> Vec<EditionId> {
    let folders = iter::once(id).chain(archive.material.ancestors(id));
    let mut editions: Vec<EditionId> = folders.filter_map(|id| archive.edition_at(id)).collect();
    editions.reverse();
    editions
}

fn editions_by_course(book: &Book) -> BTreeMap<CourseId, Vec<EditionScope<'_>>> {
    let archive = &book.archive;
    let mut offered: Vec<EditionId> =
        archive.editions.ids().filter(|id| is_offered(*id, archive)).collect();
    offered.sort_by_key(|id| {
        Reverse((archive[*id].kind == EditionKind::Current, archive[*id].date(), *id))
    });
    let mut by_course: BTreeMap<CourseId, Vec<EditionScope<'_>>> = BTreeMap::new();
    for id in offered {
        let folder = archive[id].folder;
        if let (Some(course), Some(address)) =
            (archive.course_of(folder), book.routes.shown_at(folder))
        {
            by_course.entry(course).or_default().push(EditionScope {
                name: name_of(id, archive),
                title: title_of(id, archive),
                url: address.href(),
            });
        }
    }
    by_course
}

/// A dated folder needs lessons. It is not offered if it is a whole course, which is offered
/// already, or lies in a named edition, where it would repeat one of the course's own folder.
fn is_offered(id: EditionId, archive: &Archive) -> bool {
    let edition = &archive[id];
    let is_archived = archive[edition.folder].path.in_current_version().is_some();
    !edition.is_dated_folder()
        || (edition.has_lessons && !archive.is_course_folder(edition.folder) && !is_archived)
}
