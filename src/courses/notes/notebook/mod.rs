//! Jupyter notebooks, with their saved outputs. Nothing in them is run.
//!
//! [`Notebook::decode`] removes the cells and outputs that are marked as private. The page and the
//! download are both made from the rest, and the same pass over the whole notebook decides which
//! blocks and sections they hide.

mod answers;
mod comments;
mod download;
mod nbgrader;
mod outputs;
mod page;
mod saved;
mod source;

use std::collections::BTreeMap;

pub use page::NotebookPage;
pub use saved::with_finite_numbers;
use saved::{CellType, RawObject, SavedCell, SavedNotebook, SavedOutput};
use serde_json::Value;
use source::CellText;

use super::{FrontMatter, block};
use crate::{
    base::{diagnostic::Diagnostic, file::SourceFile},
    files::settings::list_of,
    formats::{
        dialect::Input,
        document::{Exposure, Visibility, comments_in},
    },
};

/// A later Markdown cell may start with a rule. With one of these keys below it, that starts front
/// matter.
const TELLING_KEYS: [&str; 3] = ["title", "draft", "published"];

#[derive(Default)]
pub struct Notebook<'f> {
    pub front: FrontMatter,
    language: String,
    kernel: Value,
    cells: Vec<NotebookCell<'f>>,
}

struct NotebookCell<'f> {
    kind: CellType,
    source: CellText,
    visibility: Visibility,
    tags: Vec<String>,
    /// nbgrader's metadata.
    grading: Value,
    execution_count: Option<u32>,
    outputs: Vec<SavedOutput<'f>>,
    attachments: BTreeMap<String, RawObject<'f>>,
}

impl<'f> Notebook<'f> {
    pub fn decode(
        input: &Input<'f>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let file = input.file;
        let mut notebook = Self::default();
        if file.text.trim().is_empty() {
            return Ok(notebook);
        }
        let saved = SavedNotebook::parse(file)?;
        notebook.read_metadata(&saved);
        let mut sources: Vec<CellText> =
            saved.cells.iter().map(|cell| source_of(cell, file)).collect();
        for (index, (cell, source)) in saved.cells.iter().zip(&mut sources).enumerate() {
            if may_hold_front_matter(cell.cell_type, &source.text, index) {
                notebook.take_front_matter(source, file, diagnostics);
            }
        }
        input.set_traits(notebook.front.traits(input));
        let mut defaults = Visibility::of_document(input.dialect, &notebook.front.page.extra);
        defaults.read_options(&saved::value(&saved.metadata, "mystnb"));
        for (cell, source) in saved.cells.into_iter().zip(sources) {
            notebook.cells.push(NotebookCell::new(cell, source, defaults, file)?);
        }
        nbgrader::clear(&mut notebook.cells, &notebook.language, file, diagnostics);
        answers::cut(&mut notebook.cells, input.dialect.hides_solutions);
        comments::cut_across(&mut notebook.cells, input);
        for cell in &mut notebook.cells {
            cell.visibility.hide_solution(input.dialect);
            diagnostics.extend(
                cell.visibility
                    .doubt()
                    .map(|doubt| doubt.at(file.span(cell.source.range()))),
            );
            cell.drop_private();
        }
        notebook
            .cells
            .retain(|cell| cell.visibility.cell != Exposure::Removed);
        Ok(notebook)
    }

    fn read_metadata(&mut self, saved: &SavedNotebook<'_>) {
        let get = |key: &str| saved::value(&saved.metadata, key);
        self.kernel = get("kernelspec");
        let info = get("language_info");
        let of_cells = || saved.cells.iter().find_map(|cell| cell.language.as_deref());
        let language = self.kernel["language"]
            .as_str()
            .or(info["name"].as_str())
            .or_else(of_cells);
        self.language = language.unwrap_or("python").to_owned();
        let says = |key: &str, words: &[&str]| {
            words.contains(&get(key).to_string().to_lowercase().trim_matches('"'))
        };
        let (no, unsaid) = (["false", "no", "off", "0"], ["null", ""]);
        let is_draft = !(says("draft", &no) || says("draft", &unsaid)) || says("published", &no);
        self.front.privacy.draft = is_draft.then_some(true);
    }

    fn take_front_matter(
        &mut self,
        source: &mut CellText,
        file: &SourceFile,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut faults = Vec::new();
        let (front, end) =
            block::read(&SourceFile::new(file.path.as_str(), &source.text), &mut faults);
        diagnostics.extend(faults.into_iter().map(|fault| fault.at(file.span(source.range()))));
        if end > 0 {
            source.cut(0..end);
            // The first block counts. A later one can still make the notebook a draft.
            self.front = std::mem::take(&mut self.front).or(front);
        }
    }
}

impl<'f> NotebookCell<'f> {
    fn new(
        saved: SavedCell<'f>,
        mut source: CellText,
        defaults: Visibility,
        file: &SourceFile,
    ) -> Result<Self, Diagnostic> {
        let mut metadata: Value = saved
            .metadata
            .map_or(Ok(Value::Null), |raw| saved::read(raw.get(), file))?;
        let kind =
            if saved.cell_type == CellType::Heading { CellType::Markdown } else { saved.cell_type };
        let mut visibility = Visibility::default();
        if kind == CellType::Code {
            visibility = defaults;
            visibility.read_options(&metadata["mystnb"]);
            // A cell magic has to come first.
            let is_magic = source.text.starts_with("%%") && !source.text.starts_with("%%|");
            let start = source.text.find('\n').filter(|_| is_magic).map_or(0, |end| end + 1);
            let length = visibility.read_option_lines(&source.text[start..]);
            source.cut(start..start + length);
        } else if kind == CellType::Raw {
            source.edit(
                comments_in(&source.text)
                    .map(|comment| (comment, String::new()))
                    .collect(),
            );
        }
        let tags = tags_in(&metadata["tags"]);
        tags.iter().for_each(|tag| visibility.read_tag(tag));
        implied_tags(&metadata).for_each(|tag| visibility.read_tag(tag));
        Ok(Self {
            kind,
            source,
            visibility,
            tags,
            grading: metadata.get_mut("nbgrader").map(Value::take).unwrap_or_default(),
            execution_count: saved.execution_count.and_then(|count| count.get().parse().ok()),
            outputs: saved.outputs(),
            attachments: saved.attachments.unwrap_or_default(),
        })
    }

    fn drop_private(&mut self) {
        let visibility = self.visibility;
        if visibility.input == Exposure::Removed {
            self.source.cut(0..self.source.text.len());
        }
        self.outputs.retain_mut(|output| {
            let kind = match output {
                SavedOutput::Stream { is_stderr: true, .. } => visibility.stderr,
                SavedOutput::Stream { .. } => visibility.stdout,
                SavedOutput::Display { forms, tags, .. } => {
                    let mut own = Visibility::default();
                    tags_in(tags).iter().for_each(|tag| own.read_tag(tag));
                    let is_figure = forms.keys().any(|form| form.starts_with("image/"));
                    own.output
                        .max(if is_figure { visibility.figures } else { visibility.results })
                }
                SavedOutput::Error { traceback, .. } => {
                    // A traceback quotes the cell's code.
                    traceback.retain(|_| visibility.input != Exposure::Removed);
                    Exposure::Fully
                }
            };
            kind.max(visibility.output) != Exposure::Removed
        });
    }
}

fn source_of(cell: &SavedCell<'_>, file: &SourceFile) -> CellText {
    let mut source = cell
        .source
        .map(|source| CellText::new(source, file))
        .unwrap_or_default();
    if cell.cell_type == CellType::Heading {
        let heading = format!(
            "{} {}",
            "#".repeat(cell.level.unwrap_or(1).clamp(1, 6)),
            source.text.replace('\n', " ")
        );
        source.edit(vec![(0..source.text.len(), heading)]);
    }
    source
}

/// Front matter may follow a cell with a badge or a logo.
fn may_hold_front_matter(kind: CellType, text: &str, index: usize) -> bool {
    let is_telling = |line: &str| {
        line.split_once([':', '='])
            .is_some_and(|(key, _)| TELLING_KEYS.contains(&key.trim_end()))
    };
    match kind {
        CellType::Raw => index == 0 || text.trim_start().starts_with("---"),
        CellType::Markdown => index == 0 || text.lines().any(is_telling),
        CellType::Heading | CellType::Code => false,
    }
}

/// A list, or one string with commas.
fn tags_in(tags: &Value) -> Vec<String> {
    list_of(tags)
        .iter()
        .filter_map(Value::as_str)
        .flat_map(|tags| tags.split(','))
        .map(|tag| tag.trim().to_owned())
        .collect()
}

/// The tags that the metadata of nbsphinx, JupyterLab, Colab and the classic notebook's extensions
/// amount to.
fn implied_tags(metadata: &Value) -> impl Iterator<Item = &'static str> + use<> {
    // Of the cells that the exercise extensions group, the first is the task.
    let is_solution = |key: &str| {
        (metadata[key].is_string() || metadata[key] == true)
            && metadata[format!("{key}_first")] != true
    };
    let implied = [
        (is_solution("solution") || is_solution("solution2"), "solution"),
        (metadata["nbsphinx"] == "hidden", "remove-cell"),
        (metadata["jupyter"]["source_hidden"] == true, "hide-input"),
        (metadata["jupyter"]["outputs_hidden"] == true, "hide-output"),
        (metadata["hide_input"] == true || metadata["cellView"] == "form", "hide-input"),
        (metadata["solution2"] == "hidden" && metadata["solution2_first"] != true, "hide-cell"),
    ];
    implied.into_iter().filter(|(holds, _)| *holds).map(|(_, tag)| tag)
}
