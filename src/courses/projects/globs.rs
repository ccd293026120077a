//! Shell patterns as Sphinx, Jekyll and Hugo read them. Unlike git's, they always start from the
//! root.

use regex::RegexSet;

use crate::base::path::folders_above;

pub struct Globs(RegexSet);

/// How far a single `*` reaches. `**` always crosses folders.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Star {
    WithinName,
    AcrossFolders,
}

impl Globs {
    /// `None` if a pattern is malformed.
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>, star: Star) -> Option<Self> {
        let expressions = patterns.into_iter().map(|glob| expression(glob.as_ref(), star));
        RegexSet::new(expressions).ok().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }

    /// Whether a path matches, or a folder above it does.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path) || folders_above(path).any(|folder| self.matches(folder))
    }
}

fn expression(glob: &str, star: Star) -> String {
    let mut rest = glob.trim_start_matches("./").trim_matches('/');
    let mut regex = String::from("^");
    let mut open_braces = 0;
    while let Some(sign) = rest.chars().next() {
        let mut length = sign.len_utf8();
        match sign {
            '*' if rest.starts_with("**") || star == Star::AcrossFolders => regex += ".*",
            '*' => regex += "[^/]*",
            '?' => regex += "[^/]",
            '[' if let Some((class, _)) = rest[1..].split_once(']') => {
                let members = regex::escape(class.trim_start_matches('!')).replace("\\-", "-");
                regex += &format!("[{}{members}]", if class.starts_with('!') { "^/" } else { "" });
                length += class.len() + 1;
            }
            '{' if rest.contains('}') => {
                open_braces += 1;
                regex += "(?:";
            }
            ',' if open_braces > 0 => regex += "|",
            '}' if open_braces > 0 => {
                open_braces -= 1;
                regex += ")";
            }
            _ => regex += &regex::escape(&rest[..length]),
        }
        rest = &rest[length..];
    }
    regex + "$"
}
