//! From pages as they stand in a file to slides as they are read: without running footers, and with
//! steps folded.

use foldhash::{HashMap, HashSet};

use super::{
    deck::{Block, BlockKind, Deck, Medium, Slide},
    fault::{Fault, Limit, MAX_DRAWN_PAGES, MAX_DRAWN_SLIDES, MAX_TEXT_BYTES},
    picture::Picture,
    titles,
};
use crate::base::file::find_secrets;

/// Running heads and feet stand within this share of the page's height from its edge.
const MARGIN: f64 = 0.13;

/// What the reader of a format gives.
pub struct RawDeck {
    /// The title in the file's properties.
    pub stated_title: Option<String>,
    pub medium: Medium,
    pub is_cropped: bool,
    pub pages: Vec<RawSlide>,
    pub fingerprint: u64,
}

#[derive(Default)]
pub struct RawSlide {
    pub number: usize,
    pub title: Option<String>,
    pub blocks: Vec<PlacedBlock>,
    pub pictures: Vec<Picture>,
    pub is_partial: bool,
    /// Whether the file says that this is a further step of the page before.
    pub is_step: bool,
    /// Whether it lacks a picture or a shape of the page before.
    pub erases: bool,
}

pub struct PlacedBlock {
    pub block: Block,
    /// From 0 at the top of the page to 1 at its bottom.
    pub height: f64,
}

impl RawDeck {
    pub fn into_deck(mut self) -> Result<Deck, Fault> {
        drop_running_text(&mut self.pages);
        let length = self.pages.len();
        let mut slides = fold_steps(self.pages);
        if slides.iter().flat_map(Slide::texts).map(str::len).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(Fault::Past(Limit::Text));
        }
        for slide in &mut slides {
            slide.blocks = gather_labels(&slide.blocks);
        }
        let most = if self.medium == Medium::Paper { MAX_DRAWN_PAGES } else { MAX_DRAWN_SLIDES };
        if slides.len() > most {
            slides[1..].iter_mut().for_each(|slide| slide.pictures.clear());
        }
        let titles = titles::candidates(self.stated_title, &slides);
        let Self { medium, is_cropped, fingerprint, .. } = self;
        Ok(Deck { titles, medium, is_cropped, length, slides, fingerprint })
    }
}

impl PlacedBlock {
    /// For text in a margin, what stays the same from page to page: its edge, and all but its
    /// whole numbers.
    fn running_form(&self) -> Option<(bool, String)> {
        let text = self.block.text();
        let is_in_margin = !(MARGIN..=1.0 - MARGIN).contains(&self.height);
        // No page has the number 12.5, and a secret must stay for the deck to be kept back.
        let is_kept = || !find_secrets(text.as_bytes()).is_empty();
        let is_fraction = |word: &&str| word.contains('.') && word.parse::<f64>().is_ok();
        let form = || {
            let letters = text.chars().filter(|c| c.is_alphabetic());
            letters
                .chain(text.split_whitespace().filter(is_fraction).flat_map(str::chars))
                .collect()
        };
        (is_in_margin && !is_kept()).then(|| (self.height < MARGIN, form()))
    }
}

/// Drops what stands in the same margin of a third of the frames.
fn drop_running_text(pages: &mut [RawSlide]) {
    let mut frames = 0usize;
    let mut counts: HashMap<_, usize> = HashMap::default();
    // The steps of one frame repeat its own text, so they count once.
    for steps in pages.chunk_by(|page, next| page.title.is_some() && page.title == next.title) {
        frames += 1;
        let forms: HashSet<_> = steps
            .iter()
            .flat_map(|page| &page.blocks)
            .filter_map(PlacedBlock::running_form)
            .collect();
        for form in forms {
            *counts.entry(form).or_default() += 1;
        }
    }
    let enough = frames.div_ceil(3).max(3).min(frames).max(2);
    for page in pages {
        page.blocks
            .retain(|placed| placed.running_form().is_none_or(|form| counts[&form] < enough));
    }
}

fn fold_steps(pages: Vec<RawSlide>) -> Vec<Slide> {
    let mut slides: Vec<Slide> = Vec::new();
    for RawSlide { number, title, blocks, pictures, is_partial, is_step, erases } in pages {
        let blocks: Vec<Block> = blocks.into_iter().map(|placed| placed.block).collect();
        let frame = slides
            .last_mut()
            .filter(|last| last.title == title && last.numbers.end() + 1 == number);
        match frame {
            Some(frame) if (is_step || !erases) && repeats(frame, &blocks) => {
                let numbers = *frame.numbers.start()..=number;
                *frame = Slide { numbers, title, blocks, pictures, is_partial };
            }
            Some(frame) if is_step => {
                frame.numbers = *frame.numbers.start()..=number;
                let known: HashSet<&Block> = frame.blocks.iter().collect();
                let fresh: Vec<Block> =
                    blocks.into_iter().filter(|block| !known.contains(block)).collect();
                frame.blocks.extend(fresh);
                frame.pictures = pictures;
            }
            _ => {
                slides.push(Slide { numbers: number..=number, title, blocks, pictures, is_partial })
            }
        }
    }
    slides
}

/// Whether `earlier` has text, and `later` has all its words in their order.
fn repeats(earlier: &Slide, later: &[Block]) -> bool {
    fn words(blocks: &[Block]) -> impl Iterator<Item = &str> {
        blocks.iter().flat_map(|block| block.text().split_whitespace())
    }
    let mut rest = words(later);
    earlier.texts().next().is_some()
        && words(&earlier.blocks).all(|word| rest.any(|other| other == word))
}

/// A chart has dozens of labels, which would each take a line.
fn gather_labels(blocks: &[Block]) -> Vec<Block> {
    let is_label = |block: &Block| {
        block.kind == BlockKind::Paragraph
            && block.links.is_empty()
            && block.text.chars().count() <= 20
    };
    let mut gathered = Vec::new();
    for run in blocks.chunk_by(|block, next| is_label(block) && is_label(next)) {
        if run.len() < 4 {
            gathered.extend_from_slice(run);
        } else {
            let labels = Vec::from_iter(run.iter().map(Block::text));
            gathered.push(Block::new(BlockKind::Labels, labels.join(Block::LABEL_SEPARATOR)));
        }
    }
    gathered
}
