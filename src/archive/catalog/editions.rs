//! Sibling folders whose names are equal but for a date are editions of one series.

use std::{collections::BTreeMap, ops::Range};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{
    EditionId,
    material::{MaterialId, MaterialKind},
    outline::Outline,
    tree::FileTree,
};
use crate::{
    base::{date::Date, slug},
    formats::bib::{Bibliography, Record, RecordId},
};

/// The years that a name can mean. Outside them four digits are a size, such as 2048.
const YEARS: Range<i16> = 1990..2048;

pub struct Editions {
    /// Series by series, each from its oldest edition.
    pub all: Vec<Edition>,
    /// For all material, the edition that it is or lies in.
    edition_of: Vec<Option<EditionId>>,
    newest: HashMap<MaterialId, MaterialId>,
}

pub struct Edition {
    pub folder: MaterialId,
    pub date: Date,
    /// The course's run of that date.
    pub run: Option<RecordId>,
    /// All editions of its series, from the oldest.
    pub series: Range<usize>,
    /// Its name with `latest` for the date.
    pub latest_name: String,
    /// Since the edition before. The first has none.
    pub changes: Option<Changes>,
}

#[derive(Default)]
pub struct Changes {
    pub added: Vec<MaterialId>,
    pub changed: Vec<MaterialId>,
    /// Lessons of the edition before.
    pub dropped: Vec<MaterialId>,
}

/// An edition's lessons, under what stays the same from one edition to the next.
#[derive(Default)]
struct Lessons {
    /// The date as the folder's name has it.
    stamp: String,
    /// Each with its path and its title.
    all: Vec<(MaterialId, String, Option<String>)>,
}

/// Finds a lesson's counterpart by path, then by title.
#[derive(Default)]
struct Counterparts<'a> {
    by_path: HashMap<&'a str, MaterialId>,
    by_title: HashMap<&'a str, MaterialId>,
}

impl Editions {
    /// `runs_of` gives the runs of the course that a folder belongs to, if it belongs to one.
    pub(super) fn find<'a>(
        tree: &FileTree,
        outline: &Outline,
        records: &Bibliography,
        runs_of: impl Fn(MaterialId) -> Option<&'a [RecordId]>,
    ) -> Self {
        let mut all_series: BTreeMap<_, Vec<(Date, MaterialId, String)>> = BTreeMap::new();
        for (id, folder) in tree
            .iter()
            .filter(|(id, material)| material.is_folder() && runs_of(*id).is_some())
        {
            let name = folder.path.name();
            let is_picture_folder = folder.note.is_none()
                && folder.children.iter().all(|id| tree[*id].kind == MaterialKind::File);
            if let Some((at, date)) = date_in(name).filter(|_| !is_picture_folder) {
                let latest_name = format!("{}latest{}", &name[..at.start], &name[at.end..]);
                all_series
                    .entry((folder.path.parent(), latest_name))
                    .or_default()
                    .push((date, id, name[at].to_owned()));
            }
        }
        let (mut all, mut newest) = (Vec::new(), HashMap::default());
        for ((_, latest_name), mut members) in
            all_series.into_iter().filter(|(_, members)| members.len() > 1)
        {
            members.sort();
            let series = all.len()..all.len() + members.len();
            let lessons: Vec<Lessons> = members
                .par_iter()
                .map(|(_, folder, stamp)| Lessons::of(tree, outline, *folder, stamp))
                .collect();
            link_to_newest(&lessons, &mut newest);
            if let Some(((_, last, _), older)) = members.split_last() {
                newest.extend(older.iter().map(|(_, folder, _)| (*folder, *last)));
            }
            for (index, (date, folder, _)) in members.into_iter().enumerate() {
                let runs = runs_of(folder).unwrap_or_default().iter().copied();
                let fitting: Vec<RecordId> =
                    runs.filter(|run| was_held(&records[*run], date)).collect();
                let run = if let [only] = fitting[..] { Some(only) } else { None };
                let changes = index
                    .checked_sub(1)
                    .map(|before| lessons[index].since(&lessons[before], tree));
                all.push(Edition {
                    folder,
                    date,
                    run,
                    series: series.clone(),
                    latest_name: latest_name.clone(),
                    changes,
                });
            }
        }
        let edition_of = tree.inherited(
            all.iter()
                .enumerate()
                .map(|(index, edition)| (edition.folder, EditionId(index))),
        );
        Self { all, edition_of, newest }
    }

    /// The edition that some material is, or lies in.
    pub fn of(&self, id: MaterialId) -> Option<EditionId> {
        self.edition_of[id.0]
    }

    /// The material's newest version in a later edition.
    pub fn newest(&self, id: MaterialId) -> Option<MaterialId> {
        self.newest.get(&id).copied()
    }
}

/// The year, month or day in a name: `2024`, `202405`, `2024-05`, `20240502` or `2024-05-02`.
pub fn date_in(name: &str) -> Option<(Range<usize>, Date)> {
    let is_digit_at = |index: usize| name.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let starts = (0..name.len())
        .filter(|index| is_digit_at(*index) && !index.checked_sub(1).is_some_and(is_digit_at));
    let shapes = ["YYYY-MM-DD", "YYYYMMDD", "YYYY-MM", "YYYYMM", "YYYY"];
    starts
        .flat_map(|start| shapes.map(|shape| (start..start + shape.len(), shape)))
        .find_map(|(at, shape)| {
            let text = name.get(at.clone()).filter(|_| !is_digit_at(at.end))?;
            let fits = |(byte, wanted): (u8, u8)| {
                if wanted == b'-' { b"-_.".contains(&byte) } else { byte.is_ascii_digit() }
            };
            text.bytes().zip(shape.bytes()).all(fits).then_some(())?;
            let part = |letters: &str| {
                shape.find(letters).map(|start| &text[start..start + letters.len()])
            };
            let iso = ["YYYY", "MM", "DD"]
                .into_iter()
                .filter_map(part)
                .collect::<Vec<_>>()
                .join("-");
            let date = Date::parse(&iso)
                .filter(|date| YEARS.contains(&date.year) && date.to_string() == iso)?;
            Some((at, date))
        })
}

/// Whether a run took place on a date, as far as both are known.
pub fn was_held(run: &Record, date: Date) -> bool {
    let held = run.held();
    let compare = |other: Date| {
        let parts = [date.month.zip(other.month), date.day.zip(other.day)]
            .into_iter()
            .flatten();
        parts.fold(date.year.cmp(&other.year), |order, (own, other)| order.then(own.cmp(&other)))
    };
    held.first_day.is_some_and(|first| {
        compare(first).is_ge() && compare(held.last_day.unwrap_or(first)).is_le()
    })
}

fn link_to_newest(series: &[Lessons], newest: &mut HashMap<MaterialId, MaterialId>) {
    let mut later = Counterparts::default();
    for lessons in series.iter().rev() {
        newest.extend(
            lessons
                .all
                .iter()
                .filter_map(|(id, path, title)| Some((*id, later.find(path, title.as_deref())?))),
        );
        later.add(lessons, |id| newest.get(&id).copied().unwrap_or(id));
    }
}

impl Lessons {
    fn of(tree: &FileTree, outline: &Outline, folder: MaterialId, stamp: &str) -> Self {
        let lessons = || {
            let listed = outline.all_in(folder).filter_map(|entry| entry.target);
            listed.filter(|id| outline.is_lesson(*id) || tree[*id].kind == MaterialKind::Slides)
        };
        let title = |id: MaterialId| Some(slug::of_name(&tree[id].own_title()?.replace(stamp, "")));
        let titles: Vec<Option<String>> = lessons().map(title).collect();
        let mut uses: HashMap<&Option<String>, usize> = HashMap::default();
        titles.iter().for_each(|title| *uses.entry(title).or_default() += 1);
        let path = |id: MaterialId| {
            tree[id]
                .path
                .below(tree[folder].path.as_str())
                .unwrap_or_default()
                .replace(stamp, "")
        };
        // A title that several lessons share tells nothing.
        let all = lessons()
            .zip(&titles)
            .map(|(id, title)| (id, path(id), title.clone().filter(|_| uses[title] == 1)));
        Self { stamp: stamp.to_owned(), all: all.collect() }
    }

    fn since(&self, before: &Self, tree: &FileTree) -> Changes {
        let mut earlier = Counterparts::default();
        earlier.add(before, |id| id);
        let text = |id: MaterialId| {
            let file = tree[id]
                .note
                .as_ref()
                .map(|note| &note.file)
                .or(tree[id].code.as_ref().map(|code| &code.file));
            file.map_or("", |file| &*file.text)
        };
        // A text that names its own edition has not changed by that.
        let is_same = |old: &str, new: &str| {
            old == new || old.split(&before.stamp).eq(new.split(&self.stamp))
        };
        let deck = |id: MaterialId| tree[id].deck.as_ref().map(|deck| deck.fingerprint());
        let (mut changes, mut kept) = (Changes::default(), HashSet::default());
        for (id, path, title) in &self.all {
            let counterpart = earlier.find(path, title.as_deref());
            match counterpart {
                None => changes.added.push(*id),
                Some(old) if deck(old) != deck(*id) || !is_same(text(old), text(*id)) => {
                    changes.changed.push(*id)
                }
                Some(_) => {}
            }
            kept.extend(counterpart);
        }
        changes.dropped = before
            .all
            .iter()
            .map(|(id, ..)| *id)
            .filter(|id| !kept.contains(id))
            .collect();
        changes
    }
}

impl<'a> Counterparts<'a> {
    /// Entries that are there already stay.
    fn add(&mut self, lessons: &'a Lessons, counterpart: impl Fn(MaterialId) -> MaterialId) {
        for (id, path, title) in &lessons.all {
            self.by_path.entry(path).or_insert(counterpart(*id));
            if let Some(title) = title {
                self.by_title.entry(title).or_insert(counterpart(*id));
            }
        }
    }

    fn find(&self, path: &str, title: Option<&str>) -> Option<MaterialId> {
        self.by_path.get(path).or_else(|| self.by_title.get(title?)).copied()
    }
}
