//! Tells a formula from the text between two dollar signs that are no delimiters.
//!
//! `between` is what the two signs enclose, and `after` is what follows the second.

/// `false` for prices and paths, where the second sign starts a word as the first did: "$5 or $10",
/// "$HOME/$USER".
pub fn is_formula(between: &str, after: &str) -> bool {
    let first_starts_word = between.starts_with(char::is_alphanumeric) && !between.contains('\\');
    let second_starts_word = between.ends_with([' ', '/', '-', '(', ':'])
        && after.starts_with(|c: char| c.is_ascii_alphanumeric());
    !(between.is_empty() || first_starts_word && second_starts_word)
}

/// The stricter test for notes, which are full of shell variables. In TeX, `$p<$0.05` and `$k$NN`
/// are formulas.
pub fn is_formula_in_note(between: &str, after: &str) -> bool {
    let is_githubs_form = between.len() > 2 && between.starts_with('`') && between.ends_with('`');
    let holds_markup = between.contains('`') || between.contains("](") && between.contains("://");
    // As in `4$\times$SIMD` and `H$_2$O`. No variable starts so.
    let starts_as_tex = between.starts_with(['\\', '^'])
        || between.starts_with('_') && between.len() <= "_{10}".len();
    let ends_formula = starts_as_tex || !second_starts_variable(between, after);
    is_githubs_form || is_formula(between, after) && !holds_markup && ends_formula
}

fn second_starts_variable(between: &str, after: &str) -> bool {
    if after.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || c == '{') {
        return true;
    }
    let name = between.trim_start_matches('{').trim_end_matches('}');
    let is_variable =
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let ends_open = between
        .ends_with(['/', ':', '-', '=', ',', '.', '_', '"', '(', '[', ';', '@', '<', '>', '*']);
    after.starts_with(|c: char| c.is_ascii_lowercase() || c == '_' || c == '(')
        && (ends_open || is_variable)
}
