//! The values that a note's text can name.

use std::sync::Arc;

use serde_json::Value;

use super::{rewriter::Rewriter, traced::TracedText};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    formats::dialect::Data,
};

/// The values in a data file that `tag` needs, or else null and a warning.
pub fn read_data(
    path: &str,
    folder: &SourcePath,
    tag: TracedText<'_>,
    out: &mut Rewriter<'_>,
) -> Arc<Data> {
    let outside = || {
        Diagnostic::warning(
            Problem::BadInclude,
            format!("cannot read `{path}`: it lies outside the site's folder"),
        )
    };
    let values = folder
        .join(path)
        .ok_or_else(outside)
        .and_then(|path| out.input.consult(path));
    values.map_err(|fault| out.report(fault, tag)).unwrap_or_default()
}

/// What `a.b.0` names in a table.
pub fn look_up<'v>(table: &'v Value, path: &str) -> Option<&'v Value> {
    let mut value = table;
    for key in path.split('.') {
        value = value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?))?;
    }
    Some(value).filter(|value| !value.is_null())
}

/// How a value reads in a note. A table does not.
pub fn shown(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(values) => {
            Some(values.iter().map(shown).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
    }
}

/// A value's Markdown as HTML, for where it stands between tags. It is read like any raw HTML in a
/// note.
pub fn markdownify(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(text));
    html
}
