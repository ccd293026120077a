//! Citations and reference lists in a CSL style.
//!
//! hayagriva takes up to half a millisecond for a reference, so it sees each record once. A page's citations are then
//! put together from the cached parts, which is why numbering, order and brackets are done here.

mod format;

mod style;
mod tree;
mod vetting;

use std::{
    borrow::Cow,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use foldhash::HashMap;

use self::format::Formatted;
pub use self::style::Style;
use crate::{
    base::html::{Escaped, Html, markup},
    bib::{Bibliography, RecordId},
};

/// A bibliography with a style.
pub struct References {
    bibliography: Arc<Bibliography>,
    style: Style,
    formatted: Vec<OnceLock<Formatted>>,
    /// Records that would be cited alike, formatted together so that the style can tell them apart.
    told_apart: Mutex<HashMap<Vec<RecordId>, Arc<[Formatted]>>>,
}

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

#[derive(Clone, Debug, Default)]
pub struct PageReferences {
    /// One for each cluster. Each work in it links to `#ref-SLUG`.
    pub citations: Vec<Html>,
    /// The works that are cited, each with its label, such as "[1]".
    pub list: Vec<(RecordId, Option<String>)>,
    /// The references that differ on this page from [`References::reference`], as "2012a" does from "2012".
    pub told_apart: HashMap<RecordId, Html>,
}

/// How a page cites one work.
struct Mark<'a> {
    number: usize,
    /// `None` in a numeric style.
    formatted: Option<Cow<'a, Formatted>>,
}

impl References {
    pub fn new(bibliography: Arc<Bibliography>, style: Style) -> Self {
        let formatted = (0..bibliography.len()).map(|_| OnceLock::new()).collect();
        Self { bibliography, style, formatted, told_apart: Mutex::default() }
    }

    /// Without a label, and with its addresses as links.
    pub fn reference(&self, id: RecordId) -> &Html {
        &self.formatted(id).reference
    }

    pub fn page(&self, clusters: &[Vec<Cite>]) -> PageReferences {
        let mut cited = Vec::new();
        let mut marks: HashMap<RecordId, Mark> = HashMap::default();
        for cite in clusters.iter().flatten() {
            marks.entry(cite.record).or_insert_with(|| {
                cited.push(cite.record);
                let formatted = self.style.numbering.is_none().then(|| Cow::Borrowed(self.formatted(cite.record)));
                Mark { number: cited.len(), formatted }
            });
        }
        let mut told_apart = HashMap::default();
        if self.style.numbering.is_none() {
            if self.style.sorts_list() {
                cited.sort_by_key(|&id| (&self.formatted(id).order, id));
            }
            marks.extend(
                cited
                    .iter()
                    .zip(1..)
                    .map(|(&id, number)| (id, Mark { number, formatted: Some(Cow::Borrowed(self.formatted(id))) })),
            );
            for (id, formatted) in self.tell_apart(&cited) {
                told_apart.insert(id, formatted.reference.clone());
                marks.entry(id).and_modify(|mark| mark.formatted = Some(Cow::Owned(formatted)));
            }
        }
        let label = |mark: &Mark| match &self.style.numbering {
            Some(numbering) => Some(format!("{}{}{}", numbering.label.0, mark.number, numbering.label.1)),
            None => mark.formatted.as_ref()?.label.clone(),
        };
        PageReferences {
            citations: clusters.iter().map(|cluster| self.citation(cluster, &marks)).collect(),
            list: cited.into_iter().map(|id| (id, label(&marks[&id]))).collect(),
            told_apart,
        }
    }

    fn formatted(&self, id: RecordId) -> &Formatted {
        self.formatted[id.index()].get_or_init(|| format::together(&self.style, &[&self.bibliography[id]]).remove(0))
    }

    /// New forms for those of `cited` whose citations would read the same.
    fn tell_apart(&self, cited: &[RecordId]) -> Vec<(RecordId, Formatted)> {
        let mut alike: HashMap<&Html, Vec<RecordId>> = HashMap::default();
        for &id in cited {
            alike.entry(&self.formatted(id).citation).or_default().push(id);
        }
        let mut told_apart = Vec::new();
        for group in alike.into_values().filter(|group| group.len() > 1) {
            let cache = || self.told_apart.lock().unwrap_or_else(PoisonError::into_inner);
            let known = cache().get(&group).cloned();
            let formatted = known.unwrap_or_else(|| {
                let records: Vec<_> = group.iter().map(|&id| &self.bibliography[id]).collect();
                let formatted: Arc<[Formatted]> = format::together(&self.style, &records).into();
                cache().insert(group.clone(), Arc::clone(&formatted));
                formatted
            });
            told_apart.extend(group.into_iter().zip(formatted.iter().cloned()));
        }
        told_apart
    }

    fn citation(&self, cluster: &[Cite], marks: &HashMap<RecordId, Mark>) -> Html {
        let mut html = Html::default();
        let mut cites: Vec<(&Cite, &Mark)> = cluster.iter().map(|cite| (cite, &marks[&cite.record])).collect();
        // Words around a cite make the author's order part of a sentence.
        if self.style.sorts_citations()
            && cluster.iter().all(|cite| cite.prefix.is_empty() && cite.form == Form::Normal)
        {
            cites.sort_by_key(|(_, mark)| mark.number);
        }
        let brackets = &self.style.brackets;
        // In "[1, p. 3, 2]" the last number would read as a page.
        let has_locators = brackets.around_each.1.is_empty() && cluster.iter().any(|cite| !cite.suffix.is_empty());
        let between = if has_locators { "; " } else { &brackets.between };
        if let Some((cite, mark)) = cites.first().filter(|(cite, _)| cite.form == Form::InText) {
            match mark.formatted.as_ref().and_then(|formatted| formatted.author.as_ref()) {
                Some(author) => html.push(author),
                None => html.push(&format::author(&self.style, &self.bibliography[cite.record])),
            }
            html.push_text(if brackets.raised { "" } else { " " });
        }
        markup!(html, "{}{}", if brackets.raised { "<sup>" } else { "" }, Escaped(&brackets.around_all.0));
        for (index, (cite, mark)) in cites.into_iter().enumerate() {
            html.push_text(if index == 0 { "" } else { between });
            self.cite(&mut html, cite, mark);
        }
        markup!(html, "{}{}", Escaped(&brackets.around_all.1), if brackets.raised { "</sup>" } else { "" });
        html
    }

    fn cite(&self, html: &mut Html, cite: &Cite, mark: &Mark) {
        let (open, close) = &self.style.brackets.around_each;
        if !cite.prefix.is_empty() {
            markup!(html, "{} ", Escaped(&cite.prefix));
        }
        markup!(html, "{}<a href=\"#ref-{}\">", Escaped(open), Escaped(&self.bibliography[cite.record].slug));
        match &mark.formatted {
            None => markup!(html, "{}", mark.number),
            Some(formatted) if cite.form == Form::Normal => html.push(&formatted.citation),
            Some(formatted) => html.push(&formatted.without_author),
        }
        html.push_markup("</a>");
        if !cite.suffix.is_empty() {
            markup!(html, ", {}", Escaped(&cite.suffix));
        }
        html.push_text(close);
    }
}
