//! Splits a text into its tags, and nests them. Nothing here fails: what is no tag is text.

use super::{
    Engine,
    expression::{Expression, ExpressionParser},
    value::Object,
};
use crate::formats::markdown::{expansion::traced::TracedText, syntax::is_name};

/// Bounds the recursion of the renderer within one file.
pub const MAX_NESTING: usize = 32;

pub enum TemplateNode<'a> {
    Text(TracedText<'a>),
    /// `{{ … }}`
    Output(Expression<'a>, TracedText<'a>),
    /// `{{ site.url }}`, before a path.
    Host(TracedText<'a>),
    Tag(TemplateTag<'a>),
    Block(Vec<Clause<'a>>),
    UnclosedComment(TracedText<'a>),
    TooDeep(TracedText<'a>),
}

/// A block's opening tag, or one such as `else`, with the nodes that follow it.
pub type Clause<'a> = (TemplateTag<'a>, Vec<TemplateNode<'a>>);

/// `{% name markup %}`
#[derive(Clone, Copy)]
pub struct TemplateTag<'a> {
    pub name: &'a str,
    pub markup: TracedText<'a>,
    pub whole: TracedText<'a>,
}

struct Template<'a> {
    engine: Engine,
    /// What is not read yet.
    rest: TracedText<'a>,
    /// Whether a `%}` is left in it.
    has_tag_end: bool,
    nodes: Vec<TemplateNode<'a>>,
    /// The blocks that are not yet closed.
    open: Vec<Vec<Clause<'a>>>,
}

pub fn parse(text: TracedText<'_>, engine: Engine) -> Vec<TemplateNode<'_>> {
    let mut template =
        Template { engine, rest: text, has_tag_end: true, nodes: Vec::new(), open: Vec::new() };
    let mut searched = 0;
    while let Some(found) = template.rest.text[searched..].find('{') {
        searched = template.markup_at(searched + found);
    }
    template.push(TemplateNode::Text(template.rest));
    while !template.open.is_empty() {
        template.close();
    }
    template.nodes
}

impl<'a> Template<'a> {
    /// Reads the markup at an offset of the rest, if there is any. Gives the offset from which to
    /// search on.
    fn markup_at(&mut self, start: usize) -> usize {
        let ahead = self.rest.after(start);
        match ahead.text.as_bytes().get(1) {
            Some(b'{') => self.output(start, ahead),
            Some(b'%') => match self.tag(ahead) {
                Some(tag) => {
                    self.advance(start, tag.whole);
                    self.add_tag(tag);
                    0
                }
                None => start + 1,
            },
            Some(b'#') if self.engine == Engine::Jinja => self.jinja_comment(start, ahead),
            _ => start + 1,
        }
    }

    fn output(&mut self, start: usize, ahead: TracedText<'a>) -> usize {
        let inside = &ahead.text["{{".len()..];
        let mut parser =
            ExpressionParser::new(inside.strip_prefix('-').unwrap_or(inside), self.engine);
        let expression = parser.filtered().filter(|_| parser.take("-}}") || parser.take("}}"));
        let length = ahead.text.len() - parser.rest.len();
        match expression {
            // Like `{{1, 2}}`, which is no expression, `{{0}}` is C.
            Some(Expression::Literal(Object::Integer(_) | Object::Float(_))) => start + length,
            Some(expression) => {
                let whole = ahead.before(length);
                self.advance(start, whole);
                let is_site = whole.text.trim_matches(['{', '}', ' ']) == "site.url";
                let starts_address = is_site && self.rest.text.starts_with(['/', '{']);
                self.push(if starts_address {
                    TemplateNode::Host(whole)
                } else {
                    TemplateNode::Output(expression, whole)
                });
                0
            }
            None if self.engine == Engine::Jinja && parser.rest.starts_with('(') => {
                self.call(start, ahead, length)
            }
            // In `{{{ a }}}`, the second brace may start an output.
            None => start + if length > 2 { length } else { 1 },
        }
    }

    /// Jinja's `{{ name(…) }}`, which calls a function of the course's own.
    fn call(&mut self, start: usize, ahead: TracedText<'a>, bracket: usize) -> usize {
        let end = ahead.text[bracket..].find(['{', '}']).map(|length| bracket + length);
        let Some(end) = end.filter(|end| ahead.text[*end..].starts_with("}}")) else {
            return start + bracket;
        };
        let whole = ahead.before(end + 2);
        self.advance(start, whole);
        self.push(TemplateNode::Tag(TemplateTag {
            name: "macro()",
            markup: whole.before(0),
            whole,
        }));
        0
    }

    fn jinja_comment(&mut self, start: usize, ahead: TracedText<'a>) -> usize {
        // A heading's `{#id}` and a shell's `${#list}` close with a bare brace.
        let word =
            ahead.text["{#".len()..].trim_start_matches(|c| is_name(c) || "[@*].:".contains(c));
        if word.starts_with('}') {
            return start + 1;
        }
        let end = ahead.text[2..].find("#}").map(|length| length + 4);
        self.advance(start, ahead.before(end.unwrap_or(ahead.text.len())));
        if end.is_none() {
            self.push(TemplateNode::UnclosedComment(ahead.before(2)));
        }
        0
    }

    fn tag(&mut self, ahead: TracedText<'a>) -> Option<TemplateTag<'a>> {
        let inside = ahead.text["{%".len()..].trim_start_matches('-').trim_start();
        let name_length = if inside.starts_with('#') { 1 } else { inside.find(|c| !is_name(c))? };
        let name = inside[..name_length].trim_end_matches('-');
        let markup_start = ahead.text.len() - inside.len() + name.len();
        if name.is_empty() || !self.has_tag_end {
            return None;
        }
        let Some(end) = ahead.text[markup_start..]
            .find("%}")
            .map(|length| markup_start + length)
        else {
            self.has_tag_end = false;
            return None;
        };
        let markup = ahead.slice(markup_start..end);
        Some(TemplateTag {
            name,
            markup: markup.before(markup.text.trim_end_matches('-').len()),
            whole: ahead.before(end + 2),
        })
    }

    /// Takes the text before some markup, and then the markup. A dash inside its braces trims the
    /// text on that side.
    fn advance(&mut self, start: usize, markup: TracedText<'a>) {
        let before = &self.rest.text[..start];
        let end = if markup.text[2..].starts_with('-') { before.trim_end().len() } else { start };
        self.push(TemplateNode::Text(self.rest.before(end)));
        self.rest = self.rest.after(start + markup.text.len());
        if ["-}}", "-%}", "-#}"].iter().any(|end| markup.text.ends_with(end)) {
            self.rest = self
                .rest
                .after(self.rest.text.len() - self.rest.text.trim_start().len());
        }
    }

    fn add_tag(&mut self, tag: TemplateTag<'a>) {
        let innermost = self.open.last().map(|block| block[0].0.name);
        match (tag.name, innermost) {
            ("#", _) => {}
            ("raw", _) => {
                let text = self.verbatim("raw", false).unwrap_or_else(|| self.take_rest());
                self.push(TemplateNode::Text(text));
            }
            ("comment", _) => {
                if self.verbatim("comment", true).is_none() {
                    self.take_rest();
                    self.push(TemplateNode::UnclosedComment(tag.whole));
                }
            }
            ("if" | "unless" | "case" | "for" | "capture" | "highlight" | "macro", _) => {
                if self.open.len() < MAX_NESTING {
                    self.open.push(vec![(tag, Vec::new())]);
                } else {
                    self.take_rest();
                    self.nodes.insert(0, TemplateNode::TooDeep(tag.whole));
                }
            }
            ("elsif" | "elif" | "else" | "when", Some("if" | "unless" | "case" | "for")) => {
                if let Some(block) = self.open.last_mut() {
                    block.push((tag, Vec::new()));
                }
            }
            (name, Some(innermost)) if name.strip_prefix("end") == Some(innermost) => self.close(),
            _ => self.push(TemplateNode::Tag(tag)),
        }
    }

    /// Takes the text up to the tag that ends `name`, and that tag.
    fn verbatim(&mut self, name: &str, nests: bool) -> Option<TracedText<'a>> {
        let text = self.rest;
        let mut depth = 0usize;
        for (start, _) in text.text.match_indices("{%") {
            let inside = text.text[start + 2..].trim_start_matches('-').trim_start();
            let ended = inside.strip_prefix("end");
            let Some(after) = ended.unwrap_or(inside).strip_prefix(name) else { continue };
            let Some(after) = after.trim_start().trim_start_matches('-').strip_prefix("%}") else {
                continue;
            };
            match ended {
                None => depth += usize::from(nests),
                Some(_) if depth > 0 => depth -= 1,
                Some(_) => {
                    self.rest = text.after(start);
                    self.advance(0, text.slice(start..text.text.len() - after.len()));
                    return Some(text.before(start));
                }
            }
        }
        None
    }

    fn take_rest(&mut self) -> TracedText<'a> {
        let end = self.rest.after(self.rest.text.len());
        std::mem::replace(&mut self.rest, end)
    }

    fn close(&mut self) {
        if let Some(block) = self.open.pop() {
            self.push(TemplateNode::Block(block));
        }
    }

    fn push(&mut self, node: TemplateNode<'a>) {
        match self.open.last_mut().and_then(|block| block.last_mut()) {
            _ if matches!(node, TemplateNode::Text(text) if text.text.is_empty()) => {}
            Some((_, nodes)) => nodes.push(node),
            None => self.nodes.push(node),
        }
    }
}
