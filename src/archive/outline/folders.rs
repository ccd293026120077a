//! The outline that folders give where no table of contents does.

use foldhash::HashMap;

use super::chapter::{Arranger, Chapter, Origin};
use crate::{
    archive::material::{Material, MaterialId, MaterialKind},
    base::{diagnostic::Diagnostic, titles},
};

impl Arranger<'_> {
    /// A folder's notes and slides that have no place yet, and the folders in it that hold any.
    pub fn listing(&mut self, folder: MaterialId, diagnostics: &mut Vec<Diagnostic>) -> Vec<Chapter> {
        let tree = self.tree;
        let mut listed: Vec<(&Material, Chapter)> = Vec::new();
        for &child in &tree[folder].children {
            if !self.is_placed(child) {
                listed.extend(self.chapter_for(child, diagnostics).map(|chapter| (&tree[child], chapter)));
            }
        }
        let mut uses: HashMap<String, usize> = HashMap::from_iter([(self.course_title.to_owned(), 1)]);
        for (_, chapter) in &listed {
            *uses.entry(chapter.title.clone()).or_default() += 1;
        }
        for (child, chapter) in listed.iter_mut().filter(|(_, chapter)| uses[&chapter.title] > 1) {
            chapter.title = told_apart(&chapter.title, child);
        }
        listed.into_iter().map(|(_, chapter)| chapter).collect()
    }

    pub fn is_placed(&self, id: MaterialId) -> bool {
        let is_form_of_placed =
            !self.tree[id].is_folder() && self.pairs.twin(id).is_some_and(|twin| self.placed.contains(&twin));
        self.placed.contains(&id) || is_form_of_placed
    }

    fn chapter_for(&mut self, id: MaterialId, diagnostics: &mut Vec<Diagnostic>) -> Option<Chapter> {
        let material = &self.tree[id];
        let is_listed = match material.kind {
            MaterialKind::Folder => return self.chapter_for_folder(id, diagnostics),
            MaterialKind::Lesson => !(material.path.is_notebook() && self.pairs.twin(id).is_some()),
            MaterialKind::Slides => self.pairs.lesson_of(id).is_none(),
            MaterialKind::Source | MaterialKind::Page | MaterialKind::File => false,
        };
        is_listed.then(|| Chapter::of(id, self.tree, Origin::Folders))
    }

    fn chapter_for_folder(&mut self, id: MaterialId, diagnostics: &mut Vec<Diagnostic>) -> Option<Chapter> {
        let (tree, mut children) = (self.tree, self.chapters_in(id, diagnostics));
        let folder = &tree[id];
        match children[..] {
            [] if folder.note.is_none() => None,
            // A folder's only lesson stands for it. What told it apart there no longer counts among new siblings.
            [Chapter { target: Some(only), .. }] if folder.note.is_none() && !tree[only].is_folder() => {
                let own = tree[only].own_title();
                Some(Chapter { title: own.unwrap_or(&folder.title).to_owned(), ..children.pop()? })
            }
            _ => Some(Chapter { children, ..Chapter::of(id, tree, Origin::Folders) }),
        }
    }
}

/// The name goes first, since a narrow sidebar cuts a title's end.
fn told_apart(title: &str, named: &Material) -> String {
    let name = titles::from_name(named.stem());
    match named.kind {
        MaterialKind::Slides => format!("{title} ({})", named.path.extension().to_uppercase()),
        _ if name == title => name,
        _ => format!("{name}: {title}"),
    }
}
