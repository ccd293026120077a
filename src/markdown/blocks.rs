//! Turns each component into elements, with its title, and lifts MkDocs' blocks out of the lists that carried them.

use std::{iter::Peekable, ops::Range, vec};

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::{
    components::{Component, Shape},
    node::{Extent, Node, Placed},
    syntax,
};
use crate::base::diagnostic::Diagnostic;

/// What the items of a list are wrapped in at present. A list's own tags wait for its first true item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapper {
    Nothing,
    List,
    Tabs,
}

/// An open `:::` block.
struct Div {
    range: Range<usize>,
    takes_tabs: bool,
    /// The level of the heading that started its open tab.
    tab_level: Option<HeadingLevel>,
}

struct Expansion {
    input: Peekable<vec::IntoIter<Placed>>,
    nodes: Vec<Placed>,
    lists: Vec<(Option<u64>, Wrapper)>,
    divs: Vec<Div>,
}

pub fn expand(nodes: Vec<Placed>) -> Vec<Placed> {
    let mut expansion = Expansion {
        nodes: Vec::with_capacity(nodes.len()),
        input: nodes.into_iter().peekable(),
        lists: Vec::new(),
        divs: Vec::new(),
    };
    while let Some((node, range)) = expansion.input.next() {
        expansion.node(node, range);
    }
    let unclosed = || Diagnostic::warning("this block is never closed").hint("end it with a line of `:::`");
    expansion.nodes.extend(expansion.divs.into_iter().map(|div| (Node::Fault(unclosed().into()), div.range)));
    expansion.nodes
}

impl Expansion {
    fn node(&mut self, node: Node, range: Range<usize>) {
        match node {
            Node::Event(Event::Start(Tag::List(first))) => self.lists.push((first, Wrapper::Nothing)),
            Node::Event(Event::End(TagEnd::List(_))) => {
                self.wrap_items_in(Wrapper::Nothing, &range);
                self.lists.pop();
            }
            Node::Event(Event::Start(Tag::Item)) => {
                self.wrap_items_in(Wrapper::List, &range);
                self.nodes.push((node, range));
            }
            Node::Event(Event::Start(Tag::Heading { level, .. })) if self.starts_tab(level) => {
                self.tab_from_heading(level, range)
            }
            Node::Component(component, extent) => self.open(&component, extent, range),
            Node::Close(Extent::Fence) => {
                let open = self.divs.pop().map_or(0, |div| 1 + usize::from(div.tab_level.is_some()));
                self.nodes.extend((0..open).map(|_| (Node::Close(Extent::Fence), range.clone())));
            }
            _ => self.nodes.push((node, range)),
        }
    }

    fn wrap_items_in(&mut self, wanted: Wrapper, range: &Range<usize>) {
        let Some((first, wrapper)) = self.lists.last_mut().filter(|(_, wrapper)| *wrapper != wanted) else { return };
        let close = (*wrapper != Wrapper::Nothing).then_some(Node::Close(Extent::Block));
        let open = match wanted {
            Wrapper::Nothing => None,
            Wrapper::List => Some(Node::Event(Event::Start(Tag::List(*first)))),
            Wrapper::Tabs => Some(Node::Open(Component::named("tabs").element(), Extent::Block)),
        };
        *wrapper = wanted;
        self.nodes.extend(close.into_iter().chain(open).map(|node| (node, range.clone())));
    }

    fn open(&mut self, component: &Component, extent: Extent, range: Range<usize>) {
        if component.is_item {
            self.wrap_items_in(if component.shape() == Shape::Tab { Wrapper::Tabs } else { Wrapper::Nothing }, &range);
        }
        if extent == Extent::Fence {
            self.divs.push(Div { range: range.clone(), takes_tabs: component.shape() == Shape::Tabs, tab_level: None });
        }
        self.nodes.push((Node::Open(component.element(), extent), range.clone()));
        let Some(element) = component.title_element() else {
            return self.nodes.extend(component.title.iter().flat_map(|title| paragraph(title, &range)));
        };
        let is_heading = |(node, _): &Placed| matches!(node, Node::Event(Event::Start(Tag::Heading { .. })));
        if component.title.is_none() && !component.is_item && self.input.next_if(is_heading).is_some() {
            return self.nodes.push((Node::HeadingAs(element), range));
        }
        let title = component.title.as_ref().map_or_else(|| vec![component.default_title()], |title| inline(title));
        let nodes = [Node::Open(element, Extent::Block)].into_iter().chain(title).chain([Node::Close(Extent::Block)]);
        self.nodes.extend(nodes.map(|node| (node, range.clone())));
    }

    fn starts_tab(&self, level: HeadingLevel) -> bool {
        self.divs.last().is_some_and(|div| div.takes_tabs && div.tab_level.is_none_or(|own| level <= own))
    }

    fn tab_from_heading(&mut self, level: HeadingLevel, range: Range<usize>) {
        if self.divs.last_mut().and_then(|div| div.tab_level.replace(level)).is_some() {
            self.nodes.push((Node::Close(Extent::Fence), range.clone()));
        }
        let tab = Component::named("tab-item");
        self.nodes.push((Node::Open(tab.element(), Extent::Fence), range.clone()));
        self.nodes.extend(tab.title_element().map(|element| (Node::HeadingAs(element), range)));
    }
}

/// A title is parsed as a heading, in which nothing but inline markup counts.
fn inline(title: &str) -> Vec<Node> {
    let nodes = syntax::parse(&format!("# {} #", title.replace('\n', " "))).into_iter().map(|(node, _)| node);
    nodes
        .filter(|node| !matches!(node, Node::Event(Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)))))
        .collect()
}

fn paragraph(text: &str, range: &Range<usize>) -> impl Iterator<Item = Placed> {
    let nodes =
        [Node::Event(Event::Start(Tag::Paragraph))].into_iter().chain(inline(text)).chain([Node::Close(Extent::Block)]);
    nodes.map(|node| (node, range.clone()))
}
