//! The order in which the timetables and lists of a README name what lies below it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::{material::MaterialId, tree::FileTree};
use crate::{
    archive::catalog::MaterialKind,
    base::{
        html,
        path::{COURSES, SourcePath},
    },
    files::sources::LocalLink,
};

/// For what a README leads to or through: how far down the tree that README lies, and the link's
/// place in it.
pub struct Timetable(HashMap<MaterialId, (usize, usize)>);

impl Timetable {
    pub fn of_readmes(tree: &FileTree) -> Self {
        let folders: Vec<MaterialId> = tree
            .ids()
            .filter(|id| tree[*id].is_folder() && tree[*id].path.below(COURSES).is_some())
            .collect();
        // A folder comes before those in it, so the nearest README has the last word.
        let places: Vec<_> = folders
            .into_par_iter()
            .flat_map_iter(|folder| places_in(folder, tree))
            .collect();
        Self(places.into_iter().collect())
    }

    pub fn names(&self, id: MaterialId) -> bool {
        self.0.contains_key(&id)
    }

    /// The places that the nearest README gives to these siblings. It must name two of them.
    pub fn places(&self, siblings: &[MaterialId]) -> HashMap<MaterialId, usize> {
        let named = || siblings.iter().filter_map(|id| Some((*id, *self.0.get(id)?)));
        let nearest = named().map(|(_, (depth, _))| depth).max();
        let places: HashMap<_, _> = named()
            .filter(|(_, (depth, _))| Some(*depth) == nearest)
            .map(|(id, (_, place))| (id, place))
            .collect();
        if places.len() > 1 { places } else { HashMap::default() }
    }
}

fn places_in(folder: MaterialId, tree: &FileTree) -> Vec<(MaterialId, (usize, usize))> {
    let Some(note) = &tree[folder].note else { return Vec::new() };
    let mut mentions: HashMap<MaterialId, Vec<usize>> = HashMap::default();
    let targets = note
        .document
        .listed_links
        .iter()
        .filter_map(|link| target(link, &note.file.path, tree));
    for (place, target) in targets
        .enumerate()
        .filter(|(_, target)| tree.ancestors(*target).any(|above| above == folder))
    {
        for step in std::iter::once(target)
            .chain(tree.ancestors(target))
            .take_while(|step| *step != folder)
        {
            mentions.entry(step).or_default().push(place);
        }
    }
    // The middle mention counts, since a README may well point ahead or back.
    let depth = tree.ancestors(folder).count();
    mentions
        .into_iter()
        .map(|(id, all)| (id, (depth, all[if all.len() > 2 { all.len() / 2 } else { 0 }])))
        .collect()
}

fn target(link: &str, readme: &SourcePath, tree: &FileTree) -> Option<MaterialId> {
    // Many link to their own files by way of the forge.
    let on_forge = || {
        Some(
            ["/tree/", "/blob/"]
                .iter()
                .find_map(|view| link.split_once(view))?
                .1
                .split_once('/')?
                .1,
        )
    };
    let written =
        if html::scheme(link).is_some() { format!("/{}", on_forge()?) } else { link.to_owned() };
    LocalLink::parse(&written)
        .readings(readme)
        .flatten()
        .find_map(|path| lesson_at(&path, tree))
}

/// A link to slides places the note that they were made from. A link to data places nothing.
fn lesson_at(path: &SourcePath, tree: &FileTree) -> Option<MaterialId> {
    let notes = path
        .is_deck()
        .then(|| path.without_extension().with_note_extensions());
    let of_slides = notes.into_iter().flatten().find_map(|note| tree.at(note.as_str()));
    let found = of_slides.or_else(|| tree.meant_by(path))?;
    let is_data = tree[found].kind == MaterialKind::File
        || tree[found].code.as_ref().is_some_and(|code| code.language.is_data());
    (!is_data).then_some(found)
}
