//! Chooses the branch of an `if` or a `case`. If that depends on what we cannot know, no branch
//! shows.
//!
//! The time of day, an unknown filter and a script's variables give guesses, and so does all that
//! is made from one.

use super::{
    Engine,
    expression::ExpressionParser,
    render::{Flow, Renderer, STEP},
    template::{Clause, TemplateNode, TemplateTag},
    value::Object,
};
use crate::base::diagnostic::{Diagnostic, Problem};

impl Renderer<'_, '_> {
    pub fn choose(&mut self, clauses: &[Clause<'_>]) -> Flow {
        let opening = clauses[0].0;
        let (subject, is_guess) = match opening.name {
            "case" => self.watching(|it| Some(it.value_of(opening, ExpressionParser::value))),
            _ => (None, false),
        };
        for (tag, body) in &clauses[usize::from(subject.is_some())..] {
            let (holds, is_own_guess) = self.watching(|it| match &subject {
                _ if tag.name == "else" => Some(true),
                Some(subject) => Some(it.is_case(subject, *tag)),
                None => it.holds(*tag),
            });
            match holds.filter(|_| !is_guess && !is_own_guess) {
                Some(true) => return self.nodes(body),
                Some(false) => {}
                None => return self.leave_out(clauses, *tag),
            }
        }
        Flow::Next
    }

    /// What `work` gives, and whether that rests on a guess.
    pub fn watching<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.guesses;
        let result = work(self);
        (result, self.guesses > before)
    }

    pub fn set_variable(&mut self, name: &str, value: Object, is_guess: bool) {
        self.assigned.insert(name.to_owned(), value);
        if is_guess {
            self.guessed.insert(name.to_owned());
        } else {
            self.guessed.remove(name);
        }
    }

    /// Skips a block whose condition cannot be decided.
    pub fn leave_out(&mut self, clauses: &[Clause<'_>], tag: TemplateTag<'_>) -> Flow {
        let message = "cannot tell whether this condition holds, so none of its branches is shown";
        self.out
            .report(Diagnostic::warning(Problem::UndecidedCondition, message).tallied(), tag.whole);
        self.guesses += 1;
        self.doubt(clauses)
    }

    /// What a skipped block might have assigned is a guess from now on, and a loop that it might
    /// have left is left.
    fn doubt(&mut self, clauses: &[Clause<'_>]) -> Flow {
        let mut flow = Flow::Next;
        for (opening, body) in clauses {
            self.spend(STEP * (1 + body.len()), opening.whole);
            self.doubt_variable_of(*opening);
            for node in body {
                let own = match node {
                    TemplateNode::Block(inner) => self.doubt(inner),
                    TemplateNode::Tag(tag) if tag.name == "break" => Flow::Break,
                    TemplateNode::Tag(tag) if tag.name == "continue" => Flow::Continue,
                    TemplateNode::Tag(tag) => {
                        self.doubt_variable_of(*tag);
                        Flow::Next
                    }
                    _ => Flow::Next,
                };
                flow = flow.max(own);
            }
        }
        if clauses[0].0.name == "for" { Flow::Next } else { flow }
    }

    fn doubt_variable_of(&mut self, tag: TemplateTag<'_>) {
        if matches!(tag.name, "assign" | "set" | "capture") {
            let name = ExpressionParser::new(tag.markup.text, self.engine).name();
            self.guessed.extend(name.map(str::to_owned));
        }
    }

    /// `None` if the condition cannot be read.
    fn holds(&mut self, tag: TemplateTag<'_>) -> Option<bool> {
        let mut parser = ExpressionParser::new(tag.markup.text, self.engine);
        // Liquid ignores whatever follows a condition.
        let condition = parser
            .condition()
            .filter(|_| self.engine == Engine::Liquid || parser.is_at_end())?;
        self.spend(STEP + tag.whole.text.len(), tag.whole);
        let value = self.evaluate(&condition, tag.whole);
        Some(self.is_true(&value) != (tag.name == "unless"))
    }

    fn is_case(&mut self, subject: &Object, when: TemplateTag<'_>) -> bool {
        let mut parser = ExpressionParser::new(when.markup.text, self.engine);
        while let Some(case) = parser
            .value()
            .filter(|_| self.spend(STEP + subject.weight(), when.whole))
        {
            if self.evaluate(&case, when.whole) == *subject {
                return true;
            }
            let _ = parser.take(",") || parser.take("or");
        }
        self.spend(when.whole.text.len(), when.whole);
        false
    }
}
