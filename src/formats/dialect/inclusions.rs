//! The source map of a note.
//!
//! Offsets up to the length of the note's file lie in that file. Each inclusion takes a stretch of
//! those that follow, so that one range tells the file, the place in it, and the chain of includes
//! that led there.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use serde_json::Value;

use super::{Fetched, FileAccess, Refusal};
use crate::base::{
    file::{SourceFile, Span},
    path::SourcePath,
};

#[derive(Debug, Default)]
pub struct Inclusions {
    /// In the order of their offsets.
    pub(super) all: Vec<Inclusion>,
    /// Every path that the note asked for, whether or not a file was there.
    pub(super) fetches: BTreeMap<SourcePath, Result<Option<Fetched>, Refusal>>,
    /// Every data file or note whose values it asked for.
    pub(super) consulted: BTreeMap<SourcePath, Result<Arc<Value>, Refusal>>,
}

/// A file whose text a note shows.
#[derive(Debug)]
pub(super) struct Inclusion {
    pub file: SourceFile,

    /// The range of the markup that asked for it.
    pub(super) asked_at: Range<usize>,
    /// The offset of the file's first byte.
    pub(super) offset: usize,
}

impl Inclusions {
    /// The files whose text the note shows.
    pub fn quoted(&self) -> impl Iterator<Item = &SourcePath> {
        self.all.iter().map(|inclusion| &inclusion.file.path)
    }

    /// The files whose text or values the note shows.
    pub fn used(&self) -> impl Iterator<Item = &SourcePath> {
        self.quoted().chain(
            self.consulted
                .iter()
                .filter(|(_, values)| values.is_ok())
                .map(|(path, _)| path),
        )
    }

    /// Whether the note would get the same from `files` now.
    pub fn are_current(&self, files: &dyn FileAccess) -> bool {
        self.fetches
            .iter()
            .all(|(path, fetched)| files.fetch(path) == *fetched)
            && self
                .consulted
                .iter()
                .all(|(path, values)| files.values(path) == *values)
    }

    /// The place of a range of the note `own`. It ends in the file in which it starts.
    pub fn span(&self, own: &SourceFile, range: Range<usize>) -> Span {
        match self.at(range.start) {
            Some(Inclusion { file, offset, .. }) => {
                file.span(range.start - offset..range.end.saturating_sub(*offset))
            }
            None => own.span(range),
        }
    }

    /// The inclusion that holds an offset, then the one that asked for it, and so on.
    pub(super) fn chain(&self, offset: usize) -> impl Iterator<Item = &Inclusion> {
        std::iter::successors(self.at(offset), |inclusion| self.at(inclusion.asked_at.start))
    }

    /// The first offset that no file has yet. A file's end is an offset of its own.
    pub(super) fn next_offset(&self, own: &SourceFile) -> usize {
        1 + self
            .all
            .last()
            .map_or(own.text.len(), |last| last.offset + last.file.text.len())
    }

    fn at(&self, offset: usize) -> Option<&Inclusion> {
        self.all[..self.all.partition_point(|inclusion| inclusion.offset <= offset)].last()
    }
}
