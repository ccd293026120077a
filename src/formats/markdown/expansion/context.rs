//! Tells whether a growing text ends in prose, in code or in an HTML comment.
//!
//! A template's output has no end yet, so the parser cannot be asked. A property test holds the two
//! to the same answers.

use std::ops::Range;

use super::containers::{Containers, unindented, with_tabs_expanded};
use crate::formats::{
    document::DirectiveShape,
    markdown::syntax::{FenceLine, without_containers},
};

/// Bounds the search for the end of a code span, and for the end of a line's quote marks and
/// bullets.
const LOOKAHEAD: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Prose,
    Code,
    Comment,
}

/// Reads each byte once, however often it is asked.
#[derive(Default)]
pub struct Scanner {
    /// Whether ```` ```{note} ```` holds Markdown.
    pub reads_directives: bool,
    done: usize,
    line_start: usize,
    fence: Option<OpenFence>,
    containers: Containers,
    /// The fence of each directive that is open.
    directives: Vec<FenceLine>,
    /// The number of backticks that opened a code span.
    span: Option<usize>,
    in_comment: bool,
}

pub struct OpenFence {
    signs: FenceLine,
    /// Its first line, without the ending.
    pub line: Range<usize>,
    pub info: Range<usize>,
}

impl Scanner {
    /// `following` is what is likely to come next, in which a code span must end to be one.
    pub fn context(&mut self, text: &str, following: &str) -> Context {
        self.advance(text);
        if self.in_comment {
            Context::Comment
        } else if (self.fence.is_some() && self.stays_inside(&text[self.line_start..], following))
            || self.span.is_some_and(|count| closes_span(following, count))
        {
            Context::Code
        } else {
            Context::Prose
        }
    }

    pub fn fence(&mut self, text: &str) -> Option<&OpenFence> {
        self.advance(text);
        self.fence.as_ref()
    }

    /// The last line of the text.
    pub fn line<'t>(&mut self, text: &'t str) -> &'t str {
        self.advance(text);
        &text[self.line_start..]
    }

    /// Goes back to the end of the open fence's first line, which is about to grow.
    pub fn rewind_fence(&mut self) {
        if let Some(fence) = &self.fence {
            (self.done, self.line_start) = (fence.line.end, fence.line.start);
        }
    }

    /// Whether the unfinished last line is within the quotes and items of the one before.
    fn stays_inside(&self, start: &str, following: &str) -> bool {
        let start = &start[..start.floor_char_boundary(LOOKAHEAD)];
        let rest = following[..following.floor_char_boundary(LOOKAHEAD)].lines().next();
        let line = [start, rest.unwrap_or_default()].concat();
        line.trim().is_empty() || self.containers.inside(&with_tabs_expanded(&line)).is_some()
    }

    fn advance(&mut self, text: &str) {
        while let Some(length) = memchr::memchr(b'\n', &text.as_bytes()[self.done..]) {
            let line = self.line_start..self.done + length;
            if self.in_comment || !self.fence_line(text, line.clone()) {
                self.inlines(&text[self.done..line.end]);
            }
            if self.span.is_some() && split_containers(&text[line.clone()]).1.trim().is_empty() {
                self.span = None;
            }
            (self.done, self.line_start) = (line.end + 1, line.end + 1);
        }
        if self.fence.is_none() {
            self.inlines(&text[self.done..]);
        }
        self.done = text.len();
    }

    /// Reads a line if it belongs to a fence.
    fn fence_line(&mut self, text: &str, range: Range<usize>) -> bool {
        if let Some(fence) = self.fence.as_mut().filter(|fence| fence.line.start == range.start) {
            (fence.line.end, fence.info.end) = (range.end, range.end);
            return true;
        }
        let typed = &text[range.clone()];
        let line = with_tabs_expanded(typed);
        if let Some(fence) = self.fence.take()
            && let Some(inside) = self.containers.inside(&line)
        {
            let is_closed = unindented(inside).is_some_and(|it| fence.signs.is_closed_by(it));
            self.fence = Some(fence).filter(|_| !is_closed);
            return true;
        }
        let content = unindented(self.containers.enter(&line)).unwrap_or_default();
        let Some(signs) = FenceLine::of(content).filter(|it| it.sign != ':') else { return false };
        let info = &typed[typed.find(signs.sign).unwrap_or(0) + signs.length..];
        self.span = None;
        if self.directives.last().is_some_and(|open| open.is_closed_by(content)) {
            self.directives.pop();
        } else if self.reads_directives && holds_markdown(info) {
            self.directives.push(signs);
        } else {
            self.fence =
                Some(OpenFence { signs, info: range.end - info.len()..range.end, line: range });
        }
        true
    }

    fn inlines(&mut self, mut rest: &str) {
        loop {
            if self.in_comment {
                let Some((_, after)) = rest.split_once("-->") else { return };
                (rest, self.in_comment) = (after, false);
            }
            let Some(at) = memchr::memchr3(b'`', b'<', b'\\', rest.as_bytes()) else { return };
            let sign = &rest[at..];
            let backticks = sign.len() - sign.trim_start_matches('`').len();
            let mut length = backticks.max(1);
            match self.span {
                Some(count) if count == backticks => self.span = None,
                Some(_) => {}
                None if backticks > 0 => self.span = Some(backticks),
                None if sign.starts_with("\\`") => length = 2,
                None => self.in_comment = sign.starts_with("<!--"),
            }
            rest = &sign[length..];
        }
    }
}

impl OpenFence {
    pub fn is_closed_by(&self, line: &str) -> bool {
        self.signs.is_closed_by(line.trim_start_matches([' ', '\t', '>']))
    }
}

/// A line's indentation, quote marks and bullets, and the rest.
pub fn split_containers(line: &str) -> (&str, &str) {
    let start = &line[..line.floor_char_boundary(LOOKAHEAD)];
    line.split_at(start.len() - without_containers(start).len())
}

fn holds_markdown(info: &str) -> bool {
    let name = info
        .trim_start()
        .strip_prefix('{')
        .and_then(|rest| rest.split_once('}'));
    let is_verbatim = |name| DirectiveShape::of(name).is_some_and(|shape| shape.has_text_body);
    name.is_some_and(|(name, _)| {
        matches!(name, "csv-table" | "glossary" | "parsed-literal") || !is_verbatim(name)
    })
}

fn closes_span(following: &str, count: usize) -> bool {
    let ahead = &following[..following.floor_char_boundary(LOOKAHEAD)];
    let paragraph = ahead.split_once("\n\n").map_or(ahead, |(paragraph, _)| paragraph);
    paragraph
        .split(|c| c != '`')
        .any(|backticks| backticks.len() == count)
}
