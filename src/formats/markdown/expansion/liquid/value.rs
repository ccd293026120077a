//! What a variable holds. Copies are cheap.

use std::{cmp::Ordering, fmt, rc::Rc};

use indexmap::IndexMap;
use serde_json::Value as Json;

use crate::{base::path::SourcePath, formats::dialect::KeyOrder};

/// What a value costs apart from its text, in the renderer's measure of work.
const OVERHEAD: usize = 32;

#[derive(Clone, Debug, Default)]
pub enum Object {
    #[default]
    Nil,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Object]>),
    Table(Rc<IndexMap<String, Object>>),
    /// The text of another page, which is rendered when it is written.
    Content(SourcePath),
    /// The words `empty` and `blank`, which equal all that has no content.
    Empty,
    /// `site` and `site.data`, whose members are read when they are asked for.
    Site,
    Data,
}

impl Object {
    pub fn table<const N: usize>(members: [(&str, Self); N]) -> Self {
        Self::Table(Rc::new(
            members
                .into_iter()
                .map(|(key, value)| (key.to_owned(), value))
                .collect(),
        ))
    }

    /// Keys that `order` lacks come last.
    pub fn in_order(value: &Json, order: &KeyOrder) -> Self {
        match value {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => number
                .as_i64()
                .map_or(Self::Float(number.as_f64().unwrap_or(0.0)), Self::Integer),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => {
                let orders = order.0.iter().map(|(_, inner)| inner);
                let orders = orders.chain(std::iter::repeat(KeyOrder::NONE));
                items
                    .iter()
                    .zip(orders)
                    .map(|(item, inner)| Self::in_order(item, inner))
                    .collect()
            }
            Json::Object(table) => {
                let written = order.0.iter().map(|(key, inner)| (key, inner));
                let mut members = IndexMap::new();
                for (key, inner) in written.chain(table.keys().map(|key| (key, KeyOrder::NONE))) {
                    if let Some(value) = table.get(key) {
                        members
                            .entry(key.clone())
                            .or_insert_with(|| Self::in_order(value, inner));
                    }
                }
                Self::Table(Rc::new(members))
            }
        }
    }

    /// In Liquid, an empty text and zero are true.
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Nil | Self::Empty => true,
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Table(table) => table.is_empty(),
            _ => false,
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.chars().count(),
            Self::List(items) => items.len(),
            Self::Table(table) => table.len(),
            _ => 0,
        }
    }

    /// What it takes to go through all of it once.
    pub fn weight(&self) -> usize {
        OVERHEAD
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                Self::Table(table) => {
                    table.iter().map(|(key, value)| key.len() + value.weight()).sum()
                }
                _ => 0,
            }
    }

    /// What a loop goes through. A table gives pairs of a key and a value.
    pub fn items(&self) -> Rc<[Self]> {
        match self {
            Self::List(items) => Rc::clone(items),
            Self::Table(table) => table
                .iter()
                .map(|(key, value)| Self::List([key.as_str().into(), value.clone()].into()))
                .collect(),
            _ if self.is_empty() => Rc::default(),
            _ => [self.clone()].into(),
        }
    }

    pub fn member(&self, key: &Self) -> Self {
        let found = match (self, key) {
            (Self::Table(table), Self::Text(key)) => table.get(&**key),
            (Self::Table(table), Self::Integer(key)) => table.get(&key.to_string()),
            (Self::List(items), Self::Integer(index)) => {
                index_from(*index, items.len()).and_then(|at| items.get(at))
            }
            (Self::List(items), Self::Text(key)) if &**key == "first" => items.first(),
            (Self::List(items), Self::Text(key)) if &**key == "last" => items.last(),
            _ => None,
        };
        match (found, key) {
            (Some(found), _) => found.clone(),
            (None, Self::Text(key)) if &**key == "size" && !matches!(self, Self::Nil) => {
                self.size().into()
            }
            (None, _) => Self::Nil,
        }
    }

    /// An integer or a float. What is no number counts as zero.
    pub fn number(&self) -> Self {
        match self {
            Self::Integer(_) | Self::Float(_) => self.clone(),
            Self::Text(text) => match (text.trim().parse(), text.trim().parse()) {
                (Ok(integer), _) => Self::Integer(integer),
                (_, Ok(float)) => Self::Float(float),
                _ => Self::Integer(0),
            },
            _ => Self::Integer(0),
        }
    }

    pub fn float(&self) -> f64 {
        match self.number() {
            Self::Integer(integer) => integer as f64,
            Self::Float(float) => float,
            _ => 0.0,
        }
    }

    pub fn integer(&self) -> i64 {
        match self.number() {
            Self::Integer(integer) => integer,
            number => number.float() as i64,
        }
    }

    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::Integer(_) | Self::Float(_), Self::Integer(_) | Self::Float(_)) => {
                self.float().partial_cmp(&other.float())
            }
            _ => None,
        }
    }

    pub fn contains(&self, part: &Self) -> bool {
        match self {
            _ if matches!(part, Self::Nil) => false,
            Self::Text(text) => text.contains(&part.to_string()),
            Self::List(items) => items.contains(part),
            Self::Table(table) => table.contains_key(&part.to_string()),
            _ => false,
        }
    }
}

/// A negative index counts from the end.
pub fn index_from(index: i64, length: usize) -> Option<usize> {
    let distance = usize::try_from(index.unsigned_abs()).ok()?;
    if index < 0 { length.checked_sub(distance) } else { Some(distance) }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, value) | (value, Self::Empty) => value.is_empty(),
            (Self::Nil, Self::Nil) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Table(a), Self::Table(b)) => a == b,
            _ => self.compare(other) == Some(Ordering::Equal),
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => items.iter().try_for_each(|item| item.fmt(f)),
            Self::Nil
            | Self::Empty
            | Self::Table(_)
            | Self::Content(_)
            | Self::Site
            | Self::Data => Ok(()),
        }
    }
}

impl From<&Json> for Object {
    fn from(value: &Json) -> Self {
        Self::in_order(value, KeyOrder::NONE)
    }
}

impl From<&str> for Object {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Object {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Object {
    fn from(count: usize) -> Self {
        Self::Integer(count.try_into().unwrap_or(i64::MAX))
    }
}

impl FromIterator<Object> for Object {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}
