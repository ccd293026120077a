//! Arguments, printing and exit status.

mod add;
mod arguments;
mod build;
mod check;
mod deploy;
mod explain;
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

use super::import;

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
        let outcome = self.dispatch();
        if let Err(Failure::Fault(fault)) = &outcome {
            terminal::diagnostics(Path::new(""), [fault]);
        }
        if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn dispatch(self) -> Result<(), Failure> {
        if let Some(site) = self.site_to_read() {
            import::finish_interrupted(site)?;
        }
        match self {
            Self::Add(arguments) => add::add(&arguments),
            Self::Update(arguments) => add::update(&arguments),
            Self::Build(arguments) => build::build(arguments),
            Self::Check(arguments) => check::check(arguments),
            Self::Explain(arguments) => explain::explain(&arguments),
            Self::Serve(arguments) => serve::serve(arguments),
            Self::Deploy(arguments) => deploy::deploy(arguments),
            Self::Init(arguments) => init::init(&arguments.dir),
            Self::ReadDeck(arguments) => read_deck::read_deck(&arguments),
        }
    }

    fn site_to_read(&self) -> Option<&Path> {
        match self {
            Self::Build(arguments) => Some(&arguments.site),
            Self::Check(arguments) => Some(&arguments.site),
            Self::Serve(arguments) => Some(&arguments.site),
            Self::Deploy(arguments) => Some(&arguments.site),
            _ => None,
        }
    }
}
