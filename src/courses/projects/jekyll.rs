//! Jekyll: `_config.yml`.

use serde_json::Value;

use super::{
    ProjectReader,
    addresses::Permalinks,
    dialects,
    file::ProjectFile,
    project::{Generator, Project},
};
use crate::{
    base::{date::Date, diagnostic::Diagnostic, path::SourcePath, titles, toc::TocItem},
    files::settings::{is_on, list_of, text_of},
};
use std::collections::BTreeSet;

pub const READER: ProjectReader = ProjectReader {
    names: &["_config.yml", "_config.yaml"],
    private_keys: &["exclude", "published", "collections"],
    read,
};

/// The collection that the Carpentries keep their lessons in.
const EPISODES: &str = "episodes";

/// What the path `_posts/2020-01-02-title.md` says.
pub struct Post<'a> {
    pub date: Date,
    pub title: &'a str,
}

impl<'a> Post<'a> {
    pub fn at(note: &'a SourcePath) -> Option<Self> {
        let (date, rest) = note.stem().split_at_checked("YYYY-MM-DD".len())?;
        let post = Self { date: Date::parse(date)?, title: rest.strip_prefix('-')? };
        note.as_str().contains("/_posts/").then_some(post)
    }
}

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = file.settings()?;
    let root = file.path(&settings["source"], ".");
    let collections = collections(&settings);
    let mut toc = Vec::new();
    for (name, folder) in &collections {
        let order = if *name == EPISODES && !settings["episode_order"].is_null() {
            &settings["episode_order"]
        } else {
            &settings["collections"][name]["order"]
        };
        let listed = list_of(order)
            .iter()
            .filter_map(text_of)
            .map(|page| file.link(&format!("{folder}/{page}")));
        let pages: Vec<TocItem> = listed.chain([file.contents(folder)]).collect();
        if *name == EPISODES {
            toc.splice(..0, pages);
        } else {
            toc.push(TocItem::part(titles::from_name(name), pages));
        }
    }
    let left_out = left_out(&settings, &root, &collections, file)?;
    Ok(Some(Project {
        title: text_of(&settings["title"]),
        toc,
        dialect: dialects::jekyll(
            &settings,
            &root,
            listed(&settings, &root, &left_out, file),
            file,
        ),
        permalinks: permalinks(&settings),
        left_out,
        awaits_dates: !is_on(&settings["future"]),
        outputs: vec![file.path(&settings["destination"], "_site")],
        ..file.project(Generator::Jekyll, root)
    }))
}

/// The name and the folder of each collection whose documents get pages.
fn collections(settings: &Value) -> Vec<(&str, String)> {
    let parent = text_of(&settings["collections_dir"])
        .map(|folder| folder + "/")
        .unwrap_or_default();
    let written = settings["collections"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, it)| is_on(&it["output"]));
    written
        .map(|(name, _)| (name.as_str(), format!("{parent}_{name}")))
        .collect()
}

fn left_out(
    settings: &Value,
    root: &SourcePath,
    collections: &[(&str, String)],
    file: &ProjectFile<'_>,
) -> Result<Vec<SourcePath>, Diagnostic> {
    let (excluded, included) = (
        file.patterns(&settings["exclude"], prefix)?,
        file.patterns(&settings["include"], prefix)?,
    );
    let unpublished = file.patterns(&unpublished_scopes(settings), prefix)?;
    let is_special = |path: &str| {
        let inside = collections
            .iter()
            .find_map(|(_, folder)| path.strip_prefix(folder)?.strip_prefix('/'));
        inside
            .unwrap_or(path)
            .split('/')
            .any(|name| name.starts_with('_') && name != "_posts")
    };
    let is_left_out = |path: &str| {
        unpublished.matches(path, false)
            || (!included.matches(path, false)
                && (excluded.matches(path, false) || is_special(path)))
    };
    Ok(file.notes_where(root, is_left_out))
}

/// The paths for which `defaults` says `published: false`.
fn unpublished_scopes(settings: &Value) -> Value {
    let holds_back = |value: &Value| !value.is_null() && !is_on(value);
    let defaults = list_of(&settings["defaults"])
        .iter()
        .filter(|default| holds_back(&default["values"]["published"]));
    let path = |scope: &Value| {
        text_of(&scope["path"]).or_else(|| Some(format!("_{}/", text_of(&scope["type"])?)))
    };
    defaults.filter_map(|default| path(&default["scope"])).collect()
}

/// Jekyll takes a pattern as the start of a path, and lets its `*` cross folders.
fn prefix(pattern: &str) -> String {
    let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
    match pattern {
        _ if pattern.starts_with('*') => format!("**/{pattern}"),
        _ if pattern.ends_with(['/', '*']) => format!("/{pattern}"),
        _ => format!("/{pattern}*"),
    }
}

/// The notes that a template can list, from the root. A collection that gets no pages is there for
/// just that.
fn listed(
    settings: &Value,
    root: &SourcePath,
    left_out: &[SourcePath],
    file: &ProjectFile<'_>,
) -> Vec<String> {
    let left_out: BTreeSet<&SourcePath> = left_out.iter().collect();
    let mut unwritten = dialects::names_in(&settings["collections"]);
    unwritten.retain(|name| !is_on(&settings["collections"][name]["output"]));
    let mut listed = Vec::new();
    for note in file.notes_where(root, |_| true) {
        let path = note.below(root.as_str()).unwrap_or_default();
        let collection = path.strip_prefix('_').and_then(|rest| rest.split_once('/'));
        if !left_out.contains(&note) || collection.is_some_and(|(name, _)| unwritten.contains(name))
        {
            listed.push(path.to_owned());
        }
    }
    listed
}

fn permalinks(settings: &Value) -> Permalinks {
    let of_posts = text_of(&settings["permalink"]);
    let collections = settings["collections"].as_object().into_iter().flatten();
    Permalinks {
        are_folders: of_posts
            .as_ref()
            .is_some_and(|it| it == "pretty" || it.ends_with('/')),
        of_posts,
        of_collections: collections
            .filter_map(|(name, own)| Some((name.clone(), text_of(&own["permalink"])?)))
            .collect(),
    }
}
