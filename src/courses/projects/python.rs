//! The literal assignments of a Python script. Nothing is run.

use std::{collections::BTreeMap, iter::Peekable, slice};

use serde_json::{Map, Value};

use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, Span},
};

/// Bound what a script can make of its own names, as in `a = a + a` over and over.
const MAX_DEPTH: usize = 32;
const MAX_COPIED_BYTES: usize = 1 << 20;

pub struct Assignments {
    /// An object, with a key for each name whose value is known.
    pub values: Value,
    /// The names that get a value which only running the script would tell.
    unknown: BTreeMap<String, Span>,
    copied_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum PythonToken<'a> {
    Word(&'a str),
    Text(String),
    Sign(char),
}

type PythonTokens<'t, 'a> = Peekable<slice::Iter<'t, PythonToken<'a>>>;

impl Assignments {
    pub fn read(file: &SourceFile) -> Self {
        let mut assignments =
            Self { values: Map::new().into(), unknown: BTreeMap::new(), copied_bytes: 0 };
        let mut rest = &*file.text;
        while !rest.is_empty() {
            let start = file.text.len() - rest.len();
            let is_conditional = rest.starts_with([' ', '\t']);
            let tokens = logical_line(&mut rest);
            assignments.statement(&tokens, is_conditional, || {
                file.span(start..file.text.len() - rest.len()).first_line()
            });
        }
        assignments
    }

    pub fn sets(&self, name: &str) -> bool {
        self.values.get(name).is_some() || self.unknown.contains_key(name)
    }

    /// The value of a name of which nothing may be missed.
    pub fn in_full(&self, name: &str) -> Result<&Value, Diagnostic> {
        match self.unknown.get(name) {
            None => Ok(&self.values[name]),
            Some(span) => Err(Diagnostic::error(
                Problem::BadSetting,
                format!("cannot tell `{name}` without running this script"),
            )
            .at(span.clone())
            .hint("write it as a list of texts")),
        }
    }

    fn statement(
        &mut self,
        tokens: &[PythonToken<'_>],
        is_conditional: bool,
        place: impl FnOnce() -> Span,
    ) {
        use PythonToken::{Sign, Word};
        let (name, adds, expression) = match tokens {
            [Word(name), Sign('='), value @ ..] => (*name, false, value),
            [Word(name), Sign('+'), Sign('='), value @ ..] => (*name, true, value),
            [Word(name), Sign('.'), Word("append" | "extend"), value @ ..] => (*name, true, value),
            // What follows `if …:` on its line, or a type that follows a name.
            [Word(name), rest @ ..] => {
                let Some(colon) = rest.iter().position(|token| *token == Sign(':')) else { return };
                match rest.iter().position(|token| *token == Sign('=')) {
                    Some(equals) if colon == 0 && *name != "else" => {
                        (*name, false, &rest[equals + 1..])
                    }
                    _ if is_conditional && colon > 0 => return,
                    _ => return self.statement(&rest[colon + 1..], true, place),
                }
            }
            _ => return,
        };
        let mut tokens = expression.iter().peekable();
        let Some(value) = self.sum(&mut tokens, 0).filter(|_| tokens.peek().is_none()) else {
            self.unknown.insert(name.to_owned(), place());
            return;
        };
        match (&mut self.values[name], value) {
            // Whichever branch would run, all that any of them lists is kept.
            (Value::Array(list), Value::Array(more)) if adds || is_conditional => list.extend(more),
            (Value::Array(list), one) if adds => list.push(one),
            (Value::String(text), Value::String(more)) if adds => text.push_str(&more),
            (known, _) if is_conditional && !known.is_null() => {}
            (known, value) => *known = value,
        }
    }

    fn sum(&mut self, tokens: &mut PythonTokens<'_, '_>, depth: usize) -> Option<Value> {
        let mut sum = self.term(tokens, depth)?;
        while tokens.next_if_eq(&&PythonToken::Sign('+')).is_some() {
            match (&mut sum, self.term(tokens, depth)?) {
                (Value::Array(list), Value::Array(more)) => list.extend(more),
                (Value::String(text), Value::String(more)) => text.push_str(&more),
                _ => return None,
            }
        }
        Some(sum)
    }

    fn term(&mut self, tokens: &mut PythonTokens<'_, '_>, depth: usize) -> Option<Value> {
        Some(match tokens.next().filter(|_| depth < MAX_DEPTH)? {
            PythonToken::Text(first) => {
                let mut text = first.clone();
                while let Some(PythonToken::Text(more)) =
                    tokens.next_if(|token| matches!(token, PythonToken::Text(_)))
                {
                    text.push_str(more);
                }
                text.into()
            }
            PythonToken::Word("True") => true.into(),
            PythonToken::Word("False") => false.into(),
            PythonToken::Word("None") => Value::Null,
            PythonToken::Word(word) => {
                word.parse().ok().map(Value::Number).or_else(|| self.copy_of(word))?
            }
            PythonToken::Sign('[') => self.items(tokens, ']', depth)?.0.into(),
            PythonToken::Sign('(') => match self.items(tokens, ')', depth)? {
                (mut one, false) if one.len() == 1 => one.pop()?,
                (tuple, _) => tuple.into(),
            },
            PythonToken::Sign('{') => {
                let (items, _) = self.items(tokens, '}', depth)?;
                let pair =
                    |pair: &[Value]| Some((pair[0].as_str()?.to_owned(), pair.get(1)?.clone()));
                items.chunks(2).map(pair).collect::<Option<Map<_, _>>>()?.into()
            }
            PythonToken::Sign(_) => return None,
        })
    }

    /// The values up to a closing bracket, keys among them, and whether a separator stood there.
    fn items(
        &mut self,
        tokens: &mut PythonTokens<'_, '_>,
        close: char,
        depth: usize,
    ) -> Option<(Vec<Value>, bool)> {
        let (mut items, mut is_separated) = (Vec::new(), false);
        while tokens.next_if_eq(&&PythonToken::Sign(close)).is_none() {
            items.push(self.sum(tokens, depth + 1)?);
            is_separated |= tokens
                .next_if(|token| matches!(token, PythonToken::Sign(',' | ':')))
                .is_some();
        }
        Some((items, is_separated))
    }

    fn copy_of(&mut self, name: &str) -> Option<Value> {
        let value = self
            .values
            .get(name)
            .filter(|_| !self.unknown.contains_key(name) && self.copied_bytes < MAX_COPIED_BYTES)?;
        self.copied_bytes += value.to_string().len();
        Some(value.clone())
    }
}

/// Takes the tokens up to the end of a line that is outside all brackets.
fn logical_line<'a>(rest: &mut &'a str) -> Vec<PythonToken<'a>> {
    let (mut tokens, mut depth) = (Vec::new(), 0usize);
    while let Some(c) = rest.chars().next() {
        let word = &rest[..rest
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(rest.len())];
        if rest[word.len()..].starts_with(['"', '\'']) && word.len() <= 2 {
            *rest = &rest[word.len()..];
            let text = string(rest, word.contains(['r', 'R']));
            // A formatted string is an expression.
            tokens.push(if word.contains(['f', 'F']) && text.contains('{') {
                PythonToken::Sign('f')
            } else {
                PythonToken::Text(text)
            });
        } else if !word.is_empty() {
            tokens.push(PythonToken::Word(word));
            *rest = &rest[word.len()..];
        } else {
            *rest = &rest[c.len_utf8()..];
            match c {
                '\n' | ';' if depth == 0 => break,
                '#' => *rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
                '\\' => *rest = rest.strip_prefix('\n').unwrap_or(rest),
                _ if c.is_whitespace() => {}
                _ => tokens.push(PythonToken::Sign(c)),
            }
            depth = (depth + usize::from("([{".contains(c)))
                .saturating_sub(usize::from(")]}".contains(c)));
        }
    }
    tokens
}

/// Takes the string that `rest` starts with.
fn string(rest: &mut &str, is_raw: bool) -> String {
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quote| rest.starts_with(quote))
        .unwrap_or_default();
    let (mut text, mut chars) = (String::new(), rest[quote.len()..].chars());
    while !chars.as_str().starts_with(quote) {
        match chars.next() {
            None => break,
            Some('\\') => match (chars.next(), is_raw) {
                (Some('n'), false) => text.push('\n'),
                (Some('t'), false) => text.push('\t'),
                (Some('\n'), false) => {}
                (Some(c @ ('\\' | '"' | '\'')), false) => text.push(c),
                (other, _) => text.extend(['\\'].into_iter().chain(other)),
            },
            Some(c) => text.push(c),
        }
    }
    *rest = chars.as_str().strip_prefix(quote).unwrap_or_default();
    text
}
