//! What a step writes to.

use std::ops::Range;

use super::{
    context::{Context, OpenFence, Scanner, split_containers},
    listings,
    traced::{Expansion, TracedText},
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    formats::dialect::{Flavor, Input},
};

/// How much longer than its file a note may become.
const MAX_GROWTH: usize = 16 << 20;
/// How far back the start of an address is looked for.
const MAX_ADDRESS_BYTES: usize = 200;

pub struct Rewriter<'a> {
    pub input: &'a Input<'a>,
    expansion: Expansion,
    scanner: Scanner,
    faults: Vec<(Diagnostic, Range<usize>)>,
    /// A limit was passed. Steps stop at that, and the note is not read.
    has_refused: bool,
    /// Whatever is written next must start a new line.
    needs_new_line: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        let mut scanner = Scanner::default();
        scanner.reads_directives = input.dialect.flavor == Flavor::Myst;
        let (expansion, faults) = Default::default();
        Self { input, expansion, scanner, faults, has_refused: false, needs_new_line: false }
    }

    pub fn copy(&mut self, passage: TracedText<'_>) {
        if self.make_room(passage.text, passage) {
            self.expansion.copy(passage);
        }
    }

    /// Writes what the markup `tag` stands for.
    pub fn write(&mut self, text: &str, tag: TracedText<'_>) {
        if self.make_room(text, tag) {
            self.expansion.write(text, tag.origin());
        }
    }

    /// Writes a line of its own, within the quotes and lists that the text ends in.
    pub fn write_line(&mut self, line: &str, tag: TracedText<'_>) {
        self.needs_new_line = !self.is_at_line_start();
        self.write(line, tag);
        self.needs_new_line = true;
    }

    /// What a further line must start with to stay within the last one's quotes and lists.
    pub fn indentation(&mut self) -> String {
        let (containers, _) = split_containers(self.scanner.line(&self.expansion.text));
        containers.replace(|c| !matches!(c, '>' | '\t'), " ")
    }

    pub fn is_at_line_start(&mut self) -> bool {
        split_containers(self.scanner.line(&self.expansion.text)).1.is_empty()
    }

    /// Whether the text ends inside a link's target or an attribute's value.
    pub fn is_in_address(&mut self) -> bool {
        let line = self.scanner.line(&self.expansion.text);
        let tail = &line[line.ceil_char_boundary(line.len().saturating_sub(MAX_ADDRESS_BYTES))..];
        let (before, word) = tail
            .trim_end_matches(' ')
            .rsplit_once(' ')
            .unwrap_or(("", tail.trim_end()));
        let is_open = |(start, end): &(&str, char)| {
            word.rsplit_once(start).is_some_and(|(_, rest)| !rest.contains(*end))
        };
        [("](", ')'), ("=\"", '"'), ("='", '\'')].iter().any(is_open)
            || ["]:", "href=", "src="].iter().any(|start| word.ends_with(start))
            || before.ends_with("]:")
    }

    pub fn ends_with(&self, text: &str) -> bool {
        self.expansion.text.ends_with(text)
    }

    /// The context of markup that is about to be written, and that `following` follows.
    pub fn context(&mut self, following: &str) -> Context {
        self.scanner.context(&self.expansion.text, following)
    }

    /// The fence that the text ends in, and that text.
    pub fn fence(&mut self) -> Option<(&OpenFence, &str)> {
        Some((self.scanner.fence(&self.expansion.text)?, &self.expansion.text))
    }

    /// Adds to the first line of the open fence, and drops all after that line.
    pub fn extend_fence(&mut self, options: &str, tag: TracedText<'_>) {
        if let Some(end) = self.fence().map(|(fence, _)| fence.line.end) {
            self.scanner.rewind_fence();
            self.expansion.truncate(end);
            self.write(options, tag);
        }
    }

    /// The text of the file that `tag` asks for. Without one, the tag is marked and the reason
    /// reported.
    pub fn include(
        &mut self,
        written: &str,
        folders: &[SourcePath],
        tag: TracedText<'_>,
    ) -> Option<TracedText<'a>> {
        self.include_before("", written, folders, tag)
    }

    /// Like [`Self::include`]. `following` tells whether the tag is all that its fence holds.
    pub fn include_before(
        &mut self,
        following: &str,
        written: &str,
        folders: &[SourcePath],
        tag: TracedText<'_>,
    ) -> Option<TracedText<'a>> {
        // What a comment asks for is not needed, and a `-->` in it would end the comment.
        if self.context("") == Context::Comment {
            self.copy(tag);
            return None;
        }
        if let Some(solution) = self.input.hidden_solution(written, folders) {
            listings::withhold(&solution, tag, following, self);
            return None;
        }
        match self.fetch(written, folders, tag) {
            Ok(included) => Some(included),
            Err(fault) => {
                self.fail(fault, tag);
                None
            }
        }
    }

    /// The text of a file, to be written next. In a fence, a note's comments would show.
    pub fn fetch(
        &mut self,
        written: &str,
        folders: &[SourcePath],
        tag: TracedText<'_>,
    ) -> Result<TracedText<'a>, Diagnostic> {
        let is_verbatim = self.context("") == Context::Code;
        let fetch = if is_verbatim { Input::include_verbatim } else { Input::include };
        fetch(self.input, written, folders, tag.origin()).map(TracedText::from)
    }

    /// Reports markup that cannot be rendered, and shows it as it was typed.
    pub fn fail(&mut self, fault: Diagnostic, tag: TracedText<'_>) {
        match self.context("`") {
            Context::Comment => return self.copy(tag),
            Context::Code => self.copy(tag),
            Context::Prose if self.is_in_address() => {
                self.write(&literal(&tag.text.replace(' ', "")), tag)
            }
            Context::Prose => self
                .write(&format!(r#"<code class="unrendered">{}</code>"#, literal(tag.text)), tag),
        }
        self.report(fault, tag);
    }

    pub fn report(&mut self, fault: Diagnostic, tag: TracedText<'_>) {
        if !self.has_refused {
            self.has_refused = fault.is_error();
            self.faults.push((fault, tag.origin()));
        }
    }

    pub fn has_refused(&self) -> bool {
        self.has_refused
    }

    /// Takes over the faults of an output that was written on the side, and gives its text.
    pub fn absorb(&mut self, other: Self) -> String {
        self.has_refused |= other.has_refused;
        other.finish(&mut self.faults).text
    }

    pub fn finish(self, faults: &mut Vec<(Diagnostic, Range<usize>)>) -> Expansion {
        faults.extend(self.faults);
        self.expansion
    }

    /// Prepares for a text, and tells whether it is to be written.
    fn make_room(&mut self, text: &str, tag: TracedText<'_>) -> bool {
        if self.expansion.text.len() + text.len() > self.input.file.text.len() + MAX_GROWTH {
            let message =
                format!("this note expands by more than the limit of {} MiB", MAX_GROWTH >> 20);
            self.report(Diagnostic::error(Problem::PastLimit, message), tag);
        }
        if self.needs_new_line {
            match text.trim_start_matches([' ', '\t']).chars().next() {
                None => return false,
                Some('\n') => {}
                Some(_) => {
                    let start = format!("\n{}", self.indentation());
                    self.expansion.write(&start, tag.origin());
                }
            }
            self.needs_new_line = false;
        }
        !self.has_refused && !text.is_empty()
    }
}

/// Text that reads the same as Markdown and as HTML, on one line.
pub fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\n' => escaped.push(' '),
            _ if c.is_ascii_punctuation() => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
