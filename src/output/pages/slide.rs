//! One slide on its deck's page: its pictures and its text.

use super::{Viewer, deck::PictureView, links::LinkView};
use crate::{
    archive::{catalog::MaterialId, routes::Target},
    base::html::Html,
    formats::{
        code::{Fence, Listing},
        decks::{Block, BlockKind, Picture, Slide},
    },
};

/// PowerPoint has no more levels of lists than this.
const MAX_LEVELS: usize = 9;

views! {
    pub struct SlideView<'a> {
        first: usize,
        /// Differs from the first if it is shown in steps.
        last: usize,
        title: Option<&'a str>,
        /// Opens a PDF at its last step.
        href: Option<String>,
        /// All of a PDF's page.
        pub picture: Option<PictureView>,
        /// The pictures that stand on a PowerPoint slide.
        figures: Vec<FigureView<'a>>,
        /// Whether it has something that only the download shows.
        is_partial: bool,
        parts: Vec<BlockGroup<'a>>,
    }

    struct FigureView<'a> {
        picture: PictureView,
        description: &'a str,
        /// In percent of the slide's width.
        width: f64,
        /// The shares that are cut off at the left, top, right and bottom. Empty if none is.
        crop: Vec<f64>,
    }

    /// Blocks of one kind that follow each other.
    struct BlockGroup<'a> {
        /// `paragraphs`, `items`, `labels`, `code`, or `listings` for code of several lines.
        kind: &'static str,
        texts: Vec<&'a str>,
        /// The same with their links, and with items below the item that they belong to.
        lines: Vec<Line<'a>>,
        listings: Vec<Html>,
    }

    struct Line<'a> {
        pieces: Vec<LinkView<'a>>,
        items: Vec<Line<'a>>,
    }
}

impl<'a> Viewer<'a> {
    /// `pdf` is the link to the deck's file, if that can be opened at a page.
    pub fn slide(self, deck: MaterialId, slide: &'a Slide, pdf: Option<&str>) -> SlideView<'a> {
        let (first, last) = (*slide.numbers.start(), *slide.numbers.end());
        let figures = Vec::from_iter(slide.pictures.iter().filter_map(|it| self.figure(deck, it)));
        let placed = slide.pictures.iter().filter(|picture| picture.placing.is_some());
        let groups = slide.blocks.chunk_by(|block, next| kind(block) == kind(next));
        SlideView {
            first,
            last,
            title: slide.title.as_deref(),
            href: pdf.map(|pdf| format!("{pdf}#page={last}")),
            picture: slide.page().and_then(|page| self.slide_picture(deck, page)),
            is_partial: slide.is_partial || figures.len() < placed.count(),
            figures,
            parts: groups.map(BlockGroup::of).collect(),
        }
    }

    fn slide_picture(self, deck: MaterialId, picture: &Picture) -> Option<PictureView> {
        let href = self.href_to(Target::Slide(deck, picture.source))?;
        Some(PictureView { href, width: picture.width, height: picture.height })
    }

    fn figure(self, deck: MaterialId, picture: &'a Picture) -> Option<FigureView<'a>> {
        let placing = picture.placing.as_ref()?;
        Some(FigureView {
            picture: self.slide_picture(deck, picture)?,
            description: &placing.description,
            width: (placing.width * 100.0).ceil(),
            crop: if placing.crop == [0.0; 4] { Vec::new() } else { placing.crop.to_vec() },
        })
    }
}

impl SlideView<'_> {
    pub fn is_blank(&self) -> bool {
        let has_text = self.title.is_some() || !self.parts.is_empty();
        !has_text && self.picture.is_none() && self.figures.is_empty()
    }
}

impl<'a> BlockGroup<'a> {
    fn of(blocks: &'a [Block]) -> Self {
        let kind = kind(&blocks[0]);
        Self {
            kind,
            texts: blocks.iter().map(Block::text).collect(),
            lines: nested(blocks, if kind == "items" { MAX_LEVELS } else { 1 }),
            listings: blocks.iter().filter(|_| kind == "listings").map(listing).collect(),
        }
    }
}

/// Each block takes the deeper ones that follow it as its items.
fn nested(mut blocks: &[Block], levels: usize) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some((block, rest)) = blocks.split_first() {
        let deeper = rest.iter().take_while(|next| levels > 1 && next.depth > block.depth);
        let (items, rest) = rest.split_at(deeper.count());
        lines.push(Line { pieces: pieces(block), items: nested(items, levels - 1) });
        blocks = rest;
    }
    lines
}

fn pieces(Block { text, links, .. }: &Block) -> Vec<LinkView<'_>> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (range, address) in links {
        pieces.push(LinkView { title: text[done..range.start].into(), href: None });
        pieces.push(LinkView { title: text[range.clone()].into(), href: Some(address.clone()) });
        done = range.end;
    }
    pieces.push(LinkView { title: text[done..].into(), href: None });
    pieces
}

fn kind(block: &Block) -> &'static str {
    match block.kind {
        BlockKind::Paragraph => "paragraphs",
        BlockKind::Item => "items",
        BlockKind::Labels => "labels",
        BlockKind::Code if block.text.contains('\n') => "listings",
        BlockKind::Code => "code",
    }
}

fn listing(block: &Block) -> Html {
    let mut html = Html::default();
    Listing::inline(&Fence::default(), block.text()).write(&mut html, None);
    html
}
