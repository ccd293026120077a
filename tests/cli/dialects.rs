//! The blocks of GitHub, Pandoc, the Carpentries, MkDocs, Quarto and MyST all map onto one set of
//! components.

use crate::{
    markdown::lesson,
    support::{Site, assert_holds, assert_lacks},
};

#[test]
fn every_dialects_warning_is_the_same_callout() {
    for text in [
        "> [!WARNING]\n> Mind *this*.\n",
        "::: warning\nMind *this*.\n:::\n",
        ":::::: {.callout-warning} ::::::\nMind *this*.\n::::::\n",
        ":::{warning}\nMind *this*.\n:::\n",
        "```{warning}\n:class: x\nMind *this*.\n```\n",
        "!!! warning\n\n    Mind *this*.\n",
        "> Mind *this*.\n{: .warning}\n",
    ] {
        let expected = r#"<div class="callout callout-warning"><p class="callout-title">Warning</p><p>Mind <em>this</em>.</p></div>"#;
        assert_holds(&lesson(text).replace('\n', ""), &[expected]);
    }
}

#[test]
fn a_carpentries_challenge_takes_its_heading_as_title_and_folds_its_solution() {
    let page = lesson(
        "::::: challenge\n## Add `two`\n- a\n- b\n\n::: solution\nFour.\n:::\n:::::\nAfter, [see](#add-two).\n",
    );
    assert_holds(
        &page,
        &[
            r#"<div class="callout callout-challenge"><p class="callout-title" id="add-two">Add <code>two</code></p>"#,
            "<li>b</li>",
            r#"<details class="callout callout-solution"><summary>Solution</summary><p>Four.</p>"#,
            "</details></div>\n<p>After",
        ],
    );
}

#[test]
fn mkdocs_blocks_fold_nest_and_work_inside_lists() {
    let page = lesson(
        "1.  Step\n\n    ???+ Demo \"Try `it`\"\n        Outer\n\n        ??? solution\n        \tInner\n\n2.  Next\n",
    );
    assert_holds(
        &page,
        &[
            "<ol><li>",
            r#"callout-example" open><summary>Try <code>it</code>"#,
            "Outer",
            "callout-solution\">",
            "Inner",
            "</details></details></li>",
            "Next",
        ],
    );
    assert_eq!(page.matches("Step").count(), 1);
}

#[test]
fn a_list_beside_an_admonition_stays_a_list() {
    let page = lesson("+ before\n\n!!! remark\n    Inside\n\n+ after\n").replace('\n', "");
    assert_holds(
        &page,
        &["<ul><li><p>before</p></li></ul><div", "Remark", "Inside</p></div><ul><li><p>after"],
    );
}

#[test]
fn every_dialects_tabs_are_one_group() {
    for text in [
        "=== \"C\"\n\n    One\n\n=== \"Fortran\"\n\n    Two\n",
        "::: {.panel-tabset}\n## C\nOne\n\n## Fortran\nTwo\n:::\n",
        "::: group-tab\n### C\nOne\n\n### Fortran\nTwo\n:::\n",
        "````{tabs}\n```{group-tab} C\nOne\n```\n```{group-tab} Fortran\nTwo\n```\n````\n",
    ] {
        let page = lesson(text).replace('\n', "");
        assert_eq!(
            (page.matches(r#"class="tabs""#).count(), page.matches(r#"class="tab""#).count()),
            (1, 2),
            "{page}"
        );
        assert_holds(&page, &[">C</p><p>One</p></div>", ">Fortran</p><p>Two</p></div></div>"]);
    }
}

#[test]
fn a_section_after_tabs_that_are_never_closed_is_no_tab() {
    let site = Site::new(&[("content/a.md", "# A\n::::{tabs}\n:::{tab} C\nOne\n:::\n\n## Next\n")]);
    assert_holds(&site.build().stderr, &["never closed"]);
    assert_holds(&site.main("a/"), &[r#"<h2 id="next">"#]);
}

#[test]
fn slides_keep_their_columns_and_fold_the_speakers_notes() {
    let page = lesson(
        "::::{.columns}\n:::{.column width=70%}\n::: incremental\n- Left\n:::\n:::\n:::{.column}\nRight\n:::\n::::\n\n::: notes\nSay hello.\n:::\n",
    );
    assert_holds(
        &page,
        &[
            r#"<div class="columns"><div class="column" style="--width:70%"><div><ul>"#,
            "Right",
            r#"<details class="callout callout-notes">"#,
        ],
    );
    assert_lacks(&page, &[":::", "incremental"]);
}

#[test]
fn definition_lists_and_spans_show_no_markup() {
    let page = lesson("Warp\n:   32 [threads]{.mark}\n\nAlso\n::plain\n");
    assert_holds(&page, &["<dt>Warp</dt><dd>32 threads</dd>", "<p>Also\n::plain</p>"]);
}

#[test]
fn markup_inside_code_is_left_alone() {
    let markup = "::: note\n!!! tip\n=== \"C\"\n{: .x}\n:::\n";
    let indented: String = markup.lines().map(|line| format!("    {line}\n")).collect();
    for text in [format!("```text\n{markup}```\n"), indented, format!("<pre>\n{markup}</pre>\n")] {
        assert_holds(&lesson(&text), &[markup.trim_end()]);
    }
}

#[test]
fn a_blocks_name_may_be_in_any_script() {
    assert_holds(&lesson("!!!é\n    Text"), &[r#"<p class="callout-title">é</p>"#]);
}

#[test]
fn a_title_holds_inline_markup_and_no_block() {
    for (title, shown) in [
        ("1. Use *this*", "1. Use <em>this</em>"),
        ("# of $A/$B #", "# of $A/$B #"),
        ("> 2", "&gt; 2"),
    ] {
        assert_holds(
            &lesson(&format!("!!! note \"{title}\"\n    Text\n")),
            &[&format!("callout-title\">{shown}</p>")],
        );
    }
}

#[test]
fn a_marker_that_continues_a_paragraph_is_text() {
    assert_holds(
        &lesson("Write\n      ::: note\n      !!! tip \"T\"\nso."),
        &["<p>Write\n::: note\n!!! tip \"T\"\nso.</p>"],
    );
}

#[test]
fn an_exclamation_is_not_an_admonition() {
    assert_holds(
        &lesson("!!! Do not do this !!!\n\nTitle\n===\n"),
        &["<p>!!! Do not do this !!!</p>"],
    );
}

#[test]
fn markdown_straight_after_a_tag_is_read_as_markdown() {
    let page = lesson(
        "<figure markdown>\n    ![x](https://example.org/x.png)\n</figure>\n\n::: note\n<small>\n```text\nlisting\n```\n</small>\n:::\n",
    );
    assert_holds(
        &page,
        &[
            "<figure>",
            r#"<img src="https://example.org/x.png""#,
            "</figure>",
            "<small>",
            "<pre",
            "listing",
            "</small>",
        ],
    );
    assert_lacks(&page, &["![x]", "```", ":::"]);
}

#[test]
fn faults_inside_blocks_point_at_their_own_line() {
    let site = Site::new(&[(
        "content/a.md",
        "---\ntitle: T\n---\n!!! note\n\n    === \"C\"\n\n        [x](gone.md)\n\n::: solution\n",
    )]);
    assert_holds(
        &site.build().stderr,
        &["dead link `gone.md`", "content/a.md:8:13", "never closed", "content/a.md:10:1"],
    );
}

#[test]
fn r_markdown_and_quarto_are_read_and_never_run() {
    let text = "# Plot\n\n```{r cars, warning=FALSE}\nfile.create('ran')\n```\n";
    let site = Site::new(&[("content/courses/c/a.Rmd", text), ("content/courses/c/b.qmd", text)]);
    site.build_cleanly();
    assert!(
        ["a", "b"]
            .iter()
            .all(|name| site.main(&format!("courses/c/{name}/")).contains("ran"))
    );
    assert!(!site.path("ran").exists() && !site.publishes("courses/c/a.Rmd"));
}
