//! The decisions about one course, folder or file.

use super::{Row, Table, reason, short};
use crate::{
    archive::{
        book::Book,
        catalog::{Archive, MaterialId},
    },
    base::{decision::Decision, name::Name},
    courses::contents::{Coverage, License},
    files::provenance::Provenance,
};

pub fn of(id: MaterialId, book: &Book) -> Table {
    let archive = &book.archive;
    let address = book.routes.shown_at(id).or_else(|| book.routes.download_of(id));
    let is_in_course = archive[id].path.within_course().is_some();
    let rows = [
        address.map(|address| Row::new(["Address", &format!("/{}", address.as_str())])),
        Some(decided("Title", archive.decided_title(id))),
        origin(id, book),
        generator(id, book),
        (is_in_course && !is_bare_folder(id, archive))
            .then(|| decided("Role", archive.role_of(id))),
        place(id, archive),
        Some(license(id, book)),
        credit(id, book),
        archive.decided_date(id).map(|date| decided("Date", &date)),
        versions(id, archive),
    ];
    Table::new(archive[id].path.as_str(), rows.into_iter().flatten().collect())
}

pub fn is_bare_folder(id: MaterialId, archive: &Archive) -> bool {
    archive[id].is_folder() && archive[id].note.is_none()
}

fn decided(name: &str, decision: &Decision<impl ToString>) -> Row {
    Row::new([name, &decision.value.to_string()]).remarking(reason(decision))
}

fn origin(id: MaterialId, book: &Book) -> Option<Row> {
    let Provenance { lock, version } = book.provenance_of(id)?;
    Some(Row::new(["Copied from", &lock.source]).remarking(format!("commit {}", version.commit)))
}

fn generator(id: MaterialId, book: &Book) -> Option<Row> {
    let (path, contents) = (&book.archive[id].path, &book.contents);
    let project = contents.projects.at(path)?;
    let (name, remark) = match project.generator {
        Some(generator) => (generator.name(), format!("from {}", short(&project.file))),
        None if contents.library.is_bare(path) => ("none", "set by you in its settings".into()),
        None => ("none", "it has no project file".into()),
    };
    Some(Row::new(["Generator", name]).remarking(remark))
}

fn place(id: MaterialId, archive: &Archive) -> Option<Row> {
    let outline = &archive.outline;
    let Some(entry) = outline.entry_of(id).map(|entry| &outline[entry]) else {
        return archive[id]
            .may_have_page()
            .then(|| Row::new(["Place", "not in an outline"]));
    };
    let parent = &outline[entry.parent?];
    let (number, total) = (entry.position + 1, parent.children.len());
    let mut place = format!("{number} of {total} in “{}”", parent.label);
    if entry.is_leftover() {
        place += ", among the further pages";
    }
    Some(Row::new(["Place", &place]).remarking(reason(&entry.placement)))
}

fn license(id: MaterialId, book: &Book) -> Row {
    let licenses =
        if book.archive[id].is_folder() { book.licenses_below(id) } else { book.licenses_of(id) };
    let names: Vec<String> = licenses.iter().map(with_coverage).collect();
    match book.stated_licenses(id) {
        Some(stated) => decided("Licence", &stated.map(|_| names.join("; "))),
        None if names.is_empty() => Row::new(["Licence", "none stated"]),
        None => Row::new(["Licence", &names.join("; ")]).remarking("it states none of its own"),
    }
}

fn with_coverage(license: &License) -> String {
    let title = license.title();
    match &license.covers {
        None => title.to_owned(),
        Some(Coverage::Text) => format!("{title} for text"),
        Some(Coverage::Code) => format!("{title} for code"),
        Some(Coverage::Folder(folder)) => format!("{title} for {}/", short(folder)),
    }
}

fn credit(id: MaterialId, book: &Book) -> Option<Row> {
    let archive = &book.archive;
    if archive[id].path.within_course().is_some() {
        let authors =
            archive[id].setting(|page| (!page.authors.is_empty()).then(|| names(&page.authors)))?;
        return Some(decided("Credit", &authors));
    }
    archive.course_of(id)?;
    let credit = archive.credit_of(id, &book.contents);
    let doi = credit.doi.map(|doi| format!("doi:{doi}")).unwrap_or_default();
    let authors =
        if credit.authors.is_empty() { "no authors named".into() } else { names(&credit.authors) };
    Some(Row::new(["Credit", &authors]).remarking(doi))
}

fn names(authors: &[Name]) -> String {
    const MAX_NAMES: usize = 3;
    let first: Vec<String> = authors.iter().take(MAX_NAMES).map(Name::full).collect();
    match authors.len() - first.len() {
        0 => first.join(", "),
        others => format!("{} and {others} more", first.join(", ")),
    }
}

fn versions(id: MaterialId, archive: &Archive) -> Option<Row> {
    let editions = &archive.editions;
    let folders = editions
        .versions(id)
        .iter()
        .rev()
        .filter_map(|version| editions.of(*version));
    let names: Vec<&str> = folders
        .map(|edition| archive[archive[edition].folder].path.name())
        .collect();
    (names.len() > 1)
        .then(|| Row::new(["Versions", &names.len().to_string()]).remarking(names.join(", ")))
}
