//! Lines, and the indentation by which they nest.
//!
//! A nested block is a slice of the note's lines. Its marker is cut off in place, so nesting copies
//! nothing.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

const TAB_STOP: usize = 8;

/// A line that is not blank, unless its marker was all of it.
#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'t> {
    /// Without blanks at either end.
    pub text: &'t str,
    /// The column at which `text` starts.
    pub indent: usize,
    /// Where `text` starts in the text that is being read.
    pub offset: usize,
    pub blanks_before: usize,
}

impl<'t> SourceLine<'t> {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn follows_blank(&self) -> bool {
        self.blanks_before > 0
    }

    /// Some of its bytes, trimmed. They start at `column`.
    pub fn part(&self, bytes: Range<usize>, column: usize) -> Self {
        let untrimmed = &self.text[bytes.clone()];
        let text = untrimmed.trim_start();
        let blanks = &untrimmed[..untrimmed.len() - text.len()];
        let (indent, offset) =
            (blanks.chars().fold(column, column_after), self.offset + bytes.start + blanks.len());
        Self { text: text.trim_end(), indent, offset, ..*self }
    }

    /// What follows its first `length` bytes.
    pub fn after(&self, length: usize) -> Self {
        self.part(
            length..self.text.len(),
            self.text[..length].chars().fold(self.indent, column_after),
        )
    }

    /// For each column from `indent` on, the offset in `text` of the character that is drawn there.
    pub fn columns(&self) -> Vec<usize> {
        let mut offsets = Vec::new();
        for (offset, sign) in self.text.char_indices() {
            offsets.resize(column_after(self.indent + offsets.len(), sign) - self.indent, offset);
        }
        offsets
    }
}

fn column_after(column: usize, sign: char) -> usize {
    if sign == '\t' {
        (column / TAB_STOP + 1) * TAB_STOP
    } else {
        column + sign.width().unwrap_or(1)
    }
}

pub fn split(text: &str) -> Vec<SourceLine<'_>> {
    let mut lines = Vec::new();
    let mut blanks_before = 0;
    for (offset, text) in crate::base::file::lines(text) {
        let line = SourceLine { text, indent: 0, offset, blanks_before }.after(0);
        if line.text.is_empty() {
            blanks_before += 1;
        } else {
            lines.push(line);
            blanks_before = 0;
        }
    }
    lines
}

pub fn range(lines: &[SourceLine<'_>]) -> Range<usize> {
    lines
        .first()
        .zip(lines.last())
        .map_or(0..0, |(first, last)| first.offset..last.range().end)
}

pub fn margin(lines: &[SourceLine<'_>]) -> Option<usize> {
    lines.iter().map(|line| line.indent).min()
}

/// How many lines the first has, with those after it that are indented further.
pub fn hanging(lines: &[SourceLine<'_>]) -> usize {
    1 + indented(&lines[1..], lines[0].indent)
}

/// How many of the first lines are indented beyond `margin`.
pub fn indented(lines: &[SourceLine<'_>], margin: usize) -> usize {
    lines.iter().take_while(|line| line.indent > margin).count()
}

/// How many lines precede the first blank one.
pub fn unbroken(lines: &[SourceLine<'_>]) -> usize {
    lines.len().min(1) + lines.iter().skip(1).take_while(|line| !line.follows_blank()).count()
}

/// Cuts a marker of `length` bytes off the first line, whose rest then counts as being in line with
/// the others.
pub fn body<'l, 't>(lines: &'l mut [SourceLine<'t>], length: usize) -> &'l mut [SourceLine<'t>] {
    lines[0] = lines[0].after(length);
    if lines[0].text.is_empty() {
        return &mut lines[1..];
    }
    lines[0].indent = margin(&lines[1..]).unwrap_or(0);
    lines
}

/// The lines as text, less the indentation that they share.
pub fn verbatim(lines: &[SourceLine<'_>]) -> String {
    let margin = margin(lines).unwrap_or(0);
    let mut text = String::new();
    for line in lines {
        let blanks = if text.is_empty() { 0 } else { line.blanks_before };
        text.extend([&"\n".repeat(blanks), &" ".repeat(line.indent - margin), line.text, "\n"]);
    }
    text
}

pub fn joined(lines: &[SourceLine<'_>], separator: &str) -> String {
    lines.iter().map(|line| line.text).collect::<Vec<_>>().join(separator)
}

/// The length of `mark`, if `text` starts with it and a blank or the end follows.
pub fn marker(text: &str, mark: &str) -> Option<usize> {
    text.strip_prefix(mark)
        .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
        .map(|_| mark.len())
}
