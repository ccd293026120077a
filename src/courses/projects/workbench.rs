//! The Carpentries Workbench: `config.yaml`.

use serde_json::Value;

use super::{
    ProjectReader, dialects,
    file::ProjectFile,
    project::{Generator, Project},
};
use crate::{
    base::{diagnostic::Diagnostic, path::SourcePath, toc::TocItem},
    files::settings::{list_of, text_of},
};

pub const READER: ProjectReader =
    ProjectReader { names: &["config.yaml"], private_keys: &["episodes"], read };

/// Each is a folder, and the key that lists its pages. Without a list, all of them count.
const FOLDERS: [&str; 4] = ["episodes", "learners", "instructors", "profiles"];
/// The Workbench shows it on its front page, listed or not.
const SETUP: &str = "learners/setup.md";

fn read(file: &ProjectFile<'_>) -> Result<Option<Project>, Diagnostic> {
    let has_episodes = file
        .folder
        .join("episodes")
        .is_some_and(|folder| file.has_folder(&folder));
    if !has_episodes
        || !file
            .file
            .text
            .lines()
            .any(|line| line.starts_with("episodes:") || line.starts_with("carpentry:"))
    {
        return Ok(None);
    }
    let settings = file.settings()?;
    let listed = |folder: &str| -> Vec<String> {
        list_of(&settings[folder])
            .iter()
            .filter_map(text_of)
            .map(|name| format!("{folder}/{name}"))
            .collect()
    };
    let pages = |folder: &str| -> Vec<TocItem> {
        listed(folder)
            .iter()
            .map(|page| file.link(page))
            .chain([file.contents(folder)])
            .collect()
    };
    let mut left_out: Vec<SourcePath> = Vec::new();
    for (folder, listed) in FOLDERS
        .map(|folder| (folder, listed(folder)))
        .iter()
        .filter(|(_, listed)| !listed.is_empty())
    {
        let is_unlisted = |path: &str| {
            path.split('/').next() == Some(folder)
                && path != SETUP
                && !listed.iter().any(|it| it == path)
        };
        left_out.extend(file.notes_where(&file.folder, is_unlisted));
    }
    Ok(Some(Project {
        title: text_of(&settings["title"]),
        toc: [pages("episodes"), vec![TocItem::part("Learners", pages("learners"))]].concat(),
        left_out,
        outputs: vec![file.path(&Value::Null, "site")],
        dialect: dialects::workbench(&FOLDERS, file),
        ..file.project(Generator::Workbench, file.folder.clone())
    }))
}
