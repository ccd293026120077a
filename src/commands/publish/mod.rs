//! Puts a finished site in a folder or on a git branch.

mod branch;
mod checkout;
mod fast_import;
mod folder;
mod git;
pub mod github;
mod lost;
mod manifest;
mod offline;
mod removals;
mod spool;
mod staging;

use std::{io, path::Path};

pub use branch::RemoteBranch;
use coursebook::base::diagnostic::{Diagnostic, Problem};
pub use folder::{Folder, State};
pub use git::{Remote, bare_git, cannot_run, outcome};
pub use lost::{LessonTitles, lessons_of, lost_lessons};
pub use offline::Offline;
pub use removals::{Deployment, Removals};
pub use spool::Spool;

/// Describes a failure to `verb` the file at `path`, for `map_err`.
pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic {
    move |error| {
        let fault = Diagnostic::error(
            Problem::CommandFailed,
            format!("cannot {verb} `{}`: {error}", path.display()),
        );
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                fault.hint("the disk is full: free some space and try again")
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                fault.hint("check its permissions, and those of the folder that holds it")
            }
            _ => fault,
        }
    }
}
