//! Gives directives their meaning, which is the same in every syntax.

mod boxes;
mod figures;
mod listings;
mod meaning;
mod statements;
mod tabs;

use std::{mem, ops::Range};

pub use meaning::{
    Argument, DirectiveShape, Embedded, Meaning, VIMEO, YOUTUBE, is_domain, normalized,
};

use super::bibliography;
use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        dialect::Dialect,
        document::{
            Label, Need,
            tree::{Directive, Element, Node, Notation, Titled},
        },
    },
};

struct Interpreter<'d> {
    dialect: &'d Dialect,
    /// For listings that name none.
    language: String,
}

/// Whether a div of this name is a callout, a tab or a column.
pub fn is_known_div(name: &str) -> bool {
    Meaning::of_div(&normalized(name)).is_some()
}

pub fn interpret(nodes: &mut Vec<Node<'_>>, dialect: &Dialect) {
    let language = dialect.setup().default_language.clone();
    Interpreter { dialect, language }.siblings(nodes, false);
}

impl Interpreter<'_> {
    fn siblings(&mut self, nodes: &mut Vec<Node<'_>>, are_in_tabs: bool) {
        let mut has_tab = false;
        for node in nodes.iter_mut() {
            if let Element::Directive(directive) = &mut node.element {
                let mut directive = mem::take(&mut **directive);
                if directive.notation == Notation::Directive {
                    let name = directive.options.get("name").or(directive.options.get("label"));
                    node.label = node.label.take().or(name.and_then(Label::of_name));
                }
                if self.dialect.abilities().untitled_admonitions {
                    boxes::untitle(&mut directive, node);
                }
                node.element = self.element_for(directive, node);
                has_tab |= matches!(node.element, Element::Tab);
            } else if matches!(node.element, Element::CodeBlock(_)) {
                listings::complete(node, &self.language);
            }
            if !node.children.is_empty() {
                self.siblings(&mut node.children, matches!(node.element, Element::Tabs));
            }
        }
        if has_tab && !are_in_tabs {
            tabs::group_loose(nodes);
        }
    }

    /// The element that takes a directive's place in `node`, whose children are rearranged to suit
    /// it.
    fn element_for<'a>(&mut self, directive: Directive<'a>, node: &mut Node<'a>) -> Element<'a> {
        let Some((name, meaning)) = first_known_name(&directive) else {
            if directive.notation == Notation::Directive && self.dialect.abilities().own_directives
            {
                return boxes::unknown(directive, node);
            }
            if self.dialect.abilities().captions
                && let Some(key) = node.label.as_ref().and_then(statements::kind_of)
            {
                return statements::framed(key, directive, node);
            }
            return with_argument_as_text(Element::Group, directive, node);
        };
        match meaning {
            Meaning::Callout(kind) => boxes::callout(kind, &name, directive, node),
            Meaning::Aside | Meaning::Toggle => {
                boxes::aside(&name, meaning == Meaning::Toggle, directive, node)
            }
            Meaning::TabOrTabs if directive.argument.is_empty() => tabs::set(directive, node),
            Meaning::Tabs => tabs::set(directive, node),
            Meaning::Tab | Meaning::TabOrTabs => tabs::tab(&name, directive, node),
            Meaning::CodeTab => tabs::code_tab(directive, node),
            Meaning::Columns => with_argument_as_text(Element::Columns, directive, node),
            Meaning::Column => with_argument_as_text(
                Element::Column(directive.options.length("width")),
                directive,
                node,
            ),
            Meaning::Grid => boxes::grid(&directive, node),
            Meaning::GridItem => Element::Column(directive.options.length("width")),
            Meaning::GridCard => boxes::grid_card(directive, node),
            Meaning::Card => boxes::card(directive, node),
            Meaning::Container => boxes::container(directive, node),
            Meaning::Conditional => Element::Anchor,
            Meaning::Quote => with_argument_as_text(Element::Quote, directive, node),
            Meaning::Rubric => {
                node.children.insert(
                    0,
                    child(Element::Title(Titled::Rubric), directive.argument, &node.range),
                );
                Element::Anchor
            }
            Meaning::Version(key) => boxes::version(key, directive, node),
            Meaning::Description => boxes::description(directive, node),
            Meaning::Image => figures::image(&directive, node),
            Meaning::Figure => figures::figure(&directive, node),
            Meaning::MarkdownFigure => figures::markdown_figure(&directive, node),
            Meaning::Table => figures::captioned_table(directive, node),
            Meaning::ListTable => figures::list_table(directive, node),
            Meaning::Video(address) => figures::video(address, &directive, node),
            Meaning::Code => listings::code(directive, node),
            Meaning::LiteralInclude => listings::literal_include(&directive, node),
            Meaning::Embedded(_) => listings::parsed_literal(node),
            Meaning::Math => listings::math(&directive, node),
            Meaning::Diagram(language) => listings::diagram(language, directive, node),
            Meaning::Highlight => {
                self.language = directive.typed_argument;
                Element::Anchor
            }
            Meaning::Bibliography => {
                node.children = bibliography::of_directive(&directive, self.dialect, &node.range);
                Element::Anchor
            }
            Meaning::ExerciseList => Element::Gap(Need::Exercises),
            Meaning::Toctree | Meaning::Nothing => Element::Anchor,
        }
    }
}

/// Pandoc's divs have classes in place of a name.
fn first_known_name(directive: &Directive<'_>) -> Option<(String, Meaning)> {
    if directive.notation == Notation::Directive {
        return Some((normalized(&directive.name), Meaning::of_directive(&directive.name)?));
    }
    for name in directive.names().map(normalized) {
        if let Some(meaning) = Meaning::of_div(&name) {
            return Some((name, meaning));
        }
    }
    None
}

/// For an element that has no place for a title.
fn with_argument_as_text<'a>(
    element: Element<'a>,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) -> Element<'a> {
    if !directive.argument.is_empty() {
        node.children
            .insert(0, child(Element::Paragraph, directive.argument, &node.range));
    }
    element
}

/// A heading that serves as the title stays a heading inside it, until it has been given its label.
fn add_title<'a>(
    titled: Titled,
    default: Element<'a>,
    directive: Directive<'a>,
    node: &mut Node<'a>,
) {
    let starts_with_heading = node
        .children
        .first()
        .is_some_and(|first| matches!(first.element, Element::Heading(_)));
    let content = if !directive.argument.is_empty() {
        directive.argument
    } else if directive.takes_heading && starts_with_heading {
        vec![node.children.remove(0)]
    } else {
        vec![Node::new(default, node.range.clone())]
    };
    node.children
        .insert(0, child(Element::Title(titled), content, &node.range));
}

fn child<'a>(element: Element<'a>, children: Vec<Node<'a>>, range: &Range<usize>) -> Node<'a> {
    Node::new(element, range.clone()).with_children(children)
}

fn report(fault: Diagnostic, node: &mut Node<'_>) {
    node.children
        .push(Node::new(Element::Fault(Box::new(fault)), node.range.clone()));
}
