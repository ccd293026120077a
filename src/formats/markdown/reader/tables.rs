//! Reads GitHub's tables.

use std::ops::Range;

use pulldown_cmark::Alignment as ColumnAlignment;

use super::MarkdownReader;
use crate::formats::document::{
    ReadsMarkup,
    tree::{Alignment, Cell, Element},
};

#[derive(Default)]
pub struct OpenTable {
    alignments: Vec<ColumnAlignment>,
    in_head: bool,
    column: usize,
}

impl MarkdownReader<'_, '_> {
    pub(super) fn start_table(&mut self, alignments: Vec<ColumnAlignment>, range: Range<usize>) {
        self.table.alignments = alignments;
        self.open(Element::Scroll, range.clone());
        self.open(Element::Table, range);
    }

    pub(super) fn start_row(&mut self, in_head: bool, range: Range<usize>) {
        self.table.in_head = in_head;
        self.table.column = 0;
        if in_head {
            self.open(Element::TableHead, range.clone());
        }
        self.open(Element::Row, range);
    }

    pub(super) fn start_cell(&mut self, range: Range<usize>) {
        let alignment = match self.table.alignments.get(self.table.column) {
            Some(ColumnAlignment::Center) => Alignment::Center,
            Some(ColumnAlignment::Right) => Alignment::Right,
            _ => Alignment::Start,
        };
        self.table.column += 1;
        self.open(
            Element::Cell(Cell { is_header: self.table.in_head, alignment, ..Cell::default() }),
            range,
        );
    }
}
