//! A run's diagnostics as they are reported: one for each cause, less the accepted ones.

use std::{collections::BTreeMap, fmt};

use coursebook::{
    Accepted,
    base::{
        diagnostic::{self, Diagnostic, Place, Problem},
        path::{COURSES, SourcePath},
        text::count,
    },
};
use serde_json::{Value, json};

/// A report of fewer diagnostics fits on a screen or two, and needs no totals.
const LONG_REPORT: usize = 10;

#[derive(Default)]
pub struct Findings {
    pub shown: Vec<Diagnostic>,
    pub accepted: usize,
}

impl Findings {
    pub fn new(diagnostics: &[Diagnostic], accepted: &Accepted) -> Self {
        let mut shown = diagnostics.to_vec();
        let mut accepted = accepted.take_from(&mut shown);
        diagnostic::condense(&mut shown);
        diagnostic::condense(&mut accepted);
        Self { shown, accepted: accepted.len() }
    }

    pub fn errors(&self) -> usize {
        self.shown.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.accepted == 0
    }

    /// For a long report, a line for each course, such as `cuda: 12 dead-link, 1 bad-formula`.
    pub fn totals(&self) -> Vec<String> {
        let mut courses: BTreeMap<&str, BTreeMap<Problem, usize>> = BTreeMap::new();
        for diagnostic in self.shown.iter().filter(|_| self.shown.len() >= LONG_REPORT) {
            let course = diagnostic.path().and_then(course_name).unwrap_or("(the site)");
            *courses
                .entry(course)
                .or_default()
                .entry(diagnostic.problem)
                .or_default() += 1;
        }
        let mut lines = Vec::new();
        for (course, kinds) in courses {
            let mut kinds = Vec::from_iter(kinds);
            kinds.sort_by_key(|(_, number)| std::cmp::Reverse(*number));
            let kinds: Vec<String> = kinds
                .iter()
                .map(|(kind, number)| format!("{number} {kind}"))
                .collect();
            lines.push(format!("{course}: {}", kinds.join(", ")));
        }
        lines
    }
}

/// Such as "1 error and 2 warnings".
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.errors();
        let kinds = [
            (errors, "error"),
            (self.shown.len() - errors, "warning"),
            (self.accepted, "accepted warning"),
        ];
        let present = kinds.into_iter().filter(|(number, _)| *number > 0);
        let counts: Vec<String> = present.map(|(number, kind)| count(number, kind)).collect();
        match &counts[..] {
            [errors, warnings, accepted] => write!(f, "{errors}, {warnings} and {accepted}"),
            fewer => f.write_str(&fewer.join(" and ")),
        }
    }
}

pub fn course_name(path: &SourcePath) -> Option<&str> {
    let name = path.below(COURSES)?.split('/').next()?;
    Some(if path.is_course_settings() { path.stem() } else { name })
}

/// For programs, which get every place, with nothing merged.
pub fn as_json(diagnostics: &[Diagnostic], accepted: &Accepted) -> Value {
    let mut all = diagnostics.to_vec();
    accepted.take_from(&mut all);
    diagnostic::sort(&mut all);
    all.iter().map(describe).collect()
}

fn describe(diagnostic: &Diagnostic) -> Value {
    let span = match &diagnostic.place {
        Place::Span(span) => Some(span),
        Place::File(_) | Place::Nowhere => None,
    };
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "kind": diagnostic.problem,
        "file": diagnostic.path().map(SourcePath::as_str),
        "line": span.map(|span| span.line()),
        "subject": diagnostic.subject(),
        "message": diagnostic.message,
        "hints": diagnostic.hints,
    })
}
