//! Hugo: `hugo.toml` and its other names. The order comes from the weights in the notes themselves.

use std::collections::BTreeSet;

use regex::RegexSet;
use serde_json::Value;

use super::{
    Cascade, ProjectReader, dialects,
    file::ProjectFile,
    globs::Star,
    in_lower_case,
    project::{Generator, Project},
};
use crate::{
    base::{diagnostic::Diagnostic, path::SourcePath},
    files::settings::{is_on, list_of, text_of},
};

pub const READER: ProjectReader = ProjectReader {
    names: &[
        "hugo.toml",
        "hugo.yaml",
        "hugo.yml",
        "hugo.json",
        "config.toml",
        "config.yaml",
        "config.yml",
    ],
    private_keys: &["ignoreFiles", "ignorefiles", "cascade", "mounts"],
    read,
};

/// What these hold is the site's machinery.
const MACHINERY: [&str; 5] = ["archetypes/", "layouts/", "themes/", "assets/", "_vendor/"];

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    if file.file.path.stem() != "hugo" && !file.file.text.to_lowercase().contains("baseurl") {
        return Ok(None);
    }
    let settings = in_lower_case(file.settings()?);
    let language = settings["defaultcontentlanguage"].as_str().unwrap_or("en");
    let setting = |key: &str| settings["languages"][language].get(key).unwrap_or(&settings[key]);
    let root = file.path(setting("contentdir"), "content");
    if !file.has_folder(&root) {
        return Ok(None);
    }
    let mut project = Project {
        title: text_of(setting("title")),
        toc: vec![file.contents(".")],
        left_out: file
            .pages_where(&file.folder, |path| MACHINERY.iter().any(|it| path.starts_with(it))),
        awaits_dates: !is_on(&settings["buildfuture"]),
        outputs: vec![
            file.path(&settings["publishdir"], "public"),
            file.path(&Value::Null, "resources/_gen"),
        ],
        dialect: dialects::hugo(&settings, &root, file),
        ..file.project(Generator::Hugo, root)
    };
    project.left_out.extend(resources_of_bundles(&project.root, file));
    project.left_out.extend(unmounted(&settings, &project.root, file)?);
    read_ignored(&settings, file, &mut project);
    read_cascades(&settings, file, &mut project);
    find_other_settings(file, &mut project);
    Ok(Some(project))
}

/// A folder with an `index.md` is one page. The other notes in it are its resources.
fn resources_of_bundles(root: &SourcePath, file: &ProjectFile<'_>) -> Vec<SourcePath> {
    let mut notes = file.notes_where(root, |_| true);
    let mut bundles = BTreeSet::new();
    for index in notes
        .iter()
        .filter(|note| note.stem() == "index" && note.parent() != *root)
    {
        let mut sections = index.parent().child("_index").with_note_extensions();
        if !sections.any(|section| file.sources.is_listed(&section)) {
            bundles.insert(index.parent());
        }
    }
    notes.retain(|note| {
        // `index.de.md` is the page in another language.
        let own = usize::from(note.name().starts_with("index."));
        note.ancestors().skip(1 + own).any(|folder| bundles.contains(folder))
    });
    notes
}

/// Once a site mounts its content itself, only what a mount lets through is published.
fn unmounted(
    settings: &Value,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Result<Vec<SourcePath>, Diagnostic> {
    let mut mounts = list_of(&settings["module"]["mounts"]).to_vec();
    mounts.retain(|mount| text_of(&mount["target"]).is_some_and(|it| it.starts_with("content")));
    let mut mounted = BTreeSet::new();
    for mount in &mounts {
        let mut included = list_of(&mount["includefiles"]).to_vec();
        let mut excluded = list_of(&mount["excludefiles"]).to_vec();
        for glob in list_of(&mount["files"]).iter().filter_map(Value::as_str) {
            match glob.strip_prefix("! ") {
                Some(glob) => excluded.push(glob.into()),
                None => included.push(glob.into()),
            }
        }
        let included = file.globs(&included.into(), Star::WithinName)?;
        let excluded = file.globs(&excluded.into(), Star::WithinName)?;
        let source = file.path(&mount["source"], "content");
        mounted.extend(file.files_where(
            &source,
            |_| true,
            |path| {
                // Hugo matches from a leading `/`, which `**/` can take.
                let is_excluded = excluded.covers(path) || excluded.covers(&format!("/{path}"));
                !is_excluded
                    && (included.is_empty()
                        || included.covers(path)
                        || included.matches(&format!("/{path}")))
            },
        ));
        mounted.insert(source);
    }
    let mut files = file.files_where(root, |_| true, |_| !mounts.is_empty());
    files.retain(|path| !mounted.contains(path));
    Ok(files)
}

fn read_ignored(settings: &Value, file: &ProjectFile<'_>, project: &mut Project) {
    match RegexSet::new(list_of(&settings["ignorefiles"]).iter().filter_map(Value::as_str)) {
        Ok(ignored) => {
            let mut files = file.files_where(&project.root, |_| true, |_| !ignored.is_empty());
            files.retain(|it| ignored.is_match(&format!("/{}", it.relative_to(&file.folder))));
            project.left_out.append(&mut files);
        }
        Err(_) => project.cannot_evaluate("`ignoreFiles`", file.located("ignoreFiles").span),
    }
}

fn read_cascades(settings: &Value, file: &ProjectFile<'_>, project: &mut Project) {
    for cascade in Cascade::all_in(&settings["cascade"]) {
        let pages = file.pages_where(&project.root, |_| true);
        let mut targets = cascade.targets(&project.root, pages.iter());
        let list =
            if cascade.never_renders { &mut project.left_out } else { &mut project.default_drafts };
        list.append(&mut targets);
    }
}

/// Hugo merges more files of settings into the one that we read.
fn find_other_settings(file: &ProjectFile<'_>, project: &mut Project) {
    let is_merged = |path: &str| path.starts_with("_default/") || path.starts_with("production/");
    let others = file.files_where(&file.folder.child("config"), |_| true, is_merged);
    for other in others.iter().filter(|other| **other != file.file.path) {
        let words: &[&str] = match other.stem() {
            "cascade" => &["draft", "render"],
            _ => &["ignorefiles", "excludefiles", "includefiles", "cascade", "\"! ", "'! "],
        };
        if let Some(place) = file.mention_in(other, words) {
            project.cannot_evaluate("this file", place);
        }
    }
}
