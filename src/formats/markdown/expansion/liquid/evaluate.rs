//! From an expression to its value. What is undefined is nil.

use std::cmp::Ordering;

use super::{
    Engine,
    expression::{Expression, ExpressionParser, Filter, Operator},
    filters,
    render::{Renderer, STEP},
    template::TemplateTag,
    value::Object,
};
use crate::{
    base::diagnostic::Diagnostic,
    formats::markdown::expansion::{context::Context, traced::TracedText},
};

impl Renderer<'_, '_> {
    /// The value of what a tag holds.
    pub fn value_of<'t>(
        &mut self,
        tag: TemplateTag<'t>,
        parse: fn(&mut ExpressionParser<'t>) -> Option<Expression<'t>>,
    ) -> Object {
        let expression = parse(&mut ExpressionParser::new(tag.markup.text, self.engine));
        expression.map_or(Object::Nil, |expression| self.evaluate(&expression, tag.whole))
    }

    pub fn is_true(&self, value: &Object) -> bool {
        value.is_true()
            && (self.engine == Engine::Liquid
                || !(value.is_empty() || *value == Object::Integer(0)))
    }

    pub fn evaluate(&mut self, expression: &Expression<'_>, tag: TracedText<'_>) -> Object {
        match expression {
            _ if self.out.has_refused() => Object::Nil,
            Expression::Literal(value) => value.clone(),
            Expression::Variable(name, keys) => {
                let mut value = self.variable(name, tag);
                for key in keys {
                    let key = self.evaluate(key, tag);
                    let text_length = if let Object::Text(_) = value { value.weight() } else { 0 };
                    self.spend(key.weight() + text_length, tag);
                    value = match value {
                        Object::Site => self.site_member(&key.to_string()),
                        Object::Data => self.data(&key.to_string(), tag),
                        _ => value.member(&key),
                    };
                }
                value
            }
            Expression::Range(ends) => {
                let [first, last] =
                    [&ends[0], &ends[1]].map(|end| self.evaluate(end, tag).integer());
                let count = usize::try_from(last.saturating_sub(first)).unwrap_or(0);
                let is_allowed = self.spend(count.saturating_mul(STEP), tag);
                if is_allowed { (first..=last).map(Object::Integer).collect() } else { Object::Nil }
            }
            Expression::Filtered(value, filters) => {
                let value = self.evaluate(value, tag);
                filters
                    .iter()
                    .fold(value, |value, filter| self.filter(value, filter, tag))
            }
            Expression::Binary(operator, sides) => {
                let left = self.evaluate(&sides[0], tag);
                // The other side may be a guess, and need not count.
                match (operator, self.is_true(&left)) {
                    (Operator::And, false) => return Object::Bool(false),
                    (Operator::Or, true) => return Object::Bool(true),
                    _ => {}
                }
                let right = self.evaluate(&sides[1], tag);
                Object::Bool(self.compare(&left, *operator, &right, tag))
            }
            Expression::Not(inner) => {
                let inner = self.evaluate(inner, tag);
                Object::Bool(!self.is_true(&inner))
            }
        }
    }

    fn variable(&mut self, name: &str, tag: TracedText<'_>) -> Object {
        self.guesses += usize::from(self.guessed.contains(name));
        let local = self
            .locals
            .iter()
            .rev()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value);
        local
            .or(self.assigned.get(name))
            .cloned()
            .unwrap_or_else(|| self.global(name, tag))
    }

    fn compare(
        &mut self,
        left: &Object,
        operator: Operator,
        right: &Object,
        tag: TracedText<'_>,
    ) -> bool {
        let is_ordered = |is_right: fn(Ordering) -> bool| left.compare(right).is_some_and(is_right);
        match operator {
            Operator::And => self.is_true(left) && self.is_true(right),
            Operator::Or => self.is_true(left) || self.is_true(right),
            _ if !self.spend(left.weight() + right.weight(), tag) => false,
            Operator::Equal => left == right,
            Operator::Unequal => left != right,
            Operator::Less => is_ordered(Ordering::is_lt),
            Operator::LessOrEqual => is_ordered(Ordering::is_le),
            Operator::Greater => is_ordered(Ordering::is_gt),
            Operator::GreaterOrEqual => is_ordered(Ordering::is_ge),
            Operator::Contains => left.contains(right),
            Operator::In => right.contains(left),
        }
    }

    fn filter(
        &mut self,
        value: Object,
        Filter { name, arguments }: &Filter<'_>,
        tag: TracedText<'_>,
    ) -> Object {
        let arguments: Vec<Object> = arguments
            .iter()
            .map(|argument| self.evaluate(argument, tag))
            .collect();
        let is_allowed = [&value]
            .into_iter()
            .chain(&arguments)
            .all(|value| self.spend(value.weight(), tag));
        if !is_allowed || !self.spend(filters::growth(name, &value, &arguments), tag) {
            return Object::Nil;
        }
        // A page's text stays Markdown, so that what it hides can still be told.
        if matches!(value, Object::Content(_)) {
            if matches!(*name, "markdownify" | "strip" | "default") {
                return value;
            }
            self.guesses += 1;
            let what = format_args!("the filter `{name}` on a page's `content`");
            self.out.report(Diagnostic::unrendered(what), tag);
            return Object::Nil;
        }
        if let ("where_exp" | "find_exp", [variable, condition]) = (*name, &arguments[..]) {
            let found = self.select(&value, &variable.to_string(), &condition.to_string(), tag);
            return if *name == "find_exp" { found.member(&Object::Integer(0)) } else { found };
        }
        if *name == "absolute_url" && self.out.context("`") == Context::Code {
            let site = &self.out.input.dialect.setup().site;
            let (host, base) = (site.url.as_deref().unwrap_or_default(), &site.base_path);
            return format!("{host}{base}/{}", value.to_string().trim_start_matches('/')).into();
        }
        let is_clock = name.starts_with("date") && matches!(&*value.to_string(), "now" | "today");
        self.guesses += usize::from(is_clock);
        filters::apply(name, &value, &arguments).unwrap_or_else(|| {
            self.guesses += 1;
            self.out
                .report(Diagnostic::unrendered(format_args!("the filter `{name}`")), tag);
            value
        })
    }

    fn select(
        &mut self,
        list: &Object,
        variable: &str,
        condition: &str,
        tag: TracedText<'_>,
    ) -> Object {
        // Liquid's conditions hold no filters, so this cannot call itself.
        let Some(parsed) = ExpressionParser::new(condition, Engine::Liquid).condition() else {
            return Object::Nil;
        };
        let mut holds = |item: &&Object| {
            self.locals.push((variable.to_owned(), (*item).clone()));
            let holds = self.spend(variable.len() + condition.len(), tag)
                && self.evaluate(&parsed, tag).is_true();
            self.locals.pop();
            holds
        };
        list.items().iter().filter(&mut holds).cloned().collect()
    }
}
