//! mdBook's `{{#include file}}` and its kin, and the lines that it hides in listings.

use std::collections::BTreeMap;

use super::{
    context::{Context, split_containers},
    listings,
    rewriter::Rewriter,
    traced::TracedText,
};
use crate::base::diagnostic::{Diagnostic, Problem};

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let mut rest = text;
    while let Some(start) = rest.text.find("{{").filter(|_| !out.has_refused()) {
        if rest.text[..start].ends_with('\\') && rest.text[start..].starts_with("{{#") {
            out.copy(rest.before(start - 1));
            rest = rest.after(start);
        } else if let Some((name, arguments, length)) = helper(&rest.text[start..]) {
            out.copy(rest.before(start));
            let tag = rest.slice(start..start + length);
            rest = rest.after(start + length);
            call(name, arguments, tag, rest.text, out);
            continue;
        } else {
            out.copy(rest.before(start));
            rest = rest.after(start);
        }
        out.copy(rest.before(1));
        rest = rest.after(1);
    }
    out.copy(rest);
}

/// The name and the arguments of the `{{#name arguments}}` that `text` starts with, and its length.
fn helper(text: &str) -> Option<(&str, &str, usize)> {
    let inside = text["{{".len()..].trim_start().strip_prefix('#')?;
    let (inside, after) = inside.split_at(inside.find(['{', '}'])?);
    let (name, arguments) = inside.split_once(char::is_whitespace)?;
    Some((name, arguments.trim(), text.len() - after.strip_prefix("}}")?.len()))
}

fn call(name: &str, arguments: &str, tag: TracedText<'_>, following: &str, out: &mut Rewriter<'_>) {
    let written = arguments.split_whitespace().next().unwrap_or_default();
    let (path, part) = written.split_once(':').unwrap_or((written, ""));
    let folders = [out.input.folder_at(tag.origin().start)];
    match name {
        // The lines that `rustdoc_include` adds are hidden ones.
        "include" | "rustdoc_include" => {
            let Some(file) = out.include_before(following, path, &folders, tag) else { return };
            match select(file, part) {
                Some(lines) => write_lines(&lines, tag, following, out),
                None => out.fail(
                    Diagnostic::warning(
                        Problem::BadInclude,
                        format!("`{path}` has no anchor `{part}`"),
                    ),
                    tag,
                ),
            }
        }
        "playground" | "playpen" => {
            if let Some(file) = out.include(path, &folders, tag) {
                listings::write_fenced(file, "rust", tag, out);
            }
        }
        // `title` names the browser's tab, and is no part of the text.
        "title" => {}
        _ if out.context(following) == Context::Code => out.copy(tag),
        _ => out.fail(Diagnostic::unrendered(format_args!("mdBook's `{{{{#{name}}}}}`")), tag),
    }
}

fn write_lines(
    lines: &[TracedText<'_>],
    tag: TracedText<'_>,
    following: &str,
    out: &mut Rewriter<'_>,
) {
    let by_language = &out.input.dialect.setup().hidden_line_prefixes;
    let prefix = out
        .fence()
        .and_then(|(fence, text)| hiding_prefix(&text[fence.info.clone()], by_language));
    let has_hidden =
        prefix.is_some_and(|prefix| lines.iter().any(|line| is_hidden(line.text, &prefix)));
    let is_final = !has_hidden && !lines.iter().any(|line| line.text.contains("{{#"));
    if is_final && listings::fill_fence(lines, tag, following, out) {
        return;
    }
    let new_line = format!("\n{}", out.indentation());
    for (index, line) in lines.iter().enumerate() {
        out.write(if index > 0 { &new_line } else { "" }, tag);
        expand(*line, out);
    }
}

/// The lines that `2`, `2:`, `:10`, `2:10` or an anchor's name selects.
fn select<'a>(file: TracedText<'a>, part: &str) -> Option<Vec<TracedText<'a>>> {
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    if first.is_empty() || first.parse::<usize>().is_ok() {
        let skipped = first.parse().map_or(0, |first: usize| first.saturating_sub(1));
        return Some(
            file.lines()
                .take(last.parse().unwrap_or(usize::MAX))
                .skip(skipped)
                .collect(),
        );
    }
    let mut lines = file.lines();
    lines.find(|line| anchor(line.text, "ANCHOR:") == Some(first))?;
    let inside = lines.take_while(|line| anchor(line.text, "ANCHOR_END:") != Some(first));
    Some(
        inside
            .filter(|line| {
                anchor(line.text, "ANCHOR:")
                    .or(anchor(line.text, "ANCHOR_END:"))
                    .is_none()
            })
            .collect(),
    )
}

fn anchor<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (_, rest) = line.split_once(word)?;
    rest.trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .next()
}

/// Drops the lines that start with `# ` in Rust, or with what `hidelines` names for a fence or its
/// language.
pub fn hide_lines(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let by_language = &out.input.dialect.setup().hidden_line_prefixes;
    // The start of the open fence, and its prefix.
    let mut known: Option<(usize, Option<String>)> = None;
    for line in text.lines() {
        let (containers, content) = split_containers(line.text);
        let prefix = out.fence().and_then(|(fence, text)| {
            known.take_if(|(start, _)| *start != fence.line.start);
            let of_fence =
                || (fence.line.start, hiding_prefix(&text[fence.info.clone()], by_language));
            known.get_or_insert_with(of_fence).1.as_deref()
        });
        match prefix {
            Some(prefix) if is_hidden(line.text.trim_start_matches([' ', '\t', '>']), prefix) => {
                continue;
            }
            Some("#") if content.starts_with("##") => {
                out.copy(line.before(containers.len()));
                out.copy(line.after(containers.len() + 1));
            }
            _ => out.copy(line),
        }
        out.write("\n", line.after(line.text.len()));
    }
}

fn hiding_prefix(info: &str, by_language: &BTreeMap<String, String>) -> Option<String> {
    let mut words = info.trim().split([' ', '\t', ',']);
    let language = words.next()?;
    let own = words.find_map(|word| word.strip_prefix("hidelines="));
    let prefix = own
        .or(by_language.get(language).map(String::as_str))
        .or((language == "rust").then_some("#"));
    prefix.filter(|prefix| !prefix.is_empty()).map(str::to_owned)
}

fn is_hidden(line: &str, prefix: &str) -> bool {
    // Rust's attributes start with `#` too.
    let rest = line.trim_start().strip_prefix(prefix);
    rest.is_some_and(|rest| prefix != "#" || rest.is_empty() || rest.starts_with(' '))
}
