//! What the download of a presentation holds.

use std::{
    collections::BTreeMap,
    io::{self, Cursor},
};

use zip::ZipArchive;

use super::{
    course,
    files::{pptx, shape, zip},
};
use crate::support::{Site, assert_holds, assert_lacks};

const SECRET: &str = "zqsecret";

/// A list of relationships, each as its id, kind and target.
fn links(all: &[(&str, &str, &str)]) -> String {
    let mut xml = String::new();
    for (id, kind, target) in all {
        xml += &format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="{target}"/>"#);
    }
    format!("<Relationships>{xml}</Relationships>")
}

fn slide(attributes: &str, shapes: &str, after: &str) -> String {
    format!("<p:sld {attributes}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>{after}</p:sld>")
}

/// A text box of 400 by 20 on a slide of 1000 by 1000.
fn text_box(id: u32, text: &str, (x, y): (i32, i32), turn: &str) -> String {
    let place =
        format!(r#"<a:xfrm {turn}><a:off x="{x}" y="{y}"/><a:ext cx="400" cy="20"/></a:xfrm>"#);
    shape("body", &[text])
        .replace(r#"id="1""#, &format!(r#"id="{id}""#))
        .replace("<p:txBody>", &format!("<p:spPr>{place}</p:spPr><p:txBody>"))
}

fn members(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut members = BTreeMap::new();
    for index in 0..archive.len() {
        let (mut member, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        io::copy(&mut member, &mut bytes).unwrap();
        members.insert(member.name().unwrap().into_owned(), bytes);
    }
    members
}

/// The name and the text of each member.
fn unpacked(bytes: &[u8]) -> String {
    let members = members(bytes).into_iter();
    members
        .map(|(name, bytes)| name + "\n" + &String::from_utf8_lossy(&bytes) + "\n")
        .collect()
}

fn download(site: &Site, name: &str) -> String {
    unpacked(&site.output()[&format!("courses/c/{name}")])
}

/// The first of its two slides is hidden. All that is private has the secret in its name or text.
fn lecture() -> Vec<u8> {
    let presentation = r#"<p:presentation>
        <p:sldIdLst><p:sldId id="256" r:id="zqsecret"/><p:sldId id="257" r:id="s"/></p:sldIdLst>
        <p:custShowLst>
          <p:custShow name="zqsecret" id="0"><p:sldLst><p:sld r:id="zqsecret"/></p:sldLst></p:custShow>
          <p:custShow name="Short" id="1">
            <p:sldLst><p:sld r:id="zqsecret"/><p:sld r:id="s"/></p:sldLst>
          </p:custShow>
        </p:custShowLst>
        <p:extLst><p:ext><x:sectionLst>
          <x:section name="zqsecret"><x:sldIdLst><x:sldId id="256"/></x:sldIdLst></x:section>
          <x:section name="Main"><x:sldIdLst><x:sldId id="257"/></x:sldIdLst></x:section>
        </x:sectionLst></p:ext></p:extLst></p:presentation>"#;
    let shapes = shape("title", &["Queues"])
        + r#"<p:pic><a:hlinkClick r:id="jump" tooltip="zqsecret"/><a:blip r:embed="logo"/></p:pic>
        <p:pic><a:hlinkClick action="ppaction://customshow?id=0" tooltip="zqsecret"/></p:pic>
        <p:graphicFrame><x:sldZmObj sldId="256"><a:blip r:embed="zoom"/></x:sldZmObj></p:graphicFrame>
        <p:graphicFrame><p:cNvPr id="7" hidden="1"/><dgm:relIds r:dm="data"/></p:graphicFrame>
        <p:graphicFrame><p:cNvPr id="8" hidden="1"/><p:oleObj spid="o" r:id="ole"/></p:graphicFrame>"#;
    let comment =
        r#"<p:extLst><p:ext uri="zqsecret"><x:commentRel r:id="new"/></p:ext></p:extLst>"#;
    let shown_links = links(&[
        ("notes", "notesSlide", "../zqsecret-notes.xml"),
        ("old", "comments", "../zqsecret-old.xml"),
        ("new", "comments", "../zqsecret-new.xml"),
        ("jump", "slide", "zqsecret.xml"),
        ("logo", "image", "/ppt/Our%20Logo.png"),
        ("zoom", "image", "../zqsecret-zoom.png"),
        ("data", "diagramData", "../zqsecret-data.xml"),
        ("drawing", "diagramDrawing", "../zqsecret-drawing.xml"),
        ("ole", "package", "../zqsecret.xlsx"),
        ("vml", "vmlDrawing", "../a.vml"),
    ]);
    let root_links = links(&[
        ("a", "officeDocument", "ppt/presentation.xml"),
        ("b", "thumbnail", "ppt/zqsecret.jpeg"),
        ("c", "core-properties", "docProps/core.xml"),
        ("d", "extended-properties", "docProps/app.xml"),
    ]);
    let main_links = links(&[
        (SECRET, "slide", "slides/zqsecret.xml"),
        ("s", "slide", "slides/shown.xml"),
        ("a", "authors", "zqsecret-authors.xml"),
    ]);
    let hidden_links =
        links(&[("a", "image", "../our logo.png"), ("b", "media", "../zqsecret.mp4")]);
    let types = r#"<Types><Override PartName="/ppt/slides/zqsecret.xml"/>
        <Override PartName="/ppt/slides/shown.xml"/></Types>"#;
    let mut parts = vec![
        ("[Content_Types].xml", types.to_owned()),
        ("_rels/.rels", root_links),
        ("docProps/core.xml", "<c><dc:title>zqsecret</dc:title><by>Ada</by></c>".to_owned()),
        ("docProps/app.xml", "\u{feff}<p><TitlesOfParts>zqsecret</TitlesOfParts></p>".to_owned()),
        ("ppt/presentation.xml", presentation.to_owned()),
        ("ppt/_rels/presentation.xml.rels", main_links),
        ("ppt/slides/zqsecret.xml", slide(r#"show="0""#, &shape("title", &[SECRET]), "")),
        ("ppt/slides/_rels/zqsecret.xml.rels", hidden_links),
        ("ppt/slides/shown.xml", slide("", &shapes, comment)),
        ("ppt/slides/_rels/shown.xml.rels", shown_links),
        ("ppt/a.vml", r#"<xml><v:shape id="o"><v:imagedata o:relid="a"/></v:shape></xml>"#.into()),
        ("ppt/_rels/a.vml.rels", links(&[("a", "image", "zqsecret.emf")])),
        ("ppt/our logo.png", "The logo".to_owned()),
    ];
    let ends = "-notes.xml -old.xml -new.xml -authors.xml -data.xml -drawing.xml -zoom.png .xlsx \
        .jpeg .mp4 .emf -orphan.xml";
    let names: Vec<String> = ends.split(' ').map(|end| format!("ppt/zqsecret{end}")).collect();
    parts.extend(names.iter().map(|name| (name.as_str(), "<a/>".to_owned())));
    zip(parts.iter().map(|(name, text)| (*name, text.as_str())))
}

#[test]
fn a_download_holds_only_what_the_audience_sees() {
    let site = course(&[("a.pptx", &lecture())]);
    let copy = download(site.build_cleanly(), "a.pptx");
    assert_lacks(&copy, &[SECRET, r#"id="256""#]);
    assert_holds(
        &copy,
        &[
            r#"<Override PartName="/ppt/slides/shown.xml"/>"#,
            "<p></p>",
            "<c><by>Ada</by></c>",
            "The logo",
            r#"<p:sldIdLst><p:sldId id="257" r:id="s"/></p:sldIdLst>"#,
            r#"<p:sldLst><p:sld r:id="s"/></p:sldLst>"#,
            r#"name="Main""#,
            "Queues",
            r#"<p:pic><a:blip r:embed="logo"/></p:pic>"#,
        ],
    );
}

#[test]
fn every_powerpoint_file_is_cleaned_wherever_it_goes() {
    let lecture = lecture();
    let names = ["a.pptx", "b.PPSX", "c.potm", "img/d.pptx"];
    let site = course(&names.map(|name| (name, lecture.as_slice())));
    site.write("content/courses/c/one.md", "# One\n\n[Show](b.PPSX), [macros](c.potm)");
    site.write("content/courses/c/a.cu", "int a;");
    let first = site.build_cleanly().output();
    let copy = &first["courses/c/a.pptx"];
    assert_lacks(&unpacked(copy), &[SECRET]);
    for name in names {
        assert_eq!(&first[&format!("courses/c/{name}")], copy, "{name}");
    }
    assert_eq!(&members(&first["courses/c.zip"])["c/c.potm"], copy);
    assert_eq!(site.build_cleanly().output(), first);
    assert_eq!(site.run(&["build", "--offline"]).status, 0);
    assert_eq!(&site.output()["courses/c/a.pptx"], copy);
}

#[test]
fn a_file_with_nothing_private_is_published_as_it_is() {
    let root = links(&[("c", "core-properties", "docProps/core.xml")]);
    let plain = pptx("Queues", &[("", shape("title", &["Queues"]))], &[("_rels/.rels", &root)]);
    let site = course(&[("a.pptx", &plain)]);
    assert_eq!(site.build_cleanly().output()["courses/c/a.pptx"], plain);
}

#[test]
fn the_page_and_the_download_agree_on_which_shapes_are_on_the_slide() {
    // The group shows its members' 5000 to 9000 at 0 to 2000.
    let group = r#"<p:grpSp><p:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="2000" cy="900"/>
        <a:chOff x="5000" y="0"/><a:chExt cx="4000" cy="900"/></a:xfrm></p:grpSpPr>"#;
    let shapes = [
        &shape("title", &["Cover"]),
        group,
        &text_box(2, "Grouped", (6900, 300), ""),
        &text_box(3, SECRET, (7100, 300), ""),
        "</p:grpSp>",
        &text_box(4, "Turned", (300, 1050), r#"rot="5400000""#),
        &text_box(5, "Flying", (1100, 300), ""),
        r#"<p:cxnSp><a:stCxn id="2"/><a:endCxn id="3"/></p:cxnSp>"#,
        r#"<p:animMotion><p:spTgt spid="5"/></p:animMotion>"#,
    ];
    let site = course(&[("a.pptx", &pptx("", &[("", shapes.concat())], &[]))]);
    let page = site.build_cleanly().main("courses/c/a.pptx.html");
    for text in [page, download(&site, "a.pptx")] {
        assert_holds(&text, &["Cover", "Grouped", "Turned", "Flying"]);
        assert_lacks(&text, &[SECRET, "endCxn"]);
    }
}

#[test]
fn no_animation_names_a_shape_that_is_gone() {
    let shapes = text_box(2, "Shown", (0, 0), "") + &text_box(3, SECRET, (0, -50), "");
    for (target, stays) in [(2, true), (3, false)] {
        let timing = format!(r#"<p:timing><p:spTgt spid="{target}"/></p:timing>"#);
        let mut parts = members(&pptx("", &[("", String::new())], &[]));
        parts.insert("ppt/slides/slide1.xml".into(), slide("", &shapes, &timing).into());
        let parts = parts
            .iter()
            .map(|(name, xml)| (name.as_str(), str::from_utf8(xml).unwrap()));
        let site = course(&[("a.pptx", &zip(parts))]);
        assert_eq!(download(site.build_cleanly(), "a.pptx").contains(&timing), stays);
    }
}

#[test]
fn what_cannot_be_cleaned_is_published_only_if_include_spells_it_out() {
    let embedding = links(&[("a", "package", "../inner.pptx")]);
    let embedding = [("ppt/slides/_rels/slide1.xml.rels", embedding.as_str())];
    let files: [(&str, &[u8]); 6] = [
        ("zq.odp", b"PK\x03\x04"),
        ("zq.ppt", b"\xd0\xcf\x11\xe0"),
        ("zq.pps", b"\xd0\xcf\x11\xe0"),
        ("zq.key", b"PK\x03\x04"),
        ("zq.pptx", b"PK\x03\x04"),
        ("zq.ppsx", &pptx("", &[("", String::new())], &embedding)),
    ];
    let site = course(&files);
    site.write("content/courses/c/one.md", "# One\n\n[Slides](zq.odp)");
    site.write("content/courses/c/words.pot", "msgid \"a\"");
    site.write("content/courses/c.yaml", "include: ['*']");
    let run = site.build();
    assert_eq!(run.stderr.matches("this file is not published").count(), files.len());
    assert_holds(&run.stderr, &["no clean copy can be made"]);
    assert_lacks(&site.page("courses/c/"), &["zq"]);
    assert!(site.publishes("courses/c/words.pot"));
    let listed = site.run(&["check", "--files"]).stdout;
    for (name, _) in files {
        assert!(!site.publishes(&format!("courses/c/{name}")));
        assert_holds(&listed, &[&format!("{name}\tleft out")]);
    }

    site.write("content/courses/c.yaml", format!("include: {:?}", files.map(|(name, _)| name)));
    assert_lacks(&site.build().stderr, &["this file is not published"]);
    for (name, bytes) in files {
        assert_eq!(site.output()[&format!("courses/c/{name}")], bytes);
    }
}
