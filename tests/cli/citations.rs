//! Citations and reference lists in each kind of style.

use regex::Regex;

use crate::support::{Site, assert_holds, assert_lacks};

const WORKS: &str = r"
@book{handbook, author = {Sample, Lee}, title = {The C++ Handbook}, publisher = {Press}, year = 2013, edition = {second}}
@misc{streams, author = {Ada Example}, title = {Streams}, year = 2012, url = {https://example.org/s?a=1&b=2}}
@misc{events, author = {Ada Example}, title = {Events}, year = 2012}
@article{pair, author = {Kim Muster and Lee Sample}, title = {On <b> and \emph{Warps}}, journal = {Examples}, year = 2020,
  doi = {10.1000/a#b}}
@techreport{report, author = {A. One and B. Two and C. Three}, title = {Tiles.}, number = {TR-2016-067}, year = 2016}
";

fn site(settings: &str, note: &str) -> Site {
    Site::new(&[
        ("site.yaml", settings),
        ("content/refs.bib", WORKS),
        ("content/note.md", &format!("# Note\n\n{note}")),
    ])
}

fn html(settings: &str, note: &str) -> String {
    site(settings, note).build_cleanly().page("note/")
}

/// The page as it reads, from its heading on.
fn text(html: &str) -> String {
    let text = Regex::new("<[^>]*>")
        .unwrap()
        .replace_all(&html[html.find("<h1").unwrap()..], "");
    html_escape::decode_html_entities(&text).into_owned()
}

#[test]
fn works_are_numbered_in_the_order_of_each_page() {
    let site = site("", "First [@pair], then [@handbook; @pair].");
    site.write("content/other.md", "# Other\n\nOnly [@handbook].");
    let page = site.build_cleanly().page("note/");
    assert_holds(
        &text(&page),
        &[
            "First [1], then [1], [2].",
            "[1] K. Muster and L. Sample",
            "[2] L. Sample, The C++ Handbook, 2nd ed.",
        ],
    );
    assert_holds(&page, &["href=\"#ref-pair\"", "id=\"ref-pair\""]);
    assert_holds(&text(&site.page("other/")), &["Only [1].", "[1] L. Sample"]);
}

#[test]
fn prefixes_locators_and_authors_in_the_sentence_are_kept() {
    let note =
        "As @handbook [p. 3], @pair and @report show [see @streams, sec. 9; also -@handbook].";
    assert_holds(
        &text(&html("", note)),
        &[
            "As Sample [1, p. 3], Muster and Sample [2] and One et al. [3] show see [4, sec. 9], also [1].",
        ],
    );
    assert_holds(
        &text(&html("citation_style: apa", note)),
        &[
            "As Sample (2013, p. 3), Muster and Sample (2020) and One et al. (2016) show (see Example, 2012, sec. 9; also 2013).",
        ],
    );
}

#[test]
fn an_author_date_style_sorts_the_list_and_tells_years_apart() {
    let page = text(&html("citation_style: apa", "See [@handbook], [@streams] and [@events]."));
    assert_holds(
        &page,
        &[
            "(Example, 2012b) and (Example, 2012a)",
            "(2012a). Events",
            "(2012b). Streams",
            "Sample, L. (2013)",
        ],
    );
}

#[test]
fn a_footnote_style_gives_raised_numbers() {
    let page = html("citation_style: chicago-notes", "See[@handbook].");
    assert_holds(&page, &["<sup><a href=\"#ref-handbook\">1</a></sup>", "<i>The C++ Handbook</i>"]);
}

#[test]
fn a_label_style_puts_its_labels_in_the_list() {
    assert_holds(
        &text(&html("citation_style: alphanumeric", "See [@pair].")),
        &["See [MS20].", "[MS20] K. Muster"],
    );
}

#[test]
fn a_reference_is_escaped_and_keeps_its_emphasis_and_links() {
    let page = html("", "[@pair; @streams]");
    assert_holds(
        &page,
        &[
            "On &lt;b&gt; and <i>Warps</i>",
            "href=\"https://doi.org/10.1000/a%23b\"",
            "2012",
            "href=\"https://example.org/s?a=1&amp;b=2\"",
        ],
    );
}

#[test]
fn no_style_alters_a_report_number_or_drops_the_authors() {
    for style in ["ieee", "apa", "vancouver"] {
        let page = text(&html(&format!("citation_style: {style}"), "[@report]"));
        assert_holds(&page, &["Three", "Tiles", "TR-2016-067"]);
        assert_lacks(&page, &["Tiles.,", "Tiles.."]);
    }
}

#[test]
fn references_speak_the_language_of_the_site() {
    assert_holds(
        &text(&html("language: de", "Laut @pair.")),
        &["Muster und Sample [1]", "K. Muster und L. Sample"],
    );
}

#[test]
fn an_unknown_style_is_an_error_with_the_nearest_name() {
    assert_holds(
        &site("citation_style: vancuver", "").build_fails(),
        &["`vancuver`", "did you mean `vancouver`?"],
    );
}

fn with_style(body: &str) -> Site {
    let site = site("citation_style: own.csl", "See [@handbook].");
    site.write(
        "own.csl",
        format!(
            r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
               <info><title>Own</title><id>own</id></info>{body}
               <citation><layout prefix="&lt;" suffix="&gt;"><text variable="citation-number"/></layout></citation>
               <bibliography><layout><text macro="work"/></layout></bibliography></style>"#
        ),
    );
    site
}

#[test]
fn a_csl_file_of_the_site_is_used() {
    let site = with_style(r#"<macro name="work"><text variable="title" prefix="Read "/></macro>"#);
    assert_holds(
        &text(&site.build_cleanly().page("note/")),
        &["See <1>.", "Read The C++ Handbook"],
    );
}

#[test]
fn the_brackets_around_a_number_are_found_through_macros_groups_and_conditions() {
    let site = site("citation_style: own.csl", "See [@handbook; @pair].");
    site.write(
        "own.csl",
        r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
           <info><title>Own</title><id>own</id></info>
           <macro name="number"><number variable="citation-number" prefix="R"/></macro>
           <citation><layout delimiter="+"><choose>
             <if variable="locator"><text macro="number" suffix="!"/></if>
             <else><group prefix="{" suffix="}"><text macro="number"/></group></else>
           </choose></layout></citation>
           <bibliography><layout>
             <text variable="citation-number" suffix=") "/><text variable="title"/>
           </layout></bibliography>
           </style>"#,
    );
    assert_holds(
        &text(&site.build_cleanly().page("note/")),
        &["See {R1}+{R2}.", "1) The C++ Handbook"],
    );
}

#[test]
fn a_faulty_csl_file_is_an_error() {
    for (body, fault) in [
        (r#"<macro name="work"><text macro="work"/></macro>"#, "`work` calls itself"),
        ("<macro>", "not a CSL style"),
        (&"<group>".repeat(10_000), "limit of 50"),
    ] {
        assert_holds(&with_style(body).build_fails(), &[fault, "own.csl"]);
    }
}

#[test]
fn namesakes_keep_their_names_and_marks_take_no_full_stop() {
    let site = site("citation_style: apa", "[@wei], [@li], [@why] and [@many].");
    let works = "@book{wei, author={Wei Wang and Al Bee and Cy Dee}, title={Eps}, year=2011}
        @book{li, author={Li Wang and Ed Eff and Gil Gee}, title={Zeta}, year=2011}
        @article{why, author={Ada Example}, title={Why GPUs?}, journal={J}, year=2020}
        @book{many, editor={Bo Ek and others}, title={All}, year=2021}";
    site.write("content/more.bib", works);
    let page = text(&site.build_cleanly().page("note/"));
    assert_holds(
        &page,
        &["2011b", "2011a", "Ek, B. et al. (Ed.)", "Why GPUs? J", "Wang, L., Eff, E."],
    );
}
