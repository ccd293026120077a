//! Builds the tree from starts and ends, and enforces the limits on its size and depth.
//!
//! Authors close raw tags and `:::` blocks early, late or never. Whatever they do, the result nests
//! properly, so a note cannot close an element of the page around it.

use std::ops::Range;

use super::{
    Visibility,
    tree::{Element, Node},
};
use crate::base::diagnostic::{Diagnostic, Problem};

/// Bounds the memory that one note takes. A leaf is one piece, and a node with a start and an end
/// is two.
pub const MAX_PIECES: usize = 1_000_000;
/// Bounds a reader's memory, and leaves room for pictures that are pasted in as data.
pub const MAX_NOTE_BYTES: usize = 16 << 20;
const WORK_PER_PIECE: usize = 128;
const MAX_COPIED_BYTES: usize = 64 << 20;
/// Bounds the recursion of the passes and the writer.
const MAX_NESTING: usize = 200;

#[derive(Default)]
pub struct TreeBuilder<'a> {
    /// What holds for the next code cell, unless it says otherwise.
    pub cell_defaults: Visibility,
    /// Each open node is followed by the children that it has so far.
    nodes: Vec<Node<'a>>,
    open: Vec<OpenNode>,
    pieces: usize,
    copied_bytes: usize,
    /// The limit that was passed. Nothing is added after that.
    refusal: Option<(Diagnostic, Range<usize>)>,
}

/// What ends a node.
#[derive(Debug, PartialEq, Eq)]
pub enum Closer {
    /// An author's end tag of this name.
    Tag(String),
    /// A closing line, wherever the author put it, if at all.
    Fence,
    /// The parser, so the end is sure to come and to nest.
    Parser,
}

struct OpenNode {
    index: usize,
    closer: Closer,
    nesting: usize,
    /// Its end came inside a node that such an end cannot close, so it waits for that node's.
    has_ended: bool,
}

impl<'a> TreeBuilder<'a> {
    /// Adds a finished node to the innermost open one.
    pub fn push(&mut self, node: Node<'a>) {
        self.pieces += 1;
        if self.pieces > MAX_PIECES {
            self.refuse(too_many_pieces(), 0..0);
        }
        if !self.has_refused() {
            self.nodes.push(node);
        }
    }

    pub fn leaf(&mut self, element: Element<'a>, range: Range<usize>) {
        self.push(Node::new(element, range));
    }

    /// Starts a node. What is added until it is closed becomes its children.
    pub fn open(&mut self, node: Node<'a>, closer: Closer) {
        let nesting = self.open.last().map_or(0, |open| open.nesting)
            + usize::from(adds_a_level(&node.element));
        if nesting > MAX_NESTING {
            let fault = Diagnostic::error(
                Problem::PastLimit,
                format!("blocks nest deeper than the limit of {MAX_NESTING}"),
            );
            self.refuse(fault, node.range.clone());
        }
        self.pieces += 1;
        self.push(node);
        if !self.has_refused() {
            self.open.push(OpenNode {
                index: self.nodes.len() - 1,
                closer,
                nesting,
                has_ended: false,
            });
        }
    }

    /// Ends the innermost node that waits for `closer`, with all that is open in it. A tag's end
    /// cannot close a fence, nor a fence's end what the parser opened. With such a node open in it,
    /// it ends when that one does.
    pub fn close(&mut self, closer: &Closer) {
        let Some(depth) = self.depth_of(closer) else { return };
        self.open[depth].has_ended = true;
        if self.open[depth..]
            .iter()
            .all(|inner| inner.closer.strength() <= closer.strength())
        {
            let outer = self.open[..depth].iter().rposition(|open| !open.has_ended);
            self.close_from(outer.map_or(0, |depth| depth + 1));
        }
    }

    /// The innermost open node that waits for `closer`.
    pub fn open_node(&mut self, closer: &Closer) -> Option<&mut Node<'a>> {
        let index = self.open[self.depth_of(closer)?].index;
        Some(&mut self.nodes[index])
    }

    /// The node that the next one will follow as a sibling.
    pub fn previous(&mut self) -> Option<&mut Node<'a>> {
        self.siblings().last_mut()
    }

    /// The children that the innermost open node has so far.
    pub fn siblings(&mut self) -> &mut [Node<'a>] {
        let first_child = self.open.last().map_or(0, |open| open.index + 1);
        &mut self.nodes[first_child..]
    }

    /// Takes back the last `count` children of the innermost open node.
    pub fn take_last(&mut self, count: usize) -> Vec<Node<'a>> {
        let count = count.min(self.siblings().len());
        self.nodes.split_off(self.nodes.len() - count)
    }

    /// The elements that the next node will stand in.
    pub fn ancestors(&self) -> impl Iterator<Item = &Element<'a>> {
        self.open
            .iter()
            .filter(|open| !open.has_ended)
            .map(|open| &self.nodes[open.index].element)
    }

    /// Gives up on the rest of the note. Only the first reason is reported.
    pub fn refuse(&mut self, fault: Diagnostic, range: Range<usize>) {
        self.refusal.get_or_insert((fault, range));
    }

    pub fn has_refused(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn into_refusal(self) -> Option<(Diagnostic, Range<usize>)> {
        self.refusal
    }

    /// Counts text that a reader repeats, or copies to read it again.
    pub fn count_copied(&mut self, bytes: usize) {
        self.copied_bytes += bytes;
        if self.copied_bytes > MAX_COPIED_BYTES {
            self.refuse(
                past_limit(&format!("{} MiB of nested or repeated text", MAX_COPIED_BYTES >> 20)),
                0..0,
            );
        }
    }

    /// The work of building more than a text of this length can spell out, in bytes read or made.
    pub fn work_beyond(&self, length: usize) -> usize {
        self.pieces.saturating_sub(length) * WORK_PER_PIECE + self.copied_bytes
    }

    /// Finishes a tree that was built aside, as a title is. It counts towards this one's limits.
    pub fn adopt(&mut self, aside: Self) -> Vec<Node<'a>> {
        self.pieces += aside.pieces;
        self.count_copied(aside.copied_bytes);
        aside.finish()
    }

    pub fn finish(mut self) -> Vec<Node<'a>> {
        if let Some((fault, range)) = self.refusal {
            return vec![Node::new(Element::Fault(Box::new(fault)), range)];
        }
        self.close_from(0);
        self.nodes
    }

    fn depth_of(&self, closer: &Closer) -> Option<usize> {
        self.open
            .iter()
            .rposition(|open| !open.has_ended && open.closer == *closer)
    }

    fn close_from(&mut self, depth: usize) {
        for open in self.open.drain(depth..).rev() {
            self.nodes[open.index].children = self.nodes.split_off(open.index + 1);
        }
    }
}

impl Closer {
    fn strength(&self) -> u8 {
        match self {
            Self::Tag(_) => 0,
            Self::Fence => 1,
            Self::Parser => 2,
        }
    }
}

/// Levels count as an author counts them: a list is one, with its items and their paragraphs.
fn adds_a_level(element: &Element<'_>) -> bool {
    use Element::{Cell, Definition, Heading, Item, Paragraph, Row, TableHead, Term};
    !matches!(
        element,
        Paragraph | Heading(_) | Item | Term | Definition | TableHead | Row | Cell(_)
    )
}

pub fn too_many_pieces() -> Diagnostic {
    past_limit(&format!("{MAX_PIECES} pieces of markup"))
}

pub fn too_many_bytes() -> Diagnostic {
    past_limit(&format!("{} MiB", MAX_NOTE_BYTES >> 20))
}

fn past_limit(limit: &str) -> Diagnostic {
    Diagnostic::error(Problem::PastLimit, format!("this note holds more than the limit of {limit}"))
        .hint("split it, or list it under `exclude`")
}
