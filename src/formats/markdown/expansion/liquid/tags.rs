//! The tags that have no body.

use std::rc::Rc;

use super::{
    Engine,
    expression::ExpressionParser,
    render::{Flow, Renderer},
    site,
    template::TemplateTag,
    value::Object,
};
use crate::{
    base::{diagnostic::Diagnostic, path::SourcePath},
    formats::markdown::expansion::{context::Context, traced::TracedText},
};

/// Includes of the Carpentries' remote theme that show nothing. They set variables that we know or
/// do without.
const THEME_SETUP: [&str; 3] = ["base_path.html", "gh_variables.html", "manual_episode_order.html"];

impl Renderer<'_, '_> {
    pub fn tag(&mut self, tag: TemplateTag<'_>) -> Flow {
        match tag.name {
            "break" => return Flow::Break,
            "continue" => return Flow::Continue,
            "assign" | "set" => self.assign(tag),
            "include" | "include_relative" | "include_cached" => self.include(tag),
            "link" | "post_url" => self.link(tag),
            "increment" | "decrement" | "cycle" => self.count(tag),
            "echo" => {
                let value = self.value_of(tag, ExpressionParser::filtered);
                self.write(&value, tag.whole);
            }
            "cite" | "reference" | "bibliography" if self.engine == Engine::Liquid => {
                self.scholar_tag(tag)
            }
            // These two write into the page's `<head>`.
            "seo" | "feed_meta" => {}
            // The unknown tag that this one closes has a warning already.
            name if name.starts_with("end") => {}
            "macro()" => self.out.fail(Diagnostic::unrendered("a call of a macro"), tag.whole),
            name => self
                .out
                .fail(Diagnostic::unrendered(format_args!("the tag `{name}`")), tag.whole),
        }
        Flow::Next
    }

    pub fn write(&mut self, value: &Object, tag: TracedText<'_>) {
        if let Object::Content(path) = value {
            self.write_content(path, tag);
        } else if self.spend(value.weight(), tag) {
            self.out.write(&value.to_string(), tag);
        }
    }

    fn assign(&mut self, tag: TemplateTag<'_>) {
        let mut parser = ExpressionParser::new(tag.markup.text, self.engine);
        let name = parser.name().filter(|_| parser.take("="));
        match name
            .zip(parser.filtered())
            .filter(|_| self.engine == Engine::Liquid || parser.is_at_end())
        {
            Some((name, expression)) => {
                let (value, is_guess) = self.watching(|it| it.evaluate(&expression, tag.whole));
                self.set_variable(name, value, is_guess);
            }
            None => {
                self.guessed.extend(name.map(str::to_owned));
                self.out
                    .report(Diagnostic::unrendered("an assignment of this form"), tag.whole);
            }
        }
    }

    fn include(&mut self, tag: TemplateTag<'_>) {
        let (written, mut parser) = self.file_name(tag);
        let (mut parameters, guesses) = (indexmap::IndexMap::new(), self.guesses);
        while let Some(key) = parser.name().filter(|_| parser.take("=")) {
            let value = match parser.escaped_text() {
                Some(text) => text.into(),
                None => parser
                    .value()
                    .map_or(Object::Nil, |value| self.evaluate(&value, tag.whole)),
            };
            parameters.insert(key.to_owned(), value);
        }
        let input = self.out.input;
        let folder = match &input.dialect.setup().includes_folder {
            Some(folder) if tag.name != "include_relative" => folder.clone(),
            _ => input.file.path.parent(),
        };
        let (written, folders) = (written.trim_start_matches('/'), [folder]);
        let has_theme = input.dialect.setup().site.has_theme;
        if has_theme && tag.name != "include_relative" && !input.exists(written, &folders) {
            if !THEME_SETUP.contains(&written) && self.out.context("") != Context::Comment {
                self.out.report(
                    Diagnostic::unrendered(format_args!("the theme's include `{written}`")),
                    tag.whole,
                );
            }
            return;
        }
        let Some(file) = self.out.include(written, &folders, tag.whole) else { return };
        self.locals
            .push(("include".to_owned(), Object::Table(Rc::new(parameters))));
        let is_guess = self.guesses > guesses && self.guessed.insert("include".to_owned());
        self.render(file);
        if is_guess {
            self.guessed.remove("include");
        }
        self.locals.pop();
    }

    /// The name that a tag starts with, which may hold `{{ … }}` or be quoted, and a parser of the
    /// rest.
    fn file_name<'t>(&mut self, tag: TemplateTag<'t>) -> (String, ExpressionParser<'t>) {
        let markup = tag
            .markup
            .after(tag.markup.text.len() - tag.markup.text.trim_start().len());
        let mut depth = 0i32;
        let is_end = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0 && c.is_whitespace()
        };
        let end = markup.text.find(is_end).unwrap_or(markup.text.len());
        let name = self.capture(|renderer| renderer.render(markup.before(end)));
        (
            name.trim_matches(['"', '\'']).to_owned(),
            ExpressionParser::new(&markup.text[end..], self.engine),
        )
    }

    /// Writes a file's path from the root, which is resolved with the note's other links.
    fn link(&mut self, tag: TemplateTag<'_>) {
        let written = self.capture(|renderer| renderer.render(tag.markup));
        let written = written.trim().trim_start_matches('/');
        let path = if tag.name == "post_url" {
            let notes = &self.out.input.dialect.setup().site.notes;
            let is_post = |path: &&str| {
                path.contains("_posts/") && written.ends_with(SourcePath::new(path).stem())
            };
            self.spend(notes.len() * 16, tag.whole);
            notes.iter().map(String::as_str).find(is_post).unwrap_or(written)
        } else {
            written
        };
        self.out.write(&site::url(path), tag.whole);
    }

    fn count(&mut self, tag: TemplateTag<'_>) {
        let counter = self.counters.entry(tag.markup.text.trim().to_owned()).or_default();
        let before = *counter;
        *counter += if tag.name == "decrement" { -1 } else { 1 };
        let value = match tag.name {
            "increment" => Object::Integer(before),
            "decrement" => Object::Integer(before - 1),
            _ => {
                let mut parser = ExpressionParser::new(tag.markup.text, self.engine);
                let mut choices = Vec::new();
                while let Some(choice) = parser.value() {
                    // A colon follows the name of the cycle.
                    choices.extend(Some(choice).filter(|_| !parser.take(":")));
                    parser.take(",");
                }
                let choice = usize::try_from(before)
                    .ok()
                    .and_then(|round| round.checked_rem(choices.len()));
                choice.map_or(Object::Nil, |choice| self.evaluate(&choices[choice], tag.whole))
            }
        };
        self.write(&value, tag.whole);
    }
}
