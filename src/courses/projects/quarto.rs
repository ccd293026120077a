//! Quarto: `_quarto.yml`, with the files that it includes, and each folder's `_metadata.yml`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    ProjectReader, dialects,
    file::{ProjectFile, rooted_glob},
    project::{Generator, Project},
};
use crate::{
    base::{
        diagnostic::Diagnostic,
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::settings::{is_off, list_of, text_of},
};

pub const READER: ProjectReader = ProjectReader {
    names: &["_quarto.yml", "_quarto.yaml"],
    private_keys: &["render:", "drafts:", "draft:", "execute:", "include:", "echo:", "output:"],
    read,
};

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = with_profiles(file)?;
    let (book, website) = (&settings["book"], &settings["website"]);
    let titles =
        [&book["title"], &book["navbar"]["title"], &website["title"], &website["navbar"]["title"]];
    let mut toc = items(&book["chapters"], file);
    toc.push(TocItem::part("Appendices", items(&book["appendices"], file)));
    for sidebar in list_of(&website["sidebar"]) {
        let title = text_of(&sidebar["title"]).filter(|_| list_of(&website["sidebar"]).len() > 1);
        toc.push(TocItem {
            title,
            target: TocTarget::Part,
            children: items(&sidebar["contents"], file),
        });
    }
    toc.extend(
        ["left", "right"]
            .into_iter()
            .flat_map(|side| items(&website["navbar"][side], file)),
    );
    let mut project = Project {
        title: titles.into_iter().find_map(text_of),
        toc,
        left_out: left_out(&settings, file)?,
        is_closed: !book["chapters"].is_null(),
        outputs: vec![file.path(&settings["project"]["output-dir"], "_site")],
        dialect: dialects::quarto(&settings, file),
        ..file.project(Generator::Quarto, file.folder.clone())
    };
    read_folders(&settings, file, &mut project);
    find_unchosen_profiles(&settings, file, &mut project);
    Ok(Some(project))
}

/// A folder's `_metadata.yml` holds for the notes below it, over the project's settings and those
/// of the folders above.
fn read_folders(settings: &Value, file: &ProjectFile<'_>, project: &mut Project) {
    let paths = file.sources.within(&file.folder).map(|source| &source.path);
    let mut paths: Vec<_> = paths
        .filter(|path| ["_metadata.yml", "_metadata.yaml"].contains(&path.name()))
        .collect();
    paths.sort_by_key(|path| path.ancestors().count());
    let mut by_folder = BTreeMap::new();
    for path in paths {
        project.left_out.push(path.clone());
        let own = ProjectFile::open(path, file.sources)
            .and_then(|own| own.as_ref().map(with_included).transpose());
        match own {
            Ok(own) => {
                let mut merged = nearest(&by_folder, path).unwrap_or(settings).clone();
                merge(&mut merged, own.filter(Value::is_object).unwrap_or_default());
                project
                    .folder_dialects
                    .insert(path.parent(), dialects::quarto(&merged, file));
                by_folder.insert(path.parent(), merged);
            }
            Err(fault) => project.unread.push((path.clone(), fault)),
        }
    }
    let is_draft = |settings: &Value| !settings["draft"].is_null() && !is_off(&settings["draft"]);
    let notes = file.notes_where(&file.folder, |_| !by_folder.is_empty());
    project.default_drafts.extend(
        notes
            .into_iter()
            .filter(|note| nearest(&by_folder, note).is_some_and(is_draft)),
    );
}

fn nearest<'s>(by_folder: &'s BTreeMap<SourcePath, Value>, path: &SourcePath) -> Option<&'s Value> {
    path.ancestors().find_map(|folder| by_folder.get(folder))
}

/// The project's settings, with those of the profiles that are active unless a command names
/// others.
fn with_profiles(file: &ProjectFile<'_>) -> Result<Value, Diagnostic> {
    let mut settings = with_included(file)?;
    let environment = file.sibling("_environment")?;
    let mut lines = environment.iter().flat_map(|it| it.file.text.lines());
    if let Some(names) = lines.find_map(|line| line.strip_prefix("QUARTO_PROFILE=")) {
        let names = Value::from_iter(names.trim_matches(['"', '\'', ' ']).split(','));
        // A list would be joined to the one that it is to replace.
        merge(&mut settings, json!({ "profile": { "default": false } }));
        merge(&mut settings, json!({ "profile": { "default": names } }));
    }
    // The first profile wins.
    for name in active_profiles(&settings).iter().rev() {
        for extension in ["yml", "yaml"] {
            if let Some(profile) = file.sibling(&format!("_quarto-{name}.{extension}"))? {
                merge(&mut settings, with_included(&profile)?);
            }
        }
    }
    Ok(settings)
}

/// Without a default, only the command that builds the authors' site tells which profile it has.
fn find_unchosen_profiles(settings: &Value, file: &ProjectFile<'_>, project: &mut Project) {
    let is_profile =
        |path: &str| path.starts_with("_quarto-") && active_profiles(settings).is_empty();
    for profile in
        file.files_where(&file.folder, |it| it.has_extension(&["yml", "yaml"]), is_profile)
    {
        if let Some(place) = file.mention_in(&profile, &[" render:", "drafts:", "chapters:"]) {
            project.cannot_evaluate("this profile", place);
        }
    }
}

fn with_included(file: &ProjectFile<'_>) -> Result<Value, Diagnostic> {
    let mut settings = file.settings()?;
    for name in list_of(&settings["metadata-files"].clone())
        .iter()
        .filter_map(Value::as_str)
    {
        if let Some(included) = file.sibling(name)? {
            merge(&mut settings, included.settings()?);
        }
    }
    Ok(settings)
}

/// Lists are joined, and tables are merged key by key.
fn merge(settings: &mut Value, more: Value) {
    match (settings, more) {
        (Value::Array(list), Value::Array(more)) => list.extend(more),
        (Value::Object(table), Value::Object(more)) => {
            more.into_iter()
                .for_each(|(key, value)| merge(table.entry(key).or_insert(Value::Null), value));
        }
        (_, Value::Null) => {}
        (value, more) => *value = more,
    }
}

/// What starts with `_`, what `render` does not name or names after `!`, and the website's
/// `drafts`.
fn left_out(settings: &Value, file: &ProjectFile<'_>) -> Result<Vec<SourcePath>, Diagnostic> {
    let render = list_of(&settings["project"]["render"])
        .iter()
        .filter_map(Value::as_str);
    let drafts = list_of(&settings["website"]["drafts"])
        .iter()
        .filter_map(Value::as_str);
    let named = render.clone().filter(|glob| !glob.starts_with('!'));
    let refused = render
        .filter_map(|glob| glob.strip_prefix('!'))
        .chain(drafts)
        .chain(["_*"]);
    // A pattern without a folder matches at any depth.
    let glob = |glob: &str| {
        if glob.trim_end_matches('/').contains('/') { rooted_glob(glob) } else { glob.to_owned() }
    };
    let (named, refused) =
        (file.patterns(&named.collect(), glob)?, file.patterns(&refused.collect(), glob)?);
    // A book's chapters are its list, whatever `render` says.
    let has_list = !named.is_empty() && settings["book"].is_null();
    let is_left_out = |path: &str| {
        refused.matches(path, false)
            || (has_list && !named.matches(path, false) && path != "README.md")
    };
    let mut left_out = file.notes_where(&file.folder, is_left_out);
    left_out.extend(
        file.files_where(&file.folder, SourcePath::is_deck, |path| refused.matches(path, false)),
    );
    Ok(left_out)
}

fn items(entries: &Value, file: &ProjectFile<'_>) -> Vec<TocItem> {
    list_of(entries).iter().map(|entry| item(entry, file)).collect()
}

fn item(entry: &Value, file: &ProjectFile<'_>) -> TocItem {
    if let Some(target) = entry.as_str().or(entry["auto"].as_str()) {
        return page(target, file);
    }
    let first = |keys: &[&str]| keys.iter().find_map(|key| text_of(&entry[key]));
    // A part or a section is given by its title or by its own page.
    let (page_of_part, title) = match first(&["part", "section", "text"]) {
        Some(name) if SourcePath::new(&name).is_note() => (Some(name), first(&["text"])),
        title => (None, title),
    };
    let target = first(&["href", "file"])
        .or(page_of_part)
        .map_or(TocTarget::Part, |target| file.link(&target).target);
    let children = ["chapters", "contents", "menu"]
        .iter()
        .flat_map(|key| items(&entry[key], file))
        .collect();
    TocItem { title, target, children }
}

fn page(target: &str, file: &ProjectFile<'_>) -> TocItem {
    let folder = target.trim_end_matches(['*', '/']);
    match target {
        "auto" => file.contents("."),
        _ if target.starts_with("---") => TocItem::new(TocTarget::Part),
        _ if file
            .folder
            .join(folder)
            .is_some_and(|folder| file.has_folder(&folder)) =>
        {
            file.contents(folder)
        }
        _ if target.contains('*') => TocItem::new(TocTarget::Glob(file.located(target))),
        _ => file.link(target),
    }
}

/// Quarto starts with the profiles under `default`, and with the first of each `group` that has
/// none of them.
pub fn active_profiles(settings: &Value) -> Vec<String> {
    let (defaults, groups) =
        (list_of(&settings["profile"]["default"]), &settings["profile"]["group"]);
    // One group may stand without a list around it.
    let is_nested = list_of(groups).iter().any(Value::is_array);
    let groups = if is_nested { list_of(groups) } else { std::slice::from_ref(groups) };
    let mut active: Vec<String> = defaults.iter().filter_map(text_of).collect();
    for group in groups.iter().map(list_of) {
        if !group.iter().any(|member| defaults.contains(member)) {
            active.extend(group.first().and_then(text_of));
        }
    }
    active
}
