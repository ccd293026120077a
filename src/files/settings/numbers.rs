//! Keeps `1.10` from becoming `1.1`.
//!
//! serde_yaml gives a scalar's own text only to those who ask for a string, and only a first
//! reading tells where the scalars are. So a block that holds fractions is read again, along the
//! shape of that first reading.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_yaml::{Mapping, Value};

use super::syntax;
use crate::base::{diagnostic::Diagnostic, file::Span};

/// A fraction that would print differently from how it is written becomes text.
pub fn yaml_as_written(block: &Span) -> Result<Value, Diagnostic> {
    let value = syntax::yaml(block)?;
    if has_fraction(&value) { syntax::yaml_with(Along(&value), block) } else { Ok(value) }
}

fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_f64(),
        Value::Sequence(values) => values.iter().any(has_fraction),
        Value::Mapping(pairs) => pairs.values().any(has_fraction),
        _ => false,
    }
}

struct Along<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for Along<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Number(number) if number.is_f64() => {
                let written = String::deserialize(deserializer)?;
                Ok(if written == number.to_string() { self.0.clone() } else { written.into() })
            }
            Value::Sequence(_) | Value::Mapping(_) => deserializer.deserialize_any(self),
            other => IgnoredAny::deserialize(deserializer).map(|_| other.clone()),
        }
    }
}

impl<'de> Visitor<'de> for Along<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut values = Vec::new();
        for shape in self.0.as_sequence().into_iter().flatten() {
            values.extend(items.next_element_seed(Along(shape))?);
        }
        Ok(values.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Value, A::Error> {
        let mut mapping = Mapping::new();
        for (key, shape) in self.0.as_mapping().into_iter().flatten() {
            mapping.extend(pairs.next_entry_seed(Along(key), Along(shape))?);
        }
        Ok(mapping.into())
    }
}
