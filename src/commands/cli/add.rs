//! `add` and `update`: what came, what went, and what to do next.

use std::path::Path;

use coursebook::{
    Accepted, CourseFacts, Inventory,
    base::{diagnostic::Diagnostic, path::SourcePath, text::count},
    lock::Version,
};

use super::{
    Failure, arguments, findings,
    findings::Findings,
    terminal::{self, with_progress},
};
use crate::commands::import::{self, Addition, CourseUpdate, Import, Updates, folder_of, some_of};

/// How many files are named under one verb.
const MAX_LINES: usize = 10;

pub fn add(arguments: &arguments::Add) -> Result<(), Failure> {
    let addition = Addition {
        url: &arguments.url,
        name: arguments.name.as_deref(),
        revision: arguments.rev.as_deref(),
        folder: arguments.folder.as_deref(),
        tags: arguments.editions.as_deref(),
    };
    let import = import::add(&addition, on_fetch)?;
    let Import { name, lock, .. } = &import;
    terminal::diagnostics(Path::new(""), &import.warnings);
    terminal::result("Added", format_args!("{} at {}", folder_of(name), describe(&lock.current)));
    let mut submodules = lock.current.submodules.clone();
    submodules.retain(|path| !lock.current.missing.contains(path));
    if !submodules.is_empty() {
        terminal::status("Submodules", some_of(&submodules));
    }
    let findings = report_contents(&import);
    if findings.errors() == 0 && !findings.is_empty() {
        terminal::status(
            "Note",
            format_args!("it builds with {findings}, which `coursebook check` lists"),
        );
    }
    if lock.current.branch.is_none() {
        terminal::status("Note", "`coursebook update` will move it to the newest commit");
    }
    terminal::list(
        "Next",
        [
            "see what is published with `coursebook serve --open` or `coursebook check --files`"
                .to_owned(),
            format!(
                "keep files back with `exclude` or `solutions: hidden` in {}.yaml",
                folder_of(name)
            ),
            "commit content/, and run `coursebook deploy`".to_owned(),
        ],
    );
    Ok(())
}

pub fn update(arguments: &arguments::Update) -> Result<(), Failure> {
    let updates = Updates {
        names: &arguments.names,
        revision: arguments.rev.as_deref(),
        keep: arguments.keep.as_deref(),
    };
    let mut has_news = false;
    for import in import::update(&updates, on_fetch)? {
        let Import { name, lock, editions, .. } = &import;
        terminal::diagnostics(Path::new(""), &import.warnings);
        let now = describe(&lock.current);
        let is_news = |update: &&CourseUpdate| {
            update.from.commit != lock.current.commit || !update.changes.is_empty()
        };
        let update = import.update.as_ref().filter(is_news);
        match update {
            Some(update) => {
                terminal::result(
                    "Updated",
                    format_args!("{name} to {now}, from {}", update.from.short_commit()),
                );
                report_update(update, &import);
            }
            None => terminal::result("Current", format_args!("{name} is at {now}")),
        }
        if update.is_some() || !editions.is_empty() {
            report_contents(&import);
            has_news = true;
        }
    }
    if has_news {
        terminal::status("Next", "look at it with `coursebook serve`, commit content/, and deploy");
    }
    Ok(())
}

/// Git may ask for a password, so no progress bar is drawn meanwhile.
fn on_fetch(source: &str) {
    terminal::status("Fetching", source);
}

/// Such as "1a2b3c4 (main, 2025-06-13)".
fn describe(version: &Version) -> String {
    match version.branch.as_ref().or(version.tag.as_ref().map(|tag| &tag.name)) {
        Some(name) => format!("{} ({name}, {})", version.short_commit(), version.date),
        None => format!("{} ({})", version.short_commit(), version.date),
    }
}

fn report_update(CourseUpdate { changes, curated, gone, .. }: &CourseUpdate, import: &Import) {
    let renamed = changes.renamed.iter().map(|(old, new)| format!("{old} -> {new}"));
    list_files("Added", changes.added.clone());
    list_files("Changed", changes.changed.clone());
    list_files("Renamed", renamed.collect());
    list_files("Dropped", changes.dropped.clone());
    if !curated.kept.is_empty() {
        terminal::status("Kept", format_args!("your changes to {}", some_of(&curated.kept)));
    }
    if !curated.restored.is_empty() {
        let files = some_of(&curated.restored);
        terminal::status(
            "Restored",
            format_args!("what you had deleted, as the authors changed it: {files}"),
        );
    }
    if !gone.is_empty() {
        let followed = gone
            .iter()
            .filter(|address| import.lock.redirects[*address].now.is_some())
            .count();
        let (pages, rest) = (count(gone.len(), "page"), gone.len() - followed);
        terminal::status(
            "Redirected",
            format_args!(
                "{pages}: {followed} to a new name, {rest} to an edition or the page above"
            ),
        );
    }
}

/// Notes and decks come first.
fn list_files(verb: &str, mut lines: Vec<String>) {
    lines.sort_by_cached_key(|line| !SourcePath::new(line).is_note_or_deck());
    if lines.len() > MAX_LINES {
        let more = lines.split_off(MAX_LINES - 1).len();
        lines.push(format!("and {more} more"));
    }
    terminal::list(verb, lines);
}

/// Says what a build will make of the course, and shows the errors that would stop it.
fn report_contents(import: &Import) -> Findings {
    let (mut names, mut diagnostics) = (vec![import.name.clone()], Vec::new());
    // A new edition's date may depend on the earlier ones.
    if !import.editions.is_empty() {
        names.extend(
            import
                .lock
                .editions
                .keys()
                .map(|edition| format!("{}@{edition}", import.name)),
        );
    }
    let inventory = with_progress("Reading", None, |_| {
        coursebook::inventory(Path::new("."), &names, &mut diagnostics)
    });
    if let Some(inventory) = inventory {
        match inventory.facts(&import.name) {
            Some(facts) => terminal::list("Found", found(&facts)),
            None => {
                terminal::status("Found", "nothing to publish; `coursebook check --files` says why")
            }
        }
        terminal::list("Editions", editions(import, &inventory));
    }
    diagnostics.retain(|diagnostic| is_about(diagnostic, &import.name));
    let findings = Findings::new(&diagnostics, &Accepted::default());
    if findings.errors() > 0 {
        terminal::diagnostics(Path::new(""), findings.shown.iter().filter(|it| it.is_error()));
        let errors = count(findings.errors(), "error");
        terminal::list(
            "Note",
            [
                format!("the copy is complete, but {errors} will stop a build"),
                format!("list such files under `exclude` in {}.yaml", folder_of(&import.name)),
            ],
        );
    }
    findings
}

fn found(facts: &CourseFacts) -> [String; 3] {
    let written_for = facts.generator.as_ref().map(|name| format!(", written for {name}"));
    let licenses = match &facts.licenses[..] {
        [] => "no licence: ask the authors before you publish it".to_owned(),
        licenses => format!("licence: {}", licenses.join(", ")),
    };
    [format!("\"{}\"{}", facts.title, written_for.unwrap_or_default()), size(facts), licenses]
}

fn size(facts: &CourseFacts) -> String {
    let (lessons, decks) = (count(facts.lessons, "lesson"), count(facts.decks, "deck"));
    format!("{lessons}, {decks} and {}", count(facts.source_files, "source file"))
}

/// A line for each new edition, the newest first.
fn editions(import: &Import, inventory: &Inventory) -> Vec<String> {
    let width = import
        .editions
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or_default();
    let mut lines = Vec::new();
    for name in &import.editions {
        let facts = inventory.facts(&format!("{}@{name}", import.name));
        let date = facts.as_ref().and_then(|facts| facts.date);
        let day = date.map(|date| date.to_string()).unwrap_or_default();
        let size = facts.as_ref().map_or("nothing to publish".to_owned(), size);
        lines.push((date, format!("{name:width$}  {day:10}  {size}")));
    }
    lines.sort();
    lines.into_iter().rev().map(|(_, line)| line).collect()
}

fn is_about(diagnostic: &Diagnostic, course: &str) -> bool {
    let name = diagnostic.path().and_then(findings::course_name);
    name.is_some_and(|name| name.split('@').next() == Some(course))
}
