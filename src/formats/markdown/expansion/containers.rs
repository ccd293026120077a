//! Follows the quotes and list items of a text line by line, since a fence counts only within them.

use std::borrow::Cow;

/// Text that is indented this far within its container is no fence, quote or item.
const CODE_INDENT: usize = 4;
/// Bounds the work on each line. The reader refuses a note that nests this deeply.
const MAX_DEPTH: usize = 256;

#[derive(Default)]
pub struct Containers {
    open: Vec<Container>,
    /// A paragraph goes on even in a line that lacks its containers' marks.
    in_paragraph: bool,
    /// An item that starts with a blank line ends at a second one.
    in_empty_item: bool,
}

#[derive(Clone, Copy)]
enum Container {
    Quote,
    /// With the indentation of its text.
    Item(usize),
}

impl Containers {
    /// The rest of a line, if it stays within all that is open.
    pub fn inside<'l>(&self, line: &'l str) -> Option<&'l str> {
        let (count, rest) = self.continued(line);
        (count == self.open.len()).then_some(rest)
    }

    /// Takes a line that is outside any fence, and gives what stands within its containers.
    pub fn enter<'l>(&mut self, line: &'l str) -> &'l str {
        let (mut count, mut rest) = self.continued(line);
        if std::mem::take(&mut self.in_empty_item)
            && count == self.open.len()
            && rest.trim().is_empty()
        {
            count -= 1;
        }
        while count < MAX_DEPTH
            && let Some((container, inner)) =
                opening(rest, self.in_paragraph && count == self.open.len())
        {
            self.open.truncate(count);
            self.open.push(container);
            (count, rest, self.in_paragraph) = (count + 1, inner, false);
            self.in_empty_item = matches!(container, Container::Item(_)) && rest.trim().is_empty();
        }
        let is_text =
            unindented(rest).map_or(self.in_paragraph, is_text) && !rest.trim().is_empty();
        if !(is_text && self.in_paragraph) {
            self.open.truncate(count);
        }
        self.in_paragraph = is_text;
        rest
    }

    /// How many containers a line continues, and its text after their marks.
    fn continued<'l>(&self, mut line: &'l str) -> (usize, &'l str) {
        for (count, container) in self.open.iter().enumerate() {
            let rest = match container {
                Container::Quote => after_quote_mark(line),
                Container::Item(width) if indent(line) >= *width => Some(&line[*width..]),
                Container::Item(_) => line.trim().is_empty().then_some(""),
            };
            let Some(rest) = rest else { return (count, line) };
            line = rest;
        }
        (self.open.len(), line)
    }
}

/// A line without its indentation, unless that makes it code.
pub fn unindented(line: &str) -> Option<&str> {
    (indent(line) < CODE_INDENT).then(|| line.trim_start_matches(' '))
}

pub fn with_tabs_expanded(line: &str) -> Cow<'_, str> {
    if !line.contains('\t') {
        return line.into();
    }
    let mut expanded = String::new();
    for part in line.split('\t') {
        expanded.push_str(part);
        expanded.push_str(&"    "[expanded.len() % CODE_INDENT..]);
    }
    expanded.into()
}

/// The container that a line opens, and the rest of the line.
fn opening(line: &str, interrupts_paragraph: bool) -> Option<(Container, &str)> {
    if let Some(rest) = after_quote_mark(line) {
        return Some((Container::Quote, rest));
    }
    let text = unindented(line)?;
    // The bodies of admonitions, tabs and footnotes are indented as an item's is.
    let is_footnote = text.starts_with("[^") && text.contains("]:");
    if is_footnote
        || ["!!! ", "??? ", "???+", "=== \""]
            .iter()
            .any(|mark| text.starts_with(mark))
    {
        return Some((Container::Item(indent(line) + CODE_INDENT), "#"));
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &text[..text.len() - after_digits.len()];
    let bullets: &[char] = if number.is_empty() { &['-', '*', '+', ':'] } else { &['.', ')'] };
    let rest = after_digits.strip_prefix(bullets)?;
    let is_empty = rest.trim().is_empty();
    let may_interrupt = !is_empty && matches!(number, "" | "1");
    if !(is_empty || rest.starts_with(' ')) || (interrupts_paragraph && !may_interrupt) {
        return None;
    }
    let gap = if is_empty || indent(rest) > CODE_INDENT { 1 } else { indent(rest) };
    Some((Container::Item(line.len() - rest.len() + gap), rest.get(gap..).unwrap_or_default()))
}

fn after_quote_mark(line: &str) -> Option<&str> {
    let rest = unindented(line)?.strip_prefix('>')?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

/// Whether a line can be part of a paragraph, as fences, headings and rules cannot.
fn is_text(content: &str) -> bool {
    !["```", "~~~", ":::", "#", "---", "==="]
        .iter()
        .any(|mark| content.starts_with(mark))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
