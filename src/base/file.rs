//! The text of a file, and places in it.

use std::{
    hash::{Hash, Hasher},
    ops::{Deref, Range},
    sync::Arc,
};

use memchr::{memchr, memchr_iter};

pub use super::passwords::{
    Secret, find as find_secrets, find_in_stream as find_secrets_in_stream,
};
use super::{
    diagnostic::{Diagnostic, Problem},
    passwords::{self, SecretKind},
    path::SourcePath,
};

/// A text file, decoded, with `\n` for every line ending, and less its passwords and access tokens.
/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile(Arc<Text>);

#[derive(Debug, PartialEq, Eq)]
pub struct Text {
    pub path: SourcePath,
    pub text: Box<str>,
    /// The offsets at which passwords and tokens were taken out.
    passwords: Box<[(usize, SecretKind)]>,
}

/// Leaves the text itself to `==`, so that a file is cheap as a key, too. Clones are equal without
/// a look at it.
impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.text.len()).hash(state);
    }
}

impl Deref for SourceFile {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.0
    }
}

/// A stretch of a file, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: SourceFile,
    pub range: Range<usize>,
}

/// Text that an author wrote, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    pub text: String,
    pub span: Span,
}

impl Located {
    /// The parts between separators, trimmed, less the empty ones.
    pub fn split(&self, separator: char) -> Vec<Self> {
        self.split_where(|c| c == separator)
    }

    pub fn split_where(&self, is_separator: impl FnMut(char) -> bool) -> Vec<Self> {
        let parts = self
            .text
            .split(is_separator)
            .map(str::trim)
            .filter(|part| !part.is_empty());
        parts
            .map(|part| Self { text: part.to_owned(), span: self.span.narrow(part) })
            .collect()
    }
}

impl SourceFile {
    pub fn new(path: &str, text: &str) -> Self {
        Self(Arc::new(Text {
            path: SourcePath::new(path),
            text: text.into(),
            passwords: Box::default(),
        }))
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn decode(path: SourcePath, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = if memchr(b'\r', text.as_bytes()).is_some() {
            text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            text
        };
        let (text, passwords) =
            passwords::remove(&text).unwrap_or_else(|| (text.into_owned(), Vec::new()));
        let file = Self(Arc::new(Text { path, text: text.into(), passwords: passwords.into() }));
        let invalid = malformed
            .then(|| file.text.find(char::REPLACEMENT_CHARACTER))
            .flatten();
        // UTF-16 without its mark passes for UTF-8, with a NUL between all letters.
        match invalid.or_else(|| memchr(0, file.text.as_bytes())) {
            Some(at) => {
                Err(Diagnostic::error(Problem::UnreadableFile, "this file is not valid UTF-8 text")
                    .at(file.span(at..at + 1))
                    .hint("save the file as UTF-8"))
            }
            None => Ok(file),
        }
    }

    /// Whether the file on disk holds a password or a token that this text lacks.
    pub fn had_passwords(&self) -> bool {
        !self.passwords.is_empty()
    }

    pub fn password_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.passwords
            .iter()
            .map(|&(at, kind)| kind.warning().at(self.span(at..at + 1)))
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.text.len())
    }

    /// The span of `range`, widened to whole characters and cut to the file's end.
    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end).max(start);
        Span { file: self.clone(), range: start..end }
    }
}

impl Span {
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// Each line without its ending, after its offset in the file.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        lines(self.text()).map(|(offset, line)| (self.range.start + offset, line))
    }

    pub fn first_line(&self) -> Self {
        let length = self.text().find('\n').unwrap_or(self.range.len());
        self.file.span(self.range.start..self.range.start + length)
    }

    /// The first place in this span that reads `needle`, or else the whole span.
    pub fn narrow(&self, needle: &str) -> Self {
        let start = self
            .text()
            .find(needle)
            .filter(|_| !needle.is_empty())
            .map(|at| self.range.start + at);
        start.map_or_else(|| self.clone(), |start| self.file.span(start..start + needle.len()))
    }

    /// The line that the span starts on, counted from 1.
    pub fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.file.text.as_bytes()[..self.range.start]).count()
    }
}

/// The offset of a place whose line and byte column count from 1, as parsers give it.
pub fn offset_of(text: &str, line: usize, column: usize) -> usize {
    lines(text)
        .nth(line.saturating_sub(1))
        .map_or(text.len(), |(start, _)| start + column.saturating_sub(1))
}

/// Each line of `text` without its ending, after its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let ranges = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
    ranges
        .take_while(|line| line.start < text.len())
        .map(|line| (line.start, &text[line]))
}

/// The bytes less these ranges, which are in order and do not overlap.
pub fn without_ranges(mut bytes: Vec<u8>, ranges: impl Iterator<Item = Range<usize>>) -> Vec<u8> {
    let (mut length, mut done, end) = (0, 0, bytes.len());
    for range in ranges.chain(std::iter::once(end..end)) {
        bytes.copy_within(done..range.start, length);
        length += range.start - done;
        done = range.end;
    }
    bytes.truncate(length);
    bytes
}
