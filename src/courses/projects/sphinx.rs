//! Sphinx: `conf.py`. The order comes from the toctrees in the notes themselves.

use super::{
    ProjectReader, dialects,
    file::ProjectFile,
    globs::Star,
    project::{Generator, Project},
    python::Assignments,
    redirects,
};
use crate::{
    base::diagnostic::Diagnostic,
    files::settings::{list_of, text_of},
    formats::dialect::{Dialect, Flavor, Setup},
};

const EXCLUSIONS: [&str; 2] = ["exclude_patterns", "include_patterns"];

pub const READER: ProjectReader =
    ProjectReader { names: &["conf.py"], private_keys: &EXCLUSIONS, read };

/// A script that sets none of these has some other use.
const SIGNS: [&str; 6] =
    ["project", "extensions", "html_theme", "master_doc", "root_doc", "exclude_patterns"];

/// The flags that decide what a page shows, each with the value that shows less.
const FLAGS: [(&str, bool); 5] = [
    ("todo_include_todos", false),
    ("hide_solutions", true),
    ("nb_remove_code_source", true),
    ("nb_remove_code_outputs", true),
    ("external_toc_exclude_missing", true),
];

pub fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let (mut script, root) = (Assignments::read(&file.file, &EXCLUSIONS), &file.folder);
    let has_index = root
        .child("index")
        .with_note_extensions()
        .any(|it| file.sources.is_listed(&it));
    let imports_settings = has_index && script.runs_other_code();
    if !imports_settings && !SIGNS.iter().any(|name| script.sets(name)) {
        return Ok(None);
    }
    for (flag, cautious) in FLAGS {
        if script.undecided.contains(flag) {
            script.values[flag] = cautious.into();
        }
    }
    let conf = &script.values;
    let excluded = file.globs(&conf["exclude_patterns"], Star::WithinName)?;
    let included = file.globs(&conf["include_patterns"], Star::WithinName)?;
    let mut left_out = file.lessons_where(root, |path| excluded.covers(path));
    if !included.is_empty() && script.doubt_about("include_patterns").is_none() {
        left_out.extend(file.notes_where(root, |path| !included.covers(path)));
    }
    for folder in list_of(&conf["templates_path"]) {
        left_out.extend(file.templates_in(&file.path(folder, "."), root));
    }
    let setup = Setup {
        tags: script.tags.clone(),
        undecided: script.undecided.clone(),
        has_unknown_tags: script.has_unknown_tags || script.runs_other_code(),
        ..dialects::sphinx(conf, root)
    };
    let root_doc = text_of(&conf["root_doc"]).or(text_of(&conf["master_doc"]));
    let mut project = Project {
        title: text_of(&conf["project"]),
        front_page: root_doc.and_then(|name| root.join(&name)),
        left_out,
        redirects: redirects::of_sphinx(conf, file),
        is_closed: conf["external_toc_exclude_missing"] == true,
        dialect: Dialect::new(Flavor::Myst, setup),
        ..file.project(Generator::Sphinx, root.clone())
    };
    for name in EXCLUSIONS {
        if let Some(place) = script.doubt_about(name) {
            project.cannot_evaluate(&format!("`{name}`"), place.clone());
        }
    }
    Ok(Some(project))
}
