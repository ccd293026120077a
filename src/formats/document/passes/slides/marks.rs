//! The lines that remark and reveal.js take out of a deck before they read it as Markdown.
//!
//! To CommonMark they are part of a paragraph, or of the list item above them.

use std::{mem, ops::Range};

use super::{
    DeckStyle,
    templates::{self, Slide},
};
use crate::formats::{
    dialect::Input,
    document::tree::{Directive, Element, Node},
};

const PROPERTIES: [&str; 6] = ["class", "name", "layout", "template", "count", "exclude"];

enum SlidePiece<'a> {
    Block(Node<'a>),
    Mark(SlideMark, Range<usize>),
}

#[derive(PartialEq)]
enum SlideMark {
    /// The rest of the slide is for the speaker.
    Notes,
    /// A pause in remark, and the slide below in reveal.js.
    TwoDashes,
    /// `.pull-left[`, or the like.
    ColumnStart,
    /// Any other `.class[`.
    GroupStart,
    /// `]`
    End,
    /// `class: middle`, or the like.
    Property(String),
}

/// Builds the slides anew, with their notes and columns as the directives that Pandoc has for them.
#[derive(Default)]
struct Slides<'a> {
    finished: Vec<Slide<'a>>,
    current: Slide<'a>,
    /// The directives that are not yet closed, outermost first.
    open: Vec<Node<'a>>,
}

pub fn interpret<'a>(nodes: Vec<Node<'a>>, style: DeckStyle, input: &Input<'_>) -> Vec<Node<'a>> {
    let mut slides = Slides::default();
    let mut is_at_start = true;
    for node in nodes {
        let was_at_start = is_at_start;
        let pieces =
            if node.is_blank() { continue } else { pieces(node, style, was_at_start, input) };
        for piece in pieces {
            is_at_start =
                matches!(&piece, SlidePiece::Block(node) if matches!(node.element, Element::Rule));
            slides.add(piece, style);
        }
    }
    slides.end_slide(None);
    templates::join(slides.finished)
}

/// Whether a block starts with a property that no other kind of note would have there.
pub fn starts_with_property(node: &Node<'_>) -> bool {
    let first = node.children.first().map_or("", |first| first.element.text());
    let starts = ["class:", "template:", "layout: true", "background-image:"];
    matches!(node.element, Element::Paragraph) && starts.iter().any(|it| first.starts_with(it))
}

impl SlideMark {
    /// With what follows it on its line.
    fn of(line: &str, style: DeckStyle, is_at_start: bool) -> Option<(Self, &str)> {
        let line = line.trim();
        let class = line
            .strip_prefix('.')
            .and_then(|rest| rest.strip_suffix('['))
            .filter(|class| !class.contains(' '));
        let mark = match (style, line, class) {
            (_, "--", _) => Self::TwoDashes,
            (DeckStyle::Reveal, ..) => {
                let said = ["Note:", "Notes:", "note:"]
                    .iter()
                    .find_map(|mark| line.strip_prefix(mark))?;
                return Some((Self::Notes, said));
            }
            (_, "???", _) => Self::Notes,
            (_, "]", _) => Self::End,
            (_, _, Some(class))
                if ["left", "right", "col"].iter().any(|word| class.contains(word)) =>
            {
                Self::ColumnStart
            }
            (_, _, Some(_)) => Self::GroupStart,
            _ if is_at_start
                && line.split_once(':').is_some_and(|(key, _)| {
                    PROPERTIES.contains(&key) || key.starts_with("background-")
                }) =>
            {
                Self::Property(line.to_owned())
            }
            _ => return None,
        };
        Some((mark, ""))
    }
}

/// Splits a block at the marks in its last paragraph.
fn pieces<'a>(
    mut node: Node<'a>,
    style: DeckStyle,
    is_at_start: bool,
    input: &Input<'_>,
) -> Vec<SlidePiece<'a>> {
    let range = node.range.clone();
    // Dashes right below a line of text made a heading of it.
    let mut dashes = None;
    if matches!(node.element, Element::Heading(2)) && style == DeckStyle::Remark {
        dashes = match input.span(range.clone()).text().trim_end().rsplit_once('\n') {
            Some((_, "--")) => Some(SlidePiece::Mark(SlideMark::TwoDashes, range.clone())),
            Some((_, "---")) => Some(SlidePiece::Block(Node::new(Element::Rule, range.clone()))),
            _ => None,
        };
        if dashes.is_some() {
            node.element = Element::Paragraph;
        }
    }
    let is_at_start = is_at_start && matches!(node.element, Element::Paragraph);
    // An address in a property has become a link, so properties are read as they were typed.
    let property = |line| match SlideMark::of(line, style, true)? {
        (mark @ SlideMark::Property(_), _) => Some(SlidePiece::Mark(mark, range.clone())),
        _ => None,
    };
    let typed = input.span(range.clone());
    if is_at_start && let Some(marks) = typed.text().lines().map(property).collect() {
        return marks;
    }
    let mut rest = Vec::new();
    if let Some(inlines) = last_inlines(&mut node) {
        let mut parts = split(mem::take(inlines), style, is_at_start).into_iter();
        *inlines = parts.next().map(|(_, inlines)| inlines).unwrap_or_default();
        for (mark, inlines) in parts {
            rest.extend(mark.map(|mark| SlidePiece::Mark(mark, range.clone())));
            rest.push(SlidePiece::Block(
                Node::new(Element::Paragraph, range.clone()).with_children(inlines),
            ));
        }
    }
    let is_empty = |node: &Node<'_>| {
        matches!(node.element, Element::Paragraph) && node.children.iter().all(Node::is_blank)
    };
    let all = [SlidePiece::Block(node)].into_iter().chain(rest).chain(dashes);
    all.filter(|piece| !matches!(piece, SlidePiece::Block(node) if is_empty(node)))
        .collect()
}

fn last_inlines<'n, 'a>(node: &'n mut Node<'a>) -> Option<&'n mut Vec<Node<'a>>> {
    let holds_text = |node: &Node<'_>| {
        matches!(node.element, Element::Paragraph | Element::List(_) | Element::Item)
    };
    if !holds_text(node) {
        None
    } else if node.children.last().is_some_and(holds_text) {
        last_inlines(node.children.last_mut()?)
    } else {
        Some(&mut node.children)
    }
}

/// The inlines before the first mark, and then each mark with those after it.
fn split(
    inlines: Vec<Node<'_>>,
    style: DeckStyle,
    is_at_start: bool,
) -> Vec<(Option<SlideMark>, Vec<Node<'_>>)> {
    let mut parts = Vec::new();
    let (mut mark, mut part) = (None, Vec::new());
    let count = inlines.len();
    for (index, inline) in inlines.into_iter().enumerate() {
        let Element::Text(text) = &inline.element else {
            part.push(inline);
            continue;
        };
        let text_node = |text: String| Node::text(text, inline.range.clone());
        let mut kept = String::new();
        for (nth, line) in text.split_inclusive('\n').enumerate() {
            let (starts_line, ends_line) =
                (nth > 0 || index == 0, line.ends_with('\n') || index + 1 == count);
            let found = SlideMark::of(line, style, is_at_start && index == 0 && kept.is_empty());
            match found.filter(|_| starts_line && (ends_line || style == DeckStyle::Reveal)) {
                Some((next, said)) => {
                    part.push(text_node(mem::replace(
                        &mut kept,
                        if said.is_empty() { String::new() } else { format!("{said} ") },
                    )));
                    parts.push((mark.replace(next), mem::take(&mut part)));
                }
                None => kept.push_str(line),
            }
        }
        part.push(text_node(kept));
    }
    parts.push((mark, part));
    parts
}

impl<'a> Slides<'a> {
    fn add(&mut self, piece: SlidePiece<'a>, style: DeckStyle) {
        match piece {
            SlidePiece::Block(node) if matches!(node.element, Element::Rule) => {
                self.end_slide(Some(node));
            }
            SlidePiece::Block(node) => self.innermost().push(node),
            SlidePiece::Mark(SlideMark::TwoDashes, range) if style == DeckStyle::Reveal => {
                self.add(SlidePiece::Block(Node::new(Element::Rule, range)), style);
            }
            SlidePiece::Mark(SlideMark::TwoDashes, _) => {}
            SlidePiece::Mark(SlideMark::Property(line), _) => self.current.properties.push(line),
            SlidePiece::Mark(SlideMark::Notes, range) => {
                self.close_all();
                self.open.push(directive("notes", range));
            }
            SlidePiece::Mark(SlideMark::ColumnStart, range) => self.start("column", range),
            SlidePiece::Mark(SlideMark::GroupStart, range) => self.start("", range),
            SlidePiece::Mark(SlideMark::End, range)
                if self.open.last().is_none_or(|open| open.is_directive("notes")) =>
            {
                self.innermost().push(Node::text("]", range));
            }
            SlidePiece::Mark(SlideMark::End, _) => self.close(),
        }
    }

    fn end_slide(&mut self, rule: Option<Node<'a>>) {
        self.close_all();
        self.finished.push(Slide { rule, ..mem::take(&mut self.current) });
    }

    fn innermost(&mut self) -> &mut Vec<Node<'a>> {
        self.open
            .last_mut()
            .map_or(&mut self.current.nodes, |open| &mut open.children)
    }

    fn start(&mut self, name: &'static str, range: Range<usize>) {
        /// Later passes recurse.
        const MAX_DEPTH: usize = 8;
        if self.open.len() < MAX_DEPTH {
            self.open.push(directive(name, range));
        }
    }

    fn close(&mut self) {
        let Some(closed) = self.open.pop() else { return };
        let siblings = self.innermost();
        if !&closed.is_directive("column") {
            siblings.push(closed);
        } else if let Some(columns) =
            siblings.last_mut().filter(|last| last.is_directive("columns"))
        {
            columns.children.push(closed);
        } else {
            siblings.push(directive("columns", closed.range.clone()).with_children(vec![closed]));
        }
    }

    fn close_all(&mut self) {
        while !self.open.is_empty() {
            self.close();
        }
    }
}

fn directive<'a>(name: &'static str, range: Range<usize>) -> Node<'a> {
    Node::new(
        Element::Directive(Box::new(Directive { name: name.into(), ..Directive::default() })),
        range,
    )
}
