//! Finds the block of front matter, and makes sure that a slip in it cannot publish a draft.

use super::FrontMatter;
use crate::{
    base::{
        diagnostic::{Diagnostic, Severity},
        file::{SourceFile, Span},
    },
    settings::Settings,
};

/// The front matter, and where the text after it starts.
pub fn read(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> (FrontMatter, usize) {
    let rest = file.span(after_comments(&file.text)..file.text.len());
    let mut lines = rest.lines().map(|(offset, line)| (offset, offset + line.len() + 1, line.trim_end()));
    let is_fence = |line: &str| line.len() >= 3 && (line.bytes().all(|byte| byte == b'-') || line == "+++");
    let Some((opening, start, _)) = lines.next().filter(|(.., line)| is_fence(line)) else { return Default::default() };
    let closing = lines.find(|(.., line)| is_fence(line) || *line == "...");
    let block = file.span(start..closing.map_or(file.text.len(), |(end, ..)| end));

    let (mut fault, text_start) = match closing {
        // A deck of slides may start with a rule.
        _ if !starts_with_key(&block) && !block.lines().any(|(_, line)| sets_privacy(line)) => {
            return Default::default();
        }
        None => {
            let fault = Diagnostic::error("this front matter is never closed").at(file.span(opening..start - 1));
            (fault.hint("end it with a line of `---`"), 0)
        }
        Some((_, end, _)) => match Settings::parse(block.clone(), Severity::Warning, diagnostics) {
            Ok(settings) => return (FrontMatter::of_note(settings), end.min(file.text.len())),
            Err(fault) => (fault, end.min(file.text.len())),
        },
    };
    let is_private = match closing {
        Some(_) => block.text().split(|c: char| !c.is_alphanumeric()).any(|word| privacy_key(word).is_some()),
        None => block.lines().any(|(_, line)| sets_privacy(line)),
    };
    if is_private {
        fault = fault.hint("this block mentions `draft` or `exclude`, so the note is not published on a guess");
    } else {
        fault = fault.hint("the front matter is skipped");
        fault.severity = Severity::Warning;
    }
    diagnostics.push(fault);
    (FrontMatter::default(), text_start)
}

/// The key that keeps things private which `word` is, or nearly is.
pub fn privacy_key(word: &str) -> Option<&'static str> {
    let word: String = word.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let word = word.strip_prefix("is").unwrap_or(&word);
    let is_near = |key: &&str| strsim::osa_distance(word, key) <= 1 || word.strip_suffix("ed") == Some(key);
    ["draft", "exclude"].into_iter().find(is_near)
}

fn sets_privacy(line: &str) -> bool {
    line.split_once([':', '='])
        .is_some_and(|(key, value)| privacy_key(key).is_some() && value.split_whitespace().count() <= 1)
}

fn starts_with_key(block: &Span) -> bool {
    let is_key = |key: &str| key.trim().chars().all(|c| c.is_alphanumeric() || "-_.\"'{".contains(c));
    let first = block.lines().map(|(_, line)| line.trim()).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.map_or(block.range.is_empty(), |line| {
        line.split_once([':', '=']).is_some_and(|(key, value)| is_key(key) && !value.starts_with("//"))
    })
}

/// Blank lines and a licence comment may stand above the front matter.
fn after_comments(text: &str) -> usize {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
        rest = after.trim_start();
    }
    text.len() - rest.len()
}
