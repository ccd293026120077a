use std::collections::BTreeMap;

use coursebook::{base::date::Date, formats::bib::read_name};
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_bibtex::{de::Deserializer, entry::Entry};

use crate::read_all;

const FIELDS: &[&str] = &[
    "title",
    "author",
    "abstract",
    "date",
    "month",
    "url",
    "doi",
    "note",
    "organization",
    "keywords",
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "@misc{", "@string{", "@comment{", "@book(", "k,", "title=", "crossref=", "{", "}", "}", "(", ")", "\"", "#", "%", ",",
    " ", "\n", "\\", "$", "^", "_", "~", "--", "`", "'", ";", " and ", "\\emph", "\\url", "\\href", "\\c", "\\verb", "http://",
    "10.1/", "2020", "-", "/", "12", "oct", "é", "\u{301}", "語", "<", "a",
];

fn messy_text() -> impl Strategy<Value = String> {
    let fragment = prop_oneof![9 => select(FRAGMENTS).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    vec(fragment, 0..30).prop_map(|fragments| fragments.concat())
}

fn balanced_text() -> impl Strategy<Value = String> {
    "[a-zA-Z0-9é%$#@,=()~ -]{1,8}".prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 1..4).prop_map(|parts| parts.concat()),
            inner.prop_map(|text| format!("{{\\\"{text}}}"))
        ]
    })
}

/// A file that BibTeX accepts, in all the forms that it allows.
fn valid_file() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        balanced_text().prop_map(|text| format!("{{{text}}}")),
        balanced_text().prop_map(|text| format!("\"{text}\"")),
        "[0-9]{1,4}|abbr|ABBR",
    ];
    let fields =
        btree_map(select(&["title", "Note", "JOURNAL", "series"][..]), vec(piece, 1..3), 1..4);
    let entry = ("misc|Book|ARTICLE", "[a-z:/.'-]{1,6}", fields, "[ \n]{0,2}", any::<bool>());
    vec(entry, 1..4).prop_map(|entries| {
        let entries =
            entries
                .into_iter()
                .enumerate()
                .map(|(n, (kind, key, fields, gap, round))| {
                    let fields = fields.into_iter().map(|(name, pieces)| {
                        format!(",{gap}{name}{gap}={gap}{}", pieces.join(" # "))
                    });
                    let (open, close) = if round { ('(', ')') } else { ('{', '}') };
                    format!(
                        "@{kind}{gap}{open}{key}{n}{}{gap}{close}\nSome words.\n",
                        fields.collect::<String>()
                    )
                });
        format!("@string{{abbr = {{spelt out}}}}\n{}", entries.collect::<String>())
    })
}

/// Each entry's type, key and fields, with white space collapsed.
fn oracle(text: &str) -> Vec<(String, String, BTreeMap<String, String>)> {
    let entries = Deserializer::from_str(text)
        .into_iter::<Entry>()
        .filter_map(|entry| match entry.unwrap() {
            Entry::Regular { entry_type, entry_key, fields } => {
                let fields = fields.0.into_iter().map(|(name, value)| {
                    (name.to_lowercase(), value.split_whitespace().collect::<Vec<_>>().join(" "))
                });
                Some((
                    entry_type.to_lowercase(),
                    entry_key.to_string(),
                    fields.filter(|(_, value)| !value.is_empty()).collect(),
                ))
            }
            _ => None,
        });
    entries.collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2016), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_makes_the_reader_or_the_writers_panic(text in messy_text(), field in select(FIELDS)) {
        read_name(&text);
        Date::parse(&text);
        let (bibliography, _) = read_all(&[&text, &format!("@misc{{a, {field} = {{{text}}}}}")]);
        for (_, record) in bibliography.iter() {
            prop_assert!(!record.title.is_empty());
            prop_assert!(record.facts().iter().all(|(_, text)| !text.is_empty()));
        }
        prop_assert!(serde_json::from_str::<serde_json::Value>(&bibliography.csl_json(&[])).is_ok());
    }

    #[test]
    fn writing_then_reading_changes_nothing(fields in vec((select(FIELDS), messy_text()), 1..4)) {
        let entries: Vec<String> = fields.iter().map(|(name, text)| format!("@misc{{{name}, {name} = {{{text}}}}}")).collect();
        let written = read_all(&entries.iter().map(String::as_str).collect::<Vec<_>>()).0.bibtex();
        let (again, faults) = read_all(&[&written]);
        prop_assert!(!faults.iter().any(|fault| fault.starts_with("error")), "{written}\n{faults:?}");
        prop_assert_eq!(again.bibtex(), written);
    }

    #[test]
    fn the_reader_agrees_with_serde_bibtex(text in valid_file()) {
        prop_assert_eq!(oracle(&read_all(&[&text]).0.bibtex()), oracle(&text));
    }
}
