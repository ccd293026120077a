//! The files that belong to drafts, or to hidden solutions, alone.

use foldhash::HashSet;

use super::rules::Rules;
use crate::{
    base::path::SourcePath,
    courses::notes::{Library, Relation},
    files::sources::Source,
};

/// Such a file is published only if a published note leads to it too.
pub struct PrivateParts<'a> {
    rules: &'a Rules,
    /// What drafts include, show as pictures or name as their slides, and what those include in
    /// turn.
    embedded: HashSet<&'a SourcePath>,
    /// What hidden solutions include, show or offer for download.
    of_solutions: HashSet<&'a SourcePath>,
    /// The notes that had solutions, less their extensions. A deck or a script exported from such a
    /// note still holds them.
    solved_stems: HashSet<SourcePath>,
}

impl<'a> PrivateParts<'a> {
    pub fn new(library: &'a Library, rules: &'a Rules) -> Self {
        let mut embedded = HashSet::default();
        let mut waiting: Vec<&SourcePath> =
            library.notes.keys().filter(|path| rules.is_draft(path)).collect();
        while let Some(path) = waiting.pop() {
            for part in library
                .leads_of(path)
                .iter()
                .filter(|lead| lead.relation != Relation::Linked)
            {
                if embedded.insert(&part.source.real) {
                    waiting.push(&part.source.path);
                }
            }
        }
        let lost = library.notes.values().flat_map(|reading| &reading.leads_of_solutions);
        // A solution may well refer to a lesson, but the code that it links to is the answer.
        let parts = lost.filter(|lead| {
            lead.relation != Relation::Linked || !lead.source.real.is_note_or_deck()
        });
        let of_solutions = parts.map(|lead| &lead.source.real).collect();
        let solved = library.notes.iter().filter(|(_, reading)| reading.had_solutions);
        Self {
            rules,
            embedded,
            of_solutions,
            solved_stems: solved.map(|(path, _)| path.without_extension()).collect(),
        }
    }

    pub fn of_solutions(&self, source: &Source) -> bool {
        let is_rendering = source.real.is_deck() || source.real.has_extension(&["py"]);
        self.of_solutions.contains(&source.real)
            || (is_rendering && self.solved_stems.contains(&source.real.without_extension()))
    }

    /// `exam.cu` and `exam_files/` beside the draft `exam.md` count too.
    pub fn of_drafts(&self, source: &Source) -> bool {
        let mut folders = source
            .real
            .ancestors()
            .filter_map(|folder| folder.strip_suffix("_files").or(folder.strip_suffix("_cache")));
        let is_named_for_one = self.rules.is_named_for_draft(&source.real)
            || folders.any(|stem| self.rules.is_draft_stem(stem));
        self.embedded.contains(&source.real) || (is_named_for_one && !self.rules.shows_drafts())
    }
}
