//! Publishes a site as the next commit of a remote branch.
//!
//! The files go straight into git's object store. So the working tree, the index and the local branches are not
//! involved, and no `.gitignore`, line-ending rule or filter comes between the build and the branch.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Write},
};

use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    output::{Content, Output},
};
use url::Url;

use super::{Remote, github, manifest};

/// A branch of a remote that may be published to, as it stood when it was fetched.
pub struct Branch {
    remote: Remote,
    name: String,
    /// `None` until the first deploy makes the branch.
    tip: Option<String>,
    /// The files that the site replaces. Others, such as `CNAME`, stay.
    replaced: BTreeSet<String>,
}

impl Branch {
    /// With `take_over`, a branch that something else made is accepted, unless it holds the site's sources.
    pub fn fetch(remote: Remote, name: &str, take_over: bool) -> Result<Self, Diagnostic> {
        let mut branch =
            Self { remote, name: name.to_owned(), tip: None, replaced: BTreeSet::new() };
        if branch
            .remote
            .git
            .ask(&["check-ref-format", &branch.reference()])
            .is_none()
        {
            return Err(Diagnostic::error(
                Problem::CommandFailed,
                format!("`{name}` is not a valid name for a branch"),
            ));
        }
        branch.tip = branch.fetch_tip()?;
        match &branch.tip {
            Some(tip) => branch.replaced = branch.files_to_replace(tip, take_over)?,
            None if branch.awaits_sources() => return Err(branch.meant_for_sources()),
            None => {}
        }
        Ok(branch)
    }

    /// The address that an earlier deploy was given.
    pub fn remembered_address(&self) -> Option<Url> {
        let manifest = manifest::read(self.read(manifest::NAME)?.as_bytes(), &self.name).ok()?;
        Url::parse(&manifest.base_url?).ok()
    }

    /// Where this branch is served, as far as an earlier deploy, a `CNAME` or the remote's address tells.
    /// `cname` is the text of the site's own, which is about to replace the branch's.
    pub fn address(&self, cname: Option<String>) -> Option<Url> {
        let domain = cname
            .or_else(|| self.read("CNAME"))
            .and_then(|cname| github::custom_domain(&cname));
        match (self.remembered_address(), domain) {
            (Some(remembered), Some(domain)) if remembered.host() != domain.host() => Some(domain),
            (Some(address), _) | (None, Some(address)) => Some(address),
            (None, None) => self.remote.urls().find_map(|url| github::pages_address(&url)),
        }
    }

    /// Whether the branch has courses, or material in them, and `output` has none. A record alone makes a course's page.
    pub fn would_lose_all_courses(&self, output: &Output) -> bool {
        let loses = |counts: fn(&str) -> bool| {
            let is_of_course = |path: &String| in_course(path).is_some_and(counts);
            self.replaced.iter().any(is_of_course) && !output.keys().any(is_of_course)
        };
        loses(|_| true) || loses(|rest| rest != "index.html")
    }

    /// Commits `output` on top of the branch, with an address to `remember`. `None` if that would change nothing.
    pub fn commit(
        &self,
        output: &Output,
        remember: Option<&Url>,
        progress: &dyn Fn(),
    ) -> Result<Option<String>, Diagnostic> {
        const FAILURE: &str = "cannot commit the site";
        let git = &self.remote.git;
        let import = ["-c", "core.ignoreCase=false", "fast-import", "--quiet", "--done"];
        let draft =
            git.feed(FAILURE, &import, |stream| self.describe(output, remember, stream, progress))?;
        let tree_of =
            |commit: &str| git.run(FAILURE, &["rev-parse", &format!("{commit}^{{tree}}")]);
        let tree = tree_of(&draft)?;
        if self.tip.as_deref().map(tree_of).transpose()?.as_ref() == Some(&tree) {
            return Ok(None);
        }
        let message = self.commit_message();
        let mut arguments = vec!["commit-tree", "-m", &message, &tree];
        arguments.extend(self.tip.iter().flat_map(|tip| ["-p", tip]));
        if git.ask(&["config", "--type=bool", "commit.gpgSign"]).as_deref() == Some("true") {
            arguments.push("-S");
        }
        git.run(FAILURE, &arguments).map(Some)
    }

    /// Never a force push: if the branch has moved since it was fetched, the remote rejects it.
    pub fn push(&self, commit: &str) -> Result<(), Diagnostic> {
        let refspec = format!("{commit}:{}", self.reference());
        let push = [
            "push",
            "--quiet",
            "--no-follow-tags",
            "--recurse-submodules=no",
            "--",
            &self.remote.name,
            &refspec,
        ];
        let pushed = self.remote.git.run(&format!("the push to `{self}` failed"), &push);
        pushed.map(drop).map_err(|fault| {
            fault.hint("if someone else has deployed in the meantime, deploy again")
        })
    }

    pub fn is_new(&self) -> bool {
        self.tip.is_none()
    }

    /// It names the commit of the sources only if the site was built from nothing else.
    fn commit_message(&self) -> String {
        let git = &self.remote.git;
        let status = ["--no-optional-locks", "-c", "core.fsmonitor=false", "status", "--porcelain"];
        let of_the_site =
            ["--untracked-files=normal", "--ignore-submodules=none", "--", ".", ":!public"];
        let changes = git.ask(&[&status[..], &of_the_site].concat());
        match git.ask(&["rev-parse", "--short", "HEAD"]) {
            Some(head) if changes.as_deref() == Some("") => format!("Publish the site at {head}"),
            _ => "Publish the site, with uncommitted changes".to_owned(),
        }
    }

    fn reference(&self) -> String {
        format!("refs/heads/{}", self.name)
    }

    fn read(&self, path: &str) -> Option<String> {
        self.remote
            .git
            .ask(&["cat-file", "blob", &format!("{}:{path}", self.tip.as_ref()?)])
    }

    fn fetch_tip(&self) -> Result<Option<String>, Diagnostic> {
        let Remote { git, name, url } = &self.remote;
        let (failure, reference) = (format!("cannot reach the remote `{name}`"), self.reference());
        let heads = git.run(&failure, &["ls-remote", "--", url, &reference])?;
        let tip = heads
            .lines()
            .find_map(|line| line.strip_suffix(&reference)?.strip_suffix('\t'));
        if tip.is_some_and(|tip| git.ask(&["cat-file", "-e", tip]).is_none()) {
            let leave_the_rest =
                ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
            git.run(
                &failure,
                &[&["fetch", "--quiet"], &leave_the_rest[..], &["--", url, &reference]].concat(),
            )?;
        }
        Ok(tip.map(str::to_owned))
    }

    fn files_to_replace(&self, tip: &str, take_over: bool) -> Result<BTreeSet<String>, Diagnostic> {
        let files = self.remote.git.run(
            "cannot read the branch",
            &["ls-tree", "-rz", "--full-tree", "--name-only", tip],
        )?;
        let files = files.split_terminator('\0').map(str::to_owned);
        match self.read(manifest::NAME) {
            Some(list) if !take_over => {
                let listed = manifest::read(list.as_bytes(), &self.to_string())
                    .map_err(|fault| fault.hint("to replace the branch's files all the same, add `--take-over`"))?;
                Ok(files.filter(|path| listed.files.contains(path)).collect())
            }
            _ if self.holds_sources(tip) => Err(self.meant_for_sources()),
            _ if take_over => Ok(files.filter(|path| path != "CNAME").collect()),
            _ => Err(Diagnostic::error(Problem::CommandFailed, format!("the branch `{self}` was not made by Coursebook"))
                .hint("to take it over, add `--take-over`: its files are replaced, and its history and `CNAME` stay")
                .hint("or name another branch with `--branch`")),
        }
    }

    fn holds_sources(&self, commit: &str) -> bool {
        // These paths are read from the site's folder, wherever in the repository that is.
        let found =
            self.remote
                .git
                .ask(&["ls-tree", "--name-only", commit, "--", "site.yaml", "content"]);
        found.is_some_and(|names| !names.is_empty())
    }

    /// Whether this is the place that a local branch of sources will be pushed to.
    fn awaits_sources(&self) -> bool {
        let git = &self.remote.git;
        let upstream = git.ask(&["config", &format!("branch.{}.remote", self.name)]);
        upstream.as_deref().unwrap_or("origin") == self.remote.name
            && (git.ask(&["symbolic-ref", "HEAD"]) == Some(self.reference())
                || self.holds_sources(&self.reference()))
    }

    fn meant_for_sources(&self) -> Diagnostic {
        Diagnostic::error(Problem::CommandFailed, format!("the branch `{self}` is for the site's sources, and was not made by Coursebook"))
            .hint("name another branch with `--branch`; the usual one is `gh-pages`")
            .hint("`--take-over` takes over a branch that holds a published site, but never one with the sources")
    }

    /// Writes a stream for `git fast-import`, which answers with a draft commit that holds the new tree.
    fn describe(
        &self,
        output: &Output,
        remember: Option<&Url>,
        stream: &mut dyn Write,
        progress: &dyn Fn(),
    ) -> io::Result<()> {
        const DRAFT: &str = "refs/coursebook/draft";
        writeln!(stream, "commit {DRAFT}\nmark :1\ncommitter Coursebook <> 0 +0000\ndata 0")?;
        if let Some(tip) = &self.tip {
            writeln!(stream, "from {tip}")?;
        }
        for stale in self.replaced.iter().filter(|path| !output.contains_key(*path)) {
            writeln!(stream, "D {}", quoted(stale))?;
        }
        for (path, content) in output {
            describe_file(stream, path, content)?;
            progress();
        }
        describe_file(stream, manifest::NAME, &manifest::write(output.keys(), remember).into())?;
        // Without this file, Pages runs Jekyll, which drops every name that starts with `_`.
        describe_file(stream, ".nojekyll", &Content::Bytes(Vec::new()))?;
        // A ref that is reset before the stream ends is never written.
        writeln!(stream, "\nget-mark :1\nreset {DRAFT}\n\ndone")
    }
}

impl std::fmt::Display for Branch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.remote.name, self.name)
    }
}

fn describe_file(stream: &mut dyn Write, path: &str, content: &Content) -> io::Result<()> {
    writeln!(stream, "M 100644 inline {}", quoted(path))?;
    match content {
        Content::Bytes(bytes) => {
            writeln!(stream, "data {}", bytes.len())?;
            stream.write_all(bytes)?;
        }
        Content::File(source) => {
            let file = File::open(source)
                .map_err(|error| io::Error::other(format!("`{path}`: {error}")))?;
            let length = file.metadata()?.len();
            writeln!(stream, "data {length}")?;
            if io::copy(&mut file.take(length), stream)? < length {
                return Err(io::Error::other(format!("`{path}` changed while it was read")));
            }
        }
    }
    writeln!(stream)
}

fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// What follows `courses/<course>/` in a path of the output.
fn in_course(path: &str) -> Option<&str> {
    Some(path.strip_prefix("courses/")?.split_once('/')?.1)
}
