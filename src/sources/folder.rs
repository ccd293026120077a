//! The site's folder on disk. Nothing outside it can be read through this type.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::SystemTime,
};

use super::nature::Nature;
use crate::base::{
    diagnostic::Diagnostic,
    file::SourceFile,
    path::{CONTENT, SourcePath},
};

/// Notebooks with saved pictures are the largest text that users bring.
const MAX_TEXT_BYTES: u64 = 64 << 20;

pub struct SiteFolder {
    root: PathBuf,
    /// What was read or looked for, apart from all that is below `content/`.
    inputs: Mutex<BTreeSet<SourcePath>>,
}

/// A file or folder that exists inside the site.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: SourcePath,
    /// Where it is once symbolic links are followed.
    pub real: SourcePath,
    pub is_folder: bool,
    pub nature: Nature,
}

/// Tells that a file has changed, without reading it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub bytes: u64,
    modified: Option<SystemTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    Missing,
    Outside,
}

impl SiteFolder {
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        let unreadable = |error| Diagnostic::error(format!("cannot open `{}`: {error}", root.display()));
        Ok(Self { root: root.canonicalize().map_err(unreadable)?, inputs: Mutex::default() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every file and folder that a build depends on, whether or not it exists.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|path| self.on_disk(path)).collect()
    }

    pub fn on_disk(&self, path: &SourcePath) -> PathBuf {
        self.root.join(path.as_str())
    }

    pub fn source(&self, path: &SourcePath) -> Result<Source, Absent> {
        // Most paths that links might mean do not exist, and one system call tells.
        let on_disk = self.on_disk(path);
        let real = on_disk.metadata().and_then(|_| on_disk.canonicalize());
        let is_folder = real.as_ref().is_ok_and(|real| real.is_dir());
        // A link to a folder reads nothing in it, and it may be as much as the whole site.
        if !is_folder {
            self.depend_on(path);
        }
        let real = real.ok().filter(|real| is_folder || real.is_file()).ok_or(Absent::Missing)?;
        let real = self.inside(&real).ok_or(Absent::Outside)?;
        // A file system that ignores letter case finds files that the web server will not.
        if real != *path && real.as_str().eq_ignore_ascii_case(path.as_str()) {
            return Err(Absent::Missing);
        }
        if !is_folder {
            self.depend_on(&real);
        }
        let nature = if is_folder { Nature::of_folder(&on_disk) } else { Nature::of_file(&real, &on_disk) };
        Ok(Source { path: path.clone(), real, is_folder, nature })
    }

    pub fn size(&self, source: &Source) -> Result<u64, Diagnostic> {
        Ok(self.stamp(source)?.bytes)
    }

    pub fn stamp(&self, source: &Source) -> Result<Stamp, Diagnostic> {
        let metadata = fs::metadata(self.on_disk(&source.real)).map_err(|error| unreadable(source, &error))?;
        Ok(Stamp { bytes: metadata.len(), modified: metadata.modified().ok() })
    }

    /// A file's size, and whether it may be run. One that has gone is empty.
    pub fn size_and_mode(&self, path: &SourcePath) -> (u64, bool) {
        let Ok(metadata) = fs::metadata(self.on_disk(path)) else { return (0, false) };
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0;
        #[cfg(not(unix))]
        let is_executable = false;
        (metadata.len(), is_executable)
    }

    pub fn bytes(&self, source: &Source) -> Result<Vec<u8>, Diagnostic> {
        if self.size(source)? > MAX_TEXT_BYTES {
            let message = format!("this file is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Diagnostic::error(message).in_file(&source.path).hint("split it, or list it under `exclude`"));
        }
        fs::read(self.on_disk(&source.real)).map_err(|error| unreadable(source, &error))
    }

    pub fn text(&self, source: &Source) -> Result<SourceFile, Diagnostic> {
        SourceFile::decode(source.path.clone(), &self.bytes(source)?)
    }

    /// For a file of which only the start is needed.
    pub fn reader(&self, source: &Source) -> Option<impl io::BufRead + io::Seek + use<>> {
        fs::File::open(self.on_disk(&source.real)).ok().map(io::BufReader::new)
    }

    pub(super) fn inside(&self, on_disk: &Path) -> Option<SourcePath> {
        let parts: Option<Vec<&str>> =
            on_disk.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str()).collect();
        Some(SourcePath::new(&parts?.join("/")))
    }

    pub fn depend_on(&self, path: &SourcePath) {
        if path.below(CONTENT).is_none() {
            self.inputs.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        }
    }
}

fn unreadable(source: &Source, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read this file: {error}")).in_file(&source.path)
}
