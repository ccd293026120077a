//! What authors hide in notebooks and chunks stays hidden.

use serde_json::{Value, json};

use crate::support::{Site, assert_holds, assert_lacks};

pub fn notebook_site(cells: Value, metadata: Value) -> Site {
    let notebook =
        json!({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5});
    Site::new(&[("content/courses/c/n.ipynb", &notebook.to_string())])
}

pub fn code(source: &str, metadata: Value, printed: &str) -> Value {
    let outputs = [json!({"output_type": "stream", "name": "stdout", "text": printed})];
    json!({"cell_type": "code", "source": source, "metadata": metadata, "outputs": outputs})
}

pub fn markdown(source: &str) -> Value {
    json!({"cell_type": "markdown", "source": source, "metadata": {}})
}

#[track_caller]
pub fn assert_no_leak(site: &Site) {
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("hushhush"), "{path} leaks");
    }
}

fn tagged(tag: &str) -> Value {
    json!({"tags": ["other", tag]})
}

#[test]
fn tags_remove_cells_inputs_and_outputs() {
    let mut cells = vec![
        code("hushhush", tagged("remove-input"), "first"),
        code("second", tagged("remove_output"), "hushhush"),
        code("third", tagged("remove-stdout"), "hushhush"),
        code("hushhush", json!({"nbsphinx": "hidden"}), "hushhush"),
        code("hushhush", json!({"mystnb": {"remove_code_source": true}}), "fourth"),
        json!({"cell_type": "markdown", "source": "hushhush", "metadata": tagged("remove-cell")}),
        json!({"cell_type": "code", "source": "hushhush", "metadata": tagged("remove-input"), "outputs": [
            {"output_type": "error", "ename": "Fifth", "evalue": "bad", "traceback": ["----> 1 hushhush"]},
            {"output_type": "display_data", "data": {"text/plain": "hushhush"}, "metadata": tagged("remove_output")},
        ]}),
    ];
    for tag in ["remove-cell", "remove_cell", "Remove Cell", "removecell", "to_remove"] {
        cells.push(code("hushhush", tagged(tag), "hushhush"));
    }
    let site = notebook_site(json!(cells), json!({}));
    assert_holds(
        &site.build_cleanly().main("courses/c/n/"),
        &["first", "second", "third", "fourth", "Fifth: bad"],
    );
    assert_no_leak(&site);
}

#[test]
fn hiding_tags_fold() {
    let cells = [
        code("alpha", tagged("hide-cell"), "beta"),
        code("gamma", tagged("hide_input"), "delta"),
        code("epsilon", json!({"jupyter": {"outputs_hidden": true}}), "zeta"),
    ];
    let page = notebook_site(json!(cells), json!({}))
        .build_cleanly()
        .main("courses/c/n/");
    assert_holds(
        &page,
        &["Show the cell", "alpha", "beta", "</details>", "Show the code", "gamma", "</details>"],
    );
    assert_holds(&page, &["delta", "epsilon", "<details", "Show the output", "zeta", "</details>"]);
}

#[test]
fn nbgraders_regions_give_way_to_stubs() {
    let answer = json!({"nbgrader": {"solution": true}});
    let cells = [
        code(
            "def f():\n    ### BEGIN SOLUTION\n    hushhush\n    ### END SOLUTION\nafter",
            answer.clone(),
            "hushhush",
        ),
        code(
            "visible\n### BEGIN HIDDEN TESTS\nhushhush\n### END HIDDEN TESTS",
            json!({}),
            "hushhush",
        ),
        markdown(
            "Why?\n\n=== BEGIN MARK SCHEME ===\nhushhush\n=== END MARK SCHEME ===\n\nMind `BEGIN SOLUTION` lines.",
        ),
        json!({"cell_type": "markdown", "source": "hushhush", "metadata": answer}),
        code("skeleton\n# YOUR CODE HERE", answer.clone(), ""),
        json!({"cell_type": "raw", "source": "# BEGIN SOLUTION"}),
        code("hushhush", json!({}), "hushhush"),
        json!({"cell_type": "raw", "source": "# END SOLUTION"}),
        markdown("The end."),
    ];
    let site = notebook_site(json!(cells), json!({}));
    let pieces = [
        "    <span class=c># YOUR CODE",
        "after",
        "visible",
        "Why?",
        "lines.",
        "YOUR ANSWER",
        "skeleton",
        "The end.",
    ];
    assert_holds(&site.build_cleanly().main("courses/c/n/"), &pieces);
    assert_no_leak(&site);
}

#[test]
fn a_region_that_never_ends_takes_the_rest_of_its_cell() {
    let site = notebook_site(
        json!([code("# BEGIN SOLUTION\nhushhush", json!({}), ""), markdown("Next.")]),
        json!({}),
    );
    assert_holds(&site.build().stderr, &["`BEGIN SOLUTION` is never ended"]);
    assert_holds(&site.main("courses/c/n/"), &["Next."]);
    assert_no_leak(&site);
}

#[test]
fn a_notebooks_cells_have_options_and_defaults() {
    let cells = [
        json!({"cell_type": "raw", "source": "---\nexecute:\n  echo: false\n---"}),
        code("hushhush", json!({}), "first"),
        code("#| echo: true\n#| output: false\nsecond", json!({}), "hushhush"),
        code("%%time\n#| echo: true\n#|include: false\nhushhush", json!({}), "hushhush"),
        code("#| echo: true\n#| tags:\n#|   - remove-cell\nhushhush", json!({}), "hushhush"),
    ];
    let site = notebook_site(json!(cells), json!({}));
    let page = site.build_cleanly().main("courses/c/n/");
    assert_holds(&page, &["first", "second"]);
    assert_lacks(&page, &["#|"]);
    assert_no_leak(&site);
}

#[test]
fn a_notebook_is_a_draft_by_a_later_cell_or_its_metadata() {
    let (badge, secret) = (
        markdown("[![Run](https://example.org/b.svg)](https://example.org)"),
        markdown("hushhush"),
    );
    let notebooks = [
        (
            json!([badge, {"cell_type": "raw", "source": "---\ndraft: true\n---"}, secret]),
            json!({}),
        ),
        (
            json!([markdown("---\ntitle: T\n---"), markdown("---\ndraft: true\n---"), secret]),
            json!({}),
        ),
        (json!([secret]), json!({"draft": true})),
        (json!([secret]), json!({"draft": "yes"})),
    ];
    for (cells, metadata) in notebooks {
        assert_no_leak(notebook_site(cells, metadata).build_cleanly());
    }
    let site = notebook_site(
        json!([badge, markdown("---\nMind: a rule\n\nText")]),
        json!({"draft": false}),
    );
    assert_holds(&site.build_cleanly().main("courses/c/n/"), &["Mind: a rule"]);
}

#[test]
fn chunks_obey_their_options() {
    let text = r#"
```{r first, fig.cap="a, echo=FALSE"}
alpha
```
```{r setup, include = FALSE}
hushhush
knitr::opts_chunk$set(
  fig.dim = c(1, 2), # wide
  echo = F)
```
```{r}
hushhush
```
```{r echo=TRUE, results='hide'}
beta
```
```{python}
#| echo: true
#| code-fold: true
gamma
```
```{r}
knitr::include_graphics("plot.png")
```
```{comment, echo=TRUE}
hushhush
```
```r
#| echo: false
delta
```
"#;
    let site = Site::new(&[("content/n.Rmd", text), ("content/plot.png", "")]);
    let pieces = [
        "alpha",
        "beta",
        "Show the code",
        "gamma",
        r#"<img src="../plot.png""#,
        "echo: false",
        "delta",
    ];
    assert_holds(&site.build_cleanly().main("n/"), &pieces);
    assert_no_leak(&site);
}

#[test]
fn front_matter_sets_what_chunks_show() {
    for setting in [
        "execute:\n  include: false",
        "echo: false",
        "knitr:\n  opts_chunk:\n    echo: false",
        "format:\n  html:\n    echo: false",
    ] {
        let text = format!("---\n{setting}\n---\n```{{python}}\nhushhush\n```\n");
        assert_no_leak(Site::new(&[("content/n.qmd", &text)]).build_cleanly());
    }
}

#[test]
fn a_quarto_project_sets_what_chunks_show() {
    let site = Site::new(&[
        ("content/courses/c/_quarto.yml", "execute:\n  echo: false"),
        ("content/courses/c/n.qmd", "```{r}\nhushhush\n```\n```{r}\n#| echo: true\nalpha\n```\n"),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/n/"), &["alpha"]);
    assert_no_leak(&site);
}

#[test]
fn mysts_code_cells_obey_their_tags() {
    let cell =
        |options: &str, code: &str| format!("```{{code-cell}} python\n{options}\n{code}\n```\n\n");
    let cells = [
        cell(":tags: [remove-cell]", "hushhush"),
        cell(":tags: [\"other\", \"remove_input\"]", "hushhush"),
        cell("---\ntags:\n  - remove-cell\n---", "hushhush"),
        cell("---\nmystnb:\n  remove_code_source: true\n---", "hushhush"),
        cell(":tags: [hide-input]", "alpha"),
    ];
    let site = Site::new(&[("content/courses/c/n.md", &cells.concat())]);
    assert_holds(&site.build_cleanly().main("courses/c/n/"), &["Show the code", "alpha"]);
    assert_no_leak(&site);
}

#[test]
fn what_only_running_r_could_tell_is_reported() {
    let site = Site::new(&[(
        "content/n.Rmd",
        "It is `r 1 + 1`.\n\n```{r, echo=params$key}\nhushhush\n```\n",
    )]);
    assert_holds(&site.build().stderr, &["cannot render inline R", "a chunk is left out"]);
    assert_holds(&site.main("n/"), &["r 1 + 1"]);
    assert_no_leak(&site);
}
