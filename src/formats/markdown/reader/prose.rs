//! Reads running text, with what the parser does not find in it: bare addresses, citations and
//! emoji.

use std::{borrow::Cow, ops::Range};

use pulldown_cmark::{CowStr, Event, TagEnd};

use super::MarkdownReader;
use crate::{
    base::text::address_around,
    formats::{
        dialect::InlineExtensions,
        document::{ReadsMarkup, is_code, tree::Element},
        markdown::citations,
    },
};

/// Pandoc's mark for a pause in a slide.
const PAUSE: &str = ". . .";

/// A run of text, and its range in the source. Escapes and entities leave no way to tell the range
/// of a part.
pub struct ProseRun<'a> {
    pub text: Cow<'a, str>,
    pub range: Range<usize>,
}

impl<'a> MarkdownReader<'_, 'a> {
    pub(super) fn text(&mut self, first: CowStr<'a>, range: Range<usize>) {
        let starts_escaped = is_escaped_at_sign(self.source, &first, &range);
        let first = if &*first == "\n" { self.line_break(&range) } else { first };
        let mut run = self.take_run(first, range);

        self.replace_icons(&mut run);
        self.take_heading_attributes(&mut run);
        self.take_last_backslash(&mut run);
        if run.text == PAUSE
            && self.tree.siblings().is_empty()
            && matches!(self.events.peek(), Some((Event::End(TagEnd::Paragraph), _)))
        {
            return;
        }
        if self.tree.ancestors().any(is_verbatim) {
            return self.leaf(Element::Text(run.text), run.range);
        }
        if starts_escaped && !run.text.is_empty() {
            self.plain(&run, 0..1);
            run.text = run.part(1..run.text.len());
        }
        self.spans(&run);
    }

    /// The parser splits text at every sign that might have been markup. This joins it again.
    fn take_run(&mut self, first: CowStr<'a>, range: Range<usize>) -> ProseRun<'a> {
        let mut run = ProseRun { text: first.into(), range };
        let source = self.source;
        while let Some((event, range)) = self.events.next_if(|(event, range)| match event {
            Event::Text(text) => !is_escaped_at_sign(source, text, range),
            other => matches!(other, Event::SoftBreak),
        }) {
            self.append(
                &mut run.text,
                if let Event::Text(text) = event { text } else { self.line_break(&range) },
            );
            run.range.end = range.end;
        }
        run
    }

    /// Chinese and Japanese have no blanks, and browsers would show one where a line was wrapped.
    fn line_break(&self, range: &Range<usize>) -> CowStr<'a> {
        let before = || {
            self.source
                .get(..range.start)?
                .trim_end_matches([' ', '*', '_'])
                .chars()
                .next_back()
        };
        let after = || {
            self.source
                .get(range.end..)?
                .trim_start_matches([' ', '\t', '>', '*', '_', '['])
                .chars()
                .next()
        };
        if before().is_some_and(is_unspaced) && after().is_some_and(is_unspaced) {
            ""
        } else {
            "\n"
        }
        .into()
    }

    pub(super) fn words(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        if self.input.dialect.setup().inlines == InlineExtensions::default() {
            self.scripts_and_addresses(run, part);
        } else {
            self.keys_and_marks(run, part);
        }
    }

    pub(super) fn scripts_and_addresses(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        if self.has_script("^") || self.has_script("~") {
            self.raised_and_lowered(run, part);
        } else {
            self.addresses_and_citations(run, part);
        }
    }

    pub(super) fn addresses_and_citations(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        let text = &run.text[..part.end];
        let mut done = part.start;
        for at in memchr::memchr3_iter(b'@', b':', b'.', &text.as_bytes()[part.start..])
            .map(|at| part.start + at)
        {
            if at < done {
                continue;
            }
            if text.as_bytes()[at] == b'@' {
                let Some((found, citation)) = citations::around(text, done, at) else { continue };
                self.plain(run, done..found.start);
                self.leaf(Element::Citation(Box::new(citation)), run.range.clone());
                done = found.end;
            } else if let Some(found) = address_around(text, at).filter(|found| found.start >= done)
            {
                self.plain(run, done..found.start);
                self.bare_link(run.part(found.clone()), run.range.clone());
                done = found.end;
            } else if let Some((emoji, name)) = emoji_at(&text[done..at], &text[at..]) {
                self.plain(run, done..at);
                self.leaf(Element::Emoji(emoji, name.into()), run.range.clone());
                done = at + name.len();
            }
        }
        self.plain(run, done..part.end);
    }

    fn bare_link(&mut self, address: Cow<'a, str>, range: Range<usize>) {
        let target = if address.starts_with("www.") {
            format!("https://{address}").into()
        } else {
            address.clone()
        };
        self.open(Element::link(target), range.clone());
        self.leaf(Element::Text(address), range);
        self.close();
    }

    pub(super) fn plain(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        if !part.is_empty() {
            self.leaf(Element::Text(run.part(part)), run.range.clone());
        }
    }
}

impl<'a> ProseRun<'a> {
    pub fn part(&self, range: Range<usize>) -> Cow<'a, str> {
        match &self.text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[range]),
            Cow::Owned(text) => Cow::Owned(text[range].to_owned()),
        }
    }
}

/// `\@` starts no citation.
fn is_escaped_at_sign(source: &str, text: &str, range: &Range<usize>) -> bool {
    text.starts_with('@') && source.as_bytes()[..range.start].ends_with(b"\\")
}

/// Whether text in this element stays as it is, since it is code or a link already.
fn is_verbatim(element: &Element<'_>) -> bool {
    match element {
        Element::Link(_) => true,
        Element::Raw(tag) if tag.name == "a" => tag.get("href").is_some(),
        other => is_code(other),
    }
}

/// Han, kana and their punctuation. Korean has blanks.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// The emoji whose GitHub `:name:` starts `text`, with that name. `gpu:a100:4` and `a[:100:]` have
/// none.
fn emoji_at<'t>(before: &str, text: &'t str) -> Option<(&'static str, &'t str)> {
    let rest = text.strip_prefix(':')?;
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_+-".contains(c))?);
    let after = after.strip_prefix(':')?;
    let is_glued = before.ends_with(|c: char| c.is_ascii_alphanumeric() || "[:,".contains(c));
    // A word may follow a name directly, unless the name is as short as a field of a list may be.
    let is_field =
        name.len() <= 3 && after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
    let emoji = emojis::get_by_shortcode(name).filter(|_| !is_glued && !is_field)?;
    Some((emoji.as_str(), &text[..name.len() + "::".len()]))
}
