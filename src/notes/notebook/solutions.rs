//! Takes the solutions out of a notebook, for its page and its download alike.

use super::{Cell, saved::CellType};
use crate::document::{is_solution_heading, is_solution_tag};

/// The cells that are tagged as solutions, and those below a heading such as "Solution".
pub fn remove(cells: &mut Vec<Cell<'_>>) {
    // The level of the heading whose section is being left out.
    let mut hidden_level = None;
    cells.retain(|cell| {
        let text = if cell.kind == CellType::Markdown { cell.source.text.trim_start() } else { "" };
        let ends_section = |(level, _): (usize, &str)| hidden_level.is_none_or(|hidden| level <= hidden);
        if hidden_level.is_some() && !text.lines().next().and_then(heading).is_some_and(ends_section) {
            return false;
        }
        // Within a cell that stays, the reader of Markdown leaves the section out.
        hidden_level = None;
        for (level, title) in text.lines().filter_map(heading) {
            if hidden_level.is_none_or(|hidden| level <= hidden) {
                hidden_level = is_solution_heading(title).then_some(level);
            }
        }
        !cell.tags.iter().any(|tag| is_solution_tag(tag))
    });
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    (title.len() < line.len() && title.starts_with(' ')).then(|| (line.len() - title.len(), title))
}
