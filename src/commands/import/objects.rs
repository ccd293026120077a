//! Reads a fetched commit's files as git stores them.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Stdio},
};

use coursebook::base::diagnostic::Diagnostic;

use super::repository::FetchedRepository;
use crate::commands::publish::cannot_run;

pub struct TreeEntry {
    pub path: String,
    pub kind: Kind,
    pub object: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File { is_executable: bool },
    Link,
    Submodule,
}

/// One `git cat-file` for all files.
pub struct Blobs {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

pub fn entries(repository: &FetchedRepository, commit: &str) -> Result<Vec<TreeEntry>, Diagnostic> {
    let list =
        repository.run("cannot read the commit", &["ls-tree", "-rz", "--full-tree", commit])?;
    Ok(list.split('\0').filter_map(TreeEntry::parse).collect())
}

/// The address of each submodule, by its path. One that its authors have switched off has none.
pub fn submodule_urls(repository: &FetchedRepository, commit: &str) -> BTreeMap<String, String> {
    let blob = format!("{commit}:.gitmodules");
    let list = repository.run("", &["config", "-z", "--no-includes", "--list", "--blob", &blob]);
    let list = list.unwrap_or_default();
    let settings: BTreeMap<&str, &str> =
        list.split('\0').filter_map(|it| it.split_once('\n')).collect();
    let mut urls = BTreeMap::new();
    for (key, path) in &settings {
        if let Some(section) = key.strip_suffix(".path")
            && let Some(url) = settings.get(&*format!("{section}.url"))
            && settings.get(&*format!("{section}.update")) != Some(&"none")
        {
            urls.insert(path.trim_end_matches('/').to_owned(), (*url).to_owned());
        }
    }
    urls
}

impl TreeEntry {
    fn parse(line: &str) -> Option<Self> {
        let (details, path) = line.split_once('\t')?;
        let kind = match details.split(' ').next()? {
            "120000" => Kind::Link,
            "160000" => Kind::Submodule,
            mode => Kind::File { is_executable: mode == "100755" },
        };
        Some(Self { path: path.to_owned(), kind, object: details.rsplit(' ').next()?.to_owned() })
    }
}

impl Blobs {
    pub fn of(repository: &FetchedRepository) -> Result<Self, Diagnostic> {
        let mut command = repository.command();
        command
            .args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().map_err(cannot_run)?;
        let (requests, answers) = process
            .stdin
            .take()
            .zip(process.stdout.take())
            .expect("both are piped");
        Ok(Self { process, requests, answers: BufReader::with_capacity(1 << 16, answers) })
    }

    /// Hands a blob to `take` as a stream, so that memory does not grow with its size.
    pub fn read<T>(
        &mut self,
        object: &str,
        take: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        self.requests.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let length = header
            .trim_end()
            .rsplit(' ')
            .next()
            .and_then(|length| length.parse().ok());
        let length = length.ok_or_else(|| io::Error::other("the repository lacks this file"))?;
        let mut blob = (&mut self.answers).take(length);
        let taken = take(&mut blob);
        io::copy(&mut blob, &mut io::sink())?;
        // A newline ends each answer, so one that is cut short fails here.
        self.answers.read_exact(&mut [0])?;
        taken
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
