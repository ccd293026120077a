//! A parsed note: finished HTML, with gaps for what only the whole site can tell.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Citation, Counter, CrossReference, Referent, callout::CalloutKind, passes::hiding::Hidden,
};
use crate::{
    base::{html::Html, toc::TocItem},
    formats::code::{Fence, Usage},
};

#[derive(Debug, Default)]
pub struct Document {
    /// The text of the note's only H1.
    pub title: Option<String>,
    /// The first paragraph that can be a summary, as plain text.
    pub lead: Option<String>,
    /// Whether it has slide breaks.
    pub is_deck: bool,
    /// For an index or README, the targets of the links in its lists, tables and headings, as
    /// written.
    pub listed_links: Vec<String>,
    pub hidden: Hidden,
    pub html: Html,
    pub gaps: Vec<Gap>,
    pub headings: Vec<Heading>,
    /// Every `id` that a link can lead to.
    pub anchors: BTreeSet<String>,
    /// Whether links may spell those with the letter case and punctuation of their headings.
    pub has_loose_anchors: bool,
    pub sections: Vec<Section>,
    /// What its course's cross-references can lead to.
    pub referents: Vec<Referent>,
    /// Its exercises and solutions, if another page may repeat them.
    pub exercises: Vec<Range<Position>>,
    /// From its `toctree` directives.
    pub toc: Vec<TocItem>,
    /// What the note's own listings and prose use. Includes add to it.
    pub usage: Usage,
    /// The names of the languages of its own listings.
    pub languages: BTreeSet<&'static str>,
    /// For each of `usage.api`, the index of its section.
    pub api_sections: Vec<u32>,
}

/// A place in the HTML, and how many gaps precede it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    offset: usize,
    gaps: usize,
}

#[derive(Debug)]
pub struct Heading {
    /// From 2: the page's title is its only H1.
    pub level: usize,
    pub id: String,
    pub text: String,
}

/// The words from one heading to the next, for search.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// An index into `headings`; `None` for what precedes the first.
    pub heading: Option<usize>,
    pub prose: String,
    pub code: String,
}

#[derive(Debug)]
pub struct Gap {
    /// Where it stands in the HTML.
    pub offset: usize,
    /// Where it was written, in the note or in what that includes.
    pub range: Range<usize>,
    /// An index into `sections`.
    pub section: usize,
    pub need: Need,
}

#[derive(Clone, Debug)]
pub enum Need {
    /// The `href` attribute that leads to the page of a file. A link to a hidden solution gets
    /// none.
    Page(String),
    /// The address of a file itself, as an attribute's value.
    File(String),
    /// The `width` and `height` attributes of a picture.
    Size(String),
    /// Follows a picture's tag, which a note replaces if its file is missing.
    PictureEnd(Box<PictureEnd>),
    Citation(Box<Citation>),
    CrossReference(Box<CrossReference>),
    Include(Box<Fence>),
    Word(Word),
    /// Adds to the note's references.
    Bibliography(Box<Works>),
    /// The exercises of the course's other lessons.
    Exercises,
}

/// Works that a page lists without citing them.
#[derive(Clone, Debug)]
pub enum Works {
    CitedInCourse,
    /// All in the course's `.bib` files of these names, or without a name in any.
    InFiles(Vec<String>),
    WithKeys(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct PictureEnd {
    pub target: String,
    pub alt: String,
}

/// One of the theme's own words.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    /// The title of a callout that has none of its own.
    Callout(CalloutKind),
    /// The title of a box whose name says more than its kind, such as `danger`.
    Title(&'static str),
    /// What a number counts, as in "Figure 2".
    Counter(Counter),
    /// Leads up to the path of a file that cannot be included.
    Missing,
    /// Leads up to the description of a picture that is not there.
    MissingPicture,
    DeadLink,
    /// Leads up to the host of a frame that is loaded on a click.
    Embed,
    /// Stands for a hidden solution.
    Withheld,
    /// What a screen reader calls a task list's checkbox.
    Task,
    // The titles of a folded code cell, of its code and of its output.
    HiddenCell,
    HiddenInput,
    HiddenOutput,
    /// Heads what a cell wrote to standard error.
    Stderr,
    /// Stands for an output that only a script could show.
    NeedsScript,
    /// Stands for the middle of a very long output.
    OutputCut,
}

impl Word {
    /// Its key under `callout` in `words.yaml`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Callout(kind) => kind.name(),
            Self::Title(key) => key,
            Self::Counter(counter) => counter.name(),
            Self::Missing => "missing",
            Self::MissingPicture => "missing_picture",
            Self::DeadLink => "dead_link",
            Self::Embed => "embed",
            Self::Withheld => "withheld",
            Self::Task => "task",
            Self::HiddenCell => "hidden_cell",
            Self::HiddenInput => "hidden_input",
            Self::HiddenOutput => "hidden_output",
            Self::Stderr => "stderr",
            Self::NeedsScript => "needs_script",
            Self::OutputCut => "output_cut",
        }
    }
}

impl Position {
    /// How many bytes of HTML precede it.
    pub fn offset(self) -> usize {
        self.offset
    }
}

impl Document {
    pub fn has(&self, is_wanted: impl Fn(&Need) -> bool) -> bool {
        self.gaps.iter().any(|gap| is_wanted(&gap.need))
    }

    pub fn end(&self) -> Position {
        Position { offset: self.html.as_str().len(), gaps: self.gaps.len() }
    }

    /// Appends a part of the HTML, with `fill` called for each of its gaps in turn.
    pub fn assemble(
        &self,
        part: &Range<Position>,
        html: &mut Html,
        mut fill: impl FnMut(usize, &Need, &mut Html),
    ) {
        let written = self.html.as_str();
        let mut done = part.start.offset;
        for index in part.start.gaps..part.end.gaps {
            let gap = &self.gaps[index];
            html.push_markup(&written[done..gap.offset]);
            fill(index, &gap.need, html);
            done = gap.offset;
        }
        html.push_markup(&written[done..part.end.offset]);
    }
}
