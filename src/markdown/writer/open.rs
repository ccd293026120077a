//! The elements that are open while a note is written.
//!
//! Authors close raw tags and `:::` blocks early, late or never. Whatever they do, the note's HTML nests properly and
//! cannot close an element of the page around it.

use std::borrow::Cow;

use crate::{
    base::html::{Html, markup},
    markdown::node::Extent,
};

pub const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct OpenElements(Vec<Open>);

struct Open {
    name: Cow<'static, str>,
    /// `None` for an author's own tag.
    extent: Option<Extent>,
    /// Its end was met inside a block that is still open.
    has_ended: bool,
}

impl OpenElements {
    pub fn push(&mut self, name: impl Into<Cow<'static, str>>, extent: Option<Extent>) {
        self.0.push(Open { name: name.into(), extent, has_ended: false });
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn close(&mut self, extent: Extent, html: &mut Html) {
        self.end(|open| open.extent == Some(extent), html);
    }

    pub fn close_raw(&mut self, name: &str, html: &mut Html) {
        self.end(|open| open.extent.is_none() && open.name == name, html);
    }

    pub fn close_all(&mut self, html: &mut Html) {
        self.close_from(0, html);
    }

    fn end(&mut self, is_meant: impl Fn(&Open) -> bool, html: &mut Html) {
        let Some(index) = self.0.iter().rposition(|open| !open.has_ended && is_meant(open)) else { return };
        let rank = |open: &Open| open.extent.map_or(0, |extent| if extent == Extent::Block { 2 } else { 1 });
        if self.0[index + 1..].iter().any(|inner| rank(inner) > rank(&self.0[index])) {
            self.0[index].has_ended = true;
        } else {
            let still_open = self.0[..index].iter().rposition(|open| !open.has_ended);
            self.close_from(still_open.map_or(0, |index| index + 1), html);
        }
    }

    fn close_from(&mut self, index: usize, html: &mut Html) {
        for open in self.0.drain(index..).rev() {
            markup!(html, "</{}>", open.name);
            if matches!(&*open.name, "p" | "li" | "div" | "tr" | "ul" | "ol" | "h2" | "h3" | "h4") {
                html.push_markup("\n");
            }
        }
    }
}
