//! From the tree that a reader builds to a [`Document`]. Nothing here knows the syntax that a note was written in.
//!
//! A document depends on its own file alone, so it is made once and kept between preview builds. What depends on the
//! rest of the site is left as a gap, which `linking` fills. The tree lives only while its note is read.

mod attributes;
mod builder;
mod callout;
mod finished;
mod passes;
mod raw;
pub mod tree;
mod visibility;
mod writer;

pub use attributes::{Attributes, Label};
pub use builder::{Closer, MAX_PIECES, TreeBuilder, past_limit, too_many_pieces};
pub use finished::{Document, Heading, Need, Word};
pub use passes::directives::is_known_directive;
pub use passes::headings::plain_text;
pub use passes::slides::DeckStyle;
pub use raw::{RawHtml, RawTag, comments_in, is_code};
pub use tree::Citation;
pub use visibility::{Shown, Visibility};

use crate::{base::diagnostic::Diagnostic, dialect::Input};

impl Document {
    /// `title` and `deck_style` come from the front matter. An H1 that would repeat the page's title is left out.
    pub fn new(
        tree: TreeBuilder<'_>,
        input: &Input<'_>,
        title: Option<&str>,
        deck_style: Option<DeckStyle>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut nodes = tree.finish();
        let is_deck = passes::slides::divide(&mut nodes, deck_style, input);
        passes::directives::interpret(&mut nodes);
        passes::footnotes::gather(&mut nodes);
        passes::formulas::convert(&mut nodes);
        passes::headings::label(&mut nodes);
        let own_title = passes::headings::arrange(&mut nodes, title);
        Self { title: own_title, is_deck, ..writer::write(nodes, input, diagnostics) }
    }
}
