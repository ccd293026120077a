//! Where on the web an added course, and each of its files, can be seen.

use url::Url;

use super::lock::{Lock, Version};
use crate::base::address::escape;

/// What one folder of the site is a copy of.
#[derive(Clone, Copy)]
pub struct Provenance<'a> {
    pub lock: &'a Lock,
    pub version: &'a Version,
}

/// The accounts under which forges take SSH connections. Any other is somebody's own.
const FORGE_USERS: [&str; 4] = ["git", "gitlab", "gitea", "forgejo"];

/// What stands between a repository's address and a commit or a branch, in a forge's links.
struct Forge {
    folder: &'static str,
    file: &'static str,
    editor: &'static str,
}

impl Provenance<'_> {
    /// The repository's page. A path on somebody's machine has none.
    pub fn repository(self) -> Option<String> {
        web_address(&self.lock.source)
    }

    /// The course's folder at this commit.
    pub fn snapshot(self) -> Option<String> {
        let link = self.link(|forge| forge.folder, &self.version.commit, "")?;
        Some(link.trim_end_matches('/').to_owned())
    }

    /// A file in the forge's editor. One that is not from the tip of a branch cannot be edited, and
    /// is shown at its commit. A submodule's file is not in the repository at all.
    pub fn edit_link(self, path: &str) -> Option<String> {
        let is_below =
            |folder: &String| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
        match &self.version.branch {
            _ if self.version.submodules.iter().any(is_below) => None,
            Some(branch) => self.link(|forge| forge.editor, branch, path),
            None => self.link(|forge| forge.file, &self.version.commit, path),
        }
    }

    fn link(self, view: fn(Forge) -> &'static str, revision: &str, path: &str) -> Option<String> {
        let repository = self.repository()?;
        let view = view(Forge::of(&repository));
        let folder = self
            .lock
            .folder
            .as_ref()
            .map(|it| format!("{it}/"))
            .unwrap_or_default();
        Some(format!("{repository}/{view}/{}", escape(&format!("{revision}/{folder}{path}"))))
    }
}

impl Forge {
    fn of(repository: &str) -> Self {
        let host = repository.split('/').nth(2).unwrap_or_default();
        if host.contains("github") {
            Self { folder: "tree", file: "blob", editor: "edit" }
        } else if host.contains("gitlab") {
            Self { folder: "-/tree", file: "-/blob", editor: "-/edit" }
        } else if ["codeberg", "gitea", "forgejo"]
            .iter()
            .any(|name| host.contains(name))
        {
            Self { folder: "src/commit", file: "src/commit", editor: "_edit" }
        } else if host == "bitbucket.org" {
            Self { folder: "src", file: "src", editor: "src" }
        } else {
            // Institutes' own servers mostly run GitLab or GitHub, which both answer to these.
            Self { folder: "tree", file: "blob", editor: "blob" }
        }
    }
}

fn web_address(source: &str) -> Option<String> {
    let url = match source.split_once(':')? {
        (_, rest) if rest.starts_with("//") => Url::parse(source).ok()?,
        (host, path) if host.contains('/') || path.starts_with(['/', '\\']) => return None,
        // The form of scp: `git@github.com:owner/repository`.
        (host, path) => Url::parse(&format!("ssh://{host}/{path}")).ok()?,
    };
    let host = url.host_str()?.to_lowercase();
    let is_named =
        host.contains('.') && matches!(url::Host::parse(&host), Ok(url::Host::Domain(_)));
    let origin = match url.scheme() {
        _ if !is_named || url.path().starts_with("/~") => return None,
        "http" | "https" => url.origin().ascii_serialization(),
        "git" => format!("https://{host}"),
        "ssh" | "git+ssh" if FORGE_USERS.contains(&url.username()) => {
            format!("https://{}", host.trim_start_matches("ssh.").trim_start_matches("altssh."))
        }
        _ => return None,
    };
    let path = url.path().trim_end_matches('/');
    Some(origin + path.strip_suffix(".git").unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forge_has_a_web_address_in_every_spelling() {
        for source in [
            "https://github.com/a/b",
            "https://ada@github.com/a/b.git/",
            "git@github.com:a/b.git",
            "ssh://git@ssh.github.com:443/a/b.git",
            "git://github.com/a/b",
        ] {
            assert_eq!(web_address(source).as_deref(), Some("https://github.com/a/b"), "{source}");
        }
    }

    #[test]
    fn a_place_on_a_machine_has_none() {
        for source in [
            "/home/ada/b",
            "../a.b:c",
            r"C:\courses\b",
            "file:///home/ada/b",
            "file://nas.example.org/b",
            "ada@login.example.org:courses/b",
            "git@example.org:/srv/git/b",
            "git@work:a/b",
            "http://localhost:8000/b",
            "http://192.0.2.1/b",
        ] {
            assert_eq!(web_address(source), None, "{source}");
        }
    }
}
