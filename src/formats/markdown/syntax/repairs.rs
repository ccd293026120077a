//! Finds where CommonMark has misread what the author meant, and masks the cause for the next
//! parse.

use std::{ops::Range, sync::LazyLock};

use memchr::memchr3_iter;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use regex::Regex;

use super::{
    PlacedEvent,
    directives::{self, Surroundings},
    markers::Marker,
    masks::Masks,
};
use crate::formats::{
    dialect::Dialect,
    document::{RawHtml, tree::Notation},
    math::is_formula_in_note,
    rst,
};

/// How far the end of a style sheet or a script is looked for.
const MAX_RAW_TEXT_BYTES: usize = 64 << 10;

struct Repairs<'r, 'n, 'a> {
    masked: &'r str,
    raw: &'r RawHtml<'n>,
    masks: &'r mut Masks<'a>,
    /// The end of the last mask. What the parser made of the text before it no longer holds.
    done: usize,
    last_comment_end: Option<usize>,
}

/// `true` if anything was masked.
pub fn mask_misreadings(
    events: &[PlacedEvent<'_>],
    masked: &str,
    dialect: &Dialect,
    raw: &RawHtml<'_>,
    masks: &mut Masks<'_>,
) -> bool {
    let before = masks.count();
    let last_comment_end = memchr::memmem::find_iter(masked.as_bytes(), "-->").last();
    let mut repairs = Repairs { masked, raw, masks, done: 0, last_comment_end };
    let mut in_code = false;
    let mut open_items = Vec::new();
    for (index, (event, range)) in events.iter().enumerate() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Start(Tag::Item) => open_items.push(range.start),
            Event::End(TagEnd::Item) => drop(open_items.pop()),
            _ => {}
        }
        let is_inline =
            !in_code && !matches!(event, Event::Start(_) | Event::End(_) | Event::Html(_));
        if is_inline && range.start >= repairs.done && !repairs.masks.markers.is_empty() {
            repairs.markers_in_paragraph(range);
        }
        let around = Surroundings { dialect, item: open_items.last().copied() };
        match event {
            _ if range.start < repairs.done => {}
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if info.starts_with('{') => {
                repairs.directive(range.start, Some(range.end), around);
            }
            Event::Start(Tag::Heading { .. }) if repairs.is_bare_colon_fence(range.start) => {
                repairs.directive(range.start, None, around);
            }
            Event::Start(Tag::Paragraph | Tag::DefinitionListTitle)
                if masked[range.start..].starts_with("+-") =>
            {
                repairs.grid(range.start);
            }
            Event::Text(_) | Event::Start(Tag::Link { .. })
                if !in_code && let Some(length) = remark_length(masked, range.start) =>
            {
                repairs.done = range.start + length;
                repairs.masks.mark(range.start..repairs.done, Marker::Comment);
            }
            Event::Start(Tag::HtmlBlock) => repairs.html_block(range, &events[index + 1..]),
            // A formula that we masked ourselves needs no second look.
            Event::InlineMath(tex)
                if tex.bytes().all(|byte| byte == b'x') && repairs.is_covered(range) => {}
            Event::InlineMath(tex) if !is_formula_in_note(tex, &masked[range.end..]) => {
                repairs.masks.defuse(range.start)
            }
            Event::Text(_) if !in_code => repairs.text(range),
            _ => {}
        }
    }
    masks.count() > before
}

impl Repairs<'_, '_, '_> {
    /// A marker that is indented too far continues a paragraph, and the parser would drop the rest
    /// of its line.
    fn markers_in_paragraph(&mut self, range: &Range<usize>) {
        for at in memchr::memchr_iter(b'#', self.masked[range.clone()].as_bytes()) {
            self.masks.unmark(range.start + at);
        }
    }

    fn is_covered(&self, range: &Range<usize>) -> bool {
        self.masks.source.get(range.clone()) != self.masked.get(range.clone())
    }

    fn text(&mut self, range: &Range<usize>) {
        for at in memchr3_iter(b'<', b']', b'*', &self.masked.as_bytes()[range.clone()]) {
            let (before, rest) = self.masked.split_at(range.start + at);
            if before.len() < self.done || before.ends_with('\\') {
                continue;
            }
            if rest.starts_with("<!--") {
                self.broken_comment(before.len());
            } else if rest.starts_with("](") {
                self.blanks_in_path(before.len());
            } else if let Some(after) = rest.strip_prefix("**") {
                self.wide_punctuation(before.char_indices().next_back());
                self.wide_punctuation(
                    after.chars().next().map(|sign| (before.len() + "**".len(), sign)),
                );
            }
        }
    }

    /// A comment that runs past its paragraph, cell or list item would be published. This puts it
    /// on one line.
    fn broken_comment(&mut self, start: usize) {
        let inside = start + "<!--".len();
        if self.last_comment_end.is_some_and(|end| end >= inside) {
            self.done = inside + self.masked[inside..].find("-->").unwrap_or(0);
            self.masks.cover(inside..self.done, "", ' ');
        }
    }

    /// Chinese and Japanese have no spaces, so by CommonMark's rules `**…。**` could not end before
    /// the next word.
    fn wide_punctuation(&mut self, neighbour: Option<(usize, char)>) {
        let is_wide = |sign: char| matches!(sign, '“' | '”' | '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff65}');
        if let Some((at, sign)) = neighbour.filter(|(_, sign)| is_wide(*sign)) {
            self.masks.cover(at..at + sign.len_utf8(), "", 'x');
        }
    }

    /// CommonMark ends a path at a blank. MkDocs, Pandoc and Typora do not. `start` is that of `](`.
    fn blanks_in_path(&mut self, start: usize) {
        static PATH: LazyLock<Regex> = LazyLock::new(|| {
            let path = r#"[^\s<"][^\n"]{0,300}?\.[A-Za-z][A-Za-z0-9]{0,5}"#;
            Regex::new(&format!(r#"^\]\( *({path})(?:#[^\s)]+)?(?: +"[^"\n]*")? *\)"#))
                .expect("the pattern is valid")
        });
        let Some(path) = PATH.captures(&self.masked[start..]).and_then(|found| found.get(1)) else {
            return;
        };
        if !path.as_str().contains("](") {
            for (at, _) in path.as_str().match_indices(' ') {
                self.masks.defuse(start + path.start() + at);
            }
        }
    }

    fn grid(&mut self, start: usize) {
        let lines = self.masked[start..].split_inclusive('\n');
        let rows = lines.take_while(|line| line.trim_start().starts_with(['+', '|']));
        let end = start + rows.map(str::len).sum::<usize>();
        let typed = self.masks.source.get(start..end).unwrap_or_default().trim_end();
        if rst::is_pandoc_grid(typed) {
            self.done = start + typed.len();
            self.masks.mark(start..self.done, Marker::Grid);
        }
    }

    /// A blank line in a style sheet or a script would end the HTML around it. This puts it on one
    /// line, and tells whether there was one.
    fn broken_raw_text(&mut self, start: usize, block: &str) -> bool {
        for (opening, closing) in [("<style", "</style>"), ("<script", "</script>")] {
            if let Some(at) = unclosed(block, opening, closing)
                && let ahead = &self.masked[start + at..]
                && let Some(length) =
                    ahead[..ahead.floor_char_boundary(MAX_RAW_TEXT_BYTES)].find(closing)
            {
                self.done = start + at + length;
                self.masks.cover(start + at + opening.len()..self.done, ">", ' ');
                return true;
            }
        }
        false
    }

    fn html_block(&mut self, range: &Range<usize>, following: &[PlacedEvent<'_>]) {
        let block = self.masked[range.clone()].trim_start();
        let start = range.end - block.len();
        if !block.starts_with("<!--") && self.raw.starts_with_placeholder(block) {
            // It would swallow the Markdown after it.
            return self.masks.defuse(start);
        }
        if let Some(at) = unclosed(block, "<!--", "-->") {
            return self.broken_comment(start + at);
        }
        if self.broken_raw_text(start, block) {
            return;
        }
        let is_verbatim = ["<pre", "<script", "<style", "<textarea"]
            .iter()
            .any(|tag| block.contains(tag));
        let html_lines = following.iter().map_while(|(event, range)| match event {
            Event::Html(line) => Some((&**line, range)),
            // Indentation that the parser made up from a tab.
            Event::Text(_) => Some(("", range)),
            _ => None,
        });
        if !is_verbatim {
            self.markdown_in_html(start, html_lines);
        }
    }

    /// Pandoc and MkDocs read Markdown that follows a tag with no blank line. CommonMark would show
    /// it raw.
    fn markdown_in_html<'l>(
        &mut self,
        start: usize,
        html_lines: impl Iterator<Item = (&'l str, &'l Range<usize>)>,
    ) {
        let mut html = String::new();
        // The first line of text: how much HTML precedes it, and where it starts.
        let mut first_text = None;
        let (mut asked_for, mut in_comment, mut in_tag) = (false, false, false);
        for (line, range) in html_lines.filter(|(line, _)| !line.is_empty()) {
            let content = line.trim_start();
            if !(html.is_empty() || in_comment || in_tag || content.starts_with('<')) {
                let (length, markdown) =
                    *first_text.get_or_insert((html.len(), range.end - content.len()));
                if asked_for
                    || looks_like_markdown(content)
                    || self.masks.markers.range(range.clone()).next().is_some()
                {
                    html.truncate(length);
                    return self.split_off_html(start, html, markdown);
                }
            } else if content.starts_with('<') && !in_comment {
                first_text = None;
                asked_for |= [" markdown>", " markdown=", " markdown "]
                    .iter()
                    .any(|mark| line.contains(mark));
            }
            let stays_open = |open: &str, close: &str, was_open: bool| {
                last_tag(line, open)
                    .max(was_open.then_some(0))
                    .is_some_and(|at| !line[at..].contains(close))
            };
            in_comment = stays_open("<!--", "-->", in_comment);
            in_tag =
                !in_comment && (in_tag || content.starts_with('<')) && stays_open("<", ">", in_tag);
            html.push_str(&self.masks.restore(line, range, self.masked));
        }
    }

    fn split_off_html(&mut self, start: usize, html: String, markdown: usize) {
        let line_start = |offset: usize| self.masked[..offset].rfind('\n').map_or(0, |at| at + 1);
        let indentation = &self.masked[line_start(markdown)..markdown];
        // The line break moves forward over indentation beyond the tag's own, which would make the
        // Markdown code.
        let extra = indentation.len().saturating_sub(start - line_start(start));
        let end = line_start(markdown) - 1 + if indentation.trim().is_empty() { extra } else { 0 };
        self.masks.mark(start..end, Marker::Html(html));
        self.masks.cover(end..end + 1, "", '\n');
    }

    fn directive(&mut self, start: usize, end: Option<usize>, around: Surroundings<'_>) {
        self.done = directives::mask(start, end, around, self.masks).unwrap_or(self.done);
    }

    /// Whether a `:::{name}` starts here, whose options have not been masked.
    fn is_bare_colon_fence(&self, start: usize) -> bool {
        let Some((Marker::Open(opening), line)) = self.masks.markers.get(&start) else {
            return false;
        };
        let typed = self.masks.source.get(line.clone()).unwrap_or_default();
        opening.notation == Notation::Directive && typed.starts_with(':') && !typed.contains('\n')
    }
}

/// The length of a comment in the shape of a link's definition, where that is too loose to be one
/// or follows a line of text. In brackets or quotes, it may run on to its paragraph's end.
fn remark_length(text: &str, start: usize) -> Option<usize> {
    let (before, ahead) = text.split_at(start);
    let rest = ["[//]:", "[comment]:"]
        .iter()
        .find_map(|label| ahead.strip_prefix(label))?;
    let before = before.trim_end_matches([' ', '\t', '>']);
    if !before.is_empty() && !before.ends_with('\n') {
        return None;
    }
    let remark = rest.trim_start_matches([' ', '#', '<', '>']);
    let end: &[char] = match remark.chars().next() {
        Some('(') => &[')'],
        Some('"') => &['"'],
        _ => &[],
    };
    let mut length = ahead.len() - remark.len();
    for line in remark
        .split_inclusive('\n')
        .take_while(|line| !line.trim().is_empty())
    {
        length += line.len();
        if end.is_empty() || line.trim_end().ends_with(end) {
            break;
        }
    }
    Some(ahead[..length].trim_end().len())
}

/// Where the last `opening` starts, unless `closing` follows it.
fn unclosed(html: &str, opening: &str, closing: &str) -> Option<usize> {
    last_tag(html, opening).filter(|at| !html[*at..].contains(closing))
}

/// `opening` starts with `<`. On short texts this is much quicker than `rfind`, which first studies
/// its needle.
fn last_tag(html: &str, opening: &str) -> Option<usize> {
    memchr::memrchr_iter(b'<', html.as_bytes()).find(|at| html[*at..].starts_with(opening))
}

fn looks_like_markdown(line: &str) -> bool {
    ["~~~", "# ", "## ", "### ", "- ", "* ", "1. ", "|", "$$"]
        .iter()
        .any(|start| line.starts_with(start))
        || ["`", "**", "]("].iter().any(|mark| line.contains(mark))
}
