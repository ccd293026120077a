//! Sphinx: `conf.py`. The order comes from the toctrees in the notes themselves.

use super::{
    ProjectReader, dialects,
    file::{ProjectFile, rooted_glob},
    project::{Generator, Project},
    python::Assignments,
};
use crate::{
    base::diagnostic::Diagnostic,
    files::settings::text_of,
    formats::dialect::{Dialect, Flavor},
};

pub const READER: ProjectReader = ProjectReader {
    names: &["conf.py"],
    private_keys: &["exclude_patterns", "include_patterns"],
    read,
};

/// A script that sets none of these has some other use.
const SIGNS: [&str; 6] =
    ["project", "extensions", "html_theme", "master_doc", "root_doc", "exclude_patterns"];

pub fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let assignments = Assignments::read(&file.file);
    if !SIGNS.iter().any(|name| assignments.sets(name)) {
        return Ok(None);
    }
    let (settings, root) = (&assignments.values, &file.folder);
    let mut left_out = file.notes_matching(
        root,
        &file.patterns(assignments.in_full("exclude_patterns")?, rooted_glob)?,
    );
    let included = file.patterns(assignments.in_full("include_patterns")?, rooted_glob)?;
    if !included.is_empty() {
        left_out.extend(file.notes_where(root, |rest| !included.matches(rest, false)));
    }
    let root_doc = ["root_doc", "master_doc"]
        .into_iter()
        .find_map(|name| text_of(&settings[name]));
    Ok(Some(Project {
        title: text_of(&settings["project"]),
        front_page: root_doc.and_then(|name| root.join(&name)),
        left_out,
        dialect: Dialect::new(Flavor::Myst, dialects::sphinx(settings, root)),
        ..file.project(Generator::Sphinx, root.clone())
    }))
}
