//! The list of the files that we published. It marks a folder or branch as ours, and only files on it are deleted.

use std::collections::BTreeSet;

use coursebook::base::diagnostic::{Diagnostic, Problem};
use serde::Deserialize;
use serde_json::json;
use url::Url;

pub const NAME: &str = ".coursebook-files";
const FORMAT: u32 = 1;

#[derive(Deserialize)]
pub struct Manifest {
    format: u32,
    /// The address that `deploy --base-url` was given, for the deploys that follow.
    pub base_url: Option<String>,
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

pub fn write<'a>(paths: impl Iterator<Item = &'a String>, base_url: Option<&Url>) -> String {
    let files: Vec<&String> = paths.collect();
    let base_url = base_url
        .map(|url| format!("\"base_url\": {},\n", json!(url.as_str())))
        .unwrap_or_default();
    format!("{{\n\"format\": {FORMAT},\n{base_url}\"files\": {:#}\n}}\n", json!(files))
}
