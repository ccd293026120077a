//! The order of what a folder holds.

use foldhash::HashMap;

use super::{
    material::{Material, MaterialId},
    naming::{Naming, Role, Stage},
    natural::natural,
    schedule::Schedule,
    tree::FileTree,
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::Located,
    },
    courses::contents::Contents,
};

/// The place that a list gives each thing that it names, and the folders on the way to it.
#[derive(Default)]
pub struct Ranks(HashMap<MaterialId, usize>);

impl Ranks {
    /// From the `order` lists of courses and folders.
    pub fn of_settings(
        tree: &FileTree,
        contents: &Contents,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut ranks = Self::default();
        for (id, folder) in tree.iter().filter(|(_, material)| material.is_folder()) {
            let fronts = contents
                .library
                .settings_of(&folder.path)
                .chain(folder.note.iter().map(|note| &note.front));
            for name in fronts
                .map(|front| &front.course.order)
                .find(|order| !order.is_empty())
                .into_iter()
                .flatten()
            {
                let Some(path) = folder.path.join(&name.text) else { continue };
                match tree.meant_by(&path) {
                    Some(named) => ranks.add(tree, id, named),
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
        self.0.get(&id).copied().unwrap_or(usize::MAX)
    }

    pub fn names(&self, id: MaterialId) -> bool {
        self.0.contains_key(&id)
    }

    fn add(&mut self, tree: &FileTree, folder: MaterialId, named: MaterialId) {
        let rank = self.0.len();
        let steps = std::iter::once(named).chain(tree.ancestors(named));
        for step in steps.take_while(|step| *step != folder && *step != FileTree::ROOT) {
            self.0.entry(step).or_insert(rank);
        }
    }
}

/// By `order`, then by weight, then as a README lists it, then by name.
pub fn sorted(tree: FileTree, ranks: &Ranks) -> FileTree {
    let schedule = Schedule::of_readmes(&tree);
    tree.arranged(|tree, children| {
        let stated = |id: MaterialId| {
            (
                ranks.of(id),
                weight_key(tree[id].note.as_ref().and_then(|note| note.front.page.weight)),
            )
        };
        children.sort_by_cached_key(|id| (stated(*id), by_name(&tree[*id])));
        let unstated = children.partition_point(|id| stated(*id) < (usize::MAX, weight_key(None)));
        follow_schedule(&mut children[unstated..], &schedule, tree);
    })
}

fn by_name(material: &Material) -> impl Ord + use<> {
    // Code and data have no part in the course's plan.
    let naming = if material.may_teach() {
        Naming::of(material.stem())
    } else {
        Naming::plain(material.stem())
    };
    // An exercise follows the lecture of its number. One without a number follows all lectures.
    let group = (!naming.is_numbered()).then_some(naming.role);
    (
        naming.stage,
        group,
        natural(&naming.subject),
        naming.role,
        material.path.note_rank(),
        material.path.clone(),
    )
}

/// What the README names changes places among itself, and goes before what has nothing but the alphabet to place it.
fn follow_schedule(siblings: &mut [MaterialId], schedule: &Schedule, tree: &FileTree) {
    let teaching: Vec<MaterialId> =
        siblings.iter().copied().filter(|id| tree[*id].may_teach()).collect();
    let places = schedule.places(&teaching);
    if places.is_empty() {
        return;
    }
    let places_itself = |naming: Naming| {
        naming.is_numbered() || naming.stage != Stage::Middle || naming.role == Role::Lecture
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
                || (naming.role == Role::Lecture && !naming.is_numbered()))
    });
    let mut moved: Vec<MaterialId> = siblings.iter().copied().filter(moves).collect();
    moved.sort_by_key(|id| places.get(id).copied().unwrap_or(usize::MAX));
    siblings
        .iter_mut()
        .filter(|id| moves(id))
        .zip(moved)
        .for_each(|(slot, id)| *slot = id);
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
