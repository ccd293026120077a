//! One record in a style: its reference, and the parts that its citations are made of.

use hayagriva::{
    BibliographyItem, ElemChild, ElemMeta, RenderedCitation, citationberg::taxonomy::OtherTerm,
};
use serde_json::Value;

use super::{Style, elements, gaps, workarounds, writer::ReferenceWriter};
use crate::{
    base::{
        html::{Html, markup},
        name::Name,
    },
    formats::bib::{Fact, Record},
};

#[derive(Clone, Debug)]
pub struct FormattedRecord {
    pub reference: Html,
    /// For a style that cites by a label such as "Wil13".
    pub label: Option<String>,
    /// "Wilt, 2013", with no brackets. It and the next two are of no use in a numeric style.
    pub citation: Html,
    /// What the style puts in the place of the author, for a record that names no people.
    pub author: Option<Html>,
    pub without_author: Html,
}

/// A record's place in a sorted list. It takes no formatting, so a numeric style can sort by it
/// cheaply.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    /// The names to sort by, or the title if the record names nobody.
    people: Vec<String>,
    year: Option<i16>,
    title: String,
}

impl SortKey {
    pub fn of(record: &Record) -> Self {
        let title = record.title.plain().to_lowercase();
        let mut people: Vec<String> = record.people().names.iter().map(Name::sort_key).collect();
        if people.is_empty() {
            people.push(title.clone());
        }
        Self { people, year: year(record), title }
    }
}

/// Formats records as if they were all that a document cites, so the style tells them apart where
/// it must.
pub fn together(style: &Style, records: &[&Record]) -> Vec<FormattedRecord> {
    let works = records
        .iter()
        .enumerate()
        .map(|(index, record)| variables(style, record, index))
        .collect();
    let (citations, list) = style
        .render(works)
        .map(|rendered| (rendered.citations, rendered.bibliography))
        .unwrap_or_default();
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
        ([], _) => return short_name(record),
        ([only], false) => only.family.clone(),
        ([first, second], false) => {
            format!("{} {} {}", first.family, style.term(OtherTerm::And), second.family)
        }
        ([first, ..], _) => format!("{} {}", first.family, style.term(OtherTerm::EtAl)),
    })
}

/// What a work that names nobody goes by. Its key is the last resort.
fn short_name(record: &Record) -> Html {
    let sources = [Fact::PublishedIn, Fact::Journal, Fact::Organization, Fact::Publisher];
    match record.first_fact(&sources) {
        Some(source) if record.own_title().is_none() => Html::from_text(&source),
        _ => record.title.to_html(),
    }
}

/// The record as CSL-JSON, adjusted to what styles expect.
fn variables(style: &Style, record: &Record, index: usize) -> Value {
    let mut variables = record.csl();
    variables.insert("id".into(), index.to_string().into());
    // Notes are on the record's page; some styles would print them whole in every list.
    variables.remove("note");
    // Older styles know the event, and the place of a talk, by these names.
    if let Some(event) = variables.get("event-title").cloned() {
        variables.insert("event".into(), event);
    }
    if record.is_cited_as_event()
        && let Some(place) = variables.get("event-place").cloned()
    {
        variables.insert("publisher-place".into(), place);
    }
    workarounds::mask_identifiers(&mut variables);
    workarounds::protect_names(&mut variables);
    // The style adds its own punctuation.
    if let Some(title) = record
        .own_title()
        .and_then(|title| title.plain().strip_suffix('.'))
        .filter(|title| !title.contains('.') && !record.title.has_markup())
    {
        variables.insert("title".into(), title.into());
    }
    // Otherwise the whole reference could be "(n.d.)".
    if record.people().is_empty() && !variables.contains_key("container-title") {
        variables
            .entry("title")
            .or_insert_with(|| record.title.plain().into());
    }
    // Styles capitalise English titles only. We keep the author's letters, as `cudaMalloc` and
    // "C++" need.
    if record.language().is_none_or(|language| language == "en") {
        variables.insert("language".into(), "".into());
    }
    let is_on_the_web = variables["type"] == "webpage"
        || (variables["type"] == "document" && variables.contains_key("URL"));
    if is_on_the_web && record.date.is_some() {
        variables.insert("type".into(), style.dated_page_type.into());
    }
    gaps::fill(style, record, &mut variables);
    // Of a web page, styles print the site's name and no publisher.
    if variables["type"] == "webpage"
        && !variables.contains_key("container-title")
        && let Some(publisher) = variables.remove("publisher")
    {
        variables.insert("container-title".into(), publisher);
    }
    variables.insert("citation-label".into(), label(record).into());
    variables.into()
}

fn formatted(
    style: &Style,
    record: &Record,
    citation: Option<&RenderedCitation>,
    listed: Option<&BibliographyItem>,
) -> FormattedRecord {
    let writer = ReferenceWriter { record, et_al: style.term(OtherTerm::EtAl) };

    let reference: Vec<ElemChild> = match (listed, citation) {
        (Some(listed), _) => listed.first_field.iter().chain(&listed.content.0).cloned().collect(),
        // A note style may have no list: its note is the reference.
        (None, Some(note)) => note.citation.0.clone(),
        (None, None) => Vec::new(),
    };
    let reference = writer.reference(&elements::without(&reference, &is_label));

    let cite = match citation.and_then(|citation| citation.citation.find_meta(&ElemMeta::Entry(0)))
    {
        Some(cite) if !style.punctuation.is_numeric() => cite.children.0.as_slice(),
        _ => &[],
    };
    let or_title =
        |html: Html| if html.is_empty() { Html::from_text(record.title.plain()) } else { html };
    // With people to name, "A and B" reads better in a sentence than a style's "A & B".
    let substitute = elements::find(cite, &is_names).filter(|_| record.people().is_empty());
    FormattedRecord {
        reference: if reference.is_empty() { bare_reference(style, record) } else { reference },
        label: elements::find(cite, &is_label).map(|_| format!("[{}]", elements::plain(cite))),
        citation: or_title(writer.citation(cite)),
        author: substitute.map(|names| writer.citation(&names.children.0)),
        without_author: or_title(writer.citation(&elements::without(cite, &is_names))),
    }
}

fn is_label(meta: &ElemMeta) -> bool {
    matches!(meta, ElemMeta::CitationNumber | ElemMeta::CitationLabel)
}

fn is_names(meta: &ElemMeta) -> bool {
    matches!(meta, ElemMeta::Names(_))
}

/// As BibTeX's `alpha` style makes it: "Wil13" for one person, "KH10" for several.
fn label(record: &Record) -> String {
    let capitalised = |text: &str, letters| {
        text.chars()
            .skip_while(|c| !c.is_uppercase())
            .take(letters)
            .collect::<String>()
    };
    let letters = match record.people().names.as_slice() {
        [] => record.title.plain().chars().take(3).collect(),
        [only] => capitalised(&only.family, 3),
        several => several
            .iter()
            .take(4)
            .map(|name| capitalised(&name.family, 1))
            .collect(),
    };
    letters
        + &year(record)
            .map(|year| format!("{:02}", year % 100))
            .unwrap_or_default()
}

/// A plain reference, for a record of which the style makes nothing.
fn bare_reference(style: &Style, record: &Record) -> Html {
    let mut html = author(style, record);
    if let Some(title) = record.own_title().filter(|_| !record.people().is_empty()) {
        markup!(html, ", {}", title.to_html());
    }
    if let Some(year) = year(record) {
        markup!(html, ", {year}");
    }
    html
}

fn year(record: &Record) -> Option<i16> {
    record.cited_date().map(|date| date.year)
}

#[cfg(test)]
mod tests {
    use hayagriva::archive::ArchivedStyle;

    use super::*;
    use crate::{base::file::SourceFile, formats::bib::Bibliography};

    #[test]
    fn every_built_in_style_gives_a_reference_without_its_label() {
        let entry =
            "@book{a, author = {Lee Sample}, title = {Warps}, publisher = {Press}, year = 2040}";
        let bibliography = Bibliography::read(&[SourceFile::new("a.bib", entry)], &mut Vec::new());
        let records: Vec<&Record> = bibliography.iter().map(|(_, record)| record).collect();
        for name in ArchivedStyle::all().iter().map(|style| style.names()[0]) {
            let reference = together(&Style::named(name, "en").unwrap(), &records)[0]
                .reference
                .as_str()
                .to_lowercase();
            assert!(
                ["sample", "warps"].iter().all(|part| reference.contains(part)),
                "{name}: {reference}"
            );
            assert!(
                !reference.contains('1') && !reference.starts_with(['[', '(', '.']),
                "{name}: {reference}"
            );
        }
    }
}
