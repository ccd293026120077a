//! What highlighting makes of code.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Keyword,
    Type,
    String,
    Comment,
    Number,
    Preprocessor,
    Call,
    Gpu,
    Variable,
    Prompt,
    Output,
}

#[derive(Debug)]
pub(super) struct CodeToken {
    pub range: Range<usize>,
    pub kind: TokenKind,
}

/// What a grammar makes of a stretch of code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stretch {
    Code,
    /// An OpenACC or OpenMP directive with its clauses.
    Directive,
    Token(TokenKind),
}

impl TokenKind {
    pub fn start_tag(self) -> &'static str {
        match self {
            Self::Keyword => "<span class=k>",
            Self::Type => "<span class=t>",
            Self::String => "<span class=s>",
            Self::Comment => "<span class=c>",
            Self::Number => "<span class=n>",
            Self::Preprocessor => "<span class=p>",
            Self::Call => "<span class=f>",
            Self::Gpu => "<span class=g>",
            Self::Variable => "<span class=v>",
            Self::Prompt => "<span class=r>",
            Self::Output => "<span class=o>",
        }
    }
}
