//! Settings that are read key by key, so that each fault has its line.

use std::{collections::BTreeMap, ops::Range};

use serde_yaml::{Mapping, Value};
use url::Url;

use super::{foreign::flag_of, numbers::yaml_as_written, patterns::Patterns};
use crate::base::{
    date::Date,
    diagnostic::{Diagnostic, Problem, Report, Severity},
    file::{Located, SourceFile, Span},
    path::SourcePath,
};

/// With more than these, the file is some other tool's.
const MAX_UNKNOWN_KEYS: usize = 20;

/// A block of `key: value` pairs. Reading a key takes it out, which leaves the unknown ones.
pub struct Settings<'a> {
    block: Span,
    values: Mapping,
    known: Vec<&'static str>,
    /// How grave a value of the wrong shape is.
    severity: Severity,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Settings<'a> {
    pub fn parse(
        block: Span,
        severity: Severity,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Self::new(yaml_as_written(&block)?, block, severity, diagnostics)
    }

    /// For a block that was read as TOML or JSON.
    pub fn of_value(
        value: &serde_json::Value,
        block: Span,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Self::new(
            serde_yaml::to_value(value).unwrap_or_default(),
            block,
            Severity::Warning,
            diagnostics,
        )
    }

    fn new(
        value: Value,
        block: Span,
        severity: Severity,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let values = match value {
            Value::Mapping(values) => values,
            Value::Null => Mapping::new(),
            _ => {
                let fault = Diagnostic::error(Problem::BadSetting, "expected `key: value` pairs")
                    .at(block.first_line());
                return Err(fault.hint("a space must follow the colon"));
            }
        };
        Ok(Self { block, values, known: Vec::new(), severity, diagnostics })
    }

    pub fn of_file(
        file: &SourceFile,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Self::parse(file.whole(), Severity::Error, diagnostics)
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.located(key).map(|located| located.text)
    }

    pub fn located(&mut self, key: &'static str) -> Option<Located> {
        let value = self.take(key)?;
        let text =
            scalar(&value).or_else(|| self.reject(key, "text", "put the value in quotes"))?;
        (!text.is_empty()).then(|| Located { text, span: self.span_of(key) })
    }

    /// A BCP 47 tag, which may be written as a locale.
    pub fn language(&mut self) -> Option<String> {
        self.text("language").map(|tag| tag.replace('_', "-"))
    }

    pub fn texts(&mut self, key: &'static str) -> Vec<String> {
        let Some(value) = self.take(key) else { return Vec::new() };
        texts(&value)
            .or_else(|| {
                self.reject(
                    key,
                    "text, or a list of texts",
                    "put a value that holds `: ` in quotes",
                )
            })
            .unwrap_or_default()
    }

    pub fn list(&mut self, key: &'static str) -> Vec<Located> {
        let (texts, mut span) = (self.texts(key), self.span_of(key));
        let mut locate = |text: String| {
            if let Some(at) = span.file.text[span.range.end..self.block.range.end].find(&text) {
                span.range = span.range.end + at..span.range.end + at + text.len();
            }
            Located { text, span: span.clone() }
        };
        texts.into_iter().map(&mut locate).collect()
    }

    /// A list, each of whose texts may hold several values between commas.
    pub fn list_with_commas(&mut self, key: &'static str) -> Vec<Located> {
        self.list(key).iter().flat_map(|text| text.split(',')).collect()
    }

    /// Patterns decide what is published, so a slip in them is always an error.
    pub fn patterns(&mut self, key: &'static str) -> Patterns {
        let severity = std::mem::replace(&mut self.severity, Severity::Error);
        let patterns = Patterns::loose(self.list(key));
        self.severity = severity;
        patterns.report(self.diagnostics).unwrap_or_default()
    }

    pub fn web_address(&mut self, key: &'static str) -> Option<Url> {
        let Located { text, span } = self.located(key)?;
        let url = Url::parse(&text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        if url.is_none() {
            let fault = Diagnostic::new(
                self.severity,
                Problem::BadSetting,
                format!("`{key}` is not a web address"),
            )
            .at(span);
            self.report(fault.hint("write it in full, as in `https://example.org/archive/`"));
        }
        url.map(without_credentials)
    }

    /// A table whose values are lists.
    pub fn table(&mut self, key: &'static str) -> BTreeMap<String, Vec<String>> {
        let Some(value) = self.take(key) else { return BTreeMap::new() };
        let row = |(name, list): (&Value, &Value)| Some((scalar(name)?, texts(list)?));
        let table = value.as_mapping().and_then(|table| table.iter().map(row).collect());
        table
            .or_else(|| self.reject(key, "a table", "write one indented `name: [values]` a line"))
            .unwrap_or_default()
    }

    /// A table from texts to texts.
    pub fn pairs(&mut self, key: &'static str) -> Vec<(Located, Located)> {
        let mut pairs = Vec::new();
        for (name, value) in self.entries(key) {
            match scalar(&value).filter(|text| !text.is_empty()) {
                Some(text) => pairs.push((name.clone(), Located { text, ..name })),
                None => self.report(
                    Diagnostic::error(
                        Problem::BadSetting,
                        format!("`{}` must lead to one path", name.text),
                    )
                    .at(name.span),
                ),
            }
        }
        pairs
    }

    /// A table whose values are settings in turn, which `read` gets in their order.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(Located, Settings<'_>) -> T,
    ) -> Vec<T> {
        let mut all = Vec::new();
        for (name, value) in self.entries(key) {
            let block = self.block.file.span(name.span.range.start..self.block.range.end);
            match Settings::new(value, block, self.severity, self.diagnostics) {
                Ok(settings) => all.push(read(name, settings)),
                Err(fault) => self.report(fault),
            }
        }
        all
    }

    pub fn date(&mut self, key: &'static str) -> Option<Date> {
        let text = self.text(key)?;
        Date::parse(&text).or_else(|| self.reject(key, "a date", "write it as `2024-05-09`"))
    }

    /// Takes the key only if it holds a number.
    pub fn number(&mut self, key: &'static str) -> Option<f64> {
        let number = scalar(self.values.get(key)?)?
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())?;
        self.take(key).map(|_| number)
    }

    /// Flags decide what is published, so one that is neither true nor false is always an error.
    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        let flag = flag_of(&serde_json::to_value(self.take(key)?).unwrap_or_default());
        if flag.is_none() {
            self.report(
                Diagnostic::error(
                    Problem::BadSetting,
                    format!("`{key}` must be `true` or `false`"),
                )
                .at(self.span_of(key)),
            );
        }
        flag
    }

    /// The value as it stands, for a key that other tools fill in their own ways.
    pub fn peek(&self, key: &str) -> Option<serde_json::Value> {
        serde_json::to_value(self.values.get(key)?).ok()
    }

    /// The file that they stand in.
    pub fn path(&self) -> &SourcePath {
        &self.block.file.path
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Those that have been asked for.
    pub fn known_keys(&self) -> &[&'static str] {
        &self.known
    }

    pub fn unread_keys(&self) -> Vec<String> {
        self.values.keys().filter_map(scalar).collect()
    }

    /// Ends reading, with an error for each key that was not read.
    pub fn deny_unread(mut self) {
        for key in self.unread_keys().into_iter().take(MAX_UNKNOWN_KEYS) {
            let fault = Diagnostic::error(Problem::BadSetting, format!("unknown key `{key}`"))
                .at(self.span_of(&key));
            let nearest = self
                .known
                .iter()
                .min_by_key(|known| strsim::osa_distance(&key.to_lowercase(), known));
            let suggestion = format!("did you mean `{}`?", nearest.unwrap_or(&""));
            self.report(
                fault
                    .hint(suggestion)
                    .hint(format!("the keys are {}", self.known.join(", "))),
            );
        }
    }

    /// The keys that were not read, with their values.
    pub fn unread(&self) -> BTreeMap<String, serde_json::Value> {
        self.values
            .iter()
            .filter_map(|(key, value)| Some((scalar(key)?, serde_json::to_value(value).ok()?)))
            .collect()
    }

    pub fn span_of(&self, key: &str) -> Span {
        let starts_with_key = |line: &str| {
            let rest = line.trim_start_matches([' ', '"', '\'']).strip_prefix(key);
            rest.is_some_and(|rest| {
                rest.trim_start_matches([' ', '"', '\'']).starts_with([':', '='])
            })
        };
        let line = self
            .block
            .lines()
            .filter(|(_, line)| starts_with_key(line))
            .min_by_key(|(_, line)| line.find(key));
        let range = |(start, line): (usize, &str)| -> Option<Range<usize>> {
            line.find(key).map(|at| start + at..start + at + key.len())
        };
        line.and_then(range)
            .map_or_else(|| self.block.first_line(), |range| self.block.file.span(range))
    }

    /// The entries of a table, each with its key's place.
    fn entries(&mut self, key: &'static str) -> Vec<(Located, Value)> {
        let mut rest = self
            .block
            .file
            .span(self.span_of(key).range.end..self.block.range.end);
        let table = match self.take(key) {
            Some(Value::Mapping(table)) => table,
            Some(_) => self
                .reject(key, "a table", "write one indented `name: value` a line")
                .unwrap_or_default(),
            None => Mapping::new(),
        };
        let mut entries = Vec::new();
        for (name, value) in table {
            let Some(text) = scalar(&name) else { continue };
            let span = rest.narrow(&text).first_line();
            rest.range.start = span.range.end;
            entries.push((Located { text, span }, value));
        }
        entries
    }

    fn take(&mut self, key: &'static str) -> Option<Value> {
        self.known.push(key);
        self.values.shift_remove(key).filter(|value| !value.is_null())
    }

    fn reject<T>(&mut self, key: &str, expected: &str, hint: &str) -> Option<T> {
        let fault = Diagnostic::new(
            self.severity,
            Problem::BadSetting,
            format!("`{key}` must be {expected}"),
        );
        self.report(fault.at(self.span_of(key)).hint(hint));
        None
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// One value stands for a list of one.
fn texts(value: &Value) -> Option<Vec<String>> {
    let values = value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice);
    let texts: Vec<String> = values
        .iter()
        .filter(|value| !value.is_null())
        .map(scalar)
        .collect::<Option<_>>()?;
    Some(texts.into_iter().filter(|text| !text.is_empty()).collect())
}

/// An address that was copied from `git remote -v` may hold a token, and these are printed on every
/// page.
pub fn without_credentials(mut url: Url) -> Url {
    let _ = url.set_username("").and_then(|()| url.set_password(None));
    url
}
