//! Records as CSL-JSON, for the export and for formatting references. All text in it is plain.

use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Bibliography, Event, Fact, LinkKind, People, Record, RecordId, RecordKind, RichText};
use crate::base::{address, date::Date, name::Name};

/// CSL's variables that are facts of ours under another name.
const FROM_FACTS: [(&str, Fact); 10] = [
    ("version", Fact::Version),
    ("volume", Fact::Volume),
    ("chapter-number", Fact::Chapter),
    ("page", Fact::Pages),
    ("number-of-pages", Fact::PageCount),
    ("status", Fact::Status),
    ("ISBN", Fact::Isbn),
    ("ISSN", Fact::Issn),
    ("number-of-volumes", Fact::VolumeCount),
    ("note", Fact::Note),
];

impl Bibliography {
    /// All records as a CSL-JSON array, one to a line. `taught` is as for [`Self::as_cited`].
    pub fn csl_json(&self, taught: &[RecordId]) -> String {
        let item = |index| {
            Value::Object(self.as_cited(RecordId(index), taught).exported_csl()).to_string()
        };
        let items: Vec<String> = (0..self.len()).into_par_iter().map(item).collect();
        format!("[\n{}\n]\n", items.join(",\n"))
    }

    /// A record that knows whether it is teaching. `taught` is all that the site takes for
    /// teaching, in order.
    pub fn as_cited(&self, id: RecordId, taught: &[RecordId]) -> Cow<'_, Record> {
        let mut record = Cow::Borrowed(&self[id]);
        if !record.teaches && taught.binary_search(&id).is_ok() {
            record.to_mut().teaches = true;
        }
        record
    }
}

impl Record {
    /// What a reference is made from. No date in it is a range.
    pub fn csl(&self) -> Map<String, Value> {
        let csl_type = self.csl_type();
        let event = if self.is_cited_as_event() {
            self.held()
        } else {
            self.event.clone().unwrap_or_default()
        };
        let (town, event_town) = self.towns();
        let url = [LinkKind::Url, LinkKind::Eprint]
            .into_iter()
            .find_map(|kind| self.address(kind));
        let texts = [
            ("id", Some(self.key.clone())),
            ("type", Some(csl_type.to_owned())),
            ("title", self.own_title().map(|title| title.plain().to_owned())),
            ("edition", self.fact(Fact::Edition).map(numbered_edition)),
            ("genre", self.genre()),
            ("publisher", self.publisher()),
            ("publisher-place", town.filter(|_| !self.is_cited_as_event())),
            ("event-title", event.name.as_ref().map(|name| name.plain().to_owned())),
            ("event-place", event.place.clone().or(event_town)),
            ("DOI", self.doi()),
            ("URL", url.map(str::to_owned)),
            ("language", self.language().map(str::to_owned)),
        ];
        let facts = FROM_FACTS.map(|(variable, fact)| (variable, self.fact(fact)));
        let texts = texts
            .into_iter()
            .chain(self.containers())
            .chain(self.numbers(csl_type))
            .chain(facts);
        let original = self
            .entry
            .text(&["origdate"])
            .and_then(|text| Date::parse(text.plain()));
        let others = [
            ("author", names(&self.authors)),
            ("editor", names(&self.editors)),
            ("translator", names(&People::read(&self.entry, "translator", &mut Vec::new()))),
            ("issued", self.cited_date().map(|day| dates(&[day]))),
            ("event-date", event.first_day.map(|day| dates(&[day]))),
            ("original-date", original.map(|day| dates(&[day]))),
            ("accessed", self.accessed.map(|day| dates(&[day]))),
        ];
        let variables = texts
            .map(|(variable, text)| (variable, text.map(Value::String)))
            .chain(others);
        variables
            .filter_map(|(variable, value)| Some((variable.to_owned(), value?)))
            .collect()
    }

    /// The title, unless it is a stand-in that was made from the key.
    pub fn own_title(&self) -> Option<&RichText> {
        let others = ["booktitle", "maintitle", "issuetitle", "subtitle", "shorttitle"];
        let mut others = others.into_iter().filter_map(|name| self.entry.text(&[name]));
        let is_own = self.entry.text(&["title"]).is_some() || others.any(|text| text == self.title);
        is_own.then_some(&self.title)
    }

    /// Teaching is cited by when and where it was held, unless it came out in print as well.
    pub fn is_cited_as_event(&self) -> bool {
        match self.kind {
            RecordKind::Other | RecordKind::Webpage => self.teaches,
            RecordKind::Paper => self.teaches && self.entry.get("pages").is_none(),
            kind => kind.is_teaching(),
        }
    }

    pub fn cited_date(&self) -> Option<Date> {
        if self.is_cited_as_event() { self.first_day_held() } else { self.date }
    }

    fn exported_csl(&self) -> Map<String, Value> {
        let mut item = self.csl();
        let abstracts: Vec<&str> =
            self.abstracts.iter().map(|summary| summary.text.plain()).collect();
        for (variable, text) in
            [("abstract", abstracts.join("\n\n")), ("keyword", self.topics.join(", "))]
        {
            item.extend((!text.is_empty()).then(|| (variable.to_owned(), text.into())));
        }
        if let (Some(days), Event { first_day: Some(first), last_day: Some(last), .. }) =
            (item.get_mut("event-date"), self.held())
        {
            *days = dates(&[first, last]);
        }
        // The schema allows no variables but its own, and has none for these.
        let custom = [
            ("page", Some(address::portable(&format!("records/{}/", self.slug)))),
            ("license", self.fact(Fact::License)),
            ("report-number", self.fact(Fact::ReportNumber)),
        ];
        item.insert(
            "custom".into(),
            custom
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?)))
                .collect(),
        );
        item
    }

    /// A paper may name both its proceedings and the journal that they are a volume of.
    fn containers(&self) -> [(&'static str, Option<String>); 2] {
        let book = self
            .fact(Fact::PublishedIn)
            .filter(|book| !self.is_cited_as_event() && book != self.title.plain());
        let (container, series) = match (book, self.fact(Fact::Journal)) {
            (Some(book), Some(journal)) if self.kind != RecordKind::Article && book != journal => {
                (Some(book), joined(Some(journal), self.fact(Fact::Series), ", "))
            }
            (book, journal) => (journal.or(book), self.fact(Fact::Series)),
        };
        // ADS repeats the name of the proceedings as their series.
        [
            ("collection-title", series.filter(|series| Some(series) != container.as_ref())),
            ("container-title", container),
        ]
    }

    /// BibTeX's `number` counts issues, the books of a series or reports. CSL's is that of the work
    /// itself.
    fn numbers(&self, csl_type: &str) -> [(&'static str, Option<String>); 2] {
        let number = self.fact(Fact::Number);
        let is_in_series = self.fact(Fact::Series).is_some();
        // Styles print an article's number in place of its pages, and "17:1–17:11" says both.
        let pages = self.fact(Fact::Pages).unwrap_or_default();
        let own = self
            .fact(Fact::ArticleNumber)
            .filter(|own| !(pages.starts_with(own) && pages.contains('–')));
        match csl_type {
            "paper-conference" | "chapter" | "book" if is_in_series => {
                [("collection-number", number), ("number", own)]
            }
            "article-journal" | "paper-conference" | "chapter" => {
                [("issue", number), ("number", own)]
            }
            "article" => [("issue", number), ("number", own.or(self.fact(Fact::ReportNumber)))],
            _ => [("issue", None), ("number", number.or(own).or(self.fact(Fact::ReportNumber)))],
        }
    }

    /// A report or a thesis is its institution's, whoever printed it.
    fn publisher(&self) -> Option<String> {
        let issuer = self.first_fact(&[Fact::Institution, Fact::Organization]);
        match self.kind {
            RecordKind::Report | RecordKind::Thesis => {
                joined(issuer, self.fact(Fact::Publisher), "; ")
            }
            _ => self.fact(Fact::Publisher).or(issuer),
        }
        .or_else(|| self.fact(Fact::PublishedAs))
    }

    /// The publisher's place and the conference's. ACM gives the first as `address` and the second
    /// as `location`.
    fn towns(&self) -> (Option<String>, Option<String>) {
        let town = |name| self.entry.text(&[name]).map(RichText::into_plain);
        match (town("address"), town("location")) {
            (Some(address), location) => {
                (Some(address), location.filter(|_| self.kind == RecordKind::Paper))
            }
            (None, location) => (location, None),
        }
    }

    fn csl_type(&self) -> &'static str {
        let has = |fact| self.fact(fact).is_some();
        match self.kind {
            _ if self.is_cited_as_event() => "speech",
            RecordKind::Course
            | RecordKind::Tutorial
            | RecordKind::Lecture
            | RecordKind::Workshop
            | RecordKind::Talk
            | RecordKind::Poster => "speech",
            RecordKind::Article => "article-journal",
            RecordKind::Paper if has(Fact::Journal) && !has(Fact::PublishedIn) => "article-journal",
            RecordKind::Paper => "paper-conference",
            RecordKind::Preprint if has(Fact::Journal) => "article-journal",
            RecordKind::Preprint => "article",
            // Without a volume or pages, `journal` is often a web site: "GitHub repository".
            RecordKind::Other if has(Fact::Journal) && (has(Fact::Volume) || has(Fact::Pages)) => {
                "article-journal"
            }
            RecordKind::Book | RecordKind::Proceedings => "book",
            // `@inbook` without a `booktitle` is some pages of the book that `title` names.
            RecordKind::Chapter if !has(Fact::PublishedIn) => "book",
            RecordKind::Chapter => "chapter",
            RecordKind::Thesis => "thesis",
            // Styles print the edition of a book only.
            RecordKind::Manual if has(Fact::Edition) => "book",
            RecordKind::Report | RecordKind::Manual => "report",
            RecordKind::Software => "software",
            RecordKind::Dataset => "dataset",
            RecordKind::Patent => "patent",
            RecordKind::Webpage => "webpage",
            RecordKind::Other if self.entry.kind == "unpublished" => "manuscript",
            RecordKind::Other if self.address(LinkKind::Url).is_some() && !has(Fact::Publisher) => {
                "webpage"
            }
            RecordKind::Other => "document",
        }
    }

    fn genre(&self) -> Option<String> {
        let implied = match self.entry.kind.as_str() {
            "phdthesis" => Some("PhD thesis"),
            "mastersthesis" => Some("Master's thesis"),
            _ => None,
        };
        self.fact(Fact::Type)
            .filter(|_| self.entry.get("type").is_some())
            .or(implied.map(str::to_owned))
    }
}

fn joined(one: Option<String>, other: Option<String>, separator: &str) -> Option<String> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => Some(format!("{one}{separator}{other}")),
        (one, other) => one.or(other),
    }
}

/// Styles write "2nd ed." only for a number.
fn numbered_edition(edition: String) -> String {
    let ordinals = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    ordinals
        .iter()
        .position(|word| word.eq_ignore_ascii_case(&edition))
        .map_or(edition, |index| (index + 1).to_string())
}

fn names(people: &People) -> Option<Value> {
    (!people.is_empty()).then(|| people.names.iter().map(name).collect())
}

fn name(name: &Name) -> Value {
    if name.is_organisation {
        return json!({ "literal": name.family });
    }
    let (particle, family) = name.split_family();
    let parts = [
        ("family", family),
        ("given", &name.given),
        ("non-dropping-particle", particle),
        ("suffix", &name.suffix),
    ];
    parts.into_iter().filter(|(_, part)| !part.is_empty()).collect()
}

fn dates(dates: &[Date]) -> Value {
    let parts = |date: &Date| {
        [Some(date.year), date.month.map(i16::from), date.day.map(i16::from)]
            .into_iter()
            .flatten()
            .collect()
    };
    json!({ "date-parts": dates.iter().map(parts).collect::<Vec<Vec<i16>>>() })
}
