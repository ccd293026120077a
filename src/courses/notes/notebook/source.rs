//! A cell's text, which keeps its places in the notebook's file while parts are cut from it.

use std::{collections::BTreeMap, ops::Range};

use percent_encoding::percent_decode_str;
use serde_json::value::RawValue;
use unicode_normalization::UnicodeNormalization;

use super::saved;
use crate::{base::file::SourceFile, courses::notes::ATTACHMENT};

/// How far the end of an attachment's name is looked for.
const MAX_NAME_BYTES: usize = 1024;

#[derive(Clone, Default)]
pub struct CellText {
    pub text: String,
    /// For each saved string, mostly a line: its offset in the text, and its range in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

/// A range of the text, and what takes its place.
pub type Edit = (Range<usize>, String);

impl CellText {
    pub fn new(source: &RawValue, file: &SourceFile) -> Self {
        let mut cell = Self::default();
        for raw in serde_json::from_str(source.get()).unwrap_or_else(|_| vec![source]) {
            let start = saved::offset_in(file, raw.get());
            cell.pieces.push((cell.text.len(), start..start + raw.get().len()));
            cell.text.push_str(&saved::text([raw]).replace('\r', ""));
        }
        cell
    }

    pub fn cut(&mut self, range: Range<usize>) {
        self.edit(vec![(range, String::new())]);
    }

    /// The edits come in order, and do not overlap.
    pub fn edit(&mut self, edits: Vec<Edit>) {
        if edits.iter().all(|(range, new)| range.is_empty() && new.is_empty()) {
            return;
        }
        let mut text = String::new();
        let mut done = 0;
        let mut starts = self.pieces.iter_mut().map(|(start, _)| start).peekable();
        for (range, new) in edits
            .into_iter()
            .chain([(self.text.len()..usize::MAX, String::new())])
        {
            while let Some(start) = starts.next_if(|start| **start < range.end) {
                *start = text.len() + (*start).min(range.start) - done;
            }
            text.extend([&self.text[done..range.start], &new]);
            done = range.end;
        }
        self.text = text;
    }

    pub fn range(&self) -> Range<usize> {
        self.locate(0..self.text.len())
    }

    /// The range of the file that holds a range of the text.
    pub fn locate(&self, range: Range<usize>) -> Range<usize> {
        let piece_at = |offset: usize| {
            self.pieces.get(
                self.pieces
                    .partition_point(|(start, _)| *start <= offset)
                    .saturating_sub(1),
            )
        };
        let pieces =
            piece_at(range.start).zip(piece_at(range.end.saturating_sub(1).max(range.start)));
        pieces.map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }
}

/// Where a text names one of the attachments, as it is or escaped, in either Unicode form.
pub fn mentions<'n, T>(
    text: &str,
    attachments: &'n BTreeMap<String, T>,
) -> Vec<(Range<usize>, &'n String)> {
    let names: BTreeMap<String, &String> =
        attachments.keys().map(|name| (name.nfc().collect(), name)).collect();
    let mut mentions: Vec<(Range<usize>, &String)> = Vec::new();
    for (start, _) in text.match_indices(ATTACHMENT).filter(|_| !names.is_empty()) {
        let rest = &text[start + ATTACHMENT.len()..];
        let rest = &rest[..rest.floor_char_boundary(MAX_NAME_BYTES)];
        let ends = rest
            .match_indices([')', '"', '\'', '>', ' ', '\n', '#'])
            .map(|(end, _)| end);
        let named = |end: usize| {
            let decoded: String =
                percent_decode_str(&rest[..end]).decode_utf8_lossy().nfc().collect();
            let name = names.get(&rest[..end]).or_else(|| names.get(&decoded))?;
            Some((start..start + ATTACHMENT.len() + end, *name))
        };
        if mentions.last().is_none_or(|(last, _)| last.end <= start) {
            mentions.extend(ends.take(16).chain([rest.len()]).find_map(named));
        }
    }
    mentions
}
