//! MkDocs: `mkdocs.yml`.

use regex::RegexSet;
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
        diagnostic::{Diagnostic, Problem},
        file::Located,
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::settings::{list_of, text_of},
};

pub const READER: ProjectReader = ProjectReader {
    names: &["mkdocs.yml", "mkdocs.yaml"],
    private_keys: &["exclude_docs", "draft_docs", "exclude:"],
    read,
};

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = with_inherited(file)?;
    let root = file.path(&settings["docs_dir"], "docs");
    let nav = if settings["nav"].is_null() { &settings["pages"] } else { &settings["nav"] };
    let mut toc = items(nav, file);
    // The plug-in literate-nav keeps the table in a note.
    if let Some(summary) = root.join("SUMMARY.md").filter(|_| toc.is_empty()) {
        toc = ProjectFile::open(&summary, file.sources)?
            .map_or_else(|| vec![file.contents(".")], |it| summary::read(&it));
    }
    Ok(Some(Project {
        title: text_of(&settings["site_name"]),
        toc,
        left_out: left_out(&settings, &root, file)?,
        redirects: redirects(&settings, &root, file),
        permalinks: Permalinks {
            are_folders: settings["use_directory_urls"] != false,
            ..Permalinks::default()
        },
        outputs: vec![file.path(&settings["site_dir"], "site")],
        dialect: dialects::mkdocs(&settings, &root, file),
        ..file.project(Generator::MkDocs, root)
    }))
}

fn with_inherited(file: &ProjectFile<'_>) -> Result<Value, Diagnostic> {
    let own = file.settings()?;
    let Some(parent) = own["INHERIT"].as_str().map_or(Ok(None), |name| file.sibling(name))? else {
        return Ok(own);
    };
    let pairs = [parent.settings()?, own]
        .into_iter()
        .filter_map(|settings| settings.as_object().cloned());
    Ok(pairs.flatten().collect())
}

/// The settings of a plug-in, from either form of the list.
fn plugin<'a>(settings: &'a Value, name: &str) -> &'a Value {
    dialects::options(&settings["plugins"], name).unwrap_or(&Value::Null)
}

fn left_out(
    settings: &Value,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Result<Vec<SourcePath>, Diagnostic> {
    // MkDocs puts its own pattern first, so that the author's can undo it.
    let excluded = Value::from_iter([Value::from("/templates/"), settings["exclude_docs"].clone()]);
    let lists = [&excluded, &settings["draft_docs"], &plugin(settings, "exclude")["glob"]];
    let mut notes = Vec::new();
    for list in lists {
        // A comment may follow a pattern.
        let patterns = file
            .patterns(list, |line| line.split(" #").next().unwrap_or_default().trim().to_owned())?;
        notes.extend(file.notes_matching(root, &patterns));
    }
    let expressions = list_of(&plugin(settings, "exclude")["regex"])
        .iter()
        .filter_map(Value::as_str);
    let expressions = RegexSet::new(expressions.map(|expression| format!("^(?:{expression})")))
        .map_err(|_| {
            Diagnostic::error(Problem::BadSetting, "this is no valid regular expression")
                .at(file.located("regex").span)
        })?;
    notes.extend(file.notes_where(root, |path| expressions.is_match(path)));
    Ok(notes)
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
