//! The source map of a note.
//!
//! Offsets up to the length of the note's file lie in that file. Each inclusion takes a stretch of
//! those that follow, so that one range tells the file, the place in it, and the chain of includes
//! that led there.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::{Data, Fetched, FileAccess, Refusal};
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
    pub(super) consulted: BTreeMap<SourcePath, Result<Arc<Data>, Refusal>>,
}

/// A file whose text a note shows.
#[derive(Debug)]
pub(super) struct Inclusion {
    pub file: SourceFile,

    /// The range of the markup that asked for it.
    pub(super) asked_at: Range<usize>,
    /// The offset of the file's first byte.
    pub(super) offset: usize,
    /// It was asked for in a block that the page leaves out.
    pub(super) is_hidden: bool,
    /// It is a page of its own, which the note only repeats.
    pub(super) is_page: bool,
    pub(super) own_paths: OwnPaths,
}

/// The paths in an included file that start from that file, and not from the note.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnPaths {
    /// What those links start with.
    pub links: Option<String>,
    pub pictures: bool,
}

impl OwnPaths {
    pub const ALL: Self = Self { links: Some(String::new()), pictures: true };

    pub fn cover(&self, path: &str, is_picture: bool) -> bool {
        if is_picture {
            self.pictures
        } else {
            self.links.as_ref().is_some_and(|it| path.starts_with(it))
        }
    }
}

impl Inclusions {
    /// The files whose text the note shows.
    pub fn quoted(&self) -> impl Iterator<Item = &SourcePath> {
        self.all
            .iter()
            .filter(|it| !it.is_hidden && !it.is_page)
            .map(|it| &it.file.path)
    }

    /// The files that the note includes in blocks that its page leaves out.
    pub fn hidden(&self) -> impl Iterator<Item = &SourcePath> {
        self.all
            .iter()
            .filter(|it| it.is_hidden && !it.is_page)
            .map(|it| &it.file.path)
    }

    /// The files whose text or values the note shows.
    pub fn used(&self) -> impl Iterator<Item = &SourcePath> {
        self.all.iter().map(|it| &it.file.path).chain(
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

    /// `removed` and `kept` are the ranges of the nodes that left the tree, and of those still in
    /// it.
    pub(super) fn mark_hidden(&mut self, removed: &[Range<usize>], kept: &[Range<usize>]) {
        let (has_removed, has_kept) = (self.touched_by(removed), self.touched_by(kept));
        // Text that was included in a listing has no nodes of its own.
        let mut blocks: Vec<&Range<usize>> = removed.iter().collect();
        blocks.retain(|block| self.count_before(block.start) == self.count_before(block.end));
        blocks.sort_by_key(|block| block.start);
        let mut furthest = 0;
        let ends = Vec::from_iter(blocks.iter().map(|block| {
            furthest = block.end.max(furthest);
            furthest
        }));
        for (index, inclusion) in self.all.iter_mut().enumerate() {
            let tag = inclusion.asked_at.start;
            let earlier = &ends[..blocks.partition_point(|block| block.start <= tag)];
            let is_in_removed = earlier.last().is_some_and(|end| *end > tag);
            inclusion.is_hidden = (is_in_removed || has_removed[index]) && !has_kept[index];
        }
    }

    /// For each inclusion, whether one of these ranges starts or ends in it.
    fn touched_by(&self, ranges: &[Range<usize>]) -> Vec<bool> {
        let mut touched = vec![false; self.all.len() + 1];
        for offset in ranges.iter().flat_map(|range| [range.start, range.end]) {
            touched[self.count_before(offset)] = true;
        }
        touched.split_off(1)
    }

    fn at(&self, offset: usize) -> Option<&Inclusion> {
        self.all[..self.count_before(offset)].last()
    }

    /// How many inclusions start at or before an offset.
    fn count_before(&self, offset: usize) -> usize {
        self.all.partition_point(|inclusion| inclusion.offset <= offset)
    }
}
