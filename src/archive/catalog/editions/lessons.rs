//! Follows each lesson from one edition to the next: by its path, or else by its title.

use foldhash::{HashMap, HashSet};

use super::{Edition, EditionKind, PartialArchive};
use crate::{
    archive::catalog::{FileTree, Material, MaterialId, MaterialKind},
    base::slug,
};

#[derive(Default)]
pub struct Changes {
    pub added: Vec<MaterialId>,
    /// Each with its version in the edition before.
    pub changed: Vec<(MaterialId, MaterialId)>,
    /// Lessons of the edition before.
    pub dropped: Vec<MaterialId>,
}

/// One edition's lessons.
pub struct Lessons {
    /// The date as a dated folder's name spells it, or else empty. Paths, titles and texts that
    /// differ only in this are the same.
    stamp: String,
    all: Vec<Lesson>,
}

struct Lesson {
    id: MaterialId,
    /// From the edition's folder, without the extension: a lesson may change its format.
    path: String,
    /// `None` if other lessons of the edition share it.
    title: Option<String>,
}

/// Finds a lesson's counterpart among those that were added.
struct Counterparts<'a, T> {
    by_path: HashMap<&'a str, T>,
    by_title: HashMap<&'a str, T>,
}

/// For each lesson that is in several editions, its versions from the newest. `series` starts from
/// the oldest.
pub fn versions(series: &[Lessons]) -> Vec<Vec<MaterialId>> {
    let (mut versions, mut later) = (Vec::<Vec<MaterialId>>::new(), Counterparts::new());
    for lessons in series.iter().rev() {
        for (lesson, found) in lessons.all.iter().zip(later.of_all(lessons)) {
            let index = found.unwrap_or(versions.len());
            versions.resize_with(versions.len().max(index + 1), Vec::new);
            versions[index].push(lesson.id);
            later.add(lesson, index);
        }
    }
    versions.retain(|versions| versions.len() > 1);
    versions
}

impl Lessons {
    pub(super) fn of(
        edition: &Edition,
        PartialArchive { tree, outline, .. }: PartialArchive<'_>,
    ) -> Self {
        let stamp = match &edition.kind {
            EditionKind::Dated { stamp, .. } => stamp.clone(),
            EditionKind::Current | EditionKind::Named(_) => String::new(),
        };
        let mut all = Vec::new();
        for id in outline.all_in(edition.folder).filter_map(|entry| entry.target) {
            let material = &tree[id];
            if outline.is_lesson(id) || material.kind == MaterialKind::Slides {
                let path = if material.kind == MaterialKind::Lesson {
                    &material.path.without_extension()
                } else {
                    &material.path
                };
                let path = path.below(tree[edition.folder].path.as_str()).unwrap_or_default();
                let title = material
                    .own_title()
                    .map(|title| slug::of_name(&title.replace(&stamp, "")));
                all.push(Lesson { id, path: path.replace(&stamp, ""), title });
            }
        }
        forget_shared_titles(&mut all);
        Self { stamp, all }
    }

    pub fn since(&self, before: &Self, tree: &FileTree) -> Changes {
        let mut earlier = Counterparts::new();
        before.all.iter().for_each(|lesson| earlier.add(lesson, lesson.id));
        let counterparts = earlier.of_all(self);
        let mut changes = Changes::default();
        for (lesson, old) in self.all.iter().zip(&counterparts) {
            match *old {
                None => changes.added.push(lesson.id),
                Some(old) if self.is_same(&tree[lesson.id], before, &tree[old]) => {}
                Some(old) => changes.changed.push((lesson.id, old)),
            }
        }
        let kept: HashSet<MaterialId> = counterparts.into_iter().flatten().collect();
        changes.dropped = before
            .all
            .iter()
            .map(|lesson| lesson.id)
            .filter(|id| !kept.contains(id))
            .collect();
        changes
    }

    fn is_same(&self, new: &Material, before: &Self, old: &Material) -> bool {
        let [new_deck, old_deck] =
            [new, old].map(|it| it.deck.as_ref().map(|deck| deck.fingerprint()));
        let [new, old] = [new, old].map(|it| it.text().unwrap_or_default());
        let differs_in_stamp =
            || !self.stamp.is_empty() && old.split(&before.stamp).eq(new.split(&self.stamp));
        new_deck == old_deck && (new == old || differs_in_stamp())
    }
}

fn forget_shared_titles(lessons: &mut [Lesson]) {
    let mut uses: HashMap<Option<String>, usize> = HashMap::default();
    for lesson in lessons.iter() {
        *uses.entry(lesson.title.clone()).or_default() += 1;
    }
    for lesson in lessons {
        if uses[&lesson.title] > 1 {
            lesson.title = None;
        }
    }
}

impl<'a, T: Copy + Eq + std::hash::Hash> Counterparts<'a, T> {
    fn new() -> Self {
        Self { by_path: HashMap::default(), by_title: HashMap::default() }
    }

    fn add(&mut self, lesson: &'a Lesson, counterpart: T) {
        self.by_path.insert(&lesson.path, counterpart);
        self.by_title
            .extend(lesson.title.as_deref().map(|title| (title, counterpart)));
    }

    /// One for each lesson. No two get the same, and a path counts before any title.
    fn of_all(&self, lessons: &Lessons) -> Vec<Option<T>> {
        let mut taken = HashSet::default();
        let mut free = |found: Option<&T>| found.copied().filter(|found| taken.insert(*found));
        let mut all: Vec<Option<T>> = lessons
            .all
            .iter()
            .map(|lesson| free(self.by_path.get(&*lesson.path)))
            .collect();
        for (lesson, found) in lessons.all.iter().zip(&mut all) {
            *found = found.or_else(|| free(self.by_title.get(lesson.title.as_deref()?)));
        }
        all
    }
}
