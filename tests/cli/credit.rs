//! A course's authors, licence and citation.

use crate::support::{Site, assert_holds, assert_lacks};

fn course(files: &[(&str, &str)]) -> Site {
    let site = Site::course(&[&[("a.md", "Text"), ("k.cu", "")], files].concat());
    site.write(
        "site.yaml",
        "title: Centre\nlicense: CC0-1.0\nbase_url: https://example.org/\nrepository: https://example.org/site",
    );
    site.build_cleanly();
    site
}

#[test]
fn a_licence_file_is_named_if_its_text_is_known_and_is_linked_either_way() {
    let texts = [
        (
            "Licensed under a Creative Commons Attribution-NonCommercial-\nShareAlike 4.0 International Licence.",
            "CC-BY-NC-SA-4.0",
        ),
        ("See <https://creativecommons.org/licenses/by-sa/3.0/>.", "CC-BY-SA-3.0"),
        ("   Apache License\n   Version 2.0, January 2004", "Apache-2.0"),
        ("For members of the institute only.", "LICENSE"),
    ];
    for (text, name) in texts {
        let site = course(&[("LICENSE", text)]);
        for page in ["courses/c/", "courses/c/a/", "courses/c/k.cu.html"] {
            assert_holds(&site.main(page), &[&format!("LICENSE\">{name}</a>")]);
            assert_lacks(&site.page(page), &["CC0"]);
        }
    }
}

#[test]
fn text_and_code_may_have_a_licence_each() {
    let site = course(&[
        ("LICENSE.md", "The notes are under CC BY 4.0."),
        ("LICENSE.code", "MIT License"),
    ]);
    assert_holds(&site.main("courses/c/a/"), &[">CC-BY-4.0</a>", ">MIT</a>"]);
    assert_holds(
        &site.page("courses/c/a/"),
        &["spdx.org/licenses/CC-BY-4.0", "spdx.org/licenses/MIT"],
    );
}

#[test]
fn the_sites_licence_holds_for_a_course_that_states_none() {
    assert_holds(&course(&[("license-servers.md", "Text")]).main("courses/c/a/"), &["CC0-1.0"]);
}

#[test]
fn settings_come_before_the_citation_file_and_that_before_zenodos() {
    let cff = (
        "CITATION.cff",
        "authors:\n- {family-names: Berg, name-particle: van den, given-names: Ada, email: zq@example.org}\n- name: The Team\nidentifiers:\n- {type: doi, value: 10.1234/cff}",
    );
    let zenodo = (
        ".zenodo.json",
        r#"{"creators": [{"name": "Muster, Kim"}], "license": {"id": "cc-by-4.0"}, "doi": "10.1234/z"}"#,
    );
    let site = course(&[cff, zenodo, ("LICENSE", "MIT License")]);
    let page = site.page("courses/c/");
    assert_holds(
        &site.main("courses/c/"),
        &["Ada van den Berg", "The Team", "https://doi.org/10.1234/cff", "CC-BY-4.0"],
    );
    assert_lacks(&page, &["Muster", "zq@"]);
    assert_holds(&site.main("people/ada-van-den-berg/"), &["courses/c/"]);
    assert_holds(&course(&[zenodo]).main("courses/c/"), &["Kim Muster", "10.1234/z"]);
    let site = course(&[cff, ("../c.yaml", "authors: Lee Sample\nlicense: MIT")]);
    assert_holds(&site.main("courses/c/"), &["Lee Sample", "10.1234/cff", "MIT"]);
}

#[test]
fn a_courses_own_keys_reach_its_pages_and_their_metadata() {
    let settings = "authors: [Ada Example]\nprovider: Partner Lab\ndoi: https://doi.org/10.1234/c\nlanguage: de\nrepository: https://example.org/c/tree/main";
    let site = course(&[("../c.yaml", settings)]);
    assert_holds(
        &site.page("courses/c/a/"),
        &[
            "<html lang=\"de\"",
            "Ada Example",
            "\"inLanguage\":\"de\"",
            "https://example.org/c/edit/main/a.md",
        ],
    );
    assert_holds(
        &site.page("courses/c/"),
        &["\"identifier\":\"https://doi.org/10.1234/c\"", "Partner Lab", "<main", "Partner Lab"],
    );
    assert_holds(&site.page(""), &["<html lang=\"en\""]);
}

#[test]
fn a_course_is_cited_in_the_sites_style_and_as_bibtex() {
    let site = course(&[(
        "README.md",
        "---\ntitle: C++ & CUDA_{1}, 100%\nauthors: [Ada Example]\ndate: 2024\n---",
    )]);
    assert_holds(
        &site.main("courses/c/"),
        &[
            "Cite this course",
            "A. Example",
            "C++ &amp; CUDA_{1}, 100%",
            "2024",
            "@misc{",
            "author = {Example, Ada}",
            r"C++ \&amp; CUDA\_",
            "url = {https://example.org/courses/c/}",
        ],
    );
}

#[test]
fn a_licence_is_not_read_into_other_words_or_lessons() {
    let reserved = "All rights reserved. This does not permit Licensee to copy it.";
    assert_lacks(&course(&[("LICENSE", reserved)]).main("courses/c/a/"), &["MIT"]);
    let site = course(&[("copying.md", "# Copying data")]);
    assert_eq!(site.lessons_in_order(), ["a", "copying"]);
    assert_lacks(&site.main("courses/c/a/"), &["copying.md"]);
}

#[test]
fn an_author_may_have_an_address_or_a_name_in_parts() {
    let authors = "author:\n- Ada Example <ada@example.org>\n- name: {given: Kim, family: Muster}";
    let page = course(&[("b.md", &format!("---\n{authors}\n---\nText"))]).main("courses/c/b/");
    assert_holds(&page, &[">Ada Example<", ">Kim Muster<"]);
}
