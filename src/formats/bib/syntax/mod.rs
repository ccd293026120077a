//! The blocks of a .bib file, with their places.
//!
//! Most of the work is error recovery. A slip with one sensible reading is a warning; after any
//! other the parser moves on to the next line that starts an entry, so that one run reports them
//! all.

mod scan;
mod value;

use std::ops::Range;

use self::scan::{
    BlockStart, entry_without_at, field_name, first_entry_line, is_blank, lines_with_at,
    split_while, starts_field, starts_line,
};
pub use self::value::{FieldValue, MAX_VALUE_BYTES, ValuePart};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, lines},
};

const MAX_ENTRIES: usize = 200_000;
const MAX_FIELDS: usize = 5_000;
const MAX_KEY_BYTES: usize = 1_000;
/// Past this many errors, the file is taken to be something other than a bibliography.
const MAX_ERRORS: usize = 100;

pub enum BibItem<'a> {
    /// `@string`: each field defines an abbreviation.
    Strings(Vec<RawField<'a>>),
    Entry(RawEntry<'a>),
}

pub struct RawEntry<'a> {
    pub kind: &'a str,
    /// Empty if the entry has none.
    pub key: &'a str,
    /// From `@` to the end of the key.
    pub head: Range<usize>,
    pub fields: Vec<RawField<'a>>,
}

pub struct RawField<'a> {
    pub name: &'a str,
    pub value: FieldValue<'a>,
}

pub fn parse<'a>(file: &'a SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Vec<BibItem<'a>> {
    diagnostics.extend(file.password_warnings());
    let mut parser =
        BibParser { file, text: &file.text, at: 0, close: '}', owner: "", diagnostics };
    let mut blocks = Vec::new();
    let mut errors = 0;
    while let Some(head) = parser.next_head() {
        let start = parser.at;
        match parser.block(&head) {
            Ok(block) => blocks.extend(block),
            Err(error) => {
                parser.diagnostics.push(error);
                parser.at = lines_with_at(parser.text, start + head.length)
                    .next()
                    .unwrap_or(parser.text.len());
                errors += 1;
            }
        }
        let limit = match () {
            () if errors >= MAX_ERRORS => format!("reached the limit of {MAX_ERRORS} errors"),
            () if blocks.len() > MAX_ENTRIES => {
                format!("has more than the limit of {MAX_ENTRIES} entries")
            }
            () => continue,
        };
        parser.diagnostics.push(
            Diagnostic::error(
                Problem::PastLimit,
                format!("this file {limit}; the rest is not read"),
            )
            .in_file(&file.path),
        );
        break;
    }
    let has_text = || {
        file.text.lines().any(|line| {
            line.trim_start().starts_with(char::is_alphanumeric) || line.starts_with(['<', '['])
        })
    };
    if blocks.is_empty() && errors == 0 && has_text() && first_entry_line(&file.text).is_none() {
        let warning = Diagnostic::warning(Problem::BadRecord, "this file holds no BibTeX entry")
            .in_file(&file.path);
        diagnostics.push(
            warning.hint("if it is in another format, such as RIS, export it again as BibTeX"),
        );
    }
    blocks
}

struct BibParser<'a, 'd> {
    file: &'a SourceFile,
    text: &'a str,
    at: usize,
    /// What ends the present block.
    close: char,
    /// What messages call the present block: its key, or else its type.
    owner: &'a str,
    diagnostics: &'d mut Vec<Diagnostic>,
}

impl<'a> BibParser<'a, '_> {
    /// Skips free text and `%` comments, up to the `@` of the next block.
    fn next_head(&mut self) -> Option<BlockStart<'a>> {
        loop {
            let sign = memchr::memchr2(b'@', b'%', self.rest().as_bytes());
            self.warn_of_lost_at_signs(sign.unwrap_or(self.rest().len()));
            self.at += sign?;
            if self.rest().starts_with('%') {
                self.skip_line();
                continue;
            }
            let before = &self.text[..self.at];
            // A mail address is no entry, and neither is "ask @kim (she knows)".
            let head = BlockStart::starting(self.rest()).filter(|head| {
                super::RecordKind::is_entry_type(head.kind)
                    || !before.ends_with(|c: char| c.is_alphanumeric() || c == '\\')
                        && (head.close == '}' || starts_line(before))
            });
            if head.is_some() {
                return head;
            }
            self.warn_of_headless_entry();
            self.at += 1;
        }
    }

    /// Looks through `length` bytes of free text. It is only a warning, since some comment an entry
    /// out in this way.
    fn warn_of_lost_at_signs(&mut self, length: usize) {
        for (offset, line) in lines(&self.rest()[..length]) {
            let start = self.at + offset + line.len() - line.trim_start().len();
            if let Some(kind) = entry_without_at(&self.text[start..]) {
                let warning = Diagnostic::warning(
                    Problem::BadRecord,
                    "this entry has no `@`, so it is not read",
                );
                let hint =
                    format!("write `@{kind}`; to leave it out, put `@comment{{…}}` around it");
                self.diagnostics
                    .push(warning.at(self.file.span(start..start + kind.len())).hint(hint));
            }
        }
    }

    fn warn_of_headless_entry(&mut self) {
        let (kind, rest) = split_while(&self.rest()[1..], |c| c.is_ascii_alphabetic());
        if super::RecordKind::is_entry_type(kind) && starts_line(&self.text[..self.at]) {
            let line_end = rest.find('\n').unwrap_or(rest.len());
            if field_name(rest[line_end..].trim_start()).is_some() {
                let error = Diagnostic::error(
                    Problem::BadRecord,
                    format!("`{{` is missing after `@{kind}`"),
                );
                self.diagnostics
                    .push(error.at(self.file.span(self.at..self.at + 1 + kind.len())));
            }
        }
    }

    fn block(&mut self, head: &BlockStart<'a>) -> Result<Option<BibItem<'a>>, Diagnostic> {
        let start = self.at;
        self.at += head.length;
        self.close = head.close;
        self.owner = self.text[start..self.at - 1].trim_end();
        let is = |kind: &str| head.kind.eq_ignore_ascii_case(kind);
        if is("comment") || is("preamble") {
            return self.skip_block(start).map(|()| None);
        }
        if is("string") {
            return Ok(Some(BibItem::Strings(self.fields(start..self.at)?)));
        }
        let key = self.key()?;
        let range = start..if key.is_empty() { start + head.length } else { self.at };
        if !key.is_empty() {
            self.owner = key;
            self.expect_comma("the key", range.end);
        }
        Ok(Some(BibItem::Entry(RawEntry {
            kind: head.kind,
            key,
            head: range.clone(),
            fields: self.fields(range)?,
        })))
    }

    /// Skips a block with all that it holds, entries too.
    fn skip_block(&mut self, start: usize) -> Result<(), Diagnostic> {
        if self.close == '}' {
            self.at += value::closing_brace(self.rest()).ok_or_else(|| {
                Diagnostic::error(
                    Problem::BadRecord,
                    format!("this `{}` is never closed", self.owner),
                )
                .at(self.file.span(start..self.at))
            })?;
        }
        Ok(())
    }

    fn key(&mut self) -> Result<&'a str, Diagnostic> {
        self.skip_blanks();
        let rest = self.rest();
        let mut depth = 0usize;
        let mut previous = ' ';
        let end = rest.char_indices().find(|&(index, c)| {
            let starts_word = std::mem::replace(&mut previous, c).is_whitespace();
            match c {
                _ if index > MAX_KEY_BYTES => return true,
                ',' | '\n' => return true,
                '{' => depth += 1,
                '}' if depth > 0 => depth -= 1,
                _ => {
                    return c == self.close
                        || starts_word && (c == '%' || starts_field(&rest[index..]));
                }
            }
            false
        });
        let key = rest[..end.map_or(rest.len(), |(index, _)| index)].trim_end();
        if key.len() > MAX_KEY_BYTES {
            return Err(self.error_here(format!(
                "this key is longer than the limit of {MAX_KEY_BYTES} bytes"
            )));
        }
        self.at += key.len();
        Ok(key)
    }

    fn fields(&mut self, head: Range<usize>) -> Result<Vec<RawField<'a>>, Diagnostic> {
        let mut fields: Vec<RawField<'a>> = Vec::with_capacity(12);
        loop {
            self.skip_blanks();
            if self.eat(',') {
                continue;
            }
            if self.eat(self.close) {
                if self.was_closed_early() {
                    continue;
                }
                return Ok(fields);
            }
            if self.rest().is_empty() || BlockStart::starting(self.rest()).is_some() {
                self.leave_unclosed(head, fields.last())?;
                return Ok(fields);
            }
            if fields.len() == MAX_FIELDS {
                return Err(self.error_here(format!(
                    "`{}` has more than the limit of {MAX_FIELDS} fields",
                    self.owner
                )));
            }
            let field = self.field(fields.last())?;
            self.expect_comma(format_args!("`{}`", field.name), field.value.range.end);
            fields.push(field);
        }
    }

    fn field(&mut self, previous: Option<&RawField<'a>>) -> Result<RawField<'a>, Diagnostic> {
        let Some((name, length)) = field_name(self.rest()) else {
            let error = self.error_here(format!("expected `name = value` in `{}`", self.owner));
            return Err(match previous {
                Some(field) => error.hint(format!(
                    "look for a missing `=`, or a stray brace or quote in `{}`",
                    field.name
                )),
                None => error.hint("an entry looks like `@misc{key, title = {A title}}`"),
            });
        };
        self.at += length;
        Ok(RawField { name, value: self.value(name)? })
    }

    fn expect_comma(&mut self, after: impl std::fmt::Display, at: usize) {
        self.skip_blanks();
        if !self.eat(',') && field_name(self.rest()).is_some() {
            let warning = Diagnostic::warning(
                Problem::BadRecord,
                format!("a comma is missing after {after} in `{}`", self.owner),
            );
            self.diagnostics
                .push(warning.at(self.file.span(at.saturating_sub(1)..at)));
        }
    }

    /// Whether more fields follow the brace that seemed to end the block.
    fn was_closed_early(&mut self) -> bool {
        let after = self.at;
        // A comment may be the head of an entry that is commented out, so only a comma lets us look
        // past one.
        self.at = self.text.len() - self.rest().trim_start().len();
        if self.eat(',') {
            self.skip_blanks_where(|comment| !comment.contains('@'));
        }
        let early = starts_field(self.rest());
        if early {
            let warning = Diagnostic::warning(
                Problem::BadRecord,
                format!("an extra `{}` closes `{}` too early", self.close, self.owner),
            );
            self.diagnostics.push(
                warning
                    .at(self.file.span(after - 1..after))
                    .hint("remove it; the fields after it are read"),
            );
        } else {
            self.at = after;
        }
        early
    }

    /// Either the last brace of the block is missing, or a value has taken it and the fields before
    /// it.
    fn leave_unclosed(
        &mut self,
        head: Range<usize>,
        last: Option<&RawField<'a>>,
    ) -> Result<(), Diagnostic> {
        if let Some(field) = last {
            let source = &self.text[field.value.range.clone()];
            let took_fields = source
                .split([',', '\n'])
                .skip(1)
                .any(|part| field_name(part.trim_start()).is_some());
            let took_brace = source
                .strip_suffix('}')
                .is_some_and(|inside| inside.trim_end_matches(' ').ends_with('\n'));
            if took_fields || took_brace {
                return Err(self.unclosed_value(field.name, field.value.range.start));
            }
        }
        let warning = Diagnostic::warning(
            Problem::BadRecord,
            format!("`{}` lacks its closing `{}`", self.owner, self.close),
        );
        self.diagnostics.push(warning.at(self.file.span(head)));
        Ok(())
    }

    fn error_here(&self, message: String) -> Diagnostic {
        Diagnostic::error(Problem::BadRecord, message).at(self.file.span(self.at..self.at + 1))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, c: char) -> bool {
        let found = self.rest().starts_with(c);
        self.at += if found { c.len_utf8() } else { 0 };
        found
    }

    fn skip_blanks(&mut self) {
        self.skip_blanks_where(|_| true);
    }

    /// Skips white space, and the comments that the predicate accepts.
    fn skip_blanks_where(&mut self, is_comment: impl Fn(&str) -> bool) {
        loop {
            let rest = self.rest().trim_ascii_start().trim_start_matches(is_blank);
            self.at = self.text.len() - rest.len();
            if !(rest.starts_with('%') || rest.starts_with("// "))
                || !rest.lines().next().is_some_and(&is_comment)
            {
                return;
            }
            self.skip_line();
        }
    }

    fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }
}
