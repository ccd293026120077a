//! MkDocs: `mkdocs.yml`.

mod exclusions;

use serde_json::Value;

use super::{
    ProjectReader,
    addresses::Permalinks,
    dialects,
    file::ProjectFile,
    project::{Generator, Project},
    summary,
};
use crate::{
    base::{
        diagnostic::Diagnostic,
        file::Located,
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::settings::{list_of, text_of},
};

/// Ends a chain of `INHERIT` that runs in a circle.
const MAX_INHERITED: usize = 16;

pub const READER: ProjectReader = ProjectReader {
    names: &["mkdocs.yml", "mkdocs.yaml"],
    private_keys: &["exclude_docs", "draft_docs", "exclude:", "INHERIT"],
    read,
};

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let (settings, files) = with_inherited(file)?;
    let root = file.path(&settings["docs_dir"], "docs");
    let nav = if settings["nav"].is_null() { &settings["pages"] } else { &settings["nav"] };
    let mut toc = items(nav, file);
    // The plug-in literate-nav keeps the table in a note.
    if let Some(summary) = root.join("SUMMARY.md").filter(|_| toc.is_empty()) {
        toc = ProjectFile::open(&summary, file.sources)?
            .map_or_else(|| vec![file.contents(".")], |it| summary::read(&it));
    }
    let mut project = Project {
        title: text_of(&settings["site_name"]),
        toc,

        redirects: redirects(&settings, &root, file),
        permalinks: Permalinks {
            are_folders: settings["use_directory_urls"] != false,
            ..Permalinks::default()
        },
        outputs: vec![file.path(&settings["site_dir"], "site")],
        dialect: dialects::mkdocs(&settings, &root, file),
        ..file.project(Generator::MkDocs, root)
    };
    exclusions::read(&settings, &files, &mut project)?;
    for folder in list_of(&settings["theme"]["custom_dir"]) {
        project
            .left_out
            .extend(file.templates_in(&file.path(folder, "."), &project.root));
    }
    Ok(Some(project))
}

/// The settings over those that they inherit, and the files that state them, the project's own
/// first.
fn with_inherited<'a>(file: &ProjectFile<'a>) -> Result<(Value, Vec<ProjectFile<'a>>), Diagnostic> {
    let (mut settings, mut files) = (file.settings()?, vec![file.clone()]);
    while files.len() < MAX_INHERITED
        && let Some(name) = settings["INHERIT"].as_str()
        && let Some(parent) = files[files.len() - 1].sibling(name)?
    {
        settings.as_object_mut().map(|table| table.remove("INHERIT"));
        settings = merged(parent.settings()?, settings);
        files.push(parent);
    }
    Ok((settings, files))
}

/// Tables are merged key by key. Any other value replaces the inherited one.
fn merged(inherited: Value, own: Value) -> Value {
    match (inherited, own) {
        (Value::Object(mut all), Value::Object(own)) => {
            for (key, value) in own {
                let inherited = all.remove(&key).unwrap_or_default();
                all.insert(key, merged(inherited, value));
            }
            all.into()
        }
        (_, own) => own,
    }
}

/// The settings of a plug-in, from either form of the list.
fn plugin<'a>(settings: &'a Value, name: &str) -> &'a Value {
    dialects::options(&settings["plugins"], name).unwrap_or(&Value::Null)
}

fn redirects(
    settings: &Value,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Vec<(Located, SourcePath)> {
    let pairs = plugin(settings, "redirects")["redirect_maps"]
        .as_object()
        .into_iter()
        .flatten();
    pairs
        .filter_map(|(old, new)| {
            Some((file.located(old), root.join(new.as_str()?.split('#').next()?)?))
        })
        .collect()
}

fn items(nav: &Value, file: &ProjectFile<'_>) -> Vec<TocItem> {
    let mut toc = Vec::new();
    for entry in list_of(nav) {
        match entry {
            Value::String(target) => toc.push(page(target, file)),
            Value::Object(titled) => {
                toc.extend(titled.iter().map(|(title, content)| item(title, content, file)))
            }
            _ => {}
        }
    }
    toc
}

fn item(title: &str, content: &Value, file: &ProjectFile<'_>) -> TocItem {
    if let Value::String(target) = content {
        return TocItem { title: Some(title.to_owned()), ..page(target, file) };
    }
    let mut section = TocItem::part(title, items(content, file));
    // An index that opens a section, with no title of its own, is the section's page.
    if let Some(TocItem { title: None, target: TocTarget::Path(path), .. }) =
        section.children.first()
        && SourcePath::new(&path.text).index_rank().is_some()
    {
        section.target = section.children.remove(0).target;
    }
    section
}

fn page(target: &str, file: &ProjectFile<'_>) -> TocItem {
    match target {
        // The plug-in awesome-pages writes this for all the rest.
        "..." => file.contents("."),
        // An absolute path leads out of the site.
        _ if target.starts_with('/') => TocItem::new(TocTarget::Part),
        _ if target.ends_with('/') && !target.contains(':') => {
            TocItem { children: vec![file.contents(target)], ..file.link(target) }
        }
        _ => file.link(target),
    }
}
