//! Faults as values. Stages collect them and carry on, so that one run reports them all.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
};

use rayon::prelude::*;

pub use super::problem::Problem;
use super::{file::Span, path::SourcePath, text::single_spaced};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The author should mend it, but it has one sensible reading.
    Warning,
    /// Content would be lost or falsified, so nothing is written.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The run as a whole.
    Nowhere,
    File(SourcePath),
    Span(Span),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub problem: Problem,
    /// In lower case and without a full stop, like rustc's.
    pub message: String,
    pub place: Place,
    /// Other places that take part, each with its label.
    pub related: Vec<(Span, String)>,
    pub hints: Vec<String>,
    subject: Option<String>,
    /// Whether one report stands for all with its message in a course.
    is_tallied: bool,
}

impl Diagnostic {
    pub fn new(severity: Severity, problem: Problem, message: impl Into<String>) -> Self {
        Self {
            severity,
            problem,
            message: message.into(),
            place: Place::Nowhere,
            related: Vec::new(),
            hints: Vec::new(),
            subject: None,
            is_tallied: false,
        }
    }

    pub fn error(problem: Problem, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, problem, message)
    }

    pub fn warning(problem: Problem, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, problem, message)
    }

    /// For markup that we cannot show, whose text the caller keeps. `kind` is such as "Mermaid
    /// diagrams".
    pub fn unrendered(kind: impl std::fmt::Display) -> Self {
        Self::warning(Problem::UnrenderedMarkup, format!("cannot render {kind}"))
            .about(kind.to_string())
            .tallied()
    }

    /// Names its [subject](Self::subject).
    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// A course gets one report of this message, at the first place and with a count.
    pub fn tallied(self) -> Self {
        Self { is_tallied: true, ..self }
    }

    /// For an error that turns out to have one sensible reading.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { place: Place::Span(span), ..self }
    }

    pub fn in_file(self, path: &SourcePath) -> Self {
        Self { place: Place::File(path.clone()), ..self }
    }

    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds "did you mean …?" if one of `known` is close to what was typed.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(typed, known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Like [`Self::suggest`], in a time that does not grow with `known`: only names that sort near
    /// `typed` count.
    pub fn suggest_among(self, typed: &str, known: &BTreeSet<String>) -> Self {
        const EACH_SIDE: usize = 128;
        let before = known.range::<str, _>((Bound::Unbounded, Bound::Excluded(typed)));
        let first = before
            .rev()
            .nth(EACH_SIDE)
            .map_or(Bound::Unbounded, |name| Bound::Excluded(name.as_str()));
        let near = known
            .range::<str, _>((first, Bound::Unbounded))
            .take(2 * EACH_SIDE)
            .map(String::as_str);
        self.suggest(typed, near.filter(|name| *name != typed))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The file that it is about.
    pub fn path(&self) -> Option<&SourcePath> {
        match &self.place {
            Place::Nowhere => None,
            Place::File(path) => Some(path),
            Place::Span(span) => Some(&span.file.path),
        }
    }

    /// What tells it from others of its kind in its file, such as a dead link's target. Unlike a
    /// line number, it survives edits nearby. By default it is the text that it points at.
    pub fn subject(&self) -> String {
        const MAX_BYTES: usize = 120;
        let text = match (&self.subject, &self.place) {
            (Some(subject), _) => subject,
            (None, Place::Span(span)) => span.text().lines().next().unwrap_or_default(),
            (None, _) => "",
        };
        single_spaced(&text[..text.floor_char_boundary(MAX_BYTES)])
    }

    fn order(&self) -> (&str, usize, &str) {
        match &self.place {
            Place::Nowhere => ("", 0, &self.message),
            Place::File(path) => (path.as_str(), 0, &self.message),
            Place::Span(span) => (span.file.path.as_str(), span.range.start, &self.message),
        }
    }
}

/// Puts diagnostics in the order of the files and lines, each once.
pub fn sort(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by(|a, b| a.order().cmp(&b.order()));
    diagnostics.dedup_by(|a, b| a.order() == b.order());
}

/// Sorts diagnostics, and keeps one for each cause.
pub fn condense(diagnostics: &mut Vec<Diagnostic>) {
    sort(diagnostics);
    drop_repeats_in_editions(diagnostics);
    tally(diagnostics);
}

/// A warning that a course has, or that several of its named editions have, is given once.
fn drop_repeats_in_editions(diagnostics: &mut Vec<Diagnostic>) {
    let mut first_seen_in = BTreeMap::new();
    diagnostics.retain(|diagnostic| {
        let Some(path) = diagnostic.path().filter(|_| !diagnostic.is_error()) else { return true };
        let cause = (path.in_current_version().unwrap_or(path.clone()), diagnostic.message.clone());
        first_seen_in.entry(cause).or_insert(path.clone()) == path
    });
}

/// Of the tallied diagnostics with one message in one course, keeps the first and adds their count
/// to it.
fn tally(diagnostics: &mut Vec<Diagnostic>) {
    let mut kinds = BTreeMap::new();
    for diagnostic in std::mem::take(diagnostics) {
        if diagnostic.is_tallied {
            let course = diagnostic
                .path()
                .and_then(SourcePath::course_folder)
                .map(str::to_owned);
            let (_, count) = kinds
                .entry((course, diagnostic.message.clone()))
                .or_insert((diagnostics.len(), 0));
            *count += 1;
            if *count > 1 {
                continue;
            }
        }
        diagnostics.push(diagnostic);
    }
    for ((course, _), (first, count)) in kinds.into_iter().filter(|(_, (_, count))| *count > 1) {
        let scope = if course.is_some() { "in this course" } else { "outside the courses" };
        diagnostics[first].message += &format!(" ({count} places {scope}; this is the first)");
    }
}

/// The known name that a slip of the fingers most likely turned into `typed`.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// The edit distance is costly, so only the names that start and end most like `typed` are
    /// measured.
    const SHORTLIST: usize = 32;
    let alike = |(own, other): &(u8, u8)| own.eq_ignore_ascii_case(other);
    let likeness = |name: &str| {
        let (own, other) = (typed.bytes(), name.bytes());
        own.clone().zip(other.clone()).take_while(alike).count()
            + own.rev().zip(other.rev()).take_while(alike).count()
    };
    let tolerance = (typed.chars().count() / 3).clamp(1, 8);
    let known = known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= tolerance * 2);
    let mut names: Vec<_> = known
        .zip(0..)
        .map(|(name, nth)| (Reverse(likeness(name)), nth, name))
        .collect();
    if names.len() > SHORTLIST {
        names.select_nth_unstable(SHORTLIST);
        names.truncate(SHORTLIST);
    }
    let typed = typed.to_lowercase();
    let distances = names
        .into_iter()
        .map(|(.., name)| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    distances
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, name)| name)
}

/// Left to itself, rayon hands a thread hundreds of items that no other can take over, and some
/// cost far more than most.
pub const MAX_BATCH: usize = 4;

/// Runs `step` on all cores. Results and diagnostics keep the order of `inputs`.
pub fn in_parallel<I: Send, O: Send>(
    inputs: impl IntoIterator<Item = I>,
    diagnostics: &mut Vec<Diagnostic>,
    step: impl Fn(I, &mut Vec<Diagnostic>) -> O + Sync,
) -> Vec<O> {
    let (outputs, found): (Vec<O>, Vec<Vec<Diagnostic>>) = Vec::from_iter(inputs)
        .into_par_iter()
        .with_max_len(MAX_BATCH)
        // The preview cancels work by unwinding, which would otherwise go on through every batch.
        .panic_fuse()
        .map(|input| {
            let mut found = Vec::new();
            (step(input, &mut found), found)
        })
        .unzip();
    diagnostics.extend(found.into_iter().flatten());
    outputs
}

/// Runs two steps side by side. The diagnostics of the first come first.
pub fn side_by_side<A: Send, B: Send>(
    diagnostics: &mut Vec<Diagnostic>,
    first: impl FnOnce(&mut Vec<Diagnostic>) -> A + Send,
    second: impl FnOnce(&mut Vec<Diagnostic>) -> B + Send,
) -> (A, B) {
    let mut later = Vec::new();
    let outputs = rayon::join(|| first(diagnostics), || second(&mut later));
    diagnostics.append(&mut later);
    outputs
}

/// Files a failure among the diagnostics, so that the caller can carry on.
pub trait Report<T> {
    fn report(self, diagnostics: &mut Vec<Diagnostic>) -> Option<T>;
}

impl<T> Report<T> for Result<T, Diagnostic> {
    fn report(self, diagnostics: &mut Vec<Diagnostic>) -> Option<T> {
        self.map_err(|fault| diagnostics.push(fault)).ok()
    }
}
