//! Turns an include of code into our own `file=` listing, with its link to the source, its API
//! names and its compile check.

use std::fmt::Write;

use super::{context::Context, rewriter::Rewriter, traced::TracedText};
use crate::{
    base::{
        file::{self, Span},
        path::SourcePath,
    },
    formats::code::{Fence, IndexedFile, Language, Listing},
};

/// The backticks of a fence that a step writes: more than any listing is likely to hold.
pub const FENCE: &str = "``````````";
/// What a path in an info string cannot hold.
const UNQUOTABLE: [char; 4] = ['"', '`', '\\', '&'];

/// Makes the open fence a listing of these lines of a file, if `tag` is all that it holds.
/// `following` follows the tag.
pub fn fill_fence(
    lines: &[TracedText<'_>],
    tag: TracedText<'_>,
    following: &str,
    out: &mut Rewriter<'_>,
) -> bool {
    let input = out.input;
    let Some(info) = info_of_lone_tag(following, out) else { return false };
    let spans: Vec<Span> = lines.iter().map(|line| input.span(line.origin())).collect();
    let Some(options) = options(&spans, &input.file.path) else { return false };
    // Other tools pass over what is a fault in a listing, such as a highlighted line that is not
    // there.
    let info = info + &options;
    let source = IndexedFile::new(spans[0].file.clone());
    let is_sound = Fence::parse(&info)
        .and_then(|fence| Listing::included(&fence, &source, None))
        .is_ok();
    if is_sound {
        out.extend_fence(&options, tag);
    }
    is_sound
}

/// The info string of the open fence, if that holds nothing but the tag that `following` follows.
fn info_of_lone_tag(following: &str, out: &mut Rewriter<'_>) -> Option<String> {
    let (fence, text) = out.fence()?;
    let mut next_lines = following.split('\n');
    let is_alone = text[fence.line.end + 1..]
        .trim_start_matches([' ', '\t', '>'])
        .is_empty()
        && next_lines.next().is_some_and(|rest| rest.trim().is_empty())
        && next_lines.next().is_some_and(|line| fence.is_closed_by(line));
    is_alone.then(|| text[fence.info.clone()].to_owned())
}

/// Writes a listing of a hidden solution, which gives way to a notice. Among other code, there is
/// no room for one.
pub fn withhold(
    solution: &SourcePath,
    tag: TracedText<'_>,
    following: &str,
    out: &mut Rewriter<'_>,
) {
    let path = solution.relative_to(&out.input.file.path.parent());
    if path.contains(UNQUOTABLE) {
        return;
    }
    let option = format!(r#" file="{path}""#);
    if info_of_lone_tag(following, out).is_some() {
        out.extend_fence(&option, tag);
    } else if out.context(following) == Context::Prose {
        out.write_line(&format!("{FENCE}text{option}"), tag);
        out.write_line(FENCE, tag);
    }
}

/// Writes a whole file in a fence of its own.
pub fn write_fenced(
    code: TracedText<'_>,
    language: &str,
    tag: TracedText<'_>,
    out: &mut Rewriter<'_>,
) {
    out.write_line(&format!("{FENCE}{language}"), tag);
    let new_line = format!("\n{}", out.indentation());
    out.write(&new_line, tag);
    let lines: Vec<TracedText<'_>> = code.lines().collect();
    if !fill_fence(&lines, tag, &format!("\n{FENCE}"), out) {
        for line in lines {
            out.copy(line);
            out.write(&new_line, tag);
        }
    }
    out.write_line(FENCE, tag);
}

/// The fence's options that select these lines, if a listing would show the same.
fn options(lines: &[Span], note: &SourcePath) -> Option<String> {
    let file = &lines.first()?.file;
    let path = file.path.relative_to(&note.parent());
    // A listing publishes all of its file, which is right for source code alone.
    let is_code = !file.path.is_note() && Language::of_file(&file.path).is_some();
    if !is_code || path.contains(UNQUOTABLE) {
        return None;
    }
    let starts: Vec<usize> = file::lines(&file.text).map(|(start, _)| start).collect();
    let numbers: Vec<usize> = lines
        .iter()
        .map(|line| starts.partition_point(|at| *at <= line.range.start))
        .collect();
    if !numbers.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut options = format!(r#" file="{path}""#);
    if numbers.len() < starts.len() {
        let mut separator = " lines=";
        for run in numbers.chunk_by(|a, b| a + 1 == *b) {
            write!(options, "{separator}{}-{}", run[0], run[run.len() - 1]).ok()?;
            separator = ",";
        }
    }
    Some(options)
}
