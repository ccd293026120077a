//! Lines of code: sets of their numbers, as in `highlight=1,3-4`, and where each lies.

use std::ops::{Range, RangeInclusive};

use crate::base::file::lines;

/// Ranges in order, none overlapping another. Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct LineSet(Vec<RangeInclusive<usize>>);

/// The end of a range such as `10-`.
const OPEN: usize = usize::MAX;

impl LineSet {
    /// Reads `7`, `10-20`, `10-` and lists of them, with the brackets and quotes that other tools
    /// put around them.
    pub fn parse(text: &str) -> Option<Self> {
        let parts = text
            .split(|c: char| c.is_whitespace() || ",;[]{}\"'".contains(c))
            .filter(|part| !part.is_empty());
        let mut ranges = parts.map(range).collect::<Option<Vec<_>>>()?;
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        (!ranges.is_empty()).then_some(Self(ranges))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, line: usize) -> bool {
        self.0
            .get(self.0.partition_point(|range| *range.end() < line))
            .is_some_and(|range| range.contains(&line))
    }

    /// Its lines among the first `count`, in order.
    pub fn up_to(&self, count: usize) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .flat_map(move |range| *range.start()..=count.min(*range.end()))
    }

    /// The highest line that is named, if it lies past `count` lines.
    pub fn past(&self, count: usize) -> Option<usize> {
        let last = self.0.last()?;
        Some(if *last.end() == OPEN { *last.start() } else { *last.end() })
            .filter(|line| *line > count)
    }
}

fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let line = |number: &str| {
        number
            .parse::<u32>()
            .ok()
            .filter(|line| *line > 0)
            .map(|line| line as usize)
    };
    let range = match text.split_once(['-', '–']) {
        Some((first, "")) => line(first)?..=OPEN,
        Some((first, last)) => line(first)?..=line(last)?,
        None => line(text)?..=line(text)?,
    };
    (!range.is_empty()).then_some(range)
}

/// The range of each line, with its line break.
pub(super) fn line_ranges(code: &str) -> impl Iterator<Item = Range<usize>> {
    lines(code).map(|(start, line)| start..code.len().min(start + line.len() + 1))
}
