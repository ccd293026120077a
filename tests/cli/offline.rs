//! `build --offline`. tests/browser/offline.spec.js opens such a copy.

use crate::support::{Site, assert_holds, assert_lacks};

const FOOTER: &str = r#"{% extends "default/base.html" %}{% block footer %}
<a href='{{ root }}about'>bare</a> <a href="/base/about/#a">rooted</a> <a href="/elsewhere/">outside</a>
<a href="https://example.org/x/">web</a> <script>const text = '<a href="x/">';</script>{% endblock %}"#;

fn site() -> Site {
    Site::new(&[
        ("site.yaml", "base_url: https://example.org/base/"),
        ("content/about.md", "# About\n\n## A"),
        ("content/courses/c/2024/one.md", "# One\n\n[On](two.md#b) `<a href=\"x/\">`"),
        ("content/courses/c/2024/two.md", "# Two\n\n## B"),
        ("content/courses/c/2023/one.md", "# One"),
        ("themes/default/templates/base.html", FOOTER),
    ])
}

#[test]
fn links_name_files_in_any_template_and_text_stays() {
    let site = site();
    assert_eq!(site.run(&["build", "--offline", "--strict"]).status, 0);
    let page = site.page("courses/c/2024/one/");
    assert_holds(
        &page,
        &[
            "theme/offline-loader.js",
            r#"import "./../../../../theme/site.js";"#,
            "search/index.html",
        ],
    );
    assert_holds(&page, &[r#""../two/index.html#b""#, "href=&quot;x/&quot;"]);
    assert_holds(
        &page,
        &["../about/index.html\">bare", "../about/index.html#a\">rooted", "\"/elsewhere/\""],
    );
    assert_holds(&page, &["\"https://example.org/x/\"", r#"'<a href="x/">'"#]);
    assert_holds(&site.page("courses/c/latest/one/"), &["url=../../2024/one/index.html"]);
    assert!(site.publishes("search/index.json.js") && !site.publishes("search/index.json"));
}

#[test]
fn an_ordinary_build_leaves_nothing_of_the_copy() {
    let site = site();
    let ordinary = site.build_cleanly().output();
    assert_lacks(&site.page(""), &["offline", "index.html"]);
    assert_eq!(site.run(&["build", "--offline"]).status, 0);
    assert!(site.build_cleanly().output() == ordinary);
}

#[test]
fn a_years_page_does_not_hold_the_runs_of_all_years() {
    let run = "@misc{a, title = {Warps}, typ = {PUB:(DE-HGF)17}, date = {2022-10-26}}";
    let site = Site::new(&[("content/runs.bib", run)]);
    assert_eq!(site.run(&["build", "--offline"]).status, 0);
    assert_holds(&site.main("years/2022/"), &[r#"href="../../runs.csv""#]);
}

#[test]
fn a_link_that_downloads_text_holds_the_file() {
    let lesson = "<a href=\"grid.bin\" download>Grid</a>";
    let site = Site::course(&[("a b.cu", "int a;"), ("grid.bin", "\0\0"), ("l.md", lesson)]);
    assert_eq!(site.run(&["build", "--offline"]).status, 0);
    assert_holds(
        &site.main("courses/c/a b.cu.html"),
        &[r#"download="a b.cu" href="data:application/octet-stream;base64,aW50IGE7""#],
    );
    assert_holds(&site.main("courses/c/l/"), &[r#"href="../grid.bin""#]);
}
