//! Explains each use of a word that the note defines as an abbreviation.

use std::{cmp::Reverse, mem};

use foldhash::HashMap;

use crate::formats::document::{
    RawTag, is_code,
    tree::{Abbreviation, Element, Node, walk},
};

/// Bounds the work at each word of the note.
const MAX_WITH_ONE_START: usize = 32;

/// Under the word that each starts with, the longest first.
type Glossary = HashMap<String, Vec<Abbreviation>>;

pub fn explain(nodes: &mut [Node<'_>]) {
    let mut glossary = Glossary::default();
    walk(nodes, &mut |node| {
        if let Element::Abbreviation(new) = &node.element {
            let alike = glossary.entry(first_word(&new.short).to_owned()).or_default();
            alike.retain(|known| known.short != new.short);
            alike.push(Abbreviation::clone(new));
            alike.sort_by_key(|known| Reverse(known.short.len()));
            alike.truncate(MAX_WITH_ONE_START);
        }
    });
    if !glossary.is_empty() {
        mark_uses(nodes, &glossary);
    }
}

fn mark_uses(nodes: &mut [Node<'_>], glossary: &Glossary) {
    for node in nodes.iter_mut().filter(|node| !is_code(&node.element)) {
        match &mut node.element {
            Element::Text(text) => {
                let text = mem::take(text);
                node.children = pieces(&text, glossary, node);
                node.element = Element::Anchor;
            }
            _ => mark_uses(&mut node.children, glossary),
        }
    }
}

fn pieces<'a>(text: &str, glossary: &Glossary, place: &Node<'_>) -> Vec<Node<'a>> {
    let plain = |text: &str| Node::text(text.to_owned(), place.range.clone());
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (at, _) in text.match_indices(char::is_alphanumeric) {
        if at >= done
            && !text[..at].ends_with(is_in_word)
            && let Some(Abbreviation { short, long }) = starting(&text[at..], glossary)
        {
            let tag =
                RawTag { name: "abbr".into(), attributes: vec![("title".into(), long.clone())] };
            let marked = Node::new(Element::Raw(Box::new(tag)), place.range.clone());
            pieces.extend([plain(&text[done..at]), marked.with_children(vec![plain(short)])]);
            done = at + short.len();
        }
    }
    pieces.push(plain(&text[done..]));
    pieces
}

fn starting<'g>(text: &str, glossary: &'g Glossary) -> Option<&'g Abbreviation> {
    glossary.get(first_word(text))?.iter().find(|known| {
        text.strip_prefix(&known.short)
            .is_some_and(|rest| !rest.starts_with(is_in_word))
    })
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_in_word(c)).next().unwrap_or_default()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
