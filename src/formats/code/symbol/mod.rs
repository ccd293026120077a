//! Where a function or a type is defined. Declarations, calls and mentions in comments or strings
//! do not count.

mod blocks;
mod braces;

use std::{collections::BTreeSet, ops::Range};

use foldhash::HashMap;

use super::{
    Language,
    grammar::Grammar,
    highlight::Highlighted,
    hints::{MAX_PLACES_SHOWN, with_names},
    language::Highlighter,
    token::TokenKind,
};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
};

struct Definition<'a> {
    /// The class, namespace or module around it; empty if there is none.
    scope: &'a str,
    name: &'a str,
    range: Range<usize>,
}

/// All that a file defines.
#[derive(Default)]
pub(super) struct Symbols {
    ignores_case: bool,
    names: BTreeSet<String>,
    /// Each definition is here twice: under its scope and name, and under its name alone.
    places: HashMap<(Option<String>, String), Vec<SymbolPlace>>,
}

struct SymbolPlace {
    scope: String,
    range: Range<usize>,
}

impl Symbols {
    /// `None` for a language whose definitions we cannot find.
    pub fn of(code: &str, language: Language) -> Option<Self> {
        let (definitions, ignores_case): (fn(&str) -> Vec<Definition>, _) = match language
            .highlighter
        {
            Highlighter::Own(Grammar::C) => (braces::definitions, false),
            Highlighter::Own(Grammar::Fortran | Grammar::FixedFortran) => (blocks::fortran, true),
            Highlighter::Own(Grammar::Python) => (blocks::python, false),
            Highlighter::Own(Grammar::Shell) => (blocks::shell, false),
            _ => return None,
        };
        let mut symbols = Self { ignores_case, ..Self::default() };
        for Definition { scope, name, range } in definitions(&masked(code, language)) {
            symbols.names.insert(name.to_owned());
            for key in [symbols.key(Some(scope), name), symbols.key(None, name)] {
                symbols
                    .places
                    .entry(key)
                    .or_default()
                    .push(SymbolPlace { scope: scope.to_owned(), range: range.clone() });
            }
        }
        Some(symbols)
    }

    /// The bytes that define `symbol`, which may be qualified as in `Grid::size`.
    pub fn find(&self, file: &SourceFile, symbol: &str) -> Result<Range<usize>, Diagnostic> {
        let path = &file.path;
        let (scope, name) = symbol.rsplit_once([':', '.']).unwrap_or(("", symbol));
        let scope = scope
            .rsplit([':', '.'])
            .find(|part| !part.is_empty())
            .unwrap_or_default();
        let in_any_scope = || self.places.get(&self.key(None, name)).filter(|_| scope.is_empty());
        let found = self
            .places
            .get(&self.key(Some(scope), name))
            .or_else(in_any_scope)
            .map_or(&[][..], Vec::as_slice);
        match found {
            [only] => Ok(only.range.clone()),
            [] => {
                let fault = Diagnostic::error(
                    Problem::BadListing,
                    format!("`{path}` has no definition of `{symbol}`"),
                );
                Err(with_names(fault, symbol, "definitions", &self.names))
            }
            [first, second, ..] => {
                let mut fault = Diagnostic::error(
                    Problem::BadListing,
                    format!("`{path}` defines `{symbol}` {} times", found.len()),
                );
                for SymbolPlace { range, .. } in found.iter().take(MAX_PLACES_SHOWN) {
                    fault = fault.also(file.span(range.start..range.start + 1), "defined here");
                }
                Err(match first.scope == second.scope {
                    true => fault.hint("mark the one that you mean as a region, and use `region=`"),
                    false => fault.hint(format!(
                        "name its scope too, as in `symbol={}::{name}`",
                        first.scope
                    )),
                })
            }
        }
    }

    fn key(&self, scope: Option<&str>, name: &str) -> (Option<String>, String) {
        let folded = |word: &str| {
            if self.ignores_case { word.to_ascii_lowercase() } else { word.to_owned() }
        };
        (scope.map(folded), folded(name))
    }
}

/// The code with each byte of a comment made a blank, and each of a string a quote, so that offsets
/// stay the same.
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
