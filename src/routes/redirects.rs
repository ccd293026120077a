//! The addresses that lead on to a page which stands elsewhere.

use super::{Page, Routes, Target, published_path};
use crate::{
    archive::{Archive, MaterialId, MaterialKind},
    base::{address::Address, path::SourcePath},
};

impl Routes {
    /// A front page's own address, a project's root, and the second path to a lesson that a symbolic link makes.
    pub(super) fn add_redirects(&mut self, archive: &Archive) {
        for (path, id) in archive.material.other_paths() {
            let page = match archive[*id].kind {
                _ if path.is_note() => note_address(path),
                MaterialKind::Folder => format!("{}/", published_path(path)),
                MaterialKind::Source => format!("{}.html", published_path(path)),
                _ => continue,
            };
            self.redirect(Address::new(page), *id);
        }
        // A file in reStructuredText was once shown as source, at this address.
        for (id, material) in archive.material.iter() {
            if let Some(note) = material.note.as_ref().filter(|note| note.file.path.has_extension(&["rst"])) {
                self.redirect(Address::new(format!("{}.html", published_path(&note.file.path))), id);
            }
        }
    }

    /// It never displaces a page or a file.
    fn redirect(&mut self, from: Address, to: MaterialId) {
        if self.shown_at(to).is_some() && self.claims.is_free(&from) {
            self.fix(from, Target::Page(Page::Moved(to, self.addresses.len())));
        }
    }
}

fn note_address(path: &SourcePath) -> String {
    let page = if path.index_rank().is_some() { path.parent() } else { path.without_extension() };
    format!("{}/", published_path(&page))
}
