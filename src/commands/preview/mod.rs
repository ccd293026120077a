//! Watches a site and serves it from memory.
//!
//! Every change loads the whole site anew, and a page is rendered when it is asked for. So the
//! preview cannot drift from a build, and an edit does not wait for pages that nobody is looking
//! at.

mod lookup;
mod server;
mod watch;

use std::{
    mem, panic,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

use coursebook::{Site, base::diagnostic::Diagnostic};
use foldhash::HashMap;
use lookup::Reply;
use serde::Serialize;
pub use server::{listen, start};
pub use watch::Watcher;

/// Past this many addresses, browsers reload after each change without a look at whether they need
/// to.
const MAX_FETCHED: usize = 256;

pub struct Preview {
    shown: Mutex<Shown>,
    status: tokio::sync::watch::Sender<Status>,
}

#[derive(Default)]
struct Shown {
    snapshots: Snapshots,
    /// A fingerprint of the reply for each address that was fetched since browsers last reloaded.
    fetched: HashMap<String, u64>,
}

#[derive(Clone, Default)]
struct Snapshots {
    latest: Option<Arc<Snapshot>>,
    /// Stands in for pages of the latest snapshot whose template fails.
    last_good: Option<Arc<Snapshot>>,
}

struct Snapshot {
    site: Site,
    has_failed: AtomicBool,
}

/// What open pages are told.
#[derive(Clone, Serialize)]
struct Status {
    /// Incremented whenever another field changes.
    serial: u64,
    /// A page that was served under another version reloads.
    version: u64,
    /// The path that the site is mounted under; empty until a site has loaded.
    base: String,
    faults: Faults,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Faults {
    pub has_errors: bool,
    pub tally: String,
    /// The warnings that the latest edits brought.
    pub news: String,
    /// All other faults.
    pub text: String,
}

impl Preview {
    pub fn new() -> Self {
        // Versions start from the clock, so that pages served by an earlier process reload too.
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |time| time.as_millis() as u64);
        let status =
            Status { serial: now, version: now, base: String::new(), faults: Faults::default() };
        Self { shown: Mutex::default(), status: tokio::sync::watch::Sender::new(status) }
    }

    /// Serves `site` from now on.
    pub fn show(&self, site: Site) {
        let base = site.base_path().to_owned();
        let incoming = Arc::new(Snapshot { site, has_failed: AtomicBool::new(false) });
        let _retired = {
            let snapshots = &mut self.shown().snapshots;
            match snapshots.latest.replace(incoming) {
                Some(good) if !good.has_failed.load(Ordering::Relaxed) => {
                    snapshots.last_good.replace(good)
                }
                failed => failed,
            }
        };
        self.reload_if_outdated(base);
    }

    /// Has browsers reload if anything that they fetched is different now.
    fn reload_if_outdated(&self, base: String) {
        let (snapshots, mut fetched) = {
            let shown = self.shown();
            (shown.snapshots.clone(), Vec::from_iter(shown.fetched.clone()))
        };
        // Pages first: they are the likeliest to differ, and far cheaper to make than the search
        // index.
        fetched.sort_by_key(|(path, _)| !path.ends_with('/'));
        let differs = |(path, fingerprint): &(String, u64)| {
            let of_reply = || snapshots.look_up(path).fingerprint();
            snapshots.picture_digest(path).unwrap_or_else(of_reply) != *fingerprint
        };
        if base != self.base() || fetched.len() >= MAX_FETCHED || fetched.iter().any(differs) {
            self.shown().fetched.clear();
            self.status.send_modify(|status| {
                (status.serial, status.version, status.base) =
                    (status.serial + 1, status.version + 1, base);
            });
        }
    }

    pub fn show_faults(&self, faults: Faults) {
        self.status.send_if_modified(|status| {
            let changed = status.faults != faults;
            status.serial += u64::from(changed);
            status.faults = faults;
            changed
        });
    }

    /// Renders all of the latest site for the faults that only rendering finds. Gives up, and
    /// returns false, as soon as the site `is_outdated`.
    pub fn audit(
        &self,
        is_outdated: &(dyn Fn() -> bool + Sync),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        struct Outdated;
        let Some(snapshot) = self.shown().snapshots.latest.clone() else { return true };
        // As in rust-analyzer, work is cancelled by unwinding, which spares the build any knowledge
        // of it.
        let step = || {
            if is_outdated() {
                panic::resume_unwind(Box::new(Outdated));
            }
        };
        match panic::catch_unwind(panic::AssertUnwindSafe(|| {
            snapshot.site.check(&step, diagnostics)
        })) {
            Ok(_) if diagnostics.iter().any(Diagnostic::is_error) => {
                snapshot.has_failed.store(true, Ordering::Relaxed)
            }
            Ok(_) => {
                let retired = mem::take(&mut self.shown().snapshots.last_good);
                drop(retired); // now that the lock is free
            }
            Err(cause) if cause.is::<Outdated>() => return false,
            Err(cause) => panic::resume_unwind(cause),
        }
        true
    }

    pub fn base(&self) -> String {
        self.status.borrow().base.clone()
    }

    /// Answers a request for `path`, and remembers the answer.
    fn fetch(&self, path: &str) -> Reply {
        loop {
            let snapshots = self.shown().snapshots.clone();
            let reply = snapshots.look_up(path);
            let fingerprint = snapshots.picture_digest(path).unwrap_or_else(|| reply.fingerprint());
            let mut shown = self.shown();
            // Retry if a reload raced with this request: the new site was compared without this
            // reply.
            if shown.snapshots.latest.as_ref().map(Arc::as_ptr)
                == snapshots.latest.as_ref().map(Arc::as_ptr)
            {
                if shown.fetched.len() < MAX_FETCHED {
                    shown.fetched.entry(path.to_owned()).or_insert(fingerprint);
                }
                return reply;
            }
        }
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Snapshots {
    /// Stands for the fingerprint of a slide, so that none is drawn just to be compared.
    fn picture_digest(&self, path: &str) -> Option<u64> {
        lookup::picture_digest(&self.latest.as_ref()?.site, path)
    }

    fn look_up(&self, path: &str) -> Reply {
        let Some(latest) = &self.latest else { return Reply::Broken };
        let site = &latest.site;
        lookup::reply(site, path, |file| match site.file(file) {
            Some(Ok(content)) => Some(content),
            failed => {
                latest.has_failed.fetch_or(failed.is_some(), Ordering::Relaxed);
                self.last_good.as_ref()?.site.file(file)?.ok()
            }
        })
    }
}
