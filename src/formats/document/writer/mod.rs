//! Writes the tree as HTML, and gathers the words of each section on the way.

mod code;

mod media;

use std::ops::Range;

use super::{
    Label,
    callout::{CalloutKind, Fold},
    finished::{Document, Gap, Heading, Need, Section, Word},
    passes::headings,
    tree::{Alignment, Cell, Element, Node, Titled},
};
use crate::{
    base::{
        diagnostic::Diagnostic,
        file::Span,
        html::{Escaped, Html, markup},
    },
    formats::{code::retired_in, dialect::Input},
};

/// With this much room, the HTML of few notes has to be moved as it grows.
const USUAL_HTML_BYTES: usize = 32_000;

struct Writer<'w> {
    document: Document,
    section: Section,
    in_heading: bool,
    /// The range of the node being written.
    range: Range<usize>,
    input: &'w Input<'w>,
    diagnostics: &'w mut Vec<Diagnostic>,
}

/// A node, less its element.
struct NodeBody<'a> {
    label: Option<Label>,
    children: Vec<Node<'a>>,
}

pub fn write(
    nodes: Vec<Node<'_>>,
    input: &Input<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Document {
    let html = Html::with_capacity(USUAL_HTML_BYTES);
    let (document, section) = (Document { html, ..Document::default() }, Section::default());
    let mut writer =
        Writer { document, section, in_heading: false, range: 0..0, input, diagnostics };
    writer.nodes(nodes);
    writer.end_section(None);
    // Every document is held until the site is written, so none keeps the room that it had to grow
    // in.
    let mut document = writer.document;
    Document { html: document.html.clone(), gaps: document.gaps.split_off(0), ..document }
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: Vec<Node<'_>>) {
        for node in nodes {
            self.node(node);
        }
    }

    fn node(&mut self, Node { element, range, label, children }: Node<'_>) {
        self.range = range;
        if !self.in_heading && !matches!(element, Element::Citation(_)) {
            self.section.prose.push_str(element.text());
        }
        let content = NodeBody { label, children };
        let html = &mut self.document.html;
        match element {
            Element::Paragraph => self.block("p", "", content),
            Element::Heading(level) => self.heading(level, content),
            Element::Quote => self.block("blockquote", "", content),
            Element::List(None) => self.list("ul", "", content),
            Element::List(Some(1)) => self.list("ol", "", content),
            Element::List(Some(first)) => self.list("ol", &format!(r#" start="{first}""#), content),
            Element::Item => self.block("li", "", content),
            Element::DefinitionList => self.block("dl", "", content),
            Element::Term => self.block("dt", "", content),
            Element::Definition => self.block("dd", "", content),
            Element::Table => self.block("table", "", content),
            Element::TableHead => {
                self.inline("thead", content);
                self.document.html.push_markup("<tbody>");
            }
            Element::Row => self.block("tr", "", content),
            Element::Cell(cell) => self.cell(&cell, content),
            Element::CodeBlock(block) => self.code_block(*block),
            Element::Rule => html.push_markup("<hr>\n"),
            Element::SlideBreak => html.push_markup(r#"<div class="slide-break"></div>"#),
            Element::Scroll => self.block("div", r#" class="scroll" tabindex="0""#, content),

            Element::Text(text) => html.push_text(&text),
            Element::Code(code) => markup!(html, "<code>{}</code>", Escaped(&code)),
            Element::Formula(..) => self.nodes(content.children),
            Element::Emoji(emoji, _) => html.push_text(emoji),
            Element::Emphasis => self.inline("em", content),
            Element::Strong => self.inline("strong", content),
            Element::Strikethrough => self.inline("del", content),
            Element::Link(link) => self.link(&link, content),
            Element::Picture(picture) => self.picture(&picture, content.label),
            Element::Citation(citation) => self.gap(Need::Citation(citation)),
            Element::CrossReference(reference) => self.gap(Need::CrossReference(reference)),
            Element::LineBreak => html.push_markup("<br>\n"),
            Element::Checkbox { is_checked } => self.checkbox(is_checked),

            Element::Anchor => self.anchor(content),
            Element::FormerId(id) => self.anchor(NodeBody { label: Label::new(id), ..content }),
            Element::Raw(tag) => {
                self.raw_start(&tag, &content.children);
                self.nodes(content.children);
                self.end_tag(&tag.name);
            }
            Element::RawStart(tag) => {
                self.raw_start(&tag, &[]);
                self.section.prose.push(' ');
            }
            Element::RawEnd(name) => markup!(html, "</{name}>"),
            Element::Missing(path) => self.missing(&path),
            Element::Fault(fault) => self.report(*fault),

            Element::Callout(kind, fold) => self.callout(kind, fold, content),
            Element::Tabs => self.block("div", r#" class="tabs""#, content),
            Element::Tab => self.block("div", r#" class="tab""#, content),
            Element::Columns => self.block("div", r#" class="columns""#, content),
            Element::Column(None) => self.block("div", r#" class="column""#, content),
            Element::Column(Some(width)) => {
                self.block("div", &format!(r#" class="column" style="--width:{width}""#), content);
            }
            Element::Card => self.block("div", r#" class="panel""#, content),
            Element::Figure(counter) => {
                self.block("figure", &format!(r#" class="of-{}""#, counter.name()), content)
            }
            Element::Caption => self.block("figcaption", "", content),
            Element::Title(Titled::Rubric) => self.block("p", r#" class="rubric""#, content),
            Element::Group => self.block("div", "", content),
            Element::Title(Titled::Callout) => {
                self.block("p", r#" class="callout-title""#, content)
            }
            Element::Title(Titled::FoldedCallout) => self.block("summary", "", content),
            Element::Title(Titled::Tab) => self.block("p", r#" class="tab-title""#, content),
            Element::Word(word) => self.gap(Need::Word(word)),
            Element::Markup(markup) => html.push(&markup),
            Element::Gap(need) => self.gap(need),
            Element::Footnotes => self.list("ol", r#" class="footnotes""#, content),
            Element::FootnoteMark(number) => {
                self.start_tag("sup", r#" class="footnote""#, content.label);
                markup!(self.document.html, r##"<a href="#fn:{number}">{number}</a></sup>"##);
            }
            Element::FootnoteBacklink(number) => {
                markup!(html, r##" <a class="footnote-back" href="#fnref:{number}">↩︎</a>"##);
            }

            Element::Abbreviation(_) => {}
            // No such node is left once the passes have run.
            Element::Directive(_)
            | Element::Role(_)
            | Element::FootnoteDefinition(_)
            | Element::FootnoteReference(_) => {}
        }
    }

    /// `attributes` is markup, with a space before each.
    fn block(&mut self, name: &str, attributes: &str, content: NodeBody<'_>) {
        self.start_tag(name, attributes, content.label);
        self.nodes(content.children);
        self.end_tag(name);
        self.section.prose.push(' ');
    }

    fn inline(&mut self, name: &str, content: NodeBody<'_>) {
        self.start_tag(name, "", content.label);
        self.nodes(content.children);
        self.end_tag(name);
    }

    fn list(&mut self, name: &str, attributes: &str, content: NodeBody<'_>) {
        // In a tight list, no paragraph ends between an item's text and a list below it.
        self.section.prose.push(' ');
        self.block(name, attributes, content);
    }

    fn heading(&mut self, level: usize, NodeBody { label, children }: NodeBody<'_>) {
        let name = ["h1", "h2", "h3", "h4", "h5", "h6"][level - 1];
        let id = label.as_ref().map_or("", Label::as_str).to_owned();
        self.end_section(Some(self.document.headings.len()));
        self.document.headings.push(Heading {
            level,
            id: id.clone(),
            text: headings::plain_text(&children),
        });
        self.start_tag(name, "", label);
        self.in_heading = true;
        self.nodes(children);
        self.in_heading = false;
        let id = Escaped(&id);
        markup!(
            self.document.html,
            r##"<a class="anchor" href="#{id}" aria-hidden="true" tabindex="-1"></a>"##
        );
        self.end_tag(name);
        self.section.prose.push(' ');
    }

    fn callout(&mut self, kind: CalloutKind, fold: Option<Fold>, content: NodeBody<'_>) {
        let (start, exercises) = (self.document.end(), self.document.exercises.len());
        let open = if fold == Some(Fold::Open) { " open" } else { "" };
        let attributes = format!(r#" class="callout callout-{}"{open}"#, kind.name());
        self.block(if fold.is_some() { "details" } else { "div" }, &attributes, content);
        if self.input.dialect.abilities().exercise_lists
            && matches!(kind, CalloutKind::Challenge | CalloutKind::Solution)
        {
            // A solution inside an exercise is part of that.
            self.document.exercises.truncate(exercises);
            self.document.exercises.push(start..self.document.end());
        }
    }

    fn cell(&mut self, cell: &Cell, content: NodeBody<'_>) {
        // An empty cell heads nothing, and a screen reader would still announce it.
        let name = if cell.is_header && !content.children.is_empty() { "th" } else { "td" };
        let style = match cell.alignment {
            Alignment::Start => "",
            Alignment::Center => r#" style="text-align:center""#,
            Alignment::Right => r#" style="text-align:right""#,
        };
        let mut attributes = String::new();
        for (key, count) in [("colspan", cell.columns), ("rowspan", cell.rows)] {
            attributes.extend(count.map(|count| format!(r#" {key}="{count}""#)));
        }
        self.block(name, &(attributes + style), content);
    }

    fn checkbox(&mut self, is_checked: bool) {
        let checked = if is_checked { " checked" } else { "" };
        markup!(self.document.html, r#"<input type="checkbox" disabled{checked} aria-label=""#);
        self.gap(Need::Word(Word::Task));
        self.document.html.push_markup(r#""> "#);
    }

    fn anchor(&mut self, NodeBody { label, children }: NodeBody<'_>) {
        if label.is_some() {
            self.start_tag("span", "", label);
            self.end_tag("span");
        }
        self.nodes(children);
    }

    fn start_tag(&mut self, name: &str, attributes: &str, label: Option<Label>) {
        self.document.html.push_all(["<", name, attributes]);
        self.id(label);
        self.document.html.push_markup(">");
    }

    fn id(&mut self, label: Option<Label>) {
        if let Some(label) = label {
            markup!(self.document.html, r#" id="{}""#, Escaped(label.as_str()));
            self.document.anchors.insert(label.as_str().to_owned());
        }
    }

    fn end_tag(&mut self, name: &str) {
        self.document.html.push_all(["</", name, ">"]);
        if matches!(name, "p" | "li" | "div" | "tr" | "ul" | "ol" | "h2" | "h3" | "h4") {
            self.document.html.push_markup("\n");
        }
    }

    fn end_section(&mut self, next_heading: Option<usize>) {
        self.document.usage.retired.extend(retired_in(&self.section.prose));
        // The copy has no spare capacity, and the buffers serve the next section.
        self.document.sections.push(self.section.clone());
        self.section.heading = next_heading;
        self.section.prose.clear();
        self.section.code.clear();
    }

    fn gap(&mut self, need: Need) {
        let Document { html, gaps, sections, .. } = &mut self.document;
        gaps.push(Gap {
            offset: html.as_str().len(),
            range: self.range.clone(),
            section: sections.len(),
            need,
        });
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.at(self.first_line()));
    }

    fn first_line(&self) -> Span {
        self.input.span(self.range.clone()).first_line()
    }
}
