//! Gathers glyphs into words and lines.

use hayro::kurbo::{Point, Vec2};
use unicode_normalization::UnicodeNormalization;

use super::hyphens::SOFT_HYPHEN;
use crate::formats::decks::scripts::Script;

/// In ems, the gap that starts a word. Listings space their letters out, and need a wider one.
const WORD_GAP: f64 = 0.13;
const FIXED_WORD_GAP: f64 = 0.3;
/// In ems, the gap that starts another column or label.
const COLUMN_GAP: f64 = 2.5;
/// In ems of its base, the largest size of an exponent or index, and its least shift.
const SCRIPT_SIZE: f64 = 0.85;
const SCRIPT_SHIFT: f64 = 0.1;
/// In ems, the least shift between digits that belong to different numbers.
const STACK_SHIFT: f64 = 0.3;

/// Lengths are in points, from the page's top left.
pub struct PlacedGlyph {
    pub text: String,
    pub start: Point,
    pub end: Point,
    pub direction: Vec2,
    pub size: f64,
    /// In ems.
    pub width: f64,
    /// Whether it stands for all the glyphs of a fraction or a root.
    pub is_formula: bool,
}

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
    ends_in_formula: bool,
    /// The place and size of the last glyph that is neither raised nor lowered.
    base: (Point, f64),
    /// The raised or lowered glyphs since then, which `text` still lacks.
    script: Option<(Script, String)>,
    /// Whether those follow a script of the other kind, as only those of a formula do.
    is_second_script: bool,
}

#[derive(Default)]
pub struct Lines(Vec<TextLine>);

impl PlacedGlyph {
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || c == '\u{200b}')
    }
}

impl Lines {
    pub fn push(&mut self, glyph: &PlacedGlyph) {
        match self.0.last_mut() {
            Some(line) if line.goes_on_with(glyph) => line.push(glyph),
            _ if glyph.is_blank() => {}
            _ => self.0.push_mut(TextLine::starting_at(glyph)).push(glyph),
        }
    }

    pub fn finish(self) -> Vec<TextLine> {
        let mut lines = self.0;
        for line in &mut lines {
            line.end_script();
            line.text = spelled_out(line.text.trim_end());
        }
        lines.retain(|line| !line.text.is_empty());
        // A text's shadow is drawn as the same text again, and must not be read twice.
        lines.dedup_by(|line, before| {
            line.text == before.text && line.start.distance(before.start) < line.size / 2.0
        });
        lines
    }
}

impl TextLine {
    fn starting_at(&PlacedGlyph { start, size, direction, .. }: &PlacedGlyph) -> Self {
        Self {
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
            ends_in_formula: false,
            base: (start, size),
            script: None,
            is_second_script: false,
        }
    }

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

    fn goes_on_with(&self, glyph: &PlacedGlyph) -> bool {
        let (offset, em) = (glyph.start - self.end, glyph.size.max(self.size));
        // An exponent that stands above an index is far from that, but near their base.
        let is_near = |point: Point| (glyph.start - point).cross(glyph.direction).abs() < 0.6 * em;
        let may_be_stacked = self.script.is_some() && glyph.size < SCRIPT_SIZE * self.base.1;
        glyph.direction.dot(self.direction) > 0.99
            && (is_near(self.end) || (may_be_stacked && is_near(self.base.0)))
            && (-em..COLUMN_GAP * em).contains(&offset.dot(glyph.direction))
    }

    fn push(&mut self, glyph: &PlacedGlyph) {
        let PlacedGlyph { text, size, width, .. } = glyph;
        let is_even = (width - self.last_width).abs() < 0.005;
        let word_gap = if is_even && self.is_fixed_width() { FIXED_WORD_GAP } else { WORD_GAP };
        let gap = (glyph.start - self.end).dot(glyph.direction);
        if (glyph.is_blank() && !text.is_empty()) || gap > word_gap * size {
            self.push_space();
        }
        self.end = glyph.end;
        if glyph.is_blank() {
            return;
        }
        self.push_text(glyph);
        if text.starts_with(char::is_alphanumeric) {
            self.size = if self.has_letters { self.size.max(*size) } else { *size };
            self.has_letters = true;
        }
        self.glyphs += 1;
        self.even_glyphs += usize::from(is_even);
        self.last_width = *width;
        self.has_padded_glyph |=
            (0.48..0.65).contains(width) && "ijlftr.,:;(){}[]/I".contains(text);
        self.ends_in_formula = glyph.is_formula;
    }

    fn push_space(&mut self) {
        self.end_script();
        if !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    fn push_text(&mut self, glyph: &PlacedGlyph) {
        let &PlacedGlyph { ref text, start, size, .. } = glyph;
        let script = self.script_at(start, size);
        if script != self.script.as_ref().map(|(script, _)| *script) {
            let follows_script = self.script.is_some();
            self.end_script();
            self.is_second_script = follows_script;
        }
        match script {
            Some(script) => self.script.get_or_insert((script, String::new())).1.push_str(text),
            None => {
                if self.would_merge_with(glyph) {
                    self.text.push(' ');
                }
                self.text.push_str(text);
                self.base = (start, size);
            }
        }
    }

    /// Whether two terms would read as one: 2 before ½, x after it, or digits that are stacked
    /// without a bar.
    fn would_merge_with(&self, glyph: &PlacedGlyph) -> bool {
        if glyph.is_formula || self.ends_in_formula {
            return self.text.ends_with(|c: char| c.is_alphanumeric() || c == ')')
                && glyph
                    .text
                    .starts_with(|c: char| c.is_alphanumeric() || "([√".contains(c));
        }
        let rise = (glyph.start - self.base.0).cross(self.direction) / glyph.size;
        rise.abs() > STACK_SHIFT
            && self.text.ends_with(|c: char| c.is_ascii_digit())
            && glyph.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// A script is smaller than the word or number that it follows, and off its baseline.
    fn script_at(&self, start: Point, size: f64) -> Option<Script> {
        let (base, base_size) = self.base;
        let rise = (start - base).cross(self.direction) / base_size;
        let follows_word = self.script.is_some()
            || self
                .text
                .ends_with(|c: char| c.is_alphanumeric() || ")]∥∂∇".contains(c));
        (follows_word && size < SCRIPT_SIZE * base_size && rise.abs() > SCRIPT_SHIFT)
            .then_some(if rise > 0.0 { Script::Raised } else { Script::Lowered })
    }

    fn end_script(&mut self) {
        match self.script.take() {
            Some((script, text)) if self.is_second_script => self.text += &script.written(&text),
            Some((script, text)) => script.push(&text, &mut self.text),
            None => {}
        }
    }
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
            // A soft hyphen that is drawn is a hyphen. macOS gives both for one glyph.
            '-' if letters.peek() == Some(&SOFT_HYPHEN) => {}
            SOFT_HYPHEN => spelled.push('-'),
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
