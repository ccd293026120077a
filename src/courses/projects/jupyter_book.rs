//! Jupyter Book: `_toc.yml` in its old and its new form, and the `myst.yml` of version 2.

use serde_json::Value;

use super::{
    ProjectReader, dialects,
    file::{ProjectFile, rooted_glob},
    globs::Star,
    project::{Generator, Project},
    redirects, sphinx,
};
use crate::{
    base::{
        diagnostic::Diagnostic,
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::settings::{list_of, text_of},
    formats::dialect::{AnchorStyle, Dialect, Flavor, Setup},
};

pub const READER: ProjectReader = ProjectReader {
    names: &["_toc.yml"],
    private_keys: &["exclude_patterns", "only_build_toc_files"],
    read,
};
pub const MYST_READER: ProjectReader =
    ProjectReader { names: &["myst.yml"], private_keys: &["exclude"], read: read_myst };

/// All the keys under which the forms of the table nest their entries.
const CHILDREN: [&str; 7] =
    ["parts", "chapters", "sections", "subtrees", "entries", "items", "children"];

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let config = file.sibling("_config.yml")?;
    // Sphinx takes the same table through an extension, and then has the other settings.
    let project = match (&config, file.sibling("conf.py")?) {
        (None, Some(conf)) => sphinx::read(&conf)?,
        _ => None,
    };
    let settings = config.as_ref().map_or(Ok(Value::Null), ProjectFile::settings)?;
    let mut project = project.unwrap_or_else(|| Project {
        title: text_of(&settings["title"]),
        dialect: dialects::jupyter_book(&settings, &file.folder),
        left_out: file.templates_in(&file.folder.child("_templates"), &file.folder),
        redirects: redirects::of_sphinx(
            &settings["sphinx"]["config"],
            config.as_ref().unwrap_or(file),
        ),
        ..file.project(Generator::JupyterBook, file.folder.clone())
    });
    for patterns in
        [&settings["exclude_patterns"], &settings["sphinx"]["config"]["exclude_patterns"]]
    {
        let excluded = config.as_ref().unwrap_or(file).globs(patterns, Star::WithinName)?;
        project
            .left_out
            .extend(file.lessons_where(&project.root, |path| excluded.covers(path)));
    }
    // A broken table must not publish what `_config.yml` keeps back.
    let table = file.settings().map_err(|fault| match &config {
        Some(config) => fault.also(config.file.whole().first_line(), "the book's settings"),
        None => fault,
    })?;
    let project = with_table(project, &table, file);
    Ok(Some(if settings["only_build_toc_files"] == true {
        without_unlisted(project, file)?
    } else {
        project
    }))
}

fn read_myst(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = file.settings()?;
    let table = match (&settings["project"]["toc"], file.sibling("_toc.yml")?) {
        (Value::Null, Some(old)) => old.settings()?,
        (table, _) => table.clone(),
    };
    let setup =
        Setup { anchors: AnchorStyle::Myst, ..dialects::sphinx(&Value::Null, &file.folder) };
    let mut project = Project {
        is_closed: !table.is_null(),
        title: text_of(&settings["project"]["title"])
            .or_else(|| text_of(&settings["site"]["title"])),
        left_out: file.lessons_matching(
            &file.folder,
            &file.patterns(&settings["project"]["exclude"], rooted_glob)?,
        ),
        dialect: Dialect::new(Flavor::Myst, setup),
        ..file.project(Generator::Myst, file.folder.clone())
    };
    if !project.is_closed && !settings["extends"].is_null() {
        project.cannot_evaluate("`extends`", file.located("extends").span);
    }
    Ok(Some(with_table(project, &table, file)))
}

/// In every form, the first file is the front page.
fn with_table(project: Project, table: &Value, file: &ProjectFile<'_>) -> Project {
    let toc = items(table, file);
    let front_page = match toc.first().map(|item| &item.target) {
        Some(TocTarget::Path(first)) => project.root.join(&first.text),
        _ => None,
    };
    Project { front_page, toc, ..project }
}

fn items(entries: &Value, file: &ProjectFile<'_>) -> Vec<TocItem> {
    let mut toc: Vec<TocItem> = Vec::new();
    // In the oldest form, a `header` holds the entries that follow it.
    let mut is_under_header = false;
    for entry in list_of(entries) {
        let item = item(entry, file);
        match toc.last_mut() {
            Some(header) if is_under_header && entry["header"].is_null() => {
                header.children.push(item)
            }
            _ => toc.push(item),
        }
        is_under_header |= !entry["header"].is_null();
    }
    toc
}

fn item(entry: &Value, file: &ProjectFile<'_>) -> TocItem {
    let first = |keys: &[&str]| keys.iter().find_map(|key| text_of(&entry[key]));
    let target = match (first(&["root", "file"]), first(&["glob", "pattern"])) {
        (Some(page), _) => file.link(&page).target,
        (None, Some(glob)) => TocTarget::Glob(file.located(&glob)),
        (None, None) => TocTarget::Part,
    };
    let children = CHILDREN.iter().flat_map(|key| items(&entry[key], file)).collect();
    TocItem { title: first(&["title", "caption", "part", "header"]), target, children }
}

fn without_unlisted(mut project: Project, file: &ProjectFile<'_>) -> Result<Project, Diagnostic> {
    let mut listed = Vec::new();
    let mut waiting: Vec<&TocItem> = project.toc.iter().collect();
    while let Some(item) = waiting.pop() {
        waiting.extend(&item.children);
        if let TocTarget::Path(written) | TocTarget::Glob(written) = &item.target {
            listed.push(Value::from(written.text.as_str()));
        }
    }
    let listed = file.patterns(&listed.into(), rooted_glob)?;
    project.left_out.extend(
        file.notes_where(&project.root, |rest| !listed.matches_note(&SourcePath::new(rest))),
    );
    Ok(project)
}
