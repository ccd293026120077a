//! A note with its gaps filled.

use std::{collections::BTreeSet, sync::Arc};

use foldhash::HashMap;

use super::{
    Linker,
    includes::Include,
    links::{Origin, Wanted},
};
use crate::{
    archive::{MaterialId, MaterialKind},
    base::{
        diagnostic::{Diagnostic, Report},
        file::Located,
        html::{self, Escaped, Html, markup},
    },
    bib::RecordId,
    code::{ApiName, Retired, Usage},
    document::Need,
    notes::Note,
    references::{PageReferences, References},
};

/// Includes can repeat a large file without end.
const MAX_INCLUDED_BYTES: usize = 16 << 20;

/// Only what fills the gaps is kept. The whole HTML exists just while its page is rendered.
pub struct Body {
    pub note: Arc<Note>,
    fills: Vec<Html>,
    /// The works that it cites, in the order of its reference list, each with its label if the style has any.
    pub references: Vec<(RecordId, Option<String>)>,
    /// The references that read differently on this page, as "2012a" does from "2012".
    told_apart: HashMap<RecordId, Html>,
    pub includes: Vec<Include>,
    /// The source files that it includes or links to.
    pub(super) uses: BTreeSet<MaterialId>,
    /// Links from the note's page.
    pub slides: Option<String>,
    pub video: Option<String>,
}

impl Body {
    /// `word` gives the theme's word for a key.
    pub fn html<'w>(&self, word: impl Fn(&'static str) -> &'w str) -> Html {
        self.note.document.assemble(|index, need, html| match need {
            Need::Word(own) => markup!(html, "{}", Escaped(word(own.key()))),
            _ => html.push(&self.fills[index]),
        })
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

    fn usages(&self) -> impl Iterator<Item = &Usage> {
        self.includes.iter().map(|include| &include.listing.usage).chain([&self.note.document.usage])
    }
}

impl Linker<'_> {
    pub(super) fn body(&self, id: MaterialId, note: &Arc<Note>, diagnostics: &mut Vec<Diagnostic>) -> Body {
        let page = &self.routes.shown_at(id).cloned().unwrap_or_default();
        let from = &note.file.path;
        let gaps = &note.document.gaps;
        let (mut fills, mut includes, mut uses) = (vec![Html::default(); gaps.len()], Vec::new(), BTreeSet::new());
        let mut included_bytes = 0;
        for (gap, fill) in gaps.iter().zip(&mut fills) {
            let origin = Origin { span: note.span(gap.range.clone()), from, page, material: Some(id) };
            match &gap.need {
                Need::Page(written) | Need::File(written) => {
                    let wanted = if matches!(gap.need, Need::Page(_)) { Wanted::Page } else { Wanted::File };
                    let link = self.resolve(written, &origin, wanted, diagnostics);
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
                Need::Include(fence) => {
                    let Some(include) = self.include(fence, gap.section, &origin, fill).report(diagnostics) else {
                        continue;
                    };
                    included_bytes += include.listing.code().len();
                    uses.extend(include.files.iter().copied());
                    includes.push(include);
                }
                Need::Citation(_) | Need::Word(_) => {}
            }
        }
        let PageReferences { list: references, told_apart, .. } = self.cite(note, &mut fills, diagnostics);
        let mut beside = |link: &Option<Located>| {
            let Located { text, span } = link.as_ref()?;
            if html::scheme(text).is_some() {
                return Some(text.clone()).filter(|url| !html::is_dangerous(url));
            }
            Some(
                self.resolve(
                    text,
                    &Origin { span: span.clone(), from, page, material: Some(id) },
                    Wanted::Page,
                    diagnostics,
                )?
                .href(page),
            )
        };
        let (slides, video) = (beside(&note.front.slides), beside(&note.front.video));
        Body { note: Arc::clone(note), fills, references, told_apart, includes, uses, slides, video }
    }
}
