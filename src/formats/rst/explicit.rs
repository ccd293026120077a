//! Blocks that start with `..`: footnotes, targets, substitutions and directives. Any other is a
//! comment.

use super::{
    RstReader,
    definitions::{LinkEnd, is_simple_name, unescape},
    lines::{self, SourceLine},
};
use crate::formats::document::{
    Label, ReadsMarkup,
    tree::{Element, Node},
};

pub fn is_start(text: &str) -> bool {
    lines::marker(text, "..").or(lines::marker(text, "__")).is_some()
}

pub fn is_directive(text: &str) -> bool {
    lines::marker(text, "..")
        .is_some_and(|length| directive_name(text[length..].trim_start()).is_some())
}

/// The name in `name:: argument`, and the length with its colons.
pub fn directive_name(text: &str) -> Option<(&str, usize)> {
    let (head, _) = text.split_once("::")?;
    let name = head.strip_suffix(' ').unwrap_or(head);
    lines::marker(&text[head.len()..], "::")
        .filter(|_| is_simple_name(name))
        .map(|colons| (name, head.len() + colons))
}

impl RstReader<'_, '_> {
    pub(super) fn explicit(&mut self, lines: &mut [SourceLine<'_>]) -> usize {
        let first = lines[0];
        // An empty comment only sets two blocks apart.
        if first.text == ".." && lines.get(1).is_none_or(SourceLine::follows_blank) {
            return 1;
        }
        let mut count = lines::hanging(lines);
        let block = &mut lines[..count];
        block[0] = first.after("..".len());
        let text = block[0].text;
        if first.text.starts_with("__") {
            count = lines::unbroken(block);
            self.target(None, &lines::joined(&block[..count], " "), &first);
        } else if let Some((label, rest)) =
            text.strip_prefix('[').and_then(|text| text.split_once(']'))
            && lines::marker(rest, "").is_some()
            && is_footnote_label(label)
        {
            self.tally.open_footnotes += 1;
            self.footnote(label, &first, lines::body(block, label.len() + "[]".len()));
            self.tally.open_footnotes -= 1;
        } else if text.starts_with('_')
            && let whole = lines::joined(&block[..lines::unbroken(block)], " ")
            && let Some((name, address)) = split_target(&whole[1..])
        {
            count = lines::unbroken(block);
            self.target(Some(name).filter(|name| *name != "_"), address, &first);
        } else if let Some((name, _)) =
            text.strip_prefix('|').and_then(|text| text.split_once("| "))
        {
            let definition = lines::verbatim(lines::body(block, name.len() + "||".len()));
            self.definitions.define_substitution(name, definition);
        } else if let Some((name, length)) = directive_name(text) {
            self.definitions.end_chain();
            self.directive(name, length, block);
        }
        count
    }

    fn target(&mut self, name: Option<&str>, address: &str, line: &SourceLine<'_>) {
        let name = name.map(unescape);
        let target = LinkEnd::parse(address);
        if let (Some(name), None) = (&name, &target) {
            self.tree.push(
                self.node(Element::Anchor, line.range())
                    .labelled(Label::of_name(name)),
            );
        }
        if self.is_survey {
            self.definitions.define_target(name.as_deref(), target);
        }
    }

    fn footnote(&mut self, label: &str, line: &SourceLine<'_>, body: &mut [SourceLine<'_>]) {
        let name = footnote_name(label, &mut self.tally.footnotes_defined);
        self.definitions.footnotes.extend(name.clone());
        if let Some(name) = name.filter(|name| self.definitions.cited_footnotes.contains(name)) {
            return self.with_blocks(Element::FootnoteDefinition(name), line.range(), body);
        }
        // A citation stays in its place, and so does a footnote that nothing refers to.
        let term = self
            .node(Element::Term, line.range())
            .labelled(Label::of_name(label).filter(|_| is_citation(label)));
        let text = Node::text(format!("[{label}]"), term.range.clone());
        self.open(Element::DefinitionList, line.range());
        self.tree.push(term.with_children(vec![text]));
        self.with_blocks(Element::Definition, line.range(), body);
        self.close();
    }
}

pub fn is_footnote_label(label: &str) -> bool {
    matches!(label, "#" | "*") || is_simple_name(label.strip_prefix('#').unwrap_or(label))
}

fn is_citation(label: &str) -> bool {
    !label.starts_with(['#', '*']) && !label.bytes().all(|byte| byte.is_ascii_digit())
}

/// `None` for a citation. `[#]` and `[*]` are paired with their texts in order, which `counts`
/// keeps track of.
pub fn footnote_name(label: &str, counts: &mut [usize; 2]) -> Option<String> {
    let Some(kind) = ["#", "*"].iter().position(|sign| *sign == label) else {
        return (!is_citation(label)).then(|| label.trim_start_matches('#').to_lowercase());
    };
    counts[kind] += 1;
    Some(format!("{label}{}", counts[kind]))
}

/// Splits `name: address`, where the name may be in backticks.
fn split_target(text: &str) -> Option<(&str, &str)> {
    if let Some(quoted) = text.strip_prefix('`') {
        return quoted.split_once("`:");
    }
    let ends_name =
        |at: &usize| !text[..*at].ends_with('\\') && lines::marker(&text[*at..], ":").is_some();
    let at = text.match_indices(':').map(|(at, _)| at).find(ends_name)?;
    Some((text[..at].trim_end(), &text[at + 1..]))
        .filter(|(name, _)| name.starts_with(|c: char| c != ' '))
}
