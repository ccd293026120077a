//! The part of a file that a listing shows.

use std::ops::Range;

use super::{
    Language, MAX_SOURCE_BYTES,
    fence::Selector,
    hints::{MAX_PLACES_SHOWN, with_names},
    lines::line_ranges,
    symbol,
};
use crate::base::{diagnostic::Diagnostic, file::SourceFile};

/// Selected lines, without anchor comments and without the indentation that they all share.
pub(super) struct Excerpt {
    pub code: String,
    /// The number that each line has in the file.
    pub numbers: Vec<usize>,
}

/// A line that holds only a comment with `ANCHOR: name` or `ANCHOR_END: name`.
struct Anchor<'a> {
    name: &'a str,
    opens: bool,
}

impl Excerpt {
    pub fn new(file: &SourceFile, language: Language, selector: Option<&Selector>) -> Result<Self, Diagnostic> {
        let path = &file.path;
        if file.text.len() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(Diagnostic::error(format!("`{path}` is too large to include: the limit is {limit} MiB"))
                .hint("link to it, and readers can download it"));
        }
        let all = || (1..).zip(file.text.lines());
        let within = |range: Range<usize>| all().filter(|(number, _)| range.contains(number)).collect();
        let mut lines: Vec<(usize, &str)> = match selector {
            None => all().collect(),
            Some(Selector::Region(name)) => within(region(file, name)?),
            Some(Selector::Symbol(name)) => within(symbol::find(file, language, name)?),
            Some(Selector::Passage(passage)) => passage.select(file, language)?,
            Some(Selector::Lines(set)) => {
                let count = all().count();
                if let Some(line) = set.past(count) {
                    return Err(Diagnostic::error(format!("`{path}` has no line {line}"))
                        .hint(format!("it ends at line {count}; a `region=` moves with the code as it is edited")));
                }
                all().filter(|(number, _)| set.contains(*number)).collect()
            }
        };
        lines.retain(|(_, line)| Anchor::parse(line).is_none());
        if selector.is_some() && lines.iter().all(|(_, line)| line.trim().is_empty()) {
            let part = if let Some(Selector::Region(name)) = selector { &format!("region `{name}`") } else { "range" };
            return Err(Diagnostic::error(format!("the {part} of `{path}` is empty")));
        }
        // In these two languages indentation has a meaning of its own.
        let keeps_columns = matches!(language, Language::FIXED_FORTRAN | Language::MAKE);
        let indent = if keeps_columns { "" } else { shared_indent(lines.iter().map(|(_, line)| *line)) };
        let code = lines.iter().flat_map(|(_, line)| [line.strip_prefix(indent).unwrap_or_default(), "\n"]).collect();
        Ok(Self { code, numbers: lines.iter().map(|(number, _)| *number).collect() })
    }
}

impl<'a> Anchor<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (opener, rest) = line.split_once("ANCHOR")?;
        let opener = opener.trim();
        let is_punctuation = !opener.is_empty() && opener.chars().all(|c| "/*#!%;-<.({ ".contains(c));
        if !is_punctuation && !matches!(opener, "C" | "c" | "REM") {
            return None;
        }
        let closing = rest.strip_prefix("_END");
        let rest = closing.unwrap_or(rest).trim_start().strip_prefix(':')?;
        let name = rest.split_whitespace().next()?.trim_end_matches("*/").trim_end_matches("-->");
        Some(Self { name, opens: closing.is_none() })
    }
}

/// The numbers of the lines between a region's anchors.
fn region(file: &SourceFile, name: &str) -> Result<Range<usize>, Diagnostic> {
    let path = &file.path;
    let lines = (1..).zip(line_ranges(&file.text));
    let anchors: Vec<_> =
        lines.filter_map(|(number, line)| Some((Anchor::parse(&file.text[line.clone()])?, number, line))).collect();
    let own: Vec<_> = anchors.iter().filter(|(anchor, ..)| anchor.name == name).collect();
    let fault = |problem: &str| {
        let mut fault = Diagnostic::error(format!("the region `{name}` of `{path}` {problem}"));
        for (anchor, _, line) in own.iter().take(MAX_PLACES_SHOWN) {
            let line = line.start..line.start + file.text[line.clone()].trim_end().len();
            fault = fault.also(file.span(line), if anchor.opens { "opened here" } else { "closed here" });
        }
        fault
    };
    let listed = |fault| with_names(fault, name, "regions", anchors.iter().map(|(anchor, ..)| anchor.name));
    match own[..] {
        [(first, start, _), (second, end, _)] if first.opens && !second.opens => Ok(start + 1..*end),
        [] => Err(listed(Diagnostic::error(format!("`{path}` has no region `{name}`")))
            .hint(format!("a region lies between the comment lines `ANCHOR: {name}` and `ANCHOR_END: {name}`"))),
        [(only, ..)] if only.opens => {
            Err(listed(fault("is never closed").hint(format!("end it with the comment `ANCHOR_END: {name}`"))))
        }
        [(first, ..), ..] if !first.opens => {
            Err(listed(fault("is not opened").hint(format!("begin it with the comment `ANCHOR: {name}`"))))
        }
        _ => Err(fault("is marked more than once").hint("give each region a name of its own")),
    }
}

fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> &'a str {
    let indent = |line: &'a str| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let shared = |a: &'a str, b: &str| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()];
    lines.filter(|line| !line.trim().is_empty()).map(indent).reduce(shared).unwrap_or_default()
}
