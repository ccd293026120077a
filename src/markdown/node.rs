//! What the passes hand to one another: Markdown's events, and the things that it has no event for.

use std::ops::Range;

use pulldown_cmark::Event;

use super::{Citation, attributes::Attributes, components::Component, raw::RawTag};
use crate::base::{diagnostic::Diagnostic, html::Html};

/// Bounds the memory that one note takes.
pub const MAX_NODES: usize = 1_000_000;

pub type Placed = (Node, Range<usize>);

#[derive(Debug)]
pub enum Node {
    Event(Event<'static>),
    /// Prose, in which addresses and citations are looked for.
    Text(String),
    /// Text that is shown as it is.
    Literal(String),
    /// One of the theme's own words, by its key.
    Word(&'static str),
    Markup(Html),
    Code {
        info: String,
        code: String,
    },
    Picture(Box<Picture>),
    Citation(Box<Citation>),
    /// The start of a dialect's block, until `blocks` turns it into elements.
    Component(Box<Component>, Extent),
    Open(Element, Extent),
    Close(Extent),
    /// The start of a heading that serves as a component's title. Links to the heading still find it.
    HeadingAs(Element),
    /// The start of a heading, by its index in the document.
    Heading(usize),
    RawStart(Box<RawTag>),
    RawEnd(String),
    /// Reported at the node's place.
    Fault(Box<Diagnostic>),
}

/// How an element ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// With a block of Markdown's own, so its end is sure to come and to nest.
    Block,
    /// At a `:::` line, wherever the author put it, if at all.
    Fence,
}

#[derive(Debug)]
pub struct Element {
    pub name: &'static str,
    /// Escaped, each with a space before it.
    pub attributes: String,
}

#[derive(Debug, Default)]
pub struct Picture {
    pub target: String,
    pub alt: String,
    pub title: String,
    pub attributes: Attributes,
}

impl Element {
    pub fn new(name: &'static str, attributes: impl Into<String>) -> Self {
        Self { name, attributes: attributes.into() }
    }
}

impl Node {
    /// Takes the place of a node that is dropped, so that the others keep theirs.
    pub const NOTHING: Self = Self::Literal(String::new());

    /// What a reader sees of this node, as plain text.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Literal(text) => text,
            Self::Event(Event::Code(text) | Event::InlineMath(text)) => text,
            Self::Event(Event::HardBreak) => " ",
            Self::Citation(citation) => &citation.typed,
            _ => "",
        }
    }
}

pub fn too_many_nodes() -> Placed {
    past_limit(&format!("{MAX_NODES} pieces of markup"))
}

pub fn past_limit(limit: &str) -> Placed {
    let fault = Diagnostic::error(format!("this note holds more than the limit of {limit}"));
    (Node::Fault(fault.hint("split it, or list it under `exclude`").into()), 0..0)
}
