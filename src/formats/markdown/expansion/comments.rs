//! The comments of kramdown and MDX, which are private. In code they are text.

use super::{context::Context, output::Output, passage::Passage};
use crate::base::diagnostic::{Diagnostic, Problem};

/// Gives the length of the mark that a text starts with.
type Mark = fn(&str) -> Option<usize>;

/// `{::comment}` up to `{:/comment}` or `{:/}`. The other extensions lose their tags.
pub fn strip_kramdown(text: Passage<'_>, out: &mut Output<'_>) {
    let opening = |text: &str| mark(text, &["{::comment", "}"]);
    let closing = |text: &str| mark(text, &["{:/comment", "}"]).or(mark(text, &["{:/", "}"]));
    let lone = |text: &str| {
        let tags = [
            &["{::comment", "/}"][..],
            &["{::nomarkdown", "}"],
            &["{:/nomarkdown", "}"],
            &["{:/", "}"],
        ];
        let line = text[..text.floor_char_boundary(200)].lines().next()?;
        let options = line.starts_with("{::options").then(|| Some(line.find("/}")? + 2));
        tags.iter().find_map(|tag| mark(text, tag)).or(options.flatten())
    };
    strip(text, Syntax { start: '{', opening, end: '{', closing, lone }, out);
}

/// `{/* … */}`
pub fn strip_mdx(text: Passage<'_>, out: &mut Output<'_>) {
    let (opening, closing) =
        (|text: &str| mark(text, &["{", "/*"]), |text: &str| mark(text, &["*/", "}"]));
    strip(text, Syntax { start: '{', opening, end: '*', closing, lone: |_| None }, out);
}

/// For a note that Jekyll would not pass through Liquid, and whose author may think that it does.
pub fn strip_liquid(text: Passage<'_>, out: &mut Output<'_>) {
    fn tag(text: &str, name: &str) -> Option<usize> {
        let start = if text.starts_with("{%-") { "{%-" } else { "{%" };
        mark(text, &[start, name, "%}"]).or(mark(text, &[start, name, "-%}"]))
    }
    let (opening, closing) =
        (|text: &str| tag(text, "comment"), |text: &str| tag(text, "endcomment"));
    strip(text, Syntax { start: '{', opening, end: '{', closing, lone: |_| None }, out);
}

struct Syntax {
    /// The first character of `opening` and of `lone`.
    start: char,
    opening: Mark,
    /// The first character of `closing`.
    end: char,
    closing: Mark,
    /// A tag that is dropped on its own.
    lone: Mark,
}

fn strip(text: Passage<'_>, syntax: Syntax, out: &mut Output<'_>) {
    let mut done = 0;
    for (start, _) in text.text.match_indices(syntax.start) {
        let ahead = &text.text[start..];
        let opening = (syntax.opening)(ahead);
        let Some(length) = opening.or_else(|| (syntax.lone)(ahead)).filter(|_| start >= done)
        else {
            continue;
        };
        out.copy(text.slice(done..start));
        done = start;
        if out.context(ahead) != Context::Prose || text.text[..start].ends_with('\\') {
            continue;
        }
        done += length;
        if opening.is_some() {
            let inside = &text.text[done..];
            let mut ends = inside.match_indices(syntax.end);
            let Some(length) = ends.find_map(|(at, _)| Some(at + (syntax.closing)(&inside[at..])?))
            else {
                return out.report(never_closed(), text.slice(start..done));
            };
            done += length;
        }
    }
    out.copy(text.after(done));
}

pub fn never_closed() -> Diagnostic {
    Diagnostic::warning(Problem::BadMarkup, "this comment is never closed")
        .hint("all after it is left out")
}

/// The length of these words at the start of `text`, with any space between them.
fn mark(text: &str, words: &[&str]) -> Option<usize> {
    let mut rest = text.strip_prefix(words[0])?;
    for word in &words[1..] {
        rest = rest.trim_start().strip_prefix(word)?;
    }
    Some(text.len() - rest.len())
}
