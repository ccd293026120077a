//! Who is who: the spellings of a name that are one person, and the names that may be.

use std::collections::{BTreeSet, hash_map::Entry};

use foldhash::HashMap;

use super::{Archive, CourseId, FileTree, MaterialId, PersonId, Profile, indexes::push_once};
use crate::{
    base::{diagnostic::Diagnostic, name::Name, path::PEOPLE, slug, text::folded},
    files::settings::Config,
    formats::bib::{RecordId, read_name},
};

#[derive(Default)]
pub struct Person {
    pub name: Name,
    pub slug: String,
    /// The slugs of the name's other spellings.
    pub other_slugs: BTreeSet<String>,
    /// As author or editor, the newest first.
    pub records: Vec<RecordId>,
    /// As one of its authors.
    pub courses: Vec<CourseId>,
    /// The notes whose own front matter names this person.
    pub lessons: Vec<MaterialId>,
    pub profile: Option<Profile>,
}

#[derive(Default)]
struct Register {
    /// The name that site.yaml gives, for each [`identity`] that it lists.
    aliases: HashMap<String, Name>,
    by_identity: HashMap<String, Person>,
}

/// The people in the order of their names, and who has the slug of each spelling.
pub fn gather(
    archive: &Archive,
    newest_first: &[RecordId],
    config: &Config,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Person>, HashMap<String, PersonId>) {
    let mut register = Register::default();
    for (shown, others) in &config.people {
        let Some(shown) = read_name(shown) else { continue };
        for spelling in others
            .iter()
            .filter_map(|other| read_name(other))
            .chain([shown.clone()])
        {
            register.aliases.insert(identity(&spelling), shown.clone());
        }
    }
    for &id in newest_first {
        for name in archive[id].names() {
            push_once(&mut register.person(name).records, id);
        }
    }
    for (index, course) in archive.courses.iter().enumerate() {
        for name in &course.credit.authors {
            push_once(&mut register.person(name).courses, CourseId(index));
        }
    }
    for (id, page) in archive.indexed_pages() {
        for name in &page.authors {
            push_once(&mut register.person(name).lessons, id);
        }
    }

    register.add_profiles(&archive.material, diagnostics);
    let mut people: Vec<Person> = register.by_identity.into_values().collect();
    for person in &mut people {
        person.slug = slug_of(&person.name);
        person.other_slugs.remove(&person.slug);
    }
    people.sort_by_cached_key(|person| (person.name.sort_key(), person.slug.clone()));
    let mut by_spelling = HashMap::default();
    for (index, person) in people.iter().enumerate() {
        for slug in &person.other_slugs {
            by_spelling.entry(slug.clone()).or_insert(PersonId(index));
        }
        by_spelling.insert(person.slug.clone(), PersonId(index));
    }
    (people, by_spelling)
}

impl Register {
    /// A note goes to the person whose slug is its name, or else to the one that its title names.
    fn add_profiles(&mut self, tree: &FileTree, diagnostics: &mut Vec<Diagnostic>) {
        let notes = Vec::from_iter(tree.notes_in(PEOPLE));
        let mut by_slug = HashMap::default();
        for Person { name, other_slugs, .. } in
            self.by_identity.values().filter(|_| !notes.is_empty())
        {
            for slug in other_slugs {
                by_slug.entry(slug.clone()).or_insert(name.clone());
            }
            by_slug.insert(slug_of(name), name.clone());
        }
        for (id, note) in notes {
            let of_title =
                || read_name(&tree[id].title.value).filter(|_| Profile::is_meant_by(note));
            let known = by_slug.get(&slug::of_name(tree[id].stem())).cloned();
            if let Some(name) = known.or_else(of_title) {
                let profile = &mut self.person(&name).profile;
                profile.get_or_insert_with(|| Profile::read(id, note, tree, diagnostics));
            }
        }
    }

    fn person(&mut self, spelling: &Name) -> &mut Person {
        let own_identity = identity(spelling);
        let alias = self.aliases.get(&own_identity);
        let name = alias.unwrap_or(spelling);
        let person = match self.by_identity.entry(alias.map_or(own_identity, identity)) {
            Entry::Vacant(unknown) => {
                unknown.insert(Person { name: name.clone(), ..Person::default() })
            }
            Entry::Occupied(known) => known.into_mut(),
        };
        if person.name != *spelling {
            person.other_slugs.extend([slug_of(spelling), slug_of(&person.name)]);
            person.name = if completeness(name) > completeness(&person.name) {
                name.split_like(&person.name)
            } else {
                person.name.split_like(spelling)
            };
        }
        if spelling.is_east_asian() {
            let Name { family, given, .. } = spelling;
            let spaced = [format!("{family} {given}"), format!("{given} {family}")];
            person
                .other_slugs
                .extend(spaced.iter().map(|name| slug::of_name(name)));
        }
        person
    }
}

pub fn slug_of(name: &Name) -> String {
    slug::of_name(&name.full())
}

/// The same for names that differ only in accents, punctuation or braces. `{Example, Ada}` is read
/// as an organisation.
fn identity(name: &Name) -> String {
    let whole = match name.family.split_once(", ") {
        Some((family, given)) if name.is_organisation => format!("{given} {family}"),
        _ => name.full(),
    };
    // In other scripts a mark is a vowel, or makes another letter.
    let is_latin = whole
        .chars()
        .all(|c| c < '\u{370}' || ('\u{1e00}'..='\u{2c7f}').contains(&c));
    slug::of_name(&if is_latin { folded(&whole) } else { whole })
}

/// Exports drop accents and add braces, and never do the opposite.
fn completeness(name: &Name) -> (bool, usize) {
    let accents = name
        .given
        .chars()
        .chain(name.family.chars())
        .filter(|c| !c.is_ascii() && c.is_alphabetic());
    (!name.is_organisation, accents.count())
}

impl Archive {
    /// Whether someone has a part in the teaching, and is not only cited.
    pub fn teaches(&self, person: &Person) -> bool {
        let has_run = person.records.iter().any(|record| self.is_teaching(*record));
        has_run
            || person.profile.is_some()
            || !person.courses.is_empty()
            || !person.lessons.is_empty()
    }

    /// Those whose names may be a shorter or a longer form of this one, as "A. Example" is of "Ada
    /// Example".
    pub fn namesakes_of(&self, id: PersonId) -> impl Iterator<Item = PersonId> {
        // They share the family name and the first initial, so they are neighbours in the order of
        // names.
        let stem = |person: &Person| {
            (folded(person.name.split_family().1), folded(&person.name.given).chars().next())
        };
        let (own, own_stem) = (&self[id].name, stem(&self[id]));
        let is_near = |person: &&Person| stem(person) == own_stem;
        let before = self.people[..id.0].iter().rev().take_while(is_near).count();
        let after = self.people[id.0..].iter().take_while(is_near).count();
        (id.0 - before..id.0 + after)
            .map(PersonId)
            .filter(move |other| *other != id && may_be_one(own, &self[*other].name))
    }
}

/// Whether their given names agree as far as both go, an initial with any name that starts so.
fn may_be_one(one: &Name, other: &Name) -> bool {
    let given_names = |name: &Name| -> Vec<String> {
        let given = folded(&name.given);
        given
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let stands_for = |short: &str, long: &str| {
        short == long || short.chars().count() == 1 && long.starts_with(short)
    };
    let mut pairs = given_names(one).into_iter().zip(given_names(other));
    !one.is_organisation
        && !one.is_east_asian()
        && !other.is_east_asian()
        && pairs.all(|(a, b)| stands_for(&a, &b) || stands_for(&b, &a))
}
