//! Jupyter notebooks as lessons.

use serde_json::{Value, json};

use crate::support::{Site, assert_holds, assert_lacks};

/// A GIF of 7 by 5 pixels.
const PICTURE: &str = "R0lGODlhBwAFAAAAADs=";

fn site_with(cells: Value) -> Site {
    let notebook =
        json!({"cells": cells, "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4});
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
}

#[test]
fn a_cell_magic_names_the_cells_language() {
    let cell = |source: &str| json!({"cell_type": "code", "source": source});
    let site = site_with(json!([
        cell("%%writefile a.cu\nfloat x;"),
        cell("%%writefile a.dat\nimport this")
    ]));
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
fn an_attachment_is_found_under_any_spelling_of_its_name() {
    let source =
        "![a](attachment:%E5%9B%BE.webp) ![b](<attachment:图.webp>) ![c](attachment:e\u{301}.gif)";
    let attachments = json!({"图.webp": {"image/webp": PICTURE}, "é.gif": {"image/gif": PICTURE}});
    let site =
        site_with(json!([{"cell_type": "markdown", "source": source, "attachments": attachments}]));
    assert_holds(
        &site.build_cleanly().main("courses/c/n/"),
        &[r#".webp" "#, r#".webp" "#, r#".gif" "#],
    );
}

fn page_of_outputs(outputs: Value) -> String {
    site_with(json!([{"cell_type": "code", "source": "go()", "outputs": outputs}]))
        .build_cleanly()
        .main("courses/c/n/")
}

#[test]
fn a_stream_is_joined_and_told_from_the_other() {
    let stream =
        |name: &str, text: &str| json!({"output_type": "stream", "name": name, "text": text});
    let outputs = [
        stream("stdout", "o"),
        stream("stdout", "uz\x08t\n"),
        stream("stderr", "1/2"),
        stream("stderr", "\r2/2"),
    ];
    let page = page_of_outputs(json!(outputs));
    assert_holds(&page, &["<code>out", r#"<div class="stderr">"#, "Standard error", "<code>2/2"]);
    assert_lacks(&page, &["1/2"]);
}

#[test]
fn an_output_that_needs_a_script_is_never_an_empty_box() {
    let display = |data: Value| json!({"output_type": "display_data", "data": data});
    let object = "<IPython.core.display.HTML object>";
    let page = page_of_outputs(json!([
        display(
            json!({"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Slider(value=3)"})
        ),
        display(
            json!({"text/html": "<div id='chart'></div><script>draw('<table>')</script>", "text/plain": object})
        ),
        display(json!({"text/html": "<style>p {}</style>", "text/plain": object})),
        display(
            json!({"text/html": "<video controls><source src='data:video/mp4;base64,AAAA\nAAAA'></video>"})
        ),
    ]));
    assert_eq!(page.matches("This output is interactive").count(), 2);
    assert_holds(&page, &["Slider(value=3)", "<source src=", r#".mp4">"#]);
    assert_lacks(&page, &["chart", "IPython"]);
}

#[test]
fn a_very_long_output_shows_its_start_and_its_end() {
    let log: Vec<String> = (0..20_000).map(|step| format!("step {step} done\n")).collect();
    let outputs = json!([{"output_type": "stream", "name": "stdout", "text": log}]);
    let site = site_with(json!([{"cell_type": "code", "source": "go()", "outputs": outputs}]));
    let page = site.build_cleanly().main("courses/c/n/");
    assert_holds(
        &page,
        &["step 0 done", "done</code>", "its middle is left out", "<code>step ", "step 19999 done"],
    );
    assert_lacks(&page, &["step 10000 "]);
    assert!(site.page("courses/c/n.ipynb").contains("step 10000 "));
}

#[test]
fn a_fault_points_at_its_line_in_the_notebooks_file() {
    let site =
        site_with(json!([{"cell_type": "markdown", "source": ["One\n", "\n", "[x](gone.md)"]}]));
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
    assert_holds(
        &site_with(json!([cell, cell, cell, cell])).build_fails(),
        &["limit of 1000000 pieces", "n.ipynb"],
    );
}

#[test]
fn a_notebook_of_too_many_objects_is_refused() {
    let site = Site::new(&[("content/n.ipynb", &format!("[{}]", "{},".repeat(600_000)))]);
    assert_holds(&site.build().stderr, &["warning", "limit of 500000 `{`", "n.ipynb"]);
}

#[test]
fn a_broken_or_bottomless_notebook_is_kept_back() {
    let metadata = "[".repeat(100_000) + &"]".repeat(100_000);
    let deep = format!(r#"{{"cells": [{{"cell_type": "code", "metadata": {metadata}}}]}}"#);
    for (text, reason) in [("{\n<<<<<<< HEAD\n", "n.ipynb:2:1"), (&deep, "limit of 128")] {
        let site = Site::new(&[("content/n.ipynb", text)]);
        assert_holds(&site.build().stderr, &["warning: cannot read this notebook", reason]);
        assert!(!site.publishes("n/") && !site.publishes("n.ipynb"));
    }
}

#[test]
fn a_broken_notebook_that_may_make_a_draft_of_its_folder_is_an_error() {
    let site = Site::course(&[("index.ipynb", r#"{"metadata": {"draft": true}, "cells": ["#)]);
    assert_holds(&site.build_fails(), &["error: cannot read this notebook"]);
}
