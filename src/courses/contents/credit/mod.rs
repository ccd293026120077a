//! Whom a course's own files credit, and on what terms they offer it.

mod citation;
mod license;
mod names;
mod reuse;

use std::collections::BTreeMap;

pub use license::{Coverage, License};
pub use names::spdx_name;
use reuse::Declarations;
pub use reuse::in_header as license_in_header;

use crate::{
    base::{
        date::Date,
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, in_parallel},
        name::Name,
        path::SourcePath,
    },
    courses::{projects::Projects, selection::Selection},
    files::sources::{Source, Sources},
};

#[derive(Clone, Debug, Default)]
pub struct Credit {
    pub authors: Vec<Name>,
    pub doi: Option<String>,
    pub date: Option<Date>,
}

/// What the citation and licence files of all courses say, each under its folder.
#[derive(Default)]
pub struct Credits {
    citations: BTreeMap<SourcePath, Credit>,
    licenses: BTreeMap<SourcePath, Vec<License>>,
    declarations: Vec<Declarations>,
}

impl Credit {
    /// This credit, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            authors: if self.authors.is_empty() { other.authors } else { self.authors },
            doi: self.doi.or(other.doi),
            date: self.date.or(other.date),
        }
    }
}

impl Credits {
    pub fn citation_in(&self, folder: &SourcePath) -> Option<&Credit> {
        self.citations.get(folder)
    }

    /// What REUSE's files declare for this one file.
    pub fn declared_for(&self, file: &SourcePath) -> Option<Decision<License>> {
        let name = self
            .declarations
            .iter()
            .rev()
            .find_map(|declarations| declarations.of(file))?;
        Some(Origin::Authors.decides(License::named(name), "a REUSE declaration"))
    }

    /// The licences of the nearest folder, within the course, that has a licence or citation file.
    pub fn licenses_around(&self, path: &SourcePath) -> Option<(&SourcePath, &[License])> {
        let (folder, licenses) = path
            .ancestors()
            .find_map(|folder| self.licenses.get_key_value(folder))?;
        Some((folder, licenses))
    }

    fn of_course(
        course: &SourcePath,
        sources: &Sources,
        selection: &Selection,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let files: Vec<&Source> = sources.within(course).filter(|file| !file.is_folder).collect();
        let mut credits = Self {
            licenses: license::by_folder(course, &files, sources),
            declarations: reuse::read(course, &files, sources, diagnostics),
            ..Self::default()
        };
        for (name, read) in citation::READERS {
            let named = files
                .iter()
                .filter(|file| file.path.name() == name && !file.class.is_vendored);
            for file in named.filter(|file| !selection.rules.is_kept_back(&file.path)) {
                match sources.folder.text(file).and_then(|text| read(&text.whole())) {
                    Ok((credit, licenses)) => credits.add(file.path.parent(), credit, licenses),
                    Err(fault) => diagnostics.push(
                        fault.into_warning().hint("the course is credited without this file"),
                    ),
                }
            }
        }
        credits
    }

    /// Fills only the gaps in what is known of the folder already.
    fn add(&mut self, folder: SourcePath, credit: Credit, licenses: Vec<License>) {
        if !licenses.is_empty() {
            let known = self.licenses.remove(&folder).unwrap_or_default();
            self.licenses.insert(folder.clone(), license::joined(known, licenses));
        }
        let known = self.citations.remove(&folder).unwrap_or_default();
        self.citations.insert(folder, known.or(credit));
    }

    /// A project in a subfolder may have brought the files that speak for its whole course.
    fn fill_from(&mut self, course: &SourcePath, project: &SourcePath) {
        let credit = self.citations.get(project).cloned().unwrap_or_default();
        let licenses = self
            .licenses
            .get(project)
            .filter(|_| !self.licenses.contains_key(course));
        self.add(course.clone(), credit, licenses.cloned().unwrap_or_default());
    }
}

pub fn read_credits(
    sources: &Sources,
    projects: &Projects,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> Credits {
    let of_courses = in_parallel(sources.courses(), diagnostics, |course, diagnostics| {
        let course = SourcePath::new(course);
        let mut credits = Credits::of_course(&course, sources, selection, diagnostics);
        if let Some(project) = projects.at(&course).filter(|project| project.generator.is_some()) {
            credits.fill_from(&course, &project.file.parent());
        }
        credits
    });
    let mut all = Credits::default();
    for credits in of_courses {
        all.citations.extend(credits.citations);
        all.licenses.extend(credits.licenses);
        all.declarations.extend(credits.declarations);
    }
    all
}
