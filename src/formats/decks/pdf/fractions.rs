//! Writes fractions and roots on one line, so that 1/(1−p) does not become 11−p.
//!
//! A fraction is a bar with the glyphs that are drawn just before or after it: one whole line above
//! it and one below, both centred, and the wider as wide as the bar. The rules of a table are wider
//! than its text, and an underline is nearer to it.

use std::ops::Range;

use hayro::kurbo::{Point, Rect, Vec2};

use super::lines::{Lines, PlacedGlyph};
use crate::formats::decks::scripts::as_operand;

/// In points.
const MAX_BAR_THICKNESS: f64 = 3.0;
/// How many glyphs are looked at, on either side of a bar in the order of drawing.
const MAX_GLYPHS: usize = 120;
/// In ems, how far from its bar any glyph of a fraction may be, or of a root.
const FRACTION_REACH: f64 = 2.5;
const ROOT_REACH: f64 = 1.7;
/// In ems, from the bar to the baselines of the two parts.
const NUMERATOR_RISE: Range<f64> = 0.17..1.2;
const DENOMINATOR_DROP: Range<f64> = 0.3..1.5;
/// In ems, how far a part may be off the bar's centre, or short of its ends.
const TOLERANCE: f64 = 0.25;
/// In ems, how far the bar is above the baseline of the text around it.
const AXIS_HEIGHT: f64 = 0.3;

/// A thin, level shape.
pub struct Bar {
    bounds: Rect,
    glyphs_before: usize,
}

/// A numerator, a denominator, or what stands under a root.
struct Part {
    text: String,
    left: f64,
    right: f64,
    baseline: f64,
    size: f64,
}

/// A glyph's place in the order of drawing. It is empty once the glyph is part of a formula.
type Slot = Option<PlacedGlyph>;

/// The glyphs, with one in the place of each fraction and root.
pub fn merged(glyphs: Vec<PlacedGlyph>, mut bars: Vec<Bar>) -> impl Iterator<Item = PlacedGlyph> {
    let mut slots: Vec<Slot> = glyphs.into_iter().map(Some).collect();
    // A formula within another has the shorter bar.
    bars.sort_by(|a, b| a.bounds.width().total_cmp(&b.bounds.width()));
    for bar in bars {
        if let Some((range, formula)) = bar.root(&slots).or_else(|| bar.fraction(&slots)) {
            slots[range.clone()].fill_with(|| None);
            slots[range.start] = Some(formula);
        }
    }
    slots.into_iter().flatten()
}

impl Bar {
    pub fn new(bounds: Rect, glyphs_before: usize) -> Option<Self> {
        let is_bar = bounds.height() < MAX_BAR_THICKNESS && bounds.width() > 3.0 * bounds.height();
        is_bar.then_some(Self { bounds, glyphs_before })
    }

    /// TeX draws the sign, then the bar, and then what stands under it.
    fn root(&self, slots: &[Slot]) -> Option<(Range<usize>, PlacedGlyph)> {
        let start = self.glyphs_before.checked_sub(1)?;
        let sign = slots[start].as_ref().filter(|sign| {
            sign.text == "√" && (sign.end.x - self.bounds.x0).abs() < TOLERANCE * sign.size
        })?;
        let after = &slots[self.glyphs_before..];
        let count = self.count_near(after.iter(), |_| ROOT_REACH * sign.size);
        let part = Part::of(&after[..count].iter().flatten().collect::<Vec<_>>())?;
        let text = format!("√{}", as_operand(&part.text));
        let start_point = Point::new(sign.start.x, part.baseline);
        Some((start..self.glyphs_before + count, self.formula(text, start_point, part.size)))
    }

    fn fraction(&self, slots: &[Slot]) -> Option<(Range<usize>, PlacedGlyph)> {
        let (before, after) = slots.split_at(self.glyphs_before);
        let reach = |glyph: &PlacedGlyph| FRACTION_REACH * glyph.size;
        let range = self.glyphs_before - self.count_near(before.iter().rev(), reach)
            ..self.glyphs_before + self.count_near(after.iter(), reach);
        let level = self.bounds.center().y;
        let glyphs = slots[range.clone()].iter().flatten();
        let (above, below): (Vec<_>, Vec<_>) = glyphs.partition(|glyph| glyph.start.y < level);
        if above.is_empty() || below.is_empty() || cuts_a_line(slots, &range) {
            return None;
        }
        let (numerator, denominator) = (Part::of(&above)?, Part::of(&below)?);
        let size = numerator.size.max(denominator.size);
        if !self.divides(&numerator, &denominator, size) {
            return None;
        }
        let text = format!("{}/{}", as_operand(&numerator.text), as_operand(&denominator.text));
        let start = Point::new(self.bounds.x0, level + AXIS_HEIGHT * size);
        Some((range, self.formula(text, start, size)))
    }

    /// How many of the first slots are above or below the bar, and within their reach of it.
    fn count_near<'a>(
        &self,
        slots: impl Iterator<Item = &'a Slot>,
        reach: impl Fn(&PlacedGlyph) -> f64,
    ) -> usize {
        let is_near = |glyph: &PlacedGlyph| {
            let middle = glyph.start.midpoint(glyph.end);
            glyph.direction.x > 0.99
                && (self.bounds.x0..self.bounds.x1).contains(&middle.x)
                && (middle.y - self.bounds.center().y).abs() < reach(glyph)
        };
        slots
            .take(MAX_GLYPHS)
            .take_while(|slot| slot.as_ref().is_none_or(is_near))
            .count()
    }

    fn divides(&self, above: &Part, below: &Part, em: f64) -> bool {
        let centre = self.bounds.center();
        let is_centred =
            |part: &Part| (part.left.midpoint(part.right) - centre.x).abs() < TOLERANCE * em;
        let overhang = above.left.min(below.left) - self.bounds.x0;
        is_centred(above)
            && is_centred(below)
            && overhang.abs() < TOLERANCE * em
            && NUMERATOR_RISE.contains(&((centre.y - above.baseline) / em))
            && DENOMINATOR_DROP.contains(&((below.baseline - centre.y) / em))
    }

    fn formula(&self, text: String, start: Point, size: f64) -> PlacedGlyph {
        let end = Point::new(self.bounds.x1, start.y);
        let width = (end.x - start.x) / size;
        PlacedGlyph {
            text,
            start,
            end,
            direction: Vec2::new(1.0, 0.0),
            size,
            width,
            is_formula: true,
        }
    }
}

/// Whether text runs on past either end of the range, as it may past a rule or an underline.
fn cuts_a_line(slots: &[Slot], range: &Range<usize>) -> bool {
    [range.start, range.end].into_iter().any(|at| {
        let Some([Some(glyph), Some(next)]) = slots.get(at.saturating_sub(1)..=at) else {
            return false;
        };
        let gap = (next.start - glyph.end) / glyph.size;
        !glyph.is_blank() && !next.is_blank() && gap.y.abs() < 0.02 && gap.x.abs() < 0.1
    })
}

impl Part {
    /// `None` if the glyphs make several lines of text.
    fn of(glyphs: &[&PlacedGlyph]) -> Option<Self> {
        let visible = || glyphs.iter().filter(|glyph| !glyph.is_blank());
        // Signs such as ∑ have baselines of their own, and so have scripts.
        let letters = || visible().filter(|glyph| glyph.text.contains(char::is_alphanumeric));
        let largest = letters().max_by(|a, b| a.size.total_cmp(&b.size))?;
        let (baseline, size) = (largest.start.y, largest.size);
        if letters().any(|glyph| glyph.size > 0.9 * size && (glyph.start.y - baseline).abs() > size)
        {
            return None;
        }
        let mut lines = Lines::default();
        glyphs.iter().for_each(|glyph| lines.push(glyph));
        let texts: Vec<String> = lines.finish().into_iter().map(|line| line.text).collect();
        Some(Self {
            text: texts.join(" "),
            left: visible().map(|glyph| glyph.start.x).reduce(f64::min)?,
            right: visible().map(|glyph| glyph.end.x).reduce(f64::max)?,
            baseline,
            size,
        })
    }
}
