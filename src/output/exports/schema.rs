//! schema.org descriptions, after the Bioschemas profiles Course, CourseInstance and
//! TrainingMaterial.

use serde_json::{Map, Value, json};

use super::{site_title, url_of};
use crate::{
    archive::{
        book::Book,
        catalog::{CourseId, MaterialId},
        routes::Page,
    },
    base::{duration::minutes_in, html, name::Name, slug},
    courses::contents::{License, spdx_name},
    files::provenance::Provenance,
    formats::bib::{LinkKind, RecordId, doi_address},
};

/// A Bioschemas profile: its name, the type that it is for, and the properties that it requires.
struct Profile(&'static str, &'static str, &'static [&'static str]);

const COURSE: Profile = Profile("Course", "Course", &["name", "description", "keywords"]);
const RUN: Profile = Profile("CourseInstance", "CourseInstance", &["courseMode", "location"]);
const LESSON: Profile =
    Profile("TrainingMaterial", "LearningResource", &["name", "description", "keywords"]);

pub fn describe(book: &Book, page: Page) -> Option<Value> {
    let provenance = book.provenance_at(page);
    let mut description = match page {
        Page::Course(id) => course(book, id),
        Page::Record(id) if book.archive.is_teaching(id) => run(book, id),
        Page::Material(id)
            if book.archive.outline.is_lesson(id)
                && let Some(lesson) = lesson(book, id) =>
        {
            lesson
        }
        Page::Material(id) if provenance.is_some() => {
            named("CreativeWork", book.archive.title_of(id), url_of(book, page))
        }
        _ => return None,
    };
    if let Some(provenance) = provenance {
        description["version"] = json!(provenance.version.commit);
        description["isBasedOn"] = source(provenance);
    }
    description["@context"] = "https://schema.org".into();
    Some(description)
}

fn source(provenance: Provenance<'_>) -> Value {
    let mut node = json!({
        "@type": "SoftwareSourceCode",
        "version": provenance.version.commit,
        "dateModified": provenance.version.date,
    });
    if let Some(repository) = provenance.repository() {
        node["codeRepository"] = repository.into();
        node["url"] = provenance.snapshot().into();
    }
    node
}

fn course(book: &Book, id: CourseId) -> Value {
    let course = &book.archive[id];
    let prerequisite = |name: &String| {
        book.archive
            .course_named(name)
            .map_or(json!(name), |id| course_link(book, id))
    };
    let url = url_of(book, Page::Course(id));
    let provider = match &course.front.course.provider {
        Some(name) => named("Organization", name, None),
        None => named("Organization", site_title(book), url_of(book, Page::Home)),
    };
    COURSE.node([
        ("@id", json!(url)),
        ("url", json!(url)),
        ("name", json!(course.title.value)),
        ("description", json!(book.archive.summary_of(course).unwrap_or(&course.title.value))),
        ("keywords", keywords(book, id, &[])),
        ("inLanguage", json!(book.language_in(Some(id)))),
        ("author", people(book, &course.credit.authors)),
        ("identifier", json!(course.credit.doi.as_deref().and_then(doi_address))),
        ("educationalLevel", json!(course.front.course.level)),
        (
            "coursePrerequisites",
            course.front.course.prerequisites.iter().map(prerequisite).collect(),
        ),
        ("teaches", json!(course.front.page.objectives)),
        ("timeRequired", json!(course.front.page.duration.as_deref().and_then(iso_duration))),
        ("license", licenses(book, &book.licenses_in(id))),
        ("provider", provider),
        ("hasCourseInstance", course.runs.iter().map(|id| run(book, *id)).collect()),
    ])
}

fn run(book: &Book, id: RecordId) -> Value {
    let record = &book.archive[id];
    let held = record.held();
    let url = url_of(book, Page::Record(id));
    RUN.node([
        ("@id", json!(url)),
        ("url", json!(url)),
        ("name", json!(record.title.plain())),
        ("description", json!(record.abstracts.first().map(|summary| summary.text.plain()))),
        ("startDate", json!(held.first_day.map(|day| day.to_string()))),
        ("endDate", json!(held.last_day.or(held.first_day).map(|day| day.to_string()))),
        ("eventStatus", json!(record.is_cancelled.then_some("https://schema.org/EventCancelled"))),
        ("courseMode", json!(held.place.as_deref().map(mode))),
        ("location", json!(held.place.as_deref().map(location))),
        ("inLanguage", json!(record.language())),
        ("instructor", people(book, &record.people().names)),
        (
            "offers",
            json!(
                record
                    .address(LinkKind::Registration)
                    .filter(|_| !record.is_cancelled)
                    .map(|url| json!({ "@type": "Offer", "url": url }))
            ),
        ),
        // Without a type, or a harvester would list it as an event of its own.
        ("superEvent", json!(held.name.map(|name| json!({ "name": name.plain() })))),
    ])
}

fn lesson(book: &Book, id: MaterialId) -> Option<Value> {
    let (note, course_id, title) =
        (book.archive[id].note.as_ref()?, book.archive.course_of(id)?, book.archive.title_of(id));
    let (front, of_course) = (&note.front, &book.archive[course_id].front);
    let url = url_of(book, Page::Material(id));
    Some(LESSON.node([
        ("@id", json!(url)),
        ("url", json!(url)),
        ("name", json!(title)),
        ("description", json!(note.summary().unwrap_or(title))),
        ("keywords", keywords(book, course_id, &front.page.topics)),
        ("inLanguage", json!(book.language_in(Some(course_id)))),
        (
            "learningResourceType",
            json!(if note.file.path.is_notebook() { "notebook" } else { "lesson" }),
        ),
        (
            "educationalLevel",
            json!(front.course.level.as_ref().or(of_course.course.level.as_ref())),
        ),
        ("teaches", json!(front.page.objectives)),
        ("timeRequired", json!(front.page.duration.as_deref().and_then(iso_duration))),
        ("license", licenses(book, &book.licenses_of(id))),
        (
            "author",
            people(
                book,
                if front.page.authors.is_empty() {
                    &book.archive[course_id].credit.authors
                } else {
                    &front.page.authors
                },
            ),
        ),
        ("datePublished", json!(front.page.date.map(|date| date.to_string()))),
        ("isPartOf", course_link(book, course_id)),
    ]))
}

impl Profile {
    /// Leaves out what is not known, and claims the profile only if all that it requires is.
    fn node(&self, properties: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
        let Self(name, schema_type, required) = self;
        let is_known =
            |value: &Value| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty);
        let known = properties.into_iter().filter(|(_, value)| is_known(value));
        let mut node: Map<String, Value> =
            known.map(|(property, value)| (property.to_owned(), value)).collect();
        node.insert("@type".into(), json!(schema_type));
        if required.iter().all(|property| node.contains_key(*property)) {
            let id = format!("https://bioschemas.org/profiles/{name}/1.0-RELEASE");
            node.insert(
                "http://purl.org/dc/terms/conformsTo".into(),
                json!({ "@type": "CreativeWork", "@id": id }),
            );
        }
        node.into()
    }
}

fn named(schema_type: &str, name: &str, url: Option<String>) -> Value {
    let mut node = json!({ "@type": schema_type, "name": name });
    if let Some(url) = url {
        node["url"] = url.into();
    }
    node
}

/// Not typed as a course, or a harvester would take each mention for a course of its own.
fn course_link(book: &Book, id: CourseId) -> Value {
    named("CreativeWork", &book.archive[id].title.value, url_of(book, Page::Course(id)))
}

fn people(book: &Book, names: &[Name]) -> Value {
    let url = |name| url_of(book, Page::Person(book.archive.person_named(name)?));
    let schema_type = |name: &Name| if name.is_organisation { "Organization" } else { "Person" };
    names
        .iter()
        .map(|name| named(schema_type(name), &name.full(), url(name)))
        .collect()
}

/// A lesson's own topics, else its course's, else those of the course's last run that has any, else
/// the course's title.
fn keywords(book: &Book, course: CourseId, own: &[String]) -> Value {
    let course = &book.archive[course];
    let of_runs = course.runs.iter().rev().map(|run| &*book.archive[*run].topics);
    let topics = [own, &course.front.page.topics]
        .into_iter()
        .chain(of_runs)
        .find(|topics| !topics.is_empty());
    topics
        .map_or_else(|| course.title.value.clone(), |topics| topics.join(", "))
        .into()
}

fn mode(place: &str) -> &'static [&'static str] {
    const REMOTE: [&str; 6] = ["online", "virtual", "digital", "remote", "zoom", "webinar"];
    let slug = slug::of_name(place);
    let is_remote = |word| REMOTE.contains(&word);
    if slug
        .split('-')
        .all(|word| is_remote(word) || matches!(word, "event" | "course" | "via" | "on"))
    {
        &["online"]
    } else if slug.split('-').any(|word| is_remote(word) || word == "hybrid") {
        &["onsite", "online"]
    } else {
        &["onsite"]
    }
}

/// TeSS reads a `Place` only with a `PostalAddress`, and a record does not say which of its words
/// are the town.
fn location(place: &str) -> Value {
    match mode(place) {
        ["online"] => named("VirtualLocation", place, None),
        _ => json!(place),
    }
}

fn licenses(book: &Book, licenses: &[License]) -> Value {
    let described = |known: &License| match (&known.name, &known.file) {
        (None, Some(file)) => {
            let address = book
                .archive
                .material
                .at(file.as_str())
                .and_then(|id| book.routes.shown_at(id));
            named("CreativeWork", file.name(), address.and_then(|address| book.url(address)))
        }
        (name, _) => license(name.as_deref().unwrap_or_default()),
    };
    match licenses {
        [only] => described(only),
        all => all.iter().map(described).collect(),
    }
}

fn license(text: &str) -> Value {
    match spdx_name(text) {
        Some(id) => json!(format!("https://spdx.org/licenses/{id}.html")),
        None if matches!(html::scheme(text).as_deref(), Some("http" | "https")) => json!(text),
        None => named("CreativeWork", text, None),
    }
}

fn iso_duration(text: &str) -> Option<String> {
    minutes_in(text).map(|minutes| format!("PT{minutes}M"))
}
