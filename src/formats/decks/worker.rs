//! Reads each deck in a child process of this program.
//!
//! A few bytes of PDF can inflate to gigabytes, overflow the stack or loop for hours, all inside
//! the library, and a thread can be neither bounded nor stopped. A process can, and its death costs
//! only that deck's text.
//!
//! The worker prints one line of JSON, the deck or its fault, and then the picture. So the text
//! outlives a picture that cannot be drawn.

use std::{
    env,
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
    process::{self, Command, ExitStatus},
    sync::{Condvar, Mutex, PoisonError},
    thread,
    time::Duration,
};

use super::{
    DeckFormat,
    deck::{Deck, SlidePicture},
    fault::{Fault, Limit},
    pdf,
};

/// The worker's allocator enforces this.
pub const MAX_MEMORY_BYTES: usize = 320 << 20;
pub const MAX_SECONDS: u64 = 20;
/// With [`MAX_MEMORY_BYTES`], this bounds the memory of all workers together.
const MAX_WORKERS: usize = 4;

// The statuses with which a worker stops itself.
const TIMED_OUT: i32 = 124;
pub const OUT_OF_MEMORY: i32 = 125;

/// All that a worker does.
pub fn serve_as_worker(path: &Path, draws: bool) -> io::Result<()> {
    // The worker stops itself, so that it ends even if the build was killed.
    thread::Builder::new().spawn(|| {
        thread::sleep(Duration::from_secs(MAX_SECONDS));
        process::exit(TIMED_OUT);
    })?;
    let deck = super::read(path);
    let mut stdout = io::stdout();
    stdout.write_all(&serde_json::to_vec(&deck)?)?;
    stdout.write_all(b"\n")?;
    if draws
        && deck.is_ok()
        && let Some(png) = pdf::draw_first_page(BufReader::new(File::open(path)?))
    {
        stdout.write_all(&png)?;
    }
    stdout.flush()
}

/// Runs the present program with `read-deck`, which must lead to [`serve_as_worker`].
pub fn read_in_worker(path: &Path) -> Result<(Deck, Option<SlidePicture>), Fault> {
    let mut command = Command::new(env::current_exe()?);
    let is_pdf = DeckFormat::of_file(path) == Some(DeckFormat::Pdf);
    command
        .arg("read-deck")
        .args(is_pdf.then_some("--picture"))
        .arg(path)
        .env("RUST_BACKTRACE", "0");
    let output = in_turn(|| command.output())?;
    let Some(end) = memchr::memchr(b'\n', &output.stdout) else {
        return Err(cause_of_death(output.status));
    };
    let (json, png) = (&output.stdout[..end], &output.stdout[end + 1..]);
    let deck = serde_json::from_slice::<Result<Deck, Fault>>(json).map_err(io::Error::from)??;
    Ok((deck, SlidePicture::of_png(png).filter(|_| output.status.success())))
}

fn cause_of_death(status: ExitStatus) -> Fault {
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
