//! A PDF places glyphs and knows nothing of words. This gathers them into lines, in the order in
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
use unicode_normalization::UnicodeNormalization;

use super::catalog::decode;
use crate::formats::decks::fault::{Fault, Limit, MAX_DRAWING_STEPS, MAX_TEXT_BYTES};
use crate::formats::decks::scripts::Script;

/// Glyphs are measured in thousandths of an em.
const EM: f64 = 1000.0;
/// In ems, the gap that starts a word. Listings space their letters out, and need a wider one.
const WORD_GAP: f64 = 0.13;
const FIXED_WORD_GAP: f64 = 0.3;
/// In ems, the gap that starts another column or label.
const COLUMN_GAP: f64 = 2.5;
/// In ems of its base, the largest size of an exponent or index, and its least shift.
const SCRIPT_SIZE: f64 = 0.85;
const SCRIPT_SHIFT: f64 = 0.1;

/// Glyphs that follow each other on one baseline. Lengths are in points, from the page's top left.
pub struct TextLine {
    pub text: String,
    pub start: Point,
    pub end: Point,
    /// The font size of its largest letter. A bullet does not count, as it may have any size.
    pub size: f64,
    has_letters: bool,
    direction: Vec2,
    glyphs: usize,
    /// The width of the last glyph, in ems, and how many were as wide as the one before them.
    last_width: f64,
    even_glyphs: usize,
    /// Whether a glyph such as `i` or `;` takes the room of any other.
    has_padded_glyph: bool,
    /// The place and size of the last glyph that is neither raised nor lowered.
    base: (Point, f64),
    /// The raised or lowered glyphs since then, which `text` still lacks.
    script: Option<(Script, String)>,
}

/// What a whole deck has used up.
#[derive(Default)]
pub struct DrawingBudget {
    steps: usize,
    text_bytes: usize,
}

struct Collector<'b> {
    page: Rect,
    lines: Vec<TextLine>,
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
    let mut collector =
        Collector { page: area, lines: Vec::new(), last_run: None, spans: Vec::new(), budget };
    panic::catch_unwind(AssertUnwindSafe(|| interpret_page(page, &mut context, &mut collector)))
        .map_err(|cause| cause.downcast().map_or(Fault::Damaged, |limit| Fault::Past(*limit)))?;
    let mut lines = collector.lines;
    for line in &mut lines {
        line.end_script();
        line.text = spelled_out(line.text.trim_end());
    }
    lines.retain(|line| !line.text.is_empty());
    // A text's shadow is drawn as the same text again, and must not be read twice.
    lines.dedup_by(|line, before| {
        line.text == before.text && line.start.distance(before.start) < line.size / 2.0
    });
    Ok(lines)
}

impl TextLine {
    pub fn is_level(&self) -> bool {
        self.direction.x > 0.99
    }

    /// Whether nearly all its glyphs are of one width.
    pub fn is_even(&self) -> bool {
        self.even_glyphs * 10 >= (self.glyphs - 1) * 8
    }

    pub fn is_fixed_width(&self) -> bool {
        self.has_padded_glyph && self.is_even()
    }

    fn push_space(&mut self) {
        self.end_script();
        if !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    fn push_glyph(&mut self, text: &str, start: Point, size: f64) {
        let script = self.script_at(start, size);
        if script != self.script.as_ref().map(|(script, _)| *script) {
            self.end_script();
        }
        match script {
            Some(script) => self.script.get_or_insert((script, String::new())).1.push_str(text),
            None => {
                self.text.push_str(text);
                self.base = (start, size);
            }
        }
    }

    /// A script is smaller than the word or number that it follows, and off its baseline.
    fn script_at(&self, start: Point, size: f64) -> Option<Script> {
        let (base, base_size) = self.base;
        let rise = (start - base).cross(self.direction) / base_size;
        let follows_word = self.text.ends_with(|c: char| c.is_alphanumeric() || c == ')');
        (follows_word && size < SCRIPT_SIZE * base_size && rise.abs() > SCRIPT_SHIFT)
            .then_some(if rise > 0.0 { Script::Raised } else { Script::Lowered })
    }

    fn end_script(&mut self) {
        if let Some((script, text)) = self.script.take() {
            script.push(&text, &mut self.text);
        }
    }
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
        let direction = forward.normalize();
        let is_blank = text.chars().all(|c| c.is_whitespace() || c == '\u{200b}');
        let goes_on = self.lines.last().is_some_and(|line| {
            let (offset, em) = (start - line.end, size.max(line.size));
            direction.dot(line.direction) > 0.99
                && offset.cross(direction).abs() < 0.6 * em
                && (-em..COLUMN_GAP * em).contains(&offset.dot(direction))
        });
        if !goes_on && is_blank {
            return;
        }
        if !goes_on {
            self.lines.push(TextLine {
                text: String::new(),
                start,
                end: start,
                size,
                has_letters: false,
                direction,
                glyphs: 0,
                last_width: 0.0,
                even_glyphs: 0,
                has_padded_glyph: false,
                base: (start, size),
                script: None,
            });
        }
        let Some(line) = self.lines.last_mut() else { return };
        let is_even = (width - line.last_width).abs() < 0.005;
        let word_gap = if is_even && line.is_fixed_width() { FIXED_WORD_GAP } else { WORD_GAP };
        if (is_blank && !text.is_empty()) || (start - line.end).dot(direction) > word_gap * size {
            line.push_space();
        }
        line.end = start + forward * width;
        if !is_blank {
            line.push_glyph(text, start, size);
            if text.starts_with(char::is_alphanumeric) {
                line.size = if line.has_letters { line.size.max(size) } else { size };
                line.has_letters = true;
            }
            line.glyphs += 1;
            line.even_glyphs += usize::from(is_even);
            line.last_width = width;
            line.has_padded_glyph |=
                (0.48..0.65).contains(&width) && "ijlftr.,:;(){}[]/I".contains(text);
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

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.step();
    }

    fn draw_rect(&mut self, _: &Rect, _: DrawProps<'a>, _: &DrawMode) {
        self.step();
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

/// As it would be typed: without ligatures, mathematical alphabets, or TeX's accents before their
/// letters.
fn spelled_out(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut spelled = String::new();
    let mut letters = text
        .chars()
        .filter(|&c| !c.is_control() && !matches!(c, '\u{feff}' | '\u{fffd}'))
        .peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\u{fb00}'..='\u{fb06}' | '\u{1d400}'..='\u{1d7ff}' => spelled.extend(letter.nfkc()),
            '¨' | '´' | '¸' | '˜' | '˚'
                if letters.peek().is_some_and(char::is_ascii_alphabetic) =>
            {
                spelled.extend(letters.next());
                spelled.extend(letter.nfkd().filter(|&c| c != ' '));
            }
            _ => spelled.push(letter),
        }
    }
    spelled.trim().nfc().collect()
}
