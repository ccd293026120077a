//! Removes what the author's own tool would leave out of a web page. It runs first, so no later
//! pass sees any of it.

use super::{
    conditions,
    headings::plain_text,
    solutions::{SolutionRun, is_solution_block, is_solution_heading},
};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{
        dialect::Dialect,
        document::{
            Attributes,
            callout::CalloutKind,
            tree::{Directive, Element, Node, Notation, walk},
        },
        math::Display,
    },
};

/// Whether something shows. `None` if that depends on what we cannot know, and then it does not.
type Shows = Option<bool>;

/// A hidden run of siblings that an earlier one has started.
#[derive(Default)]
struct HiddenRun {
    /// The level of the hidden heading whose section this is.
    section: Option<usize>,
    solution: Option<SolutionRun>,
}

impl HiddenRun {
    /// Moves on to the next sibling, and tells whether that is hidden.
    fn takes(&mut self, node: &Node<'_>, dialect: &Dialect) -> bool {
        let is_hiding_mark = |inline: &Node<'_>| {
            matches!(inline.element, Element::Directive(_)) && hides(&inline.element, dialect)
        };
        if dialect.hides_solutions {
            self.solution = SolutionRun::at(node, self.solution);
        }
        if let Element::Heading(level) = node.element
            && self.solution.is_none()
            && self.section.is_none_or(|hidden| level <= hidden)
        {
            let is_withheld =
                dialect.hides_solutions && is_solution_heading(&plain_text(&node.children));
            self.section =
                (is_withheld || node.children.iter().any(is_hiding_mark)).then_some(level);
        }
        self.section.is_some() || self.solution.is_some()
    }
}

pub fn remove_hidden(nodes: &mut Vec<Node<'_>>, dialect: &Dialect) {
    remove_in_run(nodes, &mut HiddenRun::default(), dialect);
}

fn remove_in_run(nodes: &mut Vec<Node<'_>>, run: &mut HiddenRun, dialect: &Dialect) {
    nodes.retain_mut(|node| {
        // Directives are not interpreted yet, so this is a folded cell. A hidden section runs on
        // through it.
        if let Element::Callout(kind, _) = node.element {
            let mut body = node.children.split_off(node.children.len().min(1));
            remove_in_run(&mut body, run, dialect);
            let is_kept = kind != CalloutKind::Solution && !body.is_empty();
            node.children.append(&mut body);
            return is_kept;
        }
        if run.takes(node, dialect) || (dialect.hides_solutions && is_solution_block(node)) {
            return false;
        }
        match shows(&node.element, dialect) {
            Some(true) => {
                if !node.children.is_empty() {
                    remove_hidden(&mut node.children, dialect);
                }
            }
            Some(false) => {
                *node =
                    Node::new(Element::Anchor, node.range.clone()).with_children(macros_in(node));
                return !node.children.is_empty();
            }
            None => {
                let fault = Diagnostic::warning(
                    Problem::UndecidedCondition,
                    "cannot tell whether this block's condition holds, so it is left out",
                );
                *node = Node::new(Element::Fault(Box::new(fault.tallied())), node.range.clone());
            }
        }
        true
    });
}

pub fn hides(element: &Element<'_>, dialect: &Dialect) -> bool {
    shows(element, dialect) != Some(true)
}

/// Whether these attributes hide the span, listing or section that has them.
pub fn attributes_hide(attributes: &Attributes, dialect: &Dialect) -> bool {
    by_attributes(attributes, dialect) != Some(true)
}

fn shows(element: &Element<'_>, dialect: &Dialect) -> Shows {
    match element {
        Element::Directive(directive) if directive.notation == Notation::Directive => {
            by_directive(directive, dialect)
        }
        Element::Directive(div) => {
            let mut attributes = div.options.clone();
            attributes.classes.push(div.name.to_string());
            by_attributes(&attributes, dialect)
        }

        Element::Raw(tag) if dialect.abilities().classed_tags => {
            let classes = tag
                .get("class")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect();
            by_attributes(&Attributes { classes, pairs: tag.attributes.clone() }, dialect)
        }
        _ => Some(true),
    }
}

fn by_directive(directive: &Directive<'_>, dialect: &Dialect) -> Shows {
    let (condition, options) = (&directive.typed_argument, &directive.options);
    match directive.name.to_lowercase().as_str() {
        "only" => conditions::tags_hold(condition),
        "ifconfig" => conditions::settings_hold(condition, dialect),
        "todo" => Some(dialect.setup().shows_todos),
        // A toctree with `:hidden:` still orders the lessons.
        "toctree" => Some(true),
        "solution" if dialect.setup().omits_solutions => Some(false),
        // Quarto's classes without their dot.
        name @ ("hidden" | "content-hidden" | "content-visible") => Some(name == "content-visible"),
        _ => Some(!options.has("hidden") && !options.has("hide")),
    }
}

/// Quarto's conditional content. All of a block's conditions must hold for its class to apply.
fn by_attributes(attributes: &Attributes, dialect: &Dialect) -> Shows {
    let has_class = |name: &str| attributes.classes.iter().any(|class| class == name);
    if has_class("hidden") || attributes.get("visibility") == Some("hidden") {
        return Some(false);
    }
    let shows_if_met = has_class("content-visible");
    if !shows_if_met && !has_class("content-hidden") {
        return Some(true);
    }
    let mut are_met = Some(true);
    for (key, value) in &attributes.pairs {
        let Some((sense @ ("when" | "unless"), subject)) = key.split_once('-') else { continue };
        let holds = match subject {
            "format" => Some(["html", "html4", "html5", "html:js"].contains(&value.as_str())),
            "profile" => Some(dialect.setup().tags.contains(value)),
            _ => None,
        };
        match holds {
            Some(holds) if holds == (sense == "when") => {}
            Some(_) => return Some(!shows_if_met),
            None => are_met = None,
        }
    }
    are_met.map(|_| shows_if_met)
}

/// Quarto's authors define their TeX macros in a hidden block. These are the formulas in it that do
/// nothing else.
fn macros_in<'a>(hidden: &Node<'_>) -> Vec<Node<'a>> {
    let is_definition = |line: &str| {
        let commands = ["\\def", "\\newcommand", "\\renewcommand", "\\DeclareMathOperator"];
        line.is_empty()
            || (commands.iter().any(|command| line.starts_with(command)) && line.ends_with('}'))
    };
    let mut macros = Vec::new();
    if matches!(&hidden.element, Element::Directive(div) if div.options.classes == ["hidden"] || div.name == "hidden")
    {
        walk(&hidden.children, &mut |node| match &node.element {
            Element::Formula(tex, _) if tex.lines().map(str::trim).all(is_definition) => {
                macros.push(Node::new(
                    Element::Formula(tex.to_string().into(), Display::Inline),
                    node.range.clone(),
                ));
            }
            _ => {}
        });
    }
    macros
}
