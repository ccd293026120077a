//! Draws the pages of a PDF.

use hayro::{
    PixmapSettings, RenderCache, RenderSettings,
    hayro_interpret::InterpreterSettings,
    hayro_syntax::{Pdf, page::Page},
    vello_cpu::{Pixmap, color::palette::css::WHITE},
};
use jpeg_encoder::{ColorType, Encoder};

use crate::formats::decks::picture::{COVER_PIXELS, Drawing, PAGE_PIXELS, Picture, fitted};

/// Part of every digest. Change it with anything that changes the pictures, so that they are
/// drawn anew.
pub const STYLE: &str = "hayro 0.10, 1024 pixels, JPEG 70 or 45";

const QUALITY: u8 = 70;
/// A photograph or a crowded slide that is larger than this is saved again, at the lower quality.
const LARGE_BYTES: usize = 85_000;
const LOWER_QUALITY: u8 = 45;

pub struct Painter<'a> {
    pdf: &'a Pdf,
    cache: RenderCache<'a>,
}

impl<'a> Painter<'a> {
    pub fn new(pdf: &'a Pdf) -> Self {
        Self { pdf, cache: RenderCache::new() }
    }

    pub fn draw(&self, drawing: Drawing) -> Option<Vec<u8>> {
        match drawing {
            Drawing::Cover(index) => self.pixels(index, COVER_PIXELS)?.into_png().ok(),
            Drawing::Picture(index) => {
                let pixels = self.pixels(index, PAGE_PIXELS)?;
                let file = jpeg(&pixels, QUALITY)?;
                if file.len() > LARGE_BYTES { jpeg(&pixels, LOWER_QUALITY) } else { Some(file) }
            }
        }
    }

    fn pixels(&self, index: usize, longer_side: u16) -> Option<Pixmap> {
        let page = self.pdf.pages().get(index)?;
        let (own_width, own_height) = page.render_dimensions();
        let (width, height) = size_of(page);
        let (width, height) = fitted(width as f32, height as f32, longer_side);
        // A little more, since the library rounds the size down.
        let size = PixmapSettings {
            x_scale: (width as f32 + 0.01) / own_width,
            y_scale: (height as f32 + 0.01) / own_height,
            bg_color: WHITE,
        };
        let (interpreter, renderer) = (InterpreterSettings::default(), RenderSettings::default());
        Some(hayro::render(page, &self.cache, &interpreter, &renderer, &size))
    }
}

pub fn picture_of(page: &Page, index: usize, digest: u64) -> Picture {
    let (width, height) = size_of(page);
    Picture { source: index, digest, extension: "jpg".into(), width, height, placing: None }
}

fn size_of(page: &Page) -> (usize, usize) {
    let (width, height) = page.render_dimensions();
    fitted(width, height, PAGE_PIXELS)
}

fn jpeg(pixels: &Pixmap, quality: u8) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    Encoder::new(&mut file, quality)
        .encode(pixels.data_as_u8_slice(), pixels.width(), pixels.height(), ColorType::Rgba)
        .ok()?;
    Some(file)
}
