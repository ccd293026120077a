//! A style prints only some variables for each type of work. Those that a reader needs to find the
//! work are moved to where the style does print them.

use hayagriva::citationberg::{
    TermForm,
    taxonomy::{NumberVariable, Term},
};
use serde_json::{Map, Value};

use super::Style;
use crate::formats::bib::{Fact, LinkKind, Record, RecordKind};

type Variables = Map<String, Value>;

pub fn fill(style: &Style, record: &Record, variables: &mut Variables) {
    keep_doi_of_web_page(style, record, variables);
    keep_journal_of_book(style, record, variables);
    keep_volume_of_proceedings(style, record, variables);
}

fn keep_doi_of_web_page(style: &Style, record: &Record, variables: &mut Variables) {
    if variables["type"] != "webpage" || !drops(style, variables, "DOI") {
        return;
    }
    let mut document = variables.clone();
    document.insert("type".into(), "document".into());
    if !drops(style, &document, "DOI") && !drops(style, &document, "title") {
        *variables = document;
    } else if let Some(address) = record.address(LinkKind::Doi) {
        variables.entry("URL").or_insert(address.into());
    }
}

/// Proceedings may be a volume of a journal, which is then their series.
fn keep_journal_of_book(style: &Style, record: &Record, variables: &mut Variables) {
    if variables["type"] == "book"
        && record.fact(Fact::Journal).is_some()
        && !variables.contains_key("collection-title")
        && drops(style, variables, "container-title")
        && let Some(journal) = variables.remove("container-title")
    {
        variables.insert("collection-title".into(), journal);
    }
}

/// IEEE's style knows a paper's volume only as that of a series, and ACM's not at all.
fn keep_volume_of_proceedings(style: &Style, record: &Record, variables: &mut Variables) {
    let name = match record.kind {
        RecordKind::Paper if variables["type"] == "paper-conference" => "container-title",
        RecordKind::Proceedings => "title",
        _ => return,
    };
    if !drops(style, variables, "volume") {
        return;
    }
    let series = "collection-title";
    let shows_series = variables.contains_key(series) && !drops(style, variables, series);
    let name = if shows_series { series } else { name };
    if let Some(Value::String(volume)) = variables.remove("volume")
        && let Some(Value::String(title)) = variables.get_mut(name)
    {
        let label =
            style.term_in_form(Term::NumberVariable(NumberVariable::Volume), TermForm::Short);
        *title += &format!(", {label} {volume}");
    }
}

/// Whether the work has this variable and its reference would lack it. Only running a style's
/// conditions tells.
fn drops(style: &Style, variables: &Variables, name: &str) -> bool {
    const MARK: &str = "29173";
    if !variables.contains_key(name) {
        return false;
    }
    let mut marked = variables.clone();
    marked.insert(name.into(), MARK.into());
    !style.reference_text(marked.into()).contains(MARK)
}
