//! What is never published, and why.

use std::{collections::BTreeSet, fmt};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::base::{
    diagnostic::Diagnostic,
    file::Located,
    path::{CONTENT, COURSES, SourcePath},
};

/// Why a file is not published. It reads as the end of "… because".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    Hidden,
    Backup,
    Excluded,
    Draft,
    Bibliography,
    Settings,
    Outside,
    /// A folder or note that exists, but is not among the pages.
    Unlisted,
}

#[derive(Default)]
pub struct Rules {
    site_excludes: Option<Gitignore>,
    /// Each folder's patterns, which start from that folder.
    folder_excludes: foldhash::HashMap<SourcePath, Vec<Gitignore>>,
    drafts: BTreeSet<SourcePath>,
}

impl Rules {
    pub fn new(exclude: &[Located], diagnostics: &mut Vec<Diagnostic>) -> Self {
        Self { site_excludes: matcher(exclude, diagnostics), ..Self::default() }
    }

    pub fn exclude_below(&mut self, folder: &SourcePath, patterns: &[Located], diagnostics: &mut Vec<Diagnostic>) {
        self.folder_excludes.entry(folder.clone()).or_default().extend(matcher(patterns, diagnostics));
    }

    pub fn add_draft(&mut self, path: &SourcePath) {
        self.drafts.insert(path.clone());
    }

    /// Why this file or folder is kept from readers and from the build alike, if it is.
    pub fn private(&self, path: &SourcePath, is_folder: bool) -> Option<Withheld> {
        if path.as_str().split('/').any(|name| name.starts_with('.') || name == "__MACOSX") {
            Some(Withheld::Hidden)
        } else if !is_folder && is_backup(path) {
            Some(Withheld::Backup)
        } else if is_course_settings(path) {
            // They may be all that keeps a course private, so they are always read.
            None
        } else if self.excludes(path, is_folder) {
            Some(Withheld::Excluded)
        } else {
            path.ancestors().any(|ancestor| self.drafts.contains(ancestor)).then_some(Withheld::Draft)
        }
    }

    fn excludes(&self, path: &SourcePath, is_folder: bool) -> bool {
        let matches = |matcher: &Gitignore, folder: &str| {
            path.below(folder).is_some_and(|rest| matcher.matched_path_or_any_parents(rest, is_folder).is_ignore())
        };
        // Authors write the site's patterns from any of three folders, and a miss would publish the file.
        let mut starts = ["", CONTENT, COURSES].into_iter().chain(path.course_folder());
        self.site_excludes.as_ref().is_some_and(|matcher| starts.any(|folder| matches(matcher, folder)))
            || path.ancestors().any(|folder| {
                self.folder_excludes.get(folder).is_some_and(|own| own.iter().any(|matcher| matches(matcher, folder)))
            })
    }
}

/// Why a file that the build reads is not published as it is, if it is not.
pub fn read_only(path: &SourcePath) -> Option<Withheld> {
    if path.has_extension(&["bib"]) {
        Some(Withheld::Bibliography)
    } else {
        is_course_settings(path).then_some(Withheld::Settings)
    }
}

pub fn is_course_settings(path: &SourcePath) -> bool {
    path.has_extension(&["yaml", "yml"]) && path.below(COURSES).is_some_and(|rest| !rest.contains('/'))
}

/// An editor's copy of a note or bibliography would give away the comments and private fields of the original.
fn is_backup(path: &SourcePath) -> bool {
    let name = path.name();
    name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || path.has_extension(&["bak", "sav", "orig", "rej", "swp", "tmp"])
}

fn matcher(patterns: &[Located], diagnostics: &mut Vec<Diagnostic>) -> Option<Gitignore> {
    let first = patterns.first()?;
    let invalid = |error: ignore::Error, pattern: &Located| {
        Diagnostic::error(format!("invalid `exclude` pattern: {error}")).at(pattern.span.clone())
    };
    let mut builder = GitignoreBuilder::new("");
    builder.allow_unclosed_class(false);
    for pattern in patterns {
        let glob = pattern.text.replace('\\', "/");
        let glob = glob.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(&glob);
        diagnostics.extend(builder.add_line(None, glob).err().map(|error| invalid(error, pattern)));
    }
    builder.build().map_err(|error| diagnostics.push(invalid(error, first))).ok()
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "dot-files and dot-folders are never published",
            Self::Backup => "an editor's backup files are never published",
            Self::Excluded => "an `exclude` pattern matches it",
            Self::Draft => "it is a draft",
            Self::Bibliography => "a .bib file may hold private fields; its records are in /records.bib",
            Self::Settings => "it holds a course's settings",
            Self::Outside => "it lies outside the site's folder",
            Self::Unlisted => "it lies outside content/, is ignored by git, or holds nothing to publish",
        })
    }
}
