//! Puts columns of prose one after the other, where a file draws them row by row.
//!
//! A table is drawn in the same way and must keep its rows, and so must code with remarks beside
//! it. So lines change places only if each column is made of sentences that wrap.

use std::ops::Range;

use super::{layout::bullet, lines::TextLine};

const MAX_COLUMNS: usize = 4;
/// In ems, the most that one line is below another with no blank between them.
const MAX_LEADING: f64 = 1.7;
/// A shorter line is taken for a cell or a label.
const MIN_WORDS: usize = 4;

struct Column<'a> {
    span: Range<f64>,
    lines: Vec<&'a TextLine>,
}

pub fn put_in_reading_order(lines: &mut [TextLine]) {
    let mut rest = lines;
    while !rest.is_empty() {
        let columns = columns_at_start(rest);
        let length = columns.iter().map(|column| column.lines.len()).sum::<usize>().max(1);
        let is_prose = !columns.is_empty() && columns.iter().all(Column::is_prose);
        let edges: Vec<f64> = columns.iter().map(|column| column.span.start).collect();
        let (band, others) = rest.split_at_mut(length);
        if is_prose {
            band.sort_by_key(|line| edges.partition_point(|edge| *edge <= line.start.x));
        }
        rest = others;
    }
}

/// If the first lines stand side by side, each starts a column. The columns end at a line that
/// crosses a gutter, or at a blank across them all, as there is between the rows of a table.
fn columns_at_start(lines: &[TextLine]) -> Vec<Column<'_>> {
    let pairs = lines.windows(2).take(MAX_COLUMNS);
    let count = 1 + pairs.take_while(|pair| is_beside(&pair[0], &pair[1])).count();
    if !(2..=MAX_COLUMNS).contains(&count) {
        return Vec::new();
    }
    let mut columns: Vec<Column> = lines[..count].iter().map(Column::starting_with).collect();
    for (before, line) in lines[count - 1..].iter().zip(&lines[count..]) {
        let drop = (line.start.y - before.start.y) / line.size;
        let mut touched = columns.iter_mut().filter(|column| column.overlaps(line));
        match (touched.next(), touched.next()) {
            (Some(column), None) if (-1.0..MAX_LEADING).contains(&drop) => column.push(line),
            _ => break,
        }
    }
    columns
}

fn is_beside(line: &TextLine, next: &TextLine) -> bool {
    next.start.x > line.end.x && (next.start.y - line.start.y).abs() < line.size
}

impl<'a> Column<'a> {
    fn starting_with(line: &'a TextLine) -> Self {
        Self { span: line.start.x..line.end.x, lines: vec![line] }
    }

    fn overlaps(&self, line: &TextLine) -> bool {
        line.start.x < self.span.end && self.span.start < line.end.x
    }

    fn push(&mut self, line: &'a TextLine) {
        self.span = self.span.start.min(line.start.x)..self.span.end.max(line.end.x);
        self.lines.push(line);
    }

    fn is_prose(&self) -> bool {
        let wrapped = self
            .lines
            .windows(2)
            .filter(|pair| self.wraps(pair[0], pair[1]))
            .count();
        // Cells in lower case seem to run on as well, but have no full stops or bullets.
        let has_sentences = self.lines.iter().any(|line| {
            line.text.ends_with(['.', '?', '!'])
                || line.text.contains(". ")
                || bullet(&line.text).is_some()
        });
        has_sentences
            && 2 * wrapped >= self.lines.len()
            && self
                .lines
                .iter()
                .all(|line| line.is_level() && !line.is_fixed_width())
    }

    /// Whether a sentence goes on in `next`, because `line` had no room for another word.
    fn wraps(&self, line: &TextLine, next: &TextLine) -> bool {
        let word = next.text.split(' ').next().unwrap_or_default();
        // Letters are about half an em wide. An em more allows for lines that were broken by hand.
        let room_needed = (0.5 * word.chars().count() as f64 + 1.5) * line.size;
        line.text.split(' ').count() >= MIN_WORDS
            && line.end.x + room_needed > self.span.end
            && !line.text.ends_with(['.', '?', '!'])
            && (word.starts_with(char::is_lowercase) || line.text.ends_with([',', '-']))
    }
}
