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

pub use expansion::expand_and_read;
pub use reader::read;
pub use shown::shown_markdown;
pub use title::plain_title;
