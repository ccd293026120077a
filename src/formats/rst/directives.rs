//! Takes a directive apart into its argument, options and body. What it means is left to the
//! document's passes.

use std::mem;

use super::{
    DEFAULT_ROLE, RstReader,
    definitions::OwnRole,
    explicit,
    lines::{self, SourceLine},
    lists,
};
use crate::formats::document::{
    Argument, Attributes, DirectiveShape, ReadsMarkup, add_directive,
    tree::{Directive, Element, Node},
};

pub struct Parts<'l, 't> {
    pub argument: &'l [SourceLine<'t>],
    pub options: Attributes,
    pub body: &'l mut [SourceLine<'t>],
}

impl<'a> RstReader<'_, 'a> {
    /// The first line starts with the name, which is `length` bytes long with its colons.
    pub(super) fn directive(&mut self, name: &str, length: usize, lines: &mut [SourceLine<'_>]) {
        let (name, first_line, whole) =
            (name.to_lowercase(), lines[0].range(), lines::range(lines));
        let shape = DirectiveShape::of(&name).unwrap_or_default();
        let Parts { argument, options, body } = Parts::of(lines, length, shape.argument);
        let mut directive = Directive::new(name, lines::joined(argument, " "), options);
        match &*directive.name {
            "role" => return self.define_role(&directive),
            "default-role" => {
                let role = directive.typed_argument;
                self.default_role = if role.is_empty() { DEFAULT_ROLE.into() } else { role };
                return;
            }
            _ => self.is_at_start = false,
        }
        if shape.argument == Argument::Title {
            directive.argument = self.title_from(argument);
        }
        if shape.has_text_body {
            directive.text = lines::verbatim(body);
            add_directive(directive, self.locate(whole), self);
        } else {
            self.with_blocks(Element::Directive(Box::new(directive)), first_line, body);
        }
    }

    fn title_from(&mut self, lines: &[SourceLine<'_>]) -> Vec<Node<'a>> {
        let outer = mem::take(self.tree);
        self.inlines(lines);
        let title = mem::replace(self.tree, outer);
        self.tree.adopt(title)
    }

    /// The argument is `name` or `name(base)`.
    fn define_role(&mut self, directive: &Directive<'_>) {
        let argument = directive.typed_argument.trim_end_matches(')').to_lowercase();
        let (name, base) = argument.split_once('(').unwrap_or((&argument, "span"));
        let format = directive.options.get("format").unwrap_or_default().to_owned();
        self.definitions
            .roles
            .insert(name.trim().to_owned(), OwnRole { base: base.trim().to_owned(), format });
    }
}

impl<'l, 't> Parts<'l, 't> {
    /// The argument and the options stand before the first blank line. Authors forget that line
    /// before the body.
    pub fn of(lines: &'l mut [SourceLine<'t>], name_length: usize, argument: Argument) -> Self {
        lines[0] = lines[0].after(name_length);
        let has_first = !lines[0].text.is_empty();
        let head_length = lines::unbroken(lines);
        let is_option = |line: &SourceLine<'_>| option(line.text).is_some();
        let options_start = (1..head_length)
            .find(|index| is_option(&lines[*index]))
            .unwrap_or(head_length);
        let is_block = |line: &SourceLine<'_>| {
            lists::bullet(line.text).is_some() || explicit::is_start(line.text)
        };
        let argument_end = match argument {
            Argument::None => usize::from(!has_first),
            Argument::Path => options_start.min(if has_first { 1 } else { 2 }),
            Argument::Title if has_first => (1..options_start)
                .find(|at| is_block(&lines[*at]))
                .unwrap_or(options_start),
            Argument::Title | Argument::Plain => 1,
        };
        // Among lines of code, one that looks like an option is none.
        let has_options = options_start == argument_end || argument == Argument::None;
        let mut options = Attributes::default();
        let mut end = options_start;
        while has_options
            && end < head_length
            && let Some((key, value)) = option(lines[end].text)
        {
            let count = lines::hanging(&lines[end..head_length]);
            let value = format!("{value}\n{}", lines::joined(&lines[end + 1..end + count], "\n"));
            options.push_option(key, value.trim());
            end += count;
        }
        // What precedes the options and is no argument belongs to the body.
        let options_length = end - options_start;
        lines[argument_end..end].rotate_right(options_length);
        let (head, body) = lines.split_at_mut(argument_end + options_length);
        if argument_end == 0 {
            body[0].indent = lines::margin(&body[1..]).unwrap_or(0);
        }
        Self { argument: &head[usize::from(!has_first)..argument_end], options, body }
    }
}

/// The key and the value in `:key: value`. Unlike a field, it may lack the blank.
fn option(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.strip_prefix(':')?.split_once(':')?;
    let is_key =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    let is_role =
        value.starts_with('`') || value.split(' ').next().is_some_and(|word| word.contains(":`"));
    (is_key && !is_role).then_some((key, value))
}
