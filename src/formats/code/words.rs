//! The words and numbers between what a grammar's rules match, and the API names among them.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{
    ApiName, api, directive,
    grammar::Grammar,
    token::{CodeToken, Stretch, TokenKind},
};

/// How far to look for the end of a function's parameters.
const MAX_PARAMETER_BYTES: usize = 500;

/// Each API name, with its offset in the code.
pub(super) type ApiUse = (ApiName, usize);

pub(super) struct WordTokenizer<'a> {
    code: &'a str,
    grammar: Grammar,
    listed: &'static HashMap<String, TokenKind>,
    lower_case: String,
    tokens: Vec<CodeToken>,
    api: Vec<ApiUse>,
    /// Names that look like an API's, but that the code defines itself.
    defined: HashSet<&'a str>,
}

impl<'a> WordTokenizer<'a> {
    pub fn new(code: &'a str, grammar: Grammar) -> Self {
        Self {
            code,
            grammar,
            listed: &grammar.load().words,
            lower_case: String::new(),
            tokens: Vec::with_capacity(code.len() / 12),
            api: Vec::new(),
            defined: HashSet::default(),
        }
    }

    pub fn read(&mut self, range: Range<usize>, stretch: Stretch) {
        match stretch {
            Stretch::Token(kind) => self.tokens.push(CodeToken { range, kind }),
            Stretch::Code => self.read_code(range),
            Stretch::Directive => self.read_directive(range),
        }
    }

    pub fn finish(mut self) -> (Vec<CodeToken>, Vec<ApiUse>) {
        self.api.retain(|(api, _)| !self.defined.contains(api.name.as_str()));
        (self.tokens, self.api)
    }

    fn read_code(&mut self, mut range: Range<usize>) {
        while let Some(word) = self.next_word(&mut range) {
            if let Some(kind) = self.classify(word.clone()) {
                self.tokens.push(CodeToken { range: word, kind });
            }
        }
    }

    /// After a directive's name, the words outside brackets are clauses, and the rest is code.
    fn read_directive(&mut self, mut range: Range<usize>) {
        let (length, name) = directive::head(&self.code[range.clone()]);
        self.api.extend(name.map(|name| (name, range.start)));
        self.tokens.push(CodeToken {
            range: range.start..range.start + length,
            kind: TokenKind::Preprocessor,
        });
        range.start += length;
        let (mut depth, mut counted) = (0, range.start);
        while let Some(word) = self.next_word(&mut range) {
            let between = &self.code[counted..word.start];
            depth =
                (depth + between.matches('(').count()).saturating_sub(between.matches(')').count());
            counted = word.end;
            if let Some(kind) =
                if depth == 0 { Some(TokenKind::Keyword) } else { self.classify(word.clone()) }
            {
                self.tokens.push(CodeToken { range: word, kind });
            }
        }
    }

    /// Takes the next word or number off the front of `range`.
    fn next_word(&self, range: &mut Range<usize>) -> Option<Range<usize>> {
        let bytes = &self.code.as_bytes()[..range.end];
        let start =
            range.start + bytes[range.start..].iter().position(|&byte| is_word_byte(byte))?;
        let word_end = |is_part: fn(u8) -> bool| {
            start + bytes[start..].iter().take_while(|&&b| is_part(b)).count()
        };
        let word = if self.grammar.is_commands() {
            start..word_end(|byte| is_word_byte(byte) || b"-+./=".contains(&byte))
        } else if bytes[start].is_ascii_digit() {
            let before = &bytes[range.start..start];
            start - usize::from(before.ends_with(b".") && !before.ends_with(b".."))
                ..number_end(bytes, start)
        } else {
            start..word_end(is_word_byte)
        };
        range.start = word.end;
        Some(word)
    }

    fn classify(&mut self, range: Range<usize>) -> Option<TokenKind> {
        let (before, word, after) =
            (&self.code[..range.start], &self.code[range.clone()], &self.code[range.end..]);
        let listed = if self.grammar.is_fortran() || self.grammar == Grammar::CMake {
            word.clone_into(&mut self.lower_case);
            self.lower_case.make_ascii_lowercase();
            self.listed.get(&self.lower_case).copied()
        } else {
            self.listed.get(word).copied()
        };
        if self.grammar.is_commands() {
            let is_argument = |kind| {
                before.ends_with(['-', '/', '.'])
                    || kind == TokenKind::Keyword && !self.leads(before)
            };
            return listed.filter(|kind| !is_argument(*kind));
        }
        if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return Some(TokenKind::Number);
        }
        match listed {
            Some(TokenKind::Call) => {
                after.trim_ascii_start().starts_with('(').then_some(TokenKind::Call)
            }
            Some(kind) => Some(kind),
            None if !self.grammar.has_api_names() => None,
            None => {
                let (kind, name) = api::classify(before, word, after, self.grammar)?;
                if name.is_some() && self.grammar == Grammar::C && is_definition(before, after) {
                    self.defined.insert(word);
                }
                self.api.extend(name.map(|name| (name, range.start)));
                Some(kind)
            }
        }
    }

    /// Whether a word after `before` stands where a command does.
    fn leads(&self, before: &str) -> bool {
        let before = before.trim_end_matches([' ', '\t']);
        let opens = |token: &CodeToken| {
            matches!(token.kind, TokenKind::Keyword | TokenKind::Prompt)
                && token.range.end >= before.len()
        };
        before.is_empty()
            || before.ends_with(['\n', ';', '|', '&', '(', '{'])
            || self.tokens.last().is_some_and(opens)
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Whether the name between `before` and `after` is that of a new macro, or of a function with a
/// body.
fn is_definition(before: &str, after: &str) -> bool {
    let after = &after[..after.floor_char_boundary(MAX_PARAMETER_BYTES)];
    before.trim_end_matches([' ', '\t']).ends_with("#define")
        || after
            .split_once(')')
            .is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with('{'))
}

/// The end of `1'000`, `0x1Fu`, `1.5e-3f` or `1.d0`; but the dots in `1.and.` and `0..n` are
/// operators'.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let continues = |at: usize| match bytes[at] {
        b'.' => !(is_letter(at + 1) && is_letter(at + 2)) && bytes.get(at + 1) != Some(&b'.'),
        b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_hexdigit),
        b'+' | b'-' => b"eEdDpP".contains(&bytes[at - 1]) && is_digit(at + 1),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (start + 1..bytes.len())
        .find(|&at| !continues(at))
        .unwrap_or(bytes.len())
}
