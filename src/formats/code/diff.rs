//! What changed from one version of some code to another.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::{
    Language,
    figure::{self, Gutter},
    highlight::Highlighted,
    lines::LineSet,
};
use crate::base::{file::SourceFile, html::Html};

/// How many unchanged lines stay in view on each side of a change.
const CONTEXT_LINES: usize = 3;

/// What a solution changes in its task. `None` if they differ in nothing but blanks at the ends of
/// lines.
pub fn diff(task: &SourceFile, solution: &SourceFile, language: Language) -> Option<Html> {
    if compared(task.text.trim_end()).eq(compared(solution.text.trim_end())) {
        return None;
    }
    let (old, new) =
        (Highlighted::new(&task.text, language), Highlighted::new(&solution.text, language));
    let mut html = Html::default();
    figure::write(
        &mut html,
        language,
        Gutter::Diff,
        &Html::default(),
        &changes(&old, &new, true, &LineSet::default()),
    );
    Some(html)
}

/// The lines of both versions. With `fold`, those far from any change are hidden.
pub(super) fn changes(
    old: &Highlighted,
    new: &Highlighted,
    fold: bool,
    highlight: &LineSet,
) -> Html {
    let (old_lines, new_lines): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let (old_text, new_text): (Vec<_>, Vec<_>) =
        (compared(old.code).collect(), compared(new.code).collect());
    // This variant of Myers bounds its work by the size of the input, so it needs no deadline.
    let steps = similar::capture_diff_slices(Algorithm::Myers, &old_text, &new_text);
    let mut html = Html::default();
    let write_new = |html: &mut Html, lines: Range<usize>, [plain, highlighted]: [&str; 2]| {
        for line in lines {
            let classes = if highlight.contains(line + 1) { highlighted } else { plain };
            figure::write_line(html, new, new_lines[line].clone(), classes);
        }
    };
    for (index, step) in steps.iter().enumerate() {
        let (tag, deleted, lines) = step.as_tag_tuple();
        if tag != DiffTag::Equal {
            for line in &old_lines[deleted] {
                figure::write_line(&mut html, old, line.clone(), "d");
            }
            write_new(&mut html, lines, ["a", "a h"]);
            continue;
        }
        let head = if index == 0 { 0 } else { CONTEXT_LINES };
        let tail = if index + 1 == steps.len() { 0 } else { CONTEXT_LINES };
        if fold && steps.len() > 1 && lines.len() > head + tail + 1 {
            write_new(&mut html, lines.start..lines.start + head, ["", "h"]);
            html.push_markup("<span class=\"l x\">\n</span><span class=folded hidden>");
            write_new(&mut html, lines.start + head..lines.end - tail, ["", "h"]);
            html.push_markup("</span>");
            write_new(&mut html, lines.end - tail..lines.end, ["", "h"]);
        } else {
            write_new(&mut html, lines, ["", "h"]);
        }
    }
    html
}

fn compared(code: &str) -> impl Iterator<Item = &str> {
    code.lines().map(str::trim_end)
}
