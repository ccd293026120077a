//! On `file://` a browser ignores a link's `download`, and shows a text file in place of saving it.
//! It does save a `data:` address, so such a link gets the file's bytes.

use std::fs;

use base64::{Engine, engine::general_purpose::STANDARD};
use coursebook::{
    Site,
    base::{output::Content, path::SourcePath},
};

/// A larger file would slow its page down.
const MAX_BYTES: u64 = 8 << 20;
/// Browsers save these anyway, or show them with a button that does. They are not even read, since
/// some are slow to make.
const SAVED_ANYWAY: [&str; 4] = ["zip", "pptx", "pdf", "csv"];

pub struct Download {
    pub address: String,
    pub name: String,
}

impl Download {
    /// `file` is a path in the output. `None` if a plain link is to stay.
    pub fn of(site: &Site, file: &SourcePath) -> Option<Self> {
        if file.has_extension(&SAVED_ANYWAY) {
            return None;
        }
        let bytes = match site.file(file.as_str())?.ok()? {
            Content::Bytes(bytes) if bytes.len() as u64 <= MAX_BYTES => bytes,
            Content::File(path) if fs::metadata(&path).ok()?.len() <= MAX_BYTES => {
                fs::read(path).ok()?
            }
            _ => return None,
        };
        let is_text = !bytes.contains(&0);
        is_text.then(|| Self {
            address: format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes)),
            name: file.name().to_owned(),
        })
    }
}
