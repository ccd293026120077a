//! The lists of files on a folder's page and beside a lesson.

use super::Viewer;
use crate::archive::catalog::{MaterialId, MaterialKind};

/// A lesson in a larger folder only links to the folder's page.
const MAX_SIBLINGS: usize = 100;
const MAX_FILES_BESIDE: usize = 20;

views! {
    pub struct File<'a> {
        name: &'a str,
        href: Option<String>,
        is_folder: bool,
    }

    #[derive(Default)]
    pub struct Beside<'a> {
        files: Vec<File<'a>>,
        /// The folder's page, if some files are left out.
        all: Option<String>,
    }
}

impl<'a> Viewer<'a> {
    /// What a folder holds besides its lessons, with the folders first.
    pub fn files(self, folder: MaterialId) -> Vec<File<'a>> {
        let archive = &self.book.archive;
        let is_free_page = |id: &MaterialId| {
            archive.course_of(*id).is_none() && archive[*id].kind != MaterialKind::File
        };
        let mut files: Vec<File> = self
            .unlisted(folder)
            .filter(|id| !is_free_page(id))
            .map(|id| self.file(id))
            .collect();
        files.sort_by_key(|file| !file.is_folder);
        files
    }

    /// The files in a lesson's folder, less the pictures, which it shows, and the other notes.
    pub fn beside(self, lesson: MaterialId) -> Beside<'a> {
        let tree = &self.book.archive.material;
        let Some(folder) = tree[lesson]
            .parent
            .filter(|_| tree[lesson].kind == MaterialKind::Lesson)
        else {
            return Beside::default();
        };
        if tree[folder].children.len() > MAX_SIBLINGS {
            let is_course = self.book.archive.is_course_folder(folder);
            let has_files = !is_course || self.unlisted(folder).next().is_some();
            return Beside {
                files: Vec::new(),
                all: self.material_href(folder).filter(|_| has_files),
            };
        }
        let is_of_use = |id: &MaterialId| match tree[*id].kind {
            MaterialKind::Folder => !tree[*id]
                .children
                .iter()
                .take(MAX_SIBLINGS)
                .all(|child| tree[*child].path.is_picture()),
            _ => tree[*id].note.is_none() && !tree[*id].path.is_picture(),
        };
        let mut of_use = self.unlisted(folder).filter(is_of_use);
        let files = of_use
            .by_ref()
            .take(MAX_FILES_BESIDE)
            .map(|id| self.file(id))
            .collect();
        Beside { files, all: of_use.next().and_then(|_| self.material_href(folder)) }
    }

    fn unlisted(self, folder: MaterialId) -> impl Iterator<Item = MaterialId> {
        let archive = &self.book.archive;
        let is_listed = move |id: MaterialId| {
            archive.outline.entry_of(id).is_some()
                || !archive.outline.entries_in(id).is_empty()
                || archive.pairs.twin(id).is_some()
                || archive.pairs.lesson_of(id).is_some()
        };
        archive[folder]
            .children
            .iter()
            .copied()
            .filter(move |id| !is_listed(*id))
    }

    fn file(self, id: MaterialId) -> File<'a> {
        let material = &self.book.archive[id];
        File {
            name: material.path.name(),
            href: self.material_href(id),
            is_folder: material.kind == MaterialKind::Folder,
        }
    }
}
