//! Gives headings GitHub's anchors, takes the title from a lone H1, and numbers the rest from 2 without gaps.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use unicode_normalization::char::is_combining_mark;

use super::{
    attributes::Attributes,
    document::{Document, Heading},
    node::{Extent, Node, Placed},
};
use crate::{
    base::{
        html::{Escaped, Html},
        slug,
    },
    bib::RichText,
};

/// A heading's place among the nodes.
struct Found {
    start: usize,
    end: usize,
    /// `None` for a component's title.
    level: Option<HeadingLevel>,
    id: String,
    text: String,
}

pub fn arrange(mut nodes: Vec<Placed>, title: Option<&str>, document: &mut Document) -> Vec<Placed> {
    let found = find(&mut nodes);
    document.anchors.extend(found.iter().map(|heading| heading.id.clone()));
    let is_top = |heading: &&Found| heading.level == Some(HeadingLevel::H1) && !heading.text.is_empty();
    let tops: Vec<&Found> = found.iter().filter(is_top).collect();
    document.title = if let [lone] = tops[..] { Some(lone.text.clone()) } else { None };
    let shown = title.or(document.title.as_deref()).map(slug::of_name);
    let repeats = tops.first().filter(|first| Some(slug::of_name(&first.text)) == shown).map(|first| first.start);
    // The levels, as written, of the headings that the next one may stand below.
    let mut above: Vec<HeadingLevel> = Vec::new();

    for Found { start, end, level, id, text } in found {
        let anchor = || Node::Markup(Html::trusted(format!(r#"<span id="{}"></span>"#, Escaped(&id))));
        match (level, std::mem::replace(&mut nodes[start].0, Node::NOTHING)) {
            (_, Node::HeadingAs(mut element)) => {
                element.attributes += &format!(r#" id="{}""#, Escaped(&id));
                nodes[start].0 = Node::Open(element, Extent::Block);
            }
            (Some(level), _) if !text.is_empty() && repeats != Some(start) => {
                nodes[start].0 = Node::Heading(document.headings.len());
                above.retain(|other| *other < level);
                document.headings.push(Heading { level: (2 + above.len()).min(6), id, text });
                above.push(level);
            }
            _ => {
                nodes[start].0 = if id.is_empty() { Node::NOTHING } else { anchor() };
                nodes[end].0 = Node::NOTHING;
                drop_own_text(&mut nodes[start + 1..end]);
            }
        }
    }
    nodes
}

/// The page's title says it already. Its links, pictures and footnotes would be lost, so they stay.
fn drop_own_text(nodes: &mut [Placed]) {
    let mut in_link = false;
    for (node, _) in nodes {
        match node {
            Node::Event(Event::Start(Tag::Link { .. })) => in_link = true,
            Node::Event(Event::End(TagEnd::Link)) => in_link = false,
            Node::Text(_) | Node::Literal(_) | Node::Event(Event::Code(_) | Event::InlineMath(_)) if !in_link => {
                *node = Node::NOTHING;
            }
            _ => {}
        }
    }
}

fn find(nodes: &mut [Placed]) -> Vec<Found> {
    let mut found = Vec::new();
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    let mut open = Vec::new();
    for index in 0..nodes.len() {
        match &nodes[index].0 {
            Node::Event(Event::Start(Tag::Heading { level, id, .. })) => {
                open.push((index, Some(*level), id.as_ref().map(|id| id.to_string())))
            }
            Node::HeadingAs(_) => open.push((index, None, None)),
            Node::Event(Event::End(TagEnd::Heading(_))) => {
                let Some((start, level, id)) = open.pop() else { continue };
                let id = take_attributes(&mut nodes[index - 1].0).or(id);
                let text: String = nodes[start..index].iter().map(|(node, _)| node.text()).collect();
                let id = unique(id.unwrap_or_else(|| github_anchor(&text)), &mut uses);
                found.push(Found { start, end: index, level, id, text: readable(&nodes[start..index]) });
            }
            _ => {}
        }
    }
    found
}

/// A heading as plain text on one line, with `$\alpha$` as α.
fn readable(nodes: &[Placed]) -> String {
    let piece = |(node, _): &Placed| match node {
        Node::Event(Event::InlineMath(tex)) => RichText::from_tex(&format!("${tex}$")).plain().to_owned(),
        _ => node.text().to_owned(),
    };
    nodes.iter().map(piece).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Removes `{#id .class}` from a heading's end, and gives the id.
fn take_attributes(last: &mut Node) -> Option<String> {
    let Node::Text(text) = last else { return None };
    let start = text.rfind('{')?;
    let (attributes, _) = Attributes::parse(&text[start..]).filter(|(_, length)| start + length == text.len())?;
    text.truncate(text[..start].trim_end().len());
    attributes.get("id").map(str::to_owned)
}

fn github_anchor(text: &str) -> String {
    let keep = |c: char| match c {
        ' ' | '\n' => Some('-'),
        _ => (c.is_alphanumeric() || is_combining_mark(c) || c == '-' || c == '_').then_some(c),
    };
    let anchor: String = text.to_lowercase().chars().filter_map(keep).collect();
    if anchor.is_empty() && !text.trim().is_empty() { "section".into() } else { anchor }
}

fn unique(wanted: String, uses: &mut BTreeMap<String, usize>) -> String {
    let mut id = wanted.clone();
    while !id.is_empty() && uses.contains_key(&id) {
        let count = uses.entry(wanted.clone()).or_default();
        *count += 1;
        id = format!("{wanted}-{count}");
    }
    uses.insert(id.clone(), 0);
    id
}
