//! A course's exercises as one ZIP file.
//!
//! The files are stored, not compressed. So a page can tell the size without making the file, and
//! git, which compresses for itself, keeps only the differences from one deploy to the next.

use std::{
    fs::File,
    io::{self, Cursor, Write},
    sync::Arc,
};

use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

use super::plain_text;
use crate::{
    archive::{book::Book, catalog::MaterialId},
    base::{
        diagnostic::{Diagnostic, Problem},
        memo::Cache,
        output::Content,
        path::SourcePath,
    },
    files::sources::{Source, unreadable},
};

/// GitHub refuses a file of 100 MiB. Past this, the largest files are left out.
const MAX_BYTES: u64 = 90 << 20;
/// A file's local header and its entry in the central directory, less its name in each.
const HEADER_BYTES: usize = 30 + 46;

/// The text of each note in a bundle. The page that offers the bundle needs it too, for the size.
pub type Instructions = Cache<MaterialId, Arc<str>>;

pub struct Bundle<'a> {
    book: &'a Book,
    members: Vec<Member<'a>>,
    /// How many files were too large.
    pub left_out: usize,
}

struct Member<'a> {
    path: &'a SourcePath,
    name: String,
    id: MaterialId,
    /// The text of a note's page, which stands for its file.
    instructions: Option<Arc<str>>,
    /// Its size in the bundle, with its headers. A notebook counts at its size on disk.
    bytes: u64,
    is_executable: bool,
}

impl<'a> Bundle<'a> {
    /// `word` gives the theme's word for a key.
    pub fn of<'w>(
        book: &'a Book,
        folder: MaterialId,
        texts: &Instructions,
        word: impl Fn(&'static str) -> &'w str,
    ) -> Option<Self> {
        let above = book.archive[folder].path.parent();
        let member = |(Source { path, stamp, .. }, id): &'a (Source, MaterialId)| {
            let body = book.linked.body(*id).filter(|_| !path.is_notebook());
            let instructions = body.map(|body| {
                let title = book.archive.title_of(*id);
                texts.get(*id, || plain_text::of(title, &body.html(&word)).into())
            });
            let mut name = path.below(above.as_str()).unwrap_or_default().to_owned();
            if instructions.is_some() && !path.has_extension(&["md"]) {
                name += ".md";
            }
            let size = instructions.as_ref().map(|text| text.len() as u64);
            let size = size.or_else(|| book.cleaned_size(*id)).unwrap_or(stamp.bytes);
            let bytes = size + (HEADER_BYTES + 2 * name.len()) as u64;
            Member { path, name, id: *id, instructions, bytes, is_executable: stamp.is_executable }
        };
        let mut members: Vec<Member<'_>> =
            book.archive.bundles.get(folder)?.iter().map(member).collect();
        members.sort_by(|one, other| one.name.cmp(&other.name));
        members.dedup_by(|one, other| one.name == other.name);
        let count = members.len();
        members.sort_by_key(|member| member.bytes);
        let mut total = 0;
        members.retain(|member| {
            total += member.bytes;
            total <= MAX_BYTES
        });
        members.sort_by(|one, other| one.name.cmp(&other.name));
        Some(Self { book, left_out: count - members.len(), members })
    }

    pub fn files(&self) -> usize {
        self.members.len()
    }

    pub fn bytes(&self) -> u64 {
        self.members.iter().map(|member| member.bytes).sum()
    }

    /// No date or owner goes in, so the same files give the same bytes.
    pub fn render(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(self.bytes() as usize)));
        for member in &self.members {
            let content = match &member.instructions {
                Some(text) => text.to_string().into(),
                None => self.book.download(member.id)?,
            };
            member
                .add(content, &mut zip)
                .map_err(|error| unreadable(member.path, &error))?;
        }
        zip.finish().map(Cursor::into_inner).map_err(|error| {
            Diagnostic::error(Problem::CommandFailed, format!("cannot write a bundle: {error}"))
        })
    }

    /// Finds a file that [`Self::render`] could not open, without the work of packing.
    pub fn check(&self) -> Result<(), Diagnostic> {
        for member in &self.members {
            File::open(self.book.folder().on_disk(member.path))
                .map_err(|error| unreadable(member.path, &error))?;
        }
        Ok(())
    }
}

impl Member<'_> {
    fn add(&self, content: Content, zip: &mut ZipWriter<Cursor<Vec<u8>>>) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .last_modified_time(DateTime::default())
            .unix_permissions(if self.is_executable { 0o755 } else { 0o644 });
        zip.start_file(&self.name, options)?;
        match content {
            Content::Bytes(bytes) => zip.write_all(&bytes),
            Content::File(path) => io::copy(&mut File::open(path)?, zip).map(drop),
        }
    }
}
