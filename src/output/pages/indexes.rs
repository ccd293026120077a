//! Years, people and topics: the page of each, and their indexes.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    View, Viewer,
    course::Card,
    editions::ListedEdition,
    home::Timeline,
    links::{LinkView, MentionView},
    record::{Run, Work},
};
use crate::{
    archive::{
        catalog::{PersonId, TopicId, YearId},
        routes::Page,
    },
    formats::bib::RecordId,
};

const MAX_COURSES_OF_YEAR: usize = 6;

views! {
    /// A link, with how much there is behind it.
    pub struct Counted<'a> {
        pub link: LinkView<'a>,
        pub count: usize,
    }

    pub struct Group<'a> {
        pub name: String,
        pub members: Vec<Counted<'a>>,
    }

    pub struct GroupsPage<'a> {
        pub groups: Vec<Group<'a>>,
    }

    struct YearsPage<'a> {
        timeline: Timeline,
        years: Vec<YearRow<'a>>,
    }

    struct YearRow<'a> {
        link: LinkView<'a>,
        teaching: usize,
        editions: usize,
        reading: usize,
        /// Some of those that were taught.
        courses: Vec<LinkView<'a>>,
        /// How many are left out.
        more_courses: usize,
    }

    struct YearPage<'a> {
        teaching: Vec<Run<'a>>,
        editions: Vec<ListedEdition<'a>>,
        reading: Vec<Work<'a>>,
        previous: Option<LinkView<'a>>,
        next: Option<LinkView<'a>>,
    }

    struct PersonPage<'a> {
        /// Those whose names may be a shorter or a longer form of this one.
        namesakes: Vec<LinkView<'a>>,
        courses: Vec<Card<'a>>,
        teaching: Vec<Run<'a>>,
        lessons: Vec<MentionView<'a>>,
        works: Vec<Work<'a>>,
    }

    struct TopicsPage<'a> {
        topics: Vec<Counted<'a>>,
    }

    struct TopicPage<'a> {
        courses: Vec<Card<'a>>,
        lessons: Vec<MentionView<'a>>,
        works: Vec<Work<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn years(self) -> View {
        let archive = &self.book.archive;
        let rows = archive.years.iter().enumerate().map(|(index, year)| {
            let of_runs = year.runs().flat_map(|run| archive.courses_of(*run)).copied();
            let of_editions = year
                .editions
                .iter()
                .filter_map(|edition| archive.course_of(archive[*edition].folder));
            let courses: BTreeSet<_> = of_runs.chain(of_editions).collect();
            YearRow {
                link: self.year_link(YearId(index)),
                teaching: year.runs().count(),
                editions: year.editions.len(),
                reading: year.reading.len(),
                more_courses: courses.len().saturating_sub(MAX_COURSES_OF_YEAR),
                courses: courses
                    .into_iter()
                    .take(MAX_COURSES_OF_YEAR)
                    .map(|id| self.course_link(id))
                    .collect(),
            }
        });
        self.index(
            "years.html",
            "years",
            YearsPage { timeline: self.timeline(), years: rows.collect() },
        )
    }

    pub fn year(self, id: YearId) -> View {
        let (years, year) = (&self.book.archive.years, &self.book.archive[id]);
        let neighbour = |index: usize| years.get(index).map(|_| self.year_link(YearId(index)));
        let page = YearPage {
            teaching: year.runs().map(|run| self.run(*run)).collect(),
            editions: year.editions.iter().map(|id| self.listed_edition(*id)).collect(),
            reading: self.works(&year.reading),
            previous: neighbour(id.0 + 1),
            next: id.0.checked_sub(1).and_then(neighbour),
        };
        View::new("year.html", &self.year_title(id), page).below("years")
    }

    /// By initial. Scripts with thousands of letters share one group with names that start with no
    /// letter.
    pub fn people(self) -> View {
        let mut groups: BTreeMap<Option<char>, Vec<Counted>> = BTreeMap::new();
        for (index, person) in self.book.archive.people.iter().enumerate() {
            let initial = person
                .name
                .sort_key()
                .chars()
                .next()
                .filter(|letter| letter.is_lowercase());
            let link = self.link(person.name.family_first(), Some(Page::Person(PersonId(index))));
            groups.entry(initial).or_default().push(Counted {
                link,
                count: person.records.len() + person.courses.len() + person.lessons.len(),
            });
        }
        let name = |initial: Option<char>| initial.unwrap_or('#').to_uppercase().collect();
        let groups = groups
            .into_iter()
            .map(|(initial, members)| Group { name: name(initial), members });
        self.index("people.html", "people", GroupsPage { groups: groups.collect() })
    }

    pub fn person(self, id: PersonId) -> View {
        let (archive, person) = (&self.book.archive, &self.book.archive[id]);
        let (taught, written): (Vec<&RecordId>, Vec<_>) =
            person.records.iter().partition(|id| archive.is_teaching(**id));
        let namesakes = archive
            .namesakes_of(id)
            .map(|id| self.link(archive[id].name.full(), Some(Page::Person(id))));
        let page = PersonPage {
            namesakes: namesakes.collect(),
            courses: person.courses.iter().map(|course| self.card(*course)).collect(),
            teaching: taught.into_iter().map(|run| self.run(*run)).collect(),
            lessons: self.mentions(&person.lessons),
            works: self.works(written),
        };
        View::new("person.html", &person.name.full(), page).below("people")
    }

    pub fn topics(self) -> View {
        self.index("topics.html", "topics", TopicsPage { topics: self.counted_topics() })
    }

    pub fn counted_topics(self) -> Vec<Counted<'a>> {
        let topics = self
            .book
            .archive
            .topics
            .iter()
            .enumerate()
            .map(|(index, topic)| Counted {
                link: self.link(&topic.name, Some(Page::Topic(TopicId(index)))),
                count: topic.courses.len() + topic.lessons.len() + topic.records.len(),
            });
        topics.collect()
    }

    pub fn topic(self, id: TopicId) -> View {
        let topic = &self.book.archive[id];
        let page = TopicPage {
            courses: topic.courses.iter().map(|course| self.card(*course)).collect(),
            lessons: self.mentions(&topic.lessons),
            works: self.works(&topic.records),
        };
        View::new("topic.html", &topic.name, page).below("topics")
    }
}
