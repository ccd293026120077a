//! JSON-LD, citation tags, the sitemap, the feed and the calendar.

use coursebook::base::output::Content;
use serde_json::{Value, json};

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

const SETTINGS: &str = "title: R&D\nbase_url: https://example.org/a&b/\nlicense: CC BY 4.0\n";

const RUNS: &str = r"
@misc{spring, type={course}, title={Warps}, author={Lovelace, Ada and {Acme Labs}}, eventtitle={GPU Days},
  eventdate={2024-02-27/2024-02-29}, venue={Jülich, Germany}, keywords={cuda}, abstract={On warps.}}
@misc{winter, type={course}, title={Warps}, eventdate={2022-12-31}, venue={Online}}
@misc{vague, type={course}, title={Warps}, year=2019, month=oct}
@article{paper, title={A paper}, journal={J}, date={2023-05-06}}
";

fn archive() -> Site {
    let lesson = "---\ntitle: Lanes\ndate: 2025-01-02\nduration: 1 h 30 min\nobjectives: [Count lanes]\n---\nText.";
    let site = Site::new(&[
        ("site.yaml", SETTINGS),
        ("content/runs.bib", RUNS),
        (
            "content/courses/warps/index.md",
            "---\nsummary: All about warps.\nlevel: Beginner\n---\n",
        ),
        ("content/courses/warps/lanes é.md", lesson),
    ]);
    site.build_cleanly();
    site
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start)
        .skip(1)
        .map(|rest| rest.split(end).next().unwrap())
        .collect()
}

fn json_ld(site: &Site, address: &str) -> Value {
    serde_json::from_str(
        between(&site.page(address), r#"<script type="application/ld+json">"#, "</script>")[0],
    )
    .unwrap()
}

fn profile(node: &Value) -> Option<&str> {
    node["http://purl.org/dc/terms/conformsTo"]["@id"]
        .as_str()?
        .strip_prefix("https://bioschemas.org/profiles/")
}

#[test]
fn a_course_is_described_with_its_runs() {
    let course = json_ld(&archive(), "courses/warps/");
    assert_eq!(profile(&course), Some("Course/1.0-RELEASE"));
    assert_eq!(
        [&course["name"], &course["description"], &course["keywords"]],
        ["Warps", "All about warps.", "cuda"]
    );
    assert_eq!(course["license"], "https://spdx.org/licenses/CC-BY-4.0.html");

    let [vague, winter, spring] = &course["hasCourseInstance"].as_array().unwrap()[..] else {
        panic!("{course}")
    };
    assert_eq!(profile(spring), Some("CourseInstance/1.0-RELEASE"));
    assert_eq!([&spring["startDate"], &spring["endDate"]], ["2024-02-27", "2024-02-29"]);
    assert_eq!(
        [&spring["instructor"][0]["@type"], &spring["instructor"][1]["@type"]],
        ["Person", "Organization"]
    );
    assert_eq!(
        [&spring["courseMode"], &winter["courseMode"]],
        [&json!(["onsite"]), &json!(["online"])]
    );
    assert_eq!((vague["startDate"].as_str(), profile(vague)), (Some("2019-10"), None));
}

#[test]
fn a_lesson_is_training_material_without_the_instructors_as_authors() {
    let lesson = json_ld(&archive(), "courses/warps/lanes é/");
    assert_eq!(profile(&lesson), Some("TrainingMaterial/1.0-RELEASE"));
    assert_eq!(lesson["url"], "https://example.org/a&b/courses/warps/lanes%20%C3%A9/");
    assert_eq!([&lesson["timeRequired"], &lesson["teaches"][0]], ["PT90M", "Count lanes"]);
    assert_eq!(lesson["author"], Value::Null);
}

#[test]
fn text_stays_text_in_every_export() {
    let note = "---\ntitle: \"</script><!-- ]]> & \\x01\\uFFFF end\"\ndate: 2025-01-02\n---\n";
    let site = Site::new(&[("site.yaml", SETTINGS), ("content/courses/a/one.md", note)]);
    site.write(
        "content/a.bib",
        "@misc{k, type={talk}, title={a; b, \"c\"> \x07d}, date={2020-01-02}}",
    );
    site.build();
    assert_holds(
        json_ld(&site, "courses/a/one/")["name"].as_str().unwrap(),
        &["</script><!-- ]]> &", "end"],
    );
    assert_holds(&site.page("feed.xml"), &["<title>&lt;/script&gt;&lt;!-- ]]&gt; &amp; "]);
    assert_holds(&site.page("events.ics"), &[r"SUMMARY:a\; b\, "]);
    assert_lacks(
        &(site.page("feed.xml") + &site.page("events.ics")),
        &["\x01", "\x07", "\u{ffff}"],
    );
    assert_lacks(
        between(&site.page("records/k/"), r#"citation_title" content=""#, "\n")[0],
        &["\"> "],
    );
}

#[test]
fn citation_tags_state_one_kind_only() {
    let cases = [
        ("article", "journal={J}", "journalArticle", Some("citation_journal_title")),
        ("inproceedings", "booktitle={B}", "conferencePaper", Some("citation_conference_title")),
        ("incollection", "booktitle={B}", "bookSection", Some("citation_book_title")),
        ("phdthesis", "school={S}", "thesis", Some("citation_dissertation_institution")),
        ("techreport", "institution={I}", "report", Some("citation_technical_report_institution")),
        ("book", "booktitle={B}", "book", None),
        ("misc", "type={tutorial}, booktitle={B}", "presentation", None),
        ("online", "url={https://example.org/}", "webpage", None),
    ];
    let entries = cases
        .map(|(kind, fields, ..)| format!("@{kind}{{{kind}, title={{T}}, year=2020, {fields}}}\n"));
    let site = Site::new(&[("content/a.bib", &entries.concat())]);
    site.build_cleanly();
    for (kind, _, item_type, tag) in cases {
        let page = site.page(&format!("records/{kind}/"));
        assert_eq!(between(&page, r#"name="z.itemType" content=""#, "\""), [item_type]);
        let stated: Vec<&str> = cases
            .iter()
            .filter_map(|case| case.3)
            .filter(|tag| page.contains(tag))
            .collect();
        assert_eq!(stated, Vec::from_iter(tag), "{kind}");
    }
}

#[test]
fn a_records_own_pdf_is_cited_by_its_full_address() {
    let record = "@article{k, title={T}, year=2020, pdf={papers/k.pdf}}";
    let site = Site::new(&[
        ("site.yaml", SETTINGS),
        ("content/a.bib", record),
        ("content/papers/k.pdf", &PLAIN_PDF),
    ]);
    let tag = r#"name="citation_pdf_url" content="https://example.org/a&amp;b/records/k/k.pdf""#;
    assert_holds(&site.build_cleanly().page("records/k/"), &[tag, "../../papers/k.pdf"]);
    assert_eq!(site.page("records/k/k.pdf"), site.page("papers/k.pdf"));
}

#[test]
fn the_sitemap_lists_every_page_that_has_content_of_its_own() {
    let site = archive();
    let sitemap = site.page("sitemap.xml");
    let listed = between(&sitemap, "<loc>https://example.org/a&amp;b/", "</loc>");
    assert!(
        listed.contains(&"") && listed.contains(&"courses/warps/lanes%20%C3%A9/"),
        "{listed:?}"
    );
    assert_lacks(&sitemap, &["404", "search", "print"]);
    assert_eq!(
        listed.len() + 3,
        site.output().keys().filter(|path| path.ends_with(".html")).count()
    );
}

#[test]
fn the_feed_holds_what_is_dated_to_the_day_from_the_newest() {
    let feed = archive().page("feed.xml");
    let days = ["2025-01-02", "2025-01-02", "2024-02-27", "2022-12-31"];
    assert_eq!(between(&feed, "<updated>", "T00:00:00Z</updated>"), days);
    assert_holds(
        &feed,
        &[
            "<title>R&amp;D</title>",
            "records/spring/</id>",
            "<name>Ada Lovelace</name>",
            "On warps.",
        ],
    );
}

#[test]
fn events_last_whole_days_and_end_the_day_after() {
    let calendar = archive().page("events.ics");
    assert_eq!(between(&calendar, "UID:", "-"), ["winter", "spring"]);
    assert_eq!(between(&calendar, "DTSTART;VALUE=DATE:", "\r\n"), ["20221231", "20240227"]);
    assert_eq!(between(&calendar, "DTEND;VALUE=DATE:", "\r\n"), ["20230101", "20240301"]);
    assert_holds(&calendar, &["LOCATION:Jülich\\, Germany\r\n"]);
}

#[test]
fn an_events_uid_differs_between_sites_and_survives_a_corrected_date() {
    let uid = |settings: &str, day: &str| {
        let record = format!("@misc{{k, type={{talk}}, title={{T}}, eventdate={{{day}}}}}");
        let site = Site::new(&[("site.yaml", settings), ("content/a.bib", &record)]);
        between(&site.build_cleanly().page("events.ics"), "UID:", "\r\n").concat()
    };
    let here = uid("base_url: https://example.org/a/", "2030-01-02");
    assert_eq!(here, uid("base_url: https://example.org/a/\ntitle: Renamed", "2031-03-04"));
    assert_ne!(here, uid("base_url: https://example.org/b/", "2030-01-02"));
    assert_ne!(uid("title: One", "2030-01-02"), uid("title: Two", "2030-01-02"));
}

#[test]
fn a_run_has_a_plain_venue_and_its_registration_and_is_the_only_event() {
    let record = "@misc{k, title={T}, eventtitle={School}, eventdate={2030-01-02}, venue={Riga},
        registration={https://example.org/join}}";
    let site = Site::new(&[("content/a.bib", record)]);
    let run = json_ld(site.build_cleanly(), "records/k/");
    assert_eq!(run["location"], "Riga");
    assert_eq!(run["offers"]["url"], "https://example.org/join");
    assert_eq!(run["superEvent"], serde_json::json!({ "name": "School" }));
    assert_holds(&site.page("events.ics"), &["https://example.org/join"]);
    assert_lacks(&site.page("records.bib"), &["join"]);
}

#[test]
fn long_lines_of_the_calendar_fold_between_characters() {
    let title = "共享内存é".repeat(30);
    let site = Site::new(&[(
        "content/a.bib",
        &format!("@misc{{k, type={{talk}}, title={{{title}}}, date={{2020-01-02}}}}"),
    )]);
    let calendar = site.build_cleanly().page("events.ics");
    assert!(
        calendar
            .split("\r\n")
            .all(|line| line.len() <= 75 && !line.contains('\n'))
    );
    assert_holds(&calendar.replace("\r\n ", ""), &[&format!("SUMMARY:{title}\r\n")]);
}

#[test]
fn a_site_without_dates_or_address_has_only_an_empty_calendar() {
    let site = Site::new(&[("content/courses/a/one.md", "Text.")]);
    assert_holds(
        &site.build_cleanly().page("events.ics"),
        &["BEGIN:VCALENDAR", "BEGIN:VTIMEZONE", "END:VCALENDAR\r\n"],
    );
    assert!(!site.publishes("feed.xml") && !site.publishes("sitemap.xml"));
    assert_eq!(json_ld(&site, "courses/a/one/").get("url"), None);
}

/// Through the library, which renders only the files that are asked for.
#[test]
fn a_sitemap_past_the_protocols_limit_is_an_index_of_parts() {
    let topics = |record| {
        (0..100)
            .map(|topic| format!("t{record}x{topic},"))
            .collect::<String>()
    };
    let records: String = (0..500)
        .map(|n| format!("@book{{k{n}, title={{T}}, keywords={{{}}}}}\n", topics(n)))
        .collect();
    let folder = Site::new(&[("site.yaml", SETTINGS), ("content/a.bib", &records)]);
    let site =
        coursebook::load(folder.root(), &Default::default(), &Default::default(), &mut Vec::new())
            .site
            .unwrap();
    let [index, first, second] =
        ["sitemap.xml", "sitemap-1.xml", "sitemap-2.xml"].map(|path| match site.file(path) {
            Some(Ok(Content::Bytes(bytes))) => String::from_utf8(bytes).unwrap(),
            _ => panic!("there is no {path}"),
        });
    assert_holds(
        &index,
        &["<sitemapindex", "/sitemap-1.xml</loc>", "/sitemap-2.xml</loc>", "</sitemapindex>"],
    );
    assert_eq!(first.matches("<url>").count(), 50_000);
    assert_holds(&second, &["<urlset", "/years/undated/</loc>"]);
}
