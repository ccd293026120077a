//! One part of a PowerPoint file, as a tree.

use std::ops::Range;

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

/// The tree is walked and dropped by recursion.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct XmlElement {
    /// Without its prefix.
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<XmlElement>,
    pub text: String,
    /// Where it stands in its part, tags included.
    pub range: Range<usize>,
}

impl XmlElement {
    /// The root of a well-formed document.
    pub fn parse(xml: &str) -> Option<Self> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            match (reader.read_event().ok()?, open.last_mut()) {
                (Event::Start(tag), _) => open.push(Self::new(&tag, start)?),
                (Event::End(_), _) => {
                    let mut closed = open.pop()?;
                    closed.range.end = reader.buffer_position() as usize;
                    let Some(parent) = open.last_mut() else { return Some(closed) };
                    parent.children.push(closed);
                }
                (Event::Text(text), Some(element)) => element.text += &text.decode().ok()?,
                (Event::CData(text), Some(element)) => element.text += &text.decode().ok()?,
                (Event::GeneralRef(name), Some(element)) => {
                    element.text += &unescape(&format!("&{};", name.decode().ok()?)).ok()?;
                }
                (Event::Eof, _) => return None,
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return None;
            }
        }
    }

    fn new(tag: &BytesStart, start: usize) -> Option<Self> {
        let mut element = Self {
            name: str::from_utf8(tag.local_name().as_ref()).ok()?.to_owned(),
            range: start..start,
            ..Self::default()
        };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let name = str::from_utf8(attribute.key.as_ref()).ok()?.to_owned();
            element
                .attributes
                .push((name, attribute.unescape_value().ok()?.into_owned()));
        }
        Some(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value.as_str())
    }

    /// An attribute with any prefix, as `r:id` is beside a plain `id`.
    pub fn prefixed_attribute(&self, name: &str) -> Option<&str> {
        let has_name = |own: &str| own.split_once(':').is_some_and(|(_, local)| local == name);
        self.attributes
            .iter()
            .find(|(own, _)| has_name(own))
            .map(|(_, value)| value.as_str())
    }

    /// The values of its attributes with a prefix. The ids of relationships are among them.
    pub fn prefixed_values(&self) -> impl Iterator<Item = &str> {
        let prefixed = self.attributes.iter().filter(|(name, _)| name.contains(':'));
        prefixed.map(|(_, value)| value.as_str())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attribute(name).map(|value| matches!(value.trim(), "1" | "true"))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.attribute(name)?.parse().ok()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The outermost elements of this name below this one, in order.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        for child in &self.children {
            if child.name == name {
                found.push(child);
            } else {
                found.extend(child.all(name));
            }
        }
        found
    }

    /// This element and all below it, in order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let element = waiting.pop()?;
            waiting.extend(element.children.iter().rev());
            Some(element)
        })
    }

    pub fn first(&self, name: &str) -> Option<&Self> {
        self.children
            .iter()
            .find_map(|child| if child.name == name { Some(child) } else { child.first(name) })
    }
}
