//! Reads GitHub's tables, and MkDocs' span tables, in which a cell that says `@span` takes in the empty cells to its right.

use std::{borrow::Cow, mem, ops::Range};

use pulldown_cmark::{Alignment as ColumnAlignment, Event, Tag, TagEnd};

use super::Reader;
use crate::formats::document::{
    Closer, ReadsMarkup,
    tree::{Alignment, Cell, Element},
};

const SPAN_MARK: &str = "@span";

#[derive(Default)]
pub struct OpenTable {
    alignments: Vec<ColumnAlignment>,
    in_head: bool,
    column: usize,
    cell_spans: bool,
}

impl Reader<'_, '_> {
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

    pub(super) fn take_span_mark(&mut self, text: &mut Cow<'_, str>) {
        if self.has_span_table
            && text.contains(SPAN_MARK)
            && self
                .tree
                .ancestors()
                .any(|element| matches!(element, Element::Cell(_)))
        {
            *text = text.replace(SPAN_MARK, "").into();
            self.table.cell_spans = true;
        }
    }

    pub(super) fn end_cell(&mut self) {
        if !mem::take(&mut self.table.cell_spans) {
            return self.close();
        }
        let mut columns = 1;
        let mut next_cell = None;
        while let Some((_, range)) = self
            .events
            .next_if(|(event, _)| *event == Event::Start(Tag::TableCell))
        {
            if self
                .events
                .next_if(|(event, _)| *event == Event::End(TagEnd::TableCell))
                .is_none()
            {
                next_cell = Some(range);
                break;
            }
            columns += 1;
        }
        self.table.column += columns - 1;
        if let Some(cell) = self.tree.open_node(&Closer::Parser) {
            cell.element = Element::Cell(Cell { columns: Some(columns), ..Cell::default() });
        }
        self.close();
        if let Some(range) = next_cell {
            self.start_cell(range);
        }
    }
}
