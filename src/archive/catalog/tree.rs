//! Every published file and folder, as one tree.

use std::{ops::Index, sync::OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{
    layout::TreeLayout,
    material::{Material, MaterialId},
    roles::Roles,
    titles,
};
use crate::{
    base::path::{CONTENT, SourcePath},
    courses::{contents::Contents, notes::Note},
    files::sources::Source,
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

    pub(super) fn new(contents: &Contents) -> Self {
        let mut tree = Self::default();
        tree.add(Material::of_folder(SourcePath::new(CONTENT), contents), None);
        let (layout, roles) = (TreeLayout::new(contents), Roles::new(contents));
        let files: Vec<&Source> = contents
            .selection
            .published()
            .filter(|source| !layout.repeats.contains_key(&source.path))
            .collect();
        let files: Vec<Material> = files
            .into_par_iter()
            .map(|source| Material::of_file(source, roles.of(source), contents))
            .collect();
        for file in files {
            match layout.folder_of_page.get(&file.path) {
                Some(folder) => tree.add_page_of(folder, file, &layout),
                None => {
                    let parent = file
                        .path
                        .below(CONTENT)
                        .map(|_| tree.folder(file.path.parent(), &layout));
                    tree.add(file, parent);
                }
            }
        }
        tree.add_repeats(&layout);
        for (id, title) in titles::of_their_own(&tree) {
            tree.all[id.0].title = title;
        }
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
        self.all
            .iter_mut()
            .zip(arranged)
            .for_each(|(material, children)| material.children = children);
        self
    }

    /// The paths that lead to material which stands at another: a front page's, a project's root, a
    /// symbolic link's.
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
        let other_forms = path
            .is_note()
            .then(|| path.without_extension().with_note_extensions())
            .into_iter()
            .flatten();
        path.with_note_extensions()
            .chain([path.clone()])
            .chain(other_forms)
            .find_map(|path| self.at(path.as_str()))
    }

    /// The notes that a folder holds, and those of its own folders, in order.
    pub(super) fn notes_in(
        &self,
        folder: &str,
    ) -> impl Iterator<Item = (MaterialId, &Note)> + use<'_> {
        let children = self.at(folder).into_iter().flat_map(|folder| &self[folder].children);
        children.filter_map(|id| Some((*id, self[*id].note.as_deref()?)))
    }

    /// The paths whose last part is `name` in any letter case, in order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &(SourcePath, MaterialId)> + use<'_> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<_>> = HashMap::default();
            for (path, id) in &self.by_path {
                by_name
                    .entry(path.name().to_lowercase())
                    .or_default()
                    .push((path.clone(), *id));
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
    pub(super) fn inherited<T: Copy>(
        &self,
        folders: impl Iterator<Item = (MaterialId, T)>,
    ) -> Vec<Option<T>> {
        let mut values = vec![None; self.all.len()];
        folders.for_each(|(folder, value)| values[folder.0] = Some(value));
        for (id, material) in self.iter() {
            values[id.0] = values[id.0].or_else(|| values[material.parent?.0]);
        }
        values
    }

    fn folder(&mut self, path: SourcePath, layout: &TreeLayout<'_>) -> MaterialId {
        if let Some(known) = self.at(path.as_str()) {
            return known;
        }
        if let Some(host) = layout.merged.get(&path) {
            let id = self.folder(host.clone(), layout);
            self.add_other_path(path, id);
            return id;
        }
        let parent = self.folder(path.parent(), layout);
        self.add(Material::of_folder(path, layout.contents), Some(parent))
    }

    /// A folder that holds nothing but repeats leads to the folder that it mirrors.
    fn add_repeats(&mut self, layout: &TreeLayout<'_>) {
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

    fn add_page_of(&mut self, folder: &SourcePath, page: Material, layout: &TreeLayout<'_>) {
        let id = self.folder(folder.clone(), layout);
        if page.path.subject() != self[id].path {
            self.other_paths.push((page.path.clone(), id));
        }
        self.by_path.insert(page.path.clone(), id);
        let folder = &mut self.all[id.0];
        folder.title = folder.title.clone().unless_outranked_by(page.title);
        folder.role = folder.role.clone().unless_outranked_by(page.role);
        (folder.note, folder.stated) = (page.note, page.stated);
    }

    fn add(&mut self, material: Material, parent: Option<MaterialId>) -> MaterialId {
        let id = MaterialId(self.all.len());
        if let Some(parent) = parent {
            self.all[parent.0].children.push(id);
        }
        self.by_path.insert(material.path.clone(), id);
        self.all.push(Material { parent, ..material });
        id
    }
}

impl Index<MaterialId> for FileTree {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.all[id.0]
    }
}
