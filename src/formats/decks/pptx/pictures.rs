//! The pictures in a PowerPoint file that a browser can show.

use foldhash::{HashMap, HashSet};
use imagesize::ImageType;

use super::{package::Package, xml::XmlElement};
use crate::{
    base::{path::SourcePath, text::single_spaced},
    formats::decks::{
        picture::{Picture, Placing},
        slides::RawSlide,
    },
};

/// A larger one is most likely a film, saved as a GIF.
const MAX_BYTES: u64 = 4 << 20;
/// A photograph's size follows its camera's data and its thumbnail.
const HEADER_BYTES: u64 = 256 << 10;
/// Crops are written in thousandths of a percent.
const WHOLE: f64 = 100_000.0;

/// `None` for one that is too large, or in a format such as EMF.
pub fn read(package: &mut Package, part: &SourcePath) -> Option<Picture> {
    let source = package.index_of(part)?;
    let bytes =
        Some(package.zip.by_index_raw(source).ok()?.size()).filter(|it| *it <= MAX_BYTES)?;
    let header = package.start_of(source, HEADER_BYTES)?;
    let extension = match imagesize::image_type(&header).ok()? {
        ImageType::Png => "png",
        ImageType::Jpeg => "jpg",
        ImageType::Gif => "gif",
        ImageType::Webp => "webp",
        _ => return None,
    };
    let size = imagesize::blob_size(&header)
        .ok()
        .filter(|it| it.width * it.height > 0)?;
    Some(Picture {
        source,
        digest: xxhash_rust::xxh3::xxh3_64_with_seed(&header, package.checksum(part) << 32 | bytes),
        extension: extension.into(),
        width: size.width,
        height: size.height,
        placing: None,
    })
}

/// `fill` is the part of `shape` that names the picture.
pub fn placing(shape: &XmlElement, fill: &XmlElement, width: f64) -> Placing {
    let cut = |side: &str| Some(fill.child("srcRect")?.number(side)? / WHOLE);
    let crop = ["l", "t", "r", "b"].map(|side| cut(side).unwrap_or(0.0).max(0.0));
    let is_something_left = crop[0] + crop[2] < 1.0 && crop[1] + crop[3] < 1.0;
    let description = shape.first("cNvPr").and_then(|own| own.attribute("descr"));
    // PowerPoint fills in the name or the path of the file that a picture came from.
    let description = description.filter(|text| !SourcePath::new(text).is_picture());
    Placing {
        description: single_spaced(description.unwrap_or_default()),
        width: width.clamp(0.0, 1.0),
        crop: if is_something_left { crop } else { [0.0; 4] },
    }
}

/// Drops the logos and backgrounds: what stands on more than half of a deck's slides.
pub fn drop_decoration(pages: &mut [RawSlide]) {
    const FEWEST_USES: usize = 4;
    let mut uses: HashMap<u64, usize> = HashMap::default();
    for digest in pages.iter().flat_map(digests) {
        *uses.entry(digest).or_default() += 1;
    }
    let enough = (pages.len() / 2 + 1).max(FEWEST_USES);
    // A logo is smaller than this, and a background larger.
    let is_figure = |placing: &Placing| (0.3..0.95).contains(&placing.width);
    for page in pages {
        page.pictures.retain(|picture| {
            uses[&picture.digest] < enough || picture.placing.as_ref().is_some_and(is_figure)
        });
    }
}

pub fn digests(page: &RawSlide) -> HashSet<u64> {
    page.pictures.iter().map(|picture| picture.digest).collect()
}
