//! Where a function or a type is defined. Declarations, calls and mentions in comments or strings do not count.

mod blocks;
mod braces;

use std::ops::Range;

use super::{
    Language,
    grammar::Grammar,
    highlight::Highlighted,
    hints::{MAX_PLACES_SHOWN, with_names},
    language::Syntax,
    token::TokenKind,
};
use crate::base::{diagnostic::Diagnostic, file::SourceFile};

struct Definition<'a> {
    /// The class, namespace or module around it; empty if there is none.
    scope: &'a str,
    name: &'a str,
    range: Range<usize>,
}

/// The numbers of the lines that define `symbol`, which may be qualified as in `Grid::size`.
pub(super) fn find(file: &SourceFile, language: Language, symbol: &str) -> Result<Range<usize>, Diagnostic> {
    let path = &file.path;
    let (definitions, ignores_case): (fn(&str) -> Vec<Definition>, _) = match language.syntax {
        Syntax::Own(Grammar::C) => (braces::definitions, false),
        Syntax::Own(Grammar::Fortran | Grammar::FixedFortran) => (blocks::fortran, true),
        Syntax::Own(Grammar::Python) => (blocks::python, false),
        Syntax::Own(Grammar::Shell) => (blocks::shell, false),
        _ => {
            return Err(Diagnostic::error(format!("`symbol=` cannot find `{symbol}` in `{path}`"))
                .hint("it reads C, C++, CUDA, HIP, Fortran, Python and shell; elsewhere use `region=`"));
        }
    };
    let code = masked(&file.text, language);
    let definitions = definitions(&code);
    let same = |a: &str, b: &str| a == b || ignores_case && a.eq_ignore_ascii_case(b);
    let (scope, name) = symbol.rsplit_once([':', '.']).unwrap_or(("", symbol));
    let scope = scope.rsplit([':', '.']).find(|part| !part.is_empty()).unwrap_or_default();
    let mut found: Vec<_> = definitions.iter().filter(|definition| same(definition.name, name)).collect();
    if !scope.is_empty() || found.iter().any(|definition| definition.scope.is_empty()) {
        found.retain(|definition| same(definition.scope, scope));
    }
    match found[..] {
        [only] => Ok(file.span(only.range.clone()).line()..file.span(only.range.end - 1..only.range.end).line() + 1),
        [] => {
            let fault = Diagnostic::error(format!("`{path}` has no definition of `{symbol}`"));
            Err(with_names(fault, symbol, "definitions", definitions.iter().map(|definition| definition.name)))
        }
        [first, second, ..] => {
            let mut fault = Diagnostic::error(format!("`{path}` defines `{symbol}` {} times", found.len()));
            for Definition { range, .. } in found.iter().take(MAX_PLACES_SHOWN) {
                fault = fault.also(file.span(range.start..range.start + 1), "defined here");
            }
            Err(match first.scope == second.scope {
                true => fault.hint("mark the one that you mean as a region, and use `region=`"),
                false => fault.hint(format!("name its scope too, as in `symbol={}::{name}`", first.scope)),
            })
        }
    }
}

/// The code with each byte of a comment made a blank, and each of a string a quote, so that offsets stay the same.
fn masked(code: &str, language: Language) -> String {
    let mut masked = code.as_bytes().to_vec();
    for token in Highlighted::new(code, language).tokens {
        match token.kind {
            TokenKind::Comment => masked[token.range].fill(b' '),
            TokenKind::String => masked[token.range].fill(b'"'),
            _ => {}
        }
    }
    String::from_utf8(masked).unwrap_or_default()
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Splits off the name that `text` begins with, after any blanks. The name may be empty.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()))
}
