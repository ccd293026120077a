//! References to what a course has labelled, and the places that they can lead to.

use super::Label;
use crate::base::slug;

#[derive(Clone, Debug)]
pub struct CrossReference {
    pub kind: CrossReferenceKind,
    /// As written.
    pub name: String,
    /// The author's own text for the link.
    pub text: Option<String>,
}

/// What a name is looked up among, and what a link without a text of its own shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrossReferenceKind {
    /// Shows the title of what is labelled.
    Label,
    /// Shows "Figure 2". The author's text may hold `%s`, `{number}` and `{name}`.
    Number,
    /// Shows "(2)".
    Equation,
    /// A term in a glossary.
    Term,
    /// A note, by its path.
    Note,
    /// The notes that a pattern matches, as the items of a list.
    Notes,
    /// A heading of the same note, by its text.
    Section,
    /// A label, a note or a term.
    Any,
}

/// A labelled place in a note.
#[derive(Debug)]
pub struct Referent {
    /// What references know it by, as a slug.
    pub name: String,
    pub label: Label,
    /// The text of its heading, caption or title.
    pub title: Option<String>,
    pub number: Option<(Counter, String)>,
}

/// What is numbered through a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter {
    Figure,
    Table,
    Listing,
    Equation,
    /// An exercise, a theorem or the like, with the key of its name among the theme's words.
    Statement(&'static str),
}

impl CrossReference {
    /// Reads `name` or `text <name>`.
    pub fn parse(kind: CrossReferenceKind, written: &str) -> Self {
        let (text, name) = split_target(written);
        Self { kind, name: name.to_owned(), text: text.map(str::to_owned) }
    }
}

impl Referent {
    pub fn new(label: Label) -> Self {
        Self { name: slug::of_name(label.as_str()), label, title: None, number: None }
    }

    pub fn equation(label: Label, number: String) -> Self {
        Self { number: Some((Counter::Equation, number)), ..Self::new(label) }
    }
}

impl Counter {
    /// The key of its name among the theme's words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::Table => "table",
            Self::Listing => "listing",
            Self::Equation => "equation",
            Self::Statement(key) => key,
        }
    }
}

/// Splits `text <target>`. Without angle brackets, all of it is the target.
pub fn split_target(written: &str) -> (Option<&str>, &str) {
    match written
        .trim()
        .strip_suffix('>')
        .and_then(|rest| rest.rsplit_once('<'))
    {
        Some((text, target)) => (Some(text.trim()).filter(|text| !text.is_empty()), target.trim()),
        None => (None, written.trim()),
    }
}
