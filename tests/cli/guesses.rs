//! What the authors' files say of a course's order and titles, in so many words or not.

use crate::support::{Site, assert_holds};

fn order(files: &[(&str, &str)]) -> Vec<String> {
    Site::course(files).build_cleanly().lessons_in_order()
}

#[test]
fn next_passes_over_notices_templates_and_error_pages() {
    let names = ["404.md", "COPYRIGHT.md", "CREDITS.md", "TEMPLATE.md", "warps.md"];
    assert_eq!(order(&names.map(|name| (name, "Text"))), ["warps"]);
}

#[test]
fn a_lettered_lesson_follows_its_number_and_a_solution_its_exercise() {
    let names = ["L07a-more.md", "L07-warps.md", "L08-answers.md", "L08-tiling.md"];
    let expected = ["L07-warps", "L07a-more", "L08-tiling", "L08-answers"];
    assert_eq!(order(&names.map(|name| (name, "Text"))), expected);
}

#[test]
fn a_readmes_link_to_slides_places_their_note() {
    let readme = "# C\n\n- [W](warps.pdf)\n- [B](blocks.pdf)";
    let site = Site::course(&[("README.md", readme), ("blocks.md", "# B"), ("warps.md", "# W")]);
    site.build();
    assert_eq!(site.lessons_in_order(), ["warps", "blocks"]);
}

#[test]
fn a_numbered_series_keeps_its_order_whatever_a_readme_mentions_first() {
    let readme = "# C\n\n- [W](warps.md)\n- [Two](part2.md)";
    let files = [("README.md", readme), ("warps.md", "W"), ("part1.md", "1"), ("part2.md", "2")];
    assert_eq!(order(&files), ["warps", "part1", "part2"]);
}

#[test]
fn a_heading_that_siblings_share_gives_way_to_each_ones_own() {
    let site =
        Site::course(&[("a.md", "# School\n## Warps\nA"), ("b.md", "# School\n## Blocks\nB")]);
    assert_holds(&site.build_cleanly().main("courses/c/"), &[">Warps<", ">Blocks<"]);
}

#[test]
fn a_stock_or_closing_heading_is_no_title() {
    let closing = format!("# Lab\n\n{}\n\n## Well done\n\nBye", "Work. ".repeat(100));
    let site = Site::course(&[
        ("julia_set.md", "# Requirements\n\nNumba\n\n# Code"),
        ("a.md", &closing),
        ("b.md", &closing),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/julia_set/"), &["<h1>Julia set</h1>"]);
    assert_holds(&site.main("courses/c/a/"), &["Lab</h1>"]);
}

#[test]
fn jekylls_menu_pages_stand_in_the_outline_beside_a_collection() {
    let files = [
        ("_config.yml", "collections:\n  labs: {output: true}\n"),
        ("setup.md", "---\ntitle: Setup\nnav_order: 1\n---\n"),
        ("_labs/a.md", "---\ntitle: A\n---\n"),
    ];
    assert_eq!(order(&files), ["setup", "_labs/a"]);
}

#[test]
fn a_course_of_beamer_sources_is_a_warning_that_says_how_to_attach_pdfs() {
    let names = ["README.md", "a.tex", "b.tex", "c.tex"];
    let run = Site::course(&names.map(|name| (name, "Text"))).build();
    assert_holds(&run.stderr, &["mostly LaTeX (3 files)", "copy its PDFs"]);
}
