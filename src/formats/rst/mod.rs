//! The reader of reStructuredText. Where docutils reports an error and drops text, it keeps the
//! text.
//!
//! It is our own because the crates reject a directive that they do not know, and courses define
//! their own.

mod blocks;
mod definitions;
mod directives;
mod explicit;
mod grid;
mod inlines;
mod lines;
mod lists;
mod references;
mod tables;
#[cfg(test)]
mod tests;

use std::{mem, ops::Range};

use blocks::Adornment;
use definitions::NoteDefinitions;
use lines::SourceLine;
pub use tables::{is_pandoc_grid, read_pandoc_grid};

use crate::formats::{
    dialect::{Input, Setup},
    document::{
        BodySyntax, MAX_NOTE_BYTES, MAX_PIECES, ReadsMarkup, TextLocation, TreeBuilder,
        too_many_bytes, too_many_pieces, tree::Element,
    },
};

/// The role of text in single backticks, unless a project or a note sets another.
const DEFAULT_ROLE: &str = "title-reference";

/// Reads the Markdown that a note includes.
pub type ReadMarkdown =
    for<'a> fn(&'a str, &dyn Fn(Range<usize>) -> Range<usize>, &'a Input<'a>, &mut TreeBuilder<'a>);

struct RstReader<'r, 'a> {
    input: &'a Input<'a>,
    tree: &'r mut TreeBuilder<'a>,
    markdown: ReadMarkdown,
    /// Where the text being read stands in the note.
    placement: TextLocation,
    definitions: NoteDefinitions,
    /// Whether this reading is only for the definitions.
    is_survey: bool,
    /// Whether nothing has been shown yet.
    is_at_start: bool,
    /// In the order of their first use, which gives the levels of headings.
    adornments: Vec<Adornment>,
    default_role: String,
    tally: references::Tally,
}

/// Adds a note's reStructuredText to `tree`, between the project's prolog and epilog.
pub fn read<'a>(
    source: &'a str,
    placement: &TextLocation,
    input: &'a Input<'a>,
    markdown: ReadMarkdown,
    tree: &mut TreeBuilder<'a>,
) {
    // Links, substitutions and footnotes may be used before they are defined, so the text is read
    // twice.
    let mut survey = TreeBuilder::default();
    let definitions =
        RstReader::new(input, &mut survey, markdown, None).document(source, placement);
    match survey.into_refusal() {
        Some((fault, range)) => tree.refuse(fault, range),
        None => drop(
            RstReader::new(input, tree, markdown, Some(definitions)).document(source, placement),
        ),
    }
}

impl<'r, 'a> RstReader<'r, 'a> {
    fn new(
        input: &'a Input<'a>,
        tree: &'r mut TreeBuilder<'a>,
        markdown: ReadMarkdown,
        definitions: Option<NoteDefinitions>,
    ) -> Self {
        Self {
            input,
            tree,
            markdown,
            placement: TextLocation::From(0),
            is_survey: definitions.is_none(),
            definitions: definitions.unwrap_or_default(),
            is_at_start: false,
            adornments: Vec::new(),
            default_role: input
                .dialect
                .setup()
                .default_role
                .as_deref()
                .unwrap_or(DEFAULT_ROLE)
                .to_owned(),
            tally: references::Tally::default(),
        }
    }

    fn document(mut self, source: &'a str, placement: &TextLocation) -> NoteDefinitions {
        let Setup { prolog, epilog, .. } = self.input.dialect.setup();
        let start = placement.locate(0..0);
        self.read(prolog, BodySyntax::Blocks, TextLocation::Within(start.clone()));
        self.is_at_start = matches!(placement, TextLocation::From(_));
        self.read(source, BodySyntax::Blocks, placement.clone());
        self.read(epilog, BodySyntax::Blocks, TextLocation::Within(start));
        self.definitions
    }

    fn with_blocks(
        &mut self,
        element: Element<'a>,
        range: Range<usize>,
        lines: &mut [SourceLine<'_>],
    ) {
        self.open(element, range);
        self.blocks(lines);
        self.close();
    }

    fn with_inlines(&mut self, element: Element<'a>, lines: &[SourceLine<'_>]) {
        self.open(element, lines::range(lines));
        self.inlines(lines);
        self.close();
    }
}

impl<'a> ReadsMarkup<'a> for RstReader<'_, 'a> {
    fn tree(&mut self) -> &mut TreeBuilder<'a> {
        self.tree
    }

    fn input(&self) -> &'a Input<'a> {
        self.input
    }

    fn locate(&self, range: Range<usize>) -> Range<usize> {
        self.placement.locate(range)
    }

    fn read(&mut self, text: &'a str, syntax: BodySyntax, placement: TextLocation) {
        if syntax == BodySyntax::Markdown {
            return (self.markdown)(text, &|range| placement.locate(range), self.input, self.tree);
        }
        if text.len() > MAX_NOTE_BYTES {
            return self.tree.refuse(too_many_bytes(), 0..0);
        }
        if text.len() > MAX_PIECES && text.lines().count() > MAX_PIECES {
            return self.tree.refuse(too_many_pieces(), 0..0);
        }
        let outer = mem::replace(&mut self.placement, placement);
        let mut lines = lines::split(text);
        if syntax == BodySyntax::Inlines {
            self.inlines(&lines);
        } else {
            self.blocks(&mut lines);
        }
        self.placement = outer;
    }
}
