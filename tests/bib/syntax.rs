use coursebook::formats::bib::Fact;

use crate::{read, read_all, read_cleanly, titles, with, with_warning};

#[test]
fn every_way_to_write_an_entry_gives_the_same_record() {
    for text in [
        "@misc{k, title = {Warp Size}, year = 2020}",
        "@MISC (k, TITLE = \"Warp Size\", Year = {2020},)",
        "@ misc\n{ k ,\n\ttitle\n=\n{Warp\n\t  Size},,\n year=2020 % checked\n}",
        "@misc{k, title = \"Warp\" # { } # \"Size\", year = \"20\" # 20}",
        "@misc{k, title = Warp Size, year = 2020}",
        "@misc{k,\u{a0}title\u{a0}= “Warp\u{a0}Size”,\u{200b} year = 2020}",
        "@misc{k, title = {Warp Size}, @url = {off}, Funding Text 1 = {x}, year = 2020}",
        "---\ntitle: Talks\n---\nAsk kim@example.org (or @lee (he knows)).\n@misc{k, title={Warp Size}, year=2020} The end.",
        "@preamble{\"\\newcommand{\\x}{y}\"} @comment{\n@misc{old, title={Old}}\n}\n@misc{k, title={Warp Size}, year=2020}",
        "@misc{k, title={Warp Size}, year=2020}\n% @misc{old,\n  title = {Old},\n}",
    ] {
        let written: Vec<String> =
            read_cleanly(text).iter().map(|record| record.bibtex()).collect();
        assert_eq!(written, ["@misc{k,\n  title = {Warp Size},\n  year = {2020},\n}\n"], "{text}");
    }
}

#[test]
fn quotes_and_escaped_braces_do_not_end_a_value() {
    let text = r#"@misc{a, title = "M\"uller's "best" kernel"}
        @misc{b, title = {The \{ sign}, year = 2020}
        @misc{c, file = {C:\papers\}, title = {The \} sign}}"#;
    assert_eq!(
        titles(&read_cleanly(text)),
        ["Müller's \"best\" kernel", "The { sign", "The } sign"]
    );
}

#[test]
fn an_abstract_may_quote_an_entry() {
    let record = with("abstract = {Cite us as\n@misc{b, title={B}}}, year = 2020");
    assert_eq!(record.date.unwrap().year, 2020);
}

#[test]
fn each_broken_entry_is_reported_at_its_line_and_the_rest_are_read() {
    let (records, faults) = read(
        "@misc{a, title = {Open {brace},\n year = 2020\n}\n\
         @misc{b, title = {Fine}}\n\
         @misc{c, title {No sign}}\n\
         @misc{d, title = \"Open quote,\n note = \"x\"}\n\
         @misc e,\n title = {No brace}}\n\
         @misc{f, title = {Also fine}}",
    );
    assert_eq!(titles(&records), ["Fine", "Also fine"]);
    assert_eq!(
        faults,
        [
            "error:1: the value of `title` in `a` is never closed",
            "error:5: expected `name = value` in `c`",
            "error:6: the value of `title` in `d` is never closed",
            "error:8: `{` is missing after `@misc`",
        ]
    );
}

#[test]
fn two_opposite_slips_do_not_swallow_the_entries_between_them() {
    let (records, faults) =
        read("@misc{a, title={A {{b},\n}\n@misc{b, title={B}}\n@misc{c, title={C}}}, year=2020}");
    assert_eq!(titles(&records), ["B", "C"]);
    assert!(faults[0].starts_with("error:1"), "{faults:?}");
}

#[test]
fn an_entry_without_its_last_brace_is_kept() {
    let (records, faults) = read("@misc{a, title={A},\n@misc{b, title={B}");
    assert_eq!(titles(&records), ["A", "B"]);
    assert_eq!(
        faults,
        ["warning:1: `a` lacks its closing `}`", "warning:2: `b` lacks its closing `}`"]
    );
}

#[test]
fn a_file_in_another_format_is_reported_but_one_of_comments_is_not() {
    assert_eq!(
        read("TY  - JOUR\nTI  - Warps\nER  -").1,
        ["warning:0: this file holds no BibTeX entry"]
    );
    assert!(read_cleanly("---\n---\n% Nothing yet\n").is_empty());
}

#[test]
fn a_lone_brace_in_a_bare_value_leaves_no_space_behind() {
    assert!(with("year = 2023 {\n").bibtex().contains("year = {2023},"));
}

#[test]
fn keys_may_hold_any_characters() {
    for key in [
        "10481/88352",
        "a b",
        "Müster:2020+x",
        "M{\\\"u}ster",
        "https://example.org/?id=1",
        "(a)",
        "論文",
    ] {
        assert_eq!(read_cleanly(&format!("@misc{{{key}, title={{A}}}}"))[0].key, key);
    }
}

#[test]
fn a_key_is_found_by_alias_and_in_another_letter_case() {
    let (bibliography, _) = read_all(&[
        "@misc{Warp, title={A}, ids={old, older}} @misc{ab, title={B}} @misc{AB, title={C}}",
    ]);
    let found = |key| {
        bibliography
            .find(key)
            .iter()
            .map(|&id| bibliography[id].title.plain())
            .collect::<String>()
    };
    assert_eq!(
        ["Warp", "warp", "older", "AB", "Ab", "none"].map(found),
        ["A", "A", "A", "C", "BC", ""]
    );
}

#[test]
fn clashing_keys_get_slugs_that_do_not_depend_on_order() {
    let (one, other) = ("@misc{k, title={A}}", "@misc{k, title={B}}");
    let slugs = |text: String| {
        read(&text)
            .0
            .into_iter()
            .map(|record| record.slug)
            .collect::<Vec<_>>()
    };
    let (forward, backward) = (slugs(format!("{one}{other}")), slugs(format!("{other}{one}")));
    assert_ne!(forward[0], forward[1]);
    assert_eq!([&forward[0], &forward[1]], [&backward[1], &backward[0]]);
}

#[test]
fn strings_work_across_files_and_the_nearest_definition_holds() {
    let (bibliography, faults) = read_all(&[
        "@misc{a, title = Long} @string{own = {One}} @misc{b, title = own}",
        "@string{long = short # { School}} @string{own = {Two}} @misc{c, title = own}",
        "@string{short = {GPU}}",
    ]);
    assert_eq!(
        bibliography
            .iter()
            .map(|(_, record)| record.title.plain())
            .collect::<Vec<_>>(),
        ["GPU School", "One", "Two"]
    );
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn an_unknown_string_is_text_and_is_reported_once() {
    let record =
        with_warning("journal = jpc, series = jpc, owner = kim", "no `@string` defines `jpc`");
    assert_eq!(record.fact(Fact::Journal).unwrap(), "jpc");
}

#[test]
fn an_entry_inherits_what_it_lacks_from_any_file() {
    let (bibliography, faults) = read_all(&[
        "@inproceedings{part, title={Part}, year=2021, crossref={WHOLE}}",
        "@proceedings{whole, title={Whole}, date={2020-05}, doi={10.1/w}, xdata={press}} @xdata{press, publisher={Press}}",
    ]);
    assert_eq!((bibliography.len(), faults.len()), (2, 0));
    assert_eq!(
        bibliography[bibliography.find("part")[0]].bibtex(),
        "@inproceedings{part,\n  title = {Part},\n  year = {2021},\n  booktitle = {Whole},\n  publisher = {Press},\n}\n"
    );
}

#[test]
fn a_cycle_of_crossrefs_and_a_missing_parent_are_reported() {
    let (records, faults) =
        read("@misc{a, title={A}, crossref={b}}\n@misc{b, title={B}, year=2020, crossref={a}}");
    assert_eq!(records[0].date.unwrap().year, 2020);
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault.contains("cycle")), "{faults:?}");
    with_warning("crossref = {gone}", "`gone`, which is in no .bib file");
}

#[test]
fn repeated_fields_are_all_kept() {
    let record = with(
        "title={B}, author={Ada Example}, author={Kim Muster}, keywords={x, y}, keywords={Y; z, w}, note={1}, note={2}",
    );
    let facts: Vec<String> = record
        .facts()
        .iter()
        .map(|(fact, text)| format!("{} {}", fact.name(), text.plain()))
        .collect();
    assert_eq!(facts, ["other-title B", "note 1", "note 2"]);
    assert_eq!(record.authors.names.len(), 2);
    assert_eq!(record.topics, ["x", "y", "z, w"]);
}

#[test]
fn an_entry_that_lost_its_at_sign_is_reported() {
    let text = "@misc{a, title={A}}\n\nArticle{b,\n  title = {50\\% of B}\n}\nA book (new, too).\n% book{c, title={C}}\nbook{d, title={D}}";
    let (records, faults) = read(text);
    assert_eq!(titles(&records), ["A"]);
    assert_eq!(
        faults,
        [3, 8].map(|line| format!("warning:{line}: this entry has no `@`, so it is not read"))
    );
}
