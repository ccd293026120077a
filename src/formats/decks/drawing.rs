//! Draws a deck's pictures in workers, a batch at a time.
//!
//! A worker prints each picture as soon as it has it, after its length. So one that dies costs
//! only the picture that it was drawing.

use std::{
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
};

use super::{
    DeckFormat,
    fault::{Fault, Limit},
    pdf::{self, Painter},
    picture::Drawing,
    pptx::Package,
    worker,
};

/// A worker's caches only grow, and a batch is held in memory until its worker ends.
const BATCH: usize = 48;
/// After so many, or after one that runs out of time, the rest of a deck is not tried.
const MAX_FAILURES: usize = 3;

/// Hands each file to `take`, with its index in `drawings`. Gives the index and the cause of each
/// failure. `read-deck --draw` must lead to [`serve_drawings_as_worker`].
pub fn draw_in_workers(
    path: &Path,
    drawings: &[Drawing],
    mut take: impl FnMut(usize, Vec<u8>),
) -> Vec<(usize, Fault)> {
    let (mut next, mut failures) = (0, Vec::new());
    while next < drawings.len() && failures.len() < MAX_FAILURES {
        let batch = &drawings[next..drawings.len().min(next + BATCH)];
        let (printed, fault) = run_batch(path, batch);
        let first = next;
        for file in files_in(&printed) {
            take(next, file.to_vec());
            next += 1;
        }
        // A worker may have spent its time or memory on the pictures before. So only the one that
        // it began with counts as its cause of death.
        if next == first {
            let may_go_on = matches!(fault, Fault::Damaged | Fault::Past(Limit::Memory));
            failures.push((next, fault));
            next = if may_go_on { next + 1 } else { drawings.len() };
        }
    }
    failures
}

/// The worker's side of [`draw_in_workers`]. `batch` is JSON.
pub fn serve_drawings_as_worker(path: &Path, batch: &str) -> io::Result<()> {
    worker::start_timer()?;
    let batch: Vec<Drawing> = serde_json::from_str(batch)?;
    let file = BufReader::new(File::open(path)?);
    if DeckFormat::of_file(path) == Some(DeckFormat::Pptx) {
        let Ok(mut package) = Package::open(file) else { return Ok(()) };
        let member = |(Drawing::Picture(index) | Drawing::Cover(index))| package.member(index);
        batch.into_iter().map_while(member).try_for_each(print)
    } else {
        let Ok(pdf) = pdf::open(file) else { return Ok(()) };
        let painter = Painter::new(&pdf);
        batch
            .into_iter()
            .map_while(|drawing| painter.draw(drawing))
            .try_for_each(print)
    }
}

/// What the worker printed, and what stopped it if that is not all.
fn run_batch(path: &Path, batch: &[Drawing]) -> (Vec<u8>, Fault) {
    let option = format!("--draw={}", serde_json::json!(batch));
    match worker::run(Some(&option), path) {
        Ok(output) => (output.stdout, worker::cause_of_death(output.status)),
        Err(error) => (Vec::new(), error.into()),
    }
}

fn print(file: Vec<u8>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(&file.len().to_le_bytes())?;
    stdout.write_all(&file)?;
    stdout.flush()
}

fn files_in(mut printed: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = printed.split_first_chunk()?;
        let (file, rest) = rest.split_at_checked(usize::from_le_bytes(*length))?;
        printed = rest;
        Some(file)
    })
}
