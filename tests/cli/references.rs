//! A reference, and what is copied of it, agrees with its entry.

use regex::Regex;
use serde_json::{Value, json};

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

/// A site of one entry, whose key is `a`.
fn site(settings: &str, entry: &str) -> Site {
    let site = Site::new(&[("site.yaml", settings), ("content/a.bib", entry)]);
    site.build_cleanly();
    site
}

fn reference(site: &Site) -> String {
    let page = site.main("records/a/");
    let html = &Regex::new(r#"<p class="prose[^>]*>(.*)</p>\n<figure"#)
        .unwrap()
        .captures(&page)
        .unwrap()[1];
    Regex::new("<[^>]*>")
        .unwrap()
        .replace_all(html, "")
        .replace("&amp;", "&")
}

fn item(site: &Site) -> Value {
    serde_json::from_str::<Value>(&site.page("records.json")).unwrap()[0].take()
}

#[track_caller]
fn assert_cited(style: &str, kind: &str, fields: &str, expected: &str) {
    let entry = format!("@{kind}{{a, author={{Example, Ada}}, title={{T}}, year=2021, {fields}}}");
    assert_holds(&reference(&site(&format!("citation_style: {style}"), &entry)), &[expected]);
}

#[test]
fn each_number_stands_for_what_it_counts() {
    let article = "journal={J}, volume=12, number=3";
    assert_cited(
        "ieee",
        "article",
        &format!("{article}, pages={{5--9}}, reportNumber={{X-1}}"),
        "no. 3, pp. 5–9, 2021",
    );
    assert_cited("ieee", "article", &format!("{article}, eid={{e042}}"), "no. 3, Art. no. e042");
    assert_cited(
        "ieee",
        "article",
        &format!("{article}, articleno=7, pages={{7:1--7:9}}"),
        "pp. 7:1–7:9",
    );
    assert_cited("ieee", "techreport", "reportNumber={X-21-007}", "X-21-007");
    assert_cited(
        "ieee",
        "book",
        "series={Notes}, number=75, volumes=2",
        "2 vols. in Notes, no. 75",
    );
    assert_cited("ieee", "manual", "edition=15", "15th ed.");
}

#[test]
fn a_paper_keeps_all_that_it_appeared_in() {
    assert_cited(
        "ieee",
        "inproceedings",
        "booktitle={Lattice}, journal={PoS}, volume=77",
        "in Lattice, in PoS, vol. 77",
    );
    assert_cited(
        "ieee",
        "inproceedings",
        "journal={PoS}, volume=77, pages={043}",
        "PoS, vol. 77, p. 043",
    );
    let edited = "booktitle={Lattice}, editor={Muster, Kim K.T.}, pages={5--9}, publisher={Press}";
    assert_cited(
        "apa",
        "inproceedings",
        edited,
        "In K. K. T. Muster (Ed.), Lattice (pp. 5–9). Press.",
    );
    assert_cited(
        "ieee",
        "inproceedings",
        "publisher={ACM}, address={New York}, location={Oslo}",
        "New York: ACM",
    );
    assert_cited(
        "ieee",
        "techreport",
        "institution={The Lab}, publisher={Zenodo}",
        "The Lab; Zenodo",
    );
    assert_cited("apa", "online", "organization={The Lab}, url={https://example.org/}", "The Lab");
}

#[test]
fn what_a_setting_makes_teaching_is_cited_by_when_and_where_it_was_held() {
    let entry = "@misc{a, title={T}, year=2023, booktitle={School}, eventdate={2022-11-07}, address={Bonn}}";
    let site = site("teaching: content/a.bib", entry);
    assert_holds(&reference(&site), &["School", "Bonn", "2022"]);
    assert_eq!(item(&site)["issued"]["date-parts"], json!([[2022, 11, 7]]));
}

#[test]
fn names_stay_whole() {
    let authors = "{Soto y Vega}, Luis and family=Berg, given=Ada, prefix=van den, useprefix=true and 王 小明";
    let site =
        site("citation_style: apa", &format!("@book{{a, title={{T}}, author={{{authors}}}}}"));
    assert_holds(&reference(&site), &["Soto y Vega, L., van den Berg, A., & 王小明"]);
    assert_holds(&site.main("people/"), &[">王小明<"]);
}

#[test]
fn the_html_of_publishers_is_formatting() {
    let title = r"<i>Ab initio</i> CO{\textless}sub{\textgreater}2{\textless}/sub{\textgreater} \&amp; (10\=10) in list<b>";
    let site =
        site("", &format!("@article{{a, title={{{title}}}, journal={{Grids &amp; Meshes}}}}"));
    assert_holds(
        &site.main("records/a/"),
        &["<h1><i>Ab initio</i> CO<sub>2</sub> &amp; (101\u{304}0) in list&lt;b&gt;"],
    );
    assert_eq!(item(&site)["container-title"], "Grids & Meshes");
}

#[test]
fn copied_bibtex_keeps_its_names_and_its_only_address() {
    let site = site(
        "",
        "@misc{a|b, title={A}, reportNumber={X-1}, website={https://example.org/a}, pdf={https://example.org/a.pdf}}
         @misc{c, title={C}, arxiv={2101.01234}}
         @misc{d, title={D}, doi={10.1000/1}, website={https://example.org/d}}",
    );
    let bibtex = site.page("records.bib");
    assert_holds(
        &bibtex,
        &["reportNumber = {X-1}", "url = {https://example.org/a}", "eprint = {2101.01234}"],
    );
    assert_lacks(&bibtex, &["a|b", "example.org/d"]);
}

#[test]
fn what_csl_has_no_variable_for_is_custom() {
    let item =
        item(&site("", "@article{a, title={T}, journal={J}, license={MIT}, reportid={X-1}}"));
    assert_eq!(
        item["custom"],
        json!({"page": "records/a/", "license": "MIT", "report-number": "X-1"})
    );
    assert!(item.get("license").is_none() && item.get("number").is_none());
}

#[test]
fn a_numeric_style_numbers_by_author_if_it_sorts_so() {
    for (style, first) in [("acm", 2), ("ieee", 1), ("nature", 1), ("vancouver", 1)] {
        let site = Site::new(&[
            ("site.yaml", &format!("citation_style: {style}")),
            (
                "content/a.bib",
                "@book{z, title={Z}, author={Zed, Kim}} @book{a, title={A}, author={Abel, Ada}}",
            ),
            ("content/note.md", "[@z] and [@a]"),
        ]);
        assert_holds(
            &site.build_cleanly().main("note/"),
            &[&format!(r##"href="#ref-z">{first}<"##)],
        );
    }
}

#[test]
fn a_reference_keeps_what_finds_its_work() {
    assert_cited(
        "ieee",
        "online",
        "organization={Office}, doi={10.1000/a1}",
        "Office, 2021. doi: 10.1000/a1",
    );
    assert_cited("ieee", "misc", "journal={J}, eprint={2101.01234}", "“T,” J, 2021");
    assert_cited("ieee", "misc", "journal={J}, volume=12, number=3", "J, vol. 12, no. 3");
    assert_cited("ieee", "inproceedings", "booktitle={B}, volume=12", "in B, vol. 12, 2021");
    assert_cited("apa", "inproceedings", "booktitle={B}, volume=12", "T. B, 12.");
    assert_cited("ieee", "proceedings", "journal={J}, volume=12", "in J, vol. 12");
    assert_cited("acm", "proceedings", "volume=12", "T, vol. 12");
    assert_cited("acm", "inproceedings", "booktitle={B}, series={S}, volume=12", "B (S, vol. 12)");
    let undated = site("", "@online{a, title={T}, url={https://example.org/}, doi={10.1000/a1}}");
    assert_holds(&reference(&undated), &["doi: 10.1000/a1"]);
}

#[test]
fn an_entry_without_a_title_is_cited_without_one() {
    let entry = "@article{a, author={Example, Ada}, journal={J}, volume=12, year=2021}";
    let site = Site::new(&[("content/a.bib", entry)]);
    assert_eq!(site.build().warnings(), 1);
    assert_eq!(reference(&site), "A. Example, J, vol. 12, 2021.");
    assert_eq!(item(&site).get("title"), None);
    assert_lacks(&site.page("records/a/"), &["citation_title"]);

    let bare = Site::new(&[("site.yaml", "citation_style: apa"), ("content/a.bib", "@misc{a,}")]);
    assert_eq!(bare.build().warnings(), 1);
    assert_eq!(reference(&bare), "a. (n.d.).");
}

#[test]
fn the_lower_case_half_of_a_given_name_has_no_initial() {
    let entry = "@book{a, title={T}, author={Mei-ling W. Example and Jean-Luc Muster}}";
    assert_holds(&reference(&site("", entry)), &["M. W. Example and J.-L. Muster"]);
    assert_holds(&reference(&site("citation_style: acm", entry)), &["Mei-ling W. Example"]);
}

#[test]
fn an_entity_is_read_however_it_was_escaped() {
    let journal =
        r"A {\&}amp$\mathsemicolon$ B &amp;amp; C{\&}{\#}x2019$\mathsemicolon$s R\&D; \&quot;E";
    let site = site("", &format!("@article{{a, title={{T}}, journal={{{journal}}}}}"));
    assert_eq!(item(&site)["container-title"], "A & B & C’s R&D; \"E");
}

#[test]
fn the_pdf_that_scholar_is_told_of_is_the_file_and_not_its_page() {
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/"),
        ("content/a.bib", "@article{a, title={T}, pdf={courses/c/paper.pdf}}"),
        ("content/courses/c/paper.pdf", &PLAIN_PDF),
    ]);
    let tag = r#"name="citation_pdf_url" content="https://example.org/records/a/paper.pdf""#;
    assert_holds(&site.build_cleanly().page("records/a/"), &[tag]);
}

#[test]
fn a_pdf_can_lie_in_its_records_folder_as_scholar_asks() {
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/"),
        ("content/a.bib", "@article{a, title={T}, pdf={records/a/paper.pdf}}"),
        ("content/records/a/paper.pdf", &PLAIN_PDF),
    ]);
    let tag = r#"name="citation_pdf_url" content="https://example.org/records/a/paper.pdf""#;
    assert_holds(&site.build_cleanly().page("records/a/"), &[tag]);
    assert_eq!(site.output().keys().filter(|path| path.ends_with(".pdf")).count(), 1);
}
