//! Cuts the comments from Markdown, and leaves those in code.

use std::{iter, ops::Range, sync::LazyLock};

use pulldown_cmark::{Event, Tag};
use regex::Regex;

use crate::formats::{
    dialect::Input,
    document::{RawHtml, comments_in},
    markdown::syntax::{self, CodeRanges, TextKind},
};

/// `[//]: # (a remark)`: a link's definition that leads nowhere.
static REMARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^ {0,3}\[[^\]\n]*\]: *(?:#|<>) +["'(].*$"#).expect("the pattern is valid")
});

pub fn without_comments(source: &str, input: &Input<'_>) -> String {
    if !source.contains("<!--") && !source.contains("]:") {
        return source.to_owned();
    }
    // The page reports a text that is past the limits.
    let Some(listings) = CodeRanges::of(source, input.dialect) else {
        return String::new();
    };
    let mut parts = Vec::new();
    let mut done = 0;
    for code in listings.iter().chain(iter::once(source.len()..source.len())) {
        if let Some(prose) = source.get(done..code.start) {
            let remarks = REMARK.find_iter(prose).map(|remark| remark.range());
            for range in comments_in(prose)
                .chain(remarks)
                .map(|range| done + range.start..done + range.end)
            {
                parts.extend(stand_in(source, &range).map(|stand_in| (range, stand_in)));
            }
        }
        done = done.max(code.end);
    }
    parts.sort_by_key(|(range, _)| range.start);
    let (mut kept, mut done) = (String::new(), 0);
    for (range, stand_in) in parts {
        if range.start >= done {
            kept.extend([&source[done..range.start], stand_in]);
        }
        done = done.max(range.end);
    }
    kept + &source[done..]
}

/// Where the comment starts that `source` ends in.
pub fn open_comment(source: &str, input: &Input<'_>) -> Option<usize> {
    if source[source.rfind("<!--")?..].contains("-->") {
        return None;
    }
    let parsed =
        syntax::parse(source, TextKind::Blocks, input.dialect, &RawHtml::in_note(source)).ok()?;
    let (_, block) = parsed
        .events
        .iter()
        .rfind(|(event, _)| matches!(event, Event::Start(Tag::HtmlBlock)))?;
    let html = source.get(block.start..)?;
    let comment = comments_in(html)
        .last()
        .filter(|comment| !html[comment.clone()].ends_with("-->"))?;
    Some(block.start + comment.start).filter(|start| *start < block.end)
}

/// What takes a comment's place, so that the rest reads the same. `None` for what only looks like a
/// comment, and is shown.
fn stand_in(source: &str, range: &Range<usize>) -> Option<&'static str> {
    let (before, after) =
        (source[..range.start].trim_end_matches(' '), source[range.end..].trim_start_matches(' '));
    let starts_line = before.is_empty() || before.ends_with('\n');
    let comment = &source[range.clone()];
    if !comment.starts_with("<!--") {
        Some("")
    } else if !comment.ends_with("-->") {
        starts_line.then_some("")
    } else if source[..range.start].ends_with('\\') {
        None
    } else {
        // A blank line in its place would end the block around it.
        let is_between_lines =
            before.ends_with('\n') && !before.ends_with("\n\n") && after.starts_with('\n');
        Some(if is_between_lines && !after.starts_with("\n\n") && after.len() > 1 {
            "<!-- -->"
        } else {
            ""
        })
    }
}
