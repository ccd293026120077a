//! Tells a page's title, paragraphs, points and code from the size and place of its lines.

use std::ops::Range;

use super::{columns, hyphens::SOFT_HYPHEN, lines::TextLine};
use crate::{
    base::text::single_spaced,
    formats::decks::{
        deck::{Block, BlockKind, Medium},
        slides::PlacedBlock,
    },
};

/// A slide's title starts within this share of its height.
const TITLE_ZONE: f64 = 0.3;
/// A slide with no more lines opens a section, and has its title anywhere.
const FEW_LINES: usize = 6;
const MAX_TITLE_LINES: usize = 4;
const MAX_INDENT: f64 = 40.0;

pub fn arrange(
    mut lines: Vec<TextLine>,
    height: f64,
    medium: Medium,
    is_cover: bool,
) -> (Option<String>, Vec<PlacedBlock>) {
    columns::put_in_reading_order(&mut lines);
    let title = find_title(&lines, height, medium, is_cover).map(|range| {
        let lines: Vec<TextLine> = lines.drain(range).collect();
        joined(&lines)
    });
    let mut blocks = Vec::new();
    let mut rest = lines.as_slice();
    while let Some(first) = rest.first() {
        let is_code =
            first.is_fixed_width() && (first.text.is_ascii() || bullet(&first.text).is_none());
        let goes_on = |pair: &&[TextLine]| {
            if is_code {
                continues_code(&pair[0], &pair[1])
            } else {
                wraps(first, &pair[0], &pair[1])
            }
        };
        let (own, others) = rest.split_at(1 + rest.windows(2).take_while(goes_on).count());
        rest = others;
        let block =
            if is_code { Block::new(BlockKind::Code, listing(own)) } else { prose(&joined(own)) };
        if block.text().chars().any(char::is_alphanumeric) || is_code {
            blocks.push(PlacedBlock { block, height: first.start.y / height });
        }
    }
    (title, blocks)
}

fn find_title(
    lines: &[TextLine],
    height: f64,
    medium: Medium,
    is_cover: bool,
) -> Option<Range<usize>> {
    let start = first_title_line(lines, height, medium, is_cover)?;
    let first = &lines[start];
    let goes_on = |pair: &&[TextLine]| {
        let drop = (pair[1].start.y - pair[0].start.y) / first.size;
        is_same_size(first, &pair[1])
            && (0.5..1.5).contains(&drop)
            && bullet(&pair[1].text).is_none()
    };
    let length = 1 + lines[start..].windows(2).take_while(goes_on).count();
    let has_smaller_text = lines
        .iter()
        .any(|line| line.size < 0.95 * first.size && line.text.len() > 3);
    if length <= MAX_TITLE_LINES && (is_cover || has_smaller_text || first.size > height / 16.0) {
        return Some(start..start + length);
    }
    // Where all text is of one size, a title is one line, and no sentence runs on from it.
    let runs_on = length > 1 && first.text.len() > 40;
    (!runs_on).then_some(start..start + 1)
}

/// The largest text near the top, if it is no smaller than the page's ordinary text.
fn first_title_line(
    lines: &[TextLine],
    height: f64,
    medium: Medium,
    is_cover: bool,
) -> Option<usize> {
    let ordinary = ordinary_size(lines);
    let is_in_listing = |index: usize| {
        let around = &lines[index.saturating_sub(1)..lines.len().min(index + 2)];
        let is_listing = |pair: &[TextLine]| {
            is_same_size(&pair[0], &pair[1]) && continues_code(&pair[0], &pair[1])
        };
        lines[index].is_fixed_width() && around.windows(2).any(is_listing)
    };
    let may_be_title = |index: usize, line: &TextLine| {
        let least = if medium == Medium::Paper || is_in_listing(index) { 1.15 } else { 0.98 };
        let letters = line.text.chars().filter(|c| c.is_alphabetic()).count();
        let goes_on = lines[..index]
            .last()
            .is_some_and(|before| wraps(before, before, line));
        letters >= 2
            && !goes_on
            && line.is_level()
            && line.size >= least * ordinary
            && bullet(&line.text).is_none()
    };
    let largest_above = |share: f64| {
        let fit = lines
            .iter()
            .enumerate()
            .filter(|(index, line)| line.start.y < share * height && may_be_title(*index, line));
        // Of lines of the same size, the one nearest the top wins.
        fit.min_by(|(_, a), (_, b)| {
            b.size
                .round()
                .total_cmp(&a.size.round())
                .then(a.start.y.total_cmp(&b.start.y))
        })
    };
    let in_zone = largest_above(TITLE_ZONE).filter(|_| !is_cover);
    // The labels of a diagram may be somewhat larger than the title above them.
    let at_top = largest_above(TITLE_ZONE / 2.0)
        .filter(|(_, top)| in_zone.is_some_and(|(_, line)| top.size > 0.75 * line.size));
    let anywhere = || largest_above(0.85).filter(|_| is_cover || lines.len() <= FEW_LINES);
    at_top.or(in_zone).or_else(anywhere).map(|(index, _)| index)
}

/// The size of the median letter.
fn ordinary_size(lines: &[TextLine]) -> f64 {
    let mut sizes: Vec<(f64, usize)> =
        lines.iter().map(|line| (line.size, line.text.len())).collect();
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = sizes.iter().map(|(_, letters)| letters).sum::<usize>() / 2;
    for (size, letters) in sizes {
        if letters > left {
            return size;
        }
        left -= letters;
    }
    0.0
}

fn is_same_size(line: &TextLine, other: &TextLine) -> bool {
    (line.size - other.size).abs() < 0.08 * line.size
}

fn continues_code(line: &TextLine, next: &TextLine) -> bool {
    let drop = (next.start.y - line.start.y) / line.size;
    let is_number = next.text.bytes().all(|byte| byte.is_ascii_digit());
    let fits = next.is_fixed_width() || (next.is_even() && is_same_size(line, next) && !is_number);
    fits && (-0.3..4.0).contains(&drop)
}

/// Whether `next` is more of the paragraph that starts with `first` and has reached `line`.
fn wraps(first: &TextLine, line: &TextLine, next: &TextLine) -> bool {
    let drop = (next.start.y - line.start.y) / line.size;
    if bullet(&line.text) == Some("") {
        return drop.abs() < 0.6;
    }
    let indent = (next.start.x - first.start.x) / line.size;
    let is_below =
        is_same_size(line, next) && (0.7..1.7).contains(&drop) && (-2.5..2.5).contains(&indent);
    let hangs = bullet(&first.text).is_some() && indent > 0.3;
    let reads_on = next.text.starts_with(char::is_lowercase)
        || line.text.ends_with([',', '-'])
        || line.text.len() > 75;
    is_below && (hangs || reads_on) && bullet(&next.text).is_none() && !next.is_fixed_width()
}

/// The text after a bullet. Symbol fonts have theirs in the private use area.
pub fn bullet(text: &str) -> Option<&str> {
    let is_sign = |c: char| matches!(c, '•' | '§' | '‣' | '⁃' | '■'..='◿' | '✓'..='➿' | '\u{e000}'..='\u{f8ff}');
    let after_dash = || {
        text.strip_prefix(['-', '–', '—', '*', '∗', '·', 'Ø'])
            .filter(|rest| rest.starts_with(' '))
    };
    text.strip_prefix(is_sign).or_else(after_dash).map(str::trim_start)
}

fn prose(text: &str) -> Block {
    let shown =
        |text: &str| single_spaced(&text.replace(|c| matches!(c, '\u{e000}'..='\u{f8ff}'), " "));
    match bullet(text) {
        Some(rest) => Block::new(BlockKind::Item, shown(rest)),
        None => Block::new(BlockKind::Paragraph, shown(text)),
    }
}

/// Joins lines. A word that was broken between them keeps a soft hyphen.
fn joined(lines: &[TextLine]) -> String {
    let mut text = String::new();
    for line in lines {
        let is_broken = text
            .strip_suffix('-')
            .is_some_and(|start| start.ends_with(char::is_alphabetic));
        // The hyphen of `CUDA-aware` belongs to it.
        let is_plain_word = text.trim_end_matches('-').ends_with(char::is_lowercase);
        if is_broken && is_plain_word && line.text.starts_with(char::is_lowercase) {
            text.pop();
            text.push(SOFT_HYPHEN);
        } else if !is_broken && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&line.text);
    }
    text
}

/// Restores the indentation, in columns of about 0.6 em.
fn listing(lines: &[TextLine]) -> String {
    let left = lines.iter().map(|line| line.start.x).fold(f64::INFINITY, f64::min);
    let mut code = String::new();
    let mut baseline = None;
    for line in lines {
        if baseline.is_some_and(|baseline| line.start.y - baseline < 0.5 * line.size) {
            code.push_str("  ");
        } else {
            code.extend(baseline.map(|_| '\n'));
            let columns = ((line.start.x - left) / (0.58 * line.size)).round().min(MAX_INDENT);
            code.push_str(&" ".repeat(columns as usize));
        }
        code.push_str(&line.text);
        baseline = Some(line.start.y);
    }
    code
}
