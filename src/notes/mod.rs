//! From a Markdown file or a notebook to a [`Note`].

mod block;
mod front_matter;
mod library;
mod notebook;

use std::collections::BTreeMap;

pub use front_matter::FrontMatter;
pub use library::Library;

use crate::{
    base::{diagnostic::Diagnostic, file::SourceFile},
    document::{Document, TreeBuilder},
    markdown,
};
use notebook::Notebook;

#[derive(Debug)]
pub struct Note {
    pub file: SourceFile,
    pub front: FrontMatter,
    pub document: Document,
    /// The pictures inside a notebook, under the names that they are published by, beside its page.
    pub attachments: BTreeMap<String, Vec<u8>>,
    /// They count only if the note turns out to be published.
    pub diagnostics: Vec<Diagnostic>,
}

impl Note {
    pub fn parse(file: &SourceFile) -> Self {
        if file.path.is_notebook() { Self::of_notebook(file) } else { Self::of_markdown(file) }
    }

    fn of_markdown(file: &SourceFile) -> Self {
        let mut diagnostics = Vec::new();
        let (front, start) = block::read(file, &mut diagnostics);
        let mut tree = TreeBuilder::default();
        markdown::read(&file.text[start..], &|range| start + range.start..start + range.end, &mut tree);
        let document = Document::new(tree, file, front.title.as_deref(), &mut diagnostics);
        Self { file: file.clone(), front, document, attachments: BTreeMap::new(), diagnostics }
    }

    fn of_notebook(file: &SourceFile) -> Self {
        let mut diagnostics = Vec::new();
        let notebook = Notebook::decode(file, &mut diagnostics);
        let mut tree = TreeBuilder::default();
        notebook.read(&mut tree);
        let document = Document::new(tree, file, notebook.front.title.as_deref(), &mut diagnostics);
        let Notebook { front, mut attachments, .. } = notebook;
        attachments.retain(|name, _| document.targets().any(|target| target.strip_prefix(ATTACHMENT) == Some(name)));
        Self { file: file.clone(), front, document, attachments, diagnostics }
    }

    /// The title that the author gave, in the front matter or as the only H1.
    pub fn title(&self) -> Option<&str> {
        self.front.title.as_deref().or(self.document.title.as_deref())
    }

    /// The author's own summary, or else the first paragraph, unless that only leads up to a list or a listing.
    pub fn summary(&self) -> Option<&str> {
        let lead =
            self.document.lead.as_deref().filter(|lead| !lead.ends_with([':', '：']) && !lead.starts_with("http"));
        self.front.summary.as_deref().or(lead)
    }

    /// Every path that the note links to or includes, as written.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        let beside = self.front.slides.iter().chain(&self.front.video).map(|link| link.text.as_str());
        self.document.targets().chain(beside)
    }
}

/// What the address of a notebook's own picture starts with.
pub const ATTACHMENT: &str = "attachment:";
