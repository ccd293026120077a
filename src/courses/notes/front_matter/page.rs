//! The settings of one page: a lesson's, or a course's own.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{names, peek_located, privacy::in_any_case, unless_empty};
use crate::{
    base::{date::Date, file::Located, name::Name, path::PATHS, text::single_spaced},
    files::settings::{Settings, text_of},
    formats::document::without_comments,
};

#[derive(Clone, Debug, Default)]
pub struct PageSettings {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub topics: Vec<String>,
    pub license: Option<String>,
    /// Its place among its siblings. The lightest comes first.
    pub weight: Option<f64>,
    pub authors: Vec<Name>,
    pub date: Option<Date>,
    pub objectives: Vec<String>,
    pub duration: Option<String>,
    pub slides: Option<Located>,
    pub video: Option<Located>,
    /// A course's cover, or a person's portrait.
    pub image: Option<Located>,
    /// The lessons and courses of a learning path.
    pub steps: Vec<Located>,
    /// Its old addresses.
    pub aliases: Vec<Located>,
    /// The keys of other tools, for templates.
    pub extra: BTreeMap<String, Value>,
}

impl PageSettings {
    pub(super) fn of_course(settings: &mut Settings<'_>) -> Self {
        let authors = names::of_authors(&settings.peek("authors").unwrap_or_default());
        // Taking the key marks it as known, and reports a value of the wrong shape.
        settings.texts("authors");
        Self {
            authors,
            date: settings.date("date"),
            duration: duration(settings),
            image: settings.located("image"),
            ..Self::of_either(settings)
        }
    }

    pub(super) fn of_note(settings: &mut Settings<'_>) -> Self {
        let common = Self::of_either(settings);
        let weights = ["weight", "nav_order", "sidebar_position"];
        let weight = weights.into_iter().find_map(|key| settings.number(key));
        Self {
            summary: common.summary.or_else(|| text_of(&settings.peek("description")?)),
            weight: common.weight.or(weight),
            authors: match settings.peek("authors") {
                Some(authors) => names::of_authors(&authors),
                None => names::of_author(&settings.peek("author").unwrap_or_default()),
            },
            date: date(settings),
            objectives: settings.texts("objectives"),
            duration: duration(settings),
            slides: settings.located("slides"),
            video: settings.located("video"),
            image: peek_located(settings, "image"),
            steps: match settings.path().below(PATHS) {
                Some(_) => settings.list("steps"),
                None => Vec::new(),
            },
            aliases: aliases(settings),
            ..common
        }
    }

    /// A comment is private here too.
    pub(super) fn remove_comments(&mut self) {
        let texts = [&mut self.title, &mut self.summary, &mut self.license, &mut self.duration];
        let lists = self.topics.iter_mut().chain(&mut self.objectives);
        texts.into_iter().flatten().chain(lists).for_each(remove_comments);
        self.extra.values_mut().for_each(remove_comments_within);
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            title: self.title.or(other.title),
            summary: self.summary.or(other.summary),
            topics: unless_empty(self.topics, other.topics),
            license: self.license.or(other.license),
            weight: self.weight.or(other.weight),
            authors: unless_empty(self.authors, other.authors),
            date: self.date.or(other.date),
            objectives: unless_empty(self.objectives, other.objectives),
            duration: self.duration.or(other.duration),
            slides: self.slides.or(other.slides),
            video: self.video.or(other.video),
            image: self.image.or(other.image),
            steps: unless_empty(self.steps, other.steps),
            aliases: [self.aliases, other.aliases].concat(),
            extra: other.extra.into_iter().chain(self.extra).collect(),
        }
    }

    fn of_either(settings: &mut Settings<'_>) -> Self {
        Self {
            title: settings.text("title"),
            summary: settings.text("summary"),
            topics: settings
                .list_with_commas("topics")
                .into_iter()
                .map(|topic| topic.text)
                .collect(),
            license: settings.text("license"),
            weight: settings.number("order"),
            ..Self::default()
        }
    }
}

pub(super) fn remove_comments(text: &mut String) {
    if text.contains("<!--") && text.contains("-->") {
        *text = single_spaced(&without_comments(text));
    }
}

fn remove_comments_within(value: &mut Value) {
    match value {
        Value::String(text) => remove_comments(text),
        Value::Array(items) => items.iter_mut().for_each(remove_comments_within),
        Value::Object(table) => table.values_mut().for_each(remove_comments_within),
        _ => {}
    }
}

/// Obsidian's `aliases` are other titles, which have blanks in them.
fn aliases(settings: &mut Settings<'_>) -> Vec<Located> {
    let mut all = [settings.list("aliases"), settings.list("redirect_from")].concat();
    all.retain(|alias| alias.text.contains('/') || !alias.text.contains(' '));
    all
}

/// Other tools allow any text here, such as `today`.
fn date(settings: &Settings<'_>) -> Option<Date> {
    match in_any_case(settings, "date")? {
        Value::String(text) => Date::parse(&text),
        other => Date::parse(&other.to_string()),
    }
}

/// A bare number counts in minutes, as do the Carpentries' `teaching` and `exercises`.
fn duration(settings: &mut Settings<'_>) -> Option<String> {
    let parts = ["teaching", "exercises"]
        .into_iter()
        .filter_map(|key| settings.peek(key)?.as_f64());
    let of_carpentries = parts.reduce(|a, b| a + b);
    let in_minutes = |minutes: f64| format!("{minutes} min");
    let own = settings.number("duration").map(in_minutes);
    own.or_else(|| settings.text("duration"))
        .or(of_carpentries.map(in_minutes))
}
