//! The settings of other tools, in YAML, TOML or JSON, as one kind of value.

use std::{fmt, sync::LazyLock};

use regex::{Captures, Regex};
use serde::{
    Deserialize, Deserializer,
    de::{EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor},
};
use serde_json::{Map, Value};

use super::syntax;
use crate::base::{
    diagnostic::Diagnostic,
    file::{SourceFile, Span},
};

/// As PyYAML and Ruby read it: an unquoted `no` is false, tags are passed over, and the last of two
/// equal keys counts.
pub fn read_yaml(block: &Span) -> Result<Value, Diagnostic> {
    let Lenient(mut value) = syntax::yaml(block)?;
    if let Some(with_flags) = with_flags_spelt_out(block) {
        take_flags(&mut value, &with_flags);
    }
    Ok(value)
}

/// Our parser reads `no` and `"no"` alike. With `false` written in their place, it tells them
/// apart.
fn with_flags_spelt_out(block: &Span) -> Option<Value> {
    static FLAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mi-u)([:,-] +|\[ *)(yes|no|on|off)\b( *(?:[,\]}#]|$))")
            .expect("the pattern is valid")
    });
    let mut words = block.text().split(|c: char| !c.is_ascii_alphabetic());
    words.find(|word| {
        ["yes", "no", "on", "off"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word))
    })?;
    let text = FLAG.replace_all(block.text(), |found: &Captures<'_>| {
        format!("{}{}{}", &found[1], is_on(&found[2].into()), &found[3])
    });
    let copy = SourceFile::new(block.file.path.as_str(), &text);
    syntax::yaml(&copy.whole()).ok().map(|Lenient(value)| value)
}

fn take_flags(value: &mut Value, with_flags: &Value) {
    match value {
        Value::String(_) if with_flags.is_boolean() => *value = with_flags.clone(),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                take_flags(item, &with_flags[index]);
            }
        }
        Value::Object(table) => {
            for (key, member) in table {
                take_flags(member, &with_flags[key]);
            }
        }
        _ => {}
    }
}

/// A date becomes its text.
pub fn read_toml(block: &Span) -> Result<Value, Diagnostic> {
    fn convert(value: toml::Value) -> Value {
        match value {
            toml::Value::String(text) => text.into(),
            toml::Value::Integer(number) => number.into(),
            toml::Value::Float(number) => number.into(),
            toml::Value::Boolean(flag) => flag.into(),
            toml::Value::Datetime(date) => date.to_string().into(),
            toml::Value::Array(values) => values.into_iter().map(convert).collect(),
            toml::Value::Table(table) => {
                table.into_iter().map(|(key, value)| (key, convert(value))).collect()
            }
        }
    }
    syntax::toml(block).map(|table| convert(table.into()))
}

pub fn read_json(block: &Span) -> Result<Value, Diagnostic> {
    syntax::json(block)
}

/// The values of a list. One value stands for a list of one.
pub fn list_of(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(values) => values,
        one => std::slice::from_ref(one),
    }
}

/// Text that is not blank. A title such as `2024` is text too.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// `true` or `false`, also in the other words that YAML 1.1 has for them.
pub fn flag_of(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::String(word) => match word.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

pub fn is_on(value: &Value) -> bool {
    flag_of(value) == Some(true)
}

pub fn is_off(value: &Value) -> bool {
    flag_of(value) == Some(false)
}

struct Lenient(Value);

struct LenientVisitor;

impl<'de> Deserialize<'de> for Lenient {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LenientVisitor).map(Self)
    }
}

impl<'de> Visitor<'de> for LenientVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut values = Vec::new();
        while let Some(Lenient(value)) = items.next_element()? {
            values.push(value);
        }
        Ok(values.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, Lenient(value))) = pairs.next_entry::<String, Lenient>()? {
            match value {
                Value::Object(merged) if key == "<<" => {
                    map = merged.into_iter().chain(map).collect()
                }
                value => drop(map.insert(key, value)),
            }
        }
        Ok(map.into())
    }

    /// serde_yaml presents a tag as the name of a variant.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (tag, content) = tagged.variant::<String>()?;
        let Lenient(value) = content.newtype_variant()?;
        // MkDocs' `!ENV [NAME, default]` has its default where nothing sets the variable.
        Ok(match list_of(&value) {
            [_, .., default] if tag == "ENV" => default.clone(),
            _ if tag == "ENV" => Value::Null,
            _ => value,
        })
    }
}
