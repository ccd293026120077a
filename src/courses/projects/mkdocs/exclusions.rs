//! What MkDocs and its plug-ins leave out.

use regex::RegexSet;
use serde_json::Value;

use super::plugin;
use crate::{
    base::{diagnostic::Diagnostic, text::is_listed},
    courses::projects::{Project, dialects::names_in, file::ProjectFile, globs::Star},
    files::settings::list_of,
};

/// A plug-in with one of these in its name, or in an option's, may keep pages back.
const TELLING_WORDS: &str =
    "exclude excludes excluded ignore draft drafts hide hidden private filter unlisted unpublished";

/// These have such a word, and either are evaluated here or publish every page all the same.
const KNOWN_PLUGINS: &str = "exclude exclude-search search blog tags rss macros include-markdown \
    git-revision-date-localized git-authors git-committers print-site with-pdf to-pdf htmlproofer \
    minify optimize privacy social glightbox mkdocs-jupyter table-reader spellcheck ezlinks";

/// `files` state the settings, the project's own first.
pub fn read(
    settings: &Value,
    files: &[ProjectFile<'_>],
    project: &mut Project,
) -> Result<(), Diagnostic> {
    let file = &files[0];
    // MkDocs puts its own pattern first, so that the author's can undo it.
    let excluded = Value::from_iter([Value::from("/templates/"), settings["exclude_docs"].clone()]);
    let excluded = file.patterns(&excluded, without_comment)?;
    let drafts = file.patterns(&settings["draft_docs"], without_comment)?;
    let globs = file.globs(&plugin(settings, "exclude")["glob"], Star::AcrossFolders)?;
    let expressions = list_of(&plugin(settings, "exclude")["regex"])
        .iter()
        .filter_map(Value::as_str);
    let expressions =
        RegexSet::new(expressions.map(|it| format!("^(?:{it})"))).unwrap_or_else(|_| {
            project.cannot_evaluate("`regex`", file.located("regex").span);
            RegexSet::empty()
        });
    project.left_out = file.files_where(
        &project.root,
        |_| true,
        |path| {
            excluded.matches(path, false)
                || drafts.matches(path, false)
                || globs.covers(path)
                || expressions.is_match(path)
        },
    );
    leave_out_encrypted(settings, file, project);
    find_unknown(settings, files, project);
    Ok(())
}

fn without_comment(line: &str) -> String {
    line.split(" #").next().unwrap_or_default().trim().to_owned()
}

/// The plug-in encryptcontent shows these pages only to those who have a password.
fn leave_out_encrypted(settings: &Value, file: &ProjectFile<'_>, project: &mut Project) {
    if names_in(&settings["plugins"]).contains("encryptcontent") {
        let is_for_all = !plugin(settings, "encryptcontent")["global_password"].is_null();
        let mut notes = file.notes_where(&project.root, |_| true);
        notes
            .retain(|it| is_for_all || file.mention_in(it, &["\npassword:", "\nlevel:"]).is_some());
        project.left_out.append(&mut notes);
    }
}

fn find_unknown(settings: &Value, files: &[ProjectFile<'_>], project: &mut Project) {
    let file = &files[0];
    if !settings["INHERIT"].is_null() {
        project.cannot_evaluate("`INHERIT`", files[files.len() - 1].located("INHERIT").span);
    }
    for key in ["exclude_docs", "draft_docs"] {
        for own in files
            .iter()
            .filter(|own| own.file.text.contains(&format!("{key}: !")))
        {
            project.cannot_evaluate(&format!("`{key}`"), own.located(key).span);
        }
    }
    for name in names_in(&settings["plugins"]) {
        let options = names_in(plugin(settings, &name));
        let mut words = options.iter().chain([&name]).flat_map(|key| key.split(['-', '_']));
        let is_known = is_listed(KNOWN_PLUGINS, name.trim_start_matches("material/"));
        if !is_known && words.any(|word| is_listed(TELLING_WORDS, word)) {
            project.cannot_evaluate(&format!("the plug-in `{name}`"), file.located(&name).span);
        }
    }
    for hook in list_of(&settings["hooks"]) {
        if let Some(place) = file.mention_in(&file.path(hook, "."), &["on_files"]) {
            project.cannot_evaluate("this hook", place);
        }
    }
}
