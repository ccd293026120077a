//! Tells when any of a build's inputs may have changed.
//!
//! Editors and git change files in many ways, so every event causes a whole new load, whatever it
//! says happened. Folders are watched rather than files, since a watch on a file is lost when an
//! editor saves by renaming. Git's own files are few and lie anywhere, so they are polled.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use coursebook::base::diagnostic::{Diagnostic, Problem};
use notify::{
    Config, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, event,
};

/// The debounce interval, as one save is several events.
const SETTLE: Duration = Duration::from_millis(10);
/// A file that is written to all the time delays a load by no more than this.
const MAX_SETTLE: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Linux takes a watch for each folder of a tree. macOS and Windows take one for the whole tree,
/// and macOS has only about 20 to give.
const WATCHES_TREES: bool = cfg!(any(target_os = "macos", windows));

pub struct Watcher {
    root: PathBuf,
    /// Of the folder that the watches were put on.
    root_identity: FolderIdentity,
    poll: bool,
    inputs: BTreeSet<PathBuf>,
    /// The inputs that no watch covers, as they were before the last load.
    polled: BTreeMap<PathBuf, Option<FileVersion>>,
    news: Arc<(Mutex<News>, Condvar)>,
    watches: Option<Box<dyn notify::Watcher + Send + Sync>>,
}

/// Tells a folder from one that has taken its place.
#[derive(PartialEq)]
enum FolderIdentity {
    Missing,
    Created(Option<SystemTime>),
}

impl FolderIdentity {
    fn of(folder: &Path) -> Self {
        folder
            .metadata()
            .map_or(Self::Missing, |metadata| Self::Created(metadata.created().ok()))
    }
}

/// A file's size and the time of its last change.
type FileVersion = (u64, SystemTime);

#[derive(Default)]
struct News {
    changed: bool,
    /// A folder came, went or moved, so the watches may no longer be on the right ones.
    reshaped: bool,
}

impl Watcher {
    pub fn new(root: PathBuf, poll: bool) -> Self {
        Self {
            root_identity: FolderIdentity::of(&root),
            root,
            poll,
            inputs: BTreeSet::new(),
            polled: BTreeMap::new(),
            news: Arc::default(),
            watches: None,
        }
    }

    /// Watches `inputs` from now on. Returns whether a change may have been missed, because some
    /// of them were not watched during the last load.
    pub fn follow(&mut self, inputs: &[PathBuf]) -> Result<bool, Diagnostic> {
        let (inputs, polled): (BTreeSet<_>, BTreeSet<_>) =
            inputs.iter().cloned().partition(|input| self.can_watch(input));
        let polls_others = !polled.iter().eq(self.polled.keys());
        if polls_others {
            self.polled = polled.into_iter().map(|file| (file, None)).collect();
            self.poll_files();
        }
        if !std::mem::take(&mut self.news().reshaped) && inputs == self.inputs {
            return Ok(polls_others);
        }
        self.inputs = inputs;
        self.renew().map(|()| true).map_err(|error| {
            Diagnostic::error(
                Problem::CommandFailed,
                format!("cannot watch the site for changes: {error}"),
            )
            .hint("try `--poll`")
        })
    }

    pub fn has_changed(&self) -> bool {
        self.news().changed
    }

    /// Waits for at most `patience` for a change.
    pub fn changes_within(&self, patience: Duration) -> bool {
        let waited = self
            .news
            .1
            .wait_timeout_while(self.news(), patience, |news| !news.changed);
        waited.unwrap_or_else(PoisonError::into_inner).0.changed
    }

    /// Waits for a change, and debounces it.
    pub fn wait(&mut self) {
        // No watch tells of a site's folder that comes back, or that is replaced along with a
        // folder above it.
        while !self.changes_within(POLL_INTERVAL) {
            if FolderIdentity::of(&self.root) != self.root_identity {
                *self.news() = News { changed: true, reshaped: true };
            } else if self.poll_files() {
                break;
            }
        }
        let started = Instant::now();
        loop {
            self.news().changed = false;
            if started.elapsed() > MAX_SETTLE || !self.changes_within(SETTLE) {
                break;
            }
        }
        // The load that follows sees the polled files as they are now.
        self.poll_files();
    }

    /// Whether an input lies in the site, and in no hidden folder such as `.git`.
    fn can_watch(&self, input: &Path) -> bool {
        input
            .strip_prefix(&self.root)
            .is_ok_and(|path| !path.iter().rev().skip(1).any(is_hidden))
    }

    /// Whether any polled file has changed since the last call.
    fn poll_files(&mut self) -> bool {
        let mut has_changed = false;
        for (file, known) in &mut self.polled {
            let version = file_version(file);
            has_changed |= version != *known;
            *known = version;
        }
        has_changed
    }

    fn renew(&mut self) -> notify::Result<()> {
        self.root_identity = FolderIdentity::of(&self.root);
        let folders = self.folders(WATCHES_TREES && !self.poll);
        let (inputs, news) = (self.inputs.clone(), Arc::clone(&self.news));
        let on_the_way: BTreeSet<PathBuf> = inputs
            .iter()
            .flat_map(|input| input.ancestors())
            .map(Path::to_owned)
            .collect();
        let watched: BTreeSet<PathBuf> = folders.keys().cloned().collect();
        let listener = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let matters =
                |path: &&PathBuf| on_the_way.contains(*path) || is_read_below(&inputs, path);
            let paths: Vec<PathBuf> = event.paths.iter().filter(matters).cloned().collect();
            if !paths.is_empty() || event.need_rescan() {
                let reshaped = moves_things(&event)
                    && paths.iter().any(|path| path.is_dir() || watched.contains(path));
                let mut pending = news.0.lock().unwrap_or_else(PoisonError::into_inner);
                pending.changed = true;
                pending.reshaped |= reshaped || event.need_rescan();

                news.1.notify_all();
            }
        };
        // Symlinks may lead anywhere. The build lists the targets of those that it follows among
        // its inputs.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let mut watches: Box<dyn notify::Watcher + Send + Sync> = if self.poll {
            Box::new(<PollWatcher as notify::Watcher>::new(
                listener,
                config.with_poll_interval(POLL_INTERVAL),
            )?)
        } else {
            Box::new(<RecommendedWatcher as notify::Watcher>::new(listener, config)?)
        };
        for (folder, mode) in folders {
            match watches.watch(&folder, mode) {
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(error);
                }
                // A folder that has just gone, or that is unreadable, is for the build to report.
                _ => {}
            }
        }
        self.watches = Some(watches);
        Ok(())
    }

    /// The site's folder `as_one_tree`, or else the inputs that are folders and each input's
    /// ancestors within the site.
    fn folders(&self, as_one_tree: bool) -> BTreeMap<PathBuf, RecursiveMode> {
        if as_one_tree {
            return BTreeMap::from([(self.root.clone(), RecursiveMode::Recursive)]);
        }
        let is_covered =
            |input: &&PathBuf| input.ancestors().skip(1).any(|above| self.inputs.contains(above));
        let mut folders = BTreeMap::from([(self.root.clone(), RecursiveMode::NonRecursive)]);
        for input in self.inputs.iter().filter(|input| !is_covered(input)) {
            let on_the_way = input
                .ancestors()
                .skip(1)
                .take_while(|above| above.starts_with(&self.root));
            folders.extend(on_the_way.map(|above| (above.to_owned(), RecursiveMode::NonRecursive)));
            folders.insert(input.clone(), RecursiveMode::Recursive);
        }
        folders.retain(|folder, _| folder.is_dir());
        folders
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.news.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether `path` lies in one of the inputs, and not among hidden files such as editors' swap
/// files. A `.gitignore` counts, and so does a `.git` that comes or goes, but not what it holds.
fn is_read_below(inputs: &BTreeSet<PathBuf>, path: &Path) -> bool {
    let is_of_git = path.ends_with(".gitignore") || path.ends_with(".git");
    path.ancestors()
        .take_while(|part| (is_of_git && *part == path) || !part.file_name().is_some_and(is_hidden))
        .any(|part| part.parent().is_some_and(|folder| inputs.contains(folder)))
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn file_version(file: &Path) -> Option<FileVersion> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn moves_things(event: &Event) -> bool {
    !matches!(
        event.kind,
        EventKind::Modify(event::ModifyKind::Data(_) | event::ModifyKind::Metadata(_))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_in_any_number_of_folders_take_one_watch_where_trees_can_be_watched() {
        let site = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::new(site.path().to_owned(), false);
        for number in 0..30 {
            let folder = site.path().join(number.to_string());
            std::fs::create_dir(&folder).unwrap();
            watcher.inputs.insert(folder.join("kernel.cu"));
        }
        assert_eq!((watcher.folders(true).len(), watcher.folders(false).len()), (1, 31));
    }
}
