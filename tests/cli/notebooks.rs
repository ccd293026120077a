//! Jupyter notebooks as lessons.

use serde_json::{Value, json};

use crate::support::{Site, assert_holds, assert_lacks};

/// A GIF of 7 by 5 pixels.
const PICTURE: &str = "R0lGODlhBwAFAAAAADs=";

fn site_with(cells: Value) -> Site {
    let notebook = json!({"cells": cells, "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4});
    Site::new(&[("content/courses/c/n.ipynb", &serde_json::to_string_pretty(&notebook).unwrap())])
}

#[test]
fn cells_and_saved_outputs_are_shown_in_order() {
    let site = site_with(json!([
        {"cell_type": "markdown", "source": ["# Kernels\n", "\n", "Some *text*."]},
        {"cell_type": "code", "source": "import cupy", "outputs": [
            {"output_type": "stream", "text": ["10%\r", "100%\n", "\u{1b}[31mred\u{1b}[0m\n"]},
            {"output_type": "execute_result", "data": {"text/plain": "frame", "text/html": ["<script>alert(1)</script><table><tr><td>cell</td></tr></table>"]}},
            {"output_type": "error", "traceback": ["Traceback", "ValueError"]},
        ]},
    ]));
    let page = site.build_cleanly().main("courses/c/n/");
    assert_holds(
        &page,
        &[
            "Kernels",
            "<em>text</em>",
            "<span class=k>import</span>",
            "100%\nred",
            "<td>cell</td>",
            "Traceback\nValueError",
        ],
    );
    assert_lacks(&page, &["10%", "alert", "[31m"]);
    assert!(!site.publishes("courses/c/n.ipynb"));
}

#[test]
fn a_cell_magic_names_the_cells_language() {
    let cell = |source: &str| json!({"cell_type": "code", "source": source});
    let site = site_with(json!([cell("%%writefile a.cu\nfloat x;"), cell("%%writefile a.dat\nimport this")]));
    let page = site.build_cleanly().main("courses/c/n/");
    assert_holds(&page, &[">float</span>", "import this"]);
}

#[test]
fn pictures_become_files_beside_the_page() {
    let site = site_with(json!([
        {"cell_type": "markdown", "source": "![a](attachment:my%20image.gif)", "attachments": {"my image.gif": {"image/gif": PICTURE}}},
        {"cell_type": "code", "source": "plot()", "outputs": [{"output_type": "display_data", "data": {"image/gif": format!("{PICTURE}\n")}}]},
    ]));
    let page = site.build_cleanly().main("courses/c/n/");
    assert_eq!(page.matches(r#".gif" width="7" height="5""#).count(), 2);
    let name = page.split(r#"<img src=""#).nth(1).unwrap().split('"').next().unwrap();
    assert!(site.publishes(&format!("courses/c/n/{name}")));
}

#[test]
fn a_fault_points_at_its_line_in_the_notebooks_file() {
    let site = site_with(json!([{"cell_type": "markdown", "source": ["One\n", "\n", "[x](gone.md)"]}]));
    let text = std::fs::read_to_string(site.path("content/courses/c/n.ipynb")).unwrap();
    let line = 1 + text.lines().position(|line| line.contains("gone.md")).unwrap();
    assert_holds(&site.build().stderr, &["dead link", &format!("n.ipynb:{line}:")]);
}

#[test]
fn a_notebook_can_be_a_draft() {
    let site = site_with(
        json!([{"cell_type": "raw", "source": "---\ndraft: true\n---"}, {"cell_type": "markdown", "source": "Soon"}]),
    );
    assert!(!site.build_cleanly().publishes("courses/c/n/"));
}

#[test]
fn the_limit_on_markup_counts_all_cells_together() {
    let cell = json!({"cell_type": "markdown", "source": "*a* ".repeat(70_000)});
    assert_holds(&site_with(json!([cell, cell, cell, cell])).build_fails(), &["limit of 1000000 pieces", "n.ipynb"]);
}

#[test]
fn a_notebook_of_too_many_objects_is_refused() {
    let site = Site::new(&[("content/n.ipynb", &format!("[{}]", "{},".repeat(600_000)))]);
    assert_holds(&site.build_fails(), &["limit of 500000 `{`", "n.ipynb"]);
}

#[test]
fn a_broken_or_bottomless_notebook_is_an_error() {
    let deep = format!(r#"{{"cells": [], "metadata": {}}}"#, "[".repeat(100_000));
    for (text, reason) in [("{\n<<<<<<< HEAD\n", "n.ipynb:2:1"), (&deep, "limit of 128")] {
        assert_holds(&Site::new(&[("content/n.ipynb", text)]).build_fails(), &["cannot read this notebook", reason]);
    }
}
