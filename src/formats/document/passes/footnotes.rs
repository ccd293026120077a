//! Numbers footnotes in the order of their first reference, and moves them to the end.

use std::{collections::BTreeMap, mem};

use crate::formats::document::{
    Label,
    tree::{Element, Node, walk_mut},
};

/// Footnotes are known by their names in lower case.
#[derive(Default)]
struct Footnotes<'a> {
    definitions: BTreeMap<String, Vec<Node<'a>>>,
    numbers: BTreeMap<String, usize>,
    referenced: Vec<String>,
}

pub fn gather(nodes: &mut Vec<Node<'_>>) {
    let mut footnotes = Footnotes::default();
    footnotes.take_definitions(nodes);
    footnotes.number_references(nodes);
    let mut items = Vec::new();
    // A footnote may refer to another, which lengthens the list while it is walked.
    while let Some(name) = footnotes.referenced.get(items.len()) {
        let mut text = footnotes.definitions.remove(name).unwrap_or_default();
        footnotes.number_references(&mut text);
        items.push(item(items.len() + 1, text));
    }
    if !items.is_empty() {
        nodes.push(Node::new(Element::Footnotes, 0..0).with_children(items));
    }
}

fn item(number: usize, mut text: Vec<Node<'_>>) -> Node<'_> {
    let backlink = Node::new(Element::FootnoteBacklink(number), 0..0);
    match text.last_mut() {
        Some(Node { element: Element::Paragraph, children, .. }) => children.push(backlink),
        _ => text.push(backlink),
    }
    Node::new(Element::Item, 0..0)
        .labelled(Label::new(format!("fn:{number}")))
        .with_children(text)
}

impl<'a> Footnotes<'a> {
    fn take_definitions(&mut self, nodes: &mut Vec<Node<'a>>) {
        nodes.retain_mut(|node| {
            self.take_definitions(&mut node.children);
            let Element::FootnoteDefinition(name) = &node.element else { return true };
            self.definitions
                .entry(name.to_lowercase())
                .or_insert(mem::take(&mut node.children));
            false
        });
    }

    fn number_references(&mut self, nodes: &mut [Node<'a>]) {
        walk_mut(nodes, &mut |node| {
            let Element::FootnoteReference(name) = &node.element else { return };
            let name = name.to_lowercase();
            let next = self.referenced.len() + 1;
            let number = *self.numbers.entry(name.clone()).or_insert(next);
            if number == next {
                self.referenced.push(name);
                node.label = Label::new(format!("fnref:{number}"));
            }
            node.element = Element::FootnoteMark(number);
        });
    }
}
