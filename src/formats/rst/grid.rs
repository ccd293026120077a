//! Finds the cells of a grid table, by following the border of each from its top left corner.

use std::collections::BTreeSet;

use super::{
    lines::SourceLine,
    tables::{TableCell, TableLayout},
};

/// A sound table takes about four steps for each character. False corners could take far more.
const MAX_STEPS_PER_CHARACTER: usize = 16;

struct Grid<'l, 't> {
    lines: &'l [SourceLine<'t>],
    /// For each line, the byte that is drawn in each column.
    columns: Vec<Vec<usize>>,
    steps_left: usize,
}

/// The lines and columns of a cell's borders.
struct Frame {
    top: usize,
    left: usize,
    bottom: usize,
    right: usize,
}

/// `None` if the cells do not fill a rectangle.
pub fn table<'t>(lines: &[SourceLine<'t>]) -> Option<TableLayout<'t>> {
    let columns: Vec<Vec<usize>> = lines.iter().map(SourceLine::columns).collect();
    let width = columns[0].len();
    if lines.len() < 3 || columns.iter().any(|own| own.len() != width) {
        return None;
    }
    let mut grid =
        Grid { lines, columns, steps_left: MAX_STEPS_PER_CHARACTER * width * lines.len() };
    let frames = grid.frames(width)?;
    let borders = |of: fn(&Frame) -> [usize; 2]| {
        Vec::from_iter(frames.iter().flat_map(of).collect::<BTreeSet<_>>())
    };
    let (rows, columns) =
        (borders(|frame| [frame.top, frame.bottom]), borders(|frame| [frame.left, frame.right]));
    let rank = |borders: &[usize], at: usize| borders.partition_point(|border| *border < at);

    let is_below_head =
        |row: &usize| lines[*row].text.starts_with("+=") && lines[*row].text.ends_with("=+");
    let header_rows = rows.iter().position(is_below_head).unwrap_or(0);
    let mut table =
        TableLayout { rows: rows[1..].iter().map(|_| Vec::new()).collect(), header_rows };
    for Frame { top, left, bottom, right } in frames {
        let mut cell = TableCell {
            lines: Vec::new(),
            rows: rank(&rows, bottom) - rank(&rows, top),
            columns: rank(&columns, right) - rank(&columns, left),
        };
        let mut blanks = 0;
        for (line, bytes) in lines[top + 1..bottom].iter().zip(&grid.columns[top + 1..bottom]) {
            cell.push(
                line.part(bytes[left + 1]..bytes[right], line.indent + left + 1),
                &mut blanks,
            );
        }
        table.rows[rank(&rows, top)].push(cell);
    }
    Some(table)
}

impl Grid<'_, '_> {
    /// In reading order.
    fn frames(&mut self, width: usize) -> Option<Vec<Frame>> {
        let last_line = self.lines.len() - 1;
        let mut frames = Vec::new();
        let mut corners = BTreeSet::from([(0, 0)]);
        // For each column, the line down to which cells have been found.
        let mut filled = vec![0; width - 1];
        while let Some((top, left)) = corners.pop_first() {
            if top == last_line || filled.get(left) != Some(&top) {
                continue;
            }
            let frame = self.frame_at(top, left)?;
            if filled[left..frame.right].iter().any(|line| *line != top) {
                return None;
            }
            filled[left..frame.right].fill(frame.bottom);
            corners.extend([(top, frame.right), (frame.bottom, left)]);
            frames.push(frame);
        }
        filled.iter().all(|line| *line == last_line).then_some(frames)
    }

    fn frame_at(&mut self, top: usize, left: usize) -> Option<Frame> {
        for right in left + 1.. {
            match self.sign(top, right)? {
                b'-' | b'=' => continue,
                b'+' => {}
                _ => break,
            }
            for bottom in top + 1.. {
                match self.sign(bottom, right) {
                    Some(b'+') if self.is_closed(top, left, bottom, right) => {
                        return Some(Frame { top, left, bottom, right });
                    }
                    Some(b'+' | b'|') => {}
                    _ => break,
                }
            }
        }
        None
    }

    /// Whether the bottom and left borders are there.
    fn is_closed(&mut self, top: usize, left: usize, bottom: usize, right: usize) -> bool {
        self.sign(bottom, left) == Some(b'+')
            && (left..right)
                .all(|column| matches!(self.sign(bottom, column), Some(b'+' | b'-' | b'=')))
            && (top..bottom).all(|line| matches!(self.sign(line, left), Some(b'+' | b'|')))
    }

    fn sign(&mut self, line: usize, column: usize) -> Option<u8> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        Some(self.lines.get(line)?.text.as_bytes()[*self.columns[line].get(column)?])
    }
}
