//! The arguments of a shortcode or a tag: `first "second one" key=value other="a b"`.

use crate::formats::markdown::syntax::is_name;

#[derive(Debug, Default)]
pub struct Arguments<'a> {
    positional: Vec<String>,
    named: Vec<(&'a str, String)>,
}

impl<'a> Arguments<'a> {
    /// Reads up to the first of `ends` outside quotes, and gives the rest from there on. `None` if
    /// there is none.
    pub fn parse(mut rest: &'a str, ends: &[&str]) -> Option<(Self, &'a str)> {
        let is_end = |text: &str| ends.iter().any(|end| text.starts_with(end));
        let mut arguments = Self::default();
        loop {
            rest = rest.trim_start();
            if is_end(rest) {
                return Some((arguments, rest));
            }
            let (key, after) = rest.split_at(rest.find(|c: char| !is_name(c))?);
            match after.trim_start().strip_prefix('=').filter(|_| !key.is_empty()) {
                Some(after) => {
                    rest = after.trim_start();
                    arguments.named.push((key, value(&mut rest, is_end)?));
                }
                None => arguments.positional.push(value(&mut rest, is_end)?),
            }
        }
    }

    pub fn at(&self, index: usize) -> Option<&str> {
        self.positional.get(index).map(String::as_str)
    }

    /// The first of these keys that has a value.
    pub fn get(&self, keys: &[&str]) -> Option<&str> {
        let value =
            |key: &&str| self.named.iter().find(|(own, value)| own == key && !value.is_empty());
        keys.iter().find_map(value).map(|(_, value)| value.as_str())
    }

    /// For a value that may be given with a key or without.
    pub fn get_or_first(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys).or(self.at(0))
    }
}

/// Takes a value off `rest`. It fails at the next tag's braces, so that no text is read over and
/// over.
fn value(rest: &mut &str, is_end: impl Fn(&str) -> bool) -> Option<String> {
    let text = *rest;
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\'' | '`'));
    let mut chars = text.char_indices().skip(usize::from(quote.is_some()));
    let mut value = String::new();
    loop {
        let (at, c) = chars.next()?;
        let ahead = &text[at..];
        match quote {
            _ if ["{{<", "{{%", "{% "].iter().any(|start| ahead.starts_with(start)) => return None,
            Some(quote) if c == quote => *rest = &ahead[1..],
            None if c.is_whitespace() || is_end(ahead) => *rest = ahead,
            Some(quote) if c == '\\' && ahead[1..].starts_with(quote) => {
                value.push(chars.next()?.1);
                continue;
            }
            _ => {
                value.push(c);
                continue;
            }
        }
        return Some(value);
    }
}
