//! `NAME.lock`: where a course was copied from, which files came, and which addresses have gone.
//!
//! It is JSON with one file to a line, so a diff shows what an update brought.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::base::{
    date::Date,
    diagnostic::{Diagnostic, Problem},
    path::{COURSES, SourcePath},
};

const FORMAT: u32 = 1;

/// Where `add` and `update` prepare their work. It is beside the courses, as a rename cannot cross
/// file systems.
pub const STAGING: &str = "content/courses/.coursebook-import";
/// While this folder exists, only some of what it held may have taken its place among the courses.
pub const READY: &str = "content/courses/.coursebook-import/ready";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    format: u32,
    /// The repository's address or path, less any password.
    pub source: String,
    /// The folder of the repository that is the course, unless all of it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The branch that updates follow, unless they follow the repository's default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// The pattern of the tags that become editions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tags: Option<String>,
    /// By the old address, from the course's own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub redirects: BTreeMap<String, Redirect>,
    pub current: Version,
    /// By the name after the `@`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub editions: BTreeMap<String, Version>,
}

/// One commit, as it was copied into one folder. Its paths start from that folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub commit: String,
    pub date: String,
    /// The branch that had this commit as its newest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<Tag>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub submodules: Vec<String>,
    /// The submodules and Git LFS files that could not be fetched.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// The files that are programs. A copy that was made on Windows cannot show it.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub executable: BTreeSet<String>,
    /// Each with its length and CRC-32, by which an update tells that it has been edited.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub date: String,
}

/// A page that has gone. Both paths start from the course's folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redirect {
    /// The file or folder that it showed.
    pub was: String,
    /// The last name of that, if it has been renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
}

/// Whether this is a `NAME.lock` beside the courses.
pub fn is_lock(path: &SourcePath) -> bool {
    path.has_extension(&["lock"]) && path.below(COURSES).is_some_and(|name| !name.contains('/'))
}

impl Lock {
    pub fn new(source: String) -> Self {
        let (folder, follows, tags, redirects, current, editions) = Default::default();
        Self { format: FORMAT, source, folder, follows, tags, redirects, current, editions }
    }

    pub fn parse(path: &SourcePath, bytes: &[u8]) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct FormatOnly {
            format: u32,
        }
        let cause = match serde_json::from_slice::<Self>(bytes) {
            Ok(lock) => match lock.flaw() {
                None => return Ok(lock),
                Some(flaw) => flaw,
            },
            Err(error) => error.to_string(),
        };
        let fault =
            |what: &str| Diagnostic::error(Problem::UnreadableFile, format!("`{path}` {what}"));
        if serde_json::from_slice(bytes).is_ok_and(|header: FormatOnly| header.format > FORMAT) {
            return Err(
                fault("was written by a newer version of Coursebook").hint("upgrade Coursebook")
            );
        }
        if bytes
            .split(|byte| *byte == b'\n')
            .any(|line| line.starts_with(b"<<<<<<<"))
        {
            return Err(fault("has a merge conflict")
                .hint("take the lock and the course's folders from one side, then run `update`"));
        }
        Err(fault(&format!("is damaged: {cause}"))
            .hint("restore it, such as with `git restore`; only `add` and `update` write it"))
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a lock's keys are all text") + "\n"
    }

    fn flaw(&self) -> Option<String> {
        if self.format != FORMAT {
            return Some(format!("there is no format {}", self.format));
        }
        for version in self.editions.values().chain([&self.current]) {
            if version.commit.len() < 40
                || !version.commit.bytes().all(|byte| byte.is_ascii_hexdigit())
            {
                return Some(format!("`{}` is not a commit", version.commit));
            }
            if version.date().is_none() {
                return Some(format!("`{}` is not a date", version.date));
            }
        }
        let address = self.redirects.keys().find(|address| !stays_inside(address))?;
        Some(format!("`{address}` is not an address in the course"))
    }
}

impl Version {
    pub fn date(&self) -> Option<Date> {
        Date::parse(&self.date)
    }

    /// The day of its tag, or else of its commit.
    pub fn released(&self) -> Option<Date> {
        self.tag
            .as_ref()
            .and_then(|tag| Date::parse(&tag.date))
            .or_else(|| self.date())
    }

    pub fn short_commit(&self) -> &str {
        self.commit.get(..7).unwrap_or(&self.commit)
    }

    /// Whether it brought the file at a path, or any in such a folder.
    pub fn holds(&self, path: &str) -> bool {
        self.holds_as_spelled(path) || self.other_spelling(path).is_some()
    }

    /// The authors' spelling of a path whose accents have since been composed or decomposed, as
    /// git does on macOS.
    pub fn other_spelling(&self, path: &str) -> Option<String> {
        if path.is_ascii() || self.holds_as_spelled(path) {
            return None;
        }
        let spellings: [String; 2] = [path.nfc().collect(), path.nfd().collect()];
        spellings.into_iter().find(|spelling| self.holds_as_spelled(spelling))
    }

    pub fn is_executable(&self, path: &str) -> bool {
        self.executable
            .contains(self.other_spelling(path).as_deref().unwrap_or(path))
    }

    fn holds_as_spelled(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.files_below(path).next().is_some()
    }

    pub fn files_below<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a String> + use<'a> {
        // `0` follows `/`.
        self.files
            .range(format!("{folder}/")..format!("{folder}0"))
            .map(|(path, _)| path)
    }
}

fn stays_inside(address: &str) -> bool {
    let mut names = address.strip_suffix('/').unwrap_or(address).split('/');
    names.all(|name| !name.is_empty() && !name.starts_with('.') && !name.contains('\\'))
}
