//! The parts of a file that its comments mark with `ANCHOR: name` and `ANCHOR_END: name`.

use std::{collections::BTreeSet, ops::Range};

use foldhash::HashMap;

use super::hints::{MAX_PLACES_SHOWN, with_names};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{self, SourceFile},
};

#[derive(Default)]
pub(super) struct Regions {
    names: BTreeSet<String>,
    marks: HashMap<String, Vec<RegionBoundary>>,
}

/// A line that holds only such a comment.
pub(super) struct Anchor<'a> {
    name: &'a str,
    opens: bool,
}

/// The line of an `ANCHOR` or `ANCHOR_END` comment.
struct RegionBoundary {
    opens: bool,
    line: usize,
    bytes: Range<usize>,
}

impl Regions {
    pub fn of(code: &str) -> Self {
        let mut regions = Self::default();
        for (line, (start, text)) in (1..).zip(file::lines(code)) {
            if let Some(Anchor { name, opens }) = Anchor::parse(text) {
                let mark =
                    RegionBoundary { opens, line, bytes: start..start + text.trim_end().len() };
                regions.names.insert(name.to_owned());
                regions.marks.entry(name.to_owned()).or_default().push(mark);
            }
        }
        regions
    }

    /// The numbers of the lines between a region's anchors.
    pub fn find(&self, file: &SourceFile, name: &str) -> Result<Range<usize>, Diagnostic> {
        let path = &file.path;
        let own = self.marks.get(name).map_or(&[][..], Vec::as_slice);
        let fault = |problem: &str| {
            let mut fault = Diagnostic::error(
                Problem::BadListing,
                format!("the region `{name}` of `{path}` {problem}"),
            );
            for mark in own.iter().take(MAX_PLACES_SHOWN) {
                fault = fault.also(
                    file.span(mark.bytes.clone()),
                    if mark.opens { "opened here" } else { "closed here" },
                );
            }
            fault
        };
        let listed = |fault| with_names(fault, name, "regions", &self.names);
        match own {
            [first, second] if first.opens && !second.opens => Ok(first.line + 1..second.line),
            [] => Err(listed(Diagnostic::error(
                Problem::BadListing,
                format!("`{path}` has no region `{name}`"),
            ))
            .hint(format!(
                "a region lies between the comment lines `ANCHOR: {name}` and `ANCHOR_END: {name}`"
            ))),
            [only] if only.opens => Err(listed(
                fault("is never closed")
                    .hint(format!("end it with the comment `ANCHOR_END: {name}`")),
            )),
            [first, ..] if !first.opens => Err(listed(
                fault("is not opened").hint(format!("begin it with the comment `ANCHOR: {name}`")),
            )),
            _ => Err(fault("is marked more than once").hint("give each region a name of its own")),
        }
    }
}

impl<'a> Anchor<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (opener, rest) = line.split_once("ANCHOR")?;
        let opener = opener.trim();
        let is_punctuation =
            !opener.is_empty() && opener.chars().all(|c| "/*#!%;-<.({ ".contains(c));
        if !is_punctuation && !matches!(opener, "C" | "c" | "REM") {
            return None;
        }
        let closing = rest.strip_prefix("_END");
        let rest = closing.unwrap_or(rest).trim_start().strip_prefix(':')?;
        let name = rest
            .split_whitespace()
            .next()?
            .trim_end_matches("*/")
            .trim_end_matches("-->");
        Some(Self { name, opens: closing.is_none() })
    }
}
