//! Named editions, the versions of a lesson, and what a year holds.

use crate::support::{Site, assert_holds, assert_lacks};

fn three_versions() -> Site {
    Site::new(&[
        ("content/courses/c/README.md", "# Kernels"),
        ("content/courses/c/1-basics.md", "# Basics\n\nLaunch many threads. <!-- private -->"),
        ("content/courses/c/2-graphs.md", "# Graphs"),
        ("content/courses/c@2024/1-basics.md", "# Basics\n\nLaunch few threads. <!-- private -->"),
        ("content/courses/c@2024/2-textures.md", "# Textures"),
        ("content/courses/c@2023/intro.rst", "Basics\n======\n\nLaunch few threads."),
        ("content/courses/c@2023/2-textures.md", "# Textures"),
    ])
}

#[test]
fn the_courses_page_is_todays_version_and_lists_its_editions_newest_first() {
    let site = three_versions();
    assert_holds(&site.build().stderr, &["1 course, 2 lessons"]);
    assert_eq!(site.lessons_in_order(), ["1-basics", "2-graphs"]);
    assert_holds(
        &site.main("courses/c/"),
        &["Start the course", "2 lessons", "../c@2024/", "../c@2023/"],
    );
    assert_holds(
        &site.main("courses/c@2024/"),
        &["Kernels", "earlier edition", "href=\"1-basics/\">Start"],
    );
    assert_lacks(&site.main("courses/"), &["c@2023"]);
}

#[test]
fn a_lesson_has_a_switch_to_its_versions_and_an_old_one_says_so() {
    let site = three_versions();
    site.build_cleanly();
    let switch = ["Version: 2023", "../../c/1-basics/\">current", "../../c@2024/1-basics/\">2024"];
    assert_holds(
        &site.main("courses/c@2023/intro/"),
        &[&switch[..], &["earlier edition", "../../c/1-basics/"]].concat(),
    );
    assert_holds(
        &site.main("courses/c/1-basics/"),
        &["Version: current", "c@2024", "c@2023/intro/"],
    );
    assert_lacks(&site.main("courses/c/1-basics/"), &["earlier edition"]);
    assert_holds(
        &site.main("courses/c@2024/2-textures/"),
        &["earlier edition", "href=\"../../c/\""],
    );
}

#[test]
fn changed_leads_to_a_diff_of_what_the_pages_show() {
    let site = three_versions();
    site.build_cleanly();
    assert_holds(
        &site.main("courses/c/"),
        &["Added", "Graphs", "Changed", "1-basics/changes.html", "Dropped", "Textures"],
    );
    let diff = site.page("courses/c/1-basics/changes.html");
    assert_holds(&diff, &["Launch", "<del>few</del> <ins>many</ins>", "threads"]);
    assert_lacks(&diff, &["private"]);
}

#[test]
fn a_diff_marks_both_ends_where_it_leaves_text_out() {
    let filler = "word ".repeat(20);
    let [old, new] = ["few", "many"].map(|change| format!("# A\n\n{filler}{change} {filler}\n"));
    let site =
        Site::new(&[("content/courses/c@2024/a.md", &old), ("content/courses/c/a.md", &new)]);
    let diff = site.build_cleanly().main("courses/c/a/changes.html");
    assert_holds(&diff, &["<p>… <span>word", "<ins>many</ins>", "word</span> …</p>"]);
}

#[test]
fn an_address_that_only_editions_have_leads_to_the_newest_version() {
    let site = three_versions();
    site.build_cleanly();
    assert_holds(&site.page("courses/c/2-textures/"), &["url=../../c@2024/2-textures/"]);
    assert_holds(&site.page("courses/c/intro/"), &["url=../1-basics/"]);
}

#[test]
fn a_course_with_only_editions_starts_in_the_newest() {
    let site =
        Site::new(&[("content/courses/c@v9/a.md", "# A"), ("content/courses/c@v10/a.md", "# A")]);
    site.build_cleanly();
    assert_holds(&site.main("courses/c/"), &["href=\"../c@v10/a/\">Start", "c@v10/", "c@v9/"]);
}

#[test]
fn an_edition_is_dated_and_tied_to_the_nearest_run() {
    let site = Site::new(&[
        ("content/courses/c/a.md", "# A"),
        ("content/courses/c@spring/a.md", "# A"),
        ("content/courses/c@spring.yaml", "date: 2023-04-20"),
        ("content/courses/c@v2/a.md", "# A"),
        ("content/courses/c@v2/CITATION.cff", "date-released: 2024-10-07"),
        ("content/courses/c@2019/a.md", "# A"),
        (
            "content/r.bib",
            "@misc{may, title = {C}, type = {course}, eventdate = {2023-05-08/2023-05-10}}
          @misc{june, title = {C}, type = {course}, eventdate = {2023-06-20}}
          @misc{october, title = {C}, type = {course}, eventdate = {2024-10-01}}",
        ),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("records/may/"), &["courses/c@spring/"]);
    assert_lacks(&site.main("records/june/"), &["courses/c@"]);
    assert_holds(&site.main("years/2024/"), &["Editions", "c@v2/", "Teaching", "c@v2/\">Material"]);
    assert_lacks(&site.main("courses/c@2019/"), &["records/"]);
    assert_holds(&site.main("years/2019/"), &["c@2019/"]);
}

#[test]
fn a_dated_folder_with_lessons_is_material_of_its_year_and_no_event() {
    let site = Site::course(&[
        ("intensive-20250303/index.md", "# Intensive week"),
        ("intensive-20250303/a.md", "# A"),
        ("recipes/2day-20250602/README.md", "# Recipes"),
        ("recipes/2day-20251020/README.md", "# Recipes"),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("years/2025/"), &["Intensive week"]);
    assert_lacks(&site.main("years/2025/"), &["recipes/"]);
    assert_holds(&site.main("years/"), &["2025", "1 edition"]);
    assert_lacks(&site.main("years/"), &["Timeline", "taught"]);
}

#[test]
fn dated_folders_deep_in_a_course_leave_it_its_start() {
    let site = Site::course(&[
        ("1-a.md", "# A"),
        ("2-b.md", "# B"),
        ("3-c.md", "# C one"),
        ("plans/20240515/plan.md", "# Plan"),
        ("plans/20250425/plan.md", "# Plan"),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("courses/c/"), &["href=\"1-a/\">Start"]);
}

#[test]
fn a_file_that_editions_share_is_published_once() {
    let site = Site::new(&[]);
    for folder in ["c", "c@2024", "c@2023"] {
        site.write(
            &format!("content/courses/{folder}/a.md"),
            "# A\n\n![Grid](grid.svg) [Code](k.cu)",
        );
        site.write(&format!("content/courses/{folder}/grid.svg"), "<svg/>");
        site.write(&format!("content/courses/{folder}/k.cu"), "int x;");
    }
    site.write("content/courses/c@2023/k.cu", "int y;");
    let output = site.build_cleanly().output();
    let copies = |name: &str| output.keys().filter(|path| path.ends_with(name)).count();
    assert_eq!([copies("grid.svg"), copies("k.cu")], [1, 2]);
    assert_holds(&site.main("courses/c@2024/a/"), &["/grid.svg"]);
    assert_holds(&site.page("courses/c@2024/k.cu.html"), &["refresh"]);
}

#[test]
fn dated_folders_with_no_lesson_in_common_are_the_days_of_one_course() {
    let site = Site::course(&[("2024-05-02/mpi.md", "# MPI"), ("2024-05-03/omp.md", "# OpenMP")]);
    assert_holds(&site.build_cleanly().main("print/c/"), &["MPI", "OpenMP"]);
    assert_lacks(&site.main("courses/c/2024-05-02/mpi/"), &["earlier edition"]);
}

#[test]
fn a_course_counts_the_lessons_of_its_newest_dated_folder() {
    let paths = ["2023/a.md", "2023/b.md", "2024/a.md", "2024/b.md"];
    let site = Site::course(&paths.map(|path| (path, "Text.")));
    assert_holds(&site.build_cleanly().main("courses/"), &["2 lessons"]);
}

#[test]
fn a_language_standard_is_no_date_and_crays_reveal_is_no_library() {
    let paths = ["fortran2003/a.md", "Fortran-2008/a.md", "reveal/a.md", "reveal.js/a.md"];
    let site = Site::course(&paths.map(|path| (path, "Text.")));
    let output = site.build_cleanly().output();
    assert!(!output.keys().any(|path| path.starts_with("years/20")));
    assert_holds(&site.main("courses/"), &["3 lessons"]);
}
