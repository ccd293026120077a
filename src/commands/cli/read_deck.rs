//! The hidden command by which a build reads each deck in a process of its own, and the bound on
//! that one's memory.

use std::{
    alloc::{GlobalAlloc, Layout},
    process,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use coursebook::{
    base::diagnostic::{Diagnostic, Problem},
    formats::decks,
};
use mimalloc::MiMalloc;

use super::{Failure, arguments};

/// Other commands pay one load of this flag for each allocation, and share no counter between their
/// threads.
static IS_BOUNDED: AtomicBool = AtomicBool::new(false);
static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

/// mimalloc, with a bound that works alike on every system, as `setrlimit` does not.
pub struct Allocator;

pub fn read_deck(arguments: &arguments::ReadDeck) -> Result<(), Failure> {
    // A deck that overflows the stack should leave no core file in the user's folder.
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) }).ok();
    }
    IS_BOUNDED.store(true, Relaxed);
    let served = if arguments.copy {
        decks::serve_copy_as_worker(&arguments.file)
    } else if let Some(batch) = &arguments.draw {
        decks::serve_drawings_as_worker(&arguments.file, batch)
    } else {
        decks::serve_as_worker(&arguments.file)
    };
    served.map_err(|error| {
        Diagnostic::error(Problem::CommandFailed, format!("cannot hand over the deck: {error}"))
            .into()
    })
}

/// Exits once the bound is passed: a library that is refused memory may go on with part of the
/// deck.
fn charge(bytes: usize) {
    if IS_BOUNDED.load(Relaxed)
        && BYTES_IN_USE.fetch_add(bytes, Relaxed) + bytes > decks::MAX_MEMORY_BYTES
    {
        IS_BOUNDED.store(false, Relaxed);
        process::exit(decks::OUT_OF_MEMORY);
    }
}

fn refund(bytes: usize) {
    if IS_BOUNDED.load(Relaxed) {
        // What was allocated before the bound was never charged.
        BYTES_IN_USE.update(Relaxed, Relaxed, |used| used.saturating_sub(bytes));
    }
}

// SAFETY: each method hands its arguments to mimalloc as they are, and gives back its result.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size());
        unsafe { MiMalloc.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size());
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // Both blocks exist while one is copied to the other.
        charge(new_size);
        refund(layout.size());
        unsafe { MiMalloc.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        refund(layout.size());
        unsafe { MiMalloc.dealloc(pointer, layout) }
    }
}
