//! Pictures and tables, with their captions.

use std::{mem, ops::Range};

use super::{child, report};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        html,
    },
    formats::document::{
        Counter, Label,
        tree::{Cell, Directive, Element, Node, Picture},
    },
};

pub fn image<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    node.children = vec![picture(directive, &node.range)];
    match directive.options.get("align") {
        _ if directive.options.has("inline") => Element::Anchor,
        Some("center") => Element::Figure(Counter::Figure),
        _ => Element::Paragraph,
    }
}

pub fn figure<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let caption = mem::replace(&mut node.children, vec![picture(directive, &node.range)]);
    add_caption(caption, node)
}

pub fn markdown_figure<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    node.label = node.label.take().or(Label::of_name(&directive.typed_argument));
    let caption = node.children.split_off(node.children.len().min(1));
    add_caption(caption, node)
}

/// A link, since a player from another site would track readers. A file of the course is played in
/// the page.
pub fn video<'a>(address: &str, directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let argument = &directive.typed_argument;
    let target = if html::scheme(argument).is_some() {
        argument.clone()
    } else {
        format!("{address}{argument}")
    };
    let is_local = html::scheme(&target).is_none();
    node.children = vec![if is_local {
        picture(directive, &node.range)
    } else {
        Node::link(&target, &target, node.range.clone())
    }];
    Element::Paragraph
}

pub fn captioned_table<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    if directive.argument.is_empty() {
        return Element::Anchor;
    }
    node.children
        .insert(0, child(Element::Caption, directive.argument, &node.range));
    Element::Figure(Counter::Table)
}

pub fn list_table<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let is_one_list =
        |nodes: &[Node<'_>]| matches!(nodes, [Node { element: Element::List(_), .. }]);
    if !is_one_list(&node.children)
        || !node.children[0].children.iter().all(|row| is_one_list(&row.children))
    {
        let fault = Diagnostic::warning(
            Problem::BadMarkup,
            "this table is not a list of lists, so it is shown as it stands",
        );
        report(fault.hint("start each row with `* -`, and each further cell with `-`"), node);
        return captioned_table(directive, node);
    }
    let header_rows = directive.options.number("header-rows").unwrap_or(0);
    let stub_columns = directive.options.number("stub-columns").unwrap_or(0);
    let mut rows = node.children.remove(0).children;
    for (row_index, row) in rows.iter_mut().enumerate() {
        row.element = Element::Row;
        row.children = row.children.remove(0).children;
        for (column, cell) in row.children.iter_mut().enumerate() {
            let is_header = row_index < header_rows || column < stub_columns;
            cell.element = Element::Cell(Cell { is_header, ..Cell::default() });
        }
    }
    if header_rows > 0 {
        let head = rows.drain(..header_rows.min(rows.len())).collect();
        rows.insert(0, child(Element::TableHead, head, &node.range));
    }
    node.children =
        vec![child(Element::Scroll, vec![child(Element::Table, rows, &node.range)], &node.range)];
    captioned_table(directive, node)
}

fn add_caption<'a>(mut caption: Vec<Node<'a>>, node: &mut Node<'a>) -> Element<'a> {
    // The first paragraph is the caption proper, and may get a number before it. The rest is a
    // legend.
    if let Some(first) = caption
        .first_mut()
        .filter(|first| matches!(first.element, Element::Paragraph))
    {
        first.element = Element::Anchor;
    }
    if !caption.is_empty() {
        node.children.push(child(Element::Caption, caption, &node.range));
    }
    Element::Figure(Counter::Figure)
}

fn picture<'a>(directive: &Directive<'a>, range: &Range<usize>) -> Node<'a> {
    let options = &directive.options;
    let picture = Picture {
        target: directive.typed_argument.replace("\\ ", " ").into(),
        alt: options.get("alt").unwrap_or_default().to_owned().into(),
        width: options.length("width").or(options.length("figwidth")),
        height: options.length("height"),
        scale: options
            .get("scale")
            .and_then(|scale| scale.trim_end_matches(['%', ' ']).parse().ok()),
        ..Picture::default()
    };
    let picture = Node::new(Element::Picture(Box::new(picture)), range.clone());
    // A name that ends in `_` is no address, and we have no folder `_images` as Sphinx has.
    match options
        .get("target")
        .filter(|target| !target.ends_with('_') && !target.contains("_images/"))
    {
        Some(target) => child(Element::link(target.to_owned()), vec![picture], range),
        None => picture,
    }
}
