//! Finds the block of front matter, and makes sure that a slip in it cannot publish a draft.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::{FrontMatter, front_matter::privacy};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, Severity},
        file::{SourceFile, Span},
    },
    files::settings::{self, Settings},
};

struct FrontBlock {
    format: BlockFormat,
    span: Span,
    /// Where the note's text starts, or else why the block has no end.
    end: Result<usize, Diagnostic>,
}

#[derive(Clone, Copy)]
enum BlockFormat {
    Yaml,
    Toml,
    Json,
}

/// The front matter, and where the text after it starts.
pub fn read(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> (FrontMatter, usize) {
    let Some(block) = FrontBlock::of(file) else {
        let mut front = FrontMatter::default();
        front.privacy.draft = has_draft_field(file).then_some(true);
        return (front, 0);
    };
    let mut found = Vec::new();
    let mut front = block.parse(&mut found).unwrap_or_else(|fault| {
        found.push(block.weigh(fault));
        FrontMatter::default()
    });
    front.privacy.is_doubtful = found.iter().any(Diagnostic::is_error);
    diagnostics.append(&mut found);
    (front, block.end.unwrap_or(0))
}

/// The front matter as it was written, or null. [`read`] reports its faults.
pub fn values(file: &SourceFile) -> Value {
    FrontBlock::of(file)
        .filter(|block| block.end.is_ok())
        .and_then(|block| block.values().ok())
        .unwrap_or_default()
}

impl FrontBlock {
    fn of(file: &SourceFile) -> Option<Self> {
        let rest = file.span(after_comments(&file.text)..file.text.len());
        Self::fenced(&rest).or_else(|| Self::json(&rest))
    }

    fn fenced(rest: &Span) -> Option<Self> {
        let file = &rest.file;
        let mut lines = rest
            .lines()
            .map(|(offset, line)| (offset, offset + line.len() + 1, line.trim_end()));
        let is_fence = |line: &str| {
            line.len() >= 3 && (line.bytes().all(|byte| byte == b'-') || line == "+++")
        };
        let (opening, start, line) = lines.next()?;
        // gray-matter, which Eleventy and Docusaurus use, lets the first line name the format.
        let (fence, name) = line.split_at(line.find(char::is_alphabetic).unwrap_or(line.len()));
        let format = match name {
            _ if !is_fence(fence) => return None,
            "" if fence == "+++" => BlockFormat::Toml,
            "" | "yaml" | "yml" => BlockFormat::Yaml,
            "toml" => BlockFormat::Toml,
            "json" => BlockFormat::Json,
            _ => return None,
        };
        let closing = lines.find(|(.., line)| is_fence(line) || *line == "...");
        let span = file.span(start..closing.map_or(file.text.len(), |(end, ..)| end));
        // A deck of slides may start with a rule.
        if name.is_empty()
            && !starts_with_key(&span)
            && !span.lines().any(|(_, line)| sets_privacy(line))
        {
            return None;
        }
        let unclosed = || {
            let fault = Diagnostic::error(Problem::BadSetting, "this front matter is never closed")
                .at(file.span(opening..start - 1));
            fault.hint(format!("end it with a line of `{fence}`"))
        };
        let end = closing
            .map(|(_, end, _)| end.min(file.text.len()))
            .ok_or_else(unclosed);
        Some(Self { format, span, end })
    }

    /// Hugo takes an object that opens the file.
    fn json(rest: &Span) -> Option<Self> {
        let text = Some(rest.text()).filter(|text| {
            text.strip_prefix('{')
                .is_some_and(|keys| keys.trim_start().starts_with('"'))
        })?;
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let length = match values.next()? {
            Ok(_) => values.byte_offset(),
            Err(_) => text.find("\n}").map_or(text.len(), |at| at + "\n}".len()),
        };
        let end = rest.range.start + length;
        Some(Self {
            format: BlockFormat::Json,
            span: rest.file.span(rest.range.start..end),
            end: Ok(end),
        })
    }

    fn parse(&self, diagnostics: &mut Vec<Diagnostic>) -> Result<FrontMatter, Diagnostic> {
        self.end.clone()?;
        let span = self.span.clone();
        let settings = match self.format {
            BlockFormat::Yaml => Settings::parse(span, Severity::Warning, diagnostics),
            BlockFormat::Toml | BlockFormat::Json => {
                Settings::of_value(&self.values()?, span, diagnostics)
            }
        };
        Ok(FrontMatter::read(&mut settings?))
    }

    fn values(&self) -> Result<Value, Diagnostic> {
        match self.format {
            BlockFormat::Yaml => settings::read_yaml(&self.span),
            BlockFormat::Toml => settings::read_toml(&self.span),
            BlockFormat::Json => settings::read_json(&self.span),
        }
    }

    /// A block that cannot be read is an error only if it may hold its note back.
    fn weigh(&self, fault: Diagnostic) -> Diagnostic {
        let is_private = match self.end {
            Ok(_) => privacy::is_mentioned_in(self.span.text()),
            Err(_) => self.span.lines().any(|(_, line)| sets_privacy(line)),
        };
        if is_private {
            return fault.hint(
                "this block mentions `draft`, `published` or `exclude`, so the note is not published on a guess",
            );
        }
        fault.into_warning().hint("the front matter is skipped")
    }
}

/// The fields that open a note in reStructuredText are its metadata, such as `:orphan:` and
/// `:draft:`.
fn has_draft_field(file: &SourceFile) -> bool {
    let lines = file
        .text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with([' ', '\t', '.']));
    let mut fields = lines.map_while(|line| line.strip_prefix(':')?.split_once(':'));
    file.path.has_extension(&["rst"])
        && fields.any(|(key, value)| match key.to_lowercase().as_str() {
            "draft" => !settings::is_off(&value.into()),
            "published" => settings::is_off(&value.into()),
            "status" => value.trim().eq_ignore_ascii_case("draft"),
            _ => false,
        })
}

fn sets_privacy(line: &str) -> bool {
    line.split_once([':', '=']).is_some_and(|(key, value)| {
        privacy::privacy_key(key).is_some() && value.split_whitespace().count() <= 1
    })
}

fn starts_with_key(block: &Span) -> bool {
    let is_key = |key: &str| {
        key.trim()
            .chars()
            .all(|c| c.is_alphanumeric() || "-_.\"'{".contains(c))
    };
    let is_table = |line: &str| {
        line.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|name| is_key(name.trim_matches(['[', ']'])))
    };
    let first = block
        .lines()
        .map(|(_, line)| line.trim())
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    first.map_or(block.range.is_empty(), |line| {
        is_table(line)
            || line
                .split_once([':', '='])
                .is_some_and(|(key, value)| is_key(key) && !value.starts_with("//"))
    })
}

/// Blank lines and a licence comment may stand above the front matter.
fn after_comments(text: &str) -> usize {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest
        .strip_prefix("<!--")
        .and_then(|comment| comment.split_once("-->"))
    {
        rest = after.trim_start();
    }
    text.len() - rest.len()
}
