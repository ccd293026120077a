//! With `solutions: hidden`, what says that it is a solution goes, and what only has such a word
//! stays.

use crate::{
    leaks::{keeps_secret, notebook},
    support::{Site, assert_holds, assert_lacks},
};

const NOTICE: &str = "This solution is not shown.";

fn course(files: &[(&str, &str)]) -> Site {
    let site = Site::course(files);
    site.write("site.yaml", "solutions: hidden\n");
    site
}

/// The page of a lesson, once it is certain that nothing leaks.
#[track_caller]
fn lesson(text: &str) -> String {
    let site = course(&[("a.md", &format!("# A\n\n{text}"))]);
    keeps_secret(&site, &[]);
    site.main("courses/c/a/")
}

#[test]
fn a_section_that_is_plainly_a_solution_gives_way_to_a_line() {
    let headings = ["Solutions Exercise 2", "Reference solution", "Sums (solution)", "Loesung"];
    let page = lesson(
        &headings
            .map(|it| format!("## Topic\n\nOpen.\n\n## {it}\n\nzebra\n\n"))
            .concat(),
    );
    assert_holds(&page, &["Open.", NOTICE].repeat(4));
    assert_eq!(page.matches(NOTICE).count(), 4);
}

#[test]
fn a_doubtful_heading_goes_only_after_an_exercise() {
    let page = lesson(
        "## Solution to the elliptic PDE\n\nRelax.\n\n## Exercise 1\n\nAdd.\n\n\
         ## Solution in Python\n\nzebra\n\n## Solution in C\n\nzebra\n\n\
         ## Multigrid\n\n### Solution on a coarse grid\n\nRestrict.\n\n## Questions and answers\n\nAsk.\n",
    );
    assert_holds(&page, &["Relax.", "Add.", NOTICE, "Restrict.", "Ask."]);
    assert_eq!(page.matches(NOTICE).count(), 1);
}

#[test]
fn a_plain_label_goes_with_the_listing_below_it() {
    let page = lesson(
        "- Write.\n- Solution for script:\n  ```\n  zebra\n  ```\n- Run.\n- Solution:\n\n```\nzebra\n```\n\n\
         Solution for the job:\n\n    zebra\n\nThe solution is to type:\n\n    make\n",
    );
    assert_holds(&page, &["Write.", NOTICE, "Run.", NOTICE, "is to type", "make"]);
}

#[test]
fn a_title_or_a_name_withholds_a_whole_file() {
    let site = course(&[
        ("sheet.md", "---\ntitle: Solutions to exercise 1\n---\nzebra\n\n```c file=key.c\n```\n"),
        ("key.c", "int zebra;\n"),
        ("two.md", "# Model answers\n\nzebra\n"),
        ("three.html", "<TITLE>Lab 3: Solution</TITLE>zebra"),
        ("antwort/eins.md", "zebra"),
        ("solns/add.c", "int zebra;\n"),
        (
            "iterative-solution-methods.md",
            "# Iterative solution methods\n\nJacobi. [Set](fvSolution)\n",
        ),
        ("fvSolution", "solvers {}\n"),
    ]);
    keeps_secret(&site, &["iterative-solution-methods/", "fvSolution"]);
    assert!(!site.publishes("courses/c/two/"));
}

#[test]
fn what_only_a_solution_includes_goes_with_it() {
    let text = "# A\n\n--8<-- \"docs/task.c\"\n\n??? solution\n    --8<-- \"docs/steps.md\"\n\n    \
        ```c\n    // All of it\n    --8<-- \"docs/dot.c\"\n    ```\n";
    let site = course(&[
        ("mkdocs.yml", "site_name: C\nmarkdown_extensions: [pymdownx.snippets]\n"),
        ("docs/a.md", text),
        ("docs/task.c", "int task;\n"),
        ("docs/steps.md", "First zebra.\n"),
        ("docs/dot.c", "int zebra;\n"),
    ]);
    keeps_secret(&site, &["docs/a/", "docs/task.c"]);
}

#[test]
fn pymdowns_blocks_are_blocks() {
    let page = lesson(
        "/// warning | Quota\nPurged.\n///\n\n/// details | Solution\nzebra\n///\n\n\
         /// details | Peek\n    type: solution\n\nzebra\n///\n\nEnd.\n",
    );
    assert_holds(&page, &["callout-warning", "Quota", "Purged.", NOTICE, "End."]);
    assert_lacks(&page, &["/// "]);
}

#[test]
fn a_comment_a_label_or_an_option_marks_code_as_a_solution() {
    let cells = [
        ("code", "{}", "threads = 256\nblocks = zebra(n) # SOLUTION"),
        ("code", "{}", "# Solution\nzebra()"),
        ("code", "{}", "# %load solutions/one.py\nzebra()"),
        ("code", "{}", "task()\n# Solution:\nzebra()"),
        ("code", "{}", "# Solution of the system\nsolve()"),
    ];
    let chunks = "# B\n\n```{r}\n#| label: mean-solution\nzebra\n```\n\n```{r sum-solution, eval=FALSE}\nzebra\n```\n\n\
        ```{webr}\n#| solution: true\nzebra\n```\n\n```{r}\n#| label: fig-solution\ndraw\n```\n";
    let site = course(&[("a.ipynb", &notebook(&cells)), ("b.qmd", chunks)]);
    keeps_secret(&site, &["a.ipynb"]);
    assert_holds(&site.main("courses/c/a/"), &["threads", NOTICE, "task", "solve"]);
    assert_holds(&site.main("courses/c/b/"), &[NOTICE, "draw"]);
}

#[cfg(unix)]
#[test]
fn a_makefile_that_links_into_the_solution_stays_with_its_task() {
    let site = course(&[
        ("add/add.c", "int task;\n"),
        ("add/solution/add.c", "int zebra;\n"),
        ("add/solution/Makefile", "all: add\n"),
    ]);
    for (target, link) in [("solution/Makefile", "Makefile"), ("solution/add.c", "done.c")] {
        std::os::unix::fs::symlink(target, site.path(&format!("content/courses/c/add/{link}")))
            .unwrap();
    }
    keeps_secret(&site, &["add/Makefile"]);
    assert!(!site.publishes("courses/c/add/solution/Makefile"));
}

#[test]
fn settings_that_hide_the_solutions_of_no_course_are_an_error() {
    let site = Site::course(&[("a.md", "# A\n")]);
    site.write("content/courses/cc.yaml", "solutions: hidden\n");
    assert_holds(&site.build_fails(), &["there is no course folder `cc`"]);
}

/// A deck whose slides show a title. A reader of PDF finds the objects without their table.
fn deck(title: &str) -> String {
    let text = format!("BT /F 40 Tf 60 300 Td ({title}) Tj ET");
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R 3 0 R]/Count 2>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 720 405]/Contents 4 0 R\
         /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        &format!("<</Length {}>>\nstream\n{text}\nendstream", text.len()),
    ];
    let objects = (1..)
        .zip(objects)
        .map(|(id, body)| format!("{id} 0 obj\n{body}\nendobj\n"));
    format!("%PDF-1.4\n{}trailer\n<</Root 1 0 R>>\n%%EOF\n", String::from_iter(objects))
}

#[test]
fn a_deck_that_is_titled_as_a_solution_is_withheld() {
    let site =
        course(&[("a.pdf", &deck("Streams and events")), ("b.pdf", &deck("Solutions to lab 2"))]);
    site.build();
    assert!(site.publishes("courses/c/a.pdf") && !site.publishes("courses/c/b.pdf"));
}

#[test]
fn a_solution_is_known_in_html_and_on_a_listing() {
    for text in [
        "<p class=\"solution\">zebra <b>zebra</b></p>\n\nOpen.",
        "<b>Solution:</b> zebra\n\nOpen.",
        "```{.c .solution}\nzebra\n```\n\nOpen.",
        "```\nzebra\n```\n{: .solution}\n\nOpen.",
    ] {
        assert_holds(&lesson(text), &[NOTICE, "Open."]);
    }
}

#[test]
fn a_solution_is_known_by_sphinxs_rubrics_containers_and_tabs() {
    for text in [
        ".. rubric:: Solution\n\nzebra\n\n.. rubric:: More",
        ".. container:: toggle\n\n   .. container:: header\n\n      **Solution**\n\n   zebra",
        ".. container:: solution\n\n   zebra",
        ".. tabs::\n\n   .. code-tab:: c Solution\n\n      zebra",
    ] {
        let site = course(&[("a.rst", &format!("A\n=\n\n{text}\n\nOpen.\n"))]);
        keeps_secret(&site, &[]);
        assert_holds(&site.main("courses/c/a/"), &[NOTICE, "Open."]);
    }
}

#[test]
fn a_footnote_below_a_solution_stays_only_for_the_text_that_shows() {
    let page = lesson("Warps[^w].\n\n## Solution\n\nzebra[^z]\n\n[^w]: Of 32.\n\n[^z]: zebra\n");
    assert_holds(&page, &["Warps", "Of 32."]);
}
