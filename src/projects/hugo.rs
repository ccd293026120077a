//! Hugo: `hugo.toml` and its other names. The order comes from the weights in the notes themselves.

use regex::RegexSet;
use serde_json::Value;

use super::{
    Reader, dialects,
    file::ProjectFile,
    project::{Generator, Project},
};
use crate::{
    base::diagnostic::Diagnostic,
    settings::{list_of, text_of},
};

pub const READER: Reader = Reader {
    names: &["hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml", "config.yml"],
    private_keys: &["ignoreFiles", "ignorefiles"],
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
    let ignored = RegexSet::new(list_of(&settings["ignorefiles"]).iter().filter_map(Value::as_str)).map_err(|_| {
        Diagnostic::error("`ignoreFiles` holds an invalid regular expression").at(file.located("ignoreFiles").span)
    })?;
    let is_left_out =
        |path: &str| ignored.is_match(&format!("/{path}")) || MACHINERY.iter().any(|it| path.starts_with(it));
    Ok(Some(Project {
        title: text_of(setting("title")),
        toc: vec![file.contents(".")],
        left_out: file.notes_where(&file.folder, is_left_out),
        outputs: vec![file.path(&settings["publishdir"], "public"), file.path(&Value::Null, "resources/_gen")],
        dialect: dialects::hugo(&settings, &root, file),
        ..file.project(Generator::Hugo, root)
    }))
}

/// Hugo takes its keys in any letter case.
fn in_lower_case(settings: Value) -> Value {
    match settings {
        Value::Object(table) => {
            table.into_iter().map(|(key, value)| (key.to_lowercase(), in_lower_case(value))).collect()
        }
        other => other,
    }
}
