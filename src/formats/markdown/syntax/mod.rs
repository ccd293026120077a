//! Teaches a CommonMark parser the dialects, without a second parser.
//!
//! The parser reads a copy of the note in which dialect markup is masked by CommonMark of the same
//! length: a `:::` line by an empty heading, a `!!!` line by a list item, a shell's `$` by another
//! sign. So the parser alone decides what is code and what nests in what, and every offset stays
//! true. The events that leave this module hold the author's own text again: they cannot borrow
//! from the copy.

mod code;
mod directives;
mod enumerators;
mod formulas;
mod markers;
mod masks;
mod repairs;
mod rows;

use std::ops::Range;

pub use code::{CodeRanges, FenceLine};
pub use enumerators::Enumerator;
pub use markers::{Marker, Opening, is_name, without_containers};
use masks::Masks;
pub use masks::{Markers, range_in};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        dialect::{Dialect, Flavor},
        document::{MAX_NOTE_BYTES, MAX_PIECES, RawHtml, too_many_bytes, too_many_pieces},
        math::Leniency,
    },
};

/// One repair can uncover the need for another. Real notes settle in two or three.
const MAX_REPAIR_ROUNDS: usize = 32;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// An event with its range in the source.
pub type PlacedEvent<'a> = (Event<'a>, Range<usize>);

pub struct Parsed<'a> {
    pub events: Vec<PlacedEvent<'a>>,
    pub markers: Markers<'a>,
}

/// What a text may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Blocks,
    /// As in a title, where `1.` starts no list.
    Inlines,
}

/// Fails only on a text that is past the limits.
pub fn parse<'a>(
    source: &'a str,
    context: TextKind,
    dialect: &Dialect,
    raw: &RawHtml<'_>,
) -> Result<Parsed<'a>, Diagnostic> {
    check_size(source)?;
    let mut masks = Masks::new(source);
    match context {
        TextKind::Blocks => {
            markers::mask_lines(&mut masks, dialect.flavor);
            rows::mask_rows(&mut masks);
        }
        TextKind::Inlines => mask_block_start(&mut masks),
    }
    let leniency = if dialect.is_notebook || dialect.flavor == Flavor::Myst {
        Leniency::Padded
    } else {
        Leniency::Tight
    };
    let mut rounds_left = MAX_REPAIR_ROUNDS;
    loop {
        let masked = masks.apply();
        let mut events: Vec<_> = Parser::new_ext(&masked, OPTIONS)
            .into_offset_iter()
            .take(MAX_PIECES + 1)
            .collect();
        if events.len() > MAX_PIECES {
            return Err(too_many_pieces());
        }
        // The last two rounds are kept for the formulas.
        if (rounds_left > 2
            && repairs::mask_misreadings(&events, &masked, dialect, raw, &mut masks))
            || (rounds_left > 0 && formulas::mask_formulas(&events, &masked, leniency, &mut masks))
        {
            rounds_left -= 1;
            continue;
        }
        if context == TextKind::Inlines {
            events.retain(|(event, _)| {
                !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
            });
        }
        let restored = events
            .into_iter()
            .map(|(event, range)| (masks.restore_event(event, &range, &masked), range));
        return Ok(Parsed { events: restored.collect(), markers: masks.markers });
    }
}

fn check_size(source: &str) -> Result<(), Diagnostic> {
    if source.len() > MAX_NOTE_BYTES {
        return Err(too_many_bytes());
    }
    // The parser builds its whole tree, with up to two nodes for each sign, before it gives the
    // first event.
    let is_sign = |byte: &u8| b"\n*_`~[]<>&$|\\!-+.)#:".contains(byte);
    if source.len() > MAX_PIECES && source.bytes().filter(is_sign).count() > MAX_PIECES {
        return Err(too_many_pieces());
    }
    Ok(())
}

/// Makes a line a paragraph, if its first sign would start another block.
fn mask_block_start(masks: &mut Masks<'_>) {
    let first = Parser::new_ext(masks.source, OPTIONS).next();
    if !matches!(first, Some(Event::Start(Tag::Paragraph | Tag::HtmlBlock)))
        && let Some(sign) = masks.source.find(|c: char| c.is_ascii_punctuation())
    {
        masks.defuse(sign);
    }
}
