//! What a note or a course's settings file says: of its page, of its course, and of privacy.

mod course;
mod names;
mod page;
pub mod privacy;

pub use course::CourseSettings;
pub use page::PageSettings;
pub use privacy::Privacy;

use super::overrides::Override;
use crate::{
    base::{
        conventions::exercise,
        diagnostic::Diagnostic,
        file::{Located, SourceFile},
    },
    files::settings::{Settings, text_of},
    formats::dialect::{Input, NoteTraits, OutputFormat},
};

#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub page: PageSettings,
    pub course: CourseSettings,
    pub privacy: Privacy,
}

impl FrontMatter {
    /// Reads `NAME.yaml`. No other tool reads that file, so an unknown key is an error.
    pub(super) fn of_course(
        file: &SourceFile,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Self, Vec<Override>) {
        let mut settings = match Settings::of_file(file, diagnostics) {
            Ok(settings) => settings,
            Err(fault) => {
                diagnostics.push(fault);
                return Default::default();
            }
        };
        let overrides = Override::read_all(&mut settings);
        let front = Self {
            page: PageSettings::of_course(&mut settings),
            course: CourseSettings::of_course(&mut settings),
            privacy: Privacy::of_course(&mut settings),
        };
        settings.deny_unread();
        (front.without_comments(), overrides)
    }

    /// Other tools read a note's front matter too, so what does not fit passes through in silence.
    pub(super) fn read(settings: &mut Settings<'_>) -> Self {
        let page = PageSettings::of_note(settings);
        let course = CourseSettings::of_note(settings);
        let privacy = Privacy::of_note(settings);
        privacy::report_slips(settings);
        Self { page: PageSettings { extra: settings.unread(), ..page }, course, privacy }
            .without_comments()
    }

    /// Like [`Self::or`], but this one can also publish what the other holds back.
    pub(super) fn overruling(self, mut other: Self) -> Self {
        if self.privacy.draft == Some(false) {
            let Privacy { exclude, include, solutions, .. } = other.privacy;
            other.privacy = Privacy { exclude, include, solutions, ..Privacy::default() };
        }
        self.or(other)
    }

    fn without_comments(mut self) -> Self {
        self.page.remove_comments();
        let CourseSettings { level, provider, prerequisites, .. } = &mut self.course;
        level
            .iter_mut()
            .chain(provider)
            .chain(prerequisites)
            .for_each(page::remove_comments);
        self
    }

    pub(super) fn traits(&self, input: &Input<'_>) -> NoteTraits {
        let own_format = self.page.extra.get("format").and_then(OutputFormat::named_in);
        let names = input.file.path.without_extension();
        let mut names = names
            .within_course()
            .unwrap_or_default()
            .split('/')
            .chain(self.page.title.as_deref());
        NoteTraits {
            format: own_format
                .or(input.dialect.setup().format.clone())
                .unwrap_or_default(),
            is_exercise: names.any(exercise::is_title),
        }
    }

    /// This front matter, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            page: self.page.or(other.page),
            course: self.course.or(other.course),
            privacy: self.privacy.or(other.privacy),
        }
    }
}

/// A text under a key that other tools use too, and that so stays among the `extra` ones.
fn peek_located(settings: &Settings<'_>, key: &str) -> Option<Located> {
    let text = text_of(&settings.peek(key)?)?;
    Some(Located { text, span: settings.span_of(key) })
}

fn unless_empty<T>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
    if first.is_empty() { second } else { first }
}
