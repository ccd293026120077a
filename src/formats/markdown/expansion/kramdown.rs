//! Rewrites what only kramdown reads into forms that other dialects have too.
//!
//! The reader itself takes `{: .class}` below a quote or a listing, in any note.

use super::{
    context::{Context, split_containers},
    rewriter::Rewriter,
    traced::TracedText,
};
use crate::formats::{
    document::is_known_div,
    markdown::{
        braces::Braces,
        syntax::{CodeRanges, range_in},
    },
};

pub fn rewrite(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let lines: Vec<TracedText<'_>> = text.lines().collect();
    // The context knows only of listings with a fence.
    let code = text
        .text
        .contains("$$")
        .then(|| CodeRanges::of(text.text, out.input.dialect));
    let code = code.flatten().unwrap_or_default();
    let is_indented = |line: &TracedText<'_>| {
        let last = range_in(text.text, line.text).and_then(|mut range| range.next_back());
        last.is_some_and(|last| code.is_in_listing(last) && !code.is_delimited(last))
    };
    let is_tagged =
        |part: &str| range_in(text.text, part).is_some_and(|it| code.is_tagged(it.start));
    for block in lines.chunk_by(|a, b| !is_blank(a) && !is_blank(b)) {
        match classed_block(block).filter(|_| out.context("") == Context::Prose) {
            _ if block.iter().all(is_indented) => {
                for line in block {
                    out.copy(*line);
                    out.write("\n", line.after(line.text.len()));
                }
            }
            Some((list, _, body)) if body[0].text.starts_with('>') => {
                write_lines(&[body, &[list]].concat(), &is_tagged, out)
            }
            Some((list, class, body)) if is_known_div(class) && body.iter().all(is_prose) => {
                out.write(&format!("::: {class}\n"), list);
                write_lines(body, &is_tagged, out);
                out.write(":::\n", list);
            }
            _ => write_lines(block, &is_tagged, out),
        }
    }
}

/// A block with an attribute list above or below it: that line, its first class, and the other
/// lines.
fn classed_block<'b, 'a>(
    block: &'b [TracedText<'a>],
) -> Option<(TracedText<'a>, &'a str, &'b [TracedText<'a>])> {
    let class = |line: &TracedText<'a>| {
        Braces::parse_all(line.text.trim_end())
            .filter(|_| line.text.starts_with("{:"))?
            .get("class")
    };
    let mut forms = [block.split_first()?, block.split_last()?]
        .into_iter()
        .filter(|(_, body)| !body.is_empty());
    forms.find_map(|(list, body)| Some((*list, class(list)?, body)))
}

fn write_lines(lines: &[TracedText<'_>], is_tagged: &dyn Fn(&str) -> bool, out: &mut Rewriter<'_>) {
    for (index, &line) in lines.iter().enumerate() {
        let (containers, content) = split_containers(line.text);
        let below = lines.get(index + 1).and_then(|next| attribute_list(next.text));
        match attribute_list(line.text) {
            _ if out.context("") == Context::Code => out.copy(line),
            // The item that a table of contents replaces. The page has an outline of its own.
            _ if below == Some("toc") && !containers.trim().is_empty() => continue,
            Some(list) => match list.split_whitespace().find(|word| word.starts_with(".language-"))
            {
                Some(language) => out.write(&format!("{containers}{{: {language}}}"), line),
                None if Braces::parse_all(content.trim_end()).is_some() => out.copy(line),
                None => continue,
            },
            None => write_inlines(line, is_tagged, out),
        }
        let id = below.and_then(|list| list.split_whitespace().find(|word| word.starts_with('#')));
        if let Some(id) =
            id.filter(|_| content.starts_with('#') && out.context("") == Context::Prose)
        {
            out.write(&format!(" {{{id}}}"), line);
        }
        out.write("\n", line.after(line.text.len()));
    }
}

/// Within a line of text, `$$…$$` is an inline formula. Attributes of emphasis have no use here.
fn write_inlines(line: TracedText<'_>, is_tagged: &dyn Fn(&str) -> bool, out: &mut Rewriter<'_>) {
    let content = split_containers(line.text).1.trim_end();
    let mut done = 0;
    for (start, _) in line.text.match_indices(['$', '{']) {
        let (before, ahead) = line.text.split_at(start);
        let formula = || {
            Some(ahead.strip_prefix("$$")?.split_once("$$")?.0)
                .filter(|tex| tex.len() + 4 < content.len())
        };
        let list = || {
            Braces::parse(ahead).filter(|_| ahead.starts_with("{:") && before.ends_with(['*', '_']))
        };
        if start < done
            || before.ends_with('\\')
            || !(ahead.starts_with("$$") || ahead.starts_with("{:"))
        {
            continue;
        }
        out.copy(line.slice(done..start));
        done = start;
        if out.context(ahead) != Context::Prose || is_tagged(ahead) {
            continue;
        }
        if let Some(tex) = formula() {
            done += tex.len() + 4;
            out.write(&format!("\\({tex}\\)"), line.slice(start..done));
        } else if let Some(list) = list() {
            done += list.length;
        }
    }
    out.copy(line.after(done));
}

/// What the braces hold, if a line is nothing but `{: …}`.
fn attribute_list(line: &str) -> Option<&str> {
    let inside = split_containers(line)
        .1
        .trim_end()
        .strip_prefix("{:")?
        .strip_suffix('}')?;
    Some(inside.trim()).filter(|_| !inside.starts_with([':', '/']) && !inside.contains('}'))
}

fn is_blank(line: &TracedText<'_>) -> bool {
    line.text.trim().is_empty()
}

fn is_prose(line: &TracedText<'_>) -> bool {
    !["```", "~~~", "    ", "#", ">"]
        .iter()
        .any(|start| line.text.starts_with(start))
}
