//! One record in a style: its reference, and the parts that its citations are made of.

use hayagriva::{
    BibliographyItem, ElemChild, ElemMeta, RenderedCitation,
    citationberg::{
        TermForm,
        json::Item,
        taxonomy::{OtherTerm, Term},
    },
};
use serde_json::Value;

use super::{Style, tree};
use crate::{
    base::{
        html::{Html, markup},
        name::Name,
    },
    bib::Record,
};

#[derive(Clone, Debug)]
pub struct Formatted {
    pub reference: Html,
    /// For a style that cites by a label such as "Wil13".
    pub label: Option<String>,
    /// "Wilt, 2013", with no brackets. It and the next two are of no use in a numeric style.
    pub citation: Html,
    pub author: Option<Html>,
    pub without_author: Html,
    /// Its place in a sorted list: by people, year and title.
    pub order: (Vec<String>, Option<i16>, String),
}

/// Formats records as if they were all that a document cites, so the style tells them apart where it must.
pub fn together(style: &Style, records: &[&Record]) -> Vec<Formatted> {
    let items: Vec<Item> = records.iter().enumerate().map(|(index, record)| item(style, record, index)).collect();
    let (citations, list) =
        style.render(&items, 0).map(|rendered| (rendered.citations, rendered.bibliography)).unwrap_or_default();
    let mut list = list.map(|list| list.items).unwrap_or_default();
    list.sort_by_key(|listed| listed.key.parse::<usize>().ok());
    records
        .iter()
        .enumerate()
        .map(|(index, record)| formatted(style, record, citations.get(index), list.get(index)))
        .collect()
}

/// The author as a sentence names them: "Wilt", "Kirk and Hwu", "Herten et al.".
pub fn author(style: &Style, record: &Record) -> Html {
    let people = record.people();
    Html::from_text(&match (people.names.as_slice(), people.et_al) {
        ([], _) => return record.title.to_html(),
        ([only], false) => only.family.clone(),
        ([first, second], false) => format!("{} {} {}", first.family, term(style, OtherTerm::And), second.family),
        ([first, ..], _) => format!("{} {}", first.family, term(style, OtherTerm::EtAl)),
    })
}

fn item(style: &Style, record: &Record, index: usize) -> Item {
    let mut variables = record.csl();
    variables.insert("id".into(), index.to_string().into());
    // Notes are on the record's page; some styles would print them whole in every list.
    variables.remove("note");
    // Older styles know the event, and the place of a talk, by these names.
    for (newer, older) in [("event-title", "event"), ("event-place", "publisher-place")] {
        if let Some(value) = variables.get(newer).filter(|_| older == "event" || record.teaches).cloned() {
            variables.insert(older.into(), value);
        }
    }
    for name in ["number", "issue", "volume", "version", "page", "chapter-number"] {
        if let Some(Value::String(text)) = variables.get_mut(name) {
            *text = tree::shielded(text);
        }
    }
    // The style adds its own punctuation.
    if let Some(title) =
        record.title.plain().strip_suffix('.').filter(|title| !title.contains('.') && !record.title.has_markup())
    {
        variables.insert("title".into(), title.into());
    }
    // Styles capitalise English titles only. We keep the author's letters, as `cudaMalloc` and "C++" need.
    if record.language().is_none_or(|language| language == "en") {
        variables.insert("language".into(), "".into());
    }
    let is_on_the_web =
        variables.contains_key("URL") && (variables["type"] == "webpage" || variables["type"] == "document");
    if is_on_the_web && record.date.is_some() {
        variables.insert("type".into(), style.dated_page_type.into());
    }
    variables.insert("citation-label".into(), label(record).into());
    super::style::item(variables.into())
}

fn formatted(
    style: &Style,
    record: &Record,
    citation: Option<&RenderedCitation>,
    listed: Option<&BibliographyItem>,
) -> Formatted {
    let writer = tree::Writer { record, et_al: term(style, OtherTerm::EtAl) };
    let cite =
        citation.and_then(|citation| citation.citation.find_meta(&ElemMeta::Entry(0))).map(|cite| &cite.children);
    let first_field =
        listed.and_then(|listed| listed.first_field.as_ref()).map(std::slice::from_ref).unwrap_or_default();
    let is_label = |meta: &ElemMeta| matches!(meta, ElemMeta::CitationNumber | ElemMeta::CitationLabel);

    let reference: Vec<ElemChild> = match listed {
        Some(listed) => [first_field, &listed.content.0].concat(),
        None => citation.map(|citation| citation.citation.0.clone()).unwrap_or_default(),
    };
    let reference = writer.reference(&tree::without(&reference, &is_label));
    let cite = cite.map(|cite| cite.0.as_slice()).filter(|_| style.numbering.is_none()).unwrap_or_default();
    let by_title = || Html::from_text(record.title.plain());
    let is_names = |meta: &ElemMeta| matches!(meta, ElemMeta::Names(_));
    let citation = Some(writer.citation(cite)).filter(|html| !html.is_empty()).unwrap_or_else(by_title);
    let without_author = Some(writer.citation(&tree::without(cite, &is_names))).filter(|html| !html.is_empty());
    let title = record.title.plain().to_lowercase();
    let names: Vec<String> = record.people().names.iter().map(Name::sort_key).collect();
    Formatted {
        reference: if reference.is_empty() { bare_reference(style, record) } else { reference },
        label: tree::holds(cite, &is_label).then(|| format!("[{}]", tree::plain(cite))),
        // With people to name, "A and B" reads better in a sentence than a style's "A & B".
        author: tree::find(cite, &is_names)
            .filter(|_| names.is_empty())
            .map(|names| writer.citation(&names.children.0)),
        without_author: without_author.unwrap_or_else(by_title),
        citation,
        order: (if names.is_empty() { vec![title.clone()] } else { names }, year(record), title),
    }
}

/// As BibTeX's `alpha` style makes it: "Wil13" for one person, "KH10" for several.
fn label(record: &Record) -> String {
    let capitalised =
        |text: &str, letters| text.chars().skip_while(|c| !c.is_uppercase()).take(letters).collect::<String>();
    let letters = match record.people().names.as_slice() {
        [] => record.title.plain().chars().take(3).collect(),
        [only] => capitalised(&only.family, 3),
        several => several.iter().take(4).map(|name| capitalised(&name.family, 1)).collect(),
    };
    letters + &year(record).map(|year| format!("{:02}", year % 100)).unwrap_or_default()
}

/// For a record of which the style makes nothing.
fn bare_reference(style: &Style, record: &Record) -> Html {
    let mut html = Html::default();
    if !record.people().is_empty() {
        markup!(html, "{}, ", author(style, record));
    }
    html.push(&record.title.to_html());
    if let Some(year) = year(record) {
        markup!(html, ", {year}");
    }
    html
}

fn year(record: &Record) -> Option<i16> {
    record.date.map(|date| date.year)
}

fn term(style: &Style, term: OtherTerm) -> &str {
    let found = style.locales.iter().find_map(|locale| locale.term(Term::Other(term), TermForm::Long)?.single());
    found.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use hayagriva::archive::ArchivedStyle;

    use super::*;
    use crate::{base::file::SourceFile, bib::Bibliography};

    #[test]
    fn every_built_in_style_gives_a_reference_without_its_label() {
        let entry = "@book{a, author = {Lee Sample}, title = {Warps}, publisher = {Press}, year = 2040}";
        let bibliography = Bibliography::read(&[SourceFile::new("a.bib", entry)], &mut Vec::new());
        let records: Vec<&Record> = bibliography.iter().map(|(_, record)| record).collect();
        for name in ArchivedStyle::all().iter().map(|style| style.names()[0]) {
            let reference = together(&Style::named(name, "en").unwrap(), &records)[0].reference.as_str().to_lowercase();
            assert!(["sample", "warps"].iter().all(|part| reference.contains(part)), "{name}: {reference}");
            assert!(!reference.contains('1') && !reference.starts_with(['[', '(', '.']), "{name}: {reference}");
        }
    }
}
