//! The part of a file that a listing shows.

use super::{IndexedFile, Language, MAX_SOURCE_BYTES, fence::Selector, regions::Anchor};
use crate::base::diagnostic::{Diagnostic, Problem};

/// Selected lines, without anchor comments and without the indentation that they all share.
pub(super) struct SelectedLines {
    pub code: String,
    /// The number that each line has in the file.
    pub numbers: Vec<usize>,
}

impl SelectedLines {
    pub fn new(
        source: &IndexedFile,
        language: Language,
        selector: Option<&Selector>,
    ) -> Result<Self, Diagnostic> {
        let path = &source.file.path;
        if source.file.text.len() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(Diagnostic::error(
                Problem::BadListing,
                format!("`{path}` is too large to include: the limit is {limit} MiB"),
            )
            .hint("link to it, and readers can download it"));
        }
        let numbers: Vec<usize> = match selector {
            None => source.all_lines().collect(),
            Some(Selector::Region(name)) => source.region(name)?.collect(),
            Some(Selector::Symbol(name)) => source.symbol(name, language)?.collect(),
            Some(Selector::LiteralInclude(passage)) => passage.select(source, language)?,
            Some(Selector::Lines(set)) => {
                let count = source.all_lines().len();
                if let Some(line) = set.past(count) {
                    return Err(Diagnostic::error(
                        Problem::BadListing,
                        format!("`{path}` has no line {line}"),
                    )
                    .hint(format!(
                        "it ends at line {count}; a `region=` moves with the code as it is edited"
                    )));
                }
                set.up_to(count).collect()
            }
        };
        let mut lines: Vec<_> = numbers
            .into_iter()
            .map(|number| (number, source.line(number)))
            .collect();
        lines.retain(|(_, line)| Anchor::parse(line).is_none());
        if selector.is_some() && lines.iter().all(|(_, line)| line.trim().is_empty()) {
            let part = if let Some(Selector::Region(name)) = selector {
                &format!("region `{name}`")
            } else {
                "range"
            };
            return Err(Diagnostic::error(
                Problem::BadListing,
                format!("the {part} of `{path}` is empty"),
            ));
        }
        // In these two languages indentation has a meaning of its own.
        let keeps_columns = matches!(language, Language::FIXED_FORTRAN | Language::MAKE);
        let indent =
            if keeps_columns { "" } else { shared_indent(lines.iter().map(|(_, line)| *line)) };
        let code = lines
            .iter()
            .flat_map(|(_, line)| [line.strip_prefix(indent).unwrap_or_default(), "\n"])
            .collect();
        Ok(Self { code, numbers: lines.iter().map(|(number, _)| *number).collect() })
    }
}

fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> &'a str {
    let indent = |line: &'a str| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let shared =
        |a: &'a str, b: &str| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()];
    lines
        .filter(|line| !line.trim().is_empty())
        .map(indent)
        .reduce(shared)
        .unwrap_or_default()
}
