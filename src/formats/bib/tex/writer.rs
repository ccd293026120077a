//! Builds the plain and the marked-up form of a text side by side.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::symbols;
use crate::{
    base::html::{Escaped, Html, markup},
    formats::bib::{RichText, link},
};

pub struct RichTextWriter {
    plain: String,
    /// The markup for `plain[..marked]`. It stays empty for a text that needs none.
    html: Html,
    marked: usize,
    open: Vec<&'static str>,
    has_link: bool,
}

impl RichTextWriter {
    pub fn with_capacity(bytes: usize) -> Self {
        Self {
            plain: String::with_capacity(bytes),
            html: Html::default(),
            marked: 0,
            open: Vec::new(),
            has_link: false,
        }
    }

    pub fn text(&mut self, text: &str) {
        let after_space = self.plain.is_empty() || self.plain.ends_with([' ', '\n']);
        self.plain
            .push_str(if after_space { text.trim_start_matches(' ') } else { text });
    }

    /// Something that reads as `plain` and is shown as `html`.
    pub fn markup(&mut self, plain: &str, html: &Html) {
        self.catch_up();
        self.html.push(html);
        self.plain.push_str(plain);
        self.marked = self.plain.len();
    }

    /// A browser copies a formula without its roots and bars, so the theme copies `alttext` in its
    /// place.
    pub fn formula(&mut self, plain: &str, mathml: &Html) {
        let start = format!("<math alttext=\"{}\"", Escaped(plain));
        self.markup(plain, &Html::trusted(mathml.as_str().replacen("<math", &start, 1)));
    }

    pub fn paragraph(&mut self) {
        if !self.plain.is_empty() && !self.plain.ends_with('\n') {
            self.markup("\n\n", &Html::trusted("<br>\n<br>\n"));
        }
    }

    /// Raised or lowered text. Where Unicode has no such characters, a formula keeps its `^` or
    /// `_`.
    pub fn script(&mut self, element: &'static str, text: &str, in_formula: bool) {
        let raised = element == "sup";
        let sign = if raised { '^' } else { '_' };
        let plain = match symbols::scripted(text, raised) {
            Some(scripted) if in_formula || !text.contains(char::is_alphabetic) => scripted,
            _ if !in_formula => text.to_owned(),
            _ if text.chars().count() == 1 || text.chars().all(char::is_alphanumeric) => {
                format!("{sign}{text}")
            }
            _ => format!("{sign}({text})"),
        };
        self.markup(&plain, &Html::trusted(format!("<{element}>{}</{element}>", Escaped(text))));
    }

    /// An address, as a link if it is one that we link to.
    pub fn link(&mut self, address: &str) {
        let outside = self.open.len();
        if let Some(address) = link::web_address(address) {
            self.open_link(&address);
        }
        self.text(address);
        self.close_to(outside);
    }

    pub fn open_link(&mut self, address: &str) {
        if !self.open.contains(&"a") {
            self.catch_up();
            markup!(self.html, "<a href=\"{}\">", Escaped(address));
            self.open.push("a");
            self.has_link = true;
        }
    }

    pub fn open(&mut self, element: &'static str) {
        if !self.open.contains(&element) {
            self.catch_up();
            markup!(self.html, "<{element}>");
            self.open.push(element);
        }
    }

    pub fn open_elements(&self) -> usize {
        self.open.len()
    }

    /// Closes elements until only `count` are open.
    pub fn close_to(&mut self, count: usize) {
        for element in self.open.split_off(count.min(self.open.len())).into_iter().rev() {
            self.catch_up();
            markup!(self.html, "</{element}>");
        }
    }

    pub fn is_at_word_start(&self) -> bool {
        self.plain.is_empty() || self.plain.ends_with([' ', '\n', '(', '['])
    }

    /// Removes the `http` or the like that was just written, now that it turns out to start an
    /// address.
    pub fn take_back_scheme(&mut self) -> Option<&'static str> {
        let scheme = ["https", "http", "ftp"]
            .into_iter()
            .find(|scheme| self.plain[self.marked..].ends_with(scheme))?;
        self.plain.truncate(self.plain.len() - scheme.len());
        Some(scheme)
    }

    pub fn finish(mut self) -> RichText {
        let end = self.plain.trim_end().len();
        self.plain.truncate(end.max(self.marked));
        let has_markup = !self.html.is_empty();
        if has_markup {
            self.catch_up();
        }
        self.plain.truncate(end);
        RichText::new(composed(self.plain), has_markup.then_some(self.html), self.has_link)
    }

    fn catch_up(&mut self) {
        self.html.push_text(&composed(self.plain[self.marked..].to_owned()));
        self.marked = self.plain.len();
    }
}

fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text
    } else {
        text.nfc().collect()
    }
}
