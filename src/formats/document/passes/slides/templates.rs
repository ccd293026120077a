//! What remark's properties do to whole slides: `name`, `template` and `exclude`.

use foldhash::HashMap;

use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::document::tree::{Element, Node, walk},
};

/// Templates can repeat a large slide without end.
const MAX_REPEATED_BYTES: usize = 8 << 20;
const BYTES_PER_NODE: usize = 16;

/// The blocks from one rule to the next.
#[derive(Default)]
pub struct Slide<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Lines such as `class: middle`.
    pub properties: Vec<String>,
    /// The rule that ends it.
    pub rule: Option<Node<'a>>,
}

impl Slide<'_> {
    fn property(&self, key: &str) -> Option<&str> {
        let mut pairs = self.properties.iter().filter_map(|line| line.split_once(':'));
        pairs.find(|(own, _)| *own == key).map(|(_, value)| value.trim())
    }
}

/// The slides as one text. A template that the deck lacks is its theme's, and adds nothing.
pub fn join(slides: Vec<Slide<'_>>) -> Vec<Node<'_>> {
    let mut templates: HashMap<String, Vec<Node<'_>>> = HashMap::default();
    let (mut all, mut repeated) = (Vec::new(), 0);
    for mut slide in slides {
        if let Some(template) = slide.property("template").and_then(|name| templates.get(name)) {
            repeated += weight(template);
            if repeated > MAX_REPEATED_BYTES {
                all.push(past_limit(&slide));
                break;
            }
            slide.nodes = filled(template, slide.nodes);
        }
        let name = slide.property("name").map(str::to_owned);
        if let Some(name) = &name {
            let shown = slide.nodes.iter().filter(|node| !node.is_directive("notes"));
            templates.insert(name.clone(), shown.cloned().collect());
        }
        if slide.property("exclude") != Some("true") {
            all.extend(name.map(|name| Node::new(Element::FormerId(name), 0..0)));
            all.extend(slide.nodes.into_iter().filter(|node| !is_slot(node)));
            all.extend(slide.rule);
        }
    }
    all
}

/// A slide's own content takes the place of `{{content}}`, or else follows the template.
fn filled<'a>(template: &[Node<'a>], own: Vec<Node<'a>>) -> Vec<Node<'a>> {
    let slot = template.iter().position(is_slot).unwrap_or(template.len());
    let after = template.get(slot + 1..).unwrap_or_default();
    template[..slot]
        .iter()
        .cloned()
        .chain(own)
        .chain(after.iter().cloned())
        .collect()
}

fn is_slot(node: &Node<'_>) -> bool {
    matches!(node.element, Element::Paragraph)
        && matches!(&node.children[..], [only] if only.element.text().trim() == "{{content}}")
}

fn weight(nodes: &[Node<'_>]) -> usize {
    let mut bytes = 0;
    walk(nodes, &mut |node| {
        bytes += BYTES_PER_NODE
            + match &node.element {
                Element::CodeBlock(block) => block.code.len(),
                Element::Picture(picture) => picture.target.len(),
                other if node.children.is_empty() => other.text().len().max(node.range.len()),
                _ => 0,
            }
    });
    bytes
}

fn past_limit<'a>(slide: &Slide<'_>) -> Node<'a> {
    let limit = MAX_REPEATED_BYTES >> 20;
    let message = format!("this deck's templates repeat more than the limit of {limit} MiB");
    let place = slide.nodes.first().map_or(0..0, |first| first.range.clone());
    Node::new(Element::Fault(Box::new(Diagnostic::error(Problem::PastLimit, message))), place)
}
