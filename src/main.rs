//! The `coursebook` command. The library builds a site; here is all that takes it out of the
//! process.

mod commands;

use std::{env, process::ExitCode, thread};

use clap::Parser;
use commands::cli;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

/// For every thread that builds. Parsers recurse as deep as their nesting limits allow; unused
/// stack costs nothing.
const STACK_BYTES: usize = 64 << 20;

/// A cluster's login node has hundreds of cores, and limits each user's threads and address space.
const MAX_THREADS: usize = 16;

fn threads() -> usize {
    let asked_for = env::var("RAYON_NUM_THREADS")
        .ok()
        .and_then(|count| count.parse().ok());
    asked_for.unwrap_or_else(|| {
        thread::available_parallelism()
            .map_or(1, usize::from)
            .min(MAX_THREADS)
    })
}

fn main() -> ExitCode {
    let command = cli::Command::parse();
    let pool = match command {
        cli::Command::ReadDeck(_) => Ok(()),
        _ => rayon::ThreadPoolBuilder::new()
            .num_threads(threads())
            .stack_size(STACK_BYTES)
            .build_global(),
    };
    let run = pool
        .map_err(std::io::Error::other)
        .and_then(|()| thread::Builder::new().stack_size(STACK_BYTES).spawn(|| command.run()));
    match run {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            eprintln!("error: cannot start threads: {error}");
            ExitCode::FAILURE
        }
    }
}
