//! The tree that every reader builds, whatever its syntax.
//!
//! Blocks and inlines are one type, since they mix: a tight list's item holds both, and so may an
//! author's own tag. [`TreeBuilder`](super::TreeBuilder) bounds the depth, so passes may recurse.

use std::{borrow::Cow, ops::Range};

use super::{
    attributes::{Attributes, Label, Length},
    callout::{CalloutKind, Fold},
    cross_reference::{Counter, CrossReference},
    finished::{Need, Word},
    raw::RawTag,
};
use crate::{
    base::{diagnostic::Diagnostic, html::Html},
    formats::{code::Fence, math::Display, references::Form},
};

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub element: Element<'a>,
    /// Where it was written, in the note or in what that includes. For a block between fences, that
    /// is its opening line.
    pub range: Range<usize>,
    pub label: Option<Label>,
    pub children: Vec<Node<'a>>,
}

#[derive(Clone, Debug)]
pub enum Element<'a> {
    // Blocks.
    Paragraph,
    /// With its level, from 1.
    Heading(usize),
    Quote,
    /// Holds items. A numbered list has the number of its first.
    List(Option<u64>),
    Item,
    /// Holds terms and definitions.
    DefinitionList,
    Term,
    Definition,
    /// Holds a head, and then rows.
    Table,
    /// Holds rows.
    TableHead,
    Row,
    Cell(Cell),
    CodeBlock(Box<CodeBlock<'a>>),
    Rule,
    /// Where the next slide of a deck starts.
    SlideBreak,
    /// Lets what is wider than the page scroll sideways.
    Scroll,

    // Inlines.
    Text(Cow<'a, str>),
    Code(Cow<'a, str>),
    /// Its TeX. A pass adds its markup as children.
    Formula(Cow<'a, str>, Display),
    /// With the `:name:` that it was typed as.
    Emoji(&'static str, Box<str>),
    Emphasis,
    Strong,
    Strikethrough,
    Link(Box<Link<'a>>),
    /// Its children are its caption, should a pass make a figure of it.
    Picture(Box<Picture<'a>>),
    Citation(Box<Citation>),
    CrossReference(Box<CrossReference>),
    LineBreak,
    Checkbox {
        is_checked: bool,
    },

    // Blocks or inlines.
    /// No more than a place for its label. Its children follow as they are.
    Anchor,
    /// A further id of the heading or slide that it starts.
    FormerId(String),
    /// An author's own HTML element.
    Raw(Box<RawTag>),
    /// An author's tag that is not paired with another, as `<br>` and `<li>` need not be.
    RawStart(Box<RawTag>),
    RawEnd(String),
    /// Marks the place of a file that cannot be included, with its path.
    Missing(String),
    /// Reported at the node's place, unless a pass drops it.
    Fault(Box<Diagnostic>),

    // Markup that the readers leave for the passes to interpret.
    /// Its children are its body.
    Directive(Box<Directive<'a>>),
    Role(Box<InlineRole>),
    /// The definition of one, which shows nothing itself.
    Abbreviation(Box<Abbreviation>),
    /// With the name that its references use.
    FootnoteDefinition(String),
    FootnoteReference(String),

    // What the passes turn that markup into.
    /// Starts with a title.
    Callout(CalloutKind, Option<Fold>),
    Tabs,
    /// Starts with a title.
    Tab,
    Columns,
    /// With its width.
    Column(Option<Length>),
    /// May start with a title.
    Card,
    /// Holds a picture, table or listing, and a caption if it has one.
    Figure(Counter),
    Caption,
    /// Blocks that belong together, and look no different for it.
    Group,
    Title(Titled),
    Word(Word),
    /// What is gathered from the other notes of the course.
    Gap(Need),
    Markup(Html),
    /// Holds an item for each footnote.
    Footnotes,
    /// With the footnote's number.
    FootnoteMark(usize),
    FootnoteBacklink(usize),
}

/// A named block as it was written: `::: name`, `!!! name`, ```` ```{name} ```` or `.. name::`.
#[derive(Clone, Debug, Default)]
pub struct Directive<'a> {
    /// May be empty, if a class among the options says what it is.
    pub name: Cow<'a, str>,
    pub notation: Notation,
    /// Inlines: what follows the name.
    pub argument: Vec<Node<'a>>,
    pub typed_argument: String,
    pub options: Attributes,
    /// A body that is no markup.
    pub text: String,
    /// Whether a heading that starts the body stands in for a missing argument.
    pub takes_heading: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// The name is a class of the author's choice, so only those of callouts, tabs and columns mean
    /// anything.
    #[default]
    Div,
    /// MyST's or reStructuredText's, where the name is a command.
    Directive,
}

/// A named piece of text: `` {name}`text` `` or `` :name:`text` ``.
#[derive(Clone, Debug, Default)]
pub struct InlineRole {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Abbreviation {
    pub short: String,
    pub long: String,
}

/// What a title belongs to.
#[derive(Clone, Copy, Debug)]
pub enum Titled {
    Callout,
    FoldedCallout,
    Tab,
    /// The text below it, though it starts no section.
    Rubric,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub is_header: bool,
    pub alignment: Alignment,
    /// How many columns it spans, if the author said so.
    pub columns: Option<usize>,
    pub rows: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Alignment {
    #[default]
    Start,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct CodeBlock<'a> {
    pub fence: Fence,
    pub code: Cow<'a, str>,
}

#[derive(Clone, Debug)]
pub struct Link<'a> {
    pub target: Cow<'a, str>,
    pub title: Cow<'a, str>,
}

#[derive(Clone, Debug, Default)]
pub struct Picture<'a> {
    pub target: Cow<'a, str>,
    pub alt: Cow<'a, str>,
    pub title: Cow<'a, str>,
    pub width: Option<Length>,
    pub height: Option<Length>,
    /// In percent.
    pub scale: Option<u16>,
}

#[derive(Clone, Debug)]
pub struct Citation {
    pub mentions: Vec<Mention>,
    /// Shown instead if a key is unknown.
    pub typed: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub key: String,
    pub prefix: String,
    pub suffix: String,
    pub form: Form,
}

impl<'a> Node<'a> {
    pub fn new(element: Element<'a>, range: Range<usize>) -> Self {
        Self { element, range, label: None, children: Vec::new() }
    }

    pub fn text(text: impl Into<Cow<'a, str>>, range: Range<usize>) -> Self {
        Self::new(Element::Text(text.into()), range)
    }

    pub fn link(target: &str, text: &str, range: Range<usize>) -> Self {
        let text = Self::text(text.to_owned(), range.clone());
        Self::new(Element::link(target.to_owned()), range).with_children(vec![text])
    }

    /// Such as what a comment leaves behind.
    pub fn is_blank(&self) -> bool {
        matches!(&self.element, Element::Text(text) if text.trim().is_empty())
    }

    pub fn is_directive(&self, name: &str) -> bool {
        matches!(&self.element, Element::Directive(directive) if directive.name == name)
    }

    pub fn labelled(self, label: Option<Label>) -> Self {
        Self { label, ..self }
    }

    pub fn with_children(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }
}

impl Directive<'_> {
    pub fn new(name: String, typed_argument: String, options: Attributes) -> Self {
        Self {
            name: name.into(),
            notation: Notation::Directive,
            typed_argument,
            options,
            ..Self::default()
        }
    }

    /// Its name, and then its classes. Any of them may say what a div is.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&*self.name]
            .into_iter()
            .chain(self.options.classes.iter().map(String::as_str))
    }
}

impl<'a> Element<'a> {
    pub fn link(target: impl Into<Cow<'a, str>>) -> Self {
        Self::Link(Box::new(Link { target: target.into(), title: Cow::default() }))
    }

    /// A list that counts from `first`, in what HTML's `type` calls its `sequence`.
    pub fn counted_list(sequence: char, first: u64) -> Self {
        if sequence == '1' {
            return Self::List(Some(first));
        }
        let attributes =
            vec![("type".into(), sequence.into()), ("start".into(), first.to_string())];
        Self::Raw(Box::new(RawTag { name: "ol".into(), attributes }))
    }

    /// A listing under a fence's info string, or the fault in that string.
    pub fn code_block(info: &str, code: Cow<'a, str>) -> Self {
        match Fence::parse(info) {
            Ok(fence) => Self::CodeBlock(Box::new(CodeBlock { fence, code })),
            Err(fault) => Self::Fault(Box::new(fault)),
        }
    }

    /// What it adds to a line of plain text, apart from its children.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Formula(text, Display::Inline) => text,
            Self::Emoji(emoji, _) => emoji,
            Self::LineBreak => " ",
            Self::Citation(citation) => &citation.typed,
            Self::CrossReference(reference) => reference.text.as_ref().unwrap_or(&reference.name),
            _ => "",
        }
    }
}

/// Visits all nodes in reading order, each before its children.
pub fn walk<'a>(nodes: &[Node<'a>], visit: &mut impl FnMut(&Node<'a>)) {
    for node in nodes {
        visit(node);
        if !node.children.is_empty() {
            walk(&node.children, visit);
        }
    }
}

/// Like [`walk`]. The children that `visit` leaves a node with are visited next.
pub fn walk_mut<'a>(nodes: &mut [Node<'a>], visit: &mut impl FnMut(&mut Node<'a>)) {
    for node in nodes {
        visit(node);
        if !node.children.is_empty() {
            walk_mut(&mut node.children, visit);
        }
    }
}
