//! Quarto's exercises, theorems and their like: a div whose label starts with its kind.

use super::child;
use crate::formats::document::{
    Counter, Label, Word,
    callout::CalloutKind,
    tree::{Directive, Element, Node, Titled},
};

/// The key of its name among the theme's words.
pub fn kind_of(label: &Label) -> Option<&'static str> {
    Some(match label.as_str().split_once('-')?.0 {
        "thm" => "theorem",
        "lem" => "lemma",
        "cor" => "corollary",
        "prp" => "proposition",
        "cnj" => "conjecture",
        "def" => "definition",
        "alg" => "algorithm",
        "exm" => "example",
        "exr" => "exercise",
        "sol" => "solution",
        "rem" => "remark",
        _ => return None,
    })
}

/// A box whose title is its kind, and then its own name if it has one. A later pass numbers it.
pub fn framed<'a>(key: &'static str, directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let mut title =
        vec![child(Element::Word(Word::Counter(Counter::Statement(key))), Vec::new(), &node.range)];
    if let Some(name) = directive.options.get("name") {
        title.push(Node::text(name.to_owned(), node.range.clone()));
    } else if !directive.argument.is_empty() {
        title.extend(directive.argument);
    } else if let Some(Node { element: Element::Heading(_), .. }) = node.children.first() {
        title.extend(node.children.remove(0).children);
    }
    node.children
        .insert(0, child(Element::Title(Titled::Callout), title, &node.range));
    Element::Callout(CalloutKind::named(key).unwrap_or(CalloutKind::Note), None)
}
