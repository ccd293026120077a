//! Files as readers get them.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use super::{book::Book, catalog::MaterialId};
use crate::{
    base::{
        diagnostic::Diagnostic,
        file::{find_secrets_in_stream, without_ranges},
        output::Content,
    },
    courses::contents::Cleaning,
    files::sources::unreadable,
};

impl Book {
    /// A notebook or a PowerPoint file less what is private, and text less its passwords and
    /// tokens. Any other file is as it is.
    pub fn download(&self, id: MaterialId) -> Result<Content, Diagnostic> {
        let material = &self.archive[id];
        if let Some(note) = &material.note {
            return Ok(Content::Bytes(note.notebook_copy().unwrap_or_default()));
        }
        let on_disk = self.folder().on_disk(&material.real);
        let copy = match self.contents.downloads.cleaning_of(&material.path) {
            None => return Ok(Content::File(on_disk)),
            Some(Cleaning::PowerPoint(copy)) => File::open(on_disk).and_then(|it| copy.write(it)),
            Some(Cleaning::Text) => without_secrets(&on_disk),
        };
        copy.map(Content::Bytes)
            .map_err(|error| unreadable(&material.path, &error))
    }

    /// About the size of a download, if it may be much smaller than its file.
    pub fn cleaned_size(&self, id: MaterialId) -> Option<u64> {
        match self.contents.downloads.cleaning_of(&self.archive[id].path)? {
            Cleaning::PowerPoint(copy) => Some(copy.bytes),
            Cleaning::Text => None,
        }
    }
}

fn without_secrets(on_disk: &Path) -> io::Result<Vec<u8>> {
    let bytes = fs::read(on_disk)?;
    let secrets = find_secrets_in_stream(bytes.as_slice())?;
    Ok(without_ranges(bytes, secrets.into_iter().map(|secret| secret.range)))
}
