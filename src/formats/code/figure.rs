//! The markup of a listing, which the theme styles.

use std::ops::Range;

use super::{Language, highlight::Highlighted, language::Syntax};
use crate::base::html::{Escaped, Html, markup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Plain,
    /// With the number of the first line.
    Numbered(usize),
    Diff,
}

pub(super) fn write(
    out: &mut Html,
    language: Language,
    layout: Layout,
    caption: &Html,
    code: &Html,
) {
    let layout_class = match layout {
        Layout::Plain => "",
        Layout::Numbered(_) => " numbered",
        Layout::Diff => " diff",
    };
    let output_class = if language.syntax == Syntax::Output { " output" } else { "" };
    markup!(out, r#"<figure class="listing{layout_class}{output_class}""#);
    if !matches!(language.syntax, Syntax::Text | Syntax::Output) {
        markup!(out, r#" data-language="{}""#, Escaped(language.name()));
    }
    out.push_markup(">");
    if !caption.is_empty() {
        markup!(out, "<figcaption>{caption}</figcaption>");
    }
    match layout {
        Layout::Numbered(first) => {
            markup!(
                out,
                r#"<pre tabindex="0"><code style="counter-reset:line {}">"#,
                first.saturating_sub(1)
            );
        }
        Layout::Plain | Layout::Diff => out.push_markup(r#"<pre tabindex="0"><code>"#),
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
