//! The order of what a folder holds.

use foldhash::HashMap;

use super::{
    Holdings,
    material::{Material, MaterialId},
    natural::natural,
    tree::FileTree,
};
use crate::base::{diagnostic::Diagnostic, file::Located};

/// The place that a list gives each thing that it names, and the folders on the way to it.
#[derive(Default)]
pub struct Ranks(HashMap<MaterialId, usize>);

impl Ranks {
    /// From the `order` lists of courses and folders.
    pub fn of_settings(tree: &FileTree, holdings: Holdings<'_>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut ranks = Self::default();
        for (id, folder) in tree.iter().filter(|(_, material)| material.is_folder()) {
            let fronts = holdings.library.settings_of(&folder.path).chain(folder.note.iter().map(|note| &note.front));
            for name in fronts.map(|front| &front.order).find(|order| !order.is_empty()).into_iter().flatten() {
                let Some(path) = folder.path.join(&name.text) else { continue };
                match tree.meant_by(&path) {
                    Some(named) => ranks.add(tree, id, named),
                    // A draft keeps its place for later.
                    None if holdings.selection.withholds(&path) => {}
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

pub fn sorted(tree: FileTree, ranks: &Ranks) -> FileTree {
    tree.sorted_by(|tree, id| {
        let material = &tree[id];
        let weight = material.note.as_ref().and_then(|note| note.front.weight);
        let is_solution = material.stem().to_lowercase().starts_with("solution");
        let name = (natural(material.stem()), material.path.note_rank(), material.path.clone());
        (ranks.of(id), weight_key(weight), is_solution, name)
    })
}

/// Lighter first, and what has no weight last.
pub fn weight_key(weight: Option<f64>) -> i64 {
    weight.map_or(i64::MAX, |weight| (weight * 1e6) as i64)
}

fn not_in_folder(name: &Located, tree: &FileTree, folder: &Material) -> Diagnostic {
    let path = folder.path.join(&name.text).unwrap_or_default();
    let siblings = tree.at(path.parent().as_str()).into_iter().flat_map(|parent| &tree[parent].children);
    let names = siblings.flat_map(|id| [tree[*id].path.name(), tree[*id].path.stem()]);
    let fault = Diagnostic::warning(format!("`order` names `{}`, which is not in this folder", name.text));
    fault.at(name.span.clone()).suggest(path.name(), names)
}
