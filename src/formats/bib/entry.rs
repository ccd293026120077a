//! An entry with its `@string` abbreviations expanded. Its values are still TeX.

use std::{borrow::Cow, ops::Range};

use super::RichText;
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, Span},
    text::single_spaced,
};

/// What `@string`, `crossref` and `xdata` may add to a site's entries in all.
const MAX_EXPANSION_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct BibEntry {
    /// The word after `@`, in lower case.
    pub kind: String,
    pub key: String,
    pub span: Span,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    /// With its braces balanced and its white space collapsed.
    pub value: String,
    pub range: Range<usize>,
    /// Only for an inherited field. An `Arc` in every field would make threads contend on its
    /// reference count.
    pub file: Option<SourceFile>,
}

impl BibEntry {
    /// Each field of this name that is not empty: a repeated field loses nothing.
    #[inline]
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Field> {
        self.fields
            .iter()
            .filter(move |field| field.name == name && !field.value.is_empty())
    }

    #[inline]
    pub fn get(&self, name: &'static str) -> Option<&Field> {
        self.all(name).next()
    }

    /// The text of the first of these fields that has any.
    pub fn text(&self, names: &[&'static str]) -> Option<RichText> {
        names
            .iter()
            .flat_map(|name| self.all(name))
            .map(Field::text)
            .find(|text| !text.is_empty())
    }

    /// A title with its subtitle, if it has one.
    pub fn titled(&self, title: &'static str, subtitle: &'static str) -> Option<RichText> {
        let title = self.text(&[title])?;
        Some(match self.text(&[subtitle]) {
            Some(subtitle) if title.plain().ends_with(['.', ':', '?', '!']) => {
                title.joined(" ", &subtitle)
            }
            Some(subtitle) => title.joined(": ", &subtitle),
            None => title,
        })
    }

    /// The keys in a field such as `ids`.
    pub fn list(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.all(name).flat_map(Field::keys)
    }

    /// All that the entry says but its key, whatever the order of its fields.
    pub fn content(&self) -> String {
        let mut fields: Vec<String> = self
            .fields
            .iter()
            .map(|field| format!("{}={}", field.name, field.value))
            .collect();
        fields.sort();
        format!("{} {}", self.kind, fields.join("\n"))
    }

    /// A warning that reads "the `FIELD` of `KEY` FAULT".
    pub fn warning(&self, field: &Field, fault: &str) -> Diagnostic {
        let owner =
            if self.key.is_empty() { "this entry".to_owned() } else { format!("`{}`", self.key) };
        Diagnostic::warning(Problem::BadRecord, format!("the `{}` of {owner} {fault}", field.name))
            .at(self.span_of(field))
    }

    pub fn span_of(&self, field: &Field) -> Span {
        field
            .file
            .as_ref()
            .unwrap_or(&self.span.file)
            .span(field.range.clone())
    }
}

impl Field {
    pub fn new(name: &'static str, source: &str, range: Range<usize>) -> Self {
        Self { name, value: collapsed(&balanced(source), name == "abstract"), range, file: None }
    }

    pub fn text(&self) -> RichText {
        RichText::from_tex(&self.value)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.value.split(',').map(str::trim).filter(|key| !key.is_empty())
    }
}

fn collapsed(source: &str, keep_paragraphs: bool) -> String {
    // A value that starts with `%` and a new line only hides that line break from TeX.
    let source = source
        .strip_prefix("%\n")
        .filter(|rest| !rest.starts_with('\n'))
        .unwrap_or(source)
        .trim();
    // Pasted text has no-break spaces where nobody meant a tie.
    let is_tidy = |line: &str| {
        memchr::memchr3(b'\n', b'\t', 0xa0, line.as_bytes()).is_none() && !line.contains("  ")
    };
    if is_tidy(source) {
        return source.to_owned();
    }
    let mut text = String::with_capacity(source.len());
    let mut after_blank_line = false;
    for line in source.split('\n').map(str::trim) {
        if !text.is_empty() && !line.is_empty() {
            text.push_str(if keep_paragraphs && after_blank_line { "\n\n" } else { " " });
        }
        if is_tidy(line) {
            text.push_str(line);
        } else {
            text.push_str(&single_spaced(line));
        }
        after_blank_line = line.is_empty();
    }
    text
}

/// Escapes unbalanced braces, so that any BibTeX reader can read the value back.
fn balanced(value: &str) -> Cow<'_, str> {
    let (mut open, mut lone) = (Vec::new(), Vec::new());
    for at in memchr::memchr2_iter(b'{', b'}', value.as_bytes()) {
        if value.as_bytes()[at] == b'{' {
            open.push(at);
        } else if open.pop().is_none() {
            lone.push(at);
        }
    }
    if open.is_empty() && lone.is_empty() {
        return value.into();
    }
    let spelt = value
        .replace("\\{", "\\textbraceleft{}")
        .replace("\\}", "\\textbraceright{}");
    Cow::Owned(if spelt.len() > value.len() {
        balanced(&spelt).into_owned()
    } else {
        value.replace(['{', '}'], "")
    })
}

/// Keeps a small file from growing without bound as its abbreviations and parents are expanded.
#[derive(Default)]
pub struct ExpansionBudget {
    spent: usize,
}

impl ExpansionBudget {
    /// Whether `bytes` more may be added. The first refusal is reported.
    pub fn allows(&mut self, bytes: usize, span: &Span, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let was_within = self.spent <= MAX_EXPANSION_BYTES;
        self.spent = self.spent.saturating_add(bytes);
        if was_within && self.spent > MAX_EXPANSION_BYTES {
            let message = format!(
                "`@string` and `crossref` add more than the limit of {MAX_EXPANSION_BYTES} bytes"
            );
            diagnostics.push(Diagnostic::error(Problem::PastLimit, message).at(span.clone()));
        }
        self.spent <= MAX_EXPANSION_BYTES
    }
}
