//! What a [`Book`] was made from. With it, the preview can show an edit to one note before the whole site has loaded anew.

use std::{path::Path, sync::Arc};

use crate::{
    base::memo::Memo,
    book::Book,
    linking::{Indexes, Linker},
    notes::{Library, NoteReader},
    projects::Projects,
    selection::Selection,
    sources::Sources,
};

pub struct Groundwork {
    pub sources: Arc<Sources>,
    pub projects: Projects,
    pub library: Library,
    pub selection: Selection,
}

impl Groundwork {
    pub fn linker<'a>(&'a self, book: &'a Book, memo: &'a Memo) -> Linker<'a> {
        Linker {
            sources: &self.sources,
            library: &self.library,
            selection: &self.selection,
            archive: &book.archive,
            routes: &book.routes,
            references: &book.references,
            base_path: book.config.base_path(),
            memo,
            indexes: Indexes::default(),
        }
    }

    /// Reads and links a published note again, and puts it in the book. The selection and all addresses stay as they are.
    pub fn revise(&mut self, book: &mut Book, on_disk: &Path, memo: &Memo) -> Option<()> {
        let path = book.folder.inside(on_disk)?;
        let published = self.selection.get(&path)?;
        let source = book
            .folder
            .source(&path)
            .ok()
            .filter(|now| now.real == published.real)?;
        // A path that only repeats a note leads to the material of another.
        let id = book.archive.material.at(path.as_str())?;
        book.archive[id].note.as_ref().filter(|note| note.file.path == path)?;

        let reader = NoteReader { sources: &self.sources, projects: &self.projects, memo };
        let note = self.library.revise(
            &source,
            self.selection.rules.solutions.are_hidden_at(&path),
            reader,
        )?;
        book.archive.material.replace_note(id, Arc::clone(&note));
        let body = self.linker(book, memo).link_again(id, &note);
        book.linked.replace_body(id, body);
        Some(())
    }
}
