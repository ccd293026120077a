//! Runs the user's own git, so that their credentials and settings apply.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
};

use coursebook::base::diagnostic::{Diagnostic, Problem};

use super::checkout::Checkout;

/// The repository that holds a site.
pub struct Git {
    site: PathBuf,
}

/// A remote of that repository.
pub struct Remote {
    pub(super) git: Git,
    pub(super) checkout: Checkout,
    pub name: String,
    /// Where pushes go. It may hold a password, so it is never shown.
    pub(super) url: String,
}

impl Remote {
    pub fn find(site: &Path, name: &str) -> Result<Self, Diagnostic> {
        let git = Git { site: site.to_owned() };
        let found = git
            .command(&["rev-parse", "--git-dir"])
            .output()
            .map_err(cannot_run)?;
        outcome("the site is not in a git repository", found).map_err(|fault| {
            fault.hint(
                "run `git init`, then `git remote add origin URL` \
                 with the address of your repository",
            )
        })?;
        let Some(url) = git.ask(&["remote", "get-url", "--push", "--", name]) else {
            return Err(Diagnostic::error(
                Problem::CommandFailed,
                format!("the repository has no remote named `{name}`"),
            )
            .suggest(name, git.ask(&["remote"]).unwrap_or_default().lines())
            .hint(format!(
                "add it with `git remote add {name} URL`, or name another with `--remote`"
            )));
        };
        Ok(Self { git, checkout: Checkout::at(site), name: name.to_owned(), url })
    }

    /// The remote's address as git uses it, and as the user wrote it before any `insteadOf` rule.
    pub(super) fn urls(&self) -> impl Iterator<Item = String> {
        std::iter::once(self.url.clone())
            .chain(self.git.ask(&["config", &format!("remote.{}.url", self.name)]))
    }
}

impl Git {
    /// What git prints. If it fails, `failure` is the message, and git's own words follow.
    pub fn run(&self, failure: &str, arguments: &[&str]) -> Result<String, Diagnostic> {
        outcome(failure, self.command(arguments).output().map_err(cannot_run)?)
    }

    /// For queries where a non-zero exit status means "no".
    pub fn ask(&self, arguments: &[&str]) -> Option<String> {
        self.run("", arguments).ok()
    }

    /// Like [`Self::run`], for a search, whose exit status is 1 if it finds nothing.
    pub fn search(&self, failure: &str, arguments: &[&str]) -> Result<String, Diagnostic> {
        let output = self.command(arguments).output().map_err(cannot_run)?;
        if output.status.code() == Some(1) && output.stderr.is_empty() {
            return Ok(String::new());
        }
        outcome(failure, output)
    }

    /// Like [`Self::run`], with input on git's stdin.
    pub fn feed(
        &self,
        failure: &str,
        arguments: &[&str],
        input: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String, Diagnostic> {
        let (reader, writer) = io::pipe().map_err(cannot_run)?;
        let child = self.command(arguments).stdin(reader).spawn().map_err(cannot_run)?;
        // Git's output is read meanwhile, or a full pipe would deadlock both sides.
        let ended = thread::spawn(|| child.wait_with_output());
        let mut stream = BufWriter::with_capacity(1 << 16, writer);
        let fed = input(&mut stream).and_then(|()| stream.flush());
        drop(stream);
        let output = ended
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            .map_err(cannot_run)?;
        match fed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::error(Problem::CommandFailed, format!("{failure}: {error}")))
            }
            _ => outcome(failure, output),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = bare_git();
        command
            .arg("-C")
            .arg(&self.site)
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }
}

/// Without the variables that a hook, which may run us, has set for its own repository.
pub fn bare_git() -> Command {
    let mut command = Command::new("git");
    for name in ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "CONFIG"] {
        command.env_remove(format!("GIT_{name}"));
    }
    command
}

/// What git printed, or else an error with the message `failure` and git's own words.
pub fn outcome(failure: &str, output: Output) -> Result<String, Diagnostic> {
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    // Git's hints are about `git pull` and the like, which do not apply here.
    let said: Vec<&str> = said
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.starts_with("hint:"))
        .collect();
    Err(Diagnostic::error(Problem::CommandFailed, failure)
        .hint(format!("git says:\n{}", said.join("\n").trim())))
}

pub fn cannot_run(error: io::Error) -> Diagnostic {
    Diagnostic::error(Problem::CommandFailed, format!("cannot run git: {error}"))
        .hint("this command needs git on the PATH")
}
