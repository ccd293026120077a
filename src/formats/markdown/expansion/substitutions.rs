//! MyST's `{{ name }}`, in projects that switch substitutions on.

use super::{context::Context, rewriter::Rewriter, traced::TracedText, variables};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::formats::markdown::syntax::is_name;

/// Substitutions may name each other. These bound how deeply, and how often in one note.
const MAX_DEPTH: usize = 16;
const MAX_NESTED: usize = 100_000;

struct Substitutions<'s, 'a> {
    nested: usize,
    out: &'s mut Rewriter<'a>,
}

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    if !text.text.contains("{{") {
        return out.copy(text);
    }

    let own = ["myst.substitutions", "substitutions"]
        .iter()
        .any(|key| variables::look_up(&out.input.front_matter, key).is_some());
    if !own && out.input.dialect.setup().substitutions.is_none() {
        return out.copy(text);
    }
    let mut substitutions = Substitutions { nested: 0, out };
    let mut rest = text;
    while let Some((start, name, end)) = next_use(rest.text) {
        let tag = rest.slice(start..end);
        substitutions.out.copy(rest.before(start));
        rest = rest.after(end);
        if substitutions.out.context(rest.text) == Context::Prose {
            substitutions.write(name, tag, 0);
        } else {
            substitutions.out.copy(tag);
        }
    }
    out.copy(rest);
}

impl Substitutions<'_, '_> {
    fn write(&mut self, name: &str, tag: TracedText<'_>, depth: usize) {
        self.nested += usize::from(depth > 0);
        if depth >= MAX_DEPTH || self.nested > MAX_NESTED {
            let message = format!(
                "the substitution `{name}` nests deeper than the limit of {MAX_DEPTH}, or uses more than {MAX_NESTED} others"
            );
            return self.out.report(Diagnostic::error(Problem::PastLimit, message), tag);
        }
        let Some(value) = self.value(name) else {
            // It may be a group in a formula, so it stays as typed.
            let fault = Diagnostic::unrendered(format_args!("the undefined substitution `{name}`"));
            self.out.report(fault, tag);
            return if depth == 0 {
                self.out.copy(tag)
            } else {
                self.out.write(&["{{", name, "}}"].concat(), tag)
            };
        };
        let new_line = format!("\n{}", self.out.indentation());
        let value = value.trim_end_matches('\n').replace('\n', &new_line);
        let mut rest = value.as_str();
        while let Some((start, name, end)) = next_use(rest).filter(|_| !self.out.has_refused()) {
            self.out.write(&rest[..start], tag);
            self.write(name, tag, depth + 1);
            rest = &rest[end..];
        }
        self.out.write(rest, tag);
    }

    fn value(&self, name: &str) -> Option<String> {
        let dialect = self.out.input.dialect;
        if let Some(key) = name.strip_prefix("env.config.") {
            return variables::shown(&dialect.setup().variables[key]);
        }
        let own = &self.out.input.front_matter;
        let tables = [
            &own["myst"]["substitutions"],
            &own["substitutions"],
            dialect
                .setup()
                .substitutions
                .as_ref()
                .unwrap_or(&serde_json::Value::Null),
        ];
        tables
            .into_iter()
            .find_map(|table| variables::look_up(table, name))
            .and_then(variables::shown)
    }
}

/// The start, the inside and the end of the next `{{ … }}` that starts with a name.
fn next_use(text: &str) -> Option<(usize, &str, usize)> {
    text.match_indices("{{").find_map(|(start, _)| {
        let rest = &text[start + 2..];
        let (inside, after) = rest.split_at(rest.find(['{', '}', '\n'])?);
        let is_use = after.starts_with("}}")
            && inside
                .trim_start()
                .starts_with(|c: char| is_name(c) && !c.is_numeric());
        is_use.then(|| (start, inside.trim(), start + inside.len() + 4))
    })
}
