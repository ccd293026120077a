//! Finds which of some Markdown its page shows, for text that is published as Markdown again.
//!
//! The page's own reader decides. A line that leaves no node in the tree is private, whatever
//! syntax hid it.

mod comments;

use std::{collections::HashMap, ops::Range, sync::LazyLock};

pub use comments::open_comment;
use regex::Regex;

use super::{
    braces::Braces,
    expansion,
    syntax::{CodeRanges, FenceLine, without_containers},
};
use crate::{
    base::file::lines,
    formats::{
        dialect::{Dialect, Input},
        document::{
            Exposure, TreeBuilder, Word, attributes_hide, remove_hidden,
            tree::{Element, Node, walk},
        },
    },
};

/// Lines that have words and no node: a link's definition, a class for the block above, and end
/// tags.
static SILENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\[[^\]]+\]: *\S+(?: +["'(].*)?|\{:.*\}|(?:</[A-Za-z0-9]+> *)+)$"#)
        .expect("the pattern is valid")
});

/// One of the texts that make up a page, as a notebook's cells and outputs do.
pub struct PagePart {
    /// Empty for what is no Markdown, and so shows either whole or not at all.
    pub markdown: String,
    pub shown: Exposure,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByteState {
    None,
    Shown,
    /// Hidden text, which takes with it whatever shares its line or its piece of HTML.
    Hidden,
}

/// `source` with its variables filled in, and without the comments, blocks, lines and spans that
/// its page leaves out.
pub fn shown_markdown(source: &str, input: &Input<'_>) -> String {
    let part = PagePart { markdown: source.to_owned(), shown: Exposure::Fully };
    shown_parts(&[part], input).pop().flatten().unwrap_or_default()
}

/// Like [`shown_markdown`], for each part of a page, where a block or a section may span several.
/// `None` for one that is all hidden.
pub fn shown_parts(parts: &[PagePart], input: &Input<'_>) -> Vec<Option<String>> {
    // Each part follows a line break, whose mark tells whether the part starts in the open.
    let mut source = String::new();
    let mut ranges = Vec::new();
    for PagePart { markdown, .. } in parts {
        let expanded = expansion::expanded(markdown, input);
        let text = comments::without_comments(expanded.as_deref().unwrap_or(markdown), input);
        let start = source.len() + 1;
        source.extend(["\n", &without_hidden_spans(&text, input)]);
        ranges.push(start..source.len());
    }
    let mut tree = TreeBuilder::default();
    for (part, range) in parts.iter().zip(&ranges) {
        let start = range.start;
        part.shown.add(Word::HiddenCell, &(start..start), &mut tree, |tree| {
            tree.leaf(Element::Text("".into()), start - 1..start);
            super::read(
                &source[range.clone()],
                &|inner| start + inner.start..start + inner.end,
                input,
                tree,
            );
        });
    }
    let marks = marks_of(tree.finish(), &source, input);
    let shown = |range: Range<usize>| {
        let starts_hidden = marks[range.start - 1] != ByteState::Shown;
        let text = shown_lines(&source[range.clone()], &marks[range], starts_hidden, input.dialect);
        (!starts_hidden || !text.is_empty()).then_some(text)
    };
    ranges.into_iter().map(shown).collect()
}

/// Hides what the page hides, and gives a mark for each byte of `source`.
fn marks_of(mut nodes: Vec<Node<'_>>, source: &str, input: &Input<'_>) -> Vec<ByteState> {
    let before = texts_by_range(&nodes);
    remove_hidden(&mut nodes, input);
    let after = texts_by_range(&nodes);
    let mut marks = vec![ByteState::None; source.len()];
    mark_shown(&nodes, source, &mut marks);
    for (range, _) in before
        .into_iter()
        .filter(|(range, count)| after.get(range) != Some(count))
    {
        marks.get_mut(range).unwrap_or_default().fill(ByteState::Hidden);
    }
    marks
}

/// How many pieces of text have each range.
fn texts_by_range(nodes: &[Node<'_>]) -> HashMap<Range<usize>, usize> {
    let mut counts = HashMap::new();
    walk(nodes, &mut |node| {
        if matches!(&node.element, Element::Text(text) | Element::Code(text) if !text.trim().is_empty())
        {
            *counts.entry(node.range.clone()).or_default() += 1;
        }
    });
    counts
}

fn shown_lines(
    source: &str,
    marks: &[ByteState],
    starts_hidden: bool,
    dialect: &Dialect,
) -> String {
    let mut kept = String::new();
    let Some(code) = CodeRanges::of(source, dialect) else { return kept };
    // The hidden directives that this line stands in. The tree has only their first lines.
    let mut fences: Vec<FenceLine> = Vec::new();
    for (offset, line) in lines(source) {
        let content = without_containers(line).trim_end();
        let marks = &marks[offset..offset + line.len()];
        let has_hidden = marks.contains(&ByteState::Hidden);
        let is_markup = !content.contains(char::is_alphanumeric)
            || SILENT.is_match(content)
            || content.contains("<!--");
        if marks.contains(&ByteState::Shown) && !has_hidden {
            fences.clear();
        } else if (starts_hidden && kept.is_empty())
            || (!line.is_empty() && code.is_in_listing(offset + line.len() - 1))
            || fences.pop_if(|open| open.is_closed_by(content)).is_some()
        {
            continue;
        } else if !fences.is_empty() || !is_markup || has_hidden {
            fences.extend(FenceLine::of(content));
            continue;
        }
        kept.extend([line, "\n"]);
    }
    kept.truncate(kept.len().saturating_sub(usize::from(!source.ends_with('\n'))));
    kept
}

fn mark_shown(nodes: &[Node<'_>], source: &str, marks: &mut [ByteState]) {
    for node in nodes {
        let typed = source.get(node.range.clone()).unwrap_or_default();
        let has_own_range = match &node.element {
            // A fault may have the range of the hidden block that it replaced.
            Element::Fault(_) => false,
            // The line break after an end tag has the range of all the HTML before it.
            Element::Text(text) if text.trim().is_empty() => !typed.contains('<'),
            Element::Directive(_) | Element::Raw(_) | Element::Picture(_) | Element::Link(_) => {
                true
            }
            _ => node.children.is_empty(),
        };
        if hides_within(node, typed) {
            continue;
        }
        if has_own_range && let Some(bytes) = marks.get_mut(node.range.clone()) {
            bytes.fill(ByteState::Shown);
        }
        mark_shown(&node.children, source, marks);
    }
}

/// The nodes of a body that was read on its own all have the range of the whole. If a part may be
/// hidden, all is.
fn hides_within(node: &Node<'_>, typed: &str) -> bool {
    let is_whole = matches!(node.element, Element::Directive(_))
        && node.children.first().is_some_and(|child| child.range == node.range);
    let may_hide = |line: &str| {
        ["%", "..", ":::{", "::: ", "```{"]
            .iter()
            .any(|mark| line.trim_start().starts_with(mark))
    };
    let is_rst = || {
        typed
            .lines()
            .next()
            .is_some_and(|first| first.trim_end().ends_with("{eval-rst}"))
    };
    (is_whole || is_rst()) && typed.lines().skip(1).any(may_hide)
}

/// Cuts `[text]{.hidden}`, and a picture or a piece of code with such a class.
fn without_hidden_spans(source: &str, input: &Input<'_>) -> String {
    let mut kept = String::new();
    let mut done = 0;
    for (at, _) in source.match_indices('{') {
        if at > done
            && let Some(braces) = Braces::parse(&source[at..])
            && attributes_hide(&braces.attributes(), input)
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
