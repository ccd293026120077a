//! `deploy`, to bare repositories in a scratch folder.

mod removals;

use std::{fs, path::PathBuf};

use crate::{
    git::{commit_all, git, isolate},
    support::{Site, assert_holds, assert_lacks},
};

/// A scratch folder with `remote.git`, and its clone `a`, whose `main` holds a site.
struct Hosting(Site);

impl Hosting {
    fn new() -> Self {
        let hosting = Self(Site::new(&[
            (
                ".gitconfig",
                "[user]\nname = Ada\nemail = ada@example.org\n\
                 [protocol]\nallow = never\n[protocol \"file\"]\nallow = always\n",
            ),
            ("a/content/courses/cuda/one.md", "# One\n"),
            ("a/content/about.md", "# About\n"),
        ]));
        hosting.git("", "init -q --bare -b main remote.git");
        hosting.git("a", "init -q -b main");
        hosting.git("a", "remote add origin ../remote.git");
        hosting.commit_and_push("a", "main");
        hosting
    }

    #[track_caller]
    fn git(&self, folder: &str, arguments: &str) -> String {
        git(&self.0, folder, arguments)
    }

    fn commit_and_push(&self, folder: &str, branch: &str) {
        self.git(folder, "add -A");
        self.git(folder, "commit -qm Edit");
        self.git(folder, &format!("push -q origin HEAD:refs/heads/{branch}"));
    }

    /// Commits a file to `gh-pages` from somewhere else, as GitHub does when a custom domain is
    /// set.
    fn push_by_hand(&self, path: &str, text: &str) {
        if !self.0.path("hand").exists() {
            self.git("", "init -q hand");
            self.git("hand", "remote add origin ../remote.git");
        }
        if !self.git("remote.git", "branch --list gh-pages").is_empty() {
            self.git("hand", "pull -q origin gh-pages");
        }
        self.0.write(&format!("hand/{path}"), text);
        self.commit_and_push("hand", "gh-pages");
    }

    #[track_caller]
    fn deploy(&self, folder: &str, arguments: &[&str], status: i32) -> String {
        let output = isolate(&self.0, self.0.command().arg("deploy").args(arguments), folder);
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    fn published(&self, path: &str) -> String {
        self.git("remote.git", &format!("show gh-pages:{path}"))
    }

    fn files(&self) -> String {
        self.git("remote.git", "ls-tree -r --name-only gh-pages")
    }

    fn commits(&self) -> usize {
        self.git("remote.git", "rev-list gh-pages").lines().count()
    }

    fn branches(&self) -> String {
        self.git("remote.git", "for-each-ref")
    }

    /// Gives the remote a GitHub address, which git's `insteadOf` leads to the bare repository.
    fn pose_as_github(&self) {
        self.git("a", "remote set-url origin git@github.com:Lab/archive.git");
        self.git("a", "config url.../remote.git.insteadOf git@github.com:Lab/archive.git");
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path(path)
    }
}

#[test]
fn the_branch_holds_what_a_build_writes() {
    let hosting = Hosting::new();
    hosting.0.write("a/content/courses/cuda/Übung 1.bin", "line\r\nend");
    hosting.0.write("a/.git/info/exclude", "*.html\n");
    hosting.0.write("a/.git/info/attributes", "* text\n");
    assert_holds(
        &hosting.deploy("a", &[], 0),
        &["Settings > Pages", "Deployed to origin/gh-pages"],
    );

    hosting.git("", "clone -q -b gh-pages remote.git public");
    fs::remove_dir_all(hosting.path("public/.git")).unwrap();
    let mut branch = hosting.0.output();
    fs::remove_dir_all(hosting.path("public")).unwrap();
    hosting.0.run(&["build", "a", "--output", "public"]);
    let mut built = hosting.0.output();
    assert!(branch.remove(".nojekyll").is_some() && built.remove(".coursebook-lock").is_some());
    // Only the branch's manifest lists the courses.
    let [listed, written] = [&mut branch, &mut built].map(|files| {
        let manifest = files.remove(".coursebook-files").unwrap();
        serde_json::from_slice::<serde_json::Value>(&manifest).unwrap()["files"].take()
    });
    assert_eq!(listed, written);
    assert!(branch == built);
    assert_eq!(hosting.git("remote.git", "log --format=%an gh-pages"), "Ada\n");
}

#[test]
fn the_work_tree_index_and_local_branches_are_untouched() {
    let hosting = Hosting::new();
    hosting.0.write("a/content/staged.md", "# Staged\n");
    hosting.git("a", "add content/staged.md");
    hosting.0.write("a/content/about.md", "# Edited\n");
    let state = || {
        let status =
            hosting.git("a", "--no-optional-locks status --porcelain=2 --branch --ignored");
        let references = hosting.git("a", "for-each-ref refs/heads refs/tags refs/coursebook");
        (status, references, fs::read(hosting.path("a/.git/index")).unwrap())
    };
    let before = state();
    hosting.deploy("a", &[], 0);
    assert_eq!(state(), before);
}

#[test]
fn nothing_is_committed_when_nothing_changed() {
    let hosting = Hosting::new();
    hosting.deploy("a", &[], 0);
    assert_holds(&hosting.deploy("a", &[], 0), &["Unchanged"]);
    assert_eq!(hosting.commits(), 1);
}

#[test]
fn a_deploy_from_another_clone_continues_the_history() {
    let hosting = Hosting::new();
    hosting
        .git("", &format!("clone -q --depth=1 file://{} b", hosting.path("remote.git").display()));
    hosting.deploy("a", &[], 0);
    hosting.push_by_hand("CNAME", "gpu.example.org\n");
    fs::rename(hosting.path("b/content/about.md"), hosting.path("b/content/imprint.md")).unwrap();
    assert_holds(&hosting.deploy("b", &[], 0), &["https://gpu.example.org/"]);
    assert_holds(&hosting.files(), &["CNAME", "imprint/index.html"]);
    assert_lacks(&hosting.files(), &["about/"]);

    hosting.deploy("a", &[], 0);
    assert_eq!(hosting.commits(), 4);
    assert_eq!(hosting.published("CNAME"), "gpu.example.org\n");
}

#[test]
fn a_site_in_a_sub_folder_is_published_at_the_root() {
    let hosting = Hosting::new();
    hosting.0.write("a/docs/content/guide.md", "# Guide\n");
    hosting.deploy("a", &["docs"], 0);
    fs::rename(hosting.path("a/docs/content/guide.md"), hosting.path("a/docs/content/manual.md"))
        .unwrap();
    hosting.deploy("a/docs", &[], 0);
    assert_holds(&hosting.published("manual/index.html"), &["Guide"]);
    assert_lacks(&hosting.files(), &["guide/"]);
}

#[test]
fn the_sources_branch_is_never_replaced() {
    let hosting = Hosting::new();
    hosting.git("a", "branch unpushed");
    let before = hosting.branches();
    for arguments in
        [&["--branch", "main"][..], &["--branch", "main", "--take-over"], &["--branch", "unpushed"]]
    {
        assert_holds(&hosting.deploy("a", arguments, 1), &["is for the site's sources"]);
    }
    assert_eq!(hosting.branches(), before);
}

#[test]
fn a_strange_branch_is_refused_until_it_is_taken_over() {
    let hosting = Hosting::new();
    hosting.push_by_hand("CNAME", "gpu.example.org");
    hosting.push_by_hand("old.html", "old");
    assert_holds(&hosting.deploy("a", &[], 1), &["not made by Coursebook", "--take-over"]);
    assert_eq!(hosting.commits(), 2);

    hosting.deploy("a", &["--take-over"], 0);
    assert_eq!(hosting.commits(), 3);
    assert_holds(&hosting.files(), &["CNAME"]);
    assert_lacks(&hosting.files(), &["old.html"]);
    assert_holds(&hosting.deploy("a", &[], 0), &["Unchanged"]);
}

#[test]
fn the_address_comes_from_a_github_remote_unless_one_is_set() {
    let hosting = Hosting::new();
    hosting.pose_as_github();
    let assert_published_at = |arguments: &[&str], address: &str| {
        assert_holds(&hosting.deploy("a", arguments, 0), &[address]);
        assert_holds(&hosting.published("sitemap.xml"), &[&format!("{address}about/")]);
    };
    assert_published_at(&[], "https://lab.github.io/archive/");
    hosting.0.write("a/site.yaml", "base_url: https://example.org/set/\n");
    assert_published_at(&[], "https://example.org/set/");
    assert_published_at(&["--base-url", "https://example.org/given"], "https://example.org/given/");
}

#[test]
fn what_is_past_githubs_limits_is_named_and_nothing_is_pushed() {
    let hosting = Hosting::new();
    let before = hosting.branches();
    for (name, mebibytes) in [("long.mp4", 101), ("longer.mp4", 950)] {
        let video = fs::File::create(hosting.path("a/content/courses/cuda").join(name)).unwrap();
        video.set_len(mebibytes << 20).unwrap();
    }
    let printed = hosting.deploy("a", &[], 1);
    assert_holds(
        &printed,
        &["long.mp4` is 101.00 MiB", "longer.mp4`", "limit of 100 MiB", "limit of 1 GiB"],
    );
    assert_eq!(hosting.branches(), before);
}

#[test]
fn a_site_with_an_error_is_not_pushed() {
    let hosting = Hosting::new();
    hosting.0.write("a/content/about.md", "```cuda file=gone.cu\n```\n");
    assert_holds(&hosting.deploy("a", &[], 1), &["gone.cu"]);
    assert_lacks(&hosting.branches(), &["gh-pages"]);
}

#[test]
fn a_missing_repository_or_remote_or_a_bad_branch_name_is_explained() {
    let hosting = Hosting::new();
    assert_holds(
        &hosting.deploy("a", &["--remote", "orign"], 1),
        &["no remote named", "did you mean `origin`?"],
    );
    assert_holds(&hosting.deploy("a", &["--branch", "a:b"], 1), &["not a valid name"]);
    fs::remove_dir_all(hosting.path("remote.git")).unwrap();
    assert_holds(&hosting.deploy("a", &[], 1), &["cannot reach the remote `origin`"]);
    fs::remove_dir_all(hosting.path("a/.git")).unwrap();
    assert_holds(&hosting.deploy("a", &[], 1), &["not in a git repository", "git init"]);
}

#[cfg(unix)]
mod hooks {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn add_hook(hosting: &Hosting, path: &str, script: &str) {
        hosting.0.write(path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(hosting.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[test]
    fn a_rejected_push_fails_with_the_remotes_words() {
        let hosting = Hosting::new();
        add_hook(&hosting, "remote.git/hooks/pre-receive", "echo the branch is protected; exit 1");
        let printed = hosting.deploy("a", &[], 1);
        assert_holds(
            &printed,
            &["error: the push to `origin/gh-pages` failed", "the branch is protected"],
        );
        assert_lacks(&printed, &["Deployed"]);
    }

    #[test]
    fn a_branch_that_moves_during_a_deploy_is_not_forced() {
        let hosting = Hosting::new();
        hosting.deploy("a", &[], 0);
        let theirs = hosting.git("remote.git", "commit-tree -m Theirs -p gh-pages gh-pages^{tree}");
        // Git runs this in place of `git-receive-pack`: after the deploy's fetch, and before its
        // push begins.
        let script = format!(
            "git -C \"$1\" branch -f gh-pages {} && git receive-pack \"$1\"",
            theirs.trim()
        );
        add_hook(&hosting, "a/race", &script);
        hosting.git("a", "config remote.origin.receivepack ./race");
        hosting.0.write("a/content/news.md", "# News\n");
        assert_holds(&hosting.deploy("a", &[], 1), &["rejected", "deploy again"]);
        assert_eq!(hosting.git("remote.git", "rev-parse gh-pages"), theirs);

        hosting.deploy("a", &[], 0);
        assert_eq!(hosting.commits(), 3);
    }
}

#[test]
fn a_given_address_is_remembered_until_something_newer_is_known() {
    let hosting = Hosting::new();
    hosting.deploy("a", &["--base-url", "https://me:hunter2@example.org/given"], 0);
    assert_lacks(&hosting.published(".coursebook-files"), &["hunter2"]);
    for title in ["Second", "Third"] {
        hosting.0.write("a/content/about.md", format!("# {title}\n"));
        hosting.deploy("a", &[], 0);
        assert_holds(&hosting.published("sitemap.xml"), &["https://example.org/given/about/"]);
    }
    hosting.push_by_hand("CNAME", "gpu.example.org\n");
    assert_holds(&hosting.deploy("a", &[], 0), &["https://gpu.example.org/"]);
}

#[test]
fn the_sites_own_cname_gives_the_address_from_the_first_deploy() {
    let hosting = Hosting::new();
    hosting.pose_as_github();
    hosting.0.write("a/content/CNAME", "gpu.example.org\r\n");
    hosting.deploy("a", &[], 0);
    assert_holds(&hosting.published("sitemap.xml"), &["https://gpu.example.org/about/"]);
}

#[test]
fn the_message_names_a_commit_only_if_the_site_was_built_from_it() {
    let hosting = Hosting::new();
    let head = hosting.git("a", "rev-parse --short HEAD");
    let message = || hosting.git("remote.git", "log -1 --format=%s gh-pages");
    hosting.0.run(&["build", "a"]);
    hosting.deploy("a", &[], 0);
    assert_eq!(message(), format!("Publish the site at {head}"));
    hosting.0.write("a/content/new.md", "# New\n");
    hosting.deploy("a", &[], 0);
    assert_eq!(message(), "Publish the site, with uncommitted changes\n");
}

#[test]
fn an_edit_in_a_courses_repository_counts_as_uncommitted() {
    let hosting = Hosting::new();
    hosting.0.write("a/content/courses/hip/two.md", "# Two\n");
    commit_all(&hosting.0, "a/content/courses/hip");
    hosting.commit_and_push("a", "main");
    hosting.deploy("a", &[], 0);
    hosting.0.write("a/content/courses/hip/two.md", "# Owt\n");
    hosting.deploy("a", &[], 0);
    let messages = hosting.git("remote.git", "log --format=%s gh-pages");
    assert_holds(&messages, &["with uncommitted changes", "Publish the site at "]);
}

#[cfg(unix)]
#[test]
fn no_command_of_a_copied_repository_runs() {
    let hosting = Hosting::new();
    let course = "a/content/courses/hip";
    hosting.0.write(&format!("{course}/two.md"), "# Two\n");
    hosting.0.write(&format!("{course}/three.md"), "# Three\n");
    commit_all(&hosting.0, course);
    hosting.commit_and_push("a", "main");
    let touch = format!("touch '{}'", hosting.path("ran").display());
    let settings = format!("[core]\nfsmonitor = {touch}\n[filter \"x\"]\nclean = {touch}\n");
    hosting.0.write(&format!("{course}/.git/config"), settings);
    hosting
        .0
        .write(&format!("{course}/.git/info/attributes"), "* filter=x\n");
    hosting.0.write(&format!("{course}/two.md"), "# Owt\n");
    hosting.deploy("a", &[], 0);
    fs::remove_file(hosting.path(course).join("three.md")).unwrap();
    hosting.deploy("a", &[], 0);
    assert!(!hosting.path("ran").exists());
}

#[test]
fn a_lesson_address_that_the_branch_would_lose_is_named() {
    let hosting = Hosting::new();
    hosting.deploy("a", &[], 0);
    let [old, new] =
        ["one", "first"].map(|it| hosting.path(&format!("a/content/courses/cuda/{it}.md")));
    std::fs::rename(old, new).unwrap();
    assert_holds(&hosting.deploy("a", &[], 0), &["/courses/cuda/one/", "one/: first.md"]);
}

#[test]
fn a_second_deploy_draws_only_the_slides_that_changed() {
    use crate::decks::{Pdf, slide};

    let hosting = Hosting::new();
    let deploy = |first: &str| {
        let deck = Pdf::of([slide(first, &[]), slide("End", &[])]);
        hosting.0.write("a/content/courses/cuda/talk.pdf", deck.bytes());
        hosting.commit_and_push("a", "main");
        hosting.deploy("a", &[], 0);
        let files = hosting.files();
        Vec::from_iter(files.lines().filter(|path| path.ends_with(".jpg")).map(str::to_owned))
    };
    let before = deploy("Warps");
    // A picture that is drawn again would lose this text.
    before.iter().for_each(|path| hosting.push_by_hand(path, "kept"));
    let (kept, drawn): (Vec<_>, Vec<_>) =
        deploy("Blocks").into_iter().partition(|it| before.contains(it));
    assert_eq!((kept.len(), drawn.len()), (1, 1));
    assert_eq!(hosting.published(&kept[0]).trim(), "kept");
}
