//! What GitHub Pages does with a branch: where it serves it, and how much it takes.

use std::{cmp::Reverse, collections::BTreeMap, fs};

use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    output::Content,
};
use indicatif::HumanBytes;
use url::Url;

use super::Deployment;

const MAX_FILE_BYTES: u64 = 100 << 20;
const MAX_SITE_BYTES: u64 = 1 << 30;
/// Leaves room for the search index, which `check` does not make, and for next year's editions.
const WARNING_BYTES: u64 = MAX_SITE_BYTES / 5 * 4;
const HINT: &str = "keep large files elsewhere and link to them, \
                    and leave them out with `exclude` in site.yaml";

/// The address of the site of the repository at `remote`, if that is on GitHub.
pub(super) fn pages_address(remote: &str) -> Option<Url> {
    // Git also takes SSH addresses in the form `git@github.com:owner/repository`.
    let url = if remote.contains("://") {
        remote.to_owned()
    } else {
        format!("ssh://{}", remote.replacen(':', "/", 1))
    };
    let url = Url::parse(&url).ok()?;
    if !["github.com", "www.github.com", "ssh.github.com"]
        .contains(&url.host_str()?.to_lowercase().as_str())
    {
        return None;
    }
    let (owner, repository) = url.path().trim_matches('/').split_once('/')?;
    let repository = repository.strip_suffix(".git").unwrap_or(repository);
    let host = format!("{owner}.github.io");
    let folder = if repository.eq_ignore_ascii_case(&host) {
        String::new()
    } else {
        format!("{repository}/")
    };
    Url::parse(&format!("https://{host}/{folder}")).ok()
}

/// The address that a `CNAME` file gives a site.
pub(super) fn custom_domain(cname: &str) -> Option<Url> {
    let domain =
        url::Host::parse(cname.trim_start_matches('\u{feff}').split_whitespace().next()?).ok()?;
    Url::parse(&format!("https://{domain}/")).ok()
}

/// Errors for all that GitHub would refuse.
pub fn check_limits(site: &Deployment) -> Vec<Diagnostic> {
    let mut sizes: Vec<(u64, &String)> = site
        .output
        .iter()
        .map(|(path, content)| (size(content), path))
        .collect();
    sizes.extend(site.kept.iter().map(|(path, bytes)| (*bytes, path)));
    sizes.sort_by_key(|(bytes, _)| Reverse(*bytes));
    let describe = |(bytes, path): &(u64, &String)| format!("`{path}` is {}", HumanBytes(*bytes));
    let too_large = sizes
        .iter()
        .take_while(|(bytes, _)| *bytes > MAX_FILE_BYTES)
        .map(|file| {
            Diagnostic::error(
                Problem::PastLimit,
                format!("{}, past GitHub's limit of 100 MiB for a file", describe(file)),
            )
            .hint(HINT)
        });
    let total: u64 = sizes.iter().map(|(bytes, _)| bytes).sum();
    let too_much = (total > MAX_SITE_BYTES).then(|| {
        let files = sizes.iter().map(|(bytes, path)| (path.as_str(), *bytes));
        Diagnostic::error(
            Problem::PastLimit,
            format!("the site is {}, past GitHub Pages' limit of 1 GiB", HumanBytes(total)),
        )
        .hint(format!("the largest files:\n{}", largest(files)))
        .hint(HINT)
    });
    too_large.chain(too_much).collect()
}

/// A warning if files of these sizes come near the limit for a site, or pass it.
pub fn near_limit(files: &[(String, u64)]) -> Option<Diagnostic> {
    let total: u64 = files.iter().map(|(_, bytes)| bytes).sum();
    if total < WARNING_BYTES {
        return None;
    }
    let mut courses = BTreeMap::<&str, u64>::new();
    for (path, bytes) in files {
        if let Some(name) = path
            .strip_prefix("courses/")
            .and_then(|it| it.split(['/', '@']).next())
        {
            *courses.entry(name.trim_end_matches(".zip")).or_default() += bytes;
        }
    }
    let files = files.iter().map(|(path, bytes)| (path.as_str(), *bytes));
    let message = format!(
        "the site is about {}, which is {}% of GitHub Pages' limit of 1 GiB",
        HumanBytes(total),
        total * 100 / MAX_SITE_BYTES
    );
    let warning = Diagnostic::warning(Problem::PastLimit, message)
        .about("the site's size")
        .hint(format!(
            "the largest courses, with their editions:\n{}",
            largest(courses.into_iter())
        ))
        .hint(format!("the largest files:\n{}", largest(files)));
    Some(warning.hint(HINT))
}

fn largest<'a>(sizes: impl Iterator<Item = (&'a str, u64)>) -> String {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_by_key(|(_, bytes)| Reverse(*bytes));
    let lines = sizes
        .iter()
        .take(5)
        .map(|(name, bytes)| format!("`{name}` is {}", HumanBytes(*bytes)));
    lines.collect::<Vec<_>>().join("\n")
}

fn size(content: &Content) -> u64 {
    match content {
        Content::Bytes(bytes) => bytes.len() as u64,
        Content::File(path) => fs::metadata(path).map_or(0, |file| file.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(remote: &str) -> Option<String> {
        pages_address(remote).map(String::from)
    }

    #[test]
    fn every_form_of_a_github_remote_gives_the_same_address() {
        for remote in [
            "https://github.com/Lab/GPU.notes",
            "https://user:token@github.com/Lab/GPU.notes.git/",
            "git@github.com:Lab/GPU.notes.git",
            "github.com:/Lab/GPU.notes",
            "ssh://git@ssh.github.com:443/Lab/GPU.notes.git",
        ] {
            assert_eq!(
                address(remote).as_deref(),
                Some("https://lab.github.io/GPU.notes/"),
                "{remote}"
            );
        }
    }

    #[test]
    fn an_owners_own_site_has_no_sub_path() {
        assert_eq!(
            address("git@github.com:Lab/lab.github.io.git").as_deref(),
            Some("https://lab.github.io/")
        );
    }

    #[test]
    fn other_remotes_give_no_address() {
        for remote in [
            "/srv/github.com/lab/notes.git",
            "../notes.git",
            "https://github.com.example.org/lab/notes",
        ] {
            assert_eq!(address(remote), None, "{remote}");
        }
    }
}
