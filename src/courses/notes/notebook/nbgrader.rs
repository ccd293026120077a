//! Makes the students' copy of an assignment, as nbgrader does: without solutions, hidden tests and
//! marking schemes.

use serde_json::Value;

use super::{NotebookCell, saved::CellType, source::Edit};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
};

/// What follows `BEGIN` and `END`, anywhere in a line.
const REGIONS: [&str; 3] = ["SOLUTION", "HIDDEN TESTS", "MARK SCHEME"];
const CODE_STUB: &str = "YOUR CODE HERE";
const TEXT_STUB: &str = "YOUR ANSWER HERE";

#[derive(Clone, Copy, PartialEq, Eq)]
enum RegionEdge {
    Begin(&'static str),
    End(&'static str),
}

/// Cuts the regions from all cells. A cell that loses anything loses its outputs too, since they
/// would tell.
pub fn clear(
    cells: &mut [NotebookCell<'_>],
    language: &str,
    file: &SourceFile,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut open = None;
    for index in 0..cells.len() {
        let stub = stub(cells[index].kind, language);
        let mut edits = cut_regions(&cells[index].source.text, &stub, &mut open);
        let mut warn = |message: String, hint: &str| {
            diagnostics.push(
                Diagnostic::warning(Problem::GradedAnswer, message)
                    .at(file.span(cells[index].source.range()))
                    .hint(hint),
            );
        };
        // Otter's regions span cells.
        if let Some(region) = open.filter(|_| has_marks(&cells[index].source.text))
            && next_mark(&cells[index + 1..]) != Some(RegionEdge::End(region))
        {
            warn(format!("`BEGIN {region}` is never ended"), "the rest of its cell is left out");
            open = None;
        }
        let (text, grading) = (&cells[index].source.text, &cells[index].grading);
        let has_stub = |text: &str| text.contains(CODE_STUB) || text.contains(TEXT_STUB);
        // In the authors' own copy, the answer may follow a stub.
        let is_unanswered =
            has_stub(text) && (grading["checksum"] != Value::Null || ends_in_stub(text));
        if grading["solution"] == true
            && !is_unanswered
            && !edits.iter().any(|(_, new)| has_stub(new))
        {
            // nbgrader adds a checksum to the students' copy, so this may be a course's own stub.
            if grading["checksum"] != Value::Null {
                let hint = "nbgrader's metadata marks it as an answer; write `YOUR CODE HERE` in it to show it";
                warn("this cell is left out as a solution".into(), hint);
            }
            edits = vec![(0..text.len(), stub)];
        }
        if !edits.is_empty() {
            cells[index].source.edit(edits);
            cells[index].outputs.clear();
        }
    }
}

/// `open` is the region that the text starts in, and is left as the one that it ends in.
fn cut_regions(text: &str, stub: &str, open: &mut Option<&'static str>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::from_iter(open.map(|_| (0..0, String::new())));
    if open.is_none() && !has_marks(text) {
        return edits;
    }
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        match (mark(line), *open) {
            (Some(RegionEdge::Begin(region)), None) => {
                let indent = &line[..line.len() - line.trim_start().len()];
                let stub_lines = stub.lines().filter(|_| region == "SOLUTION");
                edits.push((
                    end - line.len()..end,
                    stub_lines.flat_map(|line| [indent, line, "\n"]).collect(),
                ));
                *open = Some(region);
            }
            (mark, Some(region)) => {
                if let Some((range, _)) = edits.last_mut() {
                    range.end = end;
                }
                *open = Some(region).filter(|_| mark != Some(RegionEdge::End(region)));
            }
            _ => {}
        }
    }
    edits
}

fn ends_in_stub(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let last =
        lines.rfind(|line| !line.is_empty() && !line.starts_with("raise NotImplementedError"));
    last.is_some_and(|line| line.ends_with(CODE_STUB) || line.ends_with(TEXT_STUB))
}

fn has_marks(text: &str) -> bool {
    (text.contains("BEGIN ") || text.contains("END "))
        && text.lines().any(|line| mark(line).is_some())
}

fn next_mark(cells: &[NotebookCell<'_>]) -> Option<RegionEdge> {
    cells.iter().flat_map(|cell| cell.source.text.lines()).find_map(mark)
}

/// A line that quotes a mark in backticks, or names both, only speaks of them.
fn mark(line: &str) -> Option<RegionEdge> {
    let region = REGIONS.into_iter().find(|region| line.contains(region))?;
    let has = |verb: &str| {
        line.find(&format!("{verb} {region}"))
            .is_some_and(|at| line[..at].matches('`').count().is_multiple_of(2))
    };
    match (has("BEGIN"), has("END")) {
        (true, false) => Some(RegionEdge::Begin(region)),
        (false, true) => Some(RegionEdge::End(region)),
        _ => None,
    }
}

fn stub(kind: CellType, language: &str) -> String {
    match language.to_ascii_lowercase().as_str() {
        _ if kind != CellType::Code => TEXT_STUB.to_owned(),
        "python" => format!("# {CODE_STUB}\nraise NotImplementedError()"),
        "r" | "julia" | "bash" => format!("# {CODE_STUB}"),
        "matlab" | "octave" => format!("% {CODE_STUB}"),
        "fortran" => format!("! {CODE_STUB}"),
        _ => format!("// {CODE_STUB}"),
    }
}
