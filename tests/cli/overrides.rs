//! The curator's word in `overrides`, and `generator: none`.

use crate::support::{Site, assert_holds, assert_lacks};

fn curated(settings: &str, files: &[(&str, &str)]) -> Site {
    let site = Site::course(files);
    site.write("content/courses/c.yaml", settings);
    site
}

const NAV: (&str, &str) = ("mkdocs.yml", "site_name: C\nnav:\n  - One: a.md\n  - Two: b.md\n");

#[test]
fn a_title_wins_over_the_note_and_the_project_file_and_a_later_entry_wins() {
    let site = curated(
        "overrides:\n  '*.md': {title: Any}\n  docs/a.md: {title: Warps}\n",
        &[NAV, ("docs/a.md", "---\ntitle: Own\n---\nText"), ("docs/b.md", "# B")],
    );
    site.build_cleanly();
    assert_holds(&site.main("courses/c/docs/a/"), &["<h1>Warps</h1>"]);
    assert_holds(&site.main("courses/c/"), &["Warps", "Any"]);
    assert_lacks(&site.main("courses/c/"), &["Own", "One", "Two"]);
}

#[test]
fn a_title_holds_in_every_format() {
    let notebook =
        r##"{"nbformat":4,"metadata":{},"cells":[{"cell_type":"markdown","source":"# Own"}]}"##;
    let site = curated(
        "overrides:\n  a.rst: {title: First}\n  b.ipynb: {title: Second}\n  day: {title: Third}\n",
        &[("a.rst", "Own\n===\n"), ("b.ipynb", notebook), ("day/c.md", "# C"), ("day/d.md", "# D")],
    );
    assert_holds(&site.build_cleanly().main("courses/c/"), &["First", "Second", "Third"]);
    assert_holds(&site.main("courses/c/day/c/"), &["<h1>C</h1>"]);
}

#[test]
fn a_page_keeps_its_address_and_leaves_the_outline() {
    let files = [("1.md", "# One"), ("2.md", "# Two"), ("3.md", "# Three")];
    let site = curated("overrides:\n  2.md: {role: page}\n", &files);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["1", "3"]);
    assert!(site.publishes("courses/c/2/"));
}

#[test]
fn a_weight_reorders_a_table_of_contents() {
    let files = [NAV, ("docs/a.md", "# A"), ("docs/b.md", "# B")];
    let site = curated("overrides:\n  b.md: {weight: 1}\n", &files);
    assert_eq!(site.build_cleanly().lessons_in_order(), ["docs/b", "docs/a"]);
}

#[test]
fn a_role_corrects_what_counts_as_a_solution_both_ways() {
    let site = curated(
        "solutions: hidden\noverrides:\n  key.md: {role: solution}\n  solution.md: {role: lesson}\n",
        &[("key.md", "# Key\n\nzzsecret"), ("solution.md", "# Salt in water"), ("a.md", "# A")],
    );
    site.build_cleanly();
    assert!(site.publishes("courses/c/solution/"));
    assert!(
        site.output()
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("zzsecret"))
    );
}

#[test]
fn calling_a_folder_exercises_does_not_publish_its_solutions() {
    let site = curated(
        "solutions: hidden\noverrides:\n  labs: {role: exercise}\n",
        &[("labs/a.md", "# A"), ("labs/solution/a.md", "# A done")],
    );
    assert_holds(&site.build_cleanly().main("courses/c/"), &["Exercise"]);
    assert!(!site.publishes("courses/c/labs/solution/a/"));
}

#[test]
fn solutions_can_be_shown_on_one_page_and_the_build_counts_the_rest() {
    let text = "# Task\n\nAsk.\n\n## Solution\n\nTile it.\n";
    let site = curated(
        "solutions: hidden\noverrides:\n  a.md: {solutions: shown}\n",
        &[("a.md", text), ("b.md", text), ("solution/b.cu", "int x;")],
    );
    assert_holds(&site.build().stderr, &["Withheld 1 file and 1 section of content/courses/c"]);
    assert_holds(&site.main("courses/c/a/"), &["Tile it."]);
    assert_lacks(&site.main("courses/c/b/"), &["Tile it."]);
}

#[test]
fn a_draft_can_be_made_and_unmade() {
    let site = curated(
        "overrides:\n  a.md: {draft: true}\n  b.md: {draft: false}\n",
        &[("a.md", "# A"), ("b.md", "---\ndraft: true\n---\n# B")],
    );
    assert_eq!(site.build_cleanly().lessons_in_order(), ["b"]);
}

#[test]
fn an_edition_follows_its_courses_overrides_and_privacy() {
    let site = curated(
        "exclude: [marks.md]\nsolutions: hidden\noverrides:\n  a.md: {title: Warps}\n  exam.md: {draft: true}\n",
        &[("a.md", "# A")],
    );
    for name in ["a.md", "marks.md", "exam.md", "solution.md"] {
        site.write(&format!("content/courses/c@2023/{name}"), "# Old");
    }
    assert_holds(&site.build_cleanly().main("courses/c@2023/a/"), &["<h1>Warps</h1>"]);
    for name in ["marks", "exam", "solution"] {
        assert!(!site.publishes(&format!("courses/c@2023/{name}/")), "{name}");
    }
}

#[test]
fn a_pattern_that_matches_nothing_is_a_warning_and_a_slip_is_an_error() {
    let run = curated("overrides:\n  gone.md: {title: X}\n", &[("a.md", "# A")]).build();
    assert_holds(&run.stderr, &["warning", "gone.md", "c.yaml:2"]);
    for (entry, hint) in [("{drafts: true}", "`draft`"), ("{role: exercice}", "`exercise`")] {
        let site = curated(&format!("overrides:\n  a.md: {entry}\n"), &[("a.md", "# A")]);
        assert_holds(&site.build_fails(), &[hint]);
    }
}

#[test]
fn generator_none_reads_a_course_as_a_bare_folder() {
    let files = [("mkdocs.yml", "nav: [b.md]\n"), ("docs/a.md", "# A"), ("docs/b.md", "# B")];
    let site = curated("generator: none\n", &files);
    site.build();
    assert_eq!(site.lessons_in_order(), ["docs/a", "docs/b"]);
}
