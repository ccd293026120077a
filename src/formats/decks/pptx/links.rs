//! The links in a slide's text.

use std::ops::Range;

use foldhash::HashMap;

use super::{text::text_of, xml::XmlElement};
use crate::base::{html, text::single_spaced};

/// The addresses that a slide leads to, by the ids of its relationships.
#[derive(Default)]
pub struct Links(HashMap<String, String>);

impl Links {
    /// A path on the author's disk is passed over.
    pub fn add(&mut self, id: String, address: String) {
        if matches!(html::scheme(&address).as_deref(), Some("http" | "https" | "ftp" | "mailto")) {
            self.0.insert(id, address);
        }
    }

    /// Those of a shape as a whole, and of its words.
    pub fn all_in<'a>(&'a self, shape: &'a XmlElement) -> impl Iterator<Item = &'a String> {
        let clicks = shape.all("hlinkClick").into_iter();
        clicks.filter_map(|click| self.0.get(click.prefixed_attribute("id")?))
    }

    /// Where the linked words of an element stand in `text`, which was read from it.
    pub fn within(&self, element: &XmlElement, text: &str) -> Vec<(Range<usize>, String)> {
        let (mut links, mut done) = (Vec::<(Range<usize>, String)>::new(), 0);
        if self.all_in(element).next().is_none() {
            return links;
        }
        for run in element.all("r") {
            let words = single_spaced(&text_of(run));
            let Some(gap) = text[done..].find(&words).filter(|_| !words.is_empty()) else {
                continue;
            };
            let range = done + gap..done + gap + words.len();
            match (self.all_in(run).next(), links.last_mut()) {
                (Some(address), Some((last, same))) if last.end == done && same == address => {
                    last.end = range.end;
                }
                (Some(address), _) => links.push((range.clone(), address.clone())),
                (None, _) => {}
            }
            done = range.end;
        }
        links
    }
}
