//! Learning paths: the notes in `content/paths` that list lessons and courses as their `steps`.

use super::{Archive, CourseId, MaterialId};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Report},
        duration::minutes_in,
        file::Located,
        path::{COURSES, PATHS, SourcePath},
    },
    courses::contents::Contents,
};

pub struct LearningPath {
    pub note: MaterialId,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub enum Step {
    Course(CourseId),
    /// A lesson, or a part of a course.
    Material(MaterialId),
}

pub fn gather(
    archive: &Archive,
    contents: &Contents,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<LearningPath> {
    let mut paths = Vec::new();
    for (id, note) in archive.material.notes_in(PATHS) {
        let written = &note.front.page.steps;
        let steps = written
            .iter()
            .filter_map(|it| step(it, archive, contents).report(diagnostics));
        let steps: Vec<Step> = steps.flatten().collect();
        if !steps.is_empty() {
            paths.push(LearningPath { note: id, steps });
        }
    }
    paths
}

/// `None` for a draft, which keeps its place for later.
fn step(
    written: &Located,
    archive: &Archive,
    contents: &Contents,
) -> Result<Option<Step>, Diagnostic> {
    let within = written.text.trim_start_matches(&format!("{COURSES}/"));
    let path = SourcePath::new(COURSES).join(within).unwrap_or_default();
    let material = archive
        .material
        .meant_by(&path)
        .filter(|id| archive.course_of(*id).is_some());
    match material {
        Some(id) if archive.is_course_folder(id) => Ok(archive.course_of(id).map(Step::Course)),
        Some(id) => Ok(Some(Step::Material(id))),
        None if let Some(course) = archive.course_named(within) => Ok(Some(Step::Course(course))),
        None if contents.selection.withholds(&path) => Ok(None),
        None => {
            let message = format!("the step `{}` is no lesson or course", written.text);
            let known = archive
                .material
                .iter()
                .filter_map(|(_, it)| it.source().below(COURSES));
            let fault =
                Diagnostic::warning(Problem::MissingLesson, message).at(written.span.clone());
            Err(fault
                .suggest(within, known)
                .hint(format!("a step's path starts from `{COURSES}/`")))
        }
    }
}

impl Archive {
    pub fn path_at(&self, note: MaterialId) -> Option<&LearningPath> {
        self.paths.iter().find(|path| path.note == note)
    }

    /// The lessons that a step leads through.
    pub fn lessons_of(&self, step: Step) -> Vec<MaterialId> {
        let (own, folder) = match step {
            Step::Course(id) => (None, self.present_folder(&self[id])),
            Step::Material(id) if !self[id].is_folder() => return vec![id],
            Step::Material(id) => (Some(id).filter(|id| self.outline.is_lesson(*id)), Some(id)),
        };
        let entries = folder.into_iter().flat_map(|folder| self.present_entries(folder));
        let lessons = entries.filter(|entry| entry.is_lesson && !entry.is_leftover());
        own.into_iter()
            .chain(lessons.filter_map(|entry| entry.target))
            .collect()
    }

    /// The time that a step states for itself, as it is written.
    pub fn stated_duration(&self, step: Step) -> Option<&str> {
        match step {
            Step::Course(id) => self[id].front.page.duration.as_deref(),
            Step::Material(id) => self[id].front()?.page.duration.as_deref(),
        }
    }

    /// Its own time, or else the sum of its lessons' if each states one.
    pub fn minutes_of(&self, step: Step) -> Option<u64> {
        if let Some(own) = self.stated_duration(step) {
            return minutes_in(own);
        }
        let lessons = self.lessons_of(step).into_iter();
        let each = lessons.map(|id| minutes_in(self.stated_duration(Step::Material(id))?));
        each.sum::<Option<u64>>().filter(|minutes| *minutes > 0)
    }
}
