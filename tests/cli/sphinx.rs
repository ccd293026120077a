//! Sphinx's directives, roles and labels, which mean the same in MyST and in reStructuredText.

use crate::support::{Site, assert_holds, assert_lacks};

pub const PAGE: &str = "courses/c/a/";

/// A Sphinx course. Paths start from its folder.
pub fn course(files: &[(&str, &str)]) -> Site {
    let site = Site::new(&[("content/courses/c/conf.py", "project = 'C'\n")]);
    for (path, text) in files {
        site.write(&format!("content/courses/c/{path}"), text);
    }
    site
}

/// Checks that a lesson gives these pieces in either syntax.
#[track_caller]
fn assert_both_give(myst: &str, rst: &str, others: &[(&str, &str)], pieces: &[&str]) {
    for lesson in [("a.md", myst), ("a.rst", rst)] {
        let page = course(&[&[lesson], others].concat()).build_cleanly().main(PAGE);
        assert_holds(&page, pieces);
        assert_lacks(&page, &["zzsecret", ":class:", "```", "::"]);
    }
}

#[test]
fn options_fold_a_box_and_an_unknown_directive_is_one() {
    assert_both_give(
        ":::{admonition} Why?\n:class: tip, dropdown\nBecause.\n:::\n```{walkthrough} Try *it*\nStep.\n```\n```{hint} Look.\n```\n",
        ".. admonition:: Why?\n   :class: tip, dropdown\n\n   Because.\n\n.. walkthrough:: Try *it*\n\n   Step.\n\n.. hint:: Look.\n",
        &[],
        &[
            r#"<details class="callout callout-tip"><summary>Why?</summary><p>Because."#,
            "Try <em>it</em></p>\n<p>Step.",
            r#"<div class="callout callout-tip"><p class="callout-title">Hint</p>"#,
            "<p>Look.",
        ],
    );
}

#[test]
fn indented_tabs_and_loose_tabs_are_sets() {
    assert_both_give(
        "`````{tabs}\n  ````{group-tab} C\n    Use **cc**.\n  ````\n`````\n\nOr:\n\n:::{tab} A\nOne\n:::\n:::{tab} B\nTwo\n:::\n",
        ".. tabs::\n\n   .. group-tab:: C\n\n      Use **cc**.\n\nOr:\n\n.. tab:: A\n\n   One\n\n.. tab:: B\n\n   Two\n",
        &[],
        &[
            r#"class="tabs""#,
            ">C</p>",
            "<strong>cc",
            "Or:",
            r#"class="tabs""#,
            "One</p>\n</div>\n<div class=\"tab\">",
        ],
    );
}

#[test]
fn a_fence_closes_what_is_open_inside_it() {
    let lesson = "::::{tabs}\n:::{tab} C\nOne\n::::\n\n````{note}\n```c\nint i;\n````\n\nAfter.\n";
    let page = course(&[("a.md", lesson)])
        .build_cleanly()
        .main(PAGE)
        .replace('\n', "");
    assert_holds(&page, &["One</p></div></div><div", "</figure></div><p>After."]);
}

#[test]
fn fences_of_one_length_may_nest_by_indentation() {
    let lesson = ":::{exercise}\n- Read.\n\n   :::{solution}\n      ::::{tabs}\n         :::{tab} C\n         **One**\n         :::\n      ::::\n   :::\n:::\n";
    assert_holds(
        &course(&[("a.md", lesson)]).build_cleanly().main(PAGE),
        &["callout-solution", "tab-title", "<strong>One"],
    );
}

#[test]
fn a_page_may_gather_the_courses_exercises_and_references() {
    let lesson = "# Loops\n\nzzprose {cite}`k`\n\n::::{exercise} Unroll\n![p](p.png) [up](#loops)\n:::{solution}\nBy four.\n:::\n::::\n\n:::{dropdown} More\nzzprose\n:::\n";
    let site = course(&[
        ("a.md", "```{exerciselist}\n```\n```{bibliography}\n```\n"),
        ("x/b.md", lesson),
        ("x/p.png", ""),
        ("r.bib", "@misc{k, author={Example, Ada}, title={Bounds}, year=1967}"),
    ]);
    let page = site.build_cleanly().main(PAGE);
    assert_holds(
        &page,
        &[r#"../x/b/">Loops"#, "Unroll", "../x/p.png", "../x/b/#loops", "By four.", "Bounds"],
    );
    assert_eq!((page.matches("By four.").count(), page.matches("zzprose").count()), (1, 0));
}

#[test]
fn labels_terms_and_notes_are_found_across_the_course() {
    let other = "Caches\n======\n\n.. _Line size:\n\nHow wide\n--------\n\n.. glossary::\n\n   Warp\n      Lanes in step.\n\n\
        .. figure:: /p.png\n   :name: die\n\n   A die.\n\n.. math::\n   :label: cost\n\n   t = n\n";
    assert_both_give(
        "{ref}`line size` {term}`warps <warp>` {doc}`more/b` {numref}`die` {numref}`Fig. %s <die>` {eq}`cost`\n",
        ":ref:`line size` :term:`warps <warp>` :doc:`more/b` :numref:`die` :numref:`Fig. %s <die>` :eq:`cost`\n",
        &[("more/b.rst", other), ("p.png", "")],
        &[
            r#"<a href="../more/b/#line-size">How wide</a>"#,
            r#"<a href="../more/b/#term-warp">warps</a>"#,
            r#"<a href="../more/b/">Caches</a>"#,
            "#die\">Figure\u{a0}1</a>",
            "#die\">Fig. 1</a>",
            "#cost\">(1)</a>",
        ],
    );
}

#[test]
fn a_link_may_name_a_label_and_a_dead_reference_keeps_its_text() {
    let site = course(&[
        ("a.md", "[](setup), [here](#setup), {ref}`that <setpu>`\n"),
        ("b.md", "(setup)=\n# Setting up\n"),
    ]);
    assert_holds(&site.build().stderr, &["has the label `setpu`", "did you mean `setup`?"]);
    assert_holds(&site.main(PAGE), &[r#"b/#setup">Setting up</a>"#, r#"b/#setup">here</a>, that"#]);
}

#[test]
fn each_edition_has_its_own_labels() {
    let (lesson, other) = ("{ref}`start`\n", "(start)=\n# Start\n");
    let site = course(&[
        ("2023/a.md", lesson),
        ("2023/b.md", other),
        ("2024/a.md", lesson),
        ("2024/b.md", other),
    ]);
    site.build_cleanly();
    for year in [2023, 2024] {
        assert_holds(&site.main(&format!("courses/c/{year}/a/")), &[r#"href="../b/#start""#]);
    }
}

#[test]
fn roles_mark_up_their_text() {
    assert_both_give(
        "{abbr}`SM (multiprocessor)` {kbd}`q` {math}`\\frac12` {cite:p}`k` {py:func}`~np.dot` {download}`it <k.cu>`\n",
        ":abbr:`SM (multiprocessor)` :kbd:`q` :math:`\\frac12` :cite:p:`k` :py:func:`~np.dot` :download:`it <k.cu>`\n",
        &[
            ("k.cu", "int k;\n"),
            ("r.bib", "@misc{k, author={Example, Ada}, title={Bounds}, year=1967}"),
        ],
        &[
            r#"<abbr title="multiprocessor">SM"#,
            "<kbd>q",
            "<mfrac>",
            "#ref-",
            "<code>dot<",
            r#"k.cu" download="">it"#,
            "Bounds",
        ],
    );
}

#[test]
fn literalinclude_selects_and_emphasizes_lines() {
    assert_both_give(
        "```{literalinclude} /k.cu\n---\nstart-after: \"// from\"\nend-before: // to\nlines: 2-\nemphasize-lines: 1, 9\n---\n```\n",
        ".. literalinclude:: /k.cu\n   :start-after: // from\n   :end-before: // to\n   :lines: 2-\n   :emphasize-lines: 1, 9\n",
        &[("k.cu", "zzsecret;\n// from\nzzsecret;\ncudaFree(p);\n// to\nzzsecret;\n")],
        &[r#"k.cu.html#L4">k.cu"#, r#"class="l h""#, "cudaFree"],
    );
}

#[test]
fn a_file_that_is_missing_or_private_leaves_a_mark_and_a_warning() {
    let lesson =
        ".. literalinclude:: gone.c\n\n.. literalinclude:: .env\n\n.. include:: .env\n\nAfter.\n";
    let site = course(&[("a.rst", lesson), (".env", "zzsecret")]);
    assert_eq!(site.build().warnings(), 3);
    let page = site.main(PAGE);
    assert_holds(
        &page,
        &["Not available: <code>gone.c", "Not available: <code>.env", "<code>.env", "After."],
    );
    assert_lacks(&page, &["zzsecret"]);
}

#[test]
fn include_reads_a_part_of_a_file_and_reports_a_loop() {
    assert_both_give(
        "```{include} _part.inc\n:start-after: FROM\n```\n",
        ".. include:: _part.inc\n   :start-after: FROM\n",
        &[("_part.inc", "zzsecret FROM\n\nShared **words**.\n")],
        &["<p>Shared <strong>words"],
    );
    assert_holds(&course(&[("a.rst", ".. include:: a.rst\n")]).build_fails(), &["includes itself"]);
}

#[test]
fn tables_come_from_lists_and_from_csv() {
    let pieces =
        ["<figcaption>Sizes", "<thead><tr><th>Part</th>", "<td><em>L1</em>, fast</td><td>64</td>"];
    assert_both_give(
        "```{list-table} Sizes\n:header-rows: 1\n* - Part\n  - KiB\n* - *L1*, fast\n  - 64\n```\n",
        ".. csv-table:: Sizes\n   :header: \"Part\", \"KiB\"\n   :file: s.csv\n",
        &[("s.csv", "\"*L1*, fast\", 64\n"), ("index.md", "[Sizes](s.csv)")],
        &pieces,
    );
}

#[test]
fn what_sphinx_hides_stays_hidden() {
    assert_both_give(
        "% zzsecret\n```{only} teacher or latex\nzzsecret\n```\n+++ {\"zzsecret\": 1}\n```{only} html and not teacher\nShown.\n```\n\
        :::{todo} zzsecret\n:::\n```{raw} latex\nzzsecret\n```\n```{code-cell} c\n:tags: [remove-input]\nzzsecret\n```\n",
        ":author: zzsecret\n\n.. zzsecret\n\n   zzsecret\n\n.. only:: teacher\n\n   .. include:: zzsecret\n\n\
        .. ifconfig:: project == 'C'\n\n   Shown.\n\n.. ifconfig:: project != 'C'\n\n   zzsecret\n\n.. TODO:: zzsecret\n",
        &[],
        &["Shown."],
    );
}

#[test]
fn a_percent_sign_is_text_outside_myst() {
    assert_holds(&crate::markdown::lesson("% of peak\n\n{x}`y`\n"), &["% of peak", "{x}<code>y"]);
}

#[test]
fn myst_may_hold_restructured_text_and_cards() {
    let lesson = "```{eval-rst}\n.. note:: From **rst**.\n```\n::::{grid} 1 2\n:::{grid-item-card} Go\n:link: b\n:link-type: doc\nHead\n^^^\nBody\n:::\n::::\n";
    let page = course(&[("a.md", lesson), ("b.md", "# B")])
        .build_cleanly()
        .main(PAGE);
    assert_holds(
        &page,
        &[
            "callout-note",
            "<strong>rst",
            "--width:50%",
            r#"class="panel""#,
            r#"b/">Go</a>"#,
            "Head",
            "Body",
        ],
    );
    assert_lacks(&page, &["^^^"]);
}

#[test]
fn a_lessons_visible_toctree_gives_its_links() {
    assert_both_give(
        "```{toctree}\n:glob:\nFirst <b>\nself\nx/*\n```\n",
        ".. toctree::\n   :glob:\n\n   First <b>\n   self\n   x/*\n",
        &[("b.md", "# B"), ("x/y.md", "# Why")],
        &[
            r#"<ul><li><a href="../b/">First</a></li>"#,
            r#"<li><a href="../x/y/">Why</a></li></ul>"#,
        ],
    );
}

#[test]
fn unrendered_markup_keeps_its_text_and_is_reported_once_for_each_kind() {
    let site = course(&[
        (
            "a.rst",
            ":chem:`H2O` on |site|\n\n.. uml::\n\n   Host -> Device\n\n.. graphviz:: flow.dot\n",
        ),
        ("b.md", "{chem}`CO2`\n\n```mermaid\ngraph TD\n```\n"),
    ]);
    let run = site.build();
    assert_eq!(run.warnings(), 5, "{}", run.stderr);
    assert_holds(
        &run.stderr,
        &[
            "role `chem` (2 places in this course",
            "a.rst:1",
            "substitutions",
            "PlantUML",
            "Graphviz",
            "Mermaid",
        ],
    );
    assert_holds(&site.main(PAGE), &["H2O on |site|", "Host -&gt; Device", "flow.dot"]);
}

#[test]
fn quartos_references_lead_to_numbered_figures_tables_and_sections() {
    let lesson = "See @fig-s, @tbl-t, @eq-e and @sec-far.\n\n![Scaling](s.png){#fig-s}\n\n| a |\n|---|\n| 1 |\n\n: Times {#tbl-t}\n\n$$e$$ {#eq-e}\n";
    let site = Site::new(&[
        ("content/a.qmd", lesson),
        ("content/b.qmd", "## Far {#sec-far}\n"),
        ("content/s.png", ""),
    ]);
    assert_holds(
        &site.build_cleanly().main("a/"),
        &[
            "#fig-s\">Figure\u{a0}1<",
            "#tbl-t\">Table\u{a0}1<",
            "#eq-e\">Equation\u{a0}1<",
            "b/#sec-far\">Far<",
            "1: Scaling",
            "1: Times<",
        ],
    );
}

#[test]
fn what_quarto_hides_reaches_no_file() {
    let lesson = "# A\n\n::: {.content-hidden}\nzzsecret, in a paragraph that is long enough to serve as the summary of this note.\n\n## zzsecret\n[x](zzsecret.md)\n:::\n\n\
        ::: {.content-visible when-profile=\"teacher\"}\nzzsecret[^a]\n:::\n\n[^a]: zzsecret\n\n\
        ::: {.content-visible when-format=\"html\" unless-profile=\"teacher\"}\nOne\n:::\n\n\
        ::: {.content-hidden when-format=\"pdf\"}\nTwo [zzsecret *zzsecret* [1]]{.hidden}\n:::\n\n\
        ```{.c .content-hidden unless-format=\"pdf\"}\nzzsecret\n```\n\n\
        ::: hidden\n$$\\def\\half{\\frac12}$$\n:::\n\n## zzsecret {visibility=\"hidden\"}\n\nzzsecret\n\n## Three\n\n$\\half$\n";
    let site = Site::new(&[("content/courses/c/a.qmd", lesson)]);
    assert_holds(&site.build_cleanly().main(PAGE), &["One", "Two", "Three", "<mfrac>"]);
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("zzsecret"), "{path}");
    }
}

#[test]
fn quarto_hides_a_paragraph_item_or_row_that_is_written_in_html() {
    let lesson = "# A\n\n<p class=\"hidden\">zzsecret <b>zzsecret</b></p>\n\nOne\n\n\
        <ul><li class=\"hidden\">zzsecret<ul><li>zzsecret</ul><li>Two</ul>\n\n\
        <table><tr class=\"hidden\"><td>zzsecret</td></tr><tr><td>Three</td></tr></table>\n\n\
        <img class=\"hidden\" src=\"a.png\" alt=\"zzsecret\"> Four\n\n\
        <p class=\"hidden\">zzsecret\n\n## Five\n";
    let site = Site::new(&[("content/courses/c/a.qmd", lesson)]);
    assert_holds(&site.build_cleanly().main(PAGE), &["One", "Two", "Three", "Four", "Five"]);
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("zzsecret"), "{path}");
    }
}

#[test]
fn double_braces_in_a_formula_or_a_tab_of_code_are_no_substitution() {
    let note = "---\nsubstitutions: {a: b}\n---\n# A\n\n$\\frac{{dx}}{{dt}}$\n\n\
        ```{code-tab} text\nint a[1][2] = {{x, y}};\n```\n";
    let site = course(&[("a.md", note)]);
    site.build();
    assert_holds(&site.main(PAGE), &["<mfrac>", "= {{x, y}};"]);
    assert_lacks(&site.main(PAGE), &["unrendered"]);
}

#[test]
fn a_parsed_literal_keeps_its_lines_and_a_template_its_arguments() {
    let note = "A\n=\n\n.. parsed-literal::\n\n   for:\n       x = **i**\n\n   done\n\n\
        A :cpp:expr:`shared_ptr<T>`.\n";
    let page = course(&[("a.rst", note)]).build_cleanly().main(PAGE);
    assert_holds(&page, &["for:\n    x = i\n\ndone", "shared_ptr&lt;T&gt;"]);
}

#[test]
fn a_figures_caption_keeps_its_markup_and_a_cell_its_dots() {
    let note = "# A\n\n![$T^2$ of `f<T>`, from [a paper](https://example.org/p)](p.png){#fig-a}\n\n\
        | a |\n|---|\n| . . . |\n";
    let page = Site::course(&[("a.qmd", note), ("p.png", "")])
        .build_cleanly()
        .main(PAGE);
    assert_holds(&page, &["<figcaption", "<msup>", "f&lt;T&gt;", "https://example.org/p", ". . ."]);
}
