//! A PDF places glyphs and knows nothing of words. This collects a page's glyphs, in the order in
//! which they are drawn.

use std::{
    mem,
    panic::{self, AssertUnwindSafe},
};

use hayro::{
    hayro_interpret::{
        BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
        InterpreterCache, InterpreterSettings, SoftMask, TransformExt,
        font::{Glyph, GlyphRun},
        hayro_cmap::BfString,
        interpret_page,
    },
    hayro_syntax::{
        object::{Dict, String as PdfString},
        page::Page,
    },
    kurbo::{Affine, BezPath, Point, Rect, Vec2},
};

use super::{
    catalog::decode,
    fractions::{self, Bar},
    lines::{Lines, PlacedGlyph, TextLine},
};
use crate::formats::decks::fault::{Fault, Limit, MAX_DRAWING_STEPS, MAX_TEXT_BYTES};

/// Glyphs are measured in thousandths of an em.
const EM: f64 = 1000.0;
/// More than any real page has. It bounds the memory that a page takes.
const MAX_PENDING_GLYPHS: usize = 50_000;

/// What a whole deck has used up.
#[derive(Default)]
pub struct DrawingBudget {
    steps: usize,
    text_bytes: usize,
}

struct Collector<'b> {
    page: Rect,
    lines: Lines,
    /// What `lines` still lacks, since a fraction is known only once all its parts are drawn.
    glyphs: Vec<PlacedGlyph>,
    bars: Vec<Bar>,
    last_run: Option<(Point, usize, u32)>,
    /// For each open span of marked content, the text that stands for its glyphs. The first glyph
    /// takes all of it.
    spans: Vec<Option<String>>,
    budget: &'b mut DrawingBudget,
}

pub fn lines<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    budget: &mut DrawingBudget,
) -> Result<Vec<TextLine>, Fault> {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let transform = page.initial_transform(true).to_kurbo();
    let mut context =
        Context::new(transform, area, cache, page.xref(), InterpreterSettings::default());
    let mut collector = Collector {
        page: area,
        lines: Lines::default(),
        glyphs: Vec::new(),
        bars: Vec::new(),
        last_run: None,
        spans: Vec::new(),
        budget,
    };
    panic::catch_unwind(AssertUnwindSafe(|| interpret_page(page, &mut context, &mut collector)))
        .map_err(|cause| cause.downcast().map_or(Fault::Damaged, |limit| Fault::Past(*limit)))?;
    collector.flush();
    Ok(collector.lines.finish())
}

impl Collector<'_> {
    /// The interpreter has no way to be told to stop, so this unwinds out of it.
    fn step(&mut self) {
        self.budget.steps += 1;
        if self.budget.steps > MAX_DRAWING_STEPS {
            panic::resume_unwind(Box::new(Limit::Drawing));
        }
        if self.budget.text_bytes > 2 * MAX_TEXT_BYTES {
            panic::resume_unwind(Box::new(Limit::Text));
        }
    }

    fn add(&mut self, text: &str, transform: Affine, width: f64) {
        let [a, b, c, d, x, y] = transform.as_coeffs();
        let (start, forward, size) =
            (Point::new(x, y), Vec2::new(a, b) * EM, Vec2::new(c, d).length() * EM);
        // Beamer parks what a later step uncovers beside the page.
        if !self.page.contains(start) || !size.is_normal() {
            return;
        }
        self.budget.text_bytes += text.len();
        self.glyphs.push(PlacedGlyph {
            text: text.to_owned(),
            start,
            end: start + forward * width,
            direction: forward.normalize(),
            size,
            width,
            is_formula: false,
        });
        if self.glyphs.len() == MAX_PENDING_GLYPHS {
            self.flush();
        }
    }

    fn add_shape(&mut self, bounds: Rect) {
        self.step();
        if self.bars.len() < MAX_PENDING_GLYPHS {
            self.bars.extend(Bar::new(bounds, self.glyphs.len()));
        }
    }

    fn flush(&mut self) {
        for glyph in fractions::merged(mem::take(&mut self.glyphs), mem::take(&mut self.bars)) {
            self.lines.push(&glyph);
        }
    }
}

impl<'a> Device<'a> for Collector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        self.step();
        let Some(first) = run.glyphs().first() else { return };
        // Outlined text is drawn twice.
        let this_run = (
            props.transform * first.transform() * Point::ZERO,
            run.glyphs().len(),
            first.char_code(),
        );
        if self.last_run.replace(this_run) == Some(this_run) {
            return;
        }
        for glyph in run.glyphs() {
            let width = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let (transform, width) =
                (props.transform * glyph.transform(), width.map_or(0.5, |w| f64::from(w) / EM));
            let stated = self
                .spans
                .last_mut()
                .and_then(Option::as_mut)
                .map(|text| BfString::String(mem::take(text)));
            match stated.or_else(|| glyph.as_unicode()) {
                Some(BfString::Char(letter)) => {
                    self.add(letter.encode_utf8(&mut [0; 4]), transform, width)
                }
                Some(BfString::String(letters)) => self.add(&letters, transform, width),
                None => {}
            }
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        /// A long `ActualText` replaces whole lines. Their glyphs are read instead, as they have
        /// positions.
        const MAX_CLUSTER_BYTES: usize = 16;
        let text = properties.and_then(|properties| properties.get::<PdfString>("ActualText"));
        self.spans.push(
            text.map(|text| decode(text.as_bytes()))
                .filter(|text| text.len() <= MAX_CLUSTER_BYTES),
        );
    }

    fn end_marked_content(&mut self) {
        self.spans.pop();
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.add_shape(props.transform.transform_rect_bbox(path.control_box()));
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, _: &DrawMode) {
        self.add_shape(props.transform.transform_rect_bbox(*rect));
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.step();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.step();
    }

    fn push_clip_rect(&mut self, _: &Rect) {
        self.step();
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
