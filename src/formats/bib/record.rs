//! An entry read as a work: its title, people, date, event and links.

use foldhash::HashSet;

use super::{
    Event, LinkKind, LinkTarget, People, RecordKind, RecordLink, RichText, attendance, date,
    entry::{BibEntry, Field},
    language, link,
};
use crate::base::{
    date::{Date, Period, month},
    diagnostic::{Diagnostic, Problem},
    file::Span,
    name::Name,
    slug,
    text::folded,
};

#[derive(Clone, Debug)]
pub struct Record {
    pub key: String,
    /// Distinct for each record of a bibliography.
    pub slug: String,
    /// The head of the entry, from `@` to the key.
    pub span: Span,
    /// Where identical copies of the entry stand.
    pub copies: Vec<Span>,
    pub kind: RecordKind,
    /// With its subtitle. Never empty: an entry without a title has a stand-in.
    pub title: RichText,
    pub authors: People,
    pub editors: People,
    /// When it was published. For when it was taught, see [`Self::held`].
    pub date: Option<Date>,
    pub event: Option<Event>,
    /// Whether the entry itself says that it is teaching.
    pub teaches: bool,
    pub participants: Option<u32>,
    /// Whether it is a run that did not take place.
    pub is_cancelled: bool,
    pub topics: Vec<String>,
    pub links: Vec<RecordLink>,
    pub abstracts: Vec<Abstract>,
    pub accessed: Option<Date>,
    pub(super) period: Option<Period>,

    pub(super) shares_key: bool,
    pub(super) entry: BibEntry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abstract {
    pub text: RichText,
    /// A tag such as `es`, where the record gives cause to think that it may differ from the
    /// site's.
    pub language: Option<&'static str>,
}

impl Record {
    pub(super) fn read(entry: BibEntry, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let authors = People::read(&entry, "author", diagnostics);
        let period = date::of_entry(&entry, diagnostics);
        let event = Event::read(&entry, diagnostics);
        let date = period
            .map(|period| period.first)
            .or_else(|| event.as_ref()?.first_day);
        let title = entry.titled("title", "subtitle");
        let mut key = entry.key.clone();
        if key.is_empty() {
            key = made_key(&authors, date, title.as_ref());
            let warning = Diagnostic::warning(
                Problem::BadRecord,
                format!("this entry has no key, so it is given `{key}`"),
            );
            diagnostics.push(
                warning
                    .at(entry.span.clone())
                    .hint(format!("write `@{}{{{key},`", entry.kind)),
            );
        }
        let kind = RecordKind::of(&entry);
        Self {
            slug: slug::of_key(&key),
            span: entry.span.clone(),
            copies: Vec::new(),
            kind,
            title: title.unwrap_or_else(|| stand_in_title(&entry, &key, &authors, diagnostics)),
            editors: People::read(&entry, "editor", diagnostics),
            teaches: kind.is_teaching(),
            participants: attendance::participants(&entry, diagnostics),
            is_cancelled: attendance::is_cancelled(&entry),
            topics: topics(&entry),
            links: link::read(&entry, diagnostics),
            abstracts: abstracts(&entry),
            accessed: accessed(&entry),
            shares_key: false,
            key,
            authors,
            date,
            event,
            period,
            entry,
        }
    }

    /// When and where this was taught, for a record that is teaching by its own word or by
    /// another's.
    pub fn held(&self) -> Event {
        self.event
            .clone()
            .unwrap_or_default()
            .completed(&self.entry, self.period)
    }

    /// The first day of [`Self::held`], without the work of reading its name and place.
    pub fn first_day_held(&self) -> Option<Date> {
        self.event
            .as_ref()
            .and_then(|event| event.first_day)
            .or(self.period.map(|period| period.first))
    }

    /// The last day of [`Self::held`], if it is later than the first.
    pub fn last_day_held(&self) -> Option<Date> {
        match self.event.as_ref().filter(|event| event.first_day.is_some()) {
            Some(event) => event.last_day,
            None => self.period?.last,
        }
    }

    /// Its authors, or else its editors.
    pub fn people(&self) -> &People {
        if self.authors.is_empty() { &self.editors } else { &self.authors }
    }

    /// Its authors, then its editors.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.authors.names.iter().chain(&self.editors.names)
    }

    /// The bare DOI, such as `10.1000/182`.
    pub fn doi(&self) -> Option<String> {
        link::doi_of(self.address(LinkKind::Doi)?)
    }

    /// Addresses such as `arxiv.org/abs/2101.01234`, whose numbers people cite and search for.
    pub fn eprints(&self) -> impl Iterator<Item = &str> {
        self.links.iter().filter_map(|link| {
            let LinkTarget::Url(url) = &link.target else { return None };
            let (_, address) = url.split_once("://")?;
            (link.kind == LinkKind::Eprint || address.contains("arxiv.org/")).then_some(address)
        })
    }

    /// The first absolute address of this kind.
    pub fn address(&self, kind: LinkKind) -> Option<&str> {
        self.links.iter().find_map(|link| match &link.target {
            LinkTarget::Url(url) if link.kind == kind => Some(url.as_str()),
            _ => None,
        })
    }

    /// The tag of the language that the entry says the work is in.
    pub fn language(&self) -> Option<&'static str> {
        language::declared(&self.entry)
    }
}

/// A key as Google Scholar would make it: `harris2012how`.
fn made_key(authors: &People, date: Option<Date>, title: Option<&RichText>) -> String {
    let word = |text: &str| -> String {
        folded(text)
            .chars()
            .skip_while(|c| !c.is_alphanumeric())
            .take_while(|c| c.is_alphanumeric())
            .take(30)
            .collect()
    };
    let author = authors.names.first().map(|name| word(name.split_family().1));
    let parts =
        [author, date.map(|date| date.year.to_string()), title.map(|title| word(title.plain()))];
    Some(parts.into_iter().flatten().collect::<String>())
        .filter(|key| !key.is_empty())
        .unwrap_or_else(|| "entry".into())
}

fn stand_in_title(
    entry: &BibEntry,
    key: &str,
    authors: &People,
    diagnostics: &mut Vec<Diagnostic>,
) -> RichText {
    // A whole book or issue goes by its own name, and a `@set` only groups other entries.
    let own_name = match RecordKind::of(entry) {
        RecordKind::Book | RecordKind::Proceedings => entry.text(&["booktitle", "maintitle"]),
        _ => entry.text(&["issuetitle", "subtitle", "shorttitle"]),
    };
    own_name.unwrap_or_else(|| {
        let context = entry
            .text(&["eventtitle", "booktitle", "journaltitle", "journal"])
            .map(RichText::into_plain);
        let readable = key.replace('_', " ");
        let title = match context.or_else(|| authors.names.first().map(|name| name.full())) {
            Some(context) => format!("{context} ({readable})"),
            None => Some(readable)
                .filter(|text| !text.trim().is_empty())
                .unwrap_or_else(|| key.to_owned()),
        };
        if entry.kind != "set" {
            let empty = entry.fields.iter().find(|field| field.name == "title");
            let fault = if empty.is_some() { "an empty title" } else { "no title" };
            let warning = Diagnostic::warning(Problem::BadRecord, format!("`{key}` has {fault}"))
                .hint(format!("it is listed as \"{title}\""));
            diagnostics
                .push(warning.at(empty.map_or(entry.span.clone(), |field| entry.span_of(field))));
        }
        RichText::from_plain(title)
    })
}

fn topics(entry: &BibEntry) -> Vec<String> {
    let mut topics = Vec::new();
    let mut seen = HashSet::default();
    for text in entry.all("keywords").map(Field::text) {
        // Where semicolons part the keywords, a comma belongs to one. join2 parts them with
        // slashes.
        let separator = [";", ",", " / ", "·"]
            .into_iter()
            .find(|separator| text.plain().contains(separator));
        let keywords = text.plain().split(separator.unwrap_or(",")).map(str::trim);
        let keywords = keywords.filter(|keyword| {
            keyword.contains(char::is_alphanumeric) && seen.insert(keyword.to_lowercase())
        });
        topics.extend(keywords.map(str::to_owned));
    }
    topics
}

fn abstracts(entry: &BibEntry) -> Vec<Abstract> {
    let mut texts: Vec<RichText> = entry
        .all("abstract")
        .map(Field::text)
        .filter(|text| !text.is_empty())
        .collect();
    texts.dedup();
    let declared = language::declared(entry);
    // A work in another language often has its abstract in English.
    let language = |text: &str| declared.map(|tag| if text.contains(" the ") { "en" } else { tag });
    texts
        .into_iter()
        .map(|text| Abstract { language: language(text.plain()), text })
        .collect()
}

fn accessed(entry: &BibEntry) -> Option<Date> {
    let stated = entry
        .text(&["urldate", "lastaccessed"])
        .and_then(|text| Date::parse(text.plain()));
    stated.or_else(|| entry.all("note").find_map(|note| access_note(note.text().plain())))
}

/// The date in a note that says nothing else, such as "[Online; accessed 9-January-2016]".
pub(super) fn access_note(note: &str) -> Option<Date> {
    const VERBS: [&str; 6] =
        ["accessed", "visited", "retrieved", "abgerufen", "consulté", "consultado"];
    const MAX_BYTES: usize = 80;
    const FILLERS: [&str; 13] =
        ["online", "last", "date", "on", "zuletzt", "am", "le", "el", "de", "st", "nd", "rd", "th"];
    let note = (note.len() <= MAX_BYTES).then(|| note.to_lowercase())?;
    let words = || {
        note.split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
    };
    let belongs =
        |word| VERBS.contains(&word) || FILLERS.contains(&word) || month::named(word).is_some();
    (words().any(|word| VERBS.contains(&word)) && words().all(belongs))
        .then(|| Date::parse(&note))
        .flatten()
}
