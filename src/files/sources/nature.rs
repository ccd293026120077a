//! What a file or folder is, where its name does not tell.

use std::{
    fs,
    io::{self, Read},
    path::Path,
    sync::LazyLock,
};

use regex::bytes::Regex;
use walkdir::DirEntry;

use crate::base::path::SourcePath;

/// Far enough into a file to pass the certificates that may precede a key.
const HEAD_BYTES: u64 = 16 << 10;
/// The limit that the specification of Git LFS sets.
const MAX_POINTER_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Nature {
    #[default]
    Ordinary,

    // Files.
    PrivateKey,
    /// It stands in for a file that Git LFS has not fetched.
    LfsPointer,
    /// It starts with `#!`.
    Script,
    /// It starts with `---`.
    HasFrontMatter,
    Zip,

    // Folders.
    Empty,
    /// An environment or a cache.
    Environment,
    /// A built site or a build tree.
    Generated,
}

/// A key's header at the start of a file, or anywhere if the key itself follows.
static PRIVATE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let header = r"-{4,5} ?BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-{4,5}";
    let gap = r#"(?:[\s"']|\\[nr]|[A-Za-z-]+: [^\n]*\n)*"#;
    let pattern = format!(
        r"(?-u)\A\W*(?:{header}|PuTTY-User-Key-File-)|{header}{gap}[A-Za-z0-9+/]{{40}}|AGE-SECRET-KEY-1[A-Z0-9]{{50}}"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

impl Nature {
    /// A file that cannot be read is ordinary. Whoever needs its contents reports it.
    pub(super) fn of_file(path: &SourcePath, bytes: u64, on_disk: &Path) -> Self {
        // A note or a picture is opened only if it is small enough to be a Git LFS pointer.
        if (path.is_note() || path.is_media()) && bytes >= MAX_POINTER_BYTES {
            return Self::Ordinary;
        }
        let head = head(on_disk).unwrap_or_default();
        let may_hold_key = || {
            [&b"-KEY-"[..], b" KEY", b"-Key-"]
                .iter()
                .any(|sign| memchr::memmem::find(&head, sign).is_some())
        };
        if head.starts_with(b"version https://git-lfs.github.com/spec/") {
            Self::LfsPointer
        } else if !path.is_note() && may_hold_key() && PRIVATE_KEY.is_match(&head) {
            // A note that teaches SSH may well show a key.
            Self::PrivateKey
        } else if head.starts_with(b"#!") {
            Self::Script
        } else if head
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(&head)
            .starts_with(b"---")
        {
            Self::HasFrontMatter
        } else if head.starts_with(b"PK\x03\x04") {
            Self::Zip
        } else {
            Self::Ordinary
        }
    }

    /// Tells by the marker files that tools leave in the folders that they make.
    pub(super) fn of_folder(entries: &[DirEntry]) -> Self {
        let names: Vec<&str> = entries
            .iter()
            .filter_map(|entry| entry.file_name().to_str())
            .collect();
        let has = |name: &str| names.contains(&name);
        let is_built_site =
            [".buildinfo", ".doctrees", "doctrees", "environment.pickle", ".coursebook-files"]
                .into_iter()
                .any(has)
                || (has("index.html")
                    && ["sitemap.xml", "site_libs", "print.html"].into_iter().any(has));
        let is_build_tree = has("CMakeCache.txt") && !has("CMakeLists.txt");
        let has_notes = || names.iter().any(|name| SourcePath::new(name).is_note());
        if entries.is_empty() {
            Self::Empty
        } else if ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"].into_iter().any(has) {
            Self::Environment
        } else if (is_built_site || is_build_tree) && !has_notes() {
            Self::Generated
        } else {
            Self::Ordinary
        }
    }
}

fn head(on_disk: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    fs::File::open(on_disk)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}
