//! Text that knows where it was written.

use std::ops::Range;

use crate::{base::file::lines, formats::dialect::Included};

/// A stretch of a note, of an included file, or of an earlier step's output.
#[derive(Clone, Copy)]
pub struct TracedText<'a> {
    pub text: &'a str,
    /// Where it starts: in the text that `map` describes, or without one, among the offsets of the
    /// note's input.
    offset: usize,
    map: Option<&'a SourceMap>,
}

/// What a step made of a passage.
#[derive(Default)]
pub struct Expansion {
    pub text: String,
    pub map: SourceMap,
}

/// The pieces of an expanded text, in order.
#[derive(Default)]
pub struct SourceMap(Vec<Segment>);

struct Segment {
    start: usize,
    origin: Range<usize>,
    /// Whether it reads as its origin does. Otherwise it stands for the markup there.
    is_copy: bool,
}

impl<'a> TracedText<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, map: None }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { text: &self.text[range.clone()], offset: self.offset + range.start, ..self }
    }

    pub fn before(self, end: usize) -> Self {
        self.slice(0..end)
    }

    pub fn after(self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    /// Each line, without its ending.
    pub fn lines(self) -> impl Iterator<Item = Self> {
        lines(self.text).map(move |(start, line)| self.slice(start..start + line.len()))
    }

    /// Its range for the document tree.
    pub fn origin(self) -> Range<usize> {
        let range = self.offset..self.offset + self.text.len();
        self.map.map_or(range.clone(), |map| map.locate(range))
    }
}

impl<'a> From<Included<'a>> for TracedText<'a> {
    fn from(included: Included<'a>) -> Self {
        Self::new(included.text, included.offset)
    }
}

impl Expansion {
    pub fn passage(&self) -> TracedText<'_> {
        TracedText { text: &self.text, offset: 0, map: Some(&self.map) }
    }

    pub fn copy(&mut self, passage: TracedText<'_>) {
        let start = self.text.len();
        self.text.push_str(passage.text);
        let (from, to) = (passage.offset, passage.offset + passage.text.len());
        let Some(map) = passage.map else {
            return self.map.push(Segment { start, origin: from..to, is_copy: true });
        };
        for piece in map.0[map.index_at(from)..]
            .iter()
            .take_while(|piece| piece.start < to)
        {
            let first = piece.start.max(from);
            let origin = piece.origin_of(first)..piece.origin.end;
            self.map
                .push(Segment { start: start + first - from, origin, is_copy: piece.is_copy });
        }
    }

    pub fn write(&mut self, text: &str, origin: Range<usize>) {
        self.map
            .push(Segment { start: self.text.len(), origin, is_copy: false });
        self.text.push_str(text);
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.map
            .0
            .truncate(self.map.0.partition_point(|piece| piece.start < length));
    }
}

impl SourceMap {
    /// Where a range of the expanded text was written.
    pub fn locate(&self, range: Range<usize>) -> Range<usize> {
        let Some(first) = self.0.get(self.index_at(range.start)) else { return 0..0 };
        let last = &self.0[self.index_at(range.end.saturating_sub(1).max(range.start))];
        let start = first.origin_of(range.start);
        let end = if last.is_copy { last.origin_of(range.end) } else { last.origin.end };
        start..if end < start { first.origin.end } else { end }
    }

    fn index_at(&self, offset: usize) -> usize {
        self.0
            .partition_point(|piece| piece.start <= offset)
            .saturating_sub(1)
    }

    fn push(&mut self, piece: Segment) {
        // A segment that starts where this one does is empty.
        self.0.pop_if(|last| last.start == piece.start);
        self.0.push(piece);
    }
}

impl Segment {
    fn origin_of(&self, offset: usize) -> usize {
        let advance = if self.is_copy { offset.saturating_sub(self.start) } else { 0 };
        (self.origin.start + advance).min(self.origin.end)
    }
}
