//! The value of a field: braced, quoted and bare pieces, joined by `#`.

use std::ops::Range;

use super::{
    BibParser,
    scan::{first_entry_line, starts_field},
};
use crate::base::diagnostic::{Diagnostic, Problem};

/// The limit on one value. A list of three thousand authors takes a tenth of it.
pub const MAX_VALUE_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 100;

pub struct FieldValue<'a> {
    pub first: ValuePart<'a>,
    /// The further parts, which `#` joins to the first.
    pub rest: Vec<ValuePart<'a>>,
    pub range: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum ValuePart<'a> {
    Text(&'a str),
    /// A word without quotes, which names an `@string` if there is one.
    Bare(&'a str),
}

enum Unreadable {
    Unclosed,
    TooDeep,
}

impl<'a> BibParser<'a, '_> {
    pub(super) fn value(&mut self, field: &str) -> Result<FieldValue<'a>, Diagnostic> {
        self.skip_blanks();
        let start = self.at;
        let mut value =
            FieldValue { first: self.piece(field)?, rest: Vec::new(), range: start..self.at };
        loop {
            self.skip_blanks();
            if !self.eat('#') {
                return Ok(value);
            }
            self.skip_blanks();
            value.rest.push(self.piece(field)?);
            value.range.end = self.at;
            if value.range.len() > MAX_VALUE_BYTES {
                return Err(self.past_limit(
                    field,
                    start,
                    &format!("is longer than the limit of {MAX_VALUE_BYTES} bytes"),
                ));
            }
        }
    }

    fn piece(&mut self, field: &str) -> Result<ValuePart<'a>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let window = &rest[..rest.floor_char_boundary(MAX_VALUE_BYTES)];
        let (open, end) = match rest.chars().next() {
            Some('{') => (1, braced(&window[1..])),
            Some('"') => (1, quoted(&window[1..])),
            Some('“') => (
                '“'.len_utf8(),
                window
                    .find('”')
                    .map(|end| end - '“'.len_utf8())
                    .ok_or(Unreadable::Unclosed),
            ),
            _ => return Ok(self.bare()),
        };
        let text = match end {
            Ok(end) => &rest[open..open + end],
            Err(Unreadable::TooDeep) => {
                return Err(self.past_limit(
                    field,
                    start,
                    &format!("nests braces deeper than the limit of {MAX_NESTING}"),
                ));
            }
            Err(Unreadable::Unclosed)
                if window.len() < rest.len() && first_entry_line(window).is_none() =>
            {
                return Err(self.past_limit(
                    field,
                    start,
                    &format!("is longer than the limit of {MAX_VALUE_BYTES} bytes"),
                ));
            }
            Err(Unreadable::Unclosed) => return Err(self.unclosed_value(field, start)),
        };
        if let Some(inner) = first_entry_line(text).filter(|&at| text[..at].contains('\n')) {
            // An abstract may quote an entry. But after a closing brace, it is the file's next
            // entry.
            if text[..inner].trim_end().ends_with('}')
                || !ends_value(&rest[2 * open + text.len()..])
            {
                return Err(self.unclosed_value(field, start));
            }
        }
        self.at += 2 * open + text.len();
        Ok(ValuePart::Text(text))
    }

    /// BibTeX allows one word here, but people also leave the braces off addresses, page ranges and
    /// short phrases.
    fn bare(&mut self) -> ValuePart<'a> {
        let rest = self.rest();
        let mut depth = 0usize;
        let mut previous = ' ';
        let end = rest.char_indices().find(|&(index, c)| {
            let starts_word = std::mem::replace(&mut previous, c).is_whitespace();
            match c {
                '\n' => return true,
                '{' => depth += 1,
                '}' if depth > 0 => depth -= 1,
                ',' | '}' => return depth == 0,
                '#' => return starts_word || !rest.starts_with("http"),
                _ => {
                    return c == self.close
                        || starts_word && (c == '%' || c == '@' || starts_field(&rest[index..]));
                }
            }
            false
        });
        let text = rest[..end.map_or(rest.len(), |(index, _)| index)].trim_end();
        self.at += text.len();
        let is_word = text.starts_with(|c: char| !c.is_ascii_digit())
            && !text.contains([' ', '\\', '{'])
            && !text.contains("://");
        if is_word { ValuePart::Bare(text) } else { ValuePart::Text(text) }
    }

    pub(super) fn unclosed_value(&self, field: &str, start: usize) -> Diagnostic {
        Diagnostic::error(
            Problem::BadRecord,
            format!("the value of `{field}` in `{}` is never closed", self.owner),
        )
        .at(self.file.span(start..start + 1))
        .hint("each `{` and `\"` in it needs a partner")
    }

    fn past_limit(&self, field: &str, start: usize, fault: &str) -> Diagnostic {
        Diagnostic::error(
            Problem::BadRecord,
            format!("the value of `{field}` in `{}` {fault}", self.owner),
        )
        .at(self.file.span(start..start + 1))
    }
}

/// Where the group that `text` is the inside of ends, at any depth and length.
pub(super) fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    memchr::memchr2_iter(b'{', b'}', text.as_bytes()).find(|&at| {
        let closes = text.as_bytes()[at] == b'}';
        let found = closes && depth == 0;
        depth = if closes { depth.saturating_sub(1) } else { depth + 1 };
        found
    })
}

/// BibTeX counts `\{` as a brace, and `{C:\}` relies on that; people who write one alone expect
/// that it does not.
fn braced(text: &str) -> Result<usize, Unreadable> {
    let scan = |honour_escapes: bool| {
        let mut depth = 0;
        for at in memchr::memchr2_iter(b'{', b'}', text.as_bytes()) {
            match text.as_bytes()[at] {
                _ if honour_escapes && text[..at].ends_with('\\') => {}
                b'{' if depth == MAX_NESTING => return Err(Unreadable::TooDeep),
                b'{' => depth += 1,
                _ if depth == 0 => return Ok(at),
                _ => depth -= 1,
            }
        }
        Err(Unreadable::Unclosed)
    };
    let fits = |end: &Result<usize, Unreadable>| {
        end.as_ref().is_ok_and(|end| ends_value(&text[end + 1..]))
    };
    let strict = scan(false);
    if fits(&strict) {
        return strict;
    }
    Some(scan(true)).filter(fits).unwrap_or(strict)
}

/// A quote ends the value only where something that can follow a value does, so `"M\"uller"` is
/// read whole.
fn quoted(text: &str) -> Result<usize, Unreadable> {
    let mut depth = 0;
    for at in memchr::memchr3_iter(b'{', b'}', b'"', text.as_bytes()) {
        match text.as_bytes()[at] {
            b'{' if depth == MAX_NESTING => return Err(Unreadable::TooDeep),
            b'{' => depth += 1,
            b'}' if depth == 0 => break,
            b'}' => depth -= 1,
            _ if depth == 0
                && (ends_value(&text[at + 1..])
                    || text[at + 1..].trim_start_matches(' ').starts_with('\n')) =>
            {
                return Ok(at);
            }
            // The quote that opens a later field's value: ours was never closed.
            _ if depth == 0 && text[..at].trim_end().ends_with('=') => break,
            _ => {}
        }
    }
    Err(Unreadable::Unclosed)
}

fn ends_value(after: &str) -> bool {
    let after = after.trim_start();
    after.starts_with([',', '}', ')', '#', '%']) || starts_field(after)
}
