//! Fills each gap of a note.

use std::sync::Arc;

use super::{
    Linker,
    body::{Body, WordInFill},
    cross_references::Labels,
    links::{Referrer, Wanted},
};
use crate::{
    archive::catalog::{MaterialId, MaterialKind},
    base::{
        address::{self, Address},
        diagnostic::{Diagnostic, Problem, Report},
        file::Located,
        html::{self, Escaped, Html, markup},
    },
    courses::notes::{Lead, Note},
    formats::{
        code::Fence,
        document::{Need, PictureEnd, Word},
    },
};

/// Includes can repeat a large file without end.
const MAX_INCLUDED_BYTES: usize = 16 << 20;

/// One note, while its gaps are filled.
struct Filler<'a> {
    linker: &'a Linker<'a>,
    labels: &'a Labels<'a>,
    body: Body,
    included_bytes: usize,
    /// The last file that was named and is not there.
    dead_file: Option<String>,
    diagnostics: &'a mut Vec<Diagnostic>,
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
        let (from, material) = (&note.file.path, Some(id));
        let mut filler = Filler {
            linker: self,
            labels,
            body: Body::new(note),
            included_bytes: 0,
            dead_file: None,
            diagnostics,
        };
        let leads = self.library.leads_of(from);
        for (index, gap) in note.document.gaps.iter().enumerate() {
            let origin = Referrer {
                span: note.span(gap.range.clone()),
                from,
                page,
                material,
                leads: Lead::of_gap(leads, index),
            };
            filler.fill(index, &gap.need, &origin);
        }
        let mut body = filler.body;
        let cited = self.cite(id, note, &mut body.fills, diagnostics);
        let mut beside = |Located { text, span }: &Located| {
            if html::scheme(text).is_some() {
                return Some(text.clone()).filter(|url| !html::is_dangerous(url));
            }
            let origin = Referrer { span: span.clone(), from, page, material, leads: &[] };
            Some(self.resolve(text, &origin, Wanted::Page, diagnostics)?.href(page))
        };
        let slides = note.front.page.slides.as_ref().and_then(&mut beside);
        let video = note.front.page.video.as_ref().and_then(&mut beside);
        Body { references: cited.list, told_apart: cited.told_apart, slides, video, ..body }
    }
}

impl Filler<'_> {
    fn fill(&mut self, index: usize, need: &Need, origin: &Referrer<'_>) {
        let (mut fill, mut word) = (Html::default(), None);
        match need {
            Need::Page(written) if self.linker.is_hidden_solution(written, origin) => {}
            Need::Page(written) => match self.href(written, Wanted::Page, origin) {
                Some(href) => markup!(fill, r#" href="{}""#, Escaped(&href)),
                None => word = Some(mark_dead(&mut fill)),
            },
            Need::File(written) => match self.href(written, Wanted::File, origin) {
                Some(href) => markup!(fill, "{}", Escaped(&href)),
                None => {
                    markup!(fill, "{}", Escaped(&address::escape(written)));
                    self.dead_file = Some(written.clone());
                }
            },
            Need::PictureEnd(picture) if self.dead_file.as_ref() == Some(&picture.target) => {
                word = Some(mark_missing_picture(picture, &mut fill));
            }
            Need::PictureEnd(_) => {}
            Need::Size(written) => {
                if let Some((width, height)) = self.linker.picture_size(written, &self.body.note) {
                    markup!(fill, r#" width="{width}" height="{height}""#);
                }
            }
            Need::Include(fence) => word = self.include(index, fence, origin, &mut fill),
            Need::CrossReference(reference) => {
                word = self
                    .linker
                    .cross_reference(reference, origin, self.labels, &mut fill)
                    .report(self.diagnostics)
                    .flatten();
            }
            // These are filled once the whole note is known, or when its page is rendered.
            Need::Citation(_) | Need::Word(_) | Need::Bibliography(_) | Need::Exercises => {}
        }
        self.body.fills[index] = fill;
        self.body.words.extend(word.map(|word| (index, word)));
    }

    /// `None` if it is known to lead nowhere.
    fn href(&mut self, written: &str, wanted: Wanted, origin: &Referrer<'_>) -> Option<String> {
        let mut faults = Vec::new();
        let link = self.linker.resolve(written, origin, wanted, &mut faults);
        if !faults.is_empty()
            && let Some(href) = self.linker.labelled_place(written, origin, self.labels)
        {
            return Some(href);
        }
        self.diagnostics.append(&mut faults);
        let Some(link) = link else { return origin.to_file_made_later(written) };
        self.body.uses.extend(
            link.material
                .filter(|id| self.linker.archive[*id].kind == MaterialKind::Source),
        );
        Some(link.href(origin.page))
    }

    fn include(
        &mut self,
        index: usize,
        fence: &Fence,
        origin: &Referrer<'_>,
        fill: &mut Html,
    ) -> Option<WordInFill> {
        if self.included_bytes > MAX_INCLUDED_BYTES {
            return None;
        }
        if self.linker.includes_hidden_solution(origin) {
            return Some(mark_withheld(fill));
        }
        match self
            .linker
            .include(fence, self.body.note.document.gaps[index].section, origin, fill)
        {
            Ok(include) => {
                self.included_bytes += include.listing.code().len();
                self.body.uses.extend(&include.files);
                self.body.includes.push(include);
            }
            Err(fault) if fence.is_lenient => {
                self.diagnostics.push(fault.into_warning());
                return Some(mark_missing(fence.file.as_deref().unwrap_or_default(), fill));
            }
            Err(fault) => self.diagnostics.push(fault),
        }
        if self.included_bytes > MAX_INCLUDED_BYTES {
            let message = format!(
                "this note includes more than the limit of {} MiB of code",
                MAX_INCLUDED_BYTES >> 20
            );
            self.diagnostics
                .push(Diagnostic::error(Problem::PastLimit, message).at(origin.span.clone()));
        }
        None
    }
}

/// Without `href` a link is text. The style sheet shows the word after it.
fn mark_dead(fill: &mut Html) -> WordInFill {
    fill.push_markup(r#" data-dead=""#);
    let word = WordInFill::at_end_of(fill, Word::DeadLink);
    fill.push_markup("\"");
    word
}

fn mark_missing_picture(picture: &PictureEnd, fill: &mut Html) -> WordInFill {
    fill.push_markup(r#"<span class="missing">"#);
    let word = WordInFill::at_end_of(fill, Word::MissingPicture);
    let name = picture.target.rsplit('/').next().unwrap_or_default();
    markup!(fill, " {}</span>", Escaped(if picture.alt.is_empty() { name } else { &picture.alt }));
    word
}

fn mark_withheld(fill: &mut Html) -> WordInFill {
    fill.push_markup(r#"<p class="callout callout-note">"#);
    let word = WordInFill::at_end_of(fill, Word::Withheld);
    fill.push_markup("</p>");
    word
}

fn mark_missing(path: &str, fill: &mut Html) -> WordInFill {
    fill.push_markup(r#"<p class="missing">"#);
    let word = WordInFill::at_end_of(fill, Word::Missing);
    markup!(fill, " <code>{}</code></p>", Escaped(path));
    word
}
