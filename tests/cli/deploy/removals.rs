//! No deploy takes a course off the site by accident.

use std::fs;

use super::Hosting;
use crate::support::{assert_holds, assert_lacks};

const RECORD: &str = "@misc{run, title = {HIP}, type = {course}, year = 2020}";

/// A live site with the course `cuda`, and these files below `content/`.
fn live_site(files: &[(&str, &str)]) -> Hosting {
    let hosting = Hosting::new();
    for (path, text) in files {
        hosting.0.write(&format!("a/content/{path}"), text);
    }
    hosting.commit_and_push("a", "main");
    hosting.deploy("a", &[], 0);
    hosting
}

fn delete(hosting: &Hosting, course: &str) {
    fs::remove_dir_all(hosting.path("a/content/courses").join(course)).unwrap();
}

/// Makes the branch one whose manifest lists only files, as version 0.1 wrote it.
fn forget_courses(hosting: &Hosting) {
    let mut manifest: serde_json::Value =
        serde_json::from_str(&hosting.published(".coursebook-files")).unwrap();
    manifest.as_object_mut().unwrap().remove("courses").unwrap();
    hosting.push_by_hand(".coursebook-files", &manifest.to_string());
}

#[test]
fn each_course_and_edition_that_would_go_must_be_named() {
    let hosting = live_site(&[("courses/hip/a.md", "A"), ("courses/hip@2020/a.md", "A")]);
    delete(&hosting, "hip");
    delete(&hosting, "hip@2020");
    let printed = hosting.deploy("a", &[], 1);
    assert_holds(
        &printed,
        &["`hip` would go", "`hip@2020` would go", "--remove hip --remove hip@2020"],
    );
    assert_lacks(&printed, &["cuda"]);
    assert_lacks(&hosting.deploy("a", &["--remove", "hip"], 1), &["`hip` would go"]);
    hosting.deploy("a", &["--remove-all-courses"], 1);
    assert_eq!(hosting.commits(), 1);

    let both = ["--remove", "hip", "--remove", "hip@2020"];
    hosting.deploy("a", &both, 0);
    assert_lacks(&hosting.files(), &["courses/hip"]);
    assert_holds(&hosting.deploy("a", &both, 0), &["Unchanged"]);
}

#[test]
fn all_courses_go_at_once_on_request() {
    let hosting = live_site(&[("courses/hip/a.md", "A")]);
    delete(&hosting, "");
    assert_holds(&hosting.deploy("a", &[], 1), &["--remove cuda --remove hip"]);
    hosting.deploy("a", &["--remove-all-courses"], 0);
    assert_lacks(&hosting.files(), &["courses/cuda", "courses/hip"]);
}

#[test]
fn remove_does_not_pass_over_a_course_that_is_still_there() {
    let hosting = Hosting::new();
    assert_holds(&hosting.deploy("a", &["--remove", "cuda"], 1), &["still part of the site"]);
}

#[test]
fn a_course_that_becomes_a_draft_or_is_excluded_would_go() {
    let hosting = live_site(&[("courses/hip/a.md", "A")]);
    hosting
        .0
        .write("a/content/courses/hip/README.md", "---\ndraft: true\n---\n");
    hosting.0.write("a/site.yaml", "exclude: courses/cuda");
    assert_holds(&hosting.deploy("a", &[], 1), &["--remove cuda --remove hip"]);
}

#[test]
fn the_page_that_a_record_gives_a_course_does_not_stand_for_its_material() {
    for only_file in ["courses/hip/a.md", "courses/hip/README.md"] {
        let hosting = live_site(&[(only_file, "# HIP"), ("runs.bib", RECORD)]);
        delete(&hosting, "hip");
        assert_holds(&hosting.deploy("a", &[], 1), &["`hip` would keep its page, but none"]);
        hosting.deploy("a", &["--remove", "hip"], 0);
        assert_holds(&hosting.deploy("a", &[], 0), &["Unchanged"]);

        fs::remove_file(hosting.path("a/content/runs.bib")).unwrap();
        assert_holds(&hosting.deploy("a", &[], 1), &["`hip` would go"]);
    }
}

#[test]
fn a_course_that_lives_on_as_redirects_has_gone() {
    let hosting = live_site(&[("courses/hip/a.md", "A")]);
    delete(&hosting, "hip");
    let moved = "---\naliases: [/courses/hip/, /courses/hip/a/]\n---\nA";
    hosting.0.write("a/content/moved.md", moved);
    assert_holds(&hosting.deploy("a", &[], 1), &["`hip` would go"]);
    hosting.deploy("a", &["--remove", "hip"], 0);
    assert_holds(&hosting.files(), &["courses/hip/a/index.html", "courses/hip/index.html"]);

    forget_courses(&hosting);
    hosting.0.write("a/content/moved.md", "A");
    hosting.deploy("a", &[], 0);
    assert_lacks(&hosting.files(), &["courses/hip"]);
}

#[test]
fn a_branch_whose_manifest_lists_no_courses_is_guarded_too() {
    let hosting = live_site(&[("courses/hip/a.md", "A"), ("runs.bib", RECORD)]);
    forget_courses(&hosting);
    delete(&hosting, "");
    assert_holds(&hosting.deploy("a", &[], 1), &["`cuda` would go", "`hip` would keep its page"]);
}

#[test]
fn a_sparse_checkout_without_a_course_or_a_part_of_one_is_refused() {
    let hosting = live_site(&[("courses/hip/day1/a.md", "A"), ("courses/hip/day2/b.md", "B")]);
    hosting.git("", "clone -q --sparse remote.git b");
    hosting.git("b", "sparse-checkout set --cone content/courses/cuda");
    assert_holds(&hosting.deploy("b", &[], 1), &["`hip` would go"]);
    hosting.git("b", "sparse-checkout add content/courses/hip/day1");
    assert_holds(&hosting.deploy("b", &[], 1), &["`hip` would lose files", "`day2/b.md`"]);
    assert_eq!(hosting.commits(), 1);

    hosting.deploy("b", &["--remove", "hip"], 0);
    assert_lacks(&hosting.files(), &["day2"]);
    assert_holds(&hosting.deploy("b", &[], 0), &["Unchanged"]);
}

#[test]
fn a_sparse_checkout_of_a_courses_own_repository_is_refused() {
    let hosting = Hosting::new();
    let course = "a/content/courses/hip";
    hosting.0.write(&format!("{course}/day1/a.md"), "A");
    hosting.0.write(&format!("{course}/day2/b.md"), "B");
    crate::git::commit_all(&hosting.0, course);
    hosting.deploy("a", &[], 0);
    hosting.git(course, "sparse-checkout set --cone day1");
    assert_holds(&hosting.deploy("a", &[], 1), &["`hip` would lose files", "`day2/b.md`"]);
}

#[test]
fn a_sparse_checkout_without_the_sites_own_files_is_refused() {
    let hosting = live_site(&[("records/runs.bib", RECORD)]);
    hosting.git("a", "sparse-checkout set --cone content/courses");
    assert_holds(&hosting.deploy("a", &[], 1), &["leaves out `content/records/runs.bib`"]);
}

#[test]
fn a_lesson_may_go_from_a_whole_checkout() {
    let hosting = live_site(&[("courses/cuda/two.md", "Two")]);
    fs::remove_file(hosting.path("a/content/courses/cuda/two.md")).unwrap();
    hosting.deploy("a", &[], 0);
    assert_lacks(&hosting.files(), &["cuda/two"]);
}
