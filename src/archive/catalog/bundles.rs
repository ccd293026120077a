//! What a participant takes to a cluster: the code, data, notebooks and instructions of a course or
//! an edition.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{
    Outline,
    material::{MaterialId, MaterialKind},
    tree::FileTree,
};
use crate::{
    base::{conventions::housekeeping, path::SourcePath},
    courses::{contents::Contents, notes::Relation},
    files::sources::Source,
};

/// The extensions of a web site's own files, which do not belong in a bundle of exercises.
const MACHINERY: [&str; 12] =
    ["css", "scss", "js", "mjs", "map", "html", "htm", "woff", "woff2", "ttf", "otf", "eot"];

/// For each folder that has one, the files in its bundle with the material that each is, in order.
pub struct Bundles(HashMap<MaterialId, Vec<(Source, MaterialId)>>);

impl Bundles {
    pub(super) fn of(
        folders: impl Iterator<Item = MaterialId>,
        tree: &FileTree,
        outline: &Outline,
        contents: &Contents,
    ) -> Self {
        let bundle = |folder: MaterialId| {
            let mut all = members(&tree[folder].path, tree, contents)?;
            all.extend(instructions(folder, &all, tree, outline, contents));
            Some((folder, all))
        };
        Self(Vec::from_iter(folders).into_par_iter().filter_map(bundle).collect())
    }

    pub fn get(&self, folder: MaterialId) -> Option<&[(Source, MaterialId)]> {
        self.0.get(&folder).map(Vec::as_slice)
    }
}

/// The exercises' notes, and the README of each folder that has a program to work on.
fn instructions(
    folder: MaterialId,
    members: &[(Source, MaterialId)],
    tree: &FileTree,
    outline: &Outline,
    contents: &Contents,
) -> Vec<(Source, MaterialId)> {
    let exercises = outline.all_in(folder).filter(|entry| entry.is_exercise());
    let programs = members
        .iter()
        .filter(|(_, id)| tree[*id].kind == MaterialKind::Source);
    let readmes = programs
        .filter_map(|(_, id)| tree[*id].parent)
        .filter(|id| *id != folder);
    let ids: BTreeSet<_> = exercises.filter_map(|entry| entry.target).chain(readmes).collect();
    let note = |id: MaterialId| {
        let path = &tree[id].note.as_ref()?.file.path;
        let is_wanted = !path.is_notebook() && path.below(tree[folder].path.as_str()).is_some();
        Some((contents.selection.get(path).filter(|_| is_wanted)?.clone(), id))
    };
    ids.into_iter().filter_map(note).collect()
}

/// A file that a symbolic link repeats is there at each of its paths. `None` if there is nothing to
/// work on.
fn members(
    folder: &SourcePath,
    tree: &FileTree,
    contents: &Contents,
) -> Option<Vec<(Source, MaterialId)>> {
    let files = || contents.selection.published_below(folder);
    let notebooks = files().map(|file| &file.path).filter(|path| path.is_notebook());
    let of_notebooks = notebooks.flat_map(|path| contents.library.leads_of(path));
    let shown: HashSet<&SourcePath> = of_notebooks
        .filter(|lead| lead.relation == Relation::Shown)
        .map(|lead| &lead.source.path)
        .collect();
    let is_member = |(Source { path, .. }, id): &(&Source, MaterialId)| match tree[*id].kind {
        _ if path.is_media() => path.is_picture() && (shown.contains(path) || is_input(*id, tree)),
        _ if tree[*id].transcript.is_some() => false,
        MaterialKind::Source | MaterialKind::File => {
            let is_project_file = contents
                .projects
                .of(path)
                .is_some_and(|project| project.file == *path);
            !path.is_deck() && !path.has_extension(&MACHINERY) && !is_project_file
        }
        _ => path.is_notebook(),
    };
    let members = files()
        .filter_map(|file| Some((file, tree.at(file.path.as_str())?)))
        .filter(is_member);
    let members: Vec<_> = members.map(|(file, id)| (file.clone(), id)).collect();
    let is_to_work_on = |(Source { path, class, .. }, id): &(Source, MaterialId)| {
        path.is_notebook()
            || (!class.is_housekeeping
                && !housekeeping::is_license(path)
                && tree[*id].code.as_ref().is_none_or(|code| !code.language.is_data()))
    };
    members.iter().any(is_to_work_on).then_some(members)
}

/// Whether a program beside a file names it.
fn is_input(id: MaterialId, tree: &FileTree) -> bool {
    let beside = tree[id].parent.into_iter().flat_map(|folder| &tree[folder].children);
    let mut programs = beside.filter_map(|other| tree[*other].code.as_ref());
    programs.any(|code| code.file.text.contains(tree[id].path.name()))
}
