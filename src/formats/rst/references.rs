//! Inline markup that depends on a definition: links, footnotes, substitutions and roles.

use std::{mem, ops::Range};

use super::{
    RstReader,
    definitions::{LinkEnd, OwnRole, unescape},
    directives::Parts,
    explicit::{directive_name, footnote_name},
    lines,
};
use crate::{
    base::diagnostic::Diagnostic,
    formats::document::{
        Argument, CrossReference, CrossReferenceKind, Label, ReadsMarkup, TextLocation,
        add_directive, split_target,
        tree::{Directive, Element, InlineRole},
    },
};

const MAX_SUBSTITUTION_DEPTH: usize = 16;

/// What one reading of a note has met so far.
#[derive(Default)]
pub struct Tally {
    /// How many footnotes are labelled `[#]`, and how many `[*]`.
    pub footnotes_defined: [usize; 2],
    footnotes_cited: [usize; 2],
    anonymous_references: usize,
    /// How many footnotes the text being read stands in.
    pub open_footnotes: usize,
    /// The substitutions that are being expanded.
    expanding: Vec<String>,
}

impl RstReader<'_, '_> {
    pub(super) fn reference(
        &mut self,
        written: &str,
        is_anonymous: bool,
        typed: &str,
        range: Range<usize>,
    ) {
        let (text, address) = split_target(written);
        let has_address = address.len() < written.trim().len();
        let text = unescape(text.unwrap_or(address));
        let target = if has_address {
            LinkEnd::parse(address)
        } else {
            self.target_named(&text, is_anonymous)
        };
        if let Some(target) = target.as_ref().filter(|_| has_address && !is_anonymous) {
            self.definitions.imply(&text, target.clone());
        }
        match target.and_then(|target| self.link_to(target, &text)) {
            Some(link) => {
                let has_children = matches!(link, Element::Link(_));
                self.open(link, range.clone());
                self.text(if has_children { text } else { String::new() }, range);
                self.close();
            }
            None => {
                self.text(unescape(typed), range.clone());
                let fault = Diagnostic::unrendered("links whose target is not defined");
                self.report(
                    fault.hint(
                        "define it with `.. _name: address`, or write `\\_` for an underscore",
                    ),
                    range,
                );
            }
        }
    }

    fn target_named(&mut self, name: &str, is_anonymous: bool) -> Option<LinkEnd> {
        if !is_anonymous {
            return Some(LinkEnd::Alias(name.to_owned()));
        }
        self.tally.anonymous_references += 1;
        self.definitions.anonymous(self.tally.anonymous_references - 1)
    }

    fn link_to(&mut self, target: LinkEnd, text: &str) -> Option<Element<'static>> {
        let (kind, name) = match self.definitions.resolve(target)? {
            (LinkEnd::Address(address), _) => {
                self.tree.count_copied(address.len());
                return Some(Element::link(address));
            }
            (LinkEnd::Label(name), _) => (CrossReferenceKind::Label, name),
            (_, name) => (CrossReferenceKind::Section, name),
        };
        self.tree.count_copied(name.len());
        Some(Element::CrossReference(Box::new(CrossReference {
            kind,
            name,
            text: Some(text.to_owned()),
        })))
    }

    pub(super) fn inline_target(&mut self, written: &str, range: Range<usize>) {
        let name = unescape(written);
        self.definitions.imply(&name, LinkEnd::Label(name.clone()));
        self.tree.push(
            self.node(Element::Anchor, range.clone())
                .labelled(Label::of_name(&name)),
        );
        self.text(name, range);
    }

    pub(super) fn footnote_reference(&mut self, label: &str, range: Range<usize>) {
        let Some(name) = footnote_name(label, &mut self.tally.footnotes_cited) else {
            let citation = CrossReference {
                kind: CrossReferenceKind::Label,
                name: label.to_owned(),
                text: Some(format!("[{label}]")),
            };
            return self.leaf(Element::CrossReference(Box::new(citation)), range);
        };
        // A footnote that only footnotes cite stays in its place, since those may be cited by
        // nothing.
        if self.is_survey && self.tally.open_footnotes == 0 {
            self.definitions.cited_footnotes.insert(name.clone());
        }
        let is_defined = self.definitions.footnotes.contains(&name);
        if is_defined && self.definitions.cited_footnotes.contains(&name) {
            return self.leaf(Element::FootnoteReference(name), range);
        }
        self.text(format!("[{label}]"), range.clone());
        if !is_defined {
            self.report(Diagnostic::unrendered("footnotes that are not defined"), range);
        }
    }

    pub(super) fn role(&mut self, name: Option<&str>, text: &str, range: Range<usize>) {
        let mut name = name.unwrap_or(&self.default_role).to_owned();
        match self.definitions.roles.get(&name.to_lowercase()).cloned() {
            Some(OwnRole { base, format }) if base == "raw" => {
                let raw = Directive {
                    text: text.to_owned(),
                    ..Directive::new(base, format, Default::default())
                };
                return self.inline_directive(raw, range);
            }
            Some(own) => name = own.base,
            None => {}
        }
        let text = if matches!(&*name, "math" | "code") { text.to_owned() } else { unescape(text) };
        self.leaf(
            Element::Role(Box::new(InlineRole { name, text: text.replace('\n', " ") })),
            range,
        );
    }

    pub(super) fn substitution(&mut self, written: &str, underscores: usize, range: Range<usize>) {
        if self.is_survey {
            return;
        }
        let name = written.replace('\n', " ");
        let target =
            if underscores > 0 { self.target_named(&name, underscores == 2) } else { None };
        let link = target
            .and_then(|target| self.link_to(target, &name))
            .filter(|link| matches!(link, Element::Link(_)));
        self.open(link.unwrap_or(Element::Anchor), range.clone());
        let is_circular = self.tally.expanding.len() >= MAX_SUBSTITUTION_DEPTH
            || self.tally.expanding.contains(&name);
        let mut is_shown = false;
        if let Some(definition) = self.definitions.substitution(&name).filter(|_| !is_circular) {
            let place = TextLocation::Within(self.locate(range.clone()));
            let outer = mem::replace(&mut self.placement, place);
            self.tally.expanding.push(name);
            is_shown = self.expand(&definition);
            self.tally.expanding.pop();
            self.placement = outer;
        } else if let ("release" | "version", Some(text)) =
            (&*name, self.input.dialect.setup().variables[&name].as_str())
        {
            self.text(text.to_owned(), range.clone());
            is_shown = true;
        }
        if !is_shown {
            self.text(format!("|{written}|"), range.clone());
            let hint = "a note or a literal `rst_epilog` must define each; `conf.py` is not run";
            self.report(
                Diagnostic::unrendered("substitutions that are not defined").hint(hint),
                range,
            );
        }
        self.close();
    }

    /// `false` if the definition is of no kind that we know.
    fn expand(&mut self, definition: &str) -> bool {
        self.tree.count_copied(definition.len());
        let Some((name, length)) = directive_name(definition) else { return false };
        let mut lines = lines::split(definition);
        let argument =
            if matches!(name, "replace" | "unicode") { Argument::None } else { Argument::Path };
        let Parts { argument, mut options, body } = Parts::of(&mut lines, length, argument);
        match name {
            "replace" => self.inlines(body),
            "unicode" => self.text(characters(&lines::joined(body, " ")), 0..0),
            "image" | "raw" => {
                options.push("inline", "");
                let directive =
                    Directive::new(name.to_owned(), lines::joined(argument, ""), options);
                self.inline_directive(Directive { text: lines::verbatim(body), ..directive }, 0..0);
            }
            _ => return false,
        }
        true
    }

    fn inline_directive(&mut self, directive: Directive<'static>, range: Range<usize>) {
        add_directive(directive, self.locate(range), self);
    }
}

/// Codes such as `U+00A9`, `0xA9` and `169`, and words as they are. A comment may follow `..`.
fn characters(codes: &str) -> String {
    let character = |code: &str| {
        let prefixes = ["0x", "x", "\\x", "u+", "u", "\\u", "&#x"];
        let code = code.to_ascii_lowercase();
        let number = match prefixes.iter().find_map(|prefix| code.strip_prefix(prefix)) {
            Some(digits) => u32::from_str_radix(digits.trim_end_matches(';'), 16),
            None => code.parse(),
        };
        char::from_u32(number.ok()?).filter(|sign| !sign.is_control())
    };
    let codes = codes.split_whitespace().take_while(|code| *code != "..");
    codes
        .map(|code| character(code).map_or(code.to_owned(), String::from))
        .collect()
}
