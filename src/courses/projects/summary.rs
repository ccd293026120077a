//! `SUMMARY.md`: nested lists of links, under headings that name the parts.

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::file::ProjectFile;
use crate::base::toc::{TocItem, TocTarget};

/// Items that nest deeper stand at this depth.
const MAX_DEPTH: usize = 64;

pub fn read(file: &ProjectFile<'_>) -> Vec<TocItem> {
    let mut toc = Vec::new();
    let mut part: Option<TocItem> = None;
    for (index, (line, item)) in lines(file).into_iter().enumerate() {
        match line {
            // The first heading is the file's own title.
            SummaryLine::Heading if index == 0 => {}
            SummaryLine::Heading => toc.extend(part.replace(item)),
            SummaryLine::Rule => toc.extend(part.take()),
            SummaryLine::Item(depth) => {
                append(part.as_mut().map_or(&mut toc, |part| &mut part.children), depth, item)
            }
        }
    }
    toc.extend(part);
    toc
}

enum SummaryLine {
    Heading,
    Rule,
    /// With the number of items above it.
    Item(usize),
}

fn append(toc: &mut Vec<TocItem>, depth: usize, item: TocItem) {
    match toc.last_mut() {
        Some(last) if depth > 0 => append(&mut last.children, depth - 1, item),
        _ => toc.push(item),
    }
}

fn lines(file: &ProjectFile<'_>) -> Vec<(SummaryLine, TocItem)> {
    let mut lines: Vec<(SummaryLine, TocItem)> = Vec::new();
    let (mut lists, mut is_in_title) = (0usize, false);
    for event in Parser::new(&file.file.text) {
        let line = match &event {
            Event::Start(Tag::Heading { .. }) => Some(SummaryLine::Heading),
            Event::Rule => Some(SummaryLine::Rule),
            Event::Start(Tag::Item) => Some(SummaryLine::Item(lists.min(MAX_DEPTH) - 1)),
            // A chapter before or after the lists.
            Event::Start(Tag::Link { .. }) if lists == 0 && !is_in_title => {
                Some(SummaryLine::Item(0))
            }
            _ => None,
        };
        if let Some(line) = line {
            is_in_title = !matches!(line, SummaryLine::Rule);
            lines.push((line, TocItem::new(TocTarget::Part)));
        }
        match (event, lines.last_mut().filter(|_| is_in_title)) {
            (Event::Start(Tag::List(_)), _) => lists += 1,
            (Event::End(TagEnd::List(_)), _) => lists -= 1,
            (Event::Start(Tag::Link { dest_url, .. }), Some((_, item))) => {
                item.target = file.link(&percent_decode_str(&dest_url).decode_utf8_lossy()).target;
            }
            (Event::Text(text) | Event::Code(text), Some((_, item))) => {
                item.title.get_or_insert_default().push_str(&text)
            }
            (Event::End(TagEnd::Link | TagEnd::Heading(_) | TagEnd::Item), _) => {
                is_in_title = false
            }
            _ => {}
        }
    }
    lines
}
