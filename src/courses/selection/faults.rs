//! The faults that count once it is known what is published, and the slips that would publish too
//! much.

use super::{Selection, Withheld};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Severity},
        file::Located,
        path::SourcePath,
    },
    courses::{
        notes::{FrontMatter, Library},
        projects::Projects,
    },
    files::{settings::Solutions, sources::Sources},
};

impl Selection {
    pub fn report(
        &self,
        sources: &Sources,
        projects: &Projects,
        library: &Library,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        diagnostics.extend(self.rules.listing_faults(sources));
        let of_projects = projects
            .faults
            .iter()
            .filter(|(folder, _)| self.rules.private_path(folder, true).is_none());
        diagnostics.extend(of_projects.map(|(_, fault)| fault.clone()));
        let overruns = library.overruns.iter().filter(|it| {
            let course = it.path().and_then(SourcePath::course_folder);
            course.is_none_or(|course| !self.rules.is_kept_back(&SourcePath::new(course)))
        });
        diagnostics.extend(overruns.cloned());
        diagnostics.extend(self.omissions(projects, library));
        diagnostics.extend(self.empty_courses(sources));
        diagnostics.extend(self.unmatched_patterns(sources));
        for (path, front) in &library.course_settings {
            diagnostics.extend(missing_course(path, front, library, sources));
        }
        for (path, reading) in &library.notes {
            match (&reading.note, self.verdicts.get(path).map(|(_, verdict)| *verdict)) {
                (Err(fault), Some(Err(Withheld::Unreadable))) => diagnostics.push(fault.clone()),
                (Ok(note), Some(Ok(()))) => {
                    diagnostics.extend_from_slice(&note.diagnostics);
                    diagnostics.extend(misplaced_exclude(path, &note.front));
                }
                // An index speaks for its folder even if it is not published itself.
                (Ok(note), _)
                    if note.front.privacy.is_doubtful
                        && !note.front.privacy.is_draft()
                        && self.publishes_subject_of(path) =>
                {
                    diagnostics
                        .extend(note.diagnostics.iter().filter(|fault| fault.is_error()).cloned());
                }
                _ => {}
            }
        }
    }

    fn publishes_subject_of(&self, index: &SourcePath) -> bool {
        index.index_rank().is_some()
            && self.below(&index.parent()).any(|(_, verdict)| verdict.is_ok())
    }

    fn unmatched_patterns(&self, sources: &Sources) -> Vec<Diagnostic> {
        let below = |folder: &SourcePath| self.below(folder).map(|(source, _)| source);
        let counts = |folder: &SourcePath| !self.rules.is_kept_back(folder);
        let patterns = [&self.rules.excludes, &self.rules.includes]
            .map(|list| list.unmatched(sources, below, counts));
        let overrides = self
            .rules
            .overrides
            .unmatched(sources)
            .filter(|(course, _)| counts(course));
        let warning = |pattern: Located| {
            let fault = Diagnostic::warning(
                Problem::UnmatchedPattern,
                format!("the pattern `{}` matches nothing", pattern.text),
            )
            .at(pattern.span);
            fault.hint("`coursebook check --files` tells what becomes of each file")
        };
        patterns
            .into_iter()
            .flatten()
            .chain(overrides.map(|(_, pattern)| pattern.clone()))
            .map(warning)
            .collect()
    }
}

/// A slip in the name would publish the course that the settings keep private.
fn missing_course(
    path: &SourcePath,
    front: &FrontMatter,
    library: &Library,
    sources: &Sources,
) -> Option<Diagnostic> {
    let (folder, privacy) = (path.without_extension(), &front.privacy);
    let keeps_private = privacy.is_draft()
        || !privacy.exclude.is_empty()
        || privacy.solutions == Some(Solutions::Hidden)
        || library.overrides.has_any_for(&folder);
    let exists = sources.find(&folder).is_ok() || !sources.editions_of(&folder).is_empty();
    if exists || !(keeps_private || front.course.records.is_empty()) {
        return None;
    }
    let severity = if keeps_private { Severity::Error } else { Severity::Warning };
    let courses = sources
        .courses()
        .into_iter()
        .filter_map(|course| course.rsplit('/').next());
    let fault = Diagnostic::new(
        severity,
        Problem::MissingCourse,
        format!("there is no course folder `{}`", folder.name()),
    );
    Some(fault.in_file(path).suggest(folder.name(), courses))
}

fn misplaced_exclude(path: &SourcePath, front: &FrontMatter) -> Option<Diagnostic> {
    let pattern = front
        .privacy
        .exclude
        .first()
        .filter(|_| path.index_rank().is_none())?;
    let fault = Diagnostic::error(
        Problem::BadSetting,
        "`exclude` counts only in a folder's index or README",
    )
    .at(pattern.span.clone());
    Some(fault.hint("to keep this note private, write `draft: true`"))
}
