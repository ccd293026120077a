//! What each name of a directive means, and how a reader is to take the directive apart.

use crate::formats::document::callout::CalloutKind;

// The addresses that a video's id completes.
pub const YOUTUBE: &str = "https://www.youtube.com/watch?v=";
pub const VIMEO: &str = "https://vimeo.com/";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    // The meanings that a div's name or class may have too.
    Callout(CalloutKind),
    Tabs,
    /// One tab if it has a title. Without one, as in the Carpentries' `::: tab`, a set of them.
    TabOrTabs,
    Tab,
    Columns,
    Column,

    // With blocks for a body.
    /// A box under its title, or else under its name.
    Aside,
    Toggle,
    Grid,
    GridItem,
    GridCard,
    Card,
    /// Its argument is for styling only.
    Container,
    Quote,
    Rubric,
    /// `versionadded` and its like, with the key of the words that lead up to the version.
    Version(&'static str),
    /// A signature or a name, and what the body says of it.
    Description,
    Figure,
    /// A figure whose body holds the picture.
    MarkdownFigure,
    Table,
    ListTable,
    /// `only` and `ifconfig`.
    Conditional,

    // With text for a body.
    Image,
    Code,
    CodeTab,
    LiteralInclude,
    /// Sets the language of the listings after it that name none.
    Highlight,
    Math,
    /// With the name of its language.
    Diagram(&'static str),
    /// With the address that its argument completes.
    Video(&'static str),
    Toctree,
    /// The works that the whole course cites.
    Bibliography,
    /// The exercises and solutions of the whole course.
    ExerciseList,
    /// It shows nothing in Sphinx, or what our pages have anyway, such as a list of their headings.
    Nothing,
    Embedded(Embedded),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Embedded {
    Include,
    Rst,
    Raw,
    ParsedLiteral,
    Glossary,
    CsvTable,
}

/// How a directive's parts are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DirectiveShape {
    pub argument: Argument,
    /// Otherwise the body is blocks.
    pub has_text_body: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    /// It takes none, so what follows its name starts its body.
    None,
    /// Inlines.
    Title,
    /// A path, which it cannot do without.
    Path,
    /// A line of plain text, such as a language.
    Plain,
}

impl Meaning {
    /// For a name in lower case.
    pub fn of_div(name: &str) -> Option<Self> {
        Some(match name {
            "tabs" | "tab-set" | "panel-tabset" | "code-group" => Self::Tabs,
            "tab" | "group-tab" => Self::TabOrTabs,
            "tab-item" => Self::Tab,
            "columns" => Self::Columns,
            "column" => Self::Column,
            _ => Self::Callout(CalloutKind::named(name)?),
        })
    }

    pub fn of_directive(name: &str) -> Option<Self> {
        let name = normalized(name);
        Some(match name.as_str() {
            "topic" | "sidebar" | "margin" | "output" => Self::Aside,
            "toggle" | "collapse" => Self::Toggle,
            "tab-set-code" => Self::Tabs,
            "tabbed" => Self::Tab,
            "grid" | "card-carousel" => Self::Grid,
            "grid-item" => Self::GridItem,
            "grid-item-card" => Self::GridCard,
            "card" | "button-link" | "button-ref" => Self::Card,
            "container" | "div" | "compound" | "class" | "rst-class" | "cssclass" | "hlist"
            | "acks" => Self::Container,
            "epigraph" | "highlights" | "pull-quote" => Self::Quote,
            "rubric" | "centered" => Self::Rubric,
            "versionadded" => Self::Version("version_added"),
            "versionchanged" => Self::Version("version_changed"),
            "versionremoved" => Self::Version("version_removed"),
            "deprecated" => Self::Version("version_deprecated"),
            "describe" | "object" | "option" | "envvar" | "confval" | "function" | "method"
            | "attribute" | "data" => Self::Description,
            "figure" => Self::Figure,
            "figure-md" => Self::MarkdownFigure,
            "table" => Self::Table,
            "list-table" => Self::ListTable,
            "only" | "ifconfig" => Self::Conditional,
            "image" | "thumbnail" => Self::Image,
            "code" | "code-block" | "sourcecode" | "code-cell" | "doctest" | "testcode"
            | "testoutput" | "ipython" | "jupyter-execute" | "prompt" => Self::Code,
            "code-tab" => Self::CodeTab,
            "literalinclude" => Self::LiteralInclude,
            "highlight" => Self::Highlight,
            "math" => Self::Math,
            "mermaid" => Self::Diagram("Mermaid"),
            "plantuml" | "uml" => Self::Diagram("PlantUML"),
            "graphviz" | "graph" | "digraph" | "dot" => Self::Diagram("Graphviz"),
            "youtube" => Self::Video(YOUTUBE),
            "vimeo" => Self::Video(VIMEO),
            "video" => Self::Video(""),
            "bibliography" => Self::Bibliography,
            "solution-start" => Self::Callout(CalloutKind::Solution),
            "solution-end" => Self::Nothing,
            "exerciselist" => Self::ExerciseList,
            "toctree" => Self::Toctree,
            "footbibliography" | "contents" | "tableofcontents" | "sectnum" | "index" | "meta"
            | "title" | "tabularcolumns" | "sectionauthor" | "codeauthor" | "moduleauthor"
            | "module" | "currentmodule" | "py:module" | "py:currentmodule" | "default-domain"
            | "program" | "role" | "default-role" | "todolist" | "testsetup" | "testcleanup"
            | "comment" | "raw-cell" | "spelling" | "target-notes" | "cpp:namespace" => {
                Self::Nothing
            }
            "include" | "mdinclude" => Self::Embedded(Embedded::Include),
            "eval-rst" => Self::Embedded(Embedded::Rst),
            "raw" => Self::Embedded(Embedded::Raw),
            "parsed-literal" => Self::Embedded(Embedded::ParsedLiteral),
            "glossary" => Self::Embedded(Embedded::Glossary),
            "csv-table" => Self::Embedded(Embedded::CsvTable),
            _ if name.split_once(':').is_some_and(|(domain, _)| is_domain(domain)) => {
                Self::Description
            }
            _ => Self::of_div(&name)?,
        })
    }
}

impl DirectiveShape {
    /// `None` for a name that has no meaning here.
    pub fn of(name: &str) -> Option<Self> {
        use Meaning::*;
        let (argument, has_text_body) = match Meaning::of_directive(name)? {
            Callout(_) if is_untitled(&normalized(name)) => (Argument::None, false),
            Quote | Tabs => (Argument::None, false),
            Callout(_) | TabOrTabs | Tab | Columns | Column | Aside | Toggle | GridCard | Card
            | Rubric | Version(_) | Table | ListTable => (Argument::Title, false),
            Grid | GridItem | Container | Description | MarkdownFigure | Conditional => {
                (Argument::Plain, false)
            }
            Figure => (Argument::Path, false),
            Image | LiteralInclude | Video(_) | Embedded(self::Embedded::Include) => {
                (Argument::Path, true)
            }
            Embedded(self::Embedded::CsvTable) => (Argument::Title, true),
            Math | Toctree | Embedded(self::Embedded::ParsedLiteral) => (Argument::None, true),
            Code | CodeTab | Highlight | Diagram(_) | Bibliography | ExerciseList | Nothing
            | Embedded(_) => (Argument::Plain, true),
        };
        Some(Self { argument, has_text_body })
    }
}

/// The shape of a directive that we do not know.
impl Default for DirectiveShape {
    fn default() -> Self {
        Self { argument: Argument::Title, has_text_body: false }
    }
}

/// In lower case, and without Quarto's prefix.
pub fn normalized(name: &str) -> String {
    let name = name.to_lowercase();
    name.strip_prefix("callout-").map(str::to_owned).unwrap_or(name)
}

/// Whether Sphinx describes a programming language's objects under this prefix.
pub fn is_domain(prefix: &str) -> bool {
    ["py", "c", "cpp", "f", "js", "cmake"].contains(&prefix)
}

/// The admonitions of docutils and Sphinx that take no title.
pub fn is_untitled(name: &str) -> bool {
    [
        "attention",
        "caution",
        "danger",
        "error",
        "hint",
        "important",
        "note",
        "tip",
        "warning",
        "seealso",
        "todo",
    ]
    .contains(&name)
}
