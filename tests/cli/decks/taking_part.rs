use super::{
    all_text, course,
    files::{Pdf, pptx, shape, slide},
};
use crate::{
    serve::client::Server,
    support::{assert_holds, assert_lacks},
};

fn deck(title: &str, lines: &[&str]) -> Vec<u8> {
    Pdf::of([slide(title, &[]), slide("Details", lines)]).bytes()
}

#[test]
fn next_leads_through_decks() {
    let site =
        course(&[("1.md", b"# One"), ("2/slides.pdf", &deck("Two", &[])), ("3.md", b"# Three")]);
    assert_holds(
        &site.build_cleanly().main("courses/c/1/"),
        &[r#"rel="next" href="../2/slides.pdf.html""#, "Two"],
    );
    assert_holds(
        &site.main("courses/c/2/slides.pdf.html"),
        &[r#"rel="prev" href="../1/""#, r#"rel="next" href="../3/""#],
    );
}

#[test]
fn a_deck_with_a_note_or_a_pdf_of_its_name_is_that_lessons_other_form() {
    let powerpoint = pptx("", &[("", shape("title", &["Warps"]))], &[]);
    let site = course(&[
        ("a.md", b"# Threads"),
        ("a.pdf", &deck("Threads", &[])),
        ("b.pdf", &deck("Warps", &[])),
        ("b.pptx", &powerpoint),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/"), &["2 lessons", ">Threads<", ">Warps<"]);
    assert_holds(
        &site.main("courses/c/a/"),
        &[r#""../a.pdf.html">PDF version"#, r#"rel="next" href="../b.pdf.html""#],
    );
    assert_holds(
        &site.main("courses/c/a.pdf.html"),
        &[r#""a/">Markdown version"#, r#"rel="next" href="b.pdf.html""#],
    );
    assert_holds(&site.main("courses/c/b.pdf.html"), &[r#""b.pptx">PowerPoint version"#]);
}

#[test]
fn a_link_leads_to_the_file_unless_it_names_a_slide() {
    let note = b"[a](d.pdf) [b](d.pdf#page=2) [c](d.pdf#slide-2) [d](d.pdf.html#slide-2)";
    let site = course(&[("a.md", note), ("d.pdf", &deck("Deck", &[]))]);
    let links = [
        r#""../d.pdf""#,
        r#""../d.pdf#page=2""#,
        r#""../d.pdf.html#slide-2""#,
        r#""../d.pdf.html#slide-2""#,
    ];
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &links);
}

#[test]
fn the_words_and_api_names_of_a_slide_lead_to_it() {
    let lines = [
        "Call cudaGraphLaunch, then MPI_Wait on the MPI_Request",
        "cudaMemcpy(a, b, n, cudaMemcpyHostToDevice);",
        "#pragma acc parallel loop",
        "Profile with nvprof",
    ];
    let site = course(&[("a.pdf", &deck("Graphs", &lines))]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a.pdf.html"),
        &["Uses retired features", "nvprof", "Functions and directives used"],
    );
    for name in ["cudaGraphLaunch", "MPI_Wait", "cudaMemcpy", "acc-parallel-loop"] {
        assert_holds(&site.main(&format!("api/{name}/")), &[r#"a.pdf.html#slide-2">Graphs"#]);
    }
    assert_lacks(&site.main("api/"), &["MPI_Request", "HostToDevice"]);
    assert_holds(
        &all_text(&site),
        &[r#""url":"courses/c/a.pdf.html""#, r#","slide-2","Details","Call cudaGraphLaunch"#],
    );
}

#[test]
fn a_records_slides_outside_any_course_are_searched() {
    let site = course(&[]);
    site.write(
        "content/a.bib",
        "@misc{t, title={Tiling at Scale}, year=2020, slides={talks/t.pdf}}",
    );
    site.write("content/talks/t.pdf", deck("Cover", &["Zqtiling"]));
    assert_holds(
        &site.build_cleanly().main("talks/t.pdf.html"),
        &["<h1>Tiling at Scale</h1>", "../records/t/"],
    );
    assert_holds(&site.main("records/t/"), &[r#"href="../../talks/t.pdf""#]);
    assert_holds(&all_text(&site), &[r#","slide-2","Details","Zqtiling""#]);
    assert_lacks(&site.page("people/"), &["t.pdf"]);
}

#[test]
fn a_deck_that_is_not_published_is_not_read() {
    let site = course(&[
        ("a.md", b"---\ndraft: true\nslides: exam.pdf\n---"),
        ("c.md", b"---\ndraft: true\nslides: broken.pdf\n---"),
        ("exam.pdf", &deck("Zqsecret", &[])),
        ("broken.pdf", b"no PDF"),
        ("b.md", b"# Public"),
    ]);
    assert_lacks(&all_text(site.build_cleanly()), &["Zqsecret", "exam.pdf"]);
}

#[test]
fn editions_tell_a_changed_deck_from_one_that_was_only_saved_again() {
    let drawn = |shape: &str| Pdf::of([slide("Drawn", &[]), slide("Chart", &[]) + shape]).bytes();
    let saved_again = Pdf {
        trailer: "/ID[(new)(new)]".into(),
        ..Pdf::of([slide("Same", &[]), slide("Details", &[])])
    };
    let powerpoint =
        |text| pptx("", &[("", shape("title", &["Office"]) + &shape("body", &[text]))], &[]);
    let site = course(&[
        ("2023/drawn.pdf", &drawn("0 0 9 9 re f")),
        ("2024/drawn.pdf", &drawn("0 0 9 8 re f")),
        ("2023/office.pptx", &powerpoint("Old")),
        ("2024/office.pptx", &powerpoint("New")),
        ("2023/same.pdf", &deck("Same", &[])),
        ("2024/same.pdf", &saved_again.bytes()),
        ("2023/words.pdf", &deck("Words", &["Old"])),
        ("2024/renamed.pdf", &deck("Words", &["New"])),
    ]);
    let main = site.build_cleanly().main("courses/c/2024/");
    let changes = main
        .split_once(r#"id="Changes""#)
        .unwrap()
        .1
        .split_once("</dl>")
        .unwrap()
        .0;
    assert_holds(changes, &["Changed", "Drawn", "Office", "Words"]);
    assert_lacks(changes, &["Same", "Added", "Dropped"]);
    assert_holds(
        &site.main("courses/c/2023/words.pdf.html"),
        &["earlier edition", "../2024/renamed.pdf.html"],
    );
}

#[test]
fn the_preview_reads_a_deck_again_even_if_its_size_and_time_stay() {
    const DECK: &str = "content/courses/c/d.pdf";
    let site = course(&[("a.md", b"First"), ("d.pdf", &deck("Deck", &["Before"]))]);
    let server = Server::start(&site);
    server.wait_for("/courses/c/d.pdf.html", "Before");
    assert_holds(&server.get("/courses/c/d.pdf.png").head, &["200", "image/png"]);

    let time = site.path(DECK).metadata().unwrap().modified().unwrap();
    site.write("swap", deck("Deck", &["Second"]));
    std::fs::File::options()
        .write(true)
        .open(site.path("swap"))
        .unwrap()
        .set_modified(time)
        .unwrap();
    std::fs::rename(site.path("swap"), site.path(DECK)).unwrap();
    server.wait_for("/courses/c/d.pdf.html", "Second");

    site.write(DECK, deck("Deck", &["Exported again"]));
    server.wait_for("/courses/c/d.pdf.html", "Exported again");
}
