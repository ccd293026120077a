//! The one set of components that all dialects map onto: callout, folded callout, tabs and columns.

use pulldown_cmark::BlockQuoteKind;

use super::{
    attributes::Attributes,
    node::{Element, Node},
};
use crate::base::html::Escaped;

/// Each kind of callout, which is also its class and its word in the theme, with the other names that look like it.
const CALLOUTS: [(&str, &str); 13] = [
    ("note", "callout info admonition remark seealso see-also abstract summary todo quote testimonial"),
    ("tip", "hint success check"),
    ("important", "attention"),
    ("warning", "alert"),
    ("caution", "danger error failure bug"),
    ("example", "demo type-along typealong"),
    ("challenge", "exercise task discussion homework"),
    ("solution", "answer spoiler details dropdown"),
    ("questions", "question faq"),
    ("objectives", "checklist"),
    ("keypoints", ""),
    ("prerequisites", "prereq"),
    ("notes", "instructor instructor-note speaker-notes"),
];

#[derive(Debug, Default)]
pub struct Component {
    name: String,
    pub title: Option<String>,
    fold: Option<Fold>,
    attributes: Attributes,
    /// Whether a name that we do not know is a callout all the same, as in MkDocs, or a mere group, as in Pandoc.
    is_callout: bool,
    /// Whether it stands in for an item of a list.
    pub is_item: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Closed,
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Callout(&'static str),
    Tabs,
    Tab,
    Columns,
    Column,
    Group,
}

impl Component {
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        Self { name: name.strip_prefix("callout-").unwrap_or(&name).to_owned(), ..Self::default() }
    }

    pub fn callout(name: &str, fold: Option<Fold>) -> Self {
        Self { fold, is_callout: true, ..Self::named(if name.is_empty() { "note" } else { name }) }
    }

    pub fn alert(kind: BlockQuoteKind) -> Self {
        Self::named(match kind {
            BlockQuoteKind::Note => "note",
            BlockQuoteKind::Tip => "tip",
            BlockQuoteKind::Important => "important",
            BlockQuoteKind::Warning => "warning",
            BlockQuoteKind::Caution => "caution",
        })
    }

    pub fn with_attributes(name: &str, attributes: Attributes) -> Self {
        let known = std::iter::once(name).chain(attributes.classes()).map(Self::named).find(Self::is_known);
        let fold =
            attributes.get("collapse").map(|collapse| if collapse == "false" { Fold::Open } else { Fold::Closed });
        let titled = known.unwrap_or_default().titled(attributes.get("title").unwrap_or_default());
        Self { fold, attributes, ..titled }
    }

    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(title.trim().to_owned()).filter(|title| !title.is_empty()), ..self }
    }

    pub fn into_item(self) -> Self {
        Self { is_item: true, ..self }
    }

    pub fn is_known(&self) -> bool {
        self.shape() != Shape::Group
    }

    pub fn shape(&self) -> Shape {
        let is_named = |(kind, others): &&(&str, &str)| {
            *kind == self.name || others.split_whitespace().any(|other| other == self.name)
        };
        match (CALLOUTS.iter().find(is_named), self.name.as_str()) {
            // Only in a div does `notes` mean the speaker's.
            (_, "notes") if self.is_callout => Shape::Callout("note"),
            (Some((kind, _)), _) => Shape::Callout(kind),
            _ if self.is_callout => Shape::Callout("note"),
            (_, "tabs" | "tab-set" | "panel-tabset" | "code-group") => Shape::Tabs,
            // Carpentries' `::: tab` holds a heading for each tab.
            (_, "tab" | "group-tab") if self.title.is_none() => Shape::Tabs,
            (_, "tab" | "group-tab" | "tab-item") => Shape::Tab,
            (_, "columns") => Shape::Columns,
            (_, "column") => Shape::Column,
            _ => Shape::Group,
        }
    }

    fn fold(&self) -> Option<Fold> {
        let hides =
            matches!(self.shape(), Shape::Callout("solution" | "notes")) || (self.name == "hint" && !self.is_callout);
        self.fold.or(hides.then_some(Fold::Closed))
    }

    pub fn element(&self) -> Element {
        let (name, mut attributes) = match (self.shape(), self.fold()) {
            (Shape::Callout(kind), None) => ("div", format!(r#" class="callout callout-{kind}""#)),
            (Shape::Callout(kind), Some(fold)) => {
                let open = if fold == Fold::Open { " open" } else { "" };
                ("details", format!(r#" class="callout callout-{kind}"{open}"#))
            }
            (Shape::Tabs, _) => ("div", r#" class="tabs""#.into()),
            (Shape::Tab, _) => ("div", r#" class="tab""#.into()),
            (Shape::Columns, _) => ("div", r#" class="columns""#.into()),
            (Shape::Column, _) => {
                let width = self.attributes.length("width").map(|width| format!(r#" style="--width:{width}""#));
                ("div", format!(r#" class="column"{}"#, width.unwrap_or_default()))
            }
            (Shape::Group, _) => ("div", String::new()),
        };
        attributes.extend(self.attributes.get("id").map(|id| format!(r#" id="{}""#, Escaped(id))));
        Element::new(name, attributes)
    }

    pub fn title_element(&self) -> Option<Element> {
        match (self.shape(), self.fold()) {
            (Shape::Callout(_), Some(_)) => Some(Element::new("summary", "")),
            (Shape::Callout(_), None) => Some(Element::new("p", r#" class="callout-title""#)),
            (Shape::Tab, _) => Some(Element::new("p", r#" class="tab-title""#)),
            _ => None,
        }
    }

    /// The theme's word for a kind of callout, or else the name that the author gave it.
    pub fn default_title(&self) -> Node {
        match self.shape() {
            Shape::Callout(kind) if [kind, "callout", "admonition", "prereq"].contains(&self.name.as_str()) => {
                Node::Word(kind)
            }
            _ => Node::Literal(crate::base::titles::from_name(&self.name)),
        }
    }
}
