//! Reads links, pictures and formulas, and keeps as typed what only looks like markup.

use std::{borrow::Cow, ops::Range};

use pulldown_cmark::{CowStr, Event, LinkType, TagEnd};

use super::{MarkdownReader, pandoc::raw_format, read_in};
use crate::{
    base::text::is_listed,
    formats::{
        dialect::Flavor,
        document::{
            Label, ReadsMarkup, TreeBuilder, attributes_hide, is_code,
            tree::{Directive, Element, Link, Node, Picture},
        },
        markdown::{braces::Braces, syntax::TextKind},
        math::{self, Display},
    },
};

impl<'a> MarkdownReader<'_, 'a> {
    pub(super) fn link(
        &mut self,
        kind: LinkType,
        target: CowStr<'a>,
        title: CowStr<'a>,
        range: Range<usize>,
    ) {
        let is_autolink = matches!(kind, LinkType::Autolink | LinkType::Email);
        if self.link_to_label(&target, is_autolink, &range).is_some() {
            return;
        }
        if (is_autolink && is_placeholder(self.typed(&range))) || self.is_prose(&target, &range) {
            return self.as_typed(TagEnd::Link, range);
        }
        let target =
            if kind == LinkType::Email { format!("mailto:{target}").into() } else { target.into() };
        self.open(Element::Link(Box::new(Link { target, title: title.into() })), range);
    }

    /// `a[i](x + y.z)` has the shape of a link whose path holds blanks. Only a file makes it one.
    fn is_prose(&self, target: &str, range: &Range<usize>) -> bool {
        let is_loose = target.contains(' ') && self.typed(range).contains(&format!("]({target}"));
        let path = target.split('#').next().unwrap_or_default();
        let is_there = || {
            self.input
                .exists(path, &[self.input.folder_at(self.locate(range.clone()).start)])
        };
        is_loose && !target.starts_with("http") && !is_there()
    }

    pub(super) fn code(&mut self, code: CowStr<'a>, range: Range<usize>) {
        if let Some(format) = self.source.get(range.end..).and_then(raw_format) {
            self.skip(range.end..range.end + format.len() + "{=}".len());
            return self.raw_text(format, &code, range);
        }
        let code = self.without_language(code);
        let is_hidden = self.take_braces(range.end).is_some_and(|braces| self.hides(&braces));
        if !is_hidden && self.role(&code, &range).is_none() {
            self.report_inline_chunk(&code, &range);
            self.leaf(Element::Code(code.into()), range);
        }
    }

    pub(super) fn hides(&self, braces: &Braces<'_>) -> bool {
        attributes_hide(&braces.attributes(), self.input)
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
        let is_captioned = self.input.dialect.abilities().captions && !description.is_empty();
        let caption = if is_captioned { self.caption(&description, &range) } else { Vec::new() };
        let picture = Picture {
            target: target.into(),
            alt: braces
                .get("alt")
                .or(braces.get("fig-alt"))
                .map_or(description, Cow::Borrowed),
            title: title.into(),
            width: attributes.length("width"),
            height: attributes.length("height"),
            scale: None,
        };
        let picture = self
            .node(Element::Picture(Box::new(picture)), range)
            .labelled(braces.label());
        self.tree.push(picture.with_children(caption));
        // As a block, so that the picture's file is known to be hidden too.
        if self.hides(&braces) {
            self.wrap_last("hidden");
        }
    }

    /// A picture's description with its markup, which the parser has dropped.
    fn caption(&mut self, description: &Cow<'a, str>, range: &Range<usize>) -> Vec<Node<'a>> {
        let (typed, place) = (self.typed(range), self.locate(range.clone()));
        let inside = typed.rfind("](").and_then(|end| typed.get("![".len()..end));
        let mut caption = TreeBuilder::default();
        match inside.filter(|inside| !inside.contains("![")) {
            Some(inside) => {
                read_in(TextKind::Inlines, inside, &|_| place.clone(), self.input, &mut caption)
            }
            None => caption.leaf(Element::Text(description.clone()), place),
        }
        self.tree.adopt(caption)
    }

    /// Puts the last node into a block of this name.
    pub(super) fn wrap_last(&mut self, name: &'static str) {
        let last = self.tree.take_last(1);
        let range = last.first().map_or(0..0, |node| node.range.clone());
        let block = Directive { name: name.into(), ..Directive::default() };
        self.tree
            .push(Node::new(Element::Directive(Box::new(block)), range).with_children(last));
    }

    /// The parser may have seen a mask, so the delimiters are taken from what was typed.
    pub(super) fn formula(&mut self, parsed: Cow<'a, str>, range: Range<usize>) {
        let typed = self.typed(&range);
        if self.tree.ancestors().any(is_code) {
            return self.leaf(Element::Text(html_escape::decode_html_entities(typed)), range);
        }
        let (tex, display) = math::without_delimiters(typed);
        let is_quoted = || {
            self.tree
                .ancestors()
                .any(|element| matches!(element, Element::Quote | Element::Directive(_)))
        };
        let tex = if tex.starts_with('`') {
            // GitHub allows backticks inside the dollar signs.
            tex.trim_matches('`').into()
        } else if tex.contains('\n') && is_quoted() {
            without_quote_marks(tex, &self.source[..range.start]).into()
        } else if typed.starts_with('$') && tex.contains(r"\|") && !parsed.contains(r"\|") {
            // In a table's cell, `\|` is the way to write `|`.
            parsed
        } else {
            tex.into()
        };
        let label =
            if display == Display::Block { self.take_formula_label(range.end) } else { None };
        self.tree
            .push(self.node(Element::Formula(tex, display), range).labelled(label));
    }

    /// Quarto's `{#eq-name}` and MyST's `(name)`, after the closing `$$`.
    fn take_formula_label(&mut self, end: usize) -> Option<Label> {
        let after = self.source.get(end..)?;
        let mark = after.trim_start_matches(' ');
        let (label, length) = match Braces::parse(mark) {
            Some(braces) => (braces.label()?, braces.length),
            None if self.input.dialect.flavor == Flavor::Myst => {
                let name = mark.strip_prefix('(')?.lines().next()?.trim_end().strip_suffix(')')?;
                (Label::new(name).filter(|_| !name.contains([' ', ')']))?, name.len() + "()".len())
            }
            None => return None,
        };
        self.skip(end..end + after.len() - mark.len() + length);
        Some(label)
    }

    /// Takes the attributes in braces that start at `offset` out of the events that follow.
    pub(super) fn take_braces(&mut self, offset: usize) -> Option<Braces<'a>> {
        let braces = Braces::parse(self.source.get(offset..)?)?;
        self.skip(offset..offset + braces.length);
        Some(braces)
    }

    /// Drops the events of a range, in which the parser may have found emphasis or the like.
    fn skip(&mut self, Range { start: offset, end }: Range<usize>) {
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
    }

    /// Shows the element that has just started as the text that it was written as.
    fn as_typed(&mut self, end: TagEnd, range: Range<usize>) {
        self.text_until(end);
        self.leaf(Element::Text(self.typed(&range).into()), range);
    }
}

/// The later lines of a formula start with as many `>` as its first line does.
fn without_quote_marks(tex: &str, before: &str) -> String {
    let first_line = before.rsplit('\n').next().unwrap_or_default();
    let depth = first_line
        .chars()
        .take_while(|c| matches!(c, ' ' | '>'))
        .filter(|c| *c == '>')
        .count();
    let mut lines: Vec<&str> = tex.split('\n').collect();
    for line in lines.iter_mut().skip(1) {
        for _ in 0..depth {
            *line = line.trim_start().strip_prefix('>').unwrap_or(line);
        }
    }
    lines.join("\n")
}

/// `<thrust::device>`, `<host:port>` and `<user@host>` are links by CommonMark's letter alone.
fn is_placeholder(typed: &str) -> bool {
    let is_mail = typed.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_name = ["<urn:", "<tel:", "<doi:"]
        .iter()
        .any(|scheme| typed.starts_with(scheme));
    !(typed.contains("://") || is_mail || is_name)
}

/// Whether `__word__` is a name from C, CUDA or Python rather than bold text.
fn is_reserved_name(typed: &str) -> bool {
    const NAMES: &str = "global device host shared constant managed restrict forceinline noinline inline align aligned \
        attribute asm volatile func maxnreg init main name file call len getitem setitem iter next enter exit str repr \
        version all dict del doc pycache future dlpack FILE LINE FUNCTION DATE TIME GNUC PGI NVCOMPILER HIP CUDA clang linux";
    let Some(name) = typed.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) else {
        return false;
    };
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !name.starts_with('_')
        && !name.contains("__")
        && (name.contains('_') || name.ends_with("CC") || is_listed(NAMES, name))
}
