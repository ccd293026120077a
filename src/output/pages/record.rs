//! A record on its own page, in a list, and as a run of a course.

use std::borrow::Cow;

use super::{
    View, Viewer,
    dates::When,
    editions::ListedEdition,
    links::{LinkView, MentionView},
};
use crate::{
    archive::{linking::RecordHref, routes::Page},
    base::{date::Date, html::Html},
    formats::bib::{Event, Fact, LinkKind, People, Record, RecordId, RichText},
};

/// A list names no more of a work's people than this. Its own page names them all.
const MAX_LISTED_PEOPLE: usize = 8;

views! {
    struct PeopleView<'a> {
        names: Vec<LinkView<'a>>,
        et_al: bool,
    }

    /// A record in a list.
    pub struct Work<'a> {
        title: Html,
        href: String,
        kind: &'static str,
        /// Its authors, or else its editors.
        people: PeopleView<'a>,
        /// Where it appeared, or was taught.
        venue: Option<String>,
        year: Option<i16>,
    }

    /// A time that a course was taught.
    pub struct Run<'a> {
        title: Html,
        href: String,
        kind: &'static str,
        courses: Vec<LinkView<'a>>,
        /// Whether its title is not that of a course it belongs to.
        has_own_title: bool,
        when: Option<When>,
        /// The last day, month or year in which it counts as coming. The reader's browser knows the
        /// date.
        coming_until: Option<String>,
        is_cancelled: bool,
        /// `None` for a cancelled run too.
        participants: Option<u32>,
        /// The page of its year.
        year: Option<String>,
        event: Option<Html>,
        place: Option<String>,
        people: PeopleView<'a>,
        links: Vec<RecordLinkView<'a>>,
        /// The material that was taught then.
        editions: Vec<ListedEdition<'a>>,
    }

    struct RecordLinkView<'a> {
        kind: &'static str,
        href: Cow<'a, str>,
    }

    struct RecordPage<'a> {
        title: Html,
        key: &'a str,
        slug: &'a str,
        kind: &'static str,
        authors: PeopleView<'a>,
        editors: PeopleView<'a>,
        courses: Vec<LinkView<'a>>,
        /// When it was taught, or else published.
        when: Option<When>,
        year: Option<String>,
        event: Option<Html>,
        event_days: Option<When>,
        is_cancelled: bool,
        participants: Option<u32>,
        place: Option<String>,
        facts: Vec<FactView>,
        doi: Option<String>,
        topics: Vec<LinkView<'a>>,
        links: Vec<RecordLinkView<'a>>,
        abstracts: Vec<AbstractView>,
        reference: &'a Html,
        bibtex: String,
        cited_by: Vec<MentionView<'a>>,
        editions: Vec<ListedEdition<'a>>,
    }

    struct FactView {
        label: &'static str,
        values: Vec<Html>,
    }

    struct AbstractView {
        paragraphs: Vec<Html>,
        language: Option<&'static str>,
    }
}

impl<'a> Viewer<'a> {
    pub fn record(self, id: RecordId) -> View {
        let archive = &self.book.archive;
        let record = &archive[id];
        let event = self.event(id).unwrap_or_default();
        let days = event.first_day.map(|first| self.when(first, event.last_day));
        let (when, event_days) = match record.date.filter(|_| !archive.is_teaching(id)) {
            Some(published) => (Some(self.when(published, None)), days),
            None => (days, None),
        };
        let abstracts = record.abstracts.iter();
        let page = RecordPage {
            title: record.title.to_html(),
            key: &record.key,
            slug: &record.slug,
            kind: record.kind.name(),
            authors: self.names(&record.authors, usize::MAX),
            editors: self.names(&record.editors, usize::MAX),
            courses: self.courses_of(id),
            when,
            year: self.year_href(id),
            facts: self.facts(record, &event),
            event: event.name.as_ref().map(RichText::to_html),
            event_days,
            is_cancelled: record.is_cancelled,
            participants: record.participants.filter(|_| !record.is_cancelled),
            place: event.place,
            doi: record.doi(),
            topics: self.topic_links(&record.topics),
            links: self.record_links(id),
            abstracts: abstracts
                .map(|it| AbstractView { paragraphs: paragraphs(&it.text), language: it.language })
                .collect(),
            reference: self.book.references.reference(id),
            bibtex: record.bibtex(),
            editions: self.editions_of_run(id),
            cited_by: self.mentions(self.book.linked.cited_by(id)),
        };
        let description = record.abstracts.first().map(|first| first.text.plain());
        View::new("record.html", record.title.plain(), page)
            .below("records")
            .described(description)
    }

    pub fn work(self, id: RecordId) -> Work<'a> {
        let record = &self.book.archive[id];
        let event = || Some(record.event.as_ref()?.name.as_ref()?.plain().to_owned());
        let container = record.first_fact(&[Fact::Journal, Fact::PublishedIn]);
        Work {
            title: link_text(&record.title),
            href: self.href(Page::Record(id)),
            kind: record.kind.name(),
            people: self.listed_people(record),
            venue: container
                .or_else(event)
                .or_else(|| record.first_fact(&[Fact::Publisher, Fact::Institution])),
            year: self.book.archive.date_of(id).map(|date| date.year),
        }
    }

    pub fn works(self, ids: impl IntoIterator<Item = &'a RecordId>) -> Vec<Work<'a>> {
        ids.into_iter().map(|id| self.work(*id)).collect()
    }

    pub fn run(self, id: RecordId) -> Run<'a> {
        let record = &self.book.archive[id];
        let (held, courses) = (record.held(), self.courses_of(id));
        Run {
            title: link_text(&record.title),
            href: self.href(Page::Record(id)),
            kind: record.kind.name(),
            has_own_title: !courses
                .iter()
                .any(|course| course.title.eq_ignore_ascii_case(record.title.plain())),
            courses,
            when: held.first_day.map(|first| self.when(first, held.last_day)),
            coming_until: held
                .last_day
                .or(held.first_day)
                .map(|end| coming_until(end).to_string()),
            is_cancelled: record.is_cancelled,
            participants: record.participants.filter(|_| !record.is_cancelled),
            year: self.year_href(id),
            event: held.name.as_ref().map(RichText::to_html),
            place: held.place,
            people: self.listed_people(record),
            links: self.record_links(id),
            editions: self.editions_of_run(id),
        }
    }

    fn editions_of_run(self, id: RecordId) -> Vec<ListedEdition<'a>> {
        let editions = self.book.archive.editions_of_run(id).iter();
        editions.map(|edition| self.listed_edition(*edition)).collect()
    }

    fn event(self, id: RecordId) -> Option<Event> {
        let record = &self.book.archive[id];
        if self.book.archive.is_teaching(id) { Some(record.held()) } else { record.event.clone() }
    }

    /// Less those that the event says already.
    fn facts(self, record: &Record, event: &Event) -> Vec<FactView> {
        let said = [event.name.as_ref().map(RichText::plain), event.place.as_deref()];
        let mut facts = record.facts();
        facts.retain(|(_, text)| !said.contains(&Some(text.plain())));
        let value = |(fact, text): &(Fact, RichText)| match record
            .accessed
            .filter(|_| *fact == Fact::Accessed)
        {
            Some(date) => Html::from_text(&self.when(date, None).text),
            None => text.to_html(),
        };
        let alike = facts.chunk_by(|one, other| one.0 == other.0);
        alike
            .map(|facts| FactView {
                label: facts[0].0.name(),
                values: facts.iter().map(value).collect(),
            })
            .collect()
    }

    fn courses_of(self, id: RecordId) -> Vec<LinkView<'a>> {
        self.book
            .archive
            .courses_of(id)
            .iter()
            .map(|course| self.course_link(*course))
            .collect()
    }

    fn year_href(self, id: RecordId) -> Option<String> {
        self.book
            .archive
            .year_of(self.book.archive.date_of(id))
            .map(|year| self.href(Page::Year(year)))
    }

    fn listed_people(self, record: &Record) -> PeopleView<'a> {
        self.names(record.people(), MAX_LISTED_PEOPLE)
    }

    fn names(self, people: &People, most: usize) -> PeopleView<'a> {
        let named = people.names.get(..most).unwrap_or(&people.names);
        PeopleView {
            names: self.person_links(named),
            et_al: people.et_al || named.len() < people.names.len(),
        }
    }

    fn record_links(self, id: RecordId) -> Vec<RecordLinkView<'a>> {
        let mut views = Vec::new();
        for (link, href) in self.book.archive[id].links.iter().zip(self.book.linked.links_of(id)) {
            let href = match href {
                _ if link.kind == LinkKind::Registration && self.book.archive[id].is_cancelled => {
                    continue;
                }
                Some(RecordHref::External(url)) => url.into(),
                Some(RecordHref::Internal { address, suffix, .. }) => {
                    (self.here.to_root() + &address.href() + suffix).into()
                }
                None => continue,
            };
            views.push(RecordLinkView { kind: link.kind.name(), href });
        }
        views
    }
}

/// A run that is dated only by its year may be long over within that year.
fn coming_until(end: Date) -> Date {
    if end.month.is_some() { end } else { Date { year: end.year.saturating_sub(1), ..end } }
}

/// A link must hold no other.
fn link_text(text: &RichText) -> Html {
    if text.has_link() { Html::from_text(text.plain()) } else { text.to_html() }
}

/// Markup may reach across a blank line, so a text that has any stays in one piece.
fn paragraphs(text: &RichText) -> Vec<Html> {
    if text.has_markup() {
        vec![text.to_html()]
    } else {
        text.plain().split("\n\n").map(Html::from_text).collect()
    }
}
