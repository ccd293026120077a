//! New and changed files are first written beside the site, so that a full disk leaves the last
//! output whole.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use coursebook::base::{diagnostic::Diagnostic, output::Content};
use rayon::prelude::*;

use super::cannot;

pub const NAME: &str = ".coursebook-staging";

/// From this size on, a copy is compared by its size and timestamps, not by its content.
const LARGE_FILE_BYTES: u64 = 1 << 20;

/// A tree of files that are about to enter the output folder.
pub struct Staging {
    output: PathBuf,
    root: PathBuf,
}

impl Staging {
    pub fn new(output: &Path) -> Self {
        let staging = Self { output: output.to_owned(), root: output.join(NAME) };
        // A build that was killed may have left files.
        staging.clear();
        staging
    }

    pub fn write(&self, path: &str, content: &Content) -> Result<(), Diagnostic> {
        let staged = self.root.join(path);
        let with_folder = || {
            fs::create_dir_all(staged.parent().unwrap_or(&self.root))
                .and_then(|()| File::create(&staged))
        };
        // Most pages have a folder to themselves, so it seldom exists yet.
        let file = if path.ends_with("/index.html") {
            with_folder()
        } else {
            File::create(&staged).or_else(|_| with_folder())
        };
        let written = match content {
            Content::Bytes(bytes) => file.and_then(|mut file| file.write_all(bytes)),
            Content::File(source) => {
                let source = File::open(source).map_err(cannot("read", source))?;
                file.and_then(|file| copy(source, file))
            }
        };
        written.map_err(cannot("write", &self.output.join(path)))
    }

    /// Moves what is staged at `path` into the output. A folder that is new there moves whole, in
    /// one rename.
    pub fn move_in(&self, path: &Path) -> Result<(), Diagnostic> {
        let (from, to) = (self.root.join(path), self.output.join(path));
        if !(from.is_dir() && to.is_dir()) {
            return fs::rename(&from, &to).map_err(cannot("write", &to));
        }
        let entries: Vec<_> = fs::read_dir(&from)
            .and_then(Iterator::collect)
            .map_err(cannot("read", &from))?;
        entries
            .par_iter()
            .try_for_each(|entry| self.move_in(&path.join(entry.file_name())))
    }

    pub fn clear(&self) {
        // Usually there is nothing to remove. Any other cause is reported by the write that meets
        // it next.
        let _ = fs::remove_dir_all(&self.root);
    }
}

/// Unlike `fs::copy`, this leaves the source's permissions behind: they may shut a web server out.
fn copy(mut source: File, mut copy: File) -> io::Result<()> {
    let modified = source.metadata()?.modified()?;
    if io::copy(&mut source, &mut copy)? >= LARGE_FILE_BYTES {
        copy.set_modified(modified)?;
    }
    Ok(())
}

/// Whether the file at `path` already holds `content`.
pub fn holds(path: &Path, content: &Content) -> io::Result<bool> {
    let published = File::open(path)?;
    let copy = published.metadata()?;
    match content {
        Content::Bytes(bytes) => {
            Ok(copy.len() == bytes.len() as u64 && same_bytes(published, bytes.as_slice())?)
        }
        Content::File(source) => {
            let source = File::open(source)?;
            let original = source.metadata()?;
            Ok(copy.len() == original.len()
                && (is_untouched(&original, &copy)?
                    || same_bytes(published, BufReader::with_capacity(1 << 16, source))?))
        }
    }
}

fn is_untouched(original: &Metadata, copy: &Metadata) -> io::Result<bool> {
    // Programs can set a file's mtime back, but not its ctime.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if (original.ctime(), original.ctime_nsec()) > (copy.ctime(), copy.ctime_nsec()) {
            return Ok(false);
        }
    }
    Ok(copy.len() >= LARGE_FILE_BYTES && original.modified()? == copy.modified()?)
}

/// Compares two streams of one length.
fn same_bytes(mut published: File, mut wanted: impl BufRead) -> io::Result<bool> {
    let mut found = Vec::new();
    loop {
        let chunk = wanted.fill_buf()?;
        found.resize(chunk.len(), 0);
        published.read_exact(&mut found)?;
        if chunk.is_empty() || chunk != found {
            return Ok(chunk.is_empty());
        }
        wanted.consume(found.len());
    }
}
