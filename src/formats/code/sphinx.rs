//! The options of Sphinx's `code-block` and `literalinclude`.

use std::ops::Range;

use super::{Fence, IndexedFile, Language, fence::Selector, lines::LineSet};
use crate::base::diagnostic::{Diagnostic, Problem};

/// The part of a file that `literalinclude` shows. Each selector works on what those before it have
/// left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct LiteralInclude {
    object: Option<String>,
    start: Option<Bound>,
    end: Option<Bound>,
    /// As the author wrote it.
    lines: Option<String>,
}

/// The first line that holds a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bound {
    text: String,
    is_shown: bool,
}

impl Fence {
    /// Options that we do not know are for Sphinx's themes and extensions.
    pub fn of_directive(language: &str, options: &[(String, String)]) -> Self {
        let mut fence = Self { label: language.to_owned(), ..Self::default() };
        for (key, value) in options {
            match key.as_str() {
                "language" => value.clone_into(&mut fence.label),
                "caption" | "filename" => {
                    fence.title = Some(value.clone()).filter(|title| !title.is_empty())
                }
                "emphasize-lines" => fence.highlight = line_set(value).unwrap_or_default(),
                "linenos" | "lineno-match" => fence.numbered = true,
                "lineno-start" | "number-lines" => {
                    (fence.numbered, fence.first_number) = (true, value.parse().ok())
                }
                _ => {}
            }
        }
        if ["default", "guess"].contains(&fence.label.as_str()) {
            fence.label.clear();
        }
        fence
    }

    pub fn of_literal_include(path: &str, options: &[(String, String)]) -> Self {
        let get = |key: &str| {
            options
                .iter()
                .find(|(own, _)| own == key)
                .map(|(_, value)| value.clone())
        };
        let bound = |shown: &str, hidden: &str| {
            let bound = |key: &str, is_shown| get(key).map(|text| Bound { text, is_shown });
            bound(shown, true).or_else(|| bound(hidden, false))
        };
        let passage = LiteralInclude {
            object: get("pyobject"),
            start: bound("start-at", "start-after"),
            end: bound("end-at", "end-before"),
            lines: get("lines"),
        };
        let fence = Self::of_directive("", options);
        Self {
            file: Some(path.to_owned()),
            diff: get("diff"),
            selector: (passage != LiteralInclude::default())
                .then(|| Selector::LiteralInclude(Box::new(passage))),
            first_number: fence.first_number.or(get("lineno-match").is_none().then_some(1)),
            is_lenient: true,
            ..fence
        }
    }
}

impl LiteralInclude {
    /// The numbers of its lines.
    pub fn select(
        &self,
        source: &IndexedFile,
        language: Language,
    ) -> Result<Vec<usize>, Diagnostic> {
        let mut lines = match &self.object {
            Some(name) => find_object(source, language, name)?,
            None => source.all_lines(),
        };
        let find = |Bound { text, .. }: &Bound, among| {
            source.line_with(text, among).ok_or_else(|| {
                Diagnostic::error(
                    Problem::BadListing,
                    format!(
                        "`{}` has no line with `{text}` where one is expected",
                        source.file.path
                    ),
                )
            })
        };
        if let Some(start) = &self.start {
            lines.start = find(start, lines.clone())? + usize::from(!start.is_shown);
        }
        if let Some(end) = &self.end {
            // `end-before` passes over the first line.
            lines.end = find(end, lines.start + usize::from(!end.is_shown)..lines.end)?
                + usize::from(end.is_shown);
        }
        let Some(written) = &self.lines else { return Ok(lines.collect()) };
        let set = line_set(written).ok_or_else(|| {
            Diagnostic::error(Problem::BadListing, format!("`{written}` is not a range of lines"))
        })?;
        Ok(set
            .up_to(lines.len())
            .map(|position| lines.start + position - 1)
            .collect())
    }
}

/// A function, a class, or `Class.method`.
fn find_object(
    source: &IndexedFile,
    language: Language,
    name: &str,
) -> Result<Range<usize>, Diagnostic> {
    source
        .symbol(name, language)
        .or_else(|fault| match name.rsplit_once('.') {
            Some((_, member)) => source.symbol(member, language),
            None => Err(fault),
        })
}

/// Sphinx also writes `-5` for the first five.
fn line_set(written: &str) -> Option<LineSet> {
    let closed =
        |range: &str| if range.starts_with('-') { format!("1{range}") } else { range.to_owned() };
    LineSet::parse(
        &written
            .replace(' ', "")
            .split(',')
            .map(closed)
            .collect::<Vec<_>>()
            .join(","),
    )
}
