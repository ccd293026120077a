//! What a course's own generator hides stays hidden, and so does what it may hide.

use crate::support::{Site, assert_holds, assert_lacks};

/// No output may hold this word.
const SECRET: &str = "zebra";
const EXAM: &str = "# Exam\n\nzebra\n";
const EXAM_RST: &str = "Exam\n====\n\nzebra\n";
const LESSON: &str = "# Lesson\n\nOpen text.\n";
const OUTLINE_WARNING: &str = "only the notes that the outline names";

/// Builds, checks that nothing leaks and that these pages exist, and gives what was printed.
#[track_caller]
pub fn keeps_secret(site: &Site, pages: &[&str]) -> String {
    let said = site.build().stderr;
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains(SECRET), "{path} leaks\n{said}");
    }
    for page in pages {
        assert!(site.publishes(&format!("courses/c/{page}")), "{page} is missing\n{said}");
    }
    said
}

/// `cells` are the type, the metadata and the source of each.
pub fn notebook(cells: &[(&str, &str, &str)]) -> String {
    let cells = cells.iter().map(|(kind, metadata, source)| {
        format!(r#"{{"cell_type": "{kind}", "metadata": {metadata}, "source": {source:?}}}"#)
    });
    format!(r#"{{"nbformat": 4, "cells": [{}]}}"#, Vec::from_iter(cells).join(","))
}

fn sphinx(conf: &str, lesson: &str) -> Site {
    Site::course(&[
        ("conf.py", &format!("project = 'C'\n{conf}\n")),
        ("index.rst", "C\n=\n\n.. toctree::\n\n   lesson\n"),
        ("lesson.rst", &format!("Lesson\n======\n\nOpen text.\n\n{lesson}")),
    ])
}

fn add(site: &Site, files: &[(&str, &str)]) {
    for (path, text) in files {
        site.write(&format!("content/courses/c/{path}"), text);
    }
}

#[test]
fn with_an_exclusion_that_cannot_be_evaluated_the_outline_is_the_allow_list() {
    for conf in [
        "exclude_patterns = ['_build', os.path.join('exams', 'final.rst')]",
        "from shared import exclude_patterns",
        "from shared import *",
        "exec(open('more.py').read())",
        "exclude_patterns = []\nexclude_patterns[:0] = ['exams']",
        "def setup(app):\n    app.config.exclude_patterns.append('exams')",
    ] {
        let site = sphinx(
            conf,
            "See :doc:`more` and :ref:`tuning`.\n\n.. toctree::\n   :glob:\n\n   exams/*\n",
        );
        add(
            &site,
            &[
                ("exams/final.rst", EXAM_RST),
                ("exams/final.html", SECRET),
                ("more.rst", "More\n====\n"),
                ("tuning.rst", ".. _tuning:\n\nTuning\n======\n"),
                ("spare.rst", "Spare\n=====\n"),
                ("add.cu", "int a;\n"),
            ],
        );
        site.write("content/courses/c.yaml", "include: [spare.rst, 'exams/*']\n");
        let said = keeps_secret(&site, &["lesson/", "more/", "tuning/", "spare/", "add.cu"]);
        assert_eq!(said.matches(OUTLINE_WARNING).count(), 1, "{conf}\n{said}");
    }
}

#[test]
fn what_is_known_of_an_exclusion_holds_even_against_the_outline() {
    let conf = "exclude_patterns = ['exam.rst', build_folder()]";
    let site = sphinx(conf, ".. toctree::\n\n   exam\n");
    add(&site, &[("exam.rst", EXAM_RST)]);
    keeps_secret(&site, &["lesson/"]);
}

#[test]
fn sphinxs_patterns_are_read_as_sphinx_reads_them() {
    let conf = "from os.path import *\nexclude_patterns = ['**/notes.rst']\nexclude_patterns.insert(0, 'exam*')";
    let site = sphinx(conf, "");
    add(
        &site,
        &[("notes.rst", "Notes\n=====\n"), ("a/notes.rst", EXAM_RST), ("exams/a.rst", EXAM_RST)],
    );
    assert_lacks(&keeps_secret(&site, &["notes/"]), &[OUTLINE_WARNING]);
}

#[test]
fn a_sphinx_condition_that_cannot_be_evaluated_shows_neither_branch() {
    let conf = "tags.add('student')\nlate = True\nif os.getenv('A'):\n    tags.add('tutor')\n    late = False";
    let blocks = [
        ("only:: student", "For students."),
        ("only:: not student", SECRET),
        ("only:: tutor", SECRET),
        ("only:: not tutor", SECRET),
        ("ifconfig:: late", SECRET),
        ("ifconfig:: not late", SECRET),
    ];
    let site = sphinx(
        conf,
        &blocks
            .map(|(head, text)| format!(".. {head}\n\n   {text}\n\n"))
            .concat(),
    );
    assert_holds(&keeps_secret(&site, &[]), &["cannot tell whether", "4 places"]);
    assert_holds(&site.main("courses/c/lesson/"), &["For students."]);
}

#[test]
fn myst_nb_removes_sources_and_text_cells() {
    let site = sphinx("nb_remove_code_source = True", "");
    let text = "# A\n\n+++ {\"tags\": [\"remove-cell\"]}\n\nzebra\n\n+++\n\nSecond.\n\n\
        +++ {\"tags\": [\"remove-cell\"]}\n\nzebra\n\n```{code-cell}\nzebra = 1\n```\n\nThird.\n";
    add(&site, &[("a.md", text)]);
    keeps_secret(&site, &[]);
    assert_holds(&site.main("courses/c/a/"), &["Second.", "Third."]);
}

#[test]
fn a_field_makes_a_draft_of_a_note_in_rst() {
    let site = sphinx("", "");
    add(&site, &[("a.rst", ":orphan:\n:draft:\n\nzebra\n"), ("b.rst", ":draft: false\n\nB\n=\n")]);
    keeps_secret(&site, &["b/"]);
}

#[test]
fn what_only_a_hidden_block_includes_is_not_published() {
    let lesson = ".. only:: tutor\n\n   .. include:: timing.rst\n\n   .. literalinclude:: key.c\n\n   .. include:: index.rst\n";
    let site = sphinx("", lesson);
    add(
        &site,
        &[
            ("timing.rst", ".. literalinclude:: marks.c\n"),
            ("key.c", "int zebra;\n"),
            ("marks.c", "int zebra;\n"),
            ("a.qmd", "# A\n\n::: {.content-hidden}\n{{< include b.qmd >}}\n:::\n"),
            ("b.qmd", EXAM),
        ],
    );
    keeps_secret(&site, &["", "lesson/", "a/"]);
    assert!(!site.publishes("courses/c/timing/"));
}

#[test]
fn a_note_with_comments_is_not_shown_as_a_listing() {
    let site = sphinx("", ".. include:: a.rst\n   :literal:\n\n.. include:: b.rst\n   :literal:\n");
    add(
        &site,
        &[
            ("a.rst", "A\n=\n\n.. zebra\n"),
            ("b.rst", "Plain *words*.\n"),
            ("d.qmd", "# D\n\n```\n{{< include e.qmd >}}\n```\n"),
            ("e.qmd", "# E\n\n<!-- zebra -->\n"),
        ],
    );
    assert_holds(&keeps_secret(&site, &["a/"]), &["cannot list `e.qmd`", "cannot list `a.rst`"]);
    assert_holds(&site.main("courses/c/lesson/"), &["Plain *words*."]);
}

#[test]
fn a_book_publishes_its_chapters_and_what_they_lead_to() {
    let mdbook = Site::course(&[
        ("book.toml", "[book]\ntitle = 'C'\n"),
        ("src/SUMMARY.md", "- [A](a.md)\n<!-- - [Exam](exam.md) -->\n"),
        ("src/a.md", "# A\n\n[B](b.md), [lab](lab/)\n"),
        ("src/b.md", LESSON),
        ("src/lab/README.md", LESSON),
        ("src/exam.md", EXAM),
    ]);
    assert_lacks(&keeps_secret(&mdbook, &["src/a/", "src/b/", "src/lab/"]), &["warning"]);
    let quarto = Site::course(&[
        ("_quarto.yml", "book:\n  chapters: [index.qmd, a.qmd]\n"),
        ("index.qmd", LESSON),
        ("a.qmd", LESSON),
        ("exam.qmd", EXAM),
    ]);
    keeps_secret(&quarto, &["a/"]);
}

#[test]
fn quartos_default_profile_counts_and_any_other_is_a_doubt() {
    for (profile, is_known) in [("profile:\n  default: student\n", true), ("", false)] {
        let site = Site::course(&[
            ("_quarto.yml", &format!("website:\n  sidebar:\n    contents: [a.qmd]\n{profile}")),
            ("_quarto-student.yml", "project:\n  render: ['*.qmd', '!exam.qmd']\n"),
            ("a.qmd", LESSON),
            ("b.qmd", LESSON),
            ("exam.qmd", EXAM),
        ]);
        assert_eq!(keeps_secret(&site, &["a/"]).contains(OUTLINE_WARNING), !is_known);
        assert_eq!(site.publishes("courses/c/b/"), is_known);
    }
}

#[test]
fn a_quarto_folder_is_a_draft_by_default_and_a_deck_has_its_own_format() {
    let deck = "---\nformat: revealjs\n---\n## A\n\n::: {.content-hidden when-format=\"revealjs\"}\nzebra\n:::\n\n\
        ::: {.content-visible when-format=\"html\"}\nOn screen.\n:::\n";
    let site = Site::course(&[
        ("_quarto.yml", "project:\n  type: website\n"),
        ("deck.qmd", deck),
        ("next/_metadata.yml", "draft: true\ntitle: zebra\n"),
        ("next/exam.qmd", EXAM),
        ("next/ready.qmd", "---\ndraft: false\n---\n# Ready\n"),
    ]);
    let git = |arguments: &[&str]| {
        std::process::Command::new("git")
            .current_dir(site.root())
            .args(arguments)
            .status()
    };
    assert!(git(&["init", "-q"]).unwrap().success() && git(&["add", "."]).unwrap().success());
    keeps_secret(&site, &["next/ready/"]);
    assert_holds(&site.main("courses/c/deck/"), &["On screen."]);
}

#[test]
fn mkdocs_inherits_through_every_level_and_excludes_any_file() {
    let site = Site::course(&[
        ("mkdocs.yml", "site_name: C\nINHERIT: conf/site.yml\n"),
        ("conf/site.yml", "INHERIT: base.yml\nplugins:\n  exclude:\n    glob: ['*.key.md']\n"),
        ("conf/base.yml", "exclude_docs: exams/\n"),
        ("docs/a.md", LESSON),
        ("docs/b/one.key.md", EXAM),
        ("docs/exams/a.md", EXAM),
        ("docs/exams/b.html", SECRET),
        ("docs/exams/c.cu", SECRET),
    ]);
    assert_lacks(&keeps_secret(&site, &["docs/a/"]), &[OUTLINE_WARNING]);
}

#[test]
fn what_mkdocs_leaves_to_a_plug_in_or_the_environment_is_a_doubt() {
    for setting in [
        "plugins:\n  - file-filter:\n      exclude_tag: [exam]",
        "plugins:\n  - exclude:\n      regex: ['(?!a)']",
        "exclude_docs: !ENV HIDDEN",
        "INHERIT: missing.yml",
        "hooks: [hook.py]",
    ] {
        let site = Site::course(&[
            ("mkdocs.yml", &format!("site_name: C\nnav: [a.md]\n{setting}\n")),
            ("hook.py", "def on_files(files, config): ...\n"),
            ("docs/a.md", LESSON),
            ("docs/exam.md", EXAM),
        ]);
        assert_holds(&keeps_secret(&site, &["docs/a/"]), &[OUTLINE_WARNING]);
    }
}

#[test]
fn jekylls_patterns_defaults_and_dates_hold_in_collections() {
    let config = "exclude: ['exams/*.md']\ncollections:\n  labs: {output: true}\n  talks: {output: true}\n\
        defaults:\n  - scope: {path: '', type: labs}\n    values: {published: false}\n";
    let site = Site::course(&[
        ("_config.yml", config),
        ("exams/2024/final.md", EXAM),
        ("_labs/one.md", "---\npublished: true\n---\nOne.\n"),
        ("_labs/two.md", "---\ntitle: Two\n---\nzebra\n"),
        ("_talks/now.md", "---\ndate: 2001-01-01\n---\nNow.\n"),
        ("_talks/later.md", "---\ndate: 2999-01-01\n---\nzebra\n"),
    ]);
    keeps_secret(&site, &["_labs/one/", "_talks/now/"]);
}

#[test]
fn a_liquid_condition_on_a_guess_shows_neither_branch() {
    let text = "---\nhints: off\nword: 'no'\ndue: 2999-01-01\n---\n\
        {% if site.reveal or page.hints %}zebra{% endif %}{% if page.word %}Said {{ page.word }}.{% endif %}\n\
        {% assign now = 'now' | date: '%s' | plus: 0 %}{% assign due = page.due | date: '%s' | plus: 0 %}\n\
        {% if now < due %}{% assign early = true %}zebra{% else %}zebra{% endif %}\n\
        {% unless early %}zebra{% endunless %}\n\
        {% for n in (1..2) %}{% if site.time < due %}{% continue %}{% endif %}zebra{% endfor %}\n";
    let site = Site::course(&[("_config.yml", "reveal: no\n"), ("a.md", text)]);
    assert_holds(&keeps_secret(&site, &[]), &["none of its branches is shown"]);
    assert_holds(&site.main("courses/c/a/"), &["Said no."]);
}

#[test]
fn hugos_mounts_bundles_and_keys_hold_pages_back() {
    let config = "title = 'C'\n[[module.mounts]]\nsource = 'content'\ntarget = 'content'\nexcludeFiles = ['exams/**']\n";
    let site = Site::course(&[
        ("hugo.toml", config),
        ("content/a.md", LESSON),
        ("content/exams/final.md", EXAM),
        ("content/lab/index.md", LESSON),
        ("content/lab/marking.md", EXAM),
        ("content/next.md", "---\nPublishDate: 2999-01-01\n---\nzebra\n"),
        ("content/soon.md", "---\nDraft: true\n---\nzebra\n"),
        ("content/parts.md", "---\nHeadless: true\n---\nzebra\n"),
    ]);
    keeps_secret(&site, &["content/a/", "content/lab/"]);
}

#[test]
fn a_hugo_cascade_holds_for_its_target_and_a_page_can_override_it() {
    let site = Site::course(&[
        (
            "hugo.toml",
            "[[cascade]]\nbuild.render = 'never'\ntarget = {kind = 'section', path = '/extra'}\n",
        ),
        ("content/_index.md", "---\ncascade:\n  draft: true\n  target: {path: '/exams/**'}\n---\n"),
        ("content/exams/final.md", EXAM),
        ("content/extra/_index.md", EXAM),
        ("content/extra/a.md", LESSON),
        ("content/next/_index.md", "---\ncascade: {draft: true}\n---\nzebra\n"),
        ("content/next/exam.md", EXAM),
        ("content/next/ready.md", "---\ndraft: false\n---\nReady.\n"),
    ]);
    keeps_secret(&site, &["content/extra/a/", "content/next/ready/"]);
}

#[test]
fn a_comment_is_private_after_any_fence_and_in_any_place() {
    let site = Site::course(&[
        ("_config.yml", "title: C\n"),
        (
            "a.md",
            "---\nsummary: Streams <!-- zebra --> too\n---\nA:\n\n    ```\n\n{::comment}\n```\n{:/}\n\n{::comment}zebra{:/}\n",
        ),
        ("b.mdx", "- Build:\n  ```\n  make\n\nText.\n\n{/* zebra */}\n"),
        (
            "d.ipynb",
            &notebook(&[("markdown", "{}", "# D"), ("raw", "{}", "Raw <!-- zebra --> text")]),
        ),
    ]);
    keeps_secret(&site, &["a/", "b/", "d.ipynb"]);
    assert_holds(&site.page("courses/c/a/"), &["Streams too"]);
}

#[test]
fn graders_answers_go_even_where_solutions_are_shown() {
    let answer = r#"{"nbgrader": {"solution": true}}"#;
    let otter =
        [("markdown", "{}", "```\nBEGIN QUESTION\n```"), ("code", "{}", "n = zebra() # SOLUTION")];
    let site = Site::course(&[
        ("a.ipynb", &notebook(&[("code", answer, "# YOUR CODE HERE\nreturn zebra")])),
        ("b.ipynb", &notebook(&otter)),
    ]);
    keeps_secret(&site, &["a/"]);
    assert_holds(&site.page("courses/c/b.ipynb"), &["n = ..."]);
}

#[test]
fn a_pattern_may_start_with_its_own_folder() {
    let site = Site::course(&[("a.md", LESSON), ("marks/a.md", EXAM), ("keys/a.md", EXAM)]);
    site.write("content/courses/c.yaml", "exclude: c/marks, content/courses/c/keys\n");
    assert_lacks(&keeps_secret(&site, &["a/"]), &["warning"]);
}

#[test]
fn a_notebook_may_hold_nan_and_a_broken_one_is_kept_back() {
    let site = Site::course(&[
        ("a.ipynb", &notebook(&[("markdown", r#"{"a": [NaN, -Infinity]}"#, "A \"NaN\" stays.")])),
        ("b.ipynb", "{\"cells\": [\n<<<<<<< HEAD\nzebra"),
        ("b.html", SECRET),
    ]);
    assert_holds(&keeps_secret(&site, &[]), &["warning: cannot read this notebook", "b.ipynb"]);
    assert_holds(&site.main("courses/c/a/"), &["NaN", "stays."]);
    assert!(!site.publishes("courses/c/b/"));
}

#[test]
fn a_course_past_its_budget_is_kept_back_and_the_rest_is_built() {
    // Each comparison is counted by the length of its texts, and takes little time.
    let long_loop = format!(
        "{{% assign a = '{}' %}}{{% for n in (1..500) %}}{{% if a == a %}}{{% endif %}}{{% endfor %}}",
        "a".repeat(100_000)
    );
    let site = Site::course(&[
        ("_config.yml", "title: C\n"),
        ("_includes/loop.html", &long_loop),
        ("a.md", LESSON),
    ]);
    for number in 1..=9 {
        add(&site, &[(&format!("loops/{number}.md"), "---\n---\n{% include loop.html %}\n")]);
    }
    site.write("content/courses/other/a.md", LESSON);
    let said = site.build().stderr;
    assert_holds(&said, &["the course `c` goes past the budget of 5000000 steps", "c/loops/4.md"]);
    assert!(site.publishes("courses/other/a/") && !site.publishes("courses/c/a/"));

    site.write("content/courses/c.yaml", "exclude: loops\n");
    assert!(site.build_cleanly().publishes("courses/c/a/"));
}

#[test]
fn lists_of_exercises_count_towards_the_budget() {
    let site = sphinx("", "");
    for number in 0..600 {
        add(
            &site,
            &[(&format!("{number}.rst"), ".. exercise::\n\n   Add.\n\n.. exerciselist::\n")],
        );
    }
    assert_holds(&site.build().stderr, &["the course `c` goes past the budget", ".rst"]);
}

#[test]
fn otters_hidden_tests_go_in_each_of_their_forms() {
    let config = "\"\"\" # BEGIN TEST CONFIG\nhidden: true\n\"\"\" # END TEST CONFIG\nzebra";
    let code = ["## Hidden Test ##\nzebra", "# HIDDEN\nzebra", config, "HIDDEN_DIM = 256"];
    let mut cells = vec![("markdown", "{}", "```\nBEGIN QUESTION\n```")];
    cells.extend(code.map(|code| ("code", "{}", code)));
    let site = Site::course(&[("a.ipynb", &notebook(&cells))]);
    keeps_secret(&site, &["a/"]);
    assert_holds(&site.page("courses/c/a.ipynb"), &["HIDDEN_DIM"]);
}

#[test]
fn decks_and_web_pages_are_left_out_as_notes_are() {
    let projects = [
        ("_quarto.yml", "project: {render: ['*.qmd', '!old/']}", ["_x/a.html", "old/b.pdf"]),
        ("_config.yml", "---\ntitle: J\n---\n", ["_drafts/a.pdf", "_x/b.html"]),
        ("conf.py", "project = 'C'\nexclude_patterns = {'x', 'y'}", ["x/a.rst", "y/b.pdf"]),
    ];
    for (settings, text, files) in projects {
        let site = Site::course(&[(settings, text), ("index.md", "# C"), ("index.qmd", "# C")]);
        add(&site, &files.map(|file| (file, SECRET)));
        keeps_secret(&site, &[""]);
    }
}

#[test]
fn a_hidden_link_picture_or_cell_of_code_is_left_out() {
    let note = "# A\n\n[zebra](https://example.org/){.hidden} ![](h.png){.hidden} Open.";
    let site = Site::course(&[("a.qmd", note), ("h.png", SECRET)]);
    keeps_secret(&site, &["a/"]);
    keeps_secret(&sphinx("", ".. jupyter-execute::\n   :hide-code:\n\n   zebra\n"), &["lesson/"]);
}

#[test]
fn an_excluded_course_gets_no_page_from_its_settings() {
    let site = Site::course(&[("a.md", "# A")]);
    site.write("site.yaml", "exclude: [acme/]");
    site.write("content/courses/acme/a.md", "# A");
    site.write("content/courses/acme.yaml", "title: zebra\nauthors: [Ada zebra]");
    keeps_secret(&site, &["a/"]);
}
