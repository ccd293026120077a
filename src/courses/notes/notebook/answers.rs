//! Cuts the code that a comment marks as the answer, within a cell that also holds the task.

use super::{NotebookCell, saved::CellType, source::Edit};
use crate::{
    base::file::lines,
    formats::document::{Exposure, is_solution_comment},
};

/// Only Otter-Grader's assignments have these.
const OTTER_SIGNS: [&str; 2] = ["BEGIN QUESTION", "# ASSIGNMENT CONFIG"];

/// Otter's marks count as nbgrader's do, whether or not solutions are hidden.
pub fn cut(cells: &mut [NotebookCell<'_>], hides_solutions: bool) {
    let is_otter = cells
        .iter()
        .any(|cell| OTTER_SIGNS.iter().any(|it| cell.source.text.contains(it)));
    for cell in cells.iter_mut().filter(|_| is_otter || hides_solutions) {
        let text = cell.source.text.as_str();
        let mut edits: Vec<Edit> = lines(text)
            .filter_map(|line| otter_edit(line, cell.kind, is_otter))
            .collect();
        if cell.kind == CellType::Code {
            let comment =
                lines(text).find(|(_, line)| hides_solutions && is_solution_comment(line));
            match comment {
                _ if is_otter && is_for_graders(text) => {
                    cell.visibility.cell = Exposure::Removed;
                }
                Some((start, _)) if text[..start].trim().is_empty() => {
                    cell.visibility.cell = cell.visibility.cell.max(Exposure::Withheld);
                }
                Some((start, line)) => {
                    edits.retain(|(range, _)| range.end <= start);
                    let mark = if line.starts_with('#') { "#" } else { "//" };
                    edits.push((start..text.len(), format!("{mark} ...")));
                }
                None => {}
            }
        }
        if !edits.is_empty() {
            cell.source.edit(edits);
            cell.outputs.clear();
        }
    }
}

/// Whether Otter keeps a cell from students: a hidden test, or one that it is told to ignore.
fn is_for_graders(code: &str) -> bool {
    let first = code.trim_start().lines().next().unwrap_or_default().to_lowercase();
    let comment = first.strip_prefix('#').map(|rest| rest.trim_matches(['#', ' ']));
    let is_hidden = || code.lines().any(|line| line.trim() == "hidden: true");
    matches!(comment, Some("hidden" | "hidden test" | "ignore"))
        || (first.contains("begin test config") && is_hidden())
}

/// What a line gives way to in Otter's copy for students.
fn otter_edit((start, line): (usize, &str), kind: CellType, is_otter: bool) -> Option<Edit> {
    let range = start..start + line.len();
    if kind != CellType::Code {
        let is_answer = is_otter
            && (line.trim_start_matches(['*', '_']).starts_with("SOLUTION")
                || line.starts_with("**Solution"));
        return is_answer.then(|| (range, "YOUR ANSWER HERE".to_owned()));
    }
    let (code, options) = line.rsplit_once("SOLUTION")?;
    let code = code.trim_end().strip_suffix('#')?;
    let indent = &code[..code.len() - code.trim_start().len()];
    let stub = match (options.trim(), code.split_once(" = ")) {
        ("NO PROMPT", _) => String::new(),
        ("", Some((name, _))) if !name.contains('(') => format!("{name} = ..."),
        ("", _) => format!("{indent}..."),
        _ => return None,
    };
    Some((range, stub))
}
