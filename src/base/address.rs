//! A place in the published site.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{html, slug};

/// The longest name that common file systems allow.
const MAX_NAME_BYTES: usize = 255;

/// What must be escaped in a path or a fragment. The rest is safe in a quoted attribute, too.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b'@');

/// A path from the site's root, not escaped. A folder's ends in `/`, and the home page's is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(String);

impl Address {
    pub fn new(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_folder(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('/')
    }

    /// The file that a web server answers this address with.
    pub fn file(&self) -> Cow<'_, str> {
        if self.is_folder() {
            [&self.0, "index.html"].concat().into()
        } else {
            self.0.as_str().into()
        }
    }

    /// The address as it follows the base URL, or [`Self::to_root`], in a link.
    pub fn href(&self) -> String {
        escape(&self.0)
    }

    /// The link from here to the site's root.
    pub fn to_root(&self) -> String {
        self.link_to(&Self::default())
    }

    /// The shortest link from here to `target`. It is relative, so the site works under any
    /// sub-path.
    pub fn link_to(&self, target: &Self) -> String {
        let same = self
            .0
            .bytes()
            .zip(target.0.bytes())
            .take_while(|(own, other)| own == other)
            .count();
        let shared = self.0.as_bytes()[..same]
            .iter()
            .rposition(|byte| *byte == b'/')
            .map_or(0, |slash| slash + 1);
        let ups = self.0[shared..].bytes().filter(|byte| *byte == b'/').count();
        let mut link = String::with_capacity(3 * ups + target.0.len() - shared);
        link.extend(std::iter::repeat_n("../", ups));
        link.extend(utf8_percent_encode(&target.0[shared..], ESCAPED));
        if link.is_empty() { "./".into() } else { link }
    }

    /// Where a link on this page leads, with its query and fragment. `None` if it leaves the site.
    pub fn follow<'a>(&self, link: &'a str) -> Option<(Self, &'a str)> {
        if link.starts_with('/') || html::scheme(link).is_some() {
            return None;
        }
        let (path, suffix) = link.split_at(link.find(['?', '#']).unwrap_or(link.len()));
        if path.is_empty() {
            return Some((self.clone(), suffix));
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        let mut names: Vec<&str> = self.0.split('/').collect();
        names.pop();
        for name in path.split('/') {
            match name {
                ".." => drop(names.pop()?),
                "." => {}
                name => names.push(name),
            }
        }
        Some((Self(names.join("/")), suffix))
    }
}

/// Text as part of a link.
pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).collect()
}

/// The end of a link to an id. `fn:1` and a PDF's `page=3` stay as they are.
pub fn fragment(id: &str) -> String {
    const IN_FRAGMENT: &AsciiSet = &ESCAPED.remove(b':').remove(b'=');
    format!("#{}", utf8_percent_encode(id, IN_FRAGMENT))
}

/// Whether [`portable`] and [`shortened`] would leave a path as it is.
pub fn is_portable(path: &str) -> bool {
    path.split('/').all(|name| {
        name.len() <= MAX_NAME_BYTES
            && !is_device(&name[..name.bytes().take_while(|byte| *byte != b'.').count()])
    })
}

/// `path` with a `_` after each name that Windows keeps for a device, as it does whatever the
/// extension.
pub fn portable(path: &str) -> String {
    let mut portable = String::with_capacity(path.len());
    for part in path.split_inclusive('/') {
        let (name, rest) = part.split_at(part.find(['.', '/']).unwrap_or(part.len()));
        portable.extend([name, if is_device(name) { "_" } else { "" }, rest]);
    }
    portable
}

/// `path` with each name that is too long for a file system cut short. It keeps its extension, and
/// stays distinct.
pub fn shortened(path: String) -> String {
    if path.len() <= MAX_NAME_BYTES {
        return path;
    }
    let fit = |name: &str| {
        if name.len() <= MAX_NAME_BYTES {
            return name.to_owned();
        }
        let dot = name
            .rfind('.')
            .filter(|dot| *dot > MAX_NAME_BYTES / 2 && name.len() - dot < MAX_NAME_BYTES / 2);
        let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
        slug::fingerprinted(stem, name) + extension
    };
    path.split('/').map(fit).collect::<Vec<_>>().join("/")
}

fn is_device(name: &str) -> bool {
    let (stem, devices): (_, &[&str]) =
        match name.strip_suffix(|c| matches!(c, '1'..='9' | '¹' | '²' | '³')) {
            Some(stem) => (stem, &["com", "lpt"]),
            None => (name, &["con", "prn", "aux", "nul"]),
        };
    devices.iter().any(|device| device.eq_ignore_ascii_case(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_relative_and_escaped() {
        let link = |from: &str, to: &str| Address::new(from).link_to(&Address::new(to));
        assert_eq!(link("courses/a/one/", "courses/a/only/"), "../only/");
        assert_eq!(link("courses/a/k.cu.html", "courses/a/"), "./");
        assert_eq!(link("years/2022/", ""), "../../");
        assert_eq!(link("", "c:d #é/"), "c%3Ad%20%23%C3%A9/");
    }

    #[test]
    fn a_link_is_followed_to_what_it_was_made_for() {
        let all = ["", "a/", "a/b/", "a/k.cu.html", "c:d #é/x.png"].map(Address::new);
        for (from, to) in all.iter().flat_map(|from| all.iter().map(move |to| (from, to))) {
            assert_eq!(from.follow(&(from.link_to(to) + "#top")), Some((to.clone(), "#top")));
        }
        assert_eq!(all[1].follow("../../up"), None);
        assert_eq!(all[1].follow("https://example.org/"), None);
    }
}
