//! Jekyll: `_config.yml`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    ProjectReader,
    addresses::Permalinks,
    dialects,
    file::ProjectFile,
    globs::{Globs, Star},
    project::{Generator, Project},
};
use crate::{
    base::{date::Date, diagnostic::Diagnostic, path::SourcePath, titles, toc::TocItem},
    files::{
        settings::{is_off, is_on, list_of, text_of},
        sources::Nature,
    },
};

pub const READER: ProjectReader = ProjectReader {
    names: &["_config.yml", "_config.yaml"],
    private_keys: &["exclude", "published", "collections"],
    read,
};

/// The collection that the Carpentries keep their lessons in.
const EPISODES: &str = "episodes";

/// With front matter, a file of these kinds is a template. A patch or YAML starts with dashes too.
const FILLED_IN: [&str; 8] = ["xml", "json", "js", "css", "scss", "sass", "ics", "webmanifest"];

/// How a plug-in of the site's own takes pages away.
const REMOVALS: [&str; 9] = [
    "pages.reject!",
    "pages.select!",
    "pages.delete",
    "pages.keep_if",
    "docs.reject!",
    "docs.select!",
    "docs.delete",
    "docs.keep_if",
    "published",
];

/// What the path `_posts/2020-01-02-title.md` says.
pub struct Post<'a> {
    pub date: Date,
    pub title: &'a str,
}

impl<'a> Post<'a> {
    pub fn at(note: &'a SourcePath) -> Option<Self> {
        Self::dated(note).filter(|_| note.as_str().contains("/_posts/"))
    }

    /// The documents of any collection may be named as posts are.
    pub fn dated(note: &'a SourcePath) -> Option<Self> {
        let (date, rest) = note.stem().split_at_checked("YYYY-MM-DD".len())?;
        Some(Self { date: Date::parse(date)?, title: rest.strip_prefix('-')? })
    }
}

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = file.settings()?;
    let root = file.path(&settings["source"], ".");
    let collections = collections(&settings);
    let mut toc = Vec::new();
    // Just the Docs can keep a collection out of its menu.
    let is_in_menu =
        |name: &str| !is_on(&settings["just-the-docs"]["collections"][name]["nav_exclude"]);
    for (name, folder) in &collections {
        if !is_in_menu(name) {
            continue;
        }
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
    let mut project = Project {
        title: text_of(&settings["title"]),
        weights_give_places: !collections.is_empty(),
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
    };
    project.default_drafts = unpublished_by_default(&project, file);
    let plugins = file.path(&settings["plugins_dir"], "_plugins");
    for plugin in file.files_where(&plugins, |path| path.has_extension(&["rb"]), |_| true) {
        if let Some(place) = file.mention_in(&plugin, &REMOVALS) {
            project.cannot_evaluate("this plug-in", place);
        }
    }
    Ok(Some(project))
}

/// The pages for which `defaults` says `published: false`.
fn unpublished_by_default(project: &Project, file: &ProjectFile<'_>) -> Vec<SourcePath> {
    let site = &project.dialect.setup().site;
    let is_unpublished = |path: &str| site.defaults_of(path).get("published").is_some_and(is_off);
    let mut pages = file.lessons_where(&project.root, is_unpublished);
    pages.retain(|page| file.sources.find(page).is_ok_and(|it| it.is_note()));
    pages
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
    let excluded = prefixes(&settings["exclude"], file)?;
    let included = prefixes(&settings["include"], file)?;
    let is_special = |path: &str| {
        let inside = collections
            .iter()
            .find_map(|(_, folder)| path.strip_prefix(folder)?.strip_prefix('/'));
        inside
            .unwrap_or(path)
            .split('/')
            .any(|name| name.starts_with('_') && name != "_posts")
    };
    let mut left_out = file.lessons_where(root, |path| {
        (excluded.covers(path) || is_special(path)) && !included.covers(path)
    });
    left_out.extend(templates(settings, root, file));
    Ok(left_out)
}

/// What Jekyll makes its pages from, and the feeds and style sheets that it would fill in.
fn templates(settings: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> Vec<SourcePath> {
    let folders = [
        (&settings["includes_dir"], "_includes"),
        (&settings["layouts_dir"], "_layouts"),
        (&settings["plugins_dir"], "_plugins"),
        (&settings["sass"]["sass_dir"], "_sass"),
    ];
    let mut templates = Vec::new();
    for (setting, default) in folders {
        if let Some(folder) = root.join(setting.as_str().unwrap_or(default))
            && folder.below(root.as_str()).is_some()
        {
            templates.extend(file.files_where(&folder, |_| true, |_| true));
        }
    }
    for source in file.sources.within(root) {
        if source.nature == Nature::HasFrontMatter && source.path.has_extension(&FILLED_IN) {
            templates.push(source.path.clone());
        }
    }
    templates
}

/// Jekyll lets `*` cross folders, and takes a pattern without one as the start of a path.
fn prefixes(setting: &Value, file: &ProjectFile<'_>) -> Result<Globs, Diagnostic> {
    let patterns = list_of(setting).iter().filter_map(text_of);
    let globs = patterns.map(|it| if it.contains('*') { it } else { it + "*" });
    file.globs(&globs.collect(), Star::AcrossFolders)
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
