//! What follows the backticks of a fence, in our dialect and in those of other tools.

use super::{lines::LineSet, sphinx::LiteralInclude};
use crate::base::diagnostic::{Diagnostic, Problem, nearest};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fence {
    /// The language as written; empty if there is none.
    pub label: String,
    pub file: Option<String>,
    /// The file that `file` is compared with.
    pub diff: Option<String>,
    pub(super) selector: Option<Selector>,
    pub title: Option<String>,
    pub(super) highlight: LineSet,
    pub(super) numbered: bool,
    /// The number of the first line. Without it, lines from a file keep their own.
    pub(super) first_number: Option<u32>,
    /// Written for Sphinx, which only warns of a file that it cannot show.
    pub is_lenient: bool,
}

/// The part of a file to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Selector {
    Region(String),
    Symbol(String),
    Lines(LineSet),
    LiteralInclude(Box<LiteralInclude>),
}

const OPTIONS: [&str; 7] = ["file", "diff", "region", "symbol", "lines", "highlight", "title"];

/// Names that authors may guess for `region`, `symbol` and `lines`. To ignore them would show a
/// whole file in place of a part.
const SYNONYMS: [(&str, &str); 5] = [
    ("function", "symbol"),
    ("anchor", "region"),
    ("snippet", "region"),
    ("range", "lines"),
    ("line", "lines"),
];

const NUMBERING: [&str; 9] = [
    "linenums",
    "linenum",
    "linenos",
    "lineno",
    "linenumbers",
    "numberlines",
    "number-lines",
    "line-numbers",
    "showlinenumbers",
];

/// MyST's directives, which the language follows.
const DIRECTIVES: [&str; 4] = ["code", "code-block", "code-cell", "sourcecode"];

impl Fence {
    pub fn parse(info: &str) -> Result<Self, Diagnostic> {
        let mut fence = Self::default();
        let mut foreign = Vec::new();
        let mut rest = info;
        while let Some(word) = next_word(&mut rest) {
            match next_value(&mut rest, word)? {
                Some(value) if fence.set(&word.to_ascii_lowercase(), &value)? => {}
                Some(value) => foreign.push((word, value)),
                None => fence.flag(word)?,
            }
        }
        if let Some(slip) = foreign.into_iter().find_map(|(key, value)| fence.slip(key, &value)) {
            return Err(slip);
        }
        let needs_file = fence
            .selector
            .as_ref()
            .map(Selector::key)
            .or(fence.diff.as_ref().map(|_| "diff"));
        match needs_file {
            Some(key) if fence.file.is_none() => Err(Diagnostic::error(
                Problem::BadListing,
                format!("`{key}=` needs a file to work on"),
            )
            .hint("name one with `file=`, relative to this note")),
            _ => Ok(fence),
        }
    }

    /// Takes a word without a value: the label, a switch, or the lines of `c++{1,3}`.
    fn flag(&mut self, word: &str) -> Result<(), Diagnostic> {
        let name = word.trim_start_matches('.');
        let is_one_of = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        if word.starts_with('{') {
            self.highlight = LineSet::parse(word).unwrap_or_default();
        } else if is_one_of(&NUMBERING) {
            self.numbered = true;
        } else if self.label.is_empty() && !word.starts_with('#') && !is_one_of(&DIRECTIVES) {
            name.strip_prefix("language-")
                .unwrap_or(name)
                .clone_into(&mut self.label);
        } else if self.file.is_some() && ["region", "symbol"].contains(&word) {
            return Err(no_value(word));
        }
        Ok(())
    }

    /// Takes an option, and tells whether it is one that we know.
    fn set(&mut self, key: &str, value: &str) -> Result<bool, Diagnostic> {
        let is_switch =
            |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        let lines = || {
            LineSet::parse(value).ok_or_else(|| {
                Diagnostic::error(
                    Problem::BadListing,
                    format!("`{key}={value}` is not a range of lines"),
                )
                .hint("write it like `7`, `10-20` or `1,4-6`; lines count from 1")
            })
        };
        match key {
            "file" | "diff" | "region" | "symbol" if value.is_empty() => return Err(no_value(key)),
            "file" | "diff" => {
                let path = if key == "file" { &mut self.file } else { &mut self.diff };
                if path.replace(value.to_owned()).is_some() {
                    return Err(Diagnostic::error(
                        Problem::BadListing,
                        format!("`{key}=` is given twice"),
                    )
                    .hint("use a fence for each file"));
                }
            }
            "region" => self.select(Selector::Region(value.to_owned()))?,
            "symbol" => self.select(Selector::Symbol(value.trim_end_matches("()").to_owned()))?,
            "lines" => self.select(Selector::Lines(lines()?))?,
            // In knitr this switches colours on and off.
            "highlight" if is_switch(["true", "false"]) => {}
            "highlight" => self.highlight = lines()?,
            "hl_lines" | "emphasize-lines" => self.highlight = lines().unwrap_or_default(),
            "title" | "filename" | "caption" => {
                self.title = Some(value.to_owned()).filter(|title| !title.is_empty())
            }
            "startfrom" | "linenostart" => self.first_number = value.parse().ok(),
            _ if NUMBERING.contains(&key) => {
                self.numbered = !is_switch(["false", "no"]);
                self.first_number = value.parse().ok().or(self.first_number);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn select(&mut self, selector: Selector) -> Result<(), Diagnostic> {
        let second = selector.key();
        match self.selector.replace(selector) {
            Some(first) => Err(Diagnostic::error(
                Problem::BadListing,
                format!("`{}=` and `{second}=` both select code", first.key()),
            )
            .hint("a listing takes at most one of `region=`, `symbol=` and `lines=`")),
            None => Ok(()),
        }
    }

    /// The fault in an unknown option, if it was more likely meant for us than for another tool.
    fn slip(&self, key: &str, value: &str) -> Option<Diagnostic> {
        let meant = if self.file.is_some() {
            let synonym = SYNONYMS.iter().find(|(synonym, _)| *synonym == key);
            synonym.map(|(_, option)| *option).or_else(|| nearest(key, OPTIONS))?
        } else {
            // Code that stands in the note is shown whole, so nothing is lost unless a file was
            // meant.
            let is_file_name = value
                .rsplit_once('.')
                .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
            nearest(key, ["file"]).filter(|_| is_file_name)?
        };
        Some(
            Diagnostic::error(Problem::BadListing, format!("unknown listing option `{key}`"))
                .hint(format!("did you mean `{meant}`?")),
        )
    }
}

impl Selector {
    fn key(&self) -> &'static str {
        match self {
            Self::Region(_) => "region",
            Self::Symbol(_) => "symbol",
            Self::Lines(_) | Self::LiteralInclude(_) => "lines",
        }
    }
}

fn no_value(key: &str) -> Diagnostic {
    Diagnostic::error(Problem::BadListing, format!("`{key}` has no value"))
        .hint(format!("write `{key}=NAME`"))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "{},:".contains(c)
}

/// Takes the next word off `rest`. Braces that hold line numbers are one word.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let word = rest.trim_start_matches(is_separator);
    let skipped = &rest[..rest.len() - word.len()];
    let (text, end) = if skipped.ends_with('{') && word.starts_with(|c: char| c.is_ascii_digit()) {
        let braced = &rest[skipped.len() - 1..];
        (braced, braced.find('}'))
    } else {
        // A leading `=` belongs to the word, as in Pandoc's `{=html}`.
        let mut later = word.char_indices().skip(1);
        (word, later.find(|(_, c)| is_separator(*c) || *c == '=').map(|(at, _)| at))
    };
    let (word, after) = text.split_at(end.unwrap_or(text.len()));
    *rest = after;
    (!word.is_empty()).then_some(word)
}

/// Takes `=value` off `rest`, if it comes next.
fn next_value(rest: &mut &str, key: &str) -> Result<Option<String>, Diagnostic> {
    let Some(tight) = rest.trim_start().strip_prefix('=') else { return Ok(None) };
    let text = tight.trim_start();
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('[', ']'), ('{', '}')];
    if let Some((inside, close)) = pairs
        .iter()
        .find_map(|(open, close)| Some((text.strip_prefix(*open)?, *close)))
    {
        let end = inside
            .match_indices(close)
            .map(|(at, _)| at)
            .find(|at| !inside[..*at].ends_with('\\'));
        if end.is_none() && OPTIONS.contains(&key) {
            return Err(Diagnostic::error(
                Problem::BadListing,
                format!("the value of `{key}=` is not closed"),
            )
            .hint(format!("add `{close}`")));
        }
        let (value, after) = inside.split_at(end.unwrap_or(inside.len()));
        *rest = after.strip_prefix(close).unwrap_or(after);
        return Ok(Some(value.replace("\\\"", "\"")));
    }
    // A comma ends the value unless more line numbers follow.
    let more_lines =
        |at: usize| text[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    let ends = |(at, c): &(usize, char)| match c {
        ',' => !more_lines(*at),
        _ => *c == '}' || c.is_whitespace() && !text[..*at].ends_with(','),
    };
    let (value, after) =
        text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
    // In `region= file=a.cu`, what follows the space is the next option.
    if text.len() < tight.len() && value.contains('=') {
        *rest = tight;
        return Ok(Some(String::new()));
    }
    *rest = after;
    Ok(Some(value.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fence(info: &str) -> Fence {
        Fence::parse(info).unwrap_or_else(|fault| panic!("{info}: {}", fault.message))
    }

    #[test]
    fn the_label_is_found_in_every_dialect() {
        let dialects = [
            "bash",
            " {.bash}",
            "{#setup .bash .wide}",
            "{bash setup, echo = FALSE, fig.cap='a, b', highlight=TRUE}",
            "bash,ignore",
            "bash:run.sh",
            "language-bash",
            "{code-block} bash",
            "bash style=\"never closed",
            "bash line=3",
            "bash fill=0.5 tile=no lined=true regions=2",
        ];
        for info in dialects {
            assert_eq!(fence(info), Fence { label: "bash".into(), ..Fence::default() }, "{info}");
        }
    }

    #[test]
    fn numbering_and_highlighting_are_read_in_every_dialect() {
        let dialects = [
            "c linenums highlight=1, 3-4",
            "c linenums=\"true\" hl_lines=\"1 3-4\"",
            "c {linenos=table,hl_lines=[1,\"3-4\"]}",
            "c{1,3-4} showLineNumbers",
            "c:line-numbers {3–4,1}",
            "{.numberLines .c highlight={1,3-4}}",
        ];
        for info in dialects {
            assert_eq!(fence(info), fence("c linenums highlight=1,3-4"), "{info}");
        }
        assert!(fence(dialects[0]).numbered && fence(dialects[0]).highlight.contains(4));
    }

    #[test]
    fn values_may_be_quoted_and_spaced() {
        let fence = fence(r#"file = "my code/ä.cu" title=“The \"fast\" one” diff='b.cu'"#);
        assert_eq!((fence.label.as_str(), fence.file.as_deref()), ("", Some("my code/ä.cu")));
        assert_eq!(
            (fence.title.as_deref(), fence.diff.as_deref()),
            (Some("The \"fast\" one"), Some("b.cu"))
        );
    }

    #[test]
    fn a_slip_in_our_options_is_an_error() {
        let slips = [
            ("c file=a regoin=k", "unknown listing option `regoin`"),
            ("c fiel=a.c", "unknown listing option `fiel`"),
            ("c function=f file=a", "unknown listing option `function`"),
            ("c file=a region=k lines=1", "`region=` and `lines=` both select code"),
            ("c symbol=f", "`symbol=` needs a file to work on"),
            ("c diff=a", "`diff=` needs a file to work on"),
            ("c region= file=a", "`region` has no value"),
            ("c file=a region k", "`region` has no value"),
            ("c file=a file=b", "`file=` is given twice"),
            ("c file=\"a region=k", "the value of `file=` is not closed"),
            ("c file=a lines=5-3", "`lines=5-3` is not a range of lines"),
            ("c highlight=0", "`highlight=0` is not a range of lines"),
        ];
        for (info, message) in slips {
            assert_eq!(Fence::parse(info).map_err(|fault| fault.message), Err(message.into()));
        }
    }
}
