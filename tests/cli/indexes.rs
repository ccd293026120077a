//! People, years and API names.

use crate::support::{Site, assert_holds, assert_lacks};

fn site_of(authors: &[&str]) -> Site {
    let entries = authors.iter().zip(2000..).map(|(name, year)| {
        format!("@book{{k{year}, title={{Of {year}}}, author={{{name}}}, year={year}}}\n")
    });
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/"),
        ("content/a.bib", &entries.collect::<String>()),
    ]);
    site.build_cleanly();
    site
}

#[test]
fn names_that_differ_in_accents_or_braces_are_one_person_at_each_address() {
    let site = site_of(&[
        r"S{\o}gaard, Ren\'e",
        "Rene Sogaard",
        "{Sogaard, Rene}",
        "王, 小明",
        "王小明",
        "Йовов, Иван",
        "Иовов, Иван",
    ]);
    assert_holds(
        &site.main("people/rené-søgaard/"),
        &["René Søgaard", "Of 2002", "Of 2001", "Of 2000"],
    );
    for spelling in ["rene-sogaard", "sogaard-rene"] {
        assert_holds(
            &site.page(&format!("people/{spelling}/")),
            &["refresh", "url=../ren%C3%A9-s%C3%B8gaard/"],
        );
    }
    assert_holds(&site.page("people/小明-王/"), &["refresh", "王小明"]);
    assert_eq!(site.main("people/").matches("<li>").count(), 4);
    assert_lacks(&site.page("sitemap.xml"), &["rene-sogaard"]);
}

#[test]
fn a_short_name_and_those_that_it_may_stand_for_link_to_each_other() {
    let site =
        site_of(&["A. Example", "Ada Example", "Ada K. Example", "Alan Example", "B. Example"]);
    assert_holds(
        &site.main("people/a-example/"),
        &["May be", "../ada-example/", "../ada-k-example/", "../alan-example/"],
    );
    assert_holds(
        &site.main("people/ada-example/"),
        &["May be", "../a-example/", "../ada-k-example/"],
    );
    assert_lacks(&site.main("people/ada-example/"), &["alan"]);
    assert_lacks(&site.main("people/b-example/"), &["May be"]);
}

#[test]
fn a_run_stands_in_each_year_that_it_touches_and_once_in_other_lists() {
    let site = Site::new(&[(
        "content/a.bib",
        "@misc{a, title={Winter}, type={course}, eventdate={2023-10-02/2024-02-09}}",
    )]);
    site.build_cleanly();
    for year in ["years/2023/", "years/2024/"] {
        assert_holds(&site.main(year), &["Winter"]);
    }
    assert_eq!(site.main("records/").matches(r#"data-year="2024 2023""#).count(), 1);
    assert_eq!(site.page("events.ics").matches("BEGIN:VEVENT").count(), 1);
}

#[test]
fn the_index_of_years_says_how_many_courses_it_leaves_out() {
    let runs: String = (0..8)
        .map(|n| format!("@misc{{k{n}, title={{Course {n}}}, type={{course}}, year=2020}}"))
        .collect();
    let site = Site::new(&[("content/a.bib", &runs)]);
    assert_holds(&site.build_cleanly().main("years/"), &[r#"<a href="2020/">and 2 more</a>"#]);
}

#[test]
fn an_api_name_links_to_each_use() {
    let code = "// cudaFree(a);\ncudaFree(a); cudaFree(b);\ncudaFreeHost(c);\ncudaFree(d);\n";
    let note = "# One\n## Own\n```cuda\ncudaFree(a);\n```\n## Prose\n`cudaFree`\n## Included\n```cuda file=k.cu\n```\n";
    let site = Site::new(&[("content/courses/c/k.cu", code), ("content/courses/c/one.md", note)]);
    let page = site.build_cleanly().main("api/cudaFree/");
    assert_holds(
        &page,
        &[
            r#"one/#own">One"#,
            r#"one/#own">Own"#,
            "one/#included",
            r#"#L2">Line 2"#,
            r#"#L4">Line 4"#,
        ],
    );
    assert_lacks(&page, &["#prose", "#L1", "#L3"]);
}
