//! What is known of a deck, whatever its format.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::picture::Picture;
use crate::base::file::find_secrets;

#[derive(Debug, Serialize, Deserialize)]
pub struct Deck {
    /// What it calls itself, the likeliest first.
    pub titles: Vec<String>,
    pub medium: Medium,
    /// Whether its first page has a size that no slide or sheet of paper has, as a figure does.
    pub is_cropped: bool,
    /// Its pages or shown slides, with every step counted.
    pub length: usize,
    pub slides: Vec<Slide>,
    /// Equal for two files that show the same, whenever each was saved.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Slides,
    /// Upright sheets of paper: a handout or a paper.
    Paper,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Slide {
    /// Counted from 1. A frame that is shown in steps has several.
    pub numbers: RangeInclusive<usize>,
    pub title: Option<String>,
    pub blocks: Vec<Block>,
    /// A PDF's page at its last step, or the pictures on a PowerPoint slide.
    pub pictures: Vec<Picture>,
    /// Whether it has a chart, a drawing or a film that only PowerPoint can show.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    pub text: String,
    /// For an item, how many lists lie around its own.
    pub depth: usize,
    /// Parts of the text, in order, each with the address that it leads to.
    pub links: Vec<(Range<usize>, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlockKind {
    Paragraph,
    /// A point of a list, less its bullet.
    Item,
    /// Lines in a fixed-width font.
    Code,
    /// The cells of a table or the labels of a diagram, with ` · ` between them.
    Labels,
}

impl Deck {
    /// Whether a password or an access token can be read in it.
    pub fn shows_secret(&self) -> bool {
        let titles = self.titles.iter().map(String::as_str);
        let blocks = self.slides.iter().flat_map(|slide| &slide.blocks);
        let addresses = blocks
            .flat_map(|block| &block.links)
            .map(|(_, address)| address.as_str());
        let placings = self.pictures().filter_map(|picture| picture.placing.as_ref());
        let mut texts = titles
            .chain(self.slides.iter().flat_map(Slide::texts))
            .chain(addresses)
            .chain(placings.map(|placing| placing.description.as_str()));
        texts.any(|text| !find_secrets(text.as_bytes()).is_empty())
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.slides.iter().flat_map(|slide| &slide.pictures)
    }

    /// The picture of the whole first slide, which only a PDF has.
    pub fn cover(&self) -> Option<&Picture> {
        self.slides.first()?.page()
    }

    pub fn has_text(&self) -> bool {
        self.slides.iter().any(|slide| slide.texts().next().is_some())
    }
}

impl Slide {
    /// Its id on its deck's page.
    pub fn anchor(&self) -> String {
        format!("slide-{}", self.numbers.start())
    }

    /// The picture of all of it.
    pub fn page(&self) -> Option<&Picture> {
        self.pictures.first().filter(|picture| picture.placing.is_none())
    }

    /// The title, then each block.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.title
            .as_deref()
            .into_iter()
            .chain(self.blocks.iter().map(Block::text))
    }
}

impl Block {
    pub const LABEL_SEPARATOR: &str = " · ";

    pub fn new(kind: BlockKind, text: String) -> Self {
        Self { kind, text, depth: 0, links: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
