//! What the errors about a file's regions and symbols have in common.

use std::collections::BTreeSet;

use crate::base::diagnostic::Diagnostic;

/// How many of a file's regions or symbols a hint names.
const MAX_NAMES_IN_HINT: usize = 20;

/// How many places in the file a fault points to.
pub(super) const MAX_PLACES_SHOWN: usize = 4;

/// Lists the names that the file does have, and suggests the one nearest to `typed`.
pub(super) fn with_names(
    fault: Diagnostic,
    typed: &str,
    what: &str,
    names: &BTreeSet<String>,
) -> Diagnostic {
    let shown: Vec<String> = names
        .iter()
        .take(MAX_NAMES_IN_HINT)
        .map(|name| format!("`{name}`"))
        .collect();
    let hint = match names.len() - shown.len() {
        _ if names.is_empty() => format!("it has no {what}"),
        0 => format!("its {what} are {}", shown.join(", ")),
        more => format!("its {what} are {} and {more} more", shown.join(", ")),
    };
    fault.suggest_among(typed, names).hint(hint)
}
