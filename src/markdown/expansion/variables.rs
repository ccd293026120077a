//! The values that a note's text can name.

use serde_json::Value;

use super::{output::Output, passage::Passage};
use crate::{
    base::{
        diagnostic::Diagnostic,
        file::{SourceFile, lines},
        path::SourcePath,
    },
    dialect::Input,
    document::csv,
    settings::{read_json, read_toml, read_yaml},
};

/// The front matter of a note whose text starts at `start`, as it was written. Its faults are reported elsewhere.
pub fn front_matter(file: &SourceFile, start: usize) -> Value {
    let is_fence = |line: &str| ["---", "+++", "..."].iter().any(|fence| line.starts_with(fence));
    let mut fences = lines(&file.text[..start]).filter(|(_, line)| is_fence(line));
    let (Some((opening, fence)), Some((end, _))) = (fences.next(), fences.last()) else { return Value::Null };
    let block = file.span(opening + fence.len() + 1..end);
    if fence.starts_with('+') { read_toml(&block) } else { read_yaml(&block) }.unwrap_or_default()
}

/// The values in a data file that `tag` needs, or else null and a warning.
pub fn read_data(path: &str, folder: &SourcePath, tag: Passage<'_>, out: &mut Output<'_>) -> Value {
    let values = out.input.consult(path, std::slice::from_ref(folder), tag.origin()).and_then(|data| {
        let whole = data.file.span(0..data.file.text.len());
        let values = match data.file.path.extension() {
            "json" => read_json(&whole),
            "csv" => Ok(records(whole.text(), ',')),
            "tsv" => Ok(records(whole.text(), '\t')),
            _ => read_yaml(&whole),
        };
        values.map_err(|fault| Diagnostic::warning(format!("cannot read `{}`: {}", data.file.path, fault.message)))
    });
    values.map_err(|fault| out.report(fault, tag)).unwrap_or_default()
}

/// Each row of a table, under the names in its first.
fn records(text: &str, delimiter: char) -> Value {
    let rows = csv::rows(text, delimiter, '"');
    let Some((names, rows)) = rows.split_first() else { return Value::Null };
    rows.iter().map(|row| names.iter().zip(row).map(|(name, cell)| (name, cell.as_str())).collect::<Value>()).collect()
}

/// The folder of the project's own file, where that differs from its root.
pub fn project_folder(input: &Input<'_>) -> SourcePath {
    SourcePath::new(input.dialect.setting("folder").as_str().unwrap_or_default())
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
        Value::Array(values) => Some(values.iter().map(shown).collect::<Option<Vec<_>>>()?.join(", ")),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
    }
}

/// A value's Markdown as HTML, for where it stands between tags. It is read like any raw HTML in a note.
pub fn markdownify(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(text));
    html
}
