//! The pictures of slides: what is drawn, and how seldom.

use std::fs;

use super::{
    course,
    files::{Pdf, pptx, shape, slide},
};
use crate::support::{Site, assert_holds, assert_lacks};

fn deck(titles: &[&str]) -> Vec<u8> {
    Pdf::of(titles.iter().map(|title| slide(title, &["Some words"]))).bytes()
}

fn pictures(site: &Site) -> Vec<String> {
    site.output()
        .into_keys()
        .filter(|path| path.contains("slide-pictures/"))
        .collect()
}

fn shown_on(site: &Site, page: &str) -> Vec<String> {
    let main = site.main(page);
    let links = main.split(r#"class="page" href=""#).skip(1);
    links
        .map(|rest| rest.split('"').next().unwrap().rsplit('/').next().unwrap().to_owned())
        .collect()
}

#[test]
fn every_slide_is_a_lazy_picture_with_its_size_and_its_text() {
    let site = course(&[("a.pdf", &deck(&["Warps", "Blocks"]))]);
    let page = site.build_cleanly().main("courses/c/a.pdf.html");
    assert_holds(
        &page,
        &["Overview of all slides", r#"id="slide-2""#, "Blocks", r#"width="1024" height="768""#],
    );
    assert_holds(&page, &[r#"class="page""#, r#"loading="lazy""#, "<details>", "Some words"]);
    assert_eq!(pictures(&site).len(), 2);
    for path in pictures(&site) {
        let size = imagesize::blob_size(&site.output()[&path]).unwrap();
        assert_eq!((size.width, size.height), (1024, 768));
    }
    assert_eq!(
        imagesize::blob_size(&site.output()["courses/c/a.pdf.png"])
            .unwrap()
            .width,
        640
    );
}

#[test]
fn of_the_steps_of_a_frame_the_last_is_drawn() {
    let steps = [slide("Frame", &["One"]), slide("Frame", &["One", "Two"])];
    let site = course(&[
        ("steps.pdf", &Pdf::of(steps.clone()).bytes()),
        ("last.pdf", &Pdf::of([steps[1].clone(), slide("End", &[])]).bytes()),
    ]);
    site.build_cleanly();
    assert_eq!(
        shown_on(&site, "courses/c/steps.pdf.html"),
        shown_on(&site, "courses/c/last.pdf.html")[..1]
    );
}

#[test]
fn a_slide_that_editions_share_is_one_file() {
    let site = course(&[("a.pdf", &deck(&["New", "Same"]))]);
    site.write("content/courses/c@2023/a.pdf", deck(&["Old", "Older", "Same"]));
    site.build_cleanly();
    assert_eq!(pictures(&site).len(), 4);
    assert_eq!(
        shown_on(&site, "courses/c/a.pdf.html")[1],
        shown_on(&site, "courses/c@2023/a.pdf.html")[2]
    );
}

#[test]
fn a_second_build_draws_only_what_changed() {
    let site = course(&[("a.pdf", &deck(&["One", "Two"]))]);
    site.build_cleanly();
    let kept =
        format!("public/courses/c/slide-pictures/{}", shown_on(&site, "courses/c/a.pdf.html")[1]);
    let cover = site.output().remove("courses/c/a.pdf.png");
    // A picture that is drawn again would lose this mark.
    let marked = [fs::read(site.path(&kept)).unwrap(), b"mark".to_vec()].concat();
    site.write(&kept, &marked);
    site.write("content/courses/c/a.pdf", deck(&["First", "Two"]));
    site.build_cleanly();
    assert_eq!(fs::read(site.path(&kept)).unwrap(), marked);
    assert_ne!(site.output().remove("courses/c/a.pdf.png"), cover);
    assert_eq!(pictures(&site).len(), 2);

    fs::remove_file(site.path(&kept)).unwrap();
    assert!(site.build_cleanly().path(&kept).exists());
}

#[test]
fn pictures_can_be_turned_off_for_the_site_or_a_course() {
    let site = course(&[("a.pdf", &deck(&["One", "Two"]))]);
    site.write("content/courses/d/a.pdf", deck(&["One", "Two"]));
    site.write("site.yaml", "slide_pictures: false");
    site.write("content/courses/d.yaml", "slide_pictures: true");
    let page = site.build_cleanly().main("courses/c/a.pdf.html");
    assert_holds(&page, &["Two", "Some words"]);
    assert_lacks(&page, &["<img", "<details"]);
    assert!(!site.publishes("courses/c/a.pdf.png"));
    assert!(pictures(&site).iter().all(|path| path.starts_with("courses/d/")));
    assert_eq!(pictures(&site).len(), 2);
}

#[test]
fn a_long_upright_document_has_its_first_page_drawn() {
    let pages =
        (0..11).map(|number| slide(&format!("Part {}", "I".repeat(number + 1)), &["Words"]));
    let site = course(&[("book.pdf", &Pdf { size: (595, 842), ..Pdf::of(pages) }.bytes())]);
    assert_holds(&site.build_cleanly().main("courses/c/book.pdf.html"), &["<img", "slide-11"]);
    assert_eq!(pictures(&site).len(), 1);
}

#[test]
fn a_powerpoint_slide_has_its_pictures_links_and_nested_lists() {
    let item =
        |level: u8, run: &str| format!(r#"<a:p><a:pPr lvl="{level}"/><a:r>{run}</a:r></a:p>"#);
    let link = r#"<a:rPr><a:hlinkClick r:id="web"/></a:rPr><a:t>the guide</a:t>"#;
    let items = item(0, "<a:t>Outer</a:t>") + &item(1, link) + &item(0, "<a:t>Last</a:t>");
    let list = shape("body", &[]).replace("</p:txBody>", &(items + "</p:txBody>"));
    let picture = |id: &str| {
        format!(
            r#"<p:pic><p:nvPicPr><p:cNvPr id="2" descr="A plot"/></p:nvPicPr><p:blipFill><a:blip r:embed="{id}"/>
            <a:srcRect l="25000"/></p:blipFill></p:pic>"#
        )
    };
    let relations = r#"<Relationships>
        <Relationship Id="web" Type="x/hyperlink" Target="https://example.org/guide" TargetMode="External"/>
        <Relationship Id="gif" Type="x/image" Target="../media/a.gif"/>
        <Relationship Id="emf" Type="x/image" Target="../media/b.emf"/></Relationships>"#;
    let parts = [
        ("ppt/slides/_rels/slide1.xml.rels", relations),
        ("ppt/media/a.gif", "GIF89a\x08\0\x04\0\0\0\0;"),
        ("ppt/media/b.emf", "No browser shows this"),
    ];
    let slides = [("", shape("title", &["Plots"]) + &list + &picture("gif") + &picture("emf"))];
    let site = course(&[("a.pptx", &pptx("", &slides, &parts))]);
    let page = site.build_cleanly().main("courses/c/a.pptx.html");
    assert_holds(
        &page,
        &[
            r#"Outer <ul><li><a href="https://example.org/guide">the guide</a></li> </ul></li>"#,
            "Last",
        ],
    );
    assert_holds(
        &page,
        &["--left:0.25", r#".gif" width="8" height="4" alt="A plot""#, "only the download shows"],
    );
    assert_eq!(site.page(&pictures(&site)[0]), parts[1].1);
}

#[test]
fn the_pdf_beside_a_powerpoint_file_is_its_page() {
    let slides = [("", shape("title", &["Warps"]))];
    let site = course(&[("a.pdf", &deck(&["Warps", "End"])), ("a.pptx", &pptx("", &slides, &[]))]);
    site.build_cleanly();
    assert_holds(&site.main("courses/c/a.pdf.html"), &[r#"<a href="a.pptx">PowerPoint version"#]);
    assert_holds(&site.page("courses/c/a.pptx.html"), &["url=a.pdf.html"]);
}
