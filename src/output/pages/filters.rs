//! The indexes of courses and of records, which a reader filters by year, topic, person and more.

use std::collections::{BTreeMap, BTreeSet};

use tera::Value;

use super::{View, Viewer, links::LinkView, theme::primary_language};
use crate::{
    archive::catalog::{CourseId, Level, PersonId, TopicId, YearId},
    base::{name::Name, path::COURSES, slug},
    formats::bib::{RecordId, RecordKind},
};

views! {
    struct FilteredPage<'a> {
        rows: Vec<FilteredRow>,
        facets: Vec<Facet>,
        /// Notes that stand beside the courses.
        pages: Vec<LinkView<'a>>,
    }

    /// Each facet's values are parted by spaces.
    struct FilteredRow {
        item: Value,
        year: String,
        topic: String,
        kind: String,
        person: String,
        level: String,
        provider: String,
        language: String,
        /// What the text filter finds although the row does not show it.
        text: String,
    }

    struct Facet {
        name: &'static str,
        choices: Vec<Choice>,
    }

    struct Choice {
        value: String,
        title: String,
    }
}

/// What a row can be found by, or all rows together.
#[derive(Default)]
struct Traits {
    years: BTreeSet<YearId>,
    topics: BTreeSet<TopicId>,
    kinds: BTreeSet<RecordKind>,
    people: BTreeSet<PersonId>,
    texts: BTreeSet<String>,
    /// With its name as a course spells it.
    levels: BTreeMap<Level, String>,
    /// By their slugs.
    providers: BTreeMap<String, String>,
    /// Without their regions: `en` for `en-GB`.
    languages: BTreeSet<String>,
}

impl<'a> Viewer<'a> {
    pub fn courses(self) -> View {
        let archive = &self.book.archive;
        let mut traits: Vec<Traits> = archive.courses.iter().map(|_| Traits::default()).collect();
        for (index, (course, traits)) in archive.courses.iter().zip(&mut traits).enumerate() {
            traits.levels.extend(
                course
                    .front
                    .course
                    .level
                    .clone()
                    .map(|name| (Level::of(course), name)),
            );
            traits.providers.extend(
                course
                    .front
                    .course
                    .provider
                    .clone()
                    .map(|name| (slug::of_name(&name), name)),
            );
            traits
                .languages
                .insert(primary_language(self.book.language_in(Some(CourseId(index)))));
            course.runs.iter().for_each(|run| self.add_record(*run, traits));
            self.add_people(course.credit.authors.iter(), traits);
            traits.topics.extend(
                course
                    .front
                    .page
                    .topics
                    .iter()
                    .filter_map(|name| archive.topic_named(name)),
            );
        }
        for (id, material) in archive.material.iter() {
            let Some(traits) = archive.course_of(id).map(|course| &mut traits[course.0]) else {
                continue;
            };
            traits.years.extend(
                archive
                    .editions
                    .of(id)
                    .filter(|edition| archive[*edition].has_lessons)
                    .and_then(|edition| archive.year_of(Some(archive[edition].date()?))),
            );
            self.add_people(material.note.iter().flat_map(|note| &note.front.page.authors), traits);
        }
        let rows = traits
            .into_iter()
            .enumerate()
            .map(|(index, traits)| (self.card(CourseId(index)).into(), traits));
        let pages = archive
            .material
            .at(COURSES)
            .into_iter()
            .flat_map(|folder| self.free_pages(folder));
        self.index("courses.html", "courses", self.filtered(rows, pages.collect()))
    }

    /// Year by year from the newest, and in each from its end.
    pub fn records(self) -> View {
        let archive = &self.book.archive;
        let ids = archive
            .years
            .iter()
            .flat_map(|year| year.teaching.iter().rev().chain(year.reading.iter().rev()));
        let rows = ids.map(|&id| {
            let mut traits = Traits::default();
            self.add_record(id, &mut traits);
            // A run is about what its course is about.
            let topics = archive
                .courses_of(id)
                .iter()
                .flat_map(|course| &archive[*course].front.page.topics);
            traits
                .topics
                .extend(topics.filter_map(|name| archive.topic_named(name)));
            (self.work(id).into(), traits)
        });
        self.index("records.html", "records", self.filtered(rows, Vec::new()))
    }

    fn add_record(self, id: RecordId, traits: &mut Traits) {
        let (archive, record) = (&self.book.archive, &self.book.archive[id]);
        traits.years.extend(archive.year_of(archive.date_of(id)));
        traits
            .topics
            .extend(record.topics.iter().filter_map(|name| archive.topic_named(name)));
        traits.years.extend(
            archive
                .later_years_of(id)
                .filter_map(|year| archive.year_of(Some(year))),
        );
        traits.kinds.insert(record.kind);
        traits.texts.extend(
            [Some(record.key.clone()), record.doi(), record.held().place]
                .into_iter()
                .flatten(),
        );
        traits.texts.extend(record.eprints().map(str::to_owned));
        self.add_people(record.names(), traits);
    }

    fn add_people(self, names: impl Iterator<Item = &'a Name>, traits: &mut Traits) {
        traits
            .people
            .extend(names.filter_map(|name| self.book.archive.person_named(name)));
    }

    fn filtered(
        self,
        items: impl Iterator<Item = (Value, Traits)>,
        pages: Vec<LinkView<'a>>,
    ) -> FilteredPage<'a> {
        let archive = &self.book.archive;
        let year =
            |id: &YearId| archive[*id].year.map_or("undated".into(), |year| year.to_string());
        let (mut rows, mut all) = (Vec::new(), Traits::default());
        for (item, traits) in items {
            rows.push(FilteredRow {
                item,
                year: Vec::from_iter(traits.years.iter().map(year)).join(" "),
                topic: Vec::from_iter(traits.topics.iter().map(|id| &*archive[*id].slug)).join(" "),
                kind: Vec::from_iter(traits.kinds.iter().map(|kind| kind.name())).join(" "),
                person: Vec::from_iter(traits.people.iter().map(|id| &*archive[*id].slug))
                    .join(" "),
                level: traits.levels.keys().filter_map(Level::slug).collect(),
                provider: traits.providers.keys().map(String::as_str).collect(),
                language: traits.languages.iter().map(String::as_str).collect(),
                text: Vec::from_iter(traits.texts).join(" "),
            });
            all.years.extend(traits.years);
            all.topics.extend(traits.topics);
            all.kinds.extend(traits.kinds);
            all.people.extend(traits.people);
            all.levels.extend(traits.levels);
            all.providers.extend(traits.providers);
            all.languages.extend(traits.languages);
        }
        // Every course has a language, so a single one tells none apart.
        if all.languages.len() == 1 {
            all.languages.clear();
        }
        let facets = [
            Facet::of("level", all.levels, |(level, name)| {
                (level.slug().unwrap_or_default().into(), name)
            }),
            Facet::of("provider", all.providers, |slug_and_name| slug_and_name),
            // The script names them, as a browser knows every language's name in every other.
            Facet::of("language", all.languages, |tag| (tag.clone(), tag)),
            Facet::of("year", all.years, |id| (year(&id), self.year_title(id))),
            Facet::of("topic", all.topics, |id| {
                (archive[id].slug.clone(), archive[id].name.clone())
            }),
            Facet::of("kind", all.kinds, |kind| {
                (kind.name().into(), self.words.get("kind", kind.name()).into())
            }),
            Facet::of("person", all.people, |id| {
                (archive[id].slug.clone(), archive[id].name.family_first())
            }),
        ];
        FilteredPage {
            rows,
            facets: facets.into_iter().filter(|facet| !facet.choices.is_empty()).collect(),
            pages,
        }
    }
}

impl Facet {
    fn of<T>(
        name: &'static str,
        values: impl IntoIterator<Item = T>,
        describe: impl Fn(T) -> (String, String),
    ) -> Self {
        Self {
            name,
            choices: values
                .into_iter()
                .map(describe)
                .map(|(value, title)| Choice { value, title })
                .collect(),
        }
    }
}
