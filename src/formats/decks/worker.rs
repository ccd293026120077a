//! Reads each deck in a child process of this program.
//!
//! A few bytes of PDF can inflate to gigabytes, overflow the stack or loop for hours, all inside
//! the library, and a thread can be neither bounded nor stopped. A process can, and its death costs
//! only that deck's text.
//!
//! The worker prints the deck or its fault as JSON.

use std::{
    env,
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
    process::{self, Command, ExitStatus, Output},
    sync::{Condvar, Mutex, PoisonError},
    thread,
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    deck::Deck,
    fault::{Fault, Limit},
    pptx::{self, CleanCopy},
};

/// The worker's allocator enforces this.
pub const MAX_MEMORY_BYTES: usize = 320 << 20;
pub const MAX_SECONDS: u64 = 20;
/// With [`MAX_MEMORY_BYTES`], this bounds the memory of all workers together.
const MAX_WORKERS: usize = 4;

// The statuses with which a worker stops itself.
const TIMED_OUT: i32 = 124;
pub const OUT_OF_MEMORY: i32 = 125;

/// The worker's side of [`read_in_worker`].
pub fn serve_as_worker(path: &Path) -> io::Result<()> {
    start_timer()?;
    answer(&super::read(path))
}

/// The worker's side of [`plan_copy_in_worker`].
pub fn serve_copy_as_worker(path: &Path) -> io::Result<()> {
    start_timer()?;
    let file = File::open(path).map_err(Fault::from);
    answer(&file.and_then(|file| pptx::plan_copy(BufReader::new(file))))
}

/// Runs the present program with `read-deck`, which must lead to [`serve_as_worker`].
pub fn read_in_worker(path: &Path) -> Result<Deck, Fault> {
    ask_worker(None, path)
}

/// What to keep of a PowerPoint file, or `None` if it holds nothing private. `read-deck --copy`
/// must lead to [`serve_copy_as_worker`].
pub fn plan_copy_in_worker(path: &Path) -> Result<Option<CleanCopy>, Fault> {
    ask_worker(Some("--copy"), path)
}

/// The worker stops itself, so that it ends even if the build was killed.
pub(super) fn start_timer() -> io::Result<()> {
    let timer = thread::Builder::new().spawn(|| {
        thread::sleep(Duration::from_secs(MAX_SECONDS));
        process::exit(TIMED_OUT);
    });
    timer.map(drop)
}

fn answer(result: &Result<impl Serialize, Fault>) -> io::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(&serde_json::to_vec(result)?)?;
    stdout.write_all(b"\n")
}

fn ask_worker<T: DeserializeOwned>(option: Option<&str>, path: &Path) -> Result<T, Fault> {
    let output = run(option, path)?;
    if !output.status.success() {
        return Err(cause_of_death(output.status));
    }
    serde_json::from_slice(&output.stdout).map_err(io::Error::from)?
}

pub(super) fn run(option: Option<&str>, path: &Path) -> io::Result<Output> {
    let mut command = Command::new(env::current_exe()?);
    command
        .arg("read-deck")
        .args(option)
        .arg(path)
        .env("RUST_BACKTRACE", "0");
    in_turn(|| command.output())
}

pub(super) fn cause_of_death(status: ExitStatus) -> Fault {
    // A crash raises other signals than these.
    #[cfg(unix)]
    {
        use std::os::unix::process::ExitStatusExt;

        use rustix::process::Signal;
        let from_outside = [Signal::KILL, Signal::TERM, Signal::INT, Signal::HUP, Signal::XCPU];
        if from_outside
            .iter()
            .any(|signal| status.signal() == Some(signal.as_raw()))
        {
            return Fault::Killed;
        }
    }
    match status.code() {
        Some(TIMED_OUT) => Fault::Past(Limit::Time),
        Some(OUT_OF_MEMORY) => Fault::Past(Limit::Memory),
        _ => Fault::Damaged,
    }
}

/// Waits until fewer than [`MAX_WORKERS`] others are at work.
fn in_turn<T>(work: impl FnOnce() -> T) -> T {
    static WORKING: Mutex<usize> = Mutex::new(0);
    static ONE_ENDED: Condvar = Condvar::new();
    let lock = || WORKING.lock().unwrap_or_else(PoisonError::into_inner);
    *ONE_ENDED
        .wait_while(lock(), |working| *working == MAX_WORKERS)
        .unwrap_or_else(PoisonError::into_inner) += 1;
    let result = work();
    *lock() -= 1;
    ONE_ENDED.notify_one();
    result
}
