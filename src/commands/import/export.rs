//! Writes a commit into a folder, with its submodules and its Git LFS files.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use coursebook::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    lock::Version,
};

use super::{
    fault, files, git_files, lfs, names,
    objects::{self, Blobs, Kind, TreeEntry},
    repository::{FetchedRepository, Revision},
    terms,
};
use crate::commands::publish::cannot;

const MAX_SUBMODULE_DEPTH: usize = 8;
/// The longest target that Linux allows a symbolic link.
const MAX_LINK_BYTES: u64 = 4095;

/// A folder that is being filled.
pub struct FolderCopy<'a> {
    root: PathBuf,
    scratch: &'a Path,
    version: Version,
    warnings: Vec<Diagnostic>,
}

/// The part of a commit that is wanted, and its place in the export. Both are empty or end in `/`.
#[derive(Clone, Copy)]
struct Mount<'a> {
    from: &'a str,
    to: &'a str,
    depth: usize,
}

impl<'a> FolderCopy<'a> {
    /// `None` if the commit has no such folder.
    pub fn write(
        repository: &FetchedRepository,
        version: Version,
        folder: Option<&str>,
        root: PathBuf,
        scratch: &'a Path,
    ) -> Result<Option<Self>, Diagnostic> {
        let from = folder.map(|folder| format!("{folder}/")).unwrap_or_default();
        let commit = version.commit.clone();
        let mut entries = objects::entries(repository, &commit)?;
        if !entries.iter().any(|entry| entry.path.starts_with(&from)) {
            return Ok(None);
        }
        entries.extend(terms::inherited(&entries, &from));
        fs::create_dir(&root).map_err(cannot("create", &root))?;
        let mut export = Self { root, scratch, version, warnings: Vec::new() };
        export.add_commit(
            repository,
            &commit,
            &entries,
            Mount { from: &from, to: "", depth: 0 },
        )?;
        Ok(Some(export))
    }

    /// What can no longer be fetched may exist nowhere else, so the copy in `folder` stays.
    pub fn keep_missing(&mut self, earlier: &Version, folder: &Path) -> Result<(), Diagnostic> {
        for missing in self.version.missing.clone() {
            let file = earlier.files.get_key_value(&missing).map(|(path, _)| path);
            let mut paths: Vec<&String> = earlier.files_below(&missing).chain(file).collect();
            paths.retain(|path| {
                names::is_safe(path) && folder.join(path).symlink_metadata().is_ok()
            });
            paths.retain(|path| lfs::pointer_in(&folder.join(path)).is_none());
            for path in &paths {
                if self
                    .version
                    .files
                    .insert((*path).clone(), earlier.files[*path].clone())
                    .is_some()
                {
                    fs::remove_file(self.root.join(path))
                        .map_err(cannot("replace", Path::new(path)))?;
                }
                files::make_room(&self.root, path)
                    .and_then(|place| files::copy(&folder.join(path), &place))
                    .map_err(cannot("copy", &folder.join(path)))?;
                self.version.executable.extend(earlier.executable.get(*path).cloned());
            }
            if !paths.is_empty() {
                let message =
                    format!("`{}` stays as it was before this update", self.shown(&missing));
                self.warnings.push(Diagnostic::warning(Problem::SkippedFile, message));
            }
        }
        Ok(())
    }

    pub fn finish(mut self, warnings: &mut Vec<Diagnostic>) -> Result<Version, Diagnostic> {
        git_files::write(&self.root, &mut self.version.files)
            .map_err(cannot("write to", &self.root))?;
        warnings.append(&mut self.warnings);
        Ok(self.version)
    }

    fn add_commit(
        &mut self,
        repository: &FetchedRepository,
        commit: &str,
        entries: &[TreeEntry],
        mount: Mount,
    ) -> Result<(), Diagnostic> {
        let mut blobs = Blobs::of(repository)?;
        let (mut written, mut submodules) = (Vec::new(), Vec::new());
        for entry in entries {
            let Some(rest) = entry.path.strip_prefix(mount.from) else { continue };
            let path = format!("{}{rest}", mount.to);
            let outcome = match entry.kind {
                _ if git_files::is_left_out(&path, entry.kind) => continue,
                _ if !names::is_safe(&path) => Err(ErrorKind::InvalidFilename.into()),
                Kind::Submodule => {
                    submodules.push((entry, path));
                    continue;
                }
                Kind::Link => self.add_link(&path, entry, entries, &mut blobs),
                Kind::File { .. } => self.add_file(&path, entry, &mut blobs),
            };
            match outcome.map_err(|error| (error.kind(), error)) {
                Ok(()) => written.push(path),
                Err((ErrorKind::AlreadyExists, _)) => {
                    self.leave_out(&path, "its name clashes with another")
                }
                Err((ErrorKind::InvalidFilename, _)) => {
                    self.leave_out(&path, "no file here can have its name")
                }
                Err((_, error)) => {
                    return Err(cannot("write", Path::new(&self.shown(&path)))(error));
                }
            }
        }
        self.add_lfs_files(repository, commit, mount.from, written)?;
        if !submodules.is_empty() {
            let urls = objects::submodule_urls(repository, commit);
            for (entry, path) in submodules {
                self.add_submodule(repository, &urls, entry, path, mount.depth + 1)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &str, entry: &TreeEntry, blobs: &mut Blobs) -> io::Result<()> {
        let place = files::make_room(&self.root, path)?;
        let is_executable = entry.kind == Kind::File { is_executable: true };
        let digest = blobs.read(&entry.object, |blob| files::write(&place, is_executable, blob))?;
        self.version.files.insert(path.to_owned(), digest);
        self.version.executable.extend(is_executable.then(|| path.to_owned()));
        Ok(())
    }

    /// A link that leaves the folder would lead the build to the site's own files.
    fn add_link(
        &mut self,
        path: &str,
        link: &TreeEntry,
        entries: &[TreeEntry],
        blobs: &mut Blobs,
    ) -> io::Result<()> {
        let mut target = Vec::new();
        blobs.read(&link.object, |blob| blob.take(MAX_LINK_BYTES).read_to_end(&mut target))?;
        let target = String::from_utf8_lossy(&target);
        if names::stays_inside(path, &target) {
            let place = files::make_room(&self.root, path)?;
            files::link(&place, Path::new(&*target))?;
            self.version.files.insert(path.to_owned(), files::digest(&place)?);
        } else if let Some(file) = file_linked(link, &target, entries) {
            self.add_file(path, file, blobs)?;
        } else {
            self.leave_out(path, "it is a symbolic link that leads out of the course");
        }
        Ok(())
    }

    fn add_lfs_files(
        &mut self,
        repository: &FetchedRepository,
        commit: &str,
        folder: &str,
        paths: Vec<String>,
    ) -> Result<(), Diagnostic> {
        let pointers: Vec<(String, String)> = paths
            .into_iter()
            .filter_map(|path| Some((lfs::pointer_in(&self.root.join(&path))?, path)))
            .collect();
        if pointers.is_empty() {
            return Ok(());
        }
        let fetched = lfs::fetch(repository, commit, folder);
        let mut missing = Vec::new();
        for (oid, path) in pointers {
            let (object, place) = (repository.lfs_object(&oid), self.root.join(&path));
            if object.is_file() {
                let digest = lfs::replace(&place, &object).map_err(cannot("write", &place))?;
                self.version.files.insert(path, digest);
            } else {
                missing.push(path);
            }
        }
        if !missing.is_empty() {
            let message = format!(
                "`{}` lacks files that are in Git LFS: {}",
                self.shown(""),
                super::some_of(&missing)
            );
            let mut warning = Diagnostic::warning(Problem::LfsPointer, message);
            warning.hints = fetched.err().map(|fault| fault.hints).unwrap_or_default();
            self.warnings.push(warning);
            self.version.missing.append(&mut missing);
        }
        Ok(())
    }

    fn add_submodule(
        &mut self,
        parent: &FetchedRepository,
        urls: &BTreeMap<String, String>,
        entry: &TreeEntry,
        path: String,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        match self.fetch_submodule(parent, urls.get(&entry.path), &entry.object, depth) {
            Ok(repository) => {
                let entries = objects::entries(&repository, &entry.object)?;
                let mount = Mount { from: "", to: &format!("{path}/"), depth };
                self.add_commit(&repository, &entry.object, &entries, mount)?;
            }
            Err(cause) => {
                let message = format!(
                    "the submodule `{}` was not fetched: {}",
                    self.shown(&path),
                    cause.message
                );
                let mut warning = Diagnostic::warning(Problem::MissingSubmodule, message);
                warning.hints = cause.hints.into_iter().take(1).collect();
                self.warnings.push(warning);
                self.version.missing.push(path.clone());
            }
        }
        self.version.submodules.push(path);
        Ok(())
    }

    fn fetch_submodule(
        &self,
        parent: &FetchedRepository,
        url: Option<&String>,
        commit: &str,
        depth: usize,
    ) -> Result<FetchedRepository, Diagnostic> {
        if depth > MAX_SUBMODULE_DEPTH {
            return Err(fault(format!("submodules nest deeper than {MAX_SUBMODULE_DEPTH}")));
        }
        let url = url.ok_or_else(|| fault("`.gitmodules` gives no address, or switches it off"))?;
        let repository = FetchedRepository::open(parent.source.join(url)?, self.scratch, true)?;
        repository.fetch(&Revision::Commit(commit.to_owned()))?;
        Ok(repository)
    }

    fn leave_out(&mut self, path: &str, why: &str) {
        let message = format!("`{}` is left out: {why}", self.shown(path));
        self.warnings.push(Diagnostic::warning(Problem::SkippedFile, message));
    }

    /// A path from the folder of all courses.
    fn shown(&self, path: &str) -> String {
        format!("{}/{path}", self.root.file_name().unwrap_or_default().display())
    }
}

/// The file of the same commit that a link means, such as the README above a `--folder`. A copy
/// under the link's name would publish a dot-file, or a note's source.
fn file_linked<'a>(
    link: &TreeEntry,
    target: &str,
    entries: &'a [TreeEntry],
) -> Option<&'a TreeEntry> {
    let link = SourcePath::new(&link.path);
    let path = link.parent().join(target).filter(|_| !target.starts_with('/'))?;
    let is_hidden = path.as_str().split('/').any(|name| name.starts_with('.'));
    let entry = entries.iter().find(|entry| entry.path == path.as_str())?;
    let is_file = matches!(entry.kind, Kind::File { .. });
    (is_file && !is_hidden && path.extension() == link.extension()).then_some(entry)
}
