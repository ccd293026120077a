//! The ways in which front matter holds a note back, and the slips that must not publish one.

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use serde_json::Value;

use crate::{
    base::{
        date::Date,
        diagnostic::{Diagnostic, Problem},
    },
    courses::projects::{Cascade, in_lower_case, never_renders},
    files::settings::{Patterns, Settings, Solutions, is_off, is_on, list_of, text_of},
};

/// Words that are one slip from `draft` or `published`, and mean something else.
const REAL_WORDS: [&str; 9] =
    ["craft", "daft", "drat", "drift", "graft", "kraft", "raft", "publisher", "publishes"];

#[derive(Clone, Debug, Default)]
pub struct Privacy {
    /// `Some(false)` if it says outright that it is published, whatever its project's default.
    pub draft: Option<bool>,
    pub schedule: Embargo,
    /// What an index hands down to the pages below it.
    pub cascades: Vec<Cascade>,
    /// It gets no page, though its folder is not held back.
    pub is_unrendered: bool,
    /// The front matter has a fault, which may conceal that this is a draft.
    pub is_doubtful: bool,
    pub exclude: Patterns,
    pub include: Patterns,
    pub solutions: Option<Solutions>,
}

impl Privacy {
    pub(super) fn of_course(settings: &mut Settings<'_>) -> Self {
        Self {
            draft: settings.flag("draft"),
            exclude: settings.patterns("exclude"),
            include: settings.patterns("include"),
            solutions: Solutions::read(settings),
            ..Self::default()
        }
    }

    pub(super) fn of_note(settings: &mut Settings<'_>) -> Self {
        let is_index = settings.path().index_rank().is_some();
        let solutions = settings.peek("solutions").as_ref().and_then(text_of);
        let says_published = settings.peek("published").is_some_and(|value| is_on(&value));
        let is_draft = settings.peek("published").is_some_and(|value| is_off(&value))
            || in_any_case(settings, "headless").is_some_and(|value| is_on(&value));
        let says_included = settings.peek("exclude").is_some_and(|value| is_off(&value))
            && settings.flag("exclude") == Some(false);
        let of_other_tools = if is_draft { Some(true) } else { says_published.then_some(false) };
        Self {
            draft: settings.flag("draft").max(settings.flag("Draft")).max(of_other_tools),
            schedule: Embargo::read(settings),
            cascades: Cascade::all_in(&in_any_case(settings, "cascade").unwrap_or_default()),
            is_unrendered: is_unrendered(settings),
            is_doubtful: false,
            exclude: if says_included { Patterns::default() } else { settings.patterns("exclude") },
            include: if is_index { settings.patterns("include") } else { Patterns::default() },
            // A course's own notes can hide solutions, but cannot show what the curator hides.
            solutions: solutions
                .filter(|word| is_like_hidden(word))
                .map(|_| Solutions::Hidden),
        }
    }

    pub fn is_draft(&self) -> bool {
        self.draft == Some(true)
    }

    /// What either holds back stays back.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            draft: self.draft.max(other.draft),
            schedule: self.schedule.within(other.schedule),
            cascades: [self.cascades, other.cascades].concat(),
            is_unrendered: self.is_unrendered || other.is_unrendered,
            is_doubtful: self.is_doubtful || other.is_doubtful,
            exclude: if self.exclude.is_empty() { other.exclude } else { self.exclude },
            include: if self.include.is_empty() { other.include } else { self.include },
            solutions: self.solutions.or(other.solutions),
        }
    }
}

fn is_like_hidden(word: &str) -> bool {
    strsim::osa_distance(&word.to_lowercase(), "hidden") <= 2
}

/// When Hugo would publish a page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Embargo {
    from: Option<Timestamp>,
    until: Option<Timestamp>,
}

impl Embargo {
    /// From the page's own keys and from those that it hands down.
    pub fn read(settings: &mut Settings<'_>) -> Self {
        let mut times = |keys: &[&str]| -> Vec<Timestamp> {
            let written: Vec<(&str, Value)> = keys
                .iter()
                .flat_map(|key| with_cascade(settings, key).into_iter().map(|value| (*key, value)))
                .collect();
            written
                .into_iter()
                .filter_map(|(key, value)| time(key, &value, settings))
                .collect()
        };
        let from = times(&["publishDate", "pubdate"]).into_iter().max();
        Self { from, until: times(&["expiryDate", "unpublishdate"]).into_iter().min() }
    }

    /// With the start of a day for its `publishDate`, unless it has one.
    pub fn or_from(self, day: Option<Date>) -> Self {
        let start = |day: Date| TimeZone::UTC.to_timestamp(day.exact()?.into()).ok();
        Self { from: self.from.or_else(|| start(day?)), ..self }
    }

    fn within(self, other: Self) -> Self {
        Self {
            from: self.from.max(other.from),
            until: self.until.into_iter().chain(other.until).min(),
        }
    }

    pub fn holds_back_at(self, now: Timestamp) -> bool {
        self.from.is_some_and(|from| now < from) || self.until.is_some_and(|until| until <= now)
    }
}

/// Hugo's way to give one note no page.
fn is_unrendered(settings: &Settings<'_>) -> bool {
    ["build", "_build"]
        .into_iter()
        .filter_map(|key| in_any_case(settings, key))
        .any(|options| never_renders(&options))
}

/// The value of one of Hugo's keys, which it takes in any letter case. Keys within it are in lower
/// case.
pub(super) fn in_any_case(settings: &Settings<'_>, key: &str) -> Option<Value> {
    let written = settings
        .unread_keys()
        .into_iter()
        .find(|own| own.eq_ignore_ascii_case(key))?;
    settings.peek(&written).map(in_lower_case)
}

/// Reports the unread keys that were surely meant to keep something private.
pub fn report_slips(settings: &mut Settings<'_>) {
    for key in settings.unread_keys() {
        let meant = match privacy_key(&key) {
            // Any other value is a date, or the name of a journal.
            Some("published")
                if key == "published"
                    || !settings.peek(&key).is_some_and(|value| is_off(&value)) =>
            {
                None
            }
            meant => meant,
        };
        if let Some(meant) = meant {
            let fault = Diagnostic::error(
                Problem::BadSetting,
                format!("`{key}` does not keep anything private"),
            )
            .at(settings.span_of(&key));
            settings.report(fault.hint(format!("did you mean `{meant}`?")));
        }
    }
}

/// The key that keeps things private which `word` is, or nearly is.
pub fn privacy_key(word: &str) -> Option<&'static str> {
    let word: String = word.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let word =
        Some(word.strip_prefix("is").unwrap_or(&word)).filter(|word| !REAL_WORDS.contains(word))?;
    let is_near = |key: &&str| {
        strsim::osa_distance(word, key) <= 1
            || word.strip_suffix("ed") == Some(key)
            || key.strip_suffix("ed") == Some(word)
    };
    ["draft", "exclude", "published"].into_iter().find(is_near)
}

/// Whether a block that cannot be read may have held its note back.
pub fn is_mentioned_in(block: &str) -> bool {
    let is_hugos = |word: &str| {
        ["publishdate", "expirydate", "headless", "render"].contains(&&*word.to_lowercase())
    };
    let is_key = |word: &str| {
        is_hugos(word)
            && [":", " =", "=", "\":"]
                .iter()
                .any(|sign| block.contains(&format!("{word}{sign}")))
    };
    block
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| privacy_key(word).is_some() || is_key(word))
}

fn with_cascade(settings: &Settings<'_>, key: &str) -> Vec<Value> {
    let handed_down = in_any_case(settings, "cascade").unwrap_or_default();
    let values = list_of(&handed_down)
        .iter()
        .map(|keys| keys[key.to_lowercase()].clone())
        .chain(in_any_case(settings, key));
    values.filter(|value| !value.is_null() && value != "").collect()
}

/// A time without a zone is in UTC, as it is for Hugo.
fn time(key: &str, value: &Value, settings: &mut Settings<'_>) -> Option<Timestamp> {
    let text = value.as_str().unwrap_or_default().trim();
    let in_utc = |time: DateTime| TimeZone::UTC.to_timestamp(time).ok();
    let of_day = || in_utc(Date::parse(text)?.exact()?.into());
    let zoned = text.replace(" +", "+").replace(" -", "-").parse().ok();
    let time = zoned.or_else(|| in_utc(text.parse().ok()?)).or_else(of_day);
    if time.is_none() {
        let fault = Diagnostic::error(Problem::BadSetting, format!("`{key}` is not a date"))
            .at(settings.span_of(key));
        settings.report(fault.hint("write it as `2030-04-12` or `2030-04-12T09:00:00+02:00`"));
    }
    time
}
