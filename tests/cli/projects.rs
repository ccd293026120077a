//! What is read from each generator's project file.

use crate::support::{Site, assert_holds, assert_lacks};

/// A course with these notes, each titled with its own path, and these other files.
fn course(notes: &[&str], files: &[(&str, &str)]) -> Site {
    let site = Site::course(files);
    for note in notes {
        site.write(
            &format!("content/courses/c/{note}"),
            format!("# Page {note}\n\nText of {note}."),
        );
    }
    site
}

#[track_caller]
fn assert_left_out(site: &Site, notes: &[&str]) {
    let output = site.output();
    for note in notes {
        let text = format!("Text of {note}.");
        assert!(
            output
                .values()
                .all(|bytes| !String::from_utf8_lossy(bytes).contains(&text)),
            "{note} is published"
        );
    }
}

#[test]
fn mkdocs_gives_the_title_the_front_page_the_parts_and_the_order() {
    let settings = "site_name: Warps\nsite_name: Warp Course\nx: !ENV [A, b]\ny: !!python/name:a.b\nexclude_docs: |\n  /exam.md  # not yet\n\
        draft_docs: soon/\nnav:\n- index.md\n- Monday:\n  - Launching: z.md\n  - a.md\n  - Slides: https://example.org/s\n- Tuesday:\n  - day/index.md\n  - day/b.md";
    let notes = [
        "README.md",
        "docs/index.md",
        "docs/a.md",
        "docs/z.md",
        "docs/day/index.md",
        "docs/day/b.md",
        "docs/odd.md",
        "docs/exam.md",
        "docs/soon/c.md",
    ];
    let site = course(&notes, &[("mkdocs.yml", settings), ("site/copy.html", "")]);
    site.build_cleanly();
    assert_eq!(site.lessons_in_order(), ["docs/z", "docs/a", "docs/day", "docs/day/b"]);
    assert_holds(
        &site.main("courses/c/"),
        &[
            "<h1>Warp Course",
            "Text of docs/index.md",
            "Monday",
            "Launching",
            "Tuesday",
            "Further material",
            "Page docs/odd.md",
        ],
    );
    let lesson = site.main("courses/c/docs/z/");
    assert_holds(&lesson, &[">Warp Course</a>", "Monday", "<h1>Page docs/z.md"]);
    assert_lacks(&lesson, &[">Docs<"]);
    assert_holds(&site.page("courses/c/docs/"), &["refresh", "url=../\""]);
    assert_holds(&site.page("courses/c/README/"), &["Text of README.md"]);
    assert_left_out(&site, &["docs/exam.md", "docs/soon/c.md"]);
    assert!(!site.publishes("courses/c/site/copy.html"));
}

#[test]
fn the_courses_own_order_and_title_win() {
    let files = [
        ("mkdocs.yml", "site_name: Theirs\nnav: [b.md, a.md]"),
        ("../c.yaml", "title: Ours\norder: [docs/z, docs/a]"),
    ];
    let site = course(&["docs/a.md", "docs/b.md", "docs/z.md"], &files);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["docs/z", "docs/a", "docs/b"]);
    assert_holds(&site.main("courses/c/"), &["<h1>Ours"]);
}

#[test]
fn sphinx_follows_toctrees_from_the_root_document_in_a_subfolder() {
    let conf = "import os\nname = 'Warp'  # short\nproject = name + \" Course\"\nroot_doc = 'start'\nexclude_patterns = [\n  'old*',\n  'code',\n]\n\
        if not os.environ.get('STAFF'):\n    exclude_patterns.append('**answers.md')\n";
    let site = course(
        &[
            "README.md",
            "doc/src/z.md",
            "doc/src/more/b.md",
            "doc/src/more/a.md",
            "doc/src/old-exam.md",
            "doc/src/more/answers.md",
            "doc/src/code/x.md",
        ],
        &[
            ("doc/src/conf.py", conf),
            (
                "doc/src/start.md",
                "# Start\n\nHello there.\n\n```{toctree}\n:caption: Basics\nFirst steps <z>\nmiddle.rst\n```\n",
            ),
            ("doc/src/middle.md", "# Middle\n\n```{toctree}\n:glob:\n:hidden:\n/more/*\n```\n"),
            ("doc/src/code/k.cu", "int a;"),
        ],
    );
    assert_eq!(
        site.build_cleanly().lessons_in_order(),
        ["doc/src/z", "doc/src/middle", "doc/src/more/a", "doc/src/more/b"]
    );
    assert_holds(
        &site.main("courses/c/"),
        &["<h1>Warp Course", "Hello there", "Basics", "First steps"],
    );
    assert_holds(&site.page("courses/c/doc/src/start/"), &["refresh"]);
    assert_left_out(
        &site,
        &["doc/src/old-exam.md", "doc/src/more/answers.md", "doc/src/code/x.md"],
    );
    assert!(site.publishes("courses/c/doc/src/code/k.cu"));
}

#[test]
fn jupyter_book_is_read_in_all_three_forms() {
    let tables = [
        (
            "book/_toc.yml",
            "format: jb-book\nroot: hello\nparts:\n- caption: Basics\n  chapters:\n  - file: z\n    sections:\n    - glob: s/*\n  - file: a",
        ),
        (
            "book/_toc.yml",
            "- file: hello\n- header: Basics\n- file: z\n  sections:\n  - file: s/x\n- file: a",
        ),
        (
            "book/myst.yml",
            "project:\n  toc:\n  - file: hello.md\n  - title: Basics\n    children:\n    - file: z.md\n      children: [{pattern: 's/*.md'}]\n    - file: a.md",
        ),
    ];
    for table in tables {
        let site = course(&["book/hello.md", "book/a.md", "book/z.md", "book/s/x.md"], &[table]);
        assert_eq!(site.build_cleanly().lessons_in_order(), ["book/z", "book/s/x", "book/a"]);
        assert_holds(&site.main("courses/c/"), &["Text of book/hello.md", "Basics"]);
    }
}

#[test]
fn jupyter_book_can_keep_back_all_that_its_table_lacks() {
    let files = [
        ("_toc.yml", "root: hello\nchapters: [{file: a}]"),
        ("_config.yml", "only_build_toc_files: true"),
    ];
    let site = course(&["hello.md", "a.md", "b.md"], &files);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["a"]);
    assert_left_out(&site, &["b.md"]);
}

#[test]
fn mdbook_and_gitbook_follow_their_summaries() {
    let summary = "# Summary\n\n[Hello](hello.md)\n\n# Basics\n\n- [The `z`](z%20z.md)\n  - [Inner](./in/a.md)\n- [Unwritten]()\n\n---\n\n[End](b.md)\n";
    let notes = ["src/hello.md", "src/z z.md", "src/in/a.md", "src/b.md"];
    let site =
        course(&notes, &[("book.toml", "[book]\ntitle = \"Warps\""), ("src/SUMMARY.md", summary)]);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["src/z%20z", "src/in/a", "src/b"]);
    assert_holds(
        &site.main("courses/c/"),
        &["<h1>Warps", "Text of src/hello.md", "Basics", "The z", "Inner", "End"],
    );
    assert_holds(&site.build().stderr, &["3 lessons"]);

    let site = course(
        &["README.md", "a.md", "b.md"],
        &[("SUMMARY.md", "* [Home](README.md)\n* [B](b.md)\n* [A](a.md)")],
    );
    assert_eq!(site.build_cleanly().lessons_in_order(), ["b", "a"]);
}

#[test]
fn quarto_gives_chapters_or_a_sidebar_with_what_it_includes() {
    let notes = ["index.qmd", "z.qmd", "a.qmd", "x.qmd", "_shared/part.md", "staff/key.qmd"];
    let book = "project: {render: ['*.qmd', '!staff/']}\nmetadata-files: [_more.yml]\nbook:\n  title: Warps\n  chapters: [index.qmd, z.qmd]";
    let more = "book:\n  chapters:\n  - part: Later\n    chapters: [{text: Atomics, href: a.qmd}]\n  appendices: [x.qmd]";
    let site = course(&notes, &[("_quarto.yml", book), ("_more.yml", more)]);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["z", "a", "x"]);
    assert_holds(&site.main("courses/c/"), &["<h1>Warps", "Later", "Atomics", "Appendices"]);
    assert_left_out(&site, &["_shared/part.md", "staff/key.qmd"]);

    let website = "website:\n  sidebar:\n    contents:\n    - section: z.qmd\n      contents: more/*\n    - a.qmd";
    let site = course(&["index.qmd", "a.qmd", "z.qmd", "more/b.qmd"], &[("_quarto.yml", website)]);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["z", "more/b", "a"]);
}

#[test]
fn jekyll_gives_its_collections_and_keeps_back_what_it_would() {
    let settings = "title: Warps\ncollections:\n  extras: {output: true}\n  episodes: {output: true}\n  staff: {}\nepisode_order: [z]\nexclude: [plans]\n\
        defaults:\n- {scope: {path: soon}, values: {published: false}}";
    let hidden = ["_staff/a.md", "_drafts/a.md", "plans-2025.md", "soon/a.md"];
    let site = course(
        &[
            &["index.md", "_episodes/a.md", "_episodes/z.md", "_extras/b.md", "setup.md"][..],
            &hidden,
        ]
        .concat(),
        &[("_config.yml", settings)],
    );
    assert_eq!(
        site.build_cleanly().lessons_in_order(),
        ["_episodes/z", "_episodes/a", "_extras/b"]
    );
    assert!(site.publishes("courses/c/setup/"));
    assert_left_out(&site, &hidden);
}

#[test]
fn the_workbench_publishes_only_listed_episodes() {
    let notes = [
        "index.md",
        "episodes/a.Rmd",
        "episodes/z.md",
        "episodes/new.md",
        "learners/setup.md",
        "site/built/new.md",
    ];
    let site =
        course(&notes, &[("config.yaml", "title: Warps\nepisodes:\n- z.md\n- a.Rmd\nlearners:\n")]);
    assert_eq!(
        site.build_cleanly().lessons_in_order(),
        ["episodes/z", "episodes/a", "learners/setup"]
    );
    assert_holds(&site.main("courses/c/"), &["<h1>Warps"]);
    assert_left_out(&site, &["episodes/new.md", "site/built/new.md"]);
}

#[test]
fn hugo_gives_its_content_by_weight() {
    let site = course(
        &["content/_index.md", "archetypes/default.md", "content/x.wip.md", "NOTES.md"],
        &[
            ("config/_default/hugo.toml", "title = 'Warps'\nignoreFiles = ['\\.wip\\.md$']"),
            ("content/a.md", "+++\nweight = 2\n+++\nA"),
            ("content/z/index.md", "+++\nweight = 1\n+++\nZ"),
        ],
    );
    assert_eq!(site.build_cleanly().lessons_in_order(), ["content/z", "content/a"]);
    assert_holds(&site.main("courses/c/"), &["<h1>Warps", "Text of content/_index.md"]);
    assert_left_out(&site, &["archetypes/default.md", "content/x.wip.md"]);
}

#[test]
fn each_edition_may_be_a_project_of_its_own() {
    let notes = ["2023/docs/a.md", "2023/docs/b.md", "2024/docs/a.md", "2024/docs/b.md"];
    let site = course(
        &notes,
        &[("2023/mkdocs.yml", "nav: [b.md, a.md]"), ("2024/mkdocs.yml", "nav: [a.md, b.md]")],
    );
    assert_holds(
        &site.build_cleanly().main("courses/c/"),
        &["2023/docs/b/", "2023/docs/a/", "2024/docs/a/", "2024/docs/b/"],
    );
}

#[test]
fn an_unreadable_project_file_is_a_warning_unless_it_keeps_notes_back() {
    let site = course(&["docs/b.md", "docs/a.md"], &[("mkdocs.yml", "site_name: A\nnav: [b.md\n")]);
    assert_holds(&site.build().stderr, &["warning: invalid YAML", "mkdocs.yml:"]);
    assert_eq!(site.lessons_in_order(), ["docs/a", "docs/b"]);
    for file in [
        ("mkdocs.yml", "exclude_docs: a.md\nnav: [b.md\n"),
        ("_quarto.yml", "project:\n  render: ['!a.md'\n"),
    ] {
        assert_holds(
            &course(&["docs/a.md"], &[file]).build_fails(),
            &[&format!("{}:", file.0), "not published on a guess"],
        );
    }
}

#[test]
fn a_page_that_the_table_names_in_vain_is_a_warning_unless_it_is_private() {
    let site = course(
        &["docs/a.md"],
        &[
            ("mkdocs.yml", "nav:\n- a.md\n- wip.md\n- gone.md"),
            ("docs/wip.md", "---\ndraft: true\n---"),
        ],
    );
    let run = site.build();
    assert_eq!(run.warnings(), 1);
    assert_holds(&run.stderr, &["names `gone.md`", "mkdocs.yml:4"]);
}
