//! Gives headings GitHub's anchors, takes the title from a lone H1, and numbers the rest from 2
//! without gaps.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use super::labels::is_target;
use crate::{
    base::{slug, text::single_spaced},
    formats::{
        bib::RichText,
        dialect::Abilities,
        document::{
            Label,
            tree::{Element, Node, walk, walk_mut},
        },
        math::Display,
    },
};

/// Gives each heading a label of its own. One that serves as a title hands its label and text to
/// that title.
pub fn label(nodes: &mut [Node<'_>], abilities: Abilities) {
    let mut uses = BTreeMap::new();
    if abilities.named_targets {
        walk(nodes, &mut |node| {
            uses.extend(
                node.label
                    .iter()
                    .filter(|_| is_target(node))
                    .map(|label| (label.as_str().to_owned(), 0)),
            );
        });
    }
    walk_mut(nodes, &mut |node| {
        if matches!(node.element, Element::Title(_))
            && let Some(heading) = node
                .children
                .pop_if(|child| matches!(child.element, Element::Heading(_)))
        {
            node.label = heading.label;
            node.children.extend(heading.children);
        } else if !matches!(node.element, Element::Heading(_)) {
            return;
        }
        let wanted = match &node.label {
            Some(label) => label.as_str().to_owned(),
            None => github_anchor(&node.children),
        };
        node.label = Label::new(unique(wanted, &mut uses));
    });
}

/// Sets the levels, and leaves out headings that are empty or repeat the page's title. Gives the
/// text of a lone H1, or of the first where that is the title.
pub fn arrange(
    nodes: &mut [Node<'_>],
    given_title: Option<&str>,
    abilities: Abilities,
) -> Option<String> {
    let mut tops = Vec::new();
    walk(nodes, &mut |node| {
        if matches!(node.element, Element::Heading(1)) && has_text(node) {
            tops.push(plain_text(&node.children));
        }
    });
    let own_title = tops
        .first()
        .filter(|_| tops.len() == 1 || abilities.first_heading_is_title)
        .cloned();
    let mut first_top_repeats = match (tops.first(), given_title) {
        (Some(first), Some(title)) => slug::of_name(first) == slug::of_name(title),
        _ => own_title.is_some(),
    };
    // The levels, as written, of the headings that the next one may stand below.
    let mut above: Vec<usize> = Vec::new();
    walk_mut(nodes, &mut |node| {
        let Element::Heading(level) = node.element else { return };
        if !has_text(node) {
            leave_out(node);
        } else if level == 1 && first_top_repeats {
            first_top_repeats = false;
            leave_out(node);
        } else {
            above.retain(|other| *other < level);
            node.element = Element::Heading((2 + above.len()).min(6));
            above.push(level);
        }
    });
    own_title
}

/// A heading's content on one line, with `$\alpha$` as α.
pub fn plain_text(inlines: &[Node<'_>]) -> String {
    let mut text = String::new();
    walk(inlines, &mut |node| match &node.element {
        Element::Formula(tex, Display::Inline) => {
            text.push_str(RichText::from_tex(&format!("${tex}$")).plain())
        }
        other => text.push_str(other.text()),
    });
    single_spaced(&text)
}

fn has_text(node: &Node<'_>) -> bool {
    !node.element.text().trim().is_empty() || node.children.iter().any(has_text)
}

/// Links to the heading still find its place. Its own links, pictures and footnotes would be lost,
/// so they stay.
fn leave_out(heading: &mut Node<'_>) {
    heading.element = Element::Anchor;
    drop_text(&mut heading.children);
}

fn drop_text(nodes: &mut Vec<Node<'_>>) {
    nodes.retain(|node| {
        !matches!(
            node.element,
            Element::Text(_)
                | Element::Code(_)
                | Element::Emoji(..)
                | Element::Formula(_, Display::Inline)
        )
    });
    for node in nodes {
        if !matches!(node.element, Element::Link(_)) {
            drop_text(&mut node.children);
        }
    }
}

pub fn github_anchor(inlines: &[Node<'_>]) -> String {
    let mut text = String::new();
    walk(inlines, &mut |node| match &node.element {
        Element::Emoji(_, name) => text.push_str(name),
        other => text.push_str(other.text()),
    });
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
