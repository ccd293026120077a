//! Gives headings GitHub's anchors, takes the title from a lone H1, and numbers the rest from 2
//! without gaps.

use std::{borrow::Cow, collections::BTreeMap};

use unicode_normalization::char::is_combining_mark;

use super::labels::is_target;
use crate::{
    base::{slug, text::single_spaced, titles},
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
/// text of the heading that is the note's own title, if one is.
pub fn arrange(
    nodes: &mut [Node<'_>],
    given_title: Option<&str>,
    abilities: Abilities,
    is_deck: bool,
) -> Option<String> {
    let outset = Outset::of(nodes);
    let is_title = outset.is_title(abilities, is_deck);
    let mut first_top_repeats = match (&outset.first_top, given_title) {
        (Some(first), Some(title)) => slug::of_name(first) == slug::of_name(title),
        _ => is_title,
    };
    // The levels, as written, of the headings that the next one may stand below.
    let mut above: Vec<usize> = Vec::new();
    walk_mut(nodes, &mut |node| {
        let Element::Heading(level) = node.element else { return };
        if !has_text(node) {
            leave_out(node);
        } else if level == outset.top_level && first_top_repeats {
            first_top_repeats = false;
            leave_out(node);
        } else {
            above.retain(|other| *other < level);
            node.element = Element::Heading((2 + above.len()).min(6));
            above.push(level);
        }
    });
    outset.first_top.filter(|_| is_title)
}

/// A note's outermost headings, and how it begins.
struct Outset {
    top_level: usize,
    top_count: usize,
    first_top: Option<String>,
    /// How much text precedes that heading, unless another heading does.
    bytes_before: Option<usize>,
}

impl Outset {
    /// A badge, a byline or a slide's settings may stand above a title.
    const MAX_BYTES_BEFORE: usize = 80;

    fn of(nodes: &[Node<'_>]) -> Self {
        let mut outset =
            Self { top_level: usize::MAX, top_count: 0, first_top: None, bytes_before: None };
        let mut bytes = 0;
        walk(nodes, &mut |node| match node.element {
            Element::Heading(level) if has_text(node) && level < outset.top_level => {
                let bytes_before = outset.first_top.is_none().then_some(bytes);
                outset = Self {
                    top_level: level,
                    top_count: 1,
                    first_top: Some(plain_text(&node.children)),
                    bytes_before,
                };
            }
            Element::Heading(level) if has_text(node) && level == outset.top_level => {
                outset.top_count += 1
            }
            _ => bytes += node.element.text().len(),
        });
        outset
    }

    /// A lone H1 is the title wherever it stands. Another heading has to open the note and name its
    /// subject, and to be an H1, a deck's first, or above all others.
    fn is_title(&self, abilities: Abilities, is_deck: bool) -> bool {
        let opens = self.bytes_before.is_some_and(|bytes| bytes <= Self::MAX_BYTES_BEFORE)
            && !self.first_top.as_deref().is_some_and(titles::is_stock_heading);
        match self.top_level {
            1 => self.top_count == 1 || opens || abilities.first_heading_is_title,
            _ => opens && (self.top_count == 1 || is_deck),
        }
    }
}

/// A heading's content on one line, with `$\alpha$` as α.
pub fn plain_text(inlines: &[Node<'_>]) -> String {
    let mut text = String::new();
    walk(inlines, &mut |node| text.push_str(&plain_text_of(&node.element)));
    single_spaced(&text)
}

/// What one element adds to that, apart from its children.
pub fn plain_text_of<'e>(element: &'e Element<'_>) -> Cow<'e, str> {
    match element {
        Element::Formula(tex, Display::Inline) => {
            RichText::from_tex(&format!("${tex}$")).plain().to_owned().into()
        }
        other => other.text().into(),
    }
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
