//! Tells lessons and slides from the files that only accompany them.

use foldhash::HashSet;

use crate::{
    base::{
        decision::{Decision, Origin},
        path::SourcePath,
        role::Role,
    },
    courses::{
        contents::Contents,
        notes::{Note, OVERRIDE, Relation, StatedRole},
    },
    files::sources::Source,
};

pub struct Roles<'a> {
    contents: &'a Contents,
    /// The notes that other notes include.
    fragments: HashSet<&'a SourcePath>,
    /// The paths that a page would have which presents a Markdown deck, without `.html`.
    wrappers: HashSet<SourcePath>,
}

impl<'a> Roles<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        let published = contents.selection.published();
        let leads = published.flat_map(|source| contents.library.leads_of(&source.path));
        let included =
            leads.filter(|lead| !matches!(lead.relation, Relation::Linked | Relation::Shown));
        let notes = contents
            .selection
            .published()
            .filter_map(|it| contents.library.note(&it.path));
        let decks = notes.filter(|note| note.document.is_deck).map(|note| &note.file.path);
        Self {
            contents,
            fragments: included.map(|lead| &lead.source.path).collect(),
            wrappers: decks
                .flat_map(|deck| [deck.without_extension(), deck.parent().child("index")])
                .collect(),
        }
    }

    /// By the file alone. The outline tells exercises from the other lessons.
    pub fn of(&self, source: &Source) -> Decision<Role> {
        let guess = self.guess(source);
        let stated = self
            .contents
            .library
            .overrides
            .of_file(&source.path)
            .and_then(|stated| stated.role);
        // To call a folder lessons or exercises says nothing of its pictures, licence or solutions.
        let applies = |stated: &StatedRole| match (stated.role, guess.value) {
            (Role::Lesson | Role::Exercise, Role::Solution) => stated.denies_solution,
            (role, guess) => stated.is_direct || !role.teaches() || guess.teaches(),
        };
        stated
            .filter(applies)
            .map_or(guess.clone(), |stated| Origin::Curator.decides(stated.role, OVERRIDE))
    }

    fn guess(&self, source: &Source) -> Decision<Role> {
        let (role, reason) = match self.contents.library.note(&source.path) {
            Some(note) => match self.why_no_lesson(source, note) {
                Some(reason) => (Role::Page, reason),
                None => teaching_role(source),
            },
            None if !source.path.is_deck() || self.contents.programs.contains_key(&source.path) => {
                (Role::File, "its format")
            }
            None => match self.why_no_slides(source) {
                Some(reason) => (Role::File, reason),
                None => teaching_role(source),
            },
        };
        Origin::Guess.decides(role, reason)
    }

    fn why_no_lesson(&self, source: &Source, note: &Note) -> Option<&'static str> {
        if is_blank(note) {
            Some("having no text")
        } else if self.fragments.contains(&source.path) {
            Some("being included in another note")
        } else if self.is_error_page(&source.path) {
            Some("being a site's error page")
        } else if self.is_for_maintainers(&source.path) {
            Some("being for the project's maintainers")
        } else {
            why_not_taught(source)
        }
    }

    fn why_no_slides(&self, source: &Source) -> Option<&'static str> {
        if source.path.is_web_page() && self.wrappers.contains(&source.path.without_extension()) {
            return Some("presenting the Markdown deck beside it");
        }
        let is_figure = source.class.is_asset || self.contents.decks.is_figure(source);
        why_not_taught(source).or(is_figure.then_some("being a figure or an asset"))
    }

    /// Unless it is only the next of many numbered lessons.
    fn is_error_page(&self, note: &SourcePath) -> bool {
        let before = || note.parent().child(&note.name().replace("404", "403"));
        note.stem() == "404" && self.contents.library.note(&before()).is_none()
    }

    /// A project's table of contents, and a README that has given way to its front page.
    fn is_for_maintainers(&self, note: &SourcePath) -> bool {
        let project = self.contents.projects.of(note);
        let Some(project) = project.filter(|project| project.generator.is_some()) else {
            return false;
        };
        let is_beside_project = project.file.below(note.parent().as_str()).is_some();
        (note.name() == "SUMMARY.md" && note.parent() == project.root)
            || (note.index_rank().is_some() && is_beside_project)
    }
}

fn why_not_taught(Source { path, class, .. }: &Source) -> Option<&'static str> {
    if path.course_folder().is_none() {
        Some("lying outside the courses")
    } else if class.is_housekeeping {
        Some("a name that repositories use for housekeeping")
    } else {
        class.is_vendored.then_some("lying in a copy of another project")
    }
}

fn teaching_role(source: &Source) -> (Role, &'static str) {
    if source.class.is_solution {
        (Role::Solution, "its path")
    } else {
        (Role::Lesson, "its format")
    }
}

/// A file of nothing but settings, link definitions or comments has nothing to read.
pub fn is_blank(note: &Note) -> bool {
    note.title().is_none()
        && note.document.html.as_str().trim().is_empty()
        && note.document.gaps.is_empty()
}
