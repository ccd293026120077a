//! Runs the parsers of settings within limits, and gives their errors a place in the file.

use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed};

use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{Span, offset_of},
    text::nesting,
};

const MAX_BYTES: usize = 1 << 20;
/// The YAML parser takes time quadratic in the depth of brackets.
const MAX_NESTING: usize = 100;

pub fn yaml<T: DeserializeOwned>(block: &Span) -> Result<T, Diagnostic> {
    yaml_with(PhantomData, block)
}

pub fn yaml_with<T>(
    seed: impl for<'de> DeserializeSeed<'de, Value = T>,
    block: &Span,
) -> Result<T, Diagnostic> {
    // Pasted text has no-break spaces after its keys. Two spaces take as many bytes, so offsets
    // stay true.
    let mended = |line: &str| match line.split_once(':') {
        Some((key, value)) if value.starts_with('\u{a0}') => {
            format!("{key}:{}", value.replacen('\u{a0}', "  ", 1))
        }
        _ => line.to_owned(),
    };
    let text: String = within_limits("YAML", block)?
        .split_inclusive('\n')
        .map(mended)
        .collect();
    // Settings are often written between two lines of dashes, as front matter is.
    let text = text.trim_end().strip_suffix("\n---").unwrap_or(&text);
    seed.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        invalid("YAML", &error.to_string(), block, error.location().map_or(0, |location| location.index()))
            .hint("indent with spaces, and quote a value that holds `: ` or starts with `*`, `@` or a backtick")
    })
}

pub fn toml(block: &Span) -> Result<toml::Table, Diagnostic> {
    toml::from_str(within_limits("TOML", block)?).map_err(|error| {
        invalid("TOML", error.message(), block, error.span().map_or(0, |span| span.start))
    })
}

pub fn json(block: &Span) -> Result<serde_json::Value, Diagnostic> {
    serde_json::from_str(within_limits("JSON", block)?).map_err(|error| {
        invalid(
            "JSON",
            &error.to_string(),
            block,
            offset_of(block.text(), error.line(), error.column()),
        )
    })
}

fn within_limits<'a>(format: &str, block: &'a Span) -> Result<&'a str, Diagnostic> {
    let text = block.text();
    let past_limit = |limit: String| {
        Err(Diagnostic::error(Problem::PastLimit, format!("this {format} {limit}"))
            .at(block.first_line()))
    };
    if text.len() > MAX_BYTES {
        past_limit(format!("is longer than the limit of {MAX_BYTES} bytes"))
    } else if nesting(text, b"[{", b"]}") > MAX_NESTING {
        past_limit(format!("nests deeper than the limit of {MAX_NESTING}"))
    } else {
        Ok(text)
    }
}

fn invalid(format: &str, message: &str, block: &Span, offset: usize) -> Diagnostic {
    // The parsers count lines from the start of the block, not of the file.
    let reason = message.split(" at line ").next().unwrap_or_default();
    let at = block.range.start + offset;
    Diagnostic::error(Problem::BadSetting, format!("invalid {format}: {reason}"))
        .at(block.file.span(at..at + 1))
}
