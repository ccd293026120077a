//! Files as readers get them.

use super::{book::Book, catalog::MaterialId};
use crate::base::output::Content;

impl Book {
    /// A file as readers get it: a notebook less what is private, and code less the passwords in
    /// its addresses.
    pub fn download(&self, id: MaterialId) -> Content {
        let material = &self.archive[id];
        match (&material.note, &material.code) {
            (Some(note), _) => Content::Bytes(note.notebook_copy().unwrap_or_default()),
            (_, Some(code)) if code.file.had_passwords() => code.file.text.to_string().into(),
            _ => Content::File(self.folder().on_disk(&material.real)),
        }
    }
}
