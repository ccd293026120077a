//! The values of the expressions that need no running: literals, known names, and their sums.

use std::{iter::Peekable, slice};

use serde_json::{Map, Value};

use super::{Assignments, tokens::PythonToken};

/// Bound what a script can make of its own names, as in `a = a + a` over and over.
const MAX_DEPTH: usize = 32;
const MAX_COPIED_BYTES: usize = 1 << 20;

type PythonTokens<'t, 'a> = Peekable<slice::Iter<'t, PythonToken<'a>>>;

impl Assignments {
    pub(super) fn literal(&mut self, expression: &[PythonToken<'_>]) -> Option<Value> {
        let mut tokens = expression.iter().peekable();
        self.sum(&mut tokens, 0).filter(|_| tokens.peek().is_none())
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
            // A set.
            PythonToken::Sign('{')
                if matches!(tokens.clone().nth(1), Some(PythonToken::Sign(',' | '}'))) =>
            {
                self.items(tokens, '}', depth)?.0.into()
            }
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
        let value = self.values.get(name).filter(|_| {
            !self.computed.contains_key(name) && self.copied_bytes < MAX_COPIED_BYTES
        })?;
        self.copied_bytes += value.to_string().len();
        Some(value.clone())
    }
}

/// The items that are plain texts, in an expression that starts with a list whose other items are
/// not.
pub fn texts_in_list(expression: &[PythonToken<'_>]) -> Vec<String> {
    use PythonToken::{Sign, Text, Word};
    let mut texts = Vec::new();
    if expression.first() != Some(&Sign('[')) || expression.contains(&Word("for")) {
        return texts;
    }
    let mut depth = 0;
    for window in expression.windows(3) {
        depth += i32::from(matches!(window[0], Sign('[' | '(' | '{')));
        depth -= i32::from(matches!(window[0], Sign(']' | ')' | '}')));
        match window {
            _ if depth == 0 => break,
            [Sign('[' | ','), Text(text), Sign(',' | ']')] if depth == 1 => {
                texts.push(text.clone())
            }
            _ => {}
        }
    }
    texts
}
