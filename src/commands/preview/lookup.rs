//! Which file an address leads to, by the rules of GitHub Pages.
//!
//! An address is only ever looked up among the files that a build would publish. It never becomes a
//! path on disk.

use std::{
    borrow::Cow,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    mem,
};

use coursebook::{Site, base::output::Content};
use percent_encoding::percent_decode_str;

pub enum Reply {
    /// A file of the site, with its name.
    Found(String, Content),
    /// To this path.
    Redirect(String),
    /// With the site's 404 page.
    Missing(Option<Content>),
    /// Faults keep the page from being made, and there is no earlier one.
    Broken,
}

pub fn reply(site: &Site, path: &str, render: impl Fn(&str) -> Option<Content>) -> Reply {
    let (wanted, mount) = (decode(path), decode(site.base_path()));
    let Some(name) = wanted.strip_prefix(&*mount) else {
        let leads_to_site = wanted == "/" || mount.strip_suffix('/') == Some(&wanted);
        return if leads_to_site {
            Reply::Redirect(site.base_path().to_owned())
        } else {
            Reply::Missing(render("404.html"))
        };
    };
    let is_folder = name.is_empty() || name.ends_with('/');
    let endings: &[&str] = if is_folder { &["index.html"] } else { &["", ".html"] };
    match endings
        .iter()
        .map(|ending| format!("{name}{ending}"))
        .find(|file| site.has_file(file))
    {
        Some(file) => render(&file).map_or(Reply::Broken, |content| Reply::Found(file, content)),
        None if site.has_file(&format!("{name}/index.html")) => Reply::Redirect(format!("{path}/")),
        None => Reply::Missing(render("404.html")),
    }
}

/// [`Site::picture_digest`], for an address.
pub fn picture_digest(site: &Site, path: &str) -> Option<u64> {
    site.picture_digest(decode(path).strip_prefix(&*decode(site.base_path()))?)
}

fn decode(path: &str) -> Cow<'_, str> {
    percent_decode_str(path).decode_utf8_lossy()
}

impl Reply {
    /// Differs when a browser would get something else.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        mem::discriminant(self).hash(&mut hasher);
        match self {
            Self::Found(_, content) | Self::Missing(Some(content)) => match content {
                Content::Bytes(bytes) => bytes.hash(&mut hasher),
                Content::File(path) => {
                    let stamp = fs::metadata(path).map(|file| (file.len(), file.modified().ok()));
                    (path, stamp.ok()).hash(&mut hasher);
                }
            },
            Self::Redirect(to) => to.hash(&mut hasher),
            Self::Missing(None) | Self::Broken => {}
        }
        hasher.finish()
    }
}
