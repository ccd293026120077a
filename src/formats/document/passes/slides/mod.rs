//! Finds where the slides of a Markdown deck start. The note still reads as one text, and a script
//! presents it.

mod marks;
mod style;
mod templates;
mod wrappers;

use std::mem;

pub use style::DeckStyle;

use crate::formats::{
    dialect::Input,
    document::tree::{Element, Node},
};

/// Puts a break before each slide, and tells whether the note is a deck. `stated` is what its front
/// matter says.
pub fn divide(nodes: &mut Vec<Node<'_>>, stated: Option<DeckStyle>, input: &Input<'_>) -> bool {
    let Some(style) = stated.or_else(|| DeckStyle::of_text(nodes, input)) else { return false };
    let level = match style {
        DeckStyle::Pandoc(level) => level.unwrap_or_else(|| slide_level(nodes)),
        DeckStyle::Marp(level) => level,
        DeckStyle::Remark | DeckStyle::Reveal => {
            if style == DeckStyle::Remark {
                wrappers::unwrap(nodes);
            }
            *nodes = marks::interpret(mem::take(nodes), style, input);
            0
        }
    };
    add_breaks(nodes, level);
    true
}

/// Pandoc's rule: the highest level at which a heading has content right below it.
fn slide_level(nodes: &[Node<'_>]) -> usize {
    let mut levels = Vec::new();
    for pair in nodes.windows(2) {
        if let Element::Heading(level) = pair[0].element
            && !matches!(pair[1].element, Element::Heading(_) | Element::Rule)
            && !pair[1].is_blank()
        {
            levels.push(level);
        }
    }
    levels.into_iter().min().unwrap_or(1)
}

/// A slide starts after each rule, and at each heading of `level` or above.
fn add_breaks(nodes: &mut Vec<Node<'_>>, level: usize) {
    for mut node in mem::take(nodes) {
        let slide_break = Node::new(Element::SlideBreak, node.range.clone());
        match node.element {
            Element::Rule => nodes.extend([node, slide_break]),
            Element::Heading(own) if own <= level => nodes.extend([slide_break, node]),
            // A `<div>` that is never closed holds all the slides after it.
            Element::Raw(_) => {
                add_breaks(&mut node.children, 0);
                nodes.push(node);
            }
            _ => nodes.push(node),
        }
    }
}
