//! Splits Python into statements, and those into words, texts and signs.

#[derive(Clone, Debug, PartialEq)]
pub enum PythonToken<'a> {
    Word(&'a str),
    Text(String),
    Sign(char),
}

/// Takes the tokens up to the end of a line that is outside all brackets.
pub fn logical_line<'a>(rest: &mut &'a str) -> Vec<PythonToken<'a>> {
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
