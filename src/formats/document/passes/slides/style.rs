//! Which notes are decks, and for which tool.

use std::collections::BTreeMap;

use serde_json::Value;

use super::marks;
use crate::{
    base::{file::lines, path::SourcePath},
    formats::{
        dialect::Input,
        document::tree::{Element, Node},
    },
};

/// A note that does not say that it is a deck needs this many slides to be taken for one.
const MIN_SLIDES: usize = 3;
/// Sections that are longer on average, in bytes, are chapters.
const MAX_SLIDE_BYTES: usize = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckStyle {
    /// Rules and headings start slides. With the lowest level that does, if it is stated.
    Pandoc(Option<usize>),
    /// Rules start slides, as do headings down to this level.
    Marp(usize),
    Remark,
    Reveal,
}

impl DeckStyle {
    /// From the keys of a note's front matter.
    pub fn stated(keys: &BTreeMap<String, Value>) -> Option<Self> {
        let level = |value: Option<&Value>| value?.as_u64()?.try_into().ok();
        if keys.get("marp") == Some(&Value::Bool(true)) {
            return Some(Self::Marp(level(keys.get("headingDivider")).unwrap_or(0)));
        }
        if ["revealOptions", "slideOptions", "verticalSeparator"]
            .iter()
            .any(|key| keys.contains_key(*key))
        {
            return Some(Self::Reveal);
        }
        for value in ["format", "output", "layout", "type"]
            .iter()
            .filter_map(|key| keys.get(*key))
        {
            let formats: Vec<(&str, &Value)> = match value {
                Value::Object(formats) => formats
                    .iter()
                    .map(|(name, options)| (name.as_str(), options))
                    .collect(),
                other => other.as_str().map(|name| (name, &Value::Null)).into_iter().collect(),
            };
            for (name, options) in formats {
                let stated = level(
                    options
                        .get("slide-level")
                        .or(options.get("slide_level"))
                        .or(keys.get("slide-level")),
                );
                let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
                if has(&["remark", "xaringan"]) {
                    return Some(Self::Remark);
                } else if has(&["revealjs", "beamer", "pptx", "_presentation"]) {
                    // Quarto and R Markdown have their own default.
                    return Some(Self::Pandoc(stated.or(keys.contains_key("format").then_some(2))));
                } else if has(&["reveal"]) || name == "slide" {
                    return Some(Self::Reveal);
                }
            }
        }
        level(keys.get("slide-level")).map(|level| Self::Pandoc(Some(level)))
    }

    /// Most decks are built by a command line, so only their markup, shape and path tell what they
    /// are.
    pub(super) fn of_text(nodes: &[Node<'_>], input: &Input<'_>) -> Option<Self> {
        let count = |is_wanted: fn(&Element<'_>) -> bool| {
            nodes.iter().filter(|node| is_wanted(&node.element)).count()
        };
        let (text, path) = (&input.file.text, &input.file.path);
        let divides = |parts: usize| parts >= MIN_SLIDES && text.len() / parts <= MAX_SLIDE_BYTES;
        let tops = count(|element| matches!(element, Element::Heading(1)));
        let rules = count(|element| matches!(element, Element::Rule));
        if nodes.iter().any(is_for_slides) {
            return Some(Self::Pandoc(None));
        }
        // Without a blank line above them, the dashes made a heading rather than a rule.
        let has_line =
            |wanted: &str| lines(&text[input.start..]).any(|(_, line)| line.trim_end() == wanted);
        let has_notes = text.contains("\n???") && has_line("???");
        let opens_as_slide = nodes.first().is_some_and(marks::starts_with_property);
        if (has_notes || opens_as_slide) && (rules > 0 || has_line("---")) {
            return Some(Self::Remark);
        }
        if rules + 1 >= MIN_SLIDES {
            if after_rules(nodes).any(marks::starts_with_property) {
                return Some(Self::Remark);
            } else if text.contains("<!-- _class:") {
                return Some(Self::Marp(0));
            } else if text.contains("<!-- .slide:")
                || (divides(rules + 1) && is_named_as_deck(path))
            {
                return Some(Self::Reveal);
            }
        }
        // A title above many short sections of the first level is Pandoc's way to write slides.
        let is_titled = || text.starts_with("---") || text.starts_with('%');
        let is_plain_deck = divides(tops) && tops >= 2 * MIN_SLIDES && is_titled();
        let headings = count(|element| matches!(element, Element::Heading(1 | 2)));
        (is_plain_deck || (divides(headings) && is_named_as_deck(path)))
            .then_some(Self::Pandoc(None))
    }
}

fn after_rules<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> {
    nodes
        .split(|node| matches!(node.element, Element::Rule))
        .filter_map(|slide| slide.iter().find(|node| !node.is_blank()))
}

/// A div of Pandoc's that means nothing outside a deck.
fn is_for_slides(node: &Node<'_>) -> bool {
    let Element::Directive(directive) = &node.element else { return false };
    directive
        .names()
        .any(|name| matches!(name, "notes" | "incremental" | "fragment"))
}

/// `slides.md` or `slides/memory.md`, but not the README of `slides/`.
fn is_named_as_deck(path: &SourcePath) -> bool {
    let is_deck = |word: &str| {
        ["slides", "presentation", "deck"]
            .iter()
            .any(|name| word.eq_ignore_ascii_case(name))
    };
    let mut words = path
        .as_str()
        .rsplit('/')
        .take(2)
        .flat_map(|name| name.split(|c: char| !c.is_alphabetic()));
    words.any(is_deck) && path.index_rank().is_none()
}
