//! The syntect grammars, each loaded when it is first needed.
//!
//! Ours are lean. Their rules find only what needs a pattern: comments, strings, directives. Single
//! words are listed under `variables` and looked up in a table, which is many times quicker than a
//! regex of alternatives. No rule assumes that it sees one line at a time, so the parser can be
//! handed a whole listing at once.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use syntect::parsing::{SyntaxDefinition, SyntaxReference, SyntaxSet, SyntaxSetBuilder};

use super::token::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grammar {
    C,
    Fortran,
    FixedFortran,
    Shell,
    Console,
    Python,
    Make,
    CMake,
    Ptx,
    JavaScript,
    Json,
    Julia,
    R,
    Rust,
    Toml,
    Yaml,
}

pub(super) struct LoadedGrammar {
    /// The grammar itself, then the one that it builds on.
    pub syntaxes: SyntaxSet,
    pub words: HashMap<String, TokenKind>,
}

pub(super) static BORROWED: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

const WORD_LISTS: [(&str, TokenKind); 5] = [
    ("keywords", TokenKind::Keyword),
    ("types", TokenKind::Type),
    ("constants", TokenKind::Number),
    ("calls", TokenKind::Call),
    ("gpu", TokenKind::Gpu),
];

pub(super) fn borrowed(token: &str) -> Option<&'static SyntaxReference> {
    BORROWED.find_syntax_by_token(token)
}

impl Grammar {
    pub fn load(self) -> &'static LoadedGrammar {
        static LOADED: [OnceLock<LoadedGrammar>; Grammar::Yaml as usize + 1] =
            [const { OnceLock::new() }; _];
        LOADED[self as usize].get_or_init(|| {
            let mut syntaxes = SyntaxSetBuilder::new();
            let mut words = HashMap::default();
            for source in self.sources() {
                let syntax = SyntaxDefinition::load_from_str(source, true, None)
                    .expect("our grammars are valid");
                for (name, kind) in WORD_LISTS {
                    let list = syntax
                        .variables
                        .get(name)
                        .into_iter()
                        .flat_map(|list| list.split_whitespace());
                    words.extend(list.map(|word| (word.to_owned(), kind)));
                }
                syntaxes.add(syntax);
            }
            LoadedGrammar { syntaxes: syntaxes.build(), words }
        })
    }

    pub fn is_fortran(self) -> bool {
        matches!(self, Self::Fortran | Self::FixedFortran)
    }

    /// Whether a name that is shaped like one of CUDA's, MPI's or their like is taken for one.
    pub fn has_api_names(self) -> bool {
        matches!(self, Self::C | Self::Fortran | Self::FixedFortran | Self::Python | Self::Ptx)
    }

    /// Whether the text is made of commands and their arguments, rather than of expressions.
    pub fn is_commands(self) -> bool {
        matches!(self, Self::Shell | Self::Console | Self::Make | Self::CMake)
    }

    fn sources(self) -> &'static [&'static str] {
        const FORTRAN: &str = include_str!("grammars/fortran.sublime-syntax");
        const SHELL: &str = include_str!("grammars/shell.sublime-syntax");
        match self {
            Self::C => &[include_str!("grammars/c.sublime-syntax")],
            Self::Fortran => &[FORTRAN],
            Self::FixedFortran => &[include_str!("grammars/fortran-fixed.sublime-syntax"), FORTRAN],
            Self::Shell => &[SHELL],
            Self::Console => &[include_str!("grammars/console.sublime-syntax"), SHELL],
            Self::Python => &[include_str!("grammars/python.sublime-syntax")],
            Self::Make => &[include_str!("grammars/make.sublime-syntax")],
            Self::CMake => &[include_str!("grammars/cmake.sublime-syntax")],
            Self::Ptx => &[include_str!("grammars/ptx.sublime-syntax")],
            Self::JavaScript => &[include_str!("grammars/javascript.sublime-syntax")],
            Self::Json => &[include_str!("grammars/json.sublime-syntax")],
            Self::Julia => &[include_str!("grammars/julia.sublime-syntax")],
            Self::R => &[include_str!("grammars/r.sublime-syntax")],
            Self::Rust => &[include_str!("grammars/rust.sublime-syntax")],
            Self::Toml => &[include_str!("grammars/toml.sublime-syntax")],
            Self::Yaml => &[include_str!("grammars/yaml.sublime-syntax")],
        }
    }
}
