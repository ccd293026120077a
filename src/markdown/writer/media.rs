//! Writes all that carries an address: links, pictures and the author's own tags.

use super::Writer;
use crate::{
    base::html::{self, Escaped, markup},
    markdown::{
        document::Need,
        node::{Extent, Picture},
        raw::{self, RawTag},
    },
};

impl Writer<'_> {
    pub(super) fn link(&mut self, target: &str, title: &str) {
        self.document.html.push_markup("<a");
        self.address("href", target, Need::Page);
        self.attribute_if_given("title", title);
        self.document.html.push_markup(">");
        self.open.push("a", Some(Extent::Block));
    }

    pub(super) fn picture(&mut self, Picture { target, alt, title, attributes }: &Picture) {
        self.document.html.push_markup("<img");
        self.picture_source(target, true);
        let alt = attributes.get("alt").or_else(|| attributes.get("fig-alt")).unwrap_or(alt);
        markup!(self.document.html, r#" alt="{}""#, Escaped(alt));
        self.attribute_if_given("title", title);
        self.attribute_if_given("id", attributes.get("id").unwrap_or_default());
        let style = match (attributes.length("width"), attributes.length("height")) {
            (Some(width), _) => format!("width:{width}"),
            (None, Some(height)) if !height.ends_with('%') => format!("width:auto;max-height:{height}"),
            _ => String::new(),
        };
        self.attribute_if_given("style", &style);
        self.document.html.push_markup(r#" loading="lazy">"#);
    }

    pub(super) fn raw_start(&mut self, tag: RawTag) {
        markup!(self.document.html, "<{}", tag.name);
        for (name, value) in &tag.attributes {
            match (tag.name.as_str(), name.as_str()) {
                ("img", "src") => self.picture_source(value, tag.get("width").or(tag.get("height")).is_none()),
                (_, "href") if tag.get("download").is_none() && tag.name != "image" => {
                    self.address(name, value, Need::Page)
                }
                (_, "srcset") => self.address(name, value.split([' ', ',']).next().unwrap_or_default(), Need::File),
                (_, "href" | "xlink:href" | "src" | "data" | "poster" | "background") => {
                    self.address(name, value, Need::File)
                }
                (_, "id") | ("a", "name") => {
                    self.document.anchors.insert(value.clone());
                    self.attribute_if_given(name, value);
                }
                _ => markup!(self.document.html, r#" {name}="{}""#, Escaped(value)),
            }
        }
        let defaults: &[(&str, &str)] = match tag.name.as_str() {
            "img" => &[("alt", ""), ("loading", "lazy")],
            "iframe" => &[("loading", "lazy")],
            "video" | "audio" => &[("preload", "none")],
            _ => &[],
        };
        for (name, value) in defaults.iter().filter(|(name, _)| tag.get(name).is_none()) {
            markup!(self.document.html, r#" {name}="{value}""#);
        }
        self.document.html.push_markup(">");
        if raw::ends_by_itself(&tag.name) {
            self.section.prose.push(' ');
        } else if tag.closes_itself {
            markup!(self.document.html, "</{}>", tag.name);
        } else {
            self.open.push(tag.name, None);
        }
    }

    pub(super) fn raw_end(&mut self, name: &str) {
        if !raw::ends_by_itself(name) {
            self.open.close_raw(name, &mut self.document.html);
        } else if !raw::is_void(name) {
            markup!(self.document.html, "</{name}>");
        }
    }

    fn picture_source(&mut self, target: &str, wants_size: bool) {
        // A picture runs no script, even if it is an SVG.
        if target.starts_with("data:image/") {
            return self.attribute_if_given("src", target);
        }
        self.address("src", target, Need::File);
        if wants_size && is_local(target) {
            self.gap(Need::Size(target.trim().to_owned()));
        }
    }

    fn address(&mut self, attribute: &str, target: &str, need: fn(String) -> Need) {
        if html::is_dangerous(target) {
            return;
        }
        markup!(self.document.html, r#" {attribute}=""#);
        if is_local(target) {
            self.gap(need(target.trim().to_owned()));
        } else {
            markup!(self.document.html, "{}", Escaped(&target.trim().replace(' ', "%20")));
        }
        self.document.html.push_markup("\"");
    }

    fn attribute_if_given(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            markup!(self.document.html, r#" {name}="{}""#, Escaped(value));
        }
    }
}

/// `attachment:` names a picture inside a notebook.
fn is_local(target: &str) -> bool {
    !target.trim_start().starts_with("//") && html::scheme(target).is_none_or(|scheme| scheme == "attachment")
}
