//! Reads the blocks of all dialects as directives, and lifts MkDocs' blocks out of the lists that
//! they were masked as.

use std::{borrow::Cow, mem, ops::Range};

use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd};

use super::{MarkdownReader, read_in};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{
        code::Fence,
        document::{
            Argument, Closer, DirectiveShape, ReadsMarkup, TreeBuilder, is_solution_tag,
            tree::{Abbreviation, Directive, Element, Node, Notation},
        },
        markdown::syntax::{Enumerator, Marker, Opening, TextKind},
        math::Display,
        rst,
    },
};

/// A list as the parser sees it, in which true items, admonitions and tabs may alternate.
pub struct OpenList {
    first_number: Option<u64>,
    range: Range<usize>,
    wrapper: Option<Wrapper>,
}

/// The node around a run of items.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapper {
    /// With what it counts in, as the `type` of a list in HTML.
    List(char),
    Tabs,
}

impl OpenList {
    pub fn new(first_number: Option<u64>, range: Range<usize>) -> Self {
        Self { first_number, range, wrapper: None }
    }
}

impl<'a> MarkdownReader<'_, 'a> {
    pub(super) fn item(&mut self, range: Range<usize>) {
        let marker = match self.events.peek() {
            Some((Event::Start(Tag::Heading { .. }), heading)) => self.markers.get(&heading.start),
            _ => None,
        };
        // An admonition or a tab was masked as an item, and opens a directive in its place.
        if !marker.is_some_and(|(marker, _)| marker.is_item()) {
            let sequence = self.sequence_of_item(&range);
            self.wrap_items_in(Some(Wrapper::List(sequence)));
            self.open(Element::Item, range);
        }
    }

    /// What an item counts in. The parser saw a number in place of its letter, so its list's first
    /// number is set right too.
    fn sequence_of_item(&mut self, item: &Range<usize>) -> char {
        let typed = self.typed(item).trim_start();
        let Some(list) = self.lists.last_mut().filter(|list| list.first_number.is_some()) else {
            return '1';
        };
        let Some(enumerator) = Enumerator::of(typed) else {
            let number = typed.split(['.', ')']).next().and_then(|digits| digits.parse().ok());
            list.first_number = number.or(list.first_number);
            return '1';
        };
        let current =
            if let Some(Wrapper::List(current)) = list.wrapper { Some(current) } else { None };
        let sequence = enumerator.sequence(current);
        list.first_number = Some(enumerator.ordinal(sequence));
        sequence
    }

    pub(super) fn end_list(&mut self) {
        self.wrap_items_in(None);
        self.lists.pop();
    }

    fn wrap_items_in(&mut self, wanted: Option<Wrapper>) {
        let Some(list) = self.lists.last_mut().filter(|list| list.wrapper != wanted) else {
            return;
        };
        let (first_number, range) = (list.first_number, list.range.clone());
        if mem::replace(&mut list.wrapper, wanted).is_some() {
            self.close();
        }
        match wanted {
            Some(Wrapper::List('1')) => self.open(Element::List(first_number), range),
            Some(Wrapper::List(sequence)) => {
                self.open(Element::counted_list(sequence, first_number.unwrap_or(1)), range);
            }
            Some(Wrapper::Tabs) => self.open(directive(Opening::named("tabs"), false), range),
            None => {}
        }
    }

    /// Reads what the heading that has just started stands for.
    pub(super) fn marker(&mut self, marker: Marker<'a>, line: Range<usize>) {
        self.events
            .find(|(event, _)| matches!(event, Event::End(TagEnd::Heading(_))));
        match marker {
            Marker::Open(opening) => {
                self.open_directive(opening, line.clone(), Closer::Fence);
                self.fences.push(line);
            }
            Marker::Close => {
                // A notebook's block may have been opened in an earlier cell.
                if self.fences.pop().is_some() || self.input.dialect.is_notebook {
                    self.tree.close(&Closer::Fence);
                }
            }
            Marker::Whole { opening, body, is_closed } => {
                self.whole_directive(opening, body, is_closed, line)
            }
            Marker::Target(label) => {
                self.tree.push(self.node(Element::Anchor, line).labelled(label))
            }
            Marker::Comment => {}
            Marker::Abbreviation { short, long } => {
                let definition = Abbreviation { short: short.to_owned(), long: long.to_owned() };
                self.leaf(Element::Abbreviation(Box::new(definition)), line);
            }
            Marker::Grid => rst::read_pandoc_grid(self.typed(&line), line, self),
            Marker::CellBreak { metadata } => self.start_text_cell(metadata, line),
            Marker::Admonition(opening) => {
                self.wrap_items_in(None);
                self.open_directive(opening, line, Closer::Parser);
            }
            Marker::Tab(opening) => {
                self.wrap_items_in(Some(Wrapper::Tabs));
                self.open_directive(opening, line, Closer::Parser);
            }
            Marker::Trailing { class } => self.classify_previous_block(class),
            Marker::Html(html) => self.html(&html, line),
        }
    }

    pub(super) fn report_unclosed_fences(&mut self) {
        for line in mem::take(&mut self.fences) {
            self.report_unclosed_fence(line);
        }
    }

    pub(super) fn report_unclosed_fence(&mut self, line: Range<usize>) {
        self.report(unclosed_block(), line);
    }

    pub(super) fn open_directive(
        &mut self,
        mut opening: Opening<'a>,
        line: Range<usize>,
        closer: Closer,
    ) {
        let (place, label) = (self.locate(line), opening.label.take());
        // In MkDocs, a heading at the start of the body is just that.
        let directive = Directive {
            takes_heading: closer == Closer::Fence,
            ..self.directive_of(opening, &place)
        };
        self.tree.open(
            Node::new(Element::Directive(Box::new(directive)), place).labelled(label),
            closer,
        );
    }

    pub(super) fn directive_of(
        &mut self,
        opening: Opening<'a>,
        place: &Range<usize>,
    ) -> Directive<'a> {
        let Opening { name, notation, argument: typed, options, .. } = opening;
        let shape = DirectiveShape::of(name)
            .filter(|_| notation == Notation::Directive)
            .unwrap_or_default();
        let mut argument = TreeBuilder::default();
        if !typed.is_empty() && matches!(shape.argument, Argument::Title | Argument::None) {
            read_in(TextKind::Inlines, typed, &|_| place.clone(), self.input, &mut argument);
        }
        let argument = self.tree.adopt(argument);
        Directive {
            name: name.into(),
            notation,
            argument,
            typed_argument: typed.to_owned(),
            options,
            ..Directive::default()
        }
    }

    /// Older Carpentries lessons name a quote's or a listing's kind on the line below it.
    fn classify_previous_block(&mut self, class: &str) {
        let is_listing = self
            .tree
            .previous()
            .is_some_and(|it| matches!(it.element, Element::CodeBlock(_)));
        if is_listing && self.input.dialect.hides_solutions && is_solution_tag(class) {
            return self.wrap_last("solution");
        }
        let Some(Node { element, .. }) = self.tree.previous() else { return };
        match element {
            Element::CodeBlock(block) if block.fence == Fence::default() => {
                *element = code_block(class, mem::take(&mut block.code));
            }
            Element::Quote => *element = directive(Opening::admonition(class), true),
            _ => {}
        }
    }
}

pub fn unclosed_block() -> Diagnostic {
    Diagnostic::warning(Problem::BadMarkup, "this block is never closed")
        .hint("end it with a line of `:::`")
}

/// GitHub's `> [!NOTE]`.
pub fn alert<'a>(kind: BlockQuoteKind) -> Element<'a> {
    let name = match kind {
        BlockQuoteKind::Note => "note",
        BlockQuoteKind::Tip => "tip",
        BlockQuoteKind::Important => "important",
        BlockQuoteKind::Warning => "warning",
        BlockQuoteKind::Caution => "caution",
    };
    directive(Opening::named(name), true)
}

/// A listing, or the formula in a `math` fence.
pub fn code_block<'a>(info: &str, code: Cow<'a, str>) -> Element<'a> {
    match Element::code_block(info, code) {
        Element::CodeBlock(block)
            if block.fence.file.is_none() && block.fence.label.eq_ignore_ascii_case("math") =>
        {
            Element::Formula(block.code, Display::Block)
        }
        other => other,
    }
}

fn directive<'a>(opening: Opening<'a>, takes_heading: bool) -> Element<'a> {
    let Opening { name, options, .. } = opening;
    Element::Directive(Box::new(Directive {
        name: name.into(),
        options,
        takes_heading,
        ..Directive::default()
    }))
}
