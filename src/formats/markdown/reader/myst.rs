//! Reads MyST's roles, its links to labels, and the directives whose body was taken out whole.

use std::ops::Range;

use pulldown_cmark::{Event, TagEnd};

use super::{MarkdownReader, read_in};
use crate::{
    base::html,
    formats::{
        dialect::{Flavor, Input},
        document::{
            BodySyntax, Closer, CrossReference, CrossReferenceKind, DirectiveShape, Exposure,
            ReadsMarkup, TextLocation, TreeBuilder, Visibility, Word, add_directive, is_known_role,
            tree::{Directive, Element, InlineRole},
        },
        markdown::{
            expand_and_read,
            syntax::{Opening, TextKind},
        },
        rst,
    },
};

const MAX_ROLE_NAME_BYTES: usize = 100;

impl<'a> MarkdownReader<'_, 'a> {
    pub(super) fn whole_directive(
        &mut self,
        opening: Opening<'a>,
        body: String,
        is_closed: bool,
        range: Range<usize>,
    ) {
        if !is_closed && self.is_outermost && self.typed(&range).starts_with(':') {
            self.report_unclosed_fence(range.clone());
        }
        let has_text_body =
            DirectiveShape::of(opening.name).is_some_and(|shape| shape.has_text_body);
        let place = (self.locate)(range.clone());
        if !has_text_body {
            self.open_directive(opening, range, Closer::Parser);
            let body = self.keep(body);
            self.read(body, BodySyntax::Blocks, TextLocation::Within(place));
            return self.close();
        }
        let directive = Directive { text: body, ..self.directive_of(opening, &place) };
        if directive.name != "code-cell" {
            return add_directive(directive, place, self);
        }
        self.end_text_cell();
        let mut visibility = self.tree.cell_defaults;
        // The tags may be a list in either of YAML's forms.
        let tags = directive.options.get("tags").unwrap_or_default().replace("- ", ",");
        visibility.read_option("tags", &tags);
        let mystnb = directive.options.get("mystnb").unwrap_or_default();
        visibility.read_arguments(
            &mystnb
                .trim_matches(['{', '}'])
                .replace(['"', '\''], "")
                .replace(':', "="),
        );
        let start = visibility.read_option_lines(&directive.text);
        visibility.read_comments(&directive.text);
        visibility.hide_solution(self.input.dialect);
        let cell = Element::Directive(Box::new(Directive {
            text: directive.text[start..].to_owned(),
            ..directive
        }));
        visibility.cell.add(Word::HiddenCell, &place, self.tree, |tree| {
            visibility
                .input
                .add(Word::HiddenInput, &place, tree, |tree| tree.leaf(cell, place.clone()));
        });
    }

    /// Starts a text cell. `metadata` is the JSON that may follow `+++`.
    pub(super) fn start_text_cell(&mut self, metadata: &str, line: Range<usize>) {
        self.end_text_cell();
        let mut visibility = Visibility::default();
        // The tags are texts in quotes, even if the JSON has a slip.
        let (_, tags) = metadata.split_once("tags").unwrap_or_default();
        let tags = tags.split(']').next().unwrap_or_default();
        tags.split(',').for_each(|tag| visibility.read_tag(tag));
        visibility.hide_solution(self.input.dialect);
        let name = match visibility.cell.max(visibility.input) {
            Exposure::Removed => "hidden",
            Exposure::Withheld => "solution",
            Exposure::Fully | Exposure::Folded => return,
        };
        let cell = Directive { name: name.into(), ..Directive::default() };
        self.tree
            .open(self.node(Element::Directive(Box::new(cell)), line), cell_closer());
    }

    fn end_text_cell(&mut self) {
        self.tree.close(&cell_closer());
    }

    /// Reads a code span as a role, if `{name}` stands before it. Outside MyST, that must be a name
    /// that we know.
    pub(super) fn role(&mut self, text: &str, range: &Range<usize>) -> Option<()> {
        let before = self.source.get(
            self.source
                .ceil_char_boundary(range.start.saturating_sub(MAX_ROLE_NAME_BYTES))
                ..range.start,
        )?;
        let (before, name) = before.strip_suffix('}')?.rsplit_once('{')?;
        let is_name = !name.is_empty()
            && name
                .chars()
                .all(|sign| sign.is_ascii_alphanumeric() || "-_+:".contains(sign));
        if !is_name
            || before.ends_with('\\')
            || !(self.input.dialect.flavor == Flavor::Myst || is_known_role(name))
        {
            return None;
        }
        let Element::Text(previous) = &mut self.tree.previous()?.element else { return None };
        let length = previous.strip_suffix(&format!("{{{name}}}"))?.len();
        previous.to_mut().truncate(length);
        self.leaf(
            Element::Role(Box::new(InlineRole { name: name.to_owned(), text: text.to_owned() })),
            range.clone(),
        );
        Some(())
    }

    /// Reads the link that has just started as a cross-reference, if it has no text or its target
    /// reads like `sec:intro`.
    pub(super) fn link_to_label(
        &mut self,
        target: &str,
        is_autolink: bool,
        range: &Range<usize>,
    ) -> Option<()> {
        if self.input.dialect.flavor != Flavor::Myst || target.is_empty() || target.contains("//") {
            return None;
        }
        let own = target.strip_prefix("project:").or(target.strip_prefix("path:"));
        let is_label = match html::scheme(target).as_deref() {
            _ if is_autolink => own.is_some(),
            None => matches!(self.events.peek(), Some((Event::End(TagEnd::Link), _))),
            Some(scheme) => {
                ["project", "path", "sec", "fig", "eq", "tab", "tbl", "ch", "chap", "content"]
                    .contains(&scheme)
            }
        };
        is_label.then(|| {
            let text = Some(self.text_until(TagEnd::Link).into_owned())
                .filter(|text| !text.is_empty() && !is_autolink);
            let reference = CrossReference {
                kind: CrossReferenceKind::Any,
                name: own.unwrap_or(target).to_owned(),
                text,
            };
            self.leaf(Element::CrossReference(Box::new(reference)), range.clone());
        })
    }
}

fn cell_closer() -> Closer {
    Closer::Tag("+++".into())
}

impl<'a> ReadsMarkup<'a> for MarkdownReader<'_, 'a> {
    fn tree(&mut self) -> &mut TreeBuilder<'a> {
        self.tree
    }

    fn input(&self) -> &'a Input<'a> {
        self.input
    }

    fn locate(&self, range: Range<usize>) -> Range<usize> {
        (self.locate)(range)
    }

    fn read(&mut self, text: &'a str, syntax: BodySyntax, placement: TextLocation) {
        let context = match syntax {
            BodySyntax::Rst => {
                return rst::read(text, &placement, self.input, expand_and_read, self.tree);
            }
            // Text with a place of its own is an included file, which has not been expanded yet.
            BodySyntax::Blocks | BodySyntax::Markdown
                if matches!(placement, TextLocation::From(_)) =>
            {
                return expand_and_read(
                    text,
                    &|range| placement.locate(range),
                    self.input,
                    self.tree,
                );
            }
            BodySyntax::Inlines => TextKind::Inlines,
            BodySyntax::Blocks | BodySyntax::Markdown => TextKind::Blocks,
        };
        read_in(context, text, &|range| placement.locate(range), self.input, self.tree);
    }
}
