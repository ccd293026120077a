//! Cuts the HTML comments that start in one cell and end in a later one.

use super::{NotebookCell, saved::CellType};
use crate::{
    base::file::lines,
    formats::{dialect::Input, document::Exposure, markdown::open_comment},
};

pub fn cut_across(cells: &mut [NotebookCell<'_>], input: &Input<'_>) {
    for first in 0..cells.len() {
        let (cell, later) = cells[first..].split_first_mut().expect("the index is in range");
        if cell.kind == CellType::Markdown
            && let Some(start) = open_comment(&cell.source.text, input)
            && let Some((last, end)) = comment_end(later)
        {
            cell.source.cut(start..cell.source.text.len());
            later[..last]
                .iter_mut()
                .for_each(|cell| cell.visibility.cell = Exposure::Removed);
            later[last].source.cut(0..end);
        }
    }
}

/// The cell with the first `-->` that starts or ends a line, and the offset after that. Any other
/// is an arrow.
fn comment_end(cells: &[NotebookCell<'_>]) -> Option<(usize, usize)> {
    for (index, cell) in cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.kind == CellType::Markdown)
    {
        for (offset, line) in lines(&cell.source.text) {
            // Another comment starts here, and owns the next `-->`.
            if line.contains("<!--") {
                return None;
            }
            if line.trim_start().starts_with("-->") || line.trim_end().ends_with("-->") {
                return Some((index, offset + line.find("-->")? + "-->".len()));
            }
        }
    }
    None
}
