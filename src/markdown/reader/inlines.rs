//! Reads links, pictures and formulas, and keeps as typed what only looks like markup.

use std::{borrow::Cow, ops::Range};

use pulldown_cmark::{CowStr, Event, LinkType, TagEnd};

use super::Reader;
use crate::{
    document::tree::{Element, Link, Picture},
    markdown::braces::Braces,
    math::Display,
};

impl<'a> Reader<'_, 'a> {
    pub(super) fn link(&mut self, kind: LinkType, target: CowStr<'a>, title: CowStr<'a>, range: Range<usize>) {
        if matches!(kind, LinkType::Autolink | LinkType::Email) && is_placeholder(self.typed(&range)) {
            return self.as_typed(TagEnd::Link, range);
        }
        let target = if kind == LinkType::Email { format!("mailto:{target}").into() } else { target.into() };
        self.open(Element::Link(Box::new(Link { target, title: title.into() })), range);
    }

    pub(super) fn strong(&mut self, range: Range<usize>) {
        if is_reserved_name(self.typed(&range)) {
            self.as_typed(TagEnd::Strong, range);
        } else {
            self.open(Element::Strong, range);
        }
    }

    pub(super) fn picture(&mut self, target: CowStr<'a>, title: CowStr<'a>, range: Range<usize>) {
        let description = self.text_until(TagEnd::Image);
        let braces = self.take_braces(range.end).unwrap_or_default();
        let attributes = braces.attributes();
        let picture = Picture {
            target: target.into(),
            alt: braces.get("alt").or(braces.get("fig-alt")).map_or(description, Cow::Borrowed),
            title: title.into(),
            width: attributes.length("width"),
            height: attributes.length("height"),
        };
        self.tree.push(self.node(Element::Picture(Box::new(picture)), range).labelled(braces.label()));
    }

    /// GitHub allows backticks inside the dollar signs.
    pub(super) fn inline_formula(&mut self, mut tex: Cow<'a, str>, range: Range<usize>) {
        if tex.starts_with('`') {
            tex = tex.trim_matches('`').to_owned().into();
        }
        self.leaf(Element::Formula(tex, Display::Inline), range);
    }

    /// Takes the attributes in braces that start at `offset` out of the events that follow.
    pub(super) fn take_braces(&mut self, offset: usize) -> Option<Braces<'a>> {
        let braces = Braces::parse(self.source.get(offset..)?)?;
        let end = offset + braces.length;
        // The parser may have found emphasis or the like between the braces.
        let mut depth = 0usize;
        while let Some((event, range)) = self.events.peek_mut() {
            if range.start < offset || range.end > end {
                if let Event::Text(text) = event
                    && range.start < end
                    && end < range.end
                {
                    range.start = end;
                    *text = self.source.get(range.clone()).unwrap_or_default().into();
                }
                break;
            }
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            self.events.next();
        }
        Some(braces)
    }

    /// Shows the element that has just started as the text that it was written as.
    fn as_typed(&mut self, end: TagEnd, range: Range<usize>) {
        self.text_until(end);
        self.leaf(Element::Text(self.typed(&range).into()), range);
    }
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
