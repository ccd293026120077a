//! The source map of a note.
//!
//! Offsets up to the length of the note's file lie in that file. Each inclusion takes a stretch of those that follow, so
//! that one range tells the file, the place in it, and the chain of includes that led there.

use std::ops::Range;

use crate::base::file::{SourceFile, Span};

/// In the order of their offsets.
#[derive(Debug, Default)]
pub struct Inclusions(pub(super) Vec<Inclusion>);

/// A file whose text became part of a note.
#[derive(Debug)]
pub struct Inclusion {
    pub file: SourceFile,
    /// The range of the markup that asked for it.
    pub asked_at: Range<usize>,
    /// The offset of the file's first byte.
    pub(super) offset: usize,
}

impl Inclusions {
    pub fn iter(&self) -> impl Iterator<Item = &Inclusion> {
        self.0.iter()
    }

    /// The place of a range of the note `own`. It ends in the file in which it starts.
    pub fn span(&self, own: &SourceFile, range: Range<usize>) -> Span {
        match self.at(range.start) {
            Some(Inclusion { file, offset, .. }) => file.span(range.start - offset..range.end.saturating_sub(*offset)),
            None => own.span(range),
        }
    }

    /// The inclusion that holds an offset, then the one that asked for it, and so on.
    pub(super) fn chain(&self, offset: usize) -> impl Iterator<Item = &Inclusion> {
        std::iter::successors(self.at(offset), |inclusion| self.at(inclusion.asked_at.start))
    }

    /// The first offset that no file has yet. A file's end is an offset of its own.
    pub(super) fn next_offset(&self, own: &SourceFile) -> usize {
        1 + self.0.last().map_or(own.text.len(), |last| last.offset + last.file.text.len())
    }

    fn at(&self, offset: usize) -> Option<&Inclusion> {
        self.0[..self.0.partition_point(|inclusion| inclusion.offset <= offset)].last()
    }
}
