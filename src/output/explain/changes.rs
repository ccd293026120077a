//! The lines of `NAME.yaml` that would change each decision.

use super::{Row, Table, facts::is_bare_folder};
use crate::{
    archive::{book::Book, catalog::MaterialId},
    base::{
        path::{COURSES, SourcePath},
        role::Role,
    },
    courses::{contents::Contents, selection::Withheld},
};

pub fn to_correct(id: MaterialId, book: &Book) -> Table {
    let (archive, path) = (&book.archive, &book.archive[id].path);
    let title = format!("title: {}", quoted(archive.title_of(id)));
    let date = archive
        .date_of_material(id)
        .map_or("YYYY-MM-DD".into(), |date| date.to_string());
    let licenses = book.licenses_of(id);
    let license = licenses.first().and_then(|license| license.name.as_deref());
    let mut rows = vec![Row::new([&title])];
    if path.within_course().is_none() {
        rows.push(setting("generator: none", "reads it as a bare folder"));
        rows.push(setting("order: [NAME, NAME]", "puts these first"));
        rows.push(setting("solutions: hidden", "or shown"));
    } else if !is_bare_folder(id, archive) {
        rows.push(role(archive.role_of(id).value));
    }
    if path.within_course().is_some() && archive.outline.entry_of(id).is_some() {
        rows.push(setting("weight: 1", "lighter comes first among its siblings"));
    }
    rows.extend([
        Row::new([&format!("license: {}", quoted(license.unwrap_or("NAME")))]),
        Row::new(["authors: [NAME, NAME]"]),
        Row::new([&format!("date: {date}")]),
        setting("draft: true", "keeps it off the site"),
    ]);
    in_settings("To change any of this", path, as_override(path, rows))
}

/// Has no rows for what no setting publishes.
pub fn to_publish(path: &SourcePath, why: Withheld, contents: &Contents) -> Table {
    let is_note = contents
        .sources
        .find(path)
        .is_ok_and(|it| it.is_folder || path.is_note_or_deck());
    let rows = match why {
        Withheld::Draft | Withheld::LeftOut => as_override(path, vec![Row::new(["draft: false"])]),
        Withheld::Solution => {
            as_override(path, vec![role(if is_note { Role::Lesson } else { Role::File })])
        }
        Withheld::NotInOutline
        | Withheld::DraftOnly
        | Withheld::HiddenOnly
        | Withheld::Ignored
        | Withheld::Untracked
        | Withheld::Uncleanable => {
            let line = |pattern| Row::new([&format!("include: [{pattern}]")]);
            pattern_of(path).map(line).into_iter().collect()
        }
        _ => Vec::new(),
    };
    in_settings("To publish it", path, rows)
}

fn setting(line: &str, comment: &str) -> Row {
    Row::new([line]).remarking(format!("# {comment}"))
}

fn role(present: Role) -> Row {
    let others: Vec<&str> = Role::ALL
        .iter()
        .filter(|role| **role != present)
        .map(|role| role.name())
        .collect();
    setting(&format!("role: {present}"), &format!("or {}", others.join(", ")))
}

/// A course's own settings stand at the top of the file, and need no override.
fn as_override(path: &SourcePath, mut rows: Vec<Row>) -> Vec<Row> {
    let Some(pattern) = pattern_of(path) else { return rows };
    rows.iter_mut().for_each(|row| row.cells[0].insert_str(0, "    "));
    rows.splice(..0, [Row::new(["overrides:"]), Row::new([&format!("  {pattern}:")])]);
    rows
}

/// Only courses have a settings file.
fn in_settings(purpose: &str, path: &SourcePath, rows: Vec<Row>) -> Table {
    let course = path
        .course_folder()
        .or((path.parent().as_str() == COURSES).then_some(path.as_str()));
    let heading = format!("{purpose}, write in {}.yaml", course.unwrap_or_default());
    Table::new(heading, if course.is_some() { rows } else { Vec::new() })
}

/// Matches this path alone.
fn pattern_of(path: &SourcePath) -> Option<String> {
    let mut pattern = String::from("/");
    for c in path.within_course()?.chars() {
        match c {
            '*' | '?' | '[' | '{' | '}' => pattern.extend(['[', c, ']']),
            _ => pattern.push(c),
        }
    }
    Some(quoted(&pattern))
}

/// A JSON string is valid YAML, wherever it stands.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
