//! The page of a PDF or PowerPoint deck.

use super::{
    Viewer,
    links::LinkView,
    material::PlaceView,
    note::{HeadingView, RetiredView},
};
use crate::{
    archive::{
        catalog::MaterialId,
        routes::{Page, Target},
    },
    base::html::Html,
    courses::contents::DeckFile,
    formats::{
        code::{Fence, Listing},
        decks::{Block, Fault, Medium, Slide},
    },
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

    struct PictureView {
        href: String,
        width: u16,
        height: u16,
    }

    struct SlideView<'a> {
        first: usize,
        /// Differs from the first if it is shown in steps.
        last: usize,
        title: Option<&'a str>,
        /// Opens a PDF at its last step.
        href: Option<String>,
        parts: Vec<BlockGroup<'a>>,
    }

    /// Blocks of one kind that follow each other.
    struct BlockGroup<'a> {
        /// `paragraphs`, `items`, `labels`, `code`, or `listings` for code of several lines.
        kind: &'static str,
        texts: Vec<&'a str>,
        listings: Vec<Html>,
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
        let shown = file
            .deck()
            .filter(|deck| deck.has_text())
            .map_or(&[][..], |deck| &deck.slides);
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
            slides: shown.iter().map(|slide| SlideView::of(slide, pdf)).collect(),
            headings: headings(shown),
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
        let href =
            |target: Target| self.book.routes.get(target).map(|address| self.here.link_to(address));
        let picture = file.picture().zip(href(Target::FirstSlide(id)));
        DeckView {
            format: self.book.archive[id].path.extension().to_uppercase(),
            download: href(Target::File(id)),
            size: size(self.book.cleaned_size(id).unwrap_or(file.bytes)),
            unit: if file.deck().is_some_and(|deck| deck.medium == Medium::Paper) {
                "pages"
            } else {
                "slides"
            },
            length: file.deck().map(|deck| deck.length),
            picture: picture.map(|(picture, href)| PictureView {
                href,
                width: picture.width,
                height: picture.height,
            }),
        }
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
        Some(self.link(self.words.get("lesson", key), Some(self.book.routes.page_of(id)?)))
    }
}

impl<'a> SlideView<'a> {
    fn of(slide: &'a Slide, pdf: Option<&str>) -> Self {
        let (first, last) = (*slide.numbers.start(), *slide.numbers.end());
        let parts = slide
            .blocks
            .chunk_by(|block, next| kind(block) == kind(next))
            .map(|blocks| BlockGroup {
                kind: kind(&blocks[0]),
                texts: blocks.iter().map(Block::text).collect(),
                listings: blocks
                    .iter()
                    .filter(|block| kind(block) == "listings")
                    .map(listing)
                    .collect(),
            });
        let href = pdf.map(|pdf| format!("{pdf}#page={last}"));
        Self { first, last, title: slide.title.as_deref(), href, parts: parts.collect() }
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

fn kind(block: &Block) -> &'static str {
    match block {
        Block::Paragraph(_) => "paragraphs",
        Block::Item(_) => "items",
        Block::Labels(_) => "labels",
        Block::Code(code) if code.contains('\n') => "listings",
        Block::Code(_) => "code",
    }
}

fn listing(block: &Block) -> Html {
    let mut html = Html::default();
    Listing::inline(&Fence::default(), block.text()).write(&mut html, None);
    html
}

pub fn size(bytes: u64) -> String {
    if bytes < 999_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    }
}
