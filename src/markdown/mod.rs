//! The reader of Markdown, in the dialects that courses are written in.

mod braces;
mod citations;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;

pub use reader::read;
