//! The list of the files that we published. It marks a folder or branch as ours, and only files on it are deleted.

use std::collections::BTreeSet;

use coursebook::base::diagnostic::Diagnostic;
use serde::Deserialize;

pub const NAME: &str = ".coursebook-files";
const FORMAT: u32 = 1;

/// The paths in a manifest. `place` names the folder or branch that it came from.
pub fn read(bytes: &[u8], place: &str) -> Result<BTreeSet<String>, Diagnostic> {
    #[derive(Deserialize)]
    struct Manifest {
        format: u32,
        #[serde(default)]
        files: BTreeSet<String>,
    }
    match serde_json::from_slice(bytes) {
        Ok(Manifest { format: FORMAT, files }) => Ok(files),
        Ok(_) => Err(Diagnostic::error(format!("`{place}` was written by a newer version of Coursebook"))),
        Err(error) => Err(Diagnostic::error(format!("the list `{NAME}` in `{place}` is damaged: {error}"))),
    }
}

pub fn write<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    let files: Vec<&String> = paths.collect();
    format!("{{\n\"format\": {FORMAT},\n\"files\": {:#}\n}}\n", serde_json::json!(files))
}
