//! The reader of Markdown, in the dialects that courses are written in.

mod braces;
mod citations;
mod expansion;
mod reader;
mod shown;
mod syntax;
#[cfg(test)]
mod tests;
mod title;

pub use expansion::{expand_and_read, expand_and_read_html};
pub use reader::{end_cells, read};
pub use shown::{PagePart, open_comment, shown_markdown, shown_parts};
pub use title::plain_title;
