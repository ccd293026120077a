//! MkDocs' snippets: `--8<-- "file"`, as `pymdownx.snippets` reads them.

use std::ops::Range;

use super::{context::Context, listings, rewriter::Rewriter, traced::TracedText};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    html,
    path::SourcePath,
};

const SCISSORS: &str = "8<-";
/// Each range may repeat the whole file.
const MAX_RANGES: usize = 32;

struct Snippets<'s, 'a> {
    out: &'s mut Rewriter<'a>,
    folders: &'a [SourcePath],
    dedents: bool,
}

/// A line that starts with scissors.
enum Scissors<'a> {
    /// `--8<-- "file"`
    File(&'a str),
    /// `--8<--` alone, which opens or closes a list of files.
    List,
}

/// `--8<-- [start:name]`, wherever it stands in a line.
struct SectionMark<'a> {
    name: &'a str,
    is_start: bool,
    /// The offset of a `;` that escapes it.
    escape: Option<usize>,
}

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let Some(options) = &out.input.dialect.setup().snippets else { return out.copy(text) };
    let mut snippets = Snippets { out, folders: &options.folders, dedents: options.dedents };
    let lines: Vec<TracedText<'_>> = text.lines().collect();
    snippets.lines(&lines, "", "");
    let end = text.after(text.text.len());
    for file in &options.appended {
        if snippets.out.context("") == Context::Prose {
            snippets.out.write("\n", end);
            snippets.include(file, end, "", "");
        }
    }
}

impl Snippets<'_, '_> {
    /// Writes each line after `indent`, less `dedent`.
    fn lines(&mut self, lines: &[TracedText<'_>], indent: &str, dedent: &str) {
        let mut in_list = false;
        for (index, &line) in lines.iter().enumerate() {
            let line = if line.text.starts_with(dedent) { line.after(dedent.len()) } else { line };
            let content = line.after(line.text.len() - line.text.trim_start().len());
            let inner_indent =
                || format!("{indent}{}", &line.text[..line.text.len() - content.text.len()]);
            let is_escaped = content.text.starts_with(';');
            match marker(content.text.trim_start_matches(';')) {
                _ if self.out.has_refused() => return,
                Some(_) if is_escaped => {
                    self.line(line, indent, Some(line.text.len() - content.text.len()))
                }
                Some(Scissors::List) => in_list = !in_list,
                Some(Scissors::File(file)) => {
                    let next = lines.get(index + 1).map_or("", |next| next.text);
                    self.include(file, content, &inner_indent(), next);
                }
                None if in_list && !content.text.is_empty() => {
                    self.include(content.text, content, &inner_indent(), "")
                }
                None => match section_mark(line.text) {
                    Some(SectionMark { escape: None, .. }) => {}
                    mark => self.line(line, indent, mark.and_then(|mark| mark.escape)),
                },
            }
        }
    }

    fn line(&mut self, line: TracedText<'_>, indent: &str, escape: Option<usize>) {
        self.out.write(indent, line);
        self.out.copy(line.before(escape.unwrap_or(0)));
        self.out.copy(line.after(escape.map_or(0, |at| at + 1)));
        self.out.write("\n", line.after(line.text.len()));
    }

    fn include(&mut self, written: &str, tag: TracedText<'_>, indent: &str, next_line: &str) {
        // A leading `;` switches a snippet off.
        if written.starts_with(';') {
            return;
        }
        let (path, part) = written.trim().split_once(':').unwrap_or((written.trim(), ""));
        let found = if self.out.context("") == Context::Comment {
            return self.line(tag, indent, None);
        } else if html::scheme(written).is_some() && part.starts_with("//") {
            Err(Diagnostic::unrendered("a snippet from the web"))
        } else if let Some(solution) = self.out.input.hidden_solution(path, self.folders) {
            self.out.write(indent, tag);
            listings::withhold(&solution, tag, &format!("\n{next_line}"), self.out);
            return self.out.write("\n", tag);
        } else {
            self.out
                .fetch(path, self.folders, tag)
                .and_then(|file| select(file, path, part))
        };
        match found {
            Ok(lines) => {
                let is_final = !lines.iter().any(|line| line.text.contains(SCISSORS));
                if is_final
                    && listings::fill_fence(&lines, tag, &format!("\n{next_line}"), self.out)
                {
                    return self.out.write("\n", tag);
                }
                let texts = lines
                    .iter()
                    .map(|line| line.text)
                    .filter(|text| !text.trim().is_empty());
                let margin = texts
                    .map(|text| &text[..text.len() - text.trim_start().len()])
                    .min_by_key(|it| it.len());
                let dedent = margin
                    .filter(|_| self.dedents && !part.is_empty())
                    .unwrap_or_default();
                self.lines(&lines, indent, dedent);
            }
            Err(fault) => {
                self.out.write(indent, tag);
                self.out.fail(fault, tag);
                self.out.write("\n", tag);
            }
        }
    }
}

/// The lines of a section, or of ranges such as `1:3,8:`, without the marks of sections.
fn select<'a>(
    file: TracedText<'a>,
    path: &str,
    part: &str,
) -> Result<Vec<TracedText<'a>>, Diagnostic> {
    let all: Vec<TracedText<'a>> = file.lines().collect();
    let mut lines = Vec::new();
    if part.starts_with(char::is_alphabetic) {
        let is_mark = |line: &TracedText<'_>, is_start| {
            section_mark(line.text)
                .is_some_and(|it| it.name == part && it.is_start == is_start && it.escape.is_none())
        };
        let start = all.iter().position(|line| is_mark(line, true));
        let start = start.ok_or_else(|| {
            Diagnostic::warning(Problem::BadInclude, format!("`{path}` has no section `{part}`"))
        })?;
        lines.extend(all[start..].iter().take_while(|line| !is_mark(line, false)));
    } else {
        let ranges: Option<Vec<_>> = part
            .split(',')
            .take(MAX_RANGES + 1)
            .map(|it| line_range(it, all.len()))
            .collect();
        let fault = || {
            Diagnostic::warning(
                Problem::BadInclude,
                format!("`{part}` is not a list of up to {MAX_RANGES} ranges of lines"),
            )
        };
        let ranges = ranges.filter(|ranges| ranges.len() <= MAX_RANGES).ok_or_else(fault)?;
        lines.extend(
            ranges
                .into_iter()
                .flat_map(|range| all.get(range).unwrap_or_default()),
        );
    }
    lines.retain(|line: &TracedText<'_>| {
        section_mark(line.text).is_none_or(|mark| mark.escape.is_some())
    });
    Ok(lines)
}

/// `a:b` counts from 1 and takes both ends. A negative number counts from the end, and `a` alone
/// runs to the end.
fn line_range(text: &str, count: usize) -> Option<Range<usize>> {
    let (first, last) = text.split_once(':').unwrap_or((text, ""));
    let index = |text: &str, default: usize, less: usize| match text {
        "" => Some(default),
        _ if text.starts_with('-') => Some(count.saturating_sub(text[1..].parse().ok()?)),
        _ => Some(text.parse::<usize>().ok()?.saturating_sub(less).min(count)),
    };
    Some(index(first, 0, 1)?..index(last, count, 0)?)
}

fn marker(content: &str) -> Option<Scissors<'_>> {
    let rest = content
        .strip_prefix('-')?
        .trim_start_matches('-')
        .strip_prefix(SCISSORS)?;
    let argument = rest.trim_start_matches('-').trim();
    let quoted = |quote: char| argument.strip_prefix(quote)?.strip_suffix(quote);
    if argument.is_empty() {
        Some(Scissors::List)
    } else {
        quoted('"').or(quoted('\'')).map(Scissors::File)
    }
}

fn section_mark(line: &str) -> Option<SectionMark<'_>> {
    let (before, rest) = line.split_once("-8<-")?;
    let (inside, _) = rest
        .trim_start_matches('-')
        .trim_start()
        .strip_prefix('[')?
        .split_once(']')?;
    let (kind, name) = inside
        .split_once(':')
        .filter(|(kind, _)| matches!(kind.trim(), "start" | "end"))?;
    let escape = before.trim_end_matches('-').strip_suffix(';').map(str::len);
    Some(SectionMark { name: name.trim(), is_start: kind.trim() == "start", escape })
}
