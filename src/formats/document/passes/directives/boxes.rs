//! Callouts, cards and the other directives that frame their body.

use std::mem;

use super::{add_title, child, meaning::is_untitled, normalized, report};
use crate::{
    base::{diagnostic::Diagnostic, titles},
    formats::document::{
        CrossReference, CrossReferenceKind,
        callout::{CalloutKind, Fold, title_key},
        finished::Word,
        passes::headings::plain_text,
        tree::{Directive, Element, Node, Notation, Titled, walk_mut},
    },
};

/// The classes that sphinx-togglebutton folds.
const FOLDING_CLASSES: [&str; 2] = ["dropdown", "toggle"];

/// Makes what follows `note` or `hint` its first paragraph. Such a box is not folded unasked.
pub fn untitle<'a>(directive: &mut Directive<'a>, node: &mut Node<'a>) {
    if directive.notation == Notation::Directive && is_untitled(&normalized(&directive.name)) {
        directive.options.push("collapse", "never");
        if !directive.argument.is_empty() {
            node.children.insert(
                0,
                child(Element::Paragraph, mem::take(&mut directive.argument), &node.range),
            );
        }
    }
}

pub fn callout<'a>(
    kind: CalloutKind,
    name: &str,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    if name != "admonition" {
        return titled_box(kind, name, is_folded(kind) || name == "hint", directive, node);
    }
    // The generic admonition is a callout whatever its type, as in MkDocs.
    let classes = directive.options.classes.iter().map(String::as_str);
    let class = classes
        .filter(|class| !FOLDING_CLASSES.contains(class))
        .find(|class| CalloutKind::named(class).is_some());
    let name = normalized(directive.options.get("type").or(class).unwrap_or(name));
    // Only as a block's own name does `notes` mean the speaker's.
    let kind = CalloutKind::named(&name)
        .filter(|_| name != "notes")
        .unwrap_or(CalloutKind::Note);
    titled_box(kind, &name, is_folded(kind), directive, node)
}

pub fn aside<'a>(
    name: &str,
    is_folded: bool,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    let name = match name {
        "margin" => "note",
        _ if is_folded => "details",
        _ => name,
    };
    titled_box(CalloutKind::Note, name, is_folded, directive, node)
}

/// A course's own directive is most often a kind of box. One without a body makes its content
/// itself, and we cannot.
pub fn unknown<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let name = normalized(&directive.name);
    if node.children.is_empty() {
        report(Diagnostic::unrendered(format_args!("the directive `{name}`")), node);
    }
    // As in sphinx-proof's `prf:theorem`.
    let name = name.rsplit(':').next().unwrap_or_default();
    titled_box(CalloutKind::Example, name, false, directive, node)
}

/// A container's argument is its classes. With `toggle`, a first child of the class `header` is its
/// title.
pub fn container<'a>(mut directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    if !directive
        .typed_argument
        .split_whitespace()
        .any(|class| FOLDING_CLASSES.contains(&class))
    {
        return Element::Anchor;
    }
    if let Some(Node { element: Element::Directive(first), children, .. }) =
        node.children.first_mut()
        && first.typed_argument == "header"
        && let [Node { element: Element::Paragraph, children: title, .. }] = &mut children[..]
    {
        directive.argument = mem::take(title);
        node.children.remove(0);
    }
    aside("details", true, directive, node)
}

/// The argument has the number of columns for each size of screen, the widest last.
pub fn grid<'a>(directive: &Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let columns = directive
        .typed_argument
        .split_whitespace()
        .last()
        .and_then(|count| count.parse::<u8>().ok());
    for item in &mut node.children {
        if let (Element::Directive(item), Some(columns @ 1..)) = (&mut item.element, columns) {
            item.options.push("width", &format!("{}%", 100 / columns));
        }
    }
    Element::Columns
}

pub fn grid_card<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let width = directive.options.length("width");
    let card = card(directive, node);
    node.children = vec![child(card, mem::take(&mut node.children), &node.range)];
    Element::Column(width)
}

/// A button is a card with no more than a link.
pub fn card<'a>(mut directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    drop_card_separators(&mut node.children);
    let options = &directive.options;
    let (target, kind) = match &*directive.name {
        "button-link" => (Some(directive.typed_argument.as_str()), None),
        "button-ref" => (Some(directive.typed_argument.as_str()), Some("any")),
        _ => (options.get("link"), options.get("link-type").filter(|kind| *kind != "url")),
    };
    let mut title = mem::take(&mut directive.argument);
    if directive.name.starts_with("button") {
        title = mem::take(&mut node.children)
            .into_iter()
            .flat_map(|paragraph| paragraph.children)
            .collect();
    }
    if let Some(target) = target {
        let text = Some(plain_text(&title)).filter(|text| !text.is_empty());
        title = vec![match kind {
            Some(_) => {
                let reference =
                    CrossReference { kind: CrossReferenceKind::Any, name: target.to_owned(), text };
                Node::new(Element::CrossReference(Box::new(reference)), node.range.clone())
            }
            None => Node::link(target, text.as_deref().unwrap_or(target), node.range.clone()),
        }];
    }
    if !title.is_empty() {
        node.children
            .insert(0, child(Element::Title(Titled::Callout), title, &node.range));
    }
    Element::Card
}

/// `^^^` ends a card's header, and `+++` starts its footer.
fn drop_card_separators(body: &mut [Node<'_>]) {
    let is_separator = |line: &str| {
        line.len() >= 3 && ["^", "+"].iter().any(|sign| line.replace(sign, "").is_empty())
    };
    for paragraph in body
        .iter_mut()
        .filter(|block| matches!(block.element, Element::Paragraph))
    {
        walk_mut(&mut paragraph.children, &mut |inline| {
            if let Element::Text(text) = &inline.element
                && text.lines().any(is_separator)
            {
                for line in text.split_inclusive('\n') {
                    let is_break = is_separator(line.trim_end());
                    let part = if is_break {
                        Element::LineBreak
                    } else {
                        Element::Text(line.to_owned().into())
                    };
                    inline.children.push(Node::new(part, inline.range.clone()));
                }
                inline.element = Element::Anchor;
            }
        });
    }
}

pub fn version<'a>(
    key: &'static str,
    mut directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    let lead_in = [Element::Word(Word::Title(key)), Element::Text(" ".into())];
    directive
        .argument
        .splice(0..0, lead_in.map(|element| Node::new(element, node.range.clone())));
    titled_box(CalloutKind::Note, "note", false, directive, node)
}

pub fn description<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    let signature = Node::new(Element::Code(directive.typed_argument.into()), node.range.clone());
    let definition = child(Element::Definition, mem::take(&mut node.children), &node.range);
    node.children = vec![child(Element::Term, vec![signature], &node.range), definition];
    Element::DefinitionList
}

fn is_folded(kind: CalloutKind) -> bool {
    matches!(kind, CalloutKind::Solution | CalloutKind::Details | CalloutKind::SpeakerNotes)
}

fn titled_box<'a>(
    kind: CalloutKind,
    name: &str,
    folds_by_default: bool,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    let options = &directive.options;
    let has_class =
        |names: &[&str]| options.classes.iter().any(|class| names.contains(&class.as_str()));
    let starts_open = options.has("open") || options.has("show") || has_class(&["toggle-shown"]);
    let unless_open = if starts_open { Fold::Open } else { Fold::Closed };
    let fold = match (options.get("collapsible"), options.get("collapse")) {
        (Some("closed"), _) => Some(Fold::Closed),
        (Some(_), _) | (_, Some("false")) => Some(Fold::Open),
        _ if has_class(&FOLDING_CLASSES) => Some(unless_open),
        (_, Some("never")) => None,
        (_, Some(_)) => Some(Fold::Closed),
        (_, None) => folds_by_default.then_some(unless_open),
    };
    // A name such as `danger` says more than the theme's word for its kind.
    let default_title = match name {
        _ if [kind.name(), "callout", "admonition", "prereq"].contains(&name) => {
            Element::Word(Word::Callout(kind))
        }
        _ if let Some(key) = title_key(name) => Element::Word(Word::Title(key)),
        _ => Element::Text(titles::from_name(name).into()),
    };
    add_title(
        if fold.is_some() { Titled::FoldedCallout } else { Titled::Callout },
        default_title,
        directive,
        node,
    );
    Element::Callout(kind, fold)
}
