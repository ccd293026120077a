//! The markup of a listing, which the theme styles.

use std::ops::Range;

use super::{Language, highlight::Highlighted, language::Highlighter};
use crate::base::html::{Escaped, Html, markup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gutter {
    Plain,
    /// Line numbers, which start at this one.
    Numbered(usize),
    Diff,
}

pub(super) fn write(
    out: &mut Html,
    language: Language,
    gutter: Gutter,
    caption: &Html,
    code: &Html,
) {
    let gutter_class = match gutter {
        Gutter::Plain => "",
        Gutter::Numbered(_) => " numbered",
        Gutter::Diff => " diff",
    };
    let output_class = if language.highlighter == Highlighter::Output { " output" } else { "" };
    markup!(out, r#"<figure class="listing{gutter_class}{output_class}""#);
    if !matches!(language.highlighter, Highlighter::Text | Highlighter::Output) {
        markup!(out, r#" data-language="{}""#, Escaped(language.name()));
    }
    out.push_markup(">");
    if !caption.is_empty() {
        markup!(out, "<figcaption>{caption}</figcaption>");
    }
    match gutter {
        Gutter::Numbered(first) => {
            markup!(
                out,
                r#"<pre tabindex="0"><code style="counter-reset:line {}">"#,
                first.saturating_sub(1)
            );
        }
        Gutter::Plain | Gutter::Diff => out.push_markup(r#"<pre tabindex="0"><code>"#),
    }
    out.push(code);
    out.push_markup("</code></pre></figure>");
}

/// Writes a line in a span of its own, with these classes besides `l`.
pub(super) fn write_line(out: &mut Html, code: &Highlighted, line: Range<usize>, classes: &str) {
    match classes {
        "" => out.push_markup("<span class=l>"),
        _ => markup!(out, r#"<span class="l {classes}">"#),
    }
    code.write(out, line);
    out.push_markup("</span>");
}
