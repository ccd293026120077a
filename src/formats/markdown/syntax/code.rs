//! What is code. The parser is the judge of that, wherever there is a whole text to give it.

use std::{ops::Range, sync::LazyLock};

use pulldown_cmark::{Event, Tag};
use regex::Regex;

use super::{TextKind, parse};
use crate::formats::{dialect::Dialect, document::RawHtml};

/// As in CommonMark.
const MIN_FENCE_LENGTH: usize = 3;

static CODE_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)</?(?:pre|code)[\s>]").expect("the pattern is valid"));

/// The listings and code spans of a text, in order.
#[derive(Default)]
pub struct CodeRanges {
    all: Vec<Range<usize>>,
    listings: Vec<Range<usize>>,
    /// The listings that have no fence.
    indented: Vec<Range<usize>>,
    /// What stands in HTML's `<pre>` and `<code>`. To the parser that is no code.
    tagged: Vec<Range<usize>>,
}

/// A line of backticks, tildes or colons, which may open or close a block.
#[derive(Clone, Copy)]
pub struct FenceLine {
    pub sign: char,
    pub length: usize,
    /// Whether nothing follows the signs.
    pub is_bare: bool,
}

impl CodeRanges {
    /// `None` for a text that is past the limits.
    pub fn of(source: &str, dialect: &Dialect) -> Option<Self> {
        let parsed = parse(source, TextKind::Blocks, dialect, &RawHtml::in_note(source)).ok()?;
        let (mut code, mut open_tag) = (Self::default(), None);
        for (event, range) in parsed.events {
            match event {
                Event::Code(_) => code.all.push(range),
                Event::Start(Tag::CodeBlock(kind)) => {
                    code.indented.extend(kind.is_indented().then(|| range.clone()));
                    code.all.push(range.clone());
                    code.listings.push(range);
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    for tag in CODE_TAG.find_iter(&html) {
                        let at = range.start + tag.start();
                        if tag.as_str().starts_with("</") {
                            code.tagged.extend(open_tag.take().map(|start| start..at));
                        } else {
                            open_tag.get_or_insert(at);
                        }
                    }
                }
                _ => {}
            }
        }
        Some(code)
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.all.iter().cloned()
    }

    /// Whether this is code between backticks or fences. Some generators take indented text for
    /// prose.
    pub fn is_delimited(&self, offset: usize) -> bool {
        any_contains(&self.all, offset) && !any_contains(&self.indented, offset)
    }

    pub fn is_tagged(&self, offset: usize) -> bool {
        any_contains(&self.tagged, offset)
    }

    pub fn is_in_listing(&self, offset: usize) -> bool {
        any_contains(&self.listings, offset)
    }
}

fn any_contains(sorted: &[Range<usize>], offset: usize) -> bool {
    let first = sorted.partition_point(|range| range.end <= offset);
    sorted.get(first).is_some_and(|range| range.contains(&offset))
}

impl FenceLine {
    /// `content` is a line without its indentation.
    pub fn of(content: &str) -> Option<Self> {
        let sign = content
            .chars()
            .next()
            .filter(|sign| matches!(sign, '`' | '~' | ':'))?;
        let info = content.trim_start_matches(sign);
        let length = content.len() - info.len();
        let is_code_span = sign == '`' && info.contains('`');
        (length >= MIN_FENCE_LENGTH && !is_code_span).then_some(Self {
            sign,
            length,
            is_bare: info.trim().is_empty(),
        })
    }

    pub fn is_closed_by(self, content: &str) -> bool {
        Self::of(content).is_some_and(|other| {
            other.is_bare && other.sign == self.sign && other.length >= self.length
        })
    }
}
