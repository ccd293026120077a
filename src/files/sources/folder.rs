//! The site's folder on disk. Nothing outside it can be read through this type.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{nature::Nature, stamp::Stamp};
use crate::base::{
    conventions::PathClass,
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
    memo::Memo,
    path::{CONTENT, COURSES, SourcePath},
};

/// Notebooks with saved pictures are the largest text that users bring.
const MAX_TEXT_BYTES: u64 = 64 << 20;

pub struct SiteFolder {
    root: Arc<Path>,
    /// What was read or looked for. `content/` stands for all the sources below it.
    inputs: Mutex<BTreeSet<PathBuf>>,
    pub(super) memo: Memo,
    /// The names of the only courses and editions that a walk meets. `None` stands for all.
    courses: Option<Vec<String>>,
}

/// A file or folder that exists inside the site.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub path: SourcePath,
    /// Where it is once symbolic links are followed.
    pub real: SourcePath,
    pub is_folder: bool,
    pub nature: Nature,
    pub class: PathClass,
    /// The default for a folder.
    pub stamp: Stamp,
}

impl Source {
    /// A web page with front matter is a note too: only a generator makes a whole page of it.
    pub fn is_note(&self) -> bool {
        self.path.is_note() || (self.path.is_web_page() && self.nature == Nature::HasFrontMatter)
    }

    /// Whether this is a symbolic link that gives a note the extension of another kind of file.
    pub fn is_note_source(&self) -> bool {
        let is_page = self.real.is_web_page() && self.nature == Nature::HasFrontMatter;
        (self.real.is_note() || is_page) && !self.is_note()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    Missing,
    Outside,
}

impl SiteFolder {
    pub fn open(root: &Path, memo: &Memo) -> Result<Self, Diagnostic> {
        let unreadable = |error| {
            Diagnostic::error(
                Problem::UnreadableFile,
                format!("cannot open `{}`: {error}", root.display()),
            )
        };
        Ok(Self {
            root: root.canonicalize().map_err(unreadable)?.into(),
            inputs: Mutex::default(),
            memo: memo.clone(),
            courses: None,
        })
    }

    /// The same site, as if it had only these folders among its courses.
    pub fn with_only(self, courses: &[String]) -> Self {
        Self { courses: Some(courses.to_vec()), ..self }
    }

    /// Whether this is the folder of a course or an edition that a walk passes over.
    pub(super) fn passes_over(&self, folder: &SourcePath) -> bool {
        let Some((wanted, name)) = self.courses.as_ref().zip(folder.below(COURSES)) else {
            return false;
        };
        !wanted.iter().any(|course| name.split('/').next() == Some(course))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every file and folder that a build depends on, whether or not it exists.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.inputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .cloned()
            .collect()
    }

    pub fn on_disk(&self, path: &SourcePath) -> PathBuf {
        self.root.join(path.as_str())
    }

    pub fn source(&self, path: &SourcePath) -> Result<Source, Absent> {
        // One system call tells that a path does not exist.
        let on_disk = self.on_disk(path);
        let real = on_disk.metadata().and_then(|_| on_disk.canonicalize());
        let is_folder = real.as_ref().is_ok_and(|real| real.is_dir());
        // A folder is no input: a link to it reads nothing in it, and it may be the whole site.
        if !is_folder {
            self.depend_on(path);
        }
        let real = real
            .ok()
            .filter(|real| is_folder || real.is_file())
            .ok_or(Absent::Missing)?;
        let real = self.inside(&real).ok_or(Absent::Outside)?;
        // A file system that ignores letter case finds files that the web server will not.
        if real != *path && real.as_str().eq_ignore_ascii_case(path.as_str()) {
            return Err(Absent::Missing);
        }
        if !is_folder {
            self.depend_on(&real);
            return Ok(self.file(path.clone(), real));
        }
        let folder = Source::folder(path.clone(), real);
        let nature = self
            .entries(&folder)
            .as_deref()
            .map_or(Nature::Ordinary, Nature::of_folder);
        Ok(Source { nature, ..folder })
    }

    pub(super) fn file(&self, path: SourcePath, real: SourcePath) -> Source {
        let on_disk = self.on_disk(&real);
        let stamp = Stamp::of(&on_disk);
        let nature = *self.memo.recall((real.clone(), stamp), move |(real, stamp)| {
            Nature::of_file(real, stamp.bytes, &on_disk)
        });
        Source { class: PathClass::of(&path), path, real, is_folder: false, nature, stamp }
    }

    pub fn bytes(&self, source: &Source) -> Result<Vec<u8>, Diagnostic> {
        read(&self.root, source)
    }

    pub fn text(&self, source: &Source) -> Result<SourceFile, Diagnostic> {
        let root = Arc::clone(&self.root);
        let decode =
            move |source: &Source| SourceFile::decode(source.path.clone(), &read(&root, source)?);
        // A failure to read may pass without a change to the file.
        Result::clone(&self.memo.recall_if(source.clone(), Result::is_ok, decode))
    }

    /// What `look` finds in a file of which only the start is needed. It is kept while the file
    /// stays the same.
    pub fn peek<T: Clone + Send + Sync + 'static>(
        &self,
        source: &Source,
        look: impl FnOnce(BufReader<File>) -> Option<T> + 'static,
    ) -> Option<T> {
        let on_disk = self.on_disk(&source.real);
        Option::clone(
            &self
                .memo
                .recall(source.clone(), move |_| look(BufReader::new(File::open(on_disk).ok()?))),
        )
    }

    pub fn inside(&self, on_disk: &Path) -> Option<SourcePath> {
        let parts: Option<Vec<&str>> = on_disk
            .strip_prefix(&self.root)
            .ok()?
            .iter()
            .map(|part| part.to_str())
            .collect();
        Some(SourcePath::new(&parts?.join("/")))
    }

    pub fn depend_on(&self, path: &SourcePath) {
        if path.below(CONTENT).is_none() {
            self.depend_on_file(self.on_disk(path));
        }
    }

    /// For git's own files, which may lie outside the site or in a hidden folder.
    pub(super) fn depend_on_file(&self, on_disk: PathBuf) {
        self.inputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(on_disk);
    }
}

impl Source {
    /// A folder whose entries have not been read, so its nature is not known yet.
    pub(super) fn folder(path: SourcePath, real: SourcePath) -> Self {
        Self {
            class: PathClass::of(&path),
            path,
            real,
            is_folder: true,
            nature: Nature::Ordinary,
            stamp: Stamp::default(),
        }
    }
}

fn read(root: &Path, source: &Source) -> Result<Vec<u8>, Diagnostic> {
    if source.stamp.bytes > MAX_TEXT_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(Diagnostic::error(Problem::PastLimit, message)
            .in_file(&source.path)
            .hint("split it, or list it under `exclude`"));
    }
    fs::read(root.join(source.real.as_str())).map_err(|error| unreadable(&source.path, &error))
}

pub fn unreadable(path: &SourcePath, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Problem::UnreadableFile, format!("cannot read this file: {error}"))
        .in_file(path)
}
