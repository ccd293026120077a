//! Reads what the PyMdown Extensions add to running text, where `mkdocs.yml` switches them on.

use std::{ops::Range, sync::LazyLock};

use pulldown_cmark::{CowStr, Event};
use regex::{Captures, Regex};

use super::{MarkdownReader, prose::ProseRun};
use crate::{
    base::titles,
    formats::document::{
        Closer, RawTag, ReadsMarkup, is_code,
        tree::{Element, Node},
    },
};

/// How far the end of marked text is looked for.
const MAX_MARKED_BYTES: usize = 4096;

static ICON: LazyLock<Regex> = LazyLock::new(|| {
    let set = "material|simple|octicons|fontawesome-(?:solid|regular|brands)";
    Regex::new(&format!(r":(?:{set})-([a-z0-9-]+):(?:\{{[^{{}}\n]*\}})?( ?)"))
        .expect("the pattern is valid")
});

static KEYS: LazyLock<Regex> = LazyLock::new(|| {
    let key = r#"(?:[A-Za-z0-9_-]+|"[^"+\n]+")"#;
    Regex::new(&format!(r"^\+\+({key}(?:\+{key})*)\+\+")).expect("the pattern is valid")
});

impl<'a> MarkdownReader<'_, 'a> {
    /// Icons adorn the words beside them, and go. One that says something alone leaves a sign or its
    /// name.
    pub(super) fn replace_icons(&mut self, run: &mut ProseRun<'a>) {
        if !self.input.dialect.setup().inlines.icons
            || !ICON.is_match(&run.text)
            || self.tree.ancestors().any(is_code)
        {
            return;
        }
        let is_alone = self.tree.siblings().is_empty()
            && matches!(self.events.peek(), Some((Event::End(_), _)))
            && ICON.replace_all(&run.text, "").trim().is_empty();
        let text = ICON.replace_all(&run.text, |icon: &Captures<'_>| match sign_for(&icon[1]) {
            Some(sign) => format!("{sign}{}", &icon[2]),
            None if is_alone => format!("{}{}", titles::from_name(&icon[1]), &icon[2]),
            None => String::new(),
        });
        run.text = text.into_owned().into();
    }

    /// `#!python` only picks the colours of a code span.
    pub(super) fn without_language(&self, code: CowStr<'a>) -> CowStr<'a> {
        let marked = code.strip_prefix("#!").or(code.strip_prefix(":::"));
        match marked.and_then(|rest| rest.split_once(' ')) {
            Some((language, rest))
                if self.input.dialect.setup().inlines.code_languages && !language.contains('/') =>
            {
                rest.to_owned().into()
            }
            _ => code,
        }
    }

    /// Reads `++ctrl+c++`, `==marked==` and `^^inserted^^`. The last two may end in a later run.
    pub(super) fn keys_and_marks(&mut self, run: &ProseRun<'a>, part: Range<usize>) {
        let (text, extensions) = (&run.text[..part.end], self.input.dialect.setup().inlines);
        let mut done = part.start;
        for at in memchr::memchr3_iter(b'+', b'=', b'^', &text.as_bytes()[part.start..]) {
            let (before, ahead) = text.split_at(part.start + at);
            let (sign, name) = match ahead.get(..2) {
                _ if before.len() < done => continue,
                Some("++") if extensions.keys => ("++", "kbd"),
                Some("==") if extensions.mark => ("==", "mark"),
                Some("^^") if extensions.caret => ("^^", "ins"),
                _ => continue,
            };
            let closer = Closer::Tag(sign.to_owned());
            let starts_word = !before.ends_with(char::is_alphanumeric);
            let mut length = sign.len();
            if let Some(keys) = KEYS.captures(ahead).filter(|_| starts_word) {
                self.scripts_and_addresses(run, done..before.len());
                self.keys(&keys[1], &run.range);
                length = keys[0].len();
            } else if self.tree.open_node(&closer).is_some() && !before.ends_with(' ') {
                self.scripts_and_addresses(run, done..before.len());
                self.tree.close(&closer);
            } else if name != "kbd" && starts_word && self.opens(sign, &ahead[length..], run) {
                self.scripts_and_addresses(run, done..before.len());
                let node = self.node(Element::Raw(RawTag::named(name)), run.range.clone());
                self.tree.open(node, closer);
            } else {
                continue;
            }
            done = before.len() + length;
        }
        self.scripts_and_addresses(run, done..part.end);
    }

    /// Whether text follows a sign at once, and the same sign ends that within the paragraph.
    fn opens(&self, sign: &str, rest_of_run: &str, run: &ProseRun<'a>) -> bool {
        let near = |text: &str| text[..text.floor_char_boundary(MAX_MARKED_BYTES)].to_owned();
        let ahead = near(rest_of_run) + &near(self.source.get(run.range.end..).unwrap_or_default());
        let paragraph = ahead.split("\n\n").next().unwrap_or_default();
        let is_edge = |c: char| c.is_whitespace() || sign.contains(c);
        paragraph.split_once(sign).is_some_and(|(inside, _)| {
            !inside.is_empty() && !inside.starts_with(is_edge) && !inside.ends_with(is_edge)
        })
    }

    fn keys(&mut self, keys: &str, range: &Range<usize>) {
        let place = self.locate(range.clone());
        for (index, key) in keys.split('+').enumerate() {
            if index > 0 {
                self.tree.push(Node::text("+", place.clone()));
            }
            let name = match key.strip_prefix('"') {
                Some(quoted) => quoted.trim_end_matches('"').to_owned(),
                None => key[..1].to_uppercase() + &key[1..].replace('-', " "),
            };
            let tag = Node::new(Element::Raw(RawTag::named("kbd")), place.clone());
            self.tree
                .push(tag.with_children(vec![Node::text(name, place.clone())]));
        }
    }
}

/// The icons that stand for yes and no, as in a table, and for "then".
fn sign_for(icon: &str) -> Option<char> {
    match icon.split('-').next()? {
        "check" => Some('✓'),
        "close" | "x" | "xmark" => Some('✗'),
        _ => icon.starts_with("arrow-right").then_some('→'),
    }
}
