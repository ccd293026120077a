//! The faults that count once it is known what is published, and the slips that would publish too much.

use std::collections::BTreeSet;

use super::{Selection, Withheld, rules::site_pattern_starts};
use crate::{
    base::{
        diagnostic::{Diagnostic, Severity},
        file::Located,
        path::SourcePath,
    },
    notes::{FrontMatter, Library},
    projects::Projects,
    settings::Patterns,
    sources::{Source, Sources},
};

impl Selection {
    pub fn report(&self, sources: &Sources, projects: &Projects, library: &Library, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.extend(self.rules.faults_that_count(&sources.faults));
        let of_projects = projects.faults.iter().filter(|(folder, _)| self.rules.private_path(folder, true).is_none());
        diagnostics.extend(of_projects.map(|(_, fault)| fault.clone()));
        let everywhere =
            sources.listed().flat_map(|source| site_pattern_starts(&source.path).map(move |start| (source, start)));
        diagnostics.extend(unmatched(&self.rules.site_excludes, everywhere));
        for (folder, lists) in self.rules.folder_excludes.iter().filter(|(folder, _)| !self.rules.is_draft(folder)) {
            let inside = sources.within(folder).map(|source| (source, folder.as_str()));
            diagnostics.extend(lists.iter().flat_map(|patterns| unmatched(patterns, inside.clone())));
        }
        for (path, front) in &library.course_settings {
            diagnostics.extend(missing_course(path, front, sources));
        }
        for (path, reading) in &library.notes {
            match (&reading.note, self.verdicts.get(path).map(|(_, verdict)| *verdict)) {
                (Err(fault), Some(Err(Withheld::Unreadable))) => diagnostics.push(fault.clone()),
                (Ok(note), Some(Ok(()))) => {
                    diagnostics.extend_from_slice(&note.diagnostics);
                    diagnostics.extend(misplaced_exclude(path, &note.front));
                }
                _ => {}
            }
        }
    }
}

/// Each source comes with the folder that the patterns start from.
fn unmatched<'a>(patterns: &Patterns, sources: impl Iterator<Item = (&'a Source, &'a str)> + Clone) -> Vec<Diagnostic> {
    let paths = sources.filter_map(|(source, start)| Some((source.path.below(start)?, source.is_folder)));
    let warning = |pattern: Located| {
        let fault = Diagnostic::warning(format!("the pattern `{}` matches nothing", pattern.text)).at(pattern.span);
        fault.hint("`coursebook check --files` tells what becomes of each file")
    };
    patterns.unmatched(paths).into_iter().map(warning).collect()
}

/// A slip in the name would publish the course that the settings keep private.
fn missing_course(path: &SourcePath, front: &FrontMatter, sources: &Sources) -> Option<Diagnostic> {
    let (folder, keeps_private) = (path.without_extension(), front.draft || !front.exclude.is_empty());
    if sources.find(&folder).is_ok() || !(keeps_private || front.records.is_empty()) {
        return None;
    }
    let severity = if keeps_private { Severity::Error } else { Severity::Warning };
    let courses: BTreeSet<&str> =
        sources.listed().filter_map(|source| source.path.course_folder()?.rsplit('/').next()).collect();
    let fault = Diagnostic::new(severity, format!("there is no course folder `{}`", folder.name()));
    Some(fault.in_file(path).suggest(folder.name(), courses))
}

fn misplaced_exclude(path: &SourcePath, front: &FrontMatter) -> Option<Diagnostic> {
    let pattern = front.exclude.first().filter(|_| path.index_rank().is_none())?;
    let fault = Diagnostic::error("`exclude` counts only in a folder's index or README").at(pattern.span.clone());
    Some(fault.hint("to keep this note private, write `draft: true`"))
}
