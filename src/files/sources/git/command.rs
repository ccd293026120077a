//! Asks git about a repository whose settings are not trusted, as it may have been copied in.

use std::{
    io,
    path::Path,
    process::{Command, Stdio},
};

/// What git prints. The error is `NotFound` if git is not installed, and else holds git's words.
pub fn git(root: &Path, arguments: &[&str]) -> io::Result<String> {
    let output = Command::new("git")
        .args(["--git-dir=.git", "--work-tree=."])
        // Settings can name commands: a file monitor, and the transports of a partial clone.
        .args(["-c", "core.fsmonitor="])
        .env("GIT_ALLOW_PROTOCOL", "")
        // A hook that runs the build sets this to its own repository's.
        .env_remove("GIT_INDEX_FILE")
        // It would hide the repository's settings from `git config`.
        .env_remove("GIT_CONFIG")
        .args(arguments)
        .current_dir(root)
        .stdin(Stdio::null())
        .output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
