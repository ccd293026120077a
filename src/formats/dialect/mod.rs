//! How a note is to be read: which syntax holds in it, and how it gets at the files that it
//! includes.

mod anchors;
mod cells;
mod data;
mod flavor;
mod format;
mod inclusions;
mod input;
mod setup;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

pub use anchors::AnchorStyle;
pub use cells::CellOptions;
pub use data::{Data, KeyOrder};
pub use flavor::{Abilities, Flavor};
pub use format::OutputFormat;
pub use inclusions::{Inclusions, OwnPaths};
pub use input::{Fetched, FileAccess, Included, Input, NoteTraits, Refusal};
pub use setup::{
    DataFiles, InlineExtensions, LinkRole, LiquidSite, MacroOptions, PageDefaults, Setup,
    SnippetOptions, flat_name, is_truthy,
};

use crate::base::path::SourcePath;

/// The syntax of a project's notes, and the settings that it depends on. It comes from the
/// project's files or a note's extension, never from the note's text. It is cheap to clone, hash
/// and compare, being part of the memo's key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// For the readers. What follows them asks for [`Self::abilities`].
    pub flavor: Flavor,
    /// A notebook has its project's flavor as well.
    pub is_notebook: bool,
    /// Whether ```` ```{r} ```` starts a chunk, as in `.Rmd` and `.qmd`.
    pub has_chunks: bool,
    /// Set by the site's settings, not by the project.
    pub hides_solutions: bool,
    shared: Arc<HashedSetup>,
}

/// A setup may list all of a course's files, so it is hashed once and compared by that hash.
#[derive(Debug, Default)]
struct HashedSetup {
    setup: Setup,
    hash: u64,
}

impl Dialect {
    pub fn new(flavor: Flavor, setup: Setup) -> Self {
        let mut hasher = DefaultHasher::new();
        setup.hash(&mut hasher);
        let shared = Arc::new(HashedSetup { setup, hash: hasher.finish() });
        Self { flavor, shared, ..Self::default() }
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

    pub fn setup(&self) -> &Setup {
        &self.shared.setup
    }

    pub fn abilities(&self) -> Abilities {
        self.flavor.abilities()
    }

    /// The folder from which the project reads `/a/b`. `None` outside any project.
    pub fn root(&self) -> Option<&SourcePath> {
        self.setup().root.as_ref()
    }
}

impl PartialEq for HashedSetup {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for HashedSetup {}

impl Hash for HashedSetup {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}
