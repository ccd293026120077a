//! Warnings that can be lived with: accepting them, their totals, and JSON.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Site, assert_holds, assert_lacks};

const LIST: &str = "accepted-warnings.txt";

fn with_dead_links() -> Site {
    Site::course(&[
        ("b.md", "# B\n\n[x](gone.md) [y](#nowhere)\n"),
        ("a.md", "# A\n\n[x](lost.md)\n"),
    ])
}

#[test]
fn accepted_warnings_are_counted_and_only_a_new_one_fails() {
    let site = with_dead_links();
    assert_eq!(site.run(&["check", "--strict"]).status, 1);
    assert_eq!(site.run(&["check", "--accept"]).status, 0);
    let list = fs::read_to_string(site.path(LIST)).unwrap();
    let lines: Vec<&str> = list.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(
        lines,
        [
            "dead-anchor\tcontent/courses/c/b.md\t#nowhere",
            "dead-link\tcontent/courses/c/a.md\tlost.md",
            "dead-link\tcontent/courses/c/b.md\tgone.md"
        ]
    );

    site.write("content/courses/c/a.md", "# A\n\nA new line moves it.\n\n[x](lost.md)\n");
    let run = site.run(&["build", "--strict"]);
    assert_eq!((run.status, run.warnings()), (0, 0));
    assert_holds(&run.stderr, &["with 3 accepted warnings"]);
    assert!(!site.publishes(LIST));

    site.write("content/courses/c/a.md", "# A\n\n[x](lost.md) [z](new.md)\n");
    let run = site.run(&["check", "--strict"]);
    assert_eq!(run.status, 1);
    assert_holds(&run.stderr, &["dead link `new.md`", "1 error and 3 accepted warnings"]);
    assert_lacks(&run.stderr, &["dead link `lost.md`"]);
}

#[test]
fn the_list_counts_however_an_editor_saved_it() {
    let site = with_dead_links();
    site.run(&["check", "--accept"]);
    let list = fs::read_to_string(site.path(LIST)).unwrap();
    site.write(LIST, format!("\u{feff}{}", list.replace('\t', "    ").replace('\n', " \r\n")));
    site.build_cleanly();
    site.write(LIST, list.replace("format 1", "format 2"));
    assert_holds(&site.build_fails(), &["newer version"]);
}

#[test]
fn an_error_cannot_be_accepted() {
    let site = Site::course(&[("a.md", "```c file=gone.c\n```\n")]);
    assert_eq!(site.run(&["check", "--accept"]).status, 1);
    assert!(!site.path(LIST).exists());
    site.write(LIST, "bad-include\tcontent/courses/c/a.md\tgone.c\n");
    site.build_fails();
}

#[test]
fn json_goes_to_standard_output_even_if_the_site_has_errors() {
    let site = Site::course(&[("a.md", "# A\n\n[x](lost.md)\n\n```c file=gone.c\n```\n")]);
    let run = site.run(&["check", "--format", "json"]);
    let all: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
    let facts = |index: usize| {
        json!(["severity", "kind", "file", "line", "subject"].map(|key| &all[index][key]))
    };
    assert_eq!((run.status, all.len()), (1, 2));
    assert_eq!(facts(0), json!(["warning", "dead-link", "content/courses/c/a.md", 3, "lost.md"]));
    assert_eq!(facts(1), json!(["error", "bad-include", "content/courses/c/a.md", 5, "gone.c"]));
}

#[test]
fn a_long_report_ends_with_totals_by_course_and_kind() {
    let site = with_dead_links();
    assert_lacks(&site.build().stderr, &["Totals"]);
    site.write(
        "content/courses/d/a.md",
        String::from_iter((0..9).map(|n| format!("[x]({n}.md) "))),
    );
    assert_holds(
        &site.build().stderr,
        &["Totals c: 2 dead-link, 1 dead-anchor\n", " d: 9 dead-link\n"],
    );
}

#[test]
fn one_cause_gives_one_warning() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    let site = Site::course(&[
        ("a.md", "![](a.png) ![](b.png) [x](gone.md)"),
        ("a.png", pointer),
        ("b.png", pointer),
    ]);
    site.write("content/courses/c@2023/a.md", "[x](gone.md)");
    let run = site.build();
    assert_eq!(run.warnings(), 2, "{}", run.stderr);
    assert_holds(&run.stderr, &["2 Git LFS pointers", "dead link `gone.md`"]);
}
