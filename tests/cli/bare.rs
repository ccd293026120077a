//! The outline of a course that has no project file.

use crate::support::{Site, assert_holds, assert_lacks};

fn course(notes: &[&str]) -> Site {
    Site::course(&notes.iter().map(|note| (*note, "Text")).collect::<Vec<_>>())
}

#[test]
fn the_lists_and_tables_of_a_readme_give_the_order() {
    let site = course(&[
        "atomics.md",
        "memory/README.md",
        "threads/b.md",
        "threads/a.md",
        "beside.md",
        "setup.md",
    ]);
    site.write(
        "content/courses/c/README.md",
        "See [atomics](atomics.md) too.\n\n| When | What |\n|-|-|\n| 9 | [B](threads/b.md), [A](threads/a.md) |\n\
         | 10 | [Memory](https://github.com/team/c/tree/main/memory) |\n\n- [Atomics](atomics.md)",
    );
    assert_eq!(
        site.build_cleanly().lessons_in_order(),
        ["setup", "threads/b", "threads/a", "memory", "atomics", "beside"]
    );
}

#[test]
fn numbered_lessons_that_the_readme_passes_over_keep_their_places() {
    let site = course(&["1-a.md", "2-b.md", "3-c.md", "4-d.md"]);
    site.write("content/courses/c/README.md", "- [B](2-b.md)\n- [D](4-d.md)");
    assert_eq!(site.build_cleanly().lessons_in_order(), ["1-a", "2-b", "3-c", "4-d"]);
}

#[test]
fn openings_come_first_closings_last_and_lectures_before_their_exercises() {
    let order = [
        "welcome",
        "introduction",
        "set-up",
        "lecture1",
        "exercise1",
        "lecture2",
        "exercise2",
        "5-intro-to-mpi",
        "slides/x",
        "atomics",
        "exercises/x",
        "bonus",
        "wrap-up",
        "appendix",
    ];
    let notes: Vec<String> = order.iter().map(|name| format!("{name}.md")).collect();
    let site = course(&notes.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(site.build_cleanly().lessons_in_order(), order);
}

#[test]
fn frameworks_picture_folders_empty_notes_and_fragments_are_not_lessons() {
    let site = course(&[
        "z.md",
        "reveal.js/README.md",
        "reveal.js/demo.html",
        "img/README.md",
        "img/a.png",
        "notice.md",
    ]);
    site.write("content/courses/c/a.qmd", "{{< include notice.md >}}");
    site.write("content/courses/c/empty.md", "\n");
    site.write("content/courses/c/todo/README.md", "<!-- later -->");
    assert_eq!(site.build_cleanly().lessons_in_order(), ["a", "z"]);
    assert!(site.publishes("courses/c/reveal.js/") && site.publishes("courses/c/empty/"));
}

#[test]
fn lists_mark_exercises_and_keep_the_numbers_that_order_them() {
    let site = Site::course(&[
        ("01-threads.md", "# Threads"),
        ("02-sum/README.md", "# Sums"),
        ("02-sum/solution/sum.cu", ""),
        ("03-x.md", "# 3. Scans"),
    ]);
    site.build_cleanly();
    for list in [site.main("courses/c/"), site.page("courses/c/01-threads/")] {
        assert_holds(&list, &["01 Threads", "02 Sums", "Exercise", ">3. Scans"]);
    }
    assert_holds(&site.main("courses/c/01-threads/"), &["<h1>Threads"]);
    assert_lacks(&site.main("courses/c/01-threads/"), &["Exercise"]);
}

#[test]
#[cfg(unix)]
fn what_links_make_reachable_twice_is_published_once() {
    let site = Site::course(&[
        ("common/a.md", "![](a.png)"),
        ("common/a.png", "PICTURE"),
        ("b.md", "[a](mirror/a.md) ![](mirror/a.png)"),
    ]);
    std::os::unix::fs::symlink("common", site.path("content/courses/c/mirror")).unwrap();
    assert_eq!(site.build_cleanly().lessons_in_order(), ["b", "common/a"]);
    assert_holds(&site.page("courses/c/mirror/a/"), &["refresh", "common/a/"]);
    assert_holds(&site.main("courses/c/b/"), &["../common/a/", "../common/a.png"]);
    assert_eq!(site.output().values().filter(|bytes| *bytes == b"PICTURE").count(), 1);
}

#[test]
fn a_beginning_and_a_folders_only_task_pair_with_their_solutions() {
    let site = Site::course(&[
        ("x_begin.cu", "a"),
        ("x_solution.cu", "b"),
        ("y/heat.cu", "a"),
        ("y/solution/tiled.cu", "b"),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("courses/c/x_begin.cu.html"), &["x_solution.cu.html"]);
    assert_holds(&site.main("courses/c/y/heat.cu.html"), &["solution/tiled.cu.html"]);
}
