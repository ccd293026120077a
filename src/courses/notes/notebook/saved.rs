//! A notebook's JSON, in versions 3 and 4. What may be large stays a slice of the file until it is
//! needed.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::LazyLock};

use regex::{Captures, Regex};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, SeqAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, offset_of},
};

/// These bound the number of JSON objects and values, each of which takes far more memory than
/// text.
const MAX_SIGNS: [(u8, usize); 3] = [(b'{', 500_000), (b'[', 2_000_000), (b',', 4_000_000)];

/// Version 3's names for the forms of an output.
const OLD_FORMS: [(&str, &str); 7] = [
    ("text", "text/plain"),
    ("html", "text/html"),
    ("latex", "text/latex"),
    ("png", "image/png"),
    ("jpeg", "image/jpeg"),
    ("svg", "image/svg+xml"),
    ("javascript", "application/javascript"),
];

/// A JSON object with its values unread.
pub type RawObject<'f> = BTreeMap<Cow<'f, str>, &'f RawValue>;

pub struct SavedNotebook<'f> {
    pub cells: Vec<SavedCell<'f>>,
    pub metadata: RawObject<'f>,
}

#[derive(Deserialize)]
struct AnyVersion<'f> {
    #[serde(borrow)]
    cells: Option<Vec<SavedCell<'f>>>,
    #[serde(borrow)]
    worksheets: Option<Vec<Worksheet<'f>>>,
    #[serde(borrow)]
    metadata: Option<&'f RawValue>,
}

#[derive(Deserialize)]
struct Worksheet<'f> {
    #[serde(borrow)]
    cells: Vec<SavedCell<'f>>,
}

#[derive(Deserialize)]
pub struct SavedCell<'f> {
    pub cell_type: CellType,
    #[serde(borrow, alias = "input")]
    pub source: Option<&'f RawValue>,
    #[serde(borrow)]
    pub metadata: Option<&'f RawValue>,
    #[serde(borrow)]
    outputs: Option<Vec<&'f RawValue>>,
    #[serde(borrow)]
    pub attachments: Option<BTreeMap<String, RawObject<'f>>>,
    #[serde(borrow, alias = "prompt_number")]
    pub execution_count: Option<&'f RawValue>,
    /// The level of a heading cell.
    pub level: Option<usize>,
    /// The language of a code cell, in version 3.
    pub language: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum CellType {
    Markdown,
    /// Only version 3 has it.
    Heading,
    Code,
    #[serde(other)]
    Raw,
}

pub enum SavedOutput<'f> {
    /// Neighbours of one stream are one output, in several pieces.
    Stream {
        is_stderr: bool,
        pieces: Vec<&'f RawValue>,
    },
    /// One thing in several forms, by their media types.
    Display {
        is_result: bool,
        forms: RawObject<'f>,
        tags: Value,
    },
    Error {
        name: String,
        message: String,
        traceback: Vec<String>,
    },
}

impl<'f> SavedNotebook<'f> {
    pub fn parse(file: &'f SourceFile) -> Result<Self, Diagnostic> {
        let is_past = |(sign, most): &(u8, usize)| {
            memchr::memchr_iter(*sign, file.text.as_bytes()).count() > *most
        };
        if let Some((sign, most)) = MAX_SIGNS.into_iter().find(is_past) {
            let message =
                format!("this notebook holds more than the limit of {most} `{}`", char::from(sign));
            let hint = "clear its largest outputs, or list it under `exclude`";
            return Err(Diagnostic::error(Problem::PastLimit, message)
                .in_file(&file.path)
                .hint(hint));
        }
        let saved: AnyVersion<'f> = read(&file.text, file)?;
        let of_worksheets =
            |sheets: Vec<Worksheet<'f>>| sheets.into_iter().flat_map(|sheet| sheet.cells).collect();
        let cells = saved.cells.or(saved.worksheets.map(of_worksheets));
        let cells = cells.ok_or_else(|| unreadable("it has no `cells`").in_file(&file.path))?;
        Ok(Self { cells, metadata: saved.metadata.map(table).unwrap_or_default() })
    }
}

impl<'f> SavedCell<'f> {
    pub fn outputs(&self) -> Vec<SavedOutput<'f>> {
        let mut outputs = Vec::new();
        for output in self
            .outputs
            .iter()
            .flatten()
            .filter_map(|raw| SavedOutput::new(table(raw)))
        {
            match (outputs.last_mut(), output) {
                (
                    Some(SavedOutput::Stream { is_stderr, pieces }),
                    SavedOutput::Stream { is_stderr: next, pieces: more },
                ) if *is_stderr == next => {
                    pieces.extend(more);
                }
                (_, output) => outputs.push(output),
            }
        }
        outputs
    }
}

impl<'f> SavedOutput<'f> {
    fn new(fields: RawObject<'f>) -> Option<Self> {
        let text_of = |key: &str| fields.get(key).map(|raw| text([*raw])).unwrap_or_default();
        Some(match text_of("output_type").as_str() {
            "stream" => Self::Stream {
                is_stderr: text_of("name") == "stderr" || text_of("stream") == "stderr",
                pieces: vec![fields.get("text")?],
            },
            "error" | "pyerr" => {
                let traceback = fields
                    .get("traceback")
                    .and_then(|raw| serde_json::from_str(raw.get()).ok());
                Self::Error {
                    name: text_of("ename"),
                    message: text_of("evalue"),
                    traceback: traceback.unwrap_or_default(),
                }
            }
            kind => {
                let old_form = |(old, new): &(&str, &'static str)| {
                    Some((Cow::Borrowed(*new), *fields.get(*old)?))
                };
                let forms = fields.get("data").map_or_else(
                    || OLD_FORMS.iter().filter_map(old_form).collect(),
                    |raw| table(raw),
                );
                let tags = fields
                    .get("metadata")
                    .map(|raw| value(&table(raw), "tags"))
                    .unwrap_or_default();
                Self::Display { is_result: matches!(kind, "execute_result" | "pyout"), forms, tags }
            }
        })
    }
}

/// The file with `null` for each `NaN` and `Infinity`, which Python writes and JSON lacks. `None`
/// if it has none.
pub fn with_finite_numbers(file: &SourceFile) -> Option<SourceFile> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|-?Infinity"#).expect("the pattern is valid")
    });
    let has_any = file.text.contains("NaN") || file.text.contains("Infinity");
    if !has_any || serde_json::from_str::<IgnoredAny>(&file.text).is_ok() {
        return None;
    }
    let text = NUMBER.replace_all(&file.text, |found: &Captures<'_>| {
        if found[0].starts_with('"') { found[0].to_owned() } else { "null".to_owned() }
    });
    Some(SourceFile::new(file.path.as_str(), &text))
}

/// Reads a slice of `file`.
pub fn read<'f, T: Deserialize<'f>>(json: &'f str, file: &SourceFile) -> Result<T, Diagnostic> {
    serde_json::from_str(json).map_err(|error| {
        let at = offset_in(file, json) + offset_of(json, error.line(), error.column());
        let message = error.to_string();
        let reason = message.split(" at line ").next().unwrap_or_default();
        let reason =
            reason.replace("recursion limit exceeded", "it nests deeper than the limit of 128");
        unreadable(&reason).at(file.span(at..at + 1))
    })
}

pub fn offset_in(file: &SourceFile, part: &str) -> usize {
    part.as_ptr().addr() - file.text.as_ptr().addr()
}

/// What a table holds under a key, or else null.
pub fn value(table: &RawObject<'_>, key: &str) -> Value {
    table
        .get(key)
        .and_then(|raw| serde_json::from_str(raw.get()).ok())
        .unwrap_or_default()
}

/// Joins texts, each of which is saved as one string or as a list of them.
pub fn text<'f>(pieces: impl IntoIterator<Item = &'f RawValue>) -> String {
    let mut text = String::new();
    for piece in pieces {
        text.reserve(piece.get().len());
        // What is no text adds nothing.
        let _ = piece.deserialize_any(Append(&mut text));
    }
    text
}

/// Keeps no list of lines, of which a log may have millions.
struct Append<'t>(&'t mut String);

impl<'de> Visitor<'de> for Append<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.push_str(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut lines: A) -> Result<(), A::Error> {
        while let Some(line) = lines.next_element::<String>()? {
            self.0.push_str(&line);
        }
        Ok(())
    }
}

fn table(raw: &RawValue) -> RawObject<'_> {
    serde_json::from_str(raw.get()).unwrap_or_default()
}

fn unreadable(reason: &str) -> Diagnostic {
    Diagnostic::error(Problem::UnreadableFile, format!("cannot read this notebook: {reason}"))
        .hint("open it in Jupyter and save it again, or list it under `exclude`")
}
