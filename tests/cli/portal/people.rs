//! Profiles, and the index of people.

use crate::support::{Site, assert_holds, assert_lacks};

const RECORDS: &str = "
@misc{a, title={CUDA}, type={course}, author={Zeta, Ada}, eventdate={2021-04-24}}
@misc{b, title={MPI}, type={course}, author={Zeta, Ada}, eventdate={2022-04-24}}
@misc{c, title={CUDA}, type={course}, author={Zeta, Ada}, eventdate={2023-04-24}}
@article{d, title={Warps}, author={Alpha, Kim}, year=2020}";

#[test]
fn a_profile_heads_the_runs_which_are_grouped_by_course() {
    let profile = "---\naffiliation: North Centre\norcid: https://orcid.org/0000-0002-1694-233x\n\
        website: https://example.org/ada\nimage: ada.svg\n---\nShe teaches [CUDA](/courses/cuda/).";
    let site = Site::new(&[
        ("content/a.bib", RECORDS),
        ("content/people/ada-zeta.md", profile),
        ("content/people/ada.svg", "<svg/>"),
    ]);
    let page = site.build_cleanly().main("people/ada-zeta/");
    assert_holds(
        &page,
        &[
            "North Centre",
            "example.org/ada",
            "orcid.org/0000-0002-1694-233X",
            r#"src="../ada.svg""#,
        ],
    );
    assert_holds(
        &page,
        &["She teaches", ">CUDA</a></h3>", "2023", "2021", ">MPI</a></h3>", "2022"],
    );
    assert_holds(&site.page("people/ada-zeta-md/"), &["url=../ada-zeta/"]);
    assert_holds(
        &site.main("people/"),
        &["Ada Zeta", "North Centre", "3 runs", "Cited authors", "Alpha, Kim"],
    );
}

#[test]
fn a_profile_may_name_someone_new_and_another_note_stays_a_page() {
    let site = Site::new(&[
        (
            "content/people/noor.md",
            "---\ntitle: Noor Lind\naffiliation: South Centre\n---\nNew here.",
        ),
        ("content/people/team.md", "# The team"),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("people/noor-lind/"), &["South Centre", "New here."]);
    assert_holds(&site.page("people/noor/"), &["url=../noor-lind/"]);
    assert_holds(&site.main("people/team/"), &["The team"]);
    assert_lacks(&site.main("people/"), &["team"]);
}

#[test]
fn a_mistyped_orcid_and_a_script_as_website_are_left_out() {
    let profile = "---\norcid: 0000-0002-1825-0079\nwebsite: 'javascript:alert(1)'\n---";
    let site = Site::new(&[("content/a.bib", RECORDS), ("content/people/ada-zeta.md", profile)]);
    assert_eq!(site.build().warnings(), 2);
    assert_lacks(&site.main("people/ada-zeta/"), &["orcid.org", "javascript"]);
}

#[test]
fn the_placeholder_of_a_lesson_template_is_no_author() {
    let cff = "authors:\n  - {family-names: FIXME, given-names: FIXME}";
    let site = Site::course(&[("a.md", "# A"), ("CITATION.cff", cff)]);
    assert_lacks(&site.build_cleanly().main("people/"), &["FIXME"]);
}
