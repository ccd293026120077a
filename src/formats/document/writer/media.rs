//! Writes all that carries an address: links, pictures and the author's own tags.

use super::{NodeBody, Writer};
use crate::{
    base::{
        html::{self, Escaped, markup},
        text::is_listed,
    },
    formats::document::{
        Label, Need, PictureEnd, Word,
        raw::RawTag,
        tree::{Element, Link, Node, Picture},
    },
};

impl Writer<'_> {
    pub(super) fn link(&mut self, link: &Link<'_>, content: NodeBody<'_>) {
        self.document.html.push_markup("<a");
        self.href(&link.target);
        self.attribute_if_given("title", &link.title);
        self.id(content.label);
        self.document.html.push_markup(">");
        self.nodes(content.children);
        self.end_tag("a");
    }

    pub(super) fn picture(&mut self, picture: &Picture<'_>, label: Option<Label>) {
        if let Some(player) = player_for(&picture.target) {
            return self.player(player, picture, label);
        }
        self.document.html.push_markup("<img");
        self.picture_source(&picture.target, true);
        markup!(self.document.html, r#" alt="{}""#, Escaped(&picture.alt));
        self.attribute_if_given("title", &picture.title);
        self.id(label);
        let html = &mut self.document.html;
        match (&picture.width, &picture.height) {
            (Some(width), _) => markup!(html, r#" style="width:{width}""#),
            (None, Some(height)) if !height.is_percentage() => {
                markup!(html, r#" style="width:auto;max-height:{height}""#);
            }
            _ => {
                if let Some(scale) = picture.scale {
                    markup!(html, r#" style="zoom:{scale}%""#);
                }
            }
        }
        html.push_markup(r#" loading="lazy">"#);
        self.end_picture(&picture.target, &picture.alt);
    }

    fn end_picture(&mut self, target: &str, alt: &str) {
        if is_local(target) {
            let picture = PictureEnd { target: target.trim().to_owned(), alt: alt.to_owned() };
            self.gap(Need::PictureEnd(Box::new(picture)));
        }
    }

    /// A video or a sound that was written as a picture, as GitHub and Pandoc allow.
    fn player(&mut self, name: &str, picture: &Picture<'_>, label: Option<Label>) {
        let preload = if is_local(&picture.target) { "metadata" } else { "none" };
        markup!(self.document.html, r#"<{name} controls preload="{preload}""#);
        self.address("src", &picture.target);
        self.attribute_if_given("aria-label", &picture.alt);
        self.attribute_if_given("title", &picture.title);
        self.id(label);
        if let Some(width) = &picture.width {
            markup!(self.document.html, r#" style="width:{width}""#);
        }
        markup!(self.document.html, "></{name}>");
    }

    /// Another site's frame or film is not fetched until the reader asks for it.
    pub(super) fn raw_start(&mut self, tag: &RawTag, children: &[Node<'_>]) {
        let frame = outside_source(tag).filter(|_| is_listed("iframe embed object", &tag.name));
        if let Some(address) = frame {
            self.frame_link(address, tag.get("title"));
        }
        let has_outside_source = |child: &Node<'_>| matches!(&child.element, Element::RawStart(source) if outside_source(source).is_some());
        let is_outside_player = is_listed("video audio", &tag.name)
            && (outside_source(tag).is_some() || children.iter().any(has_outside_source));
        markup!(self.document.html, "<{}", tag.name);
        for (name, value) in &tag.attributes {
            match (tag.name.as_str(), name.as_str()) {
                (_, "src" | "data" | "hidden") if frame.is_some() => {}
                (_, "preload" | "autoplay" | "controls") if is_outside_player => {}
                ("img", "src") => {
                    self.picture_source(value, tag.get("width").or(tag.get("height")).is_none())
                }
                (_, "href") if tag.get("download").is_none() && tag.name != "image" => {
                    self.href(value)
                }
                (_, "srcset") => {
                    self.address(name, value.split([' ', ',']).next().unwrap_or_default())
                }
                (_, "href" | "xlink:href" | "src" | "data" | "poster" | "background") => {
                    self.address(name, value)
                }
                (_, "id") | ("a", "name") => {
                    self.document.anchors.insert(value.clone());
                    self.attribute_if_given(name, value);
                }
                _ => markup!(self.document.html, r#" {name}="{}""#, Escaped(value)),
            }
        }
        let defaults: &[(&str, &str)] = match tag.name.as_str() {
            _ if frame.is_some() || is_outside_player => &[],
            "img" => &[("alt", ""), ("loading", "lazy")],
            "iframe" => &[("loading", "lazy")],
            "video" | "audio" => &[("preload", "none")],
            _ => &[],
        };
        for (name, value) in defaults.iter().filter(|(name, _)| tag.get(name).is_none()) {
            markup!(self.document.html, r#" {name}="{value}""#);
        }
        self.document.html.push_markup(match frame {
            Some(_) => " hidden>",
            None if is_outside_player => r#" controls preload="none">"#,
            None => ">",
        });
        if let Some(target) = tag.get("src").filter(|_| tag.name == "img") {
            self.end_picture(target, tag.get("alt").unwrap_or_default());
        }
    }

    /// Stands before a hidden frame. A script loads the frame from its address.
    fn frame_link(&mut self, address: &str, title: Option<&str>) {
        self.document.html.push_markup(r#"<a class="embed""#);
        self.address("href", address);
        let host = address
            .split("//")
            .nth(1)
            .and_then(|rest| rest.split(['/', '?', '#']).next());
        markup!(self.document.html, "><b>{}</b> ", Escaped(title.unwrap_or_default()));
        self.gap(Need::Word(Word::Embed));
        markup!(self.document.html, " {}</a>", Escaped(host.unwrap_or(address)));
    }

    fn picture_source(&mut self, target: &str, wants_size: bool) {
        // A picture runs no script, even if it is an SVG.
        if target.starts_with("data:image/") {
            return self.attribute_if_given("src", target);
        }
        self.address("src", target);
        if wants_size && is_local(target) {
            self.gap(Need::Size(target.trim().to_owned()));
        }
    }

    /// Writes the `href` of a link to a page.
    fn href(&mut self, target: &str) {
        if is_local(target) {
            self.gap(Need::Page(target.trim().to_owned()));
        } else {
            self.address("href", target);
        }
    }

    /// Writes an attribute that leads to a file itself, not to its page.
    fn address(&mut self, attribute: &str, target: &str) {
        if html::is_dangerous(target) {
            return;
        }
        markup!(self.document.html, r#" {attribute}=""#);
        if is_local(target) {
            self.gap(Need::File(target.trim().to_owned()));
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

fn outside_source(tag: &RawTag) -> Option<&str> {
    let source = tag.get("src").or(tag.get("data"))?;
    let is_on_web = matches!(html::scheme(source).as_deref(), None | Some("http" | "https"));
    (is_on_web && !is_local(source)).then_some(source)
}

fn player_for(target: &str) -> Option<&'static str> {
    let (_, extension) = target.split(['#', '?']).next()?.rsplit_once('.')?;
    match extension.to_ascii_lowercase().as_str() {
        "mp4" | "m4v" | "mov" | "webm" | "ogv" => Some("video"),
        "mp3" | "m4a" | "wav" | "ogg" | "oga" | "opus" | "flac" => Some("audio"),
        _ => None,
    }
}

/// `attachment:` names a picture inside a notebook.
fn is_local(target: &str) -> bool {
    !target.trim_start().starts_with("//")
        && html::scheme(target).is_none_or(|scheme| scheme == "attachment")
}
