//! A person's page, and the index of people.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{
    View, Viewer,
    card::Card,
    links::{LinkView, MentionView},
    note::NoteView,
    record::{Run, Work},
};
use crate::{
    archive::{
        catalog::{CourseId, Person, PersonId, Profile},
        routes::Page,
    },
    base::name::Name,
    formats::bib::RecordId,
};

views! {
    struct PeoplePage<'a> {
        /// Those who teach, and then the others by initial.
        groups: Vec<PeopleGroup<'a>>,
    }

    struct PeopleGroup<'a> {
        name: String,
        teaches: bool,
        members: Vec<ListedPerson<'a>>,
    }

    struct ListedPerson<'a> {
        link: LinkView<'a>,
        /// Of all that names this person.
        count: usize,
        runs: usize,
        courses: usize,
        lessons: usize,
        initials: String,
        profile: Option<ProfileView<'a>>,
    }

    struct ProfileView<'a> {
        affiliation: Option<&'a str>,
        orcid: Option<&'a str>,
        website: Option<&'a str>,
        image: Option<String>,
    }

    struct PersonPage<'a> {
        profile: Option<ProfileView<'a>>,
        note: Option<NoteView<'a>>,
        /// Those whose names may be a shorter or a longer form of this one.
        namesakes: Vec<LinkView<'a>>,
        courses: Vec<Card<'a>>,
        teaching: Vec<Run<'a>>,
        /// The same runs, the most recently taught course first.
        taught: Vec<TaughtCourse<'a>>,
        lessons: Vec<MentionView<'a>>,
        works: Vec<Work<'a>>,
    }

    struct TaughtCourse<'a> {
        course: LinkView<'a>,
        runs: Vec<Run<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn people(self) -> View {
        let archive = &self.book.archive;
        let (mut teachers, mut by_initial) = (Vec::new(), BTreeMap::<Option<char>, Vec<_>>::new());
        for (index, person) in archive.people.iter().enumerate() {
            let page = Some(Page::Person(PersonId(index)));
            if archive.teaches(person) {
                teachers.push(self.listed_person(person, self.link(person.name.full(), page)));
            } else {
                // Scripts with thousands of letters share a group with names that start with none.
                let initial = person.name.sort_key().chars().next().filter(|it| it.is_lowercase());
                let link = self.link(person.name.family_first(), page);
                by_initial
                    .entry(initial)
                    .or_default()
                    .push(self.listed_person(person, link));
            }
        }
        let name = self.words.get("person", "teachers").to_owned();
        let mut groups = vec![PeopleGroup { name, teaches: true, members: teachers }];
        for (initial, members) in by_initial {
            let name = initial.unwrap_or('#').to_uppercase().collect();
            groups.push(PeopleGroup { name, teaches: false, members });
        }
        groups.retain(|group| !group.members.is_empty());
        self.index("people.html", "people", PeoplePage { groups })
    }

    pub fn person(self, id: PersonId) -> View {
        let (archive, person) = (&self.book.archive, &self.book.archive[id]);
        let (taught, written): (Vec<&RecordId>, Vec<_>) =
            person.records.iter().partition(|id| archive.is_teaching(**id));
        let namesake = |id: PersonId| self.link(archive[id].name.full(), Some(Page::Person(id)));
        let note = person.profile.as_ref().map(|profile| profile.note);
        let page = PersonPage {
            profile: person.profile.as_ref().map(|profile| self.profile(profile)),
            note: note.and_then(|note| self.note(note)),
            namesakes: archive.namesakes_of(id).map(namesake).collect(),
            courses: self.cards(person.courses.iter().copied()),
            teaching: taught.iter().map(|run| self.run(**run)).collect(),
            taught: self.by_course(&taught),
            lessons: self.mentions(&person.lessons),
            works: self.works(written),
        };
        let summary = note.and_then(|note| archive[note].summary());
        View::new("person.html", &person.name.full(), page)
            .below("people")
            .described(summary)
    }

    fn by_course(self, runs: &[&RecordId]) -> Vec<TaughtCourse<'a>> {
        let mut groups: IndexMap<CourseId, Vec<Run<'a>>> = IndexMap::new();
        for &&run in runs {
            for &course in self.book.archive.courses_of(run) {
                groups.entry(course).or_default().push(self.run(run));
            }
        }
        let taught = |(id, runs)| TaughtCourse { course: self.course_link(id), runs };
        groups.into_iter().map(taught).collect()
    }

    fn listed_person(self, person: &'a Person, link: LinkView<'a>) -> ListedPerson<'a> {
        let archive = &self.book.archive;
        let is_held = |id: &&RecordId| archive.is_teaching(**id) && !archive[**id].is_cancelled;
        ListedPerson {
            link,
            count: person.records.len() + person.courses.len() + person.lessons.len(),
            runs: person.records.iter().filter(is_held).count(),
            courses: person.courses.len(),
            lessons: person.lessons.len(),
            initials: initials(&person.name),
            profile: person.profile.as_ref().map(|profile| self.profile(profile)),
        }
    }

    fn profile(self, profile: &'a Profile) -> ProfileView<'a> {
        ProfileView {
            affiliation: profile.affiliation.as_deref(),
            orcid: profile.orcid.as_deref(),
            website: profile.website.as_deref(),
            image: profile.image.as_ref().and_then(|image| self.image_href(image)),
        }
    }
}

fn initials(name: &Name) -> String {
    let first_letter = |part: &str| part.chars().find(|c| c.is_alphanumeric());
    [&name.given, name.split_family().1]
        .into_iter()
        .filter_map(first_letter)
        .collect()
}
