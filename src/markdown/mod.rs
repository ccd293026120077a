//! The reader of Markdown, in the dialects that courses are written in.

mod braces;
mod citations;
mod expansion;
mod private;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod title;

pub use expansion::expand_and_read;
pub use private::private_parts;
pub use reader::read;
pub use title::plain_title;
