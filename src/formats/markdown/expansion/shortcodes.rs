//! The syntax that Hugo and Quarto share: `{{< name arguments >}}`.

use super::{arguments::Arguments, traced::TracedText};
use crate::base::diagnostic::Diagnostic;
use crate::formats::markdown::syntax::is_name;

pub enum Lexeme<'a> {
    Text(TracedText<'a>),
    Shortcode(Shortcode<'a>),
}

pub struct Shortcode<'a> {
    pub name: &'a str,
    pub arguments: Arguments<'a>,
    pub form: TagForm,
    pub tag: TracedText<'a>,
    /// All the text after it.
    pub following: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagForm {
    /// It may have a closing tag.
    Opening,
    /// `{{< /name >}}`
    Closing,
    /// `{{< name />}}`
    SelfClosing,
}

/// An escaped shortcode, `{{</* name */>}}` or `{{{< name >}}}`, becomes the text of a plain one.
pub fn tokens(text: TracedText<'_>) -> Vec<Lexeme<'_>> {
    let mut tokens = Vec::new();
    let mut done = 0;
    let mut starts = text
        .text
        .match_indices(['<', '%'])
        .filter(|(at, _)| text.text[..*at].ends_with("{{"))
        .peekable();
    while let Some((at, _)) = starts.next() {
        let Some(start) = Some(at - 2).filter(|start| *start >= done) else { continue };
        // No shortcode holds the start of another.
        let inside = &text.text[at + 1..starts.peek().map_or(text.text.len(), |(next, _)| *next)];
        let offset_of = |end: &str| inside.find(end).map(|length| at + 1 + length);
        if inside.starts_with("/*")
            && let Some(end) =
                offset_of("*/>}}").or(offset_of("*/%}}")).filter(|end| *end >= at + 3)
        {
            tokens.extend([done..at + 1, at + 3..end].map(|range| Lexeme::Text(text.slice(range))));
            done = end + 2;
        } else if text.text[done..start].ends_with('{')
            && let Some(end) = offset_of(">}}}")
        {
            tokens
                .extend([done..start - 1, start..end].map(|range| Lexeme::Text(text.slice(range))));
            tokens.push(Lexeme::Text(text.slice(end..end + 3)));
            done = end + 4;
        } else if let Some(shortcode) = shortcode(text.after(start)) {
            tokens.push(Lexeme::Text(text.slice(done..start)));
            done = start + shortcode.tag.text.len();
            tokens.push(Lexeme::Shortcode(shortcode));
        }
    }
    tokens.push(Lexeme::Text(text.after(done)));
    tokens
}

fn shortcode(text: TracedText<'_>) -> Option<Shortcode<'_>> {
    let inside = text.text["{{<".len()..].trim_start();
    let closed = inside.strip_prefix('/').map(str::trim_start);
    let inside = closed.unwrap_or(inside);
    let (name, rest) = inside.split_at(inside.find(|c| !is_name(c) && c != '/' && c != '.')?);
    let ends = if text.text.starts_with("{{<") { [">}}", "/>}}"] } else { ["%}}", "/%}}"] };
    let (arguments, rest) = Arguments::parse(rest, &ends).filter(|_| !name.is_empty())?;
    let form = match closed {
        Some(_) => TagForm::Closing,
        None if rest.starts_with('/') || name.ends_with('/') => TagForm::SelfClosing,
        None => TagForm::Opening,
    };
    let following = &rest.trim_start_matches('/')[">}}".len()..];
    let tag = text.before(text.text.len() - following.len());
    Some(Shortcode { name: name.trim_end_matches('/'), arguments, form, tag, following })
}

pub fn unrendered(name: &str) -> Diagnostic {
    Diagnostic::unrendered(format_args!("the shortcode `{name}`"))
}
