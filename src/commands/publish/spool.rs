//! Keeps the new pictures of slides on disk until git has them, so that memory does not grow with
//! their number.

use std::{env, io::Write};

use coursebook::base::{diagnostic::Diagnostic, output::Content};
use tempfile::{NamedTempFile, TempDir};

use super::cannot;

pub struct Spool(TempDir);

impl Spool {
    pub fn new() -> Result<Self, Diagnostic> {
        TempDir::with_prefix("coursebook-")
            .map(Self)
            .map_err(cannot("write to", &env::temp_dir()))
    }

    /// The same file of the site, with its content on disk.
    pub fn put(&self, path: String, content: Content) -> Result<(String, Content), Diagnostic> {
        let Content::Bytes(bytes) = content else { return Ok((path, content)) };
        let written = NamedTempFile::new_in(&self.0).and_then(|mut file| {
            file.write_all(&bytes)?;
            Ok(file.keep()?.1)
        });
        Ok((path, Content::File(written.map_err(cannot("write to", self.0.path()))?)))
    }
}
