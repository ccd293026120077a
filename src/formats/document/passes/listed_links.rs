//! Finds the links in lists, tables and headings. In a README they give the order of what it holds.

use crate::formats::document::tree::{Element, Node};

pub fn gather(nodes: &[Node<'_>]) -> Vec<String> {
    let mut links = Vec::new();
    add(nodes, false, &mut links);
    links
}

fn add(nodes: &[Node<'_>], is_listed: bool, links: &mut Vec<String>) {
    for node in nodes {
        let is_list = match &node.element {
            Element::Item | Element::Cell(_) | Element::Term | Element::Heading(_) => true,
            Element::Raw(tag) => ["table", "ul", "ol", "dl"].contains(&tag.name.as_str()),
            _ => false,
        };
        match &node.element {
            Element::Link(link) if is_listed => links.push(link.target.to_string()),
            Element::Raw(tag) if is_listed && tag.name == "a" => {
                links.extend(tag.get("href").map(str::to_owned))
            }
            _ => {}
        }
        add(&node.children, is_listed || is_list, links);
    }
}
