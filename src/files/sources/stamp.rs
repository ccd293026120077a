//! Tells that a file is unchanged, without reading it.

use std::{
    fs::Metadata,
    time::{Duration, SystemTime},
};

/// The coarsest clock of a common file system, which is FAT's.
const CLOCK_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub bytes: u64,
    pub is_executable: bool,
    modified: Option<SystemTime>,
    /// The inode and its ctime. Unlike `modified`, no program can set them back.
    inode: (u64, i64, i64),
    /// When the stamp was taken, if the file had only just changed. It may change again within the
    /// same tick of the clock, so such a stamp must equal no other.
    taken: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        #[cfg(unix)]
        let (is_executable, inode) = {
            use std::os::unix::fs::MetadataExt;
            (
                metadata.mode() & 0o100 != 0,
                (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
            )
        };
        #[cfg(not(unix))]
        let (is_executable, inode) = Default::default();
        let (modified, now) = (metadata.modified().ok(), SystemTime::now());
        let is_settled = modified
            .and_then(|time| now.duration_since(time).ok())
            .is_some_and(|age| age > CLOCK_TICK);
        Self {
            bytes: metadata.len(),
            is_executable,
            modified,
            inode,
            taken: (!is_settled).then_some(now),
        }
    }
}

impl Stamp {
    /// What cannot be looked at counts as empty. Whoever needs its contents reports it.
    pub fn of(on_disk: &std::path::Path) -> Self {
        on_disk.metadata().map(Self::from).unwrap_or_default()
    }
}
