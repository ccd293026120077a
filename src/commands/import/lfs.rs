//! The files that a commit holds only Git LFS pointers to.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use coursebook::base::diagnostic::Diagnostic;

use super::{fault, files, repository::FetchedRepository};

/// The limit that the specification of Git LFS sets.
const MAX_POINTER_BYTES: u64 = 1024;

/// The SHA-256 that the file at `path` points to, if it is a pointer.
pub fn pointer_in(path: &Path) -> Option<String> {
    path.symlink_metadata()
        .ok()
        .filter(|file| file.is_file() && file.len() < MAX_POINTER_BYTES)?;
    let text = fs::read_to_string(path).ok()?;
    let mut lines = text.strip_prefix("version https://git-lfs.github.com/spec/")?.lines();
    let oid = lines.find_map(|line| line.strip_prefix("oid sha256:"))?;
    (oid.len() == 64 && oid.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| oid.to_owned())
}

/// `folder` is empty or ends in `/`. Some files may arrive even if this fails.
pub fn fetch(repository: &FetchedRepository, commit: &str, folder: &str) -> Result<(), Diagnostic> {
    const FAILURE: &str = "cannot fetch from Git LFS";
    repository
        .run(FAILURE, &["lfs", "version"])
        .map_err(|_| fault(FAILURE).hint("install git-lfs, then run `coursebook update`"))?;
    // Git LFS looks there for the `.lfsconfig` that may name its server.
    repository.run(FAILURE, &["update-ref", "--no-deref", "HEAD", commit])?;
    let remote = format!("remote.origin.url={}", repository.source.url);
    let settings = ["-c", &remote, "-c", "lfs.storage=lfs", "-c", "lfs.fetchrecentalways=false"];
    let include = format!("--include={}", folder.trim_end_matches('/'));
    let fetch = ["lfs", "fetch", &include, "--exclude=", "origin", commit];
    repository.run(FAILURE, &[settings, fetch].concat()).map(drop)
}

/// Puts an object in its pointer's place, and gives its digest.
pub fn replace(pointer: &Path, object: &Path) -> io::Result<String> {
    io::copy(&mut File::open(object)?, &mut File::create(pointer)?)?;
    files::digest(pointer)
}
