//! Diagnostics as text, laid out like rustc's.

use std::{collections::BTreeMap, path::Path};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use coursebook::base::{
    diagnostic::{Diagnostic, Place, Severity},
    file::{SourceFile, Span},
    path::SourcePath,
    text::count,
};
use foldhash::HashMap;

/// How often the very same message is shown in full. Past that, only the files that it occurs in
/// are named.
const MAX_REPEATS: usize = 20;
/// How much of a source line is shown on each side of a span, and of the span itself.
const MAX_EXCERPT_BYTES: usize = 200;
/// Messages quote what the user wrote, which may be of any length.
const MAX_MESSAGE_BYTES: usize = 8_000;

pub fn render<'a>(
    renderer: &Renderer,
    site: &Path,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> String {
    let diagnostics: Vec<&Diagnostic> = diagnostics.into_iter().collect();
    let mut alike = HashMap::<&str, Vec<&Diagnostic>>::default();
    for diagnostic in &diagnostics {
        alike.entry(&diagnostic.message).or_default().push(diagnostic);
    }
    let mut reporter = Reporter { site, line_starts: HashMap::default() };
    let mut text = String::new();
    for diagnostic in diagnostics {
        let alike = &alike[diagnostic.message.as_str()];
        let Some(nth) = alike
            .iter()
            .take(MAX_REPEATS)
            .position(|other| std::ptr::eq(*other, diagnostic))
        else {
            continue;
        };
        let repeats = if nth + 1 == MAX_REPEATS { &alike[MAX_REPEATS..] } else { &[] };
        text += &renderer.render(&[reporter.group(diagnostic, repeats)]);
        text += "\n\n";
    }
    text
}

/// Text without control characters, which a terminal would act on, and without bidirectional
/// overrides.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c| steers(c) && c != '\n' && c != '\t', "\u{fffd}")
}

fn message(text: &str) -> String {
    if text.len() <= MAX_MESSAGE_BYTES {
        return printable(text);
    }
    let (head, tail) = (
        text.floor_char_boundary(MAX_EXCERPT_BYTES * 10),
        text.ceil_char_boundary(text.len() - MAX_EXCERPT_BYTES),
    );
    printable(&format!("{}…{}", &text[..head], &text[tail..]))
}

struct Reporter<'a> {
    site: &'a Path,
    /// A cache, keyed by each text's pointer: counting lines anew for each diagnostic would be
    /// quadratic.
    line_starts: HashMap<*const str, Vec<usize>>,
}

impl Reporter<'_> {
    fn group(&mut self, diagnostic: &Diagnostic, repeats: &[&Diagnostic]) -> Group<'static> {
        let level = match diagnostic.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut elements: Vec<Element> = match &diagnostic.place {
            Place::Nowhere => Vec::new(),
            Place::File(path) => vec![Origin::path(self.name(path)).into()],
            Place::Span(span) => self.excerpt(span, AnnotationKind::Primary, None),
        };
        for (span, label) in diagnostic.related.iter().take(MAX_REPEATS) {
            elements.extend(self.excerpt(span, AnnotationKind::Context, Some(message(label))));
        }
        elements.extend(
            diagnostic
                .hints
                .iter()
                .map(|hint| Level::HELP.message(message(hint)).into()),
        );
        if !repeats.is_empty() {
            elements.push(Level::NOTE.message(self.summary(repeats)).into());
        }
        Group::with_title(level.primary_title(message(&diagnostic.message))).elements(elements)
    }

    /// The place of a span and its first line. The renderer gets only that line, so the file's size
    /// costs nothing.
    fn excerpt(
        &mut self,
        span: &Span,
        kind: AnnotationKind,
        label: Option<String>,
    ) -> Vec<Element<'static>> {
        let (number, line) = self.line(&span.file, span.range.start);
        let text = &span.file.text;
        let (start, end) = (span.range.start, span.range.end.min(line.end));
        let end = text.floor_char_boundary(end.min(start + MAX_EXCERPT_BYTES));
        let from = text.ceil_char_boundary(line.start.max(start.saturating_sub(MAX_EXCERPT_BYTES)));
        let to = text.floor_char_boundary(line.end.min(end + MAX_EXCERPT_BYTES));
        let [before, marked, after] =
            [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let annotation = kind.span(before.len()..before.len() + marked.len()).label(label);
        let snippet = Snippet::source(before + &marked + &after)
            .line_start(number)
            .annotation(annotation);
        let name = self.name(&span.file.path);
        if from == line.start {
            return vec![snippet.path(name).into()];
        }
        // The renderer would count the column from the start of the excerpt.
        let column = 1 + text[line.start..start].chars().count();
        vec![Origin::path(name).line(number).char_column(column).into(), snippet.into()]
    }

    /// Each file that `repeats` occur in, with its first line of them.
    fn summary(&mut self, repeats: &[&Diagnostic]) -> String {
        let mut files = BTreeMap::<&SourcePath, (Option<&Span>, usize)>::new();
        for repeat in repeats {
            match &repeat.place {
                Place::Nowhere => {}
                Place::File(path) => files.entry(path).or_default().1 += 1,
                Place::Span(span) => files.entry(&span.file.path).or_insert((Some(span), 0)).1 += 1,
            }
        }
        let mut text = format!("the same again in {}:", count(repeats.len(), "more place"));
        for (path, (first, times)) in files {
            text += &format!("\n{}", self.name(path));
            if let Some(span) = first {
                text += &format!(":{}", self.line(&span.file, span.range.start).0);
            }
            if times > 1 {
                text += &format!(" and {} more", times - 1);
            }
        }
        text
    }

    /// The number and the extent of the line that holds the byte at `offset`.
    fn line(&mut self, file: &SourceFile, offset: usize) -> (usize, std::ops::Range<usize>) {
        let starts = self.line_starts.entry(&raw const *file.text).or_insert_with(|| {
            std::iter::once(0)
                .chain(memchr::memchr_iter(b'\n', file.text.as_bytes()).map(|end| end + 1))
                .collect()
        });
        let number = starts.partition_point(|start| *start <= offset);
        (number, starts[number - 1]..starts.get(number).map_or(file.text.len(), |next| next - 1))
    }

    fn name(&self, path: &SourcePath) -> String {
        let from_here = self.site.strip_prefix(".").unwrap_or(self.site).join(path.as_str());
        // The files of the built-in theme are not in the site's folder.
        let name = if from_here.symlink_metadata().is_ok() {
            from_here.to_string_lossy()
        } else {
            path.as_str().into()
        };
        printable(&name).replace('\n', "\u{fffd}")
    }
}

#[cfg(test)]
mod tests {
    use coursebook::base::diagnostic::Problem;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn plain(diagnostics: &[Diagnostic]) -> String {
        render(&Renderer::plain(), Path::new("."), diagnostics)
    }

    #[test]
    fn a_diagnostic_shows_its_place_its_line_and_its_hint() {
        let file = SourceFile::new("content/a.md", "# Title\n\nSée [@pfa_overlp].\nMore.\n");
        let fault = Diagnostic::warning(Problem::DeadLink, "unknown key")
            .at(file.span(15..26))
            .hint("did you mean `pfa_overlap`?");
        let expected = "\
warning: unknown key
 --> content/a.md:3:6
  |
3 | Sée [@pfa_overlp].
  |      ^^^^^^^^^^^
  |
  = help: did you mean `pfa_overlap`?

";
        assert_eq!(plain(&[fault]), expected);
    }

    #[test]
    fn a_long_line_is_cut_but_its_column_is_true() {
        let file = SourceFile::new(
            "a.md",
            &format!("\n{}fault{}", "é".repeat(500_000), "x".repeat(500_000)),
        );
        let text = plain(&[
            Diagnostic::error(Problem::DeadLink, "bad").at(file.span(1_000_001..1_000_006))
        ]);
        assert!(
            text.contains("--> a.md:2:500001") && text.contains("fault") && text.len() < 1_000,
            "{text}"
        );
    }

    #[test]
    fn a_repeated_message_is_summarised_with_every_file_named() {
        let files = ["a.md", "b.md"].map(|name| SourceFile::new(name, &"x\n".repeat(1_000)));
        let spans = files
            .iter()
            .flat_map(|file| (0..1_000).map(|line| file.span(line * 2..line * 2 + 1)));
        let text = plain(
            &spans
                .map(|span| Diagnostic::warning(Problem::DeadLink, "again").at(span))
                .collect::<Vec<_>>(),
        );
        assert_eq!(text.matches("warning: again").count(), MAX_REPEATS);
        assert!(
            text.contains("a.md:21 and 979 more") && text.contains("b.md:1 and 999 more"),
            "{text}"
        );
    }

    #[test]
    fn distinct_messages_are_all_shown() {
        let faults: Vec<_> = (0..500)
            .map(|n| Diagnostic::warning(Problem::DeadLink, format!("dead link {n}")))
            .collect();
        assert_eq!(plain(&faults).matches("warning: dead link").count(), 500);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_span_of_any_text_prints_without_control_characters(
            text in "([a \t\n\r\u{1b}\u{9b}\u{202e}é漢\u{301}😀]{0,9}[ a漢\t]{0,150}){0,4}",
            start in 0..900_usize,
            length in 0..400_usize,
        ) {
            let span = SourceFile::new(&text, &text).span(start..start + length);
            let printed = plain(&[Diagnostic::error(Problem::DeadLink, &text).at(span.clone()).also(span, &text).hint(&text)]);
            prop_assert!(!printed.contains(['\r', '\u{1b}', '\u{9b}', '\u{202e}']), "{printed:?}");
        }
    }
}
