//! Knows a solution in any dialect: by its block's name or class, or by its title.

use super::headings::plain_text;
use crate::{
    base::conventions::{exercise, solution},
    formats::document::{
        callout::CalloutKind,
        tree::{Element, Node},
    },
};

/// What may stand before such a word in a title, as in "Click here to show the solution".
const LEAD_INS: [&str; 26] = [
    "a",
    "and",
    "click",
    "detailed",
    "example",
    "exercise",
    "expand",
    "for",
    "full",
    "here",
    "hint",
    "hints",
    "me",
    "model",
    "my",
    "our",
    "possible",
    "reveal",
    "sample",
    "see",
    "show",
    "suggested",
    "task",
    "the",
    "to",
    "view",
];
/// What may follow it in a heading. "Solution of the heat equation" is a subject.
const FOLLOWERS: [&str; 5] = ["to", "for", "zu", "key", "keys"];

/// A solution that no block holds: it runs from one node to a later sibling.
#[derive(Clone, Copy)]
pub enum SolutionRun {
    /// From sphinx-exercise's `solution-start` to its `solution-end`.
    Gated,
    /// From a paragraph that announces it, such as "**Solution:**", to the next heading, rule or
    /// task.
    Announced,
    /// A paragraph that gives it, and the listings and outputs below that.
    Stated,
}

impl SolutionRun {
    /// The one that `node` belongs to, given that of the sibling before it.
    pub fn at(node: &Node<'_>, before: Option<Self>) -> Option<Self> {
        use Element::{Directive, Heading, List, Paragraph, Quote, Rule};
        let is_named = |name: &str| matches!(&node.element, Directive(block) if block.name == name);
        match before {
            _ if is_named("solution-start") => Some(Self::Gated),
            Some(Self::Gated) => before.filter(|_| !is_named("solution-end")),
            Some(Self::Announced)
                if !matches!(node.element, Heading(_) | Rule) && !opens_task(node) =>
            {
                before
            }
            Some(Self::Stated)
                if !matches!(
                    node.element,
                    Heading(_) | Rule | Paragraph | List(_) | Quote | Directive(_)
                ) =>
            {
                before
            }
            _ => Self::opened_by(node),
        }
    }

    fn opened_by(paragraph: &Node<'_>) -> Option<Self> {
        let label = bold_label(paragraph).filter(|label| is_solution_heading(label))?;
        let rest = plain_text(&paragraph.children[1..]);
        // "**Answer** the questions below" is a task.
        let is_label = label.ends_with([':', '.']) || rest.is_empty() || rest.starts_with(':');
        is_label.then_some(if rest.is_empty() || rest.ends_with(':') {
            Self::Announced
        } else {
            Self::Stated
        })
    }
}

fn opens_task(node: &Node<'_>) -> bool {
    if let Element::Directive(block) = &node.element {
        let is_task = |name: &str| {
            CalloutKind::named(name.trim_end_matches("-start")) == Some(CalloutKind::Challenge)
        };
        return block.names().any(is_task) || block.options.get("type").is_some_and(is_task);
    }
    bold_label(node).is_some_and(|label| {
        let word = label.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        label.starts_with(char::is_numeric) || exercise::may_be_word(&word.to_lowercase())
    })
}

/// The words in bold that a paragraph starts with.
fn bold_label(paragraph: &Node<'_>) -> Option<String> {
    bold_start(paragraph).filter(|_| matches!(paragraph.element, Element::Paragraph))
}

fn bold_start(node: &Node<'_>) -> Option<String> {
    let opening = node.children.first()?;
    matches!(opening.element, Element::Strong).then(|| plain_text(&opening.children))
}

pub fn is_solution_block(node: &Node<'_>) -> bool {
    let title_in = |is_title: fn(&Element<'_>) -> bool| {
        let first = node.children.iter().find(|child| !child.is_blank());
        first
            .filter(|first| is_title(&first.element))
            .map(|title| plain_text(&title.children))
    };
    match &node.element {
        Element::Directive(block) => {
            let kind = block.options.get("type").unwrap_or(&block.name);
            let is_task = CalloutKind::named(&kind.to_lowercase()) == Some(CalloutKind::Challenge);
            let titles = [
                Some(plain_text(&block.argument)),
                block.options.get("title").map(str::to_owned),
                title_in(|first| matches!(first, Element::Heading(_))),
                bold_opening(node),
            ];
            let tags = ["type", "tags", "class"]
                .into_iter()
                .filter_map(|key| block.options.get(key));
            block.names().any(is_solution_tag)
                || node
                    .label
                    .as_ref()
                    .is_some_and(|label| label.as_str().starts_with("sol-"))
                || tags
                    .flat_map(|list| list.split(|c: char| !c.is_alphanumeric()))
                    .any(is_solution_tag)
                || (!is_task && titles.iter().flatten().any(|title| rest_of_title(title).is_some()))
        }
        Element::Raw(tag) => {
            let summary =
                title_in(|first| matches!(first, Element::Raw(tag) if tag.name == "summary"));
            tag.get("class")
                .is_some_and(|classes| classes.split_whitespace().any(is_solution_tag))
                || summary.is_some_and(|title| rest_of_title(&title).is_some())
        }
        _ => false,
    }
}

/// GitHub's alerts have no titles, so authors open them with a word in bold.
fn bold_opening(block: &Node<'_>) -> Option<String> {
    bold_start(block.children.first()?)
}

/// Whether a heading opens a section that is a solution.
pub fn is_solution_heading(title: &str) -> bool {
    rest_of_title(title).is_some_and(|rest| {
        let next = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        next.chars().count() <= 1 || FOLLOWERS.contains(&next)
    })
}

pub fn is_solution_tag(tag: &str) -> bool {
    tag.to_lowercase().split(['-', '_']).any(solution::is_noun)
}

/// What follows the word for a solution, if the title opens with one.
fn rest_of_title(title: &str) -> Option<String> {
    let title = title.to_lowercase();
    let mut rest = title.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let (word, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        if solution::is_noun(word) {
            return Some(after.trim_start().to_owned());
        }
        rest = Some(after).filter(|_| LEAD_INS.contains(&word))?;
    }
}
