//! What was decided about a course, a folder or a file, and why.

mod changes;
mod facts;
mod hosts;
mod inventory;
mod outline;

use super::site::Site;
use crate::{
    archive::catalog::MaterialId,
    base::{
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    courses::selection::Withheld,
};

pub struct Table {
    pub heading: String,
    pub rows: Vec<Row>,
}

/// One line. The cells of a section's rows stand in columns.
pub struct Row {
    pub cells: Vec<String>,
    /// Of lesser weight, such as where a value comes from.
    pub remark: String,
}

impl Site {
    /// `path` is from the site's folder.
    pub fn explain(&self, path: &SourcePath) -> Result<Vec<Table>, Diagnostic> {
        let (tree, contents) = (&self.book.archive.material, &self.book.contents);
        let mut sections = match tree.at(path.as_str()) {
            Some(id) => self.explain_published(id),
            None => {
                let why = self.why_withheld(path).ok_or_else(|| self.not_found(path))?;
                let rows = vec![Row::new(["Not published", &why.to_string()])];
                vec![Table::new(path.as_str(), rows), changes::to_publish(path, why, contents)]
            }
        };
        sections.retain(|section| !section.rows.is_empty());
        Ok(sections)
    }

    fn explain_published(&self, id: MaterialId) -> Vec<Table> {
        let book = &self.book;
        vec![
            facts::of(id, book),
            outline::of(id, &book.archive),
            inventory::withheld_files(id, book),
            inventory::withheld_sections(id, book),
            inventory::retired_features(id, book),
            hosts::of(id, self),
            inventory::unread_formats(id, book),
            changes::to_correct(id, book),
        ]
    }

    /// The reason of the file itself, of a folder above it, or of the first file below it.
    fn why_withheld(&self, path: &SourcePath) -> Option<Withheld> {
        let contents = &self.book.contents;
        let holds = |outer: &SourcePath, inner: &SourcePath| {
            inner.ancestors().any(|above| above == outer.as_str())
        };
        let source = contents.sources.find(path).ok()?;
        let mut verdicts = contents.selection.all();
        match verdicts.find(|(it, _)| holds(&it.path, path) || holds(path, &it.path)) {
            Some((_, verdict)) => verdict.err(),
            None => contents.selection.rules.private(&source).or(Some(Withheld::Ignored)),
        }
    }

    fn not_found(&self, path: &SourcePath) -> Diagnostic {
        let folder = path.parent();
        let beside = self.book.contents.sources.within(&folder);
        let names =
            beside.filter_map(|source| source.path.below(folder.as_str())?.split('/').next());
        Diagnostic::error(Problem::CommandFailed, format!("the site has no `{path}`"))
            .suggest(path.name(), names)
    }
}

impl Table {
    fn new(heading: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { heading: heading.into(), rows }
    }
}

impl Row {
    fn new<const N: usize>(cells: [&str; N]) -> Self {
        Self { cells: cells.map(str::to_owned).into(), remark: String::new() }
    }

    fn remarking(self, remark: impl Into<String>) -> Self {
        Self { remark: remark.into(), ..self }
    }
}

/// Such as "guessed from its name".
fn reason<T>(Decision { origin, source, .. }: &Decision<T>) -> String {
    match origin {
        Origin::Guess => format!("guessed from {source}"),
        Origin::Authors => format!("from {source}"),
        Origin::Curator => format!("set by you in {source}"),
    }
}

/// A path as seen from the course's folder, which is how settings name it.
fn short(path: &SourcePath) -> &str {
    path.within_course().unwrap_or(path.as_str())
}
