//! Tabs, and the sets that hold them.

use std::mem;

use super::{Meaning, add_title, child, first_known_name, listings, with_argument_as_text};
use crate::{
    base::titles,
    formats::{
        code::Language,
        document::tree::{Directive, Element, Node, Titled},
    },
};

pub fn set<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    if directive.name == "tab-set-code" {
        node.children = mem::take(&mut node.children)
            .into_iter()
            .map(tab_for_listing)
            .collect();
    } else if !node.children.iter().any(is_tab) {
        // Beside tabs that are written out, a heading is a section that a missing end has left
        // inside the set.
        node.children = from_headings(mem::take(&mut node.children));
    }
    with_argument_as_text(Element::Tabs, directive, node)
}

pub fn tab<'a>(name: &str, directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    add_title(Titled::Tab, Element::Text(titles::from_name(name).into()), directive, node);
    Element::Tab
}

/// The argument is a language, and then the title if that is not the language's name.
pub fn code_tab<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let argument = &directive.typed_argument;
    let title = argument
        .split_once(' ')
        .map_or_else(|| language_name(argument), |(_, title)| title.to_owned());
    let mut listing = Node::new(Element::Anchor, node.range.clone());
    listing.element = listings::code(directive, &mut listing);
    node.children = vec![title_of(title, node), listing];
    Element::Tab
}

/// Tabs that follow one another are a set, as in sphinx-inline-tabs.
pub fn group_loose(nodes: &mut Vec<Node<'_>>) {
    let mut is_in_set = false;
    for node in mem::take(nodes) {
        let is_tab = matches!(node.element, Element::Tab);
        match nodes.last_mut() {
            Some(set) if is_tab && is_in_set => set.children.push(node),
            _ if is_tab => {
                nodes.push(Node::new(Element::Tabs, node.range.clone()).with_children(vec![node]))
            }
            _ => nodes.push(node),
        }
        is_in_set = is_tab;
    }
}

fn tab_for_listing(listing: Node<'_>) -> Node<'_> {
    let language = match &listing.element {
        Element::CodeBlock(block) => &block.fence.label,
        Element::Directive(directive) => {
            directive.options.get("language").unwrap_or(&directive.typed_argument)
        }
        _ => return listing,
    };
    let (title, range) = (title_of(language_name(language), &listing), listing.range.clone());
    child(Element::Tab, vec![title, listing], &range)
}

fn language_name(label: &str) -> String {
    Language::from_label(label)
        .map_or_else(|| titles::from_name(label), |language| language.name().to_owned())
}

fn title_of<'a>(text: String, tab: &Node<'a>) -> Node<'a> {
    child(Element::Title(Titled::Tab), vec![Node::text(text, tab.range.clone())], &tab.range)
}

fn is_tab(node: &Node<'_>) -> bool {
    let Element::Directive(directive) = &node.element else { return false };
    match first_known_name(directive) {
        Some((_, Meaning::Tab | Meaning::TabOrTabs)) => !directive.argument.is_empty(),
        Some((_, meaning)) => meaning == Meaning::CodeTab,
        None => false,
    }
}

/// Each heading starts a tab, unless it is of a lower rank than the one that started the last.
fn from_headings(body: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut nodes: Vec<Node<'_>> = Vec::new();
    let mut tab_level = None;
    for node in body {
        match (&node.element, nodes.last_mut()) {
            (&Element::Heading(level), _) if tab_level.is_none_or(|own| level <= own) => {
                tab_level = Some(level);
                let range = node.range.clone();
                let title = child(Element::Title(Titled::Tab), vec![node], &range);
                nodes.push(child(Element::Tab, vec![title], &range));
            }
            (_, Some(tab)) if tab_level.is_some() => tab.children.push(node),
            _ => nodes.push(node),
        }
    }
    nodes
}
