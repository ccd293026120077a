//! `/print/NAME/`, and the instructions in a bundle.

use std::collections::BTreeSet;

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
    takeaway::unpacked,
};

fn values<'a>(page: &'a str, start: &str) -> Vec<&'a str> {
    page.split(start)
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect()
}

#[test]
fn ids_do_not_collide_and_links_stay_inside() {
    let lesson = |title: &str, other: &str| {
        format!(
            "# {title}\n\n## Setup\n\nSee [there]({other}#setup), [here](#setup), [home](README.md), \
             [code](k.cu) and @key.[^1]\n\n![](a.svg)\n\n`<a id=\"x\" href=\"y\">`\n\n[^1]: Note of {title}."
        )
    };
    let site = Site::course(&[
        ("README.md", "# Course\n\nWelcome."),
        ("1.md", &lesson("One", "2.md").replace("@key", "[@key]")),
        ("2.md", &lesson("Two", "1.md").replace("@key", "[@key]")),
        ("3.pdf", &PLAIN_PDF),
        ("k.cu", "int a;"),
        ("a.svg", "<svg/>"),
    ]);
    site.write("content/a.bib", "@book{key, title={Warps}, author={A, B}, year=2020}");
    let page = site.build_cleanly().main("print/c/");
    assert_holds(
        &page,
        &["Course contents", r##"href="#p3""##, "Welcome.", r#"<h3 id="p1-setup""#],
    );
    assert_holds(&page, &[r##""#p2-setup">there"##, r##""#p1-setup">here"##, r##""#p0">home"##]);
    assert_holds(
        &page,
        &[
            "../../courses/c/k.cu.html",
            "../../courses/c/a.svg",
            "id=&quot;x&quot; href=&quot;y&quot;",
        ],
    );
    assert_holds(&page, &["Note of One", "Note of Two", "../../courses/c/slide-pictures/"]);

    let ids = values(&page, r#" id=""#);
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
    for target in values(&page, r##"href="#"##) {
        assert!(ids.contains(&target), "{target}");
    }
}

#[test]
fn of_a_series_only_the_newest_edition_is_printed() {
    let site = Site::course(&[
        ("2023/a.md", "# A\n\nOld words."),
        ("2024/a.md", "# A\n\nNew words."),
        ("setup.md", "# Setup\n\nAlways."),
    ]);
    site.write("content/courses/c@first/setup.md", "# Setup\n\nOnce.");
    site.write("site.yaml", "base_url: https://example.org/");
    let page = site.build_cleanly().page("print/c/");
    assert_holds(&page, &["noindex", "Always.", "New words."]);
    assert_lacks(&page, &["Old words.", "Once."]);
    assert_lacks(&site.page("sitemap.xml"), &["print/"]);
}

#[test]
fn a_note_keeps_the_address_that_a_whole_course_would_have() {
    let site =
        Site::new(&[("content/courses/c/a.md", "# A"), ("content/print/c.md", "# How to print")]);
    assert_holds(&site.build_cleanly().main("print/c/"), &["How to print"]);
    assert_holds(&site.main("courses/c/"), &["print/c-course/"]);
}

#[test]
fn a_bundle_has_the_instructions_as_their_page_shows_them() {
    let readme = "---\nroom: private room\n---\n# Add\n\nEdit `add.cu` for $\\frac{n^2}{1-p}$ <!-- private remark --> cells.\n\n\
        1. Read [the guide](https://example.org/).\n2. Run:\n\n   ```sh\n   make\n\n     ./add\n   ```\n   - twice\n\n\
        ::: solution\nprivate answer\n:::\n";
    let site = Site::course(&[
        ("add/README.md", readme),
        ("add/add.cu", "int a;"),
        ("exercise-2.rst", "Scale\n=====\n\nDouble it."),
        ("lecture.md", "# Lecture"),
        ("exercise-3.md", "---\ndraft: true\n---\nprivate"),
    ]);
    site.write("content/courses/c.yaml", "solutions: hidden");
    let files = unpacked(site.build_cleanly(), "courses/c.zip");
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["c/add/README.md", "c/add/add.cu", "c/exercise-2.rst.md"]
    );
    assert_eq!(
        files["c/add/README.md"].0,
        "# Add\n\nEdit `add.cu` for ((n^2)/(1−p)) cells.\n\n1.  Read the guide <https://example.org/>.\n\n2.  Run:\n\n    \
         ```\n    make\n\n      ./add\n    ```\n\n    -   twice\n\nThis solution is not shown.\n"
    );
    assert_eq!(files["c/exercise-2.rst.md"].0, "# Scale\n\nDouble it.\n");
}

#[test]
fn an_authors_own_web_page_is_linked_and_not_moved() {
    let note = "# A\n\n[Deck](slides.html) [Up](#top)";
    let site = Site::course(&[("a.md", note), ("slides.html", "<title>Deck</title>")]);
    let page = site.build_cleanly().main("print/c/");
    assert_eq!(page.matches(r#"href="../../courses/c/slides.html""#).count(), 2);
    assert_lacks(&page, &["-top"]);
}

#[test]
fn a_bundle_has_the_pictures_that_programs_read_and_formulas_that_stay_true() {
    let readme = "# Edges\n\nOf a<sup>n+1</sup> and $\\binom{n}{k}$.";
    let site = Site::course(&[("x/README.md", readme), ("x/k.cu", "load(\"cat.png\");")]);
    for picture in ["cat", "dog"] {
        site.write(&format!("content/courses/c/x/{picture}.png"), "");
    }
    let files = unpacked(site.build_cleanly(), "courses/c.zip");
    assert_eq!(Vec::from_iter(files.keys()), ["c/x/README.md", "c/x/cat.png", "c/x/k.cu"]);
    assert_holds(&files["c/x/README.md"].0, &["a^(n+1)", "n choose k"]);
}
