//! Turns the parser's events into nodes: masks come off, and markers become what they stand for.

use std::{iter::Peekable, ops::Range, vec};

use pulldown_cmark::{CodeBlockKind, CowStr, Event, LinkType, Tag, TagEnd};

use super::{
    Parsed,
    masks::{Marker, Masks},
};
use crate::base::diagnostic::Diagnostic;
use crate::markdown::{
    attributes::Attributes,
    components::Component,
    node::{Extent, MAX_NODES, Node, Picture, Placed, too_many_nodes},
    raw::Elements,
};

struct Translation<'t, 'a> {
    events: Peekable<vec::IntoIter<Parsed<'t>>>,
    masked: &'t str,
    masks: Masks<'a>,
    elements: &'t Elements<'a>,
    nodes: Vec<Placed>,
    /// Where in `nodes` each open quote starts, and where the last closed one did.
    open_quotes: Vec<usize>,
    closed_quote: usize,
}

pub fn nodes<'a>(events: Vec<Parsed<'_>>, masked: &str, masks: Masks<'a>, elements: &Elements<'a>) -> Vec<Placed> {
    let nodes = Vec::with_capacity(events.len());
    let events = events.into_iter().peekable();
    let mut translation =
        Translation { events, masked, masks, elements, nodes, open_quotes: Vec::new(), closed_quote: 0 };
    while translation.nodes.len() <= MAX_NODES
        && let Some((event, range)) = translation.events.next()
    {
        translation.event(event, range);
    }
    if translation.nodes.len() > MAX_NODES { vec![too_many_nodes()] } else { translation.nodes }
}

impl<'t> Translation<'t, '_> {
    fn event(&mut self, event: Event<'t>, range: Range<usize>) {
        let typed = self.masks.typed(range.clone());
        let node = match event {
            Event::Start(Tag::Heading { .. }) if self.masks.marker_at(range.start).is_some() => {
                return self.marker(range.start);
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let info = if let CodeBlockKind::Fenced(info) = kind { info.into_string() } else { String::new() };
                Node::Code { info, code: self.text_until(TagEnd::CodeBlock) }
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = self.text_until(TagEnd::HtmlBlock);
                return self.html(&html, range);
            }
            Event::InlineHtml(html) => return self.html(&html, range),
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let (alt, attributes) = (self.text_until(TagEnd::Image), self.attributes_at(range.end));
                Node::Picture(Box::new(Picture {
                    target: dest_url.into_string(),
                    alt,
                    title: title.into_string(),
                    attributes,
                }))
            }
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. })
                if is_placeholder(typed) =>
            {
                self.text_until(TagEnd::Link);
                Node::Literal(typed.to_owned())
            }
            Event::Start(Tag::Strong) if is_reserved_name(typed) => {
                self.text_until(TagEnd::Strong);
                Node::Literal(typed.to_owned())
            }
            Event::End(TagEnd::Link) | Event::Code(_) => {
                self.attributes_at(range.end);
                Node::Event(event.into_static())
            }
            Event::Start(Tag::BlockQuote(alert)) => {
                self.open_quotes.push(self.nodes.len());
                let callout = |alert| Node::Component(Box::new(Component::alert(alert)), Extent::Block);
                alert.map_or(Node::Event(Event::Start(Tag::BlockQuote(None))), callout)
            }
            Event::End(TagEnd::BlockQuote(_)) => {
                self.closed_quote = self.open_quotes.pop().unwrap_or_default();
                Node::Close(Extent::Block)
            }
            // A formula that had to be masked stands on one line in the masked text.
            Event::DisplayMath(tex) if typed.contains('\n') && !tex.contains('\n') => {
                Node::Event(Event::DisplayMath(typed.trim_matches('$').to_owned().into()))
            }
            Event::Text(text) => return self.text(&text, range),
            Event::SoftBreak => return self.text("\n", range),
            other => Node::Event(other.into_static()),
        };
        self.nodes.push((node, range));
    }

    /// The parser splits text at every sign that might have been markup. This joins it again.
    fn text(&mut self, text: &str, range: Range<usize>) {
        let mut text = unmasked(text, &range, self.masked, self.masks.source);
        if text.starts_with('@') && self.masked[..range.start].ends_with('\\') {
            self.nodes.push((Node::Literal("@".into()), range.clone()));
            text = &text[1..];
        }
        match self.nodes.last_mut() {
            Some((Node::Text(earlier), earlier_range)) => {
                earlier.push_str(text);
                earlier_range.end = range.end;
            }
            _ => self.nodes.push((Node::Text(text.to_owned()), range)),
        }
    }

    /// Takes the events up to the one that closes the element just opened, and gives their text.
    fn text_until(&mut self, end: TagEnd) -> String {
        let mut all = String::new();
        let mut depth = 0usize;
        for (event, range) in self.events.by_ref() {
            match event {
                Event::Start(tag) if tag.to_end() == end => depth += 1,
                Event::End(tag) if tag == end && depth == 0 => break,
                Event::End(tag) if tag == end => depth -= 1,
                Event::Text(text) | Event::Html(text) | Event::Code(text) | Event::InlineMath(text) => {
                    all.push_str(unmasked(&text, &range, self.masked, self.masks.source));
                }
                Event::SoftBreak | Event::HardBreak => all.push(' '),
                _ => {}
            }
        }
        all
    }

    /// Takes the attributes in braces that start at `offset` out of the text that follows.
    fn attributes_at(&mut self, offset: usize) -> Attributes {
        let Some((attributes, length)) = Attributes::parse(self.masks.typed(offset..)) else {
            return Attributes::default();
        };
        let end = offset + length;
        let (mut open, inside) = (0usize, |range: &Range<usize>| offset <= range.start && range.end <= end);
        while let Some((event, _)) =
            self.events.next_if(|(event, range)| inside(range) && (open > 0 || !matches!(event, Event::End(_))))
        {
            open = open + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        }
        if let Some((Event::Text(text), range)) =
            self.events.peek_mut().filter(|(_, range)| range.start < end && end < range.end)
        {
            range.start = end;
            *text = CowStr::Borrowed(&self.masked[range.clone()]);
        }
        attributes
    }

    fn html(&mut self, html: &str, range: Range<usize>) {
        self.nodes.extend(self.elements.nodes(html).into_iter().map(|node| (node, range.clone())));
        let is_unclosed = html.trim_start().starts_with("<!--") && !html.contains("-->");
        if is_unclosed {
            let fault =
                Diagnostic::warning("this comment is never closed").hint("end it with `-->`; all after it is left out");
            self.nodes.push((Node::Fault(fault.into()), range));
        }
    }

    fn marker(&mut self, offset: usize) {
        self.events.find(|(event, _)| matches!(event, Event::End(TagEnd::Heading(_))));
        let Some((marker, range)) = self.masks.take_marker(offset) else { return };
        let node = match marker {
            Marker::Open(component) => Node::Component(Box::new(component), Extent::Fence),
            Marker::Close => Node::Close(Extent::Fence),
            Marker::Item(component) => {
                self.nodes.pop_if(|(node, _)| matches!(node, Node::Event(Event::Start(Tag::Item))));
                Node::Component(Box::new(component.into_item()), Extent::Block)
            }
            Marker::Trailing(attributes) => return self.describe_last_block(attributes),
            Marker::Html(html) => return self.html(&html, range),
        };
        self.nodes.push((node, range));
    }

    /// Older Carpentries lessons name a quote's or a listing's kind on the line below it.
    fn describe_last_block(&mut self, attributes: Attributes) {
        let class = attributes.classes().next().unwrap_or_default();
        match self.nodes.last_mut() {
            Some((Node::Code { info, .. }, _)) if info.is_empty() => {
                class.trim_start_matches("language-").clone_into(info)
            }
            Some((Node::Close(Extent::Block), _)) => {
                self.nodes[self.closed_quote].0 =
                    Node::Component(Box::new(Component::callout(class, None)), Extent::Block);
            }
            _ => {}
        }
    }
}

/// Text that the parser copied from the masked note, as the author wrote it.
fn unmasked<'s>(text: &'s str, range: &Range<usize>, masked: &str, source: &'s str) -> &'s str {
    source.get(range.clone()).filter(|_| masked.get(range.clone()) == Some(text)).unwrap_or(text)
}

/// `<thrust::device>`, `<host:port>` and `<user@host>` are links by CommonMark's letter alone.
fn is_placeholder(typed: &str) -> bool {
    let is_mail = typed.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_name = ["<urn:", "<tel:", "<doi:"].iter().any(|scheme| typed.starts_with(scheme));
    !(typed.contains("://") || is_mail || is_name)
}

/// Whether `__word__` is a name from C, CUDA or Python rather than bold text.
fn is_reserved_name(typed: &str) -> bool {
    const NAMES: &str = "global device host shared constant managed restrict forceinline noinline inline align aligned \
        attribute asm volatile func maxnreg init main name file call len getitem setitem iter next enter exit str repr \
        version all dict del doc pycache future dlpack FILE LINE FUNCTION DATE TIME GNUC PGI NVCOMPILER HIP CUDA clang linux";
    let Some(name) = typed.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) else { return false };
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !name.starts_with('_')
        && !name.contains("__")
        && (name.contains('_') || name.ends_with("CC") || NAMES.split(' ').any(|known| known == name))
}
