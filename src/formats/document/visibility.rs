//! What an author has hidden of a code cell, with tags or options. Notebooks, chunks and MyST's
//! `code-cell` share it.

use std::{collections::BTreeMap, ops::Range};

use serde_json::Value;

use super::{
    Closer, TreeBuilder,
    callout::{CalloutKind, Fold},
    finished::Word,
    passes::solutions::is_solution_tag,
    tree::{Element, Node, Titled},
};
use crate::{
    base::{
        conventions::solution,
        diagnostic::{Diagnostic, Problem},
    },
    formats::dialect::{CellOptions, Dialect},
};

/// What starts a line of options, in each language's comments.
const OPTION_MARKS: [&str; 8] = ["#|", "# |", "//|", "// |", "--|", "%%|", "%|", "!|"];
const MAX_OPTIONS_WITHOUT_COMMAS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    #[default]
    Fully,
    Folded,
    /// A hidden solution. It is read, since it may start or end a section, and then removed.
    Withheld,
    /// Private: on no page, in no index and in no download.
    Removed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    pub cell: Exposure,
    pub input: Exposure,
    pub output: Exposure,
    // Kinds of output.
    pub stdout: Exposure,
    pub stderr: Exposure,
    pub results: Exposure,
    pub figures: Exposure,
    /// An option is R code, which is not run. So what it decides is removed.
    is_guessed: bool,
    is_solution: bool,
}

impl Visibility {
    /// What holds for all cells of a document, by its project's settings and the other tools' keys
    /// in its front matter.
    pub fn of_document(dialect: &Dialect, front_matter: &BTreeMap<String, Value>) -> Self {
        let mut defaults = Self::default();
        let own = CellOptions::among(|key| front_matter.get(key));
        for (key, value) in dialect.setup().cell_options.0.iter().chain(&own.0) {
            defaults.read_option(key, value);
        }
        defaults
    }

    /// Takes a table of options.
    pub fn read_options(&mut self, options: &Value) {
        for (key, value) in options.as_object().into_iter().flatten() {
            self.read_option(key, &value.to_string());
        }
    }

    /// Takes a tag of Jupyter Book, nbconvert or nbdev, with `-`, `_` or nothing between its words.
    pub fn read_tag(&mut self, tag: &str) {
        self.is_solution |= is_solution_tag(tag.trim_matches(|c: char| !c.is_alphanumeric()));
        let tag: String = tag
            .chars()
            .filter(char::is_ascii_alphabetic)
            .collect::<String>()
            .to_ascii_lowercase();
        let verbs = [
            ("remove", Exposure::Removed),
            ("toremove", Exposure::Removed),
            ("hidden", Exposure::Folded),
            ("hide", Exposure::Folded),
        ];
        let Some((noun, shown)) = verbs
            .iter()
            .find_map(|(verb, shown)| Some((tag.strip_prefix(verb)?, *shown)))
        else {
            return;
        };
        let part = match noun.strip_suffix('s').unwrap_or(noun) {
            "" | "cell" => &mut self.cell,
            "input" | "source" | "code" => &mut self.input,
            "output" | "alloutput" | "singleoutput" => &mut self.output,
            "stdout" => &mut self.stdout,
            "stderr" => &mut self.stderr,
            _ => return,
        };
        *part = shown.max(*part);
    }

    /// Takes an option of Quarto, knitr or MyST-NB, with its value as typed.
    pub fn read_option(&mut self, key: &str, value: &str) {
        let value = value
            .split(" #")
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\''])
            .to_ascii_lowercase();
        let is_true = matches!(value.as_str(), "true" | "t" | "yes" | "on" | "1");
        let is_false = matches!(value.as_str(), "false" | "f" | "no" | "off" | "0");
        let removed_if =
            |is_removed: bool| if is_removed { Exposure::Removed } else { Exposure::Fully };
        match key.trim().replace(['.', '_'], "-").as_str() {
            "tags" => value.split(',').for_each(|tag| self.read_tag(tag)),
            "solution" => self.is_solution |= !is_false,
            "label" | "class" | "classes" | "class-source" => self.read_label(&value),
            "echo" if value == "fenced" => self.input = Exposure::Fully,
            key @ ("include" | "echo") => {
                self.is_guessed |= !is_true && !is_false;
                let part = if key == "echo" { &mut self.input } else { &mut self.cell };
                *part = if is_true && *part == Exposure::Folded {
                    Exposure::Folded
                } else {
                    removed_if(!is_true)
                };
            }
            "output" => self.output = removed_if(is_false),
            "results" => {
                self.results = removed_if(is_false || value == "hide");
                self.stdout = self.results;
            }
            "fig-show" => self.figures = removed_if(value == "hide"),
            "warning" | "message" => self.stderr = removed_if(is_false),
            "code-fold" if self.input != Exposure::Removed => {
                self.input = if is_true { Exposure::Folded } else { Exposure::Fully };
            }
            "remove-code-source" => self.input = removed_if(is_true),
            "remove-code-outputs" => self.output = removed_if(is_true),
            _ => {}
        }
    }

    /// Takes a cell's name or class. A figure may well show the solution of an equation.
    pub fn read_label(&mut self, label: &str) {
        let is_figure = ["fig", "tbl", "plot"].iter().any(|kind| label.starts_with(kind));
        self.is_solution |= !is_figure && solution::is_name(label);
    }

    /// Takes note of a comment that calls this code a solution.
    pub fn read_comments(&mut self, code: &str) {
        self.is_solution |= code
            .lines()
            .any(|line| is_solution_comment(line) || line.contains("# SOLUTION"));
    }

    /// Takes options in R's syntax: `label, echo = FALSE, fig.cap = "a, b")`, up to any closing
    /// bracket.
    pub fn read_arguments(&mut self, arguments: &str) {
        let (mut start, mut depth, mut quote) = (0, 0usize, None);
        for (at, sign) in arguments.char_indices().chain([(arguments.len(), ',')]) {
            match sign {
                _ if quote.is_some() => quote = quote.filter(|quote| *quote != sign),
                '"' | '\'' => quote = Some(sign),
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' if depth > 0 => depth -= 1,
                ',' | ')' | '}' if depth == 0 => {
                    self.read_assignments(&arguments[start..at]);
                    start = at + 1;
                    if sign != ',' {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    /// `key = value`, after any label. Authors leave out commas too.
    fn read_assignments(&mut self, text: &str) {
        for (at, _) in text.match_indices('=').take(MAX_OPTIONS_WITHOUT_COMMAS) {
            let before = &text[..at];
            if before.matches(['"', '\'']).count().is_multiple_of(2)
                && !before.contains('(')
                && let Some(key) = before.split_whitespace().next_back()
            {
                self.read_option(key, text[at + 1..].split_whitespace().next().unwrap_or_default());
            }
        }
    }

    /// Takes the `#|` lines that `code` starts with, and gives their length.
    pub fn read_option_lines(&mut self, code: &str) -> usize {
        let (mut length, mut read) = (0, 0);
        let mut is_in_tags = false;
        for line in code.split_inclusive('\n') {
            read += line.len();
            let Some(option) = OPTION_MARKS
                .iter()
                .find_map(|mark| line.trim_start().strip_prefix(mark))
            else {
                if length == 0 && line.trim().is_empty() {
                    continue;
                }
                break;
            };
            // A table drawn in a comment.
            if length == 0 && (option.trim_end().ends_with('|') && !option.contains(':')) {
                break;
            }
            length = read;
            let option = option.trim();
            match option.split_once(':') {
                _ if let Some(tag) = option.strip_prefix("- ").filter(|_| is_in_tags) => {
                    self.read_tag(tag)
                }
                Some((key, value)) if !key.contains('=') => {
                    is_in_tags = key == "tags";
                    self.read_option(key, value);
                }
                // nbdev's `hide` leaves a cell out.
                _ if option.starts_with("hide") => {
                    self.read_tag(&option.replacen("hide", "remove", 1))
                }
                _ => self.read_arguments(option),
            }
        }
        length
    }

    /// Withholds a cell that is tagged as a solution, if those are hidden. It comes after all tags
    /// and options.
    pub fn hide_solution(&mut self, dialect: &Dialect) {
        if self.is_solution && dialect.hides_solutions {
            self.cell = self.cell.max(Exposure::Withheld);
        }
    }

    /// The warning for an option that could not be decided.
    pub fn doubt(&self) -> Option<Diagnostic> {
        let fault = || {
            Diagnostic::warning(
                Problem::UndecidedCondition,
                "a chunk is left out, since its `echo` or `include` is R code, which is not run",
            )
        };
        self.is_guessed.then(|| {
            fault()
                .hint("write `TRUE` to show it, or `FALSE` to hide it")
                .tallied()
        })
    }
}

/// Whether a line of code is a comment such as `# Solution`, or the trace of `%load solution.py`.
pub fn is_solution_comment(line: &str) -> bool {
    let Some(comment) = ["#", "//", "/*"].iter().find_map(|mark| line.strip_prefix(mark)) else {
        return false;
    };
    match comment.strip_prefix(" %load ") {
        Some(path) => path.trim().split('/').any(solution::is_name),
        None => !comment.starts_with('|') && solution::is_title(comment),
    }
}

impl Exposure {
    /// Has `add` add its nodes to `tree`: in the open, in a fold under `title`, or not at all.
    pub fn add<'a>(
        self,
        title: Word,
        range: &Range<usize>,
        tree: &mut TreeBuilder<'a>,
        add: impl FnOnce(&mut TreeBuilder<'a>),
    ) {
        let node = |element| Node::new(element, range.clone());
        match self {
            Self::Fully => add(tree),
            Self::Folded | Self::Withheld => {
                let kind = if self == Self::Withheld {
                    CalloutKind::Solution
                } else {
                    CalloutKind::Example
                };
                tree.open(node(Element::Callout(kind, Some(Fold::Closed))), Closer::Parser);
                tree.push(
                    node(Element::Title(Titled::FoldedCallout))
                        .with_children(vec![node(Element::Word(title))]),
                );
                add(tree);
                tree.close(&Closer::Parser);
            }
            Self::Removed => {}
        }
    }
}
