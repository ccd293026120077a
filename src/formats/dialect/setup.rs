//! The settings of a project that its notes' text depends on. A generator's reader fills in those
//! that it has.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{AnchorStyle, CellOptions, KeyOrder, OutputFormat};
use crate::base::path::SourcePath;

#[derive(Debug, Default, Hash)]
pub struct Setup {
    /// The folder that its notes lie in.
    pub root: Option<SourcePath>,
    /// The folder of the project file.
    pub project_folder: SourcePath,
    /// The authors' own values, which a note's variables and conditions can name.
    pub variables: Value,

    // What is shown.
    pub cell_options: CellOptions,
    /// The names that hold in a condition, such as Quarto's active profiles.
    pub tags: BTreeSet<String>,
    /// The tags and variables that only running the project's script would tell.
    pub undecided: BTreeSet<String>,
    /// Whether that script may set any tag at all.
    pub has_unknown_tags: bool,
    pub format: Option<OutputFormat>,
    pub shows_todos: bool,
    /// Whether the project itself leaves out its `solution` directives.
    pub omits_solutions: bool,
    /// For each language, what starts a line that a listing leaves out.
    pub hidden_line_prefixes: BTreeMap<String, String>,

    // What markup means.
    /// For listings that name none.
    pub default_language: String,
    /// For text in single backticks.
    pub default_role: Option<String>,
    pub link_roles: BTreeMap<String, LinkRole>,
    /// Whether the text of each heading is a label that any note can refer to.
    pub labels_headings: bool,
    pub anchors: AnchorStyle,
    pub inlines: InlineExtensions,
    /// Where several folders are published as one: the files under each [`flat_name`].
    pub flat_site: BTreeMap<String, Vec<SourcePath>>,
    /// The project's `.bib` files, as it names them.
    pub bibliographies: Vec<String>,
    /// Whether one page lists the references of all, as in a Quarto book.
    pub gathers_references: bool,
    /// Whether the text between HTML tags is always Markdown.
    pub has_markdown_in_html: bool,

    // What is put into a note's text.
    /// The reStructuredText before each note.
    pub prolog: String,
    /// The reStructuredText after each note.
    pub epilog: String,
    /// A file of reference links, which follows each note.
    pub link_definitions: Option<SourcePath>,
    /// The values of `{{ name }}`, if that is switched on.
    pub substitutions: Option<Value>,
    pub snippets: Option<SnippetOptions>,
    pub macros: Option<MacroOptions>,
    pub has_include_markdown: bool,
    /// Where a template's `include` looks.
    pub includes_folder: Option<SourcePath>,
    pub site: LiquidSite,
    /// The path of each page from the root, for references that give only a part of it.
    pub pages: BTreeSet<String>,
    /// The same paths, under their last parts.
    pub pages_by_name: BTreeMap<String, String>,
}

/// The PyMdown Extensions for running text that are switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct InlineExtensions {
    /// `:material-clock:`
    pub icons: bool,
    /// `++ctrl+c++`
    pub keys: bool,
    /// `==marked==`
    pub mark: bool,
    /// `^^inserted^^` and `2^10^`
    pub caret: bool,
    /// `T~1~`
    pub tilde: bool,
    /// `` `#!python len()` ``
    pub code_languages: bool,
}

/// A path without the extension of a page or its source.
pub fn flat_name(path: &str) -> &str {
    [".md", ".Rmd", ".html"]
        .iter()
        .find_map(|end| path.strip_suffix(end))
        .unwrap_or(path)
}

/// A role that makes a link. `%s` stands for the role's text.
#[derive(Debug, Hash)]
pub struct LinkRole {
    pub address: String,
    pub caption: String,
}

/// For `--8<-- "file"`.
#[derive(Debug, Default, Hash)]
pub struct SnippetOptions {
    pub folders: Vec<SourcePath>,
    pub dedents: bool,
    /// The files that follow each note.
    pub appended: Vec<String>,
}

/// For Jinja in notes.
#[derive(Debug, Default, Hash)]
pub struct MacroOptions {
    /// A note has to ask for it.
    pub is_opt_in: bool,
    /// A script of the course's own may define more variables.
    pub has_script: bool,
    pub variables: serde_json::Map<String, Value>,
    /// Files of more variables, from the project's folder, each with the name that it stands under,
    /// if any.
    pub files: Vec<(Option<String>, String)>,
}

/// What Liquid's `site` holds beyond the project's variables.
#[derive(Debug, Default, Hash)]
pub struct LiquidSite {
    pub url: Option<String>,
    pub base_path: String,
    /// That of the project's variables.
    pub key_order: KeyOrder,
    /// A theme may have includes that the course's own folders lack.
    pub has_theme: bool,
    pub collections: BTreeSet<String>,
    /// The notes that a template can list, from the root.
    pub notes: Vec<String>,
    pub data: BTreeMap<String, DataFiles>,
    /// A later one overrides an earlier one.
    pub defaults: Vec<PageDefaults>,
}

#[derive(Debug, Hash)]
pub enum DataFiles {
    File(SourcePath),
    Folder(BTreeMap<String, DataFiles>),
}

/// Front matter for all the notes in a scope.
#[derive(Debug, Hash)]
pub struct PageDefaults {
    /// What their paths from the root start with. It may hold `*`.
    pub path: String,
    /// A collection, or `pages` for the notes outside any.
    pub collection: Option<String>,
    pub values: serde_json::Map<String, Value>,
}

impl LiquidSite {
    /// The collection that a path from the root belongs to.
    pub fn collection_of(path: &str) -> Option<&str> {
        let (folders, _) = path.rsplit_once('/')?;
        folders.split('/').find_map(|folder| folder.strip_prefix('_'))
    }

    /// The default front matter of the note at a path from the root.
    pub fn defaults_of(&self, path: &str) -> serde_json::Map<String, Value> {
        let applying = self.defaults.iter().filter(|defaults| defaults.apply_to(path));
        applying.flat_map(|defaults| defaults.values.clone()).collect()
    }
}

impl PageDefaults {
    fn apply_to(&self, path: &str) -> bool {
        let collection = LiquidSite::collection_of(path).unwrap_or("pages");
        starts_like(path, &self.path)
            && self.collection.as_ref().is_none_or(|own| own == collection)
    }
}

/// Whether a path starts with a pattern whose `*` stands for a part of one name, and `**` for any
/// folders.
fn starts_like(path: &str, pattern: &str) -> bool {
    let pattern = pattern.split("**").next().unwrap_or_default();
    let mut names = path.split('/');
    let mut parts = pattern.split('/').peekable();
    while let (Some(part), name) = (parts.next(), names.next().unwrap_or_default()) {
        let is_like = match part.split_once('*').zip(part.rsplit_once('*')) {
            Some(((start, _), (_, end))) => name.starts_with(start) && name.ends_with(end),
            None => name == part || (parts.peek().is_none() && name.starts_with(part)),
        };
        if !is_like {
            return false;
        }
    }
    true
}

/// Whether a variable counts as true, as Python sees it.
pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(value) => *value,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
    }
}
