//! The files that belong to drafts, hidden blocks or hidden solutions alone.

use foldhash::HashSet;

use super::{Rules, Withheld, outline::Outlines};
use crate::{
    base::path::SourcePath,
    courses::notes::{Library, Relation},
    files::sources::Source,
    formats::transcript::Transcript,
};

/// Such a file is published only if a published note leads to it too.
pub struct PrivateParts<'a> {
    rules: &'a Rules,
    of_drafts: HashSet<&'a SourcePath>,
    of_hidden_blocks: HashSet<&'a SourcePath>,
    of_solutions: HashSet<&'a SourcePath>,
    /// The notes that had solutions, less their extensions. A deck or a script exported from such a
    /// note still holds them.
    solved_stems: HashSet<SourcePath>,
    /// Likewise the notes that cannot be read, which may be drafts.
    unread_stems: HashSet<SourcePath>,
}

impl<'a> PrivateParts<'a> {
    pub fn new(library: &'a Library, rules: &'a Rules, outlines: &Outlines) -> Self {
        let (mut of_drafts, mut of_hidden_blocks, mut of_solutions) =
            (Vec::new(), Vec::new(), Vec::new());
        let (mut solved_stems, mut unread_stems) = (HashSet::default(), HashSet::default());
        for (path, entry) in &library.notes {
            let is_solution = rules.solutions.withhold(path);
            if rules.is_draft(path) {
                of_drafts.extend(parts_of(path, library));
            } else if is_solution {
                of_solutions.extend(parts_of(path, library));
            }
            of_hidden_blocks.extend(
                entry
                    .hidden_files
                    .iter()
                    .filter(|it| !outlines.named.contains(&it.path)),
            );
            // A solution may well refer to a lesson, but the code that it links to is the answer.
            let lost = entry.leads_of_solutions.iter().filter(|lead| {
                lead.relation != Relation::Linked
                    || !(is_solution || lead.source.real.is_note_or_deck())
            });
            of_solutions.extend(lost.map(|lead| &lead.source));
            unread_stems.extend(entry.note.is_err().then(|| path.without_extension()));
            solved_stems
                .extend((entry.had_solutions || is_solution).then(|| path.without_extension()));
        }
        Self {
            rules,
            of_drafts: with_their_parts(of_drafts, library),
            of_hidden_blocks: with_their_parts(of_hidden_blocks, library),
            of_solutions: with_their_parts(of_solutions, library),
            solved_stems,
            unread_stems,
        }
    }

    /// Why a file is not published unless something leads to it, if it is such a part.
    pub fn withhold(&self, source: &Source) -> Option<Withheld> {
        let path = &source.real;
        let is_export = path.is_deck() || path.has_extension(&["py"]);
        let is_solution = self.of_solutions.contains(path)
            || (is_export && self.solved_stems.contains(&path.without_extension()));
        let is_drafts = self.of_drafts.contains(path) || self.is_named_for_draft(path);
        if is_drafts && self.rules.stated_draft(path) != Some(false) {
            Some(Withheld::DraftOnly)
        } else if is_solution && !self.rules.solutions.is_cleared(path) {
            // A task may have a symbolic link to its solution's Makefile.
            (*path == source.path || !super::material::is_build_file(path))
                .then_some(Withheld::Solution)
        } else if is_export && self.unread_stems.contains(&path.without_extension()) {
            Some(Withheld::UnreadSource)
        } else {
            self.of_hidden_blocks.contains(path).then_some(Withheld::HiddenOnly)
        }
    }

    /// As `exam.cu` and `exam_files/` are beside the draft `exam.md`.
    fn is_named_for_draft(&self, path: &SourcePath) -> bool {
        let drafts = &self.rules.drafts;
        let mut stems = path
            .ancestors()
            .filter_map(|it| it.strip_suffix("_files").or(it.strip_suffix("_cache")));
        // Captions often have a folder of their own, below that of their lesson.
        let is_captions_of_one = Transcript::is_captions(path)
            && drafts.is_named_for_one(&path.parent().parent().child(path.name()));
        !self.rules.shows_drafts()
            && (drafts.is_named_for_one(path)
                || is_captions_of_one
                || stems.any(|it| drafts.has_stem(it)))
    }
}

/// What a note includes, shows as a picture or names as its slides.
fn parts_of<'a>(
    note: &SourcePath,
    library: &'a Library,
) -> impl Iterator<Item = &'a Source> + use<'a> {
    let leads = library.leads_of(note).iter();
    leads
        .filter(|lead| lead.relation != Relation::Linked)
        .map(|lead| &lead.source)
}

/// The real paths of these files, of their parts, and so on.
fn with_their_parts<'a>(
    mut waiting: Vec<&'a Source>,
    library: &'a Library,
) -> HashSet<&'a SourcePath> {
    let mut all = HashSet::default();
    while let Some(source) = waiting.pop() {
        if all.insert(&source.real) {
            waiting.extend(parts_of(&source.path, library));
        }
    }
    all
}
