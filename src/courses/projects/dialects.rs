//! What the syntax of a project's notes depends on, gathered from each generator's settings.
//!
//! Paths in these settings start from the site's folder, unless a comment says otherwise.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::file::ProjectFile;
use crate::{
    base::path::SourcePath,
    files::settings::list_of,
    formats::dialect::{Dialect, Flavor},
};

const DATA_EXTENSIONS: [&str; 5] = ["yml", "yaml", "json", "csv", "tsv"];

/// `settings` is what `conf.py` would state.
pub fn sphinx(mut settings: Value, root: &SourcePath) -> Dialect {
    let extensions = list_of(&settings["myst_enable_extensions"]);
    if settings["myst_substitutions"].is_null()
        && extensions.iter().any(|name| name == "substitution")
    {
        settings["myst_substitutions"] = json!({});
    }
    Dialect::new(Flavor::Myst, root.clone(), settings)
}

/// Jupyter Book makes a `conf.py` from its own settings, and has substitutions on by default.
pub fn jupyter_book(settings: &Value, root: &SourcePath) -> Dialect {
    let mut conf = Map::new();
    conf.insert("myst_enable_extensions".into(), json!(["substitution"]));
    conf.insert("project".into(), settings["title"].clone());
    for table in [&settings["parse"], &settings["sphinx"]["config"]] {
        conf.extend(table.as_object().cloned().unwrap_or_default());
    }
    sphinx(conf.into(), root)
}

pub fn mkdocs(settings: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> Dialect {
    let extensions = &settings["markdown_extensions"];
    let snippets =
        options(extensions, "pymdownx.snippets").or_else(|| options(extensions, "snippets"));
    let snippets = snippets.map(|mut snippets| {
        // `!relative $config_dir` and its kin have lost their tags.
        let folder =
            |path: &Value| match path.as_str().unwrap_or_default().split_once("$docs_dir") {
                Some((_, rest)) => root.join(rest).unwrap_or_default(),
                None => file
                    .path(&path.as_str().map(|path| path.replace("$config_dir", ".")).into(), "."),
            };
        let listed =
            if snippets["base_path"].is_null() { &json!(".") } else { &snippets["base_path"] };
        snippets["base_path"] =
            list_of(listed).iter().map(|path| folder(path).to_string()).collect();
        snippets
    });
    let plugins = &settings["plugins"];
    let macros = options(plugins, "macros").or_else(|| options(plugins, "markdownextradata"));
    let includes_folder = macros
        .as_ref()
        .and_then(|macros| file.folder.join(macros["include_dir"].as_str()?));
    let own = json!({
        "snippets": snippets,
        "macros": macros,
        "includes_folder": includes_folder.as_ref().unwrap_or(root).as_str(),
        "folder": file.folder.as_str(),
        "include-markdown": options(plugins, "include-markdown").is_some(),
        "markdown_extensions": extensions,
        "config": settings,
    });
    Dialect::new(Flavor::MkDocs, root.clone(), own)
}

/// The table of options of an extension or a plug-in, if it is in the list.
fn options(list: &Value, name: &str) -> Option<Value> {
    let found = list_of(list)
        .iter()
        .find_map(|entry| if entry == name { Some(entry) } else { entry.get(name) })?;
    Some(found.as_object().cloned().unwrap_or_default().into())
}

pub fn mdbook(settings: &Value, root: &SourcePath) -> Dialect {
    let own = json!({ "hidelines": settings["output"]["html"]["code"]["hidelines"] });
    Dialect::new(Flavor::MdBook, root.clone(), own)
}

pub fn quarto(settings: &Value, file: &ProjectFile<'_>) -> Dialect {
    let mut own = settings.as_object().cloned().unwrap_or_default();
    own.insert("meta".into(), settings.clone());
    Dialect::new(Flavor::Quarto, file.folder.clone(), own.into())
}

pub fn workbench(file: &ProjectFile<'_>) -> Dialect {
    let own = json!({ "links": file.path(&Value::Null, "links.md").as_str() });
    Dialect::new(Flavor::Pandoc, file.folder.clone(), own)
}

pub fn jekyll(
    settings: &Value,
    root: &SourcePath,
    left_out: &[SourcePath],
    file: &ProjectFile<'_>,
) -> Dialect {
    let folder = |key: &str, default: &str| {
        root.join(settings[key].as_str().unwrap_or(default))
            .unwrap_or_default()
    };
    let data_folder = folder("data_dir", "_data");
    // A table for each folder, and a path for each file.
    let mut data = json!({});
    for source in file
        .sources
        .within(&data_folder)
        .filter(|it| it.path.has_extension(&DATA_EXTENSIONS))
    {
        let name = source.path.without_extension();
        let mut place = &mut data;
        for key in name.below(data_folder.as_str()).unwrap_or_default().split('/') {
            if !place.is_object() {
                *place = json!({});
            }
            place = &mut place[key];
        }
        *place = source.path.as_str().into();
    }
    let left_out: BTreeSet<&SourcePath> = left_out.iter().collect();
    // A collection that gets no pages is there to be listed.
    let is_listed = |path: &SourcePath| {
        let collection = path
            .below(root.as_str())
            .and_then(|rest| rest.strip_prefix('_')?.split_once('/'));
        let is_unwritten = |name: &str| {
            let mut all = list_of(&settings["collections"]).iter();
            all.any(|it| {
                it == name
                    || it
                        .get(name)
                        .is_some_and(|own| own["output"].is_null() || own["output"] == false)
            })
        };
        !left_out.contains(path) || collection.is_some_and(|(name, _)| is_unwritten(name))
    };
    let notes = file.notes_where(root, |_| true);
    let own = json!({
        "config": settings,
        "includes_folder": folder("includes_dir", "_includes").as_str(),
        "data": data,
        // From the root.
        "notes": Value::from_iter(notes.iter().filter(|it| is_listed(it)).filter_map(|it| it.below(root.as_str()))),
    });
    Dialect::new(Flavor::Jekyll, root.clone(), own)
}

pub fn hugo(settings: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> Dialect {
    // Each page's path from the root, under that path and under its name alone.
    let (mut pages, mut by_name) = (Map::new(), Map::new());
    for note in file.notes_where(root, |_| true) {
        let page = note.page();
        let path = page.below(root.as_str()).unwrap_or_default();
        pages.insert(path.to_owned(), true.into());
        by_name.insert(page.name().to_owned(), path.into());
    }
    let own = json!({
        "folder": file.folder.as_str(),
        "params": settings["params"],
        "pages": pages,
        "pages_by_name": by_name,
    });
    Dialect::new(Flavor::Hugo, root.clone(), own)
}
