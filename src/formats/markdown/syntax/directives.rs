//! MyST's directives: a fence of backticks or colons with `{name} argument`, then options, then the
//! body.
//!
//! A body of blocks stays in place between two markers, so that it shares the note's links and
//! footnotes. Any other body is taken out whole.

use std::ops::Range;

use super::{
    FenceLine,
    markers::{Marker, Opening, directive},
    masks::Masks,
};
use crate::{
    base::file::lines,
    formats::{
        code::Language,
        dialect::{Dialect, Flavor},
        document::{Attributes, DirectiveShape},
    },
};

/// How far the end of a body of blocks is looked for. One that is longer stays in place.
const MAX_SEARCHED_LINES: usize = 2000;

/// As in CommonMark.
const MAX_FENCE_INDENT: usize = 3;

/// A line of a directive, less what the blocks around the directive put before it.
struct BodyLine<'a> {
    text: &'a str,
    end: usize,
}

impl BodyLine<'_> {
    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// A line that is indented beyond `max_indent` belongs to the body.
    fn closes(&self, fence: FenceLine, max_indent: usize) -> bool {
        fence.is_closed_by(self.text.trim_start()) && self.indent() <= max_indent
    }
}

/// Where a fence stands.
#[derive(Clone, Copy)]
pub struct Surroundings<'d> {
    pub dialect: &'d Dialect,
    /// Where the innermost list item around it starts.
    pub item: Option<usize>,
}

/// Masks the directive whose fence starts at `start`, if there is one. A fence of backticks comes
/// with the `end` that the parser has found. Gives the end of what was taken out.
pub fn mask(
    start: usize,
    end: Option<usize>,
    around: Surroundings<'_>,
    masks: &mut Masks<'_>,
) -> Option<usize> {
    let source = masks.source;
    let block = source.get(start..end.unwrap_or(source.len()))?;
    let first = block.lines().next()?;
    let info = first.trim_start_matches(['`', '~', ':']);
    let (fence, first_end) = (FenceLine::of(first)?, start + first.len());
    let mut opening = directive(info.trim())?;
    let is_own =
        || around.dialect.flavor == Flavor::Myst && Language::from_label(opening.name).is_none();
    let shape = DirectiveShape::of(opening.name)
        .or_else(|| (end.is_none() || is_own()).then(DirectiveShape::default))?;

    let column = column_at(source, start);
    let quotes = source[..start]
        .chars()
        .rev()
        .take(column)
        .filter(|sign| *sign == '>')
        .count();
    let rows = lines(block).skip(1).map(|(offset, line)| BodyLine {
        text: without_prefix(line, column, quotes),
        end: start + offset + line.len(),
    });
    let margin = around.item.map_or(0, |item| text_column(source, item));
    let own_indent = column.saturating_sub(margin.max("> ".len() * quotes));
    let is_closing =
        |row: &BodyLine<'_>| row.closes(fence, MAX_FENCE_INDENT.saturating_sub(own_indent));
    let (body, closing) = match end {
        Some(_) => {
            let mut body: Vec<BodyLine<'_>> = rows.collect();
            let closing = body.pop_if(|row| is_closing(row));
            (body, closing)
        }
        None => {
            let mut rows = rows
                .take(if shape.has_text_body { usize::MAX } else { MAX_SEARCHED_LINES })
                .peekable();
            (std::iter::from_fn(|| rows.next_if(|row| !is_closing(row))).collect(), rows.next())
        }
    };
    let (options, body) = body.split_at(read_options(&body, &mut opening.options));
    let is_open_ended = closing.is_none() && end.is_some();
    let is_misread = || {
        is_shifted(body, own_indent)
            || (around.dialect.flavor == Flavor::Myst && !is_balanced(body))
    };
    // In MyST, a fence that is never closed ends with the text around it.
    let is_last =
        around.dialect.flavor == Flavor::Myst && options.len() + body.len() < MAX_SEARCHED_LINES;
    let is_taken_out =
        if closing.is_some() { is_misread() } else { is_last && is_shifted(body, own_indent) };
    if shape.has_text_body || is_open_ended || is_taken_out {
        let end = closing
            .as_ref()
            .or(body.last())
            .or(options.last())
            .map_or(first_end, |row| row.end);
        masks.mark(
            start..end,
            Marker::Whole { opening, body: text_of(body), is_closed: closing.is_some() },
        );
        return Some(end);
    }
    if end.is_some() || !options.is_empty() {
        mark_ends(
            opening,
            start..options.last().map_or(first_end, |row| row.end),
            closing.filter(|_| end.is_some()),
            masks,
        );
    }
    None
}

fn mark_ends<'a>(
    opening: Opening<'a>,
    head: Range<usize>,
    closing: Option<BodyLine<'_>>,
    masks: &mut Masks<'a>,
) {
    masks.mark(head, Marker::Open(opening));
    if let Some(BodyLine { text, end }) = closing {
        masks.mark(end - text.trim_start().len()..end, Marker::Close);
    }
}

/// MyST takes a fence's own indentation off its body. Left in place, the two could add up to that
/// of a code block.
fn is_shifted(body: &[BodyLine<'_>], own_indent: usize) -> bool {
    own_indent > 0 && body.iter().any(|row| row.indent() > 0 && !row.text.trim().is_empty())
}

fn column_at(source: &str, offset: usize) -> usize {
    source[..offset]
        .chars()
        .rev()
        .take_while(|sign| *sign != '\n')
        .count()
}

/// The column at which the text of a list's item starts.
fn text_column(source: &str, item: usize) -> usize {
    let text = source
        .get(item..)
        .unwrap_or_default()
        .trim_start_matches(' ')
        .trim_start_matches(|sign: char| !sign.is_whitespace());
    column_at(source, source.len() - text.trim_start_matches(' ').len())
}

/// In MyST, a fence ends all that is open inside it. Left in place, such a block would take the
/// fence for its own.
fn is_balanced(body: &[BodyLine<'_>]) -> bool {
    let mut rows = body.iter();
    while let Some(row) = rows.next() {
        let Some(fence) = FenceLine::of(row.text.trim_start()) else { continue };
        let max_indent = row.indent().max(MAX_FENCE_INDENT);
        let is_stray_end = fence.sign == ':' && fence.is_bare;
        if is_stray_end || !rows.any(|later| later.closes(fence, max_indent)) {
            return false;
        }
    }
    true
}

fn without_prefix(line: &str, column: usize, mut quotes: usize) -> &str {
    let is_prefix = |sign: &u8| match sign {
        b'>' if quotes > 0 => {
            quotes -= 1;
            true
        }
        other => matches!(other, b' ' | b'\t'),
    };
    &line[line.bytes().take(column).take_while(is_prefix).count()..]
}

fn text_of(body: &[BodyLine<'_>]) -> String {
    let is_filled = |row: &BodyLine<'_>| !row.text.trim().is_empty();
    let filled = body.iter().position(is_filled).zip(body.iter().rposition(is_filled));
    filled
        .iter()
        .flat_map(|(first, last)| &body[*first..=*last])
        .flat_map(|row| [row.text, "\n"])
        .collect()
}

/// The second `---` may be left out if no body follows.
fn unclosed_options(rows: &[BodyLine<'_>]) -> Option<usize> {
    let is_option = |row: &BodyLine<'_>| {
        row.text
            .split_whitespace()
            .next()
            .is_none_or(|key| key.ends_with(':'))
    };
    (!rows.is_empty() && rows.iter().all(is_option)).then_some(rows.len())
}

/// Options are lines of `:key: value`, or of `key: value` between two of `---`. Gives the number of
/// their rows.
fn read_options(rows: &[BodyLine<'_>], options: &mut Attributes) -> usize {
    let blanks = rows.iter().take_while(|row| row.text.trim().is_empty()).count();
    let is_dashes = |row: &BodyLine<'_>| row.text.trim() == "---";
    let yaml_end = rows
        .first()
        .filter(|first| is_dashes(first))
        .and_then(|_| rows[1..].iter().position(is_dashes).or(unclosed_options(&rows[1..])));
    let (mark, lines) = yaml_end.map_or((":", &rows[blanks..]), |length| ("", &rows[1..=length]));
    let mut pairs: Vec<(&str, String)> = Vec::new();
    let mut count = 0;
    for row in lines {
        let text = row.text.trim();
        let is_key = |key: &str| key.starts_with(char::is_alphabetic) && !key.contains([' ', '`']);
        let pair = text
            .strip_prefix(mark)
            .and_then(|pair| pair.split_once(':'))
            .filter(|(key, _)| is_key(key));
        let goes_on = yaml_end.is_some() && (pair.is_none() || row.indent() > lines[0].indent());
        match (pair, pairs.last_mut()) {
            (_, Some((_, value))) if goes_on => value.extend([" ", text]),
            (Some((key, value)), _) => pairs.push((key, value.to_owned())),
            _ if yaml_end.is_some() => {}
            _ => break,
        }
        count += 1;
    }
    for (key, value) in &pairs {
        let value = value.trim().trim_start_matches(['|', '>']).trim_start();
        let unquoted = ['"', '\'']
            .into_iter()
            .find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
        options.push_option(key, unquoted.unwrap_or(value));
    }
    match yaml_end {
        Some(length) => rows.len().min(length + 2),
        None if count > 0 => blanks + count,
        None => 0,
    }
}
