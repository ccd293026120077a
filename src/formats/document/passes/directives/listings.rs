//! Directives whose body is code, TeX or the source of a diagram.

use std::mem;

use super::{Meaning, child, report};
use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        code::Fence,
        document::{
            Counter,
            tree::{CodeBlock, Directive, Element, Node, walk},
        },
        math::Display,
    },
};

pub fn code<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let language = directive.typed_argument.split_whitespace().next().unwrap_or_default();
    let fence = Fence::of_directive(language, &directive.options.pairs);
    listing(fence, directive.text, node)
}

pub fn literal_include<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    listing(
        Fence::of_literal_include(&directive.typed_argument, &directive.options.pairs),
        String::new(),
        node,
    )
}

/// A listing of the body's text, without its inline markup.
pub fn parsed_literal<'a>(node: &mut Node<'a>) -> Element<'a> {
    let mut code = String::new();
    walk(&mem::take(&mut node.children), &mut |inline| match &inline.element {
        Element::Role(role) => code.push_str(&role.text),
        other => code.push_str(other.text()),
    });
    listing(Fence::of_directive("text", &[]), code + "\n", node)
}

/// Blank lines set formulas apart. The label goes to the first.
pub fn math<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let all = format!("{}\n\n{}", directive.typed_argument, directive.text);
    let is_whole = directive.options.has("nowrap")
        || directive.options.has("no-wrap")
        || all.contains("\\begin");
    for tex in all
        .splitn(if is_whole { 1 } else { usize::MAX }, "\n\n")
        .map(str::trim)
        .filter(|tex| !tex.is_empty())
    {
        // Sphinx puts rows in `split`, so authors write `&` without an environment.
        let has_rows = !tex.starts_with("\\begin") && tex.contains('&');
        let tex = if has_rows {
            format!("\\begin{{aligned}}{tex}\\end{{aligned}}")
        } else {
            tex.to_owned()
        };
        let formula = Node::new(Element::Formula(tex.into(), Display::Block), node.range.clone());
        node.children.push(formula.labelled(node.label.take()));
    }
    Element::Paragraph
}

pub fn diagram<'a>(language: &str, directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    // The argument names a file or the graph.
    let source = [directive.typed_argument.as_str(), &directive.text]
        .join("\n")
        .trim_start_matches('\n')
        .to_owned();
    let element = listing(Fence::of_directive("text", &directive.options.pairs), source, node);
    report(unrendered_diagram(language), node);
    element
}

/// Gives a listing the default `language` if it names none, and reports one that other tools would
/// draw.
pub fn complete(node: &mut Node<'_>, language: &str) {
    let Element::CodeBlock(block) = &mut node.element else { return };
    let fence = &mut block.fence;
    if fence.label.is_empty() && fence.file.is_none() {
        language.clone_into(&mut fence.label);
    } else if ["mermaid", "plantuml"].contains(&fence.label.as_str())
        && let Some(Meaning::Diagram(language)) = Meaning::of_directive(&fence.label)
    {
        "text".clone_into(&mut fence.label);
        node.children =
            vec![Node::new(mem::replace(&mut node.element, Element::Anchor), node.range.clone())];
        report(unrendered_diagram(language), node);
    }
}

fn unrendered_diagram(language: &str) -> Diagnostic {
    Diagnostic::unrendered(format_args!("{language} diagrams"))
        .hint("the source is shown; export a picture, and show that")
}

/// One with a label and a title is a figure, so that it gets a number. So is one whose title was
/// read as markup, into the node's children.
fn listing<'a>(mut fence: Fence, code: String, node: &mut Node<'a>) -> Element<'a> {
    let mut caption = mem::take(&mut node.children);
    let typed = fence.title.take_if(|_| node.label.is_some() || !caption.is_empty());
    if caption.is_empty() {
        caption.extend(typed.map(|typed| Node::text(typed, node.range.clone())));
    }
    let block = Element::CodeBlock(Box::new(CodeBlock { fence, code: code.into() }));
    node.children = vec![Node::new(block, node.range.clone())];
    if caption.is_empty() {
        return Element::Anchor;
    }
    node.children.insert(0, child(Element::Caption, caption, &node.range));
    Element::Figure(Counter::Listing)
}
