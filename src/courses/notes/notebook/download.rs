//! Writes what is public of a notebook as a notebook again, in version 4.4: the last whose cells
//! need no ids.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::{
    Notebook, NotebookCell,
    saved::{self, CellType, RawObject, SavedOutput},
    source::mentions,
};
use crate::formats::{
    dialect::Input,
    document::without_comments,
    markdown::{PagePart, shown_markdown, shown_parts},
};

/// The tags that decide how a notebook runs.
const RUNNING_TAGS: [&str; 3] = ["parameters", "raises-exception", "skip-execution"];

/// A widget needs its state in the notebook's metadata, which the copy lacks.
const WIDGET: &str = "application/vnd.jupyter.widget-view+json";

#[derive(Serialize)]
struct Copy<'n> {
    cells: Vec<CopiedCell<'n>>,
    metadata: Value,
    nbformat: u8,
    nbformat_minor: u8,
}

#[derive(Serialize)]
#[serde(tag = "cell_type", rename_all = "snake_case")]
enum CopiedCell<'n> {
    Markdown {
        metadata: Empty,
        source: String,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        attachments: BTreeMap<&'n str, Forms<'n>>,
    },
    Code {
        metadata: Value,
        execution_count: Option<u32>,
        source: &'n str,
        outputs: Vec<CopiedOutput<'n>>,
    },
    Raw {
        metadata: Empty,
        source: &'n str,
    },
}

#[derive(Serialize)]
#[serde(tag = "output_type", rename_all = "snake_case")]
enum CopiedOutput<'n> {
    Stream { name: &'static str, text: String },
    DisplayData { metadata: Empty, data: Forms<'n> },
    ExecuteResult { metadata: Empty, execution_count: Option<u32>, data: Forms<'n> },
    Error { ename: &'n str, evalue: &'n str, traceback: &'n [String] },
}

#[derive(Serialize)]
struct Empty {}

type Forms<'n> = BTreeMap<&'n str, MimeData<'n>>;

#[derive(Serialize)]
#[serde(untagged)]
enum MimeData<'n> {
    Text(String),
    Json(&'n RawValue),
}

impl Notebook<'_> {
    /// `title` heads a notebook whose only title was in its front matter.
    pub fn download(&self, title: Option<&str>, input: &Input<'_>) -> Vec<u8> {
        let heading = |title| CopiedCell::Markdown {
            metadata: Empty {},
            source: format!("# {title}"),
            attachments: BTreeMap::new(),
        };
        let mut cells = Vec::from_iter(title.map(heading));
        let parts: Vec<PagePart> = self.cells.iter().flat_map(NotebookCell::parts).collect();
        let mut shown = shown_parts(&parts, input).into_iter();
        for cell in &self.cells {
            let source = shown.next().flatten();
            let outputs = cell
                .outputs
                .iter()
                .zip(&mut shown)
                .filter_map(|(output, shown)| shown.and(Some(output)));
            let outputs: Vec<_> = outputs.collect();
            cells.extend(source.and_then(|markdown| cell.copy(markdown, &outputs, input)));
        }
        let copy =
            Copy { cells, metadata: self.running_metadata(), nbformat: 4, nbformat_minor: 4 };
        let mut json = serde_json::to_vec_pretty(&copy).expect("all keys are strings");
        json.push(b'\n');
        json
    }

    fn running_metadata(&self) -> Value {
        let language = if self.language.is_empty() { "python" } else { &self.language };
        let mut metadata = json!({"language_info": {"name": language}});
        if let Some(name) = self.kernel["name"]
            .as_str()
            .or((language == "python").then_some("python3"))
        {
            let shown = self.kernel["display_name"].as_str().unwrap_or(name);
            metadata["kernelspec"] =
                json!({"name": name, "display_name": shown, "language": language});
        }
        metadata
    }
}

impl NotebookCell<'_> {
    /// Its source, and then each of its outputs.
    fn parts(&self) -> Vec<PagePart> {
        let visibility = self.visibility;
        let mut parts = vec![match self.kind {
            CellType::Markdown => PagePart {
                markdown: self.source.text.clone(),
                shown: visibility.cell.max(visibility.input),
            },
            _ => PagePart { markdown: String::new(), shown: visibility.cell },
        }];
        for output in &self.outputs {
            let markdown = match output {
                SavedOutput::Display { forms, .. } => {
                    saved::text(forms.get("text/markdown").copied())
                }
                _ => String::new(),
            };
            parts.push(PagePart { markdown, shown: visibility.cell.max(visibility.output) });
        }
        parts
    }

    /// It takes what the page shows of its parts. An empty code cell stays, as a place for the
    /// learner's answer.
    fn copy<'n>(
        &'n self,
        markdown: String,
        outputs: &[&'n SavedOutput<'_>],
        input: &Input<'_>,
    ) -> Option<CopiedCell<'n>> {
        let source = self.source.text.as_str();
        match self.kind {
            CellType::Code => {
                let tags: Vec<_> = RUNNING_TAGS
                    .iter()
                    .filter(|tag| self.tags.iter().any(|own| own == *tag))
                    .collect();
                Some(CopiedCell::Code {
                    metadata: if tags.is_empty() { json!({}) } else { json!({"tags": tags}) },
                    execution_count: self.execution_count,
                    source,
                    outputs: outputs.iter().map(|output| self.copy_output(output, input)).collect(),
                })
            }
            _ if source.trim().is_empty() => None,
            CellType::Raw => Some(CopiedCell::Raw { metadata: Empty {}, source }),
            CellType::Markdown | CellType::Heading => {
                let source = Some(markdown).filter(|shown| !shown.trim().is_empty())?;
                let mentioned = mentions(&source, &self.attachments).into_iter();
                let attachments = mentioned
                    .map(|(_, name)| (name.as_str(), copy_forms(&self.attachments[name], input)));
                Some(CopiedCell::Markdown {
                    metadata: Empty {},
                    source,
                    attachments: attachments.collect(),
                })
            }
        }
    }

    fn copy_output<'n>(&self, output: &'n SavedOutput<'_>, input: &Input<'_>) -> CopiedOutput<'n> {
        let (metadata, execution_count) = (Empty {}, self.execution_count);
        match output {
            SavedOutput::Stream { is_stderr, pieces } => CopiedOutput::Stream {
                name: if *is_stderr { "stderr" } else { "stdout" },
                text: saved::text(pieces.iter().copied()),
            },
            SavedOutput::Display { is_result: true, forms, .. } => CopiedOutput::ExecuteResult {
                metadata,
                execution_count,
                data: copy_forms(forms, input),
            },
            SavedOutput::Display { forms, .. } => {
                CopiedOutput::DisplayData { metadata, data: copy_forms(forms, input) }
            }
            SavedOutput::Error { name, message, traceback } => {
                CopiedOutput::Error { ename: name, evalue: message, traceback }
            }
        }
    }
}

fn copy_forms<'n>(forms: &'n RawObject<'_>, input: &Input<'_>) -> Forms<'n> {
    let mut copies = Forms::new();
    for (kind, raw) in forms.iter().filter(|(kind, _)| *kind != WIDGET) {
        if *kind == "application/json"
            || kind.starts_with("application/") && kind.ends_with("+json")
        {
            copies.insert(kind, MimeData::Json(raw));
            continue;
        }
        let text = saved::text([*raw]);
        let shown = match &**kind {
            "text/markdown" => shown_markdown(&text, input),
            "text/html" => without_comments(&text),
            _ => text,
        };
        copies.insert(kind, MimeData::Text(shown));
    }
    copies
}
