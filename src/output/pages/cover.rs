//! The picture on a card: the curator's, a title slide, or a pattern that the name gives.

use std::f64::consts::TAU;

use tera::Value;

use super::Viewer;
use crate::{
    archive::{
        catalog::{CourseId, Image},
        routes::Target,
    },
    base::slug,
};

const COLUMNS: usize = 16;
const ROWS: usize = 9;
/// A pattern's cells come in this many sizes.
const SIZES: usize = 4;
/// Hues of OKLCH that look well when dark. The yellows would be mud.
const HUES: [u16; 8] = [25, 55, 150, 180, 215, 255, 295, 340];

views! {
    pub struct CoverView {
        /// `None` if the pattern stands in for a picture.
        href: Option<String>,
        /// A slide must not be cropped.
        is_slide: bool,
        hue: u16,
        /// For each size of cell from the smallest, an SVG path with a dot at each such cell.
        pattern: Value,
    }
}

impl Viewer<'_> {
    pub fn course_cover(self, id: CourseId) -> CoverView {
        self.cover(self.book.archive.cover_of(id), &self.book.archive[id].name)
    }

    pub fn cover(self, image: Option<&Image>, name: &str) -> CoverView {
        let href = image.and_then(|image| self.image_href(image));
        let seed = xxhash_rust::xxh3::xxh3_64(slug::of_name(name).as_bytes()).to_le_bytes();
        CoverView {
            is_slide: matches!(image, Some(Image::Slide(_))),
            hue: HUES[usize::from(seed[0]) % HUES.len()],
            pattern: match href {
                Some(_) => Vec::<String>::new().into(),
                None => self.shared.patterns.get(seed, || pattern(seed).into()),
            },
            href,
        }
    }

    pub fn image_href(self, image: &Image) -> Option<String> {
        match image {
            Image::File(id) => self.href_to(Target::File(*id)),
            Image::Slide(deck) => self.href_to(Target::FirstSlide(*deck)),
            Image::Outside(url) => Some(url.clone()),
        }
    }
}

/// A wave that spreads over a grid and fades, as in the plot of a simulation.
fn pattern(seed: [u8; 8]) -> Vec<String> {
    let [_, across, down, length, phase, stretch, ..] = seed.map(|byte| f64::from(byte) / 255.0);
    let mut paths = vec![String::new(); SIZES];
    for (x, y) in (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        let (dx, dy) = (x as f64 - across * COLUMNS as f64, y as f64 - down * ROWS as f64);
        let distance = (dx * (0.7 + 0.6 * stretch)).hypot(dy);
        let wave = (TAU * (distance / (4.5 + 5.0 * length) + phase / 2.0)).cos() / 2.0 + 0.5;
        let size = wave * (1.0 - distance / 26.0) * (SIZES + 1) as f64;
        if let Some(index) = (size as usize).min(SIZES).checked_sub(1) {
            paths[index] += &format!("M{x} {y}h0");
        }
    }
    paths
}
