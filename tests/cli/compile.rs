//! `check --compile`. Git stands in for a compiler: `git config --file` fails on a file that it
//! cannot parse.

use crate::support::{Run, Site, assert_holds, assert_lacks};

const PARSER: &str = "[git, config, --list, --file]";

/// A lesson that includes `a.cu`, `b.cu` and `c.h`, beside a file that it does not include.
fn site(command: &str, b: &str) -> Site {
    Site::new(&[
        ("site.yaml", &format!("compile:\n  cu: {command}\n")),
        (
            "content/courses/gpu/lesson.md",
            "# L\n\n```c file=a.cu\n```\n\n```c file=b.cu\n```\n\n```c file=c.h\n```\n",
        ),
        ("content/courses/gpu/a.cu", "[fine]\n"),
        ("content/courses/gpu/b.cu", b),
        ("content/courses/gpu/c.h", "?\n"),
        ("content/courses/gpu/exercise.cu", "?\n"),
    ])
}

#[track_caller]
fn compile(site: &Site, status: i32) -> Run {
    let run = site.run(&["check", "--compile"]);
    assert_eq!(run.status, status, "{}", run.stderr);
    run
}

#[test]
fn only_included_files_with_a_command_are_compiled() {
    let run = compile(&site(PARSER, "[fine]\n"), 0);
    assert_holds(&(run.stdout + &run.stderr), &["2 programs"]);
}

#[test]
fn a_failure_names_the_program_and_gives_the_compilers_words() {
    let run = compile(&site(PARSER, "?\n"), 1);
    assert_holds(&run.stderr, &["`git` failed on `content/courses/gpu/b.cu`", "help:", "b.cu"]);
    assert_lacks(&run.stderr, &["a.cu"]);
}

#[test]
fn a_failure_is_shown_at_the_line_that_the_compiler_names() {
    // Git repeats a command that it does not know.
    let site = site("[git, '{file}:2:1: error: no']", "one\ntwo\n");
    assert_holds(&compile(&site, 1).stderr, &["--> content/courses/gpu/b.cu:2:1", "two"]);
}

#[test]
fn a_missing_compiler_is_one_error() {
    let run = compile(&site("[no-such-nvcc, -c]", ""), 1);
    assert_eq!(
        run.stderr
            .matches("the compiler `no-such-nvcc` was not found")
            .count(),
        1,
        "{}",
        run.stderr
    );
}

#[test]
fn a_site_without_commands_does_not_pass() {
    let site = site(PARSER, "");
    site.write("site.yaml", "title: None\n");
    assert_holds(&compile(&site, 1).stderr, &["there is no command to compile with"]);
}

#[test]
fn a_command_runs_without_a_shell_and_leaves_nothing_in_the_site() {
    let site = site("[git, config, --file, a.o, a.b, '$(exit 1); {file}']", "");
    compile(&site, 0);
    assert!(!site.path("a.o").exists() && !site.path("content/courses/gpu/a.o").exists());
}

#[test]
fn no_other_command_runs_the_compiler() {
    let site = site("[no-such-nvcc]", "");
    site.build_cleanly();
    assert_eq!(site.run(&["check"]).status, 0);
}
