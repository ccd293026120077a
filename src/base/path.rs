//! The name of a file inside the site, the same on every operating system.

use std::{borrow::Borrow, fmt, sync::Arc};

use super::text::is_listed_in_any_case;

pub const CONTENT: &str = "content";
pub const COURSES: &str = "content/courses";

/// In order of precedence, where two notes want one address.
const NOTE_EXTENSIONS: [&str; 7] = ["md", "markdown", "mdx", "Rmd", "qmd", "rst", "ipynb"];

/// A path from the site's folder, with `/` between its parts and no `.` or `..`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourcePath(Arc<str>);

impl SourcePath {
    /// Wraps a path that is already in normal form. What a user wrote goes through [`Self::join`].
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn name(&self) -> &str {
        split_at_last(&self.0, b'/').map_or(&self.0, |(_, name)| name)
    }

    /// The name without its extension.
    pub fn stem(&self) -> &str {
        self.split_name().0
    }

    /// The extension as written, without the dot; empty if there is none.
    pub fn extension(&self) -> &str {
        self.split_name().1
    }

    /// Whether the extension is one of these, in any letter case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.extension();
        extensions.iter().any(|other| own.eq_ignore_ascii_case(other))
    }

    pub fn without_extension(&self) -> Self {
        Self::new(&self.0[..self.0.len() - self.name().len() + self.stem().len()])
    }

    /// The notes that would be published at this path.
    pub fn with_note_extensions(&self) -> impl Iterator<Item = Self> + use<> {
        let stem = self.clone();
        NOTE_EXTENSIONS.iter().map(move |extension| Self::new(&[stem.as_str(), ".", extension].concat()))
    }

    pub fn is_note(&self) -> bool {
        self.note_rank().is_some()
    }

    pub fn is_notebook(&self) -> bool {
        self.has_extension(&["ipynb"])
    }

    /// For a note, its claim to an address that another wants too. The lowest wins.
    pub fn note_rank(&self) -> Option<usize> {
        let own = self.extension();
        NOTE_EXTENSIONS.iter().position(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// For an index or README, its claim to be its folder's page. The lowest wins.
    pub fn index_rank(&self) -> Option<(usize, usize)> {
        let name = ["index", "_index", "readme"].iter().position(|name| self.stem().eq_ignore_ascii_case(name))?;
        Some((name, self.note_rank()?))
    }

    pub fn is_picture(&self) -> bool {
        self.has_extension(&["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "bmp", "ico", "tif", "tiff", "eps"])
    }

    /// Pictures, video and sound.
    pub fn is_media(&self) -> bool {
        self.is_picture()
            || self.has_extension(&[
                "mp4", "m4v", "webm", "ogv", "mov", "mkv", "avi", "mp3", "m4a", "ogg", "opus", "wav", "flac",
            ])
    }

    /// Whether this is in a format that slides come in.
    pub fn is_deck(&self) -> bool {
        self.has_extension(&["pdf", "pptx", "ppt", "odp", "html", "htm"])
    }

    /// Whether this is in a format that lessons come in.
    pub fn is_note_or_deck(&self) -> bool {
        self.is_note() || self.is_deck()
    }

    pub fn is_license(&self) -> bool {
        // In lower case, `license-servers.md` is a lesson.
        let is_named = |word: &str| {
            self.stem().eq_ignore_ascii_case(word) || self.name().split(['.', '-', '_']).any(|own| own == word)
        };
        let is_text = self.is_note() || self.has_extension(&["txt"]) || self.name().starts_with(['L', 'C']);
        self.parent().name() == "LICENSES" || (is_text && ["LICENSE", "LICENCE", "COPYING"].into_iter().any(is_named))
    }

    /// Whether this is a licence, a changelog or the like, which every repository has and no course teaches.
    pub fn is_paperwork(&self) -> bool {
        let stem = self.stem().to_uppercase().replace('-', "_");
        let always = ["LICENSE", "LICENCE", "COPYING", "CONTRIBUTING", "CODE_OF_CONDUCT", "CHANGELOG"];
        // In lower case these may well be the subject of a lesson.
        let in_capitals = ["SECURITY", "AUTHORS", "CITATION", "NOTICE", "CONTRIBUTORS", "SUPPORT", "GOVERNANCE"];
        let is_variant = |name: &str| {
            stem.strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || (rest.starts_with(['_', '.']) && self.stem().starts_with(name)))
        };
        always.into_iter().any(is_variant)
            || in_capitals.contains(&self.stem())
            || self.as_str().split('/').any(|folder| ["LICENSES", "_includes", "_layouts"].contains(&folder))
    }

    /// Whether this is a `NAME.yaml` beside the courses.
    pub fn is_course_settings(&self) -> bool {
        self.has_extension(&["yaml", "yml"])
            && self.below(COURSES).is_some_and(|rest| !rest.contains('/') && !rest.starts_with('.'))
    }

    /// What the settings in this file speak for: an index's or a README's folder, a `NAME.yaml`'s course, or itself.
    pub fn subject(&self) -> Self {
        match self.index_rank() {
            Some(_) => self.parent(),
            None if self.is_course_settings() => self.without_extension(),
            None => self.clone(),
        }
    }

    /// Where a note's page stands: at its folder for an index or README, and else at its path without the extension.
    pub fn page(&self) -> Self {
        if self.index_rank().is_some() { self.parent() } else { self.without_extension() }
    }

    /// The folder of the course that this path lies below.
    pub fn course_folder(&self) -> Option<&str> {
        let (name, _) = self.below(COURSES)?.split_once('/')?;
        Some(&self.0[..COURSES.len() + 1 + name.len()])
    }

    /// The rest of this path, from its course's folder.
    pub fn within_course(&self) -> Option<&str> {
        self.below(self.course_folder()?)
    }

    /// The folder that holds this path. The site's folder is the empty path, and its own parent.
    pub fn parent(&self) -> Self {
        Self::new(split_at_last(&self.0, b'/').map_or("", |(folder, _)| folder))
    }

    /// This path, then each folder above it, short of the site's folder.
    pub fn ancestors(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(self.as_str()).chain(folders_above(&self.0))
    }

    /// What stands under a name in this folder.
    pub fn child(&self, name: &str) -> Self {
        if self.0.is_empty() { Self::new(name) } else { Self::new(&[&self.0, "/", name].concat()) }
    }

    /// The path that leads here from a folder, as an author would write it.
    pub fn relative_to(&self, folder: &Self) -> String {
        let mut ups = String::new();
        for above in folder.ancestors() {
            if let Some(rest) = self.below(above) {
                return ups + rest;
            }
            ups.push_str("../");
        }
        ups + self.as_str()
    }

    /// Follows a relative path from this folder. `None` if it leaves the site.
    pub fn join(&self, relative: &str) -> Option<Self> {
        let mut path = String::with_capacity(self.0.len() + 1 + relative.len());
        path.push_str(&self.0);
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." if path.is_empty() => return None,
                ".." => path.truncate(split_at_last(&path, b'/').map_or(0, |(folder, _)| folder.len())),
                name => path.extend([if path.is_empty() { "" } else { "/" }, name]),
            }
        }
        Some(Self::new(&path))
    }

    /// The rest of this path, if it lies below `folder`.
    pub fn below(&self, folder: &str) -> Option<&str> {
        match folder {
            "" => Some(&self.0),
            _ => self.0.strip_prefix(folder)?.strip_prefix('/'),
        }
    }

    fn split_name(&self) -> (&str, &str) {
        let name = self.name();
        split_at_last(name, b'.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
    }
}

/// The folders above a path with `/` between its parts, the nearest first.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(path), |path| Some(split_at_last(path, b'/')?.0)).skip(1)
}

/// `rsplit_once` for an ASCII sign. Nearly every question about a path starts with it, and this one uses SIMD.
fn split_at_last(text: &str, sign: u8) -> Option<(&str, &str)> {
    let at = memchr::memrchr(sign, text.as_bytes())?;
    Some((&text[..at], &text[at + 1..]))
}

/// Whether a folder's name says that it holds pictures.
pub fn is_picture_folder(name: &str) -> bool {
    is_listed_in_any_case(
        "img imgs image images fig figs figure figures logos pics pictures",
        name.trim_start_matches('_'),
    )
}

impl Borrow<str> for SourcePath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SourcePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_cannot_leave_the_site() {
        let folder = SourcePath::new("content/courses");
        assert_eq!(folder.join("./a/../../b.md"), Some(SourcePath::new("content/b.md")));
        assert_eq!(folder.join("../../../site/b.md"), None);
    }
}
