use super::{
    all_text, course,
    files::{Pdf, pptx, shape, slide, text},
};
use crate::support::{assert_holds, assert_lacks};

#[test]
fn a_pdf_has_a_page_with_its_picture_and_each_slide() {
    let body = [
        "• Streams run in <order>, and",
        "overlap with each other",
        "• Events",
        "int i = f(j);",
        "sync(i, j);",
    ];
    let pdf = Pdf::of([slide("Overlap", &["Ada Lind"]), slide("Streams", &body)]).bytes();
    let site = course(&[("a talk.pdf", &pdf)]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a talk.pdf.html"),
        &[
            "<h1>Overlap</h1>",
            "2 slides",
            " kB",
            r#"href="a%20talk.pdf" download"#,
            r#"id="slide-1""#,
            r#"id="slide-2""#,
            "Streams</h2>",
            r#"href="a%20talk.pdf#page=2""#,
            "<li>Streams run in &lt;order&gt;, and overlap with each other</li> <li>Events</li>",
            "<pre",
            "int i = f(j);\nsync(i, j);",
        ],
    );
    assert_lacks(&site.page("courses/c/a talk.pdf.html"), &["<iframe", "<embed", "<object"]);
    assert_holds(
        &site.main("courses/c/"),
        &["a%20talk.pdf.png", r#"href="a%20talk.pdf.html">Overlap"#, "2 slides"],
    );
    let output = site.output();
    assert_eq!(output["courses/c/a talk.pdf"], pdf);
    assert!(output["courses/c/a talk.pdf.png"].starts_with(b"\x89PNG"));
}

#[test]
fn running_footers_are_dropped_and_other_text_at_the_bottom_stays() {
    let page = |number: usize| {
        let own = if number == 3 {
            text("T", 10, (40, 50), "Source: our own runs")
        } else {
            String::new()
        };
        let footer = text("T", 10, (40, 20), "Summer School")
            + &text("T", 10, (600, 20), &format!("{number} / 5"));
        slide(&format!("Part {number}"), &[&format!("Result {number}")]) + &own + &footer
    };
    let site = course(&[("a.pdf", &Pdf::of((1..=5).map(page)).bytes())]);
    let main = site.build_cleanly().main("courses/c/a.pdf.html");
    assert_holds(&main, &["Result 1", "Result 3", "Source: our own runs", "Part 5", "Result 5"]);
    assert_lacks(&main, &["Summer School", "/ 5"]);
}

#[test]
fn the_steps_of_a_frame_are_one_slide_with_every_anchor() {
    let parked = text("T", 18, (2050, 2400), "Covered");
    let pages = [
        slide("Cover", &[]),
        slide("Steps", &["First"]) + &parked,
        slide("Steps", &["First", "Second"]),
        slide("Steps", &["Another frame"]),
        slide("Swap", &["Before"]),
        slide("Swap", &["After"]),
    ];
    let catalog = "/PageLabels<</Nums[0<</S/D>>4<</P(4)>>]>>".into();
    let site = course(&[("a.pdf", &Pdf { catalog, ..Pdf::of(pages) }.bytes())]);
    let main = site.build_cleanly().main("courses/c/a.pdf.html");
    assert_holds(
        &main,
        &["6 slides", r#"id="slide-2""#, r#"id="slide-3""#, "2–3", "#page=3", "First", "Second"],
    );
    assert_holds(
        &main,
        &[r#"<section id="slide-4""#, "Another frame", r#"id="slide-6""#, "5–6", "Before", "After"],
    );
    assert_eq!((main.matches("<section").count(), main.matches(">First<").count()), (4, 1));
    assert_lacks(&main, &["Covered"]);
}

#[test]
fn a_title_is_the_decks_own_or_else_its_name() {
    let deck =
        |stated, first| Pdf::of([slide(first, &[]), slide("End", &[])]).titled(stated).bytes();
    let long = slide("Words", &["one two three four five six seven eight nine ten"; 12]);
    let site = course(&[
        ("stated.pdf", &deck("Warps \\204 in depth", "Welcome")),
        ("default.pdf", &deck("PowerPoint Presentation", "Shared Memory")),
        (
            "template.pdf",
            &Pdf::of([slide("Atomics", &[]), long])
                .titled("Blue Corporate Theme")
                .bytes(),
        ),
        ("01-intro/slides.pdf", &deck("GPU School 2024", "GPU School")),
        ("02-mpi_basics.pdf", &deck("GPU School 2024", "GPU School")),
        ("03.pdf", &deck("GPU School 2024", "Profiling")),
    ]);
    site.build_cleanly();
    for (file, title) in [
        ("stated", "Warps — in depth"),
        ("default", "Shared Memory"),
        ("template", "Atomics"),
        ("01-intro/slides", "01 intro"),
        ("02-mpi_basics", "02 MPI basics"),
        ("03", "Profiling"),
    ] {
        assert_holds(
            &site.main(&format!("courses/c/{file}.pdf.html")),
            &[&format!("<h1>{title}</h1>")],
        );
    }
}

#[test]
fn a_figure_has_no_page_and_a_handout_has_one() {
    let one_page = |size| Pdf { size, ..Pdf::of([slide("Speed", &[])]) }.bytes();
    let site = course(&[
        ("lesson.md", b"# Lesson\n\n![Roofline](roofline.pdf)"),
        ("roofline.pdf", &one_page((720, 540))),
        ("cropped.pdf", &one_page((500, 520))),
        ("figures/two.pdf", b"never read"),
        ("sheet.pdf", &one_page((595, 842))),
    ]);
    site.build_cleanly();
    for figure in ["roofline", "cropped", "figures/two"] {
        assert!(site.publishes(&format!("courses/c/{figure}.pdf")));
        assert!(!site.publishes(&format!("courses/c/{figure}.pdf.html")), "{figure}");
    }
    assert_holds(&site.main("courses/c/sheet.pdf.html"), &["1 page"]);
    assert_holds(&site.main("courses/c/"), &["2 lessons"]);
}

#[test]
fn a_pptx_is_read_in_its_order_with_tables_groups_and_smartart() {
    let cell =
        |text| format!("<a:tc><a:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></a:txBody></a:tc>");
    let table = format!(
        "<p:graphicFrame><a:tbl><a:tr>{}{}</a:tr></a:tbl></p:graphicFrame>",
        cell("H100"),
        cell("80 GB")
    );
    let group = format!("<p:grpSp>{}</p:grpSp>", shape("body", &["Grouped &amp; kept"]));
    let art = r#"<p:graphicFrame><dgm:relIds r:dm="d"/></p:graphicFrame>"#;
    let slides = [
        ("", shape("ctrTitle", &["Memory"]) + &shape("ftr", &["Footer"])),
        ("", shape("body", &["Point"]) + &shape("title", &["Sizes"]) + &table + &group + art),
    ];
    let relations = r#"<Relationships><Relationship Id="d" Type="x/diagramData" Target="../d.xml"/></Relationships>"#;
    let more = [
        ("ppt/slides/_rels/slide1.xml.rels", relations),
        ("ppt/d.xml", &shape("", &["In a diagram"])),
    ];
    let site = course(&[("a.pptx", &pptx("PowerPoint-Präsentation", &slides, &more))]);
    let main = site.build_cleanly().main("courses/c/a.pptx.html");
    assert_holds(
        &main,
        &["<h1>Memory</h1>", "2 slides", "PPTX", r#"id="slide-2""#, "Sizes</h2>", "<li>Point</li>"],
    );
    assert_holds(&main, &["H100 · 80 GB", "Grouped &amp; kept", "In a diagram"]);
    assert_lacks(&main, &["Footer", "#page="]);
}

#[test]
fn what_no_audience_sees_of_a_pptx_reaches_no_page_and_no_index() {
    let secret = shape("body", &["zqsecret cudaFree()"]);
    let beside = r#"<p:spPr><a:xfrm><a:off x="1100" y="0"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr><p:txBody>"#;
    let unseen =
        secret.replace(r#"id="1""#, r#"id="1" hidden="1""#) + &secret.replace("<p:txBody>", beside);
    let slides = [
        (r#"show="0""#, shape("title", &["zqsecret"]) + &secret),
        ("", shape("title", &["Shown"]) + &unseen),
    ];
    let relations = r#"<Relationships><Relationship Id="n" Type="x/notesSlide" Target="../n.xml"/></Relationships>"#;
    let more = [("ppt/slides/_rels/slide1.xml.rels", relations), ("ppt/n.xml", &secret)];
    let site = course(&[("a.pptx", &pptx("zqsecret", &slides, &more))]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a.pptx.html"),
        &["<h1>Shown</h1>", "1 slide<", r#"id="slide-2""#],
    );
    assert_lacks(&all_text(&site), &["zqsecret", "cudaFree"]);
}

#[test]
fn accents_and_stated_ligatures_read_as_typed() {
    let stated = "BT /T 18 Tf 50 300 Td (Op) Tj /Span<</ActualText(ti)>> BDC (#) Tj EMC (on) Tj ET";
    let page = slide("Cover", &[r"J\250ulich"]) + stated;
    let site = course(&[("a.pdf", &Pdf::of([page, slide("End", &[])]).bytes())]);
    assert_holds(&site.build_cleanly().main("courses/c/a.pdf.html"), &["Jülich", "Option"]);
}

#[test]
fn a_pdfs_exponents_and_indexes_do_not_join_their_numbers() {
    let line = |y: usize, [base, script, rest]: [&str; 3], shift: i32| {
        format!(
            "BT /T 18 Tf 50 {y} Td ({base}) Tj /T 12 Tf {shift} Ts ({script}) Tj 0 Ts /T 18 Tf ({rest}) Tj ET\n"
        )
    };
    let page = slide("Scale", &[])
        + &line(400, ["About 10", "-9", " seconds"], 6)
        + &line(340, ["Take log", "2", "8 steps"], -3)
        + &line(280, ["All 2", "n+1", " cases"], 6)
        + &line(220, ["The 2", "nd", " day"], 6);
    let site = course(&[("a.pdf", &Pdf::of([page, slide("End", &[])]).bytes())]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a.pdf.html"),
        &["10⁻⁹ seconds", "log₂8 steps", "2^(n+1) cases", "2nd day"],
    );
}

#[test]
fn a_pptxs_exponents_formulas_and_symbols_keep_their_meaning() {
    let run = |style: &str, text: &str| format!("<a:r>{style}<a:t>{text}</a:t></a:r>");
    let math =
        |name: &str, text: &str| format!("<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>");
    let runs = [
        run("", "10"),
        run(r#"<a:rPr baseline="30000"/>"#, "9 "),
        run(r#"<a:rPr><a:sym typeface="Symbol"/></a:rPr>"#, "\u{f0b4} "),
        format!("<m:f>{}{}</m:f>", math("num", "1"), math("den", "1-p")),
        run(r#"<a:rPr><a:sym typeface="Wingdings"/></a:rPr>"#, " \u{f0e0} "),
        format!(
            "<m:nary><m:naryPr><m:chr m:val=\"∑\"/></m:naryPr>{}{}{}</m:nary>",
            math("sub", "i=1"),
            math("sup", "n"),
            math("e", "x")
        ),
        format!("<m:sSup><m:e><m:d>{}</m:d></m:e>{}</m:sSup>", math("e", "a+b"), math("sup", "2")),
    ];
    let body = shape("body", &["RUNS"]).replace(&run("", "RUNS"), &runs.concat());
    let site = course(&[("a.pptx", &pptx("A", &[("", shape("title", &["Limits"]) + &body)], &[]))]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a.pptx.html"),
        &["10⁹ × 1/(1-p) → ∑_(i=1)^n x(a+b)²"],
    );
}

/// The text of a slide that has these instructions below its title.
fn read_slide(body: &str) -> String {
    let pdf = Pdf::of([slide("Cover", &[]), slide("Sides", &[]) + body]).bytes();
    course(&[("a.pdf", &pdf)])
        .build_cleanly()
        .main("courses/c/a.pdf.html")
}

/// Two columns that are drawn row by row. The left one is in this font.
fn side_by_side(font: &str, rows: &[[&str; 2]]) -> String {
    let mut body = String::new();
    for ([left, right], y) in rows.iter().zip((0..=400).rev().step_by(20)) {
        body += &(text(font, 16, (40, y), left) + &text("T", 16, (420, y), right));
    }
    body
}

#[test]
fn columns_of_prose_are_read_one_after_the_other() {
    let rows = [
        ["A warp is a group of threads", "A block holds several warps"],
        ["that take each step together,", "and has some fast memory"],
        ["unless a branch parts them", "which they all may use."],
        ["for a while.", ""],
    ];
    assert_holds(
        &read_slide(&side_by_side("T", &rows)),
        &[
            ">A warp is a group of threads that take each step together, unless a branch parts them for a while.<",
            ">A block holds several warps and has some fast memory which they all may use.<",
        ],
    );
}

#[test]
fn tables_and_code_with_remarks_keep_their_rows() {
    let table = [
        ["What the host has to do", "What the device has to do"],
        ["sets aside all the memory", "runs each of the kernels"],
        ["copies the data both ways", "keeps the data till the end"],
    ];
    let options = [
        ["--nodes", "How many nodes the job has"],
        ["--time", "how long it may run at most,"],
        ["--gres", "and what it needs besides."],
    ];
    let code = [
        ["int i = first(a, b, c);", "First find where to start,"],
        ["for (; i < n; i += m)", "then go on in long strides"],
        ["a[i] = b[i] + c[i] * 2.", "and add the two up."],
    ];
    for (font, rows) in [("T", table), ("T", options), ("C", code)] {
        let page = read_slide(&side_by_side(font, &rows));
        let [remark, last] = [rows[0][1], rows[2][0]].map(|cell| page.find(cell).expect(cell));
        assert!(remark < last, "{page}");
    }
}

#[test]
fn a_hyphen_at_a_lines_end_stays_if_the_deck_has_it_elsewhere() {
    let pages = [
        slide("Cover", &[]),
        slide("Calls", &["Such a call is non-", "blocking and asyn-", "chronous."]),
        slide("Advice", &["Non-blocking calls overlap.", "One node, or a single rank."]),
        slide("More", &["See example.org/multi-", "gpu for a single-", "node run."]),
    ];
    let site = course(&[("a.pdf", &Pdf::of(pages).bytes())]);
    assert_holds(
        &site.build_cleanly().main("courses/c/a.pdf.html"),
        &["Such a call is non-blocking and asynchronous.", "org/multi-gpu for a single-node run."],
    );
}

#[test]
fn a_stacked_fraction_is_written_on_one_line() {
    let rule = |x: usize, y: usize, width: usize| format!("{x} {y} m {} {y} l S\n", x + width);
    let within_text = [
        text("T", 20, (50, 400), "At most"),
        text("T", 14, (132, 408), "1"),
        rule(126, 405, 20),
        text("T", 14, (126, 393), "1-p"),
        text("T", 20, (154, 400), "times"),
    ];
    let bar_last = [
        text("T", 20, (50, 300), "2"),
        text("T", 20, (63, 313), "3"),
        text("T", 20, (63, 286), "4"),
        "63 304.5 11 1 re f\n".to_owned(),
    ];
    let underlined =
        [text("T", 20, (50, 200), "100"), rule(50, 198, 33), text("T", 20, (50, 178), "200")];
    let table = [text("T", 20, (60, 126), "30"), rule(50, 120, 42), text("T", 20, (60, 100), "40")];
    let page = read_slide(&[&within_text[..], &bar_last, &underlined, &table].concat().concat());
    assert_holds(&page, &["At most 1/(1-p) times", "2 3/4 · 100 · 200 · 30 · 40"]);
}

#[test]
fn a_rule_between_lines_of_text_makes_no_fraction() {
    // Courier's letters are 0.6 em wide.
    let runs_on = [
        text("C", 10, (50, 400), "1111"),
        "50 397 24 0.5 re f\n".to_owned(),
        text("C", 10, (50, 388), "222222"),
    ];
    let under_two_lines = [
        text("C", 10, (50, 312), "3333"),
        text("C", 10, (50, 300), "4444"),
        "50 297 24 0.5 re f\n".to_owned(),
        text("C", 10, (50, 288), "5555"),
    ];
    let page = read_slide(&[&runs_on[..], &under_two_lines].concat().concat());
    assert_holds(&page, &["1111", "222222", "3333", "4444", "5555"]);
    assert_lacks(&page, &["1/2", "/5555"]);
}

#[test]
fn a_root_ends_where_its_bar_does() {
    let sign = text("C", 20, (50, 416), "V");
    let root = [
        format!("/Span<</ActualText<FEFF221A>>>BDC {sign} EMC\n"),
        "62 416 36 0.8 re f\n".to_owned(),
        text("C", 20, (62, 400), "8+1+2"),
    ];
    assert_holds(&read_slide(&root.concat()), &["√(8+1)+2"]);
}

#[test]
fn an_exponent_above_an_index_stays_with_its_base() {
    let parts = [
        text("T", 20, (50, 400), "2s"),
        text("T", 14, (71, 395), "1"),
        text("T", 14, (71, 408), "2"),
        text("T", 20, (85, 400), "+ u"),
        text("T", 14, (114, 395), "0"),
        text("T", 14, (114, 408), "n"),
    ];
    assert_holds(&read_slide(&parts.concat()), &["2s₁² + u₀^n"]);
}

#[test]
fn powerpoints_cells_labels_and_matrices_keep_their_places() {
    let cells =
        ["Level Zero", "", "yes"].map(|it| format!("<a:tc><a:p><a:t>{it}</a:t></a:p></a:tc>"));
    let table = format!("<p:graphicFrame><a:tr>{}</a:tr></p:graphicFrame>", cells.concat());
    let row = |a, b| format!("<m:mr><m:e><m:t>{a}</m:t></m:e><m:e><m:t>{b}</m:t></m:e></m:mr>");
    let matrix = format!(
        "<p:sp><p:txBody><a:p><m:m>{}{}</m:m></a:p></p:txBody></p:sp>",
        row(1, 2),
        row(3, 4)
    );
    let steps = shape("subTitle", &["launch", "wait", "launch", "wait"]);
    let slides = [table, matrix, steps]
        .map(|shapes| ("", shape("title", &[&shapes.len().to_string()]) + &shapes));
    let site = course(&[("a.pptx", &pptx("", &slides, &[]))]);
    let page = site.build_cleanly().main("courses/c/a.pptx.html");
    assert_holds(&page, &["Level Zero · – · yes", "1, 2; 3, 4", "launch · wait · launch · wait"]);
}

#[test]
fn a_measurement_at_the_foot_of_each_slide_is_no_footer() {
    let pages = [("Naive", "12.5"), ("Tiled", "3.1"), ("Unrolled", "0.9")].map(|(title, time)| {
        slide(title, &[title]) + &text("T", 12, (40, 10), &format!("Runtime: {time} ms"))
    });
    let site = course(&[("a.pdf", &Pdf::of(pages).bytes())]);
    assert_holds(&site.build_cleanly().main("courses/c/a.pdf.html"), &["12.5", "3.1 ms", "0.9 ms"]);
}

#[test]
fn a_hidden_title_does_not_come_back_from_the_files_properties() {
    let hidden = shape("title", &["Zqroadmap"]).replace(r#"id="1""#, r#"id="1" hidden="1""#);
    let slides = [("", hidden + &shape("body", &["Welcome"]))];
    let site = course(&[("a.pptx", &pptx("Zqroadmap", &slides, &[]))]);
    assert_lacks(&all_text(site.build_cleanly()), &["Zqroadmap"]);
}
