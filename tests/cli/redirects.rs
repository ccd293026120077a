//! `redirects`, in a course's settings and in site.yaml.

use crate::support::{Site, assert_holds};

fn site(settings: (&str, &str)) -> Site {
    let site = Site::course(&[("new/a.md", "# A"), ("new/b.md", "# B"), ("new/k.cu", "int x;")]);
    site.write(settings.0, settings.1);
    site
}

#[test]
fn a_path_or_an_address_leads_to_the_end_of_its_chain() {
    let table = "redirects:\n  first.md: second.md\n  second/: new/a.md\n  old.cu: new/k.cu\n";
    let site = site(("content/courses/c.yaml", table));
    site.build_cleanly();
    assert_holds(&site.page("courses/c/first/"), &["refresh", "../new/a/"]);
    assert_holds(&site.page("courses/c/second/"), &["refresh", "../new/a/"]);
    assert_holds(&site.page("courses/c/old.cu.html"), &["refresh", "new/k.cu.html"]);
}

#[test]
fn a_renamed_course_keeps_every_address_with_one_line() {
    let site = site(("site.yaml", "redirects:\n  courses/gone/*: courses/c/*\n"));
    site.build_cleanly();
    assert_holds(&site.page("courses/gone/"), &["refresh", "../c/"]);
    assert_holds(&site.page("courses/gone/new/b/"), &["refresh", "c/new/b/"]);
}

#[test]
fn the_lines_that_a_build_gives_for_lost_lessons_keep_their_addresses() {
    let site = Site::course(&[
        ("a.md", "# A"),
        ("b.md", "# B"),
        ("day/c.md", "# C"),
        ("day/d.md", "# D"),
        ("day/e.md", "# E"),
    ]);
    site.build();
    site.write("content/courses/c/first.md", "# A");
    for name in ["a.md", "b.md", "day/c.md"] {
        std::fs::remove_file(site.path(&format!("content/courses/c/{name}"))).unwrap();
    }
    let said = site.build().stderr;
    let advice = said.lines().skip_while(|line| line.trim() != "redirects:").take(4);
    site.write("content/courses/c.yaml", advice.collect::<Vec<_>>().join("\n"));
    site.build_cleanly();
    assert_holds(&site.page("courses/c/a/"), &["refresh", "../first/"]);
    assert!(site.publishes("courses/c/b/") && site.publishes("courses/c/day/c/"));
}

#[test]
fn one_that_leads_nowhere_or_in_a_circle_is_a_warning() {
    let site = site(("content/courses/c.yaml", "redirects:\n  x.md: y.md\n  y.md: x.md\n"));
    assert_holds(&site.build().stderr, &["`x.md` cannot lead to `y.md`"]);
    assert!(!site.publishes("courses/c/x/"));
}

#[test]
fn one_does_not_replace_a_page() {
    let site = site(("content/courses/c.yaml", "redirects:\n  new/a.md: new/b.md\n"));
    assert_eq!(site.build().warnings(), 1);
    assert_holds(&site.main("courses/c/new/a/"), &["<h1>A</h1>"]);
}
