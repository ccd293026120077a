//! Takes a note's table of contents from its `toctree` directives, and leaves a list of links where
//! one is visible.

use std::ops::Range;

use crate::{
    base::{
        file::{Located, Span},
        html,
        toc::{TocItem, TocTarget},
    },
    formats::{
        dialect::Input,
        document::{
            CrossReference, CrossReferenceKind,
            cross_reference::split_target,
            tree::{Directive, Element, Node, Notation, Titled, walk_mut},
        },
    },
};

pub fn gather(nodes: &mut [Node<'_>], input: &Input<'_>) -> Vec<TocItem> {
    let mut toc = Vec::new();
    walk_mut(nodes, &mut |node| {
        let Element::Directive(toctree) = &node.element else { return };
        if toctree.notation != Notation::Directive || !toctree.name.eq_ignore_ascii_case("toctree")
        {
            return;
        }
        let items = items(toctree, input.span(node.range.clone()));
        match toctree.options.get("caption").filter(|caption| !caption.is_empty()) {
            Some(caption) => toc.push(TocItem::part(caption, items)),
            None => toc.extend(items),
        }
        if !toctree.options.has("hidden") {
            node.children = links(toctree, input.file.path.index_rank().is_some(), &node.range);
        }
    });
    toc
}

/// Each entry's title, if it has one, and its target.
fn entries<'d>(toctree: &'d Directive<'_>) -> impl Iterator<Item = (Option<&'d str>, &'d str)> {
    let is_entry =
        |line: &&str| !line.is_empty() && !line.starts_with(".. ") && !line.starts_with(['#', '%']);
    // The last three are pages that Sphinx makes itself.
    let is_page = |target: &str| !["self", "genindex", "modindex", "search"].contains(&target);
    toctree
        .text
        .lines()
        .map(str::trim)
        .filter(is_entry)
        .map(split_target)
        .filter(move |(_, target)| is_page(target))
}

fn is_pattern(target: &str, toctree: &Directive<'_>) -> bool {
    toctree.options.has("glob") && target.contains(['*', '?', '['])
}

fn items(toctree: &Directive<'_>, mut rest: Span) -> Vec<TocItem> {
    let mut items = Vec::new();
    for (title, target) in entries(toctree).filter(|(_, target)| html::scheme(target).is_none()) {
        let span = rest.narrow(target);
        rest.range.start = span.range.end;
        let path = Located { text: target.to_owned(), span };
        let target =
            if is_pattern(target, toctree) { TocTarget::Glob(path) } else { TocTarget::Path(path) };
        items.push(TocItem { title: title.map(str::to_owned), ..TocItem::new(target) });
    }
    if toctree.options.has("reversed") {
        items.reverse();
    }
    items
}

/// The page of an index lists its lessons anyway, so only links to other sites are left in its
/// text.
fn links<'a>(toctree: &Directive<'_>, is_index: bool, range: &Range<usize>) -> Vec<Node<'a>> {
    let node = |element, children| Node::new(element, range.clone()).with_children(children);
    let mut items = Vec::new();
    for (title, target) in entries(toctree) {
        let reference = |kind| {
            let reference =
                CrossReference { kind, name: target.to_owned(), text: title.map(str::to_owned) };
            node(Element::CrossReference(Box::new(reference)), Vec::new())
        };
        items.push(match html::scheme(target) {
            Some(_) => node(
                Element::Item,
                vec![Node::link(target, title.unwrap_or(target), range.clone())],
            ),
            None if is_index => continue,
            None if is_pattern(target, toctree) => reference(CrossReferenceKind::Notes),
            None => node(Element::Item, vec![reference(CrossReferenceKind::Note)]),
        });
    }
    if items.is_empty() {
        return items;
    }
    if toctree.options.has("reversed") {
        items.reverse();
    }
    let caption = toctree.options.get("caption").map(|caption| {
        node(
            Element::Title(Titled::Rubric),
            vec![node(Element::Text(caption.to_owned().into()), Vec::new())],
        )
    });
    caption
        .into_iter()
        .chain([node(Element::List(None), items)])
        .collect()
}
