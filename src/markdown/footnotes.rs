//! Numbers footnotes in the order of their first reference, and moves them to the end.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::node::{Element, Extent, Node, Placed};
use crate::base::html::Html;

#[derive(Default)]
struct Footnotes {
    definitions: BTreeMap<String, Vec<Placed>>,
    numbers: BTreeMap<String, usize>,
    referenced: Vec<String>,
}

pub fn gather(nodes: Vec<Placed>) -> Vec<Placed> {
    let mut footnotes = Footnotes::default();
    let mut body = footnotes.take_definitions(nodes);
    footnotes.number_references(&mut body);
    let mut list = Vec::new();
    // A footnote may refer to another, which lengthens the list while it is walked.
    let mut number = 0;
    while let Some(label) = footnotes.referenced.get(number) {
        number += 1;
        let mut text = footnotes.definitions.remove(label).unwrap_or_default();
        footnotes.number_references(&mut text);
        let back = Node::Markup(Html::trusted(format!(r##" <a class="footnote-back" href="#fnref:{number}">↩︎</a>"##)));
        let last_paragraph_end = text.pop_if(|(node, _)| matches!(node, Node::Event(Event::End(TagEnd::Paragraph))));
        list.push((Node::Open(Element::new("li", format!(r#" id="fn:{number}""#)), Extent::Block), 0..0));
        list.extend(text.into_iter().chain([(back, 0..0)]).chain(last_paragraph_end));
        list.push((Node::Close(Extent::Block), 0..0));
    }
    if !list.is_empty() {
        body.push((Node::Open(Element::new("ol", r#" class="footnotes""#), Extent::Block), 0..0));
        body.extend(list);
    }
    body
}

impl Footnotes {
    fn take_definitions(&mut self, nodes: Vec<Placed>) -> Vec<Placed> {
        let mut body = Vec::with_capacity(nodes.len());
        let mut open: Vec<(String, Vec<Placed>)> = Vec::new();
        for (node, range) in nodes {
            match node {
                Node::Event(Event::Start(Tag::FootnoteDefinition(label))) => {
                    open.push((label.to_lowercase(), Vec::new()))
                }
                Node::Event(Event::End(TagEnd::FootnoteDefinition)) => {
                    if let Some((label, text)) = open.pop() {
                        self.definitions.entry(label).or_insert(text);
                    }
                }
                _ => open.last_mut().map_or(&mut body, |(_, text)| text).push((node, range)),
            }
        }
        body
    }

    fn number_references(&mut self, nodes: &mut [Placed]) {
        for (node, _) in nodes {
            let Node::Event(Event::FootnoteReference(label)) = node else { continue };
            let mut id = String::new();
            let number = *self.numbers.entry(label.to_lowercase()).or_insert_with_key(|label| {
                self.referenced.push(label.clone());
                id = format!(r#" id="fnref:{}""#, self.referenced.len());
                self.referenced.len()
            });
            *node = Node::Markup(Html::trusted(format!(
                r##"<sup class="footnote"{id}><a href="#fn:{number}">{number}</a></sup>"##
            )));
        }
    }
}
