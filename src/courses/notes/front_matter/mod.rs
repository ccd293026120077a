//! What a note or a course says about itself.

pub mod privacy;

use std::collections::BTreeMap;

use privacy::Schedule;
use serde_json::Value;
use url::Url;

use crate::{
    base::{
        date::Date,
        diagnostic::Diagnostic,
        file::{Located, SourceFile},
        name::Name,
    },
    files::settings::{Patterns, Settings, Solutions, list_of, text_of},
    formats::bib::read_name,
};

#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub topics: Vec<String>,
    pub license: Option<String>,
    pub weight: Option<f64>,
    pub authors: Vec<Name>,
    pub draft: bool,
    pub schedule: Schedule,
    /// It gets no page, though its folder is not held back.
    pub is_unrendered: bool,
    /// A fault in it may hide that it is a draft.
    pub is_doubtful: bool,

    // Of a course, or of another folder.
    pub records: Vec<Located>,
    pub level: Option<String>,
    pub prerequisites: Vec<String>,
    pub order: Vec<Located>,
    pub exclude: Patterns,
    pub include: Patterns,
    pub solutions: Option<Solutions>,
    pub moved_from: Option<Located>,
    pub provider: Option<String>,
    pub doi: Option<String>,
    pub repository: Option<Url>,
    pub language: Option<String>,

    // Of a lesson.
    pub date: Option<Date>,
    pub objectives: Vec<String>,
    pub duration: Option<String>,
    pub slides: Option<Located>,
    pub video: Option<Located>,
    /// Its old addresses.
    pub aliases: Vec<Located>,

    /// The keys of other tools, for templates.
    pub extra: BTreeMap<String, Value>,
    /// Its text, by which an edit to it is told from one to the rest of its note.
    pub written: String,
}

impl FrontMatter {
    /// Reads `NAME.yaml`, which is ours alone, so that an unknown key is an error.
    pub fn of_course(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut settings = match Settings::of_file(file, diagnostics) {
            Ok(settings) => settings,
            Err(fault) => {
                diagnostics.push(fault);
                return Self::default();
            }
        };
        let front = Self {
            authors: course_authors(&mut settings),
            include: settings.patterns("include"),
            solutions: Solutions::read(&mut settings),
            provider: settings.text("provider"),
            doi: settings.text("doi"),
            repository: settings.web_address("repository"),
            language: settings.language(),
            ..Self::course_keys(&mut settings)
        };
        settings.deny_unread();
        front
    }

    pub(super) fn of_note(mut settings: Settings<'_>) -> Self {
        // Other tools have their own uses for these keys, so what does not fit passes through in silence.
        let text = |key: &str| text_of(&settings.peek(key)?);
        let shared = Self {
            summary: text("description"),
            solutions: text("solutions")
                .filter(|word| is_hiding(word))
                .map(|_| Solutions::Hidden),
            provider: text("provider"),
            doi: text("doi"),
            repository: text("repository")
                .and_then(|url| Url::parse(&url).ok())
                .filter(|url| url.scheme().starts_with("http")),
            language: text("language")
                .filter(|tag| tag.split(['-', '_']).next().is_some_and(|code| code.len() == 2)),
            draft: privacy::is_foreign_draft(&settings),
            is_unrendered: privacy::is_unrendered(&settings),
            ..Self::default()
        };
        let lesson = Self {
            authors: authors(&settings),
            date: date(&mut settings),
            objectives: settings.texts("objectives"),
            duration: duration(&mut settings),
            slides: settings.located("slides"),
            video: settings.located("video"),
            weight: ["weight", "nav_order", "sidebar_position"]
                .into_iter()
                .find_map(|key| settings.number(key)),
            aliases: aliases(&mut settings),
            schedule: Schedule::read(&mut settings),
            include: if settings.path().index_rank().is_some() {
                settings.patterns("include")
            } else {
                Patterns::default()
            },
            ..shared
        };
        let front = Self::course_keys(&mut settings).or(lesson);
        privacy::report_slips(&mut settings);
        Self { extra: settings.into_unread(), ..front }
    }

    /// This front matter, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        fn either<T>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
            if first.is_empty() { second } else { first }
        }
        Self {
            written: self.written + &other.written,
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
            date: self.date.or(other.date),
            authors: either(self.authors, other.authors),
            moved_from: self.moved_from.or(other.moved_from),
            provider: self.provider.or(other.provider),
            doi: self.doi.or(other.doi),
            repository: self.repository.or(other.repository),
            language: self.language.or(other.language),
            ..other
        }
    }

    fn course_keys(settings: &mut Settings<'_>) -> Self {
        Self {
            title: settings.text("title"),
            summary: settings.text("summary"),
            records: settings
                .list("records")
                .into_iter()
                .flat_map(|text| text.split(','))
                .collect(),
            topics: settings
                .list("topics")
                .into_iter()
                .flat_map(|text| text.split(','))
                .map(|topic| topic.text)
                .collect(),
            level: settings.text("level"),
            moved_from: settings.located("moved_from"),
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

/// A course's own notes can hide solutions, but cannot show what the site's owner hides.
fn is_hiding(word: &str) -> bool {
    strsim::osa_distance(&word.to_lowercase(), "hidden") <= 2
}

/// Obsidian's `aliases` are other titles, which have blanks in them.
fn aliases(settings: &mut Settings<'_>) -> Vec<Located> {
    let all = [settings.list("aliases"), settings.list("redirect_from")].concat();
    all.into_iter()
        .filter(|alias| alias.text.contains('/') || !alias.text.contains(' '))
        .collect()
}

fn course_authors(settings: &mut Settings<'_>) -> Vec<Name> {
    let written = settings.peek("authors").unwrap_or_default();
    // Taking the key marks it as known, and reports a value of the wrong shape.
    settings.texts("authors");
    names(&written, 3)
}

fn authors(settings: &Settings<'_>) -> Vec<Name> {
    match settings.peek("authors") {
        // In our own key, one comma parts a family name from given names.
        Some(authors) => names(&authors, 3),
        None => names(&settings.peek("author").unwrap_or_default(), 2),
    }
}

/// Takes a name, a list, names in one string, or the tables with a `name` that Quarto writes.
fn names(value: &Value, fewest_between_commas: usize) -> Vec<Name> {
    let texts = list_of(value)
        .iter()
        .filter_map(|one| text_of(one.get("name").unwrap_or(one)));
    let names = match &texts.collect::<Vec<_>>()[..] {
        [all] if !value.is_array() => split_names(all, fewest_between_commas),
        each => each.to_vec(),
    };
    names.iter().filter_map(|name| read_name(name)).collect()
}

fn split_names(text: &str, fewest_between_commas: usize) -> Vec<String> {
    let mut names = Vec::new();
    for group in text
        .replace(", and ", ";")
        .replace(" and ", ";")
        .replace(" & ", ";")
        .split(';')
    {
        let parts: Vec<&str> = group.split(',').map(str::trim).collect();
        let are_names =
            parts.len() >= fewest_between_commas && parts.iter().all(|part| part.contains(' '));
        names.extend(
            if are_names { parts } else { vec![group] }
                .into_iter()
                .map(str::to_owned),
        );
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
    let carpentries = ["teaching", "exercises"]
        .into_iter()
        .filter_map(minutes)
        .reduce(|a, b| a + b);
    let in_minutes = |minutes: f64| format!("{minutes} min");
    settings
        .number("duration")
        .map(in_minutes)
        .or_else(|| settings.text("duration"))
        .or(carpentries.map(in_minutes))
}
