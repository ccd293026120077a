//! The comments of kramdown and MDX, which are private. In code they are text.

use std::ops::Range;

use super::{rewriter::Rewriter, traced::TracedText};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{dialect::Dialect, markdown::syntax::CodeRanges},
};

/// How often a note is parsed to tell its code. Past that, every comment goes, even one in a
/// listing.
const MAX_PARSES: usize = 32;

/// Gives the length of the mark that a text starts with.
type Matcher = fn(&str) -> Option<usize>;

/// `{::comment}` up to `{:/comment}` or `{:/}`. The other extensions lose their tags.
pub fn strip_kramdown(text: TracedText<'_>, out: &mut Rewriter<'_>) {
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
    strip(text, CommentSyntax { start: '{', opening, end: '{', closing, lone }, out);
}

/// `{/* … */}`
pub fn strip_mdx(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let (opening, closing) =
        (|text: &str| mark(text, &["{", "/*"]), |text: &str| mark(text, &["*/", "}"]));
    strip(text, CommentSyntax { start: '{', opening, end: '*', closing, lone: |_| None }, out);
}

/// For a note that Jekyll would not pass through Liquid, and whose author may think that it does.
pub fn strip_liquid(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    fn tag(text: &str, name: &str) -> Option<usize> {
        let start = if text.starts_with("{%-") { "{%-" } else { "{%" };
        mark(text, &[start, name, "%}"]).or(mark(text, &[start, name, "-%}"]))
    }
    let (opening, closing) =
        (|text: &str| tag(text, "comment"), |text: &str| tag(text, "endcomment"));
    strip(text, CommentSyntax { start: '{', opening, end: '{', closing, lone: |_| None }, out);
}

struct CommentSyntax {
    /// The first character of `opening` and of `lone`.
    start: char,
    opening: Matcher,
    /// The first character of `closing`.
    end: char,
    closing: Matcher,
    /// A tag that is dropped on its own.
    lone: Matcher,
}

fn strip(text: TracedText<'_>, syntax: CommentSyntax, out: &mut Rewriter<'_>) {
    let mut judge = Judge { text: text.text, cut: Vec::new(), code: None, parses: 0 };
    let mut done = 0;
    for (start, _) in text.text.match_indices(syntax.start) {
        let ahead = &text.text[start..];
        let opening = (syntax.opening)(ahead);
        let Some(length) = opening.or_else(|| (syntax.lone)(ahead)) else { continue };
        if start < done
            || text.text[..start].ends_with('\\')
            || judge.is_code(start, out.input.dialect)
        {
            continue;
        }
        out.copy(text.slice(done..start));
        done = start + length;
        if opening.is_some() {
            let Some(length) = syntax.length_to_end(&text.text[done..]) else {
                return out.report(never_closed(), text.slice(start..done));
            };
            done += length;
        }
        judge.cut(start..done);
    }
    out.copy(text.after(done));
}

impl CommentSyntax {
    fn length_to_end(&self, inside: &str) -> Option<usize> {
        let mut ends = inside.match_indices(self.end);
        ends.find_map(|(at, _)| Some(at + (self.closing)(&inside[at..])?))
    }
}

/// Asks the parser what is code in a text whose comments are being cut.
struct Judge<'t> {
    text: &'t str,
    cut: Vec<Range<usize>>,
    code: Option<CodeRanges>,
    parses: usize,
}

impl Judge<'_> {
    fn is_code(&mut self, offset: usize, dialect: &Dialect) -> bool {
        if self.code.is_none() && self.parses < MAX_PARSES {
            self.parses += 1;
            self.code = CodeRanges::of(&self.blanked(), dialect);
        }
        self.code.as_ref().is_some_and(|code| code.is_delimited(offset))
    }

    /// A fence or a backtick in a comment must not make code of what follows the comment.
    fn cut(&mut self, comment: Range<usize>) {
        if self.text[comment.clone()].contains(['`', '~', '<', '\n']) {
            self.code = None;
        }
        self.cut.push(comment);
    }

    /// The text with a word of the same length in each comment's place.
    fn blanked(&self) -> String {
        let mut text = self.text.to_owned();
        for comment in &self.cut {
            text.replace_range(comment.clone(), &"x".repeat(comment.len()));
        }
        text
    }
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
