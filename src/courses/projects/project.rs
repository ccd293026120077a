//! The one description of a course that all readers give.

use std::collections::BTreeMap;

use super::{addresses::Permalinks, jekyll::Post};
use crate::{
    base::{
        date::Date,
        diagnostic::{Diagnostic, Problem},
        file::{Located, Span},
        path::SourcePath,
        toc::TocItem,
    },
    formats::dialect::{Dialect, LiquidSite},
};

#[derive(Debug, Default)]
pub struct Project {
    /// `None` for a bare folder.
    pub generator: Option<Generator>,
    /// The project file, or a bare folder itself.
    pub file: SourcePath,
    /// The folder that its notes lie in.
    pub root: SourcePath,
    pub dialect: Dialect,
    /// The dialects of the folders that have settings of their own.
    pub folder_dialects: BTreeMap<SourcePath, Dialect>,
    /// The files of folders' settings that cannot be read.
    pub unread: Vec<(SourcePath, Diagnostic)>,
    pub title: Option<String>,
    /// The note that opens the course, perhaps without its extension. By default it is the root's
    /// index.
    pub front_page: Option<SourcePath>,
    /// Its lessons in order. Without any, the front page's own table or else the folders give the
    /// outline.
    pub toc: Vec<TocItem>,
    /// Whether pages that state a weight are in the outline too, ahead of `toc`.
    pub weights_give_places: bool,
    /// The files that the generator would not publish.
    pub left_out: Vec<SourcePath>,
    /// The pages that are drafts unless they say themselves that they are published.
    pub default_drafts: Vec<SourcePath>,
    /// Whether the generator publishes only the notes in its table of contents.
    pub is_closed: bool,
    /// The warning for a setting that may leave notes out, and that we cannot evaluate.
    pub unknown_exclusion: Option<Diagnostic>,
    /// Whether the generator holds a page back until its `date`. Jekyll does that with its posts
    /// and collections.
    pub awaits_dates: bool,
    /// Notes that are gone, from the root, each with the note that took its place.
    pub redirects: Vec<(Located, SourcePath)>,
    pub permalinks: Permalinks,
    /// The folders that the generator writes to.
    pub outputs: Vec<SourcePath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generator {
    GitBook,
    Hugo,
    Jekyll,
    JupyterBook,
    MdBook,
    MkDocs,
    Myst,
    Quarto,
    Sphinx,
    Workbench,
}

impl Generator {
    pub fn name(self) -> &'static str {
        match self {
            Self::GitBook => "GitBook",
            Self::Hugo => "Hugo",
            Self::Jekyll => "Jekyll",
            Self::JupyterBook => "Jupyter Book",
            Self::MdBook => "mdBook",
            Self::MkDocs => "MkDocs",
            Self::Myst => "MyST",
            Self::Quarto => "Quarto",
            Self::Sphinx => "Sphinx",
            Self::Workbench => "The Carpentries Workbench",
        }
    }
}

impl Project {
    pub fn dialect_at(&self, note: &SourcePath) -> &Dialect {
        note.ancestors()
            .find_map(|folder| self.folder_dialects.get(folder))
            .unwrap_or(&self.dialect)
    }

    /// The day until which the generator would hold a note back. `date` is that of its front
    /// matter.
    pub fn first_day_of(&self, note: &SourcePath, date: Option<Date>) -> Option<Date> {
        match self.generator.filter(|_| self.awaits_dates)? {
            Generator::Jekyll => {
                LiquidSite::collection_of(note.below(self.root.as_str())?)?;
                date.or(Post::dated(note).map(|post| post.date))
            }
            // A section's date does not hold back the pages in it.
            _ => date.filter(|_| note.stem() != "_index"),
        }
    }

    /// Whether a note below the root is published only if the outline names it or leads to it.
    pub fn needs_outline(&self) -> bool {
        self.is_closed || self.unknown_exclusion.is_some()
    }

    /// Notes that `setting` may leave notes out. The first such setting is the one reported.
    pub(super) fn cannot_evaluate(&mut self, setting: &str, place: Span) {
        let message = format!(
            "cannot tell what {setting} leaves out, so only the notes that the outline names \
             or leads to are published"
        );
        let warning = Diagnostic::warning(Problem::UnknownExclusion, message)
            .at(place)
            .about(setting)
            .hint("to publish another note, list its path under `include`");
        self.unknown_exclusion.get_or_insert(warning);
    }

    /// A folder with no project file.
    pub fn bare(folder: SourcePath) -> Self {
        Self { file: folder.clone(), root: folder, ..Self::default() }
    }
}
