//! Masks the formulas that the parser misses or breaks up: those in `\( \)`, `\[ \]` or a bare
//! environment, those with blanks inside their dollar signs, and those with a line that looks like
//! a list or a `|` that looks like a cell's end.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::{PlacedEvent, masks::Masks};
use crate::formats::math::{self, Delimited, Display, Leniency};

/// Covers each such formula with `$xxx$`. `true` if there was one.
pub fn mask_formulas(
    events: &[PlacedEvent<'_>],
    masked: &str,
    leniency: Leniency,
    masks: &mut Masks<'_>,
) -> bool {
    let before = masks.count();
    let mut done = 0;
    let mut verbatim_end = 0;
    for (event, range) in events {
        match event {
            Event::Start(
                Tag::CodeBlock(_)
                | Tag::HtmlBlock
                | Tag::Link { link_type: LinkType::Autolink, .. },
            ) => {
                verbatim_end = range.end;
            }
            _ if range.start < verbatim_end || range.end <= done => {}
            Event::InlineMath(tex)
                if range.start >= done
                    && tex.contains('|')
                    && is_in_row(masked, range.start)
                    && !spans_cells(tex) =>
            {
                cover(range.clone(), masks);
            }
            Event::InlineMath(_) | Event::DisplayMath(_) if range.start >= done => {}
            // A formula that starts inside the last mask is one that the parser took wrongly.
            Event::Text(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {
                // The backslash of an escape precedes the text that it stands for.
                let start =
                    range.start - usize::from(masked.as_bytes()[..range.start].ends_with(b"\\"));
                for at in memchr::memchr2_iter(b'$', b'\\', &masked.as_bytes()[start..range.end])
                    .map(|at| start + at)
                {
                    if at < done || masked[..at].ends_with(['\\', '$']) && at != done {
                        continue;
                    }
                    if let Some(found) = math::formula_at(masked, at, leniency)
                        .filter(|found| is_meant(found, masked, at))
                    {
                        done = at + found.length;
                        cover(at..done, masks);
                    }
                }
            }
            _ => {}
        }
    }
    masks.count() > before
}

fn cover(formula: Range<usize>, masks: &mut Masks<'_>) {
    masks.cover(formula.clone(), "$", 'x');
    masks.cover(formula.end - 1..formula.end, "$", 'x');
}

/// Dollar signs in different cells of a row, or on different lines, are mostly prices and prompts.
fn is_meant(found: &Delimited<'_>, text: &str, start: usize) -> bool {
    if !text[start..].starts_with('$')
        || found.display == Display::Block
        || found.tex.contains('\\')
    {
        return true;
    }
    let is_glued = text[start + found.length..].starts_with(char::is_alphanumeric);
    let spans_cells = is_in_row(text, start) && spans_cells(found.tex);
    !(is_glued
        || spans_cells
        || found.tex.contains('\n')
        || !found.tex.contains(char::is_alphanumeric))
}

fn spans_cells(tex: &str) -> bool {
    tex.contains(" | ") && !tex.contains(['(', '\\'])
}

fn is_in_row(text: &str, at: usize) -> bool {
    const MAX_ROW_BYTES: usize = 4096;
    let before = &text[text.ceil_char_boundary(at.saturating_sub(MAX_ROW_BYTES))..at];
    before
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .trim_start()
        .starts_with('|')
}
