//! The size of a picture, so that a page does not jump when it loads.

use std::io::{BufRead, Read, Seek};

use html5gum::{Token, Tokenizer};

/// An SVG's first tag follows its XML declaration and some comments.
const SVG_HEAD_BYTES: u64 = 8192;

/// Width and height in pixels, read from the picture's header.
pub fn size(mut picture: impl BufRead + Seek) -> Option<(usize, usize)> {
    if let Ok(size) = imagesize::reader_size(&mut picture) {
        return Some((size.width, size.height));
    }
    let mut head = Vec::new();
    picture
        .rewind()
        .and_then(|()| picture.take(SVG_HEAD_BYTES).read_to_end(&mut head))
        .ok()?;
    let svg = Tokenizer::new(&head)
        .flatten()
        .find_map(|token| if let Token::StartTag(tag) = token { Some(tag) } else { None })?;
    let attribute = |name: &str| std::str::from_utf8(svg.attributes.get(name.as_bytes())?).ok();
    let length = |name: &str| {
        let value = attribute(name)?;
        let units = [
            ("px", 1.0),
            ("pt", 96.0 / 72.0),
            ("mm", 96.0 / 25.4),
            ("cm", 96.0 / 2.54),
            ("in", 96.0),
            ("", 1.0),
        ];
        units.into_iter().find_map(|(unit, pixels)| {
            Some(value.strip_suffix(unit)?.parse::<f64>().ok()? * pixels)
        })
    };
    let view_box = || {
        let mut numbers = attribute("viewbox")?
            .split([' ', ','])
            .filter_map(|number| number.parse::<f64>().ok())
            .skip(2);
        numbers.next().zip(numbers.next())
    };
    let (width, height) = length("width").zip(length("height")).or_else(view_box)?;
    Some((width.round() as usize, height.round() as usize))
        .filter(|(width, height)| *width > 0 && *height > 0)
}
