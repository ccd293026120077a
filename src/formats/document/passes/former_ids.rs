//! Has each heading also answer to the id that its course's own generator gave it.

use foldhash::{HashMap, HashSet};

use crate::{
    base::text::single_spaced,
    formats::{
        dialect::{AnchorStyle, Input},
        document::{
            split_target,
            tree::{Element, Node, Notation, walk, walk_mut},
        },
    },
};

/// The ids that the generator has handed out so far.
struct Ids<'s> {
    style: &'s AnchorStyle,
    taken: HashSet<String>,
    /// The last number after each stem.
    counts: HashMap<String, usize>,
}

/// It runs on the whole note, since the generator counted hidden headings too.
pub fn add(nodes: &mut [Node<'_>], input: &Input<'_>) {
    let style = &input.dialect.setup().anchors;
    if *style == AnchorStyle::GitHub {
        return;
    }
    let mut ids = Ids { style, taken: HashSet::default(), counts: HashMap::default() };
    walk_mut(nodes, &mut |node| match (&node.element, &node.label) {
        (Element::Heading(_), None) => {
            let id = ids.take(&text_of(node));
            node.children
                .insert(0, Node::new(Element::FormerId(id), node.range.clone()));
        }
        (Element::Heading(_), Some(label)) => drop(ids.taken.insert(label.as_str().to_owned())),
        _ if *style == AnchorStyle::Docutils
            && let Some(name) = docutils_name(node, input) =>
        {
            ids.take(&name);
        }
        _ => {}
    });
}

/// Drops those that the page has anyway. Our own ids come first, since they are published.
pub fn drop_taken(nodes: &mut [Node<'_>]) {
    let mut taken = HashSet::default();
    walk(nodes, &mut |node| {
        taken.extend(node.label.as_ref().map(|label| label.as_str().to_owned()));
        if let Element::Raw(tag) | Element::RawStart(tag) = &node.element {
            taken.extend(tag.get("id").map(str::to_owned));
        }
    });
    walk_mut(nodes, &mut |node| {
        if matches!(&node.element, Element::FormerId(id) if !taken.insert(id.clone())) {
            node.element = Element::Anchor;
        }
    });
}

impl Ids<'_> {
    fn take(&mut self, text: &str) -> String {
        let mut id = self.style.id_of(text);
        let stem = self.style.stem_of_repeats(&id);
        while id.is_empty() || !self.taken.insert(id.clone()) {
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            id = format!("{stem}{count}");
        }
        id
    }
}

fn text_of(node: &Node<'_>) -> String {
    let mut text = String::new();
    walk(&node.children, &mut |inline| match &inline.element {
        Element::Role(role) => {
            let (title, target) = split_target(&role.text);
            text.push_str(title.unwrap_or(target));
        }
        other => text.push_str(other.text()),
    });
    single_spaced(&text)
}

/// In docutils, targets, footnotes and named links draw from the same ids as headings do.
fn docutils_name(node: &Node<'_>, input: &Input<'_>) -> Option<String> {
    match &node.element {
        Element::FootnoteReference(_) => Some(String::new()),
        Element::FootnoteDefinition(name) => Some(name.clone()),
        Element::Link(_) if input.span(node.range.clone()).text().ends_with(">`_") => {
            Some(text_of(node))
        }
        Element::Directive(directive) if directive.notation == Notation::Directive => {
            directive.options.get("name").map(str::to_owned)
        }
        _ => node.label.as_ref().map(|label| label.as_str().to_owned()),
    }
}
