//! The include-markdown plugin of MkDocs: `{% include-markdown "file" start="…" end="…" %}`, and
//! `{% include … %}`.

use super::{arguments::Arguments, listings, rewriter::Rewriter, traced::TracedText};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::dialect::OwnPaths,
};

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let mut done = 0;
    if out.input.dialect.setup().has_include_markdown {
        for (start, _) in text.text.match_indices("{%") {
            if let Some((arguments, following)) = tag(&text.text[start..]).filter(|_| start >= done)
            {
                out.copy(text.slice(done..start));
                done = text.text.len() - following.len();
                include(&arguments, text.slice(start..done), following, out);
            }
        }
    }
    out.copy(text.after(done));
}

/// The arguments of the tag that `text` starts with, and the text after it.
fn tag(text: &str) -> Option<(Arguments<'_>, &str)> {
    let rest = text["{%".len()..].trim_start().strip_prefix("include")?;
    let rest = rest
        .strip_prefix("-markdown")
        .unwrap_or(rest)
        .strip_prefix(char::is_whitespace)?;
    let (arguments, rest) = Arguments::parse(rest, &["%}", "{%"])?;
    Some((arguments, rest.strip_prefix("%}")?))
}

fn include(
    arguments: &Arguments<'_>,
    tag: TracedText<'_>,
    following: &str,
    out: &mut Rewriter<'_>,
) {
    let path = arguments.at(0).unwrap_or_default();
    let beside = out.input.folder_at(tag.origin().start);
    let root = out.input.dialect.root().filter(|_| !path.starts_with('.')).cloned();
    let folders: Vec<_> = root.into_iter().chain([beside]).collect();
    let Some(mut file) = out.include(path, &folders, tag).filter(|_| !out.has_refused()) else {
        return;
    };
    let rewrites = arguments.get(&["rewrite-relative-urls"]) != Some("false");
    if rewrites && tag.text["{%".len()..].trim_start().starts_with("include-markdown") {
        out.input.give_own_paths(OwnPaths::ALL);
    }
    for key in ["start", "end"] {
        let Some(delimiter) = arguments.get(&[key]).map(|text| text.replace("\\n", "\n")) else {
            continue;
        };
        file = match file.text.find(&delimiter) {
            Some(at) if key == "start" => file.after(at + delimiter.len()),
            Some(at) => file.before(at),
            None => {
                return out.fail(
                    Diagnostic::warning(
                        Problem::BadInclude,
                        format!("`{path}` does not hold `{delimiter}`"),
                    ),
                    tag,
                );
            }
        };
    }
    let lines: Vec<TracedText<'_>> = file.lines().collect();
    if arguments.get(&["start", "end"]).is_none()
        && listings::fill_fence(&lines, tag, following, out)
    {
        return;
    }
    let indentation = out.indentation();
    if indentation.is_empty() {
        return expand(file, out);
    }
    for (index, line) in lines.into_iter().enumerate() {
        out.write(&if index > 0 { format!("\n{indentation}") } else { String::new() }, tag);
        expand(line, out);
    }
}
