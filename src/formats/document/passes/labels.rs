//! Lists what a note has labelled, for the cross-references of its course, and numbers its labelled
//! figures.

use std::{collections::BTreeMap, mem};

use super::headings::{github_anchor, plain_text};
use crate::{
    base::slug,
    formats::{
        dialect::Dialect,
        document::{
            Counter, CrossReferenceKind, Referent,
            finished::Word,
            tree::{Element, Node, walk, walk_mut},
        },
        math::Display,
    },
};

/// A target on a line of its own labels the block after it. Where that block can hold the label, it
/// is moved there.
pub fn attach_targets(nodes: &mut [Node<'_>]) {
    for index in 0..nodes.len() {
        if let [target, next, ..] = &mut nodes[index..]
            && is_target(target)
            && let Some(holder) = holder_in(next, target)
        {
            holder.label = target.label.take();
        }
        if !nodes[index].children.is_empty() {
            attach_targets(&mut nodes[index].children);
        }
    }
}

pub fn referents(nodes: &mut [Node<'_>]) -> Vec<Referent> {
    let mut referents: Vec<Referent> = Vec::new();
    let mut counts: BTreeMap<Counter, usize> = BTreeMap::new();
    // How many of the last referents are targets that wait for the block that they stand before.
    let mut waiting = 0;
    walk_mut(nodes, &mut |node| {
        // Formulas are listed when they are numbered.
        if let Some(label) = node
            .label
            .as_ref()
            .filter(|_| !matches!(node.element, Element::Formula(..)))
        {
            referents.push(Referent::new(label.clone()));
            waiting += 1;
        }
        if waiting == 0 || (matches!(node.element, Element::Anchor) && node.children.is_empty()) {
            return;
        }
        let title = title_of(node);
        let number = number(node, &mut counts);
        for referent in referents.iter_mut().rev().take(mem::take(&mut waiting)) {
            (referent.title, referent.number) = (title.clone(), number.clone());
        }
    });
    referents
}

/// The headings, in a project where the text of each is a label too.
pub fn sections(nodes: &[Node<'_>], dialect: &Dialect) -> Vec<Referent> {
    let mut referents = Vec::new();
    if dialect.setup().labels_headings {
        walk(nodes, &mut |node| {
            if let (Element::Heading(_), Some(label)) = (&node.element, &node.label) {
                let title = plain_text(&node.children);
                referents.push(Referent {
                    name: slug::of_name(&title),
                    title: Some(title),
                    ..Referent::new(label.clone())
                });
            }
        });
    }
    referents
}

/// Makes links of the references that name one of the note's own headings by its text.
pub fn link_sections(nodes: &mut [Node<'_>]) {
    let mut anchors = BTreeMap::new();
    walk(nodes, &mut |node| {
        if let (Element::Heading(_), Some(label)) = (&node.element, &node.label) {
            anchors
                .entry(slug::of_name(&plain_text(&node.children)))
                .or_insert(format!("#{}", label.as_str()));
        }
    });
    walk_mut(nodes, &mut |node| {
        if let Element::CrossReference(reference) = &node.element
            && reference.kind == CrossReferenceKind::Section
            && let Some(anchor) = anchors.get(&slug::of_name(&reference.name))
        {
            *node = Node::link(anchor, node.element.text(), node.range.clone());
        }
    });
}

pub fn is_target(node: &Node<'_>) -> bool {
    matches!(node.element, Element::Anchor) && node.children.is_empty() && node.label.is_some()
}

fn holder_in<'n, 'a>(block: &'n mut Node<'a>, target: &Node<'_>) -> Option<&'n mut Node<'a>> {
    let holder = match block.element {
        Element::Paragraph => block
            .children
            .first_mut()
            .filter(|first| matches!(first.element, Element::Formula(_, Display::Block)))?,
        // A heading keeps the anchor that is made from its text.
        Element::Heading(_)
            if target.label.as_ref()?.as_str() == github_anchor(&block.children) =>
        {
            block
        }
        _ => return None,
    };
    holder.label.is_none().then_some(holder)
}

fn title_of(node: &Node<'_>) -> Option<String> {
    let is_title =
        |child: &&Node<'_>| matches!(child.element, Element::Title(_) | Element::Caption);
    let title = match node.element {
        Element::Heading(_) | Element::Term => node,
        Element::DefinitionList => node.children.first()?,
        _ => node.children.iter().find(is_title)?,
    };
    // A legend may follow a caption.
    let is_legend = |child: &Node<'_>| matches!(child.element, Element::Paragraph);
    let end = title
        .children
        .iter()
        .position(is_legend)
        .unwrap_or(title.children.len());
    Some(plain_text(&title.children[..end])).filter(|title| !title.is_empty())
}

/// Puts "Figure 2: " before a caption, and a statement's number into its title.
fn number(node: &mut Node<'_>, counts: &mut BTreeMap<Counter, usize>) -> Option<(Counter, String)> {
    let is_title = |it: &&mut Node<'_>| matches!(it.element, Element::Caption | Element::Title(_));
    let title = &mut node.children.iter_mut().find(is_title)?.children;
    if let Element::Figure(counter) = node.element {
        title.insert(0, Node::new(Element::Word(Word::Counter(counter)), node.range.clone()));
    }
    let Element::Word(Word::Counter(counter)) = title.first()?.element else { return None };
    let count = counts.entry(counter).or_default();
    *count += 1;
    let colon = if title.len() > 1 { ": " } else { "" };
    title.insert(1, Node::text(format!("\u{a0}{count}{colon}"), node.range.clone()));
    Some((counter, count.to_string()))
}
