//! Every published file and folder, as one tree.

use std::{ops::Index, sync::OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{
    Holdings,
    kinds::Kinds,
    layout::Layout,
    material::{Material, MaterialId, MaterialKind},
};
use crate::{
    base::{
        path::{CONTENT, SourcePath},
        titles,
    },
    decks::title_from_path,
};

/// A folder comes before all that it holds.
#[derive(Default)]
pub struct FileTree {
    all: Vec<Material>,
    by_path: HashMap<SourcePath, MaterialId>,
    other_paths: Vec<(SourcePath, MaterialId)>,
    /// By file name in lower case. Only a dead link needs it.
    by_name: OnceLock<HashMap<String, Vec<(SourcePath, MaterialId)>>>,
}

impl FileTree {
    /// The `content` folder, whose note is the home page's text.
    pub const ROOT: MaterialId = MaterialId(0);

    pub(super) fn new(holdings: Holdings<'_>) -> Self {
        let mut tree = Self::default();
        tree.add_folder(SourcePath::new(CONTENT), None);
        let (layout, kinds) = (Layout::new(holdings), Kinds::new(holdings));
        for source in holdings.selection.published().filter(|source| !layout.repeats.contains_key(&source.path)) {
            let (path, note) = (&source.path, holdings.library.note(&source.path));
            let id = match layout.folder_of_page.get(path) {
                Some(folder) => tree.folder(folder.clone(), &layout),
                None => {
                    let parent = path.below(CONTENT).map(|_| tree.folder(path.parent(), &layout));
                    tree.add(path.clone(), source.real.clone(), kinds.of(path), parent)
                }
            };
            if tree[id].is_folder() && path.subject() != tree[id].path {
                tree.other_paths.push((path.clone(), id));
            }
            tree.by_path.insert(path.clone(), id);
            let material = &mut tree.all[id.0];
            material.code = holdings.programs.get(path).cloned().flatten();
            material.note = note.cloned();
            material.deck = holdings.decks.get(path).cloned();
            if let Some(title) = material.own_title() {
                material.title = title.to_owned();
            } else if material.deck.is_some() {
                material.title = title_from_path(path);
            }
        }
        tree.add_repeats(&layout);
        tree
    }

    /// The same tree, with what each folder holds put in order.
    pub(super) fn arranged(mut self, arrange: impl Fn(&Self, &mut Vec<MaterialId>) + Sync) -> Self {
        let arrange = |material: &Material| {
            let mut children = material.children.clone();
            arrange(&self, &mut children);
            children
        };
        let arranged: Vec<Vec<MaterialId>> = self.all.par_iter().map(arrange).collect();
        self.all.iter_mut().zip(arranged).for_each(|(material, children)| material.children = children);
        self
    }

    /// The paths that lead to material which stands at another: a front page's, a project's root, a symbolic link's.
    pub fn other_paths(&self) -> &[(SourcePath, MaterialId)] {
        &self.other_paths
    }

    /// The material at a path. A folder's note gives the folder.
    pub fn at(&self, path: &str) -> Option<MaterialId> {
        self.by_path.get(path).copied()
    }

    /// The material that a list of lessons means by a path, which may lack its extension.
    pub(super) fn meant_by(&self, path: &SourcePath) -> Option<MaterialId> {
        // Sphinx takes `a.md` for `a.rst`.
        let other_forms = path.is_note().then(|| path.without_extension().with_note_extensions()).into_iter().flatten();
        path.with_note_extensions().chain([path.clone()]).chain(other_forms).find_map(|path| self.at(path.as_str()))
    }

    /// The paths whose last part is `name` in any letter case, in order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &(SourcePath, MaterialId)> + use<'_> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<_>> = HashMap::default();
            for (path, id) in &self.by_path {
                by_name.entry(path.name().to_lowercase()).or_default().push((path.clone(), *id));
            }
            by_name.values_mut().for_each(|paths| paths.sort());
            by_name
        });
        by_name.get(&name.to_lowercase()).into_iter().flatten()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = MaterialId> + ExactSizeIterator + use<> {
        (0..self.all.len()).map(MaterialId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.ids().zip(&self.all)
    }

    /// The folders above, the nearest first.
    pub fn ancestors(&self, id: MaterialId) -> impl Iterator<Item = MaterialId> {
        std::iter::successors(self[id].parent, |id| self[*id].parent)
    }

    /// A folder, and then all that lies below it, in order.
    pub fn subtree(&self, folder: MaterialId) -> impl Iterator<Item = MaterialId> {
        let mut waiting = vec![folder];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// For all material, the value of the nearest of these folders that it is or lies in.
    pub(super) fn inherited<T: Copy>(&self, folders: impl Iterator<Item = (MaterialId, T)>) -> Vec<Option<T>> {
        let mut values = vec![None; self.all.len()];
        folders.for_each(|(folder, value)| values[folder.0] = Some(value));
        for (id, material) in self.iter() {
            values[id.0] = values[id.0].or_else(|| values[material.parent?.0]);
        }
        values
    }

    fn folder(&mut self, path: SourcePath, layout: &Layout<'_>) -> MaterialId {
        if let Some(known) = self.at(path.as_str()) {
            return known;
        }
        if let Some(host) = layout.merged.get(&path) {
            let id = self.folder(host.clone(), layout);
            self.add_other_path(path, id);
            return id;
        }
        let parent = self.folder(path.parent(), layout);
        self.add_folder(path, Some(parent))
    }

    /// A folder that holds nothing but repeats leads to the folder that it mirrors.
    fn add_repeats(&mut self, layout: &Layout<'_>) {
        let mut repeats = Vec::from_iter(&layout.repeats);
        repeats.sort();
        for (repeat, kept) in repeats {
            for (repeat, kept) in repeat.ancestors().zip(kept.ancestors()) {
                let Some(id) = self.at(kept).filter(|_| self.at(repeat).is_none()) else { break };
                self.add_other_path(SourcePath::new(repeat), id);
            }
        }
    }

    fn add_other_path(&mut self, path: SourcePath, id: MaterialId) {
        self.by_path.insert(path.clone(), id);
        self.other_paths.push((path, id));
    }

    fn add_folder(&mut self, path: SourcePath, parent: Option<MaterialId>) -> MaterialId {
        self.add(path.clone(), path, MaterialKind::Folder, parent)
    }

    fn add(
        &mut self,
        path: SourcePath,
        real: SourcePath,
        kind: MaterialKind,
        parent: Option<MaterialId>,
    ) -> MaterialId {
        let id = MaterialId(self.all.len());
        let title = match kind {
            MaterialKind::Folder => titles::from_name(path.name()),
            MaterialKind::Lesson | MaterialKind::Page | MaterialKind::Slides => titles::from_name(path.stem()),
            MaterialKind::Source | MaterialKind::File => path.name().to_owned(),
        };
        if let Some(parent) = parent {
            self.all[parent.0].children.push(id);
        }
        self.by_path.insert(path.clone(), id);
        self.all.push(Material {
            path,
            real,
            kind,
            title,
            note: None,
            code: None,
            deck: None,
            parent,
            children: Vec::new(),
        });
        id
    }
}

impl Index<MaterialId> for FileTree {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.all[id.0]
    }
}
