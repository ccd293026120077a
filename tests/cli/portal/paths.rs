//! Learning paths. tests/browser/portal.spec.js has what scripts add.

use crate::support::{Site, assert_holds, assert_lacks};

fn site(steps: &str) -> Site {
    let lesson =
        |title: &str, minutes: u32| format!("---\ntitle: {title}\nduration: {minutes}\n---\nText.");
    Site::new(&[
        ("content/courses/c/warps.md", &lesson("Warps", 30)),
        ("content/courses/c/loose.md", "# Loose"),
        ("content/courses/c/exam.md", "---\ntitle: Exam\ndraft: true\n---"),
        ("content/courses/d/index.md", "# Many GPUs"),
        ("content/courses/d/1.md", &lesson("Halos", 45)),
        ("content/courses/d/2.md", &lesson("Overlap", 60)),
        (
            "content/paths/first.md",
            &format!("---\ntitle: First steps\nsteps: [{steps}]\n---\nFor you."),
        ),
    ])
}

#[test]
fn a_path_lists_lessons_and_courses_with_their_time() {
    let site = site("c/warps.md, c/exam.md, d");
    let page = site.build_cleanly().main("paths/first/");
    assert_holds(
        &page,
        &["2 steps", "3 lessons", "2 h 15 min", r#"c/warps/">Start the path"#, "For you."],
    );
    assert_holds(
        &page,
        &[">Warps<", "30 min", ">Many GPUs<", "1 h 45 min", ">Halos<", ">Overlap<"],
    );
    assert_lacks(&page, &["Exam", "exam"]);
    assert_holds(
        &site.page(""),
        &[r#"paths/">Paths"#, "Learning paths", r#"paths/first/">First steps"#],
    );
    assert_holds(&site.main("paths/"), &[r#"first/">First steps"#, "Warps", "Many GPUs"]);
}

#[test]
fn a_step_without_a_time_makes_the_sum_a_least_one() {
    assert_holds(
        &site("c/warps, c/loose").build_cleanly().main("paths/first/"),
        &["at least 30 min"],
    );
}

#[test]
fn a_mistyped_step_is_reported_with_the_one_that_was_meant() {
    let site = site("c/wraps.md, d");
    assert_holds(
        &site.build().stderr,
        &["the step `c/wraps.md` is no lesson or course", "`c/warps.md`"],
    );
    assert_holds(&site.main("paths/first/"), &["1 step<"]);
}
