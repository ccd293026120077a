//! The syntax of reStructuredText.

use crate::{
    sphinx::{PAGE, course},
    support::{assert_holds, assert_lacks},
};

fn lesson(text: &str) -> String {
    course(&[("a.rst", text)])
        .build_cleanly()
        .main(PAGE)
        .replace('\n', "")
}

#[test]
fn a_lesson_has_sections_and_its_source_is_not_published() {
    let site = course(&[(
        "a.rst",
        "=====\nWarps\n=====\n\nLanes\n=====\n\nMasks\n-----\n\nSee Lanes_.\n\n.. zzsecret\n",
    )]);
    assert_holds(
        &site.build_cleanly().page(PAGE),
        &["<title>Warps", r#"<h2 id="lanes">"#, "<h3", r##""#lanes">Lanes"##],
    );
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("zzsecret"), "{path}");
    }
}

#[test]
fn inline_markup_counts_only_at_the_edges_of_words() {
    assert_holds(
        &lesson("*a* **b** ``c *d*`` `e` H\\ :sub:`2`\\ O, 2*x*y, \"*\", \\*f*, n_max, <b>"),
        &[
            "<em>a</em> <strong>b</strong> <code>c *d*</code> <cite>e</cite> H<sub>2</sub>O, 2*x*y, \"*\", *f*, n_max, &lt;b&gt;",
        ],
    );
}

#[test]
fn links_substitutions_and_footnotes_may_precede_their_definitions() {
    let text = "`One <https://a.org/1>`_ two_ `three`__ |four|_ one_ https://a.org/5. [#]_\n\n.. _two: https://a.org/\n   2\n\
        __ https://a.org/3\n.. |four| replace:: *IV*\n.. _four: two_\n.. [#] Measured.\n.. [9] Not cited.\n";
    assert_holds(
        &lesson(text),
        &[
            "/1\">One",
            "/2\">two",
            "/3\">three",
            "/2\"><em>IV",
            "/1\">one",
            "/5\">",
            "#fn:1",
            "Not cited.",
            "Measured.",
        ],
    );
}

#[test]
fn the_projects_epilog_and_external_links_hold_in_each_note() {
    let settings = "project = 'C'\nrst_epilog = '''\n.. |host| replace:: Tetra\n.. role:: red\n'''\nextlinks = {'bug': ('https://a.org/%s', 'bug %s')}\n";
    let site = course(&[("a.rst", "|host| :red:`is` :bug:`7`\n"), ("conf.py", settings)]);
    assert_holds(
        &site.build_cleanly().main(PAGE),
        &[r#"Tetra is <a href="https://a.org/7">bug 7</a>"#],
    );
}

#[test]
fn lists_nest_by_indentation() {
    let text = "- a\n\n  3. b\n  #. c\n\n(i) d\n(ii) e\n\nterm\n\tmeaning\n\n:Field: value\n\n-n N  count\n\n| f\n| g\n\nA. Smith\nwrote.\n";
    assert_holds(
        &lesson(text),
        &[
            r#"<ul><li>a<ol start="3"><li>b</li><li>c</li></ol></li></ul><ol type="i" start="1"><li>d</li><li>e"#,
            "<dt>term</dt><dd><p>meaning",
            "<dt>Field</dt><dd>value",
            "<code>-n N</code></dt><dd>count",
            "f<br>g",
            "<p>A. Smith",
        ],
    );
}

#[test]
fn literal_blocks_keep_their_text() {
    let page = lesson("Run::\n\n  one *two*\n    three\n\n.. code-block:: text\n   four\n");
    assert_holds(&page, &["<p>Run:</p>", "one *two*  three", "<code>four"]);
}

#[test]
fn cells_span_rows_and_columns() {
    let grid = "+------+---+\n| 内存     |\n+======+===+\n| - a  | b |\n|      +---+\n| - c  | d |\n+------+---+\n";
    assert_holds(
        &lesson(grid),
        &[
            r#"<th colspan="2">内存"#,
            r#"<td rowspan="2"><ul><li>a</li><li>c"#,
            "<td>b",
            "<tr><td>d",
        ],
    );
    let simple =
        "===  ===\nBoth\n--------\nx    y\n===  ===\n1    one\n     more\n2    two\n===  ===\n";
    assert_holds(
        &lesson(simple),
        &[r#"<th colspan="2">Both"#, "<th>y", "<tbody>", "<td>onemore</td>", "<td>two"],
    );
}

#[test]
fn a_crooked_table_is_shown_as_typed() {
    let site = course(&[("a.rst", "+---+\n| wide |\n+---+\n")]);
    assert_holds(&site.build().stderr, &["do not line up", "a.rst:1"]);
    assert_holds(&site.main(PAGE), &["| wide |"]);
}

#[test]
fn raw_html_runs_nothing() {
    let page = lesson(
        ".. raw:: html\n\n   <details><summary>More</summary><script>run()</script>\n\nInside.\n\n.. raw:: html\n\n   </details>\n",
    );
    assert_holds(&page, &["<details><summary>More</summary>", "<p>Inside.</p>", "</details>"]);
    assert_lacks(&page, &["run()"]);
}

#[test]
fn nesting_and_expansion_past_their_limits_are_refused() {
    assert_holds(&course(&[("a.rst", &"- ".repeat(5000))]).build_fails(), &["nest deeper"]);
    let levels = (0..12).map(|level| {
        format!(".. |s{level}| replace:: {}\n", format!("|s{}| ", level + 1).repeat(9))
    });
    assert_holds(
        &course(&[("a.rst", &format!("|s0|\n\n{}", String::from_iter(levels)))]).build_fails(),
        &["limit"],
    );
}
