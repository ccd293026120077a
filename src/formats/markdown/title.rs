//! The text of a title that is given outside a note's body, such as in its front matter.

use crate::formats::{
    dialect::Input,
    document::{
        TreeBuilder, plain_text,
        tree::{Element, Node, walk_mut},
    },
};

/// Tags that only style a part of a line, or break it.
const INLINE_TAGS: [&str; 13] =
    ["br", "wbr", "b", "i", "em", "strong", "code", "tt", "small", "span", "sub", "sup", "u"];

/// Without its Markdown and its tags. What does not look like a styled line, as `a*b*c` does not,
/// stays as it is typed.
pub fn plain_title(title: &str, input: &Input<'_>) -> String {
    if !title.contains(['*', '_', '`', '<', '$', '&', '\\', '[', ':']) {
        return title.to_owned();
    }
    let mut tree = TreeBuilder::default();
    super::reader::read_line(title, input, &mut tree);
    let mut nodes = tree.finish();
    let mut is_styled_line = true;
    walk_mut(&mut nodes, &mut |node| {
        is_styled_line &= is_styling(node, title);
        if matches!(&node.element, Element::RawStart(tag) if tag.name == "br") {
            node.element = Element::LineBreak;
        }
    });
    let text = plain_text(&nodes);
    let has_script = ["<script", "<style"]
        .iter()
        .any(|tag| title.to_ascii_lowercase().contains(tag));
    if is_styled_line && !has_script && !text.is_empty() { text } else { title.to_owned() }
}

fn is_styling(node: &Node<'_>, title: &str) -> bool {
    match &node.element {
        Element::Raw(tag) | Element::RawStart(tag) => INLINE_TAGS.contains(&tag.name.as_str()),
        Element::Emphasis | Element::Strong => !title
            .get(..node.range.start)
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_alphanumeric())),
        Element::Picture(_) | Element::Heading(_) | Element::Fault(_) => false,
        _ => true,
    }
}
