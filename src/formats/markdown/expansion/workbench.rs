//! The Carpentries Workbench adds a lesson's `links.md`, which defines reference links, to each of
//! its pages.

use super::{context::Context, rewriter::Rewriter, traced::TracedText};
use crate::base::path::SourcePath;

pub fn append_links(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    out.copy(text);
    let Some(path) = &out.input.dialect.setup().link_definitions else { return };
    let end = text.after(text.text.len());
    if *path != out.input.file.path
        && out.context("") == Context::Prose
        && let Ok(links) = out
            .input
            .include(path.as_str(), &[SourcePath::default()], end.origin())
    {
        out.write("\n\n", end);
        out.copy(links.into());
    }
}
