//! Raw HTML in a note. It is read into tags and text and written anew, so that nothing in it can
//! run.

mod allowed;

use std::{cell::OnceCell, collections::BTreeSet, ops::Range};

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};

use super::{
    Closer, Label, TreeBuilder,
    tree::{Element, Node},
};
use crate::{
    base::text::is_listed,
    formats::math::{self, Leniency},
};

/// Elements that run code, send data, or change how the rest of the page is read. They are shown as
/// text.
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

#[derive(Clone, Debug)]
pub struct RawTag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

/// Tells a note's elements from its `<placeholders>` and `vector<float>`s, mostly by whether they
/// are ever closed.
pub struct RawHtml<'a> {
    note: &'a str,
    closed: OnceCell<BTreeSet<String>>,
    has_math: bool,
}

impl<'a> RawHtml<'a> {
    pub fn in_note(note: &'a str) -> Self {
        Self { note, closed: OnceCell::new(), has_math: false }
    }

    /// Jupyter finds formulas between tags too.
    pub fn with_math(self, has_math: bool) -> Self {
        Self { has_math, ..self }
    }

    pub fn starts_with_placeholder(&self, html: &str) -> bool {
        let first = tokens(html).flatten().find(|token| !matches!(token, Token::Error(_)));
        matches!(first, Some(Token::StartTag(tag)) if !self.is_element(&tag, html))
    }

    /// Adds a piece of the note's HTML to `tree`. An element may end in a later piece.
    pub fn read(&self, html: &str, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
        let mut tokens = tokens(html);
        let typed = |span: html5gum::Span| {
            Element::Text(html.get(span.start..span.end).unwrap_or_default().to_owned().into())
        };
        // The level of the heading that started in this piece.
        let mut open_heading = None;
        while !tree.has_refused()
            && let Some(Ok(token)) = tokens.next()
        {
            let range = range.clone();
            match token {
                Token::String(text) => self.text(string(&text), range, tree),
                Token::StartTag(tag) => match string(&tag.name).as_str() {
                    _ if !self.is_element(&tag, html) => tree.leaf(typed(tag.span), range),
                    "script" | "style" if !html[tag.span.end..].trim().is_empty() => {
                        tokens.set_state(State::RawText);
                        tokens.find(|token| matches!(token, Ok(Token::EndTag(_))));
                    }
                    name if is_listed(FORBIDDEN, name) => tree.leaf(typed(tag.span), range),
                    name if is_listed(DOCUMENT, name) => {}
                    name => {
                        open_heading = heading_level(name).or(open_heading);
                        start_element(&tag, range, tree);
                    }
                },
                Token::EndTag(tag) => match string(&tag.name) {
                    name if is_listed(FORBIDDEN, &name) => tree.leaf(typed(tag.span), range),
                    name => {
                        match open_heading.take_if(|level| heading_level(&name) == Some(*level)) {
                            Some(level) => end_heading(name, level, tree),
                            None => end_element(name, range, tree),
                        }
                    }
                },
                _ => {}
            }
        }
    }

    fn text(&self, text: String, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
        let mut done = 0;
        if self.has_math && !tree.ancestors().any(is_code) {
            for (at, _) in text.match_indices(['$', '\\']) {
                if at >= done
                    && !text[..at].ends_with('\\')
                    && let Some(found) = math::formula_at(&text, at, Leniency::Padded)
                {
                    tree.leaf(Element::Text(text[done..at].to_owned().into()), range.clone());
                    tree.leaf(
                        Element::Formula(found.tex.to_owned().into(), found.display),
                        range.clone(),
                    );
                    done = at + found.length;
                }
            }
        }
        tree.leaf(
            Element::Text(if done == 0 { text } else { text[done..].to_owned() }.into()),
            range,
        );
    }

    fn is_element(&self, tag: &StartTag<usize>, html: &str) -> bool {
        let name = string(&tag.name);
        let has_values = tag
            .attributes
            .iter()
            .any(|(key, value)| !value.is_empty() || string(key) == "href");
        let is_type_parameter =
            name.len() == 1 && html[tag.span.start + 1..].starts_with(char::is_uppercase);
        let is_closed = || self.closed.get_or_init(|| closed_names(self.note)).contains(&name);
        match name.as_str() {
            "script" | "style" | "textarea" => is_closed(),
            _ if is_comparison(tag, html) && (name.len() == 1 || !is_closed()) => false,
            _ if has_values => true,
            _ if name == "a" || is_type_parameter => false,
            _ => is_listed(NEVER_PLACEHOLDERS, &name) || is_closed(),
        }
    }
}

impl RawTag {
    pub fn named(name: &str) -> Box<Self> {
        Box::new(Self { name: name.to_owned(), attributes: Vec::new() })
    }

    pub fn of_class(name: &str, class: &str) -> Box<Self> {
        Box::new(Self { name: name.to_owned(), attributes: vec![("class".into(), class.into())] })
    }

    fn harmless(tag: &StartTag<usize>) -> Self {
        let name = Some(string(&tag.name))
            .filter(|name| allowed::is_element(name))
            .unwrap_or_else(|| "span".into());
        let mut attributes = Vec::new();
        let mut style = String::new();
        for (key, value) in tag.attributes.iter().map(|(key, value)| (string(key), string(value))) {
            // These attributes take a colour's digits without the `#` too.
            let hash = if value.len() == 6 && value.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                "#"
            } else {
                ""
            };
            match key.as_str() {
                "style" => style.push_str(&value),
                "color" => style.insert_str(0, &format!("color:{hash}{value};")),
                "bgcolor" => style.insert_str(0, &format!("background:{hash}{value};")),
                _ if allowed::is_attribute(&key) => attributes.push((key, value)),
                _ => {}
            }
        }
        let style = allowed::style(&name, &style);
        if !style.is_empty() {
            attributes.push(("style".into(), style));
        }
        Self { name, attributes }
    }

    pub fn is_void(&self) -> bool {
        is_listed(VOID, &self.name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value.as_str())
    }
}

/// The ranges of the comments in some HTML.
pub fn comments_in(html: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = done + html[done..].find("<!--")?;
        done = html[start + "<!".len()..]
            .find("-->")
            .map_or(html.len(), |end| start + "<!".len() + end + "-->".len());
        Some(start..done)
    })
}

pub fn without_comments(html: &str) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for comment in comments_in(html) {
        kept.push_str(&html[done..comment.start]);
        done = comment.end;
    }
    kept + &html[done..]
}

/// Whether text in this element is code.
pub fn is_code(element: &Element<'_>) -> bool {
    matches!(element, Element::Raw(tag) if is_listed("code tt kbd samp pre", &tag.name))
}

/// In `a<b and c=d>e`, nothing is quoted and `and` is no attribute.
fn is_comparison(tag: &StartTag<usize>, html: &str) -> bool {
    let is_word = |name: String| !allowed::is_attribute(&name) && name != "markdown";
    !html
        .get(tag.span.start..tag.span.end)
        .unwrap_or_default()
        .contains(['"', '\''])
        && tag
            .attributes
            .iter()
            .any(|(name, value)| value.is_empty() && is_word(string(name)))
}

fn start_element(start: &StartTag<usize>, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
    let tag = Box::new(RawTag::harmless(start));
    let name = string(&start.name);
    if tag.is_void() || is_listed(SELF_ENDING, &name) {
        tree.leaf(Element::RawStart(tag), range);
    } else if start.self_closing {
        // `<name/>` counts in SVG.
        tree.leaf(Element::Raw(tag), range);
    } else {
        tree.open(Node::new(Element::Raw(tag), range), Closer::Tag(name));
    }
}

fn end_element(name: String, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
    if name == "br" {
        tree.leaf(Element::LineBreak, range);
    } else if is_listed(SELF_ENDING, &name) {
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
    let name = |rest: &str| {
        rest.chars()
            .take_while(|c| c.is_ascii_alphanumeric() || *c == '-')
            .collect::<String>()
    };
    note.split("</")
        .skip(1)
        .map(|rest| name(rest).to_ascii_lowercase())
        .collect()
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
