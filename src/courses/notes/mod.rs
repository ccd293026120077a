//! From a file of Markdown or reStructuredText, or a notebook, to a [`Note`].

mod block;
mod budget;
mod front_matter;
mod leads;
mod library;
mod notebook;
mod overrides;
mod reader;

use std::{collections::BTreeMap, mem, ops::Range};

pub use front_matter::{FrontMatter, PageSettings};
pub use leads::{Lead, Relation};
pub use library::Library;
use notebook::{Notebook, NotebookPage};
pub use overrides::{OVERRIDE, Overrides, Stated, StatedRole};
pub use reader::NoteReader;

use crate::{
    base::{
        conventions::solution,
        diagnostic::Diagnostic,
        file::{SourceFile, Span},
    },
    formats::{
        dialect::{Dialect, FileAccess, Flavor, Inclusions, Input},
        document::{DeckStyle, Document, Need, TextLocation, TreeBuilder, Visibility},
        markdown, rst,
    },
};

#[derive(Debug)]
pub struct Note {
    pub file: SourceFile,
    pub inclusions: Inclusions,
    pub front: FrontMatter,
    pub document: Document,
    /// The pictures inside a notebook, under the names that they are published by, beside its page.
    pub attachments: BTreeMap<String, Vec<u8>>,
    /// For a notebook: the dialect of its page, which its download is read in too.
    notebook_dialect: Option<Dialect>,
    /// Reported only if the note turns out to be published.
    pub diagnostics: Vec<Diagnostic>,
    /// What its templates and includes took, in bytes read or made.
    work: usize,
}

impl Note {
    /// `stated` wins over its own front matter. Fails only for a notebook that cannot be read.
    pub fn parse(
        file: &SourceFile,
        dialect: &Dialect,
        mut stated: FrontMatter,
        files: &dyn FileAccess,
    ) -> Result<Self, Diagnostic> {
        let diagnostics = file.password_warnings().collect();
        let mended = dialect
            .is_notebook
            .then(|| notebook::with_finite_numbers(file))
            .flatten();
        let file = mended.as_ref().unwrap_or(file);
        let mut note = Self {
            file: file.clone(),
            inclusions: Inclusions::default(),
            front: FrontMatter::default(),
            document: Document::default(),
            attachments: BTreeMap::new(),
            notebook_dialect: dialect.is_notebook.then(|| dialect.clone()),
            diagnostics,
            work: 0,
        };
        let mut input = Input::new(file, dialect, files);
        // The text is read under its own title, so that a heading which repeats that one still
        // goes.
        let title = stated.page.title.take();
        if dialect.is_notebook {
            note.read_notebook(stated, &input)?;
        } else {
            let (own, start) = block::read(file, &mut note.diagnostics);
            (note.front, input.start) = (stated.overruling(own), start);
            if dialect.flavor != Flavor::Plain {
                input.front_matter = block::values(file);
            }
            input.set_traits(note.front.traits(&input));
            note.read_text(&input);
        }
        note.front.page.title = title.or(note.front.page.title);
        Ok(Self { work: input.work(), inclusions: input.into_inclusions(), ..note })
    }

    fn make_title_and_summary_plain(&mut self, input: &Input<'_>) {
        let page = &mut self.front.page;
        for line in [&mut page.title, &mut page.summary].into_iter().flatten() {
            *line = markdown::plain_title(line, input);
        }
    }

    fn read_text(&mut self, input: &Input<'_>) {
        let start = input.start;
        self.make_title_and_summary_plain(input);
        let mut tree = TreeBuilder::default();
        tree.cell_defaults = Visibility::of_document(input.dialect, &self.front.page.extra);
        let (text, placement) = (&input.file.text[start..], TextLocation::From(start));
        if input.file.path.has_extension(&["rst"]) {
            rst::read(text, &placement, input, markdown::expand_and_read, &mut tree);
        } else if input.file.path.is_web_page() {
            markdown::expand_and_read_html(text, start, input, &mut tree);
        } else {
            markdown::expand_and_read(text, &|range| placement.locate(range), input, &mut tree);
        }
        let deck_style = DeckStyle::stated(&self.front.page.extra);
        self.document = Document::new(
            tree,
            input,
            self.front.page.title.as_deref(),
            deck_style,
            &mut self.diagnostics,
        );
    }

    fn read_notebook(&mut self, stated: FrontMatter, input: &Input<'_>) -> Result<(), Diagnostic> {
        let mut notebook = Notebook::decode(input, &mut self.diagnostics)?;
        self.front = stated.overruling(mem::take(&mut notebook.front));
        self.make_title_and_summary_plain(input);
        let mut page = NotebookPage::new(notebook);
        let mut tree = TreeBuilder::default();
        page.read(input, &mut tree);
        self.document = Document::new(
            tree,
            input,
            self.front.page.title.as_deref(),
            None,
            &mut self.diagnostics,
        );
        let shown = self
            .targets()
            .into_iter()
            .filter_map(|target| target.written.strip_prefix(ATTACHMENT)?.split('#').next());
        self.attachments = shown.filter_map(|name| page.attachments.remove_entry(name)).collect();
        Ok(())
    }

    /// A notebook as learners download it: without what its page keeps private. It is made anew at
    /// each call.
    pub fn notebook_copy(&self) -> Option<Vec<u8>> {
        let input = Input::new(&self.file, self.notebook_dialect.as_ref()?, &());
        let title = self
            .front
            .page
            .title
            .as_deref()
            .filter(|_| self.document.title.is_none());
        Some(
            Notebook::decode(&input, &mut Vec::new())
                .ok()?
                .download(title, &input),
        )
    }

    /// The place of a range of the document, which may lie in an included file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.inclusions.span(&self.file, range)
    }

    /// The title that the author gave, in the front matter or as its heading.
    pub fn title(&self) -> Option<&str> {
        self.front.page.title.as_deref().or(self.document.title.as_deref())
    }

    /// Whether its front matter titles it as a solution, or nothing is left of it once its
    /// solutions are withheld.
    pub fn is_solution(&self) -> bool {
        let Document { hidden, sections, gaps, title, .. } = &self.document;
        let is_emptied = !hidden.solutions.is_empty()
            && title.is_none()
            && matches!(&sections[..], [only] if only.prose.trim().is_empty() && only.code.is_empty())
            && gaps.iter().all(|gap| matches!(gap.need, Need::Word(_)))
            && self.document.toc.is_empty();
        is_emptied || self.front.page.title.as_deref().is_some_and(solution::is_title)
    }

    /// The author's own summary, or else the first paragraph, unless that only leads up to a list
    /// or a listing.
    pub fn summary(&self) -> Option<&str> {
        let lead = self
            .document
            .lead
            .as_deref()
            .filter(|lead| !lead.ends_with([':', '：']));
        self.front.page.summary.as_deref().or(lead)
    }
}

/// What the address of a notebook's own picture starts with.
pub const ATTACHMENT: &str = "attachment:";
