//! Walks a template's nodes, within a bound on the work.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::{
    Engine,
    expression::ExpressionParser,
    template::{self, Clause, MAX_NESTING, TemplateNode, TemplateTag},
    value::Object,
};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::markdown::expansion::{
        comments, listings::FENCE, rewriter::Rewriter, traced::TracedText,
    },
};

const MAX_STEPS: usize = 2_000_000;
/// Work is counted in bytes read or made. A tag, or one round of a loop, is a step.
pub const STEP: usize = 64;
/// Bounds the recursion through the blocks of all included files together.
const MAX_DEPTH: usize = 100;

pub struct Renderer<'s, 'a> {
    pub engine: Engine,
    pub out: &'s mut Rewriter<'a>,
    /// The note's front matter, with what the generator adds.
    pub page: Object,
    /// Whether this is the `content` of another page.
    pub is_in_other_page: bool,
    /// What `assign` and `capture` have set.
    pub assigned: HashMap<String, Object>,
    /// The variables of loops and includes, the innermost last.
    pub locals: Vec<(String, Object)>,
    pub counters: HashMap<String, i64>,
    /// What has been read of the project's settings and files, under the name that asks for it.
    pub known: HashMap<String, Object>,
    /// How many values so far were guesses.
    pub guesses: usize,
    /// The variables that hold a guess.
    pub guessed: HashSet<String>,
    work: usize,
    depth: usize,
}

/// How the nodes after one are to be treated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    Next,
    Continue,
    Break,
}

impl<'s, 'a> Renderer<'s, 'a> {
    pub fn new(engine: Engine, page: Object, out: &'s mut Rewriter<'a>) -> Self {
        let (assigned, locals, counters, known) = Default::default();
        Self {
            engine,
            out,
            page,
            is_in_other_page: false,
            assigned,
            locals,
            counters,
            known,
            guesses: 0,
            guessed: HashSet::default(),
            work: 0,
            depth: 0,
        }
    }

    pub fn render(&mut self, text: TracedText<'_>) -> Flow {
        self.spend(text.text.len(), text);
        self.nodes(&template::parse(text, self.engine))
    }

    /// Counts work that is about to be done, and tells whether it is within the limit.
    pub fn spend(&mut self, work: usize, tag: TracedText<'_>) -> bool {
        self.out.input.spend(work.min(MAX_STEPS * STEP));
        self.work = self.work.saturating_add(work);
        if self.work > MAX_STEPS * STEP {
            let message =
                format!("this note's template takes more than the limit of {MAX_STEPS} steps");
            self.out.report(Diagnostic::error(Problem::PastLimit, message), tag);
        }
        !self.out.has_refused()
    }

    /// What `render` writes, as a text.
    pub fn capture(&mut self, render: impl FnOnce(&mut Self) -> Flow) -> String {
        let aside = Rewriter::new(self.out.input);
        let outer = mem::replace(self.out, aside);
        render(self);
        let aside = mem::replace(self.out, outer);
        self.out.absorb(aside)
    }

    pub fn nodes(&mut self, nodes: &[TemplateNode<'_>]) -> Flow {
        self.depth += 1;
        let flow = nodes
            .iter()
            .map(|node| self.node(node))
            .find(|flow| *flow != Flow::Next);
        self.depth -= 1;
        flow.unwrap_or(Flow::Next)
    }

    fn node(&mut self, node: &TemplateNode<'_>) -> Flow {
        let whole = match node {
            TemplateNode::Text(whole)
            | TemplateNode::Host(whole)
            | TemplateNode::Output(_, whole)
            | TemplateNode::UnclosedComment(whole)
            | TemplateNode::TooDeep(whole) => *whole,
            TemplateNode::Tag(tag) => tag.whole,
            TemplateNode::Block(branches) => branches[0].0.whole,
        };
        if self.depth > MAX_DEPTH {
            self.out.report(too_deep(MAX_DEPTH), whole);
        }
        if !self.spend(STEP + whole.text.len(), whole) {
            return Flow::Break;
        }
        match node {
            TemplateNode::Text(text) => self.out.copy(*text),
            TemplateNode::Output(expression, _) => match self.evaluate(expression, whole) {
                Object::Nil if self.engine == Engine::Jinja => {
                    self.out.fail(
                        Diagnostic::unrendered(
                            "a variable that is undefined, or that a script sets",
                        ),
                        whole,
                    );
                }
                value => self.write(&value, whole),
            },
            // A link into the old site is one into ours. A command that downloads from it needs the
            // whole address.
            TemplateNode::Host(_) if self.out.is_in_address() => {}
            TemplateNode::Host(_) => {
                let host = self.site_member("url");
                self.write(&host, whole);
            }
            TemplateNode::Tag(tag) => return self.tag(*tag),
            TemplateNode::Block(branches) => return self.block(branches),
            TemplateNode::UnclosedComment(_) => self.out.report(comments::never_closed(), whole),
            TemplateNode::TooDeep(_) => self.out.report(too_deep(MAX_NESTING), whole),
        }
        Flow::Next
    }

    fn block(&mut self, branches: &[Clause<'_>]) -> Flow {
        let (tag, body) = &branches[0];
        match tag.name {
            "for" => return self.repeat(branches),
            "capture" => {
                let (text, is_guess) = self.watching(|it| it.capture(|it| it.nodes(body)));
                self.set_variable(
                    tag.markup.text.trim().trim_matches(['"', '\'']),
                    text.into(),
                    is_guess,
                );
            }
            "highlight" => {
                let info = tag
                    .markup
                    .text
                    .trim()
                    .replace("mark_lines", "hl_lines")
                    .replace('\n', " ");
                self.out.write_line(&format!("{FENCE}{info}"), tag.whole);
                self.nodes(body);
                self.out.write_line(FENCE, tag.whole);
            }
            // Macros are not run. Each call gets a warning.
            "macro" => {}
            _ => return self.choose(branches),
        }
        Flow::Next
    }

    fn repeat(&mut self, branches: &[Clause<'_>]) -> Flow {
        let (tag, body) = &branches[0];
        let (items, is_guess) = self.watching(|it| it.loop_items(*tag));
        if is_guess {
            return self.leave_out(branches, *tag);
        }
        let Some((name, items)) = items else {
            self.out
                .fail(Diagnostic::unrendered("a loop of this form"), tag.whole);
            return Flow::Next;
        };
        if items.is_empty() {
            return branches
                .get(1)
                .map_or(Flow::Next, |(_, otherwise)| self.nodes(otherwise));
        }
        let length = items.len();
        for (index, item) in items.into_iter().enumerate() {
            let state = Object::table([
                ("index", (index + 1).into()),
                ("index0", index.into()),
                ("rindex", (length - index).into()),
                ("rindex0", (length - index - 1).into()),
                ("first", Object::Bool(index == 0)),
                ("last", Object::Bool(index + 1 == length)),
                ("length", length.into()),
            ]);
            let state_name = if self.engine == Engine::Liquid { "forloop" } else { "loop" };
            self.locals
                .extend([(name.to_owned(), item), (state_name.to_owned(), state)]);
            let flow = if self.spend(STEP + name.len(), tag.whole) {
                self.nodes(body)
            } else {
                Flow::Break
            };
            self.locals.truncate(self.locals.len() - 2);
            if flow == Flow::Break {
                break;
            }
        }
        Flow::Next
    }

    /// Reads `name in list reversed offset: 1 limit: 2`.
    fn loop_items<'t>(&mut self, tag: TemplateTag<'t>) -> Option<(&'t str, Vec<Object>)> {
        let mut parser = ExpressionParser::new(tag.markup.text, self.engine);
        let name = parser.name().filter(|_| parser.take("in"))?;
        let list =
            if self.engine == Engine::Liquid { parser.value()? } else { parser.filtered()? };
        let list = self.evaluate(&list, tag.whole);
        let (mut offset, mut limit, mut is_reversed) = (0, usize::MAX, false);
        while let Some(option) = parser.name() {
            is_reversed |= option == "reversed";
            if parser.take(":") {
                let value = self.evaluate(&parser.value()?, tag.whole);
                let count = value.integer().try_into().unwrap_or(0);
                if option == "offset" {
                    offset = count;
                } else if value.is_true() {
                    limit = count;
                }
                parser.take(",");
            } else if self.engine == Engine::Jinja {
                return None;
            }
        }
        let is_read = self.engine == Engine::Liquid || parser.is_at_end();
        if !is_read || !self.spend(list.size() * STEP, tag.whole) {
            return None;
        }
        let mut items: Vec<Object> =
            list.items().iter().skip(offset).take(limit).cloned().collect();
        if is_reversed {
            items.reverse();
        }
        Some((name, items))
    }
}

fn too_deep(limit: usize) -> Diagnostic {
    Diagnostic::error(Problem::PastLimit, format!("tags nest deeper than the limit of {limit}"))
}
