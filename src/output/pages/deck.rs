//! The page of a PDF or PowerPoint deck.

use super::{
    Viewer,
    links::LinkView,
    material::PlaceView,
    note::{HeadingView, RetiredView},
    slide::SlideView,
};
use crate::{
    archive::{
        catalog::MaterialId,
        routes::{Page, Target},
    },
    courses::contents::DeckFile,
    formats::decks::{Fault, Medium, Slide},
};

views! {
    pub struct DeckPage<'a> {
        place: PlaceView<'a>,
        deck: DeckView,
        /// The same lesson in its other formats: as a note, a notebook or another deck.
        forms: Vec<LinkView<'a>>,
        records: Vec<LinkView<'a>>,
        /// The key of the words that say why it has no text.
        no_text: Option<&'static str>,
        /// Whether every slide has a picture of all of it.
        is_drawn: bool,
        transcripts: Vec<LinkView<'a>>,
        slides: Vec<SlideView<'a>>,
        headings: Vec<HeadingView<'a>>,
        retired: Vec<RetiredView>,
        api: Vec<LinkView<'a>>,
    }

    /// What lists show of a deck too.
    pub struct DeckView {
        /// `PDF` or `PPTX`.
        format: String,
        download: Option<String>,
        size: String,
        /// `slides`, or `pages` for a handout.
        unit: &'static str,
        /// `None` if it cannot be read.
        length: Option<usize>,
        picture: Option<PictureView>,
    }

    pub struct PictureView {
        pub href: String,
        pub width: usize,
        pub height: usize,
    }
}

impl<'a> Viewer<'a> {
    pub(super) fn deck_page(
        self,
        id: MaterialId,
        file: &'a DeckFile,
        place: PlaceView<'a>,
    ) -> DeckPage<'a> {
        let (archive, content, deck) = (&self.book.archive, file.content(), self.deck(id, file));
        let pdf = deck.download.as_deref().filter(|_| deck.format == "PDF");
        let all = file.deck().map_or(&[][..], |deck| &deck.slides);
        let mut slides: Vec<_> = all.iter().map(|slide| self.slide(id, slide, pdf)).collect();
        if slides.iter().all(SlideView::is_blank) {
            slides.clear();
        }
        let lesson = archive.pairs.lesson_of(id).unwrap_or(id);
        let forms = std::iter::once(lesson).chain(archive.pairs.decks_of(lesson).iter().copied());
        DeckPage {
            place,
            forms: forms
                .filter(|form| *form != id)
                .filter_map(|form| self.form_link(form))
                .collect(),
            records: file
                .records
                .iter()
                .map(|id| self.link(archive[*id].title.plain(), Some(Page::Record(*id))))
                .collect(),
            no_text: match &*file.content {
                Ok(content) if content.deck.has_text() => None,
                Ok(_) => Some("scanned"),
                Err(Fault::Encrypted) => Some("encrypted"),
                Err(Fault::Past(_)) => Some("oversized"),
                Err(_) => Some("damaged"),
            },
            is_drawn: !slides.is_empty() && slides.iter().all(|slide| slide.picture.is_some()),
            transcripts: self.transcript_links(lesson),
            slides,
            headings: headings(all),
            retired: content
                .iter()
                .flat_map(|content| &content.retired)
                .map(|feature| self.retired(feature))
                .collect(),
            api: self.api_links(content.into_iter().flat_map(|content| content.api.keys())),
            deck,
        }
    }

    pub fn deck(self, id: MaterialId, file: &DeckFile) -> DeckView {
        DeckView {
            format: self.book.archive[id].path.extension().to_uppercase(),
            download: self.href_to(Target::File(id)),
            size: size(self.book.cleaned_size(id).unwrap_or(file.bytes)),
            unit: if file.deck().is_some_and(|deck| deck.medium == Medium::Paper) {
                "pages"
            } else {
                "slides"
            },
            length: file.deck().map(|deck| deck.length),
            picture: self.first_slide(id),
        }
    }

    pub fn first_slide(self, deck: MaterialId) -> Option<PictureView> {
        let (width, height) = self.book.archive[deck].read_deck()?.cover()?.cover_size();
        Some(PictureView { href: self.href_to(Target::FirstSlide(deck))?, width, height })
    }

    /// A link to one form of a lesson, which says what form that is.
    pub fn form_link(self, id: MaterialId) -> Option<LinkView<'a>> {
        let material = &self.book.archive[id];
        let key = match &material.deck {
            Some(_) if material.path.has_extension(&["pdf"]) => "as_pdf",
            Some(_) => "as_pptx",
            None if material.path.is_notebook() => "as_notebook",
            None => "as_text",
        };
        // The page of a PowerPoint file may be that of its PDF.
        let href = match self.book.routes.page_of(id)? {
            Page::Material(other) if other != id => self.href_to(Target::File(id))?,
            page => self.href(page),
        };
        Some(LinkView { title: self.words.get("lesson", key).into(), href: Some(href) })
    }
}

/// The slides that have a title, and of those that go on under one title only the first.
fn headings(slides: &[Slide]) -> Vec<HeadingView<'_>> {
    let mut headings = Vec::new();
    for slide in slides
        .chunk_by(|slide, next| slide.title == next.title)
        .map(|alike| &alike[0])
    {
        if let Some(text) = &slide.title {
            headings.push(HeadingView {
                text,
                href: format!("#{}", slide.anchor()),
                is_nested: false,
            });
        }
    }
    headings
}

pub fn size(bytes: u64) -> String {
    if bytes < 999_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    }
}
