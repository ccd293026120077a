//! Whether a run took place, and how many came.

use super::entry::BibEntry;
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    text::is_listed_in_any_case,
};

/// Only a number is read, since some exports list the participants' names here.
pub fn participants(entry: &BibEntry, diagnostics: &mut Vec<Diagnostic>) -> Option<u32> {
    let field = entry.get("participants")?;
    let text = field.text().into_plain();
    let number = text.trim().parse().ok();
    let starts_with_number = text
        .split_whitespace()
        .take(2)
        .any(|word| word.contains(|c: char| c.is_ascii_digit()));
    if number.is_none() && starts_with_number {
        let message = "`participants` is no whole number, so it is not counted";
        let warning = Diagnostic::warning(Problem::BadRecord, message).about(entry.key.clone());
        diagnostics.push(
            warning
                .at(entry.span_of(field))
                .hint("write only digits, as in `{1200}`"),
        );
    }
    number
}

pub fn is_cancelled(entry: &BibEntry) -> bool {
    let state = entry.text(&["pubstate"]);
    state.is_some_and(|state| is_listed_in_any_case("cancelled canceled abgesagt", state.plain()))
}
