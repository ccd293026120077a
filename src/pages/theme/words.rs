//! All that the theme says in its own voice, in groups of named texts.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{
    base::{
        diagnostic::{Diagnostic, Report, nearest},
        file::SourceFile,
    },
    settings::Settings,
};

#[derive(Default)]
pub struct Words(BTreeMap<String, BTreeMap<String, String>>);

impl Words {
    /// The site's own file may give only some words, and may add words for its own templates.
    pub fn read(built_in: &SourceFile, own: Option<&SourceFile>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut words = Self::parse(built_in, &Self::default(), diagnostics);
        for (group, texts) in own.map(|own| Self::parse(own, &words, diagnostics)).unwrap_or_default().0 {
            words.0.entry(group).or_default().extend(texts);
        }
        words
    }

    pub fn get<'a>(&'a self, group: &str, key: &'a str) -> &'a str {
        self.0.get(group).and_then(|texts| texts.get(key)).map_or(key, String::as_str)
    }

    pub fn for_templates(&self) -> tera::Value {
        self.0.clone().into()
    }

    /// The JavaScript module that gives scripts their words.
    pub fn script(&self) -> String {
        format!("export default {};\n", serde_json::json!(self.0.get("script")))
    }

    fn parse(file: &SourceFile, known: &Self, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut words = Self::default();
        let mut settings = match Settings::of_file(file, diagnostics) {
            Ok(settings) => settings,
            Err(fault) => return Err(fault).report(diagnostics).unwrap_or(words),
        };
        for group in settings.unread_keys() {
            let texts = match settings.peek(&group) {
                Some(Value::Object(texts)) => texts,
                Some(Value::Null) => continue,
                _ => {
                    let fault = Diagnostic::error(format!("`{group}` must be a group of words"));
                    let hint = "indent `key: text` pairs below the name of their group";
                    settings.report(fault.at(settings.span_of(&group)).hint(hint));
                    continue;
                }
            };
            report_near_miss(&group, &known.0, &mut settings);
            for (key, text) in texts {
                known.0.get(&group).into_iter().for_each(|known| report_near_miss(&key, known, &mut settings));
                let Value::String(text) = text else {
                    let fault = Diagnostic::error(format!("`{key}` must be a text")).at(settings.span_of(&key));
                    settings.report(fault.hint("put quotes around it"));
                    continue;
                };
                words.0.entry(group.clone()).or_default().insert(key, text);
            }
        }
        words
    }
}

fn report_near_miss<T>(key: &str, known: &BTreeMap<String, T>, settings: &mut Settings<'_>) {
    if let Some(meant) = nearest(key, known.keys().map(String::as_str)).filter(|_| !known.contains_key(key)) {
        let fault = Diagnostic::warning(format!("the built-in theme has no word `{key}`")).at(settings.span_of(key));
        settings.report(fault.hint(format!("did you mean `{meant}`?")));
    }
}
