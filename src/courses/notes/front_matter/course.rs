//! The settings of a course. `order` holds for any folder.

use url::Url;

use super::{peek_located, unless_empty};
use crate::{
    Diagnostic,
    base::{file::Located, problem::Problem},
    files::settings::{Settings, is_on, text_of},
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
    /// Each old path or address, with the new one.
    pub redirects: Vec<(Located, Located)>,
    pub slide_pictures: Option<bool>,
    pub featured: Option<bool>,
    /// The name of the course that replaces it.
    pub superseded_by: Option<Located>,
    /// `generator: none`: its project files are passed over.
    pub is_bare: bool,
}

impl CourseSettings {
    pub(super) fn of_course(settings: &mut Settings<'_>) -> Self {
        Self {
            provider: settings.text("provider"),
            doi: settings.text("doi"),
            repository: settings.web_address("repository"),
            language: settings.language(),
            redirects: settings.pairs("redirects"),
            featured: settings.flag("featured"),
            superseded_by: settings.located("superseded_by"),
            is_bare: is_bare(settings),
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
            featured: settings.peek("featured").map(|value| is_on(&value)),
            superseded_by: peek_located(settings, "superseded_by"),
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
            redirects: [self.redirects, other.redirects].concat(),
            slide_pictures: self.slide_pictures.or(other.slide_pictures),
            featured: self.featured.or(other.featured),
            superseded_by: self.superseded_by.or(other.superseded_by),
            is_bare: self.is_bare || other.is_bare,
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
            slide_pictures: settings.flag("slide_pictures"),
            ..Self::default()
        }
    }
}

fn is_bare(settings: &mut Settings<'_>) -> bool {
    let Some(Located { text, span }) = settings.located("generator") else { return false };
    if !text.eq_ignore_ascii_case("none") {
        let fault = Diagnostic::error(Problem::BadSetting, "`generator` can only be `none`");
        settings.report(
            fault
                .at(span)
                .hint("a course's generator is known by its project file"),
        );
    }
    true
}
