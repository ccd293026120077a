//! What is known of a deck, whatever its format.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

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
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Block {
    Paragraph(String),
    /// A point of a list, less its bullet.
    Item(String),
    /// Lines in a fixed-width font.
    Code(String),
    /// The cells of a table or the labels of a diagram, with ` · ` between them.
    Labels(String),
}

/// The first page, as a PNG file.
#[derive(Debug)]
pub struct SlidePicture {
    pub png: Vec<u8>,
    pub width: u16,
    pub height: u16,
}

impl SlidePicture {
    pub fn of_png(png: &[u8]) -> Option<Self> {
        let size = imagesize::blob_size(png).ok()?;
        Some(Self {
            png: png.to_vec(),
            width: size.width.try_into().ok()?,
            height: size.height.try_into().ok()?,
        })
    }
}

impl Deck {
    /// Whether a password or an access token can be read in it.
    pub fn shows_secret(&self) -> bool {
        let titles = self.titles.iter().map(String::as_str);
        let mut texts = titles.chain(self.slides.iter().flat_map(Slide::texts));
        texts.any(|text| !find_secrets(text.as_bytes()).is_empty())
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

    pub fn text(&self) -> &str {
        let (Self::Paragraph(text) | Self::Item(text) | Self::Code(text) | Self::Labels(text)) =
            self;
        text
    }
}
