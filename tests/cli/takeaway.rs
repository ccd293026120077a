//! Bundles, the switch for solutions, and old addresses.

use std::{collections::BTreeMap, fs, io::Read};

use crate::support::{Site, assert_holds, assert_lacks};

fn notebook(cells: &[(&str, &str, &str)]) -> String {
    let cell = |(kind, tag, text): &(&str, &str, &str)| serde_json::json!({"cell_type": kind, "metadata": {"tags": [tag]}, "source": text, "outputs": [], "execution_count": null});
    serde_json::json!({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": Vec::from_iter(cells.iter().map(cell))}).to_string()
}

/// Each file's text and mode.
pub fn unpacked(site: &Site, address: &str) -> BTreeMap<String, (String, u32)> {
    let mut zip =
        zip::ZipArchive::new(fs::File::open(site.path(&format!("public/{address}"))).unwrap())
            .unwrap();
    let count = zip.len();
    let file = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (
            file.enclosed_name().unwrap().to_str().unwrap().replace('\\', "/"),
            (text, file.unix_mode().unwrap() & 0o777),
        )
    };
    (0..count).map(file).collect()
}

#[test]
fn a_bundle_holds_code_data_notebooks_and_their_pictures() {
    let lab = notebook(&[("markdown", "", "![](used.png)"), ("code", "remove-cell", "zqsecret")]);
    let site = Site::course(&[
        ("a.md", "![](other.png) [data](lab/in.csv)"),
        ("lab/k.cu", "int a;"),
        ("lab/in.csv", "1"),
        ("lab/n.ipynb", &lab),
        ("lab/used.png", ""),
        ("other.png", ""),
        ("talk.mp4", ""),
        ("talk.html", ""),
    ]);
    site.write("site.yaml", "base_url: https://example.org/it's/");
    let files = unpacked(site.build_cleanly(), "courses/c.zip");
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["c/lab/in.csv", "c/lab/k.cu", "c/lab/n.ipynb", "c/lab/used.png"]
    );
    assert_lacks(&files["c/lab/n.ipynb"].0, &["zqsecret"]);
    assert_holds(
        &site.main("courses/c/"),
        &[
            "../c.zip",
            "4 files",
            "1 kB",
            "curl -LO '",
            "https://example.org/it%27s/courses/c.zip",
            "unzip ./c.zip",
        ],
    );
    assert_holds(&site.build().stderr, &["public: 0 of"]);
}

#[test]
#[cfg(unix)]
fn a_bundle_keeps_executable_bits() {
    use std::os::unix::fs::PermissionsExt;
    let site = Site::course(&[("run.sh", "ls"), ("k.cu", "")]);
    fs::set_permissions(site.path("content/courses/c/run.sh"), fs::Permissions::from_mode(0o700))
        .unwrap();
    let files = unpacked(site.build_cleanly(), "courses/c.zip");
    assert_eq!([files["c/run.sh"].1, files["c/k.cu"].1], [0o755, 0o644]);
}

#[test]
fn each_edition_has_a_bundle_and_a_course_of_notes_has_none() {
    let site = Site::course(&[
        ("2023/k.cu", "old"),
        ("2024/k.cu", "new"),
        ("../notes/a.md", "Text"),
        ("../notes/LICENSE", "Terms"),
    ]);
    assert_eq!(unpacked(site.build_cleanly(), "courses/c/2023.zip")["2023/k.cu"].0, "old");
    assert_holds(&site.main("courses/c/2024/"), &["../2024.zip"]);
    assert!(!site.publishes("courses/notes.zip"));
}

fn with_solutions() -> Site {
    let lesson = "# Tasks\n\n::: challenge\nWrite the kernel.\n\n::: solution\nzqsecret ![](plot.png)\n:::\n:::\n\n??? note \"Click to see the answer\"\n    zqsecret\n\n\
        <details><summary>Solution</summary>\n\nzqsecret\n\n</details>\n\n> zqsecret\n{: .solution}\n\n??? solution\n    zqsecret\n\n> [!TIP]\n> **Answer:** zqsecret\n\n::: details\nA plain fold.\n:::\n\n\
        ```c file=k_solution.cu\n```\n\n[The result](solutions/)\n\n## Solution 2\n\nzqsecret\n\n### More\n\nzqsecret\n\n## Solution of the heat equation\n\nA subject.";
    let lab = notebook(&[
        ("code", "", "todo()"),
        ("code", "solution", "zqsecret"),
        ("markdown", "", "## Solution"),
        ("code", "", "zqsecret"),
        (
            "markdown",
            "",
            "## Next\n\n<details>\n<summary>Show answer</summary>\n\nzqsecret\n\n</details>",
        ),
    ]);
    Site::course(&[
        ("a.md", lesson),
        (
            "b.rst",
            "B\n=\n\n.. tabs::\n\n   .. tab:: Task\n\n      Try it.\n\n   .. tab:: Solution\n\n      zqsecret\n\n.. solution::\n\n   zqsecret\n",
        ),
        ("lab.ipynb", &lab),
        ("k.cu", "int a;"),
        ("k_solution.cu", "int zqsecret;"),
        ("solutions/README.md", "zqsecret"),
        ("plot.png", "zqsecret"),
    ])
}

fn secret_files(site: &Site) -> Vec<String> {
    let output = site.output().into_iter();
    output
        .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains("zqsecret"))
        .map(|(path, _)| path)
        .collect()
}

#[test]
fn hidden_solutions_reach_no_file_and_the_tasks_stay() {
    let places = [
        ("site.yaml", "solutions: hidden"),
        ("content/courses/c/README.md", "---\nsolutions: hidden\n---\nHello"),
    ];
    for (path, text) in places {
        let site = with_solutions();
        site.write(path, text);
        assert_eq!(secret_files(site.build_cleanly()), [""; 0]);
        assert_holds(
            &site.main("courses/c/a/"),
            &["Write the kernel", "A plain fold", "solution is not shown", "A subject"],
        );
        assert_holds(&site.main("courses/c/b/"), &["Try it"]);
        assert_holds(&unpacked(&site, "courses/c.zip")["c/lab.ipynb"].0, &["todo()", "Next"]);
    }
}

/// A course whose solutions are hidden.
fn hiding(files: &[(&str, &str)]) -> Site {
    let site = Site::course(files);
    site.write("site.yaml", "solutions: hidden");
    site
}

/// Cells that start with `>` are code.
fn cells(texts: &[&str]) -> String {
    let cells = texts.iter().map(|text| {
        text.strip_prefix('>')
            .map_or(("markdown", "", *text), |it| ("code", "", it))
    });
    notebook(&Vec::from_iter(cells))
}

fn assert_notebook_hides(site: &Site, kept: &[&str]) {
    assert_eq!(secret_files(site.build_cleanly()), [""; 0], "{}", site.page("courses/c/n.ipynb"));
    let bundled = &unpacked(site, "courses/c.zip")["c/n.ipynb"].0;
    assert_lacks(bundled, &["zqsecret"]);
    assert_holds(bundled, kept);
    assert_holds(&site.main("courses/c/n/"), kept);
}

#[test]
fn a_solution_that_spans_cells_is_in_no_download() {
    let ends = [
        ("<details><summary>Solution</summary>", "</details>"),
        ("::: {.solution}", ":::"),
        ("```{solution-start} a\n```", "```{solution-end}\n```"),
        ("Solution\n--------", "---\n## Exercise 2"),
        ("<h2>Solution</h2>", "<a id=\"e\"></a>\n\n## Exercise 2"),
        ("**Solution:**", "**Exercise 2**"),
    ];
    for (start, end) in ends {
        let lab = cells(&[
            "# N",
            ">first",
            start,
            "```sh\n# zqsecret\n```",
            ">zqsecret",
            end,
            "Onward",
            ">second",
        ]);
        assert_notebook_hides(&hiding(&[("n.ipynb", &lab)]), &["first", "Onward", "second"]);
    }
}

#[test]
fn hidden_blocks_and_comments_span_cells_without_the_switch() {
    for (start, end) in [("::: {.content-hidden}", ":::"), ("<!-- zqsecret", "zqsecret -->")] {
        let lab = cells(&[
            "# N",
            "::: note",
            ">first",
            ":::",
            start,
            "zqsecret",
            ">zqsecret",
            end,
            ">second",
        ]);
        assert_notebook_hides(&Site::course(&[("n.ipynb", &lab)]), &["first", "second"]);
    }
    let site = Site::course(&[(
        "n.ipynb",
        &cells(&["# N", "<!-- zqsecret", "Onward --> there", "::: note"]),
    )]);
    assert_holds(
        &site.build().stderr,
        &["the rest of its cell is left out", "this block is never closed"],
    );
    assert_holds(&site.main("courses/c/n/"), &["Onward"]);
}

#[test]
fn cells_are_solutions_by_their_marks_and_not_by_a_comment_in_code() {
    let lab = serde_json::json!({"nbformat": 4, "metadata": {}, "cells": [
        {"cell_type": "markdown", "source": "```sh\n# Solution\nls\n```"},
        {"cell_type": "code", "source": "first", "metadata": {"solution2": "hidden", "solution2_first": true}},
        {"cell_type": "code", "source": "zqsecret", "metadata": {"solution2": "hidden"}},
        {"cell_type": "code", "source": "zqsecret", "metadata": {"solution": "shown"}},
        {"cell_type": "code", "source": "#| tags: [solution]\nzqsecret"},
        {"cell_type": "markdown", "source": "<details><summary>Answer</summary>\nzqsecret\n</details>\n\nOnward"},
        {"cell_type": "markdown", "source": "## Solution", "metadata": {"tags": ["solution"]}},
        {"cell_type": "code", "source": "zqsecret"},
        {"cell_type": "markdown", "source": "## Next", "metadata": {"tags": ["hide-cell"]}},
        {"cell_type": "code", "source": "second"},
    ]});
    assert_notebook_hides(
        &hiding(&[("n.ipynb", &lab.to_string())]),
        &["first", "Onward", "second"],
    );
}

#[test]
fn solutions_are_known_by_gates_labels_tags_and_bold_openings() {
    let lesson = "# A\n\n```{solution-start} e\n```\n\n## zqsecret\n\n```{solution-end}\n```\n\nOne\n\n\
        ::: {#sol-1}\nzqsecret\n:::\n\n```{python}\n#| tags: [solution]\nzqsecret\n```\n\n\
        **Solution:** zqsecret\n\n```\nzqsecret\n```\n\n**Answer** these: Two\n\n**Solution:**\n\nzqsecret\n\n\
        **Task 3.** Three\n\n### Answer key\n\nzqsecret\n\n## Four";
    let site = hiding(&[("a.qmd", lesson)]);
    assert_eq!(secret_files(site.build_cleanly()), [""; 0]);
    assert_holds(&site.main("courses/c/a/"), &["One", "Two", "Three", "Four"]);
}

#[test]
fn an_include_of_a_hidden_solution_gives_way_to_the_notice() {
    let cases = [
        (
            ("mkdocs.yml", "markdown_extensions: [pymdownx.snippets]"),
            "docs/a",
            "--8<-- \"k_solution.c\"",
        ),
        (("book.toml", "[book]"), "src/a", "{{#include ../k_solution.c}}"),
    ];
    for (project, lesson, tag) in cases {
        let text = format!("# A\n{tag}\n\n```c\n{tag}\n```\n\n```c\nint a;\n{tag}\n```\n\nOnward");
        let site =
            hiding(&[project, (&format!("{lesson}.md"), &text), ("k_solution.c", "int zqsecret;")]);
        if project.0 == "book.toml" {
            site.write("content/courses/c/src/SUMMARY.md", "- [A](a.md)");
        }
        assert_eq!(secret_files(site.build_cleanly()), [""; 0]);
        let page = site.main(&format!("courses/c/{lesson}/"));
        assert_eq!(page.matches("solution is not shown").count(), 2, "{page}");
        assert_lacks(&page, &["k_solution"]);
    }
    let site =
        hiding(&[("a.rst", "A\n=\n\n.. include:: solution.txt\n"), ("solution.txt", "zqsecret")]);
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["solution is not shown"]);
}

#[test]
fn quartos_folder_metadata_holds_for_the_notes_below_it() {
    let site = Site::course(&[
        ("_quarto.yml", "project: {type: website}"),
        ("later/_metadata.yml", "draft: true"),
        ("later/deep/a.qmd", "zqsecret"),
        ("quiet/_metadata.yml", "execute: {echo: false}"),
        ("quiet/deep/_metadata.yml", "toc: true"),
        ("quiet/deep/a.qmd", "Text\n\n```{r}\nzqsecret\n```\n\n```{r}\n#| echo: true\nasked\n```"),
        ("b.qmd", "```{r}\nbeside\n```"),
    ]);
    assert_eq!(secret_files(site.build_cleanly()), [""; 0]);
    assert_holds(&site.main("courses/c/quiet/deep/a/"), &["asked"]);
    assert_holds(&site.main("courses/c/b/"), &["beside"]);
    site.write("content/courses/c/quiet/deep/_metadata.yml", "toc: [");
    assert_eq!(site.build().warnings(), 1);
    assert_eq!(secret_files(&site), [""; 0]);
    site.write("content/courses/c/later/_metadata.yml", "draft: true\ntoc: [");
    assert_holds(&site.build_fails(), &["later/_metadata.yml", "not published on a guess"]);
}

#[test]
fn a_course_may_show_the_solutions_that_the_site_hides() {
    let site = with_solutions();
    site.write("site.yaml", "solutions: hidden");
    site.write("content/courses/c.yaml", "solutions: shown");
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["zqsecret"]);
    assert!(site.publishes("courses/c/k_solution.cu"));
    site.write("content/courses/c.yaml", "solutions: hiden");
    assert_holds(&site.build_fails(), &["`solutions` must be `shown` or `hidden`"]);
}

#[test]
fn aliases_lead_on_with_the_anchor_and_never_displace_a_page() {
    let site = Site::course(&[(
        "a.md",
        "---\naliases: [/old/a, /people/, ../out/]\nredirect_from: /older/a.html\n---\nText",
    )]);
    let run = site.build();
    assert_holds(&run.stderr, &["`/people/` cannot lead to", "a.md:2"]);
    assert_eq!(run.warnings(), 2);
    assert_holds(&site.page("old/a/"), &["../../courses/c/a/", "location.hash"]);
    assert_holds(&site.page("older/a.html"), &["../courses/c/a/"]);
    assert_lacks(&site.page("people/"), &["refresh"]);
}

#[test]
fn moved_from_keeps_the_addresses_that_each_generator_gave() {
    let mkdocs = "plugins:\n- redirects:\n    redirect_maps: {gone.md: day/a.md}";
    let jekyll = "collections: {episodes: {output: true, permalink: '/:path/index.html'}}";
    let cases = [
        (
            ("mkdocs.yml", mkdocs),
            "docs/day/a",
            &["old/day/a/", "old/gone/", "courses/c/docs/gone/"][..],
        ),
        (("source/conf.py", "project = 'C'"), "source/day/a", &["old/day/a.html", "old/day/a/"]),
        (("_config.yml", jekyll), "_episodes/a", &["old/a/"]),
        (("_config.yml", jekyll), "_posts/2020-03-04-a", &["old/2020/03/04/a.html"]),
        (("config.yaml", "episodes: [a.md]"), "episodes/a", &["old/a.html"]),
        (("hugo.toml", ""), "content/Day/a", &["old/day/a/"]),
    ];
    for (project, lesson, addresses) in cases {
        let site = Site::course(&[
            project,
            (&format!("{lesson}.md"), "Text"),
            ("../c.yaml", "moved_from: /old/"),
        ]);
        assert_holds(&site.build_cleanly().page("old/"), &["url=../courses/c/\""]);
        for address in addresses {
            assert_holds(
                &site.page(address),
                &["refresh", lesson.strip_prefix("docs/").unwrap_or(lesson)],
            );
        }
    }
}

#[test]
fn check_finds_a_file_that_a_bundle_cannot_read() {
    let site = Site::course(&[("a.md", "[Input](input.dat)"), ("input.dat", "1 2")]);
    let mut faults = Vec::new();
    let loaded =
        coursebook::load(site.root(), &Default::default(), &Default::default(), &mut faults)
            .site
            .unwrap();
    // Permissions would not stop a test that runs as root.
    std::fs::remove_file(site.path("content/courses/c/input.dat")).unwrap();
    loaded.check(&|| (), &mut faults);
    assert_eq!(faults.len(), 1);
    assert_holds(&faults[0].message, &["cannot read this file"]);
}
