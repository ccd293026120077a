//! From Markdown, in the dialects that courses are written in, to a [`Document`].
//!
//! A document depends on its own file alone, so it is parsed once and kept between preview builds.
//! What depends on the rest of the site is left as a gap, which `linking` fills.

mod attributes;
mod blocks;
mod citations;
mod components;
mod document;
mod footnotes;
mod headings;
mod node;
mod prose;
mod raw;
mod spans;
mod syntax;
mod writer;

use std::ops::Range;

pub use citations::Citation;
pub use document::{Document, Heading, Need};

use crate::base::{diagnostic::Diagnostic, file::SourceFile};
use node::{Node, Picture, Placed};

/// The parts of a note, in order: one stretch of Markdown, or the cells of a notebook.
#[derive(Default)]
pub struct Manuscript {
    nodes: Vec<Placed>,
}

impl Manuscript {
    /// Adds Markdown. `locate` turns a range of `text` into a range of the note's file.
    pub fn markdown(&mut self, text: &str, locate: impl Fn(Range<usize>) -> Range<usize>) {
        if self.is_full() {
            return;
        }
        let mut nodes = blocks::expand(syntax::parse(text));
        if text.contains(spans::START) {
            spans::merge_cells(&mut nodes);
        }
        let nodes = prose::enrich(nodes);
        self.nodes.extend(nodes.into_iter().map(|(node, range)| (node, locate(range))));
    }

    pub fn html(&mut self, html: &str, range: Range<usize>) {
        if !self.is_full() {
            self.nodes.extend(raw::Elements::of(html).nodes(html).into_iter().map(|node| (node, range.clone())));
        }
    }

    pub fn code(&mut self, label: &str, code: String, range: Range<usize>) {
        self.nodes.push((Node::Code { info: label.to_owned(), code }, range));
    }

    pub fn picture(&mut self, target: String, alt: String, range: Range<usize>) {
        self.nodes.push((Node::Picture(Box::new(Picture { target, alt, ..Picture::default() })), range));
    }

    /// `title` is the one from the front matter. An H1 that would repeat the page's title is left out.
    pub fn finish(self, file: &SourceFile, title: Option<&str>, diagnostics: &mut Vec<Diagnostic>) -> Document {
        let mut document = Document::default();
        let nodes = if self.is_full() { vec![node::too_many_nodes()] } else { self.nodes };
        let nodes = headings::arrange(footnotes::gather(nodes), title, &mut document);
        writer::write(nodes, document, file, diagnostics)
    }

    fn is_full(&self) -> bool {
        self.nodes.len() > node::MAX_NODES
    }
}
