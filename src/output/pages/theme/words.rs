//! All that the theme says in its own voice, in groups of named texts.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, nearest},
        file::{SourceFile, Span, lines},
    },
    files::settings::Settings,
};

const DATE_PARTS: [&str; 6] =
    ["{day}", "{month}", "{year}", "{last_day}", "{last_month}", "{last_year}"];

#[derive(Clone, Default)]
pub struct Words(BTreeMap<String, BTreeMap<String, String>>);

impl Words {
    pub fn overlay(&mut self, other: &Self) {
        for (group, texts) in &other.0 {
            self.0.entry(group.clone()).or_default().extend(texts.clone());
        }
    }

    pub fn get<'a>(&'a self, group: &str, key: &'a str) -> &'a str {
        self.0
            .get(group)
            .and_then(|texts| texts.get(key))
            .map_or(key, String::as_str)
    }

    pub fn for_templates(&self) -> tera::Value {
        self.0.clone().into()
    }

    pub fn for_scripts(&self) -> Value {
        json!(self.0.get("script"))
    }

    /// A file may give only some of the `known` words, and may add words for the site's own
    /// templates.
    pub fn parse(file: &SourceFile, known: &Self, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut words = Self::default();
        let mut settings = match Settings::of_file(file, diagnostics) {
            Ok(settings) => settings,
            Err(fault) => {
                diagnostics.push(fault);
                return words;
            }
        };
        for group in settings.unread_keys() {
            let texts = match settings.peek(&group) {
                Some(Value::Object(texts)) => texts,
                Some(Value::Null) => continue,
                _ => {
                    let fault = Diagnostic::error(
                        Problem::BadTheme,
                        format!("`{group}` must be a group of words"),
                    );
                    let hint = "indent `key: text` pairs below the name of their group";
                    settings.report(fault.at(settings.span_of(&group)).hint(hint));
                    continue;
                }
            };
            report_near_miss(&group, &known.0, &mut settings);
            for (key, text) in texts {
                if let Some(known) = known.0.get(&group) {
                    report_near_miss(&key, known, &mut settings);
                }
                let Value::String(text) = text else {
                    let fault =
                        Diagnostic::error(Problem::BadTheme, format!("`{key}` must be a text"))
                            .at(settings.span_of(&key));
                    settings.report(fault.hint("put quotes around it"));
                    continue;
                };
                if let Some(original) = known.0.get(&group).and_then(|texts| texts.get(&key))
                    && let Some(fault) = placeholder_fault(&group, &key, &text, original)
                {
                    settings
                        .report(fault.at(
                            span_of_word(file, &group, &key).unwrap_or(settings.span_of(&key)),
                        ));
                }
                words.0.entry(group.clone()).or_default().insert(key, text);
            }
        }
        words
    }
}

/// Groups share keys, so the key is looked for below its group's name.
fn span_of_word(file: &SourceFile, group: &str, key: &str) -> Option<Span> {
    let is_key =
        |line: &str, name: &str| line.strip_prefix(name).is_some_and(|rest| rest.starts_with(':'));
    let mut below = lines(&file.text).skip_while(|(_, line)| !is_key(line, group)).skip(1);
    let (start, line) = below.find(|(_, line)| is_key(line.trim_start(), key))?;
    Some(file.span(start..start + line.len()).narrow(key))
}

fn placeholder_fault(group: &str, key: &str, text: &str, original: &str) -> Option<Diagnostic> {
    let (used, required) = (placeholders(text), placeholders(original));
    // A date may leave out any part, and a word for one thing may spell its number.
    let (allowed, required) = match (group, key) {
        ("date", "range") => ([&required[..], &DATE_PARTS].concat(), Vec::new()),
        ("date", _) => (DATE_PARTS.to_vec(), Vec::new()),
        ("one", _) | ("script", "no_results" | "one_result") => (vec!["{n}"], Vec::new()),
        _ => (required.clone(), required),
    };
    if let Some(wrong) = used.iter().find(|name| !allowed.contains(name)) {
        let known = if allowed.is_empty() { "no placeholder".into() } else { allowed.join(", ") };
        let fault = Diagnostic::warning(
            Problem::BadTheme,
            format!("nothing is filled in for `{wrong}` in `{group}.{key}`"),
        );
        return Some(fault.hint(format!("this word takes {known}")));
    }
    let missing = required.iter().find(|name| !used.contains(name))?;
    Some(
        Diagnostic::warning(Problem::BadTheme, format!("`{group}.{key}` lacks `{missing}`"))
            .hint(format!("in English it is \"{original}\"")),
    )
}

/// With their braces, which may be doubled by mistake.
fn placeholders(text: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find('{')
        && let Some(length) = rest[start..].find('}')
    {
        let after = rest[start + length..].trim_start_matches('}');
        found.push(&rest[start..rest.len() - after.len()]);
        rest = after;
    }
    found
}

fn report_near_miss<T>(key: &str, known: &BTreeMap<String, T>, settings: &mut Settings<'_>) {
    if !known.contains_key(key)
        && let Some(meant) = nearest(key, known.keys().map(String::as_str))
    {
        let fault = Diagnostic::warning(
            Problem::BadTheme,
            format!("the built-in theme has no word `{key}`"),
        )
        .at(settings.span_of(key));
        settings.report(fault.hint(format!("did you mean `{meant}`?")));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn outline(text: &str) -> BTreeSet<String> {
        let words =
            Words::parse(&SourceFile::new("words.yaml", text), &Words::default(), &mut Vec::new());
        let mut outline = BTreeSet::new();
        for (group, texts) in &words.0 {
            for (key, text) in texts {
                outline
                    .insert(format!("{group}.{key} {:?}", BTreeSet::from_iter(placeholders(text))));
            }
        }
        outline
    }

    #[test]
    fn german_has_the_keys_and_placeholders_of_english() {
        let english = outline(include_str!("../../../../themes/default/words.yaml"));
        let german = outline(include_str!("../../../../themes/default/words.de.yaml"));
        assert!(english.contains(r#"many.lessons {"{n}"}"#));
        assert_eq!(Vec::from_iter(english.symmetric_difference(&german)), Vec::<&String>::new());
    }
}
