//! What every repository has and no course teaches: licences, changelogs, tools' settings.

use crate::base::{path::SourcePath, text::is_listed_in_any_case};

const LICENSES: [&str; 2] = ["LICENSE", "LICENCE"];
/// In lower case, this is a lesson on copying data.
const COPYING: &str = "COPYING";
const IN_ANY_CASE: [&str; 3] = ["CONTRIBUTING", "CODE_OF_CONDUCT", "CHANGELOG"];
/// In lower case these may well be the subject of a lesson.
const IN_CAPITALS: [&str; 7] =
    ["SECURITY", "AUTHORS", "CITATION", "NOTICE", "CONTRIBUTORS", "SUPPORT", "GOVERNANCE"];
/// Notes of these names are about the course's making, in any letter case.
const NOTES: &str = "copyright credits contributors maintainers maintenance styleguide \
    style_guide release_notes releasing todo pull_request_template issue_template";
/// Before `_template`, these make a blank form for authors. `class_template` is a lesson.
const FORMS: &str = "notebook slide slides lesson episode chapter lecture tutorial page readme";
const FOLDERS: [&str; 3] = ["LICENSES", "_includes", "_layouts"];
const TOOL_SETTINGS: [&str; 9] = [
    "CITATION.cff",
    "Gemfile",
    "Gemfile.lock",
    "package.json",
    "package-lock.json",
    "requirements.txt",
    "go.mod",
    "go.sum",
    "renv.lock",
];
/// The headings of a README's sections for its maintainers, as a regular expression.
pub const HEADINGS: &str = concat!(
    r"^\W*(?:licen[sc](?:e|es|ing)|lizenz|copyright|credits?|acknowledge?ments?|funding|authors?",
    r"|maintainer(?:s|\(s\))?|contribut(?:e|ing|ions?|ors)|how to (?:cite|contribute)|citation",
    r"|announcements?|contact|building(?: locally| the (?:site|book|docs))?|developing",
    r"|development|deployment|processing|requirements|repository structure)(?:\W*$| (?:and|&) )",
);

pub(super) fn is_file(path: &SourcePath) -> bool {
    let stem = path.stem().to_uppercase().replace('-', "_");
    // A suffix, as in `LICENSE-MIT`, counts only after capitals.
    let is_variant = |name: &str| match stem.strip_prefix(name) {
        Some(rest) => {
            rest.is_empty() || (rest.starts_with(['_', '.']) && path.stem().starts_with(name))
        }
        None => false,
    };
    LICENSES.into_iter().chain(IN_ANY_CASE).any(is_variant)
        || IN_CAPITALS.contains(&path.stem())
        || path.stem().starts_with(COPYING)
        || (path.is_note() && is_about_making(&stem))
        || path.name() == "404.html"
        || path.as_str().split('/').any(|folder| FOLDERS.contains(&folder))
}

fn is_about_making(stem: &str) -> bool {
    let form = stem.strip_suffix("_TEMPLATE").or(stem.strip_prefix("TEMPLATE_"));
    is_listed_in_any_case(NOTES, stem)
        || stem == "TEMPLATE"
        || form.is_some_and(|form| is_listed_in_any_case(FORMS, form))
}

pub fn is_license(path: &SourcePath) -> bool {
    // In lower case, `license-servers.md` is a lesson.
    let has_word = |word: &str| path.name().split(['.', '-', '_']).any(|own| own == word);
    let is_named = |word: &str| path.stem().eq_ignore_ascii_case(word) || has_word(word);
    let is_text =
        path.is_note() || path.has_extension(&["txt"]) || path.name().starts_with(['L', 'C']);
    path.parent().name() == "LICENSES"
        || (is_text && (LICENSES.into_iter().any(is_named) || has_word(COPYING)))
}

/// The folder that a licence or a citation file speaks for.
pub fn folder_under_terms_of(file: &SourcePath) -> SourcePath {
    let folder = file.parent();
    if folder.name() == "LICENSES" { folder.parent() } else { folder }
}

/// Whether this configures a generator or a package manager, so that no learner misses it.
pub fn is_tool_settings(path: &SourcePath) -> bool {
    let mut names = path.within_course().unwrap_or_default().split('/');
    let is_generators = names.any(|name| name.starts_with('_'));
    TOOL_SETTINGS.contains(&path.name())
        || path.has_extension(&["map", "license"])
        || (is_generators && path.has_extension(&["yml", "yaml", "json", "lua"]))
}
