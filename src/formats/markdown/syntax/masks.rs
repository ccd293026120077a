//! The stretches of a note that the parser must see differently, and the one place where they are
//! restored.

use std::{borrow::Cow, collections::BTreeMap, iter, ops::Range};

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag};

use super::markers::Marker;

/// How far before a link's end its address and title are looked for. Pictures nest, so all of it
/// would be quadratic.
const MAX_LINK_TAIL_BYTES: usize = 4096;

/// Each marker with its line, by the offset of the empty heading that stands for it.
pub type Markers<'a> = BTreeMap<usize, (Marker<'a>, Range<usize>)>;

pub struct Masks<'a> {
    pub source: &'a str,
    pub markers: Markers<'a>,
    /// Later ones cover earlier ones.
    patches: Vec<(usize, String)>,
}

impl<'a> Masks<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, markers: Markers::new(), patches: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.patches.len()
    }

    /// Covers a range with `start`, then with `padding`.
    pub fn cover(&mut self, range: Range<usize>, start: &str, padding: char) {
        self.patches.push((
            range.start,
            start.chars().chain(iter::repeat(padding)).take(range.len()).collect(),
        ));
    }

    /// Covers one sign with another that is punctuation too, but means nothing in Markdown.
    pub fn defuse(&mut self, offset: usize) {
        self.cover(offset..offset + 1, "", '%');
    }

    pub fn mark(&mut self, line: Range<usize>, marker: Marker<'a>) {
        let mask = if marker.is_item() { "+   #" } else { "#" };
        self.cover(line.clone(), mask, ' ');
        self.markers.insert(line.start + mask.len() - 1, (marker, line));
    }

    /// Takes back a marker, and leaves its line as text.
    pub fn unmark(&mut self, offset: usize) {
        if let Some((_, line)) = self.markers.remove(&offset)
            && let Some(typed) = self.source.get(line.clone())
        {
            self.patches.push((line.start, typed.to_owned()));
            self.defuse(line.start);
        }
    }

    pub fn apply(&self) -> Cow<'a, str> {
        if self.patches.is_empty() {
            return self.source.into();
        }
        let mut bytes = self.source.as_bytes().to_vec();
        for (start, patch) in &self.patches {
            bytes[*start..*start + patch.len()].copy_from_slice(patch.as_bytes());
        }
        // Patches cover whole characters, which leaves valid text.
        String::from_utf8(bytes).map_or(self.source.into(), Cow::Owned)
    }

    /// An event that was parsed from `masked`, with all its text as the author wrote it.
    pub fn restore_event(&self, event: Event<'_>, range: &Range<usize>, masked: &str) -> Event<'a> {
        let range = match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                &(range.start.max(range.end.saturating_sub(MAX_LINK_TAIL_BYTES))..range.end)
            }
            _ => range,
        };
        let restore = |text: CowStr<'_>| self.restore(&text, range, masked);
        match event {
            Event::Text(text) => Event::Text(restore(text)),
            Event::Code(code) => Event::Code(restore(code)),
            Event::InlineMath(tex) => Event::InlineMath(restore(tex)),
            Event::DisplayMath(tex) => Event::DisplayMath(restore(tex)),
            Event::Html(html) => Event::Html(restore(html)),
            Event::InlineHtml(html) => Event::InlineHtml(restore(html)),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(restore(info))))
            }
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => Event::Start(Tag::Link {
                link_type,
                dest_url: restore(dest_url),
                title: restore(title),
                id: restore(id),
            }),
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                Event::Start(Tag::Image {
                    link_type,
                    dest_url: restore(dest_url),
                    title: restore(title),
                    id: restore(id),
                })
            }
            // No other event holds text that is shown.
            other => other.into_static(),
        }
    }

    /// What the author wrote for `text`, which the parser took from `range` of the masked note.
    pub fn restore(&self, text: &str, range: &Range<usize>, masked: &str) -> CowStr<'a> {
        if text.is_empty() {
            return "".into();
        }
        if let Some(typed) = range_in(masked, text).and_then(|range| self.source.get(range)) {
            return typed.into();
        }
        // The parser made a copy, less escapes and the quote marks and indentation of later lines.
        // So its bytes are looked up in turn.
        let mut pairs =
            iter::zip(&masked.as_bytes()[range.clone()], &self.source.as_bytes()[range.clone()]);
        let mut bytes = text.as_bytes().to_vec();
        for byte in &mut bytes {
            let found = pairs.find(|(seen, _)| **seen == *byte || (**seen, *byte) == (b'\n', b' '));
            if let Some((seen, typed)) = found
                && seen != typed
            {
                *byte = *typed;
            }
        }
        String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned()).into()
    }
}

/// Where `part` lies in `whole`, if it is a slice of it.
pub fn range_in(whole: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (start + part.len() <= whole.len()).then_some(start..start + part.len())
}
