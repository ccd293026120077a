//! What a note or a course says about itself.

use std::collections::BTreeMap;

use serde_json::Value;

use super::block::privacy_key;
use crate::{
    base::{
        date::Date,
        diagnostic::{Diagnostic, Report},
        file::{Located, SourceFile},
        name::Name,
    },
    bib::read_name,
    settings::{Patterns, Settings},
};

#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub topics: Vec<String>,
    pub license: Option<String>,
    pub weight: Option<f64>,
    pub draft: bool,

    // Of a course, or of another folder.
    pub records: Vec<Located>,
    pub level: Option<String>,
    pub prerequisites: Vec<String>,
    pub order: Vec<Located>,
    pub exclude: Patterns,

    // Of a lesson.
    pub authors: Vec<Name>,
    pub date: Option<Date>,
    pub objectives: Vec<String>,
    pub duration: Option<String>,
    pub slides: Option<Located>,
    pub video: Option<Located>,

    /// The keys of other tools, for templates.
    pub extra: BTreeMap<String, Value>,
}

impl FrontMatter {
    /// Reads `NAME.yaml`, which is ours alone, so that an unknown key is an error.
    pub fn of_course(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut settings = match Settings::of_file(file, diagnostics) {
            Ok(settings) => settings,
            Err(fault) => return Err(fault).report(diagnostics).unwrap_or_default(),
        };
        let front = Self::course_keys(&mut settings);
        settings.deny_unread();
        front
    }

    pub(super) fn of_note(mut settings: Settings<'_>) -> Self {
        let lesson = Self {
            authors: authors(&mut settings),
            date: date(&mut settings),
            objectives: settings.texts("objectives"),
            duration: duration(&mut settings),
            slides: settings.located("slides"),
            video: settings.located("video"),
            weight: ["weight", "nav_order", "sidebar_position"].into_iter().find_map(|key| settings.number(key)),
            summary: settings.peek("description").and_then(|value| Some(value.as_str()?.trim().to_owned())),
            // Jekyll's way to say it.
            draft: settings.peek("published") == Some(Value::Bool(false)),
            ..Self::default()
        };
        let front = Self::course_keys(&mut settings).or(lesson);
        for key in settings.unread_keys() {
            if let Some(meant) = privacy_key(&key) {
                let fault =
                    Diagnostic::error(format!("`{key}` does not keep anything private")).at(settings.span_of(&key));
                settings.report(fault.hint(format!("did you mean `{meant}`?")));
            }
        }
        Self { extra: settings.into_unread(), ..front }
    }

    /// This front matter, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        fn either<T>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
            if first.is_empty() { second } else { first }
        }
        Self {
            title: self.title.or(other.title),
            summary: self.summary.or(other.summary),
            topics: either(self.topics, other.topics),
            license: self.license.or(other.license),
            weight: self.weight.or(other.weight),
            draft: self.draft || other.draft,
            records: either(self.records, other.records),
            level: self.level.or(other.level),
            prerequisites: either(self.prerequisites, other.prerequisites),
            order: either(self.order, other.order),
            exclude: if self.exclude.is_empty() { other.exclude } else { self.exclude },
            ..other
        }
    }

    fn course_keys(settings: &mut Settings<'_>) -> Self {
        Self {
            title: settings.text("title"),
            summary: settings.text("summary"),
            records: settings.list("records").into_iter().flat_map(|text| text.split(',')).collect(),
            topics: settings
                .list("topics")
                .into_iter()
                .flat_map(|text| text.split(','))
                .map(|topic| topic.text)
                .collect(),
            level: settings.text("level"),
            prerequisites: settings.texts("prerequisites"),
            license: settings.text("license"),
            // A number is a place among its siblings; a list orders what is inside.
            weight: settings.number("order"),
            order: settings.list("order"),
            draft: settings.flag("draft").unwrap_or(false),
            exclude: settings.patterns("exclude"),
            ..Self::default()
        }
    }
}

/// Takes a name, a list, names in one string, or the tables with a `name` that Quarto writes.
fn authors(settings: &mut Settings<'_>) -> Vec<Name> {
    let text = |value: &Value| Some(value.get("name").unwrap_or(value).as_str()?.to_owned());
    let names = match (settings.peek("authors"), settings.peek("author")) {
        (Some(Value::Array(list)), _) | (None, Some(Value::Array(list))) => list.iter().filter_map(text).collect(),
        // In our own key, one comma parts a family name from given names.
        (Some(one), _) => split_names(&text(&one).unwrap_or_default(), 3),
        (None, one) => split_names(&one.as_ref().and_then(text).unwrap_or_default(), 2),
    };
    names.iter().filter_map(|name| read_name(name)).collect()
}

fn split_names(text: &str, fewest_between_commas: usize) -> Vec<String> {
    let mut names = Vec::new();
    for group in text.replace(", and ", ";").replace(" and ", ";").replace(" & ", ";").split(';') {
        let parts: Vec<&str> = group.split(',').map(str::trim).collect();
        let are_names = parts.len() >= fewest_between_commas && parts.iter().all(|part| part.contains(' '));
        names.extend(if are_names { parts } else { vec![group] }.into_iter().map(str::to_owned));
    }
    names
}

/// Other tools allow any text here, such as `today`, so what is no date passes through in silence.
fn date(settings: &mut Settings<'_>) -> Option<Date> {
    match settings.peek("date")? {
        Value::String(text) => Date::parse(&text),
        other => Date::parse(&other.to_string()),
    }
}

/// A bare number counts in minutes, as do the Carpentries' `teaching` and `exercises`.
fn duration(settings: &mut Settings<'_>) -> Option<String> {
    let minutes = |key: &str| settings.peek(key)?.as_f64();
    let carpentries = ["teaching", "exercises"].into_iter().filter_map(minutes).reduce(|a, b| a + b);
    let in_minutes = |minutes: f64| format!("{minutes} min");
    settings.number("duration").map(in_minutes).or_else(|| settings.text("duration")).or(carpentries.map(in_minutes))
}
