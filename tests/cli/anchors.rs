//! What a course's own generator published still leads somewhere: its headings' ids, its files and
//! its redirects.

use crate::support::{Site, assert_holds, assert_lacks};

const HEADINGS: &str = "# A\n\n## 2.1 Größe & speed -- why?\n\n## Tasks\n\n## Tasks\n";

fn ids_in(page: &str) -> Vec<&str> {
    let starts = page.split(r#"<span id=""#).skip(1);
    starts
        .filter_map(|rest| rest.split('"').next())
        .filter(|id| *id != "a")
        .collect()
}

#[test]
fn a_heading_answers_to_its_generators_id_too() {
    let toc = |options: &str| format!("docs_dir: .\nmarkdown_extensions:\n- toc:\n    {options}\n");
    let pymdown = "slugify: !!python/object/apply:pymdownx.slugs.slugify {}";
    let projects: [(&str, &str, &[&str]); 9] = [
        ("conf.py", "project = 'C'", &["grosze-speed-why", "id1"]),
        ("myst.yml", "version: 1", &["id-2-1-gr-e-speed-why"]),
        ("mkdocs.yml", "docs_dir: .", &["21-groe-speed-why", "tasks_1"]),
        ("mkdocs.yml", &toc("separator: __"), &["21__groe__speed__--__why", "tasks_1"]),
        (
            "mkdocs.yml",
            &toc("slugify: !!python/name:markdown.extensions.toc.slugify_unicode"),
            &["21-größe-speed-why", "tasks_1"],
        ),
        ("mkdocs.yml", &toc(pymdown), &["A", "21-Größe--speed----why", "Tasks", "Tasks_1"]),
        ("_config.yml", "title: C", &["21-größe--speed--why"]),
        ("_config.yml", "kramdown: {input: kramdown}", &["gre--speed----why"]),
        ("_quarto.yml", "project: {type: website}", &["größe-speed-why"]),
    ];
    for (name, settings, ids) in projects {
        let site = Site::course(&[(name, settings), ("index.md", "# C\n"), ("a.md", HEADINGS)]);
        site.build();
        let page = site.main("courses/c/a/");
        assert_eq!(ids_in(&page), ids, "{name}: {settings}");
        assert_holds(&page, &[r#"<h2 id="21-größe--speed----why">"#, r#"<h2 id="tasks-1">"#]);
    }
}

#[test]
fn docutils_counts_targets_and_our_own_ids_come_first() {
    let lesson = "A\n=\n\nSee `OpenMP <https://openmp.org>`_ and `it <#task-2-1>`_.\n\n\
        OpenMP\n------\n\n1. Setup\n--------\n\nSetup\n-----\n\nTask 2.1\n--------\n";
    let site = Site::course(&[("conf.py", "project = 'C'"), ("a.rst", lesson)]);
    let page = site.build_cleanly().main("courses/c/a/");
    assert_eq!(ids_in(&page), ["id1", "id2", "task-2-1"]);
    assert_holds(&page, &[r##"href="#task-2-1""##, r#"<h2 id="setup"><span id="id2">"#]);
}

#[test]
fn moved_from_brings_the_files_that_readers_open() {
    let site = Site::course(&[
        ("mkdocs.yml", "site_name: C"),
        ("docs/index.md", "# C\n\n[Data](files/grid.dat) ![Plot](plot.svg)\n"),
        ("docs/README.md", "# For maintainers\n"),
        ("docs/files/grid.dat", "1 2 3"),
        ("docs/plot.svg", "<svg/>"),
        ("docs/talk.html", "<p>Slides</p>"),
    ]);
    site.write("content/courses/c.yaml", "moved_from: /old/\n");
    site.build_cleanly();
    assert_holds(&site.page("old/files/grid.dat/"), &["courses/c/docs/files/grid.dat"]);
    assert_holds(&site.page("old/talk.html"), &["courses/c/docs/talk.html"]);
    assert_lacks(&site.page("old/files/grid.dat/"), &["1 2 3"]);
    assert!(!site.publishes("old/plot.svg/"));
}

#[test]
fn the_redirects_of_sphinx_and_mdbook_lead_to_the_lesson() {
    let projects = [
        ("conf.py", "project = 'C'\nrediraffe_redirects = {'x/was.rst': 'b.rst', 'b.rst': 'a.md'}"),
        ("conf.py", "project = 'C'\nrediraffe_redirects = 'moves.txt'"),
        ("conf.py", "project = 'C'\nredirects = {'x/was': '../a.html#top'}"),
        ("book.toml", "[book]\nsrc = '.'\n[output.html.redirect]\n'/x/was.html' = '../a.html'"),
    ];
    for project in projects {
        let site = Site::course(&[
            project,
            ("a.md", "# A\n"),
            ("SUMMARY.md", "- [A](a.md)\n"),
            ("moves.txt", "# Renamed\n\"x/was.rst\" a.md\n"),
        ]);
        site.write("content/courses/c.yaml", "moved_from: /old/\n");
        site.build();
        assert_holds(&site.page("old/x/was.html"), &["courses/c/a/"]);
    }
}
