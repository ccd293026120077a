//! The reader of PDF. `glyphs` gathers what a page draws into lines, and `layout` makes a title and
//! blocks of those.

mod catalog;
mod columns;
mod fractions;
mod glyphs;
mod hyphens;
mod layout;
mod lines;

use std::{
    fs::File,
    hash::{BuildHasher, Hash, Hasher},
    io::{BufReader, Read},
};

use glyphs::DrawingBudget;
use hayro::{
    PixmapSettings, RenderCache, RenderSettings,
    hayro_interpret::{InterpreterCache, InterpreterSettings},
    hayro_syntax::{LoadPdfError, Pdf, object::Stream, page::Page},
    vello_cpu::color::palette::css::WHITE,
};

use super::{
    deck::{Deck, Medium},
    fault::{Fault, Limit, MAX_PAGES, MAX_PDF_BYTES},
    slides::{RawDeck, RawSlide},
};

/// The length of the picture's longer side.
const PICTURE_PIXELS: f32 = 640.0;

pub fn read(file: BufReader<File>) -> Result<Deck, Fault> {
    let pdf = open(file)?;
    let (width, height) = pdf.pages().first().ok_or(Fault::Damaged)?.render_dimensions();
    let medium = if height > width { Medium::Paper } else { Medium::Slides };
    let steps = catalog::steps(&pdf);
    let cache = InterpreterCache::new();
    let mut budget = DrawingBudget::default();
    let mut fingerprint = foldhash::quality::FixedState::default().build_hasher();
    let mut pages = Vec::new();
    for (index, page) in pdf.pages().iter().enumerate() {
        let lines = glyphs::lines(page, &cache, &mut budget)?;
        lines.iter().for_each(|line| line.text.hash(&mut fingerprint));
        hash_drawing(page, &mut fingerprint);
        let (title, blocks) =
            layout::arrange(lines, page.render_dimensions().1.into(), medium, index == 0);
        pages.push(RawSlide { number: index + 1, title, blocks, is_step: steps[index] });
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

/// Draws the first page as a PNG file.
pub fn draw_first_page(file: BufReader<File>) -> Option<Vec<u8>> {
    let pdf = open(file).ok()?;
    let page = pdf.pages().first()?;
    let (width, height) = page.render_dimensions();
    // Half a pixel more, since the library rounds the size down.
    let scale = (PICTURE_PIXELS + 0.5) / width.max(height);
    if width.min(height) * scale < 1.0 {
        return None;
    }
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings::default(),
        &size,
    );
    pixmap.into_png().ok()
}

fn open(mut file: BufReader<File>) -> Result<Pdf, Fault> {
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
