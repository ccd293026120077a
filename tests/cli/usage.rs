//! The command line itself: help, exit status, and how faults are printed.

use crate::support::{Site, assert_holds, assert_lacks};

const DEAD_LINK: (&str, &str) = ("content/about.md", "# About\n\nSee [this](gone.md).\n");

#[test]
fn help_names_every_command() {
    let run = Site::new(&[]).run(&["--help"]);
    assert_eq!(run.status, 0);
    assert_holds(
        &run.stdout,
        &[
            "init",
            "add",
            "update",
            "build",
            "check",
            "serve",
            "deploy",
            "coursebook add",
            "Exit status",
        ],
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let site = Site::new(&[]);
    let cases: [&[&str]; 7] = [
        &[],
        &["biuld"],
        &["init"],
        &["serve", "--port", "70000"],
        &["build", "--base-url", "example.org"],
        &["build", "--base-url", "javascript:alert(1)"],
        &["deploy", "--base-url", "https://example.org/?q"],
    ];
    for arguments in cases {
        assert_eq!(site.run(arguments).status, 2, "{arguments:?}");
    }
    assert!(!site.path("public").exists());
}

#[test]
fn outside_a_site_every_command_says_so_and_writes_nothing() {
    let site = Site::new(&[]);
    std::fs::remove_dir(site.path("content")).unwrap();
    for arguments in [&["build"][..], &["check"], &["deploy"], &["serve", "--port", "0"]] {
        let run = site.run(arguments);
        assert_eq!(run.status, 1, "{arguments:?}");
        assert_holds(&run.stderr, &["error: ", "content"]);
    }
    assert_eq!(site.root().read_dir().unwrap().count(), 0);
}

#[test]
fn a_clean_build_prints_one_line_without_colour() {
    let run = Site::new(&[("content/courses/cuda/one.md", "# One\n")]).build();
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    assert_holds(&run.stderr, &["Built 1 course, 1 lesson and 0 records", "public"]);
    assert_lacks(&run.stderr, &["\u{1b}"]);
}

#[test]
fn a_warning_shows_its_place_and_line_and_does_not_stop_the_build() {
    let run = Site::new(&[DEAD_LINK]).build();
    assert_eq!(run.warnings(), 1);
    assert_holds(
        &run.stderr,
        &["warning: ", "--> content/about.md:3:", "See [this](gone.md).", "^", "1 warning"],
    );
}

#[test]
fn strict_makes_a_warning_an_error() {
    let site = Site::new(&[DEAD_LINK]);
    for command in ["build", "check"] {
        let run = site.run(&[command, "--strict"]);
        assert_eq!((run.status, run.warnings()), (1, 0));
        assert_holds(&run.stderr, &["error: ", "gone.md", "--strict"]);
    }
    assert!(!site.path("public").exists());
}

#[test]
fn check_writes_nothing() {
    let site = Site::new(&[DEAD_LINK]);
    let run = site.run(&["check"]);
    assert_eq!((run.status, run.warnings()), (0, 1));
    assert!(!site.path("public").exists());
}

#[test]
fn places_are_given_from_the_current_folder() {
    let site = Site::new(&[("archive/content/about.md", DEAD_LINK.1)]);
    let place = format!("--> archive{}content/about.md:3:", std::path::MAIN_SEPARATOR);
    assert_holds(&site.run(&["build", "archive"]).stderr, &[&place]);
    assert!(site.path("archive/public/about/index.html").is_file());
}

#[test]
fn control_characters_in_a_note_do_not_reach_the_terminal() {
    let site = Site::new(&[(
        "content/about.md",
        "# About\n\n\u{1b}[2J\u{9b}31m [this](gone\u{202e}.md)\n",
    )]);
    let output = site
        .command()
        .arg("check")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert_holds(&printed, &["\u{1b}[", "gone"]);
    assert_lacks(&printed, &["\u{1b}[2J", "\u{9b}", "\u{202e}"]);
}

#[test]
fn a_closed_pipe_does_not_stop_a_build() {
    let site = Site::new(&[DEAD_LINK]);
    let (_, closed) = std::io::pipe().unwrap();
    assert!(site.command().arg("build").stderr(closed).status().unwrap().success());
    assert!(site.publishes("about/"));
}
