//! The copy of a notebook that learners download.

use serde_json::{Value, json};

use crate::{
    chunks::{assert_no_leak, code, markdown, notebook_site},
    support::{Site, assert_holds},
};

fn download(site: &Site) -> Value {
    serde_json::from_str(&site.build_cleanly().page("courses/c/n.ipynb")).unwrap()
}

#[test]
fn the_copy_has_what_the_page_has_and_what_running_needs() {
    let picture = json!({"image/gif": "R0lGODlhBwAFAAAAADs="});
    let cells = json!([
        {"cell_type": "raw", "source": "---\ntitle: Streams\nremark: hushhush\n---"},
        {"cell_type": "markdown", "id": "hushhush", "attachments": {"a.gif": picture, "hushhush.gif": picture},
            "source": "![](attachment:a.gif)<!-- ![](attachment:hushhush.gif)\n\nmore --> `<!-- code -->`\n\n[//]: # (hushhush)"},
        markdown("<!-- hushhush -->"),
        code("hushhush", json!({"tags": ["remove-cell"]}), ""),
        {"cell_type": "code", "source": ["a\n", "b"], "execution_count": 3,
            "metadata": {"tags": ["hushhush", "raises-exception"], "colab": "hushhush"},
            "outputs": [{"output_type": "execute_result", "metadata": {"by": "hushhush"},
                "data": {"text/html": ["<b>c</b>", "<!-- hushhush -->"], "application/json": {"d": 1}}}]},
    ]);
    let kernel = json!({"name": "ir", "display_name": "R", "language": "R"});
    let site = notebook_site(cells, json!({"kernelspec": kernel, "authors": ["hushhush"]}));
    let expected = json!({
        "cells": [
            markdown("# Streams"),
            {"cell_type": "markdown", "metadata": {}, "attachments": {"a.gif": picture},
                "source": "![](attachment:a.gif) `<!-- code -->`\n\n"},
            {"cell_type": "code", "source": "a\nb", "execution_count": 3, "metadata": {"tags": ["raises-exception"]},
                "outputs": [{"output_type": "execute_result", "metadata": {}, "execution_count": 3,
                    "data": {"text/html": "<b>c</b>", "application/json": {"d": 1}}}]},
        ],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "R"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    });
    assert_eq!(download(&site), expected);
    assert_no_leak(&site);
}

#[test]
fn markdown_that_a_dialect_hides_is_missing_from_the_copy() {
    let quarto = [
        (
            "A\n\n::: note\nB\n\n::: {.content-hidden}\n```\nhushhush\n```\n:::\n:::\n\nC",
            "A\n\n::: note\nB\n\n:::\n\nC",
        ),
        ("A[*hushhush* [1]]{.content-hidden} `hushhush`{.hidden}B", "A B"),
        (
            "```{r, echo=FALSE}\nhushhush\n```\n[a][b]\n\n[b]: https://example.org",
            "[a][b]\n\n[b]: https://example.org",
        ),
    ];
    let myst = [
        ("% hushhush\nA\n\n```{only} teacher\nhushhush\n```\n", "A\n\n"),
        (
            "```{note}\n:class: tip\nA\n```\n```{eval-rst}\nB\n\n.. hushhush\n```",
            "```{note}\n:class: tip\nA\n```",
        ),
    ];
    for (project, cells) in [("_quarto.yml", &quarto[..]), ("conf.py", &myst)] {
        let site =
            notebook_site(cells.iter().map(|(typed, _)| markdown(typed)).collect(), json!({}));
        site.write(
            &format!("content/courses/c/{project}"),
            if project == "conf.py" { "project = 'C'" } else { "project: {}" },
        );
        assert_eq!(
            download(&site)["cells"],
            cells.iter().map(|(_, shown)| markdown(shown)).collect::<Value>()
        );
        assert_no_leak(&site);
    }
}

#[test]
fn a_generators_comments_are_missing_from_the_copy() {
    let site = notebook_site(json!([markdown("A {::comment}hushhush{:/}B")]), json!({}));
    site.write("content/courses/c/_config.yml", "title: C");
    site.write("content/courses/c/index.md", "---\nlayout: home\n---\nWelcome.");
    assert_eq!(download(&site)["cells"], json!([markdown("A B\n")]));
}

#[test]
fn version_3_is_shown_and_comes_out_as_version_4() {
    let old = json!({"nbformat": 3, "metadata": {"name": ""}, "worksheets": [{"cells": [
        {"cell_type": "heading", "level": 2, "source": ["Halos"]},
        {"cell_type": "code", "language": "python", "input": ["swap()"], "prompt_number": 1, "outputs": [
            {"output_type": "stream", "stream": "stderr", "text": ["slow"]},
            {"output_type": "pyout", "prompt_number": 1, "text": ["done"]},
        ]},
    ]}]});
    let site = Site::new(&[("content/courses/c/n.ipynb", &old.to_string())]);
    let expected = json!([
        markdown("## Halos"),
        {"cell_type": "code", "metadata": {}, "source": "swap()", "execution_count": 1, "outputs": [
            {"output_type": "stream", "name": "stderr", "text": "slow"},
            {"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": {"text/plain": "done"}},
        ]},
    ]);
    assert_eq!(download(&site)["cells"], expected);
    assert_holds(
        &site.main("courses/c/n/"),
        &["<h1>Halos", "swap", "Standard error", "slow", "done"],
    );
}

#[test]
fn a_link_leads_to_the_page_and_a_download_link_to_the_file() {
    let site = notebook_site(json!([markdown("Text.")]), json!({}));
    site.write("content/courses/c/a.md", "[read](n.ipynb) <a href='n.ipynb' download>get</a>");
    assert_holds(
        &site.build_cleanly().main("courses/c/a/"),
        &[r#"href="../n/">read"#, r#"href="../n.ipynb">get"#],
    );
    site.write("content/courses/c/b.md", "{download}`n.ipynb`");
    assert_holds(&site.build_cleanly().main("courses/c/b/"), &[r#"href="../n.ipynb""#]);
    assert_holds(
        &site.main("courses/c/n/"),
        &[r#"<a href="../n.ipynb" download>Download the notebook"#],
    );
}

#[test]
fn a_notebook_that_is_a_folders_page_can_be_downloaded_too() {
    let site = Site::new(&[(
        "content/courses/c/index.ipynb",
        &json!({"cells": [markdown("Text.")]}).to_string(),
    )]);
    assert_holds(&site.build_cleanly().main("courses/c/"), &[r#"href="index.ipynb" download"#]);
    assert!(site.publishes("courses/c/index.ipynb"));
}
