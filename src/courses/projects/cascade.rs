//! Hugo's `cascade`: front matter that a site or a section hands down to its pages.

use serde_json::Value;

use super::globs::{Globs, Star};
use crate::{
    base::path::SourcePath,
    files::settings::{is_off, is_on, list_of, text_of},
};

/// One that keeps pages back.
#[derive(Clone, Debug)]
pub struct Cascade {
    /// Otherwise it makes them drafts, which a page can undo.
    pub never_renders: bool,
    /// A pattern over pages' paths from the root.
    path: Option<String>,
    /// A pattern over `home`, `section` and `page`.
    kind: Option<String>,
}

impl Cascade {
    /// Those in the value of a `cascade` key that hold for the published site.
    pub fn all_in(setting: &Value) -> Vec<Self> {
        list_of(setting).iter().filter_map(Self::read).collect()
    }

    fn read(keys: &Value) -> Option<Self> {
        let keys = in_lower_case(keys.clone());
        let target = keys.get("target").unwrap_or(&keys["_target"]);
        let never_renders = never_renders(&keys["build"]) || never_renders(&keys["_build"]);
        let is_for_us = matches(text_of(&target["environment"]).as_deref(), "production");
        let (path, kind) = (text_of(&target["path"]), text_of(&target["kind"]));
        (is_for_us && (never_renders || is_on(&keys["draft"]))).then_some(Self {
            never_renders,
            path,
            kind,
        })
    }

    pub fn is_for_all_pages(&self) -> bool {
        self.path.is_none() && self.kind.is_none()
    }

    /// Those of `pages` that it is meant for. Its paths start from `root`.
    pub fn targets<'p>(
        &self,
        root: &SourcePath,
        pages: impl Iterator<Item = &'p SourcePath>,
    ) -> Vec<SourcePath> {
        let kinds = ["home", "section", "page"].map(|kind| matches(self.kind.as_deref(), kind));
        let glob = self.path.as_deref().unwrap_or("**").to_lowercase();
        let paths = Globs::new([glob.replace("{/", "{").replace(",/", ",")], Star::WithinName);
        let mut targets = Vec::new();
        for page in pages {
            let path = page.page().below(root.as_str()).unwrap_or_default().to_lowercase();
            let [home, section, other] = kinds;
            let has_kind = match page.stem() {
                "_index" if path.is_empty() => home,
                "_index" => section,
                _ => other,
            };
            let file = page.below(root.as_str()).unwrap_or_default().to_lowercase();
            if has_kind && paths.as_ref().is_none_or(|it| it.matches(&path) || it.matches(&file)) {
                targets.push(page.clone());
            }
        }
        targets
    }
}

/// Whether a page's `build` options give it no page.
pub fn never_renders(options: &Value) -> bool {
    is_off(&options["render"]) || matches!(options["render"].as_str(), Some("never" | "link"))
}

/// A pattern that is missing or malformed matches all, which keeps the most back.
fn matches(pattern: Option<&str>, word: &str) -> bool {
    let globs = pattern.and_then(|pattern| Globs::new([pattern.to_lowercase()], Star::WithinName));
    globs.is_none_or(|globs| globs.matches(word))
}

/// With all keys in lower case, since Hugo takes them in any.
pub fn in_lower_case(settings: Value) -> Value {
    match settings {
        Value::Object(table) => table
            .into_iter()
            .map(|(key, value)| (key.to_lowercase(), in_lower_case(value)))
            .collect(),
        Value::Array(items) => items.into_iter().map(in_lower_case).collect(),
        other => other,
    }
}
