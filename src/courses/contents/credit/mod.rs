//! Whom a course's own files credit, and on what terms they offer it.

mod citation;
mod license;

use std::collections::BTreeMap;

pub use license::spdx_name;

use crate::{
    base::{
        date::Date,
        diagnostic::{Diagnostic, in_parallel},
        name::Name,
        path::SourcePath,
    },
    courses::{projects::Projects, selection::Selection},
    files::sources::Sources,
};

#[derive(Clone, Debug, Default)]
pub struct Credit {
    pub authors: Vec<Name>,
    pub doi: Option<String>,
    pub date: Option<Date>,
    pub licenses: Vec<License>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct License {
    /// As a setting gives it, or the SPDX name of a known text. `None` for terms that are not known.
    pub name: Option<String>,
    pub file: Option<SourcePath>,
}

impl License {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), file: None }
    }
}

impl Credit {
    /// This credit, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            authors: if self.authors.is_empty() { other.authors } else { self.authors },
            doi: self.doi.or(other.doi),
            date: self.date.or(other.date),
            licenses: if self.licenses.is_empty() { other.licenses } else { self.licenses },
        }
    }
}

/// Under each course's folder.
pub type Credits = BTreeMap<SourcePath, Credit>;

pub fn read_credits(
    sources: &Sources,
    projects: &Projects,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> Credits {
    let credits = in_parallel(sources.courses(), diagnostics, |course, diagnostics| {
        let course = SourcePath::new(course);
        // A project in a subfolder may have brought its own files.
        let of_project = projects
            .at(&course)
            .filter(|project| project.generator.is_some())
            .map(|it| it.file.parent());
        let folders =
            std::iter::once(course.clone()).chain(of_project.filter(|folder| *folder != course));
        let credit = folders
            .map(|folder| of_folder(&folder, sources, selection, diagnostics))
            .reduce(Credit::or);
        (course, credit.unwrap_or_default())
    });
    credits.into_iter().collect()
}

fn of_folder(
    folder: &SourcePath,
    sources: &Sources,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> Credit {
    let mut credit = Credit::default();
    for (name, read) in citation::READERS {
        let Some(path) = folder
            .join(name)
            .filter(|path| sources.is_listed(path) && !selection.rules.is_kept_back(path))
        else {
            continue;
        };
        let Ok(source) = sources.find(&path) else { continue };
        match sources.folder.text(&source).and_then(|file| read(&file.whole())) {
            Ok(stated) => credit = credit.or(stated),
            Err(fault) => diagnostics
                .push(fault.into_warning().hint("the course is credited without this file")),
        }
    }
    credit.or(Credit { licenses: license::of_files(folder, sources), ..Credit::default() })
}
