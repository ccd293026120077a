//! What generators do to a note's text before they read it as Markdown: includes, variables,
//! shortcodes and comments.
//!
//! Each step copies a text to a [`Rewriter`], less the markup that it knows. The output
//! remembers where each of its pieces was written, so diagnostics name the right file and line.

mod arguments;
mod comments;
mod containers;
mod context;
mod hugo;
mod include_markdown;
mod kramdown;
mod liquid;
mod listings;
mod mdbook;
mod misreadings;
mod quarto;
mod rewriter;
mod shortcodes;
mod snippets;
mod substitutions;
#[cfg(test)]
mod tests;
mod traced;
mod variables;
mod workbench;

use std::ops::Range;

use rewriter::Rewriter;
use traced::{Expansion, TracedText};

use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        dialect::{Flavor, Input},
        document::{RawHtml, TreeBuilder, tree::Element},
    },
};

type Step = fn(TracedText<'_>, &mut Rewriter<'_>);

/// Expands Markdown, and adds it to `tree`. `locate` gives its start, and places all its ranges if
/// nothing changes.
pub fn expand_and_read<'a>(
    text: &'a str,
    locate: &dyn Fn(Range<usize>) -> Range<usize>,
    input: &'a Input<'a>,
    tree: &mut TreeBuilder<'a>,
) {
    let mut faults = Vec::new();
    let expansion = expand(TracedText::new(text, locate(0..0).start), input, &mut faults);
    add_faults(faults, tree);
    match expansion {
        Some(Expansion { text, map }) => {
            super::read(input.keep(text), &|range| map.locate(range), input, tree)
        }
        None => super::read(text, locate, input, tree),
    }
}

/// Expands a page in HTML, which starts at the offset `start`, and adds it to `tree`.
pub fn expand_and_read_html(
    text: &str,
    start: usize,
    input: &Input<'_>,
    tree: &mut TreeBuilder<'_>,
) {
    let step: Step = match input.dialect.flavor {
        Flavor::Jekyll => liquid::expand,
        Flavor::Hugo => hugo::expand,
        _ => comments::strip_liquid,
    };
    let (mut output, mut faults) = (Rewriter::new(input), Vec::new());
    step(TracedText::new(text, start), &mut output);
    let html = output.finish(&mut faults).text;
    add_faults(faults, tree);
    let body = html.split_once("</head>").map_or(&*html, |(_, body)| body);
    RawHtml::in_note(body).read(body, start..start + text.len(), tree);
}

fn add_faults(faults: Vec<(Diagnostic, Range<usize>)>, tree: &mut TreeBuilder<'_>) {
    for (fault, range) in faults {
        if fault.is_error() {
            return tree.refuse(fault, range);
        }
        tree.leaf(Element::Fault(Box::new(fault)), range);
    }
}

/// The text alone, for a copy of it. `None` if nothing changes.
pub fn expanded(text: &str, input: &Input<'_>) -> Option<String> {
    expand(TracedText::new(text, 0), input, &mut Vec::new()).map(|expansion| expansion.text)
}

/// `None` if the dialect leaves the text as it is.
fn expand(
    own: TracedText<'_>,
    input: &Input<'_>,
    faults: &mut Vec<(Diagnostic, Range<usize>)>,
) -> Option<Expansion> {
    let mut expansion: Option<Expansion> = None;
    // Most plain notes need no step at all.
    let mend = (input.dialect.flavor != Flavor::Plain || misreadings::may_mend(own.text))
        .then_some(misreadings::mend as Step);
    for step in steps(input.dialect.flavor).iter().copied().chain(mend) {
        let passage = expansion.as_ref().map_or(own, Expansion::passage);
        let mut output = Rewriter::new(input);
        step(passage, &mut output);
        let next = output.finish(faults);
        if next.text != passage.text {
            expansion = Some(next);
        }
    }
    expansion
}

/// In the order in which the generator takes them.
fn steps(flavor: Flavor) -> &'static [Step] {
    match flavor {
        Flavor::Plain => &[],
        Flavor::Myst => &[substitutions::expand],
        Flavor::MkDocs => &[include_markdown::expand, liquid::expand_macros, snippets::expand],
        Flavor::MdBook => &[mdbook::expand, mdbook::hide_lines],
        Flavor::Quarto => &[quarto::expand],
        Flavor::Pandoc => &[workbench::append_links],
        Flavor::Jekyll => &[liquid::expand, comments::strip_kramdown, kramdown::rewrite],
        Flavor::Hugo => &[hugo::expand],
        Flavor::Mdx => &[comments::strip_mdx],
    }
}
