//! The literal assignments of a Python script, and what only running it would tell. Nothing is run.

mod literals;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use tokens::{
    PythonToken::{self, Sign, Text, Word},
    logical_line,
};

use crate::base::file::{SourceFile, Span};

/// `from … import *` brings no settings from these.
const LIBRARIES: [&str; 10] = [
    "os", "sys", "math", "pathlib", "datetime", "typing", "docutils", "pygments", "sphinx",
    "pybtex",
];

#[derive(Default)]
pub struct Assignments {
    /// An object, with a key for each name of which a value, or a part of a list, is known.
    pub values: Value,
    /// The names and tags that are computed, or that depend on a branch.
    pub undecided: BTreeSet<String>,
    /// What `tags.add` is sure to add.
    pub tags: BTreeSet<String>,
    pub has_unknown_tags: bool,
    /// Where each name is given a value that only running the script would tell.
    computed: BTreeMap<String, Span>,
    /// The last statement that can set any name, such as `exec`.
    other_code: Option<Span>,
    copied_bytes: usize,
}

/// `name = expression`, or one of the ways to add to a list.
struct Assignment<'t, 'a> {
    name: &'a str,
    adds: bool,
    expression: &'t [PythonToken<'a>],
    is_conditional: bool,
}

impl Assignments {
    /// A statement that we cannot follow counts as changing each of `watched` that it mentions.
    pub fn read(file: &SourceFile, watched: &[&str]) -> Self {
        let mut script = Self { values: Map::new().into(), ..Self::default() };
        let mut rest = &*file.text;
        while !rest.is_empty() {
            let (start, is_indented) =
                (file.text.len() - rest.len(), rest.starts_with([' ', '\t']));
            let tokens = logical_line(&mut rest);
            let place = file.span(start..file.text.len() - rest.len()).first_line();
            if Assignment::of(&tokens, is_indented).is_some_and(|it| script.assign(&it, &place)) {
                continue;
            }
            script.read_tags(&tokens, is_indented);
            for name in watched.iter().filter(|name| mentions(&tokens, name)) {
                script.computed.insert((*name).to_owned(), place.clone());
            }
            if runs_other_code(&tokens) {
                // The first of them is the one that any project may be expected to set.
                script
                    .computed
                    .extend(watched.first().map(|it| ((*it).to_owned(), place.clone())));
                script.other_code = Some(place);
            }
        }
        script
    }

    pub fn sets(&self, name: &str) -> bool {
        self.values.get(name).is_some() || self.undecided.contains(name)
    }

    pub fn runs_other_code(&self) -> bool {
        self.other_code.is_some()
    }

    /// The statement that keeps us from knowing all of a name's value, if there is one.
    pub fn doubt_about(&self, name: &str) -> Option<&Span> {
        self.computed.get(name)
    }

    /// `false` if the value cannot be told.
    fn assign(&mut self, assignment: &Assignment<'_, '_>, place: &Span) -> bool {
        let Assignment { name, adds, expression, is_conditional } = *assignment;
        let Some(value) = self.literal(expression) else {
            let items = literals::texts_in_list(expression);
            if !items.is_empty() {
                self.store(name, items.into(), true, true);
            }
            self.computed.insert(name.to_owned(), place.clone());
            self.undecided.insert(name.to_owned());
            return false;
        };
        if is_conditional && self.values[name] != value {
            self.undecided.insert(name.to_owned());
        } else if !is_conditional && !adds {
            self.computed.remove(name);
            self.undecided.remove(name);
        }
        self.store(name, value, adds, is_conditional);
        true
    }

    fn store(&mut self, name: &str, value: Value, adds: bool, is_conditional: bool) {
        match (&mut self.values[name], value) {
            // Whichever branch would run, all that any of them lists is kept.
            (Value::Array(list), Value::Array(more)) if adds || is_conditional => list.extend(more),
            (Value::Array(list), one) if adds => list.push(one),
            (Value::String(text), Value::String(more)) if adds => text.push_str(&more),
            (known, _) if is_conditional && !known.is_null() => {}
            (known, value) => *known = value,
        }
    }

    fn read_tags(&mut self, tokens: &[PythonToken<'_>], is_indented: bool) {
        for start in 0..tokens.len() {
            let [Word("tags"), Sign('.'), Word(verb @ ("add" | "remove")), rest @ ..] =
                &tokens[start..]
            else {
                continue;
            };
            let Some(Value::String(tag)) = self.literal(rest) else {
                self.has_unknown_tags = true;
                return;
            };
            match *verb {
                _ if is_indented || start > 0 => self.undecided.insert(tag),
                "add" => self.tags.insert(tag),
                _ => self.tags.remove(&tag),
            };
        }
    }
}

impl<'t, 'a> Assignment<'t, 'a> {
    fn of(tokens: &'t [PythonToken<'a>], is_conditional: bool) -> Option<Self> {
        let after =
            |sign: char| Some(&tokens[tokens.iter().position(|it| *it == Sign(sign))? + 1..]);
        match tokens {
            [Word("if" | "elif" | "else" | "try" | "except" | "for" | "while" | "with"), ..] => {
                Self::simple(after(':')?, true)
            }
            // A type follows the name.
            [Word(name), Sign(':'), ..] => {
                Some(Self { name, adds: false, expression: after('=')?, is_conditional })
            }
            _ => Self::simple(tokens, is_conditional),
        }
    }

    fn simple(tokens: &'t [PythonToken<'a>], is_conditional: bool) -> Option<Self> {
        let (name, adds, expression) = match tokens {
            [Word(name), Sign('='), value @ ..] => (name, false, value),
            [Word(name), Sign('+'), Sign('='), value @ ..]
            | [Word(name), Sign('.'), Word("append" | "extend"), value @ ..]
            | [Word(name), Sign('.'), Word("insert"), _, _, Sign(','), value @ .., Sign(')')] => {
                (name, true, value)
            }
            _ => return None,
        };
        Some(Self { name, adds, expression, is_conditional })
    }
}

fn mentions(tokens: &[PythonToken<'_>], name: &str) -> bool {
    tokens.iter().any(|token| match token {
        Word(word) => *word == name,
        Text(text) => text == name,
        Sign(_) => false,
    })
}

fn runs_other_code(tokens: &[PythonToken<'_>]) -> bool {
    match tokens {
        [Word("from"), Word(module), .., Sign('*')] => !LIBRARIES.contains(module),
        [.., Word("import"), Sign('*')] | [Word("exec" | "execfile"), Sign('('), ..] => true,
        [Word("globals" | "locals" | "vars"), Sign('('), Sign(')'), ..] => true,
        _ => false,
    }
}
