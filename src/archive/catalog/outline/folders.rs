//! The outline that folders give where no table of contents does.

use foldhash::HashMap;

use super::chapter::{Arranger, Chapter, Placement};
use crate::{
    archive::catalog::{
        Decision,
        material::{Material, MaterialId, MaterialKind},
        naming::ordinal,
        natural::natural,
        roles::is_blank,
    },
    base::{
        conventions::{figure, vendored},
        decision::Origin,
        diagnostic::Diagnostic,
        path::SourcePath,
        titles,
    },
};

impl Arranger<'_> {
    /// A folder's notes and slides that have no place yet, and the folders in it that hold any.
    pub fn listing(
        &mut self,
        folder: MaterialId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        self.listing_below(&self.tree[folder].path, folder, diagnostics)
    }

    /// The same, for those at a path. A project's root shares its folder with what lies beside it.
    pub fn listing_below(
        &mut self,
        path: &SourcePath,
        folder: MaterialId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let tree = self.tree;
        let mut listed: Vec<(&Material, Chapter)> = Vec::new();
        for &child in &tree[folder].children {
            if !self.is_placed(child) && tree[child].path.below(path.as_str()).is_some() {
                listed.extend(
                    self.chapter_for(child, diagnostics)
                        .map(|chapter| (&tree[child], chapter)),
                );
            }
        }
        let mut uses: HashMap<String, usize> =
            HashMap::from_iter([(self.course_title.to_owned(), 1)]);
        for (_, chapter) in &listed {
            *uses.entry(chapter.title.value.clone()).or_default() += 1;
        }
        for (child, chapter) in listed.iter_mut().filter(|(_, chapter)| {
            uses[&chapter.title.value] > 1 && chapter.title.origin < Origin::Curator
        }) {
            // Lists stand under the course's title already.
            chapter.label =
                (chapter.title.value == self.course_title).then(|| titles::from_name(child.stem()));
            let title = told_apart(&chapter.title.value, child);
            chapter.title = Origin::Guess.decides(title, "its name and a title that it shares");
        }
        keep_numbers(&mut listed);
        listed.into_iter().map(|(_, chapter)| chapter).collect()
    }

    pub fn is_placed(&self, id: MaterialId) -> bool {
        let is_form_of_placed = !self.tree[id].is_folder()
            && self.pairs.twin(id).is_some_and(|twin| self.placed.contains(&twin));
        self.placed.contains(&id) || is_form_of_placed
    }

    fn chapter_for(
        &mut self,
        id: MaterialId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Chapter> {
        let material = &self.tree[id];
        let stands_in = |other: MaterialId| {
            self.tree[other].may_teach() && self.tree[other].path.within_course().is_some()
        };
        let is_listed = match material.kind {
            MaterialKind::Folder => return self.chapter_for_folder(id, diagnostics),
            MaterialKind::Lesson => {
                !(material.path.is_notebook() && self.pairs.twin(id).is_some_and(stands_in))
            }
            MaterialKind::Slides => {
                !self.pairs.lesson_of(id).is_some_and(stands_in)
                    && self.pairs.pdf_of(id, self.tree).is_none()
            }
            MaterialKind::Source => material.is_stated_to_teach() == Some(true),
            MaterialKind::Page | MaterialKind::File => false,
        };
        is_listed.then(|| Chapter::of(id, self.tree, Placement::Folders))
    }

    fn chapter_for_folder(
        &mut self,
        id: MaterialId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Chapter> {
        let (tree, folder) = (self.tree, &self.tree[id]);
        let holds_only_files = || folder.children.iter().all(|child| !tree[*child].may_teach());
        let is_no_part = vendored::is_folder(folder.path.within_course().unwrap_or_default())
            || (figure::is_picture_folder(folder.path.name()) && holds_only_files());
        if is_no_part && folder.is_stated_to_teach() != Some(true) {
            return None;
        }
        let mut children = self.chapters_in(id, diagnostics);
        let has_text = folder.note.as_ref().is_some_and(|note| !is_blank(note))
            && folder.is_stated_to_teach() != Some(false);
        match children[..] {
            [] if !has_text => None,
            // A folder's only lesson stands for it. Among its new siblings, its title is made
            // distinct anew.
            [Chapter { target: Some(only), .. }] if !has_text && !tree[only].is_folder() => {
                let own =
                    Some(tree[only].title.clone()).filter(|title| title.origin > Origin::Guess);
                let title = Decision::best([own, Some(folder.title.clone())])?;
                Some(Chapter { title, label: None, ..children.pop()? })
            }
            _ => Some(Chapter { children, ..Chapter::of(id, tree, Placement::Folders) }),
        }
    }
}

/// Where the numbers in names give the order, lists show them.
fn keep_numbers(listed: &mut [(&Material, Chapter)]) {
    let numbers = || listed.iter().filter_map(|(child, _)| ordinal(child.stem()));
    let digits = |number: &str| natural(number.trim_start_matches(|c: char| !c.is_ascii_digit()));
    if numbers().count() < 2 || !numbers().is_sorted_by_key(digits) {
        return;
    }
    for (child, chapter) in listed {
        // A title such as "Lecture 3: Scans" has a number of its own.
        let name = chapter.label.as_ref().unwrap_or(&chapter.title.value).clone();
        let is_number = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || ordinal(word.trim_end_matches(':')).is_some()
        };
        let is_numbered = name.split_whitespace().take(2).any(is_number);
        match ordinal(child.stem()).filter(|_| !is_numbered) {
            Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
                chapter.label = Some(format!("{} {}", number.replace('_', "."), name))
            }
            Some(unit) => chapter.label = Some(format!("{}: {name}", titles::from_name(unit))),
            None => {}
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
