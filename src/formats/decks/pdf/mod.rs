//! The reader of PDF. `glyphs` gathers what a page draws into lines, and `layout` makes a title and
//! blocks of those.

mod catalog;
mod columns;
mod digest;
mod fractions;
mod glyphs;
mod hyphens;
mod layout;
mod lines;
mod raster;

use std::{
    fs::File,
    hash::{BuildHasher, Hash, Hasher},
    io::{BufReader, Read},
};

use digest::Digester;
use foldhash::HashSet;
use glyphs::DrawingBudget;
use hayro::{
    hayro_interpret::InterpreterCache,
    hayro_syntax::{LoadPdfError, Pdf, object::Stream, page::Page},
};
pub use raster::Painter;

use super::{
    deck::{Deck, Medium},
    fault::{Fault, Limit, MAX_PAGES, MAX_PDF_BYTES},
    slides::{RawDeck, RawSlide},
};

pub fn read(file: BufReader<File>) -> Result<Deck, Fault> {
    let pdf = open(file)?;
    let (width, height) = pdf.pages().first().ok_or(Fault::Damaged)?.render_dimensions();
    let medium = if height > width { Medium::Paper } else { Medium::Slides };
    let steps = catalog::steps(&pdf);
    let cache = InterpreterCache::new();
    let mut budget = DrawingBudget::default();
    let mut fingerprint = foldhash::quality::FixedState::default().build_hasher();
    let (mut digester, mut shapes_before) = (Digester::new(&pdf), HashSet::default());
    let mut pages = Vec::new();
    for (index, page) in pdf.pages().iter().enumerate() {
        let lines = glyphs::lines(page, &cache, &mut budget)?;
        lines.iter().for_each(|line| line.text.hash(&mut fingerprint));
        hash_drawing(page, &mut fingerprint);
        let (title, blocks) =
            layout::arrange(lines, page.render_dimensions().1.into(), medium, index == 0);
        let digest = digester.of_page(page);
        pages.push(RawSlide {
            number: index + 1,
            title,
            blocks,
            pictures: vec![raster::picture_of(page, index, digest.whole)],
            is_partial: false,
            is_step: steps[index],
            erases: !shapes_before.is_subset(&digest.shapes),
        });
        shapes_before = digest.shapes;
    }
    hyphens::resolve(&mut pages);
    // The library salvages the page tree of a file that was cut short, even if none of the pages is
    // left.
    let is_complete = || {
        pdf.data()
            .as_ref()
            .windows(5)
            .rev()
            .take(2048)
            .any(|bytes| bytes == b"%%EOF")
    };
    if pages
        .iter()
        .all(|page| page.title.is_none() && page.blocks.is_empty())
        && !is_complete()
    {
        return Err(Fault::Damaged);
    }
    RawDeck {
        stated_title: catalog::title(&pdf),
        medium,
        is_cropped: !is_standard_size(width, height),
        pages,
        fingerprint: fingerprint.finish(),
    }
    .into_deck()
}

pub fn open(mut file: BufReader<File>) -> Result<Pdf, Fault> {
    if file.get_ref().metadata()?.len() > MAX_PDF_BYTES {
        return Err(Fault::Past(Limit::Bytes));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    match Pdf::new(bytes) {
        Ok(pdf) if pdf.pages().len() > MAX_PAGES => Err(Fault::Past(Limit::Pages)),
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(_)) => Err(Fault::Encrypted),
        Err(LoadPdfError::Invalid) => Err(Fault::Damaged),
    }
}

/// Whether a page has the shape of a screen or of paper, and is no smaller than programs make
/// those.
fn is_standard_size(width: f32, height: f32) -> bool {
    const SHAPES: [f32; 5] =
        [4.0 / 3.0, 16.0 / 9.0, 16.0 / 10.0, std::f32::consts::SQRT_2, 11.0 / 8.5];
    const BEAMER_WIDTHS: [f32; 2] = [363.0, 454.0];
    let (long, short) = (width.max(height), width.min(height));
    SHAPES.iter().any(|shape| (long / short - shape).abs() < 0.01)
        && (long > 590.0 || BEAMER_WIDTHS.contains(&long.round()))
}

/// A page's instructions, and the length of each picture that it may show.
fn hash_drawing(page: &Page, hasher: &mut impl Hasher) {
    page.page_stream().hash(hasher);
    let objects = &page.resources().x_objects;
    let streams = objects.keys().filter_map(|name| objects.get::<Stream>(name));
    streams
        .map(|stream| stream.dict().get::<u32>("Length").map_or(0, u64::from))
        .sum::<u64>()
        .hash(hasher);
}
