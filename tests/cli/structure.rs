//! How a tree of files becomes a course: titles, order, addresses and editions.

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

fn title(site: &Site, address: &str) -> String {
    site.main(address)
        .split("<h1")
        .nth(1)
        .unwrap()
        .split(['>', '<'])
        .nth(1)
        .unwrap()
        .trim()
        .to_owned()
}

#[test]
fn a_title_comes_from_front_matter_then_an_opening_heading_then_the_name() {
    let site = Site::course(&[
        ("a.md", "---\ntitle: Given\n---\n# Other"),
        ("b.md", "# From `H1`"),
        ("shared_memory.md", "## One\n## Two"),
        ("c.md", "# Streams\n# Events"),
        ("e.md", "## Graphs\n### Capture"),
        ("d/README.md", "Text"),
    ]);
    site.build_cleanly();
    let titles = ["a", "b", "shared_memory", "c", "e", "d"]
        .map(|name| title(&site, &format!("courses/c/{name}/")));
    assert_eq!(titles, ["Given", "From H1", "Shared memory", "Streams", "Graphs", "D"]);
}

#[test]
fn siblings_that_share_an_h1_are_told_apart() {
    let site = Site::course(&[("hw1/readme.md", "# Homework"), ("hw2/sheet.md", "# Homework")]);
    site.build_cleanly();
    assert_eq!(
        [title(&site, "courses/c/hw1/"), title(&site, "courses/c/hw2/sheet/")],
        ["hw1: Homework", "hw2: Homework"]
    );
}

#[test]
fn only_notes_that_share_the_courses_title_are_told_apart_by_their_folders() {
    let site = Site::course(&[
        ("README.md", "# Tutorial"),
        ("mpi/sheet.md", "# Tutorial"),
        ("nccl/sheet.md", "# Tutorial"),
    ]);
    site.build_cleanly();
    let titles = ["mpi", "nccl"].map(|folder| title(&site, &format!("courses/c/{folder}/sheet/")));
    assert_eq!(titles, ["MPI: Tutorial", "NCCL: Tutorial"]);
}

#[test]
fn lessons_follow_order_then_weight_then_their_names() {
    let site = Site::course(&[
        ("hw10.md", "Text"),
        ("hw2.md", "Text"),
        ("hw3.pdf", &PLAIN_PDF),
        ("heavy.md", "---\nweight: 9\n---\nText"),
        ("light.md", "---\nweight: -1\n---\nText"),
        ("z/first.md", "Text"),
        ("z/a.md", "Text"),
    ]);
    site.write("content/courses/c.yaml", "order: [z/first]");
    assert_holds(
        &site.build_cleanly().main("courses/c/"),
        &["z/first/", "z/a/", "light/", "heavy/", "hw2/", "hw3.pdf", "hw10/"],
    );
}

#[test]
fn licences_and_twin_notebooks_are_pages_but_not_lessons() {
    let site = Site::course(&[
        ("LICENSE.md", "MIT"),
        ("Contributing.md", "Help"),
        ("task.md", "Do"),
        ("task.ipynb", r#"{"cells": []}"#),
    ]);
    assert_holds(&site.build().stderr, &["1 lesson"]);
    assert!(site.publishes("courses/c/LICENSE/") && site.publishes("courses/c/task-ipynb/"));
}

#[test]
fn two_sources_never_share_an_address() {
    let files = [
        ("index.md", "MARK-index [r](README.md) [h](index.html) [m](Makefile) [f](d.md)"),
        ("README.md", "MARK-readme"),
        ("index.html", "MARK-html"),
        ("Makefile", "MARK-make:"),
        ("Makefile.md", "MARK-make-note"),
        ("k.cu", "// MARK-code"),
        ("k.cu.html", "MARK-code-html"),
        ("d.md", "MARK-d-note"),
        ("d/README.md", "MARK-d-folder"),
    ];
    let site = Site::course(&files);
    site.write("content/search.md", "MARK-search");
    let home = site.build_cleanly().main("courses/c/");
    assert_holds(
        &home,
        &["MARK-index", r#""README/""#, r#""index-file.html""#, r#""Makefile.html""#, r#""d-md/""#],
    );
    for (address, mark) in [
        ("courses/c/README/", "MARK-readme"),
        ("courses/c/index-file.html", "MARK-html"),
        ("courses/c/Makefile-file", "MARK-make:"),
        ("courses/c/Makefile/", "MARK-make-note"),
        ("courses/c/k.cu-file.html", "MARK-code-html"),
        ("courses/c/d/", "MARK-d-folder"),
        ("search-md/", "MARK-search"),
    ] {
        assert_holds(&site.page(address), &[mark]);
    }
}

#[test]
fn folders_that_nest_past_the_limit_are_refused() {
    assert_holds(
        &Site::course(&[(&format!("{}a.md", "d/".repeat(70)), "")]).build_fails(),
        &["deeper than the limit of 64"],
    );
}

#[test]
fn a_folder_claims_the_runs_of_its_title_and_the_rest_make_courses_of_their_own() {
    let run = |key: &str, title: &str, year: u32| {
        format!("@misc{{{key}, title={{{title}}}, year={year}, type={{course}}}}\n")
    };
    let records =
        [run("a", "{CUDA} C", 2020), run("b", "Cuda C.", 2021), run("c", "CUDA C++", 2021)]
            .concat();
    let site = Site::course(&[("index.md", "# CUDA C")]);
    site.write("content/runs.bib", records);
    assert_holds(&site.build().stderr, &["2 courses"]);
    let page = site.main("courses/c/");
    assert!(
        page.contains("records/a/") && page.contains("records/b/") && !page.contains("records/c/")
    );
    assert_holds(&site.main("courses/cuda-c-plus-plus/"), &["records/c/"]);
}

#[test]
fn an_address_stays_when_a_similar_record_is_added() {
    let site = Site::new(&[("content/a.bib", "@misc{a:b, title={First}, year=2020}")]);
    let before = site.build_cleanly().output();
    site.write(
        "content/0.bib",
        "@misc{a-b, title={Second}, year=2020} @misc{a.b, title={Third}, year=2020}",
    );
    let after = site.build_cleanly().output();
    let page = before.keys().find(|file| file.starts_with("records/a-b")).unwrap();
    assert_holds(std::str::from_utf8(&after[page]).unwrap(), &["<title>First"]);
}

fn editions() -> Site {
    let site = Site::course(&[
        ("day-20240502/same.md", "# Same\nAs of day-20240502."),
        ("day-20240502/old-name.md", "# Streams\nOld."),
        ("day-20240502/gone.md", "# Texture references"),
        ("day-20250602/same.md", "# Same\nAs of day-20250602."),
        ("day-20250602/new-name.md", "# Streams\nNew."),
        ("day-20250602/fresh.md", "# Graphs"),
        ("tile-1024/a.md", "Text"),
        ("tile-2048/a.md", "Text"),
        ("index.md", "---\nrecords: run\n---\n[now](day-latest/fresh.md)"),
    ]);
    site.write("content/runs.bib", "@misc{run, title={T}, eventdate={2025-06-01/2025-06-03}}");
    site.build_cleanly();
    site
}

#[test]
fn an_older_lesson_links_to_its_newest_version() {
    let site = editions();
    assert_holds(&site.main("courses/c/day-20240502/old-name/"), &["day-20250602/new-name/"]);
    assert_lacks(&site.main("courses/c/day-20240502/gone/"), &["day-20250602/same/"]);
}

#[test]
fn an_edition_names_its_run_and_what_changed() {
    let site = editions();
    let page = site.main("courses/c/day-20250602/");
    assert_holds(&page, &["records/run/"]);
    assert_holds(
        &page,
        &["Added", "Graphs", "Changed", "Streams", "Dropped", "Texture references"],
    );
    assert_holds(&site.main("years/2024/"), &["day-20240502/"]);
}

#[test]
fn latest_leads_to_the_newest_edition() {
    let site = editions();
    assert_holds(&site.page("courses/c/day-latest/"), &["refresh", "day-20250602/"]);
    assert_holds(&site.page("courses/c/day-latest/fresh/"), &["day-20250602/fresh/"]);
    assert!(!site.publishes("courses/c/tile-latest/"));
}

#[test]
fn a_deck_is_a_lesson_if_its_namesake_is_none() {
    let site = Site::course(&[("c.pdf", &PLAIN_PDF), ("intro.pdf", &PLAIN_PDF)]);
    site.write("content/courses/c/README.md", "# C\n\nText.");
    site.write("content/courses/c/intro.md", "# Notes\n\nText.");
    site.write("content/courses/c.yaml", "overrides: {intro.md: {role: page}}");
    assert_eq!(site.build_cleanly().lessons_in_order(), ["intro.pdf.html", "c.pdf.html"]);
}

#[test]
fn a_dimension_is_no_part_of_a_lessons_number() {
    let site = Site::course(&[("01_start.md", "# Start"), ("02_1d_heat.md", "# Heat")]);
    assert_lacks(&site.build_cleanly().main("courses/c/"), &["02.1d"]);
}
