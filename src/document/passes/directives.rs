//! Gives directives and roles their meaning, which is the same in every syntax.

use std::mem;

use crate::{
    base::titles,
    document::{
        callout::{CalloutKind, Fold},
        finished::Word,
        tree::{Directive, Element, Node, Titled, walk_mut},
    },
};

#[derive(Clone, Copy)]
enum Meaning {
    Callout(CalloutKind),
    Tabs,
    /// One tab if it has a title. Without one, as in the Carpentries' `::: tab`, a set of them.
    TabOrTabs,
    Tab,
    Columns,
    Column,
}

impl Meaning {
    fn of(name: &str) -> Option<Self> {
        Some(match name {
            "tabs" | "tab-set" | "panel-tabset" | "code-group" => Self::Tabs,
            "tab" | "group-tab" => Self::TabOrTabs,
            "tab-item" => Self::Tab,
            "columns" => Self::Columns,
            "column" => Self::Column,
            _ => Self::Callout(CalloutKind::named(name)?),
        })
    }
}

/// Whether a directive of this name has a meaning here, and a body that is to be read as blocks.
pub fn is_known_directive(name: &str) -> bool {
    Meaning::of(&normalized(name)).is_some()
}

pub fn interpret(nodes: &mut [Node<'_>]) {
    walk_mut(nodes, &mut |node| match &mut node.element {
        Element::Directive(directive) => {
            let directive = mem::take(&mut **directive);
            node.element = element_for(directive, node);
        }
        // No class gives a role a meaning, so it is its text and its label.
        Element::Role => node.element = Element::Anchor,
        _ => {}
    });
}

/// The element that takes a directive's place in `node`, whose children are rearranged to suit it.
fn element_for<'a>(directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
    // The generic admonition is a callout whatever its type, as in MkDocs.
    if let ("admonition", Some(name)) = (directive.name, directive.options.get("type")) {
        let name = normalized(name);
        // Only as a block's own name does `notes` mean the speaker's.
        let kind = CalloutKind::named(&name).filter(|_| name != "notes").unwrap_or(CalloutKind::Note);
        return callout(kind, &name, is_folded(kind), directive, node);
    }
    let (name, meaning) = first_known_name(&directive).unzip();
    let name = name.unwrap_or_default();
    let element = match meaning {
        Some(Meaning::Callout(kind)) => {
            return callout(kind, &name, is_folded(kind) || name == "hint", directive, node);
        }
        Some(Meaning::TabOrTabs) if directive.argument.is_empty() => Element::Tabs,
        Some(Meaning::Tab | Meaning::TabOrTabs) => {
            add_title(Titled::Tab, Element::Text(titles::from_name(&name).into()), directive, node);
            return Element::Tab;
        }
        Some(Meaning::Tabs) => Element::Tabs,
        Some(Meaning::Columns) => Element::Columns,
        Some(Meaning::Column) => Element::Column(directive.options.length("width")),
        None => Element::Group,
    };
    // Beside tabs that are written out, a heading is a section that a missing end has left inside the set.
    if matches!(element, Element::Tabs) && !node.children.iter().any(is_tab) {
        node.children = tabs_from_headings(mem::take(&mut node.children));
    }
    if !directive.argument.is_empty() {
        node.children.insert(0, Node::new(Element::Paragraph, node.range.clone()).with_children(directive.argument));
    }
    element
}

/// Pandoc's divs have classes in place of a name.
fn first_known_name(directive: &Directive<'_>) -> Option<(String, Meaning)> {
    let classes = directive.options.classes.iter().map(String::as_str);
    for name in [directive.name].into_iter().chain(classes).map(normalized) {
        if let Some(meaning) = Meaning::of(&name) {
            return Some((name, meaning));
        }
    }
    None
}

/// In lower case, and without Quarto's prefix.
fn normalized(name: &str) -> String {
    let name = name.to_lowercase();
    name.strip_prefix("callout-").map(str::to_owned).unwrap_or(name)
}

fn is_folded(kind: CalloutKind) -> bool {
    matches!(kind, CalloutKind::Solution | CalloutKind::SpeakerNotes)
}

fn callout<'a>(
    kind: CalloutKind,
    name: &str,
    folds_by_default: bool,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    let fold = match directive.options.get("collapse") {
        Some("false") => Some(Fold::Open),
        Some(_) => Some(Fold::Closed),
        None => folds_by_default.then_some(Fold::Closed),
    };
    // A name such as `danger` says more than the theme's word for its kind.
    let default_title = if [kind.name(), "callout", "admonition", "prereq"].contains(&name) {
        Element::Word(Word::Callout(kind))
    } else {
        Element::Text(titles::from_name(name).into())
    };
    add_title(if fold.is_some() { Titled::FoldedCallout } else { Titled::Callout }, default_title, directive, node);
    Element::Callout(kind, fold)
}

/// A heading that serves as the title stays a heading inside it, until it has been given its label.
fn add_title<'a>(titled: Titled, default: Element<'a>, directive: Directive<'a>, node: &mut Node<'a>) {
    let starts_with_heading = node.children.first().is_some_and(|first| matches!(first.element, Element::Heading(_)));
    let content = if !directive.argument.is_empty() {
        directive.argument
    } else if directive.takes_heading && starts_with_heading {
        vec![node.children.remove(0)]
    } else {
        vec![Node::new(default, node.range.clone())]
    };
    node.children.insert(0, Node::new(Element::Title(titled), node.range.clone()).with_children(content));
}

fn is_tab(node: &Node<'_>) -> bool {
    let Element::Directive(directive) = &node.element else { return false };
    !directive.argument.is_empty()
        && matches!(first_known_name(directive), Some((_, Meaning::Tab | Meaning::TabOrTabs)))
}

/// Each heading starts a tab, unless it is of a lower rank than the one that started the last.
fn tabs_from_headings(body: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut nodes: Vec<Node<'_>> = Vec::new();
    let mut tab_level = None;
    for node in body {
        match (&node.element, nodes.last_mut()) {
            (&Element::Heading(level), _) if tab_level.is_none_or(|own| level <= own) => {
                tab_level = Some(level);
                let tab = Node::new(Element::Tab, node.range.clone());
                let title = Node::new(Element::Title(Titled::Tab), node.range.clone()).with_children(vec![node]);
                nodes.push(tab.with_children(vec![title]));
            }
            (_, Some(tab)) if tab_level.is_some() => tab.children.push(node),
            _ => nodes.push(node),
        }
    }
    nodes
}
