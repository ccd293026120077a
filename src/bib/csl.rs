//! Records as CSL-JSON, for the export and for formatting references. All text in it is plain.

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Bibliography, Event, Fact, LinkKind, People, Record, RecordKind};
use crate::base::{address, date::Date, name::Name};

/// CSL's variables that are facts of ours under another name.
const FROM_FACTS: [(&str, Fact); 11] = [
    ("collection-title", Fact::Series),
    ("version", Fact::Version),
    ("volume", Fact::Volume),
    ("chapter-number", Fact::Chapter),
    ("page", Fact::Pages),
    ("number-of-pages", Fact::PageCount),
    ("status", Fact::Status),
    ("ISBN", Fact::Isbn),
    ("ISSN", Fact::Issn),
    ("license", Fact::License),
    ("note", Fact::Note),
];

impl Bibliography {
    /// All records as a CSL-JSON array, one to a line.
    pub fn csl_json(&self) -> String {
        let items: Vec<String> =
            self.records.par_iter().map(|record| Value::Object(record.exported_csl()).to_string()).collect();
        format!("[\n{}\n]\n", items.join(",\n"))
    }
}

impl Record {
    /// What a reference is made from. No date in it is a range.
    pub fn csl(&self) -> Map<String, Value> {
        let event = if self.teaches { self.held() } else { self.event.clone().unwrap_or_default() };
        let is_periodical = matches!(self.kind, RecordKind::Article | RecordKind::Preprint);
        let texts = [
            ("id", Some(self.key.clone())),
            ("type", Some(self.csl_type().to_owned())),
            ("title", Some(self.title.plain().to_owned())),
            ("edition", self.fact(Fact::Edition).map(numbered_edition)),
            (
                "container-title",
                self.fact(Fact::Journal).or_else(|| self.fact(Fact::PublishedIn).filter(|_| !self.teaches)),
            ),
            ("issue", self.fact(Fact::Number).filter(|_| is_periodical)),
            ("number", self.fact(Fact::Number).filter(|_| !is_periodical).or_else(|| self.fact(Fact::ReportNumber))),
            ("genre", self.genre()),
            (
                "publisher",
                self.first_fact(&[Fact::Publisher, Fact::Institution, Fact::Organization, Fact::PublishedAs]),
            ),
            ("publisher-place", self.fact(Fact::Place).filter(|_| !self.teaches)),
            ("event-title", event.name.as_ref().map(|name| name.plain().to_owned())),
            ("event-place", event.place.clone()),
            ("DOI", self.doi()),
            (
                "URL",
                [LinkKind::Url, LinkKind::Eprint].into_iter().find_map(|kind| self.address(kind)).map(str::to_owned),
            ),
            ("language", self.language().map(str::to_owned)),
        ];
        let texts = texts.into_iter().chain(FROM_FACTS.map(|(variable, fact)| (variable, self.fact(fact))));
        let Event { first_day, .. } = event;
        let others = [
            ("author", names(&self.authors)),
            ("editor", names(&self.editors)),
            ("translator", names(&People::read(&self.entry, "translator", &mut Vec::new()))),
            ("issued", first_day.filter(|_| self.teaches).or(self.date).map(|day| dates(&[day]))),
            ("event-date", first_day.map(|day| dates(&[day]))),
            ("accessed", self.accessed.map(|day| dates(&[day]))),
        ];
        let variables = texts.map(|(variable, text)| (variable, text.map(Value::String))).chain(others);
        variables.filter_map(|(variable, value)| Some((variable.to_owned(), value?))).collect()
    }

    fn exported_csl(&self) -> Map<String, Value> {
        let mut item = self.csl();
        let abstracts: Vec<&str> = self.abstracts.iter().map(|summary| summary.text.plain()).collect();
        for (variable, text) in [("abstract", abstracts.join("\n\n")), ("keyword", self.topics.join(", "))] {
            item.extend((!text.is_empty()).then(|| (variable.to_owned(), text.into())));
        }
        if let (Some(days), Event { first_day: Some(first), last_day: Some(last), .. }) =
            (item.get_mut("event-date"), self.held())
        {
            *days = dates(&[first, last]);
        }
        item.insert("custom".into(), json!({ "page": address::portable(&format!("records/{}/", self.slug)) }));
        item
    }

    fn csl_type(&self) -> &'static str {
        match self.kind {
            RecordKind::Course
            | RecordKind::Tutorial
            | RecordKind::Lecture
            | RecordKind::Workshop
            | RecordKind::Talk
            | RecordKind::Poster => "speech",
            RecordKind::Article => "article-journal",
            RecordKind::Paper => "paper-conference",
            RecordKind::Preprint => "article",
            RecordKind::Book | RecordKind::Proceedings => "book",
            // `@inbook` without a `booktitle` is some pages of the book that `title` names.
            RecordKind::Chapter if self.fact(Fact::PublishedIn).is_none() => "book",
            RecordKind::Chapter => "chapter",
            RecordKind::Thesis => "thesis",
            RecordKind::Report | RecordKind::Manual => "report",
            RecordKind::Software => "software",
            RecordKind::Dataset => "dataset",
            RecordKind::Patent => "patent",
            RecordKind::Webpage => "webpage",
            RecordKind::Other if self.entry.kind == "unpublished" => "manuscript",
            RecordKind::Other if self.address(LinkKind::Url).is_some() && self.fact(Fact::Publisher).is_none() => {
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
        self.fact(Fact::Type).filter(|_| self.entry.get("type").is_some()).or(implied.map(str::to_owned))
    }
}

/// Styles write "2nd ed." only for a number.
fn numbered_edition(edition: String) -> String {
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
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
    let parts =
        [("family", family), ("given", &name.given), ("non-dropping-particle", particle), ("suffix", &name.suffix)];
    parts.into_iter().filter(|(_, part)| !part.is_empty()).collect()
}

fn dates(dates: &[Date]) -> Value {
    let parts = |date: &Date| {
        [Some(date.year), date.month.map(i16::from), date.day.map(i16::from)].into_iter().flatten().collect()
    };
    json!({ "date-parts": dates.iter().map(parts).collect::<Vec<Vec<i16>>>() })
}
