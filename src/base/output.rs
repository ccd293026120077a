//! A finished site, before it goes to a folder, a branch or a browser.

use std::{collections::BTreeMap, path::PathBuf};

/// Files of the site, each under its path from the site's root, such as `courses/cuda/index.html`.
pub type Output = BTreeMap<String, Content>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Bytes(Vec<u8>),
    /// A source that is published as it is. It stays on disk, so that memory does not grow with
    /// slides and video.
    File(PathBuf),
}

/// The folder or branch that a site is about to replace.
pub trait LastOutput {
    /// Whether we published a file at this path, with `label` in it if one is given.
    fn has(&self, path: &str, label: Option<&str>) -> bool;
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}
