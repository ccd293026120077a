//! A note with its gaps filled.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use foldhash::HashMap;

use super::{
    Linker,
    cross_references::Labels,
    gathered::Exercises,
    includes::Include,
    links::{Origin, Wanted},
};
use crate::{
    archive::{MaterialId, MaterialKind},
    base::{
        address::Address,
        diagnostic::{Diagnostic, Report, Severity},
        file::Located,
        html::{self, Escaped, Html, markup},
    },
    bib::RecordId,
    code::{ApiName, Retired, Usage},
    document::{Need, Position, Word},
    notes::{Lead, Note},
    references::{PageReferences, References},
};

/// Includes can repeat a large file without end.
const MAX_INCLUDED_BYTES: usize = 16 << 20;

/// Only what fills the gaps is kept. The whole HTML exists just while its page is rendered.
pub struct Body {
    pub note: Arc<Note>,
    fills: Vec<Html>,
    /// With the index of the gap, in order.
    words: Vec<(usize, WordInFill)>,
    /// The works that it cites, in the order of its reference list, each with its label if the style has any.
    pub references: Vec<(RecordId, Option<String>)>,
    /// The references that read differently on this page, as "2012a" does from "2012".
    told_apart: HashMap<RecordId, Html>,
    pub includes: Vec<Include>,
    exercises: Vec<Exercises>,
    /// The source files that it includes or links to.
    pub(super) uses: BTreeSet<MaterialId>,
    /// Links from the note's page.
    pub slides: Option<String>,
    pub video: Option<String>,
}

/// One of the theme's words inside what fills a gap. Those are known only when the page is rendered.
pub(super) struct WordInFill {
    word: Word,
    offset: usize,
}

impl WordInFill {
    pub fn at_end_of(fill: &Html, word: Word) -> Self {
        Self { word, offset: fill.as_str().len() }
    }
}

impl Body {
    /// `word` gives the theme's word for a key.
    pub fn html<'w>(&self, word: impl Fn(&'static str) -> &'w str) -> Html {
        let document = &self.note.document;
        let mut html = Html::with_capacity(document.html.as_str().len() + 64 * document.gaps.len());
        self.write(&(Position::default()..document.end()), &word, &mut html);
        html
    }

    fn write<'w>(&self, part: &Range<Position>, word: &dyn Fn(&'static str) -> &'w str, html: &mut Html) {
        // A second list of exercises would only repeat the first.
        let mut exercises = self.exercises.iter();
        self.note.document.assemble(part, html, |index, need, html| match need {
            Need::Word(own) => markup!(html, "{}", Escaped(word(own.key()))),
            Need::Exercises => {
                for Exercises { heading, body } in exercises.by_ref() {
                    html.push(heading);
                    body.note.document.exercises.iter().for_each(|exercise| body.write(exercise, word, html));
                }
            }
            _ => match self.words.binary_search_by_key(&index, |(gap, _)| *gap) {
                Ok(found) => {
                    let (_, inner) = &self.words[found];
                    let (before, after) = self.fills[index].as_str().split_at(inner.offset);
                    markup!(html, "{before}{}{after}", Escaped(word(inner.word.key())));
                }
                Err(_) => html.push(&self.fills[index]),
            },
        });
    }

    /// A cited work as this note's reference list shows it.
    pub fn reference<'a>(&'a self, record: RecordId, references: &'a References) -> &'a Html {
        self.told_apart.get(&record).unwrap_or_else(|| references.reference(record))
    }

    /// The retired features that its code or prose uses.
    pub fn retired(&self) -> BTreeSet<&'static Retired> {
        self.usages().flat_map(|usage| &usage.retired).copied().collect()
    }

    pub fn api_names(&self) -> BTreeSet<&ApiName> {
        self.usages().flat_map(|usage| &usage.api).collect()
    }

    /// The indexes of the sections whose code uses a name.
    pub fn sections_using(&self, name: &ApiName) -> BTreeSet<usize> {
        let document = &self.note.document;
        let own = document.usage.api.iter().zip(&document.api_sections).filter(|(used, _)| *used == name);
        let included = self.includes.iter().filter(|include| include.listing.usage.api.contains(name));
        own.map(|(_, section)| *section as usize).chain(included.map(|include| include.section)).collect()
    }

    fn usages(&self) -> impl Iterator<Item = &Usage> {
        self.includes.iter().map(|include| &include.listing.usage).chain([&self.note.document.usage])
    }
}

impl Linker<'_> {
    pub(super) fn body(
        &self,
        id: MaterialId,
        note: &Arc<Note>,
        labels: &Labels<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Body {
        let page = &self.routes.shown_at(id).cloned().unwrap_or_default();
        let mut body = self.body_on(page, id, note, labels, diagnostics);
        if note.document.has(|need| matches!(need, Need::Exercises)) {
            body.exercises = self.exercises(id, page, labels);
        }
        body
    }

    /// With links that start from `page`.
    pub(super) fn body_on(
        &self,
        page: &Address,
        id: MaterialId,
        note: &Arc<Note>,
        labels: &Labels<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Body {
        let from = &note.file.path;
        let (gaps, leads) = (&note.document.gaps, self.library.leads_of(from));
        let (mut fills, mut includes, mut uses) = (vec![Html::default(); gaps.len()], Vec::new(), BTreeSet::new());
        let mut included_bytes = 0;
        let mut words = Vec::new();
        for (index, (gap, fill)) in gaps.iter().zip(&mut fills).enumerate() {
            let (span, leads) = (note.span(gap.range.clone()), Lead::of_gap(leads, index));
            let origin = Origin { span, from, page, material: Some(id), leads };
            match &gap.need {
                Need::Page(written) | Need::File(written) => {
                    let wanted = if matches!(gap.need, Need::Page(_)) { Wanted::Page } else { Wanted::File };
                    let reported = diagnostics.len();
                    let link = self.resolve(written, &origin, wanted, diagnostics);
                    if diagnostics.len() > reported
                        && let Some(href) = self.labelled_place(written, &origin, labels)
                    {
                        diagnostics.truncate(reported);
                        markup!(fill, "{}", Escaped(&href));
                        continue;
                    }
                    uses.extend(
                        link.as_ref()
                            .and_then(|link| link.material)
                            .filter(|id| self.archive[*id].kind == MaterialKind::Source),
                    );
                    markup!(
                        fill,
                        "{}",
                        Escaped(&link.map_or_else(|| origin.as_written(written), |link| link.href(origin.page)))
                    );
                }
                Need::Size(written) => {
                    if let Some((width, height)) = self.picture_size(written, note) {
                        markup!(fill, r#" width="{width}" height="{height}""#);
                    }
                }
                Need::Include(_) if included_bytes > MAX_INCLUDED_BYTES => {
                    let message =
                        format!("this note includes more than the limit of {} MiB of code", MAX_INCLUDED_BYTES >> 20);
                    diagnostics.push(Diagnostic::error(message).at(origin.span));
                    break;
                }
                Need::Include(_) if self.includes_hidden_solution(&origin) => {
                    fill.push_markup(r#"<p class="callout callout-note">"#);
                    words.push((index, WordInFill::at_end_of(fill, Word::Withheld)));
                    fill.push_markup("</p>");
                }
                Need::Include(fence) => match self.include(fence, gap.section, &origin, fill) {
                    Ok(include) => {
                        included_bytes += include.listing.code().len();
                        uses.extend(include.files.iter().copied());
                        includes.push(include);
                    }
                    Err(mut fault) if fence.is_lenient => {
                        fault.severity = Severity::Warning;
                        diagnostics.push(fault);
                        words.push((index, mark_missing(fence.file.as_deref().unwrap_or_default(), fill)));
                    }
                    Err(fault) => diagnostics.push(fault),
                },
                Need::CrossReference(reference) => {
                    let word = self.cross_reference(reference, &origin, labels, fill).report(diagnostics);
                    words.extend(word.flatten().map(|word| (index, word)));
                }
                Need::Citation(_) | Need::Word(_) | Need::Bibliography | Need::Exercises => {}
            }
        }
        let PageReferences { list: references, told_apart, .. } = self.cite(id, note, &mut fills, diagnostics);
        let mut beside = |link: &Option<Located>| {
            let Located { text, span } = link.as_ref()?;
            if html::scheme(text).is_some() {
                return Some(text.clone()).filter(|url| !html::is_dangerous(url));
            }
            Some(
                self.resolve(
                    text,
                    &Origin { span: span.clone(), from, page, material: Some(id), leads: &[] },
                    Wanted::Page,
                    diagnostics,
                )?
                .href(page),
            )
        };
        let (slides, video) = (beside(&note.front.slides), beside(&note.front.video));
        Body {
            note: Arc::clone(note),
            fills,
            words,
            references,
            told_apart,
            includes,
            exercises: Vec::new(),
            uses,
            slides,
            video,
        }
    }
}

fn mark_missing(path: &str, fill: &mut Html) -> WordInFill {
    fill.push_markup(r#"<p class="missing">"#);
    let word = WordInFill::at_end_of(fill, Word::Missing);
    markup!(fill, " <code>{}</code></p>", Escaped(path));
    word
}
