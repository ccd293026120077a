//! Reads a notebook into the document tree.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Notebook, NotebookCell,
    outputs::{Abridged, CellOutput, CellOutputs},
    saved::CellType,
    source::mentions,
};
use crate::formats::{
    dialect::Input,
    document::{
        Closer, Exposure, RawHtml, RawTag, TreeBuilder, Word,
        tree::{Element, Node, Picture},
    },
    markdown,
};

/// A notebook with its outputs decoded. The document tree borrows its text from here.
pub struct NotebookPage<'f> {
    /// Its pictures, under the names that they are published by.
    pub attachments: BTreeMap<String, Vec<u8>>,
    language: String,
    cells: Vec<(NotebookCell<'f>, Vec<CellOutput>)>,
}

impl<'f> NotebookPage<'f> {
    pub fn new(notebook: Notebook<'f>) -> Self {
        let mut outputs = CellOutputs::default();
        let mut cells = Vec::new();
        for mut cell in notebook.cells {
            let targets: BTreeMap<_, _> = cell
                .attachments
                .iter()
                .map(|(name, forms)| (name, outputs.attach(forms)))
                .collect();
            let mentions = mentions(&cell.source.text, &cell.attachments).into_iter();
            cell.source.edit(
                mentions
                    .filter_map(|(range, name)| Some((range, targets[name].clone()?)))
                    .collect(),
            );
            let shown = cell.outputs.iter().flat_map(|output| outputs.show(output)).collect();
            cells.push((cell, shown));
        }
        Self { attachments: outputs.attachments, language: notebook.language, cells }
    }

    pub fn read<'a>(&'a self, input: &'a Input<'a>, tree: &mut TreeBuilder<'a>) {
        for (cell, outputs) in &self.cells {
            let (range, visibility) = (cell.source.range(), cell.visibility);
            let has_text = !cell.source.text.trim().is_empty();
            if !has_text && outputs.is_empty() {
                continue;
            }
            // A Markdown cell is all input.
            let input_title =
                if cell.kind == CellType::Code { Word::HiddenInput } else { Word::HiddenCell };
            // A part of a folded cell is not folded again.
            let within_cell = |part: Exposure| {
                if visibility.cell == Exposure::Fully { part } else { Exposure::Fully }
            };
            visibility.cell.add(Word::HiddenCell, &range, tree, |tree| {
                if has_text {
                    within_cell(visibility.input)
                        .add(input_title, &range, tree, |tree| self.source(cell, input, tree));
                }
                if !outputs.is_empty() {
                    within_cell(visibility.output).add(Word::HiddenOutput, &range, tree, |tree| {
                        for output in outputs {
                            read_output(output, range.clone(), input, tree);
                        }
                    });
                }
            });
        }
        markdown::end_cells(tree);
    }

    fn source<'a>(
        &self,
        cell: &'a NotebookCell<'_>,
        input: &'a Input<'a>,
        tree: &mut TreeBuilder<'a>,
    ) {
        let text = cell.source.text.as_str();
        let label = match cell.kind {
            CellType::Markdown | CellType::Heading => {
                return markdown::expand_and_read(
                    text,
                    &|range| cell.source.locate(range),
                    input,
                    tree,
                );
            }
            CellType::Code if is_shell_escapes(text) => "bash",
            CellType::Code => &self.language,
            CellType::Raw => "text",
        };
        tree.leaf(Element::code_block(label, text.into()), cell.source.range());
    }
}

/// `range` is that of the cell.
fn read_output<'a>(
    output: &'a CellOutput,
    range: Range<usize>,
    input: &'a Input<'a>,
    tree: &mut TreeBuilder<'a>,
) {
    match output {
        CellOutput::Picture { target, alt } => {
            let picture = Picture { target: target.into(), alt: alt.into(), ..Picture::default() };
            tree.leaf(Element::Picture(Box::new(picture)), range);
        }
        CellOutput::Html(html) => {
            tree.open(Node::new(Element::Scroll, range.clone()), Closer::Parser);
            RawHtml::in_note(html).read(html, range, tree);
            tree.close(&Closer::Parser);
        }
        CellOutput::Markdown(text) => markdown::read(text, &|_| range.clone(), input, tree),
        CellOutput::Text(excerpt) => read_excerpt(excerpt, range, tree),
        CellOutput::Stderr(excerpt) => {
            tree.open(
                Node::new(Element::Raw(RawTag::of_class("div", "stderr")), range.clone()),
                Closer::Parser,
            );
            tree.push(remark(Word::Stderr, range.clone()));
            read_excerpt(excerpt, range, tree);
            tree.close(&Closer::Parser);
        }
        CellOutput::NeedsScript => tree.push(remark(Word::NeedsScript, range)),
    }
}

fn read_excerpt<'a>(
    Abridged { start, end }: &'a Abridged,
    range: Range<usize>,
    tree: &mut TreeBuilder<'a>,
) {
    let listing = |text: &'a str| {
        (!text.is_empty())
            .then(|| Node::new(Element::code_block("output", text.into()), range.clone()))
    };
    let cut = end.as_ref().map(|_| remark(Word::OutputCut, range.clone()));
    for node in [listing(start), cut, end.as_deref().and_then(listing)]
        .into_iter()
        .flatten()
    {
        tree.push(node);
    }
}

fn remark<'a>(word: Word, range: Range<usize>) -> Node<'a> {
    let text = Node::new(Element::Word(word), range.clone());
    Node::new(Element::Raw(RawTag::of_class("p", "output-remark")), range).with_children(vec![text])
}

/// Whether every line hands a command to the shell, as `!nvidia-smi` does.
fn is_shell_escapes(code: &str) -> bool {
    code.lines()
        .all(|line| line.starts_with('!') || line.trim().is_empty())
}
