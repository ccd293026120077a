//! Builds the document tree from the parser's events.

mod blocks;
mod chunks;
mod inlines;
mod myst;
mod pandoc;
mod prose;
mod pymdown;
mod spans;
mod tables;

use std::{borrow::Cow, iter::Peekable, ops::Range, vec};

use blocks::OpenList;
use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag, TagEnd};
use tables::OpenTable;

use super::syntax::{self, Markers, Parsed, PlacedEvent, TextKind, range_in};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{
        dialect::Input,
        document::{Closer, RawHtml, ReadsMarkup, TreeBuilder, tree::Element},
    },
};

/// Turns a range of the Markdown into a range of the note's file.
type Locate<'r> = &'r dyn Fn(Range<usize>) -> Range<usize>;

struct MarkdownReader<'r, 'a> {
    source: &'a str,
    input: &'a Input<'a>,
    events: Peekable<vec::IntoIter<PlacedEvent<'a>>>,
    markers: Markers<'a>,
    raw: &'r RawHtml<'a>,
    locate: Locate<'r>,
    tree: &'r mut TreeBuilder<'a>,
    lists: Vec<OpenList>,
    /// The opening line of each `:::` block that is not yet closed.
    fences: Vec<Range<usize>>,
    /// Otherwise the text is a directive's body, whose end closes what is open in it.
    is_outermost: bool,
    table: OpenTable,

    /// Inside an inline footnote, how many of its own brackets are open.
    note_brackets: Option<usize>,
}

/// Adds a note's or a cell's Markdown to `tree`. `locate` turns a range of `source` into a range of
/// the note's file.
pub fn read<'a>(
    source: &'a str,
    locate: Locate<'_>,
    input: &'a Input<'a>,
    tree: &mut TreeBuilder<'a>,
) {
    read_in(TextKind::Blocks, source, locate, input, tree);
}

/// Ends and reports the `:::` blocks that are still open after a notebook's last cell.
pub fn end_cells(tree: &mut TreeBuilder<'_>) {
    let mut lines = Vec::new();
    while let Some(line) = tree.open_node(&Closer::Fence).map(|block| block.range.clone()) {
        tree.close(&Closer::Fence);
        lines.push(line);
    }
    for line in lines {
        tree.leaf(Element::Fault(Box::new(blocks::unclosed_block())), line);
    }
}

/// Adds a line that stands outside the note's body.
pub fn read_line<'a>(line: &'a str, input: &'a Input<'a>, tree: &mut TreeBuilder<'a>) {
    read_in(TextKind::Inlines, line, &|range| range, input, tree);
}

fn read_in<'a>(
    context: TextKind,
    source: &'a str,
    locate: Locate<'_>,
    input: &'a Input<'a>,
    tree: &mut TreeBuilder<'a>,
) {
    if tree.has_refused() {
        return;
    }
    let raw = &RawHtml::in_note(source).with_math(input.dialect.is_notebook);
    let Parsed { events, markers } = match syntax::parse(source, context, input.dialect, raw) {
        Ok(parsed) => parsed,
        Err(fault) => return tree.refuse(fault, 0..0),
    };
    let is_outermost = !tree
        .ancestors()
        .any(|element| matches!(element, Element::Directive(_)));
    let mut reader = MarkdownReader {
        is_outermost,
        source,
        input,
        events: events.into_iter().peekable(),
        markers,
        raw,
        locate,
        tree,
        lists: Vec::new(),
        fences: Vec::new(),
        table: OpenTable::default(),
        note_brackets: None,
    };
    while !reader.tree.has_refused()
        && let Some((event, range)) = reader.events.next()
    {
        reader.event(event, range);
    }
    // A later cell may close a notebook's block.
    if is_outermost && !input.dialect.is_notebook {
        reader.report_unclosed_fences();
    }
}

impl<'a> MarkdownReader<'_, 'a> {
    fn event(&mut self, event: Event<'a>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Text(text) => self.text(text, range),
            Event::SoftBreak => self.text("\n".into(), range),
            Event::Code(code) => self.code(code, range),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => self.formula(tex.into(), range),
            Event::Html(html) | Event::InlineHtml(html) => self.html(&html, range),
            Event::FootnoteReference(name) => {
                self.leaf(Element::FootnoteReference(name.into_string()), range)
            }
            Event::HardBreak => self.leaf(Element::LineBreak, range),
            Event::Rule => self.leaf(Element::Rule, range),
            Event::TaskListMarker(is_checked) => self.leaf(Element::Checkbox { is_checked }, range),
        }
    }

    fn start(&mut self, tag: Tag<'a>, range: Range<usize>) {
        match tag {
            Tag::Paragraph => self.open(Element::Paragraph, range),
            Tag::Heading { level, .. } => match self.markers.remove(&range.start) {
                Some((marker, line)) => self.marker(marker, line),
                None => self.open(Element::Heading(level as usize), range),
            },
            Tag::BlockQuote(None) => self.open(Element::Quote, range),
            Tag::BlockQuote(Some(kind)) => self.open(blocks::alert(kind), range),
            Tag::CodeBlock(kind) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                let code = self.text_until(TagEnd::CodeBlock);
                self.fenced_code(info, code, range);
            }
            Tag::HtmlBlock => {
                let html = self.text_until(TagEnd::HtmlBlock);
                self.html(&html, range);
            }
            Tag::List(first) => self.lists.push(OpenList::new(first, range)),
            Tag::Item => self.item(range),
            Tag::FootnoteDefinition(name) => {
                self.open(Element::FootnoteDefinition(name.into_string()), range)
            }
            Tag::DefinitionList => self.open(Element::DefinitionList, range),
            Tag::DefinitionListTitle => self.open(Element::Term, range),
            Tag::DefinitionListDefinition => self.open(Element::Definition, range),
            Tag::Table(alignments) => self.start_table(alignments, range),
            Tag::TableHead => self.start_row(true, range),
            Tag::TableRow => self.start_row(false, range),
            Tag::TableCell => self.start_cell(range),
            Tag::Emphasis => self.open(Element::Emphasis, range),
            Tag::Strong => self.strong(range),
            Tag::Strikethrough => self.strikethrough(range),
            Tag::Link { link_type, dest_url, title, .. } => {
                self.link(link_type, dest_url, title, range)
            }
            Tag::Image { dest_url, title, .. } => self.picture(dest_url, title, range),
            // The parser's options leave these off.
            Tag::Superscript | Tag::Subscript | Tag::MetadataBlock(_) => {
                self.open(Element::Anchor, range)
            }
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::List(_) => self.end_list(),

            // A table lies in a scrolling box, and a head holds a row, so each opened two nodes.
            TagEnd::Table | TagEnd::TableHead => {
                self.close();
                self.close();
            }
            TagEnd::Link => {
                self.close();
                if self.take_braces(range.end).is_some_and(|braces| self.hides(&braces)) {
                    self.tree.take_last(1);
                }
            }
            _ => self.close(),
        }
    }

    fn html(&mut self, html: &str, range: Range<usize>) {
        self.raw.read(html, self.locate(range.clone()), self.tree);
        if html.trim_start().starts_with("<!--") && !html.contains("-->") {
            let fault = Diagnostic::warning(Problem::BadMarkup, "this comment is never closed");
            let lost = if self.input.dialect.is_notebook {
                "the rest of its cell"
            } else {
                "all after it"
            };
            self.report(fault.hint(format!("end it with `-->`; {lost} is left out")), range);
        }
    }

    /// Takes the events up to the end of the element just started, and gives their text.
    fn text_until(&mut self, end: TagEnd) -> Cow<'a, str> {
        let mut all = Cow::default();
        let mut depth = 0usize;
        while let Some((event, _)) = self.events.next() {
            match event {
                Event::Start(tag) if tag.to_end() == end => depth += 1,
                Event::End(tag) if tag == end && depth == 0 => break,
                Event::End(tag) if tag == end => depth -= 1,
                Event::Text(text)
                | Event::Html(text)
                | Event::Code(text)
                | Event::InlineMath(text) => {
                    self.append(&mut all, text);
                }
                Event::SoftBreak | Event::HardBreak => self.append(&mut all, " ".into()),
                _ => {}
            }
        }
        all
    }

    /// Copies nothing as long as the pieces follow one another in the source.
    fn append(&self, text: &mut Cow<'a, str>, piece: CowStr<'a>) {
        if text.is_empty() {
            *text = piece.into();
        } else if let Some(range) = range_in(self.source, text)
            && self.source[range.end..].starts_with(&*piece)
        {
            *text = Cow::Borrowed(&self.source[range.start..range.end + piece.len()]);
        } else {
            text.to_mut().push_str(&piece);
        }
    }

    /// What the author wrote in an event's range. Inside a mask, that may be no whole character.
    fn typed(&self, range: &Range<usize>) -> &'a str {
        self.source.get(range.clone()).unwrap_or_default()
    }
}
