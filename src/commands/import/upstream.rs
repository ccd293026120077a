//! A repository's address, and the secrets that may be part of it.

use std::path::Path;

use coursebook::base::diagnostic::Diagnostic;
use url::Url;

use super::fault;

#[derive(Clone)]
pub struct Upstream {
    /// For git alone.
    pub url: String,
    /// What is stored and printed.
    pub public: String,
    secrets: Vec<String>,
}

impl Upstream {
    /// A relative path starts from the current folder, which is the site's.
    pub fn parse(written: &str) -> Result<Self, Diagnostic> {
        let is_broken =
            written.starts_with("http") && written.contains("://") && Url::parse(written).is_err();
        if is_broken || written.is_empty() || written.starts_with('-') {
            // It is not quoted, as there is no telling which part of it is a password.
            return Err(fault("this is not the address of a git repository")
                .hint("write it as for `git clone`, such as https://github.com/owner/name"));
        }
        if Path::new(written).exists()
            && let Ok(path) = std::path::absolute(written)
        {
            let url = path.to_string_lossy().into_owned();
            return Ok(Self { url, public: written.to_owned(), secrets: Vec::new() });
        }
        let (public, secrets) = split_off_secrets(written);
        Ok(Self { url: written.to_owned(), public, secrets })
    }

    /// Resolves the address of a submodule, which may start from this one.
    pub fn join(&self, written: &str) -> Result<Self, Diagnostic> {
        if !written.starts_with("./") && !written.starts_with("../") {
            return Self::parse(written);
        }
        let mut url = self.url.trim_end_matches('/').to_owned();
        for part in written.split('/') {
            match part {
                "" | "." => {}
                ".." => url.truncate(
                    url.rfind(['/', '\\', ':'])
                        .map_or(0, |at| at + usize::from(url[at..].starts_with(':'))),
                ),
                name if url.ends_with(':') => url.push_str(name),
                name => url.extend(["/", name]),
            }
        }
        Self::parse(&url)
    }

    /// The name that `git clone` would give its folder.
    pub fn name(&self) -> String {
        let resolved = Path::new(&self.url).canonicalize();
        let path = resolved.map_or(self.public.clone(), |path| path.to_string_lossy().into_owned());
        let names = path
            .rsplit(['/', '\\', ':'])
            .map(|name| name.trim_end_matches(".git"));
        names
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default()
            .to_owned()
    }

    pub fn redact(&self, text: &str) -> String {
        self.secrets
            .iter()
            .fold(text.to_owned(), |text, secret| text.replace(secret, ""))
    }
}

/// On the web a user's name or the query may be a token too. SSH needs its user.
fn split_off_secrets(written: &str) -> (String, Vec<String>) {
    let (scheme, rest) = written.split_at(written.find("://").map_or(0, |at| at + "://".len()));
    let is_web = scheme.to_lowercase().contains("http") || scheme.starts_with("ftp");
    let authority = rest.split('/').next().unwrap_or_default();
    let (mut public, mut secrets) = (written.to_owned(), Vec::new());
    if let Some((credentials, _)) = authority.rsplit_once('@') {
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let after = &rest[credentials.len() + 1..];
        if is_web {
            public = format!("{scheme}{after}");
            secrets.extend([format!("{credentials}@"), format!("{user}@")]);
        } else if !password.is_empty() {
            public = format!("{scheme}{user}@{after}");
            secrets.push(format!(":{password}"));
        }
    }
    if is_web && let Some(query) = public.find('?') {
        secrets.push(public.split_off(query));
    }
    (public, secrets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_git_needs_again_is_kept() {
        for (written, public) in [
            ("https://ada:p@ss@example.org/a/b@c", "https://example.org/a/b@c"),
            ("https://token@example.org/b?private_token=x", "https://example.org/b"),
            ("ssh://git:pass@example.org/b", "ssh://git@example.org/b"),
            ("git@example.org:a/b.git", "git@example.org:a/b.git"),
        ] {
            assert_eq!(split_off_secrets(written).0, public);
        }
    }

    #[test]
    fn a_submodule_is_found_beside_its_parent() {
        for (parent, joined) in [
            ("https://example.org/a/b.git/", "https://example.org/a/c"),
            ("git@example.org:b", "git@example.org:c"),
        ] {
            assert_eq!(Upstream::parse(parent).unwrap().join("../c").unwrap().url, joined);
        }
    }
}
