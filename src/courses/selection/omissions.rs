//! Says what was left out that its authors may have meant to publish: one warning for each course
//! and reason.

use std::collections::{BTreeMap, BTreeSet};

use super::{Selection, Verdict, Withheld, names};
use crate::{
    base::{
        conventions::housekeeping,
        diagnostic::{Diagnostic, Problem},
        path::{CONTENT, COURSES, SourcePath},
    },
    courses::{notes::Library, projects::Projects},
    files::sources::{Source, Sources},
};

const MAX_NAMES: usize = 5;

impl Selection {
    pub(super) fn omissions(&self, projects: &Projects, library: &Library) -> Vec<Diagnostic> {
        let notes = library
            .notes
            .values()
            .filter_map(|reading| reading.note.as_ref().ok());
        let included: BTreeSet<&SourcePath> =
            notes.flat_map(|note| note.inclusions.used()).collect();
        let mut omitted: BTreeMap<(&str, Withheld), Vec<&str>> = BTreeMap::new();
        for (path, (source, verdict)) in &self.verdicts {
            let is_worth_telling = match verdict {
                Err(Withheld::Untracked) => {
                    !source.class.is_housekeeping
                        && !housekeeping::is_tool_settings(path)
                        && !included.contains(path)
                        && projects.of(path).is_none_or(|project| project.file != *path)
                }
                Err(Withheld::Secret | Withheld::LfsPointer | Withheld::Copy) => true,
                _ => false,
            };
            let folder = path.course_folder().unwrap_or(CONTENT);
            if let (true, Err(why), Some(name)) = (is_worth_telling, verdict, path.below(folder)) {
                omitted.entry((folder, *why)).or_default().push(name);
            }
        }
        omitted
            .into_iter()
            .map(|((folder, why), names)| omission(folder, why, &names))
            .collect()
    }

    /// A course folder from which nothing is published, though nobody said that it should not be.
    pub(super) fn empty_courses(&self, sources: &Sources) -> Vec<Diagnostic> {
        let folder_of = |path: &SourcePath, is_folder: bool| match path.course_folder() {
            None if is_folder && path.parent().as_str() == COURSES => Some(path.clone()),
            course => course.map(SourcePath::new),
        };
        let mut folders: Vec<SourcePath> = sources
            .listed()
            .filter_map(|it| folder_of(&it.path, it.is_folder))
            .collect();
        folders.dedup();
        folders.retain(|folder| {
            !self.rules.is_kept_back(folder)
                && names::private(folder, true).is_none()
                && !sources.submodules.contains_key(folder)
        });
        let fault = |folder: SourcePath| {
            let is_meant = |(_, verdict): &(Source, Verdict)| {
                matches!(
                    verdict,
                    Ok(())
                        | Err(Withheld::Draft
                            | Withheld::Excluded
                            | Withheld::Bibliography
                            | Withheld::Unreadable
                            | Withheld::PastBudget)
                )
            };
            let why = match self.verdicts.get(&folder) {
                Some((_, Err(why))) => why.to_string(),
                _ if self.below(&folder).any(is_meant) => return None,
                _ => "it holds no material".to_owned(),
            };
            Some(
                Diagnostic::warning(
                    Problem::EmptyCourse,
                    format!("nothing is published from this course's folder: {why}"),
                )
                .in_file(&folder),
            )
        };
        folders.into_iter().filter_map(fault).collect()
    }
}

fn omission(folder: &str, why: Withheld, names: &[&str]) -> Diagnostic {
    let (one, many, remedy) = match why {
        Withheld::Secret => (
            "key or credential file",
            "key or credential files",
            "move it out of the site, or list it under `exclude`; if it holds no secret, rename it",
        ),
        Withheld::LfsPointer => (
            "Git LFS pointer",
            "Git LFS pointers",
            "run `git lfs pull` to fetch the files themselves",
        ),
        Withheld::Copy => {
            ("copy of another file", "copies of other files", "to publish one, rename it")
        }
        _ => (
            "data file",
            "data files",
            "to publish one, track it in git, link to it, or list it under `include`; to leave it out in silence, list it under `exclude`",
        ),
    };
    let problem =
        if why == Withheld::LfsPointer { Problem::LfsPointer } else { Problem::FilesLeftOut };
    let mut listed = names
        .iter()
        .take(MAX_NAMES)
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ");
    if names.len() > MAX_NAMES {
        listed += ", …";
    }
    let subject = if names.len() == 1 {
        format!("1 {one} is")
    } else {
        format!("{} {many} are", names.len())
    };
    let fault = Diagnostic::warning(problem, format!("{subject} not published: {listed}"))
        .in_file(&SourcePath::new(folder))
        .about(many);
    fault
        .hint(remedy)
        .hint("`coursebook check --files` tells what becomes of each file")
}
