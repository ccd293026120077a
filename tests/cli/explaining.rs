//! `explain`.

use crate::support::{Site, assert_holds, assert_lacks};

fn course() -> Site {
    let site = Site::course(&[
        ("mkdocs.yml", "site_name: Kernels\nnav: [warps.md, lab.md]\nexclude_docs: plan.md\n"),
        ("LICENSES/MIT.txt", "Terms"),
        ("docs/warps.md", "# Warps\n\nRun `nvprof`.\n\n![Map](https://maps.example.org/a.png)"),
        ("docs/lab.md", "# Lab\n\nTry.\n\n## Solution\n\nTile it."),
        ("docs/stray[1].md", "Text"),
        ("docs/plan.md", "# Plan"),
        ("docs/soon.md", "---\ndraft: true\n---\n# Soon"),
        ("solution/k.cu", "int x;"),
        ("results.dat", "1 2 3"),
        ("talks/a.tex", "A"),
        ("talks/b.tex", "B"),
        ("talks/c.tex", "C"),
    ]);
    site.write("content/courses/c.yaml", SETTINGS);
    site
}

const SETTINGS: &str = "solutions: hidden\nauthors: [Ada Lovelace]\n";

fn explain(site: &Site, path: &str) -> String {
    let run = site.run(&["explain", path]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

/// Adds to the settings the YAML that ends an explanation.
fn follow_advice(site: &Site, explanation: &str, change: impl Fn(&str) -> String) {
    let (_, advice) = explanation.split_once("write in content/courses/c.yaml\n").unwrap();
    let lines: String = advice.lines().map(|line| change(&line[2..]) + "\n").collect();
    site.write("content/courses/c.yaml", format!("{SETTINGS}{lines}"));
}

#[test]
fn a_course_is_explained_with_the_reason_for_each_decision() {
    let text = explain(&course(), "c");
    assert_holds(
        &text,
        &["Kernels", "from its project file", "MkDocs", "mkdocs.yml", "MIT", "Ada Lovelace"],
    );
    assert_holds(
        &text,
        &["├─ Warps", "lesson", "docs/warps.md", "├─ Lab", "exercise", "Next skips it"],
    );
    assert_holds(&text, &["Not published", "it is a draft", "docs/soon.md", "solution/k.cu"]);
    assert_holds(&text, &["Withheld as solutions", "docs/lab.md", "1 section", "Solution"]);
    assert_holds(
        &text,
        &["Retired", "docs/warps.md", "nvprof", "maps.example.org", "LaTeX", "3 files"],
    );
    assert_lacks(&text, &["\u{1b}"]);
}

#[test]
fn a_path_may_start_anywhere() {
    let site = course();
    let text = explain(&site, "c/docs/warps.md");
    assert_holds(&text, &["/courses/c/docs/warps/", "1 of", "from the table of contents"]);
    assert_eq!(explain(&site, "content/courses/c/docs/warps.md"), text);
    let mut inside = site.command();
    let output = inside
        .current_dir(site.path("content/courses/c/docs"))
        .args(["explain", "../docs/warps.md"]);
    assert_eq!(String::from_utf8(output.output().unwrap().stdout).unwrap(), text);
}

#[test]
fn the_lines_that_it_gives_for_a_file_change_that_file_alone() {
    let site = course();
    let change = |line: &str| {
        line.replace("title: \"stray", "title: \"Found")
            .replace("draft: true", "draft: false")
            .replace("YYYY-MM-DD", "2024-05-09")
    };
    follow_advice(&site, &explain(&site, "c/docs/stray[1].md"), change);
    assert_holds(
        &explain(&site, "c/docs/stray[1].md"),
        &["Found", "set by you in an override", "2024-05-09"],
    );
    assert_lacks(&explain(&site, "c/docs/warps.md"), &["set by you"]);
}

#[test]
fn the_lines_that_it_gives_for_a_withheld_file_publish_it() {
    for path in ["c/docs/plan.md", "c/docs/soon.md", "c/solution/k.cu", "c/results.dat"] {
        let site = course();
        let text = explain(&site, path);
        assert_holds(&text, &["Not published", "To publish it"]);
        follow_advice(&site, &text, str::to_owned);
        assert_holds(&explain(&site, path), &["Address"]);
    }
}

#[test]
fn a_path_that_is_not_there_is_an_error_with_a_suggestion() {
    let run = course().run(&["explain", "c/docs/warp.md"]);
    assert_eq!(run.status, 1);
    assert_holds(&run.stderr, &["the site has no `content/courses/c/docs/warp.md`", "warps.md"]);
}
