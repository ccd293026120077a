//! How a note is to be read: which syntax holds in it, and how it gets at the files that it includes.

mod inclusions;
mod input;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

pub use inclusions::Inclusions;
pub use input::{Fetched, Files, Included, Input, Refusal};
use serde_json::Value;

use crate::base::path::SourcePath;

/// The family of extensions to Markdown that a tool reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Flavor {
    #[default]
    Plain,
    /// Sphinx, Jupyter Book and MyST.
    Myst,
    MkDocs,
    MdBook,
    Quarto,
    /// R Markdown and the Carpentries Workbench.
    Pandoc,
    /// Liquid, and then kramdown.
    Jekyll,
    Hugo,
    Mdx,
}

/// The syntax of a project's notes, and the settings that it depends on. It comes from the project's files or a note's
/// extension, never from the note's text. It is cheap to clone, hash and compare, being part of the memo's key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub flavor: Flavor,
    /// A notebook has its project's flavor as well.
    pub is_notebook: bool,
    /// Whether ```` ```{r} ```` starts a chunk, as in `.Rmd` and `.qmd`.
    pub has_chunks: bool,
    /// The site's owner says so, not the project.
    pub hides_solutions: bool,
    setup: Option<Arc<Setup>>,
}

#[derive(Debug)]
struct Setup {
    root: SourcePath,
    settings: Value,
    /// Stands for the rest, which may hold all of a course's data files.
    fingerprint: u64,
}

impl Dialect {
    /// `root` is the folder from which the tool reads `/a/b`. `settings` is a table, under the tool's own keys.
    pub fn new(flavor: Flavor, root: SourcePath, settings: Value) -> Self {
        let mut hasher = DefaultHasher::new();
        (&root, &settings).hash(&mut hasher);
        let setup = Setup { root, settings, fingerprint: hasher.finish() };
        Self { flavor, setup: Some(Arc::new(setup)), ..Self::default() }
    }

    /// The dialect of one of the project's notes.
    pub fn of_note(&self, path: &SourcePath) -> Self {
        let flavor = match path.extension().to_ascii_lowercase().as_str() {
            "qmd" => Flavor::Quarto,
            "rst" => Flavor::Myst,
            "mdx" => Flavor::Mdx,
            "rmd" if self.flavor == Flavor::Plain => Flavor::Pandoc,
            _ => self.flavor,
        };
        let has_chunks = path.has_extension(&["qmd", "Rmd"]);
        Self { flavor, is_notebook: path.is_notebook(), has_chunks, ..self.clone() }
    }

    /// `None` outside any project.
    pub fn root(&self) -> Option<&SourcePath> {
        self.setup.as_ref().map(|setup| &setup.root)
    }

    /// What the project states under a key, or else null.
    pub fn setting(&self, key: &str) -> &Value {
        self.setup.as_ref().map_or(&Value::Null, |setup| &setup.settings[key])
    }

    /// Whether Pandoc reads the note, with its `^raised^` text and its attributes in braces.
    pub fn is_pandoc(&self) -> bool {
        matches!(self.flavor, Flavor::Quarto | Flavor::Pandoc)
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Setup {}

impl Hash for Setup {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}
