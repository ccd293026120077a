//! Links between sources keep working, and dead ones are reported.

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

fn course_with(note: &str) -> Site {
    Site::new(&[
        ("content/courses/c/docs/note.md", note),
        (
            "content/courses/c/docs/other.md",
            "## Set-up: première\n\n## Twice\n\n## Twice\n<a name='Raw'></a>\n",
        ),
        ("content/courses/c/docs/my größe.md", "Text"),
        ("content/courses/c/hw/readme.MD", "# Homework"),
        ("content/courses/c/code/k.cu", "int a;\nint b;\nint c;\n"),
        ("content/courses/c/deck.pdf", &PLAIN_PDF),
    ])
}

#[test]
fn links_lead_to_the_pages_of_their_sources() {
    for (written, href) in [
        ("other.md", "../other/"),
        ("./other.md#set-up-première", "../other/#set-up-premi%C3%A8re"),
        ("other.md#Raw", "../other/#Raw"),
        ("<my größe.md>", "../my%20gr%C3%B6%C3%9Fe/"),
        ("my%20gro%CC%88%C3%9Fe.md", "../my%20gr%C3%B6%C3%9Fe/"),
        ("../hw", "../../hw/"),
        ("../hw/readme.MD#homework", "../../hw/#homework"),
        ("../code/", "../../code/"),
        ("..", "../../"),
        ("../code/k.cu#L2-L3", "../../code/k.cu.html#L2"),
        ("../deck.pdf#page=3", "../../deck.pdf#page=3"),
        ("/code/k.cu", "../../code/k.cu.html"),
        ("/years/", "../../../../years/"),
        ("/records.bib", "../../../../records.bib"),
        // As written for MkDocs' and Jekyll's output.
        ("../other/", "../other/"),
        ("../other/#twice_1", "../other/#twice-1"),
        ("../other/#set-up-premiere", "../other/#set-up-premi%C3%A8re"),
        ("../../deck.pdf", "../../deck.pdf"),
        ("other.html", "../other/"),
    ] {
        let site = course_with(&format!("[link]({written})"));
        assert_holds(
            &site.build_cleanly().main("courses/c/docs/note/"),
            &[&format!(r#"<a href="{href}">link"#)],
        );
    }
}

#[test]
fn links_in_raw_html_are_followed_too() {
    let site = course_with(
        "<p>\n<a href=other.md>a</a> <a download href='../code/k.cu'>b</a> <embed src=\"../deck.pdf\">\n</p>",
    );
    assert_holds(
        &site.build_cleanly().main("courses/c/docs/note/"),
        &[r#"href="../other/""#, r#"href="../../code/k.cu""#, r#"src="../../deck.pdf""#],
    );
}

#[test]
fn each_dead_link_is_a_warning_with_its_line_and_the_nearest_match() {
    let site = course_with(
        "[a](othre.md)\n[b](k.cu)\n[c](other.md#twize)\n[d](../code/k.cu#L9)\n\n<p>\n<img src=none.png>\n</p>\n",
    );
    let run = site.build();
    assert_eq!(run.warnings(), 5);
    assert_holds(
        &run.stderr,
        &[
            "note.md:1:5",
            "did you mean `other.md`?",
            "note.md:2:5",
            "did you mean `../code/k.cu`?",
            "did you mean `twice`?",
            "`#L1` to `#L3`",
            "note.md:7:10",
        ],
    );
    assert_eq!(site.run(&["check", "--strict"]).status, 1);
}

#[test]
fn a_link_in_the_wrong_letter_case_is_reported_and_mended() {
    let site = course_with("[a](Other.md#Twice)");
    assert_holds(&site.build().stderr, &["wrong letter case", "did you mean `other.md`?"]);
    assert_holds(&site.main("courses/c/docs/note/"), &[r#"href="../other/#twice""#]);
}

#[test]
fn slides_and_video_stand_beside_a_lesson() {
    let site = course_with("---\nslides: ../deck.pdf\nvideo: https://example.org/v\n---\nText");
    assert_holds(
        &site.build_cleanly().main("courses/c/docs/note/"),
        &[r#"href="../../deck.pdf""#, r#"href="https://example.org/v""#],
    );
}

#[test]
fn a_linked_file_from_outside_content_is_published_below_files() {
    let site = Site::new(&[
        ("content/a.md", "[talk](../talks/t.pdf)"),
        ("talks/t.pdf", "%PDF"),
        ("talks/unlinked.pdf", "%PDF"),
    ]);
    assert_holds(&site.build_cleanly().main("a/"), &[r#"href="../files/talks/t.pdf""#]);
    assert!(site.publishes("files/talks/t.pdf") && !site.publishes("files/talks/unlinked.pdf"));
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_inside_the_site_and_skipped_otherwise() {
    let site = Site::new(&[("shared/k.cu", "int a;"), ("content/courses/c/index.md", "Text")]);
    let outside = Site::new(&[("secret.txt", "x")]);
    let link = |name: &str, target: &std::path::Path| {
        std::os::unix::fs::symlink(target, site.path("content/courses/c").join(name)).unwrap()
    };
    link("code", "../../../shared".as_ref());
    link("dangling", "nowhere".as_ref());
    link("loop", "..".as_ref());
    link("out.txt", &outside.path("secret.txt"));
    link("top", site.root());
    let run = site.build();
    assert_holds(
        &run.stderr,
        &["leads nowhere", "above itself", "leads out of the site", "above itself"],
    );
    assert_eq!(run.warnings(), 4);
    assert!(site.publishes("courses/c/code/k.cu.html") && !site.publishes("courses/c/out.txt"));
}

#[test]
fn among_thousands_of_headings_other_spellings_are_found_and_a_near_one_suggested() {
    let headings: String = (0..1000)
        .map(|number| format!("## Step {number}\n\n## Café {number}\n\n"))
        .collect();
    let site =
        Site::course(&[("a.md", "[a](b.md#cafe-777) [b](b.md#step-777x)"), ("b.md", &headings)]);
    let run = site.build();
    assert_eq!(run.warnings(), 1);
    assert_holds(&run.stderr, &["dead anchor `#step-777x`", "did you mean `step-777`?"]);
    assert_holds(&site.main("courses/c/a/"), &["../b/#caf%C3%A9-777"]);
}

#[test]
fn a_dead_link_is_marked_text_and_a_missing_picture_is_a_note() {
    let site = Site::course(&[("a.md", "# A\n\n[The sheet](gone.md) ![A grid](grid.png)")]);
    assert_eq!(site.build().warnings(), 2);
    let page = site.main("courses/c/a/");
    assert_holds(&page, &["data-dead", "The sheet", "A grid"]);
    assert_lacks(&page, &["href=\"gone", "href=\"../gone", "<img"]);
}
