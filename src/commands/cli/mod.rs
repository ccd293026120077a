//! Arguments, printing and exit status.

mod arguments;
mod build;
mod check;
mod deploy;
mod findings;
mod init;
mod read_deck;
mod report;
mod serve;
mod terminal;

use std::{path::Path, process::ExitCode};

pub use arguments::Command;
use coursebook::base::diagnostic::Diagnostic;
pub use read_deck::Allocator;

/// Why a command stopped short.
enum Failure {
    /// The site has faults, and they have been printed.
    Reported,
    /// Something outside the site went wrong.
    Fault(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl Command {
    pub fn run(self) -> ExitCode {
        let outcome = match self {
            Self::Build(arguments) => build::build(arguments),
            Self::Check(arguments) => check::check(arguments),
            Self::Serve(arguments) => serve::serve(arguments),
            Self::Deploy(arguments) => deploy::deploy(arguments),
            Self::Init(arguments) => init::init(&arguments.dir),
            Self::ReadDeck(arguments) => read_deck::read_deck(&arguments),
        };
        if let Err(Failure::Fault(fault)) = &outcome {
            terminal::diagnostics(Path::new(""), [fault]);
        }
        if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
