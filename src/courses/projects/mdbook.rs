//! mdBook and GitBook, which both list their chapters in `SUMMARY.md`.

use serde_json::Value;

use super::{
    ProjectReader, dialects,
    file::ProjectFile,
    project::{Generator, Project},
    redirects, summary,
};
use crate::{
    base::{diagnostic::Diagnostic, toc::TocTarget},
    files::settings::text_of,
};

pub const READER: ProjectReader = ProjectReader { names: &["book.toml"], private_keys: &[], read };
pub const GITBOOK_READER: ProjectReader =
    ProjectReader { names: &["SUMMARY.md"], private_keys: &[], read: read_gitbook };

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let settings = file.settings()?;
    let root = file.path(&settings["book"]["src"], "src");
    let Some(summary) =
        ProjectFile::open(&root.join("SUMMARY.md").unwrap_or_default(), file.sources)?
    else {
        return Ok(None);
    };
    let toc = summary::read(&summary);
    // A chapter that stands before the numbered lists is a foreword. A numbered one stays a lesson.
    let first_line = summary
        .file
        .text
        .lines()
        .map(str::trim)
        .find(|line| line.contains("]("));
    let front_page = match toc.first().map(|item| &item.target) {
        Some(TocTarget::Path(first)) if first_line.is_some_and(|line| line.starts_with('[')) => {
            root.join(&first.text)
        }
        _ => None,
    };
    Ok(Some(Project {
        title: text_of(&settings["book"]["title"]),
        front_page,
        toc,
        is_closed: true,
        redirects: redirects::of_mdbook(&settings, &root, file),
        outputs: vec![file.path(&settings["build"]["build-dir"], "book")],
        dialect: dialects::mdbook(&settings, &root),
        ..file.project(Generator::MdBook, root)
    }))
}

fn read_gitbook(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    // A lesson may have this name too, but it is not mostly links.
    let lines = || {
        file.file
            .text
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
    };
    if 2 * lines().filter(|line| line.contains(".md")).count() <= lines().count() {
        return Ok(None);
    }
    let settings = file
        .sibling("book.json")?
        .map_or(Ok(Value::Null), |book| book.settings())?;
    let title = text_of(&settings["title"]);
    Ok(Some(Project {
        title,
        toc: summary::read(file),
        ..file.project(Generator::GitBook, file.folder.clone())
    }))
}
