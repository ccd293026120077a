//! A page's text for a terminal, in the manner of Markdown.
//!
//! It is made from the HTML, since a note's own file may hold comments and hidden solutions.

mod formula;

use formula::Formula;
use html5gum::{StartTag, Token, Tokenizer};

use crate::base::{html::Html, text::is_listed};

const BLOCKS: &str = "p div figure figcaption details summary blockquote table dl dt dd section hr";

#[derive(Default)]
struct Writer {
    text: String,
    /// For each list around this place, the number of its last item, if it is numbered.
    lists: Vec<Option<usize>>,
    /// For each link around this place, its address if that leads outside the site.
    links: Vec<Option<String>>,
    /// The lines of the listing that is being read.
    code: Option<String>,
    formula: Option<Formula>,
    /// The element whose text is being passed over.
    skipped: Option<String>,
    /// How many line ends must come before any further text.
    breaks: usize,
    /// Where in the text the last item's bullet or number ends.
    marker_end: usize,
}

pub fn of(title: &str, html: &Html) -> String {
    let mut writer = Writer { text: format!("# {title}"), breaks: 2, ..Writer::default() };
    for token in Tokenizer::new(html.as_str()).flatten() {
        match token {
            Token::EndTag(tag) => writer.end(&String::from_utf8_lossy(&tag.name)),
            _ if writer.skipped.is_some() => {}
            Token::StartTag(tag) => writer.start(&tag),
            Token::String(text) => writer.words(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.text.trim_end().to_owned() + "\n"
}

impl Writer {
    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map(|value| String::from_utf8_lossy(value).into_owned())
        };
        match &*name {
            _ if self.formula.is_some() && tag.self_closing => {}
            _ if let Some(formula) = &mut self.formula => {
                formula.start(attribute("linethickness").is_some_and(|it| it == "0"))
            }
            "a" if attribute("aria-hidden").is_some() => self.skipped = Some(name.into()),
            _ if self.code.is_some() => {}
            "a" => self
                .links
                .push(attribute("href").filter(|href| href.starts_with("http"))),
            "svg" | "button" => self.skipped = Some(name.into()),
            "math" => self.formula = Some(Formula::new()),
            "img" => self.write(&format!("![{}]", attribute("alt").unwrap_or_default())),
            "pre" => self.code = Some(String::new()),
            "code" => self.write("`"),
            "sup" => self.write("^("),
            "sub" => self.write("_("),
            "br" | "tr" => self.part(1),
            "td" | "th" => self.words(" | "),
            "ul" => self.lists.push(None),
            "ol" => {
                let first = attribute("start").and_then(|number| number.parse().ok());
                self.lists.push(Some(first.unwrap_or(1usize).saturating_sub(1)));
            }
            "li" => self.item(),
            _ if let Some(level) = heading_level(&name) => {
                self.part(2);
                self.write(&format!("{} ", "#".repeat(level)));
            }
            _ if is_listed(BLOCKS, &name) && !self.is_at_marker() => self.part(2),
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            _ if self.skipped.is_some() => drop(self.skipped.take_if(|skipped| skipped == name)),
            _ if let Some(formula) = &mut self.formula => {
                if let Some(text) = formula.end(name) {
                    self.formula = None;
                    self.words(&text);
                }
            }
            "pre" => self.listing(),
            _ if self.code.is_some() => {}
            "a" => {
                let address = self.links.pop().flatten();
                if let Some(address) = address.filter(|address| !self.text.ends_with(address)) {
                    self.words(&format!(" <{address}>"));
                }
            }
            "code" => self.write("`"),
            "sup" | "sub" => self.write(")"),
            "ul" | "ol" => {
                self.lists.pop();
                self.part(if self.lists.is_empty() { 2 } else { 1 });
            }
            _ if is_listed(BLOCKS, name) || heading_level(name).is_some() => self.part(2),
            _ => {}
        }
    }

    fn item(&mut self) {
        let number = self.lists.pop().flatten().map(|last| last.saturating_add(1));
        self.part(1);
        self.write(&number.map_or("-   ".into(), |number| format!("{:3} ", format!("{number}."))));
        self.lists.push(number);
        self.marker_end = self.text.len();
    }

    /// Whether an item has begun and has no text yet.
    fn is_at_marker(&self) -> bool {
        !self.lists.is_empty() && self.breaks == 0 && self.text.len() == self.marker_end
    }

    fn listing(&mut self) {
        let Some(code) = self.code.take() else { return };
        let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
        let fence = "`".repeat(longest.max(2) + 1);
        self.part(2);
        for line in [fence.as_str()]
            .into_iter()
            .chain(code.lines())
            .chain([fence.as_str()])
        {
            self.write(line);
            self.part(1);
        }
        self.part(2);
    }

    fn words(&mut self, text: &str) {
        if let Some(code) = &mut self.code {
            return code.push_str(text);
        }
        if let Some(formula) = &mut self.formula {
            return formula.text(text);
        }
        for (index, word) in text.split([' ', '\t', '\n']).enumerate() {
            if index > 0 && self.breaks == 0 && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
            if !word.is_empty() {
                self.write(word);
            }
        }
    }

    fn part(&mut self, breaks: usize) {
        self.breaks = self.breaks.max(breaks);
    }

    fn write(&mut self, text: &str) {
        if self.breaks > 0 {
            self.text.truncate(self.text.trim_end_matches(' ').len());
            self.text += &"\n".repeat(self.breaks);
            self.text += &"    ".repeat(self.lists.len());
            self.breaks = 0;
        }
        self.text += text;
    }
}

fn heading_level(name: &str) -> Option<usize> {
    name.strip_prefix('h')?.parse().ok()
}
