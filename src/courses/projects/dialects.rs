//! Turns each generator's settings into the [`Setup`] that its notes are read with.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::file::ProjectFile;
use crate::{
    base::path::SourcePath,
    files::settings::{list_of, text_of},
    formats::dialect::{
        AnchorStyle, CellOptions, DataFiles, Dialect, Flavor, InlineExtensions, KeyOrder, LinkRole,
        LiquidSite, MacroOptions, OutputFormat, PageDefaults, Setup, SnippetOptions, flat_name,
        is_truthy,
    },
};

const DATA_EXTENSIONS: [&str; 5] = ["yml", "yaml", "json", "csv", "tsv"];

/// `conf` is what `conf.py` would state.
pub fn sphinx(conf: &Value, root: &SourcePath) -> Setup {
    let substitutions = match &conf["myst_substitutions"] {
        Value::Null => lists(&conf["myst_enable_extensions"], "substitution").then(|| json!({})),
        values => Some(values.clone()),
    };
    Setup {
        root: Some(root.clone()),
        variables: conf.clone(),
        cell_options: CellOptions::of_conf(conf),
        shows_todos: is_truthy(&conf["todo_include_todos"]),
        omits_solutions: is_truthy(&conf["hide_solutions"]),
        default_language: verbatim(&conf["highlight_language"]),
        default_role: text_of(&conf["default_role"]),
        link_roles: table_of(&conf["extlinks"], link_role),
        labels_headings: lists(&conf["extensions"], "sphinx.ext.autosectionlabel"),
        anchors: AnchorStyle::Docutils,
        bibliographies: texts_in(&conf["bibtex_bibfiles"]),
        prolog: verbatim(&conf["rst_prolog"]),
        epilog: verbatim(&conf["rst_epilog"]),
        substitutions,
        ..Setup::default()
    }
}

fn link_role(pair: &Value) -> Option<LinkRole> {
    let address = pair[0].as_str()?;
    let caption = pair[1].as_str().filter(|caption| caption.contains("%s"));
    Some(LinkRole { address: address.to_owned(), caption: caption.unwrap_or(address).to_owned() })
}

/// Jupyter Book makes a `conf.py` from its own settings, and has substitutions on by default.
pub fn jupyter_book(settings: &Value, root: &SourcePath) -> Dialect {
    let mut conf = Map::new();
    conf.insert("myst_enable_extensions".into(), json!(["substitution"]));
    conf.insert("project".into(), settings["title"].clone());
    conf.insert("bibtex_bibfiles".into(), settings["bibtex_bibfiles"].clone());
    for table in [&settings["parse"], &settings["sphinx"]["config"]] {
        conf.extend(table.as_object().cloned().unwrap_or_default());
    }
    Dialect::new(Flavor::Myst, sphinx(&conf.into(), root))
}

pub fn mkdocs(settings: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> Dialect {
    let (extensions, plugins) = (&settings["markdown_extensions"], &settings["plugins"]);
    let extension = |name: &str| {
        let mut names = ["", "pymdownx.", "markdown.extensions."].into_iter();
        names.find_map(|package| options(extensions, &format!("{package}{name}")))
    };
    let snippets = extension("snippets");
    let macros = options(plugins, "macros").or(options(plugins, "markdownextradata"));
    let includes_folder = macros.and_then(|it| file.folder.join(it["include_dir"].as_str()?));
    let setup = Setup {
        root: Some(root.clone()),
        project_folder: file.folder.clone(),
        variables: settings.clone(),
        snippets: snippets.map(|options| snippet_options(options, root, file)),
        macros: macros.map(|options| MacroOptions {
            is_opt_in: options["render_by_default"] == false,
            has_script: !options["module_name"].is_null()
                || !options["modules"].is_null()
                || file.sources.is_listed(&file.folder.child("main.py")),
            variables: settings["extra"].as_object().cloned().unwrap_or_default(),
            files: list_of(&options["include_yaml"]).iter().map(variables_file).collect(),
        }),
        has_include_markdown: options(plugins, "include-markdown").is_some(),
        includes_folder: includes_folder.or(Some(root.clone())),
        inlines: InlineExtensions {
            icons: extension("emoji").is_some(),
            keys: extension("keys").is_some(),
            mark: extension("mark").is_some(),
            caret: extension("caret").is_some(),
            tilde: extension("tilde").is_some(),
            code_languages: extension("inlinehilite").is_some(),
        },
        anchors: toc_anchors(extension("toc").unwrap_or(&Value::Null), file),
        ..Setup::default()
    };
    Dialect::new(Flavor::MkDocs, setup)
}

/// The function under `slugify` is named in a YAML tag, which only the file's text still has.
fn toc_anchors(toc: &Value, file: &ProjectFile<'_>) -> AnchorStyle {
    let separator = toc["separator"].as_str().unwrap_or("-").to_owned();
    let names = |word: &str| toc.get("slugify").is_some() && file.file.text.contains(word);
    if names("pymdownx.slugs.") {
        let keeps_case = toc["slugify"]["kwds"]["case"].is_null() && !names("slugs.uslugify");
        AnchorStyle::Pymdown { separator, keeps_case }
    } else {
        AnchorStyle::PythonMarkdown { separator, keeps_unicode: names("slugify_unicode") }
    }
}

/// The options of an extension or a plug-in of MkDocs, if it is in the list. They may be null.
pub fn options<'v>(list: &'v Value, name: &str) -> Option<&'v Value> {
    list_of(list)
        .iter()
        .find_map(|entry| if entry == name { Some(&Value::Null) } else { entry.get(name) })
}

fn snippet_options(options: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> SnippetOptions {
    let mut folders = Vec::new();
    for path in list_of(&options["base_path"]).iter().map(verbatim) {
        // YAML's tag is gone from `!relative $docs_dir`, and the placeholder is left.
        folders.push(match path.split_once("$docs_dir") {
            Some((_, rest)) => root.join(rest).unwrap_or_default(),
            None => file.path(&Value::Null, &path.replace("$config_dir", ".")),
        });
    }
    if options["base_path"].is_null() {
        folders.push(file.folder.clone());
    }
    SnippetOptions {
        folders,
        dedents: options["dedent_subsections"] == true,
        appended: texts_in(&options["auto_append"]),
    }
}

/// `path`, or `name: path`.
fn variables_file(entry: &Value) -> (Option<String>, String) {
    match entry.as_object().and_then(|table| table.iter().next()) {
        Some((name, path)) => (Some(name.clone()), verbatim(path)),
        None => (None, verbatim(entry)),
    }
}

pub fn mdbook(settings: &Value, root: &SourcePath) -> Dialect {
    let prefixes = &settings["output"]["html"]["code"]["hidelines"];
    let setup = Setup {
        root: Some(root.clone()),
        anchors: AnchorStyle::MdBook,
        hidden_line_prefixes: table_of(prefixes, |prefix| Some(prefix.as_str()?.to_owned())),
        ..Setup::default()
    };
    Dialect::new(Flavor::MdBook, setup)
}

pub fn quarto(settings: &Value, file: &ProjectFile<'_>) -> Dialect {
    let setup = Setup {
        root: Some(file.folder.clone()),
        variables: settings.clone(),
        cell_options: CellOptions::among(|key| settings.get(key)),
        anchors: AnchorStyle::Pandoc,
        bibliographies: texts_in(&settings["bibliography"]),
        gathers_references: !settings["book"].is_null(),
        format: OutputFormat::named_in(&settings["format"]),
        tags: super::quarto::active_profiles(settings).into_iter().collect(),
        ..Setup::default()
    };
    Dialect::new(Flavor::Quarto, setup)
}

/// The Workbench publishes what `folders` hold, and the notes beside them, in one folder.
pub fn workbench(folders: &[&str], file: &ProjectFile<'_>) -> Dialect {
    let mut files = file.notes_where(&file.folder, |path| !path.contains('/'));
    for folder in folders {
        files.extend(file.files_where(&file.folder.child(folder), |_| true, |_| true));
    }
    let mut flat_site: BTreeMap<String, Vec<SourcePath>> = BTreeMap::new();
    for path in files {
        let inside = path.below(file.folder.as_str()).unwrap_or_default();
        let name = flat_name(inside.split_once('/').map_or(inside, |(_, rest)| rest)).to_owned();
        flat_site.entry(name).or_default().push(path);
    }
    let setup = Setup {
        flat_site,
        root: Some(file.folder.clone()),
        anchors: AnchorStyle::Pandoc,
        link_definitions: Some(file.folder.child("links.md")),
        ..Setup::default()
    };
    Dialect::new(Flavor::Pandoc, setup)
}

/// `notes` are those that a template can list, from the root.
pub fn jekyll(
    settings: &Value,
    root: &SourcePath,
    notes: Vec<String>,
    file: &ProjectFile<'_>,
) -> Dialect {
    let data_folder = root.join(settings["data_dir"].as_str().unwrap_or("_data"));
    let site = LiquidSite {
        url: settings["url"].as_str().map(str::to_owned),
        base_path: verbatim(&settings["baseurl"]),
        key_order: KeyOrder::of(&file.file.text, settings),
        has_theme: settings["theme"].is_string() || settings["remote_theme"].is_string(),
        collections: names_in(&settings["collections"]),
        notes,
        data: data_files(&data_folder.unwrap_or_default(), file),
        defaults: page_defaults(settings),
    };
    let setup = Setup {
        root: Some(root.clone()),
        variables: settings.clone(),
        anchors: match settings["kramdown"]["input"].as_str() {
            Some("kramdown" | "Kramdown") => AnchorStyle::Kramdown,
            _ => AnchorStyle::KramdownGfm,
        },
        bibliographies: vec![
            settings["scholar"]["bibliography"]
                .as_str()
                .unwrap_or("references")
                .to_owned(),
        ],
        has_markdown_in_html: settings["kramdown"]["parse_block_html"] == true,
        includes_folder: root.join(settings["includes_dir"].as_str().unwrap_or("_includes")),
        site,
        ..Setup::default()
    };
    Dialect::new(Flavor::Jekyll, setup)
}

fn data_files(folder: &SourcePath, file: &ProjectFile<'_>) -> BTreeMap<String, DataFiles> {
    let mut all = BTreeMap::new();
    for source in file.sources.within(folder) {
        if source.path.has_extension(&DATA_EXTENSIONS)
            && let Some(name) = source.path.without_extension().below(folder.as_str())
        {
            add_data_file(&mut all, name, &source.path);
        }
    }
    all
}

/// A folder takes the place of a file of its name.
fn add_data_file(all: &mut BTreeMap<String, DataFiles>, name: &str, path: &SourcePath) {
    let Some((folder, rest)) = name.split_once('/') else {
        all.insert(name.to_owned(), DataFiles::File(path.clone()));
        return;
    };
    let mut inside = match all.remove(folder) {
        Some(DataFiles::Folder(inside)) => inside,
        _ => BTreeMap::new(),
    };
    add_data_file(&mut inside, rest, path);
    all.insert(folder.to_owned(), DataFiles::Folder(inside));
}

/// The narrowest scope comes last, since it wins.
fn page_defaults(settings: &Value) -> Vec<PageDefaults> {
    let mut all = Vec::new();
    for default in list_of(&settings["defaults"]) {
        let path = verbatim(&default["scope"]["path"]);
        let path = path.trim_start_matches(['.', '/']);
        let collections_folder =
            text_of(&settings["collections_dir"]).filter(|_| path.starts_with('_'));
        all.push(PageDefaults {
            path: collections_folder.map_or(path.to_owned(), |folder| format!("{folder}/{path}")),
            collection: text_of(&default["scope"]["type"]).map(|name| match name.as_str() {
                "page" | "post" | "draft" => name + "s",
                _ => name,
            }),
            values: default["values"].as_object().cloned().unwrap_or_default(),
        });
    }
    all.sort_by_key(|defaults| (defaults.path.len(), defaults.collection.is_some()));
    all
}

pub fn hugo(settings: &Value, root: &SourcePath, file: &ProjectFile<'_>) -> Dialect {
    let mut setup = Setup {
        root: Some(root.clone()),
        project_folder: file.folder.clone(),
        variables: settings["params"].clone(),
        ..Setup::default()
    };
    for page in file.notes_where(root, |_| true).iter().map(SourcePath::page) {
        let path = page.below(root.as_str()).unwrap_or_default();
        setup.pages.insert(path.to_owned());
        setup.pages_by_name.insert(page.name().to_owned(), path.to_owned());
    }
    Dialect::new(Flavor::Hugo, setup)
}

/// The texts of a list, or the keys of a table.
pub fn names_in(list: &Value) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for entry in list_of(list) {
        names.extend(text_of(entry));
        names.extend(entry.as_object().into_iter().flat_map(Map::keys).cloned());
    }
    names
}

pub fn texts_in(list: &Value) -> Vec<String> {
    list_of(list).iter().filter_map(text_of).collect()
}

fn lists(list: &Value, name: &str) -> bool {
    list_of(list).iter().any(|entry| entry == name)
}

fn verbatim(text: &Value) -> String {
    text.as_str().unwrap_or_default().to_owned()
}

fn table_of<T>(table: &Value, read: fn(&Value) -> Option<T>) -> BTreeMap<String, T> {
    let pairs = table.as_object().into_iter().flatten();
    pairs
        .filter_map(|(key, value)| Some((key.clone(), read(value)?)))
        .collect()
}
