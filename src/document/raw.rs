//! Raw HTML in a note. It is read into tags and text and written anew, so that nothing in it can run.

use std::{cell::OnceCell, collections::BTreeSet, ops::Range};

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};

use super::{
    Closer, Label, TreeBuilder,
    tree::{Element, Node},
};

/// Elements that run code, send data, or change how the rest of the page is read. They are shown as text.
const FORBIDDEN: &str = "script style form textarea title xmp plaintext noscript noembed noframes template base \
    frame frameset applet param portal animate animatemotion animatetransform set handler foreignobject";
/// The frame of a whole document, which has no place inside a page.
const DOCUMENT: &str = "html head body main meta link";
const VOID: &str = "area br col embed hr img input source track wbr";
/// Elements that HTML itself closes where needed.
const SELF_ENDING: &str = "p li dt dd tr td th thead tbody tfoot colgroup option";
/// Elements that are meant as such even when they are bare and never closed.
const NEVER_PLACEHOLDERS: &str =
    "br hr wbr p li dt dd tr td th tbody thead ul ol div center details figure small sub sup";

#[derive(Debug)]
pub struct RawTag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

/// Tells a note's elements from its `<placeholders>` and `vector<float>`s, mostly by whether they are ever closed.
pub struct RawHtml<'a> {
    note: &'a str,
    closed: OnceCell<BTreeSet<String>>,
}

impl<'a> RawHtml<'a> {
    pub fn in_note(note: &'a str) -> Self {
        Self { note, closed: OnceCell::new() }
    }

    pub fn starts_with_placeholder(&self, html: &str) -> bool {
        let first = tokens(html).flatten().find(|token| !matches!(token, Token::Error(_)));
        matches!(first, Some(Token::StartTag(tag)) if !self.is_element(&tag, html))
    }

    /// Adds a piece of the note's HTML to `tree`. An element may end in a later piece.
    pub fn read(&self, html: &str, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
        let mut tokens = tokens(html);
        let typed =
            |span: html5gum::Span| Element::Text(html.get(span.start..span.end).unwrap_or_default().to_owned().into());
        // The level of the heading that started in this piece.
        let mut open_heading = None;
        while !tree.has_refused()
            && let Some(Ok(token)) = tokens.next()
        {
            let range = range.clone();
            match token {
                Token::String(text) => tree.leaf(Element::Text(string(&text).into()), range),
                Token::StartTag(tag) => match string(&tag.name).as_str() {
                    _ if !self.is_element(&tag, html) => tree.leaf(typed(tag.span), range),
                    "script" | "style" if !html[tag.span.end..].trim().is_empty() => {
                        tokens.set_state(State::RawText);
                        tokens.find(|token| matches!(token, Ok(Token::EndTag(_))));
                    }
                    name if is_in(FORBIDDEN, name) => tree.leaf(typed(tag.span), range),
                    name if is_in(DOCUMENT, name) => {}
                    name => {
                        open_heading = heading_level(name).or(open_heading);
                        start_element(&tag, range, tree);
                    }
                },
                Token::EndTag(tag) => match string(&tag.name) {
                    name if is_in(FORBIDDEN, &name) => tree.leaf(typed(tag.span), range),
                    name => match open_heading.take_if(|level| heading_level(&name) == Some(*level)) {
                        Some(level) => end_heading(name, level, tree),
                        None => end_element(name, range, tree),
                    },
                },
                _ => {}
            }
        }
    }

    fn is_element(&self, tag: &StartTag<usize>, html: &str) -> bool {
        let name = string(&tag.name);
        let has_values = tag.attributes.values().any(|value| !value.is_empty());
        let is_type_parameter = name.len() == 1 && html[tag.span.start + 1..].starts_with(char::is_uppercase);
        let is_closed = || self.closed.get_or_init(|| closed_names(self.note)).contains(&name);
        match name.as_str() {
            "script" | "style" | "textarea" => is_closed(),
            _ if has_values => true,
            _ if name == "a" || is_type_parameter => false,
            _ => is_in(NEVER_PLACEHOLDERS, &name) || is_closed(),
        }
    }
}

impl RawTag {
    fn harmless(tag: &StartTag<usize>) -> Self {
        let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte));
        let is_harmless = |name: &str| {
            name == "open" || !(name.starts_with("on") || is_in("srcdoc formaction action ping markdown", name))
        };
        let attributes = tag.attributes.iter().map(|(name, value)| (string(name), string(value)));
        let name = string(&tag.name);
        Self {
            name: if is_plain(&name) { name } else { "span".into() },
            attributes: attributes.filter(|(name, _)| is_plain(name) && is_harmless(name)).collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

fn start_element(start: &StartTag<usize>, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
    let tag = Box::new(RawTag::harmless(start));
    let name = tag.name.clone();
    if is_in(VOID, &name) || is_in(SELF_ENDING, &name) {
        tree.leaf(Element::RawStart(tag), range);
    } else if start.self_closing {
        // `<name/>` counts in SVG.
        tree.leaf(Element::RawStart(tag), range.clone());
        tree.leaf(Element::RawEnd(name), range);
    } else {
        tree.open(Node::new(Element::Raw(tag), range), Closer::Tag(name));
    }
}

fn end_element(name: String, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
    if name == "br" {
        tree.leaf(Element::LineBreak, range);
    } else if is_in(SELF_ENDING, &name) {
        tree.leaf(Element::RawEnd(name), range);
    } else {
        tree.close(&Closer::Tag(name));
    }
}

/// A whole `<h2>…</h2>` is a heading like any other, with an anchor and a place in the outline.
fn end_heading(name: String, level: usize, tree: &mut TreeBuilder<'_>) {
    let closer = Closer::Tag(name);
    if let Some(node) = tree.open_node(&closer)
        && let Element::Raw(tag) = &node.element
    {
        node.label = tag.get("id").and_then(Label::new);
        node.element = Element::Heading(level);
    }
    tree.close(&closer);
}

fn heading_level(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [b'h', digit @ b'1'..=b'6'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

fn tokens(html: &str) -> Tokenizer<html5gum::StringReader<'_>, DefaultEmitter<usize>> {
    Tokenizer::new_with_emitter(html, DefaultEmitter::new_with_span())
}

fn closed_names(note: &str) -> BTreeSet<String> {
    let name = |rest: &str| rest.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect::<String>();
    note.split("</").skip(1).map(|rest| name(rest).to_ascii_lowercase()).collect()
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
