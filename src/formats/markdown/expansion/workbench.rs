//! The Carpentries Workbench adds a lesson's `links.md`, which defines reference links, to each of its pages.

use super::{context::Context, output::Output, passage::Passage};
use crate::base::path::SourcePath;

pub fn append_links(text: Passage<'_>, out: &mut Output<'_>) {
    out.copy(text);
    let Some(path) = out.input.dialect.setting("links").as_str() else { return };
    let end = text.after(text.text.len());
    if path != out.input.file.path.as_str()
        && out.context("") == Context::Prose
        && let Ok(links) = out.input.include(path, &[SourcePath::default()], end.origin())
    {
        out.write("\n\n", end);
        out.copy(links.into());
    }
}
