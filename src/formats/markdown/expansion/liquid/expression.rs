//! What stands inside a tag: values, filters and conditions.

use super::{Engine, value::Object};
use crate::formats::markdown::syntax::is_name;

/// Bounds the recursion over brackets and over `and` and `or`.
const MAX_DEPTH: usize = 32;

pub enum Expression<'a> {
    Literal(Object),
    /// A variable's name, and the keys that follow it.
    Variable(&'a str, Vec<Expression<'a>>),
    /// `(1..n)`
    Range(Box<[Expression<'a>; 2]>),
    Filtered(Box<Expression<'a>>, Vec<Filter<'a>>),
    Binary(Operator, Box<[Expression<'a>; 2]>),
    Not(Box<Expression<'a>>),
}

pub struct Filter<'a> {
    pub name: &'a str,
    pub arguments: Vec<Expression<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Contains,
    In,
}

const COMPARISONS: [(&str, Operator); 9] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<>", Operator::Unequal),
    ("<=", Operator::LessOrEqual),
    (">=", Operator::GreaterOrEqual),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("contains", Operator::Contains),
    ("in", Operator::In),
];

pub struct ExpressionParser<'a> {
    pub rest: &'a str,
    engine: Engine,
    depth: usize,
}

impl<'a> ExpressionParser<'a> {
    pub fn new(text: &'a str, engine: Engine) -> Self {
        Self { rest: text, engine, depth: 0 }
    }

    /// Takes a sign or a whole word, if it comes next.
    pub fn take(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        let after = after
            .filter(|after| !(token.ends_with(char::is_alphabetic) && after.starts_with(is_name)));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let name = &text[..text.find(|c| !is_name(c)).unwrap_or(text.len())];
        // The dash of `-}}` is no part of it.
        let name =
            if text[name.len()..].starts_with("}}") { name.trim_end_matches('-') } else { name };
        self.rest = &text[name.len()..];
        Some(name).filter(|name| !name.is_empty())
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    /// Liquid's `and` and `or` bind alike, from the right. In Jinja, `and` binds more tightly.
    pub fn condition(&mut self) -> Option<Expression<'a>> {
        self.nested(|parser| {
            let mut left = parser.comparison()?;
            if parser.engine == Engine::Jinja {
                for _ in 0..MAX_DEPTH {
                    if parser.take("and") {
                        left = Expression::Binary(
                            Operator::And,
                            Box::new([left, parser.comparison()?]),
                        );
                    }
                }
            }
            for (word, operator) in [("and", Operator::And), ("or", Operator::Or)] {
                if parser.take(word) {
                    return Some(Expression::Binary(
                        operator,
                        Box::new([left, parser.condition()?]),
                    ));
                }
            }
            Some(left)
        })
    }

    fn comparison(&mut self) -> Option<Expression<'a>> {
        let is_jinja = self.engine == Engine::Jinja;
        if is_jinja && self.take("not") {
            return Some(Expression::Not(Box::new(self.nested(Self::comparison)?)));
        }
        let left = if is_jinja { self.filtered()? } else { self.value()? };
        if is_jinja && self.take("is") {
            let operator = if self.take("not") { Operator::Equal } else { Operator::Unequal };
            let pair = Box::new([left, Expression::Literal(Object::Nil)]);
            return self.take("defined").then_some(Expression::Binary(operator, pair));
        }
        match COMPARISONS.iter().find(|(sign, _)| self.take(sign)) {
            Some((_, operator)) => {
                Some(Expression::Binary(*operator, Box::new([left, self.value()?])))
            }
            None => Some(left),
        }
    }

    /// A value and its filters: `a | f: b, c`, or in Jinja `a | f(b, c)`.
    pub fn filtered(&mut self) -> Option<Expression<'a>> {
        let value = self.value()?;
        let mut filters = Vec::new();
        while self.take("|") {
            let mut filter = Filter { name: self.name()?, arguments: Vec::new() };
            let has_brackets = self.take("(");
            if has_brackets || self.take(":") {
                filter.arguments.extend(self.value());
                while self.take(",") {
                    filter.arguments.push(self.value()?);
                    // The value of a named argument.
                    if self.take(":") {
                        self.value()?;
                    }
                }
            }
            if has_brackets && !self.take(")") {
                return None;
            }
            filters.push(filter);
        }
        Some(if filters.is_empty() {
            value
        } else {
            Expression::Filtered(Box::new(value), filters)
        })
    }

    pub fn value(&mut self) -> Option<Expression<'a>> {
        self.rest = self.rest.trim_start();
        let digits = self.rest.strip_prefix('-').unwrap_or(self.rest);
        if let Some(quote) = self.rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            let text;
            (text, self.rest) = self.rest[1..].split_once(quote)?;
            Some(Expression::Literal(text.into()))
        } else if digits.starts_with(|c: char| c.is_ascii_digit()) {
            Some(Expression::Literal(self.number(digits)))
        } else if self.take("(") {
            self.nested(Self::bracketed)
        } else {
            self.variable()
        }
    }

    /// A quoted text in which a backslash escapes the quote, as only an include's parameter may be.
    pub fn escaped_text(&mut self) -> Option<String> {
        let text = self.rest.trim_start();
        let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        let (end, _) = text
            .match_indices(quote)
            .skip(1)
            .find(|(at, _)| !text[..*at].ends_with('\\'))?;
        self.rest = &text[end + 1..];
        Some(text[1..end].replace(&format!("\\{quote}"), &quote.to_string()))
    }

    fn number(&mut self, digits: &'a str) -> Object {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut after = digits.trim_start_matches(is_digit);
        if let Some(fraction) = after
            .strip_prefix('.')
            .filter(|fraction| fraction.starts_with(is_digit))
        {
            after = fraction.trim_start_matches(is_digit);
        }
        let number = Object::from(&self.rest[..self.rest.len() - after.len()]).number();
        self.rest = after;
        number
    }

    fn bracketed(&mut self) -> Option<Expression<'a>> {
        let mut inner =
            if self.engine == Engine::Jinja { self.condition()? } else { self.value()? };
        if self.take("..") {
            inner = Expression::Range(Box::new([inner, self.value()?]));
        }
        self.take(")").then_some(inner)
    }

    fn variable(&mut self) -> Option<Expression<'a>> {
        let name = self.name()?;
        let mut keys = Vec::new();
        loop {
            if self.rest.starts_with('.') && !self.rest.starts_with("..") && self.take(".") {
                keys.push(Expression::Literal(self.name()?.into()));
            } else if self.rest.starts_with('[') && self.take("[") {
                keys.push(self.nested(Self::value).filter(|_| self.take("]"))?);
            } else {
                break;
            }
        }
        Some(match name {
            "true" | "True" => Expression::Literal(Object::Bool(true)),
            "false" | "False" => Expression::Literal(Object::Bool(false)),
            "nil" | "null" | "None" => Expression::Literal(Object::Nil),
            "empty" | "blank" => Expression::Literal(Object::Empty),
            _ => Expression::Variable(name, keys),
        })
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Option<Expression<'a>>,
    ) -> Option<Expression<'a>> {
        self.depth += 1;
        let expression = if self.depth <= MAX_DEPTH { parse(self) } else { None };
        self.depth -= 1;
        expression
    }
}
