//! The pages that search can find, and how much each counts beside the others.

use std::{borrow::Cow, mem};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    passages::{IndexedPassage, Passages},
    scopes,
};
use crate::{
    archive::{
        book::Book,
        catalog::{
            Archive, Course, CourseId, EditionId, EditionKind, FileTree, MaterialId, MaterialKind,
            PersonId, TopicId,
        },
        routes::{ApiId, Page, Target},
    },
    base::{address::Address, date::Date, name::Name},
    formats::bib::RecordId,
};

pub struct IndexedPage<'a> {
    pub address: &'a Address,
    pub kind: ResultKind,
    pub title: Cow<'a, str>,
    pub course: Option<&'a Course>,
    pub material: Option<MaterialId>,
    /// Those that it lies in, the outermost first.
    pub editions: Vec<EditionId>,
    /// What a result calls its edition. The course as it is today has no such name.
    pub edition_title: Option<String>,
    /// Where in its course the page's source lies. Its words find the page too.
    pub folder: &'a str,
    /// The part of `folder` that lies inside the page's edition, and so is the same in all of them.
    pub shown_folder: &'a str,
    pub date: Option<Date>,
    /// The excerpt of a page that has no text above its first heading. Its words do not find the
    /// page.
    preview: Cow<'a, str>,
    passages: Passages<'a>,
    /// A factor on all its scores. A lesson has 1.
    pub weight: f32,
}

/// What a result says that its page is. The theme has a word for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    Lesson,
    Page,
    Source,
    Deck,
    Course,
    Record,
    Person,
    Topic,
    Api,
}

/// Each version of a page comes as a page of its own.
pub fn gather(book: &Book) -> Vec<IndexedPage<'_>> {
    let entry = |(address, target)| match target {
        Target::Page(Page::Home) => {
            Some(material(book, address, FileTree::ROOT)).filter(|entry| !entry.preview.is_empty())
        }
        Target::Page(Page::Material(id)) => {
            is_worth_finding(&book.archive, id).then(|| material(book, address, id))
        }
        Target::File(id)
            if book.archive[id].kind == MaterialKind::Slides && book.archive[id].deck.is_none() =>
        {
            Some(material(book, address, id))
        }
        Target::Page(Page::Course(id)) => Some(course(book, address, id)),
        Target::Page(Page::Record(id)) => Some(record(book, address, id)),
        Target::Page(Page::Person(id)) => Some(person(book, address, id)),
        Target::Page(Page::Topic(id)) => Some(topic(book, address, id)),
        Target::Page(Page::ApiName(id, 0)) => Some(api(book, address, id)),
        _ => None,
    };
    let mut entries: Vec<IndexedPage<'_>> =
        book.routes.all().into_par_iter().filter_map(entry).collect();
    for id in book.archive.material.ids().filter(|id| is_shown_elsewhere(book, *id)) {
        entries.extend(book.routes.shown_at(id).map(|address| material(book, address, id)));
    }
    entries
}

/// A source file that another edition has too may have no page of its own. A search that is
/// narrowed to its edition must find it all the same.
fn is_shown_elsewhere(book: &Book, id: MaterialId) -> bool {
    book.archive[id].kind == MaterialKind::Source
        && book.archive.editions.of(id).is_some()
        && book.routes.get(Target::Page(Page::Material(id))).is_none()
}

impl<'a> IndexedPage<'a> {
    fn new(
        address: &'a Address,
        kind: ResultKind,
        title: impl Into<Cow<'a, str>>,
        weight: f32,
    ) -> Self {
        Self {
            address,
            kind,
            title: title.into(),
            course: None,
            material: None,
            editions: Vec::new(),
            edition_title: None,
            folder: "",
            shown_folder: "",
            date: None,
            preview: "".into(),
            passages: Passages::new(),
            weight,
        }
    }

    pub fn take_passages(&mut self) -> Vec<IndexedPassage<'a>> {
        mem::replace(&mut self.passages, Passages::new()).finish(mem::take(&mut self.preview))
    }

    /// Notes the editions and the folder that the page's material lies in.
    fn locate(&mut self, archive: &'a Archive, id: MaterialId) {
        self.material = Some(id);
        self.editions = scopes::editions_around(id, archive);
        let named = self
            .editions
            .iter()
            .filter(|id| archive[**id].kind != EditionKind::Current);
        let titles: Vec<&str> = named.map(|id| scopes::title_of(*id, archive)).collect();
        self.edition_title = (!titles.is_empty()).then(|| titles.join(" · "));

        let path = &archive[id].path;
        self.folder = folder_of(path.within_course());
        self.shown_folder = match archive.editions.of(id) {
            Some(edition) => folder_of(path.below(archive[archive[edition].folder].path.as_str())),
            None => self.folder,
        };
    }

    fn add_note(&mut self, book: &'a Book, id: MaterialId) {
        if let Some(body) = book.linked.body(id) {
            self.passages.add_body(body);
            let document = &body.note.document;
            let first_words = || {
                document
                    .sections
                    .iter()
                    .map(|section| section.prose.trim())
                    .find(|prose| !prose.is_empty())
            };
            self.preview = document
                .lead
                .as_deref()
                .or_else(first_words)
                .unwrap_or_default()
                .into();
        }
    }
}

fn folder_of(path: Option<&str>) -> &str {
    path.and_then(|path| path.rsplit_once('/'))
        .map_or("", |(folder, _)| folder)
}

/// A folder of code with no note, such as `src`, says nothing that its files do not.
fn is_worth_finding(archive: &Archive, id: MaterialId) -> bool {
    !archive[id].is_folder() || archive[id].note.is_some() || archive.outline.entry_of(id).is_some()
}

fn material<'a>(book: &'a Book, address: &'a Address, id: MaterialId) -> IndexedPage<'a> {
    let archive = &book.archive;
    let (material, course) = (&archive[id], archive.course_of(id));
    let (kind, weight) = match material.kind {
        _ if material.deck.is_some() => (ResultKind::Deck, 1.0),
        MaterialKind::Source if !archive.outline.is_lesson(id) => (ResultKind::Source, 0.8),
        MaterialKind::Page if course.is_some() => (ResultKind::Page, 0.4),
        _ if course.is_none() => (ResultKind::Page, 1.0),
        MaterialKind::Folder if material.note.is_none() => (ResultKind::Page, 0.7),
        _ => (ResultKind::Lesson, 1.0),
    };
    let mut entry = IndexedPage {
        course: course.map(|course| &archive[course]),

        date: archive.date_of_material(id),
        preview: titles(
            archive
                .outline
                .entries_in(id)
                .iter()
                .map(|entry| &*archive.outline[*entry].label),
        ),
        ..IndexedPage::new(address, kind, archive.title_of(id), weight * novelty(book, id))
    };
    entry.locate(archive, id);
    entry.add_note(book, id);
    if let Some(front) = material.note.as_ref().map(|note| &note.front) {
        let texts = front
            .page
            .summary
            .iter()
            .chain(&front.page.objectives)
            .chain(&front.page.topics)
            .cloned();
        entry
            .passages
            .add_facts(front.page.authors.iter().map(Name::full).chain(texts));
    }
    if let Some(content) = material.deck.as_ref().and_then(|deck| deck.content()) {
        entry.preview = titles(
            content
                .deck
                .slides
                .iter()
                .skip(1)
                .filter_map(|slide| slide.title.as_deref()),
        );
        entry.passages.add_deck(content);
    }
    if let Some(code) = material.code.as_ref().filter(|code| code.is_handwritten) {
        entry.preview = (*code.file.text).into();
        entry.passages.add_source(&code.file.text);
    }
    entry
}

/// Less than 1 for another form of a lesson, such as its notebook, and for a page of an old
/// edition.
fn novelty(book: &Book, id: MaterialId) -> f32 {
    let archive = &book.archive;
    let is_other_form = archive.pairs.lesson_of(id).is_some()
        || (archive.pairs.twin(id).is_some() && archive[id].path.is_notebook());
    let is_superseded = archive
        .editions
        .of(id)
        .is_some_and(|edition| edition.0 + 1 < archive[edition].series.end);
    if is_other_form {
        0.3
    } else if is_superseded {
        0.6
    } else {
        1.0
    }
}

fn course<'a>(book: &'a Book, address: &'a Address, id: CourseId) -> IndexedPage<'a> {
    let course = &book.archive[id];

    let mut entry = IndexedPage {
        course: Some(course),
        date: course.date,
        ..IndexedPage::new(address, ResultKind::Course, &course.title.value, 1.2)
    };
    let runs = course.runs.iter().rev().map(|run| &book.archive[*run]);
    entry.passages.add_facts(
        course
            .front
            .page
            .summary
            .as_deref()
            .or_else(|| book.archive.latest_abstract(course)),
    );
    if let Some(folder) = course.folder {
        entry.locate(&book.archive, folder);
        entry.add_note(book, folder);
    }
    let mut instructors: Vec<String> =
        runs.flat_map(|run| &run.authors.names).map(Name::full).collect();
    instructors.sort();
    instructors.dedup();
    entry
        .passages
        .add_facts(instructors.iter().chain(&course.front.page.topics));
    entry
}

fn record<'a>(book: &'a Book, address: &'a Address, id: RecordId) -> IndexedPage<'a> {
    let (archive, record) = (&book.archive, &book.archive[id]);
    let mut entry = IndexedPage {
        course: archive.courses_of(id).first().map(|course| &archive[*course]),
        date: archive.date_of(id),
        ..IndexedPage::new(address, ResultKind::Record, record.title.plain(), 0.8)
    };
    let people: Vec<String> = record.names().map(Name::full).collect();
    let event = record.event.as_ref();
    let (people, year) = (people.join(", "), entry.date.map(|date| date.year.to_string()));
    let (facts, doi) = (record.facts(), record.doi());
    let head = [
        Some(&*people),
        event.and_then(|event| Some(event.name.as_ref()?.plain())),
        event.and_then(|event| event.place.as_deref()),
        year.as_deref(),
    ];
    let texts = record
        .abstracts
        .iter()
        .map(|summary| &summary.text)
        .chain(facts.iter().map(|(_, text)| text));
    let names = record
        .topics
        .iter()
        .chain(&doi)
        .chain([&record.key])
        .map(String::as_str);
    entry.passages.add_facts(
        head.into_iter()
            .flatten()
            .chain(texts.map(|text| text.plain()))
            .chain(names),
    );
    entry
}

fn person<'a>(book: &'a Book, address: &'a Address, id: PersonId) -> IndexedPage<'a> {
    let person = &book.archive[id];
    IndexedPage {
        preview: works(book, &person.lessons, &person.records),
        ..IndexedPage::new(address, ResultKind::Person, person.name.full(), 1.2)
    }
}

fn topic<'a>(book: &'a Book, address: &'a Address, id: TopicId) -> IndexedPage<'a> {
    let topic = &book.archive[id];
    IndexedPage {
        preview: works(book, &topic.lessons, &topic.records),
        ..IndexedPage::new(address, ResultKind::Topic, &topic.name, 0.6)
    }
}

/// An API name's page lists the name's uses. It ranks below a heading with the name, and above any
/// mention of it, unless it has only one use to list.
fn api<'a>(book: &'a Book, address: &'a Address, id: ApiId) -> IndexedPage<'a> {
    let name = book.routes.api_name(id);
    let users = book.linked.api.get(name).map_or(&[][..], Vec::as_slice);
    // So low, since the browser multiplies the score of a title that is the whole query by 4.
    let weight = if users.len() > 1 { 0.02 } else { 0.002 };
    IndexedPage {
        preview: works(book, users, &[]),
        ..IndexedPage::new(address, ResultKind::Api, &name.name, weight)
    }
}

fn works(book: &Book, lessons: &[MaterialId], records: &[RecordId]) -> Cow<'static, str> {
    let lessons = lessons.iter().map(|id| book.archive.title_of(*id));
    titles(lessons.chain(records.iter().map(|id| book.archive[*id].title.plain())))
}

fn titles<'a>(titles: impl Iterator<Item = &'a str>) -> Cow<'static, str> {
    let mut first: Vec<&str> = titles.take(5).collect();
    first.dedup();
    first.join(" · ").into()
}
