//! Moves the HTML of one page into another that holds many such.
//!
//! All of it was written by us: every attribute has double quotes, and `<` and `>` stand only
//! around tags.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use crate::base::{
    address::Address,
    html::{Html, markup},
};

/// An attribute that names an id or a file, a reference within an SVG, or a heading's tag.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    let ids = "id|name|for|headers|aria-(?:labelledby|describedby|controls)";
    let links = "(?:xlink:)?href|src|srcset|poster|data|background|usemap";
    Regex::new(&format!(r#" (?:{ids}|{links})="|url\(#|</?h[2-5]"#)).expect("the pattern is valid")
});

pub struct Relocation<'a> {
    pub from: &'a Address,
    pub to: &'a Address,
    /// For each page that is moved there, the id of its section. Its own ids get that as a prefix.
    pub ids: &'a HashMap<&'a Address, String>,
}

impl Relocation<'_> {
    /// Headings move down a level, below the title of their section.
    pub fn apply(&self, old: &str) -> Html {
        let own = self.ids.get(self.from).map_or("", String::as_str);
        let (mut html, mut done) = (Html::with_capacity(old.len() + old.len() / 8), 0);
        for found in PLACE.find_iter(old) {
            let last_bracket = memchr::memrchr2(b'<', b'>', &old.as_bytes()[..=found.start()]);
            if found.start() < done || last_bracket.is_none_or(|at| old.as_bytes()[at] == b'>') {
                continue;
            }
            html.push_markup(&old[done..found.end() - 1]);
            done = found.end();
            match found.as_str().as_bytes() {
                [b'<', .., level] => markup!(html, "{}", level - b'0' + 1),
                b"url(#" => markup!(html, "#{own}-"),
                _ => {
                    let value = old[done..].split('"').next().unwrap_or_default();
                    let name = found.as_str().trim_matches([' ', '=', '"']);
                    markup!(html, "\"{}", self.moved(name, value, own));
                    done += value.len();
                }
            }
        }
        html.push_markup(&old[done..]);
        html
    }

    /// Both the value and the result are escaped.
    fn moved(&self, attribute: &str, value: &str, own: &str) -> String {
        match attribute {
            "id" | "name" | "for" => format!("{own}-{value}"),
            "headers" | "aria-labelledby" | "aria-describedby" | "aria-controls" => {
                Vec::from_iter(value.split_whitespace().map(|id| format!("{own}-{id}"))).join(" ")
            }
            _ => self.link(value).unwrap_or_else(|| value.to_owned()),
        }
    }

    fn link(&self, link: &str) -> Option<String> {
        let (address, suffix) = self.from.follow(link)?;
        Some(match (self.ids.get(&address), suffix.split_once('#')) {
            (Some(section), Some((_, id))) if !matches!(id, "" | "top") => {
                format!("#{section}-{id}")
            }
            (Some(section), _) => format!("#{section}"),
            (None, _) => self.to.link_to(&address) + suffix,
        })
    }
}
