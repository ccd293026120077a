//! A scratch repository that the user's own git fetches into.
//!
//! It is bare and nothing is checked out, so no hook, filter or attribute of the authors' applies.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use coursebook::{
    base::diagnostic::Diagnostic,
    lock::{Tag, Version},
};
use tempfile::TempDir;

use super::{fault, upstream::Upstream};
use crate::commands::publish::{bare_git, cannot, cannot_run, outcome};

const SHA256_DIGITS: usize = 64;

pub struct FetchedRepository {
    folder: TempDir,
    pub source: Upstream,
    /// Whether the authors chose this address, and not the user.
    is_submodule: bool,
    /// The commit that each branch at the source stands at.
    pub branches: BTreeMap<String, String>,
    pub tags: BTreeMap<String, String>,
    head: Option<String>,
    default_branch: Option<String>,
}

pub enum Revision {
    Branch(String),
    Tag(String),
    /// Its name may be abbreviated.
    Commit(String),
}

impl FetchedRepository {
    /// Asks what the source has, and fetches nothing yet.
    pub fn open(source: Upstream, scratch: &Path, is_submodule: bool) -> Result<Self, Diagnostic> {
        let folder = tempfile::tempdir_in(scratch).map_err(cannot("write to", scratch))?;
        let (branches, tags, head, default_branch) = Default::default();
        let mut repository =
            Self { folder, source, is_submodule, branches, tags, head, default_branch };
        repository.init(&[])?;
        repository.list_references()?;
        if repository
            .branches
            .values()
            .any(|commit| commit.len() == SHA256_DIGITS)
        {
            fs::remove_dir_all(repository.path()).map_err(cannot("remove", repository.path()))?;
            repository.init(&["--object-format=sha256"])?;
        }
        Ok(repository)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// What the user means by a name, or by none.
    pub fn revision(&self, name: Option<&str>) -> Result<Revision, Diagnostic> {
        let Some(name) = name.filter(|name| *name != "HEAD") else {
            return self.default_revision();
        };
        let branch = name.strip_prefix("refs/heads/").unwrap_or(name);
        let tag = name.strip_prefix("refs/tags/").unwrap_or(name);
        if self.branches.contains_key(branch) {
            Ok(Revision::Branch(branch.to_owned()))
        } else if self.tags.contains_key(tag) {
            Ok(Revision::Tag(tag.to_owned()))
        } else if name.len() >= 4 && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            Ok(Revision::Commit(name.to_owned()))
        } else {
            Err(self.lacks(name))
        }
    }

    /// Fetches a revision without its history, where the source allows. It has no files yet.
    pub fn fetch(&self, revision: &Revision) -> Result<Version, Diagnostic> {
        match revision {
            Revision::Branch(name) => {
                self.fetch_tips(&[format!("+refs/heads/{name}:refs/wanted")])?;
                Ok(Version { branch: Some(name.clone()), ..self.version("refs/wanted")? })
            }
            Revision::Tag(name) => self.fetch_tags(&[name])?.remove(0),
            Revision::Commit(name) => {
                // Only a whole name can be asked for, and not every server answers.
                if self
                    .fetch_with(&["--depth=1"], &[format!("+{name}:refs/wanted")])
                    .is_err()
                {
                    self.fetch_with(
                        &[],
                        &[
                            "+refs/heads/*:refs/all/heads/*".into(),
                            "+refs/tags/*:refs/all/tags/*".into(),
                        ],
                    )?;
                }
                self.version(name).map_err(|_| self.lacks(name))
            }
        }
    }

    /// One result for each tag, as a tag need not name a commit.
    pub fn fetch_tags(
        &self,
        names: &[&String],
    ) -> Result<Vec<Result<Version, Diagnostic>>, Diagnostic> {
        // Tags that differ only in case could not both be stored under their own names.
        let local = |index: usize| format!("refs/tags/{index}");
        let refspecs: Vec<String> = names
            .iter()
            .enumerate()
            .map(|(index, name)| format!("+refs/tags/{name}:{}", local(index)))
            .collect();
        self.fetch_tips(&refspecs)?;
        Ok(names
            .iter()
            .enumerate()
            .map(|(index, name)| self.tagged_version(name, &local(index)))
            .collect())
    }

    /// What git prints. If it fails, `failure` is the message, and git's own words follow.
    pub fn run(&self, failure: &str, arguments: &[&str]) -> Result<String, Diagnostic> {
        let output = self.command().args(arguments).output().map_err(cannot_run)?;
        outcome(failure, output).map_err(|mut fault| {
            fault.hints = fault.hints.iter().map(|hint| self.source.redact(hint)).collect();
            fault
        })
    }

    pub fn command(&self) -> Command {
        let mut command = git();
        command.arg("--git-dir").arg(self.path());
        // Git LFS installs its hooks wherever this points.
        command
            .arg("-c")
            .arg(format!("core.hooksPath={}", self.path().join("hooks").display()));
        if self.is_submodule {
            // As `git submodule` does, this keeps the authors from naming a folder of this machine.
            command
                .env("GIT_PROTOCOL_FROM_USER", "0")
                .env("GIT_TERMINAL_PROMPT", "0");
        }
        command
    }

    fn init(&self, options: &[&str]) -> Result<(), Diagnostic> {
        let mut command = git();
        command
            .args(["init", "--quiet", "--bare", "--template="])
            .args(options)
            .arg(self.path());
        let output = command.env("GIT_DEFAULT_HASH", "sha1").output().map_err(cannot_run)?;
        outcome("cannot make a scratch repository", output).map(drop)
    }

    fn list_references(&mut self) -> Result<(), Diagnostic> {
        let failure = format!("cannot read a git repository at `{}`", self.source.public);
        let wanted = ["HEAD", "refs/heads/*", "refs/tags/*"];
        let list = self.run(
            &failure,
            &[&["ls-remote", "--symref", "--", &self.source.url], &wanted[..]].concat(),
        )?;
        for (value, name) in list.lines().filter_map(|line| line.split_once('\t')) {
            if let Some(target) = value.strip_prefix("ref: ") {
                if name == "HEAD" {
                    self.default_branch = target.strip_prefix("refs/heads/").map(str::to_owned);
                }
            } else if name == "HEAD" {
                self.head = Some(value.to_owned());
            } else if let Some(branch) = name.strip_prefix("refs/heads/") {
                self.branches.insert(branch.to_owned(), value.to_owned());
            } else if let Some(tag) = name.strip_prefix("refs/tags/") {
                // An annotated tag is followed by the commit that it names.
                self.tags
                    .insert(tag.trim_end_matches("^{}").to_owned(), value.to_owned());
            }
        }
        Ok(())
    }

    fn default_revision(&self) -> Result<Revision, Diagnostic> {
        let names: Vec<&str> = self.branches.keys().map(String::as_str).collect();
        let source = &self.source.public;
        match (&self.default_branch, &self.head, &names[..]) {
            (Some(branch), Some(_), _) => Ok(Revision::Branch(branch.clone())),
            (_, Some(commit), _) => Ok(Revision::Commit(commit.clone())),
            (_, _, [only]) => Ok(Revision::Branch((*only).to_owned())),
            (_, _, []) => Err(fault(format!("`{source}` has no commits"))),
            _ => Err(fault(format!("`{source}` has no default branch"))
                .hint(format!("name one with `--rev`: {}", super::some_of(&names)))),
        }
    }

    fn lacks(&self, name: &str) -> Diagnostic {
        let known = self.branches.keys().chain(self.tags.keys()).map(String::as_str);
        fault(format!("`{}` has no branch, tag or commit `{name}`", self.source.public))
            .suggest(name, known)
            .hint("`--rev` names the one to take")
    }

    /// A plain web server cannot leave the history out.
    fn fetch_tips(&self, refspecs: &[String]) -> Result<(), Diagnostic> {
        self.fetch_with(&["--depth=1"], refspecs)
            .or_else(|_| self.fetch_with(&[], refspecs))
    }

    fn fetch_with(&self, options: &[&str], refspecs: &[String]) -> Result<(), Diagnostic> {
        let mut arguments = vec!["fetch", "--quiet", "--update-shallow", "--no-tags"];
        arguments.extend(["--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"]);
        arguments.extend(options);
        arguments.extend(["--", &self.source.url]);
        arguments.extend(refspecs.iter().map(String::as_str));
        self.run(&format!("cannot fetch from `{}`", self.source.public), &arguments)
            .map(drop)
    }

    fn tagged_version(&self, name: &str, reference: &str) -> Result<Version, Diagnostic> {
        let failure = format!("the tag `{name}` names no commit");
        let version = self.version(reference).map_err(|_| fault(&failure))?;
        let date =
            self.run(&failure, &["for-each-ref", "--format=%(creatordate:short)", reference])?;
        Ok(Version { tag: Some(Tag { name: name.to_owned(), date }), ..version })
    }

    fn version(&self, name: &str) -> Result<Version, Diagnostic> {
        let commit = format!("{name}^{{commit}}");
        let arguments = ["rev-list", "-1", "--date=short", "--format=%cd", &commit, "--"];
        let answer = self.run("cannot read the commit", &arguments)?;
        let (commit, date) = answer
            .trim_start_matches("commit ")
            .split_once('\n')
            .unwrap_or_default();
        let version =
            Version { commit: commit.to_owned(), date: date.to_owned(), ..Version::default() };
        match version.date() {
            Some(_) => Ok(version),
            None => Err(fault(format!("the commit `{name}` has no valid date"))),
        }
    }

    /// Where `git lfs fetch` leaves the file with this SHA-256.
    pub fn lfs_object(&self, oid: &str) -> PathBuf {
        self.path()
            .join("lfs/objects")
            .join(&oid[..2])
            .join(&oid[2..4])
            .join(oid)
    }
}

pub fn git() -> Command {
    let mut command = bare_git();
    command.stdin(Stdio::null());
    command
}
