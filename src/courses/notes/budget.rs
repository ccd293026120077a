//! Bounds the work of a whole course. Each note's own limits cannot, since many notes may each
//! repeat one large file or loop.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Note, Relation, library::NoteEntry};
use crate::{
    base::{
        diagnostic::{Diagnostic, MAX_BATCH, Problem},
        path::SourcePath,
    },
    files::sources::Source,
    formats::document::{Need, Works},
};

const MAX_STEPS: usize = 5_000_000;
/// Work is counted in bytes read or made. A template's tag is one step.
const STEP: usize = 64;
const MAX_WORK: usize = MAX_STEPS * STEP;
/// A listing is highlighted, and its HTML is kept until the site is written.
const WORK_PER_LISTED_BYTE: usize = 2;

/// The notes that were read, and the first that went past the budget, if one did.
pub struct NotesRead {
    pub entries: Vec<(SourcePath, NoteEntry)>,
    pub culprit: Option<SourcePath>,
}

/// Reads notes as long as the budget lasts. The result is that of reading them one by one, in
/// order.
pub fn read_within(files: &[Source], read: impl Fn(&Source) -> NoteEntry + Sync) -> NotesRead {
    let spent = AtomicUsize::new(0);
    let read_early = |file| {
        let entry = (spent.load(Relaxed) <= MAX_WORK).then(|| read(file))?;
        spent.fetch_add(own_work(&entry), Relaxed);
        Some(entry)
    };
    let early: Vec<Option<NoteEntry>> =
        files.par_iter().with_max_len(MAX_BATCH).map(read_early).collect();

    let (mut entries, mut spent) = (Vec::new(), 0);
    for (file, entry) in files.iter().zip(early) {
        let entry = entry.unwrap_or_else(|| read(file));
        spent += own_work(&entry);
        if spent > MAX_WORK {
            return NotesRead { entries, culprit: Some(file.path.clone()) };
        }
        entries.push((file.path.clone(), entry));
    }
    NotesRead { culprit: first_to_gather_past(MAX_WORK - spent, &entries), entries }
}

/// Outside a course, there is nothing to keep back as a whole.
pub fn overrun(culprit: &SourcePath) -> Diagnostic {
    let message =
        |whose: &str| format!("at this note, {whose} past the budget of {MAX_STEPS} steps");
    let fault = match culprit.course_folder().map(SourcePath::new) {
        Some(course) => {
            let message = message(&format!("the course `{}` goes", course.name()));
            Diagnostic::warning(Problem::PastLimit, message + ", so none of it is published")
        }
        None => Diagnostic::error(Problem::PastLimit, message("the pages outside the courses go")),
    };
    fault
        .in_file(culprit)
        .hint("look for a long loop, a large include or a list of exercises that many notes repeat")
        .hint("notes that are listed under `exclude` in the site's or the course's settings do not count")
}

fn own_work(entry: &NoteEntry) -> usize {
    let listed = entry.leads.iter().filter(|lead| lead.relation == Relation::Included);
    let listed: u64 = listed.map(|lead| lead.source.stamp.bytes).sum();
    let of_note = entry.note.as_ref().map_or(0, |note| note.work);
    of_note
        .saturating_add((listed as usize).saturating_mul(WORK_PER_LISTED_BYTE))
        .min(MAX_WORK + 1)
}

fn gathers_works(need: &Need) -> bool {
    matches!(need, Need::Bibliography(works) if !matches!(**works, Works::WithKeys(_)))
}

/// A list of the course's exercises or references goes through all of its notes again.
fn first_to_gather_past(
    mut left: usize,
    entries: &[(SourcePath, NoteEntry)],
) -> Option<SourcePath> {
    let notes = || {
        entries
            .iter()
            .filter_map(|(_, entry)| Some((entry, entry.note.as_deref().ok()?)))
    };
    let of_exercises: usize = notes().map(|(entry, note)| work_to_repeat(entry, note)).sum();
    let of_references: usize = notes().map(|(_, note)| work_to_cite(note)).sum();
    for (_, note) in notes() {
        let work = usize::from(note.document.has(|need| matches!(need, Need::Exercises)))
            * of_exercises
            + note
                .document
                .gaps
                .iter()
                .filter(|gap| gathers_works(&gap.need))
                .count()
                * of_references;
        let Some(rest) = left.checked_sub(work) else { return Some(note.file.path.clone()) };
        left = rest;
    }
    None
}

fn work_to_repeat(entry: &NoteEntry, note: &Note) -> usize {
    let document = &note.document;
    if document.exercises.is_empty() {
        return STEP;
    }
    let html: usize = document
        .exercises
        .iter()
        .map(|part| part.end.offset() - part.start.offset())
        .sum();
    html + (16 + 4 * document.gaps.len()) * STEP + own_work(entry)
}

fn work_to_cite(note: &Note) -> usize {
    let gaps = &note.document.gaps;
    let citations = gaps
        .iter()
        .filter(|gap| matches!(gap.need, Need::Citation(_)))
        .count();
    gaps.len() + (1 + 16 * citations) * STEP
}
