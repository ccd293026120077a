//! The order of what a folder holds.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{
    Placement,
    material::{Material, MaterialId},
    naming::{Activity, Naming, Stage},
    natural::natural,
    timetable::Timetable,
    tree::FileTree,
};
use crate::{
    base::{
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, Problem},
        file::Located,
    },
    courses::contents::Contents,
};

/// What the lists of a course say of its order.
pub struct Ranks {
    /// The place that an `order` gives each thing that it names, and the folders on the way to it.
    of_order: HashMap<MaterialId, Decision<usize>>,
    timetable: Timetable,
}

impl Ranks {
    /// From the `order` lists of courses and folders.
    pub fn of_settings(
        tree: &FileTree,
        contents: &Contents,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut ranks =
            Self { of_order: HashMap::default(), timetable: Timetable::of_readmes(tree) };
        for (id, folder) in tree.iter().filter(|(_, material)| material.is_folder()) {
            let of_curator = contents
                .library
                .settings_of(&folder.path)
                .map(|front| (Origin::Curator, front));
            let of_curator = of_curator
                .chain(folder.stated.iter().map(|stated| (Origin::Curator, &stated.front)));
            let of_authors = folder.note.iter().map(|note| (Origin::Authors, &note.front));
            let mut fronts = of_curator.chain(of_authors);
            let Some((origin, front)) = fronts.find(|(_, front)| !front.course.order.is_empty())
            else {
                continue;
            };
            for name in &front.course.order {
                let Some(path) = folder.path.join(&name.text) else { continue };
                match tree.meant_by(&path) {
                    Some(named) => ranks.add(tree, id, named, origin),
                    // A draft keeps its place for later.
                    None if contents.selection.withholds(&path) => {}
                    None => diagnostics.push(not_in_folder(name, tree, folder)),
                }
            }
        }
        ranks
    }

    /// What no list names comes last.
    pub fn of(&self, id: MaterialId) -> usize {
        self.of_order.get(&id).map_or(usize::MAX, |rank| rank.value)
    }

    pub fn names(&self, id: MaterialId) -> bool {
        self.of_order.contains_key(&id)
    }

    /// Says what put some material in its place. `placement` is how the outline came by it.
    pub fn explain(
        &self,
        id: MaterialId,
        placement: Placement,
        tree: &FileTree,
    ) -> Decision<Placement> {
        let of_order = self
            .of_order
            .get(&id)
            .map(|rank| rank.origin.decides(placement, rank.source));
        let of_toc = (placement == Placement::Toc)
            .then(|| Origin::Authors.decides(placement, "the table of contents"));
        let of_weight = tree[id].setting(|page| page.weight.map(|_| placement));
        let guess = if self.timetable.names(id) { "a README's links" } else { "its name" };
        of_order
            .or(Decision::best([of_toc, of_weight]))
            .unwrap_or(Origin::Guess.decides(placement, guess))
    }

    fn add(&mut self, tree: &FileTree, folder: MaterialId, named: MaterialId, origin: Origin) {
        let rank = self.of_order.len();
        let steps = std::iter::once(named).chain(tree.ancestors(named));
        for step in steps.take_while(|step| *step != folder && *step != FileTree::ROOT) {
            self.of_order.entry(step).or_insert(origin.decides(rank, "`order`"));
        }
    }
}

/// By `order`, then by weight, then as a README lists it, then by name.
pub fn sorted(tree: FileTree, ranks: &Ranks) -> FileTree {
    tree.arranged(|tree, children| {
        let stated = |id: MaterialId| (ranks.of(id), weight_key(weight(&tree[id])));
        children.sort_by_cached_key(|id| (stated(*id), by_name(&tree[*id])));
        let unstated = children.partition_point(|id| stated(*id) < (usize::MAX, weight_key(None)));
        follow_timetable(&mut children[unstated..], &ranks.timetable, tree);
        put_solutions_after_tasks(&mut children[unstated..], tree);
    })
}

pub fn weight(material: &Material) -> Option<f64> {
    material.front()?.page.weight
}

fn by_name(material: &Material) -> impl Ord + use<> {
    // Code and data have no part in the course's plan.
    let naming = if material.may_teach() {
        Naming::of(material.stem())
    } else {
        Naming::plain(material.stem())
    };
    // An exercise follows the lecture of its number. One without a number follows all lectures.
    let group = (!naming.is_numbered()).then_some(naming.activity);
    (
        naming.stage,
        group,
        natural(&naming.subject),
        naming.activity,
        material.path.note_rank(),
        material.path.clone(),
    )
}

/// Sorts the siblings that the README names in its order, ahead of those that only the alphabet
/// would place.
fn follow_timetable(siblings: &mut [MaterialId], timetable: &Timetable, tree: &FileTree) {
    let teaching: Vec<MaterialId> =
        siblings.iter().copied().filter(|id| tree[*id].may_teach()).collect();
    let places = timetable.places(&teaching);
    if places.is_empty() {
        return;
    }
    let places_itself = |naming: Naming| {
        naming.is_numbered()
            || naming.stage != Stage::Middle
            || naming.activity == Activity::Lecture
    };
    let moves = |id: &MaterialId| {
        places.contains_key(id)
            || (tree[*id].may_teach() && !places_itself(Naming::of(tree[*id].stem())))
    };
    // Openings and lectures that it passes over come before all that it names.
    siblings.sort_by_cached_key(|id| {
        let naming = Naming::of(tree[*id].stem());
        moves(id)
            || !(matches!(naming.stage, Stage::Opening(_))
                || (naming.activity == Activity::Lecture && !naming.is_numbered()))
    });
    let mut moved: Vec<MaterialId> = siblings.iter().copied().filter(moves).collect();
    moved.sort_by_key(|id| places.get(id).copied().unwrap_or(usize::MAX));
    siblings
        .iter_mut()
        .filter(|id| moves(id))
        .zip(moved)
        .for_each(|(slot, id)| *slot = id);
    restore_series(siblings, &teaching, tree);
}

/// Names that differ only in their last number give a surer order than a README, which may mention
/// `part2` before `part1`. `by_name` lists them in that order.
fn restore_series(siblings: &mut [MaterialId], by_name: &[MaterialId], tree: &FileTree) {
    let series_of = |id: MaterialId| tree[id].stem().trim_end_matches(|c: char| c.is_ascii_digit());
    let mut series: HashMap<&str, VecDeque<MaterialId>> = HashMap::default();
    for id in by_name {
        series.entry(series_of(*id)).or_default().push_back(*id);
    }
    for slot in siblings.iter_mut().filter(|id| tree[**id].may_teach()) {
        *slot = series
            .get_mut(series_of(*slot))
            .and_then(VecDeque::pop_front)
            .unwrap_or(*slot);
    }
}

/// A solution follows the last of its siblings that has its number, or else its name.
fn put_solutions_after_tasks(siblings: &mut [MaterialId], tree: &FileTree) {
    let namings: Vec<_> = siblings
        .iter()
        .map(|id| tree[*id].may_teach().then(|| Naming::of(tree[*id].stem())))
        .collect();
    let mut last_task: HashMap<&str, usize> = HashMap::default();
    let mut solutions = Vec::new();
    for (index, naming) in namings.iter().enumerate() {
        match naming {
            Some(naming) if naming.activity == Activity::Solution => {
                solutions.push((index, naming.task()))
            }
            Some(naming) => drop(last_task.insert(naming.task(), index)),
            None => {}
        }
    }
    let mut places: Vec<_> = siblings
        .iter()
        .enumerate()
        .map(|(index, id)| (index, false, index, *id))
        .collect();
    for (index, task) in solutions {
        let place = last_task.get(task).map_or(index, |last| index.max(*last));
        places[index] = (place, true, index, siblings[index]);
    }
    places.sort();
    siblings
        .iter_mut()
        .zip(places)
        .for_each(|(slot, (.., id))| *slot = id);
}

/// Lighter first, and what has no weight last.
pub fn weight_key(weight: Option<f64>) -> i64 {
    weight.map_or(i64::MAX, |weight| (weight * 1e6) as i64)
}

fn not_in_folder(name: &Located, tree: &FileTree, folder: &Material) -> Diagnostic {
    let path = folder.path.join(&name.text).unwrap_or_default();
    let siblings = tree
        .at(path.parent().as_str())
        .into_iter()
        .flat_map(|parent| &tree[parent].children);
    let names = siblings.flat_map(|id| [tree[*id].path.name(), tree[*id].path.stem()]);
    let fault = Diagnostic::warning(
        Problem::MissingLesson,
        format!("`order` names `{}`, which is not in this folder", name.text),
    );
    fault.at(name.span.clone()).suggest(path.name(), names)
}
