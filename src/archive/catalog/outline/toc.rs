//! The outline that a project's table of contents gives.

use super::chapter::{Arranger, Chapter, Placement};
use crate::{
    archive::catalog::{
        Decision,
        material::{MaterialId, MaterialKind},
        order::{weight, weight_key},
    },
    base::{
        decision::Origin,
        diagnostic::{Diagnostic, Problem, Report},
        file::Located,
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::settings::Patterns,
};

/// Where the paths in a table of contents start.
#[derive(Clone, Copy)]
struct Start<'a> {
    /// The folder that the project arranges. It can place nothing from outside that.
    host: MaterialId,
    root: &'a SourcePath,
    folder: &'a SourcePath,
}

impl Arranger<'_> {
    /// What a folder's project lists, and then what it leaves out.
    pub fn chapters_in(
        &mut self,
        folder: MaterialId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let (projects, path) = (&self.contents.projects, &self.tree[folder].path);
        let root = projects.of(path).map_or(path, |project| &project.root);
        let start = Start { host: folder, root, folder: root };
        let mut chapters =
            self.items(projects.at(path).map_or(&[], |project| &project.toc), start, diagnostics);
        chapters.extend(self.listed_in_note(folder, start, diagnostics));
        if projects.at(path).is_some_and(|project| project.weights_give_places) {
            chapters.splice(..0, self.weighted(folder, diagnostics));
        }
        if chapters.is_empty() {
            return self.listing(folder, diagnostics);
        }
        self.apply_own_order(&mut chapters, folder);
        chapters
            .iter_mut()
            .for_each(|chapter| self.add_leftovers(chapter, diagnostics));
        chapters.extend(
            self.listing(folder, diagnostics)
                .into_iter()
                .map(|rest| rest.with_placement(Placement::Leftover)),
        );
        chapters
    }

    fn items(
        &mut self,
        items: &[TocItem],
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let mut chapters = Vec::new();
        for item in items {
            match &item.target {
                TocTarget::Part => chapters.extend(self.item(item, None, start, diagnostics)),
                TocTarget::Path(written) => {
                    let target = self.find(written, start, diagnostics);
                    chapters.extend(self.item(item, target, start, diagnostics));
                }
                TocTarget::Glob(pattern) => {
                    for target in self.matching(pattern, start, diagnostics) {
                        chapters.extend(self.item(item, Some(target), start, diagnostics));
                    }
                }
                TocTarget::Contents(written) => {
                    chapters.extend(
                        start
                            .join(written)
                            .into_iter()
                            .flat_map(|path| self.contents(&path, start, diagnostics)),
                    );
                }
            }
        }
        chapters
    }

    fn contents(
        &mut self,
        path: &SourcePath,
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let folder = self
            .tree
            .at(path.as_str())
            .filter(|id| *id == start.host || self.lies_in(*id, start.host));
        let listing = folder
            .map(|folder| self.listing_below(path, folder, diagnostics))
            .unwrap_or_default();
        listing.iter().for_each(|chapter| self.mark_as_placed(chapter));
        // Generators do not show the numbers in names.
        listing
            .into_iter()
            .map(|chapter| Chapter { label: None, ..chapter.with_placement(Placement::Toc) })
            .collect()
    }

    /// What a folder holds that has a weight, such as a `nav_order`, and so is in a theme's menu.
    fn weighted(&mut self, folder: MaterialId, diagnostics: &mut Vec<Diagnostic>) -> Vec<Chapter> {
        let mut chapters = self.listing(folder, diagnostics);
        chapters
            .retain(|chapter| chapter.target.is_some_and(|id| weight(&self.tree[id]).is_some()));
        chapters.iter().for_each(|chapter| self.mark_as_placed(chapter));
        chapters
    }

    /// What a note's own table of contents lists.
    fn listed_in_note(
        &mut self,
        id: MaterialId,
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let Some(note) = &self.tree[id].note else { return Vec::new() };
        self.items(
            &note.document.toc,
            Start { folder: &note.file.path.parent(), ..start },
            diagnostics,
        )
    }

    /// One chapter, unless the item has no page and no title: then its children take its place.
    fn item(
        &mut self,
        item: &TocItem,
        target: Option<MaterialId>,
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        // A page that is named twice stands where it is named first.
        let target = target
            .filter(|target| self.lies_in(*target, start.host) && self.placed.insert(*target));
        let mut children = self.items(&item.children, start, diagnostics);
        children.extend(
            target
                .into_iter()
                .flat_map(|target| self.listed_in_note(target, start, diagnostics)),
        );
        let listed = target.filter(|target| self.tree[*target].is_stated_to_teach() != Some(false));
        match (listed, item.title.clone()) {
            (Some(target), label) => {
                let own = self.tree[target].title.clone();
                let label = label.filter(|_| own.origin < Origin::Curator);
                let title = match &label {
                    Some(label) => own.unless_outranked_by(of_toc(label.clone())),
                    None => own,
                };
                vec![Chapter {
                    title,
                    label,
                    target: Some(target),
                    placement: Placement::Toc,
                    children,
                }]
            }
            (None, Some(title)) if !children.is_empty() => {
                vec![Chapter {
                    title: of_toc(title),
                    label: None,
                    target: None,
                    placement: Placement::Toc,
                    children,
                }]
            }
            (None, _) => children,
        }
    }

    fn find(
        &self,
        written: &Located,
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<MaterialId> {
        let path = start.join(written)?;
        let found = self.tree.meant_by(&path);
        if found.is_none() && !self.contents.selection.withholds(&path) {
            let message =
                format!("the table of contents names `{}`, which does not exist", written.text);
            diagnostics.push(
                Diagnostic::warning(Problem::MissingLesson, message).at(written.span.clone()),
            );
        }
        found
    }

    fn matching(
        &self,
        pattern: &Located,
        start: Start<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<MaterialId> {
        let glob = start
            .join(pattern)
            .and_then(|path| Patterns::glob(&path, &pattern.span).report(diagnostics));
        let (Some(glob), Some(root)) = (glob, self.tree.at(start.root.as_str())) else {
            return Vec::new();
        };
        let mut notes: Vec<(SourcePath, MaterialId)> = Vec::new();
        for id in self.tree.subtree(root).filter(|id| !self.is_placed(*id)) {
            if let Some(note) = self.tree[id]
                .note
                .as_ref()
                .filter(|note| glob.matches_note(&note.file.path))
            {
                notes.push((note.file.path.without_extension(), id));
            }
        }
        notes.sort();
        notes.into_iter().map(|(_, id)| id).collect()
    }

    fn lies_in(&self, id: MaterialId, folder: MaterialId) -> bool {
        self.tree.ancestors(id).any(|above| above == folder)
    }

    fn mark_as_placed(&mut self, chapter: &Chapter) {
        self.placed.extend(chapter.target);
        chapter.children.iter().for_each(|child| self.mark_as_placed(child));
    }

    /// The notes that a listed folder holds and the table leaves out follow that folder's listed
    /// ones.
    fn add_leftovers(&mut self, chapter: &mut Chapter, diagnostics: &mut Vec<Diagnostic>) {
        chapter
            .children
            .iter_mut()
            .for_each(|child| self.add_leftovers(child, diagnostics));
        if let Some(folder) = chapter.target.filter(|id| self.tree[*id].is_folder()) {
            let rest = self.chapters_in(folder, diagnostics);
            chapter
                .children
                .extend(rest.into_iter().map(|rest| rest.with_placement(Placement::Leftover)));
        }
    }

    /// The course's own `order` wins over the table, and adds the lessons that the table lacks.
    fn apply_own_order(&mut self, chapters: &mut Vec<Chapter>, folder: MaterialId) {
        let tree = self.tree;
        let is_lesson =
            |id: &MaterialId| tree[*id].note.is_some() || tree[*id].kind == MaterialKind::Slides;
        for id in tree.subtree(folder).filter(is_lesson) {
            if id != folder && self.ranks.names(id) && self.placed.insert(id) {
                chapters.push(Chapter::of(id, tree, Placement::Toc));
            }
        }
        self.sort_by_rank(chapters);
    }

    fn sort_by_rank(&self, chapters: &mut [Chapter]) {
        chapters
            .iter_mut()
            .for_each(|chapter| self.sort_by_rank(&mut chapter.children));
        chapters.sort_by_key(|chapter| {
            let firsts = std::iter::successors(Some(chapter), |chapter| chapter.children.first());
            let rank = firsts
                .filter_map(|chapter| chapter.target)
                .map(|id| self.ranks.of(id))
                .min();
            let stated = chapter.target.and_then(|id| self.tree[id].stated.as_ref());
            (rank, weight_key(stated.and_then(|stated| stated.front.page.weight)))
        });
    }
}

impl Start<'_> {
    fn join(self, written: &Located) -> Option<SourcePath> {
        if written.text.starts_with('/') { self.root } else { self.folder }.join(&written.text)
    }
}

fn of_toc(title: String) -> Decision<String> {
    Origin::Authors.decides(title, "the table of contents")
}
