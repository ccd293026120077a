//! `site.yaml`, `NAME.yaml` and front matter.

use crate::support::{Site, assert_holds, assert_lacks};

#[test]
fn all_faults_of_a_run_are_reported_at_once() {
    let site = Site::new(&[
        ("site.yaml", "title: T\nbase_ulr: x\nrepository: nowhere\nbibliography: gone\n"),
        ("content/courses/c.yaml", "sumary: S\nrecords: pfa_overlpa\n"),
        ("content/courses/c/a.md", "```c file=none.c\n```\n"),
        ("content/r.bib", "@misc{pfa_overlap, title={T}, year=2012}"),
    ]);
    assert_holds(
        &site.build_fails(),
        &[
            "c.yaml:1:1",
            "did you mean `summary`?",
            "c.yaml:2:10",
            "did you mean `pfa_overlap`?",
            "cannot include `none.c`",
            "site.yaml:2:1",
            "did you mean `base_url`?",
            "not a web address",
            "`gone` does not exist",
        ],
    );
}

#[test]
fn invalid_front_matter_is_skipped_with_a_warning() {
    let site = Site::new(&[("content/a.md", "---\nlang: en\ntitle: a: b\n---\n# Shown\n")]);
    assert_holds(&site.build().stderr, &["warning: invalid YAML", "content/a.md:3:"]);
    assert_lacks(&site.main("a/"), &["lang: en"]);
}

#[test]
fn a_rule_at_the_top_is_not_front_matter() {
    let site = Site::new(&[("content/a.md", "---\n\n# First slide\n\nWords here.\n\n---\n\nMore")]);
    assert_holds(&site.build_cleanly().main("a/"), &["Words here.", "More"]);
}

#[test]
fn a_courses_yaml_outranks_its_readme() {
    let site = Site::new(&[
        ("content/courses/c.yaml", "title: Outer\ntopics: mpi"),
        ("content/courses/c/README.md", "---\ntitle: Inner\nlevel: Expert\n---"),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/"), &["Outer", "Expert"]);
    assert!(site.publishes("topics/mpi/") && !site.publishes("courses/c.yaml"));
}

#[test]
fn joining_spellings_keeps_a_family_name_whole() {
    let records = "@misc{a, title={A}, year=2020, author={Vila Abad, A. and Muster, Kim}}
        @misc{b, title={B}, year=2021, author={Ana Vila Abad}}";
    let site = Site::new(&[
        ("site.yaml", "people:\n  Ana Vila Abad: ['Vila Abad, A.']"),
        ("content/r.bib", records),
    ]);
    let index = site.build_cleanly().main("people/");
    let [muster, vila] = ["kim-muster/", "ana-vila-abad/"].map(|it| index.find(it).expect(it));
    assert!(muster < vila, "she is listed under V, not under A: {index}");
    assert_holds(&site.main("people/ana-vila-abad/"), &["records/b/", "records/a/"]);
}

#[test]
fn a_lessons_authors_are_its_own_alone() {
    let site = Site::new(&[
        ("site.yaml", "people:\n  Ada Example: [A. Example]"),
        ("content/r.bib", "@misc{run, title={C}, type={course}, year=2020, author={Teacher, Tom}}"),
        ("content/courses/c/a.md", "---\nauthor: A. Example, Kim Muster\n---"),
        ("content/courses/c/b.md", "Text"),
    ]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a/"),
        &["people/ada-example/", "people/kim-muster/"],
    );
    assert_lacks(&site.page("courses/c/b/"), &["Teacher"]);
}

#[test]
fn a_teaching_file_makes_courses_of_all_its_entries() {
    let site = Site::new(&[
        ("site.yaml", "teaching: taught.bib"),
        ("taught.bib", "@book{b, title={Warps}, year=2020}"),
    ]);
    assert!(site.build_cleanly().publishes("courses/warps/"));
}

#[test]
fn yaml_that_expands_or_nests_without_end_is_refused() {
    let aliases: String = (1..30)
        .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1))
        .collect();
    for text in [format!("a0: &a0 x\n{aliases}"), format!("title: {}", "[".repeat(100_000))] {
        assert_holds(&Site::new(&[("site.yaml", &text)]).build_fails(), &["limit", "site.yaml"]);
    }
}

#[test]
fn other_tools_dates_and_switches_in_front_matter_are_understood() {
    let fronts =
        ["publishDate: 2020-01-02 10:00:00 +0100", "pubDate: Jul 08 2022", "exclude: false"];
    for front in fronts {
        let site = Site::course(&[("a.md", &format!("---\n{front}\n---\n# A"))]);
        assert!(site.build_cleanly().publishes("courses/c/a/"), "{front}");
    }
}
