//! Looks up the keys that a note cites, and has them numbered for its page.

use super::Linker;
use crate::{
    archive::catalog::{MaterialId, record_with_key},
    base::{diagnostic::Diagnostic, file::Span, html::Html},
    courses::notes::Note,
    formats::{
        bib::RecordId,
        document::{Citation, Need},
        references::{Cite, Form, PageReferences},
    },
};

impl Linker<'_> {
    /// Fills the note's citations, and gives its reference list.
    pub(super) fn cite(
        &self,
        id: MaterialId,
        note: &Note,
        fills: &mut [Html],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> PageReferences {
        let (mut clusters, mut waiting) = (Vec::new(), Vec::new());
        for (gap, fill) in note.document.gaps.iter().zip(fills) {
            let Need::Citation(citation) = &gap.need else { continue };
            let (cites, unknown) =
                self.look_up(citation, &note.span(gap.range.clone()), diagnostics);
            if cites.is_empty() {
                fill.push_text(&citation.typed);
            } else {
                clusters.push(cites);
                waiting.push((fill, unknown));
            }
        }
        for gap in &note.document.gaps {
            if let Need::Bibliography(works) = &gap.need {
                let span = note.span(gap.range.clone());
                clusters.extend(self.listed(works, id, &span, diagnostics).into_iter().map(alone));
            }
        }
        let mut page = self.references.page(&clusters);
        for ((fill, unknown), html) in waiting.into_iter().zip(page.citations.drain(..)) {
            *fill = html;
            fill.push_text(&unknown);
        }
        page
    }

    /// The cites of known works, and the others as text.
    fn look_up(
        &self,
        citation: &Citation,
        span: &Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Cite>, String) {
        let (mut cites, mut unknown) = (Vec::new(), String::new());
        for mention in &citation.mentions {
            match record_with_key(&self.archive.records, &mention.key, || {
                span.narrow(&format!("@{}", mention.key))
            }) {
                Ok(record) => cites.push(Cite {
                    record,
                    prefix: mention.prefix.clone(),
                    suffix: mention.suffix.clone(),
                    form: mention.form,
                }),
                // Outside brackets, a word that is like no key is somebody's handle.
                Err(fault)
                    if mention.form == Form::InText
                        && fault.hints.is_empty()
                        && !has_year(&mention.key) => {}
                Err(fault) => {
                    let parts =
                        [mention.prefix.as_str(), &format!("@{}", mention.key), &mention.suffix]
                            .join(" ");
                    unknown += &format!(" [{}]", parts.trim());
                    diagnostics.push(fault);
                }
            }
        }
        (cites, unknown)
    }
}

fn alone(record: RecordId) -> Vec<Cite> {
    vec![Cite { record, prefix: String::new(), suffix: String::new(), form: Form::Normal }]
}

/// Whether a key has the shape of `harris2012` or `Harris:2012overlap`.
fn has_year(key: &str) -> bool {
    let key = key.trim_end_matches(char::is_alphabetic);
    let name = key.trim_end_matches(|c: char| c.is_ascii_digit());
    name.starts_with(char::is_alphabetic)
        && key[name.len()..]
            .parse()
            .is_ok_and(|year: u32| (1900..2100).contains(&year))
}
