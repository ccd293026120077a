//! Removes what the author's own tool would leave out of a web page, and hidden solutions. No
//! later pass sees any of it.

use std::{mem, ops::Range};

use super::{
    conditions::{hides, shows},
    solutions::{Finding, SolutionFinder},
};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{
        dialect::Input,
        document::{
            Argument, DirectiveShape, RawTag, Word,
            callout::CalloutKind,
            split_target,
            tree::{Element, Node, Notation, walk},
        },
        math::Display,
    },
};

/// What a note's page lacks.
#[derive(Debug, Default)]
pub struct Hidden {
    /// Each withheld solution, with its heading if it has one.
    pub solutions: Vec<Option<String>>,
    /// The files that hidden blocks would have included or shown, as written.
    pub paths: Vec<String>,
}

struct Hider<'i> {
    input: &'i Input<'i>,
    hidden: Hidden,
    /// The ranges of all removed nodes.
    removed: Vec<Range<usize>>,
}

/// What the earlier children of a node mean for the next.
struct Siblings {
    /// The level of the hidden heading whose section this is.
    hidden_section: Option<usize>,
    /// The name of the hidden tag that has not yet ended.
    hidden_tag: Option<String>,
    solutions: SolutionFinder,
    are_inlines: bool,
    /// Whether the last one that shows is a notice. One is enough for solutions in a row.
    follow_notice: bool,
}

pub fn remove_hidden(nodes: &mut Vec<Node<'_>>, input: &Input<'_>) -> Hidden {
    let mut hider = Hider { input, hidden: Hidden::default(), removed: Vec::new() };
    hider.children(
        nodes,
        &mut Siblings::new(SolutionFinder::new(input.traits().is_exercise), false),
    );
    if !hider.removed.is_empty() {
        let mut kept = Vec::new();
        walk(nodes, &mut |node| {
            if !node.range.is_empty() && !matches!(node.element, Element::Fault(_)) {
                kept.push(node.range.clone());
            }
        });
        input.hide_inclusions(&hider.removed, &kept);
    }
    hider.hidden
}

impl Hider<'_> {
    fn children(&mut self, nodes: &mut Vec<Node<'_>>, siblings: &mut Siblings) {
        nodes.retain_mut(|node| self.keeps(node, siblings));
    }

    /// Whether a node stays. It may have been replaced.
    fn keeps(&mut self, node: &mut Node<'_>, siblings: &mut Siblings) -> bool {
        // Directives are not interpreted yet, so this is a folded or a withheld cell.
        if let Element::Callout(kind, _) = node.element {
            return self.keeps_cell(kind == CalloutKind::Solution, node, siblings);
        }
        // Footnotes stand last, whatever section that is. One that nothing shown refers to goes later,
        // but not from a notebook's download.
        if matches!(node.element, Element::FootnoteDefinition(_)) && !self.input.dialect.is_notebook
        {
            self.enter(node, siblings);
            return true;
        }
        if siblings.are_in_hidden_section(node, self.input)
            || siblings.are_in_hidden_tag(node, self.input)
        {
            self.forget(node);
            return false;
        }
        let shows = shows(&node.element, self.input);
        let finding = self
            .input
            .dialect
            .hides_solutions
            .then(|| siblings.solutions.find(node));
        match (finding.flatten(), shows) {
            (Some(Finding::Starts(heading)), Some(true)) => self.withhold(node, heading, siblings),
            (Some(_), _) => {
                self.forget(node);
                false
            }
            (None, Some(true)) => {
                siblings.follow_notice &= node.is_blank();
                self.enter(node, siblings);
                true
            }
            (None, Some(false)) => {
                self.forget(node);
                *node =
                    Node::new(Element::Anchor, node.range.clone()).with_children(macros_in(node));
                !node.children.is_empty()
            }
            (None, None) => {
                self.forget(node);
                let message = "cannot tell whether this block's condition holds, so it is left out";
                let fault = Diagnostic::warning(Problem::UndecidedCondition, message).tallied();
                *node = Node::new(Element::Fault(Box::new(fault)), node.range.clone());
                true
            }
        }
    }

    fn enter(&mut self, node: &mut Node<'_>, siblings: &mut Siblings) {
        if node.children.is_empty() {
            return;
        }
        let solutions = siblings.solutions.inside(node);
        match node.element {
            Element::List(_) if self.input.dialect.hides_solutions => {
                siblings.solutions.follow_list(node)
            }
            Element::Item if self.input.dialect.hides_solutions => solutions.wrap_label(node),
            _ => {}
        }
        let are_inlines = siblings.are_inlines
            || matches!(node.element, Element::Paragraph | Element::Heading(_));
        self.children(&mut node.children, &mut Siblings::new(solutions, are_inlines));
    }

    /// Sections run on through a cell, past the title of its fold.
    fn keeps_cell(
        &mut self,
        is_solution: bool,
        cell: &mut Node<'_>,
        siblings: &mut Siblings,
    ) -> bool {
        let (followed_notice, count) = (siblings.follow_notice, self.hidden.solutions.len());
        let mut body = cell.children.split_off(cell.children.len().min(1));
        self.children(&mut body, siblings);
        let is_empty = body.is_empty();
        cell.children.append(&mut body);
        if is_empty || !is_solution {
            return !is_empty;
        }
        siblings.follow_notice = followed_notice;
        self.hidden.solutions.truncate(count);
        self.withhold(cell, None, siblings)
    }

    /// Puts a notice in a solution's place, and tells whether that is needed.
    fn withhold(
        &mut self,
        node: &mut Node<'_>,
        heading: Option<String>,
        siblings: &mut Siblings,
    ) -> bool {
        self.forget(node);
        self.hidden.solutions.push(heading);
        let frame = match siblings.are_inlines {
            true => Element::Emphasis,
            false => Element::Raw(RawTag::of_class("p", "callout callout-note")),
        };
        let place = node.range.start..node.range.start;
        let words = Node::new(Element::Word(Word::Withheld), place.clone());
        *node = Node::new(frame, place).with_children(vec![words]);
        !mem::replace(&mut siblings.follow_notice, true)
    }

    /// Takes note of a node that is about to be removed.
    fn forget(&mut self, node: &Node<'_>) {
        walk(std::slice::from_ref(node), &mut |node| {
            self.removed.push(node.range.clone());
            self.hidden.paths.extend(path_in(&node.element).map(str::to_owned));
        });
    }
}

impl Siblings {
    fn new(solutions: SolutionFinder, are_inlines: bool) -> Self {
        Self {
            hidden_section: None,
            hidden_tag: None,
            solutions,
            are_inlines,
            follow_notice: false,
        }
    }

    /// Moves on to the next sibling.
    fn are_in_hidden_section(&mut self, node: &Node<'_>, input: &Input<'_>) -> bool {
        if let Element::Heading(level) = node.element
            && self.hidden_section.is_none_or(|hidden| level <= hidden)
        {
            let mut marks = node
                .children
                .iter()
                .filter(|it| matches!(it.element, Element::Directive(_)));
            let is_hidden = marks.any(|mark| hides(&mark.element, input));
            self.hidden_section = is_hidden.then_some(level);
        }
        self.hidden_section.is_some()
    }

    /// Moves on to the next sibling. What `<p>`, `<li>` or `<td>` holds follows it in the tree.
    fn are_in_hidden_tag(&mut self, node: &Node<'_>, input: &Input<'_>) -> bool {
        match (&node.element, self.hidden_tag.as_deref()) {
            (Element::RawEnd(name), Some(hidden)) if name == hidden => {
                self.hidden_tag = None;
                return true;
            }
            (Element::RawStart(tag), hidden) if hidden.is_none_or(|name| name == tag.name) => {
                let is_hidden = !tag.is_void() && hides(&node.element, input);
                self.hidden_tag = is_hidden.then(|| tag.name.clone());
            }
            (Element::Heading(_), Some("p")) => self.hidden_tag = None,
            _ => {}
        }
        self.hidden_tag.is_some()
    }
}

/// The file that an element includes or shows.
fn path_in<'e>(element: &'e Element<'_>) -> Option<&'e str> {
    match element {
        Element::CodeBlock(block) => block.fence.file.as_deref(),
        Element::Picture(picture) => Some(&picture.target),
        Element::RawStart(tag) | Element::Raw(tag) => tag.get("src"),
        Element::Role(role) if role.name == "download" => Some(split_target(&role.text).1),
        Element::Directive(directive) if directive.notation == Notation::Directive => {
            let has_path = DirectiveShape::of(&directive.name)?.argument == Argument::Path;
            directive
                .options
                .get("file")
                .or(has_path.then_some(&directive.typed_argument))
        }
        _ => None,
    }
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
