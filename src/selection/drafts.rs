//! The files that belong to drafts alone.

use foldhash::HashSet;

use super::rules::Rules;
use crate::{
    base::path::SourcePath,
    notes::{Library, Relation},
    sources::Source,
};

/// They are published only if a published note leads to them.
pub struct Belongings<'a> {
    rules: &'a Rules,
    /// What drafts include, show as pictures or name as their slides, and what those include in turn.
    embedded: HashSet<&'a SourcePath>,
}

impl<'a> Belongings<'a> {
    pub fn of_drafts(library: &'a Library, rules: &'a Rules) -> Self {
        let mut embedded = HashSet::default();
        let mut waiting: Vec<&SourcePath> = library.notes.keys().filter(|path| rules.is_draft(path)).collect();
        while let Some(path) = waiting.pop() {
            for part in library.leads_of(path).iter().filter(|lead| lead.relation != Relation::Linked) {
                if embedded.insert(&part.source.real) {
                    waiting.push(&part.source.path);
                }
            }
        }
        Self { rules, embedded }
    }

    /// `exam.cu` and `exam_files/` beside the draft `exam.md` count too.
    pub fn include(&self, source: &Source) -> bool {
        let stem = source.real.without_extension();
        let mut stems =
            source.real.ancestors().filter_map(|folder| folder.strip_suffix("_files")).chain([stem.as_str()]);
        self.embedded.contains(&source.real) || stems.any(|stem| self.rules.is_draft_stem(stem))
    }
}
