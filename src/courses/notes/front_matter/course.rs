//! The settings of a course. `order` holds for any folder.

use url::Url;

use super::unless_empty;
use crate::{
    base::file::Located,
    files::settings::{Settings, text_of},
};

#[derive(Clone, Debug, Default)]
pub struct CourseSettings {
    pub records: Vec<Located>,
    pub level: Option<String>,
    pub prerequisites: Vec<String>,
    pub order: Vec<Located>,
    pub moved_from: Option<Located>,
    pub provider: Option<String>,
    pub doi: Option<String>,
    pub repository: Option<Url>,
    pub language: Option<String>,
}

impl CourseSettings {
    pub(super) fn of_course(settings: &mut Settings<'_>) -> Self {
        Self {
            provider: settings.text("provider"),
            doi: settings.text("doi"),
            repository: settings.web_address("repository"),
            language: settings.language(),
            ..Self::of_either(settings)
        }
    }

    pub(super) fn of_note(settings: &mut Settings<'_>) -> Self {
        let text = |key: &str| text_of(&settings.peek(key)?);
        let repository = text("repository").and_then(|url| Url::parse(&url).ok());
        // Elsewhere `language` names a programming language.
        let is_tag =
            |tag: &String| tag.split(['-', '_']).next().is_some_and(|code| code.len() == 2);
        Self {
            provider: text("provider"),
            doi: text("doi"),
            repository: repository.filter(|url| url.scheme().starts_with("http")),
            language: text("language").filter(is_tag),
            ..Self::of_either(settings)
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            records: unless_empty(self.records, other.records),
            level: self.level.or(other.level),
            prerequisites: unless_empty(self.prerequisites, other.prerequisites),
            order: unless_empty(self.order, other.order),
            moved_from: self.moved_from.or(other.moved_from),
            provider: self.provider.or(other.provider),
            doi: self.doi.or(other.doi),
            repository: self.repository.or(other.repository),
            language: self.language.or(other.language),
        }
    }

    /// An `order` that is a number is the page's weight, and has been taken before.
    fn of_either(settings: &mut Settings<'_>) -> Self {
        Self {
            records: settings.list_with_commas("records"),
            level: settings.text("level"),
            prerequisites: settings.texts("prerequisites"),
            order: settings.list("order"),
            moved_from: settings.located("moved_from"),
            ..Self::default()
        }
    }
}
