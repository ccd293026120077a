//! Finds which of some Markdown its page shows, for text that is published as Markdown again.
//!
//! The page's own reader decides. A line that leaves no node in the tree is private, whatever syntax hid it.

mod comments;

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{braces::Braces, expansion, syntax::without_containers};
use crate::{
    base::file::lines,
    dialect::Input,
    document::{
        TreeBuilder, attributes_hide,
        tree::{Element, Node},
        without_hidden,
    },
};

/// Lines that have words and no node: a link's definition, a class for the block above, and end tags.
static SILENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\[[^\]]+\]: *\S+(?: +["'(].*)?|\{:.*\}|(?:</[A-Za-z0-9]+> *)+)$"#).expect("the pattern is valid")
});

/// `source` with its variables filled in, and without the comments, blocks, lines and spans that its page leaves out.
pub fn shown_markdown(source: &str, input: &Input<'_>) -> String {
    let expanded = expansion::expanded(source, input);
    let source = expanded.as_deref().unwrap_or(source);
    let source = without_hidden_spans(&comments::without_comments(source, input), input);
    let mut tree = TreeBuilder::default();
    super::read(&source, &|range| range, input, &mut tree);
    let mut is_shown = vec![false; source.len()];
    mark_shown(&without_hidden(tree, input.dialect), &source, &mut is_shown);

    let mut kept = String::new();
    // The fences of the hidden blocks that this line stands in.
    let mut fences: Vec<&str> = Vec::new();
    for (offset, line) in lines(&source) {
        let content = without_containers(line).trim_end();
        let fence = &content[..content.len() - content.trim_start_matches([':', '`', '~']).len()];
        let has_words = content.contains(char::is_alphanumeric);
        let is_markup = !has_words || SILENT.is_match(content) || content.contains("<!--");
        if is_shown[offset..offset + line.len()].contains(&true) {
            fences.clear();
        } else if fence.len() >= 3 && !has_words && fences.pop_if(|open| fence.starts_with(*open)).is_some() {
            continue;
        } else if !fences.is_empty() || !is_markup {
            fences.extend(Some(fence).filter(|fence| fence.len() >= 3));
            continue;
        }
        kept.extend([line, "\n"]);
    }
    kept.truncate(kept.len().saturating_sub(usize::from(!source.ends_with('\n'))));
    kept
}

fn mark_shown(nodes: &[Node<'_>], source: &str, is_shown: &mut [bool]) {
    for node in nodes {
        let typed = source.get(node.range.clone()).unwrap_or_default();
        let has_own_range = match node.element {
            // It may stand for a hidden block.
            Element::Fault(_) => false,
            Element::Directive(_) | Element::Raw(_) | Element::Picture(_) | Element::Link(_) => true,
            _ => node.children.is_empty(),
        };
        if hides_within(node, typed) {
            continue;
        }
        if has_own_range && let Some(bytes) = is_shown.get_mut(node.range.clone()) {
            bytes.fill(true);
        }
        mark_shown(&node.children, source, is_shown);
    }
}

/// The nodes of a body that was read on its own all have the range of the whole. If a part may be hidden, all is.
fn hides_within(node: &Node<'_>, typed: &str) -> bool {
    let is_whole = matches!(node.element, Element::Directive(_))
        && node.children.first().is_some_and(|child| child.range == node.range);
    let may_hide =
        |line: &str| ["%", "..", ":::{", "::: ", "```{"].iter().any(|mark| line.trim_start().starts_with(mark));
    let is_rst = || typed.lines().next().is_some_and(|first| first.trim_end().ends_with("{eval-rst}"));
    (is_whole || is_rst()) && typed.lines().skip(1).any(may_hide)
}

/// Cuts `[text]{.hidden}`, and a picture or a piece of code with such a class.
fn without_hidden_spans(source: &str, input: &Input<'_>) -> String {
    let mut kept = String::new();
    let mut done = 0;
    for (at, _) in source.match_indices('{') {
        if at > done
            && let Some(braces) = Braces::parse(&source[at..])
            && attributes_hide(&braces.attributes(), input.dialect)
            && let Some(span) = span_before(&source[done..at])
        {
            kept.push_str(&source[done..done + span.start]);
            done = at + braces.length;
        }
    }
    kept + &source[done..]
}

/// The span, picture or code that `text` ends with.
fn span_before(text: &str) -> Option<Range<usize>> {
    if let Some(code) = text.strip_suffix('`').filter(|code| !code.ends_with('`')) {
        return Some(code.rfind('`')?..text.len());
    }
    let end = if text.ends_with(')') { text.rfind("](")? } else { text.strip_suffix(']')?.len() };
    let mut depth = 0;
    let start = text[..=end].rfind(|sign| {
        depth += i32::from(sign == ']') - i32::from(sign == '[');
        depth == 0
    })?;
    Some(start - usize::from(text[..start].ends_with('!'))..text.len())
}
