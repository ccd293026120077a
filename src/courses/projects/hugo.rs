//! Hugo: `hugo.toml` and its other names. The order comes from the weights in the notes themselves.

use regex::RegexSet;
use serde_json::Value;

use super::{
    ProjectReader, dialects,
    file::{ProjectFile, rooted_glob},
    project::{Generator, Project},
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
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
    private_keys: &["ignoreFiles", "ignorefiles", "cascade"],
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
    let ignored = RegexSet::new(list_of(&settings["ignorefiles"]).iter().filter_map(Value::as_str))
        .map_err(|_| {
            Diagnostic::error(
                Problem::BadSetting,
                "`ignoreFiles` holds an invalid regular expression",
            )
            .at(file.located("ignoreFiles").span)
        })?;
    let is_left_out = |path: &str| {
        ignored.is_match(&format!("/{path}")) || MACHINERY.iter().any(|it| path.starts_with(it))
    };
    Ok(Some(Project {
        title: text_of(setting("title")),
        toc: vec![file.contents(".")],
        left_out: [
            file.notes_where(&file.folder, is_left_out),
            held_back_by_cascade(&settings, &root, file)?,
        ]
        .concat(),
        awaits_dates: !is_on(&settings["buildfuture"]),
        outputs: vec![
            file.path(&settings["publishdir"], "public"),
            file.path(&Value::Null, "resources/_gen"),
        ],
        dialect: dialects::hugo(&settings, &root, file),
        ..file.project(Generator::Hugo, root)
    }))
}

/// The site's own `cascade` can make drafts of the pages whose paths it names, or of all.
fn held_back_by_cascade(
    settings: &Value,
    root: &SourcePath,
    file: &ProjectFile<'_>,
) -> Result<Vec<SourcePath>, Diagnostic> {
    let mut globs = Vec::new();
    for keys in list_of(&settings["cascade"])
        .iter()
        .map(|keys| in_lower_case(keys.clone()))
    {
        let target = keys.get("target").unwrap_or(&keys["_target"]);
        let is_for_us = target["environment"]
            .as_str()
            .is_none_or(|name| name.contains("production") || name.contains('*'));
        let never_renders = ["build", "_build"].iter().any(|key| keys[key]["render"] == "never");
        if is_for_us && (is_on(&keys["draft"]) || never_renders) {
            globs.push(target["path"].as_str().unwrap_or("**").to_owned());
        }
    }
    let patterns = file
        .patterns(&globs.into(), |glob| rooted_glob(&glob.replace("{/", "{").replace(",/", ",")))?;
    Ok(file.notes_where(root, |path| {
        let page = SourcePath::new(&path.to_lowercase()).page();
        patterns.matches(page.as_str(), true)
    }))
}

/// Hugo takes its keys in any letter case.
fn in_lower_case(settings: Value) -> Value {
    match settings {
        Value::Object(table) => table
            .into_iter()
            .map(|(key, value)| (key.to_lowercase(), in_lower_case(value)))
            .collect(),
        other => other,
    }
}
