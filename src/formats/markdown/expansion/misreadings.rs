//! Mends what the parser would take for code or text: indented HTML, a comment that starts on a
//! block's opening line, and all that follows a closing fence with a tab.

use super::{
    context::{Context, split_containers},
    rewriter::Rewriter,
    traced::TracedText,
};
use crate::formats::dialect::Flavor;

const BLOCKS: [&str; 11] =
    ["div", "table", "p", "ul", "ol", "dl", "center", "figure", "section", "blockquote", "details"];
/// What the lines start with that open a dialect's blocks. The parser never sees the rest of such a
/// line.
const OPENINGS: [&str; 6] = [":::", "!!!", "???", "===", "{:", "```{"];

/// The outermost element that is open.
struct OpenBlock {
    name: &'static str,
    depth: usize,
    holds_markdown: bool,
    in_pre: bool,
}

/// Whether `mend` could change a plain note.
pub fn may_mend(text: &str) -> bool {
    ["<!--", "<style", "``\t", "~~\t"]
        .iter()
        .any(|sign| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some())
}

pub fn mend(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let dialect = out.input.dialect;
    // In CommonMark, a blank line ends a block of HTML. For these two, only its end tag does.
    let is_html_whole = matches!(dialect.flavor, Flavor::Jekyll | Flavor::MkDocs)
        && !dialect.setup().has_markdown_in_html;
    let last = |sign: &str| memchr::memmem::find_iter(text.text.as_bytes(), sign).last();
    let last_ends = last_end_tags(text.text);
    let last_comment_end = last("-->").unwrap_or(0);
    let last_style_end = last("</style>").unwrap_or(0);
    let comments = memchr::memmem::Finder::new("<!--");
    let mut open: Option<OpenBlock> = None;
    // After a comment, the rest of its last line counts as a line.
    let (mut start, mut end, mut follows_blank) = (0, 0, true);
    while start < text.text.len() {
        if end <= start {
            end = memchr::memchr(b'\n', &text.text.as_bytes()[start..])
                .map_or(text.text.len(), |length| start + length + 1);
        }
        let line = &text.text[start..end];
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        let mut next = end;
        let mut kept = start..end;
        // To ask for the context is to scan all the text so far, which most notes never need.
        let may_open_block = indent < 4 && line[indent..].starts_with('<');
        let comment_start = comments.find(line.as_bytes());
        if (open.is_some() || may_open_block || comment_start.is_some())
            && out.context("") == Context::Prose
        {
            let is_code = follows_blank && (indent >= 4 || line[..indent].contains('\t'));
            let block = open.as_ref().filter(|block| is_code && !block.in_pre);
            let is_opening = || {
                let (_, content) = split_containers(line);
                OPENINGS.iter().any(|opening| content.starts_with(opening))
            };
            let comment = match comment_start {
                Some(at)
                    if is_opening()
                        && line[..at]
                            .replace("```{", "")
                            .matches('`')
                            .count()
                            .is_multiple_of(2) =>
                {
                    Some(start + at)
                }
                Some(at) if block.is_some() && at == indent => Some(start + at),
                _ => None,
            };
            if let Some(at) = comment.filter(|at| at + "<!".len() <= last_comment_end) {
                let length = text.text[at + 2..].find("-->").unwrap_or(0) + "<!-->".len();
                (kept, next) = (start..at, at + length);
            } else if block.is_some()
                && line[indent..].starts_with("<style")
                && start < last_style_end
            {
                let length = text.text[start..].find("</style>").unwrap_or(0) + "</style>".len();
                (kept, next) = (start..start, start + length);
            } else if is_html_whole && block.is_some_and(|block| !block.holds_markdown) {
                kept.start += indent;
            }
            let starts_block = |(name, last_end): &(&str, usize)| {
                *last_end > start && tags(line, "<", name).next() == Some(indent)
            };
            if open.is_none() && may_open_block && comment.is_none() {
                let name = BLOCKS
                    .into_iter()
                    .zip(last_ends)
                    .find(starts_block)
                    .map(|(name, _)| name);
                open = name.map(|name| OpenBlock {
                    name,
                    depth: 0,
                    holds_markdown: name == "details",
                    in_pre: false,
                });
            }
            open.take_if(|block| !block.goes_on_after(&text.text[kept.clone()]));
        } else if memchr::memchr(b'\t', line.as_bytes()).is_some()
            && line.contains(['`', '~'])
            && out.fence().is_some_and(|(fence, _)| fence.is_closed_by(line))
        {
            // CommonMark allows a tab after a closing fence, but the parser does not.
            out.copy(text.slice(start..start + line.trim_end().len()));
            kept.start += line.trim_end_matches('\n').len();
        }
        follows_blank = text.text[kept.clone()].trim().is_empty();
        out.copy(text.slice(kept));
        start = next;
    }
}

/// For each of the [`BLOCKS`], the offset of its last end tag, or else 0.
fn last_end_tags(text: &str) -> [usize; BLOCKS.len()] {
    let mut last = [0; BLOCKS.len()];
    for at in memchr::memmem::find_iter(text.as_bytes(), "</") {
        let is_ended = |name: &&str| {
            text[at + 2..]
                .strip_prefix(name)
                .is_some_and(|rest| rest.starts_with('>'))
        };
        if let Some(index) = BLOCKS.iter().position(is_ended) {
            last[index] = at;
        }
    }
    last
}

impl OpenBlock {
    fn goes_on_after(&mut self, line: &str) -> bool {
        self.holds_markdown |= line.contains(" markdown");
        self.in_pre = (self.in_pre || line.contains("<pre")) && !line.contains("</pre>");
        self.depth = (self.depth + tags(line, "<", self.name).count())
            .saturating_sub(tags(line, "</", self.name).count());
        self.depth > 0
    }
}

/// The offsets of the start tags or the end tags of one name.
fn tags<'a>(line: &'a str, sign: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_named = move |rest: &str| {
        rest.strip_prefix(name)
            .is_some_and(|rest| rest.starts_with(['>', ' ', '\n']))
    };
    line.match_indices(sign)
        .map(|(at, _)| at)
        .filter(move |at| is_named(&line[at + sign.len()..]))
}
