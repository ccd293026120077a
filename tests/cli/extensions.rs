//! What Pandoc, Python-Markdown and Sphinx read beyond CommonMark, and slips that lost text.

use crate::{
    leaks::keeps_secret,
    support::{Site, assert_holds, assert_lacks},
};

const QUARTO: (&str, &str) = ("_quarto.yml", "project: {type: website}");
const BARE: (&str, &str) = ("README.md", "# C\n");

#[track_caller]
fn lesson(project: (&str, &str), text: &str) -> String {
    let site = Site::course(&[project, ("a.md", &format!("# A\n\n{text}\n"))]);
    site.build_cleanly().main("courses/c/a/")
}

#[track_caller]
fn with_extensions(names: &str, text: &str) -> String {
    lesson(("mkdocs.yml", &format!("docs_dir: .\nmarkdown_extensions: [{names}]")), text)
}

#[test]
fn a_table_keeps_its_bars_in_code_and_may_have_tabs() {
    let page = lesson(BARE, "| `a|b` | Use |\n|---\t|---\t|\n| `ls | wc` | Counts |\n| ` | ` |");
    assert_holds(
        &page,
        &["<th><code>a|b</code>", "<code>ls | wc</code>", "Counts", "<td>`</td><td>`"],
    );
    assert_holds(&lesson(BARE, "A | B\n:-- | --:\n1 | 2"), &["<th>A</th>", "<td>1</td>"]);
    assert_holds(&lesson(BARE, "```\n|a|b|\n|--\t|--|\n|`c|d`|e|\n```"), &["|--\t|--|", "`c|d`"]);
}

#[test]
fn a_tables_head_may_have_fewer_or_more_cells_than_its_dashes() {
    for head in ["| A | B |\n|---|---|---|", "| A | B | C |\n|-----|-----|"] {
        let page = lesson(BARE, &format!("{head}\n| 1 | 2 | 3 |"));
        assert_holds(&page, &["<th>B</th>", "<td>2</td><td>3</td>"]);
    }
}

#[test]
fn options_that_end_a_directive_need_no_closing_dashes() {
    let page = lesson(BARE, "```{figure} https://a.org/a.png\n---\nwidth: 60 px\nname: A B\n```");
    assert_holds(&page, &[r#"id="a-b""#, "width:60px"]);
    assert_lacks(&page, &["<figcaption"]);
}

#[test]
fn a_grid_table_holds_blocks() {
    let grid = "+-----+-----------+\n| Day | Subjects  |\n+====:+===========+\n\
        | One | - *Loops* |\n|     | - Memory  |\n+-----+-----------+\n\n: Plan {#tbl-plan}";
    let page = lesson(QUARTO, grid);
    assert_holds(
        &page,
        &["Plan", "<th>Day</th>", "<td>One</td>", "<li><em>Loops</em>", "<li>Memory"],
    );
    assert_holds(&lesson(QUARTO, "+-- no\n| table"), &["<p>+-- no\n| table</p>"]);
}

#[test]
fn pandocs_lists_count_in_letters_and_numerals() {
    let text = "1. Which?\n   a. One\n   b. Two\n\n(h) Eight\n(i) Nine\n\n2. Then\n\nSo:\n\n\
        iv. Four\nv. Five\n\nB. Russell wrote\nc. 1900 pages.\n\n```\na. b\n```";
    let lists = [
        "Which?",
        r#"<ol type="a" start="1"><li>One"#,
        r#"<ol type="a" start="8">"#,
        "Nine",
        r#"<ol start="2">"#,
        r#"<ol type="i" start="4"><li>Four</li>
<li>Five"#,
        "<p>B. Russell wrote\nc. 1900 pages.",
        "a. b",
    ];
    assert_holds(&lesson(QUARTO, text), &lists);
    assert_holds(&lesson(BARE, "a. One\nb. Two"), &["<p>a. One\nb. Two</p>"]);
}

#[test]
fn a_last_backslash_is_pandocs_break() {
    assert_holds(&lesson(QUARTO, "One\\\n\nC:\\\\"), &["<p>One</p>", "<p>C:\\</p>"]);
    assert_holds(
        &lesson(BARE, "C:\\\n\nOne\n\\\n\\\n\nTwo"),
        &["<p>C:\\</p>", "One", "<br>\n</p>"],
    );
}

#[test]
fn raw_text_is_html_or_nothing() {
    let text = "```{=html}\n<b onclick=\"x()\">On</b>\n```\n\n```{=latex}\n\\newpage\n```\n\n\
        A`<br>`{=html}B`\\hfill`{=tex}C";
    let page = lesson(QUARTO, text);
    assert_holds(&page, &["<b>On</b>", "A<br>BC"]);
    assert_lacks(&page, &["newpage"]);
}

#[test]
fn quartos_statements_are_named_and_numbered() {
    let text = "::: {#exr-a}\nTile.\n:::\n\n::: {#thm-law}\n## Amdahl\nBound.\n:::\n\n\
        ::: {#exr-b name=\"Halo\"}\nSwap.\n:::\n\nDo @exr-b by @thm-law.";
    let page = lesson(QUARTO, text).replace('\u{a0}', " ");
    let titles = [">Exercise 1</p>", ">Theorem 1: ", "Amdahl</p>", ">Exercise 2: Halo</p>"];
    assert_holds(&page, &titles);
    assert_holds(&page, &[r##"href="#exr-b">Exercise 2</a>"##, ">Theorem 1</a>"]);
}

#[test]
fn icons_go_unless_they_say_something() {
    let text = ":material-clock:{ .lg } An hour. [:octicons-book-24: Read](https://a.org) \
        `:material-clock:` [:material-download:](https://b.org)\n\n| A |\n|---|\n| :material-check: |";
    let pieces = ["<p>An hour.", ">Read</a>", "<code>:material-clock:", ">Download</a>", "<td>✓"];
    assert_holds(&with_extensions("pymdownx.emoji", text), &pieces);
}

#[test]
fn pymdowns_inlines_are_read_where_they_are_switched_on() {
    let text = "Press ++ctrl+page-up++ in C++/C++, ==**mark** it== if a == b, ^^so^^ 2^10^ H~2~O \
        `#!c int x` `#!/bin/sh -e`";
    let names =
        "pymdownx.keys, pymdownx.mark, pymdownx.caret, pymdownx.tilde, pymdownx.inlinehilite";
    let pieces = [
        "<kbd>Ctrl</kbd>+<kbd>Page up</kbd> in C++/C++, <mark><strong>mark</strong> it</mark>",
        " if a == b, <ins>so</ins> 2<sup>10</sup> H<sub>2</sub>O <code>int x</code>",
        "<code>#!/bin/sh -e</code>",
    ];
    assert_holds(&with_extensions(names, text), &pieces);
    assert_holds(
        &with_extensions("toc", text),
        &["++ctrl+page-up++", "==<strong>", "^^so^^ 2^10^"],
    );
}

#[test]
fn an_abbreviation_explains_its_whole_word_outside_code() {
    let text = "An SM, SMs, `SM`, SM 90.\n*[SM]: Streaming \"multiprocessor\"\n*[SM 90]: Hopper";
    let page = with_extensions("abbr", text);
    let first =
        r#"<abbr title="Streaming &quot;multiprocessor&quot;">SM</abbr>, SMs, <code>SM</code>"#;
    assert_holds(&page, &[first, r#"<abbr title="Hopper">SM 90</abbr>.</p>"#]);
    assert_lacks(&page, &["*["]);
}

#[test]
fn a_listings_caption_is_markup_and_a_picture_may_have_any_extension() {
    let text = "A\n=\n\n.. code-block:: bash\n   :caption: Save as :file:`job.sh`\n\n   srun\n\n\
        .. image:: grid.*\n";
    let site = Site::course(&[("a.rst", text), ("grid.svg", "<svg/>")]);
    let page = site.build_cleanly().main("courses/c/a/");
    assert_holds(&page, &["<figcaption>Save as <code>job.sh</code>", "srun", "../grid.svg"]);
}

#[test]
fn a_path_may_hold_blanks_if_the_file_is_there() {
    let text = "# A\n\nGet [the *sheet*](Lab sheet 2.txt), not a[i](x + y.z).\n";
    let site = Site::course(&[("a.md", text), ("Lab sheet 2.txt", "Tasks.")]);
    let page = site.build_cleanly().main("courses/c/a/");
    assert_holds(&page, &["Lab%20sheet%202.txt", "<em>sheet</em></a>, not a[i](x + y.z)."]);
}

#[test]
fn loose_comments_and_style_sheets_are_not_shown() {
    let text = "# A\n\nOne\n[//]: # (zebra (a))\nTwo\n[comment]: <> (a\nzebra)\n\n[//]: # a zebra\n\n\
        <details>\n  <summary>More</summary>\n  <style>\n    a { top: 0 }\n\n    .zebra { top: 0 }\n  </style>\n\
        Three\n</details>\n\n<details>\n\n    <style>\n    .zebra { top: 0 }\n    </style>\n\nFour\n\n</details>\n\n\
        ```\n[//]: # shown here\n```\n";
    let site = Site::course(&[("a.md", text)]);
    keeps_secret(&site, &[]);
    assert_holds(&site.main("courses/c/a/"), &["One", "Two", "Three", "Four", "shown here"]);
}

#[test]
fn a_formula_that_lacks_a_brace_is_reported() {
    let site = Site::course(&[(
        "a.md",
        "# A\n\nSo $\\frac{a}{b$ and ${HOME and $PATH.\n\n$$\nx^{2\n$$\n",
    )]);
    let run = site.build();
    assert_eq!(run.stderr.matches("cannot convert this formula").count(), 2, "{}", run.stderr);
    assert_holds(&site.main("courses/c/a/"), &["$\\frac{a}{b$</code> and ${HOME and $PATH."]);
}

#[test]
fn a_summary_shows_no_tex() {
    let site = Site::course(&[
        (
            "day/a.md",
            "# A\n\nThe product $y = \\alpha \\mathbf{A} x$ is the workhorse of all the solvers that we meet.\n",
        ),
        ("day/b.md", "---\nsummary: On $\\beta$ and *more*\n---\n# B\n"),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/day/"), &["y = α", "On β and more"]);
    assert_lacks(&site.main("courses/c/day/"), &["\\"]);
}
