//! The list of the files that we published. It marks a folder or branch as ours, and only files on
//! it are deleted.

use std::collections::BTreeSet;

use coursebook::base::diagnostic::{Diagnostic, Problem};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::LessonTitles;

pub const NAME: &str = ".coursebook-files";
const FORMAT: u32 = 1;

#[derive(Deserialize)]
pub struct Manifest {
    format: u32,
    /// The address that `deploy --base-url` was given, for the deploys that follow.
    pub base_url: Option<String>,
    /// The courses that have material, as `deploy` found them. The next deploy keeps them from
    /// going by accident.
    pub courses: Option<BTreeSet<String>>,
    /// For the next output to tell which of them it has lost.
    #[serde(default)]
    pub lessons: LessonTitles,
    #[serde(default)]
    pub files: BTreeSet<String>,
}

/// `place` names the folder or branch that the manifest came from.
pub fn read(bytes: &[u8], place: &str) -> Result<Manifest, Diagnostic> {
    match serde_json::from_slice(bytes) {
        Ok(manifest @ Manifest { format: FORMAT, .. }) => Ok(manifest),
        Ok(_) => Err(Diagnostic::error(
            Problem::CommandFailed,
            format!("`{place}` was written by a newer version of Coursebook"),
        )),
        Err(error) => Err(Diagnostic::error(
            Problem::CommandFailed,
            format!("the list `{NAME}` in `{place}` is damaged: {error}"),
        )),
    }
}

pub fn write<'a>(
    paths: impl Iterator<Item = &'a String>,
    lessons: &LessonTitles,
    base_url: Option<&Url>,
    courses: Option<&BTreeSet<String>>,
) -> String {
    let mut fields = vec![format!("\"format\": {FORMAT}")];
    fields.extend(base_url.map(|url| format!("\"base_url\": {}", json!(url.as_str()))));
    fields.extend(courses.map(|courses| format!("\"courses\": {:#}", json!(courses))));
    fields.push(format!("\"lessons\": {:#}", json!(lessons)));
    fields.push(format!("\"files\": {:#}", json!(Vec::from_iter(paths))));
    format!("{{\n{}\n}}\n", fields.join(",\n"))
}
