//! Jupyter notebooks, with their saved outputs. Nothing in them is run.

use std::{collections::BTreeMap, ops::Range};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{ATTACHMENT, FrontMatter, block};
use crate::{
    base::{
        diagnostic::{Diagnostic, Report},
        file::SourceFile,
        slug,
    },
    dialect::Input,
    document::{
        Closer, RawHtml, TreeBuilder,
        tree::{Element, Node, Picture},
    },
    markdown,
};

/// These bound the number of JSON objects and values, each of which takes far more memory than text.
const MAX_SIGNS: [(u8, usize); 3] = [(b'{', 500_000), (b'[', 2_000_000), (b',', 4_000_000)];

const PICTURES: [(&str, &str); 4] =
    [("image/png", "png"), ("image/jpeg", "jpg"), ("image/gif", "gif"), ("image/svg+xml", "svg")];

#[derive(Deserialize)]
struct SavedNotebook<'a> {
    #[serde(borrow)]
    cells: Vec<SavedCell<'a>>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct SavedCell<'a> {
    cell_type: CellType,
    /// Left raw, since only then is its place in the file known.
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(default)]
    outputs: Vec<Value>,
    #[serde(default)]
    attachments: Option<BTreeMap<String, Value>>,
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum CellType {
    Markdown,
    Code,
    #[serde(other)]
    Raw,
}

/// A cell's text, and for each of its lines the offset in that text and the range in the file.
#[derive(Default)]
struct CellText {
    text: String,
    lines: Vec<(usize, Range<usize>)>,
}

/// A notebook with its JSON decoded. The document tree borrows its text from here.
#[derive(Default)]
pub struct Notebook {
    pub front: FrontMatter,
    /// Its pictures, under the names that they are published by.
    pub attachments: BTreeMap<String, Vec<u8>>,
    language: String,
    cells: Vec<Cell>,
}

struct Cell {
    cell_type: CellType,
    source: CellText,
    /// Where the text starts, after any front matter.
    start: usize,
    outputs: Vec<Output>,
}

/// The richest form of an output that needs no script.
enum Output {
    Picture { target: String, alt: String },
    Html(String),
    Markdown(String),
    Text(String),
}

fn parse(file: &SourceFile) -> Result<SavedNotebook<'_>, Diagnostic> {
    let is_past = |(sign, most): &(u8, usize)| memchr::memchr_iter(*sign, file.text.as_bytes()).count() > *most;
    if let Some((sign, most)) = MAX_SIGNS.into_iter().find(is_past) {
        let fault =
            Diagnostic::error(format!("this notebook holds more than the limit of {most} `{}`", char::from(sign)));
        return Err(fault.in_file(&file.path).hint("clear its largest outputs, or list it under `exclude`"));
    }
    serde_json::from_str(&file.text).map_err(|error| unreadable(file, &error))
}

impl Notebook {
    pub fn decode(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut notebook = Self::default();
        if file.text.trim().is_empty() {
            return notebook;
        }
        let Some(saved) = parse(file).report(diagnostics) else { return notebook };
        let pointers = ["/kernelspec/language", "/language_info/name"];
        let language = pointers.iter().find_map(|pointer| saved.metadata.pointer(pointer)?.as_str());
        notebook.language = language.unwrap_or("python").to_owned();
        for cell in saved.cells {
            let source = notebook.text_of(&cell, file);
            let mut start = 0;
            if notebook.cells.is_empty() && cell.cell_type != CellType::Code {
                let mut faults = Vec::new();
                (notebook.front, start) = block::read(&SourceFile::new(file.path.as_str(), &source.text), &mut faults);
                diagnostics.extend(faults.into_iter().map(|fault| fault.at(file.span(source.range()))));
            }
            let outputs = cell.outputs.iter().filter_map(|output| notebook.output(output)).collect();
            notebook.cells.push(Cell { cell_type: cell.cell_type, source, start, outputs });
        }
        notebook.front.draft |= saved.metadata["draft"] == true;
        notebook
    }

    pub fn read<'a>(&'a self, input: &'a Input<'a>, tree: &mut TreeBuilder<'a>) {
        for Cell { cell_type, source, start, outputs } in &self.cells {
            let text = &source.text[*start..];
            let listing = |label| Element::code_block(label, text.into());
            match cell_type {
                _ if text.trim().is_empty() => {}
                CellType::Markdown => {
                    markdown::read(text, &|range| source.locate(start + range.start..start + range.end), input, tree);
                }
                CellType::Code if is_shell_escapes(text) => tree.leaf(listing("bash"), source.range()),
                CellType::Code => tree.leaf(listing(&self.language), source.range()),
                CellType::Raw => tree.leaf(listing("text"), source.range()),
            }
            for output in outputs {
                output.read(source.range(), input, tree);
            }
        }
    }

    fn text_of(&mut self, cell: &SavedCell<'_>, file: &SourceFile) -> CellText {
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

    fn output(&mut self, output: &Value) -> Option<Output> {
        let form = |name: &str| joined(output["data"].get(name)?, "");
        if let Some(target) = self.attach(&output["data"]) {
            return Some(Output::Picture { target, alt: form("text/plain").unwrap_or_default() });
        }
        if let Some(html) = form("text/html") {
            return Some(Output::Html(html));
        }
        if let Some(markdown) = form("text/markdown").or_else(|| form("text/latex")) {
            return Some(Output::Markdown(markdown));
        }
        let text = form("text/plain")
            .or_else(|| joined(&output["text"], ""))
            .or_else(|| joined(&output["traceback"], "\n"))?;
        Some(Output::Text(as_on_a_terminal(&text)))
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

impl Output {
    /// `range` is that of the cell.
    fn read<'a>(&'a self, range: Range<usize>, input: &'a Input<'a>, tree: &mut TreeBuilder<'a>) {
        match self {
            Self::Picture { target, alt } => {
                let picture = Picture { target: target.into(), alt: alt.into(), ..Picture::default() };
                tree.leaf(Element::Picture(Box::new(picture)), range);
            }
            Self::Html(html) => {
                tree.open(Node::new(Element::Scroll, range.clone()), Closer::Parser);
                RawHtml::in_note(html).read(html, range, tree);
                tree.close(&Closer::Parser);
            }
            Self::Markdown(text) => markdown::read(text, &|_| range.clone(), input, tree),
            Self::Text(text) => tree.leaf(Element::code_block("output", text.into()), range),
        }
    }
}

impl CellText {
    fn range(&self) -> Range<usize> {
        self.locate(0..self.text.len())
    }

    fn locate(&self, range: Range<usize>) -> Range<usize> {
        let line_at =
            |offset: usize| self.lines.get(self.lines.partition_point(|(start, _)| *start <= offset).saturating_sub(1));
        let lines = line_at(range.start).zip(line_at(range.end.saturating_sub(1).max(range.start)));
        lines.map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }
}

/// Whether every line hands a command to the shell, as `!nvidia-smi` does.
fn is_shell_escapes(code: &str) -> bool {
    code.lines().all(|line| line.starts_with('!') || line.trim().is_empty())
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
