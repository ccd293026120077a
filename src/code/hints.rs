//! What the errors about a file's regions and symbols have in common.

use std::collections::BTreeSet;

use crate::base::diagnostic::Diagnostic;

/// How many of a file's regions or symbols a hint names.
const MAX_NAMES_IN_HINT: usize = 20;

/// How many places in the file a fault points to.
pub(super) const MAX_PLACES_SHOWN: usize = 4;

/// Lists the names that the file does have, and suggests the one nearest to `typed`.
pub(super) fn with_names<'a>(
    fault: Diagnostic,
    typed: &str,
    what: &str,
    names: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let names: BTreeSet<&str> = names.collect();
    let shown: Vec<String> = names.iter().take(MAX_NAMES_IN_HINT).map(|name| format!("`{name}`")).collect();
    let hint = match names.len() - shown.len() {
        _ if names.is_empty() => format!("it has no {what}"),
        0 => format!("its {what} are {}", shown.join(", ")),
        more => format!("its {what} are {} and {more} more", shown.join(", ")),
    };
    fault.suggest(typed, names.into_iter().filter(|name| *name != typed)).hint(hint)
}
