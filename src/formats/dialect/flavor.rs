//! The families of markup, and what a note can do in each.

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

/// The ways in which flavors differ once a note's syntax has been read.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// Lone pictures and tables have captions, and `@fig-x` refers to one.
    pub captions: bool,
    /// `2^10^`, `T~1~` and `^[a footnote]`.
    pub raised_text: bool,
    /// A list may count in letters or Roman numerals.
    pub lettered_lists: bool,
    /// A backslash that ends a paragraph is a line break.
    pub last_backslash_breaks: bool,
    /// The classes of an HTML tag mean what those of a `:::` block do.
    pub classed_tags: bool,
    /// A course can define directives, so one that we do not know is taken for a box.
    pub own_directives: bool,
    /// What follows `note` or `hint` is the first paragraph, not a title.
    pub untitled_admonitions: bool,
    /// References can name headings by their text, and a label keeps its name if a heading wants
    /// it.
    pub named_targets: bool,
    /// Of several top headings, the first is the note's title.
    pub first_heading_is_title: bool,
    /// Another page can repeat the note's exercises.
    pub exercise_lists: bool,
}

impl Flavor {
    pub fn abilities(self) -> Abilities {
        let is_pandoc = matches!(self, Self::Quarto | Self::Pandoc);
        let is_sphinx = self == Self::Myst;
        Abilities {
            captions: is_pandoc,
            raised_text: is_pandoc,
            lettered_lists: is_pandoc,
            last_backslash_breaks: is_pandoc,
            classed_tags: is_pandoc,
            own_directives: is_sphinx,
            untitled_admonitions: is_sphinx,
            named_targets: is_sphinx,
            first_heading_is_title: is_sphinx,
            exercise_lists: is_sphinx,
        }
    }
}
