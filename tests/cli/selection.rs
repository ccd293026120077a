//! Which files are material, and what `check --files` says of the others.

use std::{collections::BTreeSet, fs, process::Command};

use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

use crate::support::{Site, assert_holds, assert_lacks};

const DRAFT: &str = "---\ndraft: true\n---\n";
const KEY: &str = "-----BEGIN RSA PRIVATE KEY-----\n";

fn git(site: &Site, folder: &str, arguments: &[&str]) {
    let status = Command::new("git")
        .current_dir(site.path(folder))
        .args(arguments)
        .output()
        .unwrap()
        .status;
    assert!(status.success(), "git {arguments:?}");
}

fn track(site: &Site, folder: &str, paths: &[&str]) {
    git(site, folder, &["init"]);
    git(site, folder, &[&["add", "--force", "--"], paths].concat());
}

/// The lines of `check --files` for the course, less its folder.
fn fates(site: &Site) -> Vec<(String, String)> {
    let run = site.run(&["check", "--files"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let lines = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("content/courses/c/")?.split_once('\t'));
    lines.map(|(path, fate)| (path.to_owned(), fate.to_owned())).collect()
}

fn published(site: &Site) -> BTreeSet<String> {
    fates(site)
        .into_iter()
        .filter(|(_, fate)| fate.starts_with('/'))
        .map(|(path, _)| path)
        .collect()
}

#[track_caller]
fn assert_publishes_just(site: &Site, paths: &[&str]) {
    assert_eq!(published(site), paths.iter().map(|path| path.to_string()).collect());
}

#[test]
fn check_lists_each_file_with_its_address_or_its_reason() {
    let site = Site::course(&[
        ("a.md", "A"),
        ("k.cu", ""),
        ("k.cu~", ""),
        (".vscode/tasks.json", "{}"),
        ("job.out", ""),
    ]);
    let lines: Vec<String> = fates(&site)
        .iter()
        .map(|(path, fate)| format!("{path} {fate}"))
        .collect();
    assert_holds(
        &lines.join("\n"),
        &[
            ".vscode/ left out: dot-files",
            "a.md /courses/c/a/",
            "job.out left out: git does not track it",
            "k.cu /courses/c/k.cu",
            "k.cu~ left out: backups",
        ],
    );
}

#[test]
fn keys_and_credentials_stay_private_even_if_tracked_or_linked() {
    let account = format!(r#"{{"private_key": "{}\n{}"}}"#, KEY.trim(), "QUJD".repeat(16));
    let site = Site::course(&[
        ("ssh.md", &format!("[key](cluster)\n\n    {KEY}    {}", "QUJD".repeat(16))),
        ("cluster", KEY),
        ("id_ed25519", ""),
        ("server.key", ""),
        ("account.json", &account),
        ("deploy/db.env", ""),
        ("aws-credentials.csv", ""),
        ("secrets.py", ""),
        ("clientSecret.json", ""),
        ("prod.env.local", ""),
        ("Secrets/prod/db.yml", ""),
        ("token_ids.txt", ""),
        ("secret_sharing.cu", ""),
        ("detect.py", &format!("HEADER = '{}'", KEY.trim())),
        ("talk.key", "PK\x03\x04"),
    ]);
    track(&site, "", &["content"]);
    assert_publishes_just(&site, &["ssh.md", "secret_sharing.cu", "detect.py", "token_ids.txt"]);
    assert_holds(
        &site.build().stderr,
        &["10 key or credential files are not published", "`cluster` is not published"],
    );
}

#[test]
fn backups_of_any_spelling_stay_private() {
    let backups = [
        "a.md.old",
        "a.md.save.1",
        "Copy of a.md",
        "a (1).md",
        "a_BACKUP_12.md",
        "a.md.mine",
        "a.md.20240101",
        "a.md_mine",
        "a.bak.md",
        "a - Copy.md",
        "a copy 2.md",
        "k.cu.orig",
        "r.bib.1",
        "a (conflicted copy 2024).md",
        "day.bak/b.md",
    ];
    let kept = [
        "a.md",
        "a.md.pdf",
        "k.old.cu",
        "memory copy.md",
        "v1.2.md",
        "2.load_and_save.md",
        "3.backup/a.md",
        "01.md_run.slurm",
        "gromacs.md.mdp",
    ];
    let site = Site::course(
        &backups
            .iter()
            .chain(&kept)
            .map(|name| (*name, "Text"))
            .collect::<Vec<_>>(),
    );
    track(&site, "", &["content"]);
    assert_publishes_just(&site, &kept);
}

#[test]
fn environments_and_built_sites_are_not_entered() {
    let site = Site::course(&[
        ("a.md", "[x](py/lib/x.py)"),
        ("py/pyvenv.cfg", ""),
        ("py/lib/x.py", ""),
        ("conda/conda-meta/history", ""),
        ("target/CACHEDIR.TAG", ""),
        ("node_modules/left/README.md", "x"),
        ("html/.buildinfo", ""),
        ("html/index.html", ""),
        ("out/CMakeCache.txt", ""),
    ]);
    let listed: Vec<String> = fates(&site).into_iter().map(|(path, _)| path).collect();
    assert_eq!(
        listed,
        ["a.md", "conda/", "html/", "node_modules/", "out/", "py/", "py/lib/x.py", "target/"]
    );
    assert_publishes_just(&site, &["a.md"]);
}

#[test]
fn data_needs_git_a_link_or_a_pattern() {
    let site = Site::course(&[
        ("a.md", "[results](linked.csv)"),
        ("linked.csv", ""),
        ("tracked.json", ""),
        ("named.dat", ""),
        ("attendance.xlsx", ""),
        ("slurm-17.out", ""),
        ("run", "#!/bin/sh\n"),
        ("LICENSE", "Terms"),
        ("mkdocs.yml", "docs_dir: ."),
        ("../c.yaml", "include: \"*.dat\""),
    ]);
    track(&site, "content/courses/c", &["tracked.json"]);
    assert_publishes_just(
        &site,
        &["a.md", "linked.csv", "tracked.json", "named.dat", "run", "LICENSE"],
    );
    let run = site.build();
    assert_eq!(run.warnings(), 1);
    assert_holds(
        &run.stderr,
        &["2 data files are not published: `attendance.xlsx`, `slurm-17.out`", "`include`"],
    );
}

#[test]
fn only_a_pattern_that_spells_out_an_ignored_path_includes_it() {
    let site = Site::course(&[
        (".gitignore", "meshes/\nmarks.csv"),
        ("meshes/a.h5", ""),
        ("meshes/a.log", ""),
        ("marks.csv", ""),
        ("input.csv", ""),
        ("../c.yaml", "include: meshes/*.h5, *.csv"),
    ]);
    assert_publishes_just(site.build_cleanly(), &["meshes/a.h5", "input.csv"]);
}

#[test]
fn ignore_rules_count_from_the_repositorys_root_and_spare_what_it_tracks() {
    let top = Site::new(&[(".gitignore", "marks.md\n*.pdf\n")]);
    for name in ["a.md", "marks.md", "mine.md", "built.pdf", "deck.pdf"] {
        top.write(&format!("site/content/{name}"), "Text");
    }
    track(&top, "", &["site/content/deck.pdf"]);
    top.write(".git/info/exclude", "mine.md");
    let files = top.run(&["check", "site", "--files"]).stdout;
    let published: Vec<&str> = files
        .lines()
        .filter_map(|line| Some(line.split_once("\t/")?.0))
        .collect();
    assert_eq!(published, ["content/a.md", "content/deck.pdf"]);

    top.write(".gitignore", "*");
    git(&top, "", &["rm", "-r", "--cached", "."]);
    assert_holds(&top.run(&["check", "site", "--files"]).stdout, &["content/a.md\t/a/"]);
}

#[test]
fn ignore_rules_that_cannot_be_read_are_an_error() {
    assert_holds(
        &Site::course(&[(".gitignore/x", ""), ("a.md", "A")]).build_fails(),
        &["cannot read", ".gitignore"],
    );
}

#[test]
#[cfg(unix)]
fn no_command_of_a_copied_repository_runs() {
    let site = Site::course(&[("a.csv", "")]);
    track(&site, "content/courses/c", &["a.csv"]);
    let command = format!("touch '{}'", site.path("ran").display());
    git(&site, "content/courses/c", &["config", "core.fsmonitor", &command]);
    assert_publishes_just(&site, &["a.csv"]);
    assert!(!site.path("ran").exists());
}

#[test]
fn a_draft_covers_its_other_forms_and_what_only_it_shows() {
    let site = Site::course(&[
        (
            "test.md",
            "---\ndraft: true\nslides: sheet.pdf\n---\n![](plot.png) [see](lecture.pdf)\n```c file=key.c\n```\n```c file=both.c\n```",
        ),
        ("a.md", "```c file=both.c\n```"),
        ("Test.ipynb", r#"{"cells": []}"#),
        ("test.pdf", ""),
        ("test.slides.html", ""),
        ("test-Copy1.ipynb", r#"{"cells": []}"#),
        ("test.cu", ""),
        ("test_files/figure.png", ""),
        ("sheet.pdf", ""),
        ("plot.png", ""),
        ("key.c", "int a;"),
        ("both.c", "int b;"),
        ("lecture.pdf", ""),
    ]);
    assert_publishes_just(&site, &["a.md", "both.c", "lecture.pdf"]);
}

#[test]
fn an_index_and_a_readme_both_speak_for_their_folder_published_or_not() {
    let site = Site::course(&[
        ("a.md", "A"),
        ("one/README.md", DRAFT),
        ("one/index.md", "One"),
        ("two/README.md", "---\nexclude: b.md\n---"),
        ("two/b.md", "B"),
        ("../c.yaml", "exclude: README.md"),
    ]);
    assert_publishes_just(&site, &["a.md"]);
    site.write("content/courses/c/two/README.md", "---\ndarft: true\n---");
    site.write("content/courses/c/two/c.md", "C");
    assert_holds(&site.build_fails(), &["two/README.md:2", "did you mean `draft`?"]);
}

#[test]
fn other_generators_ways_to_hold_a_page_back_work() {
    let site = Site::course(&[
        ("no.md", "---\npublished: no\n---\nText"),
        ("off.html", "---\npublished: off\n---\nText"),
        ("toml.md", "+++\ndraft = true\n+++\nText"),
        ("named.md", "---toml\ndraft = true\n---\nText"),
        ("json.md", "{\n  \"draft\": true\n}\nText"),
        ("later.md", "+++\npublishDate = 2999-01-01T09:00:00+01:00\n+++\nText"),
        ("expired.md", "---\nexpiryDate: 2001-01-01\n---\nText"),
        (
            "earlier.md",
            "---\npublishDate: 2001-01-01\npublished: 2001-01-01\ndrift: 3\npublisher: no\n---\nText",
        ),
        ("handed/_index.md", "---\ncascade:\n- build: {render: never}\n---"),
        ("handed/a.md", "Text"),
        ("headless/_index.md", "---\nbuild: {render: never}\n---\nText"),
        ("headless/a.md", "+++\ntitle = \"Pinned\"\ndraft = false\n+++\nText"),
        ("_part.qmd", "Text"),
    ]);
    assert_publishes_just(site.build_cleanly(), &["earlier.md", "headless/a.md"]);
    assert_holds(&site.page("courses/c/headless/a/"), &["<title>Pinned"]);
    assert_lacks(&site.page("courses/c/headless/a/"), &["+++"]);
}

#[test]
fn hugo_holds_back_future_pages_and_what_its_cascade_calls_drafts() {
    let site = Site::course(&[
        ("hugo.toml", "[[cascade]]\ndraft = true\n[cascade.target]\npath = '/exams/**'"),
        ("content/past.md", "---\ndate: 2001-01-01\n---\nText"),
        ("content/future.md", "---\ndate: 2999-01-01\n---\nText"),
        ("content/Exams/a.md", "Text"),
    ]);
    assert_publishes_just(&site, &["content/past.md"]);
    site.write("content/courses/c/hugo.toml", "buildFuture = true");
    assert_publishes_just(&site, &["content/past.md", "content/future.md", "content/Exams/a.md"]);
}

#[test]
fn jekyll_holds_back_future_posts_only() {
    let (past, future) = ("_posts/2001-01-01-a.md", "_posts/2999-01-01-b.md");
    let site = Site::course(&[
        ("_config.yml", "theme: minima"),
        ("page.md", "---\ndate: 2999-01-01\n---\nText"),
        (past, "Text"),
        (future, "Text"),
    ]);
    assert_publishes_just(&site, &["page.md", past]);
    site.write("content/courses/c/_config.yml", "theme: minima\nfuture: true");
    assert_publishes_just(&site, &["page.md", past, future]);
}

#[test]
fn a_link_to_a_hidden_solution_is_text() {
    let site =
        Site::course(&[("a.md", "See [the answers](solutions.md)."), ("solutions.md", "Text")]);
    site.write("site.yaml", "solutions: hidden");
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["<a>the answers</a>"]);
}

#[test]
fn hidden_solutions_are_told_from_tasks_and_subjects_by_their_names() {
    let kept = [
        "resolution.md",
        "to_be_completed.c",
        "no_solution.md",
        "exact_solution.f90",
        "plain.md",
        "plain.html",
    ];
    let withheld = ["ex3sol.f90", "saxpySolution.cu", "answerkey.md", "Lösung/a.md", "sheet.html"];
    let site = Site::course(
        &kept
            .iter()
            .chain(&withheld)
            .map(|name| (*name, "Text"))
            .collect::<Vec<_>>(),
    );
    site.write("content/courses/c/sheet.md", "Task\n\n::: solution\nText\n:::");
    site.write("site.yaml", "solutions: hidden");
    assert_publishes_just(&site, &[&kept[..], &["sheet.md"]].concat());
}

#[test]
fn a_file_that_only_a_hidden_solution_links_to_is_withheld_unless_it_is_a_lesson() {
    let sheet = "Edit [this](task.cu).\n\n## Solution\n\nFrom [it](task.cu) to [that](full.cu), as [taught](a.md).";
    let site = Site::course(&[
        ("sheet.md", sheet),
        ("a.md", "Text"),
        ("task.cu", "Text"),
        ("full.cu", "Text"),
    ]);
    site.write("site.yaml", "solutions: hidden");
    assert_publishes_just(&site, &["sheet.md", "a.md", "task.cu"]);
}

#[test]
fn patterns_match_as_people_mean_them() {
    let files = [
        "Exams/a.md",
        "key.md",
        "u\u{308}bung.md",
        "1.10/a.md",
        "1.1/a.md",
        "one, two.md",
        "a.cu",
        "a.h",
        "keyboard.md",
    ];
    let site = Site::course(&files.map(|name| (name, "Text")));
    site.write(
        "content/courses/c.yaml",
        "exclude:\n- exams, key\n- |\n  Übung\n  one, two.md\n- 1.10\n- \"*.{cu,h}\"",
    );
    assert_publishes_just(site.build_cleanly(), &["1.1/a.md", "keyboard.md"]);
}

#[test]
fn a_pattern_that_matches_nothing_is_a_warning() {
    let run = Site::course(&[("a.md", "A"), ("b.md", "B"), ("../c.yaml", "exclude: b, solutoins")])
        .build();
    assert_eq!(run.warnings(), 1);
    assert_holds(&run.stderr, &["the pattern `solutoins` matches nothing", "c.yaml:1"]);
}

#[test]
fn settings_in_the_wrong_folder_are_an_error() {
    for place in ["c.yaml", "course.yml", "../../c.yaml", "../../site.yaml"] {
        let site = Site::course(&[("a.md", "A"), (place, "exclude: a.md")]);
        assert_holds(&site.build_fails(), &["these settings are not read here", "move them to"]);
    }
    Site::course(&[("a.md", "[environment](c.yml)"), ("c.yml", "name: c\ndependencies: [cupy]")])
        .build_cleanly();
}

#[test]
fn pointers_empty_folders_and_missing_submodules_are_named() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let site = Site::course(&[("a.md", "A"), ("deck.pdf", pointer), ("b.ipynb", pointer)]);
    fs::create_dir(site.path("content/courses/partner")).unwrap();
    assert_holds(
        &site.build().stderr,
        &["2 Git LFS pointers", "git lfs pull", "it is empty", "courses/partner"],
    );
    assert_publishes_just(&site, &["a.md"]);
    site.write(".gitmodules", "[submodule \"p\"]\n\tpath = content/courses/partner\n");
    assert_holds(
        &site.build_fails(),
        &["error: this submodule is not checked out", "git submodule update"],
    );
}

const FILES: [(&str, &str); 14] = [
    ("README.md", "[data](data.csv) [made](made/note.md)"),
    ("index.md", "---\nexclude: [keys]\n---\n![](plot.png)"),
    (".gitignore", "made/\n"),
    ("made/note.md", "[more](../more.csv)"),
    ("data.csv", ""),
    ("more.csv", ""),
    ("keys/a.cu", "int a;"),
    ("plot.png", ""),
    ("new/README.md", DRAFT),
    ("new/index.md", "```c file=../answer.cu\n```"),
    ("answer.cu", "int a;"),
    ("test.md", "---\ndraft: true\n---\n![](plot.png)"),
    ("test.ipynb", r#"{"cells": []}"#),
    ("_config.yml", "exclude: [index.md]"),
];
const PATTERNS: [&str; 10] = [
    "README.md",
    "index",
    "new/",
    "test.md",
    "*.yml",
    "*.csv",
    "made",
    "*.md",
    ".gitignore",
    "keys/",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn excluding_more_never_publishes_more(
        files in subsequence(&FILES[..], 11..=FILES.len()),
        patterns in subsequence(&PATTERNS[..], 1..5).prop_shuffle(),
        settings in prop::sample::select(&["site.yaml", "content/courses/c.yaml"][..]),
    ) {
        let site = Site::course(&files);
        site.write(settings, format!("exclude: {:?}", &patterns[1..]));
        let before = published(&site);
        site.write(settings, format!("exclude: {patterns:?}"));
        prop_assert!(published(&site).is_subset(&before));
    }
}

#[test]
fn a_lesson_on_checkpoints_is_no_backup_unless_its_original_lies_beside_it() {
    let empty = crate::leaks::notebook(&[("markdown", "{}", "Text.")]);
    let names = ["gradient-checkpoint.ipynb", "a.ipynb", "a-checkpoint.ipynb"];
    let site = Site::course(&names.map(|name| (name, empty.as_str())));
    site.build();
    assert!(site.publishes("courses/c/gradient-checkpoint/"));
    assert!(!site.publishes("courses/c/a-checkpoint/"));
}
