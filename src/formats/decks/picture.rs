//! The pictures of a deck, as they are known before any is drawn.

use serde::{Deserialize, Serialize};

/// The longer side of a page's picture. Code in 9-point type can still be read at this size.
pub const PAGE_PIXELS: u16 = 1024;
/// The longer side of the cover, which lists show.
pub const COVER_PIXELS: u16 = 640;

/// A PDF's page, or a picture that stands on a PowerPoint slide.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// The index of the page, or of the member of the PowerPoint file.
    pub source: usize,
    /// Differs for two pictures that look different, whichever decks they are in.
    pub digest: u64,
    pub extension: String,
    pub width: usize,
    pub height: usize,
    /// `None` for a page.
    pub placing: Option<Placing>,
}

/// How a PowerPoint slide shows a picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placing {
    pub description: String,
    /// Its share of the slide's width.
    pub width: f64,
    /// The shares that are cut off at the left, top, right and bottom.
    pub crop: [f64; 4],
}

/// What a worker can be asked to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawing {
    /// The picture with this source.
    Picture(usize),
    /// The same page as a small PNG file.
    Cover(usize),
}

impl Picture {
    /// A name that no other picture has, so that a file of this name need not be drawn again.
    pub fn file_name(&self) -> String {
        format!("{:016x}.{}", self.digest, self.extension)
    }

    pub fn cover_size(&self) -> (usize, usize) {
        fitted(self.width as f32, self.height as f32, COVER_PIXELS)
    }

    /// A cover's address is fixed, so the file itself says which picture it shows.
    pub fn label_cover(&self, png: &mut Vec<u8>) {
        const HEADER_BYTES: usize = 33;
        let text = format!("Source\0{}", self.file_name());
        let chunk = [b"tEXt", text.as_bytes()].concat();
        let (length, checksum) = (text.len() as u32, crc32fast::hash(&chunk));
        let whole = [&length.to_be_bytes()[..], &chunk, &checksum.to_be_bytes()].concat();
        png.splice(HEADER_BYTES..HEADER_BYTES, whole);
    }
}

/// A size in whole pixels, with the same shape and a longer side of `pixels`.
pub fn fitted(width: f32, height: f32, pixels: u16) -> (usize, usize) {
    let scale = f32::from(pixels) / width.max(height);
    let [width, height] = [width, height].map(|side| ((side * scale).round() as usize).max(1));
    (width, height)
}
