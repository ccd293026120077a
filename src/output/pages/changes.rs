//! What has changed in the text of a lesson since the edition before.
//!
//! It compares what the two pages show. Their sources may hold private comments and solutions.

use std::borrow::Cow;

use similar::{Algorithm, DiffOp, DiffTag};

use super::{View, Viewer, links::LinkView};
use crate::{
    archive::catalog::{Material, MaterialId},
    base::html::{Escaped, Html, markup},
};

/// How many unchanged words, or lines of code, stay in view on each side of a change.
const CONTEXT: [usize; 2] = [12, 2];

/// A histogram diff is quicker on rewritten text, and breaks it into fewer changes. But its worst
/// case is quadratic.
const MAX_HISTOGRAM_PIECES: usize = 5000;

views! {
    struct ChangesPage<'a> {
        breadcrumbs: Vec<LinkView<'a>>,
        /// Both are titled with their editions.
        old: Option<LinkView<'a>>,
        new: Option<LinkView<'a>>,
        sections: Vec<ChangedSection<'a>>,
    }

    struct ChangedSection<'a> {
        title: &'a str,
        prose: Html,
        code: Html,
    }
}

/// The text under one heading, or on one slide.
#[derive(Default, PartialEq)]
struct SectionText<'a> {
    title: &'a str,
    prose: Cow<'a, str>,
    code: &'a str,
}

impl<'a> Viewer<'a> {
    pub fn changes(self, id: MaterialId) -> View {
        let archive = &self.book.archive;
        let old = archive.editions.changed_from(id).unwrap_or(id);
        let mut breadcrumbs = self.breadcrumbs(id);
        breadcrumbs.extend(self.material_link(id));
        let page = ChangesPage {
            breadcrumbs,
            old: self.version_link(old),
            new: self.version_link(id),
            sections: compare(&sections(&archive[old]), &sections(&archive[id])),
        };
        let title = self
            .words
            .get("edition", "changes_in")
            .replace("{title}", archive.title_of(id));
        View::new("changes.html", &title, page).below("courses")
    }
}

fn sections(material: &Material) -> Vec<SectionText<'_>> {
    let mut all = Vec::new();
    if let Some(document) = material.note.as_ref().map(|note| &note.document) {
        all.extend(document.sections.iter().map(|section| SectionText {
            title: section.heading.map_or("", |index| &document.headings[index].text),
            prose: Cow::Borrowed(&section.prose),
            code: &section.code,
        }));
    } else if let Some(deck) = material.deck.as_ref().and_then(|file| file.deck()) {
        all.extend(deck.slides.iter().map(|slide| SectionText {
            title: slide.title.as_deref().unwrap_or_default(),
            prose: slide.blocks.iter().flat_map(|block| [block.text(), " "]).collect(),
            code: "",
        }));
    } else if let Some(code) = material.text() {
        all.push(SectionText { code, ..SectionText::default() });
    }
    all
}

/// Sections are paired by their titles, and those between such pairs by their order.
fn compare<'a>(old: &[SectionText<'a>], new: &[SectionText<'a>]) -> Vec<ChangedSection<'a>> {
    let [old_titles, new_titles] =
        [old, new].map(|all| Vec::from_iter(all.iter().map(|it| it.title)));
    let (none, mut changed) = (SectionText::default(), Vec::new());
    for step in diff(&old_titles, &new_titles) {
        let (old, new) = (&old[step.old_range()], &new[step.new_range()]);
        for index in 0..old.len().max(new.len()) {
            let [old, new] = [old, new].map(|all| all.get(index).unwrap_or(&none));
            if old == new {
                continue;
            }
            let words = [old, new].map(|it| Vec::from_iter(it.prose.split_whitespace()));
            let lines = [old, new].map(|it| Vec::from_iter(it.code.lines()));
            let (prose, code) = (marked(words, " ", CONTEXT[0]), marked(lines, "\n", CONTEXT[1]));
            if old.title != new.title || !prose.is_empty() || !code.is_empty() {
                let title = if new.title.is_empty() { old.title } else { new.title };
                changed.push(ChangedSection { title, prose, code });
            }
        }
    }
    changed
}

fn diff(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let is_short = old.len().max(new.len()) <= MAX_HISTOGRAM_PIECES;
    let algorithm = if is_short { Algorithm::Histogram } else { Algorithm::Myers };
    similar::capture_diff_slices(algorithm, old, new)
}

/// The changes in `<del>` and `<ins>`, with `context` pieces around each. Empty if there are none.
fn marked([old, new]: [Vec<&str>; 2], gap: &str, context: usize) -> Html {
    let mut html = Html::default();
    let groups = similar::group_diff_ops(diff(&old, &new), context);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 || group[0].new_range().start > 0 {
            markup!(html, "…{gap}");
        }
        for step in group {
            let (old, new) = (old[step.old_range()].join(gap), new[step.new_range()].join(gap));
            let parts = match step.tag() {
                DiffTag::Equal => vec![("span", new)],
                _ => vec![("del", old), ("ins", new)],
            };
            for (tag, text) in parts.iter().filter(|(_, text)| !text.is_empty()) {
                markup!(html, "<{tag}>{}</{tag}>{gap}", Escaped(text));
            }
        }
    }
    let last = groups.iter().flatten().next_back();
    if last.is_some_and(|step| step.new_range().end < new.len()) {
        html.push_text("…");
    }
    html
}
