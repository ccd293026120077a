//! Tells lessons and slides from the files that only accompany them.

use foldhash::HashSet;

use super::material::MaterialKind;
use crate::{
    base::path::SourcePath,
    courses::{
        contents::Contents,
        notes::{Note, Relation},
    },
    files::sources::Source,
};

pub struct Kinds<'a> {
    contents: &'a Contents,
    /// The notes that other notes include.
    fragments: HashSet<&'a SourcePath>,
}

impl<'a> Kinds<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        let leads = contents
            .selection
            .published()
            .flat_map(|source| contents.library.leads_of(&source.path));
        let included = leads
            .filter(|lead| lead.relation != Relation::Linked && lead.relation != Relation::Shown);
        Self { contents, fragments: included.map(|lead| &lead.source.path).collect() }
    }

    /// For a file that is not its folder's page.
    pub fn of(&self, source: &Source) -> MaterialKind {
        let Source { path, class, .. } = source;
        let may_teach =
            path.course_folder().is_some() && !class.is_housekeeping && !class.is_vendored;
        if let Some(note) = self.contents.library.note(path) {
            let is_lesson = may_teach
                && !is_blank(note)
                && !self.fragments.contains(path)
                && !self.is_for_maintainers(path);
            if is_lesson { MaterialKind::Lesson } else { MaterialKind::Page }
        } else if self.contents.programs.contains_key(path) {
            MaterialKind::Source
        } else if path.is_deck()
            && may_teach
            && !class.is_asset
            && !self.contents.decks.is_figure(source)
        {
            MaterialKind::Slides
        } else {
            MaterialKind::File
        }
    }

    /// A project's table of contents, and a README that has given way to its front page.
    fn is_for_maintainers(&self, note: &SourcePath) -> bool {
        let Some(project) = self
            .contents
            .projects
            .of(note)
            .filter(|project| project.generator.is_some())
        else {
            return false;
        };
        let is_beside_project = project.file.below(note.parent().as_str()).is_some();
        (note.name() == "SUMMARY.md" && note.parent() == project.root)
            || (note.index_rank().is_some() && is_beside_project)
    }
}

/// A file of nothing but settings, link definitions or comments has nothing to read.
pub fn is_blank(note: &Note) -> bool {
    note.title().is_none()
        && note.document.html.as_str().trim().is_empty()
        && note.document.gaps.is_empty()
}
