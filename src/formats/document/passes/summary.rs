//! Chooses the paragraph that stands for its note. A README often opens with what only its
//! maintainers need.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::headings::{plain_text, plain_text_of};
use crate::{
    base::conventions::housekeeping,
    formats::document::tree::{Element, Node, walk},
};

/// A shorter paragraph is a byline rather than a summary.
const MIN_BYTES: usize = 60;

/// Phrases about the repository or its rendered site, not about what is taught.
static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
    let subject = r"(?:this|these|the) (?:repo|repository|project|materials?|lessons?|course|work|(?:web ?)?site|pages?|book)";
    let state = r"deprecated|archived|unmaintained|no longer|not (?:yet|maintained)|moved|under (?:construction|development)|work.in.progress|(?:licen[sc]ed|released|published|distributed) under|(?:built|generated|rendered) (?:using|with|by|from)|(?:available|hosted|found) (?:at|on|here)|continuously updated|be (?:added|updated)";
    let phrases = [
        &format!(
            r"\b{subject} (?:[^.!?]{{0,30}} )?(?:is|are|was|has|have|can|will)\b[^.!?]{{0,20}}\b(?:{state})\b"
        ),
        r"^\W*(?:please (?:note|cite|refer|see|be aware)|note\b|warning\b|attention\b|important:|notice\b|disclaimer|todo\b|copyright|spdx-|cite as|last (?:review|updat|modif)|hinweis\b|achtung\b)",
        r"\b(?:rendered (?:page|lesson|version|site)|pull requests? (?:are|is) welcome|contributions are welcome|if contributing|contributing\.md|to build this|(?:clone|fork|download|update) (?:of )?(?:the|this) repo(?:sitory)?|all rights reserved|work in progress|will be added to the repository)\b",
    ];
    pattern(&phrases.join("|"))
});

static HOUSEKEEPING: LazyLock<Regex> = LazyLock::new(|| pattern(housekeeping::HEADINGS));

/// The text of the first paragraph that can be a summary.
pub fn choose(nodes: &[Node<'_>]) -> Option<String> {
    let mut heading = None;
    for node in nodes {
        if matches!(node.element, Element::Paragraph) && !shows_tex(node) {
            let text = text_of(node);
            if is_lead(&text, linked_bytes(node), heading.as_deref()) {
                return Some(text);
            }
        }
        walk(std::slice::from_ref(node), &mut |inner| {
            if matches!(inner.element, Element::Heading(_)) {
                heading = Some(plain_text(&inner.children));
            }
        });
    }
    None
}

/// Without its citations, whose text only the whole site can tell.
fn text_of(paragraph: &Node<'_>) -> String {
    let mut text = String::new();
    walk(&paragraph.children, &mut |node| match &node.element {
        Element::Citation(_) => {}
        Element::RawStart(_) => text.push(' '),
        other => text.push_str(&plain_text_of(other)),
    });
    text.trim().replace('\n', " ")
}

/// Whether it has a formula that plain text cannot spell.
fn shows_tex(paragraph: &Node<'_>) -> bool {
    let mut found = false;
    walk(&paragraph.children, &mut |node| {
        found |= matches!(node.element, Element::Formula(..))
            && plain_text_of(&node.element).contains('\\');
    });
    found
}

/// ASCII only, which compiles in a fraction of the time.
fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source)
        .case_insensitive(true)
        .unicode(false)
        .build()
        .expect("the pattern is valid")
}

/// How many bytes of a paragraph's text are in links.
fn linked_bytes(paragraph: &Node<'_>) -> usize {
    let mut bytes = 0;
    walk(&paragraph.children, &mut |node| {
        if matches!(node.element, Element::Link(_)) {
            walk(&node.children, &mut |inner| bytes += inner.element.text().len());
        }
    });
    bytes
}

/// `heading` is the one that the paragraph stands under.
fn is_lead(text: &str, linked_bytes: usize, heading: Option<&str>) -> bool {
    // A row of badges or links has few words of its own, and an address is no use in a summary.
    let is_prose =
        text.len() >= MIN_BYTES && linked_bytes * 2 < text.len() && !text.contains("://");
    is_prose
        && !NOTICE.is_match(text.as_bytes())
        && !heading.is_some_and(|heading| HOUSEKEEPING.is_match(heading.as_bytes()))
}
