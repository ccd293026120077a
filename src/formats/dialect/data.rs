//! The values of a data file or of front matter, for templates.

use serde::Deserialize;
use serde_json::Value;
use serde_yaml::Value as Yaml;

#[derive(Debug, Default, PartialEq)]
pub struct Data {
    pub values: Value,
    pub order: KeyOrder,
}

/// The keys of a table as they were written, which a [`Value`] forgets, each with the order within
/// its value. The items of a list have empty keys.
#[derive(Debug, Default, PartialEq, Hash)]
pub struct KeyOrder(pub Vec<(String, KeyOrder)>);

impl KeyOrder {
    pub const NONE: &Self = &Self(Vec::new());

    /// For the YAML or JSON that `values` were read from. That reading has checked the limits.
    pub fn of(text: &str, values: &Value) -> Self {
        let first =
            serde_yaml::Deserializer::from_str(if values.is_null() { "" } else { text }).next();
        let yaml = first.and_then(|document| Yaml::deserialize(document).ok());
        yaml.as_ref().map(Self::within).unwrap_or_default()
    }

    pub fn under(&self, key: &str) -> &Self {
        self.0
            .iter()
            .find(|(own, _)| own == key)
            .map_or(Self::NONE, |(_, inner)| inner)
    }

    fn within(value: &Yaml) -> Self {
        let name = |key: &Yaml| match key {
            Yaml::Number(number) => number.to_string(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        Self(match value {
            Yaml::Mapping(table) => table
                .iter()
                .map(|(key, value)| (name(key), Self::within(value)))
                .collect(),
            Yaml::Sequence(items) => {
                items.iter().map(|item| (String::new(), Self::within(item))).collect()
            }
            _ => Vec::new(),
        })
    }
}
