//! Knows a solution in any dialect: by its block's name or class, by its heading, or by its label.

use super::{directives::Meaning, headings::plain_text};
use crate::{
    base::conventions::{
        exercise,
        solution::{self, Claim},
    },
    formats::document::{
        RawTag,
        callout::CalloutKind,
        tree::{Element, Node},
    },
};

/// Longer text before a colon is a sentence.
const MAX_LABEL_WORDS: usize = 8;

/// Follows the children of one node, and tells which of them belong to solutions.
pub struct SolutionFinder {
    /// Whether the parent stands in an exercise.
    is_within_exercise: bool,
    /// The level of each heading above this place, and whether it is an exercise's.
    headings: Vec<(usize, bool)>,
    run: Option<SolutionRun>,
}

pub enum Finding {
    /// With its heading, if it has one.
    Starts(Option<String>),
    Continues,
}

/// A solution that no block holds: it runs from one node to a later sibling.
#[derive(Clone, Copy)]
enum SolutionRun {
    /// Below a heading of this level.
    Section(usize),
    /// From sphinx-exercise's `solution-start` to its `solution-end`.
    Gated,
    /// From a paragraph that announces it, such as "**Solution:**", to the next heading, rule or
    /// task.
    Announced,
    /// A label such as "Solution for the script:", whose one block is still to come.
    Introduced,
    /// A paragraph that gives it, and the listings and outputs below that.
    Stated,
    /// From a `<p>` of such a class to its end tag.
    Tagged,
    /// It has had its last node.
    Ended,
}

impl SolutionFinder {
    pub fn new(is_within_exercise: bool) -> Self {
        Self { is_within_exercise, headings: Vec::new(), run: None }
    }

    /// One for the children of the node that was asked about last.
    pub fn inside(&self, node: &Node<'_>) -> Self {
        let is_task = matches!(node.element, Element::Directive(_)) && opens_task(node);
        Self::new(is_task || self.is_in_exercise())
    }

    /// Moves on to the next sibling.
    pub fn find(&mut self, node: &Node<'_>) -> Option<Finding> {
        self.run = self.run.and_then(|run| run.through(node));
        if self.run.is_some() {
            return Some(Finding::Continues);
        }
        if let Element::Heading(level) = node.element {
            return self.heading(level, plain_text(&node.children));
        }
        self.run = match &node.element {
            _ if node.is_directive("solution-start") => Some(SolutionRun::Gated),
            _ if node.is_directive("rubric") && is_solution_block(node) => {
                Some(SolutionRun::Announced)
            }
            Element::RawStart(tag) if tag.name == "p" && has_solution_class(tag) => {
                Some(SolutionRun::Tagged)
            }
            Element::Paragraph => self.opened_by(&node.children),
            _ => None,
        };
        (self.run.is_some() || is_solution_block(node)).then_some(Finding::Starts(None))
    }

    /// A label that is all of a list's last item speaks of the block below the list.
    pub fn follow_list(&mut self, list: &Node<'_>) {
        let Some(item) = list.children.last() else { return };
        let inlines = match &item.children[..] {
            [Node { element: Element::Paragraph, children, .. }] => children,
            all if all.iter().any(is_block) => return,
            all => all,
        };
        if matches!(self.opened_by(inlines), Some(SolutionRun::Announced | SolutionRun::Introduced))
        {
            self.run = Some(SolutionRun::Introduced);
        }
    }

    /// The text of a tight list's item has no paragraph around it. A label gets one, to be found
    /// by.
    pub fn wrap_label(&self, item: &mut Node<'_>) {
        let length = item.children.iter().take_while(|child| !is_block(child)).count();
        if self.opened_by(&item.children[..length]).is_some() {
            let inlines = item.children.drain(..length).collect();
            let range = item.range.start..item.range.start;
            item.children
                .insert(0, Node::new(Element::Paragraph, range).with_children(inlines));
        }
    }

    fn is_in_exercise(&self) -> bool {
        self.is_within_exercise || self.headings.iter().any(|(_, is_exercise)| *is_exercise)
    }

    fn heading(&mut self, level: usize, title: String) -> Option<Finding> {
        if solution::claim_of(&title)
            .is_some_and(|claim| claim == Claim::Plain || self.is_in_exercise())
        {
            self.run = Some(SolutionRun::Section(level));
            return Some(Finding::Starts(Some(title)));
        }
        self.headings.retain(|(above, _)| *above < level);
        self.headings.push((level, exercise::is_title(&title)));
        None
    }

    /// The run that a paragraph starts, if it opens with a label.
    fn opened_by(&self, inlines: &[Node<'_>]) -> Option<SolutionRun> {
        if let Some(label) = bold_start(inlines) {
            return self.opened_in_bold(&label, &plain_text(&inlines[1..]));
        }
        // A link or a piece of code only names a solution.
        let first = inlines
            .first()
            .filter(|it| matches!(it.element, Element::Text(_) | Element::Emphasis))?;
        let start = first.children.first().unwrap_or(first).element.text();
        let mut words = start.split(|c: char| !c.is_alphabetic()).take(MAX_LABEL_WORDS);
        words.find(|word| solution::is_noun(&word.to_lowercase()))?;
        let text = plain_text(inlines);
        let (label, rest) = text.split_once(':')?;
        let words: Vec<&str> = label.split_whitespace().collect();
        let claim = solution::claim_of(label).filter(|_| words.len() <= MAX_LABEL_WORDS)?;
        match (claim, rest.is_empty()) {
            (Claim::Plain, true) => Some(SolutionRun::Announced),
            (Claim::Plain, false) => self.is_in_exercise().then_some(SolutionRun::Stated),
            // "The solution is to run:" is a sentence like any other.
            (_, true) if solution::is_noun(&words[0].to_lowercase()) => {
                Some(SolutionRun::Introduced)
            }
            _ => None,
        }
    }

    fn opened_in_bold(&self, label: &str, rest: &str) -> Option<SolutionRun> {
        let claim = solution::claim_of(label)?;
        let is_solution = claim >= Claim::Opening || self.is_in_exercise();
        // "**Answer** the questions below" is a task.
        let is_label = label.ends_with([':', '.']) || rest.is_empty() || rest.starts_with(':');
        let is_announced = rest.is_empty() || rest.ends_with(':');
        let run = if is_announced { SolutionRun::Announced } else { SolutionRun::Stated };
        (is_solution && is_label).then_some(run)
    }
}

impl SolutionRun {
    /// What is left of the run after `node`, if that belongs to it.
    fn through(self, node: &Node<'_>) -> Option<Self> {
        use Element::{Directive, Heading, List, Paragraph, Quote, RawEnd, Rule};
        let goes_on = match (self, &node.element) {
            (Self::Section(level), Heading(own)) => *own > level,
            (Self::Section(_), _) => true,
            (Self::Gated, _) => !node.is_directive("solution-end"),
            (Self::Ended, _) | (_, Heading(_) | Rule) => false,
            (Self::Tagged, RawEnd(name)) if name == "p" => return Some(Self::Ended),
            (Self::Tagged, _) => true,
            _ if node.is_directive("rubric") => false,
            _ if node.is_directive("solution-start") || opens_task(node) => false,
            (Self::Introduced, _) if !node.is_blank() => return Some(Self::Stated),
            (Self::Announced | Self::Introduced, _) => true,
            (Self::Stated, other) => !matches!(other, Paragraph | List(_) | Quote | Directive(_)),
        };
        goes_on.then_some(self)
    }
}

fn is_block(node: &Node<'_>) -> bool {
    use Element::{CodeBlock, Directive, Heading, List, Paragraph, Quote, Scroll};
    matches!(
        node.element,
        Paragraph | CodeBlock(_) | List(_) | Quote | Directive(_) | Heading(_) | Scroll
    )
}

fn opens_task(node: &Node<'_>) -> bool {
    match &node.element {
        Element::Directive(block) => block.names().chain(block.options.get("type")).any(is_task),
        Element::Paragraph => bold_start(&node.children).is_some_and(|label| {
            let word = label.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            label.starts_with(char::is_numeric) || exercise::may_be_word(&word.to_lowercase())
        }),
        _ => false,
    }
}

fn is_task(name: &str) -> bool {
    let name = name.trim_start_matches("callout-").trim_end_matches("-start");
    CalloutKind::named(&name.to_lowercase()) == Some(CalloutKind::Challenge)
}

/// The words in bold that some inlines start with.
fn bold_start(inlines: &[Node<'_>]) -> Option<String> {
    let opening = inlines.first()?;
    let is_bold = match &opening.element {
        Element::Raw(tag) => tag.name == "b" || tag.name == "strong",
        other => matches!(other, Element::Strong),
    };
    is_bold.then(|| plain_text(&opening.children))
}

fn is_solution_block(node: &Node<'_>) -> bool {
    let first = node.children.iter().find(|child| !child.is_blank());
    match &node.element {
        Element::Directive(block) => {
            let heading = first.filter(|first| match &first.element {
                Element::Directive(inner) => inner.typed_argument == "header",
                other => matches!(other, Element::Heading(_)),
            });
            // A code tab's title follows its language, and a container's argument is its classes.
            let of_tab = block
                .typed_argument
                .split_once(' ')
                .filter(|_| block.name == "code-tab");
            let is_container = Meaning::of_directive(&block.name) == Some(Meaning::Container);
            let classes = block.typed_argument.split_whitespace().filter(|_| is_container);
            let titles = [
                Some(plain_text(&block.argument)),
                block.options.get("title").map(str::to_owned),
                of_tab.map(|(_, title)| title.to_owned()),
                heading.map(|heading| plain_text(&heading.children)),
                // GitHub's alerts have no titles, so authors open them with a word in bold.
                first.and_then(|first| bold_start(&first.children)),
            ];
            let lists = ["type", "tags", "class"]
                .into_iter()
                .filter_map(|key| block.options.get(key));
            let tags = lists.flat_map(|list| list.split(|c: char| !c.is_alphanumeric()));
            let kind = block.options.get("type").unwrap_or(&block.name);
            block.names().chain(tags).chain(classes).any(is_solution_tag)
                || node
                    .label
                    .as_ref()
                    .is_some_and(|label| label.as_str().starts_with("sol-"))
                || (!is_task(kind) && titles.iter().flatten().any(|title| is_box_title(title)))
        }
        Element::Raw(tag) => {
            let summary = first
                .filter(|it| matches!(&it.element, Element::Raw(tag) if tag.name == "summary"));
            has_solution_class(tag)
                || summary.is_some_and(|summary| is_box_title(&plain_text(&summary.children)))
        }
        _ => false,
    }
}

fn has_solution_class(tag: &RawTag) -> bool {
    tag.get("class")
        .unwrap_or_default()
        .split_whitespace()
        .any(is_solution_tag)
}

/// A box is seldom titled with a lecture's subject, so its title needs no exercise above it.
fn is_box_title(title: &str) -> bool {
    solution::claim_of(title) >= Some(Claim::Opening)
        || title.to_lowercase().starts_with("solution of")
}

pub fn is_solution_tag(tag: &str) -> bool {
    tag.to_lowercase().split(['-', '_']).any(solution::is_noun)
}
