//! The smaller habits of authors: emoji, scripts without blanks, pictures, titles, and raw HTML.

use crate::support::{Site, assert_holds, assert_lacks};

fn page(name: &str, text: &str) -> String {
    let site = Site::new(&[
        (&format!("content/{name}"), text),
        ("content/a plot (1).png", ""),
        ("content/a.mp4", ""),
    ]);
    site.build_cleanly().main("n/")
}

#[test]
fn emoji_names_become_emoji_and_anchors_keep_the_name() {
    let page = page(
        "n.md",
        "# N\n## :bulb: Idea\n\n:+1::tada: but gres:bug:2, x[:100:], 10:100:00, :no_such: and `:bulb:`",
    );
    assert_holds(
        &page,
        &[
            r#"id="bulb-idea">💡 Idea"#,
            "👍🎉 but gres:bug:2, x[:100:], 10:100:00, :no_such: and <code>:bulb:",
        ],
    );
}

#[test]
fn pandocs_notes_raise_and_lower_text() {
    let text = "2^8^ CO~2~ ~low~ ~~gone~~ ~/a~b, ~5 or ~6.^[See *this* [one].] End.";
    let pieces = [
        "2<sup>8</sup> CO<sub>2</sub> <sub>low</sub> <del>gone</del> ~/a~b, ~5 or ~6.<sup",
        " End.",
        "See <em>this</em> [one].",
    ];
    assert_holds(&page("n.qmd", text), &pieces);
    assert_holds(&page("n.md", text), &["2^8^", "^[See"]);
}

#[test]
fn wrapped_chinese_and_japanese_get_no_blank() {
    let page = page("n.md", "线程\n**网格**\nです。\nGPU\n한국\n어");
    assert_holds(&page, &["线程<strong>网格</strong>です。\nGPU\n한국\n어"]);
}

#[test]
fn pictures_have_blanks_schemes_and_players() {
    let page = page(
        "n.md",
        "![A](a plot (1).png \"T\") ![B](a plot (1).png#only-dark) ![Talk](a.mp4){width=50%}",
    );
    assert_holds(&page, &[r#"src="../a%20plot%20"#, r#"alt="A" title="T""#, r#".png#only-dark""#]);
    assert_holds(
        &page,
        &[
            r#"<video controls preload="metadata" src="../a.mp4" aria-label="Talk" style="width:50%">"#,
        ],
    );
}

#[test]
fn comparisons_are_no_tags() {
    let page = page("n.md", "If i<p and q=1>r, or a<b or c>d, be <b>bold</b> <td nowrap width=3>");
    assert_holds(&page, &["If i&lt;p and q=1&gt;r, or a&lt;b or c&gt;d, be <b>bold</b> <td "]);
}

#[test]
fn a_title_loses_its_markup_and_keeps_its_text() {
    let titles = [
        ("Streams<br/>and **events** in `C`", "Streams and events in C"),
        ("2*3*4 of vector<int> and __global__", "2*3*4 of vector&lt;int&gt; and __global__"),
        ("1. A: b &amp; $\\alpha$", "1. A: b &amp; α"),
    ];
    for (typed, shown) in titles {
        assert_holds(
            &page("n.md", &format!("---\ntitle: '{typed}'\n---\nText.")),
            &[&format!("<h1>{shown}</h1>")],
        );
    }
}

#[test]
fn raw_html_keeps_only_styles_that_stay_in_place() {
    let text = r#"<div popover style="position: fixed; top: 0; z-index: 9; margin-left: -9em; height: 5em; float: right;
        background: url(a.png); color: navy !important">a</div> <font color="ff0000">b</font> <dialog open>c</dialog>"#;
    let page = page("n.md", text);
    assert_holds(
        &page,
        &[r#"<div style="min-height:5em;float:right;color:navy;--color:navy">"#, "--color:#ff0000"],
    );
    assert_lacks(&page, &["<dialog"]);
}

#[test]
fn the_language_sets_the_direction() {
    for (language, is_right_to_left) in
        [("ar-EG", true), ("he", true), ("az-Arab", true), ("ku-Latn", false), ("en", false)]
    {
        let site = Site::new(&[
            ("site.yaml", &format!("language: {language}")),
            ("content/n.md", "Text."),
        ]);
        assert_eq!(
            site.build_cleanly().page("n/").contains(r#" dir="rtl">"#),
            is_right_to_left,
            "{language}"
        );
    }
}

#[test]
fn a_pictures_size_may_stand_in_its_style() {
    let text =
        "![A](a.svg){: style=\"float: left; height: 44px\"} ![B](a.svg){style=\"width:30%;\"}";
    let site = Site::course(&[("a.md", text), ("a.svg", "<svg/>")]);
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["max-height:44px", "width:30%"]);
}
