//! Bibliographies as users have them, from the file to the page and the exports.

use serde_json::{Value, json};

use crate::{
    decks::PLAIN_PDF,
    support::{Run, Site, assert_holds, assert_lacks},
};

struct Library {
    site: Site,
    run: Run,
    items: Vec<Value>,
}

impl Library {
    #[track_caller]
    fn with_warnings(count: usize, bib: impl AsRef<[u8]>) -> Self {
        let site = Site::new(&[]);
        site.write("content/refs.bib", bib);
        let run = site.build();
        assert_eq!(run.warnings(), count, "{}", run.stderr);
        Self { items: serde_json::from_str(&site.page("records.json")).unwrap(), site, run }
    }

    #[track_caller]
    fn clean(bib: impl AsRef<[u8]>) -> Self {
        Self::with_warnings(0, bib)
    }

    /// The page of the record at this place in the file.
    fn page(&self, index: usize) -> String {
        self.site.page(self.items[index]["custom"]["page"].as_str().unwrap())
    }

    fn all(&self, variable: &str) -> Value {
        self.items.iter().map(|item| item[variable].clone()).collect()
    }

    fn dates(&self) -> Value {
        self.items
            .iter()
            .map(|item| item["issued"]["date-parts"][0].clone())
            .collect()
    }
}

#[test]
fn months_are_read_however_they_are_written() {
    let library = Library::clean(
        "@misc{a, title={A}, year=2021, month=oct}
         @misc{b, title={B}, year=2021, month=Sept}
         @misc{c, title={C}, year=2021, month={4}}
         @misc{d, title={D}, year={ 2021 }, month={ mar }}
         @misc{e, title={E}, year=2019, month={Mar--Apr}}
         @misc{f, title={F}, year=2012, month=December}",
    );
    assert_eq!(
        library.dates(),
        json!([[2021, 10], [2021, 9], [2021, 4], [2021, 3], [2019, 3], [2012, 12]])
    );
}

#[test]
fn a_year_that_is_no_number_leaves_the_record_undated() {
    let library = Library::with_warnings(
        1,
        "@misc{a, title={Draft}, year={in preparation}} @misc{b, title={Done}, year=2022}",
    );
    assert_holds(&library.site.page("years/undated/"), &["Draft"]);
    assert_holds(&library.site.page("years/2022/"), &["Done"]);
    assert_holds(&library.page(0), &["in preparation"]);
}

#[test]
fn no_day_is_invented() {
    let library = Library::clean(
        "@misc{a, title={A}, year=2020, month=may} @misc{b, title={B}, date={2020-06}}
         @misc{c, title={C}, date={2020-07-09}, year=2020}",
    );
    assert_eq!(library.dates(), json!([[2020, 5], [2020, 6], [2020, 7, 9]]));
}

#[test]
fn a_year_lists_its_records_by_the_calendar_and_then_as_in_the_file() {
    let parts = ["Part 8", "Part 2", "Part 7", "Part 1", "Part 5", "Part 3", "Part 6", "Part 4"];
    let entries = parts
        .map(|part| format!("@misc{{{}, title={{{part}}}, year=2023}}\n", part.replace(' ', "")));
    let dated = "@misc{late, title={Later}, year=2024, month=nov} @misc{early, title={Sooner}, year=2024, month=feb}";
    let library = Library::clean(entries.concat() + dated);
    assert_holds(&library.site.page("years/2023/"), &parts);
    assert_holds(&library.site.page("years/2024/"), &["Sooner", "Later"]);
}

#[test]
fn a_missing_comma_loses_nothing() {
    let library = Library::with_warnings(
        1,
        "@misc{a,\n title = {Tiling}\n pdf = {https://example.org/t.pdf}\n}\n@misc{b, title={Next}}",
    );
    assert_holds(&library.run.stderr, &["a comma is missing after `title` in `a`", "refs.bib:2"]);
    assert_eq!(library.all("title"), json!(["Tiling", "Next"]));
    assert_holds(&library.page(0), &["href=\"https://example.org/t.pdf\""]);
}

#[test]
fn an_entry_without_a_key_is_given_one() {
    let library = Library::with_warnings(1, "@misc{\n title = {Atomics},\n year = 2020\n}");
    assert_holds(&library.run.stderr, &["has no key"]);
    assert_eq!(library.all("id"), json!(["2020atomics"]));
}

#[test]
fn keys_with_punctuation_get_safe_addresses_and_can_be_cited() {
    let library = Library::clean(
        "@misc{O'Sample2020, title={A}} @misc{Muster.2021, title={B}} @misc{Muster/2021, title={C}}",
    );
    for (index, item) in library.items.iter().enumerate() {
        let slug = item["custom"]["page"]
            .as_str()
            .unwrap()
            .trim_start_matches("records/")
            .trim_end_matches('/');
        assert!(slug.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{slug}");
        assert_holds(
            &library.page(index),
            &[&format!("<h1>{}</h1>", item["title"].as_str().unwrap())],
        );
    }
    library
        .site
        .write("content/note.md", "# Note\n\nSee [@O'Sample2020; @Muster.2021].");
    assert_holds(
        &library.site.build_cleanly().page("note/"),
        &["#ref-o-sample2020", "#ref-muster-2021"],
    );
}

#[test]
fn copies_merge_but_a_clashing_key_cannot_be_cited() {
    let library = Library::with_warnings(
        1,
        "@misc{intro, title={Kernels}, year=2020}\n@misc{intro, year={2020}, title={Kernels}}\n@misc{intro, title={Profiling}}",
    );
    assert_eq!(library.all("title"), json!(["Kernels", "Profiling"]));
    assert_holds(
        &library.run.stderr,
        &["two different entries have the key `intro`", "refs.bib:3", "refs.bib:1"],
    );
    assert_ne!(library.page(0), library.page(1));
    library.site.write("content/note.md", "See [@intro].");
    assert_holds(&library.site.build_fails(), &["error", "intro"]);
}

#[test]
fn comments_are_no_part_of_a_record() {
    let library = Library::clean(
        "@misc{a,\n title = {Graphs}, % check this\n % video = {https://example.org/v},\n year = 2024\n}
         % @misc{old, title={Dropped}}
         @Comment{jabref-meta: databaseType:biblatex;}",
    );
    assert_eq!((library.all("title"), library.dates()), (json!(["Graphs"]), json!([[2024]])));
    assert_lacks(&library.page(0), &["example.org/v"]);
}

#[test]
fn a_percent_sign_in_a_value_is_text() {
    let library = Library::clean(
        r"@misc{a, title={90{\%} Occupancy}, url={https://example.org/day%201.pdf}}",
    );
    assert_holds(
        &library.page(0),
        &["<h1>90% Occupancy</h1>", "href=\"https://example.org/day%201.pdf\""],
    );
}

#[test]
fn links_lose_their_tex() {
    let library = Library::clean(
        r"@misc{a, title={A}, doi={10.1234/book{\_}7}, url={https://example.org/a\_b\%20c}}
          @misc{b, title={B}, note={Code: \url{https://example.org/code}}, url={\url{https://example.org/b}}}",
    );
    assert_holds(
        &library.page(0),
        &["href=\"https://doi.org/10.1234/book_7\"", "href=\"https://example.org/a_b%20c\""],
    );
    assert_holds(
        &library.page(1),
        &["href=\"https://example.org/b\"", "Code: <a href=\"https://example.org/code\">"],
    );
}

#[test]
fn formatting_commands_become_markup() {
    let library = Library::clean(
        r"@misc{a, title={Using \textit{shared} Memory in Tool\textsuperscript{\textregistered}}}",
    );
    assert_holds(&library.page(0), &["<h1>Using <i>shared</i> Memory in Tool<sup>®</sup></h1>"]);
}

#[test]
fn a_formula_is_typeset_and_its_source_is_kept() {
    let source = r"An $\alpha$-Stable ${\mathrm{L}}_{2}$ Solver";
    let library = Library::clean(format!("@misc{{a, title={{{source}}}}}"));
    assert_eq!(library.all("title"), json!(["An α-Stable L₂ Solver"]));
    assert_holds(&library.page(0), &["<h1>An <math", "“An <math", source]);
    assert_holds(&library.site.page("records.bib"), &[source]);
}

#[test]
fn fields_are_never_templates_or_markup() {
    let library = Library::clean(
        r"@misc{a, title={{GPU} Basics \{\{ 6 * 7 \}\}}, author={<img src=x>}, note={</script><u>}}",
    );
    assert_holds(&library.page(0), &["<h1>GPU Basics {{ 6 * 7 }}</h1>"]);
    assert_lacks(&library.page(0), &["<img src=x", "<u>"]);
}

#[test]
fn unicode_is_read_in_any_encoding_and_anything_else_is_named() {
    let text = "% People\r\n@misc{a, author={Müster, Kim}, title={A}}";
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
        assert_eq!(Library::clean(bytes).items[0]["author"][0]["family"], "Müster");
    }
    let site = Site::new(&[]);
    site.write("content/refs.bib", text.chars().map(|c| c as u8).collect::<Vec<_>>());
    assert_holds(&site.build_fails(), &["refs.bib:2", "save the file as UTF-8"]);
}

#[test]
fn strings_are_joined() {
    let library = Library::clean(r#"@string{gs = "GPU School"} @misc{a, title = gs # ": Day 1"}"#);
    assert_eq!(library.all("title"), json!(["GPU School: Day 1"]));
}

#[test]
fn others_is_nobody() {
    let library = Library::clean("@misc{a, author={Example, Ada and others}, title={A}}");
    assert_holds(&library.page(0), &["Ada Example", "A. Example et al."]);
    assert!(!library.site.publishes("people/others/"));
}

#[test]
fn spellings_of_a_name_share_a_page() {
    let library = Library::clean(
        r#"@misc{a, author={M{\"u}ster*, Kim}, title={Alpha}} @misc{b, author={Kim Müster}, title={Beta}}"#,
    );
    let page = library.site.page("people/kim-müster/");
    assert!(page.contains("Alpha") && page.contains("Beta"));
}

#[test]
fn a_record_without_author_or_year_goes_by_its_title() {
    let library =
        Library::clean("@online{a, title={Profiler Manual}, url={https://example.org/m}}");
    library.site.write("content/note.md", "# Note\n\nAs @a says.");
    assert_holds(
        &library.site.build_cleanly().page("note/"),
        &["As ", "Profiler Manual [", ">“Profiler Manual.” [Online]"],
    );
}

#[test]
fn only_public_fields_are_published() {
    let library = Library::clean(
        "@misc{a, title={Making slides from Code}, slides={https://example.org/s}, crossref={b},
           file={/home/zzsecret.pdf}, annote={zzsecret}, groups={zzsecret}, comment={zzsecret}}
         @misc{b, title={B}, owner={zzsecret}}",
    );
    assert_holds(
        &library.page(0),
        &["href=\"https://example.org/s\"", "title = {Making slides from Code}"],
    );
    assert_lacks(&library.page(0), &["slides ="]);
    for (path, bytes) in library.site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("zzsecret"), "{path}");
    }
}

#[test]
fn an_entry_that_is_closed_too_early_keeps_its_fields() {
    let library = Library::with_warnings(
        1,
        "@misc{a,\n title = {Pinned Memory}},\n url = {https://example.org/p},\n year = 2022\n}",
    );
    assert_holds(&library.run.stderr, &["an extra `}`", "refs.bib:2:25"]);
    assert_eq!(
        (library.all("URL"), library.dates()),
        (json!(["https://example.org/p"]), json!([[2022]]))
    );
}

#[test]
fn a_join2_record_shows_its_event_and_funding() {
    let library = Library::clean(
        r"@INPROCEEDINGS{Example:1, author = {Van Example,
              Ada}, title = {{T}uning {K}ernels}, school = {Example University}, reportid = {EX-2019-00042},
            year = {2019}, date = {2018-12-03}, typ = {PUB:(DE-HGF)6}, pnm = {1 - Chips $\&$ Data / 2 - Labs},
            organization = {Winter School, Austin,
              TX (USA), 3 Dec 2018 - 5 Dec 2018}}",
    );
    assert_holds(
        &library.page(0),
        &["Winter School", "Austin, TX (USA)", "1 - Chips &amp; Data", "2 - Labs"],
    );
    assert_holds(&library.site.page("years/2018/"), &["Tuning Kernels"]);
    assert_eq!(library.items[0]["type"], "speech");
    assert_eq!(library.items[0]["event-date"]["date-parts"], json!([[2018, 12, 3], [2018, 12, 5]]));
    assert_eq!(library.dates(), json!([[2018, 12, 3]]));
}

#[test]
fn both_abstracts_are_shown_each_in_its_language() {
    let library = Library::clean(
        "@misc{a, title={A}, langid={spanish}, abstract={These notes teach the reader how to solve equations on a graphics card.},
           abstract={Estos apuntes enseñan al lector cómo resolver ecuaciones con una tarjeta gráfica.}}",
    );
    assert_holds(&library.page(0), &["<h1>", "These notes teach", "lang=\"es\"", "Estos apuntes"]);
}

#[test]
fn a_reading_list_with_slips_is_mended_with_two_warnings() {
    let library = Library::with_warnings(
        2,
        r#"list.bib
        @misc {guide, author = "ACME", title = "Guide \-\- {P}art 1", year = 2015, month = "Okteber",
            howpublished = {\\http://example.org/a\-b.html\#c}, note = "[Online; accessed 9-January-2016]"}
        @misc {write_combining, author = "Kim Muster?", title = "", note = "[Online; accessed 9-January-2016]"}"#,
    );
    assert_eq!(library.all("title"), json!(["Guide – Part 1", null]));
    assert_holds(&library.page(1), &["<h1>Kim Muster (write combining)</h1>"]);
    assert_eq!(library.dates(), json!([[2015, 10], null]));
    assert_eq!(library.items[0]["author"], json!([{ "literal": "ACME" }]));
    assert_holds(&library.page(0), &["href=\"http://example.org/a-b.html#c\"", "9 January 2016"]);
}

#[test]
fn the_export_reads_back_to_the_same_records() {
    let first = Library::clean(
        r#"@string{p = "Press"} @proceedings{whole, title={Whole}, publisher=p, year=2020, month=may}
           @inproceedings{part, author={M{\"u}ster, Kim}, title={$x^2$ \& more}, crossref={whole}, note={1}, note={2}}"#,
    );
    let second = Library::clean(first.site.page("records.bib"));
    assert_eq!(second.items, first.items);
    assert_eq!(second.site.page("records.bib"), first.site.page("records.bib"));
}

#[test]
fn a_run_s_links_lead_to_one_place_from_each_page_and_its_title_nests_no_link() {
    let run = r"@misc{run, title = {On \href{https://example.org/}{Warps}}, type = {Course}, year = 2022,
                pdf = {my deck.pdf#page=3}}";
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/archive/"),
        ("content/courses/c/index.md", "# C"),
        ("content/courses/c/runs.bib", run),
        ("content/courses/c/my deck.pdf", &PLAIN_PDF),
    ]);
    site.build_cleanly();
    let link = r#"href="../../courses/c/my%20deck.pdf#page=3""#;
    let in_full = r#"content="https://example.org/archive/records/run/my%20deck.pdf""#;
    assert_holds(
        &site.page("records/run/"),
        &[in_full, r#"On <a href="https://example.org/">Warps</a>"#, link],
    );
    assert_holds(&site.page("years/2022/"), &[link]);
    assert_holds(&site.page("records/"), &[r#"run/">On Warps</a>"#]);
}
