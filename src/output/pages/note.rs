//! A note's text, with what its front matter and the rest of the site say about it.

use std::collections::BTreeMap;

use tera::Value;

use super::{Viewer, credit::LicenseView, dates::When, links::LinkView};
use crate::{
    archive::{
        catalog::MaterialId,
        linking::Body,
        routes::{Page, Target},
    },
    base::{address, html::Html},
    courses::notes::Note,
    files::settings::list_of,
    formats::code::{ApiName, Retired},
};

views! {
    pub struct NoteView<'a> {
        pub html: Html,
        summary: Option<&'a str>,
        /// The two outermost levels of its headings.
        headings: Vec<HeadingView<'a>>,
        references: Vec<Reference<'a>>,
        /// Only those that its own front matter names.
        authors: Vec<LinkView<'a>>,
        date: Option<When>,
        topics: Vec<LinkView<'a>>,
        duration: Option<&'a str>,
        objectives: Vec<&'a str>,
        questions: Vec<&'a str>,
        keypoints: Vec<&'a str>,
        slides: Option<&'a str>,
        video: Option<&'a str>,
        license: Option<String>,
        licenses: Vec<LicenseView>,
        edit: Option<String>,
        /// A notebook's own file.
        download: Option<String>,
        /// The same note in its other form.
        twin: Option<LinkView<'a>>,
        /// The same lesson as PDF and PowerPoint files.
        decks: Vec<LinkView<'a>>,
        transcripts: Vec<LinkView<'a>>,
        /// Whether it is a deck itself, which can be presented.
        is_deck: bool,
        retired: Vec<RetiredView>,
        api: Vec<LinkView<'a>>,
        extra: Value,
    }

    pub struct HeadingView<'a> {
        pub text: &'a str,
        pub href: String,
        pub is_nested: bool,
    }

    struct Reference<'a> {
        /// The anchor that citations lead to is `ref-` and this.
        slug: &'a str,
        label: Option<&'a str>,
        html: &'a Html,
        /// The record's page.
        href: String,
    }

    pub struct RetiredView {
        name: &'static str,
        replacement: String,
        note: String,
        href: &'static str,
    }
}

impl<'a> Viewer<'a> {
    pub fn note(self, id: MaterialId) -> Option<NoteView<'a>> {
        let (archive, licenses) = (&self.book.archive, self.book.licenses_of(id));
        let body = self.book.linked.body(id)?;
        let front = &body.note.front;
        Some(NoteView {
            html: body.html(|key| self.words.get("callout", key)),
            summary: front.page.summary.as_deref(),
            headings: headings(&body.note),
            references: self.references(body),
            authors: self.person_links(&front.page.authors),
            date: front.page.date.map(|date| self.when(date, None)),
            topics: self.topic_links(&front.page.topics),
            duration: front.page.duration.as_deref(),
            objectives: front.page.objectives.iter().map(String::as_str).collect(),
            questions: texts(&front.page.extra, "questions"),
            keypoints: texts(&front.page.extra, "keypoints"),
            slides: body.slides.as_deref(),
            video: body.video.as_deref(),
            license: self.license(&licenses),
            licenses: self.licenses(&licenses),
            edit: self.edit_link(id, &body.note.file.path),
            download: self.href_to(Target::Notebook(id)),
            transcripts: self.transcript_links(id),
            twin: archive.pairs.twin(id).and_then(|twin| self.form_link(twin)),
            decks: archive
                .pairs
                .decks_of(id)
                .iter()
                .filter_map(|deck| self.form_link(*deck))
                .collect(),
            is_deck: body.note.document.is_deck,
            retired: body
                .retired()
                .into_iter()
                .map(|feature| self.retired(feature))
                .collect(),
            api: self.api_links(body.api_names()),
            extra: Value::try_from_serializable(&front.page.extra)
                .unwrap_or_else(|_| Value::none()),
        })
    }

    /// Whether this is published only because drafts were asked for.
    pub fn is_draft(self, id: MaterialId) -> bool {
        self.book
            .contents
            .selection
            .rules
            .is_marked_as_draft(self.book.archive[id].source())
    }

    pub fn api_links(self, names: impl IntoIterator<Item = &'a ApiName>) -> Vec<LinkView<'a>> {
        names
            .into_iter()
            .map(|api| self.link(&api.name, self.book.routes.api_page(api)))
            .collect()
    }

    pub fn retired(self, &Retired { name, key, url, .. }: &Retired) -> RetiredView {
        let word = |key: &str| self.words.get("retired", key).to_owned();
        RetiredView { name, replacement: word(key), note: word(&format!("{key}_when")), href: url }
    }

    fn references(self, body: &'a Body) -> Vec<Reference<'a>> {
        let reference = |(record, label): &'a (_, Option<String>)| Reference {
            slug: &self.book.archive.records[*record].slug,
            label: label.as_deref(),
            html: body.reference(*record, &self.book.references),
            href: self.href(Page::Record(*record)),
        };
        body.references.iter().map(reference).collect()
    }
}

fn headings(note: &Note) -> Vec<HeadingView<'_>> {
    let all = &note.document.headings;
    let top = all.iter().map(|heading| heading.level).min().unwrap_or_default();
    let shown = all
        .iter()
        .filter(|heading| heading.level <= top + 1 && !heading.id.is_empty());
    let views = shown.map(|heading| HeadingView {
        text: &heading.text,
        href: format!("#{}", address::escape(&heading.id)),
        is_nested: heading.level > top,
    });
    // Slides repeat their heading when they go on.
    let mut views: Vec<HeadingView> = views.collect();
    views.dedup_by_key(|heading| (heading.text, heading.is_nested));
    views
}

/// A key of another tool that holds a text, or a list of them.
fn texts<'a>(extra: &'a BTreeMap<String, serde_json::Value>, key: &str) -> Vec<&'a str> {
    extra
        .get(key)
        .into_iter()
        .flat_map(list_of)
        .filter_map(serde_json::Value::as_str)
        .collect()
}
