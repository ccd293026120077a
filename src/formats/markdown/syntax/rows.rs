//! Masks what keeps the parser from reading a table as other generators do: tabs or a leading colon
//! in its row of dashes, a head of another width, and bars in its code spans.

use super::masks::Masks;
use crate::base::file::lines;

/// The offset and the text of a line, without its indentation.
type Row<'a> = (usize, &'a str);

pub fn mask_rows(masks: &mut Masks<'_>) {
    // The number of columns of the table that this line stands in.
    let mut columns = None;
    let mut previous = (0, "");
    for (offset, line) in lines(masks.source) {
        let row = line.trim_start_matches([' ', '\t', '>']);
        let start = offset + line.len() - row.len();
        match columns {
            _ if row.is_empty() => columns = None,
            Some(columns) => drop(mask_bars_in_code((start, row), columns, masks)),
            None if is_dashes(row) && previous.1.contains('|') => {
                if row.contains('\t') || row.starts_with(':') {
                    masks.cover(start..start + row.len(), &row.replace('\t', " "), ' ');
                }
                columns = Some(match_head(previous, (start, row), masks));
            }
            None => {}
        }
        previous = (start, row);
    }
}

/// Gives a head and its dashes the same number of cells, where there is room, and tells that number.
fn match_head(head: Row<'_>, (start, dashes): Row<'_>, masks: &mut Masks<'_>) -> usize {
    let columns = cells_in(dashes);
    let cells = cells_in(head.1) - mask_bars_in_code(head, columns, masks);
    // The bars in a formula are masked later.
    let may_hold_formula = head.1.contains('$') || head.1.contains(r"\(");
    if cells > columns && !may_hold_formula && 2 * cells < dashes.len() {
        masks.cover(start..start + dashes.len(), &("|-".repeat(cells) + "|"), ' ');
        return cells;
    }
    let missing = columns.saturating_sub(cells);
    if let Some(text) = head.1.trim_end().strip_suffix('|')
        && missing > 0
        && text.ends_with(&" ".repeat(missing))
    {
        masks.cover(head.0 + text.len() - missing..head.0 + text.len(), "", '|');
    }
    columns
}

fn is_dashes(row: &str) -> bool {
    row.bytes().all(|byte| b"|:- \t".contains(&byte)) && row.contains("--") && row.contains('|')
}

fn cells_in(row: &str) -> usize {
    let row = row.trim_end();
    let inner = row.strip_prefix('|').unwrap_or(row);
    1 + bars_in(inner.strip_suffix('|').unwrap_or(inner)).count()
}

fn bars_in(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('|')
        .map(|(at, _)| at)
        .filter(|at| !text[..*at].ends_with('\\'))
}

/// Only a row with too many cells is mended, since one backtick may well stand in each of two.
/// Gives the number of bars that it masks.
fn mask_bars_in_code((start, row): Row<'_>, columns: usize, masks: &mut Masks<'_>) -> usize {
    if !row.contains('`') || cells_in(row) <= columns {
        return 0;
    }
    // The backticks that opened a span, and the bars since then.
    let (mut ticks, mut bars) = (0, Vec::new());
    let (mut at, before) = (0, masks.count());
    for run in row.as_bytes().chunk_by(|a, b| (*a, *b) == (b'`', b'`')) {
        match run[0] {
            b'`' if ticks == 0 => ticks = run.len(),
            b'`' if ticks == run.len() => {
                ticks = 0;
                bars.drain(..).for_each(|bar| masks.defuse(start + bar));
            }
            b'|' if ticks > 0 && !row[..at].ends_with('\\') => bars.push(at),
            _ => {}
        }
        at += run.len();
    }
    masks.count() - before
}
