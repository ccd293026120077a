//! Publishes a site as the next commit of a remote branch.
//!
//! The files go straight into git's object store. So the working tree, the index and the local
//! branches are not involved, and no `.gitignore`, line-ending rule or filter comes between the
//! build and the branch.

use std::collections::{BTreeMap, BTreeSet};

use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    output::LastOutput,
};
use url::Url;

use super::{
    Deployment, LessonTitles, Remote,
    checkout::Checkout,
    fast_import, github,
    manifest::{self, Manifest},
};

/// A branch of a remote that may be published to, as it stood when it was fetched.
pub struct RemoteBranch {
    remote: Remote,
    name: String,
    /// `None` until the first deploy makes the branch.
    pub(super) tip: Option<String>,
    /// The files that the site replaces. Others, such as `CNAME`, stay.
    replaced: BTreeSet<String>,
    /// `None` if the branch has none that can be read.
    manifest: Option<Manifest>,
}

impl RemoteBranch {
    /// With `take_over`, a branch that something else made is accepted, unless it holds the site's
    /// sources.
    pub fn fetch(remote: Remote, name: &str, take_over: bool) -> Result<Self, Diagnostic> {
        let mut branch = Self {
            remote,
            name: name.to_owned(),
            tip: None,
            replaced: BTreeSet::new(),
            manifest: None,
        };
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
        branch.manifest = match branch.read_manifest() {
            Err(_) if take_over => None,
            manifest => manifest?,
        };
        match &branch.tip {
            Some(tip) => branch.replaced = branch.files_to_replace(tip, take_over)?,
            None if branch.awaits_sources() => return Err(branch.meant_for_sources()),
            None => {}
        }
        Ok(branch)
    }

    /// The address that an earlier deploy was given.
    pub fn remembered_address(&self) -> Option<Url> {
        Url::parse(self.manifest.as_ref()?.base_url.as_ref()?).ok()
    }

    /// The courses that had material at the last deploy, if it recorded them.
    pub(super) fn courses(&self) -> Option<&BTreeSet<String>> {
        self.manifest.as_ref()?.courses.as_ref()
    }

    pub fn last_lessons(&self) -> LessonTitles {
        self.manifest
            .as_ref()
            .map(|manifest| manifest.lessons.clone())
            .unwrap_or_default()
    }

    pub(super) fn replaced(&self) -> &BTreeSet<String> {
        &self.replaced
    }

    /// Some of its files, each with its size in bytes.
    pub fn sizes_of(&self, paths: Vec<String>) -> Result<BTreeMap<String, u64>, Diagnostic> {
        let mut sizes = BTreeMap::from_iter(paths.into_iter().map(|path| (path, 0)));
        let Some(tip) = self.tip.as_ref().filter(|_| !sizes.is_empty()) else { return Ok(sizes) };
        let list = ["ls-tree", "-rlz", "--full-tree", tip];
        for entry in self.remote.git.run("cannot read the branch", &list)?.split('\0') {
            if let Some((facts, path)) = entry.split_once('\t')
                && let Some(size) = sizes.get_mut(path)
            {
                *size = facts.rsplit(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0);
            }
        }
        Ok(sizes)
    }

    pub(super) fn checkout(&self) -> &Checkout {
        &self.remote.checkout
    }

    /// The files in a folder that the site replaces and that do not hold `text`.
    pub(super) fn files_without(
        &self,
        text: &str,
        folder: &str,
    ) -> Result<Vec<String>, Diagnostic> {
        let Some(tip) = &self.tip else {
            return Ok(Vec::new());
        };
        let grep = ["grep", "-zLF", "--full-name", "--no-color", "--no-recurse-submodules"];
        let operands = ["-e", text, tip, "--", &format!(":(top,literal){folder}")];
        let found = self
            .remote
            .git
            .search("cannot read the branch", &[grep, operands].concat())?;
        let paths = found.split('\0').filter_map(|name| Some(name.split_once(':')?.1));
        Ok(paths
            .filter(|path| self.replaced.contains(*path))
            .map(str::to_owned)
            .collect())
    }

    /// Where this branch is served, as far as an earlier deploy, a `CNAME` or the remote's address
    /// tells. `cname` is the text of the site's own, which is about to replace the branch's.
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

    /// Commits a site on top of the branch. `None` if that would change nothing.
    /// `remember` is an address for later deploys to use.
    pub fn commit(
        &self,
        site: &Deployment,
        remember: Option<&Url>,
        progress: &dyn Fn(),
    ) -> Result<Option<String>, Diagnostic> {
        const FAILURE: &str = "cannot commit the site";
        let git = &self.remote.git;
        let import = ["-c", "core.ignoreCase=false", "fast-import", "--quiet", "--done"];
        let draft = git.feed(FAILURE, &import, |stream| {
            fast_import::describe(self, site, remember, stream, progress)
        })?;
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
        match self.remote.git.ask(&["rev-parse", "--short", "HEAD"]) {
            Some(head) if self.checkout().is_as_committed(&[".", ":!public"]) => {
                format!("Publish the site at {head}")
            }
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

    fn read_manifest(&self) -> Result<Option<Manifest>, Diagnostic> {
        let Some(text) = self.read(manifest::NAME) else {
            return Ok(None);
        };
        manifest::read(text.as_bytes(), &self.to_string())
            .map(Some)
            .map_err(|fault| {
                fault.hint("to replace the branch's files all the same, add `--take-over`")
            })
    }

    fn fetch_tip(&self) -> Result<Option<String>, Diagnostic> {
        let Remote { git, name, url, .. } = &self.remote;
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
        match &self.manifest {
            Some(manifest) if !take_over => {
                Ok(files.filter(|path| manifest.files.contains(path)).collect())
            }
            _ if self.holds_sources(tip) => Err(self.meant_for_sources()),
            _ if take_over => Ok(files.filter(|path| path != "CNAME").collect()),
            _ => Err(self.made_by_others()),
        }
    }

    fn made_by_others(&self) -> Diagnostic {
        let message = format!("the branch `{self}` was not made by Coursebook");
        Diagnostic::error(Problem::CommandFailed, message)
            .hint(
                "to take it over, add `--take-over`: its files are replaced, \
                 and its history and `CNAME` stay",
            )
            .hint("or name another branch with `--branch`")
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
        let message = format!(
            "the branch `{self}` is for the site's sources, and was not made by Coursebook"
        );
        Diagnostic::error(Problem::CommandFailed, message)
            .hint("name another branch with `--branch`; the usual one is `gh-pages`")
            .hint(
                "`--take-over` takes over a branch that holds a published site, \
                 but never one with the sources",
            )
    }
}

impl LastOutput for RemoteBranch {
    fn has(&self, path: &str, label: Option<&str>) -> bool {
        let holds = |label: &str| self.read(path).is_some_and(|file| file.contains(label));
        self.replaced.contains(path) && label.is_none_or(holds)
    }
}

impl std::fmt::Display for RemoteBranch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.remote.name, self.name)
    }
}
