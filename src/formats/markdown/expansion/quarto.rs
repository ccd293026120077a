//! Quarto's shortcodes.

use super::{
    context::Context,
    listings,
    rewriter::{Rewriter, literal},
    shortcodes::{Lexeme, Shortcode, tokens, unrendered},
    traced::TracedText,
    variables,
};
use crate::base::diagnostic::Diagnostic;

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    for token in tokens(text) {
        match token {
            _ if out.has_refused() => return,
            Lexeme::Text(text) => out.copy(text),
            Lexeme::Shortcode(shortcode) if is_switched_off(out) => out.copy(shortcode.tag),
            Lexeme::Shortcode(shortcode) => call(&shortcode, out),
        }
    }
}

fn is_switched_off(out: &mut Rewriter<'_>) -> bool {
    let info = out.fence().map_or("", |(fence, text)| &text[fence.info.clone()]);
    info[..info.floor_char_boundary(200)]
        .replace('"', "")
        .contains("shortcodes=false")
}

fn call(Shortcode { name, arguments, tag, following, .. }: &Shortcode<'_>, out: &mut Rewriter<'_>) {
    let (tag, dialect) = (*tag, out.input.dialect);
    let first = arguments.at(0).unwrap_or_default();
    match *name {
        "include" => {
            // Even in an included file, paths start from the note.
            let Some(file) =
                out.include_before(following, first, &[out.input.file.path.parent()], tag)
            else {
                return;
            };
            let lines: Vec<TracedText<'_>> = file.lines().collect();
            if !listings::fill_fence(&lines, tag, following, out) {
                expand(file.before(file.text.trim_end_matches('\n').len()), out);
            }
        }
        "var" | "meta" => {
            let folder = dialect
                .root()
                .cloned()
                .unwrap_or_else(|| out.input.file.path.parent());
            let value = match *name {
                "var" => variables::look_up(
                    &variables::read_data("_variables.yml", &folder, tag, out).values,
                    first,
                )
                .and_then(variables::shown),
                _ => [&out.input.front_matter, &dialect.setup().variables]
                    .into_iter()
                    .find_map(|table| variables::look_up(table, first))
                    .and_then(variables::shown),
            };
            match value {
                Some(value) => out.write(value.trim_end_matches('\n'), tag),
                None => out.fail(
                    Diagnostic::unrendered(format_args!("the undefined variable `{first}`")),
                    tag,
                ),
            }
        }
        _ if out.context(following) == Context::Code => out.copy(tag),
        "video" if !first.is_empty() => {
            let title = arguments.get(&["title", "aria-label"]).unwrap_or(first);
            out.write(&format!("[{}](<{first}>)", literal(title)), tag);
        }
        "kbd" => match arguments.get_or_first(&["linux", "win", "mac"]) {
            Some(keys) => out.write(&format!("<kbd>{}</kbd>", literal(keys)), tag),
            None => out.copy(tag),
        },
        "pagebreak" => {}
        // Icons adorn the words beside them.
        "fa" | "iconify" | "bi" => out.report(unrendered(name), tag),
        _ => out.fail(unrendered(name), tag),
    }
}
