//! The changes that the tree goes through between its reader and the writer. `Document::new` gives their order.

pub mod directives;
pub mod footnotes;
pub mod formulas;
pub mod headings;
pub mod slides;
