//! A course on its card, and at the top of its page.

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="9"/>"#;

fn card(site: &Site, course: &str) -> String {
    let index = site.main("courses/");
    let link = format!(r#"<a href="{course}/">"#);
    index
        .split("<li")
        .find(|card| card.contains(&link))
        .unwrap()
        .to_owned()
}

#[test]
fn a_cover_is_the_image_else_a_title_slide_else_a_pattern() {
    let site = Site::new(&[
        ("content/courses/own.yaml", "image: cover.svg"),
        ("content/courses/own/cover.svg", PICTURE),
        ("content/courses/own/talk.pdf", &PLAIN_PDF),
        ("content/courses/beside.yaml", "image: beside.svg"),
        ("content/courses/beside.svg", PICTURE),
        ("content/courses/beside/a.md", "# A"),
        ("content/courses/deck/1.md", "# One"),
        ("content/courses/deck/2.pdf", &PLAIN_PDF),
        ("content/courses/plain/README.md", "---\nimage: /assets/og.png\n---\n# Plain"),
        ("content/courses/other/a.md", "# A"),
        ("content/a.bib", "@misc{k, title={Talk}, type={talk}, year=2020, slides={talk.pdf}}"),
        ("content/talk.pdf", &PLAIN_PDF),
    ]);
    site.build_cleanly();
    assert_holds(&card(&site, "own"), &[r#"src="own/cover.svg""#]);
    assert_holds(&card(&site, "beside"), &[r#"src="beside.svg""#]);
    assert_holds(&card(&site, "deck"), &[r#"src="deck/2.pdf.png""#]);
    assert_holds(&card(&site, "talk"), &[r#"src="../talk.pdf.png""#]);
    let pattern = |course| {
        card(&site, course)
            .split(['<', '>'])
            .filter(|tag| tag.starts_with("path"))
            .collect::<String>()
    };
    assert!(!pattern("plain").is_empty());
    assert_ne!(pattern("plain"), pattern("other"));
}

#[test]
fn an_image_that_is_kept_back_is_reported_and_stays_back() {
    let site = Site::new(&[
        ("content/courses/c.yaml", "image: exam.svg\nexclude: [exam.svg]"),
        ("content/courses/c/exam.svg", PICTURE),
        ("content/courses/c/a.md", "# A"),
    ]);
    assert_holds(&site.build().stderr, &["`exam.svg` is no picture that is published"]);
    assert!(!site.publishes("courses/c/exam.svg"));
    assert_holds(&card(&site, "c"), &["<svg"]);
}

#[test]
fn a_card_tells_what_its_course_holds() {
    let site = Site::course(&[
        ("1.md", "# Threads\n\n```fortran\n!$acc parallel loop\n```"),
        ("2.pdf", &PLAIN_PDF),
        ("exercise.md", "# Add"),
        ("add.cu", "int main() { cudaMalloc(&p, 4); }"),
        ("scale.cu", "int main() { cudaFree(p); }"),
        ("gpu.py", "import cupy"),
        ("Makefile", "all:"),
    ]);
    site.write("content/courses/c.yaml", "provider: North Centre");
    site.build_cleanly();
    let card = card(&site, "c");
    assert_holds(&card, &["North Centre", "Threads · 2 · Add", ">CUDA<", ">CuPy<", ">OpenACC<"]);
    assert_holds(&card, &[">C++<", ">Fortran<", ">Python<", "3 lessons", "2 slides", "1 exercise"]);
    assert_lacks(&card, &["Make"]);
}

#[test]
fn featured_courses_lead_and_one_of_records_has_a_card() {
    let site = Site::new(&[
        ("content/courses/a/1.md", "# One"),
        ("content/courses/z.yaml", "featured: true"),
        ("content/courses/z/1.md", "# One"),
        ("content/a.bib", "@misc{k, title={Past}, type={course}, year=2020}"),
    ]);
    site.build_cleanly();
    let home = site.main("");
    assert_holds(&home, &["Featured", "courses/z/", "Courses", "courses/a/", "courses/past/"]);
    assert_holds(&site.main("courses/"), &[r#""z/""#, r#""a/""#]);
}

#[test]
fn a_long_readme_follows_the_lessons_and_loses_its_badges() {
    let readme = format!(
        "# Course\n\n[![CI](https://github.com/o/r/actions/workflows/ci.yml/badge.svg)](https://ci.example.org)\n\
         ![Stars](https://img.shields.io/stars)\n\n\
         <p align=\"center\"><a href=\"https://doi.org/10.1/x\"><img src=\"https://zenodo.org/badge/1.svg\"></a>\n\
         <a href=\"https://mybinder.org/v2/x\"><img src=\"https://mybinder.org/badge_logo.svg\"></a></p>\n\n\
         ![A plot](https://example.org/plot.png)\n\n{}",
        "Many words. ".repeat(200) + "The end."
    );
    let site = Site::course(&[("README.md", &readme), ("a.md", "# First")]);
    let page = site.build_cleanly().main("courses/c/");
    assert_holds(
        &page,
        &[
            "Start the course",
            r#"id="Lessons""#,
            r#"id="About""#,
            "badge_logo",
            "plot.png",
            "The end.",
        ],
    );
    assert_lacks(&page, &["badge.svg", "shields.io", "zenodo.org"]);

    site.write("content/courses/c/README.md", "# Course\n\nFew words.");
    assert_holds(&site.build_cleanly().main("courses/c/"), &["Few words.", r#"id="Lessons""#]);
}

#[test]
fn every_page_of_a_superseded_course_leads_on() {
    let site = Site::course(&[("a.md", "# A"), ("b.pdf", &PLAIN_PDF), ("k.cu", "int a;")]);
    site.write("content/courses/modern/index.md", "# Modern CUDA");
    site.write("content/courses/c.yaml", "superseded_by: modern");
    site.build_cleanly();
    for page in
        ["courses/c/", "courses/c/a/", "courses/c/b.pdf.html", "courses/c/k.cu.html", "print/c/"]
    {
        assert_holds(&site.main(page), &["superseded by", r#"modern/">Modern CUDA"#]);
    }
    site.write("content/courses/c.yaml", "superseded_by: moderm");
    assert_holds(
        &site.build().stderr,
        &["no other published course is named `moderm`", "`modern`"],
    );
}

#[test]
fn nothing_of_another_site_but_pictures_loads_unasked() {
    let site = Site::course(&[
        ("own.html", "<p>Own</p>"),
        (
            "a.md",
            "# A\n\n<iframe src=\"https://a.example/1?x=1&y=2\" title=\"Warps\"></iframe>\n\n\
             <embed src=\"//b.example/2.pdf\">\n\n<object data=\"https://c.example/3\"></object>\n\n\
             <video autoplay preload=\"auto\">\n<source src=\"https://d.example/4.mp4\">\n</video>\n\n\
             ![](https://e.example/5.mp4)\n\n<iframe src=\"own.html\"></iframe>",
        ),
    ]);
    let page = site.build_cleanly().main("courses/c/a/");
    assert_holds(
        &page,
        &[
            r#"href="https://a.example/1?x=1&amp;y=2"><b>Warps</b> Load this content from a.example"#,
        ],
    );
    assert_holds(
        &page,
        &[r#"href="//b.example/2.pdf""#, r#"href="https://c.example/3""#, r#"src="../own.html""#],
    );
    assert_lacks(&page, &[r#"src="https://a."#, r#"src="//"#, "data=", "autoplay"]);
    assert_eq!(page.matches(r#"preload="none""#).count(), 2);
}

#[test]
fn the_page_of_a_name_lists_a_lesson_of_several_editions_once() {
    let lesson = "# Memory\n\n```cuda\ncudaMalloc(&p, 4);\n```";
    let old = format!("{lesson}\n\n```cuda\ncudaFree(p);\n```");
    let site = Site::course(&[("2023/memory.md", &old), ("2024/memory.md", lesson)]);
    let page = site.build_cleanly().main("api/cudaMalloc/");
    assert_holds(&page, &["used in 1 lesson", "2024/memory/"]);
    assert_lacks(&page, &["2023/memory/"]);
    assert_holds(&site.main("api/cudaFree/"), &["2023/memory/"]);
}
