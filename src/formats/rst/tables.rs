//! Reads simple tables, and adds the cells of either kind of table to the tree.

use std::ops::Range;

use super::{
    RstReader, grid,
    lines::{self, SourceLine},
    lists,
};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::document::{
        BodySyntax, MAX_PIECES, ReadsMarkup, TextLocation, too_many_pieces,
        tree::{Cell, Element},
    },
};

#[derive(Default)]
pub struct TableLayout<'t> {
    pub rows: Vec<Vec<TableCell<'t>>>,
    pub header_rows: usize,
}

pub struct TableCell<'t> {
    pub lines: Vec<SourceLine<'t>>,
    /// How many rows it spans.
    pub rows: usize,
    pub columns: usize,
}

pub fn is_grid_border(text: &str) -> bool {
    text.len() >= "+-+".len()
        && text.starts_with("+-")
        && text.ends_with('+')
        && consists_of(text, "+-")
}

/// The number of lines in the simple table that starts here. It ends at a border before a blank
/// line, or at the third.
pub fn simple_length(lines: &[SourceLine<'_>]) -> Option<usize> {
    let is_border =
        |line: &SourceLine<'_>| line.indent == lines[0].indent && consists_of(line.text, "= ");
    if !is_border(&lines[0]) || !lines[0].text.contains(' ') {
        return None;
    }
    let mut borders = (1..lines.len()).filter(|index| is_border(&lines[*index]));
    let second = borders.next()?;
    let is_last = lines.get(second + 1).is_none_or(SourceLine::follows_blank);
    Some(1 + if is_last { second } else { borders.next().unwrap_or(second) })
}

impl RstReader<'_, '_> {
    pub(super) fn grid_table(&mut self, lines: &[SourceLine<'_>]) -> usize {
        let is_row = |line: &&SourceLine<'_>| {
            line.indent == lines[0].indent
                && !line.follows_blank()
                && line.text.starts_with(['+', '|'])
        };
        let lines = &lines[..1 + lines[1..].iter().take_while(is_row).count()];
        match grid::table(lines) {
            Some(table) => self.table(table, lines[0].range()),
            None => {
                self.listing("text", lines);
                let fault = Diagnostic::warning(
                    Problem::BadMarkup,
                    "this table's borders do not line up, so it is shown as typed",
                );
                self.report(fault, lines[0].range());
            }
        }
        lines.len()
    }

    pub(super) fn simple_table(&mut self, lines: &[SourceLine<'_>]) {
        let starts = column_starts(&lines[0]);
        if starts.len().saturating_mul(lines.len()) > MAX_PIECES {
            return self.tree.refuse(too_many_pieces(), self.locate(lines[0].range()));
        }
        let is_rule = |line: &SourceLine<'_>| {
            line.indent == starts[0]
                && (consists_of(line.text, "= ")
                    || (consists_of(line.text, "- ") && line.text.contains("--")))
        };
        let mut table = TableLayout::default();
        let mut rest = &lines[1..];
        while let [first, others @ ..] = rest {
            if is_rule(first) {
                if first.text.starts_with('=') && !others.is_empty() {
                    table.header_rows = table.rows.len();
                }
                rest = others;
                continue;
            }
            // A line whose first column is empty continues a row. A rule below a row says which
            // columns it joins.
            let row;
            (row, rest) = rest.split_at(1 + lines::indented(others, starts[1] - 1));
            let mut own_starts = rest
                .first()
                .filter(|next| is_rule(next))
                .map_or(starts.clone(), column_starts);
            own_starts.retain(|start| starts.binary_search(start).is_ok());
            table.rows.push(simple_row(row, &own_starts, &starts));
        }
        self.table(table, lines[0].range());
    }

    fn table(&mut self, table: TableLayout<'_>, range: Range<usize>) {
        add(table, range, self, Self::blocks);
    }
}

/// Whether a text is a grid table as Pandoc reads them: with colons in a border for alignment.
pub fn is_pandoc_grid(text: &str) -> bool {
    !text.is_empty() && grid::table(&lines_of_grid(&without_alignment(text))).is_some()
}

/// Adds such a table, whose cells hold blocks in the reader's own syntax.
pub fn read_pandoc_grid<'a>(text: &str, range: Range<usize>, reader: &mut impl ReadsMarkup<'a>) {
    let text = without_alignment(text);
    let place = TextLocation::Within(reader.locate(range.clone()));
    if let Some(table) = grid::table(&lines_of_grid(&text)) {
        add(table, range, reader, |reader, lines| {
            let cell = reader.keep(lines::verbatim(lines));
            reader.read(cell, BodySyntax::Blocks, place.clone());
        });
    }
}

fn without_alignment(text: &str) -> String {
    let plain = |line: &str| match consists_of(line.trim(), "+-=:") {
        true => line.replace(':', if line.contains('=') { "=" } else { "-" }),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(plain).collect()
}

/// The first line comes without the indentation that the others have.
fn lines_of_grid(text: &str) -> Vec<SourceLine<'_>> {
    lines::split(text)
        .into_iter()
        .map(|line| SourceLine { indent: 0, ..line })
        .collect()
}

fn add<'a, R: ReadsMarkup<'a>>(
    table: TableLayout<'_>,
    range: Range<usize>,
    reader: &mut R,
    read_cell: impl Fn(&mut R, &mut [SourceLine<'_>]),
) {
    reader.open(Element::Scroll, range.clone());
    reader.open(Element::Table, range.clone());
    for (index, row) in table.rows.into_iter().enumerate() {
        let is_header = index < table.header_rows;
        if is_header && index == 0 {
            reader.open(Element::TableHead, range.clone());
        }
        reader.open(Element::Row, range.clone());
        for TableCell { mut lines, rows, columns } in row {
            let [rows, columns] =
                [rows, columns].map(|count| Some(count).filter(|count| *count > 1));
            let cell = Cell { is_header, rows, columns, ..Cell::default() };
            reader.open(Element::Cell(cell), range.clone());
            read_cell(reader, &mut lines);
            reader.close();
            lists::tighten_if_simple(reader.tree().previous());
        }
        reader.close();
        if index + 1 == table.header_rows {
            reader.close();
        }
    }
    reader.close();
    reader.close();
}

impl<'t> TableCell<'t> {
    /// Adds the next line's part of the cell. `blanks` counts the empty parts since the last that
    /// was not.
    pub fn push(&mut self, part: SourceLine<'t>, blanks: &mut usize) {
        *blanks += part.blanks_before;
        if part.text.is_empty() {
            *blanks += 1;
        } else {
            self.lines
                .push(SourceLine { blanks_before: std::mem::take(blanks), ..part });
        }
    }
}

/// A cell reaches to the start of the next, so text that runs into a gap is kept.
fn simple_row<'t>(
    lines: &[SourceLine<'t>],
    starts: &[usize],
    table_starts: &[usize],
) -> Vec<TableCell<'t>> {
    let rank = |index: usize| {
        starts
            .get(index)
            .map_or(table_starts.len(), |own| table_starts.partition_point(|start| start < own))
    };
    let cell = |index| {
        (TableCell { lines: Vec::new(), rows: 1, columns: rank(index + 1) - rank(index) }, 0)
    };
    let mut cells: Vec<_> = (0..starts.len()).map(cell).collect();
    for line in lines {
        let columns = line.columns();
        let byte = |start: Option<&usize>| {
            start
                .and_then(|start| columns.get(start.saturating_sub(line.indent)))
                .copied()
                .unwrap_or(line.text.len())
        };
        for (index, (cell, blanks)) in cells.iter_mut().enumerate() {
            let bytes = byte(starts.get(index))..byte(starts.get(index + 1));
            cell.push(line.part(bytes, starts[index].max(line.indent)), blanks);
        }
    }
    cells.into_iter().map(|(cell, _)| cell).collect()
}

fn column_starts(rule: &SourceLine<'_>) -> Vec<usize> {
    let signs = rule.text.as_bytes();
    let is_start = |at: &usize| signs[*at] != b' ' && (*at == 0 || signs[at - 1] == b' ');
    (0..signs.len()).filter(is_start).map(|at| rule.indent + at).collect()
}

fn consists_of(text: &str, signs: &str) -> bool {
    text.chars().all(|sign| signs.contains(sign))
}
