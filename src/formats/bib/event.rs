//! The event at which something was taught or presented.

use super::{RichText, date, entry::BibEntry};
use crate::base::{
    date::{Date, Period},
    diagnostic::Diagnostic,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub name: Option<RichText>,
    pub place: Option<String>,
    pub first_day: Option<Date>,
    /// The last day, if it is later than the first.
    pub last_day: Option<Date>,
}

impl Event {
    /// The event that an entry names outright, in biblatex's fields or in join2's.
    pub(super) fn read(entry: &BibEntry, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let join2 = Self::of_join2(entry).unwrap_or_default();
        let days = date::of_field(entry, "eventdate", diagnostics);
        let event = Self {
            name: entry.titled("eventtitle", "eventtitleaddon").or(join2.name),
            place: entry.text(&["venue"]).map(RichText::into_plain).or(join2.place),
            first_day: days.map(|days| days.first).or(join2.first_day),
            last_day: days.map_or(join2.last_day, |days| days.last),
        };
        (event != Self::default()).then_some(event)
    }

    /// Fills the gaps from the fields that, on a record of teaching, can only describe its event.
    pub(super) fn completed(self, entry: &BibEntry, date: Option<Period>) -> Self {
        let town = entry.text(&["location", "address"]).map(RichText::into_plain);
        let place = match (self.place, town) {
            (Some(venue), Some(town)) if !venue.contains(&town) => Some(format!("{venue}, {town}")),
            (venue, town) => venue.or(town),
        };
        let (first_day, last_day) = match self.first_day {
            Some(_) => (self.first_day, self.last_day),
            None => (date.map(|date| date.first), date.and_then(|date| date.last)),
        };
        Self {
            name: self.name.or_else(|| entry.titled("booktitle", "booksubtitle")),
            place,
            first_day,
            last_day,
        }
    }

    /// `organization = {EVENT, PLACE (COUNTRY), D Mon YYYY - D Mon YYYY}`. Any of the three may be
    /// missing.
    pub(super) fn of_join2(entry: &BibEntry) -> Option<Self> {
        let text = entry.text(&["organization"])?;
        let text = text.plain().trim_end_matches([',', ' ']);
        let (front, last) = text.rsplit_once(',').unwrap_or(("", text));
        let is_day = |day: &str| {
            day.split_whitespace().count() == 3
                && Date::parse(day).is_some_and(|date| date.day.is_some())
        };
        let days = last
            .split(['-', '–'])
            .all(is_day)
            .then(|| Period::parse(last))
            .flatten();
        let front = if days.is_some() { front } else { text };
        let has_country = front.ends_with(')') && front.contains(',');
        if days.is_none() && !(has_country && entry.get("typ").is_some()) {
            return None;
        }
        let (name, place) = if has_country {
            split_place(front)
        } else {
            front.rsplit_once(',').unwrap_or((front, ""))
        };
        let given = |text: &str| {
            Some(text.trim_matches([',', ' ']).to_owned()).filter(|text| !text.is_empty())
        };
        Some(Self {
            name: given(name).map(RichText::from_plain),
            place: given(without_needless_country(place.trim())),
            first_day: days.map(|days| days.first),
            last_day: days.and_then(|days| days.last),
        })
    }
}

/// Both the event's name and the place may hold commas. A place has one only before a state: "San
/// Jose, CA (USA)".
fn split_place(text: &str) -> (&str, &str) {
    const STATES: &str = "Arizona,California,Colorado,Florida,Georgia,Hawaii,Illinois,Louisiana,Maryland,Massachusetts,\
        Missouri,Nevada,New Mexico,Ohio,Ontario,Oregon,Pennsylvania,Tennessee,Texas,Utah,Virginia,D.C.";
    let country = text.rfind('(').unwrap_or(text.len());
    let Some(comma) = text[..country].rfind(',') else { return (text, "") };
    let region = text[comma + 1..country].trim();
    let is_code = region.len() == 2 && region.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_state = is_code || STATES.split(',').any(|state| state == region);
    text.split_at(text[..comma].rfind(',').filter(|_| is_state).unwrap_or(comma) + 1)
}

/// join2's form demands a country even of an event that was held online.
fn without_needless_country(place: &str) -> &str {
    match place
        .split_once('(')
        .map(|(town, country)| (town.trim(), country.trim_end_matches(')')))
    {
        Some(("", country)) => country,
        Some((town, _))
            if ["online", "virtual", "digital"]
                .iter()
                .any(|word| town.eq_ignore_ascii_case(word)) =>
        {
            town
        }
        _ => place,
    }
}
