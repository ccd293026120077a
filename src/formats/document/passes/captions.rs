//! Pandoc's captions, and Quarto's references to them such as `@fig-scaling`.

use std::mem;

use crate::{
    base::text::is_listed_in_any_case,
    formats::document::{
        Counter, CrossReference, CrossReferenceKind, Label,
        tree::{Citation, Element, Node},
    },
};

pub fn interpret(nodes: &mut Vec<Node<'_>>) {
    for mut node in mem::take(nodes) {
        interpret(&mut node.children);
        match &node.element {
            Element::Citation(citation)
                if citation.mentions.iter().all(|mention| is_label(&mention.key)) =>
            {
                node.children = cross_references(citation, &node);
                node.element = Element::Anchor;
            }
            Element::Group => caption_div(&mut node),
            Element::Paragraph => {
                if let Some(table) = nodes
                    .last_mut()
                    .filter(|last| matches!(last.element, Element::Scroll))
                    && take_caption_mark(&mut node)
                {
                    let figure = Node::new(Element::Figure(Counter::Table), node.range.clone());
                    let figure = figure.labelled(take_trailing_label(&mut node));
                    node.element = Element::Caption;
                    let scroll = mem::replace(table, figure);
                    table.children = vec![node, scroll];
                    continue;
                }
                caption_picture(&mut node);
            }
            _ => {}
        }
        nodes.push(node);
    }
}

/// Quarto writes `fig-x`, and pandoc-crossref `fig:x`.
fn is_label(key: &str) -> bool {
    let kinds =
        "fig tbl lst eq sec thm lem cor prp cnj def exm exr sol rem alg tip nte wrn imp cau";
    key.split_once(['-', ':'])
        .is_some_and(|(kind, _)| is_listed_in_any_case(kinds, kind))
}

fn cross_references<'a>(citation: &Citation, node: &Node<'_>) -> Vec<Node<'a>> {
    let mut elements = Vec::new();
    for mention in &citation.mentions {
        if !elements.is_empty() {
            elements.push(Element::Text(", ".into()));
        }
        // In `[Fig @fig-x]`, the author's word stands for ours.
        let text = (!mention.prefix.is_empty()).then(|| format!("{}\u{a0}%s", mention.prefix));
        let reference =
            CrossReference { kind: CrossReferenceKind::Number, name: mention.key.clone(), text };
        elements.push(Element::CrossReference(Box::new(reference)));
        if !mention.suffix.is_empty() {
            elements.push(Element::Text(format!(" {}", mention.suffix).into()));
        }
    }
    elements
        .into_iter()
        .map(|element| Node::new(element, node.range.clone()))
        .collect()
}

/// A picture that is alone in its paragraph is a figure, if it has a caption between its brackets.
fn caption_picture(paragraph: &mut Node<'_>) {
    if let [Node { element: Element::Picture(_), label, children, range }] =
        &mut paragraph.children[..]
        && !children.is_empty()
    {
        let caption = Node::new(Element::Caption, range.clone()).with_children(mem::take(children));
        paragraph.label = label.take();
        paragraph.element = Element::Figure(Counter::Figure);
        paragraph.children.push(caption);
    }
}

/// In `::: {#fig-x}`, the last paragraph is the caption.
fn caption_div(div: &mut Node<'_>) {
    let counter = match div.label.as_ref().and_then(|label| label.as_str().split_once('-')) {
        Some(("fig", _)) => Counter::Figure,
        Some(("tbl", _)) => Counter::Table,
        Some(("lst", _)) => Counter::Listing,
        _ => return,
    };
    if let [_, .., last @ Node { element: Element::Paragraph, .. }] = &mut div.children[..] {
        last.element = Element::Caption;
        div.element = Element::Figure(counter);
    }
}

/// Takes `: ` or `Table: ` off a paragraph, if it starts so.
fn take_caption_mark(paragraph: &mut Node<'_>) -> bool {
    let Some(Node { element: Element::Text(text), .. }) = paragraph.children.first_mut() else {
        return false;
    };
    let Some(("" | "Table" | "table", caption)) = text.split_once(": ") else { return false };
    *text = caption.to_owned().into();
    true
}

/// Takes `{#tbl-x .class}` off a caption's end.
fn take_trailing_label(caption: &mut Node<'_>) -> Option<Label> {
    let Element::Text(text) = &mut caption.children.last_mut()?.element else { return None };
    let (before, attributes) = text.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let label = attributes
        .split_whitespace()
        .find_map(|attribute| Label::new(attribute.strip_prefix('#')?));
    if attributes.contains(['#', '.', '=']) {
        *text = before.trim_end().to_owned().into();
    }
    label
}
