//! From the tree that a reader builds to a [`Document`]. Nothing here knows the syntax that a note
//! was written in.
//!
//! A document depends on its own file, its dialect and the files that it includes, so it is kept
//! between preview builds while those stay the same. What depends on the rest of the site is left
//! as a gap, which `linking` fills. The tree lives only while its note is read.

mod attributes;
mod builder;
mod callout;
mod cross_reference;
pub mod csv;
mod embedded;
mod finished;
mod passes;
mod raw;
pub mod tree;
mod visibility;
mod writer;

pub use attributes::{Attributes, Label};
pub use builder::{
    Closer, MAX_NOTE_BYTES, MAX_PIECES, TreeBuilder, too_many_bytes, too_many_pieces,
};
pub use cross_reference::{Counter, CrossReference, CrossReferenceKind, Referent, split_target};
pub use embedded::{BodySyntax, ReadsMarkup, TextLocation, add_directive};
pub use finished::{Document, Heading, Need, PictureEnd, Position, Word, Works};
pub use passes::{
    conditions::attributes_hide,
    directives::{Argument, DirectiveShape, VIMEO, YOUTUBE, is_known_div},
    headings::plain_text,
    hiding::remove_hidden,
    roles::is_known_role,
    slides::DeckStyle,
    solutions::is_solution_tag,
};
pub use raw::{RawHtml, RawTag, comments_in, is_code, without_comments};
pub use tree::Citation;
pub use visibility::{Exposure, Visibility, is_solution_comment};

use crate::{base::diagnostic::Diagnostic, formats::dialect::Input};

impl Document {
    /// `title` and `deck_style` come from the front matter. An H1 that would repeat the page's
    /// title is left out.
    pub fn new(
        tree: TreeBuilder<'_>,
        input: &Input<'_>,
        title: Option<&str>,
        deck_style: Option<DeckStyle>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (dialect, abilities) = (input.dialect, input.dialect.abilities());
        input.spend(tree.work_beyond(input.file.text.len()));
        let mut nodes = tree.finish();
        passes::paths::rebase(&mut nodes, input);
        passes::former_ids::add(&mut nodes, input);
        let hidden = remove_hidden(&mut nodes, input);
        let is_deck = passes::slides::divide(&mut nodes, deck_style, input);
        let toc = passes::toctrees::gather(&mut nodes, input);
        passes::directives::interpret(&mut nodes, dialect);
        passes::roles::interpret(&mut nodes, dialect);
        if abilities.captions {
            passes::captions::interpret(&mut nodes);
            passes::bibliography::add_for_pandoc(&mut nodes, input);
        }
        passes::labels::attach_targets(&mut nodes);
        let mut referents = passes::labels::referents(&mut nodes);
        passes::footnotes::gather(&mut nodes);
        let equations = passes::formulas::convert(&mut nodes);
        referents.extend(
            equations
                .into_iter()
                .map(|(label, number)| Referent::equation(label, number)),
        );
        passes::headings::label(&mut nodes, abilities);
        if abilities.named_targets {
            referents.extend(passes::labels::sections(&nodes, dialect));
            passes::labels::link_sections(&mut nodes);
        }
        passes::former_ids::drop_taken(&mut nodes);
        let own_title = passes::headings::arrange(&mut nodes, title, abilities, is_deck);
        passes::abbreviations::explain(&mut nodes);
        let is_index = input.file.path.index_rank().is_some();
        let listed_links = if is_index { passes::listed_links::gather(&nodes) } else { Vec::new() };
        Self {
            title: own_title,
            lead: passes::summary::choose(&nodes),
            has_loose_anchors: dialect.is_notebook,
            listed_links,
            is_deck,
            hidden,
            toc,
            referents,
            ..writer::write(nodes, input, diagnostics)
        }
    }
}
