//! Writes nodes as HTML, and gathers the words of each section on the way.

mod media;
mod open;

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::{
    document::{Document, Gap, Need, Section},
    node::{Extent, Node, Placed},
};
use crate::{
    base::{
        diagnostic::Diagnostic,
        file::{SourceFile, Span},
        html::{Escaped, markup},
    },
    code::{self, Fence, Listing},
    math::{self, Display},
};
use open::{MAX_DEPTH, OpenElements};

/// A shorter first paragraph is a byline or a badge rather than a summary.
const MIN_LEAD_BYTES: usize = 60;

struct Writer<'a> {
    document: Document,
    section: Section,
    open: OpenElements,
    table: Table,
    /// Where the present paragraph starts in the section's prose.
    paragraph: usize,
    in_heading: Option<usize>,
    /// The range of the node being written.
    range: Range<usize>,
    file: &'a SourceFile,
    diagnostics: &'a mut Vec<Diagnostic>,
}

#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
    /// An empty cell heads nothing, and a screen reader would still announce it.
    is_cell_empty: bool,
}

pub fn write(nodes: Vec<Placed>, document: Document, file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Document {
    let (section, open, table) = Default::default();
    let mut writer =
        Writer { document, section, open, table, paragraph: 0, in_heading: None, range: 0..0, file, diagnostics };
    let mut nodes = nodes.into_iter().peekable();
    while let Some((node, range)) = nodes.next() {
        writer.table.is_cell_empty = matches!(nodes.peek(), Some((Node::Event(Event::End(TagEnd::TableCell)), _)));
        writer.range = range;
        if writer.open.depth() > MAX_DEPTH {
            writer.report(Diagnostic::error(format!("blocks nest deeper than the limit of {MAX_DEPTH}")));
            break;
        }
        writer.node(node);
    }
    writer.open.close_all(&mut writer.document.html);
    writer.end_section(None);
    writer.document
}

impl Writer<'_> {
    fn node(&mut self, node: Node) {
        if self.in_heading.is_none() && !matches!(node, Node::Citation(_)) {
            self.section.prose.push_str(node.text());
        }
        let html = &mut self.document.html;
        match node {
            Node::Event(event) => self.event(event),
            Node::Text(text) | Node::Literal(text) => html.push_text(&text),
            Node::Markup(markup) => html.push(&markup),
            Node::Word(key) => self.gap(Need::Word(key)),
            Node::Citation(citation) => self.gap(Need::Citation(citation)),
            Node::Code { info, code } => self.listing(&info, &code),
            Node::Picture(picture) => self.picture(&picture),
            Node::Open(element, extent) => {
                self.note_anchor_in(&element.attributes);
                self.start(element.name, &element.attributes, extent);
            }
            Node::Close(extent) => self.end(extent),
            Node::Heading(index) => self.heading(index),
            Node::RawStart(tag) => self.raw_start(*tag),
            Node::RawEnd(name) => self.raw_end(&name),
            Node::Fault(fault) => self.report(*fault),
            // Earlier passes have replaced these.
            Node::Component(..) | Node::HeadingAs(_) => {}
        }
    }

    fn event(&mut self, event: Event<'_>) {
        let html = &mut self.document.html;
        match event {
            Event::Start(tag) => self.start_tag(tag),
            Event::End(tag) => self.end_tag(tag),
            Event::Code(code) => markup!(html, "<code>{}</code>", Escaped(&code)),
            Event::InlineMath(tex) => self.formula(tex.trim_matches('`'), Display::Inline),
            Event::DisplayMath(tex) => self.formula(&tex, Display::Block),
            Event::HardBreak => html.push_markup("<br>\n"),
            Event::Rule => html.push_markup("<hr>\n"),
            Event::TaskListMarker(done) => {
                markup!(html, r#"<input type="checkbox" disabled{} aria-label=""#, if done { " checked" } else { "" });
                self.gap(Need::Word("task"));
                self.document.html.push_markup(r#""> "#);
            }
            _ => {}
        }
    }

    fn start_tag(&mut self, tag: Tag<'_>) {
        let (name, attributes) = match tag {
            Tag::Link { link_type: LinkType::Email, dest_url, title, .. } => {
                return self.link(&format!("mailto:{dest_url}"), &title);
            }
            Tag::Link { dest_url, title, .. } => return self.link(&dest_url, &title),
            Tag::List(Some(first)) if first != 1 => {
                return self.start("ol", &format!(r#" start="{first}""#), Extent::Block);
            }
            Tag::Paragraph => {
                self.paragraph = self.section.prose.len();
                ("p", "")
            }
            Tag::Table(alignments) => {
                self.table.alignments = alignments;
                self.start("div", r#" class="scroll" tabindex="0""#, Extent::Block);
                ("table", "")
            }
            Tag::TableHead | Tag::TableRow => {
                (self.table.column, self.table.in_head) = (0, tag == Tag::TableHead);
                if self.table.in_head {
                    self.document.html.push_markup("<thead>");
                }
                ("tr", "")
            }
            Tag::TableCell => self.table.next_cell(),
            Tag::List(Some(_)) => ("ol", ""),
            Tag::List(None) => ("ul", ""),
            Tag::Item => ("li", ""),
            Tag::DefinitionList => ("dl", ""),
            Tag::DefinitionListTitle => ("dt", ""),
            Tag::DefinitionListDefinition => ("dd", ""),
            Tag::BlockQuote(_) => ("blockquote", ""),
            Tag::Emphasis => ("em", ""),
            Tag::Strong => ("strong", ""),
            Tag::Strikethrough => ("del", ""),
            _ => ("span", ""),
        };
        self.start(name, attributes, Extent::Block);
    }

    fn end_tag(&mut self, tag: TagEnd) {
        if let (TagEnd::Heading(_), Some(index)) = (tag, self.in_heading) {
            let id = Escaped(&self.document.headings[index].id);
            markup!(self.document.html, r##"<a class="anchor" href="#{id}" aria-hidden="true" tabindex="-1"></a>"##);
            self.in_heading = None;
        }
        if tag == TagEnd::Paragraph && self.document.lead.is_none() && self.open.depth() == 1 {
            let text = self.section.prose.get(self.paragraph..).filter(|text| text.len() >= MIN_LEAD_BYTES);
            self.document.lead = text.map(|text| text.replace('\n', " "));
        }
        if matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) {
            return self.open.close(Extent::Block, &mut self.document.html);
        }
        self.end(Extent::Block);
        match tag {
            TagEnd::TableHead => self.document.html.push_markup("</thead><tbody>"),
            TagEnd::Table => self.end(Extent::Block),
            _ => {}
        }
    }

    fn start(&mut self, name: &'static str, attributes: &str, extent: Extent) {
        if matches!(name, "ul" | "ol") {
            self.section.prose.push(' ');
        }
        markup!(self.document.html, "<{name}{attributes}>");
        self.open.push(name, Some(extent));
    }

    fn end(&mut self, extent: Extent) {
        self.section.prose.push(' ');
        self.open.close(extent, &mut self.document.html);
    }

    fn note_anchor_in(&mut self, attributes: &str) {
        let id = attributes.split_once(r#" id=""#).and_then(|(_, rest)| rest.split('"').next());
        self.document.anchors.extend(id.map(str::to_owned));
    }

    fn heading(&mut self, index: usize) {
        self.end_section(Some(index));
        self.in_heading = Some(index);
        let heading = &self.document.headings[index];
        let (name, id) =
            (["h2", "h3", "h4", "h5", "h6"][heading.level - 2], format!(r#" id="{}""#, Escaped(&heading.id)));
        self.start(name, &id, Extent::Block);
    }

    fn end_section(&mut self, next_heading: Option<usize>) {
        let section = std::mem::replace(&mut self.section, Section { heading: next_heading, ..Section::default() });
        self.document.usage.retired.extend(code::retired_in(&section.prose));
        self.document.sections.push(section);
    }

    fn listing(&mut self, info: &str, code: &str) {
        let fence = match Fence::parse(info) {
            Ok(fence) => fence,
            Err(fault) => return self.report(fault),
        };
        if fence.file.is_some() {
            self.range = self.first_line().range;
            self.gap(Need::Include(Box::new(fence)));
        } else if fence.label.eq_ignore_ascii_case("math") {
            self.formula(code, Display::Block);
        } else {
            let listing = Listing::inline(&fence, code);
            listing.write(&mut self.document.html, None);
            self.section.code.extend([listing.code(), "\n"]);
            self.document.usage.api.extend(listing.usage.api);
            self.document.usage.retired.extend(listing.usage.retired);
        }
    }

    fn formula(&mut self, tex: &str, display: Display) {
        let html = &mut self.document.html;
        match math::to_mathml(tex, display) {
            Ok(mathml) if display == Display::Inline => html.push(&mathml),
            Ok(mathml) => markup!(html, r#"<span class="formula" tabindex="0">{mathml}</span>"#),
            Err(reason) => {
                let sign = if display == Display::Inline { "$" } else { "$$" };
                markup!(html, r#"<code class="tex">{sign}{}{sign}</code>"#, Escaped(tex));
                let hint = r"it is shown as typed; write `\$` for a dollar sign";
                self.report(Diagnostic::warning(format!("cannot convert this formula: {reason}")).hint(hint));
            }
        }
    }

    fn gap(&mut self, need: Need) {
        let Document { html, gaps, sections, .. } = &mut self.document;
        gaps.push(Gap { offset: html.as_str().len(), range: self.range.clone(), section: sections.len(), need });
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.at(self.first_line()));
    }

    fn first_line(&self) -> Span {
        self.file.span(self.range.clone()).first_line()
    }
}

impl Table {
    fn next_cell(&mut self) -> (&'static str, &'static str) {
        self.column += 1;
        let style = match self.alignments.get(self.column - 1) {
            Some(Alignment::Center) => r#" style="text-align:center""#,
            Some(Alignment::Right) => r#" style="text-align:right""#,
            _ => "",
        };
        (if self.in_head && !self.is_cell_empty { "th" } else { "td" }, style)
    }
}
