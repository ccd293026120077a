//! The conditions of Sphinx's `only` and `ifconfig`. Each function gives `None` for one that it
//! cannot decide.

use serde_json::Value;

use crate::formats::dialect::{Dialect, is_truthy};

/// The tags that Sphinx sets when it writes web pages.
const TAGS: [&str; 3] = ["html", "format_html", "builder_html"];
/// Bounds the recursion.
const MAX_BYTES: usize = 500;

/// As in `html and not instructor`.
pub fn tags_hold(condition: &str) -> Option<bool> {
    let is_name =
        |tag: &str| !tag.is_empty() && tag.chars().all(|c| c.is_alphanumeric() || c == '_');
    holds(condition, &|tag| is_name(tag).then(|| TAGS.contains(&tag)))
}

/// As in `level in ('alpha', 'beta')`, over what `conf.py` states literally.
pub fn settings_hold(condition: &str, dialect: &Dialect) -> Option<bool> {
    holds(condition, &|comparison| {
        let end = comparison.find([' ', '=', '!']).unwrap_or(comparison.len());
        let setting = dialect
            .setup()
            .variables
            .get(&comparison[..end])
            .filter(|setting| !setting.is_null())?;
        let test = comparison[end..].trim();
        if test.is_empty() {
            return Some(is_truthy(setting));
        }
        let operators = [("==", true), ("!=", false), ("in ", true), ("not in ", false)];
        let (values, wanted) = operators
            .iter()
            .find_map(|(sign, wanted)| Some((test.strip_prefix(sign)?, wanted)))?;
        let values = values
            .trim()
            .trim_matches(['(', ')', '[', ']'])
            .split(',')
            .filter(|value| !value.trim().is_empty());
        let values: Vec<Value> = values.map(literal).collect::<Option<_>>()?;
        Some(values.contains(setting) == *wanted)
    })
}

fn literal(python: &str) -> Option<Value> {
    match python.trim() {
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        other => serde_json::from_str(&other.replace('\'', "\"")).ok(),
    }
}

/// Reads `or`, `and`, `not` and brackets, and leaves the rest to `operand`.
fn holds(condition: &str, operand: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let condition = Some(condition.trim()).filter(|condition| condition.len() <= MAX_BYTES)?;
    if let Some((left, right)) = split_outside_brackets(condition, " or ") {
        Some(holds(left, operand)? | holds(right, operand)?)
    } else if let Some((left, right)) = split_outside_brackets(condition, " and ") {
        Some(holds(left, operand)? & holds(right, operand)?)
    } else if let Some(negated) = condition
        .strip_prefix("not")
        .filter(|rest| rest.starts_with([' ', '(']))
    {
        Some(!holds(negated, operand)?)
    } else if let Some(inside) = condition.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
    {
        holds(inside, operand)
    } else {
        operand(condition)
    }
}

fn split_outside_brackets<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let is_outside =
        |at: &usize| text[..*at].matches('(').count() == text[..*at].matches(')').count();
    let at = text.match_indices(word).map(|(at, _)| at).find(is_outside)?;
    Some((&text[..at], &text[at + word.len()..]))
}
