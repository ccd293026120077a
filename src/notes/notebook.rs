//! Jupyter notebooks, with their saved outputs. Nothing in them is run.

use std::{collections::BTreeMap, ops::Range};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{ATTACHMENT, FrontMatter, block};
use crate::{
    base::{diagnostic::Diagnostic, file::SourceFile, slug},
    markdown::Manuscript,
};

/// These bound the number of JSON objects and values, each of which takes far more memory than text.
const MAX_SIGNS: [(u8, usize); 3] = [(b'{', 500_000), (b'[', 2_000_000), (b',', 4_000_000)];

const PICTURES: [(&str, &str); 4] =
    [("image/png", "png"), ("image/jpeg", "jpg"), ("image/gif", "gif"), ("image/svg+xml", "svg")];

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    /// Left raw, since only then is its place in the file known.
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(default)]
    outputs: Vec<Value>,
    #[serde(default)]
    attachments: Option<BTreeMap<String, Value>>,
}

/// A cell's text, and for each of its lines the offset in that text and the range in the file.
#[derive(Default)]
struct CellText {
    text: String,
    lines: Vec<(usize, Range<usize>)>,
}

struct Reader<'a> {
    manuscript: &'a mut Manuscript,
    attachments: &'a mut BTreeMap<String, Vec<u8>>,
}

pub fn read(
    file: &SourceFile,
    manuscript: &mut Manuscript,
    attachments: &mut BTreeMap<String, Vec<u8>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> FrontMatter {
    let mut front = FrontMatter::default();
    let notebook: Notebook<'_> = match parse(file) {
        Ok(notebook) => notebook,
        Err(_) if file.text.trim().is_empty() => return front,
        Err(fault) => {
            diagnostics.push(fault);
            return front;
        }
    };
    let pointers = ["/kernelspec/language", "/language_info/name"];
    let language = pointers.iter().find_map(|pointer| notebook.metadata.pointer(pointer)?.as_str()).unwrap_or("python");
    let mut reader = Reader { manuscript, attachments };
    for (index, cell) in notebook.cells.iter().enumerate() {
        let source = reader.text_of(cell, file);
        let whole = source.locate(0..source.text.len());
        let mut start = 0;
        if index == 0 && cell.cell_type != "code" {
            let mut faults = Vec::new();
            (front, start) = block::read(&SourceFile::new(file.path.as_str(), &source.text), &mut faults);
            diagnostics.extend(faults.into_iter().map(|fault| fault.at(file.span(whole.clone()))));
        }
        let text = &source.text[start..];
        match cell.cell_type.as_str() {
            _ if text.trim().is_empty() => {}
            "markdown" => {
                reader.manuscript.markdown(text, |range| source.locate(start + range.start..start + range.end))
            }
            "code" => reader.manuscript.code(language_of(text, language), text.to_owned(), whole.clone()),
            _ => reader.manuscript.code("text", text.to_owned(), whole.clone()),
        }
        cell.outputs.iter().for_each(|output| reader.output(output, &whole));
    }
    front.draft |= notebook.metadata["draft"] == true;
    front
}

fn parse(file: &SourceFile) -> Result<Notebook<'_>, Diagnostic> {
    let is_past = |(sign, most): &(u8, usize)| memchr::memchr_iter(*sign, file.text.as_bytes()).count() > *most;
    if let Some((sign, most)) = MAX_SIGNS.into_iter().find(is_past) {
        let fault =
            Diagnostic::error(format!("this notebook holds more than the limit of {most} `{}`", char::from(sign)));
        return Err(fault.in_file(&file.path).hint("clear its largest outputs, or list it under `exclude`"));
    }
    serde_json::from_str(&file.text).map_err(|error| unreadable(file, &error))
}

impl Reader<'_> {
    fn text_of(&mut self, cell: &Cell<'_>, file: &SourceFile) -> CellText {
        // Each cell has its own `image.png`, so attachments are renamed for their contents.
        let renamed = cell.attachments.iter().flatten().filter_map(|(name, data)| Some((name, self.attach(data)?)));
        let renamed: Vec<(&String, String)> = renamed.collect();
        let mut source = CellText::default();
        for raw in serde_json::from_str(cell.source.get()).unwrap_or_else(|_| vec![cell.source]) {
            let mut line = serde_json::from_str::<String>(raw.get()).unwrap_or_default().replace('\r', "");
            for (name, target) in &renamed {
                for written in [(*name).clone(), name.replace(' ', "%20")] {
                    line = line.replace(&format!("{ATTACHMENT}{written}"), target);
                }
            }
            let start = raw.get().as_ptr().addr() - file.text.as_ptr().addr();
            source.lines.push((source.text.len(), start..start + raw.get().len()));
            source.text.push_str(&line);
        }
        source
    }

    /// Shows the richest form of an output that needs no script.
    fn output(&mut self, output: &Value, range: &Range<usize>) {
        let form = |name: &str| joined(output["data"].get(name)?, "");
        if let Some(target) = self.attach(&output["data"]) {
            self.manuscript.picture(target, form("text/plain").unwrap_or_default(), range.clone());
        } else if let Some(html) = form("text/html") {
            self.manuscript.html(&format!(r#"<div class="scroll" tabindex="0">{html}</div>"#), range.clone());
        } else if let Some(markdown) = form("text/markdown").or_else(|| form("text/latex")) {
            self.manuscript.markdown(&markdown, |_| range.clone());
        } else if let Some(text) =
            form("text/plain").or_else(|| joined(&output["text"], "")).or_else(|| joined(&output["traceback"], "\n"))
        {
            self.manuscript.code("output", as_on_a_terminal(&text), range.clone());
        }
    }

    /// Keeps the picture in a bundle of forms, if there is one, and gives the address that finds it.
    fn attach(&mut self, forms: &Value) -> Option<String> {
        let (data, extension) =
            PICTURES.iter().find_map(|(form, extension)| Some((joined(forms.get(form)?, "")?, extension)))?;
        let bytes = if data.contains('<') {
            data.into_bytes()
        } else {
            BASE64_STANDARD.decode(data.replace(['\n', '\r', ' '], "")).ok()?
        };
        let name = format!("{:016x}.{extension}", slug::fingerprint(&bytes));
        let target = format!("{ATTACHMENT}{name}");
        self.attachments.insert(name, bytes);
        Some(target)
    }
}

impl CellText {
    fn locate(&self, range: Range<usize>) -> Range<usize> {
        let line_at =
            |offset: usize| self.lines.get(self.lines.partition_point(|(start, _)| *start <= offset).saturating_sub(1));
        let lines = line_at(range.start).zip(line_at(range.end.saturating_sub(1).max(range.start)));
        lines.map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }
}

/// A cell's first line can say that it is not in the kernel's language.
fn language_of<'a>(code: &'a str, kernel: &'a str) -> &'a str {
    let first = code.lines().next().unwrap_or_default().trim_end();
    match first.split_whitespace().next() {
        Some("%%writefile" | "%%file") => first.rsplit('.').next().unwrap_or(kernel),
        Some("%%bash" | "%%sh") => "bash",
        Some("%%cuda" | "%%cu") => "cuda",
        _ if code.lines().all(|line| line.starts_with('!') || line.trim().is_empty()) => "bash",
        _ => kernel,
    }
}

/// Text is saved as one string or as a list of them.
fn joined(value: &Value, separator: &str) -> Option<String> {
    let list = || Some(value.as_array()?.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(separator));
    value.as_str().map(str::to_owned).or_else(list)
}

/// Without colours, and with only the last state of each progress bar.
fn as_on_a_terminal(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain
        .lines()
        .flat_map(|line| [line.rsplit('\r').find(|state| !state.is_empty()).unwrap_or_default(), "\n"])
        .collect()
}

fn unreadable(file: &SourceFile, error: &serde_json::Error) -> Diagnostic {
    let line = crate::base::file::lines(&file.text).nth(error.line().saturating_sub(1));
    let at = line.map_or(file.text.len(), |(offset, _)| offset + error.column().saturating_sub(1));
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    let reason = reason.replace("recursion limit exceeded", "it nests deeper than the limit of 128");
    Diagnostic::error(format!("cannot read this notebook: {reason}"))
        .at(file.span(at..at + 1))
        .hint("open it in Jupyter and save it again, or list it under `exclude`")
}
