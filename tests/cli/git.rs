//! Git decides what is ignored, tracked and checked out.

use std::{
    collections::BTreeSet,
    fs,
    process::{Command, Output},
};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    serve::client::Server,
    support::{Site, assert_holds, assert_lacks},
};

const COURSE: &str = "content/courses/c";

/// Runs a command in a folder of `scratch`, which stands in for the home of whoever runs the tests.
pub fn isolate(scratch: &Site, command: &mut Command, folder: &str) -> Output {
    for (name, _) in std::env::vars_os() {
        let is_given = command.get_envs().any(|(given, _)| given == name);
        if name.to_string_lossy().starts_with("GIT_") && !is_given {
            command.env_remove(name);
        }
    }
    command
        .env("HOME", scratch.root())
        .env_remove("XDG_CONFIG_HOME")
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("GIT_CEILING_DIRECTORIES", scratch.root().parent().unwrap())
        .current_dir(scratch.path(folder))
        .output()
        .unwrap()
}

#[track_caller]
pub fn git(scratch: &Site, folder: &str, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]);
    let output = isolate(scratch, command.args(arguments.split(' ')), folder);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "git {arguments}: {said}");
    String::from_utf8(output.stdout).unwrap()
}

/// Makes a folder a repository, and commits all that is in it.
pub fn commit_all(scratch: &Site, folder: &str) {
    for step in ["init -q", "add -A", "commit -qm Edit"] {
        git(scratch, folder, step);
    }
}

fn configure(site: &Site, repository: &str, text: &str) {
    let file = site.path(repository).join(".git/config");
    fs::write(&file, fs::read_to_string(&file).unwrap() + text + "\n").unwrap();
}

/// A course with these notes, in a new repository at `root` that tracks nothing.
fn notes_in_repository(root: &str, notes: &[&str]) -> Site {
    let site = Site::new(&[]);
    for note in notes {
        site.write(&format!("{COURSE}/{note}"), "Text");
    }
    git(&site, root, "init -q");
    site
}

/// What `check --files` prints in a folder.
#[track_caller]
fn check(site: &Site, folder: &str, status: i32) -> String {
    let output = isolate(site, site.command().args(["check", "--files"]), folder);
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

#[track_caller]
fn published(site: &Site) -> Vec<String> {
    check(site, "", 0)
        .lines()
        .filter_map(|line| line.strip_prefix("content/courses/c/")?.split_once("\t/"))
        .map(|(path, _)| path.to_owned())
        .collect()
}

#[test]
fn letter_case_counts_as_the_repository_says() {
    for root in ["", COURSE] {
        let site = notes_in_repository(root, &["Exams/one.md", "MARKS.md", "a.md"]);
        site.write(&format!("{COURSE}/.gitignore"), "exams/\nMarks.*\n");
        git(&site, root, "config core.ignoreCase false");
        assert_eq!(published(&site), ["Exams/one.md", "MARKS.md", "a.md"]);
        git(&site, root, "config core.ignoreCase true");
        assert_eq!(published(&site), ["a.md"]);
    }
}

#[test]
fn a_tracked_file_stays_tracked_in_another_letter_case_if_git_ignores_case() {
    let site = notes_in_repository("", &["mesh.csv"]);
    git(&site, "", "add -A");
    git(&site, "", "config core.ignoreCase true");
    fs::rename(site.path(COURSE).join("mesh.csv"), site.path(COURSE).join("Mesh.csv")).unwrap();
    assert_eq!(published(&site), ["Mesh.csv"]);
}

#[test]
fn the_excludes_file_is_the_one_that_git_reads() {
    let in_home = "[core]\nexcludesFile = \"~/my rules\"";
    let relative = "[core]\nexcludesFile = ../../../my rules";
    let (own, global) = ("content/courses/c/.git/config", ".gitconfig");
    for files in [
        &[(own, in_home)][..],
        &[(own, relative)],
        &[(global, in_home)],
        &[(own, "[include]\npath = ~/more"), ("more", in_home)],
        &[(global, "[includeIf \"gitdir:courses/\"]\npath = more"), ("more", in_home)],
        &[(own, in_home), (global, "[core]\nexcludesFile = ~/other"), ("other", "a.md")],
        &[(".config/git/ignore", "marks.md")],
    ] {
        let site = notes_in_repository(COURSE, &["a.md", "marks.md"]);
        site.write("my rules", "marks.md");
        for (path, text) in files {
            site.write(path, text);
        }
        assert_eq!(git(&site, COURSE, "ls-files --others --exclude-standard"), "a.md\n");
        assert_eq!(published(&site), ["a.md"], "{files:?}");
    }
}

#[test]
fn the_sites_excludes_file_holds_in_a_courses_repository() {
    let site = notes_in_repository("", &["a.md", "marks.md"]);
    git(&site, COURSE, "init -q");
    site.write("rules", "marks.md");
    configure(&site, "", "[core]\nexcludesFile = rules");
    assert_eq!(published(&site), ["a.md"]);
}

#[test]
fn a_linked_worktree_has_the_rules_of_its_repository() {
    let site = Site::new(&[("main/a.md", "A"), ("rules", "marks.md")]);
    commit_all(&site, "main");
    git(&site, "main", "worktree add -q ../content/courses/c");
    configure(&site, "main", "[core]\nexcludesFile = ~/rules");
    site.write("main/.git/info/exclude", "mine.md");
    for note in ["b.md", "marks.md", "mine.md"] {
        site.write(&format!("{COURSE}/{note}"), "Text");
    }
    assert_eq!(published(&site), ["a.md", "b.md"]);
}

#[test]
fn a_gitignore_holds_without_a_repository_and_without_git() {
    let site = Site::course(&[(".gitignore", "marks.md"), ("a.md", "A"), ("marks.md", "Text")]);
    assert_eq!(published(&site), ["a.md"]);
    git(&site, "", "init -q");
    let output = isolate(&site, site.command().arg("build").env("PATH", ""), "");
    assert!(output.status.success());
    assert!(site.publishes("courses/c/a/") && !site.publishes("courses/c/marks/"));
}

#[test]
fn a_gitignore_that_a_sparse_checkout_leaves_out_still_holds() {
    let site = Site::new(&[(".gitignore", "marks.md"), ("content/courses/c/a.md", "A")]);
    commit_all(&site, "");
    git(&site, "", "sparse-checkout set --no-cone /content/");
    assert!(!site.path(".gitignore").exists());
    site.write("content/courses/c/marks.md", "Text");
    assert_eq!(published(&site), ["a.md"]);
}

#[test]
fn settings_that_git_cannot_read_are_an_error() {
    let site = notes_in_repository(COURSE, &["a.md"]);
    configure(&site, COURSE, "[core");
    assert_holds(&check(&site, "", 1), &["error: cannot read", ".git/config", "bad config line"]);
}

#[test]
fn a_bare_gitlink_that_is_not_checked_out_is_an_error() {
    let scratch = Site::new(&[("site/content/courses/c/a.md", "A")]);
    commit_all(&scratch, "site/content/courses/c");
    commit_all(&scratch, "site");
    assert_holds(&check(&scratch, "site", 0), &["/courses/c/a/"]);

    git(&scratch, "", "clone -q site clone");
    let error = ["error: this submodule is not checked out", COURSE];
    assert_holds(&check(&scratch, "clone", 1), &error);
    scratch.write("clone/content/courses/c/.DS_Store", "");
    assert_holds(&check(&scratch, "clone", 1), &error);
    scratch.write("clone/site.yaml", "exclude: courses/c");
    assert_lacks(&check(&scratch, "clone", 0), &["submodule"]);
}

#[test]
fn a_courses_own_gitlink_that_is_not_checked_out_is_a_warning() {
    let site = Site::new(&[("partner/a.md", "A"), ("partner/library/b.c", "int b;")]);
    commit_all(&site, "partner/library");
    commit_all(&site, "partner");
    git(&site, "", "clone -q partner content/courses/c");
    assert_holds(&check(&site, "", 0), &["warning: this submodule is not checked out", "library"]);
}

#[test]
fn the_preview_follows_git_add() {
    for root in ["", COURSE] {
        let site = Site::course(&[("a.md", "A"), ("mesh.csv", "1,2")]);
        let server = Server::start(&site);
        server.wait_to_print("Loaded");
        assert_eq!(server.get("/courses/c/mesh.csv").status, 404);
        git(&site, root, "init -q");
        git(&site, COURSE, "add mesh.csv");
        server.wait_for("/courses/c/mesh.csv", "1,2");
        git(&site, COURSE, "rm -q --cached mesh.csv");
        server.wait_until("the file is gone", || server.get("/courses/c/mesh.csv").status == 404);
    }
}

#[test]
fn the_preview_follows_gits_settings_and_the_rules_that_they_name() {
    let site = notes_in_repository("", &["a.md", "b.md", "c.md"]);
    let elsewhere = Site::new(&[("rules", "a.md")]);
    configure(&site, "", "[include]\npath = more");
    let server = Server::start(&site);
    server.wait_to_print("Loaded");
    let rules = elsewhere.path("rules");
    site.write(".git/more", format!("[core]\nexcludesFile = {rules:?}"));
    server.wait_until("a.md is ignored", || server.get("/courses/c/a/").status == 404);
    elsewhere.write("rules", "b.md\n");
    server.wait_until("b.md is ignored", || server.get("/courses/c/b/").status == 404);
    server.wait_for("/courses/c/a/", "Text");
}

const STEMS: [&str; 14] =
    ["a", "b", "ab", "Ba", "a1", "a b", "{a,b}", "[a]", "a]", "a-", "!a", "#a", "^a", "aä"];
const FOLDERS: [&str; 4] = ["", "a/", "a/b/", "D/"];
#[rustfmt::skip]
const PATTERN_PARTS: [&str; 36] = [
    "a", "a", "b", "B", "d", "ä", "/", "/", "*", "*", "*", "**/", "/**", "/***/", "?", ".c", ".c",
    "{a,b}", "{", "[aB]", "[!a]", "[^b]", "[A-C]", "[]-]", "[a\\]]", "[[:digit:]]", "[[:upper:]]",
    "[", "\\[", "\\!", "\\#", "\\ ", " ", "\t", "#", "\\",
];

fn ignore_file() -> impl Strategy<Value = String> {
    let parts = prop::collection::vec(select(&PATTERN_PARTS[..]), 1..4);
    let line = (select(&["", "", "", "!"][..]), parts, select(&["", "*", ".c", "*.c"][..]))
        .prop_map(|(sign, parts, end)| format!("{sign}{}{end}\n", parts.concat()))
        // Git's manual gives `**` a meaning only between slashes, and its versions differ.
        .prop_filter("`**` inside a name", |line| {
            line.split('/')
                .all(|name| !name.contains("**") || name.trim_matches(['*', '\n']).is_empty())
        });
    prop::collection::vec(line, 1..4).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    /// Each ignore file has a folder of its own, so that one run tries many.
    #[test]
    fn what_is_ignored_is_what_git_ignores(
        files in prop::collection::vec(ignore_file(), 20),
        ignores_case: bool,
    ) {
        let site = notes_in_repository("", &[]);
        git(&site, "", &format!("config core.ignoreCase {ignores_case}"));
        let mut paths = Vec::new();
        for (number, rules) in files.iter().enumerate() {
            site.write(&format!("content/{number}/.gitignore"), rules);
            for folder in FOLDERS {
                for stem in STEMS {
                    paths.push((format!("content/{number}/{folder}{stem}.c"), rules));
                }
            }
        }
        for (path, _) in &paths {
            site.write(path, "");
        }
        let of_git = git(&site, "", "ls-files -z --others --exclude-standard");
        let of_git: BTreeSet<&str> = of_git.split('\0').collect();
        let ours = check(&site, "", 0);
        let ours: BTreeSet<&str> =
            ours.lines().filter_map(|line| Some(line.split_once("\t/")?.0)).collect();
        for (path, rules) in &paths {
            let path = path.as_str();
            prop_assert_eq!(ours.contains(path), of_git.contains(path), "{} by {:?}", path, rules);
        }
    }
}
