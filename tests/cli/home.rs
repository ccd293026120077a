//! The ways in for a newcomer. tests/browser/home.spec.js has what scripts add.

use crate::support::{Site, assert_holds, assert_lacks};

fn site(courses: &[(&str, &str)]) -> Site {
    let record = "@misc{k, title={Only a Talk}, type={talk}, eventdate={2099-04-12/2099-04-14},
        url={https://example.org/join}, registration={https://example.org/join}}";
    let site = Site::new(&[("content/a.bib", record)]);
    for (name, settings) in courses {
        site.write(&format!("content/courses/{name}.yaml"), format!("title: {name}\n{settings}"));
        site.write(&format!("content/courses/{name}/lesson.md"), "# Lesson");
    }
    site.build_cleanly();
    site
}

#[test]
fn the_home_page_leads_with_counts_then_runs_then_levels() {
    let site = site(&[
        ("tuning", "level: Advanced"),
        ("loose", ""),
        ("staff", "level: Staff"),
        ("bridge", "level: Beginner to intermediate"),
        ("first", "level: Beginner"),
        ("shell", "level: beginner"),
    ]);
    let home = site.main("");
    let order = [
        "totals",
        "Only a Talk",
        ">first<",
        ">shell<",
        ">bridge<",
        ">tuning<",
        ">staff<",
        ">loose<",
        ">Only a Talk<",
        "Timeline",
    ];
    assert_holds(&home, &order);
    assert_eq!(home.matches(r#"class="level""#).count(), 5);
}

#[test]
fn without_scripts_a_run_is_neither_coming_nor_past() {
    let page = site(&[]).main("courses/only-a-talk/");
    assert_holds(
        &page,
        &["<h2>Dates</h2>", r#"data-until="2099-04-14""#, "Website", ">Registration<"],
    );
    assert_lacks(&page, &[">Taught<", ">Coming up<"]);
}

#[test]
fn a_course_shows_what_to_take_before_and_after_it() {
    let site = site(&[("a", ""), ("b", "prerequisites: [a, A, b]"), ("c", "prerequisites: [b]")]);
    assert_holds(
        &site.main("courses/b/"),
        &["Prerequisites", r#""../a/""#, "Take next", r#"<ul><li><a href="../c/">"#],
    );
    assert_holds(
        &site.main("courses/a/"),
        &["Take next", r#"<ul><li><a href="../b/">b</a></li></ul>"#],
    );
    assert_lacks(&site.main("courses/c/"), &["Take next"]);
}
