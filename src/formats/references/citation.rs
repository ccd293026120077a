//! A citation in a note's text, put together from its works' numbers or formatted parts.

use foldhash::HashMap;

use super::{
    format::{self, FormattedRecord},
    style::Style,
};
use crate::{
    base::html::{Escaped, Html, markup},
    formats::bib::{Record, RecordId},
};

/// One work in a citation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cite {
    pub record: RecordId,
    pub prefix: String,
    /// The locator and all after it, without the comma before it.
    pub suffix: String,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Normal,
    /// `[-@key]`
    SuppressAuthor,
    /// `@key`: the author is part of the sentence.
    InText,
}

/// A work as one page cites it.
pub(super) struct CitedWork<'a> {
    pub record: &'a Record,
    /// Its place in the page's list, from 1.
    pub number: usize,
    /// `None` in a numeric style.
    pub formatted: Option<&'a FormattedRecord>,
}

impl CitedWork<'_> {
    /// What stands before it in the list, such as "[1]".
    pub fn label(&self, style: &Style) -> Option<String> {
        match &style.punctuation.around_list_number {
            Some(brackets) => Some(format!("{}{}{}", brackets.open, self.number, brackets.close)),
            None => self.formatted?.label.clone(),
        }
    }

    fn author(&self, style: &Style) -> Html {
        let substitute = self.formatted.and_then(|formatted| formatted.author.clone());
        substitute.unwrap_or_else(|| format::author(style, self.record))
    }
}

pub(super) fn write(
    style: &Style,
    cluster: &[Cite],
    works: &HashMap<RecordId, CitedWork<'_>>,
) -> Html {
    let punctuation = &style.punctuation;
    let mut cites: Vec<&Cite> = cluster.iter().collect();
    // Cites with words around them form a sentence, so they keep the order in which they were
    // written.
    if style.sorts_citations()
        && cluster
            .iter()
            .all(|cite| cite.prefix.is_empty() && cite.form == Form::Normal)
    {
        cites.sort_by_key(|cite| works[&cite.record].number);
    }
    // In "[1, p. 3, 2]" the last number would read as a page.
    let has_open_locator = punctuation.around_cite.close.is_empty()
        && cluster.iter().any(|cite| !cite.suffix.is_empty());
    let delimiter = if has_open_locator { "; " } else { &punctuation.delimiter };

    let mut bracketed = Html::from_text(&punctuation.around_cluster.open);
    for (index, cite) in cites.iter().enumerate() {
        if index > 0 {
            bracketed.push_text(delimiter);
        }
        write_cite(&mut bracketed, style, cite, &works[&cite.record]);
    }
    bracketed.push_text(&punctuation.around_cluster.close);

    let mut html = Html::default();
    if let Some(first) = cites.first()
        && first.form == Form::InText
    {
        html.push(&works[&first.record].author(style));
        if !punctuation.is_superscript {
            html.push_text(" ");
        }
    }
    if punctuation.is_superscript {
        markup!(html, "<sup>{bracketed}</sup>");
    } else {
        html.push(&bracketed);
    }
    html
}

fn write_cite(html: &mut Html, style: &Style, cite: &Cite, work: &CitedWork<'_>) {
    let brackets = &style.punctuation.around_cite;
    if !cite.prefix.is_empty() {
        markup!(html, "{} ", Escaped(&cite.prefix));
    }
    markup!(html, "{}<a href=\"#ref-{}\">", Escaped(&brackets.open), Escaped(&work.record.slug));
    match work.formatted {
        None => markup!(html, "{}", work.number),
        Some(formatted) if cite.form == Form::Normal => html.push(&formatted.citation),
        Some(formatted) => html.push(&formatted.without_author),
    }
    html.push_markup("</a>");
    if !cite.suffix.is_empty() {
        markup!(html, ", {}", Escaped(&cite.suffix));
    }
    html.push_text(&brackets.close);
}
