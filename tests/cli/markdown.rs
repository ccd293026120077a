//! Notes: CommonMark, GitHub's additions, and prose that must come through as typed.

use crate::support::{Site, assert_holds, assert_lacks};

/// The page of a lesson that builds without a warning.
#[track_caller]
pub fn lesson(text: &str) -> String {
    Site::new(&[("content/courses/c/note.md", text)])
        .build_cleanly()
        .main("courses/c/note/")
}

#[test]
fn tables_task_lists_and_strikethrough_render() {
    let page = lesson("| a | b |\n|---|--:|\n| 1 | 2 |\n\n- [x] done\n- [ ] open\n\n~~gone~~\n");
    assert_holds(
        &page,
        &[
            "<th>a</th>",
            r#"<td style="text-align:right">2</td>"#,
            "disabled checked",
            "done",
            "<del>gone</del>",
        ],
    );
}

#[test]
fn footnotes_are_numbered_by_first_use_and_gathered_at_the_end() {
    let page =
        lesson("[^late]: Second.\n\nOne[^early] two[^late].\n\n[^early]: First.\n\nLast words.\n");
    assert_holds(
        &page,
        &[
            r##"href="#fn:1">1<"##,
            r##"href="#fn:2">2<"##,
            "Last words",
            r#"id="fn:1""#,
            "First.",
            r#"id="fn:2""#,
            "Second.",
        ],
    );
}

#[test]
fn headings_get_githubs_anchors() {
    let page = lesson(
        "## Why `cudaMalloc()` - again?\n\n## Größe\n\n## Größe\n\n## Named {#own}\n\n## Use ${HOME}\n",
    );
    assert_holds(
        &page,
        &[
            r#"id="why-cudamalloc---again""#,
            r#"id="größe""#,
            r#"id="größe-1""#,
            r#"id="own">Named<"#,
            "Use ${HOME}",
        ],
    );
}

#[test]
fn a_lone_h1_is_the_title_and_is_shown_once() {
    let page = lesson("# Warps\n\nText.\n\n## Part\n");
    assert_eq!(page.matches("<h1").count(), 1);
    assert_holds(&page, &["<h1", "Warps", "</h1>", r#"<h2 id="part""#]);
    assert_lacks(&page, &[r#"<h2 id="warps""#]);
}

#[test]
fn heading_levels_have_no_gaps_and_a_formula_in_a_title_is_readable() {
    assert_holds(
        &lesson("# The $\\alpha$ rule\n#### Deep\n###### Deeper\n## Next\n"),
        &["<h1>The α rule", "<h2 id=\"deep", "<h3 id=\"deeper", "<h2 id=\"next"],
    );
}

#[test]
fn the_h1s_of_slides_become_sections() {
    let page = lesson("---\ntitle: Deck\n---\n# One\n\n## Detail\n\n. . .\n\n# Two {.section}\n");
    assert_holds(&page, &[r#"<h2 id="one""#, r#"<h3 id="detail""#, r#"<h2 id="two">Two<"#]);
    assert_lacks(&page, &[". . ."]);
}

#[test]
fn gpu_and_shell_prose_shows_as_typed() {
    for typed in [
        "mark it __global__ or __launch_bounds__(256)",
        "launch k<<<grid, block>>>(x) or k<<<N>>>()",
        "a std::vector<float> with <thrust::device>",
        "run sbatch <script> for <time> as <user@host>",
        "pass --gres=gpu:1 and \"quotes\"",
        "go to $HOME/$USER or ${A}/${B}, add $PATH:$PWD, pay $5-$10",
        "<placeholder>\nstays a paragraph",
    ] {
        assert_holds(
            &lesson(typed),
            &[&format!("<p>{}</p>", typed.replace('<', "&lt;").replace('>', "&gt;"))],
        );
    }
}

#[test]
fn a_shell_variable_does_not_swallow_the_markup_after_it() {
    assert_holds(
        &lesson("Set $FOO to `$BAR` and __really mean it__."),
        &["$FOO to <code>$BAR</code> and <strong>really"],
    );
}

#[test]
fn bold_text_may_end_in_chinese_punctuation() {
    assert_holds(&lesson("这是**基本单元。**一个线程"), &["<strong>基本单元。</strong>一个"]);
}

#[test]
fn formulas_become_mathml() {
    let page = lesson(
        "The $n$th of $a_i * b_\\mbox{two words}$ and $`x`$.\n\n$$\nu\n+ v\n=\nw\n$$\n\n```math\n\\frac{1}{2}\n```\n",
    );
    assert_eq!(page.matches("<math").count(), 5);
    assert_holds(&page, &["<msub>", "<mi>u</mi>", "<mi>w</mi>", "<mfrac>"]);
}

#[test]
fn a_formula_that_cannot_be_converted_shows_its_source() {
    let site = Site::new(&[("content/a.md", "Text.\n\nSee $\\nonsense{<x>}$.\n")]);
    assert_holds(
        &site.build().stderr,
        &["warning: cannot convert this formula", "content/a.md:3:5"],
    );
    assert_holds(&site.main("a/"), &[r"$\nonsense{&lt;x&gt;}$"]);
}

#[test]
fn bare_addresses_become_links_without_their_punctuation() {
    let page = lesson(
        "See https://example.org/a_(b)_c, (www.example.org/x). 见https://example.org/中文。`https://code.example`",
    );
    assert_holds(
        &page,
        &[
            r#"href="https://example.org/a_(b)_c""#,
            r#"href="https://www.example.org/x""#,
            "中文</a>。<code>https",
        ],
    );
}

#[test]
fn raw_html_is_kept_but_nothing_in_it_runs() {
    let page = lesson(concat!(
        "<script>alert(1 < 2)</script>\n\n<style>p{}</style>\n\n",
        "<p align=center onclick='alert(2)'><kbd>Esc</kbd> <a href=' jav&#x09;ascript:alert(3)'>x</a></p>\n\n",
        "[y](javascript:alert(4)) <iframe srcdoc='alert(5)' src='data:text/html,alert(6)'></iframe>\n\n",
        "<svg><a xlink:href='javascript:alert(7)'><circle r='1'/></a></svg>\n",
    ));
    assert_holds(
        &page,
        &[
            r#"<p align="center"><kbd>Esc</kbd> <a>x</a></p>"#,
            "<a>y</a>",
            r#"<circle r="1"></circle>"#,
        ],
    );
    assert_lacks(&page, &["alert", "p{}"]);
}

#[test]
fn stray_and_missing_end_tags_cannot_break_the_page() {
    let page = lesson(
        "</div></main>\n\n<details><summary>More</summary>\n\nInside <b>bold\n\nAfter</b>\n",
    );
    assert_holds(
        &page,
        &[
            "<details><summary>More</summary>",
            "<p>Inside <b>bold</b></p>",
            "<p>After</p>",
            "</details>",
        ],
    );
    assert_eq!(page.matches("<div").count(), page.matches("</div>").count());
}

#[test]
fn template_syntax_is_text() {
    assert_holds(&lesson("{{ site.title }} {% if x %}"), &["{{ site.title }} {% if x %}"]);
}

#[test]
fn pictures_load_lazily_and_carry_their_size() {
    let site = Site::new(&[
        (
            "content/a.md",
            "![A *plot*](p.gif){width=50%} and ![](s.svg){ loading=lazy alt='x_1 * y_2' }.\n\n<img src=p.gif>\n",
        ),
        ("content/s.svg", r#"<?xml version="1.0"?><svg viewBox="0 0 30 20"/>"#),
    ]);
    site.write("content/p.gif", b"GIF89a\x07\0\x05\0\0\0\0;");
    assert_holds(
        &site.build_cleanly().main("a/"),
        &[
            r#"<img src="../p.gif" width="7" height="5" alt="A plot" style="width:50%" loading="lazy"> and "#,
            r#"<img src="../s.svg" width="30" height="20" alt="x_1 * y_2" loading="lazy">.</p>"#,
            r#"<img src="../p.gif" width="7" height="5" alt="" loading="lazy">"#,
        ],
    );
}

#[test]
fn a_note_reads_the_same_however_it_was_saved() {
    let text = "---\ntitle: Größe\n---\n\n::: tip\nOne\ntwo\n:::\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let pages =
        [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16].map(
            |bytes: Vec<u8>| {
                let site = Site::new(&[]);
                site.write("content/a.md", bytes);
                site.build_cleanly().page("a/")
            },
        );
    assert!(pages.iter().all(|page| *page == pages[0]));
}

#[test]
fn no_break_spaces_from_pasted_text_do_not_hide_markup() {
    let page = lesson("---\ntitle:\u{a0}Pasted\n---\n##\u{a0}Part\n\n-\u{a0}item\n");
    assert_holds(&page, &["<h1>Pasted", ">Part<", "<li>item"]);
}

#[test]
fn a_note_in_another_encoding_is_an_error_at_its_line() {
    let site = Site::new(&[]);
    site.write("content/a.md", b"Fine.\nM\xfcster\n");
    assert_holds(
        &site.build_fails(),
        &["not valid UTF-8", "content/a.md:2:2", "save the file as UTF-8"],
    );
}

#[test]
fn utf16_without_its_mark_is_an_error_rather_than_a_published_draft() {
    let site = Site::new(&[]);
    site.write(
        "content/a.md",
        "---\ndraft: true\n---"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_holds(&site.build_fails(), &["not valid UTF-8", "content/a.md:1"]);
}

#[test]
fn a_note_past_the_size_limits_is_refused() {
    for (text, limit) in
        [("a".repeat(17 << 20), "16 MiB"), ("*a* ".repeat(300_000), "1000000 pieces")]
    {
        assert_holds(
            &Site::new(&[("content/a.md", &text)]).build_fails(),
            &[limit, "content/a.md"],
        );
    }
}

#[test]
fn handles_and_mail_addresses_are_not_citations_but_an_unknown_key_is_reported() {
    assert_holds(
        &lesson(r"Ask @octocat or a@example.org, not \@harris2012."),
        &["@octocat or a@example.org, not @harris2012."],
    );
    assert_eq!(
        Site::new(&[("content/a.md", "As @harris2012 says [see @other].")])
            .build()
            .warnings(),
        2
    );
}

#[test]
fn a_list_is_one_level_of_nesting() {
    assert_eq!(
        lesson(&format!("{}deep", "- ".repeat(200)))
            .matches("<ul><li>")
            .count(),
        200
    );
    let site = Site::new(&[("content/a.md", &format!("{}deep", "- ".repeat(201)))]);
    assert_holds(&site.build_fails(), &["deeper than the limit of 200"]);
}

#[test]
fn a_line_that_starts_with_a_colon_stays_whole_in_math_and_code() {
    for quote in ["", "> "] {
        let text = ["$$", "a", r":= \frac{b}{c}", "$$", "", "`std", "::vector`"]
            .map(|line| format!("{quote}{line}\n"));
        assert_holds(
            &lesson(&text.concat()),
            &["<mi>a</mi>", "<mfrac>", "<code>std ::vector</code>"],
        );
    }
}

#[test]
fn links_find_the_labels_of_pictures_spans_and_blocks() {
    let page = lesson(concat!(
        "![](https://example.org/p.png){#plot} [text]{#span}\n\n::: {.tip id=\"a&b\"}\n:::\n\n",
        "[1](#plot) [2](#span) [3](#a&b)\n",
    ));
    assert_holds(&page, &[r#"id="plot""#, r#"<span id="span"></span>text"#, r#"id="a&amp;b""#]);
}

#[test]
fn a_bare_address_keeps_its_dash_and_ends_at_a_bracket_that_it_did_not_open() {
    assert_holds(
        &lesson("See https://example.org/Navier–Stokes (https://example.org/a)b"),
        &["/Navier–Stokes</a>", "/a</a>)b"],
    );
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for text in [">".repeat(5000), "::: note\n".repeat(5000), "<div>".repeat(5000)] {
        assert_holds(
            &Site::new(&[("content/a.md", &text)]).build_fails(),
            &["deeper than the limit of 200", "content/a.md"],
        );
    }
}
