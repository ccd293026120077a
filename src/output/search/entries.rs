//! The pages that search can find, and how much each counts beside the others.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{
    page::{IndexedPage, ResultKind},
    passages::{PassagePosition, Picture, SectionName},
};
use crate::{
    archive::{
        book::Book,
        catalog::{Archive, CourseId, FileTree, MaterialId, MaterialKind, PersonId, TopicId},
        routes::{ApiId, Page, Target},
    },
    base::{address::Address, name::Name},
    formats::bib::RecordId,
};

/// Each version of a page comes as a page of its own.
pub fn gather(book: &Book) -> Vec<IndexedPage<'_>> {
    let entry = |(address, target)| match target {
        Target::Page(Page::Home) => {
            Some(material(book, address, FileTree::ROOT)).filter(|entry| !entry.preview.is_empty())
        }
        Target::Page(Page::Material(id)) if book.archive[id].transcript.is_some() => {
            Some(transcript(book, address, id))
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
        Target::Page(Page::Year(id)) => Some(material(book, address, book.archive[id].note?)),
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
        entry
            .passages
            .add_deck(content, |slide| slide_picture(book, id, slide));
    }
    if let Some(code) = material.code.as_ref().filter(|code| code.is_handwritten) {
        entry.preview = (*code.file.text).into();
        entry.passages.add_source(&code.file.text);
    }
    entry
}

/// Speech is loose, so a lesson's own text comes first.
fn transcript<'a>(book: &'a Book, address: &'a Address, id: MaterialId) -> IndexedPage<'a> {
    let archive = &book.archive;
    let (title, weight) = (archive.recording_title(id), 0.6 * novelty(book, id));
    let mut entry = IndexedPage {
        course: archive.course_of(id).map(|course| &archive[course]),
        date: archive.date_of_material(id),
        ..IndexedPage::new(address, ResultKind::Transcript, title, weight)
    };
    entry.locate(archive, id);
    for paragraph in archive[id].transcript.iter().flat_map(|it| &it.paragraphs) {
        let time = SectionName { anchor: &paragraph.heading.id, heading: &paragraph.heading.text };
        entry.passages.add_text(PassagePosition::Under(time), &paragraph.text);
    }
    entry
}

/// The picture of a deck's slide, by the slide's index.
fn slide_picture(book: &Book, deck: MaterialId, slide: usize) -> Option<Picture<'_>> {
    let picture = book.archive[deck].read_deck()?.slides[slide].page()?;
    let address = book.routes.get(Target::Slide(deck, picture.source))?;
    Some(Picture { address, width: picture.width, height: picture.height })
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
        runs.flat_map(|run| &run.people().names).map(Name::full).collect();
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
            .chain(names)
            .chain(record.eprints()),
    );
    entry
}

fn person<'a>(book: &'a Book, address: &'a Address, id: PersonId) -> IndexedPage<'a> {
    let person = &book.archive[id];
    let mut entry = IndexedPage {
        preview: works(book, &person.lessons, &person.records),
        ..IndexedPage::new(address, ResultKind::Person, person.name.full(), 1.2)
    };
    if let Some(profile) = &person.profile {
        entry
            .passages
            .add_facts(profile.affiliation.iter().chain(&profile.orcid));
        entry.add_note(book, profile.note);
    }
    entry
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
    // So low, since a title that is the whole query is worth twice as much as any text.
    let weight = if users.len() > 1 { 0.22 } else { 0.02 };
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
