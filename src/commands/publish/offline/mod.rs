//! Turns the finished files into a copy that works from `file://`.
//!
//! There a link to a folder shows no `index.html`, and browsers load no module and allow no
//! `fetch`. They do run classic scripts, so the theme's modules and the search index are wrapped in
//! those.

mod downloads;
mod page;

use std::{collections::BTreeMap, fs, sync::Mutex};

use coursebook::{
    Site,
    base::{diagnostic::Diagnostic, output::Content},
};
use serde_json::json;

use super::cannot;

const LOADER: &str = "theme/offline-loader.js";

pub struct Offline<'a> {
    site: &'a Site,
    /// The theme's scripts, by their paths in the output.
    modules: Mutex<BTreeMap<String, String>>,
}

impl<'a> Offline<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self { site, modules: Mutex::default() }
    }

    /// The file that takes this one's place. A source that is only copied stays as it is.
    pub fn convert(&self, path: String, content: Content) -> Result<(String, Content), Diagnostic> {
        if path.starts_with("theme/") && (path.ends_with(".js") || path.ends_with(".mjs")) {
            let source = text(&content)?;
            self.modules
                .lock()
                .expect("no thread panics with the lock")
                .insert(path.clone(), source);
            return Ok((path, content));
        }
        Ok(match content {
            Content::Bytes(_) if path.ends_with(".html") => {
                let converted = page::convert(&text(&content)?, &path, self.site);
                (path, converted.into())
            }
            Content::Bytes(_) if path.starts_with("search/") => {
                let script =
                    format!("document.currentScript.dataset.text = {};\n", json!(text(&content)?));
                (path + ".js", script.into())
            }
            _ => (path, content),
        })
    }

    /// The script that every page loads first. It holds the modules, so it is made after all other
    /// files.
    pub fn into_loader(self) -> (String, Content) {
        let modules = json!(self.modules.into_inner().expect("no thread panics with the lock"));
        // In a block, so that its functions are not global.
        let script = format!(
            "\"use strict\";\n{{\n{}\nmapModules({modules});\n}}\n",
            include_str!("loader.js")
        );
        (LOADER.to_owned(), script.into())
    }
}

fn text(content: &Content) -> Result<String, Diagnostic> {
    Ok(match content {
        Content::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        Content::File(file) => {
            String::from_utf8_lossy(&fs::read(file).map_err(cannot("read", file))?).into_owned()
        }
    })
}
