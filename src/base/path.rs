//! The name of a file inside the site, the same on every operating system.

use std::{
    borrow::Borrow,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use memchr::memrchr;

pub const CONTENT: &str = "content";
pub const COURSES: &str = "content/courses";
pub const YEARS: &str = "content/years";
pub const PEOPLE: &str = "content/people";
pub const PATHS: &str = "content/paths";

/// In order of precedence, where two notes want one address.
const NOTE_EXTENSIONS: [&str; 7] = ["md", "markdown", "mdx", "Rmd", "qmd", "rst", "ipynb"];

/// A path from the site's folder, with `/` between its parts and no `.` or `..`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourcePath {
    text: Arc<str>,
    // Nearly every question about a path starts from one of these.
    name_start: usize,
    stem_end: usize,
}

impl SourcePath {
    /// Wraps a path that is already in normal form. What a user wrote goes through [`Self::join`].
    pub fn new(path: &str) -> Self {
        let name_start = memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1);
        let dot = memrchr(b'.', &path.as_bytes()[name_start..]).filter(|dot| *dot > 0);
        Self {
            text: path.into(),
            name_start,
            stem_end: dot.map_or(path.len(), |dot| name_start + dot),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> &str {
        &self.text[self.name_start..]
    }

    /// The name without its extension.
    pub fn stem(&self) -> &str {
        &self.text[self.name_start..self.stem_end]
    }

    /// The extension as written, without the dot; empty if there is none.
    pub fn extension(&self) -> &str {
        self.text.get(self.stem_end + 1..).unwrap_or_default()
    }

    /// Whether the extension is one of these, in any letter case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.extension();
        extensions.iter().any(|other| own.eq_ignore_ascii_case(other))
    }

    pub fn without_extension(&self) -> Self {
        Self::new(&self.text[..self.stem_end])
    }

    /// The notes that would be published at this path.
    pub fn with_note_extensions(&self) -> impl Iterator<Item = Self> + use<> {
        let stem = self.clone();
        NOTE_EXTENSIONS
            .iter()
            .map(move |extension| Self::new(&[stem.as_str(), ".", extension].concat()))
    }

    pub fn is_note(&self) -> bool {
        self.note_rank().is_some()
    }

    pub fn is_web_page(&self) -> bool {
        self.has_extension(&["html", "htm"])
    }

    pub fn is_notebook(&self) -> bool {
        self.has_extension(&["ipynb"])
    }

    /// For a note, its claim to an address that another wants too. The lowest wins.
    pub fn note_rank(&self) -> Option<usize> {
        let own = self.extension();
        NOTE_EXTENSIONS
            .iter()
            .position(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// For an index or README, its claim to be its folder's page. The lowest wins.
    pub fn index_rank(&self) -> Option<(usize, usize)> {
        let name = ["index", "_index", "readme"]
            .iter()
            .position(|name| self.stem().eq_ignore_ascii_case(name))?;
        Some((name, self.note_rank()?))
    }

    pub fn is_picture(&self) -> bool {
        self.has_extension(&[
            "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "bmp", "ico", "tif", "tiff", "eps",
        ])
    }

    /// Pictures, video and sound.
    pub fn is_media(&self) -> bool {
        self.is_picture()
            || self.has_extension(&[
                "mp4", "m4v", "webm", "ogv", "mov", "mkv", "avi", "mp3", "m4a", "ogg", "opus",
                "wav", "flac",
            ])
    }

    /// Whether this is in a format that slides come in.
    pub fn is_deck(&self) -> bool {
        self.has_extension(&["pdf", "pptx", "pptm", "ppsx", "ppsm", "ppt", "odp", "html", "htm"])
    }

    /// Whether this is in a format that lessons come in.
    pub fn is_note_or_deck(&self) -> bool {
        self.is_note() || self.is_deck()
    }

    /// Whether this is a `NAME.yaml` beside the courses.
    pub fn is_course_settings(&self) -> bool {
        self.has_extension(&["yaml", "yml"])
            && self
                .below(COURSES)
                .is_some_and(|rest| !rest.contains('/') && !rest.starts_with('.'))
    }

    /// What the settings in this file speak for: an index's or a README's folder, a `NAME.yaml`'s
    /// course, or itself.
    pub fn subject(&self) -> Self {
        match self.index_rank() {
            Some(_) => self.parent(),
            None if self.is_course_settings() => self.without_extension(),
            None => self.clone(),
        }
    }

    /// Where a note's page stands: at its folder for an index or README, and else at its path
    /// without the extension.
    pub fn page(&self) -> Self {
        if self.index_rank().is_some() { self.parent() } else { self.without_extension() }
    }

    /// The folder of the course that this path lies below.
    pub fn course_folder(&self) -> Option<&str> {
        let (name, _) = self.below(COURSES)?.split_once('/')?;
        Some(&self.text[..COURSES.len() + 1 + name.len()])
    }

    /// For the folder `NAME@EDITION` among the courses, its course's folder and the edition's name.
    pub fn as_edition(&self) -> Option<(Self, &str)> {
        let name = self.below(COURSES).filter(|name| !name.contains('/'))?;
        let (course, edition) = course_and_edition(name)?;
        Some((Self::new(COURSES).child(course), edition))
    }

    /// For a folder `NAME@EDITION` or a path in it, the same path in `NAME`.
    pub fn in_current_version(&self) -> Option<Self> {
        let below = self.below(COURSES)?;
        let (name, rest) = below.split_once('/').unwrap_or((below, ""));
        let (course, _) = course_and_edition(name)?;
        Self::new(COURSES).child(course).join(rest)
    }

    /// The rest of this path, from its course's folder.
    pub fn within_course(&self) -> Option<&str> {
        self.below(self.course_folder()?)
    }

    /// The folder that holds this path. The site's folder is the empty path, and its own parent.
    pub fn parent(&self) -> Self {
        Self::new(&self.text[..self.name_start.saturating_sub(1)])
    }

    /// This path, then each folder above it, short of the site's folder.
    pub fn ancestors(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(self.as_str()).chain(folders_above(&self.text))
    }

    /// What stands under a name in this folder.
    pub fn child(&self, name: &str) -> Self {
        if self.text.is_empty() {
            Self::new(name)
        } else {
            Self::new(&[&self.text, "/", name].concat())
        }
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
        let mut path = String::with_capacity(self.text.len() + 1 + relative.len());
        path.push_str(&self.text);
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." if path.is_empty() => return None,
                ".." => path.truncate(path.rfind('/').unwrap_or(0)),
                name => path.extend([if path.is_empty() { "" } else { "/" }, name]),
            }
        }
        Some(Self::new(&path))
    }

    /// The rest of this path, if it lies below `folder`.
    pub fn below(&self, folder: &str) -> Option<&str> {
        match folder {
            "" => Some(&self.text),
            _ => self.text.strip_prefix(folder)?.strip_prefix('/'),
        }
    }
}

fn course_and_edition(name: &str) -> Option<(&str, &str)> {
    name.split_once('@')
        .filter(|(course, edition)| !course.is_empty() && !edition.is_empty())
}

/// The folders above a path with `/` between its parts, the nearest first.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(path), |path| Some(&path[..memrchr(b'/', path.as_bytes())?])).skip(1)
}

/// As its text hashes, which [`Borrow`] requires.
impl Hash for SourcePath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Borrow<str> for SourcePath {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for SourcePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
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
