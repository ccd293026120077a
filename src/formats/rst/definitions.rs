//! What a note defines for use anywhere in it: the targets of links, substitutions, roles and
//! footnotes.

use std::{mem, rc::Rc};

use foldhash::{HashMap, HashSet};

use crate::base::text::single_spaced;

/// Targets may lead to one another in a circle.
const MAX_ALIASES: usize = 16;

#[derive(Clone, Debug)]
pub enum LinkEnd {
    Address(String),
    /// Another target, by its name.
    Alias(String),
    /// A place in the note, by its name.
    Label(String),
    /// The heading that reads like the reference.
    Section,
}

/// A role that the note has made from another.
#[derive(Clone)]
pub struct OwnRole {
    pub base: String,
    /// For `raw`: the format that it is for.
    pub format: String,
}

#[derive(Default)]
pub struct NoteDefinitions {
    targets: HashMap<String, LinkEnd>,
    /// In the order in which references take them. One that names no address has none.
    anonymous: Vec<Option<LinkEnd>>,
    /// Targets without an address, since the last other block. They lead where the next target
    /// does.
    chained: Vec<String>,
    /// The directive that defines each substitution.
    substitutions: HashMap<String, Rc<str>>,
    pub roles: HashMap<String, OwnRole>,
    pub footnotes: HashSet<String>,
    pub cited_footnotes: HashSet<String>,
}

impl LinkEnd {
    /// Reads an address or `name_`. `None` if there is neither.
    pub fn parse(written: &str) -> Option<Self> {
        let written = written.trim();
        let name = written
            .strip_suffix('_')
            .filter(|name| name.starts_with('`') || !name.contains(['/', '\\']));
        if let Some(name) = name {
            return Some(Self::Alias(unescape(name.trim_matches('`'))));
        }
        // An address may be broken over lines.
        let parts: Vec<String> = written
            .split("\\ ")
            .map(|part| unescape(part).split_whitespace().collect())
            .collect();
        let address = parts.join(" ");
        let is_mail = address.contains('@') && !address.contains([':', '/']);
        (!address.is_empty())
            .then(|| Self::Address(if is_mail { format!("mailto:{address}") } else { address }))
    }
}

impl NoteDefinitions {
    /// Without a name it is anonymous, and without a target it is the place where it stands.
    pub fn define_target(&mut self, name: Option<&str>, target: Option<LinkEnd>) {
        match (name, target) {
            (None, target) => self.anonymous.push(target),
            (Some(name), None) => {
                self.targets.insert(key(name), LinkEnd::Label(name.to_owned()));
                self.chained.push(key(name));
            }
            (Some(name), Some(target)) => {
                for earlier in mem::take(&mut self.chained) {
                    self.targets.insert(earlier, LinkEnd::Alias(name.to_owned()));
                }
                self.targets.insert(key(name), target);
            }
        }
    }

    pub fn end_chain(&mut self) {
        self.chained.clear();
    }

    /// A heading or a link with its address is a target too, unless another has its name.
    pub fn imply(&mut self, name: &str, target: LinkEnd) {
        self.targets
            .entry(key(&name.replace(['`', '*'], "")))
            .or_insert(target);
    }

    /// Follows aliases. It gives the last name as well.
    pub fn resolve(&self, mut target: LinkEnd) -> Option<(LinkEnd, String)> {
        let mut last_name = String::new();
        for _ in 0..MAX_ALIASES {
            let LinkEnd::Alias(name) = target else { return Some((target, last_name)) };
            target = self.targets.get(&key(&name))?.clone();
            last_name = name;
        }
        None
    }

    pub fn anonymous(&self, index: usize) -> Option<LinkEnd> {
        self.anonymous.get(index)?.clone()
    }

    /// Letter case counts only between two that differ in nothing else.
    pub fn define_substitution(&mut self, name: &str, directive: String) {
        let directive: Rc<str> = directive.into();
        self.substitutions.entry(key(name)).or_insert(Rc::clone(&directive));
        self.substitutions.insert(name.to_owned(), directive);
    }

    pub fn substitution(&self, name: &str) -> Option<Rc<str>> {
        self.substitutions
            .get(name)
            .or_else(|| self.substitutions.get(&key(name)))
            .cloned()
    }
}

fn key(name: &str) -> String {
    single_spaced(name).to_lowercase()
}

/// Letters and digits, with single signs between them.
pub fn is_simple_name(name: &str) -> bool {
    name.split(is_name_sign)
        .all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
}

pub fn is_name_sign(sign: char) -> bool {
    "-_.:+".contains(sign)
}

/// A backslash makes the next character plain, and takes a blank away with it.
pub fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut signs = text.chars();
    while let Some(sign) = signs.next() {
        plain.extend(if sign == '\\' {
            signs.next().filter(|next| !matches!(next, ' ' | '\n'))
        } else {
            Some(sign)
        });
    }
    plain
}
