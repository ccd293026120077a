//! The changes that the tree goes through between its reader and the writer. `Document::new` gives
//! their order.

pub mod abbreviations;
pub mod bibliography;
pub mod captions;
pub mod conditions;
pub mod directives;
pub mod footnotes;
pub mod former_ids;
pub mod formulas;
pub mod headings;
pub mod hiding;
pub mod labels;
pub mod listed_links;
pub mod paths;
pub mod roles;
pub mod slides;
pub mod solutions;
pub mod summary;
pub mod toctrees;
