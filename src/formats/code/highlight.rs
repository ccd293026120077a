//! From code to tokens, and from tokens to spans.

use std::{ops::Range, sync::LazyLock};

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::{
    ApiName, Language, MAX_SOURCE_BYTES, Retired,
    grammar::{self, BORROWED},
    language::Highlighter,
    lines::line_ranges,
    retired,
    token::{CodeToken, Stretch, TokenKind},
    words::{ApiUse, WordTokenizer},
};
use crate::base::html::Html;

/// A longer line stays plain: it is data, and a pattern may take time that grows with the square of
/// its length.
const MAX_LINE_BYTES: usize = 2_000;

/// What some code uses. Each list is sorted and has no repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub api: Vec<ApiName>,
    pub retired: Vec<&'static Retired>,
}

/// The kind of token for each syntect scope, in our grammars and in `two-face`'s. The first match
/// wins.
static SCOPES: LazyLock<Vec<(Scope, Stretch)>> = LazyLock::new(|| {
    let meanings = [
        ("comment", Stretch::Token(TokenKind::Comment)),
        ("string markup.inserted markup.raw", Stretch::Token(TokenKind::String)),
        ("keyword.operator", Stretch::Code),
        ("meta.directive.parallel", Stretch::Directive),
        ("keyword.directive meta.diff markup.deleted", Stretch::Token(TokenKind::Preprocessor)),
        ("support.gpu", Stretch::Token(TokenKind::Gpu)),
        ("support.type support.class entity.name.type", Stretch::Token(TokenKind::Type)),
        (
            "keyword storage entity.name.tag entity.name.section markup.heading",
            Stretch::Token(TokenKind::Keyword),
        ),
        ("constant.numeric constant.language", Stretch::Token(TokenKind::Number)),
        ("support.function entity.name.function", Stretch::Token(TokenKind::Call)),
        (
            "variable.named variable.language entity.other.attribute-name",
            Stretch::Token(TokenKind::Variable),
        ),
        ("markup.prompt", Stretch::Token(TokenKind::Prompt)),
        ("markup.output", Stretch::Token(TokenKind::Output)),
    ];
    let scopes = |(names, stretch): (&'static str, Stretch)| {
        names
            .split(' ')
            .filter_map(move |name| Some((Scope::new(name).ok()?, stretch)))
    };
    meanings.into_iter().flat_map(scopes).collect()
});

pub(super) struct Highlighted<'a> {
    pub code: &'a str,
    /// Sorted by position, and never overlapping.
    pub tokens: Vec<CodeToken>,
    pub usage: Usage,
    /// Sorted by position.
    api_uses: Vec<ApiUse>,
}

impl<'a> Highlighted<'a> {
    pub fn new(code: &'a str, language: Language) -> Self {
        // Without a grammar, or if it fails, the code stays plain.
        let (tokens, mut api_uses) = tokenize(code, language).unwrap_or_default();
        api_uses.sort_unstable();
        let api = api_uses
            .chunk_by(|a, b| a.0 == b.0)
            .map(|uses| uses[0].0.clone())
            .collect();
        let retired = retired::in_code(code, language, &tokens);
        Self { code, tokens, usage: Usage { api, retired }, api_uses }
    }

    /// The range of each line, with its line break.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        line_ranges(self.code)
    }

    /// Each use of an API name, as its index in `usage.api` and its line from 1. In order, and each
    /// pair once.
    pub fn api_lines(&self) -> Box<[(u32, u32)]> {
        let starts: Vec<usize> = self.lines().map(|line| line.start).collect();
        let mut lines = Vec::new();
        for (uses, name) in self.api_uses.chunk_by(|a, b| a.0 == b.0).zip(0..) {
            lines.extend(
                uses.iter()
                    .map(|(_, at)| (name, starts.partition_point(|start| start <= at) as u32)),
            );
        }
        lines.dedup();
        lines.into()
    }

    /// Writes a part of the code. No span crosses the end of a line.
    pub fn write(&self, out: &mut Html, part: Range<usize>) {
        let first = self.tokens.partition_point(|token| token.range.end <= part.start);
        let mut written = part.start;
        for token in self.tokens[first..]
            .iter()
            .take_while(|token| token.range.start < part.end)
        {
            let start = token.range.start.max(part.start);
            out.push_text(&self.code[written..start]);
            written = token.range.end.min(part.end);
            for line in self.code[start..written].split_inclusive('\n') {
                // Output takes its line break along, so that leaving it out of a copy leaves no
                // empty line.
                let inside = if token.kind == TokenKind::Output {
                    line
                } else {
                    line.trim_end_matches('\n')
                };
                if !inside.is_empty() {
                    out.push_markup(token.kind.start_tag());
                    out.push_text(inside);
                    out.push_markup("</span>");
                }
                out.push_markup(&line[inside.len()..]);
            }
        }
        out.push_text(&self.code[written..part.end]);
    }
}

fn tokenize(code: &str, language: Language) -> Option<(Vec<CodeToken>, Vec<ApiUse>)> {
    if code.len() > MAX_SOURCE_BYTES {
        return None;
    }
    let lines = line_ranges(code).filter(|line| line.len() <= MAX_LINE_BYTES);
    match language.highlighter {
        Highlighter::Text | Highlighter::Output => None,
        Highlighter::Own(grammar) => {
            let syntaxes = &grammar.load().syntaxes;
            let mut words = WordTokenizer::new(code, grammar);
            for (range, stretch) in
                parse(code, joined(lines), syntaxes.syntaxes().first()?, syntaxes)?
            {
                words.read(range, stretch);
            }
            Some(words.finish())
        }
        Highlighter::Borrowed(name) => {
            let stretches = parse(code, lines, grammar::borrowed(name)?, &BORROWED)?;
            let tokens = stretches.into_iter().filter_map(|(range, stretch)| match stretch {
                Stretch::Token(kind) => Some(CodeToken { range, kind }),
                Stretch::Code | Stretch::Directive => None,
            });
            Some((tokens.collect(), Vec::new()))
        }
    }
}

/// Hands the pieces to the parser one by one.
fn parse(
    code: &str,
    pieces: impl Iterator<Item = Range<usize>>,
    syntax: &SyntaxReference,
    syntaxes: &SyntaxSet,
) -> Option<Vec<(Range<usize>, Stretch)>> {
    let meaning = |scope: &Scope| {
        SCOPES
            .iter()
            .find(|(known, _)| known.is_prefix_of(*scope))
            .map(|known| known.1)
    };
    let (mut parser, mut scopes) = (ParseState::new(syntax), ScopeStack::new());
    let mut stretches: Vec<(Range<usize>, Stretch)> = Vec::new();
    for piece in pieces {
        let mut start = piece.start;
        let changes = parser.parse_line(&code[piece.clone()], syntaxes).ok()?;
        let changes = changes.iter().map(|(at, change)| (piece.start + at, Some(change)));
        for (end, change) in changes.chain([(piece.end, None)]) {
            if end > start {
                let stretch = scopes
                    .as_slice()
                    .iter()
                    .rev()
                    .find_map(meaning)
                    .unwrap_or(Stretch::Code);
                match stretches.last_mut() {
                    Some((last, same)) if *same == stretch && last.end == start => last.end = end,
                    _ => stretches.push((start..end, stretch)),
                }
                start = end;
            }
            if let Some(change) = change {
                scopes.apply(change).ok()?;
            }
        }
    }
    Some(stretches)
}

/// Makes one range of those that touch.
fn joined(ranges: impl Iterator<Item = Range<usize>>) -> impl Iterator<Item = Range<usize>> {
    let mut ranges = ranges.peekable();
    std::iter::from_fn(move || {
        let mut run = ranges.next()?;
        while let Some(next) = ranges.next_if(|next| next.start == run.end) {
            run.end = next.end;
        }
        Some(run)
    })
}
