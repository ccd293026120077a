//! Reads Pandoc's spans, `[text]{#id .class}`, and the attributes that end a heading.

use pulldown_cmark::{Event, TagEnd};

use super::{MarkdownReader, prose::ProseRun};
use crate::formats::{
    document::{
        Closer, ReadsMarkup, attributes_hide,
        tree::{Directive, Element, Node},
    },
    markdown::braces::Braces,
};

/// How many nodes back the start of a span is looked for.
const MAX_NODES: usize = 500;

impl<'a> MarkdownReader<'_, 'a> {
    /// Removes `{#id .class}` from the run if that ends a heading, and labels the heading.
    pub(super) fn take_heading_attributes(&mut self, run: &mut ProseRun<'a>) {
        // Braces after a bracket belong to a span.
        if matches!(self.events.peek(), Some((Event::End(TagEnd::Heading(_)), _)))
            && let Some(start) = run.text.rfind('{')
            && !run.text[..start].ends_with(']')
            && let Some(braces) = Braces::parse_all(&run.text[start..])
            && let Some(heading) = self.tree.open_node(&Closer::Parser)
        {
            heading.label = braces.label();
            let options = braces.attributes();
            run.text = run.part(0..run.text[..start].trim_end().len());
            // This empty directive tells the hiding pass to remove the heading's section.
            if attributes_hide(&options, self.input) {
                self.leaf(
                    Element::Directive(Box::new(Directive { options, ..Directive::default() })),
                    run.range.clone(),
                );
            }
        }
    }

    /// A span may hold any inlines, so it is known by its end, when its start is in the tree
    /// already.
    pub(super) fn spans(&mut self, run: &ProseRun<'a>) {
        let mut done = 0;
        let brackets = memchr::memchr_iter(b']', run.text.as_bytes());
        for close in brackets.filter(|at| run.text[*at..].starts_with("]{")) {
            let Some(braces) = Braces::parse(&run.text[close + 1..]).filter(|_| close >= done)
            else {
                continue;
            };
            self.words(run, done..close);
            let is_hidden = attributes_hide(&braces.attributes(), self.input);
            done = close + 1 + braces.length;
            match self.take_span(if is_hidden { usize::MAX } else { MAX_NODES }) {
                // A hidden span that lacks its `[` may cover all that precedes it.
                None if is_hidden => drop(self.tree.take_last(usize::MAX)),
                None => self.plain(run, close..done),
                Some(_) if is_hidden => {}
                Some(inside) => {
                    self.tree.push(
                        self.node(Element::Anchor, run.range.clone()).labelled(braces.label()),
                    );
                    for node in inside {
                        self.tree.push(node);
                    }
                }
            }
        }
        self.words(run, done..run.text.len());
    }

    /// Takes all since the last bracket that is still open out of the tree, with that bracket.
    fn take_span(&mut self, max_nodes: usize) -> Option<Vec<Node<'a>>> {
        let mut closed = 0usize;
        let mut is_open = |sign: char| {
            closed += usize::from(sign == ']');
            let is_open = sign == '[' && closed == 0;
            closed = closed.saturating_sub(usize::from(sign == '['));
            is_open
        };
        let mut siblings = self.tree.siblings().iter().rev().take(max_nodes).enumerate();
        let (count, at) = siblings.find_map(|(count, node)| match &node.element {
            Element::Text(text) => Some((count, text.rfind(&mut is_open)?)),
            _ => None,
        })?;
        let mut inside = self.tree.take_last(count);
        let Node { element: Element::Text(text), range, .. } = self.tree.previous()? else {
            return None;
        };
        let first = text.to_mut().split_off(at);
        inside.insert(0, Node::text(first[1..].to_owned(), range.clone()));
        Some(inside)
    }
}
